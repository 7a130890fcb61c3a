import os
import subprocess
import sys
import time
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from itertools import count, islice

import psutil
import pytest

from pagegrain import InputError
from pagegrain.collection.workers import in_order, workers


def test_results_come_in_order_and_tasks_are_taken_only_as_needed():
    tasks = count()
    with workers(2) as executor:
        results = list(islice(in_order(executor, str, tasks, if_fatal=pytest.fail), 20))

    assert results == [str(number) for number in range(20)]
    assert next(tasks) < 30


def test_a_task_that_kills_its_worker_takes_no_other_with_it():
    tasks = ["1", "2", "__import__('os')._exit(9)", "4", "5"]
    with workers(2) as executor:
        assert list(in_order(executor, eval, tasks, if_fatal=lambda task: "fatal")) == [1, 2, "fatal", 4, 5]


def test_an_interrupt_while_the_workers_are_waited_for_ends_them(monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(ProcessPoolExecutor, "shutdown", interrupted)
    with pytest.raises(KeyboardInterrupt), workers(1) as executor:
        future = executor.submit(time.sleep, 60)

    assert isinstance(future.exception(), BrokenProcessPool)


def test_a_script_needs_no_main_guard_and_its_workers_end_when_it_is_killed(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, time\n"
        "from pagegrain.collection.workers import workers\n"
        "with workers(1) as executor:\n"
        "    print(executor.submit(os.getpid).result(), flush=True)\n"
        "    time.sleep(60)\n"
    )
    with subprocess.Popen(
        [sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        worker = int(parent.stdout.readline())
        parent.kill()

    deadline = time.monotonic() + 30
    while _is_running(worker):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert worker not in (parent.pid, os.getpid())


@pytest.mark.parametrize(
    ("options", "message"),
    [({"count": 0}, "1 or more"), ({"count": 2, "scheduler": "unused://"}, "not both")],
)
def test_options_that_cannot_apply_are_refused(options, message):
    with pytest.raises(InputError, match=message), workers(**options):
        pass


def _is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
