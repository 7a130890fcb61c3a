"""The rules for a list in markup as entries of a wrapper file."""

from dataclasses import asdict

from pagegrain.columns.markup.cutter import Cutter
from pagegrain.columns.schema import Schema
from pagegrain.sources.markup import Element, SelectorSyntaxError
from pagegrain.wrappers.cut_entry import cut_entries, cut_from
from pagegrain.wrappers.cutter_entry import add_headings, markup_entries, markup_from
from pagegrain.wrappers.document import Entry, given
from pagegrain.wrappers.rules import ListRules
from pagegrain.wrappers.schema_entry import column_entries, columns_from
from pagegrain.wrappers.setting import Setting
from pagegrain.wrappers.template import Fingerprint


def list_entries(rules: ListRules) -> dict[str, object]:
    if type(rules.cutter) is not Cutter:
        return _version_1_entries(rules)
    markup = markup_entries(rules.cutter, rules.schema)
    return {
        "reads": "list",
        "columns": markup["columns"],
        "selector": rules.selector,
        **cut_entries(rules.cut),
        **markup,
        "record": given(tag=rules.record_tag, classes=" ".join(rules.record_classes)),
        "setting": given(**asdict(rules.setting)),
        "markup": hashes(rules.markup),
        "wording": hashes(rules.wording),
        "landmarks": hashes(rules.landmarks),
    }


def rules_from(document: Entry) -> ListRules:
    cutter, schema = _version_1_parts(document) if document["version"].value == 1 else markup_from(document)
    return ListRules(
        _selector(document["selector"]),
        cut_from(document),
        cutter,
        schema,
        fingerprint_from(document["markup"]),
        fingerprint_from(document["wording"]),
        fingerprint_from(document["landmarks"]),
        _setting(document["setting"]),
        document["record"].get("tag", "").read(str),
        tuple(document["record"].get("classes", "").read(str).split()),
    )


def hashes(fingerprint: Fingerprint) -> str:
    return "".join(f"{value:08x}" for value in fingerprint)


def fingerprint_from(entry: Entry) -> Fingerprint:
    data = entry.hexadecimal()
    return tuple(int.from_bytes(data[start : start + 4]) for start in range(0, len(data), 4))


def _version_1_parts(document: Entry) -> tuple[Cutter, Schema]:
    from pagegrain.wrappers.version1.entries import parts_from

    cutter, schema, fields = parts_from(document)
    add_headings(cutter, document)
    schema.columns = columns_from(document["columns"], fields)
    cutter.numbers = {field: number for number, field in fields.items()}
    return cutter, schema


def _version_1_entries(rules: ListRules) -> dict[str, object]:
    from pagegrain.wrappers.version1.entries import GrainCutter

    assert isinstance(rules.cutter, GrainCutter)
    return rules.cutter.document | {"columns": column_entries(rules.schema.columns, rules.cutter.numbers)}


def _selector(entry: Entry) -> str:
    try:
        Element("body").select(entry.read(str))
    except (SelectorSyntaxError, ValueError) as error:
        entry.fail(f"is not a CSS selector ({error})")
    return entry.read(str)


def _setting(entry: Entry) -> Setting:
    return Setting(
        entry.get("after", "").read(str),
        entry.get("heading", "").read(str),
        entry.get("lead", 0).number(0),
        entry.get("size", 0).number(0),
        entry.get("strays", 0).number(0),
        entry.get("aside", False).read(bool),
    )
