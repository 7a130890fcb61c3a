"""Finding known values in the texts of a record, whatever their spacing."""

import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

_EDGES = ".,;:|-–—·•()[]\"'“”…/"


def squeezed(text: str) -> str:
    text = "".join(unicodedata.normalize("NFKC", text).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def is_same_address(address: str, given: str) -> bool:
    """A user may copy an address as the page writes it, or whole from a browser."""
    address, given = (unquote(one).strip().lstrip("./") for one in (address, given))
    short, long = sorted((address, given), key=len)
    return (
        short == long
        or (bool(short) and long.endswith(f"/{short}"))
        or (short[:1] == "?" and long.endswith(short))
    )


class Transcript:
    """A record's texts as one string with no white space."""

    def __init__(self, texts: Sequence[str], betweens: Sequence[str] = ()) -> None:
        self.starts: list[int] = []
        self.stops: list[int] = []
        parts: list[str] = []
        length = 0
        for number, text in enumerate(texts):
            between, text = squeezed(betweens[number]) if betweens else "", squeezed(text)
            self.starts.append(length + len(between))
            length += len(between) + len(text)
            self.stops.append(length)
            parts += (between, text)
        self.text = "".join(parts)

    def text_at(self, offset: int) -> int:
        """The number of the text that an offset lies in, or after."""
        return max(bisect_right(self.starts, offset) - 1, 0)

    def occurrences(self, wanted: str, most: int = 50) -> list[tuple[float, int, int]]:
        """Each place where a value stands: how well it keeps to the texts' own edges, its start and stop."""
        wanted = squeezed(wanted)
        wanted = wanted.strip(_EDGES) or wanted
        found: list[tuple[float, int, int]] = []
        start = self.text.find(wanted) if wanted else -1
        while start >= 0 and len(found) < most:
            found.append((self._fit(start, start + len(wanted)), start, start + len(wanted)))
            start = self.text.find(wanted, start + 1)
        if not found and len(wanted) > 40:  # A long text may differ in a mark or a hidden word.
            start, stop = self.text.find(wanted[:15]), self.text.rfind(wanted[-15:]) + 15
            if start >= 0 and 0.8 < (stop - start) / len(wanted) < 1.25:
                found.append((self._fit(start, stop), start, stop))
        return found

    def _fit(self, start: int, stop: int) -> float:
        first, last = self.text_at(start), self.text_at(stop - 1)
        before, after = self.text[self.starts[first] : start], self.text[stop : self.stops[last]]
        fit = -0.01 * (last - first)
        for rest, outer, inner in (
            (before, before[-1:], self.text[start]),
            (after, after[:1], self.text[stop - 1]),
        ):
            if not rest.strip(_EDGES):
                fit += 1.0
            elif outer.isdigit() and inner.isdigit():
                fit -= 1.0
            else:
                fit += (0.5 if not outer.isalnum() else 0.2) - min(len(rest), 100) / 500
        return fit

    def spans(
        self, values: Mapping[str, str], bonus: Mapping[str, Sequence[float]] | None = None
    ) -> dict[str, tuple[int, int]]:
        """Where each value stands. `bonus` says how much else speaks for each text being a value's start."""
        offers = []
        for order, (name, value) in enumerate(values.items()):
            for fit, start, stop in self.occurrences(value):
                fit += bonus[name][self.text_at(start)] if bonus else 0.0
                offers.append((-round(fit, 2), start - stop, order, start, stop, name))
        offers.sort()
        spans: dict[str, tuple[int, int]] = {}
        for may_overlap in (False, True):
            for *_, start, stop, name in offers:
                if name not in spans and (
                    may_overlap or not any(start < other[1] and other[0] < stop for other in spans.values())
                ):
                    spans[name] = (start, stop)
        return spans
