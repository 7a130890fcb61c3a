# cython: infer_types=True
"""What can be said in figures about a candidate, for ranking."""

from math import log, sqrt

from pagegrain.records.candidates import own_sums
from pagegrain.records.extent import Tally
from pagegrain.records.shapes import consensus, overlap, record_shape
from pagegrain.records.siblings import take_turns
from pagegrain.records.signs import (
    are_facets,
    are_properties,
    first_text,
    fragments,
    grouping,
    has_rows_of_notes,
    is_half,
    tininess,
)
from pagegrain.records.surroundings import LONG_TEXT, Surroundings
from pagegrain.tree.styles import (
    BLOCK,
    CELL,
    DIGITS,
    EMPHASIS,
    FIELD,
    HEADING,
    HIDDEN,
    IMAGE,
    LINK,
)
from pagegrain.tree.walk import Tree

SAMPLE = 12  # records that are looked at closely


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
        led += tree.flags[tree.parent[first_text(tree, record[0])]] & (EMPHASIS | LINK) != 0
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
        "ample": min(tally.count / 10, 1.0) * min(fields / 3, 1.0) * (likeness / size) ** 2,
        "one_field": fields < 2,
        "likeness": likeness / size,
        "steadiness": (texts[len(texts) // 5] + 1) / (texts[len(texts) - 1 - len(texts) // 5] + 1),
        "form": controlled / size,
        "evenness": length / max(tally.largest, 1) if tally.count > 2 else 0.5,
        "variety": len(digests) / size,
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
        "table": mode == "rows" or (mode == "run" and tag == "tr" and has_rows_of_notes(tree, sample)),
        "properties": are_properties(tree, tally) and mode != "rows",
        "halves": mode == "" and is_half(tally, rivals),
        "alternating": mode in ("", "node")
        and tally.count > 3
        and take_turns(tree, [one[0] for one in candidate.records[:12]]),
        "facets": are_facets(tree, sample),
        "cell": tree.flags[first] & CELL != 0 and fields < 2 and not pictured,
        "several_nodes": mode in ("run", "line", "paragraph"),
        "mixed": mode == "node",
        "fragments": fragments(tally),
        "grouping": grouping(tree, tally, rivals),
        "tiny": tininess(tree, sample) if tree.rendered else 0.0,
        "prose_before": sqrt(min(page.prose_before(tally.start) / chars, 1.0)),
        "paged": any(
            [
                tally.start - 80 < node < tally.start or tally.stop <= node < tally.stop + 80
                for node in page.pagers
            ]
        ),
        "before_title": tally.stop <= page.title,
        "all_links": in_links > 0.9 and not pictured,
        "after_article": _after_article(page, tally),
        "around": around,
        "hidden": hidden,
        "in_main": in_main,
        "prose_elsewhere": sqrt(page.prose_outside(tally.start, tally.stop) / max(tree.chars[0], 1)),
    }


def _after_article(page: Surroundings, tally: Tally) -> float:
    """How much running text follows the title before the list does, up to that of a short article."""
    if not 0 <= page.title < tally.start:
        return 0.0
    return min((page.prose_before(tally.start) - page.prose_before(page.title)) / max(1500, tally.chars), 1.0)
