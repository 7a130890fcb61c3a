"""From a page's data to its lists, and to the one that was asked for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from pagegrain.errors import InputError, NoRecordsError
from pagegrain.records.data.candidates import DataCandidate
from pagegrain.records.data.documents import DataDocument
from pagegrain.records.data.flattening import DataField, flatten
from pagegrain.records.data.formats.json_text import containers
from pagegrain.records.data.texts import cell_text, has_markup
from pagegrain.sources.page import Page
from pagegrain.tree.urls import Resolver


@dataclass(frozen=True, slots=True)
class DataListing:
    """One list in the data of a page."""

    candidate: DataCandidate
    confidence: float
    source: str  # the page's name
    resolver: Resolver

    @property
    def place(self) -> str:
        if self.candidate.document.origin == "feed" and len(self.candidate.path) == 1:
            return "the feed's entries"
        return f"{self.candidate.where} in {self.candidate.document}"

    def insisted(self) -> "DataListing":
        return replace(self, confidence=1.0)


def others_notes(found: DataCandidate, source: str) -> list[str]:
    if not found.others:
        return []
    some = "1 object has" if found.others == 1 else f"{found.others:,} objects have"
    return [f"In {source}, {some} other keys than the records at {found.where}, and so no row."]


def holding(found: Sequence[DataListing], texts: Collection[str], fewest: int) -> DataListing | None:
    """The best list of those in which one record has the most of some texts, and at least `fewest`."""
    best, most = None, fewest - 1
    for listing in found:
        count, _ = record_with(flatten(listing.candidate.entries), texts, in_lists=listing is found[0])
        if count > most:
            best, most = listing, count
        if most == len(texts):
            break
    return best.insisted() if best else None


def record_with(
    fields: Sequence[DataField], texts: Collection[str], in_lists: bool = True
) -> tuple[int, int]:
    """How many of some texts one record has at most, and its number."""
    wanted = [cell_text(text).replace(" ", "").casefold() for text in texts]
    if not all(wanted):
        raise InputError("The text to look for is empty. Give one that a record shows.")
    held: dict[int, set[int]] = {}
    for field in fields:
        for row, value in field.found if in_lists or not field.is_list else ():
            cell = cell_text(value).replace(" ", "").casefold()
            for number, text in enumerate(wanted):
                if text in cell or (cell.startswith("/") and len(cell) > 1 and text.endswith(cell)):
                    held.setdefault(row, set()).add(number)
    row = max(sorted(held), key=lambda row: len(held[row]), default=0)
    return len(held.get(row, ())), row


def no_list_in(document: DataDocument, source: str) -> NoRecordsError:
    if document.origin == "feed":
        return NoRecordsError(source, "It is a feed with no entries.")
    members = document.value.items() if isinstance(document.value, dict) else ()
    said = [
        f"{key}: {value[:200]!r}"
        for key, value in members
        if key in ("error", "message") and isinstance(value, str)
    ]
    advice = f"It says {', '.join(said)}." if said else "Check that it is the right reply."
    return NoRecordsError(source, f"It is JSON with no objects in an array or a map. {advice}")


def markup_in(page: Page, document: DataDocument) -> Page | None:
    """The HTML that makes up most of a reply, as "load more" buttons often fetch."""
    if document.origin != "json":
        return None
    texts = (
        value
        for container in containers(document.value)[:50]
        for value in (container.values() if isinstance(container, dict) else container)
        if isinstance(value, str)
    )
    longest = max(texts, key=len, default="")
    is_markup = 3 * len(longest) > len(page.content) and has_markup(longest)
    return Page(longest, page.url, name=page.name) if is_markup else None
