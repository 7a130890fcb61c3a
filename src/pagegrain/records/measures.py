# cython: infer_types=True
"""What a candidate's own records are like, in figures for the ranking's model."""

from collections.abc import Sequence

from pagegrain.models.arithmetic import log, log1p, sqrt
from pagegrain.models.scorecard import Scorecard
from pagegrain.records.candidates import own_sums
from pagegrain.records.cuts import Record
from pagegrain.records.extent import Extent
from pagegrain.records.shapes import record_shape
from pagegrain.records.siblings import take_turns
from pagegrain.sources.page import BOX_ATTRIBUTE
from pagegrain.tree.shape import consensus, overlap
from pagegrain.tree.styles import (
    BLOCK,
    CELL,
    COLON,
    CONTROL,
    DATED,
    DIGITS,
    EMPHASIS,
    FIELD,
    HEADING,
    HIDDEN,
    IMAGE,
    LINK,
    MONEY,
    QUESTION,
    TEXT,
    WORDS,
)
from pagegrain.tree.walk import Tree
from pagegrain.values.forms import has_digit

AMPLE_AREA = 20_000  # square pixels
_MOST_NODES = 200  # that are looked at in one record


def measure(tree: Tree, extent: Extent, card: Scorecard) -> None:
    """Add features that run from 0 to about 1."""
    _sizes(tree, extent, card)
    _contents(tree, extent, card)
    _texts(tree, extent, card)
    _markup(tree, extent, card)
    _links(tree, extent, card)


def _sizes(tree: Tree, extent: Extent, card: Scorecard) -> None:
    texts = []
    for record in extent.sample:
        count = 0
        for node in record:
            count += tree.texts[node]
        texts.append(count)
    if extent.is_thread:
        texts = own_sums(tree, extent.candidate.records, tree.texts)
    texts.sort()
    last = len(texts) - 1
    chars = max(extent.chars, 1)
    fields = texts[last // 2]
    card.put("count", log(min(extent.count, 60)) / 4)
    card.put("pair", extent.count == 2)
    card.put("fields", log1p(min(fields, 60)) / 4)
    card.put("one_field", fields < 2)
    card.put("steadiness", (texts[len(texts) // 5] + 1) / (texts[last - len(texts) // 5] + 1))
    card.put("poorest", (texts[0] + 1) / (fields + 1))
    card.put("evenness", chars / extent.count / max(extent.largest, 1) if extent.count > 2 else 0.5)
    card.put("length", log1p(chars / extent.count) / 8)
    card.put("text_length", log1p(chars / max(extent.texts, 1)) / 6)
    card.put("pictures", log1p(extent.pictures / extent.count) / 3)
    in_links = extent.link_chars / chars
    card.put("in_links", in_links)
    card.put("menu", in_links * max(0.0, 1 - chars / max(extent.texts, 1) / 40) if in_links > 0.7 else 0.0)


def _markup(tree: Tree, extent: Extent, card: Scorecard) -> None:
    candidate = extent.candidate
    shapes = [record_shape(tree, record) for record in extent.sample]
    typical = consensus(shapes)
    likeness = 0.0
    for shape in shapes:
        likeness += overlap(shape, typical) / len(shapes)
    record = extent.sample[len(extent.sample) // 2]
    node = record[0]
    tag = tree.tag(node)
    mode = "like" if candidate.cut is None else candidate.cut.mode
    boxed = 0
    for parent in candidate.parents:
        boxed += tree.chars[parent]
    card.put("likeness", likeness)
    card.put("sameness", extent.sameness)
    card.put("variety_of_parts", log1p(typical.size) / 4)
    card.put("ample", min(extent.count / 10, 1.0) * min(extent.texts / extent.count / 3, 1.0) * likeness**2)
    card.put("cut_" + mode, 1.0)
    card.put("tag_" + ("heading" if tree.flags[node] & HEADING else tag), 1.0)
    card.put("inline", not tree.flags[node] & BLOCK)
    card.put("several_nodes", log(len(record)) / 2)
    card.put("cell", tree.flags[node] & CELL != 0 and extent.texts < 2 * extent.count and not extent.pictures)
    card.put("parents", log(len(candidate.parents)) / 4)
    card.put("few_a_parent", len(candidate.parents) / extent.count)
    card.put("covering", min(extent.chars / max(boxed, 1), 1.0))
    card.put("classed", len(tree.style(node).stems) > 0)
    if len(record) == 1 and extent.count > 3:
        card.put("alternating", take_turns(tree, [one[0] for one in candidate.records[:10]]))
    if len(record) > 1:
        # Records that start at the wrong sibling leave the last one short, and something before the first.
        last = candidate.records[extent.count - 1]
        card.put(
            "ragged_end", 1 - overlap(record_shape(tree, last), typical) * min(len(last) / len(record), 1.0)
        )
        card.put("orphan", _follows_a_part(tree, extent.start, record[len(record) - 1]))
    if 1 < len(candidate.parents) <= 12:
        card.put("copies", _copies(tree, candidate.records[:_MOST_NODES]))
    if tag == "tr" and len(record) > 1:
        card.put("row_of_notes", len(tree.parts(record[1])) < len(tree.parts(node)))


def _follows_a_part(tree: Tree, start: int, part: int) -> bool:
    """Whether the sibling before a list's first record is like the last part of its records."""
    before = start - 1
    while before > tree.parent[start] and not (
        tree.parent[before] == tree.parent[start] and tree.texts[before]
    ):
        before -= 1
    return tree.style(before) is tree.style(part) and overlap(tree.shape(before), tree.shape(part)) > 0.6


def _copies(tree: Tree, records: list[Record]) -> float:
    """The share of records whose longest text or first link stands under an earlier parent too."""
    texts, links = [], []
    for record in records:
        start = longest = record[0]
        most = 0
        address = None
        for node in range(start, min(tree.end[start], start + 60)):
            if tree.flags[node] & WORDS and tree.chars[node] > most:
                longest = node
                most = tree.chars[node]
            elif tree.flags[node] & LINK and address is None:
                address = tree.element(node).attr("href")
        texts.append(tree.digest[longest])
        links.append(address or start)
    return max(_seen_again(tree, records, texts), _seen_again(tree, records, links))


def _seen_again(tree: Tree, records: list[Record], marks: Sequence[object]) -> float:
    """As in a second view of one list. A few marks that all records share tell nothing."""
    firsts: dict[object, int] = {}
    copies = 0
    for number in range(len(records)):
        first = firsts.setdefault(marks[number], number)
        copies += first < number - 1 and tree.parent[records[first][0]] != tree.parent[records[number][0]]
    return copies / len(records) if 4 * len(firsts) > len(records) else 0.0


def _contents(tree: Tree, extent: Extent, card: Scorecard) -> None:
    """The shares of the records that hold, or start with, one thing or another."""
    linked = pictured = headed = numbered = priced = dated = buttoned = fielded = 0
    led = asked = named = counted = 0
    digests, starts = set(), set()
    for record in extent.sample:
        holds = digest = texts = 0
        for node in record:
            holds |= tree.holds[node]
            digest += tree.digest[node]
            texts += tree.texts[node]
        linked += holds & LINK != 0
        pictured += holds & IMAGE != 0
        headed += holds & HEADING != 0
        numbered += holds & DIGITS != 0
        priced += holds & MONEY != 0
        dated += holds & DATED != 0
        buttoned += holds & CONTROL != 0
        fielded += holds & FIELD != 0 and texts < 4
        first = tree.first_text(record[0])
        holder = tree.parent[first]
        led += tree.flags[holder] & (EMPHASIS | LINK | HEADING) != 0
        asked += tree.flags[first] & QUESTION != 0
        named += texts < 4 and (tree.flags[first] & COLON != 0 or tree.tag(holder) == "th")
        if len(record) == 1 and texts < 3 and tree.chars[record[0]] < 40 and holds & DIGITS:
            counted += (
                holds & (LINK | FIELD) != 0 and not holds & DATED and tree.text(record[0]).endswith(")")
            )
        digests.add(digest)
        starts.add(tree.digest[first])
    size = float(len(extent.sample))
    card.put("linked", linked / size)
    card.put("pictured", pictured / size)
    card.put("headed", headed / size)
    card.put("numbered", numbered / size)
    card.put("priced", priced / size)
    card.put("dated", dated / size)
    card.put("buttoned", buttoned / size)
    card.put("form", fielded / size)
    card.put("led", led / size)
    card.put("questions", asked / size)
    card.put("properties", named / size)
    card.put("facets", counted / size)
    card.put("variety", len(digests) / size)
    card.put("own_starts", len(starts) / size)


def _texts(tree: Tree, extent: Extent, card: Scorecard) -> None:
    """Records come from a template, and so share some texts. Groups hold several headings or prices."""
    # By digest: the last record, from 1, that showed it. The size is a prime, which the .pxd file repeats.
    seen_in = [0] * 2039
    texts = shared = doubled = numbers = headings = links = prices = paragraphs = items = 0
    number = 0
    for record in extent.sample:
        number += 1
        start = node = record[0]
        stop = min(tree.end[record[len(record) - 1]], node + _MOST_NODES)
        while node < stop:
            flags = tree.flags[node]
            if flags & HIDDEN:
                node = tree.end[node]
                continue
            if flags & WORDS:
                slot = tree.digest[node] % 2039
                texts += 1
                shared += 0 < seen_in[slot] < number
                doubled += seen_in[slot] == number
                seen_in[slot] = number
                numbers += flags & DIGITS != 0 and tree.chars[node] < 25
                prices += flags & MONEY != 0
            elif tree.texts[node]:
                headings += flags & HEADING != 0
                links += flags & LINK != 0
                paragraphs += tree.chars[node] > 90 and tree.tag(node) == "p"
                items += flags & BLOCK != 0 and node != start and tree.tag(node) in ("li", "tr")
            node += 1
    size = float(number)
    card.put("shared_texts", shared / max(texts, 1))
    card.put("captions", log1p(shared / (size - 1)) / 3 if number > 1 else 0.0)
    card.put("doubled_texts", doubled / max(texts, 1))
    card.put("figures", numbers / max(texts, 1))
    card.put("headings", log1p(headings / size) / 2)
    card.put("links", log1p(links / size) / 3)
    card.put("prices", log1p(prices / size) / 2)
    card.put("paragraphs", log1p(paragraphs / size) / 2)
    card.put("inner_items", log1p(items / size) / 3)


def _links(tree: Tree, extent: Extent, card: Scorecard) -> None:
    """Records lead to pages of their own, with long or numbered addresses. Menus and contents do not."""
    addresses = []
    for record in extent.sample[:: len(extent.sample) // 3 + 1]:
        start = record[0]
        for node in range(start, min(tree.end[record[len(record) - 1]], start + _MOST_NODES)):
            if tree.flags[node] & LINK and tree.has_content(node):
                addresses.append(tree.element(node).attr("href") or "#")
                break
    if addresses:
        address = addresses[len(addresses) - 1]
        card.put("link_within_page", address.startswith(("#", "javascript:")))
        card.put("link_length", log1p(len(address.rstrip("/").rpartition("/")[2])) / 5)
        card.put("link_numbered", has_digit(address))
        card.put("link_repeats", len(set(addresses)) < len(addresses))


def tininess(tree: Tree, extent: Extent) -> float:
    """On a rendered page: 0 where a list takes a good part of a screen, rising to 1 where it takes none."""
    area = 0.0
    for record in extent.sample:
        for node in record:
            box = _box(tree, tree.parent[node] if tree.flags[node] & TEXT else node)
            # An element with `display: contents` has no box of its own.
            area += box[0] * box[1] if box else AMPLE_AREA / 10
    for ancestor in tree.ancestors(extent.start):
        # A box with no height or no width mostly lets its content overflow; a small one clips it.
        if (box := _box(tree, ancestor)) and min(box) > 0 and max(box) < 40:
            return 1.0
    return max(0.0, 1 - sqrt(area * max(extent.count / len(extent.sample), 1.0) / AMPLE_AREA))


def _box(tree: Tree, node: int) -> list[int]:
    sides = (tree.element(node).attr(BOX_ATTRIBUTE) or "").split()
    if len(sides) == 2 and sides[0].isdecimal() and sides[1].isdecimal():
        return [int(sides[0][:6]), int(sides[1][:6])]
    return [0, 0] if sides else []
