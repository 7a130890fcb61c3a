"""The models of main content: three of words, and two of trees that build on them.

Each is fitted to what the earlier ones say of sites that they have not seen, as they will in use.
"""

import gzip
import json
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from statistics import mean

import lightgbm
import numpy as np
from sklearn.linear_model import LogisticRegression

import pagegrain as pg
from pagegrain.api.content import read_page
from pagegrain.content.context import Context
from pagegrain.content.evidence import describe
from pagegrain.content.segments import Segments
from pagegrain.content.survey import Survey
from pagegrain.content.vocabulary import headings_of, name_words, text_words
from pagegrain.models.batches import Batch
from pagegrain.tree.styles import TEXT
from training.content_labels import shares, word_f1, words
from training.fitting import FOLDS, Document, Example, _tree, common_features, fold_of, matrix, save, use

SMALLEST_WEIGHT = 0.15  # of a word
SHORT_PAGE = 150  # words, added to each page's content so that a nearly empty one does not outweigh the rest
SAMPLED_BELOW = 0.012  # Lighter segments, which are most, are sampled.
HEAVIEST = 0.15
FIRST_ROUNDS, SECOND_ROUNDS = 120, 100
TREES = {
    "objective": "cross_entropy",
    "learning_rate": 0.1,
    "num_leaves": 32,
    "min_data_in_leaf": 60,
    "feature_fraction": 0.25,
    "lambda_l2": 30,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


@dataclass(frozen=True, slots=True)
class Labelled:
    path: Path
    site: str
    kind: str
    main_text: str


@dataclass(frozen=True, slots=True)
class Lesson:
    """A page with, for each segment, its number of words and the share of them that is content."""

    site: str
    segments: Segments
    sizes: np.ndarray
    labels: np.ndarray


def fit(corpus: Path) -> None:
    for name, document in fitted(lessons_of(labelled_pages(corpus))).items():
        save(name, document)


def check(corpus: Path) -> None:
    """Fit all anew for each fold, and score its pages' words, beside trafilatura's if that is installed."""
    pages = labelled_pages(corpus)
    lessons = lessons_of(pages)
    extractors = {"pagegrain": pg.main_content}
    try:
        from trafilatura import extract

        extractors["trafilatura"] = extract
    except ImportError:
        print("To compare: pip install trafilatura")
    scores = {name: defaultdict(list) for name in extractors}
    for fold in range(FOLDS):
        for name, document in fitted([one for one in lessons if fold_of(one.site) != fold]).items():
            use(name, document)
        for page in (page for page in pages if fold_of(page.site) == fold):
            markup = gzip.decompress(page.path.read_bytes())
            for name, extractor in extractors.items():
                try:
                    score = word_f1(extractor(markup) or "", page.main_text)
                except pg.PagegrainError:
                    score = word_f1("", page.main_text)
                scores[name]["all"].append(score)
                scores[name][page.kind].append(score)
    print(f"{'F1 of words':14} pages", *(f"{name:>11}" for name in scores))
    for kind, listed in sorted(scores["pagegrain"].items()):
        print(f"{kind:14} {len(listed):5}", *(f"{mean(by[kind]):11.3f}" for by in scores.values()))


def labelled_pages(corpus: Path) -> list[Labelled]:
    folder = corpus / "content"
    pages = json.loads(gzip.decompress((folder / "truth.json.gz").read_bytes()))["pages"]
    return [
        Labelled(folder / name, page["site"], page["type"], page["main_content"] or "")
        for name, page in pages.items()
    ]


def lessons_of(pages: Sequence[Labelled]) -> list[Lesson]:
    """The pages whose markup holds their labelled text."""
    lessons = []
    for page in pages:
        try:
            segments = Segments(read_page(page.path)[0])
        except pg.PagegrainError:
            continue
        sizes = np.array([len(words(text)) for text in segments.texts])
        labels = np.array(shares(segments.texts, page.main_text))
        if sizes @ labels > 0.4 * len(words(page.main_text)) > 0:
            lessons.append(Lesson(page.site, segments, sizes, labels))
    return lessons


def fitted(lessons: Sequence[Lesson]) -> dict[str, Document]:
    folds = [fold_of(lesson.site) for lesson in lessons]
    vocabularies = fit_vocabularies(lessons)
    surveys = {}
    for fold in set(folds):
        for name, by_fold in vocabularies.items():
            use(name, by_fold[fold])
        surveys |= {n: Survey(lesson.segments) for n, lesson in enumerate(lessons) if folds[n] == fold}
    ordered = [surveys[n] for n in range(len(lessons))]

    first = Trees(lessons, map(describe, ordered))
    boosters = {fold: first.fit(FIRST_ROUNDS, without=fold) for fold in set(folds)}
    chances = (
        boosters[fold].predict(rows, num_threads=1) for fold, rows in zip(folds, first.pages, strict=True)
    )
    second = Trees(
        lessons,
        (
            Context(survey, array("d", some)).describe(describe(survey))
            for survey, some in zip(ordered, chances, strict=True)
        ),
    )
    return {name: by_fold[None] for name, by_fold in vocabularies.items()} | {
        "content-first": first.document(FIRST_ROUNDS),
        "content-second": second.document(SECOND_ROUNDS),
    }


class Trees:
    """Boosted trees over segments, each weighted by what it would change of its page's F1."""

    def __init__(self, lessons: Sequence[Lesson], batches: Iterator[Batch]) -> None:
        random = np.random.default_rng(0)
        self.pages: list[np.ndarray] = []
        rows, labels, weights, folds = [], [], [], []
        for lesson, batch in zip(lessons, batches, strict=True):
            self.names = batch.names
            self.pages.append(np.asarray(batch.values)[: batch.size].reshape(batch.rows, -1).astype("f4"))
            weight = (lesson.sizes + 2) / (lesson.sizes @ lesson.labels + SHORT_PAGE)
            taken = random.random(len(weight)) < weight / SAMPLED_BELOW
            rows.append(self.pages[-1][taken])
            labels += list(lesson.labels[taken])
            weights += list(weight[taken].clip(SAMPLED_BELOW, HEAVIEST))
            folds += [fold_of(lesson.site)] * taken.sum()
        self._folds = np.array(folds)
        self._data = lightgbm.Dataset(
            np.vstack(rows), labels, weight=weights / np.mean(weights), params=TREES
        )

    def fit(self, rounds: int, without: int | None = None) -> lightgbm.Booster:
        return lightgbm.train(TREES, self._data.subset(np.flatnonzero(self._folds != without)), rounds)

    def document(self, rounds: int) -> Document:
        trees = [
            _tree(one["tree_structure"], self.names) for one in self.fit(rounds).dump_model()["tree_info"]
        ]
        return {"outputs": ["yes"], "bias": [0.0], "trees": {"yes": trees}}


def fit_vocabularies(lessons: Sequence[Lesson]) -> dict[str, dict[int | None, Document]]:
    """Each model of words, by the fold that it was fitted without."""
    return {
        name: _fit_words([example for lesson in lessons for example in examples_of(lesson)], freedom)
        for name, examples_of, freedom in [
            ("content-texts", _text_examples, 0.5),
            ("content-headings", _heading_examples, 1.0),
            ("content-names", _name_examples, 0.3),
        ]
    }


def _fit_words(examples: Sequence[Example], freedom: float) -> dict[int | None, Document]:
    names = common_features(examples)
    rows = matrix(examples, names)
    labels = np.array([example.label for example in examples])
    weights = np.array([example.weight for example in examples])
    folds = np.array([fold_of(example.site) for example in examples])
    documents: dict[int | None, Document] = {}
    for fold in [*set(folds.tolist()), None]:
        taken = folds != fold
        regression = LogisticRegression(C=freedom, solver="liblinear", tol=0.01)
        regression.fit(rows[taken], labels[taken], sample_weight=weights[taken] / weights.mean())
        found = zip(names, regression.coef_[0].tolist(), strict=True)
        kept = {name: {"yes": round(weight, 2)} for name, weight in found if abs(weight) >= SMALLEST_WEIGHT}
        documents[fold] = {"outputs": ["yes"], "bias": [0.0], "weights": kept}
    return documents


def _example(lesson: Lesson, seen: set[str] | frozenset[str], content: float, size: float) -> Example:
    """Words that stand for `size` words of a page, of which `content` are content."""
    features = dict.fromkeys(seen, max(len(seen), 1) ** -0.5)
    return Example(features, bool(content > size / 2), lesson.site, min(size / lesson.sizes.sum(), 1) ** 0.5)


def _text_examples(lesson: Lesson) -> Iterator[Example]:
    firsts = {text: segment for segment, text in reversed(list(enumerate(lesson.segments.texts)))}
    for text, segment in firsts.items():
        if size := lesson.sizes[segment]:
            yield _example(lesson, text_words(text), lesson.labels[segment] * size, size)


def _heading_examples(lesson: Lesson) -> Iterator[Example]:
    headings = np.array(headings_of(lesson.segments))
    firsts = {lesson.segments.texts[heading]: heading for heading in np.unique(headings[headings >= 0])[::-1]}
    for text, heading in firsts.items():
        sizes = lesson.sizes[headings == heading]
        if sizes.any():
            yield _example(lesson, text_words(text), sizes @ lesson.labels[headings == heading], sizes.sum())


def _name_examples(lesson: Lesson) -> Iterator[Example]:
    tree, before = lesson.segments.tree, lesson.segments.before
    sizes = list(accumulate(lesson.sizes.tolist(), initial=0))
    contents = list(accumulate((lesson.sizes * lesson.labels).tolist(), initial=0))
    sums: dict[frozenset[str], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for node in range(1, tree.size):
        start, stop = before[node], before[tree.end[node]]
        if 0 < sizes[stop] - sizes[start] < 0.9 * sizes[-1] and not tree.flags[node] & TEXT:
            both = sums[frozenset(name_words(tree, node))]
            both[0] += contents[stop] - contents[start]
            both[1] += sizes[stop] - sizes[start]
    return (_example(lesson, seen, *both) for seen, both in sums.items())
