"""What a wrapper knows: every decision and number that reading a page needs."""

from dataclasses import dataclass
from typing import Protocol

from pagegrain.columns.markup.cutter import Cutter
from pagegrain.columns.schema import Row, Schema
from pagegrain.records.cuts import Cut
from pagegrain.sources.page import Page
from pagegrain.wrappers.setting import Setting
from pagegrain.wrappers.template import Fingerprint


class Rules(Protocol):
    """Of a list in markup, of a list in data, or of pages that each show one thing. Each is a dataclass."""

    @property
    def schema(self) -> Schema: ...

    def apply(self, page: Page, base_url: str | None) -> "Outcome":
        """Raises WrapperMismatchError on a page of another template."""

    def entries(self) -> dict[str, object]:
        """The file's entries after its format and version, starting with "reads" and "columns"."""


@dataclass(frozen=True, slots=True)
class Outcome:
    rows: list[Row]
    notes: list[str]
    rules: Rules  # the ones that were applied, unless they had to heal


@dataclass(frozen=True, slots=True)
class ListRules:
    selector: str  # of the elements that hold the records; of the records themselves if the cut is "selected"
    cut: Cut
    cutter: Cutter
    schema: Schema
    markup: Fingerprint
    wording: Fingerprint
    landmarks: Fingerprint
    setting: Setting
    record_tag: str  # of the first node of every record; empty if they differ, or are texts
    record_classes: tuple[str, ...]  # that all those nodes have

    def apply(self, page: Page, base_url: str | None) -> Outcome:
        from pagegrain.wrappers.applying import apply_to

        return apply_to(self, page, base_url)

    def entries(self) -> dict[str, object]:
        from pagegrain.wrappers.list_entry import list_entries

        return list_entries(self)
