# cython: infer_types=True
"""Every run of like things on a page that might be its list."""

from array import array
from bisect import bisect_left

from pagegrain.records.cuts import Cut, Record, cut_records
from pagegrain.records.runs import find_runs
from pagegrain.records.shapes import Kind, kind_of
from pagegrain.records.siblings import pools, regrouped, sort_children
from pagegrain.records.vocabulary import words
from pagegrain.tree.grid import Grid
from pagegrain.tree.shape import overlap
from pagegrain.tree.styles import BREAK, TEXT
from pagegrain.tree.walk import Tree

SMALLEST_SHARE = 0.02  # of the page's text and pictures, below which a list is not worth a look
ROWS = Cut("rows")


class Candidate:
    """Records under one or more parents, with the rule that cut them."""

    def __init__(self, parents: list[int], records: list[Record], cut: Cut | None = None) -> None:
        self.parents = parents
        self.records = records
        self.cut = cut  # None for records of one node, until `settle` has worked it out


def find_candidates(tree: Tree, grid: Grid, smallest_share: float = SMALLEST_SHARE) -> list[Candidate]:
    least = smallest_share * tree.bulk(0)
    candidates: list[Candidate] = []
    for parents in pools(tree, least):
        members, in_turn = sort_children(tree, grid, parents)
        members = regrouped(tree, members)
        candidates += _table_rows(tree, grid, parents)
        for nodes in members:
            if _bulk(tree, nodes) >= least and not tree.flags[nodes[0]] & (TEXT | BREAK):
                candidates += _thread(tree, grid, nodes)
                if _has_siblings(tree, nodes):
                    candidates += _variants(tree, [(node,) for node in nodes], None)
        candidates += _with_relatives(tree, members, least)
        # Records of several nodes cost more to find. A small list seldom wins, nor a few parts a parent.
        if len(in_turn) > 3 + len(parents) // 8 and _bulk(tree, parents) >= 3 * least:
            for records, cut in find_runs(tree, grid, parents, members, in_turn):
                candidates += _variants(tree, records, cut)
    return _distinct(candidates)


def _has_siblings(tree: Tree, nodes: list[int]) -> bool:
    """Most kinds are a field of some records, and so come once under each parent."""
    previous = -1
    for node in nodes:
        if tree.parent[node] == previous:
            return True
        previous = tree.parent[node]
    return False


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    """Of two rules that give the same records, the first."""
    kept: dict[tuple[Record, Record, int], Candidate] = {}
    for candidate in candidates:
        records = candidate.records
        kept.setdefault((records[0], records[len(records) - 1], len(records)), candidate)
    return list(kept.values())


def _table_rows(tree: Tree, grid: Grid, parents: list[int]) -> list[Candidate]:
    """Where a header names the columns and the rows keep to them, what the cells hold does not matter."""
    if tree.tag(parents[0]) != "tbody":
        return []
    by_table: dict[int, list[int]] = {}
    for parent in parents:
        by_table.setdefault(tree.parent[parent], []).append(parent)
    by_headers: dict[tuple[str, ...], list[Record]] = {}
    for sections in by_table.values():
        if tree.texts[tree.parent[sections[0]]] < 4 or not grid.has_header(tree.parent[sections[0]]):
            continue
        records = cut_records(tree, grid, sections, ROWS)
        headers = grid.headers(records[0][0]) if records else {}
        if len(headers) > 1 and len({grid.width(record[0]) for record in records}) == 1:
            by_headers.setdefault(tuple(headers.values()), []).extend(records)
    return [
        Candidate(list(dict.fromkeys([tree.parent[record[0]] for record in records])), records, ROWS)
        for records in by_headers.values()
        if len(records) > 1
    ]


def _thread(tree: Tree, grid: Grid, nodes: list[int]) -> list[Candidate]:
    """Records that hold more of their like: replies, or those after a tag that was never closed."""
    style = tree.style(nodes[0])
    parent = tree.parent[nodes[0]]
    if not (style.stems or style.tag in ("li", "article")) or parent != tree.parent[nodes[len(nodes) - 1]]:
        return []
    for node in nodes:
        if tree.texts[node] > 3 and tree.shape(node).covers(style.bit):
            innermost = node
            for inner in range(node + 1, tree.end[node]):
                if tree.style(inner) is style and tree.has_content(inner):
                    innermost = inner
            if tree.texts[innermost] < 2 or overlap(tree.shape(innermost), tree.shape(node)) < 0.6:
                return []
            if len(nodes) == 1 and 5 * tree.texts[innermost] > 3 * tree.texts[node]:
                return []  # boxes of one class around one thing
            cut = Cut("deep", (kind_of(tree, [innermost]), kind_of(tree, [node])))
            thread = Candidate([parent], cut_records(tree, grid, [parent], cut), cut)
            replies = len([record for record in thread.records if tree.parent[record[0]] != parent])
            is_whole = replies > 1 and min(own_sums(tree, thread.records, tree.texts)) > 1
            return [thread] if is_whole else []
    return []


def own_sums(tree: Tree, records: list[Record], values: "array[int]") -> list[int]:
    """Each record's sum of some measure of the tree, without the records that lie inside it."""
    sums: list[int] = []
    around: list[int] = []  # the numbers of the records that are open
    for number in range(len(records)):
        node = records[number][0]
        while around and tree.end[records[around[len(around) - 1]][0]] <= node:
            around.pop()
        if around:
            sums[around[len(around) - 1]] -= values[node]
        sums.append(values[node])
        around.append(number)
    return sums


def settle(tree: Tree, grid: Grid, candidate: Candidate) -> Candidate:
    """A candidate with its rule, and with the records which that gives: what a wrapper will find."""
    cut = candidate.cut or Cut("node", (kind_of(tree, [record[0] for record in candidate.records]),))
    records = cut_records(tree, grid, candidate.parents, cut) or candidate.records
    if len(candidate.parents) == 1 and cut.mode == "node":
        # Replies, and the rest of a list after a tag that was never closed, lie deeper than the others.
        deep = Cut("deep", cut.kinds)
        more = cut_records(tree, grid, candidate.parents, deep)
        if len(more) > len(records) and _are_more_of_the_same(tree, records, more, cut.kinds[0]):
            return Candidate(candidate.parents, more, deep)
    return Candidate(candidate.parents, records, cut)


def _are_more_of_the_same(tree: Tree, records: list[Record], more: list[Record], kind: Kind) -> bool:
    known = set(records)
    added = [record[0] for record in more if record not in known]
    if len(added) + len(records) != len(more) or min(own_sums(tree, more, tree.texts)) == 0:
        return False
    if len(records) > 3 and _all_hold_some(tree, records, added):
        return False  # Not every post has replies. What every record has is a part of it.
    if any([_is_a_showcase(tree, box) for box in {tree.parent[node] for node in added}]):
        return False
    if not kind.stems and kind.tag != "li":
        return kind.shape.size > 2 and all([tree.shape(node) == kind.shape for node in added])
    return all([kind.stems <= tree.style(node).stems and tree.texts[node] > 0 for node in added])


def _all_hold_some(tree: Tree, records: list[Record], nodes: list[int]) -> bool:
    holders = [one for one in records if bisect_left(nodes, one[0]) < bisect_left(nodes, tree.end[one[0]])]
    return len(holders) >= 0.9 * len(records)


def _is_a_showcase(tree: Tree, box: int) -> bool:
    """Whether a box inside a list shows things from elsewhere, in the list's own design."""
    themes = words("box", " ".join(tree.style(box).classes))
    return "box_slides" in themes or "box_related" in themes


def _with_relatives(tree: Tree, members: list[list[int]], least: float) -> list[Candidate]:
    """The commonest kind with those that have its tag and class, and hold something else: a mixed list."""
    main: list[int] = []
    for nodes in members:
        if (
            len(nodes) > len(main)
            and not tree.flags[nodes[0]] & (TEXT | BREAK)
            and _bulk(tree, nodes) >= least
        ):
            main = nodes
    if len(main) < 3:
        return []
    style = tree.style(main[0])
    parents: set[int] = set()
    related = [main]
    for nodes in members:
        other = tree.style(nodes[0])
        if nodes is main or other.tag is not style.tag:
            continue
        if not (style.stems or other.stems) or not style.stems.isdisjoint(other.stems):
            parents = parents or {tree.parent[node] for node in main}
            nodes = [node for node in nodes if tree.parent[node] in parents and tree.texts[node]]
            if nodes:
                related.append(nodes)
    if len(related) == 1:
        return []
    cut = Cut("node", tuple([kind_of(tree, nodes) for nodes in related]))
    return _variants(tree, sorted([(node,) for nodes in related for node in nodes]), cut)


def _variants(tree: Tree, records: list[Record], cut: Cut | None) -> list[Candidate]:
    """The records as one list. If several parents hold them: also those of like ones, and of the largest."""
    if len(records) < 2:
        return []
    only = tree.parent[records[0][0]]
    if only == tree.parent[records[len(records) - 1][0]]:
        return [Candidate([only], records, cut)]
    groups = _by_parent(tree, records)
    if len(groups) == len(records):
        return []
    largest = groups[0]
    most = total = 0
    for group in groups:
        size = _bulk(tree, [record[0] for record in group.records])
        total += size
        if size > most:
            largest = group
            most = size
    alike = [group for group in groups if _are_placed_alike(tree, group.parents[0], largest.parents[0])]
    choices = [groups]
    if len(alike) < len(groups):
        choices.append(alike)
    if len(alike) > 1 and most * 3 > total:
        choices.append([largest])
    found = []
    for chosen in choices:
        candidate = Candidate([], [], cut)
        for group in chosen:
            candidate.parents += group.parents
            candidate.records += group.records
        if len(candidate.records) > len(candidate.parents):
            found.append(candidate)
    return found


def _by_parent(tree: Tree, records: list[Record]) -> list[Candidate]:
    """The records of one depth, in order, as a candidate for each parent."""
    groups = []
    start = 0
    for stop in range(1, len(records) + 1):
        parent = tree.parent[records[start][0]]
        if stop == len(records) or tree.parent[records[stop][0]] != parent:
            groups.append(Candidate([parent], records[start:stop]))
            start = stop
    return groups


def _are_placed_alike(tree: Tree, node: int, other: int) -> bool:
    """Whether two nodes of one depth have the same classes all the way up to where they meet."""
    while node != other:
        style = tree.style(node)
        other_style = tree.style(other)
        if style.key != other_style.key:
            return False
        node = tree.parent[node]
        other = tree.parent[other]
    return True


def _bulk(tree: Tree, nodes: list[int]) -> int:
    total = 0
    for node in nodes:
        total += tree.bulk(node)
    return total
