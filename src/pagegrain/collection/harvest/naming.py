"""Names by which a person can tell the tables of a harvest apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

_ADDRESS = re.compile(r"https?://(?:[^/@]*@)?(?:www\.)?([^/:?#]+)[^/?#]*([^?#]*)")
_WORD = re.compile(r"(?<=/)(?!index\b)[A-Za-z][A-Za-z_-]{2,}")


class Tally(NamedTuple):
    group: int
    pages: int
    rows: int
    first_source: str
    columns: list[str]


def group_names(tallies: Sequence[Tally]) -> list[str]:
    """A rank, and the host or folder of the first page. Tables of one host also get a word of their own."""
    addresses = [_ADDRESS.match(tally.first_source) for tally in tallies]
    words = [
        [*_WORD.findall(address[2]), *tally.columns] if address else []
        for address, tally in zip(addresses, tallies, strict=True)
    ]
    sites = [
        _slug(address[1] if address else PurePath(tally.first_source).parent.name, 40) or "pages"
        for address, tally in zip(addresses, tallies, strict=True)
    ]
    tables_with: dict[str, Counter[str]] = defaultdict(Counter)
    for site, own in zip(sites, words, strict=True):
        tables_with[site].update(set(own))

    names, tables_of, digits = [], Counter(sites), max(len(str(len(tallies))), 2)
    for rank, (site, own) in enumerate(zip(sites, words, strict=True), 1):
        rarest = min((word for word in own if _slug(word, 24)), key=tables_with[site].__getitem__, default="")
        word = f"-{_slug(rarest, 24)}" if rarest and tables_of[site] > 1 else ""
        names.append(f"{rank:0{digits}}-{site}{word}")
    return names


def _slug(text: str, longest: int) -> str:
    return re.sub(r"[^a-z0-9.]+", "-", text.lower())[:longest].strip(".-")
