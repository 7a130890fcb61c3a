"""Where links and forms lead."""

import posixpath
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from urllib.parse import urlsplit

from pagegrain.browser.boxes import Form
from pagegrain.changes.change import Change, gathered
from pagegrain.changes.pairing import Pairing
from pagegrain.changes.sequences import gaps, matches, shared_start

_MANY = 5  # links that are all rewritten in one way or to one address, and so have one cause


def same_target(before: str, after: str, pairing: Pairing) -> bool:
    """Whether two addresses are one, be the page moved to another host or folder, or under another name."""
    old, new = pairing.old.snapshot.address, pairing.new.snapshot.address
    return before == after or not _spellings(before, old or new).isdisjoint(_spellings(after, new or old))


def _spellings(target: str, page: str) -> set[tuple[str, ...]]:
    try:
        there, here = urlsplit(target), urlsplit(page)
    except ValueError:
        return set()
    if not target or there[:2] != here[:2]:
        return set()
    path, rest = there.path or "/", (there.query, there.fragment)
    if not path.startswith("/"):
        return set()
    beside = posixpath.relpath(path, posixpath.dirname(here.path) or "/")
    is_own = (path, there.query) == (here.path, here.query)
    return {("root", path, *rest), ("folder", beside, *rest), *[("page", there.fragment)] * is_own}


def link_changes(pairing: Pairing) -> list[Change]:
    changes = []
    for a, b in pairing.boxes:
        before, after = pairing.old.boxes[a], pairing.new.boxes[b]
        if not same_target(before.link, after.link, pairing):
            detail = f"{pairing.new.name(b)} led {_to(before.link)}, and now leads {_to(after.link)}"
            changes.append(Change("link", detail, before.link, after.link, before.rect, after.rect))
    changes = gathered(changes, lambda change: (change.before, change.after))
    return _gathered_if_many(_gathered_if_many(changes, _rewrite), lambda change: change.after)


def _gathered_if_many(changes: list[Change], key: Callable[[Change], Hashable]) -> list[Change]:
    counts = Counter(map(key, changes))
    return gathered(changes, lambda change: key(change) if counts[key(change)] >= _MANY else change)


def _rewrite(change: Change) -> tuple[str, str]:
    """The part of an address that went, and that which came in its place."""
    start = shared_start(change.before, change.after)
    before, after = change.before[start:][::-1], change.after[start:][::-1]
    end = shared_start(before, after)
    return before[end:], after[end:]


def form_changes(pairing: Pairing) -> Iterator[Change]:
    """The forms that send their data elsewhere. One that came or went is told by its fields."""
    if not pairing.is_detailed:
        return
    ours, theirs = pairing.old.snapshot.forms, pairing.new.snapshot.forms
    found = matches(*([(form.action, form.method, form.fields) for form in side] for side in (ours, theirs)))
    for gone, come in gaps(found, range(len(ours)), range(len(theirs))):
        olds = [ours[i] for i in gone]
        for after in (theirs[j] for j in come):
            alike = [form for form in olds if form.fields == after.fields]
            if alike or len(gone) == len(come):
                olds.remove(before := (alike or olds)[0])
                yield from _form_change(before, after, pairing)
            elif form := _form_around(after, pairing):  # A button has got a target of its own.
                yield from _form_change(form, after, pairing)
        for before in olds:
            if form := _form_around(before, pairing, was=True):
                yield from _form_change(before, form, pairing)


def _form_around(form: Form, pairing: Pairing, *, was: bool = False) -> Form | None:
    forms = (pairing.old if was else pairing.new).snapshot.forms
    around = (one for one in forms if one is not form and form.rect.within(one.rect) == form.rect)
    return next((one for one in around if one.fields == form.fields), None)


def _form_change(before: Form, after: Form, pairing: Pairing) -> Iterator[Change]:
    if before.method != after.method or not same_target(before.action, after.action, pairing):
        old, new = (f"{form.method.upper()} {form.action}" if form.action else "" for form in (before, after))
        detail = f"a form sent its data {_to(old)}, and now sends it {_to(new)}"
        yield Change("form", detail, old, new, before.rect, after.rect)
    elif len(before.fields) == len(after.fields) and before.fields != after.fields:
        old, new = ", ".join(before.fields), ", ".join(after.fields)
        yield Change(
            "form", f"a form's fields were {old}, and are now {new}", old, new, before.rect, after.rect
        )


def _to(address: str) -> str:
    return f"to {address[:200]}" if address else "nowhere"
