"""Finding an API's next page: by a Link header, a link in the reply, a cursor, an offset or a page number."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, quote, unquote_plus, urlsplit

from pagegrain.crawl.pagers import Onward
from pagegrain.sources.addresses import web_address
from pagegrain.sources.markup import parse
from pagegrain.sources.page import Page

_LINK = re.compile(r'<([^<>]*)>((?:[^<"]|"[^"]*")*)')  # RFC 8288, 3
_RELATIONS = re.compile(r';\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]*))', re.IGNORECASE)
_ADDRESS = re.compile(r"https?://|[/?]|[\w./-]+\?[^=]+=")
_DEEPEST = 5

# Names are compared in lower case, with only their letters.
_NEXT = re.compile(r"(?:odata|hydra)?next(?:page|records|results)?(?:url|uri|link|href|path)?")
_CURSOR = re.compile(
    r"next(?:page)?(?:cursor(?:mark)?|token|key)|(?:end)?cursor|after|continuation(?:token)?|scrollid"
)
_CURSOR_PARAMETER = re.compile(r".*(?:cursor(?:mark)?|after)|(?:page|next|pagination|continuation)token")
_OFFSET = re.compile(r"(?:page|result|next)?offset|skip|start(?:at|index|row)?|from")
_PAGE = re.compile(r"p|(?:current)?page(?:number|num|no|index)?")
_HAS_MORE = re.compile(r"has(?:more|next)(?:pages?|results|items)?|more(?:results)?|exceededtransferlimit")
_IS_LAST = re.compile(r"(?:is)?last(?:page)?")
_TOTAL = re.compile(r"total(?:count|results|items|records|elements|hits|entries|rows)?|numfound|nbhits|count")
_PAGES = re.compile(r"(?:total|num|nb)?pages|pagecount|lastpage")
_USUAL_PARAMETERS = {"endcursor": "after", "currentpage": "page", "nexttoken": None}


def linked_next(header: str, address: str) -> str | None:
    """The target of rel=next in a Link header."""
    for target, parameters in _LINK.findall(header):
        if (found := _RELATIONS.search(parameters)) and "next" in (
            found[1] or found[2] or ""
        ).lower().split():
            return web_address(target, address)
    return None


def next_of_feed(page: Page, address: str) -> Onward:
    """By RFC 5005. In RSS the element is atom:link."""
    for link in parse(page).select("[rel=next][href]"):
        if link.tag.endswith("link") and link.closest("entry, item") is None:
            return Onward(web_address(link.attr("href") or "", address))
    return Onward()


def next_of_json(
    content: bytes | str, address: str, rows: int, rows_so_far: int, parameter: str | None = None
) -> Onward:
    """The way on from a reply that gave `rows` records, which makes `rows_so_far` with the earlier pages.

    `parameter` is the one that takes the cursor, offset or page number, if the user knows it.
    """
    try:
        facts = _Facts(json.loads(content), address, parameter)
    except (ValueError, RecursionError):
        facts = _Facts({}, address, parameter)  # JSON Lines
    has_more = facts.flag(_HAS_MORE)
    if has_more is False or facts.flag(_IS_LAST):
        return Onward()
    if (onward := facts.by_link() or facts.by_cursor()) is not None:
        return onward
    # "count" is as often that of the page as that of the whole.
    totals = (total for name, total in facts.numbers(_TOTAL) if total != rows or _plain(name) != "count")
    total = max(totals, default=None)
    onward = facts.by_offset(rows, total) or facts.by_page(rows, rows_so_far, total)
    if onward is not None:
        return onward
    return Onward(scripted=bool(has_more or (total or 0) > rows_so_far))


class _Facts:
    """What a reply says beside its records. Each way gives None where the reply does not go on by it."""

    def __init__(self, reply: Any, address: str, parameter: str | None) -> None:
        self._address = address
        self._parameter = parameter
        self._facts = list(_outside_lists(reply))
        self._asked = dict(parse_qsl(urlsplit(address).query, keep_blank_values=True))

    def by_link(self) -> Onward | None:
        for _, value in (found := self._named(_NEXT)):
            if isinstance(value, dict):
                value = value.get("href") or value.get("url") or value.get("uri")
            if isinstance(value, str) and _ADDRESS.match(value):
                return Onward(web_address(value, self._address))
        is_ended = found and not any(value for _, value in found + self._named(_CURSOR))
        return Onward() if is_ended else None

    def by_cursor(self) -> Onward | None:
        for _, value in self._named(re.compile("continue")):  # MediaWiki names the parameters to send.
            if isinstance(value, dict) and value:
                return self._with({name: str(part) for name, part in value.items()})
        found = self._named(_CURSOR) + [fact for fact in self._named(_NEXT) if isinstance(fact[1], str)]
        found.sort(key=lambda fact: not _plain(fact[0]).startswith("next"))  # "cursor" may be this page's.
        if not found:
            is_ended = any(self._asked[name] for name in self._parameters(_CURSOR_PARAMETER))
            return Onward() if is_ended else None
        name, cursor = found[0]
        if not cursor or type(cursor) not in (str, int):
            return None if cursor else Onward()
        named = self._parameters(_CURSOR_PARAMETER)
        if str(cursor).isdecimal():
            named = named or self._parameters(_PAGE) or self._parameters(_OFFSET)
        parameter = self._parameter or (named[0] if named else _parameter_for(name))
        return Onward() if self._asked.get(parameter) == str(cursor) else self._with({parameter: str(cursor)})

    def by_offset(self, rows: int, total: int | None) -> Onward | None:
        for name, offset in self.numbers(_OFFSET):
            if _plain(name) == "nextoffset":
                return self._with({next(iter(self._parameters(_OFFSET)), "offset"): str(offset)})
        asked = self._counters(_OFFSET)
        if not asked and (self._counters(_PAGE) or self.numbers(_PAGE)):
            return None
        for name, offset in asked or self.numbers(_OFFSET):
            first = 1 if _plain(name) == "startindex" and offset else 0
            is_ended = total is not None and offset - first + rows >= total
            return Onward() if is_ended else self._with({name: str(offset + rows)}, is_sure=total is not None)
        return None

    def by_page(self, rows: int, rows_so_far: int, total: int | None) -> Onward | None:
        asked = self._counters(_PAGE)
        for _, number in self.numbers(_NEXT):
            return self._with({asked[0][0] if asked else "page": str(number)})
        pages = next((count for _, count in self.numbers(_PAGES)), None)
        for name, number in asked or self.numbers(_PAGE):
            is_ended = (total is not None and rows_so_far >= total) or (pages is not None and number >= pages)
            name = name if asked else _parameter_for(name)
            return Onward() if is_ended else self._with({name: str(number + 1)}, is_sure=bool(total or pages))
        return None

    def flag(self, names: re.Pattern[str]) -> bool | None:
        return next((value for _, value in self._named(names) if isinstance(value, bool)), None)

    def numbers(self, names: re.Pattern[str]) -> list[tuple[str, int]]:
        return [(name, int(str(value))) for name, value in self._named(names) if _is_count(value)]

    def _named(self, names: re.Pattern[str]) -> list[tuple[str, Any]]:
        return [(name, value) for name, value in self._facts if names.fullmatch(_plain(name))]

    def _parameters(self, names: re.Pattern[str]) -> list[str]:
        return [name for name in self._asked if names.fullmatch(_plain(name))]

    def _counters(self, names: re.Pattern[str]) -> list[tuple[str, int]]:
        return [
            (name, int(self._asked[name])) for name in self._parameters(names) if _is_count(self._asked[name])
        ]

    def _with(self, values: dict[str, str], *, is_sure: bool = True) -> Onward:
        """Our address with these parameters. `is_sure` says that the reply told of more records."""
        if self._parameter and len(values) == 1:
            values = {self._parameter: next(iter(values.values()))}
        path, _, query = self._address.partition("?")
        pairs = {name: f"{_escaped(name)}={_escaped(value)}" for name, value in values.items()}
        parts = [pairs.pop(unquote_plus(part.partition("=")[0]), part) for part in query.split("&") if part]
        return Onward(f"{path}?{'&'.join([*parts, *pairs.values()])}", is_promised=is_sure)


def _outside_lists(reply: Any) -> Iterator[tuple[str, Any]]:
    """Names and values, outermost first. A record's own "next" or "count" says nothing of the page."""
    level = [reply] if isinstance(reply, dict) else []
    if (
        isinstance(reply, list)
        and len(reply) == 2
        and isinstance(reply[0], dict)
        and isinstance(reply[1], list)
    ):
        level = [reply[0]]  # a head, and then the records
    for _ in range(_DEEPEST):
        facts = [fact for holder in level for fact in holder.items()]
        yield from facts
        for name, value in facts:
            if _plain(name) in ("links", "link") and isinstance(value, list):
                for link in value:
                    if isinstance(link, dict) and "next" in (link.get("rel"), link.get("relation")):
                        yield "next", link
        level = [value for _, value in facts if isinstance(value, dict)]


def _parameter_for(name: str) -> str:
    """The usual parameter for a field: pageToken for nextPageToken, cursor for next_cursor."""
    if _plain(name) in _USUAL_PARAMETERS:
        return _USUAL_PARAMETERS[_plain(name)] or name
    bare = re.sub(r"^_*next[_-]?", "", name, flags=re.IGNORECASE)
    return bare[:1].lower() + bare[1:] or "cursor"


def _escaped(text: str) -> str:
    return quote(text, "[]$", errors="replace")


def _plain(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def _is_count(value: object) -> bool:
    return type(value) in (int, str) and re.fullmatch("[0-9]{1,9}", str(value)) is not None
