"""A drawn page's main content, without its menus, adverts and footers."""

from collections.abc import Iterable
from itertools import compress

from pagegrain.browser.snapshot import Snapshot
from pagegrain.content.boilerplate import LABEL, unshared
from pagegrain.content.passages import Passage
from pagegrain.layout.cutting import Marks
from pagegrain.layout.drawn_text import drawn_passages
from pagegrain.layout.marks import Mark, find_marks, link_share, usual_size
from pagegrain.layout.roles import find_parts

_LANDMARKS = {"article", "aside", "footer", "header", "main", "nav"}


def drawn_content(snapshot: Snapshot, beside: Iterable[Snapshot]) -> list[Passage]:
    """The main content. What other pages of the template show too is left out."""
    marks = find_marks(snapshot, scrolled=True)
    main = _main(snapshot, marks)
    main = _without_end_menus(_without_shared([*_lost_title(snapshot, marks, main), *main], marks, beside))
    return drawn_passages(snapshot, {place for mark in main for place in mark.boxes})


def _main(snapshot: Snapshot, marks: Marks) -> Marks:
    """What is drawn as the main part, corrected by the landmarks that the page declares."""
    roles = {id(mark): part.role for part in find_parts(snapshot, marks) for mark in part.marks}
    around: dict[int, frozenset[str]] = {-1: frozenset()}
    for place, box in enumerate(snapshot.boxes):
        is_landmark = box.kind == "frame" and box.tag in _LANDMARKS
        around[place] = around[box.parent] | {box.tag} if is_landmark else around[box.parent]
    size = usual_size(marks)

    def is_main(mark: Mark) -> bool:
        landmarks, role = around[mark.boxes[0]], roles.get(id(mark))
        is_title = mark.kind == "text" and mark.style.size >= 1.3 * size
        if "nav" in landmarks:
            return False
        if "article" in landmarks and role in ("header", "footer"):
            return is_title or mark.prose > 0
        if "main" in landmarks and role == "header":
            return is_title
        if landmarks & {"aside", "footer"} and "article" not in landmarks:
            return False
        return role == "main" and (is_title or landmarks != {"header"})

    readable = [mark for mark in marks if mark.kind in ("text", "image")]
    drawn = [mark for mark in readable if roles.get(id(mark)) == "main"]
    corrected = [mark for mark in readable if is_main(mark)]
    declared = [
        mark for mark in corrected if "main" in around[mark.boxes[0]] or mark.style.size >= 1.7 * size
    ]
    # Landmarks are often misused, so they are believed only if they leave most of the text.
    return next(some for some in (declared, corrected, drawn) if _letters(some) >= 0.6 * _letters(drawn))


def _lost_title(snapshot: Snapshot, marks: Marks, main: Marks) -> Marks:
    """The page's title, where it is drawn in the header and the content has none."""
    size = usual_size(marks)

    def titles(some: Marks) -> Marks:
        texts = (mark for mark in some if mark.kind == "text" and mark.rect.top < snapshot.viewport[1])
        return [
            mark
            for mark in texts
            if mark.style.size > size and len(mark.text) > 3 and mark.text in snapshot.title
        ]

    if not main or titles(main) or usual_size(main[:1]) >= 1.3 * size:
        return []
    return [mark for mark in titles(marks) if not mark.linked][-1:]


def _without_shared(main: Marks, marks: Marks, beside: Iterable[Snapshot]) -> Marks:
    own = {_key(mark) for mark in marks if mark.kind == "text"}
    others = [{_key(mark) for mark in find_marks(page, scrolled=True)} for page in beside]
    labels = [0 < mark.prose <= LABEL and not mark.linked for mark in main]
    return list(compress(main, unshared([_key(mark) for mark in main], labels, own, others)))


def _key(mark: Mark) -> tuple[str, str, float]:
    return mark.text, mark.source, mark.style.size


def _without_end_menus(main: Marks) -> Marks:
    """Drop the runs of links before and after the prose, unless links are what the page is about."""
    size = usual_size(main)
    prose = [
        place
        for place, mark in enumerate(main)
        if (mark.linked < 0.6 and mark.prose > 3) or (mark.kind == "text" and mark.style.size >= 1.3 * size)
    ]
    if not prose or link_share(main) > 0.5:
        return main
    # Links under a heading or a lead-in, such as "Further reading", belong to it.
    last = main[prose[-1]]
    end = len(main) if last.style.size >= 1.15 * size or last.text.endswith(":") else prose[-1]
    return [
        mark
        for place, mark in enumerate(main)
        if prose[0] <= place <= end or not mark.linked or "monospace" in mark.style.font
    ]


def _letters(marks: Marks) -> float:
    return sum(mark.prose + 0.2 * len(mark.text) for mark in marks if mark.kind == "text")
