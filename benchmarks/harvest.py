"""How `pagegrain harvest` scales: 2 workers against 1, and peak memory at ten times the pages.

    python benchmarks/harvest.py [--dask] [--items]
    python benchmarks/harvest.py --against OTHER/src

Run the first on an idle machine with two cores or more. The second compares processor time with another
version of pagegrain, compiled in place or installed in that folder. Both exit with 1 if a target is missed.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from generated import Generated, crawl, write_warc

LEAST_SPEEDUP = 1.7
MOST_MEMORY_GROWTH = 1.3
SECONDS_BETWEEN_LOOKS = 0.25
LEAST_GAINS = {"few templates": 2.0, "a template a page": 1.0}
REPEATS = 2


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float  # of all its processes together
    coordinator_seconds: float  # processor time of the process that hands out the work
    busiest_seconds: float  # that of the busiest process
    processor_seconds: float  # that of all
    rows: int


@contextmanager
def pool(workers: int, on_dask: bool) -> Iterator[str]:
    """The option that has a harvest run on so many workers."""
    if not on_dask:
        yield f"--workers={workers}"
        return
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield f"--scheduler={cluster.scheduler_address}"


def busy_seconds() -> dict[int, float]:
    """The processor time so far of this process, which is Dask's scheduler, and of all under it."""
    found = {}
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            found[process.pid] = sum(process.cpu_times()[:2])
    return found


def harvest(archive: Path, workers: int, on_dask: bool, items: bool) -> Run:
    with TemporaryDirectory() as out, pool(workers, on_dask) as option:
        command = [sys.executable, "-m", "pagegrain", "harvest", archive, "-o", out, "--json", option]
        start, before, after = perf_counter(), busy_seconds(), {}
        process = psutil.Popen(command + ["--items"] * items, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        peak = 0.0
        while True:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in psutil.Process().children(True)))
            after |= busy_seconds()
            with suppress(subprocess.TimeoutExpired):
                summary, messages = process.communicate(timeout=SECONDS_BETWEEN_LOOKS)
                break
        seconds = perf_counter() - start
    if process.returncode:
        sys.exit(messages.decode())
    busy = [spent - before.get(pid, 0.0) for pid, spent in after.items()]
    rows = sum(group["rows"] for group in json.loads(summary)["groups"])
    return Run(seconds, peak / 1e6, after[process.pid], max(busy), sum(busy), rows)


def of_their_own_sites(pages: int) -> Iterator[Generated]:
    """The usual crawl, with other class names on every page."""
    for number, page in enumerate(crawl(pages)):
        site = "".join(Random(number).choices(ascii_lowercase, k=6))
        html = re.sub(rb'class="([^"]*)"', partial(_renamed, site.encode()), page.html)
        yield replace(page, url=f"https://{site}.example/", html=html)


def _renamed(site: bytes, classes: re.Match[bytes]) -> bytes:
    return b'class="%s"' % b" ".join(site + name for name in classes[1].split())


def processor_time(archive: Path, version: Path | None) -> tuple[float, int]:
    """The seconds that all the processes of a harvest take, and its rows. Windows does not count them."""
    environment = os.environ | ({"PYTHONPATH": str(version.resolve())} if version else {})
    with TemporaryDirectory() as out:
        command = [sys.executable, "-m", "pagegrain", "harvest", archive, "-o", out, "--json", "--workers=1"]
        before = os.times()
        summary = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
        after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, sum(group["rows"] for group in json.loads(summary)["groups"])


def compare(other: Path, pages: int) -> int:
    if not (other / "pagegrain").is_dir():
        sys.exit(f"{other} holds no folder named pagegrain.")
    print("crawl               pages  pages/s  other's  ratio  target     rows  other's")
    missed = False
    crawls = [(pages, crawl), (pages // 10, of_their_own_sites)]
    with TemporaryDirectory() as scratch:
        for (name, target), (count, make) in zip(LEAST_GAINS.items(), crawls, strict=True):
            archive = Path(scratch, "crawl.warc.gz")
            write_warc(archive, make(count))
            turns = [(processor_time(archive, None), processor_time(archive, other)) for _ in range(REPEATS)]
            (ours, rows), (theirs, their_rows) = map(min, zip(*turns, strict=True))
            print(
                f"{name:18} {count:6} {count / ours:8.0f} {count / theirs:8.0f} {theirs / ours:6.2f} "
                f"{target:7.1f} {rows:8} {their_rows:8}",
                flush=True,
            )
            missed |= theirs / ours < target
    return int(missed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pages", type=int, default=20_000, help="in the larger crawl")
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="the folder of another version")
    parser.add_argument("--dask", action="store_true", help="run on a Dask cluster on this machine")
    parser.add_argument("--items", action="store_true", help="harvest with --items")
    options = parser.parse_args()
    if options.against:
        return compare(options.against, options.pages)
    many = options.pages
    few = many // 10

    print("  pages workers  seconds  pages/s  peak MB  coordinator s  busiest s   all s     rows")
    runs = {}
    with TemporaryDirectory() as scratch:
        for pages, counts in ((few, [2]), (many, [2, 1])):
            archive = Path(scratch, f"{pages}.warc.gz")
            write_warc(archive, crawl(pages))
            for workers in counts:
                runs[pages, workers] = run = harvest(archive, workers, options.dask, options.items)
                print(
                    f"{pages:7} {workers:7} {run.seconds:8.1f} {pages / run.seconds:8.0f} "
                    f"{run.peak_megabytes:8.0f} {run.coordinator_seconds:14.1f} {run.busiest_seconds:10.1f} "
                    f"{run.processor_seconds:7.1f} {run.rows:8}",
                    flush=True,
                )

    speedup = runs[many, 1].seconds / runs[many, 2].seconds
    growth = runs[many, 2].peak_megabytes / runs[few, 2].peak_megabytes
    print(f"2 workers are {speedup:.2f} times as fast as 1 (target: {LEAST_SPEEDUP} or more).")
    print(f"Ten times the pages take {growth:.2f} times the memory (target: {MOST_MEMORY_GROWTH} or less).")
    same_rows = runs[many, 1].rows == runs[many, 2].rows
    return 0 if same_rows and speedup >= LEAST_SPEEDUP and growth <= MOST_MEMORY_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
