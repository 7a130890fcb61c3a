# cython: infer_types=True
"""Labels: texts that name a value, so that it is known in any order."""

from pagegrain.records.fields.forms import has_digit, has_words
from pagegrain.records.fields.grain import LONGEST_LABEL
from pagegrain.records.fields.places import Place
from pagegrain.records.fields.reading import Piece, trimmed
from pagegrain.tree.styles import HEADING, LINK


def learn_labels(records: list[list[Piece]]) -> frozenset[str]:
    """The texts before a colon that the records use as labels, and not as the start of a title."""
    counts: dict[str, int] = {}
    found = []
    for pieces in records:
        own: dict[str, Piece] = {}
        for piece in pieces:
            label = _before_colon(piece)
            if label and label not in own:
                own[label] = piece
                counts[label] = counts.get(label, 0) + 1
        if own:
            found.append(own)
    labels = {label for label, count in counts.items() if count >= max(2, 0.7 * len(records))}
    places: set[Place] = set()
    for own in found:
        recurring = [label for label in own if counts[label] > 1 and not has_digit(label)]
        for label in recurring:
            piece = own[label]
            is_alone = len(piece.text) <= len(label) + 2
            if not (piece.place.within & (LINK | HEADING) or piece.place.is_prose) and (
                is_alone or len(recurring) > 1
            ):
                labels.add(label)
                places.add(piece.place)
    for own in found:
        if len(own) > 1:
            for label, piece in own.items():
                if (
                    piece.place in places
                    and not piece.place.is_prose
                    and len(label.split()) < 3
                    and not has_digit(label)
                ):
                    labels.add(label)
    return frozenset(labels | _link_labels(records))


def _link_labels(records: list[list[Piece]]) -> set[str]:
    """Among like links, a text such as "slides" that leads somewhere else in each record names its link."""
    targets: dict[str, list[str]] = {}
    side_by_side = set()
    for pieces in records:
        previous = None
        for piece in pieces:
            if piece.place.tag == "@href" and piece.items is None:
                if piece.place is previous:
                    side_by_side.add(previous)
                previous = piece.place
    for pieces in records if side_by_side else ():
        for piece in pieces:
            if piece.place in side_by_side and 2 < len(piece.cue) < 20:
                targets.setdefault(_link_label(piece), []).append(piece.text)
    return {label for label, found in targets.items() if len(set(found)) > max(1, 0.7 * len(found))}


def _link_label(piece: Piece) -> str:
    return f"{piece.cue.strip('[]() ').lower()} @href"


def attach_labels(pieces: list[Piece], labels: frozenset[str]) -> list[Piece]:
    """The values of a record, each with its label if it has one."""
    values: list[Piece] = []
    waiting = ""
    latest: Piece | None = None
    for piece in pieces:
        if piece.place.is_attribute:
            if latest is not None and piece.node <= latest.node:
                if latest.label:
                    piece.label = f"{latest.label} {piece.place.tag}"
                elif labels and piece.place.tag == "@href" and _link_label(piece) in labels:
                    piece.label = _link_label(piece)
                    values.remove(latest)
            values.append(piece)
            continue
        if piece.is_label:
            waiting = piece.text.rstrip(":： ")
            continue
        label = _before_colon(piece) if labels else ""
        if label and label in labels:
            waiting = label
            piece.text = trimmed(piece.text[len(label) :].lstrip()[1:].lstrip())
        if piece.text:
            piece.label = piece.label or waiting
            waiting = ""
            latest = piece
            values.append(piece)
    return values


def _before_colon(piece: Piece) -> str:
    if piece.place.is_attribute or piece.label or piece.items is not None:
        return ""
    text = piece.text
    if piece.precedes_colon and len(text) <= LONGEST_LABEL and not piece.place.within & LINK:
        return text
    for position in range(1, min(len(text), LONGEST_LABEL + 1)):
        character = text[position]
        if character == ":" or character == "：":
            if text[position - 1].isdigit() or text[position + 1 : position + 2] == "/":
                return ""
            label = text[:position].rstrip()
            return label if has_words(label) and not label[0].isdigit() else ""
    return ""
