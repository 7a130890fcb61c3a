"""Peak memory while pages become rows, for few pages and for many.

    python benchmarks/items.py [PAGES]

Exits with 1 if the many need much more than the few.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Iterator

from pagegrain import Page
from pagegrain.api.choice import Choice
from pagegrain.api.items import item_tables

FEW, MANY = 1000, 100_000
MOST_GROWTH = 1.1


def adverts(count: int) -> Iterator[Page]:
    """Each has a class and a label of its own, as would fill a cache that has no bound."""
    menu = "".join(f'<li><a href="/{n}">Section {n}</a>' for n in range(12))
    for n in range(count):
        facts = f"<dt>Town<dd>Town {n % 97}<dt>Pay<dd>£{20 + n % 50},000<dt>Extra {n}<dd>yes"
        body = f'<nav><ul>{menu}</ul></nav><main class="job job-{n}"><h1>Role {n}</h1><dl>{facts}</dl></main>'
        yield Page(body, name=f"{n}.html")


def fail(page: Page, error: Exception) -> None:
    raise error


def peak(count: int) -> int:
    return int(subprocess.check_output([sys.executable, __file__, "--read", str(count)]))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--read"]:
        rows = sum(len(table) for table in item_tables(adverts(int(sys.argv[2])), Choice(), None, fail))
        print(f"{rows:,} rows in {time.process_time():.1f} s", file=sys.stderr)
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    else:
        many = int(sys.argv[1]) if sys.argv[1:] else MANY
        growth = peak(many) / peak(FEW)
        print(f"{many:,} pages need {growth:.2f} times the memory of {FEW:,}.")
        sys.exit(growth > MOST_GROWTH)
