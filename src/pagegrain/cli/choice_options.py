"""The options that say which list and which columns are meant, shared by the commands that learn."""

import functools
from collections.abc import Callable
from typing import Any

import click

from pagegrain.api.choice import Choice, request_of
from pagegrain.cli.names import split_names
from pagegrain.errors import InputError

_OPTIONS = (
    click.option("--fields", metavar="A,B", help="Give exactly these columns, found by meaning or label."),
    click.option(
        "--example",
        metavar="NAME=TEXT",
        multiple=True,
        help="A value of one record, which chooses the list and makes a column. Give one for each column.",
    ),
    click.option("--css", metavar="NAME=SELECTOR", multiple=True, help="Add a column by a CSS selector."),
    click.option(
        "--regex", metavar="NAME=COLUMN:PATTERN", multiple=True, help="Add a column cut out of another."
    ),
    click.option("--all-columns", is_flag=True, help="Keep even the columns of buttons and icons."),
    click.option(
        "--region", metavar="N", type=click.IntRange(min=1), help="Take list N of `pagegrain regions`."
    ),
    click.option("--like", metavar="TEXT", help="Take the list in which a record shows this text."),
    click.option(
        "--records", metavar="CSS", help="Take the elements that this selector finds as the records."
    ),
)


def choice_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options to a command, which receives them as one argument, `choice`."""

    @functools.wraps(command)
    def with_choice(
        *arguments: Any,
        fields: str | None,
        example: tuple[str, ...],
        css: tuple[str, ...],
        regex: tuple[str, ...],
        all_columns: bool,
        region: int | None,
        like: str | None,
        records: str | None,
        **others: Any,
    ) -> None:
        rules = _by_name("--regex", regex, r"'year=title:\d{4}'")
        if any(":" not in rule for rule in rules.values()):
            raise InputError(r"--regex needs a column and a pattern. Write it like this: 'year=title:\d{4}'")
        request = request_of(
            None if fields is None else split_names(fields),
            _by_name("--example", example, "'price=$34.00'"),
            _by_name("--css", css, "code=span.sku"),
            {name: (rule.partition(":")[0], rule.partition(":")[2]) for name, rule in rules.items()},
            all_columns,
        )
        command(*arguments, choice=Choice(region, like, records, request), **others)

    for option in reversed(_OPTIONS):
        option(with_choice)
    return with_choice


def refuse_beside_wrapper(choice: Choice) -> None:
    if choice != Choice():
        raise click.UsageError(
            "A wrapper knows its list and its columns. Leave out --region, --like, --records, --fields, "
            "--example, --css, --regex and --all-columns, or give them to `pagegrain learn`."
        )


def _by_name(option: str, pairs: tuple[str, ...], sample: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"{option} {pair!r} has no equals sign. Write it like this: {option} {sample}")
        if name.strip() in found:
            raise InputError(f"{option} gives {name.strip()} twice. Give each column once.")
        found[name.strip()] = value
    return found
