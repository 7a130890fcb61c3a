"""What more fields mean than the corpus says: those that its labels leave out, and lists in CORPUS/content.

further_labels.txt is model-labelled. A line has a page, and for some of its fields a digest of the first
value with the field's meaning. So it holds none of the pages' text.
"""

import gzip
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from zlib import crc32

from pagegrain.api.extraction import survey
from pagegrain.columns.field import Field
from pagegrain.records.finding import Listing
from training.lessons import Lesson
from training.list_pages import site_of

WEIGHT = 0.7  # of a list in CORPUS/content; many are forums of one make
_CANDIDATES = 5


@cache
def _labels() -> dict[str, dict[str, str]]:
    lines = map(str.split, Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines())
    return {page.partition("/")[2]: dict(one.split("=") for one in fields) for page, *fields in lines}


def further_label(lesson: Lesson, field: Field) -> str:
    """A field's meaning, "other" or "junk", or "" if it has no label here."""
    return _labels().get(lesson.name, {}).get(_digest(field.values[0].text), "")


def further_lessons(corpus: Path) -> Iterator[Lesson]:
    """Lists whose fields have meanings, though their cells have no labels."""
    pages = json.loads(gzip.decompress((corpus / "content" / "truth.json.gz").read_bytes()))["pages"]
    for name, labels in _labels().items():
        if name in pages:
            found = survey(gzip.decompress((corpus / "content" / name).read_bytes()), None)
            site, none = site_of(pages[name]["site"]), frozenset[str]()
            listings = [Listing(found, one.candidate, 1.0, one) for one in found.ranked[:_CANDIDATES]]
            lessons = [Lesson(name, site, listing, {}, none, none, WEIGHT) for listing in listings]
            yield max(lessons, key=lambda lesson: len(labels.keys() & _digests(lesson)))


def _digests(lesson: Lesson) -> set[str]:
    return {_digest(value.text) for values in lesson.draft().values()[:2] for value in values}


def _digest(text: str) -> str:
    return f"{crc32(text.encode()):08x}"
