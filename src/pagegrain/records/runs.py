# cython: infer_types=True
"""Records of several siblings, with no element around each. The repeat engine says what may start one."""

from pagegrain.records.cuts import Cut, Record, cut_records, of_shape
from pagegrain.records.shapes import kind_of, record_shape
from pagegrain.records.siblings import told_apart
from pagegrain.repeats.engine import find_regions
from pagegrain.tree.grid import Grid
from pagegrain.tree.shape import consensus
from pagegrain.tree.styles import BLOCK, BREAK, HEADING, HIDDEN
from pagegrain.tree.walk import Tree

LONGEST_UNIT = 16  # nodes in one record
ENGINE_SAMPLE = 64  # siblings that the engine sees; the rule that it finds then cuts them all
MOST_LEADS = 3


def find_runs(
    tree: Tree, grid: Grid, parents: list[int], members: list[list[int]], in_turn: list[int]
) -> list[tuple[list[Record], Cut]]:
    """`members` are the parents' children by kind, and `in_turn` those of the parent that has most."""
    members, tokens = told_apart(tree, members, in_turn)
    found = []
    for cut in _by_kind(tree, members, tokens, in_turn) + _by_label(tree, tokens, in_turn, len(members)):
        records = cut_records(tree, grid, parents, cut)
        if len(records) > 1 and _are_whole(tree, records, cut.mode):
            shape = consensus([record_shape(tree, one) for one in records[:: len(records) // 15 + 1]])
            found.append((of_shape(tree, records, shape), Cut(cut.mode, cut.kinds, shape, cut.label)))
    return found


def leads_of(tokens: list[int], kinds: int) -> list[int]:
    """The tokens that come once in most units of a repeat, by their first place in it."""
    leads: list[int] = []
    for region in find_regions(tokens[:ENGINE_SAMPLE], kinds, max_unit=LONGEST_UNIT)[:2]:
        units = [tokens[start:stop] for start, stop in region.units]
        if sum(map(len, units)) >= 1.5 * len(units):
            for token in units[0] + units[1]:
                if token not in leads and [unit.count(token) for unit in units].count(1) > 0.6 * len(units):
                    leads.append(token)
    return leads


def _by_kind(tree: Tree, members: list[list[int]], tokens: list[int], in_turn: list[int]) -> list[Cut]:
    counts = [0] * len(members)
    for token in tokens:
        counts[token] += 1
    recurring = [token for token in range(len(members)) if counts[token] > 1]
    parts = [token for token in recurring if not tree.flags[members[token][0]] & BREAK]
    has_breaks = 0 < len(parts) < len(recurring)
    is_spaced = len(parts) > 0 and _has_spacers(tree, in_turn)
    leads = []
    if len(parts) > 1:
        # To the engine, what only ever comes between like things is an interruption. It may be their title.
        opening = [token for token in tokens[:LONGEST_UNIT] if token in parts][:1]
        opening = [token for token in opening if len(tokens) <= 6 * counts[token] <= 4 * len(tokens)]
        leads = opening + [token for token in leads_of(tokens, len(members)) if token in parts]
        leads = [lead for lead in leads if tree.tag(members[lead][0]) not in ("#text", "dd")][:MOST_LEADS]
        # HTML itself says that a term or a heading starts something, however unlike the things are.
        titles = [
            one for one in parts if tree.flags[members[one][0]] & HEADING or tree.tag(members[one][0]) == "dt"
        ]
        leads = list(dict.fromkeys(leads + titles))
    if not (leads or has_breaks or is_spaced):
        return []
    kinds = {token: kind_of(tree, members[token]) for token in parts}
    cuts = []
    for lead in leads:
        # A block that comes now and then among inline records heads a group of them.
        is_inline = not tree.flags[members[lead][0]] & BLOCK
        others = []
        for token in parts:
            least = 0.75 if is_inline and tree.flags[members[token][0]] & BLOCK else 0.25
            if token != lead and counts[token] >= least * counts[lead]:
                others.append(kinds[token])
        if others:
            cuts.append(Cut("run", (kinds[lead], *others)))
    if has_breaks:
        cuts.append(Cut("line"))
    if has_breaks or is_spaced:
        cuts.append(
            Cut("paragraph", tuple([kinds[one] for one in parts if tree.flags[members[one][0]] & BLOCK]))
        )
    return cuts


def _has_spacers(tree: Tree, siblings: list[int]) -> bool:
    """Whether empty blocks, such as blank rows, part the siblings into a few at a time."""
    gaps = 0
    for number in range(1, len(siblings)):
        between = tree.end[siblings[number - 1]]
        gaps += (
            between < siblings[number]
            and tree.flags[between] & (BLOCK | HIDDEN) == BLOCK
            and not tree.chars[between]
        )
    return gaps > 1 and 1.8 * gaps <= len(siblings) <= LONGEST_UNIT * gaps


def _by_label(tree: Tree, tokens: list[int], siblings: list[int], kinds: int) -> list[Cut]:
    """Where the siblings are all alike, what repeats is the labels that they start with."""
    siblings = siblings[:ENGINE_SAMPLE]
    if len(siblings) < 6:
        return []
    firsts = [tree.first_text(node) for node in siblings]
    starts = [tree.digest[first] if tree.texts[first] and tree.chars[first] < 30 else 0 for first in firsts]
    counts: dict[int, int] = {}
    for start in starts:
        counts[start] = counts.get(start, 0) + 1
    labels = [start for start, count in counts.items() if start and count > 1]
    if len(labels) < 2:
        return []
    labelled = []
    for number in range(len(siblings)):
        start = starts[number]
        labelled.append(kinds + labels.index(start) if start and counts[start] > 1 else tokens[number])
    for lead in leads_of(labelled, kinds + len(labels)):
        if lead >= kinds:
            return [Cut("labelled", label=tree.text(firsts[labelled.index(lead)]))]
    return []


def _are_whole(tree: Tree, records: list[Record], mode: str) -> bool:
    # What follows only some boxes that are records by themselves is an advert, not a part of them.
    lead = records[0][0]
    is_box = tree.texts[lead] > 1 and tree.tag(lead) in ("div", "article", "li", "section")
    joined = len([record for record in records if len(record) > 1])
    return mode == "line" or joined >= (0.85 if is_box else 0.5) * len(records)
