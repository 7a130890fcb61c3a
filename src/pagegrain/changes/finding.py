"""What changed between two snapshots of a page."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from dataclasses import replace

from pagegrain.browser.boxes import Box, Rect, Style
from pagegrain.browser.snapshot import Snapshot, require_snapshot
from pagegrain.changes.appearance import Difference, is_other_picture, style_differences
from pagegrain.changes.change import Change, gathered, quoted
from pagegrain.changes.frames import pair_frames
from pagegrain.changes.legibility import overflows, unreadable
from pagegrain.changes.movement import Causes, Movement, shift_of, shift_told
from pagegrain.changes.outline import Outline, Piece
from pagegrain.changes.pairing import pair_up
from pagegrain.changes.pixels import Canvas, are_identical, unlike_places
from pagegrain.changes.sequences import Match
from pagegrain.changes.targets import form_changes, link_changes
from pagegrain.changes.words import told, word_diff
from pagegrain.errors import InputError

_NOWHERE = Rect(0, 0, 0, 0)


def find_changes(a: Snapshot, b: Snapshot) -> list[Change]:
    """What a reader would find changed from `a` to `b`, from the top down. It is empty if nothing is.

    Each change is a cause: what is only pushed aside, and markup that draws the same, are left out.
    """
    if require_snapshot(a).viewport != require_snapshot(b).viewport:
        sizes = " and ".join("{}x{}".format(*page.viewport) for page in (a, b))
        raise InputError(f"{a.source} and {b.source} were drawn at {sizes}. Draw both at one viewport.")
    changes = _Finder(a, b).changes()
    return sorted(changes, key=lambda change: (change.new_rect.top, change.new_rect.left))


class _Finder:
    def __init__(self, a: Snapshot, b: Snapshot) -> None:
        self._old, self._new = Outline(a), Outline(b)
        self._canvases = Canvas(a), Canvas(b)
        self._causes = Causes(self._old), Causes(self._new)
        self._pairing = pairing = pair_up(self._old, self._new)
        strays = {box for i, _ in pairing.reordered for box in self._old.pieces[i].boxes}
        self._in_order = sorted(pair for pair in pairing.boxes if pair[0] not in strays)
        self._by_new = sorted((b, a) for a, b in self._in_order)

    def changes(self) -> list[Change]:
        pairing = self._pairing
        # A button that leaves every card of a list is one change.
        found = gathered(
            [*self._edits(), *self._comings_and_goings()],
            lambda change: (change.kind, change.detail, change.before, change.after),
        )
        found += self._reorders()
        frames = list(pair_frames(self._old, self._new, self._in_order))
        pairs = [(a, b) for a, b in frames if a is not None and b is not None]
        faint = unreadable(pairing, *self._canvases)
        found += gathered(faint.values(), lambda change: change.after)
        found += gathered(
            self._pictures([*pairing.boxes, *pairs]),
            lambda change: (change.before, change.after) if change.after else change,
        )
        found += self._styles([*pairing.boxes, *frames], set(faint))
        anchors = [pair for pair in self._in_order if pairing.boxes[pair]]
        found += Movement(*self._causes, anchors, pairs).changes()
        found += gathered(overflows(pairing), lambda change: change.after)
        found = [change for change in found if not self._is_unseen(change)]
        if not found:
            detail = "an area of {} × {} px is drawn differently"
            places = unlike_places(*self._canvases)
            found = [Change("pixels", detail.format(at.width, at.height), "", "", at, at) for at in places]
        return [*self._title(), *found, *link_changes(pairing), *form_changes(pairing)]

    def _is_unseen(self, change: Change) -> bool:
        """Whether other markup has only reached the same look by other means."""
        if (
            change.kind not in ("style", "moved", "resized")
            or change.places > 1
            or not self._pairing.is_detailed
        ):
            return False
        return are_identical(*self._canvases, Rect.around([change.old_rect, change.new_rect]))

    def _title(self) -> Iterator[Change]:
        before, after = self._old.snapshot.title, self._new.snapshot.title
        if before != after:
            yield Change("title", f"{quoted(before)} → {quoted(after)}", before, after, _NOWHERE, _NOWHERE)

    def _edits(self) -> Iterator[Change]:
        old, new = self._old, self._new
        for edit in self._pairing.edits:
            self._blame(edit.old_boxes, edit.new_boxes)
            rects = old.around(edit.old_boxes), new.around(edit.new_boxes)
            gone, come = (
                "".join(part[side] for part in edit.stretches if part.fate == "edited") for side in (1, 2)
            )
            if not come and _are_elements(old, edit.old_boxes, gone):
                yield Change(
                    "vanished", quoted(gone.strip()), gone.strip(), "", rects[0], _flat(rects[0], rects[1])
                )
            elif not gone and _are_elements(new, edit.new_boxes, come):
                yield Change(
                    "appeared", quoted(come.strip()), "", come.strip(), _flat(rects[1], rects[0]), rects[1]
                )
            else:
                yield Change("text", told(edit.stretches), edit.old.text, edit.new.text, *rects)
        for a, b in self._pairing.boxes:
            before, after = old.boxes[a], new.boxes[b]
            if after.kind == "field":
                values = self._pairing.is_detailed
                was, now = ((values and box.value) or box.text for box in (before, after))
                if was != now:
                    self._blame([a], [b])
                    detail = f"in a field, {told(word_diff(was, now))}"
                    yield Change("text", detail, was, now, before.rect, after.rect)

    def _comings_and_goings(self) -> Iterator[Change]:
        for run in _runs(self._pairing.vanished):
            pieces = [self._old.pieces[i] for i in run]
            boxes = [box for piece in pieces for box in piece.boxes]
            self._blame(boxes, [])
            rect = self._old.around(boxes)
            place = _place_beside(rect, boxes[0], self._in_order, self._old, self._new)
            yield Change("vanished", _names(self._old, pieces), _text(pieces), "", rect, place)
        for run in _runs(self._pairing.appeared):
            pieces = [self._new.pieces[j] for j in run]
            boxes = [box for piece in pieces for box in piece.boxes]
            self._blame([], boxes)
            rect = self._new.around(boxes)
            place = _place_beside(rect, boxes[0], self._by_new, self._new, self._old)
            yield Change("appeared", _names(self._new, pieces), "", _text(pieces), place, rect)

    def _reorders(self) -> Iterator[Change]:
        partners = dict(self._pairing.reordered)
        for run in _runs(list(partners), partners):
            pieces = [self._new.pieces[partners[i]] for i in run]
            olds = [box for i in run for box in self._old.pieces[i].boxes]
            news = [box for piece in pieces for box in piece.boxes]
            before, after = self._old.around(olds), self._new.around(news)
            if shift := shift_told(*shift_of(before, after)):  # Styles may set it where it was.
                self._blame(olds, news)
                yield Change("moved", f"{_names(self._new, pieces)}, {shift}", "", "", before, after)

    def _pictures(self, pairs: list[Match]) -> Iterator[Change]:
        for a, b in sorted(pairs):
            before, after = self._old.boxes[a], self._new.boxes[b]
            if is_other_picture(before, after, self._pairing, *self._canvases):
                if before.rect.area != after.rect.area and after.kind == "image":
                    self._blame([a], [b])
                name = (
                    self._old.name(a)
                    if not self._old.children[a]
                    else f"the background of {self._old.name(a)}"
                )
                is_broken = before.digest and not after.digest and after.source and after.tag != "svg"
                fate = "no longer loads" if is_broken else "shows something else"
                yield Change(
                    "picture", f"{name} {fate}", before.source, after.source, before.rect, after.rect
                )

    def _styles(self, pairs: list[tuple[int | None, int | None]], faint: set[int]) -> list[Change]:
        """One change for each way in which boxes are painted otherwise, however many they are."""
        groups: dict[Hashable, Change] = {}
        blamed: list[Match] = []
        for a, b in sorted(pairs, key=lambda pair: pair[1] or 0):
            if a is None or b is None:
                # A frame that holds what came or went has other ends, and so no partner.
                side, frame = (1, b) if a is None else (0, a)
                assert frame is not None
                if self._causes[side].within(frame):
                    continue
                outline = self._causes[side].outline
                painted, name = outline.boxes[frame], outline.name(frame)
                before, after = (painted, _unpainted(outline, painted))[:: -1 if side else 1]
            else:
                before, after, name = self._old.boxes[a], self._new.boxes[b], ""
            if not (differences := style_differences(before, after)):
                continue
            if a is not None and b is not None:
                name = self._new.name(b)
                if any(difference.takes_room for difference in differences):
                    blamed.append((a, b))
            if b not in faint:
                key = _cause_of(differences, before.style, after.style)
                change = groups.get(key) or _style_change(name, differences, before, after)
                groups[key] = replace(change, places=change.places + (key in groups))
        self._blame([a for a, _ in blamed], [b for _, b in blamed])
        changes = list(groups.values())
        if self._pairing.appeared or self._pairing.vanished or self._pairing.reordered:
            # One row more turns every stripe below it into the other.
            swaps = {(change.after, change.before) for change in changes}
            changes = [change for change in changes if (change.before, change.after) not in swaps]
        return changes

    def _blame(self, olds: list[int], news: list[int]) -> None:
        self._causes[0].add(olds)
        self._causes[1].add(news)


def _are_elements(outline: Outline, boxes: list[int], words: str) -> bool:
    """Whether some words are all of a link or a button, and no mere part of a sentence."""
    runs = [outline.boxes[box] for box in boxes]
    are_controls = all(run.link or run.tag or outline.boxes[run.parent].tag == "button" for run in runs)
    return are_controls and words.split() == " ".join(run.text for run in runs).split()


def _flat(rect: Rect, beside: Rect) -> Rect:
    return Rect(rect.left, beside.bottom, rect.right, beside.bottom)


def _style_change(name: str, differences: list[Difference], before: Box, after: Box) -> Change:
    detail = ", ".join(f"{one.name} {one.before} → {one.after}" for one in differences)
    old = "; ".join(f"{one.name}: {one.before}" for one in differences)
    new = "; ".join(f"{one.name}: {one.after}" for one in differences)
    return Change("style", f"{name}: {detail}", old, new, before.rect, after.rect)


def _cause_of(differences: list[Difference], old: Style, new: Style) -> Hashable:
    """What one rule would bring about: one colour in place of many, or all sizes larger."""
    sizes = {"font size": old.size < new.size, "line height": old.leading < new.leading}
    return tuple((one.name, sizes.get(one.name, one.after)) for one in differences)


def _unpainted(outline: Outline, frame: Box) -> Box:
    behind = outline.boxes[frame.parent].style if frame.parent >= 0 else Style()
    return replace(frame, style=Style(ground=behind.ground, underlined=frame.style.underlined))


def _runs(places: list[int], partners: dict[int, int] | None = None) -> list[list[int]]:
    """Rising places, parted where they, or their partners, do not follow one another."""
    runs: list[list[int]] = []
    for place in places:
        if (
            runs
            and runs[-1][-1] == place - 1
            and (not partners or partners[place - 1] == partners[place] - 1)
        ):
            runs[-1].append(place)
        else:
            runs.append([place])
    return runs


def _place_beside(rect: Rect, box: int, pairs: list[Match], here: Outline, there: Outline) -> Rect:
    """Where on the other page a box would be, going by the last one before it that both pages have."""
    top = rect.top
    if earlier := bisect_left(pairs, (box, 0)):
        ours, theirs = pairs[earlier - 1]
        top = max(top + there.rect(theirs).top - here.rect(ours).top, 0)
    return Rect(rect.left, top, rect.right, top)


def _names(outline: Outline, pieces: list[Piece]) -> str:
    things = [outline.name(piece.boxes[0]) for piece in pieces if piece.kind != "text"]
    names = [quoted(text), *things] if (text := _text(pieces)) else things
    return " and ".join(names) if len(names) <= 2 else f"{names[0]}, {names[1]} and {len(names) - 2:,} more"


def _text(pieces: list[Piece]) -> str:
    return " ".join(piece.text for piece in pieces if piece.text)
