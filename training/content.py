"""The models of main content: four linear ones of words, and boosted trees that build on them.

The trees are fitted to what the others say of sites that they have not seen, as they will in use.
"""

import gzip
import json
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
from pagegrain.api.content import parsed
from pagegrain.content.evidence import describe
from pagegrain.content.segments import Segments
from pagegrain.content.survey import Survey
from pagegrain.content.words import Words, unit_vector
from pagegrain.tree.styles import TEXT
from training.content_labels import shares, word_f1, words
from training.fitting import FOLDS, Document, Example, _tree, common_features, fold_of, matrix, save, use

SMALLEST_WEIGHT = 0.15  # of a word
SHORT_PAGE = 150  # words, added to each page's content so that a nearly empty one does not outweigh the rest
SAMPLED_BELOW = 0.015  # Lighter segments, which are most, are sampled.
HEAVIEST = 0.1
ROUNDS = 350
TREES = {
    "objective": "cross_entropy",
    "learning_rate": 0.05,
    "num_leaves": 20,
    "min_data_in_leaf": 150,
    "feature_fraction": 0.15,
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
    url: str
    site: str
    kind: str
    title: str
    main_text: str


@dataclass(frozen=True, slots=True)
class Lesson:
    """A page with, for each segment, its number of words and the share of them that is content."""

    site: str
    kind: str
    segments: Segments
    words: Words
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
        Labelled(
            folder / name,
            page["url"],
            page["site"],
            page["type"],
            page["title"] or "",
            page["main_content"] or "",
        )
        for name, page in pages.items()
    ]


def lessons_of(pages: Sequence[Labelled]) -> list[Lesson]:
    """The pages whose markup holds their labelled text."""
    lessons = []
    for page in pages:
        try:
            segments = Segments(parsed(page.path).tree())
        except pg.PagegrainError:
            continue
        sizes = np.array([len(words(text)) for text in segments.texts])
        labels = np.array(shares(segments.texts, page.main_text))
        if sizes @ labels > 0.4 * len(words(page.main_text)) > 0:
            lessons.append(Lesson(page.site, page.kind, segments, Words(segments), sizes, labels))
    return lessons


def fitted(lessons: Sequence[Lesson]) -> dict[str, Document]:
    of_words = fit_words(lessons)
    random = np.random.default_rng(0)
    rows, labels, weights = [], [], []
    for fold in sorted({fold_of(lesson.site) for lesson in lessons}):
        for name, by_fold in of_words.items():
            use(name, by_fold[fold])
        for lesson in (one for one in lessons if fold_of(one.site) == fold):
            batch = describe(Survey(lesson.segments, lesson.words))
            # A segment weighs what it would change of its page's F1.
            weight = (lesson.sizes + 2) / (lesson.sizes @ lesson.labels + SHORT_PAGE)
            taken = random.random(len(weight)) < weight / SAMPLED_BELOW
            rows.append(np.asarray(batch.values)[: batch.size].reshape(batch.rows, -1)[taken])
            labels += list(lesson.labels[taken])
            weights += list(weight[taken].clip(SAMPLED_BELOW, HEAVIEST))
    data = lightgbm.Dataset(np.vstack(rows), labels, weight=weights / np.mean(weights))
    booster = lightgbm.train(TREES, data, ROUNDS)
    trees = [_tree(one["tree_structure"], batch.names) for one in booster.dump_model()["tree_info"]]
    document = {"outputs": ["yes"], "bias": [0.0], "trees": {"yes": trees}}
    return {name: by_fold[None] for name, by_fold in of_words.items()} | {"content": document}


def fit_words(lessons: Sequence[Lesson]) -> dict[str, dict[int | None, Document]]:
    """Each model of words, by the fold that it was fitted without."""
    return {
        name: _fit_folds([example for lesson in lessons for example in examples_of(lesson)], regression)
        for name, examples_of, regression in [
            ("content_texts", _text_examples, LogisticRegression(C=0.5, solver="liblinear", tol=0.01)),
            ("content_headings", _heading_examples, LogisticRegression(C=1, solver="liblinear", tol=0.01)),
            ("content_names", _name_examples, LogisticRegression(C=0.3, solver="liblinear", tol=0.01)),
            ("content_kinds", _kind_examples, LogisticRegression(C=10, tol=0.001)),
        ]
    }


def _fit_folds(examples: Sequence[Example], regression: LogisticRegression) -> dict[int | None, Document]:
    names = common_features(examples)
    rows = matrix(examples, names)
    labels = np.array([example.label for example in examples])
    weights = np.array([example.weight for example in examples])
    folds = np.array([fold_of(example.site) for example in examples])
    documents: dict[int | None, Document] = {}
    for fold in [*set(folds.tolist()), None]:
        taken = folds != fold
        regression.fit(rows[taken], labels[taken], sample_weight=weights[taken] / weights.mean())
        outputs = ["yes"] if len(regression.classes_) == 2 else regression.classes_.tolist()
        kept: dict[str, dict[str, float]] = defaultdict(dict)
        for output, column in zip(*np.nonzero(abs(regression.coef_) >= SMALLEST_WEIGHT), strict=True):
            kept[names[column]][outputs[output]] = round(float(regression.coef_[output, column]), 2)
        bias = regression.intercept_.round(3).tolist()
        documents[fold] = {"outputs": outputs, "bias": bias, "weights": dict(kept)}
    return documents


def _kind_examples(lesson: Lesson) -> list[Example]:
    return [Example(lesson.words.of_page, lesson.kind, lesson.site)]


def _example(lesson: Lesson, seen: set[str], content: float, size: float) -> Example:
    """Words that stand for `size` words of a page, of which `content` are content."""
    weight = min(size / lesson.sizes.sum(), 1) ** 0.5
    return Example(unit_vector(seen), bool(content > size / 2), lesson.site, weight)


def _text_examples(lesson: Lesson) -> Iterator[Example]:
    firsts = {text: segment for segment, text in reversed(list(enumerate(lesson.segments.texts)))}
    for segment in firsts.values():
        if size := lesson.sizes[segment]:
            yield _example(lesson, lesson.words.of_text[segment], lesson.labels[segment] * size, size)


def _heading_examples(lesson: Lesson) -> Iterator[Example]:
    headings = np.array(lesson.words.heading)
    firsts = {lesson.segments.texts[heading]: heading for heading in np.unique(headings[headings >= 0])[::-1]}
    for heading in firsts.values():
        sizes, labels = lesson.sizes[headings == heading], lesson.labels[headings == heading]
        if sizes.any():
            yield _example(lesson, lesson.words.of_text[heading], sizes @ labels, sizes.sum())


def _name_examples(lesson: Lesson) -> Iterator[Example]:
    tree, before = lesson.segments.tree, lesson.segments.before
    sizes = list(accumulate(lesson.sizes.tolist(), initial=0))
    contents = list(accumulate((lesson.sizes * lesson.labels).tolist(), initial=0))
    sums: dict[frozenset[str], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for node in range(1, tree.size):
        start, stop = before[node], before[tree.end[node]]
        if 0 < sizes[stop] - sizes[start] < 0.9 * sizes[-1] and not tree.flags[node] & TEXT:
            both = sums[frozenset(lesson.words.names[lesson.words.name[node]])]
            both[0] += contents[stop] - contents[start]
            both[1] += sizes[stop] - sizes[start]
    return (_example(lesson, set(seen), *both) for seen, both in sums.items())
