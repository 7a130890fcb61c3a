# cython: infer_types=True
"""Markup for what a `pre` element lays out with spaces and line ends."""

from html import escape
from itertools import pairwise

from pagegrain.sources.markup import Element, Node, Text

Line = list[tuple[str, str | None]]  # stretches of text, each with the address that it links to

_WIDEST_TABLE = 400


def lay_out_preformatted(element: Element) -> None:
    """Rewrite a `pre` that is not program code as a table, or else as lines."""
    if (
        element.select_one("code, pre, span[class], table, div, li") is None
        and element.closest("code") is None
    ):
        lines = _lines(element)
        if len(lines) > 1:
            texts = ["".join([text for text, _ in line]) for line in lines]
            element.set_inner_html(
                _as_tabbed(lines, texts) or _as_table(lines, texts) or _as_lines(lines, texts)
            )


def _is_rule(text: str) -> bool:
    marks = 0
    for character in text:
        if character not in "-=_+|*~ ":
            return False
        marks += character != " "
    return marks > 2


def _is_labelled(text: str) -> bool:
    return text.find(": ", 0, 27) > 0 and text[0] != " "


def _lines(element: Element) -> list[Line]:
    lines: list[Line] = [[]]
    waiting: list[tuple[Node, str | None]] = [(element, None)]
    while waiting:
        node, address = waiting.pop()
        if isinstance(node, Text):
            first, *others = node.data.split("\n")
            lines[-1].append((first, address))
            for text in others:
                lines.append([(text, address)])
        elif isinstance(node, Element) and node.tag not in ("script", "style", "template"):
            if node.tag in ("br", "hr", "p"):
                lines += [[("---", None)], []] if node.tag == "hr" else [[]]
            address = node.attr("href") or address
            waiting += [(child, address) for child in reversed(list(node))]
    return lines


def _as_tabbed(lines: list[Line], texts: list[str]) -> str | None:
    """A table, if most lines have tabs between their words."""
    rows = [n for n, text in enumerate(texts) if "\t" in text.strip()]
    if len(rows) < max(2, 0.6 * len([text for text in texts if text.strip()])):
        return None
    # Tabs that line columns up come in runs; tabs that separate them leave a cell empty.
    are_separators = len({texts[n].count("\t") for n in rows}) == 1
    markup = []
    for n in rows:
        markup.append("<tr>")
        start = 0
        for part in texts[n].split("\t"):
            if part.strip() or are_separators:
                markup.append(f"<td>{_markup(lines[n], start, start + len(part))}</td>")
            start += len(part) + 1
    return f"<table>{''.join(markup)}</table>"


def _as_table(lines: list[Line], texts: list[str]) -> str | None:
    """A table, if most lines leave the same columns of characters blank."""
    texts = [text.replace("|", " ").rstrip() for text in texts]
    rows = [n for n, text in enumerate(texts) if text and not _is_rule(text)]
    gapped = [n for n in rows if "  " in texts[n].lstrip()]
    if len(gapped) < max(3, 0.6 * len(rows)) or max([len(texts[n]) for n in gapped]) > _WIDEST_TABLE:
        return None
    rows = [n for n in rows if gapped[0] <= n <= gapped[-1] + 1]
    if sum([_is_labelled(texts[n]) for n in rows]) > len(rows) / 2:
        return None
    starts = _column_starts([texts[n] for n in gapped])
    if len(starts) < 2:
        return None
    is_ruled_off = _is_rule(texts[rows[0] + 1]) and not _is_rule(texts[rows[1] + 1])
    markup = []
    for n in rows:
        tag = "th" if n == rows[0] and is_ruled_off else "td"
        # A value that overhangs its column stays whole.
        cuts = [0, *[texts[n].ljust(start).rfind(" ", 0, start) + 1 for start in starts[1:]], len(texts[n])]
        cells = [_markup(lines[n], start, stop).strip(" |") for start, stop in pairwise(cuts)]
        markup.append("<tr>" + "".join([f"<{tag}>{cell}</{tag}>" for cell in cells]))
    return f"<table>{''.join(markup)}</table>"


def _column_starts(texts: list[str]) -> list[int]:
    width = max(map(len, texts))
    padded = [text.ljust(width) for text in texts]
    blank = [column.count(" ") >= 0.9 * len(texts) for column in zip(*padded, strict=True)]
    starts: list[int] = []
    for position in range(width):
        if blank[position] or (position > 0 and not blank[position - 1]):
            continue
        # One blank also lies between the words of a date or a name; a gutter is wider in most lines.
        reaching = [text[max(position - 2, 0) : position + 1] for text in texts if len(text) > position]
        if not starts or sum(["  " in stretch for stretch in reaching]) > len(reaching) / 2:
            starts.append(position)
    return starts


def _as_lines(lines: list[Line], texts: list[str]) -> str:
    markup = []
    in_labelled_value = False
    for line, text in zip(lines, texts, strict=True):
        continues = in_labelled_value and text.startswith("  ") and bool(text.strip())
        in_labelled_value = continues or _is_labelled(text)
        markup.append(" " if continues else "<br>")
        markup.append("<hr>" if _is_rule(text) else _markup(line, 0, len(text)))
    return "".join(markup[1:])


def _markup(line: Line, start: int, stop: int) -> str:
    markup = ""
    position = 0
    for text, address in line:
        if text and position < stop:
            part = text[start - position if start > position else 0 : stop - position]
            part = escape(part) if "<" in part or "&" in part else part
            markup += f'<a href="{escape(address)}">{part}</a>' if address and part.strip() else part
            position += len(text)
    return markup
