"""Writing where the system or Python is stricter than here."""

import errno
import os
import sqlite3
import subprocess
import sys

import pytest

import pagegrain as pg
from pagegrain.files import replacing


def test_a_file_is_synced_through_a_handle_that_may_write_as_windows_demands(tmp_path, monkeypatch):
    synced = []

    def fsync(descriptor):
        try:
            os.ftruncate(descriptor, os.fstat(descriptor).st_size)
        except OSError:
            raise OSError(errno.EBADF, "Bad file descriptor") from None
        synced.append(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    with replacing(tmp_path / "a.txt") as draft:
        draft.write_text("whole")

    assert ((tmp_path / "a.txt").read_text(), len(synced)) == ("whole", 1)


@pytest.mark.parametrize("append", [False, True])
def test_sqlite_gets_its_options_by_keyword_as_python_3_15_demands(tmp_path, monkeypatch, append):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda database, **options: connect(database, **options))

    pg.Table(["a"], [{"a": "x"}]).save(tmp_path / "t.db", append=append)

    assert pg.Table.load(tmp_path / "t.db").rows == [{"a": "x"}]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize("closing", [">&-", "2>&- <&-"])
def test_a_closed_standard_stream_is_no_error(tmp_path, closing):
    items = "".join(f"<li><a href=/{n}>Tea {n}</a> <b>${n}</b>" for n in range(9))
    (tmp_path / "page.html").write_text(f"<ul>{items}</ul>")
    command = ["sh", "-c", f'"$0" -m pagegrain extract page.html {closing}', sys.executable]

    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert (result.returncode, "Traceback" in result.stderr) == (0, False)
