"""What came of reading a column's texts as one kind of value."""

from dataclasses import dataclass, field

from pagegrain.values.rows import Value


@dataclass(frozen=True, slots=True)
class Reading:
    kind: str  # as a message names it: "a price"
    values: dict[str, Value]  # by text
    ambiguous: dict[str, str]  # texts of this kind that can be read in two ways, with what to do or why
    beside: dict[str, dict[str, str]] = field(default_factory=dict)  # "currency", "unit"...: each by text
    remarks: list[str] = field(default_factory=list)  # what was assumed
    decimal: str | None = None  # the page's decimal mark, if a number that is grouped too shows it

    @property
    def recognised(self) -> int:
        return len(self.values) + len(self.ambiguous)
