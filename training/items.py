"""The models "items" and "item_figures": which part of a page is its title, its price and so on.

They learn from CORPUS/items (sites of a few pages each) and CORPUS/products (single pages). The products and
articles of CORPUS/content add many sites. A product's own data labels it, and is then taken out.
"""

import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pagegrain.api.items import parts_of
from pagegrain.columns.items.induction import scenes_of
from pagegrain.columns.items.roles import MODEL_OF, ROLES, Scene, amount_in
from pagegrain.columns.items.statements import name_for
from pagegrain.columns.requests.transcript import squeezed
from pagegrain.content.judging import content_chances
from pagegrain.models.model import Model
from pagegrain.sources.loading import load
from pagegrain.sources.page import Page
from training.content import Labelled, labelled_pages
from training.fitting import FOLDS, Document, Example, common_features, fit_trees, fold_of, save

Truth = dict[str, list[str]]  # the right texts by role; a role that is left out is not known

_PAGES = 8  # of one site
_PAGES_BY_KIND = {"product": 3, "article": 1}  # likewise
_KEPT = 0.2  # of the wrong parts that nothing speaks for
# There are too few sites to learn these directions from, and no doubt about them.
_FOR = re.compile(
    r"says (?:it|current)$|^also (?:json|micro|meta|shapes)|^in address|^of title|^dearer"
    r"|^has currency|^is s(?:hown|tated)"
)
_AGAINST = re.compile(
    r"says (?:former|notes|another|database)$|^(?:aside|cards|struck|hidden|template|former somewhere"
    r"|cheaper beside|prices from head|from button|texts from head|earlier said|is cut short|names site)$"
)
_NO_RECIPE: Truth = {"ingredients": [], "instructions": []}
_DATA = re.compile(
    rb"<script[^>]*ld\+json.*?</script>|<meta[^>]*(?:price|sku)[^>]*>|\bitem(?:prop|scope)\b",
    re.DOTALL | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Question:
    """One role on one page."""

    site: str
    role: str
    has_answer: bool
    examples: list[Example]


def fit(corpus: Path) -> None:
    for name, asked in by_model(questions(corpus)).items():
        save(name, fitted(asked))


def check(corpus: Path) -> None:
    for asked in by_model(questions(corpus)).values():
        report(asked)


def by_model(asked: Iterable[Question]) -> dict[str, list[Question]]:
    found = defaultdict(list)
    for question in asked:
        found[MODEL_OF[question.role]].append(question)
    return found


def fitted(asked: list[Question]) -> Document:
    examples = [example for question in asked for example in question.examples]
    names = common_features(examples)
    directions = [bool(_FOR.search(name)) - bool(_AGAINST.search(name)) for name in names]
    settings = {"num_leaves": 16, "learning_rate": 0.08, "feature_fraction": 0.3, "lambda_l2": 5.0}
    return fit_trees(examples, 300, monotone_constraints=directions, extra_trees=True, **settings)


def report(asked: list[Question]) -> None:
    """How often the likeliest part of a page is right, by a model that never saw its site."""
    right: dict[str, list[bool]] = defaultdict(list)
    for fold in range(FOLDS):
        judge = Model(fitted([one for one in asked if fold_of(one.site) != fold]))
        for one in asked:
            if fold_of(one.site) == fold and one.has_answer:
                best = max(one.examples, key=lambda example: judge.score(example.features), default=None)
                right[one.role].append(bool(best and best.label))
    for role, found in sorted(right.items()):
        print(f"{role}: {sum(found) / len(found):.3f} of {len(found)}")


def questions(corpus: Path) -> Iterator[Question]:
    yield from _of_sites(corpus)
    yield from _of_products(corpus)
    yield from _of_content(corpus)


def _of_sites(corpus: Path) -> Iterator[Question]:
    for labels in sorted(corpus.glob("items/*/truth.json")):
        site, cases = labels.parent.name, json.loads(labels.read_text("utf-8"))["pages"][:_PAGES]
        scenes = _scenes([load(labels.parent / case["file"]) for case in cases])
        for scene, case in zip(scenes, cases, strict=True):
            yield from _questions(site, scene, _truth(case["row"]))
        alone = Scene(scenes[0].parts, content_chances(scenes[0].tree), [])
        yield from _questions(site, alone, _truth(cases[0]["row"]))


def _of_products(corpus: Path) -> Iterator[Question]:
    products = json.loads(gzip.decompress((corpus / "products/truth.json.gz").read_bytes()))["pages"]
    for name, case in products.items():
        [scene] = _scenes([load(Page((corpus / "products" / name).read_bytes(), case["url"]))])
        truth = _NO_RECIPE | {"author": [], "price": case["price"], "sku": case["sku"]}
        # A shop's own data says which of its texts are the name and the description.
        for role, key in (("title", "name"), ("description", "description")):
            if part := scene.parts.find(f"json-ld {key}") or scene.parts.find(f"microdata {key}"):
                truth[role] = [scene.parts.text(part)]
        yield from _questions(shop_of(case["url"]), scene, truth)


def _of_content(corpus: Path) -> Iterator[Question]:
    """Products without the data that states their figures, and articles, which have only a title."""
    taken = Counter[str]()
    for page in labelled_pages(corpus):
        site = shop_of(f"//{page.site}")
        if taken[site] >= _PAGES_BY_KIND.get(page.kind, 0):
            continue
        markup = gzip.decompress(page.path.read_bytes())
        if truth := _stated(markup) if page.kind == "product" else _of_article(page, markup):
            taken[site] += 1
            [scene] = _scenes([load(Page(_DATA.sub(b"", markup), page.url))])
            for question in _questions(site, scene, truth):
                if not question.has_answer or any(example.label for example in question.examples):
                    yield question


def _of_article(page: Labelled, markup: bytes) -> Truth:
    truth: Truth = {"price": [], "sku": []}
    return truth if b"ngredient" in markup else truth | _NO_RECIPE | {"title": [page.title]}


def _stated(markup: bytes) -> Truth:
    truth: Truth = {}
    parts = parts_of(load(markup))
    for part in parts.all:
        if part.shape in ("json-ld", "microdata") and (role := name_for(part.label)) in ("price", "sku"):
            truth.setdefault(role, []).append(parts.text(part))
    return truth


def shop_of(url: str) -> str:
    """One name for all of a shop's countries."""
    return max(url.split("/")[2].removeprefix("www.").split(".")[:2], key=len)


def _scenes(pages: list[Page]) -> list[Scene]:
    parts = [parts_of(page) for page in pages]
    return scenes_of(parts, [content_chances(one.tree) for one in parts])


def _truth(row: Truth) -> Truth:
    truth = {role: row[role] for role in ROLES if role in row}
    if row.keys() & {"ingredients", "instructions"}:
        return truth | {"price": [], "sku": []}
    return _NO_RECIPE | truth | ({"title": row["model"]} if "model" in row else {})


def _questions(site: str, scene: Scene, truth: Truth) -> Iterator[Question]:
    chance = random.Random(site).random
    by_role: dict[str, list[Example]] = {role: [] for role in truth}
    for role, part, features in scene.candidates(list(truth)):
        if rightness := max([_rightness(role, scene.texts[part], text) for text in truth[role]], default=0):
            by_role[role].append(Example(features, rightness, site))
        elif any(
            features.get(f"{where} says it") for where in ("class", "label", "key", "heading", "before")
        ) or (features.get("content", 0) > 0.5 and truth[role]):
            by_role[role].append(Example(features, False, site))
        elif chance() < _KEPT:
            by_role[role].append(Example(features, False, site, 1 / _KEPT))
    for role, examples in by_role.items():
        if not truth[role] or role in ("price", "sku") or any(example.label for example in examples):
            yield Question(site, role, bool(truth[role]), examples)


def _rightness(role: str, text: str, wanted: str) -> float:
    """1 for the very text, and less for one with a label or a heading too many, or a line too few."""
    if role == "price":
        is_bare = sum(map(str.isalpha, text)) <= 3 and text[-1] not in ".,"
        return (amount_in(text) == amount_in(wanted.strip())) * (1.0 if is_bare else 0.6)
    text, wanted = squeezed(text), squeezed(wanted)
    if re.sub(r"^\W+|\W+$", "", text) == re.sub(r"^\W+|\W+$", "", wanted):
        return 1.0
    if len(wanted) <= 80 or role == "title" or not 0.7 < len(text) / len(wanted) < 1.4:
        return 0.0
    got, whole = ({one[start : start + 3] for start in range(len(one) - 2)} for one in (text, wanted))
    likeness = 2 * len(got & whole) / (len(got) + len(whole))
    return 0.0 if likeness < 0.88 else 0.5 if likeness < 0.97 else 0.75
