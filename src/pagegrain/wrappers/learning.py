"""From a list that was found to the rules that find it again."""

from dataclasses import replace

from pagegrain.columns.markup.fit import Fit, fit_draft
from pagegrain.columns.markup.headings import learn_heading
from pagegrain.columns.markup.learning import draft_of
from pagegrain.columns.requests.request import Request
from pagegrain.errors import WrapperMismatchError
from pagegrain.records.finding import Listing
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.locating import find_records, selector_for
from pagegrain.wrappers.rules import ListRules
from pagegrain.wrappers.setting import Setting, element_before, setting_of
from pagegrain.wrappers.template import fingerprint, landmarks, likeness, wording


def rules_of(listing: Listing, fit: Fit) -> ListRules:
    survey = listing.survey
    parents, records, cut = listing.settled.parents, listing.settled.records, listing.settled.cut
    assert cut is not None
    selector = listing.selector or selector_for(survey.page, survey.tree, survey.grid, parents, cut)
    fit.schema.keep_examples(fit.sheet.rows)
    return ListRules(
        selector,
        cut,
        fit.cutter,
        fit.schema,
        fingerprint(survey.tree),
        wording(survey.tree, records),
        landmarks(survey.page.document),
        replace(setting_for(listing), after=element_before(survey.page.document.select_one(selector))),
        *_shared_markup(survey.tree, fit),
    )


def setting_for(listing: Listing) -> Setting:
    return setting_of(listing.survey.tree, listing.settled.parents, listing.settled.records, listing.is_aside)


def united(found: list[ListRules], pages: list[ParsedPage], request: Request) -> ListRules:
    """Rules with the fields of several pages, given those that find the records of each."""
    first = found[0]
    tree = pages[0].tree(others=[page.body for page in pages[1:]])
    grid = Grid(tree)
    lists = [
        find_records(tree, grid, page.document.select(rules.selector), first.cut)
        for rules, page in zip(found, pages, strict=True)
    ]
    for rules, page, records in zip(found, pages, lists, strict=True):
        if not records and rules is not first:
            # It took healing to read that page, and one rule cannot cut the records of both designs.
            raise WrapperMismatchError(page.name, likeness(first.markup, rules.markup))
    # Taken together, the title of each page would pass for the heading of a group.
    heading = next(filter(None, (learn_heading(tree, records) for records in lists if records)), "")
    records = [record for records in lists for record in records]
    draft = draft_of(tree, grid, pages[0].resolver, records, heading, request)
    fit = fit_draft(draft, grid, request, pages[0].name)
    fit.schema.keep_examples(fit.sheet.rows)
    tag, classes = _shared_markup(tree, fit)
    selector = ", ".join(dict.fromkeys(rules.selector for rules in found))
    return replace(
        first, selector=selector, cutter=fit.cutter, schema=fit.schema, record_tag=tag, record_classes=classes
    )


def _shared_markup(tree: Tree, fit: Fit) -> tuple[str, tuple[str, ...]]:
    styles = {tree.styles[record[0]] for record in fit.records}
    tags = {style.tag for style in styles}
    if len(tags) != 1 or "#text" in tags:
        return "", ()
    return tags.pop(), tuple(sorted(frozenset.intersection(*(style.names for style in styles))))
