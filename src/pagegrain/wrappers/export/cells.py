"""Selectors that may give a column's cells, the plainest first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pagegrain.records.fields.places import BLEND, CAPTIONED, LABEL, LISTED, LOOSE, PAIR, Place
from pagegrain.records.fields.profile import Slot
from pagegrain.records.fields.reading import Piece
from pagegrain.records.fields.schema import Column
from pagegrain.tree.styles import BLOCK, HIDDEN, SKIPPED, TEXT
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.export.places import Routes
from pagegrain.wrappers.export.syntax import (
    RECORD,
    Condition,
    Path,
    has_class,
    is_name,
    quoted,
    tagged,
    union,
)
from pagegrain.wrappers.model import Model

Take: TypeAlias = Literal["first", "joined", "spaced", "list"]

_WORDS = "text()[normalize-space()]"
_MOST_TEXTS = 6  # of one element, that are tried one by one
_LOOKED_AT = 40  # pieces


@dataclass(frozen=True, slots=True)
class Way:
    path: Path
    take: Take

    def cell(self, found: list[str]) -> str | list[str] | None:
        if self.take == "list":
            return [item for text in found if (item := " ".join(text.split()))] or None
        text = (
            " ".join(found[:1] if self.take == "first" else found)
            if self.take != "joined"
            else "".join(found)
        )
        return " ".join(text.split()) or None


def sure_way(model: Model, routes: Routes, column: Column, css: bool) -> Way | None:
    """The selector for a column that the model alone vouches for, if there is one."""
    if not column.slots:
        return next(_heading_ways(model.schema.heading)) if re.match(r"h\d", model.schema.heading) else None
    if len(column.slots) > 1 or not (slot := column.slots[0]).places:
        return None
    first = next(iter(slot.places))
    if slot.label:
        is_plain = len({place.kin for place in slot.places}) == 1 and not first.is_attribute
        if not is_plain or first.parent is None or not _is_whole(model, first):
            return None
        follows_label = any(one.grain == LABEL for one in first.parent.children)
        paths = routes.to(first, counted=False)
        return _after_label(paths[0], slot.label, column.is_list) if follows_label and paths else None
    others = {place for one in model.schema.profile.slots if one is not slot for place in one.places}
    paths = []
    for place in slot.places:
        holder = _holder(place)
        if place in others or place in model.schema.profile.crowded or place.tag != first.tag:
            return None
        if place.is_counted and slot.count < model.record_count:
            return None  # Where one of some like elements is missing, the others move up.
        ways = routes.to(holder)
        if not ways or place.tag == "@style" or not (place.is_attribute or _is_whole(model, place)):
            return None
        paths.append(ways[0])
    return _plain(paths, first, column.is_list, css)


def possible_ways(
    model: Model, routes: Routes, column: Column, css: bool, tree: Tree, pieces: list[Piece]
) -> Iterator[Way]:
    """Selectors to try on a page, given the column's values there."""
    if sure := sure_way(model, routes, column, css):
        yield sure
    if not column.slots:
        yield from _heading_ways(model.schema.heading)
    elif pieces:
        slot, sample = column.slots[0], pieces[:: len(pieces) // _LOOKED_AT + 1]
        places = list(dict.fromkeys(piece.place for piece in pieces))
        if slot.label:
            yield from _labelled_ways(routes, slot, places, column.is_list)
            return
        if places[0].parent is None:
            yield from (Way(Path(f"following-sibling::{_WORDS}[{n}]"), "first") for n in (1, 2, 3))
        for paths in _paths(routes, [_holder(place) for place in places], sample):
            yield _plain(paths, places[0], column.is_list, css)
            if places[0].is_attribute:
                yield from _attribute_ways(paths, places[0], column.is_list, tree, sample)
            else:
                yield from _text_ways(paths, places, column.is_list, tree, sample)


def trimmed_ways(way: Way, found: str, wanted: str) -> Iterator[Way]:
    """Selectors that cut off what a way finds around a value, as in "by Ann," or "Kettle | $24"."""
    before, is_there, after = found.partition(wanted)
    if way.take != "first" or not is_there:
        return
    before, after = before.strip(), after.strip()
    if after[:1].isalnum():
        return
    whole = (
        way.path.xpath if way.path.xpath.startswith("normalize-") else f"normalize-space({way.path.xpath})"
    )
    # Only the punctuation is sure to be the template's, or else a word that ends in a colon.
    mark = before[-1:]
    if before and mark.isalnum():
        return
    for start in dict.fromkeys([before, mark] if mark in ":：" else [mark]):
        xpath = whole
        for _ in range(before.count(start) if before else 0):
            xpath = f"substring-after({xpath}, {quoted(start)})"
        if after:
            end = found[found.index(wanted) + len(wanted) :][: 2 if after[0] in "-–/" else None]
            end = quoted(end if after[0] in "-–/" else after[0])
            xpath = f"substring-before(concat({xpath}, {end}), {end})"
        yield Way(Path(f"normalize-space({xpath})"), "first")


def _holder(place: Place) -> Place:
    return place.parent if place.is_attribute and place.parent else place


def _is_whole(model: Model, place: Place) -> bool:
    """Whether a value is all the text of its element, with the spaces that the markup has."""
    if place.separator or place.grain in (PAIR, CAPTIONED):
        return False
    valued = {one for slot in model.schema.profile.slots for one in slot.places if not one.is_attribute}
    waiting = list(place.children)
    while waiting:
        inner = waiting.pop()
        if inner in valued or inner.grain == LABEL or (inner.flags & BLOCK and inner.grain == BLEND):
            return False
        waiting += inner.children
    return True


def _each(paths: list[Path], xpath: str, css: str | None) -> Path:
    """Go on from each of the paths to some texts or an attribute."""
    whole = union(paths)
    endings = [None if css is None or one.css is None else one.css + css for one in dict.fromkeys(paths)]
    return Path(whole.xpath + xpath, None if None in endings else ", ".join(filter(None, endings)))


def _plain(paths: list[Path], place: Place, is_list: bool, css: bool) -> Way:
    if place.is_attribute:
        return _attribute(paths, place, place.tag[1:], is_list)
    if is_list or css:
        return Way(_each(paths, "//text()", " ::text"), "list" if is_list else "joined")
    return Way(Path(f"normalize-space({union(paths).xpath})"), "first")


def _attribute(paths: list[Path], place: Place, name: str, is_list: bool) -> Way:
    holder, wanted = _holder(place), "a" if place.tag == "@href" else "img"
    if holder.grain == LISTED and holder.tag != wanted:
        paths = [path.descendant(tagged(wanted)) for path in paths]
    if not is_name(name):
        return Way(_each(paths, f"/@*[name() = {quoted(name)}]", None), "list" if is_list else "first")
    return Way(_each(paths, f"/@{name}", f"::attr({name})"), "list" if is_list else "first")


def _paths(routes: Routes, places: list[Place], pieces: list[Piece]) -> Iterator[list[Path]]:
    ways = [routes.to(place) for place in places]
    if not all(ways):
        return
    for rank in range(max(map(len, ways))):
        yield [one[min(rank, len(one) - 1)] for one in ways]
    # Among like elements, some of which may be missing, a value is known by a word that it always has.
    like = [routes.to(place, counted=False)[0] for place in places]
    texts = [piece.cue if piece.place.is_attribute else piece.text for piece in pieces]
    words = [
        one for one in re.findall(r"[^\W\d]{2,}|[^\w\s]", texts[0]) if all(one in text for text in texts)
    ]
    for word in sorted(words, key=len, reverse=True)[:2] if len(set(texts)) > 1 else ():
        yield [path.where(Condition(f"contains(., {quoted(word)})")) for path in like]
    if any(place.is_counted for place in places):
        yield [path.where(Condition("last()")) for path in like]
        yield like


def _attribute_ways(
    paths: list[Path], place: Place, is_list: bool, tree: Tree, pieces: list[Piece]
) -> Iterator[Way]:
    whole = union(paths).xpath
    if place.tag == "@href":
        leading = Condition("not(@href = '#' or starts-with(@href, 'javascript:'))")
        yield _attribute([path.where(leading) for path in paths], place, "href", is_list)
    elif place.tag == "@style":
        address = f"substring-before(substring-after({whole}/@style, 'url('), ')')"
        yield Way(Path(f"""translate({address}, concat('"', "'"), '')"""), "first")
    elif place.tag == "@src":
        images = [tree.element(piece.node) for piece in pieces]
        images = [one if one.tag == "img" else one.select_one("img") or one for one in images]
        for name in dict.fromkeys(name for image in images for name in image.attrs if is_name(name)):
            if name != "src" and any(
                (image.attr(name) or "").lstrip().startswith(piece.text)
                for image, piece in zip(images, pieces, strict=True)
            ):
                yield _attribute(paths, place, name, is_list)
                either = f"({whole}/@{name} | {whole}[not(@{name})]/@src)"
                yield Way(Path(either), "list" if is_list else "first")
                first = f"substring-before(concat(normalize-space({whole}/@{name}), ' '), ' ')"
                yield Way(Path(first), "first")


def _text_ways(
    paths: list[Path], places: list[Place], is_list: bool, tree: Tree, pieces: list[Piece]
) -> Iterator[Way]:
    takes: list[Take] = ["list"] if is_list else ["joined", "spaced"]
    texts = [_each(paths, "//text()", " ::text"), _each(paths, "/text()", "::text")]
    left_out = list(dict.fromkeys(_unseen(tree, pieces)))
    for fields in (
        [],
        [one for place in places for one in place.children if one.grain not in (BLEND, LOOSE)],
    ):
        left_out += [f"ancestor::{_marked(one.tag, one.classes).xpath}" for one in fields]
        if left_out:
            texts.append(_each(paths, f"//text()[not({' or '.join(dict.fromkeys(left_out))})]", None))
    for path in texts:
        yield from (Way(path, take) for take in takes)
    if not is_list:
        for position in (*range(1, _MOST_TEXTS), "last()"):
            yield Way(Path(f"normalize-space({_each(paths, f'/{_WORDS}[{position}]', None).xpath})"), "first")


def _unseen(tree: Tree, pieces: list[Piece]) -> Iterator[str]:
    """Tests for the texts near a value that no reader sees."""
    for piece in pieces:
        holder = tree.parent[piece.node] if tree.flags[piece.node] & TEXT else piece.node
        for node in range(holder + 1, tree.end[holder]):
            if not tree.flags[node] & (HIDDEN | SKIPPED):
                continue
            element = tree.element(node)
            if tree.flags[node] & SKIPPED or element.tag == "noscript":
                yield f"ancestor::{tagged(element.tag).xpath}"
            elif element.attr("hidden") is not None:
                yield "ancestor::*[@hidden]"
            elif style := element.attr("style"):
                yield f"ancestor::*[@style = {quoted(style)}]"
            elif names := (element.attr("class") or "").split():
                yield f"ancestor::{tagged(element.tag).where(*map(has_class, names)).xpath}"


def _marked(tag: str, classes: list[str]) -> Path:
    return tagged(tag).where(*map(has_class, classes[:1]))


def _is_label(label: str) -> str:
    return f"normalize-space(translate(., ':：\u00a0', '   ')) = {quoted(label)}"


def _after_label(path: Path, label: str, is_list: bool) -> Way:
    value = path.where(Condition(f"preceding-sibling::*[1][{_is_label(label)}]")).xpath
    return (
        Way(Path(f"{value}//text()"), "list") if is_list else Way(Path(f"normalize-space({value})"), "first")
    )


def _labelled_ways(routes: Routes, slot: Slot, places: list[Place], is_list: bool) -> Iterator[Way]:
    """Only ways that go by the label: its value may stand anywhere on the next page."""
    place = places[0]
    label = slot.label.removesuffix(f" {place.tag}") if place.is_attribute else slot.label
    tops = []
    for top in places:
        while top.depth > 1 and top.parent is not None:
            top = top.parent
        tops += routes.to(top)[:1] or [RECORD]
    scope = union(tops).xpath
    own = [way for one in places for way in routes.to(_holder(one), counted=False)[:1]] or [RECORD]
    element = f"{scope}//*[{_is_label(label)}]"
    following = [f"{element}/following-sibling::{one}[1]" for one in ("*", "node()[normalize-space()]")]
    take: Take = "list" if is_list else "first"
    if place.is_attribute:
        lower = f"translate(normalize-space(), {quoted(label.upper() + '[]()')}, {quoted(label)})"
        holders = [f"{following[0]}/descendant-or-self::*", f"{scope}//a[{lower} = {quoted(label)}]"]
        holders.append(f"{element}/..//*")
        yield from (Way(Path(f"{one}/{place.tag}"), take) for one in holders if is_name(place.tag[1:]))
        return
    yield _after_label(union(own), label, is_list)
    for value in following:
        yield Way(Path(f"{value}//text()" if is_list else f"normalize-space({value})"), take)
    yield Way(Path(f"{following[0]}//text()"), "list" if is_list else "spaced")
    if is_list:
        items = f"{element}/following-sibling::*/descendant-or-self::{tagged(place.tag).xpath}//text()"
        yield Way(Path(items), "list")
        return
    starts = Condition(f"starts-with(normalize-space(), {quoted(label)})")
    for value in (
        f"{scope}//text()[{_is_label(label)}]/following::{_WORDS}[1]",
        f"{element}/preceding-sibling::node()[normalize-space()][1]",
    ):
        yield Way(Path(f"normalize-space({value})"), "first")
    for whole in (union(own).where(starts).xpath, f"{scope}//text()[contains(., {quoted(label)})]"):
        for start in (f"{label}:", label):
            rest = f"substring-after(normalize-space({whole}), {quoted(start)})"
            yield Way(Path(f"normalize-space({rest})"), "first")


def _heading_ways(key: str) -> Iterator[Way]:
    tag, _, stem = key.partition(".")
    marked = Condition(f"contains(translate(@class, '0123456789', ''), {quoted(stem)})")
    step = tagged(tag or "*").where(*([marked] if stem else []))
    for condition in ("", "[not(@class)]", "[not(preceding-sibling::* or following-sibling::*)]"):
        yield Way(Path(f"normalize-space(preceding::{step.xpath}{condition}[1])"), "first")
