"""Reading a page with a model: by its selector if that still holds, by healing if not, or not at all."""

from dataclasses import dataclass

from pagegrain.errors import WrapperMismatchError
from pagegrain.records.fields.schema import Row, Sheet
from pagegrain.records.finding import SURE, Listing, Survey
from pagegrain.records.lists.candidates import Candidate
from pagegrain.records.page.grid import Grid
from pagegrain.records.page.parsed import ParsedPage
from pagegrain.records.page.tree import Tree
from pagegrain.sources.markup import Element
from pagegrain.wrappers.checking import Check, new_fields_note
from pagegrain.wrappers.locating import common_box, find_records
from pagegrain.wrappers.model import Model
from pagegrain.wrappers.template import fingerprint, landmarks, likeness, share_within, wording

WELL_COVERED = 0.6
SAME_SITE = 0.3  # of the markup or the wording, in common
SAME_LIST = 0.6  # the likeness of the fields, on a page of the same site
PLAINLY_SAME_LIST = 0.9  # on a page that has little else to be known by
LITTLE_WORDING = 12
EMPTY_NOTICE = 200  # characters that a page may have in place of its records


@dataclass(frozen=True, slots=True)
class Outcome:
    rows: list[Row]
    notes: list[str]
    model: Model  # the one that was given, unless it had to heal


def apply_model(model: Model, page: ParsedPage) -> Outcome:
    elements = page.document.select(model.selector)
    if not elements:
        return _look_closely(model, Survey(page), None, False)
    # Walking only the list is most of what makes this faster than extracting.
    tree = page.tree(box_for(model, elements))
    grid = Grid(tree)
    sheet = model.schema.read(tree, grid, page.resolver, find_records(tree, grid, elements, model.cut))
    check = Check(model, sheet)
    if not sheet.rows or check.coverage() < WELL_COVERED:
        return _look_closely(model, Survey(page), None, False)
    direct = Outcome(sheet.rows, check.notes(page.name), model)
    headers = model.schema.headers_above(tree, grid, sheet.records)
    is_sound = headers == model.schema.headers and not check.has_shifted()
    # A path of bare tags finds something on many a site, so more must speak for this one.
    if is_sound and (
        headers or check.marks() > 2 or share_within(model.landmarks, landmarks(page.document)) >= 0.5
    ):
        return direct
    return _look_closely(model, Survey(page), direct, is_sound)


def box_for(model: Model, elements: list[Element]) -> Element | None:
    return None if model.schema.heading else common_box(elements)


def _look_closely(model: Model, survey: Survey, direct: Outcome | None, is_sound: bool) -> Outcome:
    from pagegrain.wrappers.healing import best_match, healed

    page, tree = survey.page, survey.tree
    markup = fingerprint(tree)
    if direct and is_sound and likeness(model.markup, markup) >= 2 * SAME_SITE:
        return direct
    elements = page.document.select(model.selector)
    records = find_records(tree, survey.grid, elements, model.cut)
    kinship = max(likeness(model.markup, markup), share_within(model.wording, wording(tree, records)))
    if direct and is_sound and kinship >= SAME_SITE:
        return direct

    found = None
    if len(records) > 1:
        parents = tree.nodes_of(set(elements))
        selector = model.selector if model.cut.mode == "selected" else ""
        found = Listing(survey, Candidate(parents, records, model.cut), 1.0, selector=selector)
    is_bare = len(model.wording) < LITTLE_WORDING
    match = best_match(model, survey, found) if kinship >= SAME_SITE or is_bare else None
    if (
        match
        and match.likeness >= (SAME_LIST if kinship >= SAME_SITE else PLAINLY_SAME_LIST)
        and _is_main(match.listing)
    ):
        fresh, new = healed(model, match)
        sheet = match.listing.fitted[1]
        if direct and direct.rows == sheet.rows:
            return direct
        return Outcome(sheet.rows, _healing_notes(page.name, sheet, new), fresh)
    if direct and kinship >= SAME_SITE:
        doubt = f"The records of {page.name} are not quite like those that the wrapper learned. Check the columns."
        return Outcome(direct.rows, [doubt, *direct.notes], model)
    if kinship >= SAME_SITE and share_within(markup, model.markup) >= 0.6 and _is_emptied(model, page, tree):
        return Outcome([], [], model)
    raise WrapperMismatchError(page.name, min(match.likeness, SAME_LIST) if match else kinship)


def _is_main(listing: Listing) -> bool:
    """Other templates of a site show the same cards on the side, as "related" or "popular"."""
    return listing.ranked is None or listing.confidence >= SURE or not listing.ranked.features["around"]


def _is_emptied(model: Model, page: ParsedPage, tree: Tree) -> bool:
    """Whether the box of the records is there, or the box around it, with a short notice at most."""
    steps = model.selector.partition(", ")[0].split(" > ")
    for depth in range(len(steps), max(len(steps) - 3, 0), -1):
        boxes = tree.nodes_of(set(page.document.select(" > ".join(steps[:depth]))))
        if boxes:
            return sum(tree.chars[box] - tree.link_chars[box] for box in boxes) <= EMPTY_NOTICE and not any(
                tree.texts[box] > 12 for box in boxes if depth == len(steps)
            )
    return False


def _healing_notes(source: str, sheet: Sheet, new: list[str]) -> list[str]:
    notes = [f"The markup of {source} has changed. The wrapper found its records and columns again."]
    if gone := [name for name in sheet.rows[0] if all(row[name] is None for row in sheet.rows)]:
        notes.append(f"Gone from the records of {source}, and so left empty: {', '.join(gone)}.")
    return [*notes, new_fields_note(source, new)] if new else notes
