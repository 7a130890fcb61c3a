# cython: infer_types=True
"""What stands above the records and speaks of them: a row of column names, and the headings of groups."""

from collections import Counter

from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import (
    BLOCK,
    CELL,
    DIGITS,
    EMPHASIS,
    HEADING,
    HIDDEN,
    IMAGE,
    LINK,
    TEXT,
    WORDS,
)
from pagegrain.tree.walk import Tree

LONGEST_LABEL = 32
LONGEST_HEADING = 80
_LOOK_BACK = 12  # texts, from a group's first record up to its heading


def find_headers(tree: Tree, grid: Grid, records: list[tuple[int, ...]]) -> tuple[str, dict[int, str]]:
    """The text of a header row that is not marked as one, and the names of the columns."""
    first = records[0][0]
    if len(records[0]) > 1 and tree.tag(first) != "tr":
        return "", {}
    if tree.tag(first) == "tr" and (headers := grid.headers(first)):
        return "", headers
    if _is_header(tree, first, records[1:]):
        return tree.text(first), _column_names(tree, grid, first)
    above = _previous_row(tree, first)
    if above >= 0 and _is_header(tree, above, records):
        return tree.text(above), _column_names(tree, grid, above)
    return "", {}


def _is_header(tree: Tree, row: int, records: list[tuple[int, ...]]) -> bool:
    """Whether a row that has no `th` cells still names the columns of the records below it."""
    if len(records) < 2 or (tree.holds[row] & IMAGE and tree.tag(row) != "tr"):
        return False
    names = _cells(tree, row)
    below = [_cells(tree, record[0]) for record in records[:10] if tree.digest[record[0]] != tree.digest[row]]
    below = [cells for cells in below if len(cells) == len(names)]
    if len(names) < 2 or len(below) < 2 or tree.texts[row] < 2:
        return False
    signs = 0
    for position in range(len(names)):
        name = names[position]
        if not tree.texts[name]:
            continue
        everywhere = DIGITS | LINK
        bold = 0
        for cells in below:
            if tree.texts[cells[position]]:
                everywhere &= tree.holds[cells[position]]
            bold |= tree.holds[cells[position]] & EMPHASIS
            if tree.digest[cells[position]] == tree.digest[name]:
                return False
        if tree.chars[name] > LONGEST_LABEL or (
            tree.holds[name] & everywhere & DIGITS and tree.chars[name] < 4
        ):
            return False
        if tree.holds[name] & everywhere & LINK and not tree.holds[name] & ~bold & EMPHASIS:
            signs -= 1
        signs += everywhere & ~tree.holds[name] != 0 or tree.holds[name] & ~bold & EMPHASIS != 0
    return signs >= (2 if tree.holds[row] & DIGITS or tree.tag(row) != "tr" else 1)


def _column_names(tree: Tree, grid: Grid, header: int) -> dict[int, str]:
    cells = _cells(tree, header)
    return {grid.column.get(cell, n): tree.text(cell) for n, cell in enumerate(cells) if tree.texts[cell]}


def _previous_row(tree: Tree, row: int) -> int:
    earlier = [node for node in tree.children(tree.parent[row])[:8] if node < row and tree.texts[node]]
    return (
        earlier[len(earlier) - 1] if earlier and tree.tag(earlier[len(earlier) - 1]) == tree.tag(row) else -1
    )


def learn_heading(tree: Tree, records: list[tuple[int, ...]]) -> str:
    """The tag and class of the element that heads each group of records, if they come in groups."""
    found: list[dict[str, str]] = []
    for number in range(len(records)):
        texts = _texts_above(tree, records, number)
        if texts or number == 0:
            found.append(texts)
    if len(found) < 2 or len(found) > 0.8 * len(records):
        return ""
    best = ""
    most = 0.0
    for key in found[0]:
        headings = [texts[key] for texts in found if key in texts]
        is_heading = key[0] == "h" and key[1:2].isdigit()
        if len(headings) < 2 or max(Counter(headings).values()) > max(1, 0.5 * len(headings)):
            continue
        if not is_heading and any([len(texts) > 2 for texts in found[1:] if key in texts]):
            continue  # a line of an advert
        share = len(headings) / len(found) + 0.45 * is_heading
        if share > max(most, 0.65):
            best = key
            most = share
    return best


def group_headings(tree: Tree, records: list[tuple[int, ...]], key: str) -> list[str | None]:
    headings = []
    heading = None
    for number in range(len(records)):
        heading = _texts_above(tree, records, number).get(key, heading)
        headings.append(heading)
    return headings


def _cells(tree: Tree, row: int) -> list[int]:
    if tree.tag(row) == "tr":
        return [cell for cell in tree.children(row) if tree.flags[cell] & CELL]
    return [] if tree.flags[row] & TEXT else tree.parts(row)


def _texts_above(tree: Tree, records: list[tuple[int, ...]], number: int) -> dict[str, str]:
    """The short texts between a record and the one before, by their element's style, nearest first."""
    start = records[number][0]
    previous = records[number - 1]
    stop = tree.end[previous[len(previous) - 1]] if number else 0
    texts: dict[str, str] = {}
    looked = 0
    node = start - 1
    while node >= stop and looked < _LOOK_BACK:
        if tree.flags[node] & (TEXT | WORDS) == TEXT | WORDS:
            looked += 1
            is_hidden = False
            holder = node
            while tree.parent[holder] >= stop and tree.end[tree.parent[holder]] <= start:
                holder = tree.parent[holder]
                is_hidden = is_hidden or tree.flags[holder] & HIDDEN != 0
                if tree.flags[holder] & BLOCK:
                    break
            if holder != node and not is_hidden and tree.chars[holder] <= LONGEST_HEADING:
                style = tree.style(holder)
                is_whole = not style.flags & CELL or tree.texts[tree.parent[holder]] == tree.texts[holder]
                box = tree.parent[holder]
                is_advert = (
                    box >= stop
                    and tree.end[box] <= start
                    and tree.holds[box] & IMAGE
                    and not style.flags & HEADING
                )
                if (
                    is_whole
                    and not is_advert
                    and (style.flags & HEADING or not tree.link_chars[holder] or tree.texts[holder] == 1)
                ):
                    texts.setdefault(style.key, tree.text(holder).rstrip(":"))
        node -= 1
    return texts
