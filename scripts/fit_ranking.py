"""Fit the weights of records/lists/ranking.py to labelled pages, and cross-validate them by site.

    python scripts/fit_ranking.py CORPUS...

A CORPUS holds a folder for each case, with its pages and a truth.json:

    {"kind": "shop" or "none", "links": ["url"],
     "pages": [{"file": "1.html", "source": "site ...", "rows": [{"title": "...", "url": "..."}]}]}

Each list page also teaches three more lessons: with its classes gone, with only three records left,
and with none left, when it has no main list. The pages of small-pages.html are always added, bare and
inside two kinds of site: real pages seldom show how little a list can be.
"""

import json
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from pagegrain.api.extraction import survey
from pagegrain.records.candidates import settle
from pagegrain.records.finding import SURE, Survey
from pagegrain.records.ranking import WEIGHTS, Ranked, confidences

FOLDS = 5
PENALTY = 0.2  # on the square of each weight's distance from its prior
SHARES = {"whole": 1.0, "renamed": 0.4, "short": 0.4, "emptied": 0.4, "small": 0.4}  # of a lesson's weight
LINKS = [
    f'<a href="/{name}">{name}</a>' for name in ("Home", "Shop", "News", "Events", "About", "Press", "Help")
]
FRAMES = [
    "CONTENT",
    f"<header><nav><ul><li>{'<li>'.join(LINKS)}</ul></nav></header><main><h1>What we have</h1>"
    f"<p>Updated every week.</p>CONTENT</main><footer><p>Tarn and Sons</p>{' '.join(LINKS[-3:])}</footer>",
    f"<div>{' | '.join(LINKS)}</div><div><h1>What we have</h1>CONTENT</div><div>4 Quay Lane</div>",
]
NAMES = list(WEIGHTS)
PRIOR = np.sign([weight for weight, _ in WEIGHTS.values()])
SIGNS = [(0, None) if sign > 0 else (None, 0) for sign in PRIOR]


@dataclass
class Lesson:
    case: str
    site: str
    variant: str
    ranked: list[Ranked]
    f1: list[float]  # of each candidate; empty if the page has no main list
    features: np.ndarray  # a row for each candidate, with a last column of ones


def squeezed(text: object) -> str:
    return "".join(unicodedata.normalize("NFKC", "".join(text) if text else "").split())


def record_f1(texts: list[str], truth: list[list[str]]) -> float:
    """Pair records in order: each holds a labelled record's first value, and most of its others."""
    paired = position = 0
    for values in truth:
        for later in range(position, min(position + 12, len(texts))):
            held = [value[:20] in texts[later] or value[-20:] in texts[later] for value in values]
            if held and held[0] and (2 * sum(held) > len(held) or len(held) == 2):
                paired, position = paired + 1, later + 1
                break
    return 2 * paired / (len(texts) + len(truth))


def lesson(case: str, site: str, variant: str, page: Survey, truth: list[list[str]]) -> Lesson:
    tree, f1 = page.tree, []
    for ranked in page.ranked if truth else ():
        records = settle(tree, page.grid, ranked.candidate).records
        f1.append(record_f1([squeezed(tree.text_of(record)) for record in records], truth))
    features = np.array([[*(ranked.features[name] for name in NAMES), 1] for ranked in page.ranked], float)
    return Lesson(case, site, variant, page.ranked, f1, features)


def shortened(page: Survey, taught: Lesson, keep: int) -> Survey:
    """The page with all but the first records of its list taken out."""
    best = taught.ranked[int(np.argmax(taught.f1))]
    for record in settle(page.tree, page.grid, best.candidate).records[keep:]:
        for node in record:
            page.tree.element(node).extract()
    return Survey(page.page)


def lessons(folder: Path) -> Iterator[Lesson]:
    case = json.loads((folder / "truth.json").read_text("utf-8"))
    first = case["pages"][0]
    path, site = folder / first["file"], first["source"].split()[0]
    truth = [
        [text for name, value in row.items() if name not in case["links"] and (text := squeezed(value))]
        for row in first.get("rows", [])
    ]
    whole = lesson(folder.name, site, "whole", survey(path, None, None), truth)
    yield whole

    bare = survey(path, None, None).page
    for element in bare.document.select("[class], [id]"):
        element.attrs["class"] = [
            f"c{crc32(name.encode()):x}" for name in (element.attr("class") or "").split()
        ]
        element.attrs["id"] = ""
    yield lesson(folder.name, site, "renamed", Survey(bare), truth)

    if (
        max(whole.f1, default=0) == 1
        and whole.ranked[int(np.argmax(whole.f1))].features["several_nodes"] == 0
    ):
        for variant, keep in (("short", 3), ("emptied", 0)):
            yield lesson(
                folder.name, site, variant, shortened(survey(path, None, None), whole, keep), truth[:keep]
            )


def small_lessons() -> Iterator[Lesson]:
    _, *parts = re.split(
        r"<!-- records: (\d+) -->", Path(__file__).with_name("small-pages.html").read_text("utf-8")
    )
    for number, (count, content) in enumerate(zip(map(int, parts[::2]), parts[1::2], strict=True)):
        for frame in FRAMES:
            page = survey(frame.replace("CONTENT", content), None, None)
            taught = lesson(f"small {number}", f"small {number}", "small", page, [])
            sizes = [
                one.tally.chars if len(settle(page.tree, page.grid, one.candidate).records) == count else 0
                for one in page.ranked
            ]
            taught.f1 = [float(0 < size == max(sizes)) for size in sizes] if count else []
            yield taught


def fit(taught: list[Lesson]) -> np.ndarray:
    """Make the right candidate, or "no list" with its score of 0, likely under a softmax."""
    usable = [one for one in taught if one.ranked and max(one.f1, default=1) >= 0.7]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        drift = weights[:-1] - PRIOR
        total, slope = PENALTY * drift @ drift, np.append(2 * PENALTY * drift, 0)
        for one in usable:
            scores = np.append(one.features @ weights, 0)
            f1 = np.array([*one.f1, 0] if one.f1 else [0] * len(one.ranked) + [1])
            wanted = np.where(f1 >= f1.max() - 0.02, scores, -np.inf)
            share = SHARES[one.variant] * (1 if one.f1 or one.variant != "small" else 3)
            total += share * (logsumexp(scores) - logsumexp(wanted))
            slope += share * (softmax(scores) - softmax(wanted))[:-1] @ one.features
        return total, slope

    return minimize(loss, np.zeros(len(NAMES) + 1), jac=True, bounds=[*SIGNS, (None, None)]).x


def judge(one: Lesson, weights: np.ndarray) -> tuple[float, float]:
    """The record F1 of the candidate that wins, and its confidence."""
    if not one.ranked:
        return 0.0, 0.0
    scores = list(one.features @ weights)
    best = int(np.argmax(scores))
    return one.f1[best] if one.f1 else 0.0, confidences([ranked.tally for ranked in one.ranked], scores)[best]


def report(title: str, results: list[tuple[Lesson, float, float]]) -> None:
    lists = [(f1, confidence) for one, f1, confidence in results if one.f1 and one.variant == "whole"]
    none = [confidence for one, _, confidence in results if not one.f1 and one.variant == "whole"]
    print(
        f"{title}: f1={np.mean([f1 for f1, _ in lists]):.3f}"
        f" right={np.mean([f1 >= 0.95 for f1, _ in lists]):.3f}"
        f" sure={np.mean([confidence >= SURE for _, confidence in lists]):.3f}"
        f" wrong_when_sure={np.mean([f1 < 0.5 for f1, confidence in lists if confidence >= SURE]):.3f}"
        f" declined={np.mean([confidence < SURE for confidence in none]):.3f}"
    )


def main(*corpora: str) -> None:
    folders = [labels.parent for corpus in corpora for labels in sorted(Path(corpus).glob("*/truth.json"))]
    taught = [one for folder in folders for one in lessons(folder)]
    taught += small_lessons()
    fold_of = {site: number % FOLDS for number, site in enumerate(sorted({one.site for one in taught}))}
    unseen = []
    for fold in range(FOLDS):
        weights = fit([one for one in taught if fold_of[one.site] != fold])
        unseen += [(one, *judge(one, weights)) for one in taught if fold_of[one.site] == fold]
    weights = fit(taught)
    print(json.dumps(dict(zip([*NAMES, "BASE"], np.round(weights, 1).tolist(), strict=True))))
    report("fitted", [(one, *judge(one, weights)) for one in taught])
    report("cross-validated by site", unseen)


if __name__ == "__main__":
    main(*sys.argv[1:])
