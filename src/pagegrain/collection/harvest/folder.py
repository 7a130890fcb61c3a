"""The folder that a harvest writes, and the state in it that lets a killed run go on.

Every task is a pure function of its input, and its result is kept under a digest of that input. A run
that starts again asks for the same tasks, and so finds those that were done and redoes the others.
"""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import version
from typing import TypeVar

from pagegrain.errors import InputError, OutputError
from pagegrain.sources.captures import reason_of
from pagegrain.sources.storage import Place, UnreachableError

Task = TypeVar("Task")
Result = TypeVar("Result")

FORMAT = "pagegrain-harvest"
VERSION = 1
STATE = ".pagegrain"
MANIFEST, OVERVIEW, TABLES, WRAPPERS = "manifest.csv", "overview.html", "tables", "wrappers"

_RELEASE = version("pagegrain")
_DRAFT = re.compile(r"\..*\.[0-9a-f]{8}\.part(-journal)?")
_GROUP_FILE = re.compile(rf"({TABLES}|{WRAPPERS})/\w[\w.-]*")


@dataclass(frozen=True, slots=True)
class Folder:
    root: Place

    @property
    def _state(self) -> Place:
        return self.root / STATE / "state.json"

    @property
    def _work(self) -> Place:
        return self.root / STATE / "work"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Make the folder ready and keep other runs out. If the block ends well, the harvest is finished."""
        try:
            self._refuse_others_files()
            (self.root / STATE).make_folder()
            with self._locked():
                finished, files = self._read_state()
                if finished:
                    self._work.remove()  # It may be half removed.
                self._write_state(files, finished=False)
                for place in (self._work, self.root / TABLES, self.root / WRAPPERS):
                    place.make_folder()
                yield
                self._remove_drafts()
                self._write_state(self._read_state()[1], finished=True)
                self._work.remove()
        except BrokenPipeError:
            raise
        except UnreachableError as error:
            raise InputError(
                f"{error} The work so far is kept. When the storage answers again, run the same command."
            ) from error
        except (OSError, sqlite3.Error) as error:
            raise OutputError(
                f"Could not harvest into {self.root}. {reason_of(error, '')} Check that it is a folder that "
                "can be written to, and that it and the temporary folder have room. Then run this again."
            ) from error

    def make_way_for(self, files: list[str]) -> None:
        """Remove what an earlier run wrote, and note the files that this one is about to write."""
        for name in (OVERVIEW, MANIFEST, *self._read_state()[1]):
            (self.root / name).remove()
        self._write_state(files, finished=False)

    def once(self, work: Callable[[Task, Place], Result], task: Task) -> Result:
        """The result of a task, kept as JSON. `work` is also given a place where it may keep a file."""
        key = sha256(json.dumps([VERSION, _RELEASE, work.__name__, task]).encode()).hexdigest()[:32]
        kept = self._work / f"{key}.json"
        result: Result
        with suppress(FileNotFoundError, ValueError):
            result = json.loads(kept.read_bytes())
            return result
        if not self._state.exists():
            raise OutputError(
                f"A worker cannot see {self.root}. On a cluster, the sources and the output must be on "
                "storage that every machine reaches by the same name, such as s3://bucket/folder."
            )
        text = json.dumps(work(task, self._work / key))
        kept.write_bytes(text.encode())
        result = json.loads(text)  # The same lists for tuples as a later run would get.
        return result

    def _refuse_others_files(self) -> None:
        if not self._state.exists():
            for name in (MANIFEST, OVERVIEW, TABLES, WRAPPERS):
                if (self.root / name).exists():
                    raise OutputError(
                        f"{self.root / name} is there already, and no harvest wrote it. Give a new folder."
                    )

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if self.root.remote:
            yield
            return
        # SQLite's lock works on every system, and ends with its process.
        with closing(sqlite3.connect(str(self.root / STATE / "lock"), timeout=0)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise OutputError(
                    f"Another harvest is writing to {self.root}. Wait for it, or give another folder."
                ) from None
            yield

    def _read_state(self) -> tuple[bool, list[str]]:
        """Whether the last run finished, and the tables and wrappers that it may have written."""
        with suppress(ValueError, LookupError, TypeError):
            try:
                state = json.loads(self._state.read_bytes())
            except FileNotFoundError:
                return True, []
            if state["format"] == FORMAT and state["version"] > VERSION:
                raise InputError(
                    f"A newer pagegrain wrote {self.root}: its state has version {state['version']}, and "
                    f"this one reads up to {VERSION}. Upgrade pagegrain, or give a new folder."
                )
            if state["format"] == FORMAT and all(map(_GROUP_FILE.fullmatch, state["files"])):
                return state["finished"], state["files"]
        raise InputError(f"{self._state} is damaged. Give a new folder to harvest into.")

    def _write_state(self, files: list[str], *, finished: bool) -> None:
        state = {"format": FORMAT, "version": VERSION, "finished": finished, "files": files}
        self._state.write_bytes(json.dumps(state, indent=2).encode() + b"\n")

    def _remove_drafts(self) -> None:
        """Those that killed processes left."""
        for folder in (self.root, self.root / STATE, self.root / TABLES, self.root / WRAPPERS):
            with suppress(FileNotFoundError):  # An object store has no empty folders.
                for name in [name for name, _, _ in folder.listing() if _DRAFT.fullmatch(name)]:
                    (folder / name).remove()


def is_harvest(folder: Place) -> bool:
    """Whether a folder holds a harvest, whose overview is no page of the crawl around it."""
    with suppress(OSError):
        return (folder / STATE / "state.json").exists()
    return False
