"""Reading a page by its rules: by their selector if that still holds, by healing if not, or not at all."""

from typing import TypeAlias

from pagegrain.columns.schema import Row
from pagegrain.errors import WrapperMismatchError
from pagegrain.records.candidates import Candidate
from pagegrain.records.cuts import Record
from pagegrain.records.finding import Listing, Survey
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.markup import Element
from pagegrain.sources.page import Page
from pagegrain.tree.causes import likely_cause
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.phrases import PHRASE_TAG, mark_phrases
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.emptiness import is_emptied
from pagegrain.wrappers.locating import boxes_and_records, common_box, selected
from pagegrain.wrappers.reading import Reading, read
from pagegrain.wrappers.rules import ListRules, Outcome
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

Result: TypeAlias = tuple[ListRules, list[Row], list[str]]  # the rules, healed if need be; rows; notes


def apply_to(rules: ListRules, page: Page, base_url: str | None) -> Outcome:
    fitting, rows, notes = apply_rules(rules, ParsedPage(as_markup(page), base_url))
    return Outcome(rows, notes, fitting)


def as_markup(page: Page) -> Page:
    """The page itself, or the HTML in a reply. Other data fits no wrapper for markup."""
    if not data_kind(page.content):
        return page
    from pagegrain.records.data.documents import whole_document
    from pagegrain.records.data.listing import markup_in

    if (document := whole_document(page)) and (inner := markup_in(page, document)):
        return inner
    raise WrapperMismatchError(page.name, 0.0)


def apply_rules(rules: ListRules, page: ParsedPage) -> Result:
    if rules.cut.kinds and rules.cut.kinds[0].tag == PHRASE_TAG:
        mark_phrases(page.tree())
    elements = selected(page.document, rules.selector)
    if not elements:
        return _look_closely(rules, Survey(page), elements, None)
    # Walking only the list is most of what makes this faster than extracting.
    box = None if rules.cutter.heading else common_box(elements)
    tree = page.tree(box, with_hidden=box is not elements[0] or rules.cutter.reads_hidden)
    grid = Grid(tree)
    boxes, records = boxes_and_records(tree, grid, elements, rules.cut)
    direct = read(rules, page, tree, grid, boxes, records)
    if (
        direct
        and direct.is_sound
        and element_before(elements[0]) == rules.setting.after
        and not _is_renamed(rules, tree, records)
        # A path of bare tags finds something on many a site, so more must speak for this one.
        and (
            direct.headers
            or direct.check.marks() > 2
            or share_within(rules.landmarks, landmarks(page.document)) >= 0.5
        )
    ):
        return rules, direct.sheet.rows, direct.notes
    return _look_closely(rules, Survey(page), elements, direct)


def _is_renamed(rules: ListRules, tree: Tree, records: list[Record]) -> bool:
    """Whether the records were known by their shape alone, having lost the class that they all had."""
    if not rules.record_classes or len(rules.cut.kinds) != 1 or not (stems := rules.cut.kinds[0].stems):
        return False
    return all(stems.isdisjoint(tree.styles[record[0]].stems) for record in records)


def _look_closely(
    rules: ListRules, survey: Survey, elements: list[Element], direct: Reading | None
) -> Result:
    page, tree = survey.page, survey.tree
    boxes, records = boxes_and_records(tree, survey.grid, elements, rules.cut)
    markup = fingerprint(tree)
    alike = likeness(rules.markup, markup)
    if direct and records and setting_of(tree, boxes, records).is_sidelined(rules.setting):
        raise WrapperMismatchError(page.name, alike)
    sound = direct if direct and direct.is_sound and not _is_renamed(rules, tree, records) else None
    if sound and alike >= SAME_TEMPLATE:
        return rules, sound.sheet.rows, sound.notes
    kinship = _kinship(rules, markup, wording(tree, records))
    is_kin, is_bare = kinship >= SAME_SITE, len(rules.wording) < LITTLE_WORDING
    if sound and (is_kin or (is_bare and alike >= SAME_SITE)):
        return rules, sound.sheet.rows, sound.notes
    if not is_kin and not is_bare:
        raise WrapperMismatchError(page.name, kinship)

    from pagegrain.wrappers.healing import heal
    from pagegrain.wrappers.matching import best_match

    found = _as_listing(rules, survey, boxes, records) if len(records) > (0 if direct else 1) else None
    match = best_match(rules, survey, found, is_kin)
    if match and match.likeness >= SAME_LIST and (is_kin or match.closeness >= PLAINLY_SAME_FIELDS):
        fresh, rows, notes = heal(rules, match)
        if (
            not direct
            or _has_changed(rules, direct, tree, records)
            or not _only_loses(direct.sheet.rows, rows)
        ):
            return fresh, rows, notes
        if direct.sheet.rows == rows:  # Only the values were unusual.
            return rules, rows, direct.notes
    if direct and (is_kin or direct.headers == rules.cutter.headers != {} or direct.check.marks() > 1):
        return _doubted(rules, page, direct)

    known = share_within(markup, rules.markup) if markup else float(is_bare)
    if known >= SAME_TEMPLATE and is_emptied(rules, page, tree, known >= FAMILIAR and not records):
        cause = likely_cause(page, tree)
        return rules, [], [f"The list of {page.name} is empty. {cause}"] if cause else []
    # One record may well lack half of what a whole list shows.
    if is_kin and known >= FAMILIAR and len(records) == 1:
        sparse = read(rules, page, tree, survey.grid, boxes, records, least=SPARSE)
        if sparse:
            return _doubted(rules, page, sparse)
    raise WrapperMismatchError(page.name, match.likeness if match else 0.0)


def _kinship(rules: ListRules, markup: Fingerprint, words: Fingerprint) -> float:
    """How much speaks for a page being of the wrapper's site, from 0 to 1."""
    return max(
        likeness(rules.markup, markup) if in_common(rules.markup, markup) >= TELLING_MARKUP else 0.0,
        share_within(rules.wording, words) if in_common(rules.wording, words) >= TELLING_WORDING else 0.0,
    )


def _as_listing(rules: ListRules, survey: Survey, boxes: list[int], records: list[Record]) -> Listing:
    parents = boxes or list(dict.fromkeys(survey.tree.parent[record[0]] for record in records))
    # Records of one kind get a new rule, since their classes or their insides may have changed.
    cut = (
        None
        if rules.cut.mode == "node" and len(rules.cut.kinds) == 1 and not rules.cut.skipped
        else rules.cut
    )
    selector = rules.selector if rules.cut.mode == "selected" else ""
    return Listing(survey, Candidate(parents, records, cut), 1.0, selector=selector)


def _doubted(rules: ListRules, page: ParsedPage, reading: Reading) -> Result:
    doubt = f"The records of {page.name} are not quite like the learned ones. Check the columns."
    return rules, reading.sheet.rows, [doubt, *reading.notes]


def _has_changed(rules: ListRules, direct: Reading, tree: Tree, records: list[Record]) -> bool:
    return (
        direct.check.has_moved()
        or direct.headers != rules.cutter.headers
        or _is_renamed(rules, tree, records)
    )


def _only_loses(rows: list[Row], healed: list[Row]) -> bool:
    """Whether healing would only empty some cells, as it would where every price is "Sold out"."""
    return len(rows) == len(healed) and all(
        cell is None or cell == row[name]
        for row, other in zip(rows, healed, strict=True)
        for name, cell in other.items()
    )
