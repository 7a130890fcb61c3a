"""A plain value as the text of a cell."""

import re
from html import unescape
from math import isfinite

from pagegrain.sources.markup import parse
from pagegrain.sources.page import Page
from pagegrain.tree.walk import Tree

_ADDRESS = re.compile(r"(?:https?:)?//\S|/[^\s/]\S*\Z|\S+\.(?:jpe?g|png|webp|gif|avif|svg|html?|pdf)\Z").match
_TAG = re.compile(r"</[a-zA-Z][a-zA-Z\d]*\s*>|<(?:br|hr|img|p|li)\b[^<>]*>", re.IGNORECASE).search
# With its semicolon only: `?a=1&copy=2` holds no entity.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,30});")


def is_address(text: str) -> bool:
    return bool(_ADDRESS(text))


def has_markup(text: str) -> bool:
    return "<" in text and bool(_TAG(text))


def cell_text(value: str | float | bool) -> str:
    """On one line. HTML becomes what a reader would see of it, and a number never has an exponent."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return _decimal(value)
    if not isinstance(value, str):
        return str(value)
    if not value.isprintable():  # JSON can escape half a character, which no writer could encode.
        value = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")
    if has_markup(value):
        body = parse(Page(value)).select_one("body")
        return "" if body is None else Tree(body).text(0)
    if "&" in value:
        value = _ENTITY.sub(lambda entity: unescape(entity[0]), value)
    return " ".join(value.split())


def _decimal(number: float) -> str:
    if not isfinite(number):
        return ""
    if "e" not in (text := repr(number)):
        return text
    from decimal import Decimal

    return f"{Decimal(text):f}"
