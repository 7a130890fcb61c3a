"""A small summary of a page, by which others of its template and its site are known."""

from collections.abc import Iterable
from typing import TypeAlias
from zlib import crc32

from pagegrain.sources.markup import Document
from pagegrain.tree.styles import LINK, TEXT, WORDS
from pagegrain.tree.walk import Tree

# The smallest hashes of a set of features, in order. They are the same in every process and release.
Fingerprint: TypeAlias = tuple[int, ...]

SIZE = 128
_LONGEST_PHRASE = 60
_MOST_NODES = 50_000


def fingerprint(tree: Tree) -> Fingerprint:
    """Of the markup: which kinds of element stand in which. A longer list adds nothing to it."""
    styles, parent = tree.styles, tree.parent
    nestings = {
        (styles[parent[parent[node]]], styles[parent[node]], styles[node])
        for node in range(1, min(tree.size, _MOST_NODES))
        if parent[node]
    }
    # The body's classes name the page, not its template.
    return _sketch(
        f"{'' if above is styles[0] else above.tag}>{box.key}>{own.key}" for above, box, own in nestings
    )


def wording(tree: Tree, records: Iterable[tuple[int, ...]] = ()) -> Fingerprint:
    """Of the short texts and the links around the records, which outlast a change of markup."""
    skip_to = {record[0]: tree.end[record[-1]] for record in records}
    return _phrases(tree, [(0, tree.size)], skip_to)


def wording_within(tree: Tree, records: Iterable[tuple[int, ...]]) -> Fingerprint:
    return _phrases(tree, [(record[0], tree.end[record[-1]]) for record in records], {})


def _phrases(tree: Tree, stretches: list[tuple[int, int]], skip_to: dict[int, int]) -> Fingerprint:
    features: set[str] = set()
    for node, stop in stretches:
        while node < stop and len(features) < _MOST_NODES:
            if node in skip_to:
                node = skip_to[node]
                continue
            if tree.flags[node] & (TEXT | WORDS) == TEXT | WORDS and 2 < tree.chars[node] <= _LONGEST_PHRASE:
                features.add(tree.text(node))
            elif tree.flags[node] & LINK and len(address := tree.element(node).attr("href") or "") > 2:
                features.add(address)
            node += 1
    return _sketch(features)


def landmarks(document: Document) -> Fingerprint:
    """Of the title and the first and last links: enough to know most sites at a glance, without a walk."""
    title, links = document.select_one("title"), document.select("a[href]")
    features = [link.attr("href") or "" for link in links[:3] + links[-3:]]
    return _sketch([text for text in (*features, "" if title is None else title.text) if len(text) > 3])


def likeness(first: Fingerprint, second: Fingerprint) -> float:
    """The share of their features that two pages have in common, from 0 to 1."""
    own, other = _comparable(first, second)
    return len(own & other) / max(len(own | other), 1)


def share_within(first: Fingerprint, second: Fingerprint) -> float:
    """The share of the first page's features that the second has too."""
    own, other = _comparable(first, second)
    return len(own & other) / max(len(own), 1)


def in_common(first: Fingerprint, second: Fingerprint) -> int:
    return len(set(first).intersection(second))


def _comparable(first: Fingerprint, second: Fingerprint) -> tuple[set[int], set[int]]:
    """The hashes up to where both fingerprints are complete."""
    limit = min((one[-1] for one in (first, second) if len(one) >= SIZE), default=1 << 32)
    return {value for value in first if value <= limit}, {value for value in second if value <= limit}


def _sketch(features: Iterable[str]) -> Fingerprint:
    return tuple(sorted({crc32(feature.encode("utf-8", "replace")) for feature in features})[:SIZE])
