# cython: infer_types=True
"""A record's fragments, merged into values where their seams join."""

from pagegrain.columns.markup.fragments import Fragment
from pagegrain.columns.markup.seams import Seams
from pagegrain.columns.markup.splits import trimmed
from pagegrain.columns.place import Place
from pagegrain.columns.value import Value, new_value
from pagegrain.tree.styles import HEADING, HIGHLIGHT, LINK
from pagegrain.tree.walk import Tree

_OPENING = {")": "(", "]": "[", "）": "（"}


def merged(tree: Tree, fragments: list[Fragment], seams: Seams, lists: set[Place]) -> list[Value]:
    """The fragments as values. An attribute comes after the text that its element ends in."""
    values: list[Value] = []
    start = 0  # of the run of fragments that are one text value, with the attributes among them
    left: Fragment | None = None
    for number in range(len(fragments)):
        fragment = fragments[number]
        if not fragment.place.is_attribute:
            if number > start and (left is None or not seams.joins(left, fragment)):
                _add_run(tree, fragments, start, number, values, lists)
                start = number
            left = fragment
    if fragments:
        _add_run(tree, fragments, start, len(fragments), values, lists)
    return _without_void_prices(values)


def _without_void_prices(values: list[Value]) -> list[Value]:
    """A struck-out price that equals the price is no former one. A style sheet hides it."""
    for struck in values:
        if struck.place.is_struck:
            for price in values:
                if price.text == struck.text and not price.place.is_struck:
                    values.remove(struck)
                    return values
    return values


def _add_run(
    tree: Tree, fragments: list[Fragment], start: int, stop: int, values: list[Value], lists: set[Place]
) -> None:
    first = fragments[start]
    if not first.place.is_attribute:
        values.append(_text_value(fragments, start, stop, lists))
    first_attribute = len(values)
    for number in range(start, stop):
        fragment = fragments[number]
        if fragment.place.is_attribute:
            _add_attribute(tree, fragment, values, first_attribute, lists)


def _text_value(fragments: list[Fragment], start: int, stop: int, lists: set[Place]) -> Value:
    first = fragments[start]
    last = first
    place = first.place
    position = first.position
    text = first.text
    items: list[str] | None = [text] if lists and place in lists else None
    parts: list[str] | None = None
    for number in range(start + 1, stop):
        fragment = fragments[number]
        if fragment.place.is_attribute:
            continue
        parts = [text] if parts is None else parts
        # Two figures that are only set side by side must not read as a third.
        is_figures = not fragment.between and last.text[-1].isdigit() and fragment.text[0].isdigit()
        is_marked = (last.place.flags | fragment.place.flags) & HIGHLIGHT or place.within & (LINK | HEADING)
        is_apart = is_figures and (not is_marked or ":" in fragment.text[:3])
        parts += (" " if is_apart else fragment.between, fragment.text)
        if items is not None and fragment.place is first.place and fragment.box is not first.place:
            items.append(fragment.text)
        else:
            items = None
        if fragment.box.depth < place.depth:
            place, position = fragment.box, fragment.box_position
        last = fragment
    if items is not None:
        value = Value(first.place, " ".join(items), first.node)
        value.items = [trimmed(item) for item in items]
        value.rewrite(value.items[0])
        value.text = " ".join(value.items)
    else:
        text = text if parts is None else "".join(parts)
        if first.is_amid or last.is_amid or text[0] in "|·•," or text[len(text) - 1] in "|·•,":
            text = trimmed(text)
        following = fragments[stop] if stop < len(fragments) else None
        after = "" if following is None else following.between
        value = new_value(place, _completed(first.between, text, after), first.node, position)
    value.last = last.node
    value.is_amid = first.is_amid and first is last
    return value


def _add_attribute(
    tree: Tree, fragment: Fragment, values: list[Value], start: int, lists: set[Place]
) -> None:
    """Like attributes within one text, such as its links, or of a row of pictures, make one list."""
    place = fragment.place
    text = values[start - 1] if start else None
    is_within = text is not None and text.node < tree.end[fragment.node] and fragment.node <= text.last
    is_listed = len(lists) > 0 and place in lists
    for number in range(start, len(values) if is_within or is_listed else 0):
        earlier = values[number]
        if earlier.place is place:
            if earlier.items is None:
                earlier.items = [earlier.text]
            earlier.items.append(fragment.text)
            return
    value = new_value(place, fragment.text, fragment.node, fragment.position)
    if is_listed or (is_within and text is not None and text.items is not None):
        value.items, value.position = [fragment.text], 0
    if is_within:
        value.caption = _caption(tree, fragment.node, values, start)
    values.append(value)


def _completed(before: str, text: str, after: str) -> str:
    """A text with what belongs to it of the lone punctuation around it."""
    if len(before) > 1 and before[-1] in "-–" and before[:-1].strip() == "" and text[0].isdigit():
        text = before[-1] + text
    if after and after != " ":
        if after.lstrip()[:1] in (":", "："):
            return text + ":"
        if after[:1] in _OPENING and text.count(_OPENING[after[:1]]) > text.count(after[:1]):
            return text + after[0]
    return text


def _caption(tree: Tree, element: int, values: list[Value], start: int) -> Value | None:
    """The longest text within an element, unless the element is but a few words of it."""
    longest: Value | None = None
    for number in range(start - 1, max(start - 13, -1), -1):
        value = values[number]
        if not value.place.is_attribute:
            if value.last < element:
                break
            if longest is None or len(value.text) >= len(longest.text):
                longest = value
    if longest is None or (longest.items is None and 2 * tree.chars[element] < len(longest.text)):
        return None
    return longest
