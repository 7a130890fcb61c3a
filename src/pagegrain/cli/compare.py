"""pagegrain compare"""

import sys
from dataclasses import replace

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
from pagegrain.output.terminal import counted, say

_SHOWN_AS_ONE = 0.995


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

    A and B are files, addresses, saved snapshots, or ARCHIVE#ADDRESS; A is the reference. The exit status
    is 0 if they are alike, and 1 if they are not. At --threshold 1, any change makes them unlike.

    \b
    Example:
      pagegrain compare bank.html suspect.html --ignore .advert --report report.html
    """
    from pagegrain.changes.finding import find_changes
    from pagegrain.output.looks.report import comparison_report, copy_verdict
    from pagegrain.similarity.comparison import THRESHOLD, check_threshold, compare

    threshold = THRESHOLD if threshold is None else threshold
    check_threshold(threshold)
    spare([a, b, a.partition("#")[0], b.partition("#")[0]], report)
    ours, theirs = drawing.snapshots([a, b], whole=bool(report) or threshold == 1)
    if ours.viewport != theirs.viewport:
        say("The two were drawn at different viewports, which lowers the score.")
    # For one pair the filter saves no time worth having, and would leave two figures out.
    result = compare(ours, theirs, prefilter=False, threshold=threshold)
    # The score weighs the top of a page most, and does not read links: it can be 1 for pages that differ.
    if (
        result.score >= _SHOWN_AS_ONE
        and ours.viewport == theirs.viewport
        and (found := find_changes(ours, theirs))
    ):
        say(f"The score hides {counted(len(found), 'change')}; see pagegrain changes. First, {found[0]}")
        result = replace(result, similar=result.similar and threshold < 1)
    if report:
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
        if result.similar:
            sys.stdout.flush()
            say("\n  ".join([copy_verdict(a, b, result), *(evidence.detail for evidence in result.evidence)]))
    if not result.similar:
        sys.exit(PLAIN_NO)
