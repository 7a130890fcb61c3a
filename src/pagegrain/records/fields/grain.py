# cython: infer_types=True
"""How finely an element is cut: what is a field, a list, a label, or just part of a text."""

from collections.abc import Hashable
from typing import TypeVar

from pagegrain.records.fields.forms import cue_of, has_digit
from pagegrain.records.fields.places import BLEND, CAPTIONED, LABEL, LISTED, LOOSE, PAIR, SPLIT, Place
from pagegrain.tree.styles import (
    BLOCK,
    CELL,
    DIGITS,
    EMPHASIS,
    GLUED,
    HEADING,
    HIDDEN,
    HIGHLIGHT,
    IMAGE,
    LINK,
    NAMED_LABEL,
    NEW_LINE,
    TEXT,
    WORDS,
)
from pagegrain.tree.walk import Tree

LONGEST_LABEL = 32
PARAGRAPH = 70  # characters, on average

_Value = TypeVar("_Value", bound=Hashable)


class Family:
    """Like children of like elements."""

    def __init__(self, tag: str, variants: list[frozenset[str]]) -> None:
        self.tag = tag
        self.variants = variants
        self.nodes: list[int] = []
        self.by_parent: dict[int, list[int]] = {}
        self.grain = SPLIT
        self.positions = 1  # how many are told apart by their order

    def __len__(self) -> int:
        return len(self.by_parent)

    def add(self, parent: int, node: int) -> None:
        self.nodes.append(node)
        siblings = self.by_parent.get(parent)
        if siblings is None:
            self.by_parent[parent] = [node]
        else:
            siblings.append(node)

    def absorb(self, other: "Family") -> None:
        self.nodes += other.nodes
        for parent, nodes in other.by_parent.items():
            self.by_parent[parent] = (
                sorted(self.by_parent[parent] + nodes) if parent in self.by_parent else nodes
            )

    def meets(self, other: "Family") -> bool:
        return not self.by_parent.keys().isdisjoint(other.by_parent)

    def nodes_at(self, position: int, and_later: bool) -> list[int]:
        if position == 0 and and_later:
            return self.nodes
        found: list[int] = []
        for nodes in self.by_parent.values():
            found += nodes[position:] if and_later else nodes[position : position + 1]
        return found


def commonest(values: list[_Value]) -> tuple[_Value, int]:
    counts: dict[_Value, int] = {}
    best = values[0]
    most = 0
    for value in values:
        count = counts[value] = counts.get(value, 0) + 1
        if count > most:
            best = value
            most = count
    return best, most


def settle_grain(
    tree: Tree, place: Place, broods: list[list[int]], families: list[Family], has_headers: bool
) -> None:
    """Decide how a place's own text and each family of its children is read."""
    own_chars = run_on = 0
    lines = []  # of its own text, in each element that has any
    for brood in broods:
        count = 0
        previous = -1
        for node in brood:
            if tree.flags[node] & TEXT and tree.flags[node] & WORDS:
                own_chars += tree.chars[node]
                if previous < 0 or tree.gap[node] >= NEW_LINE:
                    count += 1
                    run_on += previous >= 0 and tree.text(previous).endswith((",", ":"))
                previous = node
        if count:
            lines.append(count)
    for family in families:
        _settle_family(tree, place, family, broods, len(lines))

    has_fields = has_paragraphs = False
    for family in families:
        node = family.nodes[0]
        if family.grain == BLEND:
            has_paragraphs = has_paragraphs or tree.flags[node] & BLOCK != 0
        elif tree.texts[node] and not tree.flags[node] & BLOCK:
            has_fields = has_fields or _is_steady(family, len(broods))
    usual, times = commonest(lines or [1])
    is_ragged = max(lines or [1]) > usual + 3 or times < 0.5 * len(lines)
    is_plain = place.depth > 1 and not has_fields and bool(lines) and not _has_labels(tree, broods)
    is_long = own_chars > PARAGRAPH * len(lines)
    place.is_prose = has_paragraphs or (is_plain and (is_ragged or (is_long and usual == 1)))
    if place.within & (LINK | HEADING):
        place.joins_lines = usual == 1 or times < 0.85 * len(lines) or run_on * 2 > len(lines)
    else:
        is_wrapped = times < 0.85 * len(lines) and run_on * 2 > sum(lines) - len(lines)
        place.joins_lines = (
            place.is_prose
            or is_wrapped
            or (is_plain and (usual == 1 or (has_headers and place.flags & CELL != 0)))
        )
    if place.is_prose and place.depth > 1:
        for family in families:
            is_classed = bool(family.variants and family.variants[0])
            is_part = is_ragged or has_paragraphs or not is_classed or family.grain == LOOSE
            if is_part and not _is_steady(family, len(broods)):
                family.grain = BLEND
                family.positions = 1


def _settle_family(tree: Tree, place: Place, family: Family, broods: list[list[int]], worded: int) -> None:
    first = family.nodes[0]
    flags = tree.flags[first]
    usual = most = 1
    share = 1.0
    if len(family.nodes) > len(family.by_parent):
        counts = [len(nodes) for nodes in family.by_parent.values()]
        usual, times = commonest(counts)
        share = times / len(counts)
        most = max(counts)
    is_classed = bool(family.variants and family.variants[0]) and not flags & EMPHASIS
    is_regular = share >= 0.85

    if flags & HIGHLIGHT and tree.holds[first] & WORDS and not tree.holds[first] & (BLOCK | LINK):
        family.grain = BLEND
    elif place.depth and most > 1 and (paired := _paired(tree, family)) != SPLIT:
        family.grain = paired
    elif _are_labels(tree, place, family):
        family.grain = LABEL
    elif most > 1 and not is_classed and family.tag in ("p", "div") and _are_paragraphs(tree, family, share):
        family.grain = BLEND
    elif most > 1 and family.tag == "a" and _are_actions(tree, family):
        family.positions = usual if share == 1 else 1
    elif (
        most > 1
        and not (worded and flags & EMPHASIS)
        and _are_items(tree, family, is_classed, is_regular, most)
    ):
        family.grain = LISTED
    elif worded and not flags & (BLOCK | IMAGE) and not (is_classed and most == 1):
        _settle_inline(tree, place, family, broods, worded, usual if is_regular else 0)
    elif is_regular:
        family.positions = usual


def _settle_inline(
    tree: Tree, place: Place, family: Family, broods: list[list[int]], worded: int, usual: int
) -> None:
    """An element amid text is a field if the records have it in the same way, and emphasis if not."""
    sides = []
    glued = leading = 0
    for parent, nodes in family.by_parent.items():
        node = nodes[0]
        before = _is_words(tree, node - 1, node) and tree.gap[node] < NEW_LINE
        after = _is_words(tree, tree.end[node], node) and tree.gap[tree.end[node]] < NEW_LINE
        sides.append(before + 2 * after)
        glued += after and tree.gap[tree.end[node]] == GLUED and tree.text(tree.end[node])[0].islower()
        for sibling in broods[parent]:
            if tree.texts[sibling]:
                leading += sibling == node
                break
    side, steady = commonest(sides)
    in_title = place.within & (LINK | HEADING) != 0
    if tree.flags[family.nodes[0]] & EMPHASIS and not tree.holds[family.nodes[0]] & (LINK | BLOCK):
        marked = [tree.text(node).lower() for node in family.nodes[:30]]
        # A search engine marks the same word wherever it stands.
        text, times = commonest(marked)
        is_echo = (
            (2 * times >= len(marked) or 3 * len(set(marked)) <= len(marked))
            and times > 1
            and not text.endswith(":")
        )
        if glued * 2 > len(sides) or (
            is_echo and (steady < 0.8 * len(sides) or side == 3 or (in_title and side))
        ):
            family.grain = BLEND
            return
    if usual and len(family) >= (0.8 if in_title or side == 3 else 0.3) * worded:
        family.positions = usual
        return
    family.grain = LOOSE
    if leading >= 0.8 * len(broods):
        family.positions = 2


def _is_words(tree: Tree, node: int, sibling: int) -> bool:
    if node >= tree.size or tree.parent[node] != tree.parent[sibling]:
        return False
    return tree.flags[node] & (TEXT | WORDS) == TEXT | WORDS


def _is_steady(family: Family, parents: int) -> bool:
    if family.grain == LOOSE:
        return family.positions > 1
    return len(family) >= 0.7 * parents


def _has_labels(tree: Tree, broods: list[list[int]]) -> bool:
    """Whether most of some elements have a further line that starts with the same label."""
    labels: list[str] = []
    for brood in broods[:8]:
        own = set()
        for node in brood[1:]:
            if tree.texts[node] and tree.gap[node] >= NEW_LINE:
                label, colon, _ = tree.text(node)[:LONGEST_LABEL].partition(":")
                if colon:
                    own.add(label)
        labels += own
    return bool(labels) and commonest(labels)[1] > max(1, min(len(broods), 8) // 2)


def _are_paragraphs(tree: Tree, family: Family, share: float) -> bool:
    chars = plain = 0
    for node in family.nodes:
        chars += tree.chars[node]
        plain += tree.texts[node] > 0
        if family.tag == "div" and tree.shapes[node].bit_count() > 4:
            return False
    if share > 0.85 and len(family.nodes) > 1.5 * len(family):
        return False
    broods = [tree.children(node) for node in family.nodes[:8]]
    labelled = sum([":" in tree.text_of(brood)[:LONGEST_LABEL] for brood in broods])
    return chars >= PARAGRAPH * plain > 0 and labelled * 2 < len(broods)


def _are_items(tree: Tree, family: Family, is_classed: bool, is_regular: bool, most: int) -> bool:
    """Whether siblings are values of one field, such as tags, and not different fields in like boxes."""
    nodes = [node for node in family.nodes[:80] if tree.has_content(node)]
    if len(nodes) <= len(family.by_parent) and len(family.nodes) <= 80:
        return False
    if nodes and not any([tree.texts[node] for node in nodes]):
        return not is_regular or most > 2  # pictures
    if not nodes or commonest([tree.shapes[node] for node in nodes])[1] < 0.7 * len(nodes):
        return False
    firsts: set[str] = set()
    others: set[str] = set()
    cues = []
    numbered = rich = several = scattered = 0
    for siblings in list(family.by_parent.values())[:20]:
        if len(siblings) > 1:
            several += 1
            scattered += not _are_adjacent(tree, siblings)
        for number in range(min(len(siblings), 12)):
            node = siblings[number]
            text = tree.text(node)
            if not text:
                continue
            (others if number else firsts).add(text)
            cues.append(cue_of(text) if tree.holds[node] & DIGITS or ":" in text else "-")
            numbered += tree.holds[node] & DIGITS != 0 or ":" in text
            rich += tree.texts[node] > 1
    if not cues or scattered * 3 > several or tree.flags[nodes[0]] & CELL:
        return False
    if is_regular:
        return not numbered and not rich and len(firsts & others) * 4 >= len(firsts) > 2
    if rich * 2 > len(cues):
        return most > 3
    if 0.25 * len(cues) < numbered and (numbered < len(cues) or len(set(cues)) > 1):
        return most > 8
    return is_classed or most > 3 or family.tag in ("a", "li", "dd") or bool(firsts & others)


def _are_actions(tree: Tree, family: Family) -> bool:
    """Whether links are like "pdf" and "code", with one text and many targets. A tag has one target."""
    targets: dict[str, set[str | None]] = {}
    nodes = family.nodes[:60]
    for node in nodes:
        if 0 < tree.chars[node] < 20:
            targets.setdefault(tree.text(node).lower(), set()).add(tree.element(node).attr("href"))
    return sum([len(found) for found in targets.values() if len(found) > 1]) > 0.4 * len(nodes)


def _are_adjacent(tree: Tree, siblings: list[int]) -> bool:
    """Whether no words stand between siblings, and they are all on one line or each on its own."""
    new_lines = 0
    for number in range(1, len(siblings)):
        node = tree.end[siblings[number - 1]]
        while node < siblings[number]:
            if tree.texts[node] and tree.chars[node] > 3 and not tree.flags[node] & HIDDEN:
                return False
            node = tree.end[node]
        new_lines += tree.gap_before(siblings[number]) >= NEW_LINE
    return new_lines in (0, len(siblings) - 1)


def _are_labels(tree: Tree, place: Place, family: Family) -> bool:
    if family.tag not in ("dt", "th", "label") or place.depth == 0:
        if place.depth == 0 or not tree.flags[family.nodes[0]] & NAMED_LABEL:
            return False
        # "Label" is also a word for a badge, which has no value after it.
        node = family.nodes[0]
        if tree.texts[tree.parent[node]] != 2 * len(family.by_parent[next(iter(family.by_parent))]):
            return False
        if tree.end[node] == tree.end[tree.parent[node]] or tree.texts[node] != 1:
            return False
        value = tree.end[node]
        if (
            tree.tag(value) not in (family.tag, "#text")
            and "val" not in "".join(tree.styles[value].classes).lower()
        ):
            return False
    return _is_vocabulary([tree.text(node) for node in family.nodes[:60]], len(family))


def _paired(tree: Tree, family: Family) -> int:
    """Whether each element of a family holds a value and its name, and which comes first."""
    firsts, lasts = [], []
    nodes = [node for node in family.nodes[:60] if tree.texts[node]]
    for node in nodes:
        parts = tree.parts(node)
        if len(parts) == 2:
            firsts.append(tree.text(parts[0]))
            lasts.append(tree.text(parts[1]))
    if len(firsts) < 0.8 * len(nodes) or len(firsts) < 4 or len(family.nodes) < 1.6 * len(family):
        return SPLIT
    if commonest([tree.shapes[node] for node in nodes])[1] < 0.3 * len(nodes):
        return SPLIT
    parents = len(family) * len(nodes) // len(family.nodes)
    if len(set(firsts)) > 1 and _is_vocabulary(firsts, parents):
        return PAIR
    return CAPTIONED if len(set(lasts)) > 1 and _is_vocabulary(lasts, parents) else SPLIT


def _is_vocabulary(texts: list[str], parents: int) -> bool:
    """Whether texts are a few short names that most records use."""
    fitting = [text for text in texts if 0 < len(text) <= LONGEST_LABEL and not has_digit(text[:2])]
    if len(fitting) < 0.9 * len(texts) or parents < 2:
        return False
    return len(set(texts)) <= 0.6 * len(texts) and commonest(texts)[1] >= 0.6 * min(
        parents, len(texts) / len(set(texts))
    )
