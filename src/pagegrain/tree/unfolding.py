"""Content that a browser shows, or a script would, and that the parser leaves packed away."""

from itertools import islice

from pagegrain.sources.markup import Document, Element, Node

COMMENT_TAG = "pagegrain-comment"
_DEEPEST_FRAME = 3  # Each level is parsed again, so a frame in a frame in a frame ... would be quadratic.
_FEWEST_PINNED_ROWS = 5


def unfold(document: Document, elements: dict[str, list[Element]]) -> None:
    """`elements` has the document's templates, frames and tables, by tag."""
    for template in reversed(elements["template"]):  # The inner ones come first.
        if template.attr("shadowrootmode") or template.attr("shadowmode"):
            _show_shadow_root(template)
    for frame in elements["iframe"]:
        _show_frame(frame, 1)
    for table, following in zip(elements["table"], elements["table"][1:], strict=False):
        _join_tables(table, following)
    _join_grid_rows(document.select("[aria-rowindex]"))
    _open_comments(document)


def _show_shadow_root(template: Element) -> None:
    host = template.parent
    if not isinstance(host, Element):
        return
    slotted: dict[str, list[Node]] = {}
    for child in host.children:
        if child != template:
            name = child.attr("slot") if isinstance(child, Element) else None
            slotted.setdefault(name or "", []).append(child)
    for style in template.select("style"):  # Outside its root, it would hide parts of the page.
        style.clear()
    for slot in template.select("slot"):
        slot.replace_with(*slotted.pop(slot.attr("name") or "", slot.children))
    shown = [node for content in template.children for node in content.children]
    host.clear()
    host.extend(shown)


def _show_frame(frame: Element, depth: int) -> None:
    if depth > _DEEPEST_FRAME or not (markup := frame.attr("srcdoc")) or frame.parent is None:
        return
    box = Element("pagegrain-frame")
    box.set_inner_html(markup)
    for name in ("class", "style", "hidden"):
        if (value := frame.attr(name)) is not None:
            box.attrs[name] = value
    for unwanted in box.select("style, base, link"):  # These are the frame's own, and not the page's.
        unwanted.extract()
    frame.replace_with(box)
    for inner in box.select("iframe"):
        _show_frame(inner, depth + 1)


def _open_comments(document: Document) -> None:
    """Some sites send tables inside comments, for a script to show. They are read as hidden ones."""
    comments = document.xpath("descendant::comment()[contains(., '</table>')][ancestor::body]")
    for comment in comments if isinstance(comments, list) else ():
        if isinstance(comment, Node):
            box = Element(COMMENT_TAG)
            box.set_inner_html(comment.html[4:-3])
            for unwanted in box.select("script, style, base, link"):
                unwanted.extract()
            box.attrs["hidden"] = ""
            comment.replace_with(box)


def _join_grid_rows(parts: list[Element]) -> None:
    """In ARIA, the parts of a grid that have one row index are one row. Pinned columns are made so."""
    rows: dict[tuple[Element | None, str | None], list[Element]] = {}
    for part in parts:
        if part.attr("role") == "row" and (
            grid := part.closest("[role=grid], [role=treegrid], [role=table]")
        ):
            rows.setdefault((grid, part.attr("aria-rowindex")), []).append(part)
    for first, *others in rows.values():
        for other in others:
            if other not in first.descendants and other.text != first.text:
                first.extend(other.children)


def _join_tables(pinned: Element, rest: Element) -> None:
    """A table of one column, right before a wide one with as many rows, is its pinned first column."""
    first_row = pinned.select_one("tr")
    if first_row is None or len(_cells(first_row)) != 1:
        return
    box = pinned.parent
    if box is not None and len(_elements(box)) == 1:
        box = box.parent
    if box is None or box not in list(islice(rest.ancestors, 4)) or pinned in islice(rest.ancestors, 8):
        return
    rows, others = pinned.select("tr"), rest.select("tr")
    if len(rows) != len(others) or len(rows) < _FEWEST_PINNED_ROWS:
        return
    is_all = len("".join(box.text.split())) == len("".join((pinned.text + rest.text).split()))
    if is_all and all(len(_cells(a)) == 1 and len(_cells(b)) > 2 for a, b in zip(rows, others, strict=True)):
        for row, other in zip(rows, others, strict=True):
            other.insert(0, _cells(row)[0])


def _elements(parent: Node) -> list[Element]:
    return [child for child in parent.children if isinstance(child, Element)]


def _cells(row: Element) -> list[Element]:
    return [child for child in _elements(row) if child.tag in ("td", "th")]
