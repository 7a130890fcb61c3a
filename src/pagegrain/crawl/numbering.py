"""Addresses that count: `{page}` with a range such as 1..20."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from pagegrain.errors import InputError
from pagegrain.sources.addresses import is_address

PLACEHOLDER = "{page}"
MOST_GAPS = 5  # numbers in a row that have nothing, before a range is given up
_RANGE = re.compile(r"([0-9]{1,12})\.\.([0-9]{1,12})?(?::([1-9][0-9]{0,11}))?")


@dataclass(frozen=True, slots=True)
class Numbering:
    first: int = 1
    last: int | None = None  # included
    step: int = 1
    digits: int = 1

    @classmethod
    def parse(cls, text: str) -> "Numbering":
        if not isinstance(text, str) or not (found := _RANGE.fullmatch(text.strip())):
            raise InputError(
                f"Cannot read the pages {text!r}. Write 1.. or 1..20, or 0..:25 for steps of 25."
            )
        digits = len(found[1]) if found[1].startswith("0") else 1
        first, last, step = int(found[1]), int(found[2]) if found[2] else None, int(found[3] or 1)
        return cls(first, last, -step if last is not None and last < first else step, digits)

    def __str__(self) -> str:
        step = f":{abs(self.step)}" if abs(self.step) > 1 else ""
        return f"{self.first:0{self.digits}}..{'' if self.last is None else self.last}{step}"

    def rest(self) -> "Numbering":
        """Without its first number."""
        return replace(self, first=self.first + self.step)

    def addresses(self, template: str) -> Iterator[str]:
        numbers: Iterator[int] | range = count(self.first, self.step)
        if self.last is not None:
            numbers = range(self.first, self.last + (1 if self.step > 0 else -1), self.step)
        return (template.replace(PLACEHOLDER, f"{number:0{self.digits}}") for number in numbers)


def is_template(source: object) -> bool:
    return isinstance(source, str) and is_address(source) and PLACEHOLDER in source


def numbering_for(sources: tuple[object, ...], pages: str | None) -> Numbering:
    if pages is not None and not any(map(is_template, sources)):
        raise InputError(
            f"No address has a place for the page's number. Put {PLACEHOLDER} there, as in ?p={PLACEHOLDER}"
        )
    return Numbering() if pages is None else Numbering.parse(pages)
