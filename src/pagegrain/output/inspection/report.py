"""Putting the report together."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from pagegrain.output.inspection.assets import Assets
from pagegrain.output.inspection.copying import Copy
from pagegrain.output.inspection.views import View, view_data
from pagegrain.output.templating import filled, resource
from pagegrain.output.terminal import counted, safe
from pagegrain.records.finding import SURE

ROWS_SHOWN = 500
OTHER_ROWS_SHOWN = 50
_PREVIEWED = 4  # records
_SCRIPTS = ("marking.js", "command.js", "correcting.js")


@dataclass(frozen=True, slots=True)
class Invocation:
    """How a command gets the page again."""

    arguments: Sequence[str]
    wrapper: str = "wrapper.json"
    hints: Sequence[str] = ()  # what the user has to supply


def report(views: Sequence[View], wider: View | None, assets: Assets, name: str, given: Invocation) -> str:
    """The report's HTML. The first view is shown first, and `wider` takes in what that leaves out."""
    survey = views[0].survey
    copy = Copy(survey.page.document, assets)
    views = [views[0], *([wider] if wider else []), *views[1:]]
    most = [ROWS_SHOWN if view is views[0] or view is wider else OTHER_ROWS_SHOWN for view in views]
    copy.add_pictures(
        min((copy.number(survey.tree, one[0]) for one in views[0].fitted.records[:1]), default=0)
    )

    remarks = []
    if assets.missing_sheets:
        remarks.append(f"Drawn without {counted(assets.missing_sheets, 'style sheet')} that it links to.")
    if not copy.is_whole:
        remarks.append("Only the start of this very long page is drawn.")
    script = "\n".join(resource(f"inspection/{file}") for file in _SCRIPTS)
    return filled(
        "inspection/report.html.j2",
        {"preview": _preview},
        name=name,
        views=views,
        most=most,
        sure=SURE,
        remarks=remarks,
        hints=given.hints,
        style=resource("inspection/report.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data={
            "views": [view_data(view, copy, rows) for view, rows in zip(views, most, strict=True)],
            "nodes": copy.nodes,
            "hasWider": wider is not None,
            "arguments": given.arguments,
            "unstyled": assets.missing_sheets > 0,
        },
    )


def _preview(view: View) -> str:
    records = view.fitted.records[:_PREVIEWED]
    return safe(" · ".join(view.survey.tree.text_of(record)[:60] for record in records))
