"""A cut as entries of a wrapper file, and back."""

from typing import get_args

from pagegrain.records.cuts import Cut, Mode
from pagegrain.records.shapes import Kind
from pagegrain.tree.styles import SHAPE_BITS
from pagegrain.wrappers.document import Entry


def cut_entries(cut: Cut) -> dict[str, object]:
    kinds = [
        {"tag": kind.tag, "classes": " ".join(sorted(kind.stems)), "shape": _bits(kind.shape)}
        for kind in cut.kinds
    ]
    return {"cut": cut.mode, "kinds": kinds} | ({"shape": _bits(cut.shape)} if cut.shape else {})


def cut_from(document: Entry) -> Cut:
    mode: Mode = get_args(Mode)[document["cut"].choice(get_args(Mode))]
    kinds = [
        Kind(entry["tag"].read(str), frozenset(entry["classes"].read(str).split()), _shape(entry["shape"]))
        for entry in document["kinds"].items()
    ]
    if mode in ("node", "run", "deep") and not kinds:
        document["kinds"].fail("is empty")
    return Cut(mode, tuple(kinds), _shape(document.get("shape", [])))


def _bits(shape: int) -> list[int]:
    return [bit for bit in range(shape.bit_length()) if shape >> bit & 1]


def _shape(entry: Entry) -> int:
    return sum({1 << bit.number(0, SHAPE_BITS - 1) for bit in entry.items()})
