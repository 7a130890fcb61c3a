"""React's server-component stream, which Next.js writes into a page in chunks."""

import re

from pagegrain.records.data.formats.json_text import DECODER, Json, containers, json_or_none

PUSH = "self.__next_f.push("

# A row is `ID:JSON` on a line, with a capital first if it is no model; or `ID:T` and a counted text.
_ROW = re.compile(rb"([\da-f]*):(?:([TAOoUSsLlGgMmV])([\da-f]{1,8}),)?")
_REFERENCE = re.compile(r"\$[L@QW]?([\da-f]+)((?::[^:]*)*)")
_MOST_HOPS = 20


def chunk_of(script: str) -> str:
    """The part of the stream that a script pushes."""
    parts = []
    for call in script.split(PUSH)[1:]:
        try:
            pushed, _ = DECODER.raw_decode(call)
        except (ValueError, RecursionError):
            continue
        if isinstance(pushed, list) and len(pushed) == 2 and pushed[0] == 1 and isinstance(pushed[1], str):
            parts.append(pushed[1])
    return "".join(parts)


def read_flight(stream: str) -> list[Json]:
    """The stream's models, with references resolved and each element replaced by its properties."""
    models, texts = _rows(stream.encode(errors="replace"))
    everything = containers(list(models.values()))[1:]
    rows = models | texts
    # All are looked up before any is replaced, since a reference's path leads through the rows as written.
    changes = [
        (container, key, _resolved(value, rows))
        for container in everything
        for key, value in (container.items() if type(container) is dict else enumerate(container))
        if (type(value) is str and value.startswith("$")) or _is_element(value)
    ]
    roots = [_properties(model) for model in models.values()]
    for container, key, value in [(container, key, _properties(value)) for container, key, value in changes]:
        container[key] = value
    return roots


def _rows(stream: bytes) -> tuple[dict[str, Json], dict[str, str]]:
    models, texts = {}, {}
    position = 0
    while position < len(stream):
        row = _ROW.match(stream, position)
        if row and row[2]:
            position = row.end() + int(row[3], 16)
            if row[2] == b"T":
                texts[row[1].decode()] = stream[row.end() : position].decode(errors="replace")
            continue
        end = stream.find(b"\n", position) + 1 or len(stream)
        if row and stream[row.end() : row.end() + 1] in b'[{"':
            line = stream[row.end() : end].decode(errors="replace")
            models[row[1].decode()] = (json_or_none(f"[{line}]") or [None])[0]
        position = end
    return models, texts


def _is_element(value: Json) -> bool:
    return type(value) is list and len(value) >= 4 and value[0] == "$"


def _properties(value: Json) -> Json:
    return value[3] if _is_element(value) else value


def _resolved(value: Json, rows: dict[str, Json]) -> Json:
    hops = _MOST_HOPS
    steps: list[str] = []  # still to take, the next one last
    while True:
        if type(value) is str and value.startswith("$") and len(value) > 1:
            if value[1] in "$Dn":  # an escaped dollar sign, a date, a big integer
                return value[1:] if value[1] == "$" else value[2:]
            reference = _REFERENCE.fullmatch(value)
            hops -= 1
            if not reference or hops < 0:
                return None
            value = rows.get(reference[1])
            steps += reference[2].split(":")[:0:-1][-100:]
        elif steps:
            value = _member(value, steps.pop())
        else:
            return value


def _member(value: Json, step: str) -> Json:
    if type(value) is dict:
        return value.get(step)
    if step == "props" and _is_element(value):
        return value[3]
    is_position = type(value) is list and step.isdecimal() and len(step) < 9 and int(step) < len(value)
    return value[int(step)] if is_position else None
