"""Checked access to the JSON of a wrapper file, so that a fault is reported with its place."""

import re
from typing import Any, NoReturn, TypeVar

from pagegrain.errors import InputError

_Wanted = TypeVar("_Wanted", str, int, bool)
_UNWRITABLE = re.compile("[\ud800-\udfff]")
_CALLED = {str: "a text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}


class Entry:
    """A value in the file, and the way to it."""

    def __init__(self, value: Any, source: str, path: str = "") -> None:
        self.value = value
        self.source = source
        self.path = path

    def __getitem__(self, key: str) -> "Entry":
        if key not in self._checked(dict):
            self.fail(f'lacks "{key}"')
        return self.get(key, None)

    def get(self, key: str, default: object) -> "Entry":
        return Entry(self._checked(dict).get(key, default), self.source, f"{self.path}.{key}".lstrip("."))

    def items(self) -> list["Entry"]:
        return [Entry(value, self.source, f"{self.path}[{n}]") for n, value in enumerate(self._checked(list))]

    def exactly(self, count: int) -> list["Entry"]:
        return self.items() if len(self._checked(list)) == count else self.fail(f"must have {count} items")

    def keys(self) -> list[str]:
        return list(self._checked(dict))

    def fraction(self) -> float:
        if type(self.value) not in (int, float) or not -1e6 < self.value < 1e6:
            self.fail("must be a number")
        return float(self.value)

    def read(self, wanted: type[_Wanted]) -> _Wanted:
        value: _Wanted = self._checked(wanted)
        if isinstance(value, str) and _UNWRITABLE.search(value):
            self.fail("holds half of a surrogate pair")
        return value

    def number(self, least: int, most: int = 1 << 30) -> int:
        if not least <= self.read(int) <= most:
            self.fail(f"must be at least {least}" if self.value < least else f"must be at most {most}")
        return self.read(int)

    def choice(self, names: tuple[str, ...]) -> int:
        if self.read(str) not in names:
            self.fail(f"must be one of: {', '.join(names)}")
        return names.index(self.value)

    def counts(self) -> dict[str, int]:
        return {key: self[key].number(1) for key in self._checked(dict)}

    def hexadecimal(self) -> bytes:
        try:
            return bytes.fromhex(self.read(str))
        except ValueError:
            self.fail("must be pairs of hexadecimal digits")

    def fail(self, fault: str) -> NoReturn:
        raise InputError(
            f"{self.source} is not a usable wrapper: {self.path or 'it'} {fault}. "
            "Mend that, or learn the wrapper again."
        )

    def _checked(self, wanted: type) -> Any:
        if type(self.value) is not wanted:
            self.fail(f"must be {_CALLED[wanted]}")
        return self.value


def given(**values: object) -> dict[str, object]:
    """The entries worth writing: what is empty or false goes without saying."""
    return {key: value for key, value in values.items() if value}
