"""The columns of a list in data. A path is a field already, so nothing needs aligning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pagegrain.columns.data_answers import Described, answers
from pagegrain.columns.field import Field
from pagegrain.columns.learner import learn_schema
from pagegrain.columns.naming.profile import Profile
from pagegrain.columns.place import Place
from pagegrain.columns.requests.request import Request
from pagegrain.columns.schema import Column, Row, Schema, cut_out
from pagegrain.columns.value import Value
from pagegrain.errors import InputError, NoRecordsError
from pagegrain.models.model import model
from pagegrain.records.data.candidates import Entry
from pagegrain.records.data.cells import cells_at
from pagegrain.records.data.flattening import DataField, Path, flatten
from pagegrain.records.data.keeping import field_features, left_out, worth_keeping
from pagegrain.records.data.keys import dotted, short_names
from pagegrain.records.data.listing import record_with
from pagegrain.records.data.profiles import profile_of
from pagegrain.records.data.texts import cell_text
from pagegrain.tree.urls import Resolver

_SAMPLE = 60  # records to learn from
_USUAL = ("title", "url", "image", "price", "description", "date", "duration", "location", "author")
_AS_GOOD = {"title": "name", "url": "link", "description": "summary", "location": "address"}
_PARTS_OF_A_NAME = ("firstname", "lastname", "surname", "givenname", "familyname", "username", "filename")
_SURE_NAME = 0.8
_ADDRESS_TAGS = {"link": "@href", "image": "@src"}


@dataclass(frozen=True, slots=True)
class DataFit:
    schema: Schema
    paths: dict[Field, Path]  # of the columns' fields
    fields: list[DataField]  # all that the records have
    notes: list[str]
    described: list[Described]


def fit_data(entries: Sequence[Entry], resolver: Resolver, request: Request, source: str) -> DataFit:
    if request.css:
        raise InputError(
            f"The rows of {source} come from data, where a CSS selector finds nothing. "
            "Name a key with --fields, as in price.net, or see them all with --all-columns."
        )
    # An example may be copied from the data itself, with its tags and entities.
    request = replace(
        request, example={name: cell_text(text) or text for name, text in request.example.items()}
    )
    fields = flatten(entries)
    kept = worth_keeping(fields, len(entries))
    names = dict(zip(kept, short_names([one.path for one in kept]), strict=True))
    is_asked = bool(request.fields or request.example or request.regex)
    if is_asked or request.all_columns:
        rest = [one for one in fields if one not in names]
        names |= zip(rest, short_names([one.path for one in rest], [one.path for one in kept]), strict=True)
    records, field_at = _sampled(entries, names, resolver, request)
    learned = learn_schema(records, Request(), source, keep=lambda _: [])
    profiles = {field_at[profile.place]: profile for profile in learned.profiles}
    described = _described(fields, names, profiles, len(entries))
    is_table = all(len(one.path) == 1 for one in fields)
    if not is_table:  # A table has the names that its author chose.
        names |= _better_names([one for one in described if one.field in kept], names)
    for one, profile in profiles.items():
        profile.name = profile.own_name = names[one]
    shown = [one for one in (fields if request.all_columns else kept) if one in profiles]
    learned.schema.columns = [Column(names[one], [profiles[one].field], one.is_list) for one in shown]
    if not shown:
        raise NoRecordsError(source, "Its records hold no values. Check that it is the right reply.")
    notes = []
    if is_asked:
        from pagegrain.columns.requests.granting import grant

        offered = _answering(request, described, names, profiles)
        notes = grant(request, learned.schema, offered, records, source)
    if not (request.all_columns or request.fields or request.example) and (left := left_out(fields, kept)):
        some = "1 more field" if left == 1 else f"{left:,} more fields"
        notes.append(
            f"{some} of the records of {source} seemed not worth a column. --all-columns keeps them all."
        )
    paths = {field: field_at[field.place].path for one in learned.schema.columns for field in one.fields}
    return DataFit(learned.schema, paths, fields, notes, described)


def _described(
    fields: Sequence[DataField],
    names: Mapping[DataField, str],
    profiles: Mapping[DataField, Profile],
    records: int,
) -> list[Described]:
    of_values = {one: profile_of(one, records) for one in fields}
    worths = map(model("data_fields").score, field_features(fields, of_values))
    return [
        Described(one, names[one], of_values[one], worth, profiles[one].chances)
        for one, worth in zip(fields, worths, strict=True)
        if one in profiles
    ]


def _better_names(fields: Sequence[Described], names: Mapping[DataField, str]) -> dict[DataField, str]:
    """The usual name for each usual field, where no key has that name: `job_href` is the `url`."""
    taken = {*names.values(), *(usual for usual, other in _AS_GOOD.items() if other in names.values())}
    found = answers(_USUAL, fields, _SURE_NAME)
    return {one.field: name for name, one in found.items() if name not in taken and not _is_clear(one, name)}


def _is_clear(field: Described, meaning: str) -> bool:
    """As `release_date` is for a date. `first_name` and a coordinate say more than the usual name would."""
    words = field.name.split("_")
    if meaning == "location" and field.profile.form == "number":
        return True
    if meaning == "title" and "".join(words).endswith(_PARTS_OF_A_NAME):
        return True
    return len(words) <= 2 and meaning in words


def _answering(
    request: Request,
    fields: Sequence[Described],
    names: Mapping[DataField, str],
    profiles: Mapping[DataField, Profile],
) -> list[Profile]:
    """The fields from which a request is granted. Each that answers to a name now has that name."""
    asked = [*request.fields, *(source for source, _ in request.regex.values())]
    called = {dotted(one.field.path): one.field for one in fields} | {
        names[one.field]: one.field for one in fields
    }
    found = {name: called[name] for name in asked if name in called}
    free = [one for one in fields if one.field not in found.values()]
    rest = [name for name in asked if name not in found and name not in request.regex]
    found |= {name: one.field for name, one in answers(rest, free).items()}
    for name, field in found.items():
        profiles[field].name = profiles[field].own_name = name
    return list(profiles.values()) if request.example else [profiles[field] for field in found.values()]


def data_rows(
    columns: Sequence[Column], paths: Mapping[Field, Path], entries: Sequence[Entry], resolver: Resolver
) -> list[Row]:
    rows: list[Row] = [{} for _ in entries]
    for column in columns:
        parts = [cells_at(entries, paths[field], resolver) for field in column.fields]
        for number, row in enumerate(rows):
            cell: str | list[str] | None
            if column.is_list:
                cell = [text for part in parts for text in part[number]]
            else:
                cell = " ".join(["; ".join(part[number]) for part in parts if part[number]])
            row[column.name] = (cut_out(column.pattern, cell) if column.pattern else cell) or None
    return rows


def _sampled(
    entries: Sequence[Entry], names: Mapping[DataField, str], resolver: Resolver, request: Request
) -> tuple[list[list[Value]], dict[Place, DataField]]:
    """Some records as values, among them one for each field and the example's; and each place's field."""
    numbers = {*range(0, len(entries), len(entries) // _SAMPLE + 1), *(one.found[0][0] for one in names)}
    if request.example:
        numbers.add(record_with(list(names), request.example.values())[1])
    sample = [entries[number] for number in sorted(numbers)]
    records: list[list[Value]] = [[] for _ in sample]
    outline = Place(None, "", [])
    field_at = {}
    for field, name in names.items():
        place = outline.add(Place(outline, "#key", [frozenset([name])]))
        if tag := _ADDRESS_TAGS.get(profile_of(field, len(entries)).form):
            place = place.add(Place(place, tag, []))
        field_at[place] = field
        for record, texts in zip(records, cells_at(sample, field.path, resolver), strict=True):
            if texts:
                record.append(value := Value(place, " ".join(texts)))
                value.label, value.items = dotted(field.path), texts if field.is_list else None
    return records, field_at
