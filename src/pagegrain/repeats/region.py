"""What a search for repeats gives."""

from collections.abc import Sequence
from dataclasses import dataclass

from pagegrain.repeats.columns import Token, in_columns


@dataclass(frozen=True, slots=True)
class Region:
    """Two or more neighbouring copies of one pattern, exact or not."""

    units: list[tuple[int, int]]  # each copy's slice bounds; a stray token between two is in neither
    score: float  # about the number of tokens that repeat an earlier one, less the faults
    depth: int = 0  # how many regions this one lies inside

    @property
    def span(self) -> tuple[int, int]:
        """The slice bounds of the whole region."""
        first, last = self.units[0], self.units[-1]
        return first[0], last[1]

    def aligned(self, sequence: Sequence[Token]) -> list[list[Token | None]]:
        """The units as rows of one length, with like tokens in one column and None in the gaps."""
        return in_columns([sequence[start:stop] for start, stop in self.units])
