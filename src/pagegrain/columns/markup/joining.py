# cython: infer_types=True
"""Learning which seams join their texts, by the model "seams"."""

from collections.abc import Callable

from pagegrain.columns.markup.census import Census
from pagegrain.columns.markup.seam_features import TAGS, describe_detail, describe_pair
from pagegrain.columns.markup.seams import Seam, Seams
from pagegrain.columns.place import Place
from pagegrain.models.model import model
from pagegrain.models.scorecard import Scorecard, Verdict
from pagegrain.tree.styles import NEW_LINE

PROSE = 100  # characters in a box
LEANING = 1.0  # how much of the mean log-odds of a box of prose each seam within it gains
_SURE = 8.0
MOST_APART = 60  # like texts in one record; more are the items of a list, not a column each


def judged_seams(census: Census, judge: Callable[[Scorecard], Verdict]) -> list[tuple[Seam, int, Verdict]]:
    """Each seam with its count, and what a judge makes of its features."""
    card = Scorecard(model("seams"))
    judged = []
    for pair, neighbours in census.pairs.items():
        card.rewind(0)
        describe_pair(census, pair, card)
        shared = card.size
        for detail, seen in neighbours.details.items():
            card.rewind(shared)
            describe_detail(census, neighbours, detail, seen, card)
            judged.append(((pair, detail), seen.count, judge(card)))
    return judged


def judge_seams(census: Census) -> dict[Seam, bool]:
    """Whether each seam joins. A long text has many, and one wrong cut spoils it, so they lean together."""
    scores = judged_seams(census, _log_odds)
    sums: dict[Place, float] = {}
    for seam, count, score in scores:
        sums[seam[0][2]] = sums.get(seam[0][2], 0.0) + score * count
    means = {box: total / census.boxes[box].count for box, total in sums.items() if box.chars > PROSE}
    leaning: dict[Place, float] = {}
    for box in sums:
        place: Place | None = box
        while place is not None and place.depth > 1:
            leaning[box] = max(leaning.get(box, 0.0), means.get(place, 0.0))
            place = place.parent
    return {seam: score + LEANING * leaning.get(seam[0][2], 0.0) > 0 for seam, _, score in scores}


def _log_odds(card: Scorecard) -> float:
    return _plain_verdict(card) or card.score()


def _plain_verdict(card: Scorecard) -> float:
    """Log-odds for what few labelled pages show and none contradicts, or else 0."""
    if card.get("same_place") and card.get("pair_most") > MOST_APART:
        return _SURE
    if card.get("both_prices"):  # a range, or else two prices
        return _SURE if card.get("dash") and card.get("gap") < NEW_LINE and card.get("is_range") else -_SURE
    if card.get("is_unit") and not card.get("one_struck"):
        has_own_box = card.get("box_chars") < card.get("left_length") + card.get("right_length") + 5
        if has_own_box:
            return _SURE if card.get("gap") < NEW_LINE else 0.0
    if card.get("same_place") and card.get("left_tag") == TAGS["p"] and card.get("both_sentences"):
        return _SURE
    is_in_title = (card.get("in_link") or card.get("in_heading")) and card.get("box_own_texts") > 0.5
    is_search_term = (card.get("highlight") and not card.get("bracket")) or (
        is_in_title and card.get("echo") > 0.8 and card.get("no_mark")
    )
    return _SURE if is_search_term and card.get("gap") < NEW_LINE and card.get("box_own_texts") else 0.0


def summed_up(census: Census, joins: dict[Seam, bool]) -> Seams:
    """The same decisions in their shortest form, which also says what to do at seams never seen."""
    seams = Seams()
    box_votes: dict[Place, int] = {}
    for pair, neighbours in census.pairs.items():
        decided = []
        votes = 0
        for detail, seen in neighbours.details.items():
            verdict = joins[pair, detail]
            decided.append((detail, verdict))
            votes += seen.count if verdict else -seen.count
        seams.pairs[pair] = usual = votes > 0
        if others := {detail: verdict for detail, verdict in decided if verdict != usual}:
            seams.details[pair] = others
        box_votes[pair[2]] = box_votes.get(pair[2], 0) + votes
    seams.boxes = {box: votes > 0 for box, votes in box_votes.items()}
    seams.prose = {
        place
        for place in [*census.places, *seams.boxes]
        if place.chars > PROSE and seams.boxes.get(place, True)
    }
    return seams
