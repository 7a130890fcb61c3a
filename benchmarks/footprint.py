"""Start-up beside `import pandas`, and peak memory on a large page beside parsing it alone. Unix only.

python benchmarks/footprint.py
"""

import argparse
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from time import perf_counter

HERE = Path(__file__).parent
EXTRACT = ["-m", "pagegrain", "extract"]
WRITE_PAGE = """
import pathlib, sys
from generated import list_page
size = len(list_page("shop", records=2000).html) - len(list_page("shop", records=1000).html)
records = round(float(sys.argv[2]) * 1e6 / size * 1000)
pathlib.Path(sys.argv[1]).write_bytes(list_page("shop", records=records).html)
"""
PARSERS = {
    "turbohtml": "import turbohtml; turbohtml.parse(data, positions=False)",
    "selectolax": "from selectolax.lexbor import LexborHTMLParser; LexborHTMLParser(data)",
}


def run(*arguments):
    """The seconds from start to end, and the peak megabytes, of one Python process."""
    started = perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, cwd=HERE)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(process.args)} ended with status {process.returncode}.")
    return perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def start_up(runs):
    if not find_spec("pandas"):
        print("Skipped start-up: pandas is not installed.")
        return
    page = HERE.resolve().parent / "examples/shop/page-1.html"
    # Taking turns spreads a busy machine's delays over both. The first pair only fills the caches.
    pairs = [(run(*EXTRACT, page)[0], run("-c", "import pandas")[0]) for _ in range(runs + 1)][1:]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    print(f"start-up: extract {ours:.3f} s, import pandas {theirs:.3f} s, ratio {ours / theirs:.2f}")


def memory(megabytes):
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "large.html")
        # In another process, because a child's peak is never less than its parent's size at the fork.
        run("-c", WRITE_PAGE, page, megabytes)
        seconds, ours = run(*EXTRACT, page)
        size = page.stat().st_size / 1e6
        print(f"memory: extract on {size:.0f} MB peaks at {ours:.0f} MB, in {seconds:.1f} s")
        for parser, code in PARSERS.items():
            if not find_spec(parser):
                print(f"Skipped {parser}: it is not installed.")
                continue
            _, theirs = run("-c", f"import sys; data = open(sys.argv[1], 'rb').read(); {code}", page)
            print(f"  parsing alone with {parser}: {theirs:.0f} MB, ratio {ours / theirs:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=15, help="of each start-up")
    parser.add_argument("--megabytes", type=float, default=50, help="the large page's size")
    options = parser.parse_args()
    start_up(options.runs)
    memory(options.megabytes)


if __name__ == "__main__":
    main()
