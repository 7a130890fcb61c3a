"""The one learner: records of values, from whatever source, to a schema."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pagegrain.columns.alignment import align
from pagegrain.columns.field import Field
from pagegrain.columns.naming.names import give_names, unique
from pagegrain.columns.naming.profile import Profile, profiles_of
from pagegrain.columns.naming.worth import RARE, without_copies, worth_having
from pagegrain.columns.place import Place
from pagegrain.columns.requests.request import Request
from pagegrain.columns.reuniting import reunited
from pagegrain.columns.schema import AGREEMENTS, Column, Schema
from pagegrain.columns.value import Value
from pagegrain.models.model import model


@dataclass(frozen=True, slots=True)
class Learned:
    schema: Schema
    profiles: list[Profile]  # of all its fields, with a column or not
    notes: list[str]


def learn_schema(
    records: list[list[Value]],
    request: Request,
    source: str,
    headers: Mapping[int, str] | None = None,
    keep: Callable[[list[Profile]], list[Profile]] = worth_having,
) -> Learned:
    """`headers` are a table's, by column from 0. `keep` chooses the fields that get a column unasked."""
    fields = align(records)
    if headers:
        give_headers(fields, headers, len(records))
    selected = [field for field in fields if field.place.tag == "#selected"]
    profiles = judged([field for field in fields if field.place.tag != "#selected"], len(records))
    if fewer := reunited(profiles, len(records)):
        fields, profiles = fewer + selected, judged(fewer, len(records))
    schema = Schema(fields, len(records), dict(AGREEMENTS))
    kept = without_copies(profiles) if request.all_columns else keep(profiles)
    give_names(kept)
    schema.columns = _columns(kept, request.all_columns)
    notes: list[str] = []
    if request.fields or request.example or request.css or request.regex:
        from pagegrain.columns.requests.granting import grant

        notes = grant(request, schema, profiles, records, source)
    return Learned(schema, profiles, notes)


def judged(fields: list[Field], records: int) -> list[Profile]:
    profiles = profiles_of(fields, records)
    for profile in profiles:
        if not profile.place.is_address:
            profile.chances = model("meanings").chances(profile.features)
    return profiles


def give_headers(fields: list[Field], headers: Mapping[int, str], records: int) -> None:
    """Each header goes to the main value of its column."""
    by_column: dict[int, list[Field]] = {}
    texts = []
    for field in fields:
        place = field.place
        if place.cell is not None and place.cell.depth == 2 and _is_in_first_row(field.values[0], place.cell):
            by_column.setdefault(place.cell.column - 1, []).append(field)
        if not place.is_attribute and place.tag[:1] != "#":
            texts.append(field)
    if not by_column and len(texts) == len(headers):
        by_column = {column: [field] for column, field in zip(headers, texts, strict=True)}

    def claim(field: Field) -> tuple[bool, bool, bool]:
        varies = len({value.text for value in field.values[:20]}) > 1 and not field.label
        return field.count * 2 > records, not field.place.is_attribute, varies

    for column, rivals in by_column.items():
        max(rivals, key=claim).header = headers.get(column, "")


def _is_in_first_row(value: Value, cell: Place) -> bool:
    """In a record of several rows, the headers are those of the first."""
    row = cell.parent
    assert row is not None
    assert row.parent is not None
    first = next(place for place in row.parent.children if place.tag == "tr")
    return row is first and (not row.is_repeated or str(value.position)[0] == "1")


def _columns(profiles: list[Profile], keeps_all: bool) -> list[Column]:
    """A column for each field, but that rare fields with no name share one."""
    columns = []
    strays = []
    for profile in profiles:
        is_rare = profile.fill < RARE and not (keeps_all or profile.own_name or profile.is_document)
        if is_rare and profile.place.is_attribute and (profile.caption is None or profile.caption in strays):
            continue
        is_vague = profile.name in ("", "description") or profile.fill < 0.05
        if is_rare and is_vague and profile.kind != "price" and profile.chances.get(profile.name, 0.0) < 0.7:
            strays.append(profile)
        else:
            columns.append(Column(profile.name, [profile.field], profile.is_list))
    if strays:
        columns.append(Column("other", [profile.field for profile in strays], len(strays) > 1))
    for column, name in zip(columns, unique([column.name for column in columns]), strict=True):
        column.name = name
    name_of = {column.fields[0]: column.name for column in columns if len(column.fields) == 1}
    for profile in profiles:
        profile.name = name_of.get(profile.field, "")
    return columns
