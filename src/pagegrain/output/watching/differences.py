"""The rows that are new, gone or changed between two tables."""

from collections.abc import Sequence

from pagegrain.errors import InputError
from pagegrain.output.cells import Row, unused_name
from pagegrain.output.readers import Contents
from pagegrain.output.terminal import counted
from pagegrain.output.watching.pairing import Pairing, pair_rows

CHANGE = "_change"
CHANGED = "_changed"


def differences(
    old: Contents, new: Contents, *, key: Sequence[str], ignore: Sequence[str]
) -> tuple[list[str], list[Row], list[str]]:
    """The columns, rows and notes of the differences. A changed cell has its old value beside it."""
    new_columns, new_rows = new
    old_columns, old_rows = _in_the_case_of(new_columns, old)
    columns = list(dict.fromkeys([*new_columns, *old_columns]))
    for name in ignore:
        if name not in columns:
            raise InputError(f"Cannot ignore {name!r}. The columns are: {', '.join(columns)}.")
    shared = [name for name in columns if name in old_columns and name in new_columns]
    if not (old_rows and new_rows):
        shared = columns  # JSON with no rows has no columns either.
    elif not set(shared) - {*ignore, "_source"}:
        raise InputError(
            f"The tables have no column to compare: the old has {', '.join(old_columns)}, and the new "
            f"{', '.join(new_columns)}. Extract both with one wrapper (--wrapper)."
        )
    pairing = pair_rows(shared, old_rows, new_rows, key if columns else (), ignore)

    # The cells of an earlier difference keep their place under other names.
    shown = {name: unused_name(name, columns) if name in (CHANGE, CHANGED) else name for name in columns}
    changed = {name for _, names in pairing.kept.values() for name in names}
    earlier: dict[str, str] = {}
    header = [CHANGE]
    for name in columns:
        header.append(shown[name])
        if name in changed:
            earlier[name] = unused_name(f"{shown[name]}_old", [*columns, *header])
            header.append(earlier[name])
    header += [CHANGED] * bool(changed)

    def row(change: str, cells: Row) -> Row:
        return dict.fromkeys(header) | {shown[name]: cells.get(name) for name in columns} | {CHANGE: change}

    rows = [row("new", new_rows[place]) for place in pairing.new]
    for place, (before, names) in sorted(pairing.kept.items()):
        if names:
            values = {earlier[name]: old_rows[before].get(name) for name in names}
            rows.append(row("changed", new_rows[place]) | values | {CHANGED: names})
    rows += [row("gone", old_rows[place]) for place in pairing.gone]

    notes = list(pairing.notes)
    if apart := [name for name in columns if name not in shared and name not in ignore]:
        notes.append(f"Did not compare what only one table has: {', '.join(apart)}.")
    return header, rows, [*notes, summary(pairing, "gone")]


def _in_the_case_of(columns: list[str], table: Contents) -> Contents:
    """The table with `Price` called `price`, if that is how the other one has it."""
    own, rows = table
    spellings = {name.lower(): name for name in columns if name not in own}
    names = [name if name in columns else spellings.pop(name.lower(), name) for name in own]
    if names == own:
        return table
    return names, [dict(zip(names, map(row.get, own), strict=True)) for row in rows]


def summary(pairing: Pairing, missing: str | None) -> str:
    """What became of the records, in a sentence. `missing` is the word for those that were not seen."""
    changed = sum(bool(names) for _, names in pairing.kept.values())
    counts = [f"{len(pairing.new):,} new", f"{changed:,} changed"]
    counts += [f"{len(pairing.gone):,} {missing}"] if missing else []
    told = f"{', '.join(counts)}, {counted(len(pairing.kept) - changed, 'row')} the same."
    if not (pairing.kept or (pairing.new and pairing.gone)):
        return told
    if pairing.key:
        return f"{told} The key is {', '.join(pairing.key)}."
    return f"{told} Found no key, so a record whose words changed counts as new. Name one (--key)."
