"""What a wrapper knows."""

from dataclasses import dataclass

from pagegrain.records.cuts import Cut
from pagegrain.records.fields.schema import Schema
from pagegrain.wrappers.setting import Setting
from pagegrain.wrappers.template import Fingerprint


@dataclass(frozen=True, slots=True)
class Model:
    selector: str  # of the elements that hold the records; of the records themselves if the cut is "selected"
    cut: Cut
    schema: Schema
    examples: dict[str, list[str]]  # a few values of each column, by which it is known after a redesign
    record_count: int  # that the counts in the schema are out of
    markup: Fingerprint
    wording: Fingerprint
    landmarks: Fingerprint
    setting: Setting
    record_tag: str  # of the first node of every record; empty if they differ, or are texts
    record_classes: tuple[str, ...]  # that all those nodes have
