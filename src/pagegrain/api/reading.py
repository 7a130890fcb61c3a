"""What came of reading a column's texts as one kind of value."""

from dataclasses import dataclass, field

from pagegrain.output.cells import Value


@dataclass(frozen=True, slots=True)
class Reading:
    kind: str  # as a message names it: "a price"
    values: dict[str, Value]  # by text
    ambiguous: list[str]  # texts of this kind that can be read in two ways
    remedy: str  # how to settle those
    currencies: dict[str, str] = field(default_factory=dict)  # by text
    remarks: list[str] = field(default_factory=list)  # what was assumed

    @property
    def recognised(self) -> int:
        return len(self.values) + len(self.ambiguous)
