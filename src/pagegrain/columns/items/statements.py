"""What a page states for machines: linked data, microdata, meta tags, its scripts' data and its address."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from pagegrain.columns.items.parts import Part, Parts
from pagegrain.records.data.documents import script_documents
from pagegrain.records.data.formats.json_text import containers
from pagegrain.records.data.texts import cell_text
from pagegrain.sources.markup import Element
from pagegrain.values.vocabulary import words_of

SHAPES = ("json-ld", "microdata", "data", "meta", "attribute", "script", "address")

# Types of schema.org that describe the page's surroundings, and those that yield to a more specific one.
_AROUND = re.compile(r"Breadcrumb|ItemList|ListItem|WebSite|SiteNav|^WP|Object|Action|Rating|Comment").search
_GENERAL = re.compile(r"Page|Organization|Person|Article|BlogPosting|Review|CreativeWork|Offer").search
_NOT_ITS_OWN = re.compile(
    r"^[@_]|^(?:reviews?|comments?|logo|video|breadcrumbs?|potentialAction|isPartOf|mainEntityOfPage|sameAs"
    r"|width|height|thumbnailUrl|bestRating|worstRating)$|(?i:related|similar|recommend)"
).search
_ITSELF = ("name", "text", "value", "url", "contentUrl")  # keys that stand for their object
_KEY = (
    r"[\w-]{0,24}?(?:price|sku|asin|mpn|(?:product|item|article|goods|prod|deal)[_-]?(?:id|code|no|number))"
)
_IS_KEY = re.compile(_KEY, re.IGNORECASE).search
_ASSIGNED = re.compile(
    r"""(price|sku|(?:product|item|prod)_?(?:id|code|no))\\?["']? ?[:=] ?\\?["']?([\w./-]*\d[\w./-]*)""",
    re.IGNORECASE,
).findall
_CODES = re.compile(r"(?<![^\W_])(?=[A-Za-z_]*\d)\w{4,24}(?![^\W_])").findall
_TERM = re.compile(r"^https?://schema\.org/(?=\w)").sub
_DEEPEST = 3
_MOST_KEYS = 200


def add_statements(parts: Parts, url: str | None, shapes: frozenset[str] = frozenset(SHAPES)) -> None:
    """Each gets a spot that starts with its shape."""
    for shape, key, texts, is_list in _statements(parts, url or "", shapes):
        if texts := [_TERM("", text) for text in texts if text]:
            if words_of(key.rpartition(".")[2])[-1:] in (("image",), ("url",)):
                texts = [parts.page.resolver.absolute(text) or text for text in texts]
            parts.add(Part(shape, (), key, texts, is_list), [f"{shape} {key}"])


def is_general(parts: Parts, spot: str) -> bool:
    """Whether a statement is about a page or a post, and not about a product, a recipe or the like."""
    kind = parts.find(f"type of {spot.partition(' ')[0]}")
    return kind is not None and bool(_GENERAL(kind.given[0]))


def name_for(key: str) -> str:
    """ "offers.priceCurrency" is price_currency, and "author.name" is author."""
    steps = re.split(r"[.:]", key)
    while len(steps) > 1 and steps[-1] in (*_ITSELF, "amount"):
        steps.pop()
    return "_".join(words_of(steps[-1])).removeprefix("recipe_") or steps[-1]


def _statements(parts: Parts, url: str, shapes: frozenset[str]) -> Iterator[tuple[str, str, list[str], bool]]:
    document = parts.page.document
    heading = parts.text(part) if (part := parts.find("h1")) else ""
    scripts = list(document.iter_elements(["script"]))
    linked = [script for script in scripts if "ld+json" in (script.attr("type") or "").lower()]
    named = document.select_one('meta[property="og:site_name"]')
    site = cell_text(named.attr("content") or "") if named is not None else ""
    things: dict[str, Any] = {}
    if "json-ld" in shapes:
        tops = [top for one in script_documents(linked) if isinstance(one.value, list) for top in one.value]
        things["json-ld"] = _main_thing([top for top in tops if isinstance(top, dict)], heading, site)
    if "microdata" in shapes:
        scopes = document.select("[itemscope]:not([itemprop]), [itemscope][itemprop=mainEntity]")
        things["microdata"] = _main_thing([_properties(scope, 0) for scope in scopes[:50]], heading, site)
    scripts = [script for script in scripts if script not in linked]
    if "data" in shapes and heading:
        objects = [inner for one in script_documents(scripts) for inner in containers(one.value)]
        called = [one for one in objects if isinstance(one, dict) and _is_called(one, heading)]
        things["data"] = max(called, key=len, default={})
    for shape, thing in things.items():
        yield "type", f"of {shape}", [str(thing.get("@type", ""))], False
        yield from ((shape, *leaf) for leaf in _leaves(thing, "", 0))
    for meta in document.select("title, meta[content]") if "meta" in shapes else ():
        if meta.tag == "title":
            yield "meta", "title", [" ".join(meta.text.split())], False
        else:
            key = meta.attr("property") or meta.attr("name") or f"itemprop:{meta.attr('itemprop') or ''}"
            yield "meta", key, [cell_text(meta.attr("content") or "")], False
    for element in document.select("body *") if "attribute" in shapes else ():
        pairs = [(name, name) for name in element.attrs if name.startswith("data-")]
        if element.tag == "input":
            pairs.append((element.attr("name") or element.attr("id") or "", "value"))
        for key, name in pairs:
            if _IS_KEY(key) and len(text := (element.attr(name) or "").strip()) < 30:
                yield "attribute", key, [text], False
    for script in scripts if "script" in shapes else ():
        for key, text in _ASSIGNED(script.text)[:_MOST_KEYS]:
            yield "script", key, [text], False
    if "address" in shapes:
        canonical = document.select_one("link[rel=canonical][href]")
        path = (url or (canonical is not None and canonical.attr("href")) or "").split("/", 3)[3:]
        for code in reversed(_CODES(unquote("".join(path)))):
            yield "address", "code", [code], False


def _is_called(thing: dict[str, Any], heading: str) -> bool:
    names = [thing.get(key) for key in ("name", "title", "headline")]
    return any(isinstance(name, str) and cell_text(name).casefold() == heading.casefold() for name in names)


def _is_owner(thing: dict[str, Any], site: str) -> bool:
    """Whether a thing is likely to be the site's owner, of whom every page tells."""
    is_someone = bool(re.search("Organi|Person", str(thing.get("@type"))))
    return is_someone or "logo" in thing or (bool(site) and _is_called(thing, site))


def _main_thing(things: list[dict[str, Any]], heading: str, site: str) -> dict[str, Any]:
    things = things + [inner for one in things if isinstance(inner := one.get("mainEntity"), dict)]
    types = [str(thing.get("@type")) for thing in things]
    ranked = [
        (not _GENERAL(kind), _is_called(thing, heading), "Page" not in kind, len(thing), -number)
        for number, (thing, kind) in enumerate(zip(things, types, strict=True))
        # Several of one type are related items.
        if not _AROUND(kind)
        and (_is_called(thing, heading) or (types.count(kind) < 3 and not _is_owner(thing, site)))
    ]
    return things[-max(ranked)[-1]] if ranked else {}


def _properties(scope: Element, depth: int) -> dict[str, Any]:
    """Microdata, as JSON-LD would put it."""
    found: dict[str, list[Any]] = {}
    waiting = list(scope.children)[::-1]
    while waiting:
        if not isinstance(element := waiting.pop(), Element):
            continue
        is_scope = element.attr("itemscope") is not None
        for name in (element.attr("itemprop") or "").split()[:3]:
            if is_scope:
                value: Any = _properties(element, depth + 1) if depth < _DEEPEST else {}
            else:
                link = "href" if element.tag == "link" or name in ("url", "image") else "content"
                given = filter(None, map(element.attr, ("content", "datetime", "src", link)))
                value = next(given, None) or element.text
            found.setdefault(name, []).append(value)
        if not is_scope:
            waiting += list(element.children)[::-1]
    # A property that a page shows twice is no list.
    kept = {
        name: all_ if re.search("(?i)ingredient|instruction", name) else all_[0]
        for name, all_ in found.items()
    }
    return kept | {"@type": (scope.attr("itemtype") or "").rpartition("/")[2]}


def _leaves(thing: dict[str, Any], path: str, depth: int) -> Iterator[tuple[str, list[str], bool]]:
    for key, value in list(thing.items())[: _MOST_KEYS >> 2 * depth]:
        if _NOT_ITS_OWN(key) or value is None or path + key == "offers.url":
            continue
        if isinstance(value, list) and value and (key in ("offers", "image") or not _texts(value, 0)):
            value = value[0]
        if isinstance(value, dict):
            yield from _leaves(value, f"{path}{key}.", depth + 1) if depth < _DEEPEST else ()
        else:
            texts = _texts(value, 0)
            yield path + key, texts, len(texts) > 1


def _texts(value: Any, depth: int) -> list[str]:
    if isinstance(value, dict):
        value = next(filter(None, map(value.get, ("itemListElement", "text", "name"))), None)
    if isinstance(value, list):
        return [text for one in value[: _MOST_KEYS >> depth] if depth < 2 for text in _texts(one, depth + 1)]
    return [cell_text(value)] if isinstance(value, str | int | float) else []
