"""Finding the link or button that leads to a list's next page.

No one sign can be trusted: a carousel has an arrow, and a calendar has numbers. So each link votes for
its address with the signs that it shows, and an address needs one strong sign or two weak ones.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from pagegrain.browser.controls import Control
from pagegrain.crawl.pager_words import ARROWS, DOUBLE_ARROWS, ELLIPSES, LOAD_MORE, MORE, NEXT
from pagegrain.crawl.submitting import is_for_filling_in, postback_of, submission
from pagegrain.errors import InputError
from pagegrain.sources.addresses import origin, web_address
from pagegrain.sources.markup import Document, Element, SelectorSyntaxError, Text
from pagegrain.sources.page import BOX_ATTRIBUTE

WEIGHTS = {"rel": 5, "word": 4, "load more": 3} | dict.fromkeys(
    ("number", "arrow", "double arrow", "class", "more", "next address"), 2
)
HINTS = {"in a pager", "paged address", "in a run"}  # Each adds 1 to a sign, and alone counts for nothing.
ENOUGH = 3
MOST_TARGETS = 2  # A sign that leads to more addresses is part of each record, like "more »".

_NEXT_CLASS = re.compile(r"(?<![a-z])next")
_ARROW_ICON = re.compile(r"(?:chevron|angle|arrow|caret)[-_]right")
_OTHER_WAY = re.compile(r"(?<![a-z])(?:prev(?:ious)?|first|last)(?![a-z])")
_PAGER = re.compile(r"pagin|pager|paging|page-?(?:nav|num|link|list)|(?<![a-z])pages(?![a-z])")
_NOT_A_PAGER = re.compile(r"carousel|slide(?:r|show)|swiper|slick|lightbox|datepicker|breadcrumb")
_NOT_A_PAGERS_BUTTON = re.compile(
    r"wizard|checkout|survey|quiz|calendar|gallery|player|modal|(?<![a-z])(?:steps?|skip|tab-nav)(?![a-z])"
)
_CONTROLS = "a, area, button, input:is([type=submit], [type=button], [type=image]), [role=button], [onclick]"
_GOES_TO = re.compile(
    r"""\s*(?:javascript:)?(?:\w+\.)?location(?:\.href)?\s*=\s*(['"])([^'"]+)\1\s*(?:;|$)"""
)
_UNSEEN = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)
_CURRENT = re.compile(r"(?<![a-z])(?:active|current|selected|checked)")
_PAGED_ADDRESS = re.compile(
    r"(?<![a-z])(?:p|pg|pn|paged?|pagina|seite|start|offset|from|skip)[-_=/]?\d", re.I
)
_PAGED_CONTROL = re.compile("page|paging", re.IGNORECASE)
_PAGE_IN_ADDRESS = re.compile(r"(?<![a-z])(?:p|pg|paged?|pagina|seite)[-_=/]?(\d{1,6})(?!\w)", re.I)
_PAGE_NUMBER = re.compile(r"(?:[^\W\d]+ ){0,3}(\d{1,6})(?: \d{1,6})?")  # "2", "Page 2", or results "11-20"
_NOT_WORDS = re.compile(r"[\s!-/:-@\[-`{-¿\u2010-\u2bff\u3000-\u303f\ue000-\uf8ff\uff1c-\uff1e]+")
_LONGEST_LABEL = 60


@dataclass(frozen=True, slots=True)
class Onward:
    """How a page goes on."""

    address: str | None = None
    signs: frozenset[str] = field(default=frozenset(), compare=False)  # what spoke for it
    scripted: bool = False  # It shows a way on, but one that only a script can take.
    form: bytes | None = None  # to be posted to the address
    control: Control | None = field(default=None, compare=False)  # what a browser would press, if no link
    is_promised: bool = False  # An API said that it has more, so the same records again mean a wrong request.


class _Links:
    """Turns a page's links into addresses, as a browser would."""

    def __init__(self, document: Document, page_url: str) -> None:
        self.here = web_address(page_url) or page_url
        base = document.select_one("base[href]")
        self._base = (base and web_address(base.attr("href") or "", page_url)) or page_url
        self._document = document

    def target(self, element: Element) -> str | None:
        link = (element.attr("href") or "").strip()
        if script := _GOES_TO.match(element.attr("onclick") or link):
            link = script[2]
        return None if not link or link.startswith("#") else self._address(link)

    def by_control(self, element: Element, is_in_pager: bool = False) -> Onward:
        """The way on by something that is pressed, and is no link."""
        if is_for_filling_in(element, self._document, is_in_pager):
            return Onward(scripted=True)
        attributes = tuple(
            (name, element.attr(name) or "") for name in element.attrs if name != BOX_ATTRIBUTE
        )
        control = Control(element.tag, " ".join(element.text.split()), attributes)
        sent = submission(element, self._document)
        if sent is None or not (address := self._address(sent.action) if sent.action else self.here):
            return Onward(scripted=True, control=control)
        if sent.is_post:
            return Onward(address, form=sent.fields.encode(), control=control)
        return Onward(f"{address.partition('?')[0]}?{sent.fields}")

    def is_anchor(self, element: Element) -> bool:
        """Whether a link only scrolls to a place on the page."""
        link = element.attr("href") or ""
        return link.startswith("#") and element.attr("onclick") is None and link[1:] in self._places

    @cached_property
    def _places(self) -> set[str]:
        return {e.attr(name) or "" for name in ("id", "name") for e in self._document.select(f"[{name}]")} - {
            ""
        }

    def _address(self, link: str) -> str | None:
        return web_address(link, self._base, self._document.encoding or "utf-8")


def check_selector(selector: str) -> None:
    try:
        Element("a").matches(selector)
    except SelectorSyntaxError as error:
        raise InputError(f"{selector!r} is not a CSS selector ({error}). Give one such as a.next") from None


def next_at(document: Document, page_url: str, selector: str) -> Onward:
    """The way on by the first link that a selector finds, or finds the inside or the holder of."""
    links = _Links(document, page_url)
    elements = [element for element in document.select(selector) if not _is_disabled(element)]
    for element in elements:
        link = element.closest("[href]") or element.select_one("a[href]")
        if link is not None and (address := links.target(link)):
            return Onward(address)
    for element in elements:
        if not _is_unseen(element):
            return links.by_control(
                element.closest(_CONTROLS) or element.select_one(_CONTROLS) or element, True
            )
    return Onward()


def find_next(document: Document, page_url: str, earlier: frozenset[str] = frozenset()) -> Onward:
    """The way on that the signs favour. It must share one with those that led here, if any did.

    Otherwise, where the pager ends, any other arrow on the page would win.
    """
    links = _Links(document, page_url)
    was_pressed = "pressed" in earlier
    signs: defaultdict[str, set[str]] = defaultdict(set)  # by address
    control_signs: defaultdict[str, set[str]] = defaultdict(set)  # by markup, as a pager may be there twice
    controls: dict[str, Element] = {}
    for link in document.select(f"{_CONTROLS}, link[rel~=next i]"):
        found = set(_signs(link, links))
        if not found or _is_disabled(link) or _NOT_A_PAGER.search(around := _surroundings(link)):
            continue
        if _PAGER.search(around):
            found.add("in a pager")
        if (address := links.target(link)) is None:
            if _can_turn_pages(link, links) and not _NOT_A_PAGERS_BUTTON.search(around):
                counts_pages = was_pressed or _PAGED_CONTROL.search(_action(link))
                controls.setdefault(link.html, link)
                control_signs[link.html] |= found | ({"paged address"} if counts_pages else set())
        elif address != links.here:
            signs[address] |= found | ({"paged address"} if _is_paged(address, links.here) else set())
    if best := _best(signs, earlier):
        return Onward(best, frozenset(signs[best] - HINTS))
    if not (best := _best(control_signs, earlier)):
        return Onward()
    onward = links.by_control(controls[best], "in a pager" in control_signs[best])
    if onward.scripted and earlier and not was_pressed:
        return Onward()  # A pager of links often ends in a "Next" that leads nowhere.
    return replace(onward, signs=frozenset(control_signs[best] - HINTS | {"pressed"}))


def _best(signs: dict[str, set[str]], earlier: frozenset[str]) -> str | None:
    scores = _scores(signs)
    likely = [
        way for way, score in scores.items() if score >= ENOUGH and (not earlier or earlier & signs[way])
    ]
    return max(likely, key=scores.__getitem__, default=None)


def _scores(signs: dict[str, set[str]]) -> dict[str, int]:
    targets = {sign: sum(sign in found for found in signs.values()) for sign in WEIGHTS}
    weights = {sign: weight for sign, weight in WEIGHTS.items() if targets[sign] <= MOST_TARGETS}
    if any(
        {"arrow", "in a pager"} <= found or {"arrow", "paged address"} <= found for found in signs.values()
    ):
        weights.pop("double arrow", None)
    return {
        address: sum(weights.get(sign, 0) for sign in found) + len(found & HINTS)
        for address, found in signs.items()
        if not found.isdisjoint(weights)
    }


def _signs(link: Element, links: _Links) -> Iterator[str]:
    postback = postback_of(link)
    if "next" in (link.attr("rel") or "").lower().split() or (postback and "Page$Next" in postback.values()):
        yield "rel"
    text = " ".join(_caption(link).split())
    if len(text) > _LONGEST_LABEL:
        return
    inside = list(islice(link.iter_elements(), 5))
    labels = [text, *(e.attr(name) or "" for e in (link, *inside) for name in ("aria-label", "title", "alt"))]
    words = [_words(label) for label in labels if label]
    names = " ".join(_names(e) for e in (link, *inside, link.parent) if isinstance(e, Element))
    if any(map(NEXT.fullmatch, words)):
        yield "word"
    elif any(map(MORE.fullmatch, words)):
        yield "load more" if not links.target(link) and any(map(LOAD_MORE.fullmatch, words)) else "more"
    if postback and text in ELLIPSES:  # It stands for the first page of the next ten.
        hidden = re.search(r"Page\$(\d{1,6})$", postback.get("__EVENTARGUMENT", ""))
        if _follows_the_current_page(link, int(hidden[1]) if hidden else None, links):
            yield "number"
    if number := _PAGE_NUMBER.fullmatch(_words(text)):
        if _follows_the_current_page(link, int(number[1]), links):
            yield "number"
            after = next(
                (n for n in islice(link.following, 20) if isinstance(n, Text) and _words(n.data)), None
            )
            if after is not None and _words(after.data) == str(int(number[1]) + 1):
                yield "in a run"
    elif (address := links.target(link)) and _is_one_page_on(address, links.here):
        yield "next address"
    if _OTHER_WAY.search(" ".join(words)):
        return
    named = _NEXT_CLASS.search(names) or (not _words(text) and _ARROW_ICON.search(names))
    if named and not _OTHER_WAY.search(_names(link)):
        yield "class"
    if len(text) == 1 and text in ARROWS:
        yield "arrow"
    elif text.replace(" ", "") in DOUBLE_ARROWS:
        yield "double arrow"


def _follows_the_current_page(link: Element, number: int | None, links: _Links) -> bool:
    """Whether the number just before this link's is one less, and is the page that we are on."""
    for node in islice(link.preceding, 60):
        if not isinstance(node, Text) or not isinstance(holder := node.parent, Element):
            continue
        # Plain text may hold more than the number, as in "Pages: 1".
        words = _words(node.data).split()
        if not words or not words[-1].isdecimal():
            if len(words) > 2:
                return False
            continue  # punctuation, or "(current)" for screen readers
        if len(words[-1]) > 6 or number not in (None, int(words[-1]) + 1) or _is_a_day(link):
            return False
        before = holder.closest("a[href], button, [onclick]")
        if before is None or _is_disabled(before):
            return True
        if links.target(link) and links.target(before) in (None, links.here):
            return True
        if postback_of(link) and not postback_of(before):
            return True
        marked = (before, before.parent, holder)
        return any(_is_current(element) for element in marked if isinstance(element, Element))
    return False


def _caption(link: Element) -> str:
    is_captioned = link.tag == "input" and (link.attr("type") or "").lower() != "image"
    return link.attr("value") or "" if is_captioned else link.text


def _action(control: Element) -> str:
    return " ".join(control.attr(name) or "" for name in ("href", "onclick", "name"))


def _can_turn_pages(control: Element, links: _Links) -> bool:
    # A link with no address at all is how many pagers show that they have ended.
    if control.tag in ("a", "link") and set(control.attrs) <= {"class", "id", "rel", "title", BOX_ATTRIBUTE}:
        return False
    is_aside = control.matches("[aria-haspopup]:not([aria-haspopup=false]), [aria-hidden=true]")
    return not is_aside and not links.is_anchor(control) and not _is_unseen(control)


def _is_unseen(control: Element) -> bool:
    if (box := control.attr(BOX_ATTRIBUTE)) is not None:
        return box == "hidden"
    holders = (element for element in (control, *control.ancestors) if isinstance(element, Element))
    return any(
        holder.attr("hidden") is not None
        or holder.tag == "template"
        or _UNSEEN.search(holder.attr("style") or "")
        for holder in holders
    )


def _is_a_day(link: Element) -> bool:
    table = link.closest("table")
    rows = islice(table.iter_elements("tr"), 9) if table is not None else ()
    return sum(len(row.select("td")) == 7 for row in rows) > 2


def _is_current(element: Element) -> bool:
    return element.attr("aria-current") not in (None, "false") or bool(_CURRENT.search(_names(element)))


def _is_disabled(link: Element) -> bool:
    return any(
        element.attr("disabled") is not None
        or element.attr("aria-disabled") == "true"
        or any(name.endswith("disabled") for name in _names(element).split())
        for element in (link, link.parent)
        if isinstance(element, Element)
    )


def _is_paged(address: str, here: str) -> bool:
    """Whether an address counts pages, or has our path, give or take a number."""
    if _PAGED_ADDRESS.search(address, len(origin(address))):
        return True
    return len({re.sub(r"[\d\W_]+", "", url.partition("?")[0]) for url in (address, here)}) == 1


def _is_one_page_on(address: str, here: str) -> bool:
    """Whether an address is ours with the next page number, as /news/page/2 is of /news."""
    if not (theirs := _PAGE_IN_ADDRESS.search(address)):
        return False
    ours = _PAGE_IN_ADDRESS.search(here)
    rests = {re.sub(r"[\W_]+", "", _PAGE_IN_ADDRESS.sub("", url, count=1)) for url in (address, here)}
    return len(rests) == 1 and int(theirs[1]) == (int(ours[1]) if ours else 1) + 1


def _surroundings(link: Element) -> str:
    near = (element for element in (link, *islice(link.ancestors, 3)) if isinstance(element, Element))
    return " ".join(f"{_names(e)} {e.attr('aria-label') or ''}" for e in near if e.tag != "body").lower()


def _names(element: Element) -> str:
    """An element's classes and id, and the file name of its image, with camelCase taken apart."""
    image = (element.attr("src") or "")[-40:].rpartition("/")[2]
    names = f"{element.attr('class') or ''} {element.attr('id') or ''} {image}"
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower()


def _words(label: str) -> str:
    return _NOT_WORDS.sub(" ", label).strip().replace("İ", "i").lower()
