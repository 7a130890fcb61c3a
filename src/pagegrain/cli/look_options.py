"""The options that say how pages are drawn, shared by the commands that judge looks."""

from __future__ import annotations

import functools
import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pagegrain.cli.main import FAILED
from pagegrain.output.terminal import counted, say

if TYPE_CHECKING:
    from pagegrain.browser.capture import Browser
    from pagegrain.browser.snapshot import Snapshot
    from pagegrain.collection.capturing import Task
    from pagegrain.similarity.comparison import Comparison

MEASURES = ("score", "grid", "block", "layout", "style", "content")


@dataclass(frozen=True, slots=True)
class Drawing:
    viewport: tuple[int, int] | None
    ignore: tuple[str, ...]
    root: str | None
    network: bool
    javascript: bool
    timeout: float

    def browser(self, usual_viewport: tuple[int, int] | None = None) -> Browser:
        from pagegrain.browser.capture import VIEWPORT, Browser

        viewport = self.viewport or usual_viewport or VIEWPORT
        return Browser(
            javascript=self.javascript, viewport=viewport, network=self.network, timeout=self.timeout
        )

    def snapshots(
        self, pages: Sequence[str], usual_viewport: tuple[int, int] | None = None, *, whole: bool = False
    ) -> list[Snapshot]:
        """Load or capture each page. Pages are drawn at the size of a saved snapshot among them."""
        from pagegrain.collection.capturing import saved_snapshot, snapshot_of
        from pagegrain.sources.loading import read_stream

        found = {page: saved for page in pages if (saved := saved_snapshot(page))}
        if self.ignore and found:
            say("A snapshot stays as it was saved: give the same --ignore when you save it.")
        if self.viewport and any(saved.viewport != self.viewport for saved in found.values()):
            say("A snapshot stays as it was saved: give the same --viewport when you save it.")
        with self.browser(next((saved.viewport for saved in found.values()), usual_viewport)) as browser:
            for page in pages:
                if page in found:
                    continue
                if page == "-":
                    visit = browser._visit(read_stream(sys.stdin.buffer, "standard input"), None)
                    found[page] = browser._capture(visit, self.ignore, whole=whole)
                else:
                    found[page] = snapshot_of(replace(self._task(page, pages), whole=whole), browser)
        warn_of_missing({page: snapshot.missing for page, snapshot in found.items() if snapshot.missing})
        return [found[page] for page in pages]

    def _task(self, page: str, pages: Sequence[str]) -> Task:
        """The one page that a name stands for. A revisit may stand for a capture in another of `pages`."""
        from pagegrain.browser.archived import Selection, archived_page
        from pagegrain.collection.capturing import Task

        if (selection := Selection.of(page)) is None:
            return Task(page, self.root, self.ignore)
        others = [other.archive for other in map(Selection.of, pages) if other]
        first = archived_page(selection, others)
        return Task(first.entry.url, None, self.ignore, first)


def warn_of_missing(missing: Mapping[str, tuple[str, ...]]) -> None:
    if not missing:
        return
    (page, sheets), *others = missing.items()
    more = f", and {counted(len(others), 'more page')} without some" if others else ""
    advice = "--root names the folder that a local page may read; --network lets it use the web."
    if page.startswith(("http://", "https://")) or re.search(r"\.(w?arc(\.gz)?|wacz)(#|$)", page):
        advice = "It may not look as it should."
    say(
        f"{short(page)} was drawn without {counted(len(sheets), 'style sheet')} ({sheets[0]}){more}. {advice}"
    )


def end_with_failures(failed: Mapping[str, str]) -> None:
    for page, reason in failed.items():
        say(f"Left out {short(page)}: {reason}")
    if failed:
        sys.exit(FAILED)


def short(source: str) -> str:
    """A file's name from the working folder, if it lies under that."""
    path = Path(source)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else source


def figures(comparison: Comparison) -> dict[str, Any]:
    evidence = [asdict(one) for one in comparison.evidence]
    return asdict(comparison) | {
        "copy": comparison.copy,
        "evidence": evidence,
        "duplicate": comparison.duplicate,
    }


def shown(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:.2f}"


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def parse_viewport(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (size := re.fullmatch(r"\s*(\d+)\s*[xX×,]\s*(\d+)\s*", text)):
        raise click.BadParameter("write it as WIDTHxHEIGHT, such as 390x844.")
    return int(size[1]), int(size[2])


json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
threshold_option = click.option(
    "--threshold",
    metavar="SCORE",
    type=float,
    help="The least score of pages that are alike, from 0 to 1 [0.65].",
)
_OPTIONS = (
    click.option("--viewport", metavar="WxH", callback=parse_viewport, help="The window's size [1440x900]."),
    click.option("--ignore", metavar="CSS", multiple=True, help="Leave out what matches. Can be repeated."),
    click.option("--root", metavar="FOLDER", help="The folder that a local page may read [its own]."),
    click.option("--network", is_flag=True, help="Let a local page load styles and images from the web."),
    click.option("--no-javascript", is_flag=True, help="Run none of the page's scripts."),
    click.option("--timeout", metavar="SECONDS", default=60.0, help="The longest that a page may take [60]."),
)


def look_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the drawing options to a command, which receives them as one argument, `drawing`."""

    @functools.wraps(command)
    def with_drawing(
        viewport: tuple[int, int] | None,
        ignore: tuple[str, ...],
        root: str | None,
        network: bool,
        no_javascript: bool,
        timeout: float,
        **others: Any,
    ) -> None:
        from pagegrain.browser.chromium import require_visual

        require_visual("Drawing a page")
        command(drawing=Drawing(viewport, ignore, root, network, not no_javascript, timeout), **others)

    for option in reversed(_OPTIONS):
        option(with_drawing)
    return with_drawing


def worker_options(command: Callable[..., None]) -> Callable[..., None]:
    click.option("--scheduler", metavar="ADDRESS", help="Draw the pages on this Dask cluster.")(command)
    click.option("--workers", metavar="N", type=click.IntRange(min=1), help="Processes to use [one a core].")(
        command
    )
    return command
