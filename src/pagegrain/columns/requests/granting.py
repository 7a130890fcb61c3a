"""Giving a schema the columns that a user asked for."""

from collections import Counter

from pagegrain.columns.naming.profile import Profile
from pagegrain.columns.requests.examples import taught_columns
from pagegrain.columns.requests.fields import answers
from pagegrain.columns.requests.request import Request
from pagegrain.columns.schema import Column, Schema
from pagegrain.columns.value import Value
from pagegrain.errors import InputError


def grant(
    request: Request, schema: Schema, profiles: list[Profile], records: list[list[Value]], source: str
) -> list[str]:
    """Change the schema's columns, and say what could not be had."""
    usual = {column.name: column for column in schema.columns}
    given = taught_columns(request.example, profiles, records, source) if request.example else {}
    for name, selector in request.css.items():
        fields = [field for field in schema.fields if field.label == selector]
        given[name] = Column(name, fields, any(value.items for field in fields for value in field.values))
    sources = [name for name, _ in request.regex.values()]
    wanted = [name for name in (*request.fields, *sources) if name not in given]
    wanted = [name for name in wanted if name not in request.regex or name in sources]
    for name, profile in answers(list(dict.fromkeys(wanted)), profiles).items():
        given[name] = Column(name, [profile.field], profile.is_list)
    if "other" in wanted and "other" in usual:
        given["other"] = usual["other"]
    given |= {name: _cut(name, usual | given, *rule) for name, rule in request.regex.items()}

    added = [*request.css, *request.regex]
    if request.fields or request.example:
        names = [*request.fields, *request.example, *added]
    else:
        names, given = [*usual, *added], usual | {name: given[name] for name in added}
    schema.columns = [given.get(name) or Column(name, []) for name in dict.fromkeys(names)]
    notes = _unlike_the_example([given[name] for name in request.example], len(records), source)
    if missing := [column.name for column in schema.columns if not column.fields]:
        notes.append(
            f"Not found in the records of {source}, and so left empty: {', '.join(missing)}. "
            f"They have: {', '.join(usual)}. To point at a value, use --example {missing[0]}=TEXT."
        )
    return notes


def _unlike_the_example(taught: list[Column], records: int, source: str) -> list[str]:
    """A note, if many records have less than half of what the example has."""
    filled = Counter(
        number for column in taught for number in {n for field in column.fields for n in field.records}
    )
    poor = sum(2 * filled[number] < len(taught) for number in range(records))
    if 4 * poor < records:
        return []
    return [
        f"{poor} of {records} records of {source} lack most of the example's columns. If they should not, "
        "take the example from a more usual record, or name the records with --records."
    ]


def _cut(name: str, columns: dict[str, Column], source: str, pattern: str) -> Column:
    if source not in columns:
        raise InputError(
            f"There is no column {source!r} to cut {name!r} from. There are: {', '.join(columns)}."
        )
    if columns[source].pattern:
        raise InputError(f"{source!r} is itself cut out of a text. Cut {name!r} from that text's column.")
    return Column(name, columns[source].fields, columns[source].is_list, pattern)
