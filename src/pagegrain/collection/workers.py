"""Where the work runs: this machine's cores, or a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

from pagegrain.errors import InputError, MissingExtraError

Arguments = ParamSpec("Arguments")
Task = TypeVar("Task")
Result = TypeVar("Result")

SECONDS_TO_CONNECT = 10
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there.


@contextmanager
def workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Executor]:
    """An executor on `count` processes (by default one a core), or on the Dask cluster at `scheduler`."""
    if count is not None and count < 1:
        raise InputError(f"The number of workers must be 1 or more, not {count}.")
    if scheduler is None:
        with _LocalPool(count or core_count()) as pool:
            yield pool
        return
    if count is not None:
        raise InputError("A cluster has its own workers: give a number of workers or a scheduler, not both.")
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise MissingExtraError("Running on a cluster", "dask") from error
    try:
        client = distributed.Client(scheduler, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from error
    with client:
        if not client.nthreads():
            warnings.warn(
                f"The cluster has no workers yet. Start some with: dask worker {scheduler}", stacklevel=3
            )
        try:
            yield _Cluster(client)
        except CancelledError:
            log = logging.getLogger("distributed.client")
            log.disabled = True  # Closing would print the traceback of its attempt to reconnect.
            client.close()
            log.disabled = False
            raise InputError(
                f"Lost the Dask scheduler at {scheduler}. Start it, and run this again."
            ) from None


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    executor: Executor,
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    *,
    if_fatal: Callable[[Task], Result],
) -> Iterator[Result]:
    """Like `executor.map`, but it takes only a few tasks ahead, and outlives its workers.

    When a worker dies, the tasks that were under way run again, one at a time. A task that kills a
    worker once more gives `if_fatal(task)` in place of its result.
    """
    deaths = _deaths(executor)
    ahead = 4 * getattr(executor, "count", 1)
    pending: deque[tuple[Task, Future[Result]]] = deque()

    def oldest() -> Result:
        task, future = pending.popleft()
        if not isinstance(future.exception(), deaths):
            return future.result()
        for _, other in pending:
            other.exception()  # Waits, so that the second try is alone and a second death is its own.
        try:
            return executor.submit(work, task).result()
        except deaths:
            return if_fatal(task)

    try:
        for task in tasks:
            pending.append((task, executor.submit(work, task)))
            if len(pending) >= ahead:
                yield oldest()
        while pending:
            yield oldest()
    finally:
        for _, future in pending:
            future.cancel()


class _Cluster(Executor):
    """Dask's executor, and how many tasks it can run at once."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor: Executor = client.get_executor(pure=False)

    @property
    def count(self) -> int:
        try:
            return max(sum(self._client.nthreads().values()), core_count())
        except (OSError, AttributeError) as error:  # A client that is reconnecting has no scheduler to ask.
            raise CancelledError from error

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        # Dask would search a task's lists and tuples for other tasks, which is slow and can rebuild them.
        try:
            return self._executor.submit(partial(fn, *args, **kwargs))
        except Exception as error:
            if self._client.status != "running":
                raise CancelledError from error
            raise


def _deaths(executor: Executor) -> tuple[type[BaseException], ...]:
    return (
        import_module("distributed").KilledWorker if isinstance(executor, _Cluster) else BrokenProcessPool,
    )


class _LocalPool(Executor):
    """A process pool that starts afresh after a worker has died."""

    def __init__(self, count: int) -> None:
        self.count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _become_worker)

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        with _main_module_hidden(), _interrupts_held():
            try:
                return self._pool.submit(fn, *args, **kwargs)
            except BrokenProcessPool:
                self._pool.shutdown()
                self._pool = self._new_pool()
                return self._pool.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        processes = list((self._pool._processes or {}).values())
        try:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)
        except KeyboardInterrupt:
            # The pool can no longer tell its workers to stop, and Python would wait for them for ever.
            for process in processes:
                process.kill()
            raise


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """Keep a new worker from running the user's script again, which few guard with `if __name__`."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = type(main)("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new worker inherits the mask, so that Ctrl-C cannot reach it while it is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent deals with it.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A killed parent cannot stop its workers, and they would wait for tasks for ever."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
