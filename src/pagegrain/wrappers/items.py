"""The rules for pages that each show one thing, and their entries in a wrapper file."""

from dataclasses import dataclass

from pagegrain.columns.items.parts import Parts
from pagegrain.columns.items.statements import add_statements
from pagegrain.columns.items.template import FITS, PageTemplate, Slot
from pagegrain.columns.place import Place
from pagegrain.columns.schema import Schema
from pagegrain.errors import WrapperMismatchError
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.page import Page
from pagegrain.tree.parsed import ParsedPage
from pagegrain.wrappers.document import Entry, given
from pagegrain.wrappers.rules import Outcome
from pagegrain.wrappers.schema_entry import numbered, places_from, schema_entries, schema_from


@dataclass(frozen=True, slots=True)
class ItemRules:
    template: PageTemplate
    schema: Schema

    def apply(self, page: Page, base_url: str | None) -> Outcome:
        return self.read(self.parts_of(page, base_url))

    def parts_of(self, page: Page, base_url: str | None) -> Parts:
        if data_kind(page.content):
            raise WrapperMismatchError(page.name, 0.0)
        parts = Parts(ParsedPage(page, base_url))
        add_statements(parts, base_url or page.url, self.template.statements)
        return parts

    def read(self, parts: Parts) -> Outcome:
        if (likeness := self.template.likeness(parts)) < FITS:
            raise WrapperMismatchError(parts.page.name, likeness)
        rows = self.schema.read([self.template.values(parts)]).rows
        notes = []
        if self.template.is_restyled(parts):
            notes.append(
                f"The classes of {parts.page.name} are not those that the wrapper knows, so it was read by "
                "its labels and tags. Check the row, or learn the wrapper again."
            )
        return Outcome(rows, notes, self)

    def entries(self) -> dict[str, object]:
        template = self.template

        def more(place: Place) -> dict[str, object]:
            if (slot := template.slots.get(place)) is None:
                return {}
            return {"spots": list(slot.spots)} | given(
                spares=list(slot.spares), label=slot.label, list=slot.is_list, usual=slot.is_usual
            )

        return (
            {"reads": "items"}
            | schema_entries(self.schema, numbered(template.outline), more)
            | {"styles": sorted(template.styles), "wording": sorted(template.wording)}
            | given(labels=sorted(template.labels))
        )


def rules_from(document: Entry) -> ItemRules:
    places = places_from(document)
    slots = {
        place: Slot(
            tuple(spot.read(str) for spot in entry["spots"].items()),
            tuple(spot.read(str) for spot in entry.get("spares", []).items()),
            entry.get("label", "").read(str),
            entry.get("list", False).read(bool),
            entry.get("usual", False).read(bool),
        )
        for place, entry in zip(places, document["places"].items(), strict=True)
        if "spots" in entry.keys()  # noqa: SIM118 (an Entry is no dict)
    }
    template = PageTemplate(
        places[0],
        slots,
        frozenset(style.read(str) for style in document["styles"].items()),
        frozenset(digest.read(int) for digest in document["wording"].items()),
        frozenset(label.read(str) for label in document.get("labels", []).items()),
    )
    return ItemRules(template, schema_from(document, places))
