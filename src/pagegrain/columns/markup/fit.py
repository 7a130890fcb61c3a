"""The columns of a list in markup: cutting and the one learner, put together."""

from dataclasses import dataclass

from pagegrain.columns.learner import learn_schema
from pagegrain.columns.markup.cutter import Cutter
from pagegrain.columns.markup.inheriting import like_heading
from pagegrain.columns.markup.learning import Draft, draft_of
from pagegrain.columns.naming.profile import Profile
from pagegrain.columns.requests.request import Request
from pagegrain.columns.schema import Schema, Sheet
from pagegrain.records.finding import Listing
from pagegrain.tree.grid import Grid


@dataclass(frozen=True, slots=True)
class Fit:
    records: list[tuple[int, ...]]  # one for each row
    cutter: Cutter
    schema: Schema
    profiles: list[Profile]
    sheet: Sheet
    notes: list[str]


def fit(listing: Listing, request: Request = Request(), former: Cutter | None = None) -> Fit:
    """`former` is the cutter of a wrapper that is being healed, whose decisions stand where they can."""
    survey = listing.survey
    records = listing.settled.records
    heading = like_heading(survey.tree, records, former.heading) if former and former.heading else None
    draft = draft_of(survey.tree, survey.grid, survey.page.resolver, records, heading, request)
    draft.former = former
    return fit_draft(draft, survey.grid, request, survey.page.name)


def fit_draft(draft: Draft, grid: Grid, request: Request, source: str) -> Fit:
    cutter = draft.cutter
    cutter.selectors = draft.former.selectors if draft.former else list(dict.fromkeys(request.css.values()))
    if request.example:
        from pagegrain.columns.markup.teaching import taught_values

        values = taught_values(draft, request.example)
    else:
        values = draft.values()
    learned = learn_schema(
        values, request, source, {0: "label", 1: "value"} if draft.is_infobox else cutter.headers
    )
    if len(draft.sample) < len(draft.records):
        values = cutter.read(draft.tree, grid, draft.resolver, draft.records, set())
    return Fit(
        draft.records, cutter, learned.schema, learned.profiles, learned.schema.read(values), learned.notes
    )
