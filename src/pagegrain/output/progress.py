"""Showing, on standard error, how far a long job is."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeAlias

from pagegrain.output.terminal import say

# A step's name, how much of it is done, and of how much, if that is known.
Progress: TypeAlias = Callable[[str, int, int | None], None]

SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress_shown() -> Iterator[Progress]:
    """A bar on a terminal. A log gets a line as each step starts, and then one now and then."""
    if not sys.stderr.isatty():
        yield _Lines()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (bars.TextColumn("{task.description}"), bars.BarColumn(), bars.MofNCompleteColumn())
    with bars.Progress(
        *columns,
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("Starting", total=None)

        def show(step: str, done: int, total: int | None) -> None:
            if done == 0:
                bar.reset(task)
            bar.update(task, description=step, completed=done, total=total)

        yield show


class _Lines:
    def __init__(self) -> None:
        self._step = ""
        self._due = 0.0

    def __call__(self, step: str, done: int, total: int | None) -> None:
        if step != self._step or monotonic() >= self._due:
            say(f"{step}: {done:,}" if total is None else f"{step}: {done:,} of {total:,}")
            self._step, self._due = step, monotonic() + SECONDS_BETWEEN_LINES
