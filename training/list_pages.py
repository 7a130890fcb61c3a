"""The pages that teach where lists are: labelled ones, changed copies of those, and generated ones."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from zlib import crc32

from pagegrain.records.candidates import find_candidates, settle
from pagegrain.records.finding import Survey
from pagegrain.sources.loading import load
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.styles import HIDDEN, style_of
from training import generated_lists
from training.corpus import Case, LabelledRow, cases
from training.pairing import MainText, Truth

_AS_LETTERS = str.maketrans("0123456789", "bcfgjkqvwz")
GENERATED = 3000
WITHOUT_LIST = ("article", "documentation", "product")  # of the types of page in CORPUS/content
WITH_LIST = ("forum", "listing", "collection")
# How much a page counts, by its origin.
WEIGHTS = {
    "labelled": 1.0,
    "further": 0.3,
    "renamed": 0.4,
    "short": 0.4,
    "emptied": 0.25,
    "listless": 0.3,
    "main text": 0.6,
    "generated": 0.15,
}


@dataclass(frozen=True, slots=True)
class TaughtPage:
    name: str
    site: str
    origin: str  # one of WEIGHTS
    survey: Survey
    truth: Truth | MainText | None  # None if the page has no main list


def taught_pages(corpus: Path) -> Iterator[TaughtPage]:
    return chain(labelled_pages(corpus), content_pages(corpus), generated_pages())


def labelled_pages(corpus: Path) -> Iterator[TaughtPage]:
    for case in cases(corpus):
        yield from _of_case(case)


def content_pages(corpus: Path) -> Iterator[TaughtPage]:
    labels = json.loads(gzip.decompress((corpus / "content" / "truth.json.gz").read_bytes()))["pages"]
    for name, label in labels.items():
        if label["type"] in WITHOUT_LIST + WITH_LIST and label["main_content"]:
            survey = _survey(gzip.decompress((corpus / "content" / name).read_bytes()))
            if label["type"] in WITHOUT_LIST:
                yield TaughtPage(name, site_of(label["site"]), "listless", survey, None)
            else:
                truth = MainText(survey.tree, label["main_content"])
                yield TaughtPage(name, site_of(label["site"]), "main text", survey, truth)


def generated_pages() -> Iterator[TaughtPage]:
    for number, (html, rows) in enumerate(generated_lists.pages(GENERATED)):
        survey = _survey(html)
        yield TaughtPage(str(number), f"generated/{number}", "generated", survey, _truth(survey, rows))


def _of_case(case: Case) -> Iterator[TaughtPage]:
    first = case.pages[0]
    survey = _survey(first.path)
    page = TaughtPage(case.name, case.site, "labelled", survey, _truth(survey, first.rows, case.links))
    yield page

    def changed(origin: str, survey: Survey, rows: list[LabelledRow]) -> TaughtPage:
        return replace(page, origin=origin, survey=survey, truth=_truth(survey, rows, case.links))

    for further in case.pages[1:2]:
        if further.rows:
            yield changed("further", _survey(further.path), further.rows)
    if page.truth is None:
        return
    yield changed("renamed", _renamed(_survey(first.path).page), first.rows)
    lists = (settle(survey.tree, survey.grid, one) for one in find_candidates(survey.tree, survey.grid))
    scored = [(page.truth.scores(one.records), one.records) for one in lists]
    (f1, _), records = max(scored, default=((0, 0), []))
    if f1 < 1:
        return
    # The tree still knows the records' elements, while the document loses them.
    for origin, kept in (("short", 2 + crc32(case.name.encode()) % 3), ("emptied", 0)):
        if kept < len(records):
            for node in (node for record in records[kept:] for node in record):
                if survey.tree.tag(node) == "#text":
                    return
                survey.tree.element(node).extract()
            yield changed(origin, Survey(survey.page), first.rows[:kept])


def _renamed(page: ParsedPage) -> Survey:
    """As a site whose classes are hashes would have it. Those that hide an element stay."""
    for element in page.document.select("[class], [id]"):
        element.attrs["class"] = _hashed(element.attr("class") or "")
        element.attrs["id"] = ""
    return Survey(page)


@lru_cache(maxsize=4096)
def _hashed(classes: str) -> str:
    if style_of("div", classes).flags & HIDDEN:
        return classes
    return " ".join(f"q{crc32(name.encode())}".translate(_AS_LETTERS) for name in classes.split())


def _survey(source: Path | bytes | str) -> Survey:
    return Survey(ParsedPage(load(source)))


def _truth(survey: Survey, rows: list[LabelledRow], links: frozenset[str] = frozenset()) -> Truth | None:
    return Truth(survey.tree, survey.grid, rows, links) if rows else None


def site_of(host: str) -> str:
    """As a case's name would have it: `shop.example.co.uk` is `example`."""
    parts = host.replace("-", "").split(".")[:-1] or [host]
    return (
        parts[-2] if len(parts) > 1 and parts[-1] in ("co", "com", "org", "ac", "gov", "net") else parts[-1]
    )
