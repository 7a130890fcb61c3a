"""From the arrays of a DevTools `DOMSnapshot` to the boxes that a reader can see."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from pagegrain.browser.boxes import WHITE, Box, Colour, Form, Kind, Rect, Style
from pagegrain.browser.dom import Dom
from pagegrain.browser.forms import read_forms
from pagegrain.browser.painting import COLOUR_PROPERTIES, PROPERTIES, number, style_of
from pagegrain.browser.pictures import digest_of

ColumnTexts: TypeAlias = list[tuple[str, list[list[float]]]]  # what columns.js gives

COLUMNS_MARK = "data-pagegrain-columns"

_ELEMENT = 1
_FAR = 2**30
_PICTURES = {"img", "svg", "canvas", "video", "iframe", "embed", "object"}
_FIELDS = {"input", "textarea", "select", "progress", "meter"}
# ARIA's landmarks are kept under the names of the elements that mean the same.
_LANDMARKS = {
    "banner": "header",
    "complementary": "aside",
    "contentinfo": "footer",
    "main": "main",
    "navigation": "nav",
}
_CSS_URL = re.compile(r'url\("([^"]*)"')
_SPACES = re.compile(r"[ \t\r\n\f]+")


class Drawn(NamedTuple):
    address: str
    boxes: list[Box]
    forms: tuple[Form, ...]


@dataclass(frozen=True, slots=True)
class _Scope:
    """What a node inherits from the elements around it."""

    frame: int
    ground: Colour
    clip: Rect  # nothing outside it can ever be seen
    view: Rect  # nothing outside it can be seen without scrolling a box
    anchor: tuple[Rect, Rect]  # those two, for an absolutely positioned element
    link: str = ""
    opacity: float = 1.0
    in_columns: bool = False


def foreign_colours(capture: dict[str, Any]) -> list[int]:
    """The places in the capture's strings of colours that are not given as `rgb()`, such as `oklch()`."""
    rows = capture["documents"][0]["layout"]["styles"]
    places = {place for row in rows for place in row[: len(COLOUR_PROPERTIES)]}
    return sorted(place for place in places if place >= 0 and not capture["strings"][place].startswith("rgb"))


def read_drawn(
    capture: dict[str, Any], width: int, digests: Mapping[str, str], columns: ColumnTexts
) -> Drawn:
    """The visible boxes and forms of the top document. `digests` are those of its pictures, by address."""
    dom = Dom(capture)
    reader = _Reader(dom, capture["documents"][0], width, digests, columns)
    boxes = _without_idle_frames(reader.read())
    return Drawn(dom.address, boxes, read_forms(dom, reader.controls))


class _Reader:
    def __init__(
        self, dom: Dom, document: dict[str, Any], width: int, digests: Mapping[str, str], columns: ColumnTexts
    ) -> None:
        self._dom, self._digests = dom, digests
        self._strings, self._nodes, self._layout = dom.strings, document["nodes"], document["layout"]
        self._page = Rect(0, 0, width, _FAR)
        self._styles: dict[tuple[tuple[int, ...], Colour], tuple[dict[str, str], Style]] = {}
        self._boxes: list[Box] = []
        self.controls: dict[int, Rect] = {}  # the nodes of the fields and buttons that can be seen
        self._in_columns: dict[str, deque[list[list[float]]]] = defaultdict(deque)
        for text, lines in columns:
            self._in_columns[text].append(lines)
        self._line_starts: dict[int, list[int]] = defaultdict(list)
        for place, start in zip(
            document["textBoxes"]["layoutIndex"], document["textBoxes"]["start"], strict=True
        ):
            self._line_starts[place].append(start)

    def read(self) -> list[Box]:
        drawn = defaultdict(list)
        for place, node in enumerate(self._layout["nodeIndex"]):
            if self._layout["styles"][place]:
                drawn[node].append(place)
        whole = _Scope(-1, WHITE, self._page, self._page, (self._page, self._page))
        scopes: dict[int, _Scope | None] = {-1: whole}
        for node, parent in enumerate(self._nodes["parentIndex"]):
            scope = scopes[parent]
            for order, place in enumerate(drawn.get(node, ())):
                if scope is None:
                    break
                if self._layout["text"][place] >= 0:
                    self._text(node, place, scope)
                elif order == 0 and self._nodes["nodeType"][node] == _ELEMENT:
                    scope = self._element(node, place, scope)
            scopes[node] = scope
        return self._boxes

    def _text(self, node: int, place: int, scope: _Scope) -> None:
        if scope.frame < 0 or self._css(place, scope.ground)[0]["visibility"] != "visible":
            return
        style = self._boxes[scope.frame].style
        tag = "br" if self._dom.tag(node) == "br" else ""
        for text, rect in self._columns(node, place, scope):
            if not style.preformatted and not tag:
                text = _SPACES.sub(" ", text)
            if not text.strip():  # It draws nothing, but parts words.
                self._boxes.append(
                    Box("text", rect, style, scope.frame, tag, text, scope.link, in_view=False)
                )
            elif style.size > 1:
                box = Box("text", rect, style, scope.frame, tag, text, scope.link, opacity=scope.opacity)
                self._add(box, scope)

    def _columns(self, node: int, place: int, scope: _Scope) -> Iterator[tuple[str, Rect]]:
        """A run of text and its rectangle, in one part for each CSS column that it runs through."""
        text = self._strings[self._layout["text"][place]]
        waiting = self._in_columns.get(self._dom.text(node)) if scope.in_columns else None
        if not waiting:
            yield text, _rect(self._layout["bounds"][place])
            return
        lines, offsets = waiting.popleft(), self._line_starts[place]
        firsts = [n for n in range(1, len(lines)) if _starts_column(lines[n - 1], lines[n])]
        if len(lines) != len(offsets):
            firsts = []
        units = text.encode("utf-16-le", "surrogatepass")  # DevTools counts as JavaScript does.
        starts = [0, *(2 * offsets[first] for first in firsts), len(units)]
        for n, (first, last) in enumerate(pairwise([0, *firsts, len(lines)])):
            part = units[starts[n] : starts[n + 1]].decode("utf-16-le", "replace")
            yield part, Rect.around(map(_rect, lines[first:last]))

    def _element(self, node: int, place: int, scope: _Scope) -> _Scope | None:
        """Add an element's box. Gives the scope of its children, or None if they cannot be seen."""
        css, style = self._css(place, scope.ground)
        dom = self._dom
        tag, rect, attributes = dom.tag(node), _rect(self._layout["bounds"][place]), dom.attributes(node)
        if css["position"] == "fixed":
            scope = replace(scope, clip=self._page, view=self._page)
        elif css["position"] == "absolute":
            scope = replace(scope, clip=scope.anchor[0], view=scope.anchor[1])
        if (opacity := number(css["opacity"], 1)) < 0.05 or _is_clipped_away(css, rect):
            return None
        if opacity < 1:
            scope = replace(scope, opacity=round(scope.opacity * opacity, 2))
        if tag == "a" and "href" in attributes:
            scope = replace(scope, link=dom.resolve(attributes["href"]))
        visible = css["visibility"] == "visible"
        if visible and (tag in _FIELDS or tag == "button") and rect.within(scope.clip).area:
            self.controls[node] = rect
        if tag in _PICTURES or tag in _FIELDS:
            if visible:
                self._add(self._thing(node, rect, style, scope), scope)
            return None
        picture = _CSS_URL.search(css["background-image"]) if visible else None
        if not visible:
            style = replace(style, ground=scope.ground, filled=False, border_sides="", shadow=False)
        name = _LANDMARKS.get(attributes.get("role", ""), tag)
        frame = Box("frame", rect, style, scope.frame, name, "", scope.link)
        if picture:
            digest = self._digest(picture[1])
            # One file holds many icons, of which the position picks one.
            digest = digest and digest_of(digest + css["background-position"])
            frame = replace(frame, source=dom.resolve(picture[1]), digest=digest)
        if not self._add(frame, scope):
            self._boxes.append(replace(frame, in_view=False))  # Its children may lie outside it.
        clip, view = scope.clip, scope.view
        # The overflow of these two belongs to the window.
        if tag not in ("html", "body") and css["display"] != "inline":
            clip = _limited(clip, rect, css, ("hidden", "clip"))
            view = _limited(view, rect, css, ("hidden", "clip", "auto", "scroll"))
            if view.area == 0 and min(rect.width, rect.height) <= 1:
                clip = view
        anchor = scope.anchor if css["position"] == "static" else (clip, view)
        in_columns = scope.in_columns or COLUMNS_MARK in attributes
        return _Scope(
            len(self._boxes) - 1, style.ground, clip, view, anchor, scope.link, scope.opacity, in_columns
        )

    def _thing(self, node: int, rect: Rect, style: Style, scope: _Scope) -> Box:
        """The box of an image or a field."""
        dom = self._dom
        tag, attributes = dom.tag(node), dom.attributes(node)
        kind, text = _kind_and_text(tag, attributes)
        source = dom.resolve(attributes["src"]) if attributes.get("src") else ""
        digest = dom.drawing_digest(node) if tag == "svg" else self._digest(dom.shown_source(node))
        value = dom.value(node) if kind == "field" else ""
        box = Box(kind, rect, style, scope.frame, tag, text, scope.link, source)
        return replace(box, digest=digest, value=value, opacity=scope.opacity)

    def _add(self, box: Box, scope: _Scope) -> bool:
        """Keep the part of a box that can be seen, if there is any."""
        least = 1 if box.kind == "frame" else 2
        if min((seen := box.rect.within(scope.view)).width, seen.height) >= least:
            self._boxes.append(box if seen == box.rect else replace(box, rect=seen, cut=_is_cut(box, scope)))
        elif min((reachable := box.rect.within(scope.clip)).width, reachable.height) >= least:
            self._boxes.append(replace(box, rect=reachable, in_view=False))
        else:
            return False
        return True

    def _css(self, place: int, behind: Colour) -> tuple[dict[str, str], Style]:
        key = tuple(self._layout["styles"][place]), behind
        if key not in self._styles:
            css = {name: self._strings[value] for name, value in zip(PROPERTIES, key[0], strict=True)}
            self._styles[key] = css, style_of(css, behind)
        return self._styles[key]

    def _digest(self, url: str) -> str:
        return digest_of(url) if url.startswith("data:") else self._digests.get(url.partition("#")[0], "")


def _rect(bounds: list[float]) -> Rect:
    left, top, width, height = bounds
    return Rect(round(left), round(top), round(left + width), round(top + height))


def _starts_column(before: list[float], line: list[float]) -> bool:
    """Whether a line lies above the one before it."""
    return line[1] < before[1] - before[3] / 2


def _is_cut(box: Box, scope: _Scope) -> bool:
    """Whether a box loses more than a letter's margin at an edge that no scrolling gets past."""
    seen, reachable = box.rect.within(scope.view), box.rect.within(scope.clip)
    lost = [
        abs(edge - last) for edge, shown, last in zip(box.rect, seen, reachable, strict=True) if shown == last
    ]
    return max(lost, default=0) > box.style.size / 2


def _kind_and_text(tag: str, attributes: dict[str, str]) -> tuple[Kind, str]:
    if tag in _PICTURES:
        return "image", attributes.get("alt", "")
    if attributes.get("type", "").lower() in ("submit", "button", "reset"):
        return "text", attributes.get("value") or "Submit"
    return "field", attributes.get("placeholder", "")


def _is_clipped_away(css: dict[str, str], rect: Rect) -> bool:
    """Whether an element is hidden in one of the ways that leave it to screen readers."""
    if css["clip"].startswith("rect(") and css["position"] in ("absolute", "fixed"):
        edges = [number(edge.strip(), _FAR) for edge in css["clip"][5:].split(",")]
        return len(edges) == 4 and max(edges) <= 1
    return css["clip-path"] in ("inset(50%)", "inset(100%)") or (
        css["clip-path"] != "none" and rect.area == 1
    )


def _limited(outer: Rect, rect: Rect, css: dict[str, str], overflows: tuple[str, ...]) -> Rect:
    across = rect if css["overflow-x"] in overflows else outer
    down = rect if css["overflow-y"] in overflows else outer
    return outer.within(Rect(across.left, down.top, across.right, down.bottom))


def _without_idle_frames(boxes: list[Box]) -> list[Box]:
    """Drop what paints nothing and holds nothing. An empty table cell stays: it keeps its row in step."""
    needed = [False] * len(boxes)
    for place in reversed(range(len(boxes))):
        box = boxes[place]
        painted = box.style.filled or box.style.border_sides or box.source
        if box.kind != "frame" or (box.in_view and painted) or box.tag in ("td", "th"):
            needed[place] = True
        if needed[place] and box.parent >= 0:
            needed[box.parent] = True
    kept: list[Box] = []
    new_place = {-1: -1}
    for place, box in enumerate(boxes):
        if needed[place]:
            new_place[place] = len(kept)
            parent = new_place[box.parent]
            kept.append(box if parent == box.parent else box.under(parent))
    return kept
