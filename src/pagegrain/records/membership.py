"""The last word on which records a list has: pagers and headings go, an opening post comes in."""

from dataclasses import dataclass, replace

from pagegrain.models.model import Features, model
from pagegrain.records.candidates import Candidate
from pagegrain.records.cuts import Cut, Record, cut_records, design_of
from pagegrain.records.lookalikes import Norm
from pagegrain.records.shapes import kind_of, nearest_kind
from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import HEADING
from pagegrain.tree.walk import Tree

LIKELY = 0.5  # the chance from which something is a record
WORTH_A_NOTE = 0.12


@dataclass(frozen=True, slots=True)
class Doubt:
    """Some records that may or may not be of a list."""

    records: list[Record]
    question: str  # the model that answers: "strays" for records that the rule took, or else "lookalikes"
    features: Features


def doubts(norm: Norm, cut: Cut, may_grow: bool) -> list[Doubt]:
    found = [Doubt(group, "strays", norm.features(group)) for group in norm.strays()]
    if may_grow and cut.mode in ("node", "deep", "rows"):
        found += [Doubt(group, "lookalikes", norm.features(group)) for group in norm.lookalikes()]
    # Rows under other headers are other things, however like they look.
    return [one for one in found if one.question == "strays" or not one.features.get("other_headers")]


def reviewed(
    tree: Tree, grid: Grid, settled: Candidate, doubted: list[Doubt]
) -> tuple[Candidate, list[Record]]:
    """A list with its doubts decided, and the records that it leaves out though they may be of it."""
    dropped: set[Record] = set()
    joined: list[list[Record]] = []
    likely: list[Record] = []
    for doubt in doubted:
        chance = model(doubt.question).chance(doubt.features)
        if doubt.question == "strays" and chance < LIKELY and not _keeps_its_title(tree, doubt):
            dropped.update(doubt.records)
        elif doubt.question == "lookalikes" and chance >= LIKELY:
            joined.append(doubt.records)
        if chance >= WORTH_A_NOTE or _is_a_full_sibling(doubt.features):
            likely += doubt.records
    if joined or 0 < len(dropped) < len(settled.records) - 1:
        settled = _with_rule(tree, grid, settled, dropped, joined)
    return settled, sorted(set(likely).difference(settled.records)) if likely else []


def _keeps_its_title(tree: Tree, doubt: Doubt) -> bool:
    """A record may lack all but its heading or its term. What heads a group instead has markup of its own."""
    node, features = doubt.records[0][0], doubt.features
    is_part = features["same_tag"] and features["has_no_others"] == 1 and not features["other_classes"]
    has_title = tree.tag(node) == "dt" or tree.holds[node] & ~tree.flags[node] & HEADING
    return bool(is_part and features["sibling"] and has_title)


def _is_a_full_sibling(features: Features) -> bool:
    """Whatever its markup, a reader sees a record in what stands among them and shows as much."""
    has_as_much = not (features["lacks"] or features["one_text"]) and features["fewer_texts"] < 0.3
    return bool(features["sibling"]) and has_as_much and features["more_texts"] < 0.7 and not features["copy"]


def _with_rule(
    tree: Tree, grid: Grid, settled: Candidate, dropped: set[Record], joined: list[list[Record]]
) -> Candidate:
    """Change the rule to take and to skip what was decided, as far as a rule can, and cut by it again."""
    assert settled.cut is not None
    wanted = {*settled.records, *(record for group in joined for record in group)} - dropped
    kinds = list(settled.cut.kinds)
    for group in joined if settled.cut.mode != "rows" else ():
        nodes = [node for (node,) in group]
        if unknown := [one for one in nodes if nearest_kind(kinds, tree.style(one), tree.shape(one)) < 0]:
            kinds.append(kind_of(tree, unknown))
    if settled.cut.mode == "deep":
        parents = sorted({*settled.parents, *(tree.parent[one[0]] for group in joined for one in group)})
    else:
        parents = sorted({tree.parent[record[0]] for record in wanted})
    cut = replace(settled.cut, kinds=tuple(kinds))
    taken = cut_records(tree, grid, parents, cut)
    skipped = {design_of(tree, one) for one in taken if one not in wanted}
    if skipped:
        skipped -= {design_of(tree, one) for one in wanted}
        cut = replace(cut, skipped=cut.skipped | skipped)
        taken = cut_records(tree, grid, parents, cut)
    is_better = len(wanted.symmetric_difference(taken)) < len(wanted.symmetric_difference(settled.records))
    return Candidate(parents, taken, cut) if is_better else settled
