"""From the boxes of a drawn page to passages."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from pagegrain.browser.boxes import Box
from pagegrain.browser.snapshot import Snapshot
from pagegrain.content.passages import Passage, Run, Setting, within_block

_ICON = 32  # pixels
_ICON_GLYPHS = re.compile("[\ue000-\uf8ff\u200b\u00ad]")


def drawn_passages(snapshot: Snapshot, kept: Collection[int]) -> list[Passage]:
    """The passages that the boxes at the places `kept` make up, in the order of the source."""
    boxes = snapshot.boxes
    settings = {-1: Setting()}
    passages: list[Passage] = []
    members: dict[int, list[Box]] = defaultdict(list)  # by the passage's place
    numbers: dict[int, str] = {}
    for place, box in enumerate(boxes):
        setting = settings[box.parent]
        settings[place] = _inside(box, place, setting) if box.kind == "frame" else setting
        continues = bool(passages) and passages[-1].setting.block == setting.block
        if box.kind == "text" and not box.text.strip():
            if continues:
                members[len(passages) - 1].append(box)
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
            members[len(passages) - 1].append(box)
    for place, some in members.items():
        passages[place].runs = list(_runs(some, passages[place].setting.code >= 0))
    _mark_drawn_headings([(passages[place], some) for place, some in members.items()])
    return passages


def _inside(frame: Box, place: int, outer: Setting) -> Setting:
    if frame.style.inline or frame.tag == "::marker" or (frame.tag.startswith("::") and outer.code < 0):
        inner = within_block(frame.tag, outer.block, outer)
        return outer._replace(heading=inner.heading)
    inner = within_block(frame.tag, place, outer)
    is_code = frame.style.preformatted and (frame.tag == "pre" or "mono" in frame.style.font)
    return inner._replace(code=place) if is_code and inner == outer._replace(block=place, code=-1) else inner


def _is_worth_reading(box: Box) -> bool:
    if box.kind == "image":
        return box.tag == "img" and bool(box.source) and min(box.rect.width, box.rect.height) > _ICON
    return box.kind == "text"


def _runs(boxes: list[Box], is_code: bool) -> Iterator[Run]:
    """A space is added where only a margin parts a box from the one before."""
    for before, box in zip([*boxes[:1], *boxes], boxes, strict=False):
        style = box.style
        apart = not is_code and before.rect.area and box.rect.left > before.rect.right + style.size / 2
        text = "\n" if box.tag == "br" else " " * bool(apart) + _ICON_GLYPHS.sub("", box.text)
        image = box.source if box.kind == "image" else ""
        yield Run(text, box.link, image, "mono" in style.font, style.weight >= 600, style.italic)


def _mark_drawn_headings(passages: list[tuple[Passage, list[Box]]]) -> None:
    """A short passage in large letters is a heading, whatever its markup."""
    letters: Counter[float] = Counter()
    for passage, boxes in passages:
        for box in boxes:
            letters[box.style.size] += len(box.text) if passage.setting.code < 0 else 0
    usual = max(letters, key=letters.__getitem__, default=0)
    for passage, boxes in passages:
        texts = [box for box in boxes if box.kind == "text" and box.text.strip()]
        if texts and not passage.setting.heading and sum(len(box.text) for box in texts) < 100:
            scale = min(box.style.size for box in texts) / usual
            if scale >= 1.4:
                passage.setting = passage.setting._replace(heading=1 if scale >= 1.9 else 2)
