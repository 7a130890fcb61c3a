"""From the arrays of a DevTools `DOMSnapshot` to the boxes that a reader can see."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urljoin

from pagegrain.browser.boxes import WHITE, Box, Colour, Kind, Rect, Style
from pagegrain.browser.painting import COLOUR_PROPERTIES, PROPERTIES, number, style_of
from pagegrain.browser.visits import LOCAL_ORIGIN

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
_LONGEST_DATA_ADDRESS = 200


@dataclass(frozen=True, slots=True)
class _Scope:
    """What a node inherits from the elements around it."""

    frame: int
    ground: Colour
    clip: Rect  # nothing outside it can ever be seen
    view: Rect  # nothing outside it can be seen without scrolling a box
    anchor: tuple[Rect, Rect]  # those two, for an absolutely positioned element
    link: str = ""


def foreign_colours(capture: dict[str, Any]) -> list[int]:
    """The places in the capture's strings of colours that are not given as `rgb()`, such as `oklch()`."""
    rows = capture["documents"][0]["layout"]["styles"]
    places = {place for row in rows for place in row[: len(COLOUR_PROPERTIES)]}
    return sorted(place for place in places if place >= 0 and not capture["strings"][place].startswith("rgb"))


def read_boxes(capture: dict[str, Any], width: int) -> list[Box]:
    """Every visible box of the top document, in the order of its source."""
    return _without_idle_frames(_Reader(capture, width).read())


class _Reader:
    def __init__(self, capture: dict[str, Any], width: int) -> None:
        document = capture["documents"][0]
        self._strings: list[str] = [*capture["strings"], ""]  # An absent string has the place -1.
        self._nodes, self._layout = document["nodes"], document["layout"]
        self._base = self._strings[document["baseURL"]]
        self._page = Rect(0, 0, width, _FAR)
        self._styles: dict[tuple[tuple[int, ...], Colour], tuple[dict[str, str], Style]] = {}
        self._boxes: list[Box] = []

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
        text, style = self._strings[self._layout["text"][place]], self._boxes[scope.frame].style
        tag = "br" if self._tag(node) == "br" else ""
        if not style.preformatted and not tag:
            text = re.sub(r"[ \t\r\n\f]+", " ", text)
        box = Box("text", self._rect(place), style, scope.frame, tag, text, scope.link)
        if not text.strip():
            self._boxes.append(replace(box, in_view=False))  # It draws nothing, but parts words.
        elif style.size > 1:
            self._add(box, scope)

    def _element(self, node: int, place: int, scope: _Scope) -> _Scope | None:
        """Add an element's box. Gives the scope of its children, or None if they cannot be seen."""
        css, style = self._css(place, scope.ground)
        tag, rect, attributes = self._tag(node), self._rect(place), self._attributes(node)
        if css["position"] == "fixed":
            scope = replace(scope, clip=self._page, view=self._page)
        elif css["position"] == "absolute":
            scope = replace(scope, clip=scope.anchor[0], view=scope.anchor[1])
        if number(css["opacity"], 1) < 0.05 or _is_clipped_away(css, rect):
            return None
        if tag == "a" and "href" in attributes:
            scope = replace(scope, link=self._address(attributes["href"]))
        visible = css["visibility"] == "visible"
        if tag in _PICTURES or tag in _FIELDS:
            if visible:
                kind, text = _kind_and_text(tag, attributes)
                source = self._address(attributes["src"]) if attributes.get("src") else ""
                self._add(Box(kind, rect, style, scope.frame, tag, text, scope.link, source), scope)
            return None
        picture = _CSS_URL.search(css["background-image"]) if visible else None
        if not visible:
            style = replace(style, ground=scope.ground, filled=False, border_sides="", shadow=False)
        name = _LANDMARKS.get(attributes.get("role", ""), tag)
        source = self._address(picture[1]) if picture else ""
        frame = Box("frame", rect, style, scope.frame, name, "", scope.link, source)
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
        return _Scope(len(self._boxes) - 1, style.ground, clip, view, anchor, scope.link)

    def _add(self, box: Box, scope: _Scope) -> bool:
        """Keep the part of a box that can be seen, if there is any."""
        least = 1 if box.kind == "frame" else 2
        if min((seen := box.rect.within(scope.view)).width, seen.height) >= least:
            self._boxes.append(box if seen == box.rect else replace(box, rect=seen))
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

    def _tag(self, node: int) -> str:
        return self._strings[int(self._nodes["nodeName"][node])].lower()

    def _rect(self, place: int) -> Rect:
        left, top, width, height = self._layout["bounds"][place]
        return Rect(round(left), round(top), round(left + width), round(top + height))

    def _attributes(self, node: int) -> dict[str, str]:
        flat = [self._strings[place] for place in self._nodes["attributes"][node]]
        return dict(zip(flat[::2], flat[1::2], strict=True))

    def _address(self, reference: str) -> str:
        """An absolute address, or for a local page one from its root."""
        if reference.startswith("data:"):
            return reference[:_LONGEST_DATA_ADDRESS]
        try:
            return urljoin(self._base, reference.strip()).removeprefix(LOCAL_ORIGIN)
        except ValueError:
            return reference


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
            kept.append(replace(box, parent=new_place[box.parent]))
    return kept
