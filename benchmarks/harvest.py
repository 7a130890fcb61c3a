"""How `pagegrain harvest` scales: 2 workers against 1, and peak memory at ten times the pages.

    python benchmarks/harvest.py

Run it on an idle machine with two cores or more. It exits with 1 if a target is missed.
"""

import argparse
import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from generated import crawl, write_warc

LEAST_SPEEDUP = 1.7
MOST_MEMORY_GROWTH = 1.3
SECONDS_BETWEEN_LOOKS = 0.25


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float  # of all its processes together
    coordinator_seconds: float  # processor time of the process that hands out the work
    rows: int


def harvest(archive: Path, workers: int) -> Run:
    with TemporaryDirectory() as out:
        command = [sys.executable, "-m", "pagegrain", "harvest", archive, "-o", out, "--json"]
        start = perf_counter()
        process = psutil.Popen(
            [*command, f"--workers={workers}"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        peak = busy = 0.0
        while True:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children()]))
                busy = max(busy, sum(process.cpu_times()[:2]))
            with suppress(subprocess.TimeoutExpired):
                summary, messages = process.communicate(timeout=SECONDS_BETWEEN_LOOKS)
                break
        seconds = perf_counter() - start
    if process.returncode:
        sys.exit(messages.decode())
    return Run(seconds, peak / 1e6, busy, sum(group["rows"] for group in json.loads(summary)["groups"]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pages", type=int, default=20_000, help="in the larger crawl")
    many = parser.parse_args().pages
    few = many // 10

    print("  pages workers  seconds  pages/s  peak MB  coordinator s     rows")
    runs = {}
    with TemporaryDirectory() as scratch:
        for pages, counts in ((few, [2]), (many, [2, 1])):
            archive = Path(scratch, f"{pages}.warc.gz")
            write_warc(archive, crawl(pages))
            for workers in counts:
                runs[pages, workers] = run = harvest(archive, workers)
                print(
                    f"{pages:7} {workers:7} {run.seconds:8.1f} {pages / run.seconds:8.0f} "
                    f"{run.peak_megabytes:8.0f} {run.coordinator_seconds:14.1f} {run.rows:8}",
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
