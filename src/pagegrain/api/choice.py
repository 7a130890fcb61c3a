"""What a user says about the list and its columns, checked once."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pagegrain.columns.requests.request import Request
from pagegrain.columns.requests.selectors import check_selector
from pagegrain.errors import InputError

if TYPE_CHECKING:
    from pagegrain.api.table import Table
    from pagegrain.api.wrapper import Wrapper
    from pagegrain.sources.page import Page


@dataclass(frozen=True, slots=True)
class Choice:
    """The options of `extract`. With none given, pagegrain chooses the list and the columns."""

    region: int | None = None
    like: str | None = None
    records: str | None = None
    request: Request = field(default_factory=Request)

    @property
    def names_list(self) -> bool:
        return (self.region, self.like, self.records) != (None, None, None)

    def extract(self, page: Page, base_url: str | None) -> Table:
        from pagegrain.api.extraction import chosen_table

        return chosen_table(page, base_url, self)

    def learn(self, *pages: Page) -> Wrapper:
        from pagegrain.api.extraction import chosen_wrapper

        return chosen_wrapper(pages, self)


def request_of(
    fields: Sequence[str] | None = None,
    example: Mapping[str, str | Sequence[str]] | None = None,
    css: Mapping[str, str] | None = None,
    regex: Mapping[str, tuple[str, str]] | None = None,
    all_columns: bool = False,
) -> Request:
    if isinstance(fields, str):
        raise InputError(f"fields is the text {fields!r}. Give a list of names, such as ['title', 'price'].")
    for option, given in (("example", example), ("css", css), ("regex", regex)):
        if given is not None and not isinstance(given, Mapping):
            raise InputError(f"{option} is {given!r}. Give a dict, with an entry for each column.")
    for name in (*(fields or ()), *(example or ()), *(css or ()), *(regex or ())):
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"{name!r} is no name for a column. Give a word, such as 'price'.")
    texts = {name: _text(name, value) for name, value in (example or {}).items()}
    for selector in (css or {}).values():
        check_selector(str(selector))
    for name, rule in (regex or {}).items():
        _check_rule(name, rule)
    if all_columns and (fields or texts):
        raise InputError("Either name the columns, by fields or an example, or ask for all of them.")
    return Request(tuple(dict.fromkeys(fields or ())), texts, dict(css or {}), dict(regex or {}), all_columns)


def _text(name: str, value: object) -> str:
    text = (
        " ".join(map(str, value)) if isinstance(value, list | tuple) else "" if value is None else str(value)
    )
    if not text.strip():
        raise InputError(f"The example's {name} is empty. Take a record that has it, and give its text.")
    return text


def _check_rule(name: str, rule: object) -> None:
    if not (isinstance(rule, tuple | list) and len(rule) == 2 and all(isinstance(one, str) for one in rule)):
        raise InputError(
            f"The regex for {name} is {rule!r}. Give a column and a pattern: ('title', r'\\d+')."
        )
    try:
        re.compile(rule[1])
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(
            f"The pattern for {name}, {rule[1]!r}, is not a regular expression: {error}."
        ) from None
