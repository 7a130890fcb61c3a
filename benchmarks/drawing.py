"""Pages drawn a second, beside the release.

    python benchmarks/drawing.py [FOLDER] [--pages N] [--release REVISION] [--no-javascript]

Each version draws the same pages (by default, generated ones) with one browser, by turns. Time is that of the
processor, summed over Python, Playwright and all of Chromium: `index` and `cluster` keep every core busy, so
that is what bounds them. Starting the browser is left out.
"""

import argparse
import json
import os
import subprocess
import sys
import tarfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

RELEASE = "928eace"
ROUNDS = 2
LEAST_RATIO = 2.0
PROJECT = Path(__file__).parents[1]


def processor_time() -> float:
    """Of this process and all below it, those that have ended too."""
    sleep(1)  # A renderer counts once its parent has seen it end.
    total = 0.0
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        with suppress(psutil.Error):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def draw(folder: Path, count: int, javascript: bool) -> None:
    import pagegrain as pg

    pages = sorted(folder.rglob("*.html"))
    pages = pages[:: max(len(pages) // count, 1)][:count]
    with pg.Browser(javascript=javascript) as browser:
        browser.capture("<p>The first page starts Chromium.")
        used, start = processor_time(), perf_counter()
        for page in pages:
            browser.capture(page, root=folder)
        waited = perf_counter() - start
        print(json.dumps([(processor_time() - used) / len(pages), waited / len(pages)]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--pages", type=int, default=20)
    parser.add_argument("--release", default=RELEASE)
    parser.add_argument("--no-javascript", action="store_true")
    parser.add_argument("--draw", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.draw:
        draw(options.folder, options.pages, not options.no_javascript)
        return 0

    with TemporaryDirectory() as scratch:
        if (folder := options.folder) is None:
            from search import write_pages

            (folder := Path(scratch, "pages")).mkdir()
            write_pages(folder)
        packed = subprocess.check_output(["git", "archive", options.release, "src"], cwd=PROJECT)
        with tarfile.open(fileobj=BytesIO(packed)) as sources:
            sources.extractall(scratch, filter="data")
        command = [sys.executable, __file__, "--draw", str(folder), "--pages", str(options.pages)]
        command += ["--no-javascript"] * options.no_javascript
        versions = {"release": Path(scratch, "src"), "now": PROJECT / "src"}
        runs: dict[str, list[list[float]]] = {name: [] for name in versions}
        for _ in range(ROUNDS):
            for name, source in versions.items():
                output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)})
                runs[name].append(json.loads(output))

    best = {name: [min(times) for times in zip(*runs[name], strict=True)] for name in runs}
    for name, (used, waited) in best.items():
        print(f"{name:8}{1 / used:.2f} pages a second of processor time, {1 / waited:.2f} by the clock")
    ratio = best["release"][0] / best["now"][0]
    print(f"ratio   {ratio:.2f}, and {best['release'][1] / best['now'][1]:.2f} by the clock")
    return int(ratio < LEAST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
