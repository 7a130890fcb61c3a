"""The data in a page, or that a page is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import unescape
from typing import Literal, TypeAlias, cast
from urllib.parse import unquote

from pagegrain.records.data.formats.flight import PUSH, chunk_of, read_flight
from pagegrain.records.data.formats.json_text import Json, is_too_large, json_or_none, read_json
from pagegrain.records.data.formats.literals import literals_in
from pagegrain.records.data.formats.references import is_flat, link_entities, unflatten
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.markup import Document, Element, decode, encoding_of
from pagegrain.sources.page import Page

Origin: TypeAlias = Literal["json", "feed", "json-ld", "script", "variable", "call", "stream", "attribute"]

_WORDING: dict[Origin, str] = {
    "json": "the JSON",
    "feed": "the feed",
    "json-ld": "the page's JSON-LD",
    "script": "the page's JSON script {}",
    "variable": "the script variable {}",
    "call": "a script's call of {}",
    "stream": "the page's Next.js stream",
    "attribute": "the attribute {}",
}
_WRAPPING = re.compile(r"\A(?:\s|<!--|(?://|/\*)?\s*<!\[CDATA\[(?:\s*\*/)?)*+")
_MAY_BE_JSON = re.compile(r'\0(?:\{\s*"|\[\s*[\[{"\d-])').search
_HOLDS_JSON = "descendant::*/@*[starts-with(., '{') or starts-with(., '[')]/.."


@dataclass(frozen=True, slots=True, eq=False)
class DataDocument:
    """One body of data. Its parts may be shared, and may hold themselves."""

    origin: Origin
    name: str  # a script's id, a variable, a function or an attribute; it may be empty
    value: Json = field(repr=False)

    def __str__(self) -> str:
        return _WORDING[self.origin].format(self.name).rstrip()


def whole_document(page: Page) -> DataDocument | None:
    """The data that a loaded page is, if it is JSON or a feed."""
    kind = data_kind(page.content)
    if kind is None:
        return None
    text = _decoded(page)
    if kind == "JSON":
        return DataDocument("json", "", _joined(read_json(text, page.name), text))
    from pagegrain.records.data.formats.feeds import read_feed

    return DataDocument("feed", "", read_feed(text, page.name))


def embedded_documents(document: Document) -> list[DataDocument]:
    """All the data in a page's scripts and attributes. What is broken or beyond the limits is left out.

    JSON-LD is one document, the array of all its top-level objects. So are the arguments of one function,
    and the values of one attribute.
    """
    return script_documents(document.iter_elements(["script"])) + attribute_documents(document)


def script_documents(scripts: Iterable[Element]) -> list[DataDocument]:
    found = []
    gathered: dict[tuple[Origin, str], list[Json]] = defaultdict(list)
    stream = []
    for script in scripts:
        text, media_type = script.text, (script.attr("type") or "").lower()
        if is_too_large(text) or "template" in media_type or "html" in media_type:
            continue
        if "ld+json" in media_type:
            gathered["json-ld", ""] += _linked_data(_script_value(text))
        elif PUSH in text[:200]:
            stream.append(chunk_of(text))
        elif (value := _script_value(text)) is not None:
            found.append(DataDocument("script", script.attr("id") or "", _joined(value, text)))
        else:
            may_refer = _may_refer(text)
            for name, is_call, value in literals_in(text):
                if may_refer:
                    link_entities(value)
                if is_call:
                    gathered["call", name].append(value)
                else:
                    found.append(DataDocument("variable", name, value))
    if stream:
        gathered["stream", ""] = read_flight("".join(stream))
    return found + [DataDocument(*key, values) for key, values in gathered.items() if values]


def attribute_documents(document: Document) -> list[DataDocument]:
    gathered: dict[str, list[Json]] = defaultdict(list)
    # Asking which elements hold JSON costs five times as much as looking through all values, and few do.
    values = document.xpath("descendant::*/@*")
    joined = "\0" + "\0".join(cast("list[str]", values))
    if not _MAY_BE_JSON(joined):
        return []
    elements = document.xpath(_HOLDS_JSON)
    for element in elements if isinstance(elements, list) else ():
        if isinstance(element, Element):
            for name in element.attrs:
                text = element.attr(name) or ""
                if text.startswith(("{", "[")) and (value := json_or_none(text)):
                    gathered[name].append(_joined(value, text))
    return [DataDocument("attribute", name, values) for name, values in gathered.items()]


def _decoded(page: Page) -> str:
    if isinstance(page.content, str):
        return page.content
    try:
        # It comes first, since servers misname JSON's encoding, and HTML in a value may declare another.
        return page.content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return decode(page.content, encoding_of(page))


def _script_value(text: str) -> Json:
    """The value of a script that is nothing but data, however it is wrapped or escaped."""
    text = _WRAPPING.sub("", text, 1)
    if text.startswith(("%7B", "%5B")):
        text = unquote(text)
    elif text.startswith(("{&q", "[{&q")):
        text = unescape(text.replace("&q;", '"').replace("&a;", "&amp;"))  # Angular's are of one letter.
    if not text.startswith(("{", "[")):
        return None
    value = json_or_none(
        text.rstrip("/*->; \t\r\n").removesuffix("]]" if "]]>" in text[-20:] else "").rstrip("/* \t\r\n")
    )
    if value is None:  # Templates leave trailing commas and comments in it.
        value = next((literal for name, _, literal in literals_in(f"all={text}") if name == "all"), None)
    return value


def _linked_data(value: Json) -> Iterator[Json]:
    for one in value if isinstance(value, list) else [value]:
        if isinstance(one, dict):
            graph = one.get("@graph")
            yield from (
                node for node in (graph if isinstance(graph, list) else [one]) if isinstance(node, dict)
            )


def _may_refer(text: str) -> bool:
    return "__ref" in text or "generated" in text


def _joined(value: Json, text: str) -> Json:
    if is_flat(value):
        value = unflatten(value)
    if _may_refer(text):
        link_entities(value)
    return value
