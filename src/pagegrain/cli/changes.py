"""pagegrain changes"""

from __future__ import annotations

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from pagegrain.cli.destination import deliver, file_only
from pagegrain.cli.look_options import (
    Drawing,
    end_with_failures,
    json_option,
    look_options,
    print_json,
    warn_of_missing,
    worker_options,
)
from pagegrain.cli.main import PLAIN_NO
from pagegrain.files import check_writable, spare
from pagegrain.output.progress import progress_shown
from pagegrain.output.terminal import counted, safe, say

if TYPE_CHECKING:
    from pagegrain.changes.change import Change
    from pagegrain.output.looks.site_report import SiteChanges

_MOST_PRINTED = 50  # changes of one page


@click.command("changes")
@click.argument("old")
@click.argument("new")
@click.option(
    "--report", metavar="FILE", callback=file_only, help="Write a page with a picture of each change."
)
@json_option
@click.option("--site", is_flag=True, help="Follow the links below an address, and compare every page.")
@click.option(
    "--max-pages",
    metavar="N",
    type=click.IntRange(min=1),
    default=200,
    help="The most pages to find by links [200].",
)
@click.option(
    "--delay", metavar="SECONDS", type=click.FloatRange(min=0), help="The wait between a site's pages."
)
@click.option("--ignore-robots", is_flag=True, help="Follow links that robots.txt forbids.")
@worker_options
@look_options
def command(
    old: str,
    new: str,
    report: str | None,
    as_json: bool,
    site: bool,
    max_pages: int,
    delay: float | None,
    ignore_robots: bool,
    workers: int | None,
    scheduler: str | None,
    drawing: Drawing,
) -> None:
    """Say what changed on a page, or on a whole site.

    OLD and NEW are pages (files, addresses or snapshots), or folders, archives or sites, whose pages are
    paired by path. The exit status is 1 if anything changed, and 0 if nothing did.

    \b
    Examples:
      pagegrain changes yesterday.snapshot https://shop.example/ --ignore .clock
      pagegrain changes may.warc.gz june.warc.gz --report changes.html
      pagegrain changes https://shop.example/ https://staging.shop.example/ --site --json
    """
    from pagegrain.collection.live_versions import Crawling
    from pagegrain.collection.site_changes import site_changes, usual_viewport, versions_of
    from pagegrain.output.looks.site_report import site_report

    spare([old, new, old.partition("#")[0], new.partition("#")[0]], report)
    if report:
        check_writable(report)
    with progress_shown() as progress:
        crawling = Crawling(site, max_pages, delay, not ignore_robots, drawing.timeout)
        versions = versions_of(old, new, drawing.root, drawing.ignore, crawling, progress)
        saved = usual_viewport(versions)
        if saved and drawing.ignore:
            say("A snapshot stays as it was saved: give the same --ignore when you save it.")
        with drawing.browser(saved) as browser:
            result = site_changes(
                *versions,
                browser,
                crops=bool(report),
                workers=workers,
                scheduler=scheduler,
                progress=progress,
            )
    if as_json:
        print_json(_as_json(result))
    else:
        _print(result)
    sys.stdout.flush()
    if report:
        deliver(site_report(result).encode(), report, f"Wrote {report}.")
    sides = [
        side for page in result.pages for side in ((page.old, page.old_missing), (page.new, page.new_missing))
    ]
    warn_of_missing({name: sheets for name, sheets in sides if sheets})
    say(f"{result.summary()}.")
    end_with_failures(result.failed)
    if result.changed or result.added or result.removed:
        sys.exit(PLAIN_NO)


def _print(result: SiteChanges) -> None:
    shared, own = result.shared_and_own()
    for page, count in shared:
        print(safe(f"On {counted(count, 'page')}, such as {page.name}\n  {page.changes[0]}"))
    indent = "" if result.is_page else "  "
    for page in own:
        if not result.is_page:
            print(safe(page.name))
        for change in page.changes[:_MOST_PRINTED]:
            print(safe(f"{indent}{change}"))
        if more := len(page.changes[_MOST_PRINTED:]):
            print(f"{indent}and {more:,} more, which --json lists")
    for word, paths in (("new", result.added), ("gone", result.removed)):
        for path in paths:
            print(safe(f"{path or '/'} is {word}"))


def _as_json(result: SiteChanges) -> dict[str, Any]:
    return {
        "old": result.old,
        "new": result.new,
        "changed": [
            {"path": page.path, "old": page.old, "new": page.new, "changes": list(map(_fields, page.changes))}
            for page in result.changed
        ],
        "unchanged": [page.path for page in result.pages if not page.changes],
        "added": result.added,
        "removed": result.removed,
        "failed": result.failed,
    }


def _fields(change: Change) -> dict[str, Any]:
    return asdict(change) | {"old_rect": change.old_rect._asdict(), "new_rect": change.new_rect._asdict()}
