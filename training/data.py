"""The models for lists that are data: the main list, the fields worth having, and the field for a name.

CORPUS/data has labelled replies and pages. The pages of CORPUS/records add their embedded data: a list there
is right if it holds the labelled records, and on most of them none is. Nor is any on the articles and
products of CORPUS/content and CORPUS/products. On a listing or a thread of CORPUS/content, a list is right if
the labelled main text names its records.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import log
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize

from pagegrain.columns.data_answers import LIKELY, answer_features
from pagegrain.columns.data_fit import fit_data
from pagegrain.columns.requests.request import Request
from pagegrain.models.model import Features, Model
from pagegrain.records.data.candidates import DataCandidate, Entry
from pagegrain.records.data.documents import DataDocument, embedded_documents, whole_document
from pagegrain.records.data.flattening import DataField, flatten
from pagegrain.records.data.keeping import field_features, worth_keeping
from pagegrain.records.data.profiles import profile_of
from pagegrain.records.data.ranking import Measured, is_of_one_thing, list_features, measure, shortlist
from pagegrain.records.data.texts import cell_text
from pagegrain.sources.loading import load
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.urls import Resolver
from training import data_documents
from training.content import Labelled, labelled_pages
from training.corpus import Case, LabelledRow, cases, squeezed
from training.fitting import FOLDS, Document, Example, common_features, fit_linear, fold_of, matrix, save, use

# Sites are few, so the ranking's weights are drawn to what one would expect, and keep its sign.
_PENALTY = 1.0
_EXPECTED = {
    **dict.fromkeys(["richness", "longest text", "root"], 1.0),
    **dict.fromkeys(["records", "mass", "mass beside the page", "richness among them"], 0.5),
    **dict.fromkeys(["called results", "under results", "has title", "has facts", "paged"], 0.5),
    **dict.fromkeys(["has date", "has image", "has link", "has number"], 0.2),
    **dict.fromkeys(["map", "one record", "bias"], 0.0),
    "embedded": -3.0,
}
_EXPECTED_OF_ANSWERS = {
    **dict.fromkeys(["same name", "words in name", "words in path", "name means it", "path means it"], 1.0),
    **dict.fromkeys(["ends alike", "name means its like", "values mean it", "form fits", "form tells"], 1.0),
    **dict.fromkeys(["worth", "title by worth", "best of its form", "distinct", "long", "filled"], 0.5),
    "bias": -4.0,
}
_SELDOM_THERE = ("phone", "email", "bathrooms", "discount", "votes", "price", "weight")
_OTHERWISE = -1.0
_BY_ENGLISH_KEYS = ("called ", "under ", "has title", "has facts", "keys of ", "paged")


@dataclass(frozen=True, slots=True)
class Choice:
    """The lists of one page, and those of them that are right."""

    site: str
    lists: list[Features]
    right: list[bool]
    weight: float
    name: str = ""  # of the case, if this is its page as it is


@dataclass(frozen=True, slots=True)
class PageLists:
    site: str
    lists: list[Measured]
    right: Sequence[Measured] = ()
    shown: int = 0
    is_of_one_thing: bool = False

    def choice(self, weight: float, name: str = "") -> Choice:
        features = list_features(self.lists, self.shown, self.is_of_one_thing) if self.lists else []
        return Choice(self.site, features, [one in self.right for one in self.lists], weight, name)


@dataclass(frozen=True, slots=True)
class LabelledFields:
    site: str
    records: int
    fields: list[DataField]
    wanted: dict[str, set[DataField]]  # for each label, the fields that hold it
    candidate: DataCandidate


def fit(corpus: Path) -> None:
    choices, tables = _labelled(corpus)
    save("data_lists", _fit_choices(choices, _EXPECTED))
    save("data_fields", _fit_fields(tables))
    save("data_answers", _fit_choices(list(_questions(tables)), _EXPECTED_OF_ANSWERS))


def check(corpus: Path) -> None:
    choices, tables = _labelled(corpus)
    outcomes, kept = [], []
    for fold in range(FOLDS):
        ranking = Model(_fit_choices([one for one in choices if fold_of(one.site) != fold], _EXPECTED))
        for one in choices:
            if one.name and fold_of(one.site) == fold:
                odds = np.exp([ranking.score(features) for features in one.lists])
                best = int(odds.argmax())
                chance = (odds[one.right].sum() if one.right[best] else odds[best]) / (1 + odds.sum())
                outcomes.append((chance, one.right[best], any(one.right)))
                if one.right[best] != (chance >= 0.5) or one.right[best] != any(one.right):
                    print(f"{one.name}: {'right' if one.right[best] else 'wrong'} at {chance:.2f}")
        use("data_fields", _fit_fields([one for one in tables if fold_of(one.site) != fold]))
        for table in tables:
            if fold_of(table.site) == fold:
                columns = set(worth_keeping(table.fields, table.records))
                kept += [bool(columns & holders) for holders in table.wanted.values()]
    found = [right for _, right, has_list in outcomes if has_list]
    print(f"main list first: {sum(found)} of {len(found)}; labelled fields kept: {sum(kept)} of {len(kept)}")
    for low, high in [(0, 0.1), (0.1, 0.5), (0.5, 0.9), (0.9, 1.01)]:
        band = [right for chance, right, _ in outcomes if low <= chance < high]
        print(f"confidence {low} to {min(high, 1)}: {sum(band)} of {len(band)} right")
    _check_answers(list(_questions(tables)))


def _check_answers(questions: Sequence[Choice]) -> None:
    outcomes: Counter[str] = Counter()
    for fold in range(FOLDS):
        others = [one for one in questions if fold_of(one.site) != fold]
        answering = Model(_fit_choices(others, _EXPECTED_OF_ANSWERS))
        for one in questions:
            if fold_of(one.site) == fold:
                scores = np.array([answering.score(features) for features in one.lists])
                given = (
                    "empty"
                    if scores.max() < log(LIKELY / (1 - LIKELY))
                    else "right"
                    if one.right[scores.argmax()]
                    else "wrong"
                )
                outcomes[f"{'present' if one.name else 'absent'} and {given}"] += 1
    print(
        "fields that are asked for:", ", ".join(f"{count} {kind}" for kind, count in sorted(outcomes.items()))
    )


def _labelled(corpus: Path) -> tuple[list[Choice], list[LabelledFields]]:
    choices, tables, pages = [], [], []
    of_data = cases(corpus, "data")
    for case in of_data + cases(corpus):
        page = _read(case.site, case.pages[0].path)
        fits = {one: _agreement(one.candidate, case) for one in page.lists}
        page = replace(page, right=[one for one in fits if fits[one] > max(max(fits.values()) - 0.1, 0.3)])
        choices.append(page.choice(1.0, case.name))
        pages.append(page)
        if page.right and case in of_data:
            tables.append(_labelled_fields(case, max(page.right, key=lambda one: one.richness).candidate))
    choices += [_read(site, path).choice(0.5, path.name) for site, path in _pages_of_one_thing(corpus)]
    for name, page in _pages_with_named_records(corpus):
        choices.append(page.choice(0.5, name))
    chance = Random(1)
    wrong = [page.lists for page in pages if not page.right and len(page.lists) > 3]
    for page in pages:
        choices += _variants(page, chance.choice(wrong or [[]])) if page.right else []
    return [one for one in [*choices, *_generated()] if one.lists], tables


def _read(site: str, path: Path) -> PageLists:
    page = load(path)
    if whole := whole_document(page):
        return PageLists(site, list(map(measure, shortlist([whole]))))
    parsed = ParsedPage(page)
    documents = embedded_documents(parsed.document)
    lists = list(map(measure, shortlist(documents)))
    return PageLists(site, lists, (), parsed.tree().chars[0], is_of_one_thing(documents))


def _pages_with_named_records(corpus: Path) -> Iterator[tuple[str, PageLists]]:
    for labelled in labelled_pages(corpus):
        if labelled.kind in ("listing", "collection", "forum"):
            page, text = _read(_site(labelled), labelled.path), squeezed(labelled.main_text).casefold()
            if right := [one for one in page.lists if _is_named_in(text, one)]:
                yield labelled.path.name, replace(page, right=right)


def _is_named_in(text: str, one: Measured) -> bool:
    """A list of two fields is mostly the questions and answers under the real one."""
    names = [squeezed(cell_text(str(name))).casefold()[:40] for name in one.names]
    count = len(one.candidate.entries)
    named = sum(len(name) > 8 and name in text for name in names)
    return count > 3 and one.richness > 2.5 and named >= 0.6 * min(count, 10)


def _site(page: Labelled) -> str:
    """As a case is named, so that a site's pages in two corpora share a fold."""
    return max(page.site.split(".")[:-1] or [""], key=len)


def _pages_of_one_thing(corpus: Path) -> Iterator[tuple[str, Path]]:
    for page in labelled_pages(corpus):
        if page.kind in ("article", "documentation", "product"):
            yield _site(page), page.path
    for path in sorted((corpus / "products").glob("*.html.gz")):
        yield "products", path  # Their sites are not named, so they share a fold.


def _generated() -> Iterator[Choice]:
    for number, (reply, records) in enumerate(data_documents.documents(300)):
        site = f"generated/{number}"
        lists = list(map(measure, shortlist([DataDocument("json", "", reply)])))
        if right := [one for one in lists if one.candidate.entries[0].value is records[0]]:
            yield PageLists(site, lists, right).choice(0.1)
        if "menu" in reply or "navigation" in reply:
            # The state of a page whose results are yet to come.
            state = DataDocument(
                "variable", "state", {key: one for key, one in reply.items() if one is not records}
            )
            yield PageLists(site, list(map(measure, shortlist([state]))), (), 200).choice(0.2)


def _variants(page: PageLists, added: list[Measured]) -> Iterator[Choice]:
    """The page with foreign keys, with another site's menus, as an empty shell, and with few results."""
    usual = page.choice(0.5)
    foreign = [
        {name: one[name] for name in one if not name.startswith(_BY_ENGLISH_KEYS)} for one in usual.lists
    ]
    yield replace(usual, lists=foreign)
    yield replace(page, lists=page.lists + added).choice(0.3)
    if page.shown:
        yield replace(page, shown=200).choice(0.5)
    dropped = {id(entry.value) for one in page.right for entry in one.candidate.entries[5:]}
    short = {}
    for one in page.lists:
        if entries := [entry for entry in one.candidate.entries if not _lies_in(entry, dropped)]:
            short[one] = measure(replace(one.candidate, entries=entries))
    yield replace(
        page, lists=list(short.values()), right=[short[one] for one in page.right if one in short]
    ).choice(0.3)


def _lies_in(entry: Entry | None, values: set[int]) -> bool:
    return entry is not None and (id(entry.value) in values or _lies_in(entry.group, values))


def _agreement(candidate: DataCandidate, case: Case) -> float:
    """F1 of a list against the labelled records, by the label that tells them apart and agrees best."""
    rows = case.pages[0].rows
    labels = [{squeezed(row[label]).casefold() for row in rows} - {""} for label in (rows[0] if rows else ())]
    most = max(map(len, labels), default=0)
    shared = [0]
    for field in flatten([one._replace(group=None) for one in candidate.entries], 150) if rows else ():
        texts = (
            set() if field.is_list else {squeezed(cell_text(value)).casefold() for _, value in field.found}
        )
        shared += [len(texts & keys) * len(rows) // len(keys) for keys in labels if 2 * len(keys) > most]
    recall = min(max(shared), len(candidate.entries)) / max(len(rows), 1)
    precision = min(len(rows) / len(candidate.entries), 1)
    return 2 * recall * precision / (recall + precision) if recall >= 0.5 else 0.0


def _labelled_fields(case: Case, candidate: DataCandidate) -> LabelledFields:
    fields, rows = flatten(candidate.entries), case.pages[0].rows
    texts = {field: {squeezed(cell_text(value)) for _, value in field.found} for field in fields}
    holders = {label: {field for field in fields if _holds(texts[field], rows, label)} for label in rows[0]}
    wanted = {label: found for label, found in holders.items() if found}
    return LabelledFields(case.site, len(candidate.entries), fields, wanted, candidate)


def _questions(tables: Sequence[LabelledFields]) -> Iterator[Choice]:
    """Each label as a name that a user asks for; and, with its fields taken out, as one that is absent."""
    for table in tables:
        request = Request(all_columns=True)
        fields = fit_data(table.candidate.entries, Resolver(None, None), request, table.site).described
        for name in _SELDOM_THERE:
            features = answer_features(name, fields)
            if name not in table.wanted and not any(
                one["words in path"] or one["path means it"] for one in features
            ):
                yield Choice(table.site, features, [False] * len(features), 0.3)
        for label, holders in table.wanted.items():
            paths = {one.path for one in holders}
            right = [one.field.path in paths for one in fields]
            features = answer_features(label, fields)
            yield Choice(table.site, features, right, 1.0, label)
            others = [
                one
                for one, is_right in zip(features, right, strict=True)
                if not (is_right or one["words in path"] or one["path means it"] or one["form tells"])
            ]
            if others:
                yield Choice(table.site, others, [False] * len(others), 0.5)


def _holds(texts: set[str], rows: list[LabelledRow], label: str) -> bool:
    labelled = {squeezed(row[label]) for row in rows} - {""}
    return len(texts & labelled) >= 0.85 * max(len(texts), len(labelled))


def _fit_fields(tables: Sequence[LabelledFields]) -> Document:
    examples = []
    for table in tables:
        profiles = {one: profile_of(one, table.records) for one in table.fields if not one.is_spare}
        for field, features in zip(profiles, field_features(list(profiles), profiles), strict=True):
            sharing = max((len(holders) for holders in table.wanted.values() if field in holders), default=0)
            examples.append(Example(features, sharing > 0, table.site, 3 / sharing if sharing else 1.0))
    return fit_linear(examples, freedom=0.2)


def _fit_choices(choices: Sequence[Choice], expected_of: dict[str, float]) -> Document:
    """A softmax over the lists or fields of each choice, and over "none of them", whose score is 0."""
    examples = [Example(features, False, one.site) for one in choices for features in one.lists]
    names = common_features(examples)
    values = np.hstack([matrix(examples, names).toarray(), np.ones((len(examples), 1))])
    page = np.repeat(np.arange(len(choices)), [len(one.lists) for one in choices])
    right = np.concatenate([one.right for one in choices])
    has_none = np.array([not any(one.right) for one in choices])
    weights = np.array([one.weight for one in choices])
    expected = np.array([expected_of.get(name, _OTHERWISE) for name in [*names, "bias"]])

    def loss(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(values @ fitted, -50, 50))
        of_all, of_right = 1 + np.bincount(page, odds), has_none + np.bincount(page, odds * right)
        slopes = weights[page] * odds * (1 / of_all[page] - right / of_right[page])
        away = fitted - expected
        return weights @ np.log(
            of_all / of_right
        ) + _PENALTY * away @ away, slopes @ values + 2 * _PENALTY * away

    signs = [(0 if weight > 0 else None, 0 if weight < 0 else None) for weight in expected]
    *fitted, bias = minimize(loss, expected, jac=True, bounds=signs).x.round(2).tolist()
    kept = {name: {"yes": weight} for name, weight in zip(names, fitted, strict=True) if weight}
    return {"outputs": ["yes"], "bias": [bias], "weights": kept}
