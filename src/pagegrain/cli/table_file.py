"""Saving a run's rows, and never in silence in the place of many more."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pagegrain.crawl.losses import IncompleteError
from pagegrain.files import check_writable
from pagegrain.output.formats import DEFAULT_TABLE, Format
from pagegrain.output.terminal import counted, say

if TYPE_CHECKING:
    from pagegrain.output.spool import Spool

BYTES_COUNTED = 5 << 20  # After a whole run, a bigger file is not read only to see whether it shrinks.


def check_file(path: Path, format: Format) -> None:
    """Refuse at the start what `keep` would at the end."""
    check_writable(path)
    if format.name == "sqlite" and path.is_file():
        from pagegrain.output.database import check_target, transaction

        table = format.table or DEFAULT_TABLE
        with transaction(path, table) as database:
            check_target(database, path, table, append=format.append)


def keep(spool: Spool, format: Format, path: Path, failures: Sequence[BaseException]) -> None:
    is_whole = not failures
    # A wall before the detail pages leaves as many rows as ever, with their cells emptied.
    is_walled = any(isinstance(failure, IncompleteError) for failure in failures)
    size = counted(spool.count, "row")
    if format.append:
        from pagegrain.output.watching.differences import summary
        from pagegrain.output.watching.history import append_records

        table = format.table or DEFAULT_TABLE
        pairing = append_records(path, table, spool.columns, spool, format.key, is_whole=is_whole)
        for note in pairing.notes:
            say(note)
        say(f"Merged {'' if is_whole else 'the first '}{size} into {path}: {summary(pairing, None)}")
        return
    earlier = _rows_in(path, format) if not is_whole or _bytes_in(path) <= BYTES_COUNTED else 0
    target = path
    if not is_whole and (earlier is None or earlier > (0 if is_walled else spool.count)):
        target = path.with_stem(f"{path.stem}.partial")
    for note in format.save(target, spool.columns, spool):
        say(note)
    say(f"{'Wrote' if is_whole else 'Kept the first'} {size} in {target}.")
    if target != path:
        say(f"The run is not whole, so {path} stays as it was.")
    elif earlier and (not is_whole or earlier >= 2 * spool.count):
        say(f"It had {counted(earlier, 'row')} before.")


def _bytes_in(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _rows_in(path: Path, format: Format) -> int | None:
    """How many rows writing to a file would replace, or None if that cannot be told."""
    if not _bytes_in(path):
        return 0
    from pagegrain.output.readers import count_rows

    return count_rows(path, format)
