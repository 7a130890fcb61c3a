"""Lists of names in an option's text."""

import csv
from collections.abc import Iterable


def split_names(text: str) -> list[str]:
    """At commas, but for those within quotes. Empty names stay, for the caller to refuse."""
    line = text.replace("\n", " ").replace("\r", " ")
    return [name.strip() for name in next(csv.reader([line], skipinitialspace=True)) or [""]]


def names_in(options: Iterable[str]) -> list[str]:
    """The columns that an option names, whether it is repeated or has commas."""
    return [name for text in options for name in split_names(text) if name]
