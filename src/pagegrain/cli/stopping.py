"""Ending a command with its work kept: after a failure, Ctrl-C or SIGTERM."""

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pagegrain.output.terminal import say

TERMINATED = 128 + signal.SIGTERM  # as a shell reports it

_Result = TypeVar("_Result")


class Failures(list[BaseException]):
    """What stopped a run, held back until its rows are written."""

    def until_first(self, results: Iterable[_Result]) -> Iterator[_Result]:
        try:
            yield from results
        except (Exception, KeyboardInterrupt) as failure:
            self.append(failure)

    @contextmanager
    def noting_interruption(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt as interruption:
            self.append(interruption)

    def despite_one_interruption(self, step: Callable[[], _Result]) -> _Result:
        """A first Ctrl-C or SIGTERM means "keep what you have", so the step is done again, once."""
        if not any(isinstance(failure, KeyboardInterrupt) for failure in self):
            with self.noting_interruption():
                return step()
        return step()


class _Termination(KeyboardInterrupt):
    pass


@contextmanager
def sigterm_as_interruption() -> Iterator[None]:
    def interrupt(*_: object) -> None:
        # `timeout` signals both the process and its group, and the second must not cut the saving short.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise _Termination

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    except _Termination:
        say("Terminated.")
        sys.exit(TERMINATED)
    finally:
        signal.signal(signal.SIGTERM, earlier)
