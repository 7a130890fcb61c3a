"""Each command's processor time at a usual size, and at ten times that. Unix only.

    python benchmarks/growth.py [JOB...]

`growth` is the ratio of the two times over ten, so 1 is linear. Start-up is left out, and so is drawing:
the commands on looks are given snapshots. Exits with 1 if a job grows by more than 2.
"""

import json
import os
import sys
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from click.testing import CliRunner
from generated import WORDS, article_page, crawl, list_page, write_folder, write_warc
from search import write_pages

import pagegrain as pg
from pagegrain.cli.main import main

MOST_GROWTH = 2
ENOUGH_SECONDS = 3  # after which a job is not timed again


def written(name: str, content: str | bytes) -> str:
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def shop(records: int) -> str:
    return written("shop.html", list_page("shop", records=records).html)


def small_lists(count: int) -> str:
    lists = (
        f"<ul class=list-{n}>"
        + "".join(f"<li><a href=/{n}/{m}>{WORDS[m]} {n}</a>" for m in range(3))
        + "</ul>"
        for n in range(count)
    )
    return written("lists.html", "".join(lists))


def small_tables(count: int) -> str:
    tables = (
        f"<h2>Shed {n}</h2><table><tr><th>Tool<th>Price"
        + "".join(f"<tr><td>{WORDS[m]} {n}<td>${n + m}" for m in range(3))
        + "</table>"
        for n in range(count)
    )
    return written("tables.html", "".join(tables))


def optional_fields(records: int) -> str:
    """Each record has three of 500 fields."""
    random = Random(0)
    names = [f"{first}-{second}" for first in WORDS for second in WORDS][:500]
    cards = (
        f"<li><h3>Tool {n}</h3>"
        + "".join(f"<p class={name}>{random.choice(WORDS)}</p>" for name in sorted(random.sample(names, 3)))
        for n in range(records)
    )
    return written("optional.html", f"<ul>{''.join(cards)}</ul>")


def wrapper_of(page: str) -> str:
    pg.learn(Path(page)).save("wrapper.json")
    return "wrapper.json"


def selectors(page: str) -> str:
    return f"selectors {wrapper_of(page)} {page}"


def reply(records: int) -> str:
    return written("reply.json", json.dumps({"results": list_page("shop", records=records).rows}))


def two_days(records: int) -> str:
    rows = list_page("shop", records=records).rows
    later = [row | {"price": "$1"} if n % 10 == 0 else row for n, row in enumerate(rows[5:])]
    pg.Table(list(rows[0]), rows).save("old.csv")
    pg.Table(list(rows[0]), later).save("new.csv")
    return "old.csv new.csv"


def prose(paragraphs: int) -> str:
    random = Random(0)
    return "<h1>Notes</h1>" + "".join(
        f"<p>{' '.join(random.choices(WORDS, k=40))}.</p>" for _ in range(paragraphs)
    )


def log(lines: int) -> str:
    return written("log.txt", "".join(f"open {n}\nread {n}\nclose {n}\n" for n in range(lines // 3)))


def articles(pages: int) -> str:
    write_folder(Path("articles"), (article_page("news", number) for number in range(pages)))
    return "articles"


def archive(pages: int) -> str:
    write_warc(Path("crawl.warc.gz"), crawl(pages))
    return "crawl.warc.gz"


def two_versions(records: int) -> str:
    old = list_page("shop", records=records).html.decode()
    with pg.Browser(javascript=False) as browser:
        browser.capture(old).save("old.snapshot")
        browser.capture(old.replace(".99<", ".95<")).save("new.snapshot")
    return "old.snapshot new.snapshot"


def snapshots(count: int) -> str:
    """Copies of 20 drawn pages, under other names."""
    for folder in ("pages", "snapshots"):
        Path(folder).mkdir()
    write_pages(Path("pages"), designs=10, each=2)
    with pg.Browser(javascript=False) as browser:
        drawn = [browser.capture(page) for page in sorted(Path("pages").iterdir())]
    for n in range(count):
        replace(drawn[n % len(drawn)], source=str(n)).save(f"snapshots/{n}.snapshot")
    return "snapshots"


# For each job, its usual size, and what writes the inputs of a size and gives the command.
JOBS: dict[str, tuple[int, Callable[[int], str]]] = {
    "extract": (1000, lambda n: f"extract {shop(n)}"),
    "units": (1000, lambda n: f"extract {shop(n)} --units"),
    "wrapper": (1000, lambda n: f"extract {shop(n)} --wrapper {wrapper_of('shop.html')}"),
    "append": (1000, lambda n: f"extract {shop(n)} -o watch.db --append"),
    "json": (1000, lambda n: f"extract {reply(n)}"),
    "items": (50, lambda n: f"extract --items {articles(n)}"),
    "learn": (1000, lambda n: f"learn {shop(n)}"),
    "regions": (300, lambda n: f"regions {small_lists(n)}"),
    "selectors": (200, lambda n: selectors(shop(n))),
    "selectors-fields": (200, lambda n: selectors(optional_fields(n))),
    "selectors-tables": (100, lambda n: selectors(small_tables(n))),
    "inspect": (200, lambda n: f"inspect {shop(n)} -o report.html"),
    "diff": (2000, lambda n: f"diff {two_days(n)}"),
    "repeats": (3000, lambda n: f"repeats {log(n)} --by lines --ignore-digits"),
    "content": (1000, lambda n: f"content {written('prose.html', prose(n))}"),
    "harvest": (200, lambda n: f"harvest {archive(n)} -o out --workers 1"),
    "layout": (100, lambda n: f"layout {two_versions(n).split()[0]} --level 3"),
    "compare": (100, lambda n: f"compare {two_versions(n)}"),
    "changes": (100, lambda n: f"changes {two_versions(n)}"),
    "index": (20, lambda n: f"index pages.db {snapshots(n)} --workers 1"),
    "cluster": (20, lambda n: f"cluster {snapshots(n)} --workers 1"),
    "templates": (20, lambda n: f"cluster {snapshots(n)} --by template --workers 1"),
}


def seconds(prepare: Callable[[int], str], size: int) -> float:
    """The best of up to three runs, with the time of any workers."""
    times: list[float] = []
    with TemporaryDirectory() as scratch, chdir(scratch):
        command = prepare(size)
        while len(times) < 3 and sum(times) < ENOUGH_SECONDS:
            start = processor_time()
            result = CliRunner().invoke(main, command.replace("-o out", f"-o out{len(times)}").split())
            times.append(processor_time() - start)
            if result.exit_code > 1 or not isinstance(result.exception, SystemExit | None):
                sys.exit(f"pagegrain {command}: {result.stderr or result.exception!r}")
    return min(times)


def processor_time() -> float:
    return process_time() + os.times().children_user + os.times().children_system


def run(names: list[str]) -> int:
    if set(names) - set(JOBS):
        sys.exit(f"{__doc__}\nThe jobs are: {', '.join(JOBS)}")
    print(f"{'job':18}{'size':>6}{'seconds':>9}{'at 10 times':>13}{'growth':>8}")
    worst = 0.0
    for name in names or JOBS:
        size, prepare = JOBS[name]
        usual, large = seconds(prepare, size), seconds(prepare, 10 * size)
        worst = max(worst, large / usual / 10)
        print(f"{name:18}{size:6}{usual:9.3f}{large:13.2f}{large / usual / 10:8.2f}", flush=True)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]))
