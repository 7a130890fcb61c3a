# cython: infer_types=True
"""What speaks for and against a seam's joining its two texts."""

from pagegrain.columns.markup.census import Census, Neighbours, Occurrences, Tally, variety_of
from pagegrain.columns.markup.seams import Detail, Pair
from pagegrain.columns.place import Place
from pagegrain.models.scorecard import Scorecard
from pagegrain.tree.styles import BLOCK, CONTROL, EMPHASIS, HEADING, HIGHLIGHT, LINK, NAMED_LABEL
from pagegrain.values.forms import NUMBER, PRICE, has_digit, is_currency
from pagegrain.values.kinds import kind_of

_SENTENCE = 70  # characters
_MEASURES = frozenset("% m² m2 м² ㎡ ft² km mi cm mm kg g ml GB TB".split())
TAGS = {"p": 1, "div": 2, "li": 3, "span": 4, "a": 5, "td": 6, "dd": 7, "dt": 8, "time": 9}
_MEANING_GROUPS = {"title": 1, "description": 2, "text": 2, "price": 3, "old_price": 3, "date": 4, "time": 4}
_MEANING_GROUPS |= {"location": 5, "category": 6, "author": 6, "badge": 6}
_LEFT_KINDS = [
    f"left_is_{kind}" for kind in ("number", "price", "figure", "currency", "label", "lower", "words")
]
_RIGHT_KINDS = [name.replace("left", "right") for name in _LEFT_KINDS]


def describe_pair(census: Census, pair: Pair, card: Scorecard) -> None:
    """What all the seams between two places share."""
    left, right, box = pair
    neighbours = census.pairs[pair]
    pairs, seams = neighbours.tally, neighbours.box
    left_texts, right_texts, own = census.places[left], census.places[right], census.places.get(box)
    lefts, rights = left_texts.tally, right_texts.tally
    left_top, right_top = _child_towards(box, left), _child_towards(box, right)
    around = _most_ragged(census.boxes, box)
    card.put("pair_share", pairs.records / census.size)
    card.put("pair_steadiness", pairs.steadiness())
    card.put("pair_most", pairs.most)
    card.put("pair_of_left", pairs.count / lefts.count)
    card.put("pair_of_right", pairs.count / rights.count)
    card.put("pair_details", len(neighbours.details) / pairs.count)
    card.put("box_share", seams.records / census.size)
    card.put("box_steadiness", seams.steadiness())
    card.put("box_most", seams.most)
    card.put("box_seams", seams.count / seams.records)
    card.put("box_pairs", census.pairs_in[box] / seams.count)
    card.put("box_chars", box.chars)
    card.put("box_part", box.chars / max(_root(box).chars, 1.0))
    card.put("box_depth", box.depth)
    card.put("box_tag", TAGS.get(box.tag, 0))
    card.put("box_is_block", box.flags & BLOCK != 0)
    card.put("box_is_link", box.flags & LINK != 0)
    card.put("box_is_repeated", box.is_repeated)
    card.put("box_own_texts", own.tally.records / census.size if own is not None else 0.0)
    card.put("box_meaning", _meaning(box.anchor))
    card.put("meaning_above", _meaning_above(box))
    card.put("ragged_around", around)
    card.put("in_heading", box.within & HEADING != 0)
    card.put("in_link", box.within & LINK != 0)
    card.put("in_emphasis", box.within & EMPHASIS != 0)
    card.put("in_cell", box.depth - box.cell.depth + 1 if box.cell is not None else 0)
    card.put("same_place", left is right)
    card.put("same_branch", left_top is right_top)
    card.put("same_tag", left_top.tag == right_top.tag)
    card.put("shared_classes", len(left_top.stems & right_top.stems))
    card.put("same_meaning", _meaning(left.anchor) == _meaning(right.anchor) != 0)
    card.put("one_struck", left.is_struck != right.is_struck)
    card.put("highlight", (left.flags | right.flags | left_top.flags | right_top.flags) & HIGHLIGHT != 0)
    card.put("echo", max(_echo(left, left_texts.first), _echo(right, right_texts.first)))
    card.put("ruby", "ruby" in (left.tag, right.tag))
    card.put("script", left.tag in ("sub", "sup") or right.tag in ("sub", "sup"))
    card.put("control", (left.within | right.within) & CONTROL != 0)
    card.put("left_depth", left.depth - box.depth)
    card.put("left_tag", TAGS.get(left_top.tag, 0) if left is not box else -1)
    card.put("left_classed", left.anchor.depth > box.depth)
    card.put("left_repeated", left_top.is_repeated and left is not box)
    card.put("left_link", left.within & ~box.within & LINK != 0)
    card.put("left_heading", left.within & ~box.within & HEADING != 0)
    card.put("left_emphasis", left.within & ~box.within & EMPHASIS != 0)
    card.put("left_named_label", left.flags & NAMED_LABEL != 0)
    card.put("left_meaning", _meaning(left.anchor) if left.anchor.depth > box.depth else -1)
    card.put("left_share", lefts.records / census.size)
    card.put("left_steadiness", lefts.steadiness())
    card.put("left_most", lefts.most)
    card.put("left_place_variety", left_texts.variety())
    card.put("left_place_chars", left.chars)
    card.put("right_depth", right.depth - box.depth)
    card.put("right_tag", TAGS.get(right_top.tag, 0) if right is not box else -1)
    card.put("right_classed", right.anchor.depth > box.depth)
    card.put("right_repeated", right_top.is_repeated and right is not box)
    card.put("right_link", right.within & ~box.within & LINK != 0)
    card.put("right_heading", right.within & ~box.within & HEADING != 0)
    card.put("right_emphasis", right.within & ~box.within & EMPHASIS != 0)
    card.put("right_meaning", _meaning(right.anchor) if right.anchor.depth > box.depth else -1)
    card.put("right_share", rights.records / census.size)
    card.put("right_steadiness", rights.steadiness())
    card.put("right_most", rights.most)
    card.put("right_place_variety", right_texts.variety())
    card.put("right_place_chars", right.chars)


def describe_detail(
    census: Census, neighbours: Neighbours, detail: Detail, seen: Occurrences, card: Scorecard
) -> None:
    gap, mark, left_kind, right_kind, position, line = detail
    pairs = neighbours.tally
    lefts, rights = seen.lefts, seen.rights
    left_chars, right_chars = _chars(lefts), _chars(rights)
    left, right = lefts[0], rights[0]
    card.put("gap", gap)
    card.put("position", position % 10)
    card.put("line", line)
    card.put("share", seen.records / census.size)
    card.put("of_pair", seen.count / pairs.count)
    card.put("colon", _has_any(mark, ":："))
    card.put("comma", _has_any(mark, ","))
    card.put("stop", _has_any(mark, "."))
    card.put("bar", _has_any(mark, "|·•"))
    card.put("dash", _has_any(mark, "-–—"))
    card.put("slash", _has_any(mark, "/"))
    card.put("bracket", _has_any(mark, "([)]"))
    card.put("no_mark", not mark)
    card.put("left_length", left_chars / len(lefts))
    card.put("right_length", right_chars / len(rights))
    card.put("left_variety", variety_of(lefts))
    card.put("right_variety", variety_of(rights))
    card.put("left_digits", has_digit(left))
    card.put("right_digits", has_digit(right))
    card.put("left_ends_in_digit", left[-1].isdigit())
    card.put("left_ends_in_lower_case", left[left.rfind(" ") + 1].islower())
    card.put("right_starts_with_digit", right[0].isdigit())
    card.put("both_prices", left_kind == right_kind == PRICE and _is_price(left) and _is_price(right))
    card.put("is_range", right[0] not in "-–" or right[1:2] == " ")  # and no discount, such as "-$5"
    card.put("same_kind", left_kind == right_kind)
    card.put("same_text", left == right)
    card.put("is_unit", _is_unit(left, left_kind, right, right_kind) and not mark)
    card.put(
        "both_sentences",
        min(left_chars, right_chars) > _SENTENCE * len(lefts) and ":" not in left[:26] + right[:26],
    )
    card.put("make_a_date", _make_a_date(left, right))
    card.put("texts_recur_across", any([text in rights for text in lefts]))
    card.put(_LEFT_KINDS[left_kind], 1)
    card.put(_RIGHT_KINDS[right_kind], 1)


def _chars(texts: list[str]) -> int:
    chars = 0
    for text in texts:
        chars += len(text)
    return chars


def _has_any(mark: str, characters: str) -> bool:
    for character in mark:  # noqa: SIM110 (a plain loop compiles to C)
        if character in characters:
            return True
    return False


def _is_unit(left: str, left_kind: int, right: str, right_kind: int) -> bool:
    """Whether one text is a number, and the other its currency or its measure."""
    if left_kind == NUMBER:
        return is_currency(right) or right in _MEASURES
    return right_kind == NUMBER and is_currency(left)


def _make_a_date(left: str, right: str) -> bool:
    """As "4 May" and "2025" do, or a day and its time."""
    if len(left) > 24 or len(right) > 12 or not right[0].isdigit() or not has_digit(left):
        return False
    return kind_of(right) in ("year", "time") and kind_of(f"{left} {right}") == "date"


def _is_price(text: str) -> bool:
    return kind_of(text.strip("-– ")) == "price"


def _echo(place: Place, texts: list[str]) -> float:
    """How much an emphasis says the same few words each time, as it does around a search term."""
    if not place.flags & EMPHASIS or len(texts) < 2 or texts[0].endswith(":"):
        return 0.0
    return 1.0 - variety_of([text[:5].lower() for text in texts])


def _child_towards(box: Place, place: Place) -> Place:
    while place.depth > box.depth + 1 and place.parent is not None:
        place = place.parent
    return place


def _root(place: Place) -> Place:
    while place.parent is not None:
        place = place.parent
    return place


def _most_ragged(boxes: dict[Place, Tally], box: Place) -> float:
    """How much the boxes around a box differ among the records in their number of parts."""
    most = 0.0
    place = box.parent
    while place is not None and place.depth > 1:
        tally = boxes.get(place)
        if tally is not None:
            most = max(most, 1.0 - tally.steadiness())
        place = place.parent
    return most


def _meaning(place: Place) -> int:
    return _MEANING_GROUPS.get(place.meaning(), 7) if place.meaning() else 0


def _meaning_above(box: Place) -> int:
    place = box.anchor.parent
    while place is not None and place.depth > 1:
        if meaning := _meaning(place):
            return meaning
        place = place.parent
    return 0
