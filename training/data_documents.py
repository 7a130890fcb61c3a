"""Invented replies of the plain kinds that a corpus of real sites lacks: exports, lookups, groups, orders."""

from collections.abc import Iterator
from random import Random
from typing import Any

_SYLLABLES = "ba ko ri mu ten sal vo ne dra pi lom ek".split()
_KEYS = {
    "words": ["name", "title", "description", "city", "label"],
    "word": ["code", "status", "type"],
    "number": ["id", "price", "total", "score"],
    "date": ["date", "created"],
    "link": ["url"],
}


def documents(count: int) -> Iterator[tuple[Any, list[Any]]]:
    """Each reply, with the records that are its main list."""
    chance = Random(1)
    for _ in range(count):
        yield _reply(chance)


def _reply(chance: Random) -> tuple[Any, list[Any]]:
    kind = chance.choice(["plain", "plain", "beside", "groups", "parts"])
    width = chance.randint(2 if kind == "plain" else 3, 8)
    records = _records(
        chance, chance.choice([1, 2, 3, 5, 10, 30] if kind == "plain" else [3, 6, 12, 30, 90]), width
    )
    held: Any = records
    if kind == "groups":
        groups = _records(chance, chance.randint(1, max(len(records) // 4, 1)), chance.randint(1, width - 1))
        key = chance.choice(["items", _word(chance)])
        held = [group | {key: records[number :: len(groups)]} for number, group in enumerate(groups)]
    elif kind == "parts":
        key, parts = (
            chance.choice(["items", "tags", _word(chance)]),
            _records(chance, 5 * len(records), chance.randint(2, width - 1)),
        )
        for record in records:
            record[key] = [parts.pop() for _ in range(chance.randint(1, 5))]
    elif kind == "plain" and chance.random() < 0.2:
        held = {str(100 + number): record for number, record in enumerate(records)}
    if kind != "beside" and chance.random() < 0.5:
        return held, records
    reply = {chance.choice(["results", "data", "items", _word(chance), _word(chance)]): held}
    if kind == "beside":
        choices = [
            {"label": _word(chance), "count": chance.randint(1, 99)} for _ in range(chance.randint(5, 200))
        ]
        links = [
            {"title": _value(chance, chance.choice(["word", "words"])), "url": _value(chance, "link")}
            for _ in range(chance.randint(3, 40))
        ]
        reply[chance.choice(["facets", "filters", _word(chance)])] = [{"name": "a", "values": choices}]
        reply[chance.choice(["menu", "navigation", _word(chance)])] = links
        phrases = {
            _word(chance): {tongue: _value(chance, "words") for tongue in ("en", "fr")} for _ in range(40)
        }
        reply[chance.choice(["messages", "i18n", _word(chance)])] = phrases
    return reply, records


def _records(chance: Random, count: int, width: int) -> list[dict[str, Any]]:
    forms = chance.choices(list(_KEYS), [3, 2, 4, 1, 1], k=width)
    keys = {chance.choice([*_KEYS[form], _word(chance), _word(chance)]): form for form in forms}
    return [{key: _value(chance, form) for key, form in keys.items()} for _ in range(count)]


def _value(chance: Random, form: str) -> object:
    if form == "words":
        return " ".join(_word(chance) for _ in range(chance.randint(2, 4)))
    if form == "date":
        return f"2026-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
    if form == "link":
        return f"https://example.org/{_word(chance)}"
    return chance.randint(1, 5000) if form == "number" else _word(chance)


def _word(chance: Random) -> str:
    return "".join(chance.choices(_SYLLABLES, k=3))
