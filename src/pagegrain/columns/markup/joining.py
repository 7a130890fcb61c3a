# cython: infer_types=True, annotation_typing=True
"""Learning which seams join their texts, by the model "seams"."""

from pagegrain.columns.markup.fragments import Fragment
from pagegrain.columns.markup.seams import Detail, Pair, Seam, Seams, detail_of
from pagegrain.columns.place import Place
from pagegrain.models.model import Features, model
from pagegrain.tree.styles import (
    BLOCK,
    CONTROL,
    EMPHASIS,
    HEADING,
    HIGHLIGHT,
    LINK,
    NAMED_LABEL,
    NEW_LINE,
)
from pagegrain.values.forms import NUMBER, PRICE, has_digit, is_currency
from pagegrain.values.kinds import kind_of
from pagegrain.values.vocabulary import meaning_of

PROSE = 100  # characters in a box
LEANING = 1.0  # how much of the mean log-odds of a box of prose each seam within it gains
_SURE = 8.0
MOST_APART = 60  # like texts in one record; more are the items of a list, not a column each
_SAMPLE = 6
_SENTENCE = 70  # characters
_MEASURES = frozenset("% m² m2 м² ㎡ ft² km mi cm mm kg g ml GB TB".split())
_TAGS = {"p": 1, "div": 2, "li": 3, "span": 4, "a": 5, "td": 6, "dd": 7, "dt": 8, "time": 9}
_MEANING_GROUPS = {"title": 1, "description": 2, "text": 2, "price": 3, "old_price": 3, "date": 4, "time": 4}
_MEANING_GROUPS |= {"location": 5, "category": 6, "author": 6, "badge": 6}


class Tally:
    """How often something occurs in each record, and some of its texts."""

    def __init__(self) -> None:
        self.count = 0
        self.records = 0
        self.most = 0  # in one record
        self.texts: list[str] = []
        self._record = -1
        self._run = 0
        self._runs: dict[int, int] = {}

    def add(self, record: int) -> None:
        if record != self._record:
            self._close()
            self._record = record
            self.records += 1
        self.count += 1
        self._run += 1

    def _close(self) -> None:
        if self._run:
            self._runs[self._run] = self._runs.get(self._run, 0) + 1
            self.most = max(self.most, self._run)
            self._run = 0

    def steadiness(self) -> float:
        """Of the records that have it, the share that have it the usual number of times."""
        self._close()
        return max(self._runs.values()) / self.records


class Occurrences(Tally):
    """Of one seam. Its `texts` are those on the left."""

    def __init__(self) -> None:
        Tally.__init__(self)
        self.right_texts: list[str] = []


class Census:
    """The seams of some records, and how the texts at each place come and go."""

    def __init__(self, records: list[list[Fragment]]) -> None:
        self.size = len(records)
        self.seams: dict[Pair, dict[Detail, Occurrences]] = {}
        self.pairs: dict[Pair, Tally] = {}
        self.boxes: dict[Place, Tally] = {}
        self.places: dict[Place, Tally] = {}
        for record in range(len(records)):
            self._count(record, records[record])
        self._pairs_in: dict[Place, int] = {}
        for pair in self.pairs:
            self._pairs_in[pair[2]] = self._pairs_in.get(pair[2], 0) + 1

    def _count(self, record: int, fragments: list[Fragment]) -> None:
        left: Fragment | None = None
        for right in fragments:
            if right.place.is_attribute:
                continue
            tally = self.places.get(right.place)
            if tally is None:
                tally = self.places[right.place] = Tally()
            tally.add(record)
            if tally.count <= 3 * _SAMPLE:
                tally.texts.append(right.text)
            if left is not None and not right.box.by_column:
                self._count_seam(record, left, right)
            left = right

    def _count_seam(self, record: int, left: Fragment, right: Fragment) -> None:
        pair = (left.place, right.place, right.box)
        details: dict[Detail, Occurrences] | None = self.seams.get(pair)
        if details is None:
            details = self.seams[pair] = {}
            self.pairs[pair] = Tally()
            if right.box not in self.boxes:
                self.boxes[right.box] = Tally()
        detail = detail_of(left, right)
        seen: Occurrences | None = details.get(detail)
        if seen is None:
            seen = details[detail] = Occurrences()
        seen.add(record)
        if seen.count <= _SAMPLE:
            seen.texts.append(left.text)
            seen.right_texts.append(right.text)
        tally: Tally = self.pairs[pair]
        tally.add(record)
        tally = self.boxes[right.box]
        tally.add(record)

    def features(self) -> list[tuple[Seam, Features]]:
        found = []
        for pair, details in self.seams.items():
            shared = self._pair_features(pair)
            for detail, seen in details.items():
                found.append(((pair, detail), shared | self._detail_features(pair, detail, seen)))
        return found

    def _pair_features(self, pair: Pair) -> Features:
        left: Place = pair[0]
        right: Place = pair[1]
        box: Place = pair[2]
        pairs: Tally = self.pairs[pair]
        seams: Tally = self.boxes[box]
        lefts: Tally = self.places[left]
        rights: Tally = self.places[right]
        own: Tally | None = self.places.get(box)
        left_top, right_top = _child_towards(box, left), _child_towards(box, right)
        around = _most_ragged(self.boxes, box)
        return {
            "pair_share": pairs.records / self.size,
            "pair_steadiness": pairs.steadiness(),
            "pair_most": pairs.most,
            "pair_of_left": pairs.count / lefts.count,
            "pair_of_right": pairs.count / rights.count,
            "pair_details": len(self.seams[pair]) / pairs.count,
            "box_share": seams.records / self.size,
            "box_steadiness": seams.steadiness(),
            "box_most": seams.most,
            "box_seams": seams.count / seams.records,
            "box_pairs": self._pairs_in[box] / seams.count,
            "box_chars": box.chars,
            "box_part": box.chars / max(_root(box).chars, 1.0),
            "box_depth": box.depth,
            "box_tag": _TAGS.get(box.tag, 0),
            "box_is_block": box.flags & BLOCK != 0,
            "box_is_link": box.flags & LINK != 0,
            "box_is_repeated": box.is_repeated,
            "box_own_texts": own.records / self.size if own is not None else 0.0,
            "box_meaning": _meaning(box.anchor),
            "meaning_above": _meaning_above(box),
            "ragged_around": around,
            "in_heading": box.within & HEADING != 0,
            "in_link": box.within & LINK != 0,
            "in_emphasis": box.within & EMPHASIS != 0,
            "in_cell": box.depth - box.cell.depth + 1 if box.cell is not None else 0,
            "same_place": left is right,
            "same_branch": left_top is right_top,
            "same_tag": left_top.tag == right_top.tag,
            "shared_classes": len(left_top.stems & right_top.stems),
            "same_meaning": _meaning(left.anchor) == _meaning(right.anchor) != 0,
            "one_struck": left.is_struck != right.is_struck,
            "highlight": (left.flags | right.flags | left_top.flags | right_top.flags) & HIGHLIGHT != 0,
            "echo": max(_echo(left, lefts.texts), _echo(right, rights.texts)),
            "ruby": "ruby" in (left.tag, right.tag),
            "script": left.tag in ("sub", "sup") or right.tag in ("sub", "sup"),
            "control": (left.within | right.within) & CONTROL != 0,
            "left_depth": left.depth - box.depth,
            "left_tag": _TAGS.get(left_top.tag, 0) if left is not box else -1,
            "left_classed": left.anchor.depth > box.depth,
            "left_repeated": left_top.is_repeated and left is not box,
            "left_link": left.within & ~box.within & LINK != 0,
            "left_heading": left.within & ~box.within & HEADING != 0,
            "left_emphasis": left.within & ~box.within & EMPHASIS != 0,
            "left_named_label": left.flags & NAMED_LABEL != 0,
            "left_meaning": _meaning(left.anchor) if left.anchor.depth > box.depth else -1,
            "left_share": lefts.records / self.size,
            "left_steadiness": lefts.steadiness(),
            "left_most": lefts.most,
            "left_place_variety": _variety(lefts.texts),
            "left_place_chars": left.chars,
            "right_depth": right.depth - box.depth,
            "right_tag": _TAGS.get(right_top.tag, 0) if right is not box else -1,
            "right_classed": right.anchor.depth > box.depth,
            "right_repeated": right_top.is_repeated and right is not box,
            "right_link": right.within & ~box.within & LINK != 0,
            "right_heading": right.within & ~box.within & HEADING != 0,
            "right_emphasis": right.within & ~box.within & EMPHASIS != 0,
            "right_meaning": _meaning(right.anchor) if right.anchor.depth > box.depth else -1,
            "right_share": rights.records / self.size,
            "right_steadiness": rights.steadiness(),
            "right_most": rights.most,
            "right_place_variety": _variety(rights.texts),
            "right_place_chars": right.chars,
        }

    def _detail_features(self, pair: Pair, detail: Detail, seen: Occurrences) -> Features:
        gap, mark, left_kind, right_kind, position, line = detail
        pairs: Tally = self.pairs[pair]
        lefts: list[str] = seen.texts
        rights: list[str] = seen.right_texts
        left, right = lefts[0], rights[0]
        features: Features = {
            "gap": gap,
            "position": position % 10,
            "line": line,
            "share": seen.records / self.size,
            "of_pair": seen.count / pairs.count,
            "colon": ":" in mark or "：" in mark,
            "comma": "," in mark,
            "stop": "." in mark,
            "bar": "|" in mark or "·" in mark or "•" in mark,
            "dash": "-" in mark or "–" in mark or "—" in mark,
            "slash": "/" in mark,
            "bracket": "(" in mark or "[" in mark or ")" in mark or "]" in mark,
            "no_mark": not mark,
            "left_length": sum(map(len, lefts)) / len(lefts),
            "right_length": sum(map(len, rights)) / len(rights),
            "left_variety": _variety(lefts),
            "right_variety": _variety(rights),
            "left_digits": has_digit(left),
            "right_digits": has_digit(right),
            "left_ends_in_digit": left[-1].isdigit(),
            "left_ends_in_lower_case": left[left.rfind(" ") + 1].islower(),
            "right_starts_with_digit": right[0].isdigit(),
            "both_prices": left_kind == right_kind == PRICE and _is_price(left) and _is_price(right),
            "is_range": right[0] not in "-–" or right[1:2] == " ",  # and no discount, such as "-$5"
            "same_kind": left_kind == right_kind,
            "same_text": left == right,
            "is_unit": _is_unit(left, left_kind, right, right_kind) and not mark,
            "both_sentences": min(sum(map(len, lefts)), sum(map(len, rights))) > _SENTENCE * len(lefts)
            and ":" not in left[:26] + right[:26],
            "make_a_date": _make_a_date(left, right),
            "texts_recur_across": not set(lefts).isdisjoint(rights),
        }
        features[_LEFT_KINDS[left_kind]] = features[_RIGHT_KINDS[right_kind]] = 1
        return features


_LEFT_KINDS = [
    f"left_is_{kind}" for kind in ("number", "price", "figure", "currency", "label", "lower", "words")
]
_RIGHT_KINDS = [name.replace("left", "right") for name in _LEFT_KINDS]


def judge_seams(census: Census) -> dict[Seam, bool]:
    """Whether each seam joins. A long text has many, and one wrong cut spoils it, so they lean together."""
    judge = model("seams")
    scores = {seam: _plain_verdict(features) or judge.score(features) for seam, features in census.features()}
    sums: dict[Place, float] = {}
    for (pair, detail), score in scores.items():
        sums[pair[2]] = sums.get(pair[2], 0.0) + score * census.seams[pair][detail].count
    means = {box: total / census.boxes[box].count for box, total in sums.items() if box.chars > PROSE}
    leaning: dict[Place, float] = {}
    for box in sums:
        place: Place | None = box
        while place is not None and place.depth > 1:
            leaning[box] = max(leaning.get(box, 0.0), means.get(place, 0.0))
            place = place.parent
    return {seam: score + LEANING * leaning.get(seam[0][2], 0.0) > 0 for seam, score in scores.items()}


def _plain_verdict(features: Features) -> float:
    """Log-odds for what few labelled pages show and none contradicts, or else 0."""
    if features["same_place"] and features["pair_most"] > MOST_APART:
        return _SURE
    if features["both_prices"]:  # a range, or else two prices
        return _SURE if features["dash"] and features["gap"] < NEW_LINE and features["is_range"] else -_SURE
    has_own_box = features["box_chars"] < features["left_length"] + features["right_length"] + 5
    if features["is_unit"] and has_own_box and not features["one_struck"]:
        return _SURE if features["gap"] < NEW_LINE else 0.0
    if features["same_place"] and features["left_tag"] == _TAGS["p"] and features["both_sentences"]:
        return _SURE
    is_in_title = (features["in_link"] or features["in_heading"]) and features["box_own_texts"] > 0.5
    is_search_term = (features["highlight"] and not features["bracket"]) or (
        is_in_title and features["echo"] > 0.8 and features["no_mark"]
    )
    return _SURE if is_search_term and features["gap"] < NEW_LINE and features["box_own_texts"] else 0.0


def summed_up(census: Census, joins: dict[Seam, bool]) -> Seams:
    """The same decisions in their shortest form, which also says what to do at seams never seen."""
    seams = Seams()
    box_votes: dict[Place, int] = {}
    for pair, details in census.seams.items():
        votes = sum([seen.count if joins[pair, detail] else -seen.count for detail, seen in details.items()])
        seams.pairs[pair] = usual = votes > 0
        if others := {detail: not usual for detail in details if joins[pair, detail] != usual}:
            seams.details[pair] = others
        box_votes[pair[2]] = box_votes.get(pair[2], 0) + votes
    seams.boxes = {box: votes > 0 for box, votes in box_votes.items()}
    seams.prose = {
        place
        for place in [*census.places, *seams.boxes]
        if place.chars > PROSE and seams.boxes.get(place, True)
    }
    return seams


def _variety(texts: list[str]) -> float:
    return (len(set(texts)) - 1) / (len(texts) - 1) if len(texts) > 1 else -1.0


def _is_unit(left: str, left_kind: int, right: str, right_kind: int) -> bool:
    """Whether one text is a number, and the other its currency or its measure."""
    if left_kind == NUMBER:
        return is_currency(right) or right in _MEASURES
    return right_kind == NUMBER and is_currency(left)


def _make_a_date(left: str, right: str) -> bool:
    """As "4 May" and "2025" do, or a day and its time."""
    if len(left) > 24 or len(right) > 12 or not has_digit(right[0]) or not has_digit(left):
        return False
    return kind_of(right) in ("year", "time") and kind_of(f"{left} {right}") == "date"


def _is_price(text: str) -> bool:
    return kind_of(text.strip("-– ")) == "price"


def _echo(place: Place, texts: list[str]) -> float:
    """How much an emphasis says the same few words each time, as it does around a search term."""
    if not place.flags & EMPHASIS or len(texts) < 2 or texts[0].endswith(":"):
        return 0.0
    return 1.0 - (len({text[:5].lower() for text in texts}) - 1) / (len(texts) - 1)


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
    place: Place | None = box.parent
    while place is not None and place.depth > 1:
        tally: Tally | None = boxes.get(place)
        if tally is not None:
            most = max(most, 1.0 - tally.steadiness())
        place = place.parent
    return most


def _meaning(place: Place) -> int:
    for name in place.classes[:4]:
        if meaning := meaning_of(name):
            return _MEANING_GROUPS.get(meaning, 7)
    return 0


def _meaning_above(box: Place) -> int:
    place: Place | None = box.anchor.parent
    while place is not None and place.depth > 1:
        if meaning := _meaning(place):
            return meaning
        place = place.parent
    return 0
