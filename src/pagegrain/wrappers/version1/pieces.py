"""Cutting a record into pieces, as its outline says."""

import re

from pagegrain.columns.markup.attributes import attribute_value
from pagegrain.columns.place import DEEPEST
from pagegrain.columns.value import Value
from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import (
    BLOCK,
    BREAK,
    CELL,
    GLUED,
    HEADING,
    HIDDEN,
    IMAGE,
    LINK,
    NEW_LINE,
    SKIPPED,
    TEXT,
    WORDS,
)
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree
from pagegrain.values.forms import has_words
from pagegrain.wrappers.version1.grains import (
    BLEND,
    CAPTIONED,
    LABEL,
    LISTED,
    LOOSE,
    PAIR,
    GrainedPlace,
)

_BEFORE_LABEL = re.compile(r" [|·•] (?=[^\W\d][^:|\d]{1,24}:(?: |$))")
_LONGEST_LABEL = 32
# Only these were joined to their amounts. Any other currency has a column of its own in such a wrapper.
_CURRENCY = re.compile(
    r"[A-Z]{0,3}[$€£¥₹₩₽₺₪₫₱฿₴₦¢円元원]|(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|INR|BRL|MXN|ARS|COP|CLP"
    r"|SEK|NOK|DKK|PLN|CZK|HUF|RON|RUB|UAH|TRY|ZAR|AED|SAR|EGP|MAD|TND|KES|NGN|PKR|IDR|MYR|SGD|HKD|THB|VND"
    r"|KRW|Rs|Rp|KSh|DT|Bs|RM|kr|Kr|zł|Kč|Ft|lei|руб|грн|TL|Fr)\.?"
)
_SEPARATORS = " ,;|·•–—/\\»«›‹>-~"


class Piece(Value):
    place: GrainedPlace

    def __init__(self, place: GrainedPlace, node: int, text: str, after: str) -> None:
        super().__init__(place, text, node, int(place.is_counted))
        self.after = after  # the tag of the sibling before it, if any
        self.is_label = False
        self.precedes_colon = False  # as in `<b>Phone</b>: 123`
        self.is_adrift = False  # whether its place is in doubt, as one of its like is missing
        self.cue = ""  # of an attribute: the text of its element


class PieceReader:
    def __init__(self, tree: Tree, grid: Grid, resolver: Resolver, outline: GrainedPlace) -> None:
        self.tree = tree
        self.grid = grid
        self.resolver = resolver
        self.outline = outline
        self.pieces: list[Piece] = []
        self.last: Piece | None = None  # the latest text

    def read(self, record: tuple[int, ...]) -> list[Piece]:
        self.pieces = []
        self.last = None
        self._read_nodes(self.outline, record[0], record[len(record) - 1] + 1)
        kept = []
        previous = None
        for piece in self.pieces:
            if piece.place.is_attribute:
                kept.append(piece)
                continue
            if (
                previous is not None
                and piece.text.startswith((":", "："))
                and (piece.is_amid or len(piece.text) == 1)
            ):
                previous.precedes_colon = True
                piece.text = piece.text[1:].lstrip()
            previous = piece
            if piece.is_amid:
                piece.text = trimmed(piece.text)
            parts = _parts(piece)
            if parts is not None and len(parts) > 1:
                for part in parts:
                    if has_words(part):
                        kept.append(Piece(piece.place, piece.node, part.strip(), ""))
            elif piece.text and (
                piece.place.flags & CELL or len(piece.text) > 8 or piece.text.strip(_SEPARATORS)
            ):
                kept.append(piece)
        return kept

    def _read_nodes(self, place: GrainedPlace, first: int, stop: int) -> None:
        """Read a node and its later siblings, up to a node."""
        tree = self.tree
        text: Piece | None = None  # the place's own text, while it can go on
        after = ""
        seen: dict[GrainedPlace, int] | None = None
        lists: dict[GrainedPlace, Piece] | None = None
        start = len(self.pieces)
        following = first
        while following < stop:
            node = following
            following = tree.end[node]
            flags = tree.flags[node]
            if flags & HIDDEN and (place.depth or node != first):
                continue
            if flags & TEXT:
                text = self._add_text(place, node, text, after, node != first or following < stop)
                continue
            if flags & BREAK:
                if not place.joins_lines:
                    text = None
                    after = "br"
                continue
            family = place.family(tree.styles[node])
            child = family[0]
            if len(family) > 1:
                if seen is None:
                    seen = {}
                count = seen.get(child, 0)
                seen[child] = count + 1
                child = family[min(count, len(family) - 1)]
            if not tree.holds[node] & (TEXT | IMAGE) and not child.attributes and not child.children:
                text = text if place.is_prose or not flags & BLOCK else None
                continue
            if child.grain == BLEND or (child.grain == LOOSE and self._is_in_sentence(node, text)):
                if tree.chars[node]:
                    text = self._add_text(place, node, text, after, not place.is_prose)
                continue
            if child.grain == LISTED:
                if lists is None:
                    lists = {}
                self._add_item(child, node, lists, after)
            else:
                self._read_element(child, node, after)
            if tree.chars[node] or flags & BLOCK:
                after = child.tag
                if not place.is_prose:
                    text = None
        if seen is not None:
            for child, count in seen.items():
                if count < child.siblings:
                    self._set_adrift(child, start)

    def _set_adrift(self, first: GrainedPlace, start: int) -> None:
        for piece in self.pieces[start:]:
            place = piece.place
            while place.depth > first.depth and place.above is not None:
                place = place.above
            piece.is_adrift = piece.is_adrift or place.kin == first.kin

    def _read_element(self, place: GrainedPlace, node: int, after: str) -> None:
        tree = self.tree
        start = len(self.pieces)
        if place.grain == PAIR or place.grain == CAPTIONED:
            self._add_pair(place, node, after)
        elif tree.end[node] == node + 1 or tree.flags[node] & SKIPPED:
            pass
        elif place.grain == LABEL or place.depth >= DEEPEST:
            if tree.chars[node]:
                piece = self._add_text(place, node, None, after, False)
                piece.is_label = place.grain == LABEL
        elif place.by_column:
            cells = self.grid.cells(node)
            for number in range(len(cells)):
                self.last = None
                self._read_element(
                    place.in_column(self.grid.column.get(cells[number], number) + 1), cells[number], ""
                )
        elif tree.end[node] == node + 2 and tree.flags[node + 1] & TEXT:
            self._add_text(place, node + 1, None, after, False)
        else:
            self._read_nodes(place, node + 1, tree.end[node])
        for attribute in _attributes(place):
            value = attribute_value(tree.element(node), attribute.tag, self.resolver)
            if value:
                piece = Piece(attribute, node, value, after)
                if len(self.pieces) > start and tree.texts[node] == 1:
                    first = self.pieces[start]
                    piece.cue = first.text
                self.pieces.append(piece)

    def _add_text(
        self, place: GrainedPlace, node: int, piece: Piece | None, after: str, is_amid: bool
    ) -> Piece:
        tree = self.tree
        text = tree.text(node) or " "
        gap = tree.gap_before(node)
        if piece is None:
            last = self.last
            if last is not None and last.items is None and _is_one_amount(last.text, text, gap):
                piece = last
            else:
                piece = self.last = Piece(place, node, text, after)
                piece.is_amid = is_amid
                self.pieces.append(piece)
                return piece
        # Raised digits are cents or a footnote; glued on, they would make another number.
        is_raised = text[0].isdigit() and piece.text[-1:].isdigit() and self._is_raised(node)
        piece.text = piece.text + text if gap == GLUED and not is_raised else f"{piece.text} {text}"
        return piece

    def _is_raised(self, node: int) -> bool:
        return self.tree.tag(node) == "sup" or self.tree.tag(self.tree.parent[node]) == "sup"

    def _is_in_sentence(self, node: int, text: Piece | None) -> bool:
        tree = self.tree
        following = tree.end[node]
        if tree.holds[node] & (BLOCK | BREAK) or not tree.chars[node] or tree.text(node).endswith(":"):
            return False
        if text is not None and tree.gap_before(node) < NEW_LINE:
            if text.text.endswith(":"):
                return False
            if text.text.endswith((",", "&")) or (
                has_words(text.text) and not text.text.endswith(("[", "(", "|", " /", "·", "•"))
            ):
                return True
        if following == tree.end[tree.parent[node]] or not tree.flags[following] & TEXT:
            return False
        if tree.gap[following] >= NEW_LINE:
            return False
        start = tree.text(following)[0]
        return start == "," or (tree.flags[following] & WORDS != 0 and start not in ":])|/·•")

    def _add_item(self, place: GrainedPlace, node: int, lists: dict[GrainedPlace, Piece], after: str) -> None:
        tree = self.tree
        values = [(place, trimmed(tree.text(node)))]
        for attribute in _attributes(place):
            wanted = LINK if attribute.tag == "@href" else IMAGE
            if tree.holds[node] & wanted:
                inner = node
                while tree.flags[inner] & (wanted | HIDDEN) != wanted and inner < tree.end[node] - 1:
                    inner += 1
                if not tree.flags[inner] & TEXT:
                    values.append(
                        (attribute, attribute_value(tree.element(inner), attribute.tag, self.resolver))
                    )
        for key, value in values:
            if not value:
                continue
            piece = lists.get(key)
            if piece is None:
                piece = lists[key] = Piece(key, node, value, after)
                self.pieces.append(piece)
            if piece.items is None:
                piece.items = []
            piece.items.append(value)
        self.last = None

    def _add_pair(self, place: GrainedPlace, node: int, after: str) -> None:
        tree = self.tree
        parts = tree.parts(node)
        if not parts:
            return
        label = -1 if len(parts) < 2 else parts.pop(0 if place.grain == PAIR else len(parts) - 1)
        piece = Piece(place, parts[0], tree.text_of(parts).lstrip(": "), after)
        piece.label = tree.text(label).rstrip(":： ") if label >= 0 else ""
        self.pieces.append(piece)
        self.last = None


def _parts(piece: Piece) -> list[str] | None:
    """The fields within a plain text, as in "Size: 3 | Colour: red"."""
    place = piece.place
    text = piece.text
    if place.separator:
        return text.split(place.separator)
    if place.is_prose or place.within & (LINK | HEADING) or piece.items is not None or len(text) > 200:
        return None
    return _BEFORE_LABEL.split(text) if ":" in text and ("|" in text or "·" in text or "•" in text) else None


def trimmed(text: str) -> str:
    """A text without the punctuation that only ties it to its neighbours."""
    if not text or (text[0].isalnum() and text[len(text) - 1].isalnum()):
        return text
    if not has_words(text):
        return text if not text.isascii() and len(text) < 12 else ""
    kept = text.strip(_SEPARATORS)
    if kept.startswith((". ", ")", "]")):
        kept = kept.lstrip(_SEPARATORS + ".)]")
    if kept.endswith(("(", "[")):
        kept = kept.rstrip(_SEPARATORS + "([")
    is_negative = text.startswith(("-", "–")) and text[1:].startswith(kept) and not kept[0].isalpha()
    return text[0] + kept if is_negative else kept


def _is_one_amount(before: str, text: str, gap: int) -> bool:
    """Whether two texts in different elements are parts of one price or number."""
    if not before or len(before) > 16 or len(text) > 16:
        return False
    last = before[len(before) - 1]
    first = text[0]
    if first.isdigit():
        if last in ".,":
            return gap == GLUED and len(before) > 1 and before[len(before) - 2].isdigit()
        return not last.isdigit() and _is_currency(before)
    if not last.isdigit():
        return False
    if first in ".,":
        return gap == GLUED and (len(text) == 1 or text[1].isdigit() or text[1] == "-")
    return before[0].isdigit() and (_is_currency(text) or (text == "%" and gap < NEW_LINE))


def _attributes(place: GrainedPlace) -> list[GrainedPlace]:
    return [one for one in place.below if one.is_attribute] if place.attributes else []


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
    if piece.precedes_colon and len(text) <= _LONGEST_LABEL and not piece.place.within & LINK:
        return text
    for position in range(1, min(len(text), _LONGEST_LABEL + 1)):
        character = text[position]
        if character == ":" or character == "：":
            if text[position - 1].isdigit() or text[position + 1 : position + 2] == "/":
                return ""
            label = text[:position].rstrip()
            return label if has_words(label) and not label[0].isdigit() else ""
    return ""


def _is_currency(text: str) -> bool:
    return _CURRENCY.fullmatch(text) is not None
