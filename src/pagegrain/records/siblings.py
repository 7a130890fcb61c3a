# cython: infer_types=True
"""Sorting a page's elements into pools, and each pool's children into kinds."""

from pagegrain.records.shapes import ALIKE, Kind, kind_of, nearest_kind
from pagegrain.tree.grid import Grid
from pagegrain.tree.shape import NO_SHAPE, consensus, overlap
from pagegrain.tree.styles import BREAK, COLON, DATED, HIDDEN, MONEY, QUESTION, TEXT
from pagegrain.tree.walk import Tree, zeros

MOST_KINDS = 32  # among one pool's children; the rest are all "something else"
_MOST_TAGS = 200  # that are remembered below one pool
_MARKUP = ~(COLON | DATED | MONEY | QUESTION)


def pools(tree: Tree, least_chars: float) -> list[list[int]]:
    """Elements grouped by the tags above them, so that the rows of a grid are looked at together."""
    pool_of = zeros(tree.size)
    chars = zeros(tree.size)  # this and the next three are by pool
    repeats = zeros(tree.size)
    first_below = zeros(tree.size)
    next_beside = zeros(tree.size)
    tags = [""]
    for node in range(1, tree.size):
        if tree.flags[node] & TEXT or tree.texts[node] == 0:
            continue
        tag = tree.tag(node)
        above = pool_of[tree.parent[node]]
        pool = first_below[above]
        passed = 0
        while pool and tags[pool] is not tag and passed < _MOST_TAGS:  # Tags are interned.
            pool = next_beside[pool]
            passed += 1
        if not pool or passed == _MOST_TAGS:
            pool = len(tags)
            tags.append(tag)
            next_beside[pool] = first_below[above]
            first_below[above] = pool
        pool_of[node] = pool
        chars[pool] += tree.bulk(node)
        repeats[pool] |= tree.texts[node] > 1 and (tree.end[node + 1] < tree.end[node] or tag == "tbody")
    kept: list[list[int]] = [[0]]
    kept_as = zeros(len(tags))
    for node in range(1, tree.size):
        pool = pool_of[node]
        if pool and repeats[pool] and chars[pool] >= least_chars:
            if not kept_as[pool]:
                kept_as[pool] = len(kept)
                kept.append([])
            nodes = kept[kept_as[pool]]
            nodes.append(node)
    return kept


def sort_children(tree: Tree, grid: Grid, parents: list[int]) -> tuple[list[list[int]], list[int]]:
    """The children of all the parents by kind, and the children in turn under the parent that has most."""
    kinds: list[Kind] = []
    members: list[list[int]] = []
    longest: list[int] = []
    last_style = None
    last_shape = NO_SHAPE
    nearest = -1
    in_table = tree.tag(parents[0]) in ("tbody", "thead")
    for parent in parents:
        in_turn = []
        child = parent + 1
        while child < tree.end[parent]:
            node = child
            child = tree.end[node]
            if not (tree.has_content(node) or tree.flags[node] & (BREAK | HIDDEN) == BREAK):
                continue
            if in_table and grid.is_header(node):
                continue
            style = tree.style(node)
            shape = tree.shape(node)
            if style is not last_style or not shape.equals(last_shape):
                nearest = nearest_kind(kinds, style, shape)
                last_style = style
                last_shape = shape
            if nearest < 0:
                if len(kinds) == MOST_KINDS:
                    continue
                nearest = len(kinds)
                kinds.append(Kind(style.tag, style.stems, shape))
                members.append([])
            nodes = members[nearest]
            nodes.append(node)
            in_turn.append(node)
        if len(in_turn) > len(longest):
            longest = in_turn
    return members, longest


def _longest(members: list[list[int]]) -> list[int]:
    longest: list[int] = []
    for nodes in members:
        if len(nodes) > len(longest):
            longest = nodes
    return longest


def regrouped(tree: Tree, members: list[list[int]]) -> list[list[int]]:
    """A kind's first node may be an odd one. Sort again by what the commonest kind's nodes share."""
    main = _longest(members)
    if len(main) < 3:
        return members
    tag = tree.tag(main[0])
    others = [nodes for nodes in members if nodes is not main and tree.tag(nodes[0]) is tag]
    if not others:
        return members
    kind = kind_of(tree, main)
    for nodes in others:
        if kind.likeness(tree.style(nodes[0]), tree.shape(nodes[0])) >= ALIKE:
            main += nodes
            nodes.clear()
    main.sort()
    return [nodes for nodes in members if nodes]


def told_apart(tree: Tree, members: list[list[int]], in_turn: list[int]) -> tuple[list[list[int]], list[int]]:
    """The kinds, with one split in two if its nodes take turns at two shapes; and the nodes' tokens."""
    if len(members) == 0:
        return members, []
    main = _longest(members)
    if len(main) >= 6 and take_turns(tree, main[1:25]):
        first_shape, second_shape = (
            consensus([tree.shape(one) for one in main[:24:2]]),
            consensus([tree.shape(one) for one in main[1:24:2]]),
        )
        firsts = [
            one
            for one in main
            if overlap(tree.shape(one), first_shape) >= overlap(tree.shape(one), second_shape)
        ]
        if 0 < len(firsts) < len(main):
            members = [nodes for nodes in members if nodes is not main] + [
                firsts,
                sorted(set(main) - set(firsts)),
            ]
    token_of = {}
    parent = tree.parent[in_turn[0]]
    for token in range(len(members)):
        for node in members[token]:
            if tree.parent[node] == parent:
                token_of[node] = token
    return members, [token_of[node] for node in in_turn]


def take_turns(tree: Tree, nodes: list[int]) -> bool:
    """Whether each node is more like the next but one than like the next, in more than a stripe's colour."""
    turns = 0
    for number in range(len(nodes) - 2):
        node = nodes[number]
        following = nodes[number + 1]
        if tree.texts[node] != tree.texts[following] or (tree.holds[node] ^ tree.holds[following]) & _MARKUP:
            shape = tree.shape(node)
            turns += (
                overlap(shape, tree.shape(nodes[number + 2])) > overlap(shape, tree.shape(following)) + 0.1
            )
    return turns >= 0.7 * (len(nodes) - 2)
