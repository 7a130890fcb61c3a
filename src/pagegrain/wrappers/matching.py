"""Which list of a changed page is the wrapper's, and which of its fields each column is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from pagegrain.columns.field import Field
from pagegrain.columns.markup.cutter import GROUP, Cutter
from pagegrain.columns.markup.fit import Fit, fit
from pagegrain.columns.markup.inheriting import tags_to
from pagegrain.columns.schema import LONGEST_EXAMPLE, Column, Schema
from pagegrain.records.finding import SURE, Listing, Survey
from pagegrain.tree.styles import HEADING, LINK
from pagegrain.values.forms import form_likeness
from pagegrain.wrappers.learning import setting_for
from pagegrain.wrappers.rules import ListRules
from pagegrain.wrappers.setting import PICTURE
from pagegrain.wrappers.template import share_within, wording_within

CANDIDATES = 6
LEAST_FOR_A_COLUMN = 0.45
LEAST_IN_A_GAP = 0.3
GOOD_ENOUGH = 0.85  # for a list, to look at no further one
KEEPING_ORDER = 0.2  # what two fields must gain, to be taken as swapped
_UNLIKE_FILL = 0.5
_MOST_PAIRS = 40_000
_SAMPLE = 12
_TOKEN = re.compile(r"\d+|[^\W\d]+|[^\w\s]")


@dataclass(frozen=True, slots=True)
class Match:
    listing: Listing
    fit: Fit
    fields: dict[Field, Field]  # the new one for each old one
    likeness: float = 0.0  # from 0 to 1, over all columns
    closeness: float = 0.0  # over the columns that were found
    by_order: tuple[str, ...] = ()  # the columns that would fit each other's fields as well


def best_match(rules: ListRules, survey: Survey, direct: Listing | None, is_kin: bool) -> Match | None:
    listings = [Listing(survey, one.candidate, one.confidence, one) for one in survey.ranked[:CANDIDATES]]
    matches: list[Match] = []
    for listing in [direct, *listings] if direct else listings:
        if _is_on_the_side(rules, listing):
            continue
        match = _match(rules, listing, is_kin)
        if listing is direct or not _is_fixture(rules, match):
            matches.append(match)
            if match.likeness > GOOD_ENOUGH:
                break
    # The order of the ranking settles it between a list and a part of it.
    return max(matches, key=lambda one: one.likeness - 0.03 * matches.index(one), default=None)


def _is_on_the_side(rules: ListRules, listing: Listing) -> bool:
    setting, learned = setting_for(listing), rules.setting
    if setting.is_sidelined(learned):
        return True
    if listing.ranked is None or listing.confidence >= SURE:
        return False
    return (setting.aside and not learned.aside) or setting.lead > 3 * (learned.lead + PICTURE)


def _is_fixture(rules: ListRules, match: Match) -> bool:
    """Whether a list stood around the learned records, as the latest posts do, and is no copy of them."""
    tree, records = match.listing.survey.tree, match.listing.settled.records
    if share_within(wording_within(tree, records), rules.wording) <= 0.6:
        return False
    shown = " ".join(tree.text_of(record) for record in records[:_SAMPLE])
    examples = [one for column in rules.schema.columns for one in column.examples if "/" not in one]
    return match.likeness <= GOOD_ENOUGH or 2 * sum(one in shown for one in examples) <= len(examples)


def _match(rules: ListRules, listing: Listing, is_kin: bool) -> Match:
    fitted = fit(listing, former=rules.cutter)
    schema = fitted.schema
    column_of = {field: column for column in rules.schema.columns for field in column.fields}
    wanted = [
        one for one in rules.schema.fields if one in column_of and one.places and one.place.tag != GROUP
    ]
    wanted = [field for field in wanted if column_of[field].name != "other"]
    offered = [field for field in schema.fields if field.place.tag != GROUP]
    titles = [{title.casefold() for title in one.headers.values()} for one in (rules.cutter, fitted.cutter)]
    if len(wanted) * len(offered) > _MOST_PAIRS or (
        not is_kin and all(titles) and titles[0].isdisjoint(titles[1])
    ):
        return Match(listing, fitted, {})
    new_column_of = {field: column for column in schema.columns for field in column.fields}
    old = [_Traits(field, rules.schema, rules.cutter, column_of[field]) for field in wanted]
    new = [_Traits(field, schema, fitted.cutter, new_column_of.get(field)) for field in offered]
    scores = [[before.likeness(after) for after in new] for before in old]
    pairs = _paired(scores, old, new)
    by_order = {
        index
        for i, k in combinations(pairs, 2)
        if abs(_gain_by_swapping(scores, pairs, i, k)) < KEEPING_ORDER
        for index in (i, k)
    }
    for i, j in _gaps(old, new, scores, pairs):
        pairs[i] = j
        by_order.add(i)
    total = sum(min(scores[i][j], 1.0) * old[i].fill for i, j in pairs.items())
    read = {number for j in pairs.values() for number in offered[j].records}
    return Match(
        listing,
        fitted,
        {wanted[i]: offered[j] for i, j in pairs.items()},
        total / max(sum(traits.fill for traits in old), 1e-9) * len(read) / max(schema.record_count, 1),
        total / max(sum(old[i].fill for i in pairs), 1e-9),
        tuple(dict.fromkeys(column_of[wanted[i]].name for i in sorted(by_order))),
    )


def header_of(field: Field, cutter: Cutter) -> str:
    cells = [place.cell for place in field.places if place.cell is not None]
    return cutter.headers.get(cells[0].column - 1, "") if cells else ""


def _paired(scores: list[list[float]], old: list["_Traits"], new: list["_Traits"]) -> dict[int, int]:
    """A new field for each old one: the best pairs first, then back in order where that costs little."""
    ranked = sorted((-score, i, j) for i, row in enumerate(scores) for j, score in enumerate(row))
    pairs: dict[int, int] = {}
    for cost, i, j in ranked:
        if -cost >= LEAST_FOR_A_COLUMN and i not in pairs and j not in pairs.values():
            pairs[i] = j
    for _ in range(3):
        for i, k in combinations(sorted(pairs), 2):
            # That one field is in every record and the other is not tells more than their order.
            agreement = (old[i].fill - old[k].fill) * (new[pairs[i]].fill - new[pairs[k]].fill)
            is_crossed = agreement < 0 if abs(agreement) > _UNLIKE_FILL**2 else pairs[i] > pairs[k]
            if _gain_by_swapping(scores, pairs, i, k) + (KEEPING_ORDER if is_crossed else -KEEPING_ORDER) > 0:
                pairs[i], pairs[k] = pairs[k], pairs[i]
    return pairs


def _gaps(
    old: list["_Traits"], new: list["_Traits"], scores: list[list[float]], pairs: dict[int, int]
) -> Iterator[tuple[int, int]]:
    """A field with unusual values is still known if it has the same tags, between the same neighbours."""
    for i in range(len(old)):
        if i in pairs or old[i].fill < 0.5:
            continue
        start = max((j + 1 for k, j in pairs.items() if k < i), default=0)
        stop = min((j for k, j in pairs.items() if k > i), default=len(new))
        free = [j for j in range(start, stop) if new[j].name and new[j].path == old[i].path]
        if len(free) == 1 and free[0] not in pairs.values() and scores[i][free[0]] >= LEAST_IN_A_GAP:
            yield i, free[0]


def _gain_by_swapping(scores: list[list[float]], pairs: dict[int, int], i: int, k: int) -> float:
    crossed = scores[i][pairs[k]], scores[k][pairs[i]]
    if min(crossed) < LEAST_FOR_A_COLUMN:
        return -1.0
    return sum(crossed) - scores[i][pairs[i]] - scores[k][pairs[k]]


class _Traits:
    """What is known of a field apart from its classes."""

    def __init__(self, field: Field, schema: Schema, cutter: Cutter, column: Column | None) -> None:
        self.place = place = field.place
        self.name = None if column is None else column.name  # None for a field that has no column
        self.is_list = column is not None and column.is_list
        self.title = (field.label or header_of(field, cutter)).casefold()
        self.fill = min(field.count / schema.record_count, 1.0)
        self.forms = [count / field.count for count in field.forms]
        self.order = schema.fields.index(field) / len(schema.fields)
        values = [value.items[0] if value.items else value.text for value in field.values]
        values = values or (column.examples if column is not None else [])
        self.values = {value[:LONGEST_EXAMPLE] for value in values}
        sample = [value[:LONGEST_EXAMPLE] for value in values[:_SAMPLE]] or [""]
        self.length = sum(map(len, sample)) / len(sample)
        tokens = [{"0" if token.isdigit() else token for token in _TOKEN.findall(value)} for value in sample]
        self.pattern = {
            token for token in set().union(*tokens) if sum(token in one for one in tokens) > 0.6 * len(tokens)
        }
        self.path = [tag.rstrip("0123456789") for tag in tags_to(place)]
        self.tags = {f"own {self.path[:1]}", *self.path}

    def likeness(self, new: "_Traits") -> float:
        """About 1 for the same field with other values; more if values or labels vouch for it."""
        if (self.place.is_attribute or new.place.is_attribute) and self.place.tag != new.place.tag:
            return 0.0
        form = _agreement(self.forms, new.forms) / max(
            _agreement(self.forms, self.forms), _agreement(new.forms, new.forms)
        )
        content = (
            0.5 * form
            + 0.25 * _dice(self.pattern, new.pattern)
            + 0.25 * (min(self.length, new.length) + 1) / (max(self.length, new.length) + 1)
        )
        markup = (
            0.35 * _dice(self.tags, new.tags)
            + 0.15 * (self.path == new.path)
            + 0.2 * (self.place.within & (LINK | HEADING) == new.place.within & (LINK | HEADING))
            + 0.15 * (1 - abs(self.order - new.order))
            + 0.15 * (1 - abs(self.fill - new.fill))
        )
        likeness = content * (0.35 + 0.65 * markup)
        if new.name is None:
            likeness -= 0.15
        elif new.name == self.name and not new.name[-1].isdigit():  # `price_2` tells only the order.
            likeness += 0.1
        if self.place.anchor.stems and self.place.anchor.stems == new.place.anchor.stems:
            likeness += 0.3 * content
        if self.is_list != new.is_list:
            likeness -= 0.1
        if self.place.is_struck != new.place.is_struck:
            likeness -= 0.3
        if self.title and new.title:
            likeness += 0.7 if self.title == new.title else -0.2
        return likeness + 0.6 * len(self.values & new.values) / max(len(self.values), 1)


def _agreement(forms: list[float], others: list[float]) -> float:
    return sum(
        a * b * form_likeness(i, j) for i, a in enumerate(forms) if a for j, b in enumerate(others) if b
    )


def _dice(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1.0
