"""Which of a page's lists in data is the main one, among facets, menus and translations."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import exp, log

from pagegrain.models.model import Features, model
from pagegrain.records.data.candidates import EACH, DataCandidate, data_candidates
from pagegrain.records.data.documents import DataDocument
from pagegrain.records.data.flattening import flatten
from pagegrain.records.data.keys import meanings_of, words_of
from pagegrain.records.data.profiles import FieldProfile, profile_of

CHARS_A_THING = 20  # about what one unit of richness would take up on a page

_SHORTLIST = 40
_SAMPLE = 10
_WORTH = {"words": 1.0, "name": 0.6, "word": 0.5, "date": 0.7, "number": 0.4, "link": 0.7, "image": 0.7}
_THING = re.compile("Product|Article|BlogPosting|Recipe|JobPosting").search
_OF_LISTS = {"results", "choices", "menu", "aside", "setting", "technical", "image", "kind"}
_OF_CHOICES = {"count", "selected", "checked", "active", "facet", "filter", "disabled"}
_OF_PAGING = re.compile(
    r"(?:total|num|nb)(?:count|results?|items|hits|found|pages)?|pag(?:e|es|ing|ination|er)|page(?:info|size|count)"
    r"|(?:current|per|next|last)page|results?count|offset|(?:next)?cursor|has(?:more|next\w*)"
).fullmatch
_OF_LAYOUT = {"children", "class", "style", "component", "icon", "target", "width"}


@dataclass(frozen=True, slots=True, eq=False)
class Measured:
    """A candidate, and what can be told of it without the others."""

    candidate: DataCandidate
    richness: float  # about how many things one record tells, without those of its inner lists
    features: Features = field(repr=False)
    names: frozenset[object] = field(repr=False)  # the texts that tell a sample of its records apart

    @property
    def mass(self) -> float:
        return self.richness * len(self.candidate.entries)


@dataclass(frozen=True, slots=True)
class RankedData:
    candidate: DataCandidate
    confidence: float  # that it is the page's main list
    richness: float


def rank_data(documents: Sequence[DataDocument], shown: int = 0) -> list[RankedData]:
    """The lists in some documents, best first. `shown` counts the characters that their page shows."""
    measured = [measure(one) for one in shortlist(documents)]
    if not measured:
        return []
    scores = list(map(model("data_lists").score, list_features(measured, shown, is_of_one_thing(documents))))
    top = max(*scores, 0.0)
    odds = [exp(score - top) for score in scores]
    total = sum(odds) + exp(-top)  # It may be that none is the main list.
    chances: dict[Measured, float] = {}
    for own, one in sorted(zip(odds, measured, strict=True), key=lambda pair: -pair[1].richness):
        # A list that the page holds twice, as for its scripts and for search engines, is no rival to itself.
        first = next((other for other in chances if _are_same_records(one, other)), one)
        chances[first] = chances.get(first, 0.0) + own / total
    ranked = [
        RankedData(one.candidate, 1.0 if _is_feed(one.candidate) else min(chance, 1.0), one.richness)
        for one, chance in chances.items()
    ]
    return sorted(ranked, key=lambda one: -one.confidence)


def _are_same_records(one: Measured, other: Measured) -> bool:
    count = len(one.candidate.entries)
    if _lies_in(one.candidate, other.candidate) or _lies_in(other.candidate, one.candidate):
        return False
    if count != len(other.candidate.entries) or count < 2:
        return False
    return len(one.names & other.names) >= 0.8 * min(count, _SAMPLE)


def _is_feed(candidate: DataCandidate) -> bool:
    return candidate.document.origin == "feed" and candidate.path == (EACH,)


def shortlist(documents: Iterable[DataDocument]) -> list[DataCandidate]:
    """The largest lists. Of one that stands in several places, the first."""
    found: dict[object, DataCandidate] = {}
    for document in documents:
        # In a reply, an array of one is a short result. In a page it is one of hundreds of settings.
        fewest = 1 if document.origin in ("json", "feed") else 2
        for one in data_candidates(document):
            if len(one.entries) >= fewest:
                found.setdefault((len(one.entries), one.shape, _gist(one)), one)
    return sorted(found.values(), key=lambda one: -(len(one.entries) ** 0.7) * len(one.shape))[:_SHORTLIST]


def _gist(candidate: DataCandidate) -> object:
    plain = tuple(one for one in candidate.entries[-1].value.values() if isinstance(one, str | int | float))
    return plain if len(plain) > 2 else id(candidate.entries[-1].value)


def measure(candidate: DataCandidate) -> Measured:
    entries = candidate.entries
    sample = [one._replace(group=None) for one in entries[:: max(len(entries) // _SAMPLE, 1)][:_SAMPLE]]
    fields = [one for one in flatten(sample, 500) if not one.is_list and not isinstance(one.path[-1], int)]
    profiles = {
        one: profile_of(one, len(sample)) for one in {tuple(one.found): one for one in fields[::-1]}.values()
    }
    telling = [one for one in profiles.values() if one.distinct and one.filled > 0.4]
    names = [one for one, profile in profiles.items() if profile.distinct > 0.7 and profile.form == "words"]
    richness = sum(_WORTH.get(one.form, 0.1) * one.filled * (0.3 + 0.7 * one.distinct) for one in telling)
    groups = len({id(one.group) for one in entries})
    keys = [step for step in candidate.path if step != EACH] or [candidate.document.name]
    outer = [candidate.document.name, *keys[:-1]]
    words = {word for key in candidate.shape for word in words_of(key)}
    is_embedded = candidate.document.origin not in ("json", "feed")
    features: Features = {
        "records": log(min(len(entries), 60)),
        "one record": len(entries) == 1,
        "few embedded": is_embedded and len(entries) < 5,
        "richness": log(0.3 + min(richness, 12)),
        "embedded": is_embedded,
        "json-ld": candidate.document.origin == "json-ld",
        "attribute": candidate.document.origin == "attribute",
        "root": not is_embedded and len(candidate.path) == 1,
        "depth": log(len(candidate.path)),
        "groups": (groups > 1) * min(3 * groups / len(entries), 1),
        "paged": any(
            _OF_PAGING("".join(words_of(key))) for one in candidate.holders for key in islice(one, 60)
        ),
        "map": entries[0].key is not None,
        "others": candidate.others / (candidate.others + len(entries)),
        "repeats": 1 - max((one.distinct for one in telling if one.form != "flag"), default=0.0),
        "keys of choices": bool(words & _OF_CHOICES) and richness < 4,
        "keys of layout": bool(words & _OF_LAYOUT) and richness < 4,
        **_contents(telling),
        **{f"called {meaning}": 1.0 for meaning in meanings_of(keys[-1]) & _OF_LISTS},
        **{f"under {meaning}": 1.0 for key in outer for meaning in meanings_of(key) & _OF_LISTS},
    }
    return Measured(
        candidate, richness, features, frozenset(value for one in names for _, value in one.found)
    )


def _contents(profiles: Sequence[FieldProfile]) -> Features:
    texts = [one for one in profiles if one.form == "words" and one.distinct > 0.5]
    meanings = {meaning for one in profiles for meaning in one.meanings}
    return {
        "longest text": log(1 + min(max((one.length for one in texts), default=0), 60)) / 2,
        "bare links": any(one.form == "link" for one in profiles)
        and len(profiles) <= 3
        and not any(one.form in ("number", "date", "image") and one.keys[-1:] != ["id"] for one in profiles),
        "has title": any("title" in one.meanings for one in texts),
        "has facts": len(meanings & {"price", "date", "maker", "place", "figure", "text"}) / 3,
        **{f"has {one.form}": 1.0 for one in profiles if one.form in ("date", "image", "link", "number")},
    }


def is_of_one_thing(documents: Sequence[DataDocument]) -> bool:
    """Whether a page tells search engines that it shows one product, article or the like."""
    types = [
        str(one.get("@type"))
        for document in documents
        if document.origin == "json-ld"
        for one in document.value
    ]
    return 0 < sum(bool(_THING(name)) for name in types) <= 2


def list_features(measured: Sequence[Measured], shown: int, of_one_thing: bool) -> list[Features]:
    """Each list's own features, and how it compares with the others and with its page."""
    heaviest = max(one.mass for one in measured) + 1
    richest = max((one.richness for one in measured if _are_many(one)), default=0) + 0.5
    found = []
    for one in measured:
        inner = [other for other in measured if _lies_in(other.candidate, one.candidate)]
        outer = [other for other in measured if _lies_in(one.candidate, other.candidate) and _are_many(other)]
        beside_page = min(max(log(CHARS_A_THING * (one.mass + 1) / (shown + 300)), -4), 1)
        found.append(
            one.features
            | {
                "mass": max(log((one.mass + 1) / heaviest), -4),
                "richness among them": min(log((one.richness + 0.5) / richest), 0),
                "mass beside the page": one.features["embedded"] * beside_page,
                "page of one thing": of_one_thing,
                "holds richer": max((_lead(other, one) for other in inner), default=0),
                "lies in richer": max((_lead(other, one) for other in outer), default=0),
                "lies in rich": max((min(other.richness, 8) / 4 for other in outer), default=0),
            }
        )
    return found


def _lies_in(inner: DataCandidate, outer: DataCandidate) -> bool:
    if inner.document is not outer.document or len(inner.path) <= len(outer.path):
        return False
    return inner.path[: len(outer.path)] == outer.path


def _are_many(one: Measured) -> bool:
    return len(one.candidate.entries) > 2


def _lead(one: Measured, other: Measured) -> float:
    """How much more one's records tell than the other's, from 0 to 2."""
    return min(max(log((one.richness + 0.5) / (other.richness + 0.5)) + 0.3, 0), 2) * _are_many(one)
