"""Reading a page with a model: by its selector if that still holds, by healing if not, or not at all."""

from dataclasses import dataclass

from pagegrain.errors import WrapperMismatchError
from pagegrain.records.candidates import Candidate
from pagegrain.records.cuts import Record
from pagegrain.records.fields.schema import Row
from pagegrain.records.finding import Listing, Survey
from pagegrain.sources.markup import Element
from pagegrain.tree.causes import likely_cause
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.phrases import PHRASE_TAG, mark_phrases
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.emptiness import is_emptied
from pagegrain.wrappers.locating import boxes_and_records, common_box
from pagegrain.wrappers.model import Model
from pagegrain.wrappers.reading import Reading, read
from pagegrain.wrappers.setting import element_before, setting_of
from pagegrain.wrappers.template import (
    Fingerprint,
    fingerprint,
    in_common,
    landmarks,
    likeness,
    share_within,
    wording,
)

SAME_SITE = 0.3  # of the markup or the wording, in common
SAME_TEMPLATE = 0.6  # of the markup
FAMILIAR = 0.95  # of its markup that the learned page had too
TELLING_MARKUP, TELLING_WORDING = 10, 4  # features in common; any two pages with a table share a few
LITTLE_WORDING = 12
SPARSE = 0.3  # of the usual fields, in a lone record
SAME_LIST = 0.6  # the likeness of the fields, on a page of the same site
PLAINLY_SAME_FIELDS = 0.85  # the likeness of those that were found, on a page with little else to be known by


@dataclass(frozen=True, slots=True)
class Outcome:
    rows: list[Row]
    notes: list[str]
    model: Model  # the one that was given, unless it had to heal


def apply_model(model: Model, page: ParsedPage) -> Outcome:
    if model.cut.kinds and model.cut.kinds[0].tag == PHRASE_TAG:
        mark_phrases(page.tree())
    elements = page.document.select(model.selector)
    if not elements:
        return _look_closely(model, Survey(page), elements, None)
    # Walking only the list is most of what makes this faster than extracting.
    box = None if model.schema.heading else common_box(elements)
    tree = page.tree(box, with_hidden=box is not elements[0])
    grid = Grid(tree)
    boxes, records = boxes_and_records(tree, grid, elements, model.cut)
    direct = read(model, page, tree, grid, boxes, records)
    if (
        direct
        and direct.is_sound
        and element_before(elements[0]) == model.setting.after
        and not _is_renamed(model, tree, records)
        # A path of bare tags finds something on many a site, so more must speak for this one.
        and (
            direct.headers
            or direct.check.marks() > 2
            or share_within(model.landmarks, landmarks(page.document)) >= 0.5
        )
    ):
        return Outcome(direct.sheet.rows, direct.notes, model)
    return _look_closely(model, Survey(page), elements, direct)


def _is_renamed(model: Model, tree: Tree, records: list[Record]) -> bool:
    """Whether the records were known by their shape alone, having lost the class that they all had."""
    if not model.record_classes or len(model.cut.kinds) != 1 or not (stems := model.cut.kinds[0].stems):
        return False
    return all(stems.isdisjoint(tree.styles[record[0]].stems) for record in records)


def _look_closely(model: Model, survey: Survey, elements: list[Element], direct: Reading | None) -> Outcome:
    page, tree = survey.page, survey.tree
    boxes, records = boxes_and_records(tree, survey.grid, elements, model.cut)
    markup = fingerprint(tree)
    alike = likeness(model.markup, markup)
    if direct and records and setting_of(tree, boxes, records).is_sidelined(model.setting):
        raise WrapperMismatchError(page.name, alike)
    sound = direct if direct and direct.is_sound and not _is_renamed(model, tree, records) else None
    if sound and alike >= SAME_TEMPLATE:
        return Outcome(sound.sheet.rows, sound.notes, model)
    kinship = _kinship(model, markup, wording(tree, records))
    is_kin, is_bare = kinship >= SAME_SITE, len(model.wording) < LITTLE_WORDING
    if sound and (is_kin or (is_bare and alike >= SAME_SITE)):
        return Outcome(sound.sheet.rows, sound.notes, model)
    if not is_kin and not is_bare:
        raise WrapperMismatchError(page.name, kinship)

    from pagegrain.wrappers.healing import heal
    from pagegrain.wrappers.matching import best_match

    found = _as_listing(model, survey, boxes, records) if len(records) > (0 if direct else 1) else None
    match = best_match(model, survey, found, is_kin)
    if match and match.likeness >= SAME_LIST and (is_kin or match.closeness >= PLAINLY_SAME_FIELDS):
        fresh, rows, notes = heal(model, match)
        if (
            not direct
            or _has_changed(model, direct, tree, records)
            or not _only_loses(direct.sheet.rows, rows)
        ):
            return Outcome(rows, notes, fresh)
        if direct.sheet.rows == rows:  # Only the values were unusual.
            return Outcome(rows, direct.notes, model)
    if direct and (is_kin or direct.headers == model.schema.headers != {} or direct.check.marks() > 1):
        return _doubted(model, page, direct)

    known = share_within(markup, model.markup) if markup else float(is_bare)
    if known >= SAME_TEMPLATE and is_emptied(model, page, tree, known >= FAMILIAR and not records):
        cause = likely_cause(page, tree)
        return Outcome([], [f"The list of {page.name} is empty. {cause}"] if cause else [], model)
    # One record may well lack half of what a whole list shows.
    if is_kin and known >= FAMILIAR and len(records) == 1:
        sparse = read(model, page, tree, survey.grid, boxes, records, least=SPARSE)
        if sparse:
            return _doubted(model, page, sparse)
    raise WrapperMismatchError(page.name, match.likeness if match else 0.0)


def _kinship(model: Model, markup: Fingerprint, words: Fingerprint) -> float:
    """How much speaks for a page being of the wrapper's site, from 0 to 1."""
    return max(
        likeness(model.markup, markup) if in_common(model.markup, markup) >= TELLING_MARKUP else 0.0,
        share_within(model.wording, words) if in_common(model.wording, words) >= TELLING_WORDING else 0.0,
    )


def _as_listing(model: Model, survey: Survey, boxes: list[int], records: list[Record]) -> Listing:
    parents = boxes or list(dict.fromkeys(survey.tree.parent[record[0]] for record in records))
    # Records of one kind get a new rule, since their classes or their insides may have changed.
    cut = None if model.cut.mode == "node" and len(model.cut.kinds) == 1 else model.cut
    selector = model.selector if model.cut.mode == "selected" else ""
    return Listing(survey, Candidate(parents, records, cut), 1.0, selector=selector)


def _doubted(model: Model, page: ParsedPage, reading: Reading) -> Outcome:
    doubt = f"The records of {page.name} are not quite like the learned ones. Check the columns."
    return Outcome(reading.sheet.rows, [doubt, *reading.notes], model)


def _has_changed(model: Model, direct: Reading, tree: Tree, records: list[Record]) -> bool:
    return direct.has_moved() or direct.headers != model.schema.headers or _is_renamed(model, tree, records)


def _only_loses(rows: list[Row], healed: list[Row]) -> bool:
    """Whether healing would only empty some cells, as it would where every price is "Sold out"."""
    return len(rows) == len(healed) and all(
        cell is None or cell == row[name]
        for row, other in zip(rows, healed, strict=True)
        for name, cell in other.items()
    )
