"""Every part of a page that could be a value, under each spot by which another page's would be found.

Wrappers store spots, so how they are spelled is part of their format. None of this needs a model.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from pagegrain.columns.markup.attributes import attribute_value
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.styles import (
    BLOCK,
    CELL,
    COLON,
    CONTROL,
    HEADING,
    HIDDEN,
    IMAGE,
    LINK,
    NAMED_LABEL,
    NEW_LINE,
    SKIPPED,
    TEXT,
    WORDS,
)
from pagegrain.values.forms import has_digit

LONGEST_LABEL = 40
_MOST_LIKE = 12  # parts of one spot that are told apart by their order
_MOST_ITEMS = 200
_LONGEST_SPOT = 300
_COLONS = ":： "
_LABELLED = re.compile(r"([^\W\d][^:：]{0,38}?) ?(?:：|:(?!//|\d\d\b)) ?(.*\w.*)").fullmatch
_LED = re.compile(
    r"((?:\w+ )?(?i:by|von|par|por|door|av)) (\w.{2,40})|([^\W\d][^\d$€£]{1,24}?) ?[ #](\S*\d\S*)"
).fullmatch


@dataclass(slots=True, eq=False)
class Part:
    """Its shape is how it was found.

    In the markup: "element", "text", "items", "@src" or "@href". After a label: "marked" as one, "paired"
    with it in a box, a "section" under a heading, or "loose". Or one of the shapes of statements.py.
    """

    shape: str
    nodes: Sequence[int] = ()
    label: str = ""
    given: Sequence[str] = ()  # its texts, unless they are just its nodes'
    is_list: bool = False
    spots: list[str] = field(default_factory=list)


class Parts:
    def __init__(self, page: ParsedPage) -> None:
        self.page = page
        self.tree = tree = page.tree()
        self.all: list[Part] = []
        self.at: dict[str, Part] = {}
        self.counts: dict[str, int] = {}  # of the parts that each spot fits
        self.texts: list[int] = []  # the nodes with words
        self.styles: set[str] = set()
        self.veil = [0] * tree.size  # the hidden element that each node lies in, or 0
        self._blocks: dict[str, list[int]] = {"li": [], "p": []}
        self._lists: dict[tuple[int, ...], Part] = {}
        self._like: dict[str, list[int]] = {}
        self._walk()
        for node in self.texts:
            if tree.chars[node] < 200:
                self._add_labelled(node)
        for part in self.all[:]:
            if part.shape in ("element", "section") and tree.holds[part.nodes[0]] & BLOCK:
                self._add_items_of(part)
        for spot, nodes in self._like.items():
            if 1 < len(nodes) <= _MOST_ITEMS:
                self._add_list(nodes, [f"every {spot}"])
                if tree.tag(nodes[0]) in ("ul", "ol"):
                    items = [item for node in nodes for item in tree.children(node) if tree.texts[item]]
                    self._add_list(items or nodes, [f"every {spot} li"])

    def find(self, spot: str) -> Part | None:
        return self.at.get(spot) or self.at.get(spot.removeprefix("every "))

    def facts(self) -> list[Part]:
        return [part for part in self.all if part.shape in ("marked", "paired")]

    def box_of(self, fact: Part) -> int:
        """The element that holds a labelled fact and those beside it."""
        tree = self.tree
        box = tree.parent[fact.nodes[0]]
        own = sum([tree.texts[node] for node in fact.nodes]) + (not fact.given)
        while box > 0 and tree.texts[box] <= own:
            box = tree.parent[box]
        return box

    def items(self, part: Part) -> list[str]:
        return list(part.given) or [self.tree.text(node) for node in part.nodes]

    def text(self, part: Part) -> str:
        if part.given or part.is_list or len(part.nodes) == 1:
            text = " ".join(self.items(part))
        else:
            tree = self.tree
            text = "".join([" " * bool(tree.gap_before(one)) + tree.text(one) for one in part.nodes])
        return text.lstrip(_COLONS).rstrip(" |·•,") or text

    def add(self, part: Part, spots: Sequence[str]) -> None:
        for spot in spots:
            count = self.counts[spot] = self.counts.get(spot, 0) + 1
            if count <= _MOST_LIKE:
                spot = spot if count == 1 else f"{spot} ({count})"
                self.at[spot] = part
                self.all += [part] * (not part.spots)
                part.spots.append(spot)

    def _walk(self) -> None:
        tree = self.tree
        tails, paths = ["body"] * tree.size, [""] * tree.size
        part_of: dict[int, Part] = {}
        seen: dict[tuple[int, str], int] = {}
        node = 1
        while node < tree.size:
            flags, parent, style = tree.flags[node], tree.parent[node], tree.styles[node]
            if flags & SKIPPED or not tree.holds[node] & (WORDS | IMAGE) or style.tag == "noscript":
                node = tree.end[node]
                continue
            self.veil[node] = node if flags & HIDDEN else self.veil[parent]
            order = seen[parent, style.tag] = seen.get((parent, style.tag), 0) + 1
            paths[node] = f"{paths[parent][-_LONGEST_SPOT:]}/{style.tag}[{order}]"
            near = tails[node] = f"{tails[parent][-_LONGEST_SPOT:]}>{style.key}"
            spots = [near]
            if flags & TEXT:
                self.texts.append(node)
            else:
                element = tree.element(node)
                spots += [f"{style.tag}.{name}" for name in sorted(style.stems)[:6]]
                if style.classes:
                    tails[node] = style.key
                    self.styles.add(style.key)
                if (name := element.attr("id")) and not has_digit(name):
                    tails[node] = f"#{name}"
                    self.styles.add(tails[node])
                    spots.append(tails[node])
                if style.tag == "h1":
                    spots.append("h1")
                if block := {"li": "li", "tr": "li", "p": "p"}.get(style.tag):
                    self._blocks[block] += [node] * bool(tree.texts[node])
                for spot in spots if tree.texts[node] else ():
                    like = self._like.setdefault(spot, [])
                    if not like or tree.end[like[-1]] <= node:
                        like.append(node)
            spots.append(paths[node])
            if flags & (LINK | IMAGE):
                name = "@href" if flags & LINK else "@src"
                if address := attribute_value(tree.element(node), name, self.page.resolver):
                    self.add(Part(name, [node], given=[address]), [f"{spot} {name}" for spot in spots])
            if tree.texts[node]:
                is_whole = parent in part_of and tree.chars[parent] == tree.chars[node] and not flags & HIDDEN
                shape = "text" if flags & TEXT else "element"
                part_of[node] = part_of[parent] if is_whole else Part(shape, [node])
                if not (is_whole and flags & TEXT):
                    self.add(part_of[node], spots)
            node += 1

    def _add_labelled(self, node: int) -> None:
        """Take a short text for a label. Learning tells whether it is one."""
        tree = self.tree
        text = tree.text(node)
        if match := _LABELLED(text) or _LED(text):
            label, rest = filter(None, match.groups())
            shape = "marked" if match.re is _LABELLED.__self__ else "loose"  # type: ignore[attr-defined]
            more = [one for one in self._after(node, node) if not tree.holds[one] & COLON]
            rest = self.text(Part("", [node, *more]))[match.start(match.lastindex or 0) :] or rest
            self.add(Part(shape, [node, *more], label, [rest]), [f'after "{label}"'])
        longest = 3 * LONGEST_LABEL if tree.flags[tree.parent[node]] & HEADING else LONGEST_LABEL
        if len(text) > longest or text[0].isdigit() or (match and match.re.groups == 2):
            return
        if self.counts.get(f'after "{text.rstrip(_COLONS)}"', 0) > _MOST_LIKE:
            return
        box, flags = node, tree.flags[node]
        while tree.parent[box] > 0 and tree.texts[tree.parent[box]] == 1 and not tree.flags[box] & HIDDEN:
            box = tree.parent[box]
            flags |= tree.flags[box]
        if flags & (LINK | CONTROL) and not flags & (COLON | HEADING):
            return
        if nodes := self._below(box) or self._after(box, node):
            label = text.rstrip(_COLONS)
            spots = [f'after "{label}"']
            if flags & HEADING:  # "Ingredients for four" may be "Ingredients for two" on the next page.
                spots.append(f'after "{label.partition(" ")[0]}…"')
            self.add(Part(self._shape(box, flags, nodes), nodes, label), spots)

    def _shape(self, box: int, flags: int, nodes: list[int]) -> str:
        tree = self.tree
        if flags & HEADING:
            return "section"
        if (
            flags & (COLON | NAMED_LABEL)
            or tree.tag(box) in ("dt", "th", "label")
            or (tree.chars[box] < LONGEST_LABEL + 4 and tree.text(box)[-1] in _COLONS)
            or (tree.chars[nodes[0]] < 200 and tree.text(nodes[0])[0] in _COLONS)
        ):
            return "marked"
        if tree.texts[tree.parent[box]] == 1 + sum([tree.texts[one] for one in nodes]):
            return "paired"
        following = tree.end[nodes[-1]]
        like = self._like.get(f"{tree.tag(box)}.{min(tree.styles[box].stems, default='')}", [])
        has_like = following < tree.end[tree.parent[box]] and tree.styles[following] is tree.styles[box]
        has_like = has_like or any(tree.end[one] < box == tree.end[tree.end[one]] for one in like[:40])
        return "paired" if has_like and tree.styles[nodes[0]] is not tree.styles[box] else "loose"

    def _below(self, header: int) -> list[int]:
        """The cell under a header, in a table of one row."""
        tree = self.tree
        if tree.tag(header) != "th" or tree.texts[row := tree.parent[header]] > 30:
            return []
        table = tree.parent[tree.parent[row]]
        if table < 0 or tree.end[table] - table > 1000:
            return []
        cells = [node for node in range(table, tree.end[table]) if tree.flags[node] & CELL]
        width = len(cells) // 2
        if [tree.tag(cell) for cell in cells] != ["th"] * width + ["td"] * width or header not in cells:
            return []
        return [cell for cell in [cells[cells.index(header) + width]] if tree.texts[cell]]

    def _after(self, box: int, label: int) -> list[int]:
        """What a label stands for: its section, its line, or the next box."""
        tree = self.tree
        rank = self._rank(box)
        nodes: list[int] = []
        node = tree.end[box]
        while node < tree.end[tree.parent[box]] and len(nodes) < _MOST_ITEMS:
            if tree.chars[node] and not tree.flags[node] & HIDDEN:
                if rank:
                    if 0 < self._rank(node) <= rank:
                        break
                elif tree.holds[box] & BLOCK:
                    if any(tree.texts[one] for one in nodes) and tree.tag(node) != "dd":
                        break
                elif (
                    (nodes or (box == label and not tree.flags[label] & COLON))
                    and tree.gap_before(node) >= NEW_LINE
                ) or (nodes and tree.holds[node] & COLON):
                    break
                nodes.append(node)
            node = tree.end[node]
        while nodes and not tree.texts[nodes[-1]]:
            nodes.pop()
        return nodes

    def _rank(self, node: int) -> int:
        """Of the heading that a node starts with, or 0."""
        tree = self.tree
        for inner in range(node, tree.end[node]) if tree.holds[node] & HEADING else ():
            if tree.flags[inner] & HEADING:
                return int(tree.tag(inner)[1])
            if tree.flags[inner] & WORDS:
                break
        return 0

    def _add_items_of(self, part: Part) -> None:
        """A box's list items alone, and its paragraphs alone, without the headings and buttons among them."""
        end, first = self.tree.end, part.nodes[0]
        for tag, blocks in self._blocks.items():
            start = bisect_left(blocks, first + (part.shape == "element"))
            stop = bisect_left(blocks, end[part.nodes[-1]])
            nodes: list[int] = []
            for node in blocks[start:stop] if stop - start <= _MOST_ITEMS else ():
                if self.veil[node] == self.veil[first] and (not nodes or end[nodes[-1]] <= node):
                    nodes.append(node)
            if nodes:
                self._add_list(nodes, [f"{spot} {tag}" for spot in part.spots])

    def _add_list(self, nodes: list[int], spots: list[str]) -> None:
        self.add(self._lists.setdefault(tuple(nodes), Part("items", nodes, is_list=True)), spots)
