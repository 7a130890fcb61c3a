"""Time main_content beside trafilatura, page by page in one run, and on a page ten times as long.

pip install . trafilatura
python benchmarks/content.py           # generated pages
python benchmarks/content.py FOLDER    # every .html and .html.gz file under it
"""

import argparse
import gzip
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import process_time

import trafilatura
from generated import TEMPLATES, article_page, list_page

import pagegrain as pg


def seconds(extract, page):
    started = process_time()
    with suppress(pg.PagegrainError):
        extract(page)
    return process_time() - started


def saved_pages(folder):
    for path in sorted([*folder.rglob("*.html"), *folder.rglob("*.html.gz")]):
        yield gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def generated_pages():
    return (make(name, n).html for name in TEMPLATES for n in range(10) for make in (list_page, article_page))


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    folder = parser.parse_args().folder
    extractors = (pg.main_content, trafilatura.extract)
    for extract in extractors:  # Both load their data on the first call.
        extract(next(generated_pages()))

    pages = saved_pages(folder) if folder else generated_pages()
    times = [[seconds(extract, page) for extract in extractors] for page in pages]
    ours, theirs = (1000 * sum(column) / len(times) for column in zip(*times, strict=True))
    print(f"{len(times)} pages: pagegrain {ours:.1f} ms a page, trafilatura {theirs:.1f} ms")
    print(
        f"{theirs / ours:.1f} times as fast in all, {median(b / a for a, b in times):.1f} on the median page"
    )

    print("template | time a record at 5,000 records, over that at 500")
    for name in TEMPLATES:
        short, long = (list_page(name, records=count).html for count in (500, 5000))
        best = [min(seconds(pg.main_content, page) for _ in range(3)) for page in (short, long)]
        print(f"{name:8} | {best[1] / best[0] / 10:.2f}")


if __name__ == "__main__":
    main()
