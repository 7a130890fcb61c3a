"""RSS 0.9 to 2.0 and Atom, as the array of objects that their entries would be in JSON."""

import re
from dataclasses import dataclass, field
from html import escape
from html.entities import html5
from xml.parsers import expat

from pagegrain.errors import InputError
from pagegrain.records.data.formats.json_text import MAX_DEPTH, MAX_VALUES, Json, too_deep

# Feeds are often made by templates, which leave in HTML's entities, bare ampersands and control characters.
_SLIP = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(\w{1,32};)?", re.DOTALL
)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ADDRESSES = ("href", "url", "rdf:resource")
_TECHNICAL = ("xml", "rdf:", "rel", "type", "isPermaLink", "scheme", "domain")


@dataclass(slots=True)
class _Open:
    """An element whose end tag has yet to come."""

    attributes: dict[str, str]
    texts: list[str] = field(default_factory=list)
    children: dict[str, list[Json]] = field(default_factory=dict)


def read_feed(text: str, name: str) -> list[Json]:
    """A feed's entries. Each is an object of its elements, by their names without a prefix."""
    if text.count("<") > MAX_VALUES:
        raise InputError(
            f"Could not read {name}: it has more than {MAX_VALUES:,} tags, the limit for one feed. "
            "Split it into smaller files."
        )
    reader = _FeedReader(name)
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.CharacterDataHandler = reader.text
    parser.EntityDeclHandler = reader.refuse_entity
    try:
        parser.Parse(_SLIP.sub(_mended, _CONTROL.sub("", text.lstrip())).encode(), True)
    except expat.ExpatError as error:
        if not reader.is_finished:  # Caches add their own notes after the end.
            raise InputError(
                f"Could not read {name}: it is a feed that is damaged or cut short at line {error.lineno} "
                f"({expat.ErrorString(error.code)}). Download it again, or repair it there."
            ) from None
    return reader.entries


def _mended(slip: re.Match[str]) -> str:
    if slip[0].startswith("<"):
        return slip[0]
    return escape(html5.get(slip[1] or "", slip[0]))


class _FeedReader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.entries: list[Json] = []
        self.is_finished = False
        self._open: list[_Open] = []
        self._in_markup = 0  # how many elements are open inside Atom's XHTML, which is kept as HTML

    def refuse_entity(self, *_: object) -> None:
        raise InputError(
            f"Could not read {self.name}: it declares XML entities, which can expand without end "
            "or read other files. Remove its DOCTYPE."
        )

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._in_markup or (self._open and self._open[-1].attributes.get("type") == "xhtml"):
            self._in_markup += 1
            self._open[-1].texts.append(f"<{tag.rpartition(':')[2]}>")
        elif len(self._open) == MAX_DEPTH:
            raise too_deep(self.name)
        else:
            self._open.append(_Open(attributes))

    def text(self, data: str) -> None:
        self._open[-1].texts.append(escape(data, quote=False) if self._in_markup else data)

    def end(self, tag: str) -> None:
        prefix, _, key = tag.rpartition(":")
        if self._in_markup:
            self._in_markup -= 1
            self._open[-1].texts.append(f"</{key}>")
            return
        element = self._open.pop()
        if not self._open:
            self.is_finished = True
        elif key in ("item", "entry") and len(self._open) <= 2:
            self.entries.append(_members(element))
        else:
            relation = element.attributes.get("rel", "alternate")
            if key == "link" and relation != "alternate":
                key = relation if relation == "enclosure" else f"{relation.rpartition('/')[2]}_link"
            elif (prefix, key) == ("content", "encoded"):
                key = "content"
            elif prefix in ("media", "itunes") and key in ("content", "title", "description", "summary"):
                key = f"{prefix}_{key}"  # Beside the entry's own, they would make it a list of two.
            self._open[-1].children.setdefault(key, []).append(_value(element))


def _members(element: _Open) -> dict[str, Json]:
    return {key: values[0] if len(values) == 1 else values for key, values in element.children.items()}


def _value(element: _Open) -> Json:
    text = "".join(element.texts).strip()
    if text and not element.children:
        return text
    attributes = element.attributes
    address = next((attributes[name] for name in _ADDRESSES if name in attributes), None)
    if not element.children and (only := address or attributes.get("label") or attributes.get("term")):
        return only
    told = {name: value for name, value in attributes.items() if not name.startswith(_TECHNICAL)}
    return told | _members(element) or None
