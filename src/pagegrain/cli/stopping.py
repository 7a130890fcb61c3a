"""Letting SIGTERM end a command as Ctrl-C does, with its work kept."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pagegrain.output.terminal import say

TERMINATED = 128 + signal.SIGTERM  # as a shell reports it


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
