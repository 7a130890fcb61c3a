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


async def crash(tab):
    await (await tab.context.new_cdp_session(tab)).send("Page.crash")


def test_one_browser_outlives_a_hung_page_a_crashed_one_and_the_death_of_its_process():
    with Chromium() as chromium:
        with pytest.raises(pg.BrowserError, match="did not finish"):
            title(chromium, "<script>for (;;);</script>", timeout=1)
        assert title(chromium, "<title>After the hang</title>") == "After the hang"

        with pytest.raises(pg.BrowserError, match="crashed"):
            chromium.run(Visit.of_page(pg.Page("<p>")), crash, timeout=120)
        assert title(chromium, "<title>After the crash</title>") == "After the crash"

        os.kill(chromium._processes[False].pid, signal.SIGKILL)

        assert title(chromium, "<title>After the death</title>") == "After the death"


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


def unsandboxed_launches(user, complaint, folder, monkeypatch):
    """For each try at starting a Chromium that fails, whether its sandbox was turned off."""
    program = folder / "chromium"
    # It waits for Playwright's first message: one that is gone by then fails in another way.
    program.write_text(
        f'#!/bin/sh\necho "$@" >> "{folder}/flags"\necho "{complaint}" >&2\nhead -c 1 <&3\nexit 1\n'
    )
    program.chmod(0o755)
    monkeypatch.setenv(SETTING, str(program))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    with Chromium() as chromium, pytest.raises(pg.BrowserError, match="Could not start"):
        title(chromium, "<p>")
    return ["--no-sandbox" in line for line in (folder / "flags").read_text().splitlines()]


@pytest.mark.parametrize(("user", "unsandboxed"), [(1000, False), (0, True)])
def test_only_root_starts_without_the_sandbox(user, unsandboxed, tmp_path, monkeypatch):
    assert unsandboxed_launches(user, "Out of memory", tmp_path, monkeypatch) == [unsandboxed]


def test_a_system_that_refuses_the_sandbox_gets_a_second_try_and_a_warning(tmp_path, monkeypatch):
    with pytest.warns(UserWarning, match="refuses Chromium its sandbox"):
        assert unsandboxed_launches(1000, "No usable sandbox!", tmp_path, monkeypatch) == [False, True]
