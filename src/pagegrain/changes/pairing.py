"""Which pieces and boxes of the old page became which of the new."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from pagegrain.changes.outline import Outline, Piece
from pagegrain.changes.recutting import recut
from pagegrain.changes.sequences import Match, gaps, matches, unique_matches
from pagegrain.changes.words import Stretch, word_diff, words_of

_TELLING = 20  # letters, from which a text that turns up elsewhere is surely the same one
_LEAST_SHARE = 0.4  # of words, for a passage to be an edit of another
_SAME_SETTING = 0.3  # what it counts that two pieces are set alike
_MOST_PAIRS = 20_000  # of pieces in one stretch, to be tried against each other


@dataclass(frozen=True, slots=True)
class Edit:
    old: Piece
    new: Piece
    stretches: list[Stretch]
    old_boxes: list[int]  # those with edited words, or beside them
    new_boxes: list[int]


@dataclass(slots=True)
class Pairing:
    old: Outline
    new: Outline
    # Boxes that share letters or show one thing. True if each is all of the other, so that places compare.
    boxes: dict[Match, bool] = field(default_factory=dict)
    edits: list[Edit] = field(default_factory=list)
    reordered: list[Match] = field(default_factory=list)  # pieces, as are the next two
    vanished: list[int] = field(default_factory=list)
    appeared: list[int] = field(default_factory=list)

    @property
    def is_detailed(self) -> bool:
        """False if either snapshot is of version 1, which has no forms, digests, values or cuts."""
        return bool(self.old.snapshot.address and self.new.snapshot.address)


def pair_up(old: Outline, new: Outline) -> Pairing:
    pairing = Pairing(old, new)
    ours, theirs = ([_key(side, piece, pairing.is_detailed) for piece in side.pieces] for side in (old, new))
    found = _slid(matches(ours, theirs), ours, old)
    found = [(i, j) for j, i in _slid([(j, i) for i, j in found], theirs, new)]
    stretches = list(gaps(found, range(len(ours)), range(len(theirs))))
    gone, come = ([place for stretch in stretches for place in stretch[side]] for side in (0, 1))
    pairing.reordered = [
        (i, j) for i, j in unique_matches(ours, theirs, gone, come) if _is_telling(old, old.pieces[i])
    ]
    old_taken, new_taken = {i for i, _ in pairing.reordered}, {j for _, j in pairing.reordered}
    for old_stretch, new_stretch in stretches:
        gone = [i for i in old_stretch if i not in old_taken]
        come = [j for j in new_stretch if j not in new_taken]
        found += _pair_stretch(pairing, gone, come)
    _pair_leftovers(pairing, ours, theirs)
    for i, j in chain(sorted(found), pairing.reordered):
        _pair_boxes(pairing, old.pieces[i], new.pieces[j])
    return pairing


def _key(outline: Outline, piece: Piece, detailed: bool) -> Hashable:
    box = outline.boxes[piece.boxes[0]]
    if piece.kind == "text":
        return piece.text
    return piece.kind, box.text, box.digest if detailed else ""


def _is_telling(outline: Outline, piece: Piece) -> bool:
    return len(piece.text) >= _TELLING or bool(outline.boxes[piece.boxes[0]].digest)


def _slid(found: list[Match], keys: Sequence[Hashable], outline: Outline) -> list[Match]:
    """Slide each stretch that only the first side has to where its ends part the largest frames.

    Every card of a list ends in the same button, so a diff may as well begin a new card with the last one's.
    """

    def depth(place: int) -> int:
        if not 0 < place < len(keys):
            return 0
        before, after = outline.pieces[place - 1 : place + 1]
        return outline.depths[outline.fork(before.boxes[0], after.boxes[0])[0]]

    for k in range(1, len(found) + 1):
        start, stop = found[k - 1][0] + 1, found[k][0] if k < len(found) else len(keys)
        if start == stop or (k < len(found) and found[k][1] != found[k - 1][1] + 1):
            continue
        # The diff has matched all that it could from the top, so a stretch can only slide up.
        room = 0
        while (
            room < k
            and found[k - 1 - room][0] == start - 1 - room
            and keys[start - 1 - room] == keys[stop - 1 - room]
        ):
            room += 1
        steps = min(range(room + 1), key=lambda step: depth(start - step) + depth(stop - step))
        found[k - steps : k] = [(i + stop - start, j) for i, j in found[k - steps : k]]
    return found


def _pair_stretch(pairing: Pairing, gone: list[int], come: list[int]) -> list[Match]:
    """Pair the pieces that took one another's place. The others have vanished or appeared."""
    old, new = pairing.old, pairing.new
    old_recut, new_recut = recut(
        {i: text for i in gone if (text := old.pieces[i].text)},
        {j: text for j in come if (text := new.pieces[j].text)},
    )
    _pair_letters(
        pairing,
        _owners(old, [old.pieces[i] for i in old_recut]),
        _owners(new, [new.pieces[j] for j in new_recut]),
    )
    gone, come = sorted(set(gone) - set(old_recut)), sorted(set(come) - set(new_recut))
    if len(gone) * len(come) <= _MOST_PAIRS:
        found = _best_pairs(pairing, gone, come)
    elif [old.pieces[i].kind for i in gone] == [new.pieces[j].kind for j in come]:
        found = list(zip(gone, come, strict=True))
    else:
        found = []
    pairing.vanished += sorted(set(gone) - {i for i, _ in found})
    pairing.appeared += sorted(set(come) - {j for _, j in found})
    return found


def _best_pairs(pairing: Pairing, gone: list[int], come: list[int]) -> list[Match]:
    """The pairs, in order on both sides, that are most alike in sum."""
    ours = [_Traits.of(pairing.old, pairing.old.pieces[i]) for i in gone]
    theirs = [_Traits.of(pairing.new, pairing.new.pieces[j]) for j in come]
    best = [[0.0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for a in reversed(range(len(ours))):
        for b in reversed(range(len(theirs))):
            best[a][b] = max(best[a + 1][b], best[a][b + 1], ours[a].likeness(theirs[b]) + best[a + 1][b + 1])
    found, a, b = [], 0, 0
    while a < len(ours) and b < len(theirs):
        if (alike := ours[a].likeness(theirs[b])) and best[a][b] == alike + best[a + 1][b + 1]:
            found.append((gone[a], come[b]))
            a, b = a + 1, b + 1
        elif best[a][b] == best[a + 1][b]:
            a += 1
        else:
            b += 1
    return found


@dataclass(frozen=True, slots=True)
class _Traits:
    kind: str
    words: frozenset[str]
    setting: Hashable
    depth: int = 0
    left: int = 0

    @classmethod
    def of(cls, outline: Outline, piece: Piece) -> _Traits:
        first = piece.boxes[0]
        box = outline.boxes[first]
        if piece.kind != "text":
            return cls(piece.kind, frozenset(), (box.rect.width, box.rect.height))
        block = outline.blocks[first]
        words = frozenset(words_of(piece.text.lower()))
        return cls(
            piece.kind, words, (box.style.size, box.style.weight), outline.depths[block], box.rect.left
        )

    def likeness(self, other: _Traits) -> float:
        if self.kind != other.kind:
            return 0
        share = _LEAST_SHARE
        if self.words:
            share = 2 * len(self.words & other.words) / (len(self.words) + len(other.words))
        is_set_alike = self.setting == other.setting and (
            self.depth == other.depth or self.left == other.left
        )
        return share * (share >= _LEAST_SHARE) + _SAME_SETTING * is_set_alike


def _pair_leftovers(pairing: Pairing, ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> None:
    """What vanished here and appeared there has moved, be it ever so short."""
    waiting: dict[Hashable, list[int]] = {}
    for j in reversed(pairing.appeared):
        waiting.setdefault(theirs[j], []).append(j)
    moved = {i: waiting[ours[i]].pop() for i in pairing.vanished if waiting.get(ours[i])}
    # Where one card went and another came, the button that both have has not moved.
    arrived, left, came = set(moved.values()), set(pairing.vanished) - set(moved), set(pairing.appeared)
    came -= arrived
    for order in (list(moved), list(reversed(moved))):
        for i in order:
            if i in moved and {i - 1, i + 1} & left and {moved[i] - 1, moved[i] + 1} & came:
                left.add(i)
                came.add(moved.pop(i))
    pairing.reordered = sorted([*pairing.reordered, *moved.items()])
    pairing.vanished, pairing.appeared = sorted(left), sorted(came)


def _pair_boxes(pairing: Pairing, before: Piece, after: Piece) -> None:
    old, new = pairing.old, pairing.new
    if before.kind != "text" or (
        [old.boxes[box].text for box in before.boxes] == [new.boxes[box].text for box in after.boxes]
    ):
        pairing.boxes |= dict.fromkeys(zip(before.boxes, after.boxes, strict=True), True)
        return
    ours, theirs = _owners(old, [before]), _owners(new, [after])
    if before.text == after.text:
        _pair_letters(pairing, ours, theirs)
        return
    edit = Edit(before, after, word_diff(before.text, after.text), [], [])
    old_kept, new_kept, i, j = [], [], 0, 0
    for fate, old_text, new_text in edit.stretches:
        gone, come = (len("".join(text.split())) for text in (old_text, new_text))
        if fate == "kept":
            old_kept += ours[i : i + gone]
            new_kept += theirs[j : j + come]
        else:
            edit.old_boxes.extend(dict.fromkeys(ours[i : i + gone] or [ours[max(i - 1, 0)]]))
            edit.new_boxes.extend(dict.fromkeys(theirs[j : j + come] or [theirs[max(j - 1, 0)]]))
            # Other words in one link or button are still that link or button.
            if len(set(ours[i : i + gone])) == len(set(theirs[j : j + come])) == 1 and (
                bool(old.boxes[ours[i]].link) == bool(new.boxes[theirs[j]].link)
                and old.depths[ours[i]] == new.depths[theirs[j]]
            ):
                pairing.boxes.setdefault((ours[i], theirs[j]), False)
        i, j = i + gone, j + come
    _pair_letters(pairing, old_kept, new_kept)
    if edit.old_boxes:
        pairing.edits.append(edit)


def _pair_letters(pairing: Pairing, ours: list[int], theirs: list[int]) -> None:
    for (a, b), shared in Counter(zip(ours, theirs, strict=True)).items():
        lengths = (len("".join(box.text.split())) for box in (pairing.old.boxes[a], pairing.new.boxes[b]))
        pairing.boxes[a, b] = all(length == shared for length in lengths)


def _owners(outline: Outline, pieces: list[Piece]) -> list[int]:
    """The box of each letter that is not a space."""
    places = (place for piece in pieces for place in piece.boxes)
    return [place for place in places for word in outline.boxes[place].text.split() for _ in word]
