"""What a user should know before trusting a list's rows."""

from pagegrain.records.cuts import Record
from pagegrain.records.ranking import Ranked
from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import DIGITS
from pagegrain.tree.unfolding import COMMENT_TAG
from pagegrain.tree.walk import Tree

CLOSE = 0.12  # of the winner's confidence, from which another list is a rival
_LONGEST_QUOTE = 50


def on_left_out(tree: Tree, left_out: list[Record]) -> list[str]:
    if not left_out:
        return []
    example = _quoted(tree, left_out[0])
    said = (
        f"1 item that is like the records is left out: {example}."
        if len(left_out) == 1
        else f"{len(left_out):,} items that are like the records are left out, such as {example}."
    )
    return [f"{said} To choose the records yourself, use --records CSS."]


def on_rival(tree: Tree, ranked: list[Ranked], records: list[Record]) -> list[str]:
    """Of another list that came close to the first. `records` are those that the first ended up with."""
    winner = ranked[0]
    for rival in ranked[1:]:
        others = rival.candidate.records
        if rival.confidence < max(CLOSE * winner.confidence, 0.08) or rival.extent.is_much_like(
            winner.extent
        ):
            continue
        if others[0] not in records:
            return [
                f"Another list is nearly as likely to be the main one: {len(others):,} rows, "
                f"from {_quoted(tree, others[0])}. `pagegrain regions` shows both."
            ]
    return []


def on_table(tree: Tree, grid: Grid, records: list[Record]) -> list[str]:
    last = records[-1][0]
    if tree.tag(last) != "tr":
        return []
    notes = []
    if any(tree.tag(box) == COMMENT_TAG for box in tree.ancestors(last)):
        notes.append(
            "The table stands in a comment of the page. A script may show it, or it may be out of date."
        )
    for section in tree.children(max(tree.parent[tree.parent[last]], 0)):
        if tree.tag(section) == "tfoot" and section != tree.parent[last]:
            totals = [
                row for row in tree.children(section) if tree.holds[row] & DIGITS and len(grid.cells(row)) > 1
            ]
            notes += [f"The table's footer is left out: {_quoted(tree, (row,))}." for row in totals[:1]]
    return notes


def _quoted(tree: Tree, record: Record) -> str:
    text = tree.text_of(record)
    return repr(text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…")
