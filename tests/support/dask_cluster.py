"""A real Dask scheduler and worker processes, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

from distributed import Client

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask_cluster(folder, workers=2):
    """Gives its `address`, and its `scheduler` and `workers` as processes."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        started.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
        return started[-1]

    try:
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        address = _address_in(folder / "scheduler.json")
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", "."]
        processes = [start("worker", address, *options) for _ in range(workers)]
        if workers:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=120)
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=processes)
    finally:
        for process in started:
            process.kill()
            process.wait()


def _address_in(file):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        try:
            return json.loads(file.read_text())["address"]
        except (FileNotFoundError, ValueError):
            time.sleep(0.05)
    raise TimeoutError("The scheduler did not start.")
