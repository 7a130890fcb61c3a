"""Sketches of what a page says, small enough to store, which tell how much two pages share."""

import re
from collections.abc import Iterable

import numpy as np

from pagegrain.layout.marks import Mark
from pagegrain.similarity.arrays import Array, hashed

SHORT_SKETCH = 8
_LONG_SKETCH = 256
_PHRASE = 3  # words
# Scripts that put no spaces between words are read a letter at a time.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(f"[{_UNSPACED}]|[^\\W{_UNSPACED}]+")
_MIXERS = np.array([hashed(str(n)) | 1 for n in range(SHORT_SKETCH)], np.uint32)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def short_sketch(text: str) -> Array:
    """The least hash of a block's words under several orders: two agree as often as words are shared."""
    words = np.array([hashed(word) for word in words_of(text) or [text]], np.uint32)
    least: Array = (words[:, None] * _MIXERS).min(axis=0)
    return (least >> 8).astype(np.uint16)


def long_sketch(marks: Iterable[Mark]) -> Array:
    """The least hashes of the phrases and the images of some content."""
    words, images = [], []
    for mark in marks:
        if mark.kind == "text":
            words += words_of(mark.text)
        elif mark.kind == "image":
            images.append(mark.source.rpartition("/")[2])
    phrases = [" ".join(words[n : n + _PHRASE]) for n in range(max(len(words) - _PHRASE, 0) + bool(words))]
    return np.unique(np.array([hashed(item) for item in phrases + images], "<u4"))[:_LONG_SKETCH]


def content_similarity(ours: Array, theirs: Array) -> float:
    """The share of two pages' phrases that both have (Jaccard), from their long sketches."""
    both = np.sort(np.concatenate([ours, theirs]))
    if not len(both):
        return 1.0
    distinct = np.flatnonzero(np.append(both[1:] != both[:-1], True))[:_LONG_SKETCH]
    return float(distinct[-1] + 1 - len(distinct)) / len(distinct)
