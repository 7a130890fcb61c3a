"""A button, as it is known again in a browser."""

from typing import NamedTuple


class Control(NamedTuple):
    tag: str
    text: str  # with its white space collapsed
    attributes: tuple[tuple[str, str], ...]
