"""Finding a Chromium on this machine."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from pagegrain.errors import BrowserError

SETTING = "PAGEGRAIN_CHROMIUM"

_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
_INSTALL = {"darwin": "brew install --cask google-chrome", "win32": "winget install Google.Chrome"}


class NoBrowserError(BrowserError):
    """No page can be drawn, so a run over many need not try the next."""


def find_chromium(playwrights_own: str) -> str:
    """The program named by the setting, else one that the system has, else Playwright's download."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(str(Path(chosen).expanduser())):
            return found
        raise NoBrowserError(
            f"{SETTING} is {chosen}, which is not a program. Set it to Chromium's path, or unset it."
        )
    for candidate in (*_COMMANDS, *map(str, _usual_places()), playwrights_own):
        if found := shutil.which(candidate):
            return found
    install = _INSTALL.get(sys.platform, "sudo apt install chromium")
    raise NoBrowserError(
        f"Found no Chromium. Install one with `{install}` or `python -m playwright install chromium`, "
        f"or set {SETTING} to its path."
    )


def _usual_places() -> Iterator[Path]:
    for folder in ("/Applications", os.environ.get("HOME", "") + "/Applications"):
        for name in ("Chromium", "Google Chrome", "Microsoft Edge"):
            yield Path(folder, f"{name}.app/Contents/MacOS", name)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if programs := os.environ.get(variable):
            yield Path(programs, "Chromium/Application/chrome.exe")
            yield Path(programs, "Google/Chrome/Application/chrome.exe")
            yield Path(programs, "Microsoft/Edge/Application/msedge.exe")
