"""Selectors that may give a column's cells, the plainest first."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, TypeAlias

from pagegrain.columns.field import Field
from pagegrain.columns.markup.cutter import GROUP, SELECTED
from pagegrain.columns.place import Place, in_order
from pagegrain.columns.schema import Column
from pagegrain.columns.value import Value
from pagegrain.tree.styles import BLOCK, HIDDEN, SKIPPED, TEXT
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.export.routes import MANNERS, Routes
from pagegrain.wrappers.export.syntax import Path, is_name, path_of, quoted, styled, union
from pagegrain.wrappers.rules import ListRules
from pagegrain.wrappers.version1.grains import BLEND, LISTED, SPLIT, GrainedPlace

Take: TypeAlias = Literal["first", "joined", "spaced", "list"]
Way: TypeAlias = tuple[Path, Take]

_WORDS = "text()[normalize-space()]"
_MOST_SPOTS = 12  # of one column; a longer union is of no use to anyone


class Ways:
    def __init__(self, rules: ListRules, routes: Routes, css: bool) -> None:
        self.rules, self.routes, self.css = rules, routes, css
        self._spots = Counter(spot for field in rules.schema.fields for spot in _spots(field))
        self._texts = {place for place, _ in self._spots if not place.is_attribute}

    def sure(self, column: Column) -> Iterator[Way]:
        """The selector that the wrapper alone vouches for, if there is one."""
        field, place, spots = column.fields[0], column.fields[0].place, _spots(column.fields[0])
        if place.tag == SELECTED:
            css, _, ending = map(str.strip, field.label.partition("::"))
            path = path_of(css, "descendant-or-self::") if css else Path(".", ":scope")
            name = ending[5:-1].strip() if ending.startswith("attr(") else ""
            yield self._plain([Path(path.xpath, None if "," in css else path.css)], name, column.is_list)
        elif place.tag == GROUP and re.match(r"h\d", self.rules.cutter.heading):
            yield next(_headings(self.rules.cutter.heading))
        elif (
            len(column.fields) == 1
            and len(spots) <= _MOST_SPOTS
            and all(self._is_whole(one) and one.tag == place.tag for one, _ in spots)
        ):
            # Where one of some like elements is missing, the others move up.
            is_counted = any(at or getattr(one, "is_counted", False) for one, at in spots)
            may_move = is_counted and field.count < self.rules.schema.record_count
            if field.label and place.tag == "dd":
                yield _after_label(self.routes.to(place, None).xpath, field.label, column.is_list)
            elif not (field.label or may_move) and all(self._spots[spot] == 1 for spot in spots):
                yield self._at(place, [self.routes.to(*spot) for spot in spots], column.is_list)

    def possible(self, column: Column, tree: Tree, values: list[Value]) -> Iterator[Way]:
        """Selectors to try on a page, given the column's values there."""
        yield from self.sure(column)
        place, label, is_list = values[0].place, values[0].label, column.is_list
        spots = list(dict.fromkeys((value.place, value.position) for value in values))[:_MOST_SPOTS]
        values = values[:: len(values) // 40 + 1]
        like = [self.routes.to(one, None) for one, _ in spots]
        if place.tag in (GROUP, SELECTED):
            yield from _headings(self.rules.cutter.heading) if place.tag == GROUP else ()
        elif label:  # Only by the label: its value may stand anywhere on the next page.
            yield from _by_label(self.routes.scope(place), union(like).xpath, place, label, is_list)
        else:
            choices = [[self.routes.to(*spot, manner) for spot in spots] for manner in MANNERS]
            choices += [[Path(f"({union(like).xpath})[{test}]")] for test in _marks(values)]
            for paths in [*choices, like, *([one] for one in _named(tree, values))]:
                yield self._at(place, paths, is_list)
                yield from (_addresses if place.is_attribute else _texts)(paths, is_list, tree, values)

    def _is_whole(self, place: Place) -> bool:
        """Whether a value is all of an attribute, or all its element's text, with the markup's spaces."""
        inner = [one for one in in_order(place)[1:] if not one.is_attribute]
        if isinstance(place, GrainedPlace):
            is_cut = place.separator or place.grain not in (SPLIT, BLEND, LISTED)
            if is_cut or place in getattr(self.rules.schema, "crowded", ()):
                return False
        is_plain = place.parent is not None and place.tag not in ("@style", "@class", "@onclick", GROUP)
        return is_plain and not any(one in self._texts or one.flags & BLOCK for one in inner)

    def _at(self, place: Place, paths: list[Path], is_list: bool) -> Way:
        holder = {"@href": "a", "@src": "img"}.get(place.tag)
        if holder and getattr(place.parent, "grain", None) == LISTED:
            paths = [one.then(f"/descendant-or-self::{holder}", None) for one in paths]
        return self._plain(paths, place.tag[1:] if place.is_attribute else "", is_list)

    def _plain(self, paths: list[Path], name: str, is_list: bool) -> Way:
        if name:
            ending = (f"/@{name}", f"::attr({name})") if is_name(name) else (f"/@*[name() = {quoted(name)}]",)
            return _each(paths, *ending), "list" if is_list else "first"
        if is_list or self.css:
            return _each(paths, "//text()", " ::text"), "list" if is_list else "joined"
        return _string(union(paths).xpath)


def trimmed(way: Way, found: str, wanted: str) -> Iterator[Way]:
    """Selectors that cut off what a way finds around a value, as in "by Ann," or "Kettle | $24"."""
    before, is_there, rest = found.partition(wanted)
    before, after = before.strip(), rest.strip()
    # Only punctuation is sure to be the template's, or else a word that ends in a colon.
    if way[1] != "first" or not is_there or after[:1].isalnum() or before[-1:].isalnum():
        return
    for start in dict.fromkeys([before, before[-1:]] if before[-1:] in ":：" else [before[-1:]]):
        xpath = _string(way[0].xpath)[0].xpath
        for _ in range(before.count(start) if before else 0):
            xpath = f"substring-after({xpath}, {quoted(start)})"
        end = quoted(rest[:2] if after[:1] in "-–/" else after[0])
        yield _string(f"substring-before(concat({xpath}, {end}), {end})" if after else xpath)


def _spots(field: Field) -> list[tuple[Place, int]]:
    """Each place of a field with a position. The fields of version 1 have no keys."""
    return list(dict.fromkeys([(key[0], key[2]) for key in field.keys] or [(one, 0) for one in field.places]))


def _string(xpath: str) -> Way:
    return Path(xpath if xpath.startswith("normalize-space(") else f"normalize-space({xpath})"), "first"


def _each(paths: list[Path], xpath: str, css: str | None = None) -> Path:
    return Path(union(paths).xpath + xpath, union(one.then(xpath, css) for one in paths).css)


def _holder(tree: Tree, value: Value) -> int:
    return tree.parent[value.node] if tree.flags[value.node] & TEXT else value.node


def _marks(values: list[Value]) -> list[str]:
    """Tests for one of some like elements. Where some may be missing, a word that it always has is best."""
    texts = {(value.caption or value).text for value in values}
    words = [
        one for one in re.findall(r"[^\W\d]{2,}|[^\w\s]", min(texts)) if all(one in text for text in texts)
    ]
    tests = [f"contains(., {quoted(word)})" for word in sorted(words, key=len)[:-3:-1] if len(texts) > 1]
    return [
        *tests,
        str(values[0].order + 1),
        "last()",
        "not(@href = '#' or starts-with(@href, 'javascript:'))",
    ]


def _named(tree: Tree, values: list[Value]) -> Iterator[Path]:
    """Paths by an attribute that every value's element has alike, such as an itemprop or a test id."""
    first, *others = (tree.element(_holder(tree, value)) for value in values)
    for name in filter(is_name, first.attrs if others else ()):
        text = first.attr(name) or ""
        if (
            name != "style"
            and re.fullmatch(r"[\w -]+", text)
            and all(one.attr(name) == text for one in others)
        ):
            yield path_of(f'{styled(first.tag)}[{name}="{text}"]', ".//")


def _headings(key: str) -> Iterator[Way]:
    tag, _, stem = key.partition(".")
    marked = f"[contains(translate(@class, '0123456789', ''), {quoted(stem)})]" * bool(stem)
    for test in ("", "[not(@class)]"):
        yield _string(f"{path_of(styled(tag) or '*', 'preceding::').xpath}{marked}{test}[1]")


def _addresses(paths: list[Path], is_list: bool, tree: Tree, values: list[Value]) -> Iterator[Way]:
    whole = union(paths).xpath
    take: Take = "list" if is_list else "first"
    address = f"substring-before(substring-after({whole}/@style, 'url('), ')')"
    yield _string(f"""translate({address}, concat('"', "'"), '')""")
    elements = (tree.element(_holder(tree, one)) for one in values)
    names = dict.fromkeys(name for element in elements for name in element.attrs if "data-" in name)
    for name in filter(is_name, names if values[0].place.tag == "@src" else ()):
        yield _each(paths, f"/@{name}", f"::attr({name})"), take
        yield Path(f"({whole}/@{name} | {whole}/self::*[not(@{name})]/@src)"), take


def _texts(paths: list[Path], is_list: bool, tree: Tree, values: list[Value]) -> Iterator[Way]:
    inside = (node for one in values for node in range(_holder(tree, one) + 1, tree.end[_holder(tree, one)]))
    unseen = [
        node for node in inside if tree.flags[node] & (HIDDEN | SKIPPED) and not tree.flags[node] & TEXT
    ]
    texts = [_each(paths, "//text()", " ::text"), _each(paths, "/text()", "::text")]
    if hidden := ", ".join(sorted({styled(tree.tag(node), tree.styles[node].classes) for node in unseen})):
        texts.append(_each(paths, f"//text()[not({path_of(hidden, 'ancestor::').xpath})]"))
    takes: list[Take] = ["list"] if is_list else ["joined", "spaced"]
    yield from ((path, take) for path in texts for take in takes)
    yield from (_string(f"{union(paths).xpath}/{_WORDS}[{n}]") for n in (1, 2, 3, 4, 5, "last()"))


def _is_label(label: str) -> str:
    return f"normalize-space(translate(., ':：\u00a0', '   ')) = {quoted(label)}"


def _after_label(xpath: str, label: str, is_list: bool) -> Way:
    value = f"({xpath})[preceding-sibling::*[1][{_is_label(label)}]]"
    return (Path(f"{value}//text()"), "list") if is_list else _string(value)


def _by_label(scope: str, own: str, place: Place, label: str, is_list: bool) -> Iterator[Way]:
    label = label.removesuffix(f" {place.tag}")
    element, text = f"{scope}//*[{_is_label(label)}]", f"{scope}//text()[{_is_label(label)}]"
    following = f"{element}/following-sibling::node()[normalize-space()][1]"
    if place.is_attribute:
        if is_name(place.tag[1:]):
            yield Path(f"{text}/following::*[{place.tag}][1]/{place.tag}"), "first"
        return
    yield _after_label(own, label, is_list)
    yield from [_string(following), (Path(f"{following}//text()"), "list" if is_list else "spaced")]
    yield _string(f"{text}/following::{_WORDS}[1]")
    yield _string(f"{element}/preceding-sibling::node()[normalize-space()][1]")
    for whole in (f"({own})[starts-with(normalize-space(), ", f"{scope}//text()[contains(., "):
        for start in (f"{label}:", label):
            yield _string(f"substring-after(normalize-space({whole}{quoted(label)})]), {quoted(start)})")
