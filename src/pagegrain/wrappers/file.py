"""The wrapper file: JSON with one entry a line, so that it reads and compares well. Nothing in it is run."""

import json
from importlib import import_module

from pagegrain.errors import InputError
from pagegrain.wrappers.document import Entry
from pagegrain.wrappers.rules import Rules

FORMAT = "pagegrain wrapper"
VERSION = 2
# What a wrapper can read, and the module whose `rules_from` takes its entries.
_READERS = {"list": "list_entry", "data": "data", "items": "items"}


def to_text(rules: Rules, details: Rules | None = None) -> str:
    document = {"format": FORMAT, "version": VERSION} | rules.entries()
    if details:
        document["details"] = details.entries()
    return "{\n" + ",\n".join(f'  "{key}": {_laid_out(value)}' for key, value in document.items()) + "\n}\n"


def from_text(text: str | bytes, source: str) -> tuple[Rules, Rules | None]:
    """The rules, and those for the pages that its records link to, if it has them."""
    try:
        document = Entry(json.loads(text), source)
    except json.JSONDecodeError as error:
        Entry(None, source).fail(f"is not JSON at line {error.lineno}, column {error.colno} ({error.msg})")
    except (ValueError, RecursionError):
        Entry(None, source).fail("is not JSON in UTF-8")
    if not isinstance(document.value, dict) or document.value.get("format") != FORMAT:
        raise InputError(
            f"{source} is not a pagegrain wrapper. Make one with: pagegrain learn PAGE -o wrapper.json"
        )
    if (version := document["version"].number(1)) > VERSION:
        raise InputError(
            f"{source} is a wrapper of format version {version}, "
            f"and this pagegrain reads up to version {VERSION}. Upgrade pagegrain."
        )
    details = document.get("details", None)
    return _rules(document), None if details.value is None else _rules(details)


def _rules(document: Entry) -> Rules:
    reads = document.get("reads", "list")
    reads.choice(tuple(_READERS))
    rules: Rules = import_module(f"pagegrain.wrappers.{_READERS[reads.value]}").rules_from(document)
    return rules


def _laid_out(value: object) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"    {_laid_out(item)}" for item in value) + "\n  ]"
    return json.dumps(value, ensure_ascii=False)
