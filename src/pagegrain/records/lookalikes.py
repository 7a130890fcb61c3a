# cython: infer_types=True
"""What may not belong to a list though its rule takes it, and what may though its rule does not."""

from pagegrain.models.arithmetic import log, log1p
from pagegrain.models.model import Features
from pagegrain.records.candidates import Candidate
from pagegrain.records.cuts import Design, Record, design_of
from pagegrain.records.shapes import record_shape
from pagegrain.records.surroundings import Surroundings
from pagegrain.records.vocabulary import words
from pagegrain.tree.grid import Grid
from pagegrain.tree.shape import consensus, overlap
from pagegrain.tree.styles import DATED, DIGITS, HEADING, HIDDEN, IMAGE, LINK, MONEY, TEXT, WORDS
from pagegrain.tree.walk import Tree, zeros

MOST_GROUPS = 32  # of each sort
_SAMPLE = 12
_MOST_NODES = 200  # that are looked at in one record
_CONTENTS = {
    "link": LINK,
    "picture": IMAGE,
    "heading": HEADING,
    "number": DIGITS,
    "price": MONEY,
    "date": DATED,
}
_ANY_CONTENT = LINK | IMAGE | HEADING | DIGITS | MONEY | DATED
_bit_count = int.bit_count


class Norm:
    """What is usual for the records of one list."""

    def __init__(self, tree: Tree, grid: Grid, page: Surroundings, settled: Candidate) -> None:
        self.tree = tree
        self.grid = grid
        self.page = page
        self.records = settled.records
        self.parents = set(settled.parents)
        self._measure(tree, settled.records[:: len(settled.records) // _SAMPLE + 1])

    def _measure(self, tree: Tree, sample: list[Record]) -> None:
        shapes = [record_shape(tree, record) for record in sample]
        self.shape = consensus(shapes)
        likenesses = [overlap(shape, self.shape) for shape in shapes]
        self.likeness = sum(likenesses) / len(sample)
        self.example = sample[likenesses.index(max(likenesses))][0]
        self.texts = sorted([_texts(tree, record) for record in sample])[len(sample) // 2]
        self.chars = sorted([_chars(tree, record) for record in sample])[len(sample) // 2]
        held = [_holds(tree, record) for record in sample]
        self.usual = self.known = 0  # the contents that nearly all records have, and that any has
        for flag in _CONTENTS.values():
            count = len([holds for holds in held if holds & flag])
            self.usual |= flag if count >= 0.75 * len(held) else 0
            self.known |= flag if count else 0

    def strays(self) -> list[list[Record]]:
        """Records of an odd design, and those under each parent but the main one."""
        tree = self.tree
        by_design: dict[Design, list[Record]] = {}
        by_parent: dict[int, list[Record]] = {}
        for record in self.records:
            by_design.setdefault(design_of(tree, record), []).append(record)
            by_parent.setdefault(tree.parent[record[0]], []).append(record)
        groups = []
        for group in by_design.values():
            if 3 * len(group) <= len(self.records) and self._is_odd(group[0]):
                groups.append(group)
        if 1 < len(self.parents) <= 8 and self.parents.issuperset(by_parent):
            groups += sorted(by_parent.values(), key=len)[: len(by_parent) - 1]
        return groups[:MOST_GROUPS]

    def _is_odd(self, record: Record) -> bool:
        tree = self.tree
        return (
            overlap(record_shape(tree, record), self.shape) < 0.8
            or 2 * _texts(tree, record) <= self.texts
            or self.usual & ~_holds(tree, record) & ~DATED != 0
        )

    def lookalikes(self) -> list[list[Record]]:
        """Elements outside the records that are somewhat like them, by the box that they share."""
        tree = self.tree
        marks = zeros(tree.size)  # 2 for a record, 1 for what holds one
        for record in self.records:
            marks[record[0]] = 2
            node = tree.parent[record[0]]
            while node >= 0 and not marks[node]:
                marks[node] = 1
                node = tree.parent[node]
        groups: dict[tuple[int, str], list[Record]] = {}
        node = 1
        while node < tree.size:
            if marks[node] == 1:
                node += 1
            elif marks[node] or not _may_hold_a_record(tree, node):
                node = tree.end[node]
            elif self._is_alike(node) and not self._wraps_a_better(node):
                box = tree.parent[node]
                while box > 0 and tree.texts[box] == tree.texts[node]:
                    box = tree.parent[box]
                groups.setdefault((box, tree.style(node).key), []).append((node,))
                node = tree.end[node]
            else:
                node += 1
        return list(groups.values())[:MOST_GROUPS]

    def _is_alike(self, node: int) -> bool:
        tree = self.tree
        style = tree.style(node)
        usual = tree.style(self.example)
        texts = tree.texts[node]
        if style.tag is usual.tag:
            if style.tag == "tr" and self.grid.is_header(node):
                return False
            if (usual.stems and style.stems == usual.stems) or tree.parent[node] in self.parents:
                return 4 * texts > self.texts or texts > 2
        elif style.tag == "tr" or usual.tag == "tr":
            return False
        if self.texts < 2 or texts < 2 or 3 * texts < self.texts or texts > 3 * self.texts:
            return False
        if overlap(tree.shape_with_root(node), self.shape) >= (0.55 if self.texts > 3 else 0.75):
            return True
        # A card of another design shares no class with these, and shows the same sorts of things.
        is_card = self.texts > 2 and self.usual & LINK != 0 and self.usual & (HEADING | MONEY) != 0
        return is_card and not self.usual & ~IMAGE & ~tree.holds[node] and 0.6 < texts / self.texts < 1.5

    def _wraps_a_better(self, node: int) -> bool:
        tree = self.tree
        own = overlap(tree.shape_with_root(node), self.shape)
        for inner in range(node + 1, min(tree.end[node], node + _MOST_NODES)):
            texts = tree.texts[inner]
            if texts < 2 or 3 * texts < min(tree.texts[node], 2 * self.texts):
                continue
            if overlap(tree.shape_with_root(inner), self.shape) > own + 0.01 and self._is_alike(inner):
                return True
        return False

    def features(self, group: list[Record]) -> Features:
        """How some records differ from the usual ones, and where they stand."""
        tree = self.tree
        record = group[len(group) // 2]
        node = record[0]
        shape = record_shape(tree, record)
        style = tree.style(node)
        usual = tree.style(self.example)
        common = shape.common(self.shape)
        holds = _holds(tree, record)
        texts = log((_texts(tree, record) + 0.5) / (self.texts + 0.5))
        chars = log((_chars(tree, record) + 5) / (self.chars + 5))
        features = {
            "likeness": overlap(shape, self.shape),
            "usual_likeness": self.likeness,
            "has_the_parts": common / max(self.shape.size, 1),
            "has_no_others": common / max(shape.size, 1),
            "parts_in_common": log1p(common) / 3,
            "same_tag": style.tag is usual.tag,
            "same_classes": len(style.stems) > 0 and style.stems == usual.stems,
            "classes_in_common": len(style.stems & usual.stems) / max(len(usual.stems), 1),
            "other_classes": not style.stems <= usual.stems,
            "fewer_texts": max(-texts, 0.0),
            "more_texts": max(texts, 0.0),
            "shorter": max(-chars, 0.0) / 2,
            "longer": max(chars, 0.0) / 2,
            "one_text": _texts(tree, record) < 2,
            "usual_texts": log1p(self.texts) / 3,
            "text_length": log1p(_chars(tree, record) / max(_texts(tree, record), 1)) / 4,
            "count": log(len(group)) / 3,
            "usual_count": log(len(self.records)) / 4,
            "several_nodes": len(record) > 1,
            "lacks": _bit_count(self.usual & ~holds) / 2,
            "adds": _bit_count(holds & ~self.known & _ANY_CONTENT) / 2,
        }
        for name, flag in _CONTENTS.items():
            if self.usual & flag & ~holds:
                features["lacks_" + name] = 1.0
        if style.tag == "tr" and usual.tag == "tr":
            self._compare_rows(node, features)
        self._compare_texts(group, features)
        self._compare_places(group, features)
        features.update(words("record", " ".join(sorted(style.names - usual.names))))
        return features

    def _compare_rows(self, row: int, features: Features) -> None:
        tree = self.tree
        cells = len(self.grid.cells(row))
        features["row"] = 1.0
        features["one_cell"] = cells == 1
        features["other_width"] = cells != len(self.grid.cells(self.example))
        if tree.parent[tree.parent[row]] != tree.parent[tree.parent[self.example]]:
            headers = self.grid.headers(row)
            is_same = headers == self.grid.headers(self.example)
            features["same_headers"] = is_same and len(headers) > 0
            features["other_headers"] = not is_same

    def _compare_texts(self, group: list[Record], features: Features) -> None:
        """A copy of a record says all that the record says; one of its template, only the captions."""
        tree = self.tree
        own = _digests(tree, group[0])
        repeated = copied = 0.0
        for record in self.records[:: len(self.records) // _SAMPLE + 1]:
            if record not in group[:_SAMPLE]:
                share = len(own & _digests(tree, record)) / max(len(own), 1)
                repeated += share
                copied = max(copied, share)
        features["captions"] = repeated / min(len(self.records), _SAMPLE) * 3
        features["copy"] = copied > 0.8
        features["all_the_same"] = len(group) > 1 and own == _digests(tree, group[len(group) - 1])

    def _compare_places(self, group: list[Record], features: Features) -> None:
        tree = self.tree
        node = group[0][0]
        first = self.records[0][0]
        last = self.records[len(self.records) - 1][0]
        features["sibling"] = tree.parent[node] == tree.parent[self.example] or (
            len(self.parents) == 1 and tree.parent[node] in self.parents
        )
        features["first"] = node <= first
        features["last"] = group[len(group) - 1][0] >= last
        between = (tree.end[group[len(group) - 1][0]], first) if node < first else (tree.end[last], node)
        features["distance"] = log1p(self.page.chars_between(between[0], between[1])) / 8
        features["title_between"] = self.page.has_title_between(min(node, first), max(node, first))
        features["heading_between"] = self.page.has_heading_between(between[0], between[1])
        own, usual = tree.ancestors(node), tree.ancestors(self.example)
        apart = set(own) - set(usual)
        features["other_depth"] = len(own) != len(usual)
        features["levels_apart"] = log1p(len(apart)) / 2
        keys = {tree.style(box).key for box in usual}
        features["other_boxes"] = log1p(len([box for box in apart if tree.style(box).key not in keys])) / 2
        around = self.page.of_box(usual[0])
        for name in self.page.of_box(own[0]):
            if name not in around:
                features[name] = 1.0
        if apart:
            features.update(self.page.of_heading(node))


def _may_hold_a_record(tree: Tree, node: int) -> bool:
    is_shown = tree.texts[node] > 0 and not tree.flags[node] & (HIDDEN | TEXT)
    return is_shown and tree.tag(node) not in ("thead", "tfoot")


def _texts(tree: Tree, record: Record) -> int:
    return sum([tree.texts[node] for node in record])


def _chars(tree: Tree, record: Record) -> int:
    return sum([tree.chars[node] for node in record])


def _holds(tree: Tree, record: Record) -> int:
    holds = 0
    for node in record:
        holds |= tree.holds[node]
    return holds


def _digests(tree: Tree, record: Record) -> set[int]:
    digests = set()
    for node in range(record[0], min(tree.end[record[len(record) - 1]], record[0] + _MOST_NODES)):
        if tree.flags[node] & WORDS:
            digests.add(tree.digest[node])
    return digests
