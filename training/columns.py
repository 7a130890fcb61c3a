"""The models of columns: "seams", "splits", "alignment", "meanings" and "fields".

Each reads the pages with those before it. To cross-validate, each fold has models of its own.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from pagegrain.columns.alignment import align
from pagegrain.columns.learner import give_headers, judged, learn_schema
from pagegrain.columns.markup.splits import cuts_in, split_features, spots_of
from pagegrain.columns.markup.teaching import known_seams
from pagegrain.columns.naming.profile import Profile, profiles_of
from pagegrain.columns.requests.fields import answer_features
from pagegrain.columns.requests.request import Request
from pagegrain.columns.requests.transcript import squeezed
from pagegrain.columns.track import Track
from pagegrain.columns.value import Value
from pagegrain.models.model import Features
from pagegrain.values.vocabulary import MEANINGS, meaning_of
from training.fitting import FOLDS, Document, Example, fit_trees, fold_of, save, use
from training.lessons import Lesson, lessons, plain
from training.meanings import fit_meanings

UNLABELLED = 0.35  # the weight of the guess that a field which nobody labelled has none of the meanings
ABSENT_NAMES = 2  # that are asked of each page beside its own, and that it has no label for


def seam_examples(lesson: Lesson) -> Iterator[Example]:
    draft = lesson.draft()
    verdicts = defaultdict(list)
    for _, texts, transcript, spans in lesson.spans(draft.sample, draft.fragments):
        for seam, joins in known_seams(texts, transcript, list(spans.values())):
            verdicts[seam].append(joins)
    # A page of long posts has hundreds of seams, and must not outweigh the others.
    weights = {seam: min(len(own) / len(lesson.rows), 1) ** 0.5 for seam, own in verdicts.items()}
    scale = lesson.weight * min(1.0, 15 / max(sum(weights.values()), 1))
    for seam, features in draft.census.features():
        if own := verdicts.get(seam):
            yield Example(features, sum(own) / len(own), lesson.site, scale * weights[seam])


def split_examples(lesson: Lesson) -> Iterator[Example]:
    draft = lesson.draft()
    joined = draft.joined()
    cells: dict[Value, list[tuple[int, int]]] = defaultdict(list)  # from the start of the value's text
    for _, texts, transcript, spans in lesson.spans(draft.sample, joined):
        for start, stop in spans.values():
            for number in range(transcript.text_at(start), transcript.text_at(stop - 1) + 1):
                cells[texts[number]].append(
                    (start - transcript.starts[number], stop - transcript.starts[number])
                )
    spots = spots_of(joined)
    for values in spots.values():
        for split, features in split_features(values, len(joined), len(spots)):
            verdicts = [
                _is_good_cut(value.text, cuts, cells[value])
                for value in values
                if value in cells and (cuts := cuts_in(value.text, [split]))
            ]
            if known := [verdict for verdict in verdicts if verdict is not None]:
                weight = lesson.weight * min(len(known) / len(lesson.rows), 1) ** 0.5
                yield Example(features, sum(known) / len(known), lesson.site, weight)


def _is_good_cut(text: str, cuts: list[tuple[int, int]], cells: list[tuple[int, int]]) -> bool | None:
    """No if it cuts a labelled cell, yes if it cuts one off from something, and otherwise unknown."""
    edges = [(len(squeezed(text[:start])), len(squeezed(text[:stop]))) for start, stop in cuts]
    if any(
        first < stop and start < last and not (first >= start or last <= stop)
        for start, stop in edges
        for first, last in cells
    ):
        return False
    if text[slice(*cuts[0])].startswith(":") and len(cells) == 1:
        return False  # What stands before the colon is a label, which is cut off later.
    is_beside = any(
        0 <= start - last < 2 or 0 <= first - stop < 2 for start, stop in edges for first, last in cells
    )
    return True if is_beside else None


def alignment_examples(lesson: Lesson) -> list[Example]:
    """The pairs that aligning asks about, when each is answered as the labels say."""
    draft = lesson.draft()
    cut = draft.values()
    names = lesson.names_of(draft.sample, cut)
    examples = []

    def judge(track: Track, field: Track, features: Features) -> float:
        own, other = (
            Counter(names[value] for value in one.values if value in names) for one in (track, field)
        )
        name, other_name = (max(one, key=one.__getitem__, default="?") for one in (own, other))
        if "?" in (name, other_name) or not (name or other_name):
            return 0.5 + 0.4 * features["same_place"] * features["form_fit"] * (features["same_label"] != 0)
        weight = lesson.weight * (min(len(track), len(field)) / len(cut)) ** 0.3
        examples.append(Example(features, name == other_name, lesson.site, weight))
        return float(name == other_name)

    align(cut, judge)
    scale = min(1.0, 20 / max(sum(example.weight for example in examples), 1))
    return [Example(one.features, one.label, one.site, one.weight * scale) for one in examples]


def _labelled_name(profile: Profile, names: dict[Value, str]) -> str:
    counts = Counter(names[value] for value in profile.field.values if value in names)
    return max(counts, key=counts.__getitem__, default="?")


def meaning_examples(lesson: Lesson) -> Iterator[Example]:
    draft = lesson.draft()
    cut = draft.values()
    names = lesson.names_of(draft.sample, cut)
    fields = align(cut)
    give_headers(fields, draft.cutter.headers, len(cut))
    for profile in profiles_of(fields, len(cut)):
        name = _labelled_name(profile, names)
        if profile.place.is_address or name == "?":
            continue
        weight = lesson.weight * max(profile.fill, 0.1) ** 0.5
        if name:
            meaning = meaning_of(name)
            label = meaning if meaning in MEANINGS and meaning not in ("action", "url", "image") else "other"
        elif (
            sum(plain(value.text) in lesson.junk for value in profile.field.values) * 2 > profile.field.count
        ):
            label = "junk"
        else:
            label, weight = "unlabelled", weight * UNLABELLED
        yield Example(profile.features, label, lesson.site, weight)


def field_examples(lesson: Lesson, others: list[str]) -> Iterator[Example]:
    draft = lesson.draft()
    cut = draft.values()
    names = lesson.names_of(draft.sample, cut)
    profiles = learn_schema(cut, Request(), lesson.name, draft.cutter.headers).profiles
    labelled = [_labelled_name(profile, names) for profile in profiles]
    own = list(next(iter(lesson.rows.values())))
    meanings = set(map(meaning_of, own)) - {""}
    absent = [
        name for name in random.Random(lesson.name).sample(others, 20) if meaning_of(name) not in meanings
    ]
    for name in own + [name for name in absent if name not in own][:ABSENT_NAMES]:
        for features, label, profile in zip(
            answer_features(name, profiles), labelled, profiles, strict=False
        ):
            is_answer = label == name
            # A page may well have a field that nobody labelled.
            doubt = 0.2 if name not in own and not label else 1.0
            share = profile.fill if is_answer and labelled.count(name) > 1 else 1.0
            yield Example(features, is_answer * share, lesson.site, lesson.weight * doubt)


def fit_models(taught: list[Lesson], keep: Callable[[str, Document], None]) -> None:
    def gathered(examples_of: Callable[[Lesson], object], some: list[Lesson] = taught) -> list[Example]:
        return [example for lesson in some for example in examples_of(lesson)]

    keep("seams", fit_trees(gathered(seam_examples), 160, num_leaves=24, feature_fraction=0.3))
    keep("splits", fit_trees(gathered(split_examples), 80, num_leaves=10, feature_fraction=0.4))
    keep("alignment", fit_trees(gathered(alignment_examples), 120, num_leaves=20, feature_fraction=0.4))
    few_generated = [lesson for number, lesson in enumerate(taught) if lesson.is_real or number % 3 == 0]
    meanings = gathered(meaning_examples, few_generated)
    # "fields" must learn how far to trust "meanings" on a site that it has not seen.
    names = [name for lesson in taught if lesson.is_real for name in next(iter(lesson.rows.values()))]
    asked: list[Example] = []
    for third in range(3):
        use("meanings", fit_meanings([one for one in meanings if fold_of(one.site + "+") % 3 != third]))
        unseen = [lesson for lesson in few_generated if fold_of(lesson.site + "+") % 3 == third]
        asked += gathered(lambda lesson: field_examples(lesson, names), unseen)
    keep("meanings", fit_meanings(meanings))
    keep("fields", fit_trees(asked, 100, num_leaves=14))


def fit(corpus: Path) -> None:
    fit_models(lessons(corpus), save)


def check(corpus: Path) -> None:
    """Given the right records, the share of cells that stand whole in one field, and of right meanings."""
    taught = lessons(corpus)
    cells, meanings = [], []
    for fold in range(FOLDS):
        fit_models([lesson for lesson in taught if fold_of(lesson.site) != fold], use)
        for lesson in taught:
            if lesson.is_real and fold_of(lesson.site) == fold:
                draft = lesson.draft()
                cut = draft.values()
                names = lesson.names_of(draft.sample, cut)
                fields = align(cut)
                give_headers(fields, draft.cutter.headers, len(cut))
                profiles, shares = judged(fields, len(cut)), []
                for name, count in Counter(n for row in lesson.rows.values() for n in row if row[n]).items():
                    held = {
                        one: [names.get(value) for value in one.field.values].count(name) for one in profiles
                    }
                    best = max(held, key=held.__getitem__)
                    shares.append(min(held[best] / count, 1))
                    if best.chances and meaning_of(name) in best.chances:
                        meanings.append(max(best.chances, key=best.chances.__getitem__) == meaning_of(name))
                cells.append(sum(shares) / len(shares))
    print(f"columns, cross-validated by site: cells={sum(cells) / len(cells):.3f}", end=" ")
    print(
        f"pages={sum(one >= 0.9 for one in cells) / len(cells):.3f} meanings={sum(meanings) / len(meanings):.3f}"
    )
