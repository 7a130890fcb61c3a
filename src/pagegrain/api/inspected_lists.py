"""The lists that `inspect` shows, each with the options of `extract` that give it."""

import csv
import io
from collections import Counter
from dataclasses import replace
from statistics import median

from pagegrain.api.choice import Choice
from pagegrain.api.extraction import table_of
from pagegrain.api.page_lists import PageLists
from pagegrain.api.table import Table
from pagegrain.api.wrapper import Wrapper
from pagegrain.columns.markup.fit import Fit, fit
from pagegrain.columns.requests.request import Request
from pagegrain.errors import InputError, PagegrainError
from pagegrain.output.inspection.views import View, left_out
from pagegrain.records.cuts import Cut
from pagegrain.records.finding import Listing, Survey
from pagegrain.records.reasons import why_behind
from pagegrain.records.shapes import Kind
from pagegrain.sources.page import Page
from pagegrain.tree.parsed import ParsedPage
from pagegrain.wrappers.applying import apply_rules
from pagegrain.wrappers.export.syntax import styled
from pagegrain.wrappers.locating import find_records, selector_for
from pagegrain.wrappers.rules import ListRules

_TO_DATA = "region 1, a list in the page's data, comes first"


def chosen_views(page: Page, base_url: str | None, choice: Choice) -> tuple[list[View], Table]:
    """The chosen list and then the markup's others, and the table of the first."""
    lists = PageLists(page, base_url)
    chosen = lists.choose(choice)
    regions = {number: one for number, one in enumerate(lists.regions(), 1) if isinstance(one, Listing)}
    notes = []
    if not isinstance(chosen, Listing):
        if choice.names_list or choice.request.example or not regions:
            raise InputError(
                f"That list of {page.name} is in the page's data, so there is nothing to mark on the page. "
                "For its table, run: pagegrain extract"
            )
        notes.append(
            f"By itself, extract takes a list in the data of {page.name}, which cannot be marked. "
            f"This is region {min(regions)}, the best list in its markup."
        )
        choice, chosen = replace(choice, region=min(regions)), regions[min(regions)].insisted()
    first = next((n for n, one in regions.items() if one.candidate.records == chosen.candidate.records), None)
    best = next((one.ranked for one in regions.values()), None)

    def ranked(view: View, listing: Listing, number: int | None) -> View:
        if number is None or not (listing.ranked and best):
            return replace(view, title="The records asked for", why="Asked for.")
        reasons = _TO_DATA if listing.ranked is best else "; ".join(why_behind(listing.ranked, best))
        why = "Ranked first." if number == 1 else f"Lost: {reasons or 'a close call'}."
        return replace(view, title=f"Region {number}", number=number, why=why)

    view = ranked(_view(chosen, choice), chosen, first)
    table = table_of(chosen, view.fitted)
    views = [replace(view, notes=[*notes, *table.notes])]
    views += [ranked(_view(one, Choice(region=n)), one, n) for n, one in regions.items() if n != first]
    return views, table


def wrapper_views(page: Page, base_url: str | None, wrapper: Wrapper, path: str) -> tuple[list[View], Table]:
    if not isinstance(wrapper._rules, ListRules):
        raise InputError(
            "This wrapper reads data or whole pages, and inspect marks only a list in markup. "
            "For its table, run: pagegrain extract PAGE --wrapper FILE"
        )
    table = wrapper.apply(page, base_url)
    parsed = ParsedPage(page, base_url)
    rules = apply_rules(wrapper._rules, parsed)[0]
    survey = Survey(parsed)
    tree, grid = survey.tree, survey.grid
    records = (
        find_records(tree, grid, parsed.document.select(rules.selector), rules.cut) if table.rows else []
    )
    records = rules.cutter.without_header(tree, records)
    sheet = rules.schema.read(rules.cutter.read(tree, grid, parsed.resolver, records, set()))
    fitted = Fit(records, rules.cutter, rules.schema, [], sheet, [])
    title, why = "What the wrapper reads", "The wrapper's."
    return [View(survey, fitted, [], ["--wrapper", path], title=title, why=why, notes=table.notes)], table


def wider_view(view: View) -> View | None:
    """The list with those items among its records that were left out, and are of a record's size."""
    survey, records = view.survey, view.fitted.records
    tree = survey.tree
    if not records or any(len(one) > 1 or not tree.tag(one[0])[:1].isalpha() for one in records):
        return None
    least = median(tree.texts[one[0]] for one in records) / 2
    missed = [node for node in left_out(view) if tree.texts[node] >= least]
    if not missed:
        return None
    members = [*(one[0] for one in records), *missed]
    uses = Counter(name for node in members for name in tree.styles[node].classes)
    steps = {
        styled(tree.tag(node), sorted(tree.styles[node].classes, key=uses.__getitem__)[-1:])
        for node in members
    }
    parents = list(dict.fromkeys(tree.parent[node] for node in members))
    kinds = {tree.tag(node): Kind(tree.tag(node), frozenset(), tree.shapes[node]) for node in members}
    cut = Cut("node", tuple(kinds.values()))
    boxes = selector_for(survey.page, tree, survey.grid, parents, cut).split(", ")
    selector = ", ".join(f"{box} > {step}" for box in boxes for step in sorted(steps))
    try:
        wider = _view(survey.choose(records=selector), Choice(records=selector))
    except PagegrainError:
        return None
    if not {(node,) for node in members} <= set(wider.fitted.records):
        return None
    return replace(wider, title="With what was left out", why="With the items that were left out.")


def _view(listing: Listing, choice: Choice) -> View:
    request = choice.request
    is_fixed = request.fields or request.example or request.all_columns
    try:
        fuller = None if is_fixed else fit(listing, replace(request, all_columns=True))
    except InputError:  # A pattern's column can have another name there.
        fuller = None
    named = {"--region": choice.region, "--like": choice.like, "--records": choice.records}
    options = [word for name, value in named.items() if value is not None for word in (name, str(value))]
    fitted = fit(listing, request)
    return View(
        listing.survey,
        fitted,
        options,
        _column_options(request),
        fuller,
        confidence=listing.confidence,
        notes=[*listing.notes, *fitted.notes],
        missed=[record[0] for record in listing.left_out if len(record) == 1],
    )


def _column_options(request: Request) -> list[str]:
    fields = io.StringIO()
    csv.writer(fields, lineterminator="").writerow(request.fields)
    words = ["--fields", fields.getvalue()] if request.fields else []
    rules = {name: ":".join(rule) for name, rule in request.regex.items()}
    for option, pairs in (("--example", request.example), ("--css", request.css), ("--regex", rules)):
        words += [word for name, text in pairs.items() for word in (option, f"{name}={text}")]
    return words + ["--all-columns"] * request.all_columns
