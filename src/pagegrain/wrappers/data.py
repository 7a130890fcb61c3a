"""The rules for a list in data: where it stands, and the path of each column."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args
from zlib import crc32

from pagegrain.columns.data_fit import DataFit, data_rows, fit_data
from pagegrain.columns.field import Field
from pagegrain.columns.requests.request import Request
from pagegrain.columns.schema import AGREEMENTS, Column, Row, Schema
from pagegrain.errors import WrapperMismatchError
from pagegrain.records.data.candidates import JOINED, DataCandidate
from pagegrain.records.data.documents import Origin, embedded_documents, whole_document
from pagegrain.records.data.flattening import Path, Step, flatten
from pagegrain.records.data.keeping import worth_keeping
from pagegrain.records.data.keys import dotted
from pagegrain.records.data.listing import DataListing, others_notes
from pagegrain.records.data.locator import DataLocator
from pagegrain.sources.page import Page
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.urls import Resolver
from pagegrain.wrappers.checking import gone_fields_note, new_fields_note
from pagegrain.wrappers.document import Entry, given
from pagegrain.wrappers.rules import Outcome

_ORIGINS: tuple[Origin, ...] = get_args(Origin)


@dataclass(frozen=True, slots=True)
class DataRules:
    locator: DataLocator
    schema: Schema
    paths: Mapping[Field, Path]
    filled: Mapping[Field, float]  # the share of the learned records that had each
    seen: frozenset[int]  # a checksum for each field that they had, with a column or not

    def apply(self, page: Page, base_url: str | None) -> Outcome:
        found, resolver = _find(self.locator, page, base_url)
        rows = data_rows(self.schema.columns, self.paths, found.entries, resolver)
        read = [column for column in self.schema.columns if column.fields and not column.pattern]
        empty = [column for column in read if rows and not any(row[column.name] for row in rows)]
        if len(empty) == len(read) > 2:
            raise WrapperMismatchError(page.name, 0.0)
        return Outcome(rows, self._notes(found, empty, page.name), self)

    def _notes(self, found: DataCandidate, empty: Sequence[Column], source: str) -> list[str]:
        notes = others_notes(found, source)
        count = len(found.entries)
        if gone := [one.name for one in empty if (1 - self.filled[one.fields[0]]) ** count < 0.01]:
            notes.append(gone_fields_note(source, gone))
        fields = flatten(found.entries)
        if any(_checksum(one.path) not in self.seen for one in fields):
            wanted = worth_keeping(fields, count)
            if new := [dotted(one.path) for one in wanted if _checksum(one.path) not in self.seen]:
                notes.append(new_fields_note(source, new))
        return notes

    def entries(self) -> dict[str, object]:
        columns = [
            {"name": column.name}
            | given(list=column.is_list, pattern=column.pattern, examples=column.examples)
            | {"fields": [{"path": self.paths[one], "filled": self.filled[one]} for one in column.fields]}
            for column in self.schema.columns
        ]
        return {
            "reads": "data",
            "columns": columns,
            "origin": self.locator.origin,
            "name": self.locator.name,
            "path": self.locator.path,
            "keys": sorted(self.locator.shape),
            "seen": "".join(f"{checksum:08x}" for checksum in sorted(self.seen)),
        }


def data_rules(listing: DataListing, fitted: DataFit, rows: list[Row]) -> DataRules:
    fitted.schema.keep_examples(rows)
    having = {one.path: len(dict(one.found)) for one in fitted.fields}
    filled = {field: round(having[path] / len(rows), 3) for field, path in fitted.paths.items()}
    seen = frozenset(_checksum(one.path) for one in fitted.fields)
    return DataRules(DataLocator.of(listing.candidate), fitted.schema, fitted.paths, filled, seen)


def learned_from(listing: DataListing, others: Sequence[Page], request: Request) -> DataRules:
    """The rules for a list, with the fields that it has on other pages too."""
    locator = DataLocator.of(listing.candidate)
    more = [entry for page in others for entry in _find(locator, page, None)[0].entries]
    entries = listing.candidate.entries + more
    fitted = fit_data(entries, listing.resolver, request, listing.source)
    rows = data_rows(fitted.schema.columns, fitted.paths, entries, listing.resolver)
    return data_rules(listing, fitted, rows)


def _find(locator: DataLocator, page: Page, base_url: str | None) -> tuple[DataCandidate, Resolver]:
    if whole := whole_document(page):
        documents, resolver = [whole], Resolver(base_url or page.url, None)
    else:
        parsed = ParsedPage(page, base_url)
        documents, resolver = embedded_documents(parsed.document), parsed.resolver
    found, likeness = locator.find(documents)
    if found is None:
        raise WrapperMismatchError(page.name, likeness)
    return found, resolver


def _checksum(path: Path) -> int:
    """The same for a field's values and for the first of them, since that choice differs by page."""
    return crc32(
        dotted(tuple(step for step in path if not isinstance(step, int) and step != JOINED)).encode()
    )


def rules_from(document: Entry) -> DataRules:
    paths, filled = {}, {}
    columns: dict[str, Column] = {}
    for entry in document["columns"].items():
        name, pattern = entry["name"].read(str), entry.get("pattern", "")
        if not name or name in columns:
            entry["name"].fail("is empty or the name of an earlier column")
        try:
            re.compile(pattern.read(str))
        except (re.error, RecursionError, OverflowError) as error:
            pattern.fail(f"is not a regular expression ({error})")
        column = columns[name] = Column(name, [], entry.get("list", False).read(bool), pattern.value)
        column.examples = [example.read(str) for example in entry.get("examples", []).items()]
        for one in entry["fields"].items():
            column.fields.append(field := Field())
            paths[field] = tuple(map(_step, one["path"].items()))
            filled[field] = min(max(one.get("filled", 0).fraction(), 0.0), 1.0)
    schema = Schema(list(paths), 1, dict(AGREEMENTS))
    schema.columns = list(columns.values()) or document["columns"].fail("is empty")
    locator = DataLocator(
        _ORIGINS[document["origin"].choice(_ORIGINS)],
        document["name"].read(str),
        tuple(step.read(str) for step in document["path"].items()),
        frozenset(key.read(str) for key in document["keys"].items()),
    )
    packed = document["seen"].hexadecimal()
    seen = frozenset(int.from_bytes(packed[start : start + 4]) for start in range(0, len(packed), 4))
    return DataRules(locator, schema, paths, filled, seen)


def _step(entry: Entry) -> Step:
    if isinstance(entry.value, list):
        key, label = entry.exactly(2)
        return key.read(str), label.read(str)
    return entry.number(0) if isinstance(entry.value, int) else entry.read(str)
