"""Pages drawn a second, beside the release.

    python benchmarks/drawing.py [FOLDER] [--pages N] [--release REVISION] [--no-javascript]

Both versions draw each page (by default, generated ones) in turn, each with one browser, so that both meet
the same load. Processor time is summed over Python, Playwright and all of Chromium: `index` and `cluster`
keep every core busy, so that is what bounds them. The first page starts Chromium, and is told apart.
"""

import argparse
import os
import subprocess
import sys
import tarfile
from contextlib import ExitStack, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil
from search import write_pages

RELEASE = "928eace"
LEAST_RATIO = 2.0
PROJECT = Path(__file__).parents[1]
DRAWER = """
import pathlib, sys, pagegrain
with pagegrain.Browser(javascript=sys.argv[2] == "True") as browser:
    for line in sys.stdin:
        browser.capture(pathlib.Path(line.strip()), root=sys.argv[1])
        print(flush=True)
"""


def processor_time(pid: int) -> float:
    """Of a process and all below it, those that have ended too."""
    sleep(3)  # Chromium goes on working after it has answered.
    total = 0.0
    for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
        with suppress(psutil.Error):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def draw(drawer: subprocess.Popen, page: Path) -> float:
    start = perf_counter()
    print(page, file=drawer.stdin, flush=True)
    if not drawer.stdout.readline():
        sys.exit(f"Could not draw {page}.")
    return perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--pages", type=int, default=24)
    parser.add_argument("--release", default=RELEASE)
    parser.add_argument("--no-javascript", action="store_true")
    options = parser.parse_args()
    with ExitStack() as opened:
        scratch = opened.enter_context(TemporaryDirectory())
        if (folder := options.folder) is None:
            (folder := Path(scratch, "pages")).mkdir()
            write_pages(folder)
        pages = sorted(folder.rglob("*.html"))
        pages = pages[:: max(len(pages) // options.pages, 1)][: options.pages]
        packed = subprocess.check_output(["git", "archive", options.release, "src"], cwd=PROJECT)
        with tarfile.open(fileobj=BytesIO(packed)) as sources:
            sources.extractall(scratch, filter="data")
        command = [sys.executable, "-c", DRAWER, str(folder), str(not options.no_javascript)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        drawers = [
            opened.enter_context(
                subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(source)}, **pipes)
            )
            for source in (Path(scratch, "src"), PROJECT / "src")
        ]
        for drawer in drawers:
            draw(drawer, pages[-1])
        firsts = [processor_time(drawer.pid) for drawer in drawers]
        rounds = [[draw(drawer, page) for drawer in drawers] for page in pages]
        used = [processor_time(drawer.pid) - first for drawer, first in zip(drawers, firsts, strict=True)]

    waited = [sum(times) for times in zip(*rounds, strict=True)]
    print(f"{'':8}{'pages a second of processor':>28}{'by the clock':>14}{'first page, s':>15}")
    for name, processor, clock, first in zip(("release", "now"), used, waited, firsts, strict=True):
        print(f"{name:8}{len(pages) / processor:28.2f}{len(pages) / clock:14.2f}{first:15.1f}")
    print(f"{'ratio':8}{used[0] / used[1]:28.2f}{waited[0] / waited[1]:14.2f}")
    return int(used[0] / used[1] < LEAST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
