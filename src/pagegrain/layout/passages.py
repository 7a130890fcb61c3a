"""From boxes to the passages that a reader takes in: headings, paragraphs, list items, code and cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from pagegrain.browser.boxes import Box
from pagegrain.browser.snapshot import Snapshot

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_ICON = 32  # pixels
_ICON_GLYPHS = re.compile("[\ue000-\uf8ff\u200b\u00ad]")


@dataclass(frozen=True, slots=True)
class Setting:
    """Where a box stands in its document. Frames are known by their place among the boxes."""

    block: int = -1
    heading: int = 0
    items: tuple[int, ...] = ()  # the list items around it, outermost first
    quoted: int = 0
    code: int = -1
    table: int = -1
    row: int = -1
    cell: int = -1


@dataclass(slots=True)
class Passage:
    setting: Setting
    runs: list[Box] = field(default_factory=list)
    number: str = ""  # of the list item that it begins, such as "3."


def find_passages(snapshot: Snapshot, kept: Collection[int]) -> list[Passage]:
    """The passages that the boxes at the places `kept` make up, in the order of the source."""
    boxes = snapshot.boxes
    settings = {-1: Setting()}
    passages: list[Passage] = []
    numbers: dict[int, str] = {}
    for place, box in enumerate(boxes):
        setting = settings[box.parent]
        settings[place] = _inside(box, place, setting) if box.kind == "frame" else setting
        continues = bool(passages) and passages[-1].setting.block == setting.block
        if box.kind == "text" and not box.text.strip():
            if continues:
                passages[-1].runs.append(box)
        elif box.kind == "text" and box.parent >= 0 and boxes[box.parent].tag == "::marker":
            if setting.items and re.fullmatch(r"\d+\.", box.text.strip()):
                numbers[setting.items[-1]] = box.text.strip()
        elif settings[place].cell == place:
            passages.append(Passage(settings[place]))  # Even with nothing in it, it keeps its row in step.
        elif place in kept and _is_worth_reading(box):
            if not continues:
                passages.append(
                    Passage(setting, number=numbers.get(setting.items[-1], "") if setting.items else "")
                )
            passages[-1].runs.append(replace(box, text=_ICON_GLYPHS.sub("", box.text)))
    return _with_drawn_headings(passages)


def _inside(frame: Box, place: int, outer: Setting) -> Setting:
    if outer.code >= 0 or frame.tag == "::marker":
        return outer if frame.style.inline or frame.tag == "::marker" else replace(outer, block=place)
    inner = outer if frame.style.inline or frame.tag.startswith("::") else replace(outer, block=place)
    match frame.tag:
        case tag if tag in _HEADINGS:
            return replace(inner, heading=_HEADINGS[tag])
        case "li" if not frame.style.inline:
            return replace(inner, items=(*outer.items, place))
        case "blockquote":
            return replace(inner, quoted=outer.quoted + 1)
        case "table":
            return replace(inner, table=place, row=-1, cell=-1)
        case "tr":
            return replace(inner, row=place)
        case "td" | "th":
            return replace(inner, cell=place)
    is_code = frame.style.preformatted and (frame.tag == "pre" or "mono" in frame.style.font)
    return replace(inner, code=place) if is_code and not frame.style.inline else inner


def _is_worth_reading(box: Box) -> bool:
    if box.kind == "image":
        return box.tag == "img" and min(box.rect.width, box.rect.height) > _ICON
    return box.kind == "text"


def _with_drawn_headings(passages: list[Passage]) -> list[Passage]:
    """A short passage in large letters is a heading, whatever its markup."""
    letters: Counter[float] = Counter()
    for passage in passages:
        for run in passage.runs:
            letters[run.style.size] += len(run.text) if passage.setting.code < 0 else 0
    usual = max(letters, key=letters.__getitem__, default=0)
    for passage in passages:
        texts = [run for run in passage.runs if run.kind == "text" and run.text.strip()]
        if texts and not passage.setting.heading and sum(len(run.text) for run in texts) < 100:
            scale = min(run.style.size for run in texts) / usual
            if scale >= 1.4:
                passage.setting = replace(passage.setting, heading=1 if scale >= 1.9 else 2)
    return passages
