# cython: infer_types=True
"""What can be said in figures about a candidate, for ranking."""

import re
from functools import lru_cache
from math import log, sqrt

from pagegrain.records.lists.candidates import Candidate, own_sums, take_turns
from pagegrain.records.lists.shapes import consensus, overlap, record_shape
from pagegrain.records.page.styles import (
    BLOCK,
    CELL,
    DIGITS,
    EMPHASIS,
    FIELD,
    HEADING,
    HIDDEN,
    IMAGE,
    LINK,
    TEXT,
)
from pagegrain.records.page.tree import Tree, zeros
from pagegrain.sources.markup import Element
from pagegrain.sources.page import BOX_ATTRIBUTE

SAMPLE = 16  # records that are looked at closely
AMPLE_AREA = 20_000  # square pixels
LONG_TEXT = 90  # characters from which a text is running prose

_ENDS_IN_A_COUNT = re.compile(r"\((?!(?:19|20)\d\d)[\d.,]+\)$").search
_AROUND_TAGS = frozenset(["nav", "header", "footer", "aside", "dialog", "menu"])
_AROUND_NAMES = re.compile(
    r"nav(?!er)|menu|footer|side-?_?bar|breadcrumb|filter|facet|pagina|pager|related|recommend|similar|"
    r"popular|trending|cookie|consent|modal|dropdown|carousel|slider|swiper|contentinfo|complementary"
)


class Tally:
    """A candidate's totals."""

    def __init__(self, tree: Tree, candidate: Candidate) -> None:
        self.candidate = candidate
        self._add_up(tree, candidate)

    def _add_up(self, tree: Tree, candidate: Candidate) -> None:
        self.count = len(candidate.records)
        self.chars = 0
        self.link_chars = 0
        self.texts = 0
        self.largest = 0
        self.start = self.stop = candidate.records[0][0]
        self.is_thread = False
        for record in candidate.records:
            chars = 0
            for node in record:
                if node < self.stop:
                    self.is_thread = True
                    break
                chars += tree.chars[node]
                self.link_chars += tree.link_chars[node]
                self.texts += tree.texts[node]
                self.stop = tree.end[node]
            self.chars += chars
            self.largest = max(self.largest, chars)
        if self.is_thread:
            self.largest = max(own_sums(tree, candidate.records, tree.chars))
        self.depth = 0
        self.sameness = 0.0
        # A first guess that costs nothing: much text, evenly spread, not all of it links.
        in_links = self.link_chars / max(self.chars, 1)
        self.promise = (self.chars - self.largest) * (1.2 - in_links) * min(self.count, 6)

    def look_closer(self, tree: Tree) -> None:
        self.depth = len(tree.ancestors(self.start))
        self.sameness = _sameness(tree, self.candidate.records)

    def overlaps(self, other: "Tally") -> bool:
        return self.start < other.stop and other.start < self.stop

    def is_much_like(self, other: "Tally") -> bool:
        return self.overlaps(other) and self.count < 2.5 * other.count and other.count < 2.5 * self.count


def _sameness(tree: Tree, records: list[tuple[int, ...]]) -> float:
    """How alike each record is to the next under the same parent."""
    total = 0.0
    compared = 0
    for number in range(1, min(len(records), 12)):
        node = records[number][0]
        previous = records[number - 1][0]
        if tree.parent[node] == tree.parent[previous]:
            compared += 1
            if tree.shapes[node]:
                total += overlap(tree.shape_with_root(node), tree.shape_with_root(previous)) ** 2
    return total / max(compared, 1)


class Surroundings:
    """What the whole page says about the lists on it."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._around: dict[int, bool] = {}
        self._prose_before = zeros(tree.size + 1)
        self.title = -1  # the first h1
        self.pagers: list[int] = []
        head = tree.element(0).previous_siblings
        kinds = [
            meta
            for one in head
            if isinstance(one, Element)
            for meta in one.select('meta[property="og:type"]')
        ]
        self.is_of_one_item = any([meta.attr("content") in ("article", "product") for meta in kinds])
        self._scan(tree)

    def _scan(self, tree: Tree) -> None:
        self.content_chars = tree.chars[0]  # without the menus and the footer, where tags tell them
        around_until = 0
        prose = 0
        hidden_until = 0
        for node in range(tree.size):
            flags = tree.flags[node]
            if flags & HIDDEN:
                hidden_until = max(hidden_until, tree.end[node])
            elif node >= hidden_until:
                if flags & TEXT:
                    parent = tree.parent[node]
                    if tree.chars[node] >= LONG_TEXT or (
                        tree.chars[parent] >= LONG_TEXT and tree.tag(parent) == "p"
                    ):
                        prose += tree.chars[node]
                    elif tree.chars[node] == 1 and flags & DIGITS and _is_pager(tree, node):
                        self.pagers.append(node)
                elif flags & BLOCK and node >= around_until and tree.tag(node) in _AROUND_TAGS:
                    if tree.parent[node] == 0 or tree.tag(node) == "nav":
                        self.content_chars -= tree.chars[node]
                        around_until = tree.end[node]
                elif flags & HEADING and self.title < 0 and tree.tag(node) == "h1":
                    self.title = node
            self._prose_before[node + 1] = prose

    def chars_between(self, start: int, stop: int) -> int:
        tree = self._tree
        chars = 0
        while start < stop:
            if tree.end[start] > stop:
                start += 1
            else:
                chars += 0 if tree.flags[start] & HIDDEN else tree.chars[start] - tree.link_chars[start]
                start = tree.end[start]
        return chars

    def prose_before(self, node: int) -> int:
        return self._prose_before[node]

    def prose_outside(self, start: int, stop: int) -> int:
        return self._prose_before[self._tree.size] - self._prose_before[stop] + self._prose_before[start]

    def is_around(self, node: int) -> bool:
        """Whether a node is named as something around the content: a menu, a footer, a side bar."""
        if node not in self._around:
            tree = self._tree
            element = tree.element(node)
            names = f"{element.attr('class')} {element.attr('id')} {element.attr('role')}"
            # A page's outer boxes carry names such as "has-sidebar".
            self._around[node] = tree.tag(node) in _AROUND_TAGS or (
                tree.chars[node] < 0.6 * tree.chars[0] and _names_surroundings(names)
            )
        return self._around[node]


@lru_cache(maxsize=1024)
def _names_surroundings(names: str) -> bool:
    return _AROUND_NAMES.search(names.lower()) is not None


def _is_pager(tree: Tree, node: int) -> bool:
    """Whether a text is the link "2", after a "1"."""
    if (
        tree.text(node) != "2"
        or not (tree.flags[tree.parent[node]] | tree.flags[tree.parent[tree.parent[node]]]) & LINK
    ):
        return False
    for earlier in range(node - 1, max(node - 12, 0), -1):
        if tree.flags[earlier] & TEXT and tree.flags[earlier] & DIGITS:
            return tree.text(earlier).strip("[]| ") == "1"
    return False


def measure(tree: Tree, page: Surroundings, tally: Tally, rivals: list[Tally]) -> dict[str, float]:
    """A candidate's features, each from 0 to about 1. `ranking.WEIGHTS` says what each one means."""
    candidate = tally.candidate
    sample = candidate.records[:: tally.count // SAMPLE + 1]
    size = float(len(sample))
    shapes, texts, digests = [], [], set()
    linked = pictured = headed = numbered = controlled = led = 0
    for record in sample:
        holds = count = digest = 0
        for node in record:
            holds |= tree.holds[node]
            count += tree.texts[node]
            digest += tree.digest[node]
        led += tree.flags[tree.parent[_first_text(tree, record[0])]] & (EMPHASIS | LINK) != 0
        linked += holds & LINK != 0
        pictured += holds & IMAGE != 0
        headed += holds & HEADING != 0
        numbered += holds & DIGITS != 0
        controlled += holds & FIELD != 0 and count < 4
        texts.append(count)
        digests.add(digest)
        shapes.append(record_shape(tree, record))
    typical = consensus(shapes)
    likeness = 0.0
    for shape in shapes:
        likeness += overlap(shape, typical)
    if tally.is_thread:
        texts = own_sums(tree, candidate.records, tree.texts)
    texts.sort()
    fields = texts[(len(texts) - 1) // 2]

    first = sample[len(sample) // 2][0]
    around = hidden = in_main = False
    for ancestor in tree.ancestors(first):
        around = around or page.is_around(ancestor)
        hidden = hidden or tree.flags[ancestor] & HIDDEN != 0
        in_main = in_main or tree.tag(ancestor) == "main"
    chars = max(tally.chars, 1)
    length = chars / tally.count
    in_links = tally.link_chars / chars
    running = min((page.prose_before(tally.stop) - page.prose_before(tally.start)) / chars, 1.0)
    tag = tree.tag(first)
    mode = "" if candidate.cut is None else candidate.cut.mode
    is_flow = (
        tag in ("p", "#text", "blockquote") or not tree.flags[first] & BLOCK or tree.flags[first] & HEADING
    )
    return {
        "share": sqrt(min(chars / max(tree.chars[0], 1), 1.0)),
        "lead": min(tally.promise / max(rivals[0].promise, 1.0), 1.0),
        "count": log(min(tally.count, 40)) / log(40),
        "pair": tally.count == 2,
        "alone": min(chars / max(page.content_chars, 1), 1.0) ** 3 * (fields > 1),
        "fields": log(min(max(fields, 1), 6)) / log(6),
        "one_field": fields < 2,
        "likeness": likeness / size,
        "steadiness": (texts[len(texts) // 5] + 1) / (texts[len(texts) - 1 - len(texts) // 5] + 1),
        "form": controlled / size,
        "evenness": length / max(tally.largest, 1) if tally.count > 2 else 0.5,
        "variety": len(digests) / size,
        "linked": linked / size,
        "pictured": pictured / size,
        "numbered": numbered / size,
        "menu": in_links * max(0.0, 1 - chars / max(tally.texts, 1) / 40) if in_links > 0.7 else 0.0,
        "prose": max(min(chars / max(tally.texts, 1) / LONG_TEXT, 1.0), running) * (1 - led / size)
        if is_flow
        else 0.0,
        "sections": mode == "run"
        and tree.flags[first] & HEADING != 0
        and linked * 2 < size
        and (running > 0.3 or chars > 60 * tally.texts),
        "running": running**4 * (1 - headed / size),
        "one_item": page.is_of_one_item,
        "table": mode == "rows" or (mode == "run" and tag == "tr" and _has_rows_of_notes(tree, sample)),
        "properties": _are_properties(tree, tally) and mode != "rows",
        "second": _is_second(tree, tally, rivals),
        "halves": mode == "" and _is_half(tally, rivals),
        "alternating": mode in ("", "node")
        and tally.count > 3
        and take_turns(tree, [one[0] for one in candidate.records[:12]]),
        "facets": _are_facets(tree, sample),
        "cell": tree.flags[first] & CELL != 0 and fields < 2 and not pictured,
        "several_nodes": mode in ("run", "line", "paragraph"),
        "mixed": mode == "node",
        "fragments": _fragments(tally),
        "partial": _partial(tally, rivals),
        "grouping": _grouping(tree, tally, rivals),
        "tiny": _tininess(tree, sample) if tree.rendered else 0.0,
        "prose_before": sqrt(min(page.prose_before(tally.start) / chars, 1.0)),
        "paged": any(
            [
                tally.start - 80 < node < tally.start or tally.stop <= node < tally.stop + 80
                for node in page.pagers
            ]
        ),
        "before_title": tally.stop <= page.title,
        "near_title": 0 <= page.title < tally.start and page.chars_between(page.title, tally.start) < 600,
        "all_links": in_links > 0.9 and not pictured,
        "after_article": _after_article(page, tally),
        "around": around,
        "hidden": hidden,
        "in_main": in_main,
        "holds_title": tally.start <= page.title < tally.stop,
        "prose_elsewhere": sqrt(page.prose_outside(tally.start, tally.stop) / max(tree.chars[0], 1)),
    }


def _is_second(tree: Tree, tally: Tally, rivals: list[Tally]) -> bool:
    """Whether a list of such records, not much shorter, comes earlier on the page."""
    for other in rivals:
        if other.start < tally.start and tree.styles[other.start] is tree.styles[tally.start]:
            if other.depth == tally.depth and other.count > tally.count / 2 and other.texts > tally.texts / 2:
                return True
    return False


def _is_half(tally: Tally, rivals: list[Tally]) -> bool:
    """Whether records are each one node of another candidate's records of several."""
    for other in rivals:
        is_same_run = (
            other.depth == tally.depth and other.overlaps(tally) and len(other.candidate.records[0]) > 1
        )
        if (
            is_same_run
            and other.texts > 1.2 * tally.texts
            and abs(other.count - tally.count) <= 0.2 * tally.count
        ):
            return True
    return False


def _has_rows_of_notes(tree: Tree, sample: list[tuple[int, ...]]) -> bool:
    """Whether records are a row of cells, with a row of one wide cell below."""
    for record in sample:
        if len(record) > 1 and len([cell for cell in tree.children(record[1]) if tree.has_content(cell)]) > 1:
            return False
    return len(tree.children(sample[0][0])) > 1


def _are_properties(tree: Tree, tally: Tally) -> bool:
    """Whether records are each a name and its value: the fields of one thing, or of several."""
    records = tally.candidate.records
    if len(tally.candidate.parents) > 1 and tally.texts < 2.5 * tally.count and _are_labelled(tree, records):
        return True
    for record in records[:6]:
        node = _first_text(tree, record[0])
        is_name = tree.text(node).endswith(":") or tree.tag(tree.parent[node]) == "th"
        is_name = is_name or (
            tree.tag(record[0]) == "dt"
            and 2 < tally.count < 12
            and tally.texts == 2 * tally.count
            and tally.chars < 24 * tally.count
        )
        if not is_name or tree.texts[record[0]] > 2:
            return False
    return True


def _are_facets(tree: Tree, sample: list[tuple[int, ...]]) -> bool:
    """Whether records are each a short link or a check box, and a count."""
    for record in sample:
        node = record[0]
        if (
            len(record) > 1
            or tree.texts[node] > 2
            or tree.chars[node] > 40
            or not tree.holds[node] & (LINK | FIELD)
        ):
            return False
        if not _ENDS_IN_A_COUNT(tree.text(node)):
            return False
    return True


def _first_text(tree: Tree, node: int) -> int:
    last = tree.end[node] - 1
    while not tree.flags[node] & TEXT and node < last:
        node += 1
    return node


def _after_article(page: Surroundings, tally: Tally) -> float:
    """How much running text follows the title before the list does, up to that of a short article."""
    if not 0 <= page.title < tally.start:
        return 0.0
    return min((page.prose_before(tally.start) - page.prose_before(page.title)) / max(1500, tally.chars), 1.0)


def _fragments(tally: Tally) -> float:
    """Whether many parents have the same few records each, and those differ by their place in the parent."""
    parents = len(tally.candidate.parents)
    return min(3.0 * parents / tally.count, 1.0) * (1.0 - 0.9 * tally.sameness) if parents > 2 else 0.0


def _partial(tally: Tally, rivals: list[Tally]) -> float:
    """The share of a longer list of like records that a candidate leaves out."""
    most = 0.0
    for other in rivals:
        if (
            other.count > tally.count
            and other.depth == tally.depth
            and other.start <= tally.start < tally.stop <= other.stop
        ):
            sizes = tally.texts * other.count / max(other.texts * tally.count, 1)
            if 0.6 < sizes < 1.6:
                most = max(most, sqrt(1 - tally.count / other.count))
    return most


def _tininess(tree: Tree, sample: list[tuple[int, ...]]) -> float:
    """On a rendered page: 0 where a list takes a good part of a screen, rising to 1 where it takes none."""
    area = 0.0
    for record in sample:
        for node in record:
            box = (
                tree.element(tree.parent[node] if tree.flags[node] & TEXT else node).attr(BOX_ATTRIBUTE) or ""
            ).split()
            if len(box) == 2 and box[0].isdecimal() and box[1].isdecimal():
                area += float(box[0][:6]) * float(box[1][:6])
            elif not box:
                area += AMPLE_AREA / 10  # An element with `display: contents` has no box of its own.
    for ancestor in tree.ancestors(sample[0][0]):
        # A box with no height or no width mostly lets its content overflow; a small one clips it.
        box = (tree.element(ancestor).attr(BOX_ATTRIBUTE) or "").split()
        if len(box) == 2 and all([side.isdecimal() and 0 < int(side[:6]) < 40 for side in box]):
            return 1.0
    return max(0.0, 1 - sqrt(area / AMPLE_AREA))


def _grouping(tree: Tree, outer: Tally, rivals: list[Tally]) -> float:
    """How much of a candidate's text is in the records of a longer list, of which it only makes groups."""
    most = 0.0
    for inner in rivals:
        if inner.count < 2 * outer.count or inner.start <= outer.start or inner.stop > outer.stop:
            continue
        # Beside its members a group has a heading at most, and they are alike; a record's fields differ.
        is_rich = inner.texts >= 2 * inner.count or tree.holds[inner.start] & IMAGE != 0
        if not is_rich or outer.texts - inner.texts > 3 * outer.count or inner.sameness < 0.75:
            continue
        if (inner.count > 2 * outer.count or inner.sameness > 0.9) and not _are_labelled(
            tree, inner.candidate.records
        ):
            most = max(most, min(inner.chars / max(outer.chars, 1), 1.0) ** 2)
    return most


def _are_labelled(tree: Tree, records: list[tuple[int, ...]]) -> bool:
    """Whether the same few texts start the records by turns, as labels start the fields of a larger record."""
    starts = []
    for record in records[:40]:
        starts.append(tree.digest[_first_text(tree, record[0])])
    changes = 0
    for number in range(1, len(starts)):
        changes += starts[number] != starts[number - 1]
    return len(set(starts)) < 0.6 * len(starts) and changes > 0.7 * (len(starts) - 1)
