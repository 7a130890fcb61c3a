# cython: infer_types=True
"""Every run of like things on a page that might be its list."""

from array import array
from collections import Counter
from itertools import chain

from pagegrain.records.cuts import Cut, Record, cut_records, of_shape
from pagegrain.records.shapes import (
    Kind,
    consensus,
    kind_of,
    overlap,
    record_shape,
)
from pagegrain.records.siblings import pools, regrouped, sort_children, told_apart
from pagegrain.repeats.engine import find_regions
from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import BLOCK, BREAK, HEADING, TEXT
from pagegrain.tree.walk import Tree

SMALLEST_SHARE = 0.02  # of the page's text, below which a list is not worth a look
LONGEST_UNIT = 16  # nodes in one record
ENGINE_SAMPLE = 120  # children that the engine sees; the rule that it finds then cuts them all
ROWS = Cut("rows")


class Candidate:
    """Records under one or more parents, with the rule that cut them."""

    def __init__(self, parents: list[int], records: list[Record], cut: Cut | None = None) -> None:
        self.parents = parents
        self.records = records
        self.cut = cut  # None for records of one node, until `settle` has worked it out


def find_candidates(tree: Tree, grid: Grid, smallest_share: float = SMALLEST_SHARE) -> list[Candidate]:
    least = smallest_share * tree.chars[0]
    candidates: list[Candidate] = []
    for parents in pools(tree, least):
        members, nodes_in_turn = sort_children(tree, grid, parents)
        members = regrouped(tree, members)
        candidates += _table_rows(tree, grid, parents)
        for nodes in members:
            candidates += _thread(tree, grid, nodes)
            if len(nodes) > 1 and _chars(tree, nodes) >= least and not tree.flags[nodes[0]] & (TEXT | BREAK):
                candidates += _variants(tree, [(node,) for node in nodes], None)
        candidates += _with_relatives(tree, members, least)
        if _chars(tree, parents) < 3 * least:
            continue  # Records of several nodes cost more to find, and a list this small seldom wins.
        members, tokens = told_apart(tree, members, nodes_in_turn)
        if len(tokens) > 2:
            for cut in _cuts(tree, members, tokens):
                candidates += _runs(tree, grid, parents, cut)
    return _distinct(candidates)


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
    style = tree.styles[nodes[0]]
    parent = tree.parent[nodes[0]]
    if not (style.stems or style.tag in ("li", "article")) or parent != tree.parent[nodes[len(nodes) - 1]]:
        return []
    for node in nodes:
        if tree.texts[node] > 3 and tree.shapes[node] & style.bit:
            innermost = node
            for inner in range(node + 1, tree.end[node]):
                if tree.styles[inner] is style and tree.has_content(inner):
                    innermost = inner
            if tree.texts[innermost] < 2 or overlap(tree.shapes[innermost], tree.shapes[node]) < 0.6:
                return []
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
    if not kind.stems and kind.tag != "li":
        return kind.shape.bit_count() > 2 and all([tree.shapes[node] == kind.shape for node in added])
    return all([kind.stems <= tree.styles[node].stems and tree.texts[node] > 0 for node in added])


def _with_relatives(tree: Tree, members: list[list[int]], least_chars: float) -> list[Candidate]:
    """The commonest kind with those that have its tag and class, and hold something else: a mixed list."""
    main = max(members, key=len, default=[])
    if len(main) < 3 or tree.flags[main[0]] & (TEXT | BREAK) or _chars(tree, main) < least_chars:
        return []
    style = tree.styles[main[0]]
    parents = {tree.parent[node] for node in main}
    related = [main]
    for nodes in members:
        other = tree.styles[nodes[0]]
        is_named_alike = not style.stems.isdisjoint(other.stems) or not (style.stems or other.stems)
        if nodes is not main and other.tag == style.tag and is_named_alike:
            nodes = [node for node in nodes if tree.parent[node] in parents and tree.texts[node]]
            if nodes:
                related.append(nodes)
    if len(related) == 1:
        return []
    cut = Cut("node", tuple([kind_of(tree, nodes) for nodes in related]))
    return _variants(tree, sorted([(node,) for nodes in related for node in nodes]), cut)


def _cuts(tree: Tree, members: list[list[int]], tokens: list[int]) -> list[Cut]:
    """Rules for records of several nodes."""
    counts = Counter(tokens)
    recurring = [token for token in counts if counts[token] > 1]
    breaks = [token for token in recurring if tree.flags[members[token][0]] & BREAK]
    if len(recurring) < 2:
        return []
    leads = []
    for region in find_regions(tokens[:ENGINE_SAMPLE], len(members), max_unit=LONGEST_UNIT)[:2]:
        if region.span[1] - region.span[0] >= 1.5 * len(region.units):
            firsts = [
                [token for token in tokens[start:stop] if token not in breaks][:1]
                for start, stop in region.units
            ]
            leads += [token for token, _ in Counter(chain.from_iterable(firsts)).most_common(1)]
    # HTML itself says that a term or a heading starts something, however unlike the things are.
    for token in recurring:
        if tree.flags[members[token][0]] & HEADING or tree.tag(members[token][0]) == "dt":
            leads.append(token)
    leads = [lead for lead in dict.fromkeys(leads) if tree.tag(members[lead][0]) not in ("#text", "dd")]
    if not leads and not breaks:
        return []
    kinds = {token: kind_of(tree, members[token]) for token in recurring if token not in breaks}
    cuts = []
    for lead in leads:
        if lead in kinds:
            # A block that comes now and then among inline records heads a group of them.
            is_inline = not tree.flags[members[lead][0]] & BLOCK
            parts = [
                kinds[token]
                for token in kinds
                if token != lead
                and counts[token]
                >= (0.75 if is_inline and tree.flags[members[token][0]] & BLOCK else 0.25) * counts[lead]
            ]
            if parts:
                cuts.append(Cut("run", (kinds[lead], *parts)))
    if breaks:
        blocks = [kinds[token] for token in kinds if tree.flags[members[token][0]] & BLOCK]
        cuts += [Cut("line"), Cut("paragraph", tuple(blocks))]
    return cuts


def _runs(tree: Tree, grid: Grid, parents: list[int], cut: Cut) -> list[Candidate]:
    records = cut_records(tree, grid, parents, cut)
    if len(records) < 2:
        return []
    shape = consensus([record_shape(tree, record) for record in records[:: len(records) // 15 + 1]])
    cut = Cut(cut.mode, cut.kinds, shape)
    records = of_shape(tree, records, shape)
    if not records:
        return []
    # What follows only some boxes that are records by themselves is an advert, not a part of them.
    lead = records[0][0]
    is_box = (
        tree.flags[lead] & BLOCK
        and tree.texts[lead] > 1
        and tree.tag(lead) in ("div", "article", "li", "section")
    )
    if cut.mode != "line" and sum([len(record) > 1 for record in records]) < (0.85 if is_box else 0.5) * len(
        records
    ):
        return []
    return _variants(tree, records, cut)


def _variants(tree: Tree, records: list[Record], cut: Cut | None) -> list[Candidate]:
    """The records as one list. If several parents hold them: also those of like ones, and of the largest."""
    if not records:
        return []
    only = tree.parent[records[0][0]]
    if only == tree.parent[records[len(records) - 1][0]]:
        return [Candidate([only], records, cut)] if len(records) > 1 else []
    by_parent: dict[int, list[Record]] = {}
    for record in records:
        by_parent.setdefault(tree.parent[record[0]], []).append(record)
    if len(by_parent) == len(records):
        return []
    choices = [list(by_parent)]
    if len(by_parent) > 1:
        sizes = {parent: _chars(tree, [one[0] for one in held]) for parent, held in by_parent.items()}
        largest = max(sizes, key=sizes.__getitem__)
        kin = [parent for parent in by_parent if _are_kin(tree, parent, largest)]
        if len(kin) < len(by_parent):
            choices.append(kin)
        if len(kin) > 1 and sizes[largest] * 3 > sum(sizes.values()):
            choices.append([largest])
    found = [
        Candidate(parents, [one for parent in parents for one in by_parent[parent]], cut)
        for parents in choices
    ]
    return [candidate for candidate in found if len(candidate.records) > len(candidate.parents)]


def _are_kin(tree: Tree, node: int, other: int) -> bool:
    """Whether two nodes of one depth have the same classes all the way up to where they meet."""
    while node != other:
        style = tree.styles[node]
        other_style = tree.styles[other]
        if style.key != other_style.key:
            return False
        node = tree.parent[node]
        other = tree.parent[other]
    return True


def _chars(tree: Tree, nodes: list[int]) -> int:
    total = 0
    for node in nodes:
        total += tree.chars[node]
    return total
