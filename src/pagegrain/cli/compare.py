"""pagegrain compare"""

import sys

import click

from pagegrain.cli.destination import deliver, file_only
from pagegrain.cli.look_options import (
    MEASURES,
    Drawing,
    figures,
    json_option,
    look_options,
    print_json,
    shown,
    threshold_option,
)
from pagegrain.cli.main import PLAIN_NO
from pagegrain.files import spare
from pagegrain.output.terminal import say


@click.command("compare")
@click.argument("a")
@click.argument("b")
@threshold_option
@click.option(
    "--report", metavar="FILE", callback=file_only, help="Write a page that shows both, and what differs."
)
@json_option
@look_options
def command(
    a: str, b: str, threshold: float | None, report: str | None, as_json: bool, drawing: Drawing
) -> None:
    """Say how alike two pages look.

    A and B are files, addresses or saved snapshots; A is the reference. The exit status is 0 if they
    are alike, and 1 if they are not.

    \b
    Example:
      pagegrain compare bank.html suspect.html --ignore .advert --report report.html
    """
    from pagegrain.similarity.comparison import THRESHOLD, check_threshold, compare

    threshold = THRESHOLD if threshold is None else threshold
    check_threshold(threshold)
    spare([a, b], report)
    ours, theirs = drawing.snapshots([a, b])
    if ours.viewport != theirs.viewport:
        say("The two were drawn at different viewports, which lowers the score.")
    # For one pair the filter saves no time worth having, and would leave two figures out.
    result = compare(ours, theirs, prefilter=False, threshold=threshold)
    if report:
        from pagegrain.output.looks.report import comparison_report

        deliver(comparison_report(ours, theirs, result, threshold).encode(), report, f"Wrote {report}.")
    if as_json:
        print_json({"a": a, "b": b, "threshold": threshold, **figures(result)})
    else:
        print(
            "alike" if result.similar else "not alike",
            "same content" if result.duplicate else "other content",
            sep=", ",
        )
        for name in MEASURES:
            print(f"{name:8}{shown(getattr(result, name))}")
    if not result.similar:
        sys.exit(PLAIN_NO)
