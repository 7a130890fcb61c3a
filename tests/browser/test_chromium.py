import os
import signal

import pytest

import pagegrain as pg
from pagegrain.browser.chromium import Chromium
from pagegrain.browser.locating import SETTING, find_chromium
from pagegrain.browser.visits import Visit


def title(chromium, markup, timeout=120):
    visit = Visit.of_page(pg.Page(markup))

    async def read(tab):
        await tab.goto(visit.url)
        return await tab.title()

    return chromium.run(visit, read, timeout=timeout)


def test_one_browser_outlives_a_hung_page_and_the_death_of_its_process():
    with Chromium() as chromium:
        with pytest.raises(pg.BrowserError, match="did not finish"):
            title(chromium, "<script>for (;;);</script>", timeout=1)
        assert title(chromium, "<title>After the hang</title>") == "After the hang"

        os.kill(chromium._processes[False].pid, signal.SIGKILL)

        assert title(chromium, "<title>After the crash</title>") == "After the crash"


def test_the_setting_comes_before_the_system(tmp_path, monkeypatch):
    for name in ("chromium", "mine"):
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(SETTING, raising=False)
    assert find_chromium("") == str(tmp_path / "chromium")

    monkeypatch.setenv(SETTING, str(tmp_path / "mine"))
    assert find_chromium("") == str(tmp_path / "mine")

    monkeypatch.setenv(SETTING, str(tmp_path / "none"))
    with pytest.raises(pg.BrowserError, match="not a program"):
        find_chromium("")


def test_with_no_chromium_the_error_gives_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(SETTING, raising=False)
    monkeypatch.setattr("pagegrain.browser.locating._usual_places", list)

    with pytest.raises(pg.BrowserError, match="playwright install chromium"):
        find_chromium("")


@pytest.mark.parametrize(("user", "unsandboxed"), [(1000, False), (0, True)])
def test_only_root_goes_without_the_sandbox(user, unsandboxed, tmp_path, monkeypatch):
    program = tmp_path / "chromium"
    program.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/flags"\nexit 1\n')
    program.chmod(0o755)
    monkeypatch.setenv(SETTING, str(program))
    monkeypatch.setattr(os, "geteuid", lambda: user)

    with Chromium() as chromium, pytest.raises(pg.BrowserError, match="Could not start"):
        title(chromium, "<p>")

    assert ("--no-sandbox" in (tmp_path / "flags").read_text()) == unsandboxed
