import pytest

from pagegrain.sources import fetching


@pytest.fixture
def server(server, monkeypatch):
    monkeypatch.setattr(fetching, "FIRST_WAIT", 0)
    return server
