"""Time pagegrain beside its peers, page by page in one run. A peer that is not installed is skipped.

pip install . -r benchmarks/requirements.txt
python benchmarks/speed.py           # generated pages
python benchmarks/speed.py FOLDER    # every .html file under it
"""

import argparse
import logging
import warnings
from collections import defaultdict
from dataclasses import dataclass
from importlib import import_module
from io import StringIO
from pathlib import Path
from statistics import mean, median
from time import process_time

from generated import TEMPLATES, list_page

import pagegrain as pg
from pagegrain.sources.loading import load
from pagegrain.sources.markup import decode, encoding_of


@dataclass(frozen=True)
class Case:
    text: str  # decoded beforehand, since not every peer can do that
    example: list[str]  # one record's values, for the peers that need them


# Each peer takes its module and a page, and gives the work to time, or None if the page is not for it.


def lexbor(module, case):
    return lambda: module.LexborHTMLParser(case.text)


def libextract(module, case):
    data = case.text.encode()
    return lambda: list(module.extract(data, encoding="utf-8"))


def gerapy(module, case):
    import_module("loguru").logger.remove()
    return lambda: module.extract_list(case.text)


def read_html(module, case):
    if "<table" not in case.text.lower():
        return None
    return lambda: module.read_html(StringIO(case.text), flavor="lxml")


def scrapling(module, case):
    """It is handed a record's node, as a path, and finds the others. It makes no columns."""
    if not case.example:
        return None
    node = module.Selector(case.text).find_by_text(case.example[0], first_match=True)
    if not node:
        return None
    while node.parent is not None and not all(value in node.get_all_text(" ") for value in case.example):
        node = node.parent
    path = node.generate_full_xpath_selector
    return lambda: module.Selector(case.text).xpath(path)[0].find_similar()


def autoscraper(module, case):
    if not case.example:
        return None
    return lambda: module.AutoScraper().build(html=case.text, wanted_list=case.example)


PEERS = {
    "Lexbor, a bare parse": ("selectolax.lexbor", lexbor),
    "libextract": ("libextract.api", libextract),
    "gerapy-auto-extractor": ("gerapy_auto_extractor", gerapy),
    "pandas.read_html, pages with a table": ("pandas", read_html),
    "Scrapling find_similar, given a record": ("scrapling", scrapling),
    "autoscraper, given a record's values": ("autoscraper", autoscraper),
}


def installed(name, module):
    try:
        return import_module(module)
    except ImportError as error:
        print(f"Skipped {name}: {error}.")
        return None


def seconds(work, runs):
    """The least processor time of some runs, which leaves out imports and other first-use costs."""
    times = []
    for _ in range(runs):
        started = process_time()
        work()
        times.append(process_time() - started)
    return min(times)


def main_rows(text):
    try:
        return list(pg.extract(text).rows)
    except pg.NoRecordsError:
        return []


def case_of(text):
    values = [value for row in main_rows(text)[:1] for value in row.values() if isinstance(value, str)]
    return Case(text, [value for value in values if f">{value}<" in text][:4])


def pages_in(folder):
    for path in sorted(folder.rglob("*.htm*")):
        try:
            page = load(path)
        except pg.PagegrainError as error:
            print(f"Skipped: {error}")
            continue
        yield page.content if isinstance(page.content, str) else decode(page.content, encoding_of(page))


def compare_extraction(texts, runs):
    peers = {name: (installed(name, module), prepare) for name, (module, prepare) in PEERS.items()}
    ratios, failures, own_times = defaultdict(list), defaultdict(int), []
    for text in texts:
        case = case_of(text)
        own_times.append(own := seconds(lambda text=text: main_rows(text), runs))
        for name, (module, prepare) in peers.items():
            try:
                if module and (work := prepare(module, case)):
                    ratios[name].append(seconds(work, runs) / own)
            except Exception:  # A peer may fail on a page in any way.
                failures[name] += 1
    if not own_times:
        raise SystemExit("Found no .html file to read.")
    print(f"\nextract: {len(own_times)} pages, median {1000 * median(own_times):.1f} ms\n")
    print("| peer | pages | failed | its time / pagegrain's, median | pages where pagegrain is faster |")
    print("| --- | --- | --- | --- | --- |")
    for name, (module, _) in peers.items():
        if module:
            found = ratios[name]
            figures = f"{median(found):.2f} | {sum(ratio > 1 for ratio in found)}" if found else "- | -"
            print(f"| {name} | {len(found)} | {failures[name]} | {figures} |")


def by_hand(parsel, template, text):
    return [
        {
            name: record.css(css).getall() if name == "tags" else record.css(css).get()
            for name, css in template.fields.items()
        }
        for record in parsel.Selector(text).css(template.records)
    ]


def compare_wrappers(runs):
    """Always on generated pages, since only they come with hand-written selectors."""
    if not (parsel := installed("parsel", "parsel")):
        return
    print("\napply, beside hand-written parsel selectors, on generated pages\n")
    print(
        "| site | apply, ms | parsel's time / apply's, median | share of parsel's values that apply gives |"
    )
    print("| --- | --- | --- | --- |")
    for name, template in TEMPLATES.items():
        wrapper = pg.learn(list_page(name).html)
        times, ratios, shares = [], [], []
        for number in range(2, 12):
            text = list_page(name, number).html.decode()

            def ours(wrapper=wrapper, text=text):
                return list(wrapper.apply(text).rows)

            def theirs(template=template, text=text):
                return by_hand(parsel, template, text)

            times.append(seconds(ours, runs))
            ratios.append(seconds(theirs, runs) / times[-1])
            wanted = cells(theirs())
            shares.append(len(wanted & cells(ours())) / len(wanted))
        print(f"| {name} | {1000 * median(times):.2f} | {median(ratios):.2f} | {mean(shares):.2f} |")


def cells(rows):
    """Each value with its row's number. Column names differ between the two, so they are left out."""
    return {
        (number, item)
        for number, row in enumerate(rows)
        for value in row.values()
        for item in (value if isinstance(value, list) else [value])
        if item
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="of each piece of work; the fastest counts")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable()
    generated = (list_page(name, number).html.decode() for name in TEMPLATES for number in range(1, 7))
    compare_extraction(pages_in(options.folder) if options.folder else generated, options.runs)
    compare_wrappers(options.runs)


if __name__ == "__main__":
    main()
