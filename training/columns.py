"""The models of columns: "seams", "splits", "alignment", "meanings" and "fields".

Each reads the pages with those before it. To cross-validate, each fold has models of its own.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean

from pagegrain.columns.alignment import align
from pagegrain.columns.field import Field
from pagegrain.columns.learner import give_headers, learn_schema
from pagegrain.columns.markup.joining import judged_seams
from pagegrain.columns.markup.splits import cuts_in, judged_splits, spots_of
from pagegrain.columns.markup.teaching import known_seams
from pagegrain.columns.naming.profile import Profile, profiles_of
from pagegrain.columns.requests.fields import answer_features
from pagegrain.columns.requests.request import Request
from pagegrain.columns.requests.transcript import squeezed
from pagegrain.columns.track import Track
from pagegrain.columns.value import Value
from pagegrain.models.model import model
from pagegrain.models.scorecard import Scorecard
from pagegrain.values.forms import SHORT
from pagegrain.values.vocabulary import MEANINGS, meaning_of
from training.fitting import Document, Example, fit_trees, fold_of, save, use
from training.further_labels import further_label, further_lessons
from training.lessons import Lesson, lessons, plain
from training.meanings import fit_meanings
from training.variations import varied

FOLDS = 3
VARIED = 0.08  # the weight of a page that was changed to teach more
# With few thresholds to choose from, a tree cannot tell a page by its lengths and counts.
COARSE = {"max_bin": 7, "feature_fraction": 0.2, "lambda_l2": 3}
UNLABELLED = 0.35  # the weight of the guess that a field which nobody labelled has none of the meanings
ABSENT_NAMES = 1  # that are asked of each page beside its own, and that it has no label for
# What can only speak for, and only against, two tracks being one field. It steadies the trees.
DIRECTIONS = dict.fromkeys(
    """same_place same_position same_order same_order_from_end same_count one_holds_other same_tag same_anchor
    anchor_holds_other same_class_meaning places_cover both_headings form_fit shared_patterns shared_words
    shared_texts shared_cues length_ratio same_previous same_next shared_before shared_after cover
    shared_classes same_classes same_steps same_standing""".split(),
    1,
) | dict.fromkeys(
    "steps_apart one_old_price one_heading one_link one_emphasis one_control crossings".split(), -1
)


def seam_examples(lesson: Lesson) -> Iterator[Example]:
    draft = lesson.draft()
    verdicts = defaultdict(list)
    for _, texts, transcript, spans in lesson.spans(draft.sample, draft.fragments):
        cells = list(spans.values())
        for number, text in enumerate(texts):  # What a button or a caption says is a value of its own.
            start, stop = transcript.starts[number], transcript.stops[number]
            if plain(text.text) in lesson.junk and not any(a < stop and start < b for a, b in spans.values()):
                cells.append((start, stop))
        for seam, joins in known_seams(texts, transcript, cells):
            verdicts[seam].append(joins)
    # A page of long posts has hundreds of seams, and must not outweigh the others.
    weights = {seam: min(len(own) / len(lesson.rows), 1) ** 0.5 for seam, own in verdicts.items()}
    scale = lesson.weight * min(1.0, 15 / max(sum(weights.values()), 1))
    for seam, _, features in judged_seams(draft.census, Scorecard.features):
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
    spots, card = spots_of(joined), Scorecard(model("splits"))
    for values in spots.values():
        for split, features in judged_splits(values, len(joined), len(spots), card, Scorecard.features):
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
    """The pairs that aligning asks about, when each is answered as the labels say.

    A real page teaches again with holes in it and a second design, where every field's label is known.
    """
    draft = lesson.draft()
    cut = draft.values()
    examples, fields = _asked_pairs(lesson, cut, lesson.names_of(draft.sample, cut), 1.0)
    if lesson.is_real and not lesson.few:
        names = {value: str(number) for number, field in enumerate(fields) for value in field.values}
        for seed in range(2):
            chance = random.Random(f"{lesson.name} {seed}")
            changed = dict(names)
            examples += _asked_pairs(lesson, varied(cut, changed, chance), changed, VARIED)[0]
    return examples


def _asked_pairs(
    lesson: Lesson, cut: list[list[Value]], names: dict[Value, str], share: float
) -> tuple[list[Example], list[Field]]:
    examples = []

    def judge(track: Track, field: Track, card: Scorecard) -> float:
        features = card.features()
        own, other = (
            Counter(names[value] for value in one.values if value in names) for one in (track, field)
        )
        name, other_name = (max(one, key=one.__getitem__, default="?") for one in (own, other))
        is_alike = max(features["same_place"], features["same_classes"]) * features["form_fit"] > 0.5
        if "?" in (name, other_name) or not (name or other_name):
            return 0.9 * (is_alike and features["same_label"] != 0)
        weight = share * lesson.weight * (min(len(track), len(field)) / len(cut)) ** 0.3
        examples.append(Example(features, name == other_name, lesson.site, weight))
        return float(name == other_name)

    fields = align(cut, judge)
    scale = min(1.0, 10 * share / max(sum(example.weight for example in examples), 1))
    return [replace(example, weight=example.weight * scale) for example in examples], fields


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
        name = _labelled_name(profile, names) if lesson.rows else ""
        if profile.place.is_address or name == "?":
            continue
        weight = lesson.weight * max(profile.fill, 0.1) ** 0.5
        if (
            not lesson.is_real
            and name
            and not any(" says " in one and one[-1] != " " for one in profile.features)
        ):
            # An invented word looks like no author or town, and would only blur what real ones teach.
            name = name if name == "title" or profile.form < SHORT else ""
        if name:
            meaning = meaning_of(name)
            label = meaning if meaning in MEANINGS and meaning not in ("action", "url", "image") else "other"
        elif (
            sum(plain(value.text) in lesson.junk for value in profile.field.values) * 2 > profile.field.count
        ):
            label = "junk"
        elif not profile.place.is_attribute and (further := further_label(lesson, profile.field)):
            label = further
        elif profile.is_constant or not lesson.rows:
            continue  # Labellers list only some of a page's junk, and most of it is constant.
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
    rare = [name for name in MEANINGS if name not in meanings and name not in ("action", "url", "image")]
    absent = [name for name in absent if name not in own][:ABSENT_NAMES]
    for name in own + absent + random.Random(lesson.name).sample(rare, ABSENT_NAMES):
        for features, label, profile in zip(
            answer_features(name, profiles), labelled, profiles, strict=False
        ):
            if label == "?":
                continue
            is_answer = label == name
            # A page may well have a field that nobody labelled.
            doubt = 0.2 if name not in own and not label else 1.0
            share = profile.fill if is_answer and labelled.count(name) > 1 else 1.0
            yield Example(features, is_answer * share, lesson.site, lesson.weight * doubt)


def fit_models(taught: list[Lesson], further: list[Lesson]) -> dict[str, list[Document]]:
    """For each model, a document for each fold that has not seen that fold's sites, and then one of all.

    A lesson is read with the models of its own fold, so each model learns from the kind of input that those
    before it will give on a new site.
    """
    names = [name for lesson in taught if lesson.is_real for name in next(iter(lesson.rows.values()))]
    few = [lesson for number, lesson in enumerate(taught) if lesson.is_real or number % 4 == 0]
    stages = [
        (
            "seams",
            taught,
            seam_examples,
            partial(fit_trees, rounds=200, num_leaves=24, min_sum_hessian_in_leaf=1.5, **COARSE),
        ),
        (
            "splits",
            taught,
            split_examples,
            partial(fit_trees, rounds=160, num_leaves=10, extra_trees=True, **COARSE),
        ),
        ("alignment", taught, alignment_examples, partial(fit_trees, rounds=120, directions=DIRECTIONS)),
        ("meanings", few + further, meaning_examples, fit_meanings),
        (
            "fields",
            [lesson for lesson in few if not lesson.few],
            partial(field_examples, others=names),
            partial(fit_trees, rounds=100, num_leaves=14),
        ),
    ]
    documents: dict[str, list[Document]] = {}
    for name, some, examples_of, fitted in stages:
        examples = [example for lesson in unseen(some, documents) for example in examples_of(lesson)]
        documents[name] = [
            fitted([one for one in examples if fold_of(one.site, FOLDS) != fold]) for fold in range(FOLDS + 1)
        ]
    return documents


def unseen(taught: list[Lesson], documents: dict[str, list[Document]]) -> Iterator[Lesson]:
    """The lessons, each while the models that were not fitted to its site are in use."""
    for fold in range(FOLDS):
        for name, by_fold in documents.items():
            use(name, by_fold[fold])
        yield from (lesson for lesson in taught if fold_of(lesson.site, FOLDS) == fold)


def fit(corpus: Path) -> None:
    for name, by_fold in fit_models(lessons(corpus), list(further_lessons(corpus))).items():
        save(name, by_fold[-1])


def check(corpus: Path) -> None:
    """Given the right records, the share of cells that stand whole in one field, and of right meanings."""
    taught = lessons(corpus)
    cells, meanings = [], []
    documents = fit_models(taught, list(further_lessons(corpus)))
    for lesson in unseen([lesson for lesson in taught if lesson.is_real], documents):
        draft = lesson.draft()
        cut = draft.values()
        names = lesson.names_of(draft.sample, cut)
        profiles, shares = learn_schema(cut, Request(), lesson.name, draft.cutter.headers).profiles, []
        for name, count in Counter(name for row in lesson.rows.values() for name in row if row[name]).items():
            held = {one: [names.get(value) for value in one.field.values].count(name) for one in profiles}
            best = max(held, key=held.__getitem__)
            shares.append(min(held[best] / count, 1))
            if meaning_of(name) in best.chances:
                meanings.append(max(best.chances, key=best.chances.__getitem__) == meaning_of(name))
        cells.append(mean(shares))
    figures = {"cells": mean(cells), "pages": mean(one >= 0.9 for one in cells), "meanings": mean(meanings)}
    print("columns, cross-validated by site:", *(f"{name}={value:.3f}" for name, value in figures.items()))
