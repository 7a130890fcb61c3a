"""From a list that was found to a model that finds it again."""

from dataclasses import replace

from pagegrain.errors import WrapperMismatchError
from pagegrain.records.fields.fitting import fit
from pagegrain.records.fields.headings import learn_heading
from pagegrain.records.fields.schema import Schema, Sheet
from pagegrain.records.finding import Listing
from pagegrain.tree.grid import Grid
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.locating import find_records, selector_for
from pagegrain.wrappers.model import Model
from pagegrain.wrappers.setting import Setting, element_before, setting_of
from pagegrain.wrappers.template import fingerprint, landmarks, likeness, wording

EXAMPLES = 3
LONGEST_EXAMPLE = 80


def model_of(listing: Listing) -> Model:
    survey = listing.survey
    parents, records, cut = listing.settled.parents, listing.settled.records, listing.settled.cut
    assert cut is not None
    schema, sheet = listing.fitted
    selector = listing.selector or selector_for(survey.page, survey.tree, survey.grid, parents, cut)
    markup, words = fingerprint(survey.tree), wording(survey.tree, records)
    return Model(
        selector,
        cut,
        schema,
        examples_of(schema, sheet),
        sheet.learned_from,
        markup,
        words,
        landmarks(survey.page.document),
        replace(setting_for(listing), after=element_before(survey.page.document.select_one(selector))),
        *_shared_markup(survey.tree, sheet),
    )


def setting_for(listing: Listing) -> Setting:
    return setting_of(listing.survey.tree, listing.settled.parents, listing.settled.records, listing.is_aside)


def united(models: list[Model], pages: list[ParsedPage]) -> Model:
    """One model with the fields of several pages, given a model that finds the records of each."""
    first = models[0]
    tree = pages[0].tree(others=[page.body for page in pages[1:]])
    grid = Grid(tree)
    lists = [
        find_records(tree, grid, page.document.select(model.selector), first.cut)
        for model, page in zip(models, pages, strict=True)
    ]
    for model, page, records in zip(models, pages, lists, strict=True):
        if not records and model is not first:
            # It took healing to read that page, and one rule cannot cut the records of both designs.
            raise WrapperMismatchError(page.name, likeness(first.markup, model.markup))
    # Taken together, the title of each page would pass for the heading of a group.
    heading = next(filter(None, (learn_heading(tree, records) for records in lists if records)), "")
    schema, sheet = fit(tree, grid, pages[0].resolver, [one for records in lists for one in records], heading)
    selector = ", ".join(dict.fromkeys(model.selector for model in models))
    examples = examples_of(schema, sheet)
    tag, classes = _shared_markup(tree, sheet)
    return replace(
        first,
        selector=selector,
        schema=schema,
        examples=examples,
        record_count=sheet.learned_from,
        record_tag=tag,
        record_classes=classes,
    )


def examples_of(schema: Schema, sheet: Sheet) -> dict[str, list[str]]:
    examples = {}
    for column in schema.columns:
        cells = [row[column.name] for row in sheet.rows[:200] if row[column.name]]
        texts = (cell[0] if isinstance(cell, list) else str(cell) for cell in cells)
        examples[column.name] = [text[:LONGEST_EXAMPLE] for text in dict.fromkeys(texts)][:EXAMPLES]
    return examples


def _shared_markup(tree: Tree, sheet: Sheet) -> tuple[str, tuple[str, ...]]:
    styles = {tree.styles[record[0]] for record in sheet.records}
    tags = {style.tag for style in styles}
    if len(tags) != 1 or "#text" in tags:
        return "", ()
    return tags.pop(), tuple(sorted(frozenset.intersection(*(style.names for style in styles))))
