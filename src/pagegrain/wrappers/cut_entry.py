"""A cut as entries of a wrapper file, and back."""

from typing import get_args

from pagegrain.records.cuts import Cut, Design, Mode
from pagegrain.records.shapes import Kind
from pagegrain.tree.shape import SHAPE_BITS, Shape, shape_of
from pagegrain.wrappers.document import Entry


def cut_entries(cut: Cut) -> dict[str, object]:
    entries = {
        "cut": cut.mode,
        "kinds": [_design_entry((kind.tag, kind.stems, kind.shape)) for kind in cut.kinds],
        "shape": cut.shape.bits(),
        "first_label": cut.label,
        "skipped": sorted(map(_design_entry, cut.skipped), key=str),
    }
    return {key: value for key, value in entries.items() if value or key == "kinds"}


def cut_from(document: Entry) -> Cut:
    mode: Mode = get_args(Mode)[document["cut"].choice(get_args(Mode))]
    kinds = tuple(Kind(*_design(entry)) for entry in document["kinds"].items())
    if mode in ("node", "run", "deep") and not kinds:
        document["kinds"].fail("is empty")
    label = document["first_label"].read(str) if mode == "labelled" else ""
    skipped = frozenset(map(_design, document.get("skipped", []).items()))
    return Cut(mode, kinds, _shape(document.get("shape", [])), label, skipped)


def _design_entry(design: Design) -> dict[str, object]:
    tag, stems, shape = design
    return {"tag": tag, "classes": " ".join(sorted(stems)), "shape": shape.bits()}


def _design(entry: Entry) -> Design:
    return entry["tag"].read(str), frozenset(entry["classes"].read(str).split()), _shape(entry["shape"])


def _shape(entry: Entry) -> Shape:
    return shape_of([bit.number(0, SHAPE_BITS - 1) for bit in entry.items()])
