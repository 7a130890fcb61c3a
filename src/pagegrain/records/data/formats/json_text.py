"""JSON and JSON Lines, within stated limits."""

import json
import re
from typing import Any, TypeAlias

from pagegrain.errors import InputError
from pagegrain.sources.kinds import JSON_PREFIX

# What `json` gives. Once references are resolved, parts may be shared, and may hold themselves.
Json: TypeAlias = Any

MAX_DEPTH = 200
MAX_VALUES = 5_000_000

DECODER = json.JSONDecoder(strict=False)  # Servers leave tabs and line breaks in their strings.
_PREFIX = re.compile(JSON_PREFIX)
# Between documents, or after the last.
_BETWEEN = re.compile(r"(?:[\s,\x1e\ufeff]++|(?://|#|```)[^\n]*+)*+(?:\)[\s;]*+\Z)?")


def read_json(text: str, name: str) -> Json:
    """A JSON document. Several in a row, as in JSON Lines, are an array of them."""
    if is_too_large(text):
        raise InputError(
            f"Could not read {name}: it has more than {MAX_VALUES:,} commas and brackets, "
            "the limit for one document. Split it into smaller files."
        )
    values = []
    position = skip(_PREFIX, text, 0)
    try:
        while position < len(text):
            value, position = DECODER.raw_decode(text, position)
            values.append(value)
            position = skip(_BETWEEN, text, position)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        raise InputError(
            f"Could not read {name}: it is JSON that is cut short. Download it again."
            if is_cut
            else f"Could not read {name}: it starts as JSON, but is not JSON at line {error.lineno}, "
            f"column {error.colno} ({error.msg.removesuffix(' at')}). Repair it there."
        ) from None
    except ValueError:
        raise InputError(
            f"Could not read {name}: it holds a number of thousands of digits. Put that in quotes."
        ) from None
    except RecursionError:
        raise too_deep(name) from None
    if _is_too_deep(values):
        raise too_deep(name)
    return values[0] if len(values) == 1 else values


def json_or_none(text: str) -> Json:
    """The object or array that a text is, if it is one and within the limits."""
    if is_too_large(text):
        return None
    try:
        value = DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict | list) else None


def is_too_large(text: str) -> bool:
    """Counted before parsing, since a few bytes of text can become hundreds in memory."""
    return len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES


def too_deep(name: str) -> InputError:
    return InputError(
        f"Could not read {name}: it is nested more than {MAX_DEPTH} levels deep, the limit for data. "
        "Cut out the part that holds the records, and give that."
    )


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    """The position after whatever a pattern matches there."""
    found = pattern.match(text, position)
    return found.end() if found else position


def containers(root: Json) -> list[Json]:
    """Every object and array in a value, once each, outermost first."""
    found = [root] if isinstance(root, dict | list) else []
    seen = {id(root)}
    for container in found:
        for inner in container.values() if type(container) is dict else container:
            if (type(inner) is dict or type(inner) is list) and id(inner) not in seen:
                seen.add(id(inner))
                found.append(inner)
    return found


def _is_too_deep(values: list[Json]) -> bool:
    level: list[Json] = [values]
    for _ in range(MAX_DEPTH + 1):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if type(inner) is dict or type(inner) is list
        ]
    return bool(level)
