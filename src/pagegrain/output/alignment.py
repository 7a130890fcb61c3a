"""Regions of a sequence as text, with their units drawn under one another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pagegrain.output.terminal import counted, safe
from pagegrain.repeats.region import Region

UNITS_SHOWN = 12
_GAP = "-"
_VISIBLE = str.maketrans({"\n": "↵", "\t": "→"})


def region_lines(
    number: int, region: Region, kinds: Sequence[str], texts: Sequence[str], *, joiner: str, width: int
) -> Iterator[str]:
    """A heading, then the first units: aligned if they fit in `width`, else the start of each one's text.

    `kinds` are the tokens as they were compared, and `texts` as they are to be read.
    """
    from rich.cells import cell_len, set_cell_size

    start, stop = region.span
    depth = f", nested at depth {region.depth}" if region.depth else ""
    size = counted(len(region.units), "unit")
    yield f"Region {number}: {size} at {start}:{stop}, score {region.score:.1f}{depth}"
    units = region.units[:UNITS_SHOWN]
    bounds = [f"{start}:{stop}" for start, stop in units]
    margin = max(map(len, bounds)) + 2
    room = max(10, width - margin - 2)

    lines = []
    if all(stop - start <= room for start, stop in units):
        rows = []
        for (start, stop), row in zip(units, replace(region, units=units).aligned(kinds), strict=True):
            shown = (_visible(texts[place] or kinds[place]) for place in range(start, stop))
            rows.append([_GAP if kind is None else next(shown) for kind in row])
        sizes = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        if sum(sizes) + len(joiner) * (len(sizes) - 1) <= room:
            lines = [joiner.join(map(set_cell_size, row, sizes)) for row in rows]
    if not lines:
        for start, stop in units:
            line = _visible(joiner.join(filter(None, texts[start:stop])) or joiner.join(kinds[start:stop]))
            lines.append(line if cell_len(line) <= room else set_cell_size(line, room - 1) + "…")
    for label, line in zip(bounds, lines, strict=True):
        yield f"{label:>{margin}}  {line}".rstrip()
    if more := len(region.units) - len(units):
        yield f"  and {more:,} more"


def _visible(text: str) -> str:
    return safe(text).translate(_VISIBLE)
