import pytest
from support.server import Server

from pagegrain.sources import fetching


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(fetching, "FIRST_WAIT", 0)
    with Server() as server:
        yield server


@pytest.fixture
def other():
    with Server() as other:
        yield other
