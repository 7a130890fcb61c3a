"""Passages as plain text or Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from pagegrain.content.passages import Passage, Run
from pagegrain.values.forms import single_spaced

_SYNTAX = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_LINE_SYNTAX = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>=+-]))", re.MULTILINE)
_SAFE_ADDRESS = re.compile(r"https?://|mailto:|/|[\w.][^:]*$", re.IGNORECASE)
_ANCHOR_SIGNS = {"¶", "#", "§", "🔗"}  # the links beside a heading that lead to that heading


def written(passages: list[Passage], markdown: bool) -> str:
    pieces: list[str] = []
    markers: dict[int, str] = {}  # of the list items that have begun
    in_list = False
    for first, text in _pieces(passages, markdown):
        setting = first.setting
        if not (setting.items or setting.quoted or "\n" in text):  # a plain paragraph
            pieces += ("\n\n", text)
            in_list = False
            continue
        lead = indent = "> " * setting.quoted if markdown else ""
        begins_item = bool(setting.items) and setting.items[-1] not in markers
        for item in setting.items:
            marker = markers.get(item) or f"{first.number or '-'} "
            lead += " " * len(marker) if item in markers else marker
            indent += " " * len(marker)
            markers[item] = marker
        head, *rest = text.split("\n")
        pieces.append("\n" if begins_item and in_list else "\n\n")
        pieces.append("\n".join([lead + head, *((indent + line).rstrip() for line in rest)]))
        in_list = bool(setting.items)
    return "".join(pieces[1:])


def _pieces(passages: list[Passage], markdown: bool) -> Iterator[tuple[Passage, str]]:
    """Each table, block of code, heading and paragraph as text, with its first passage."""
    tables = _data_tables(passages)
    for table, group in groupby(passages, lambda p: p.setting.table if p.setting.table in tables else -1):
        members = list(group)
        if table >= 0:
            if text := _table(members, markdown):
                yield members[0], text
            continue
        for code, same in groupby((p for p in members if p.runs), lambda p: p.setting.code):
            lines = list(same)
            if code >= 0:
                yield lines[0], _code(lines, markdown)
            else:
                yield from ((line, text) for line in lines if (text := _paragraph(line, markdown)))


def _data_tables(passages: list[Passage]) -> set[int]:
    """The tables that hold values. Those that lay out a page hold code, headings, long cells or tables."""
    cells = [passage.setting for passage in passages if passage.setting.cell >= 0]
    if not cells:
        return set()
    lengths = Counter((p.setting.table, p.setting.cell) for p in passages if p.runs)
    rows = Counter(table for table, _ in {(cell.table, cell.row) for cell in cells})
    widths = Counter(table for table, _ in {(cell.table, cell.cell) for cell in cells})
    stretches = Counter(table for table, _ in groupby(passage.setting.table for passage in passages))
    layouts = {cell.table for cell in cells if cell.code >= 0 or cell.heading}
    layouts |= {table for (table, _), length in lengths.items() if length > 3}
    return {table for table in rows if 1 < rows[table] < widths[table] and stretches[table] == 1} - layouts


def _table(passages: list[Passage], markdown: bool) -> str:
    rows = [
        [
            " ".join(" ".join(_inline(passage.runs, markdown) for passage in cell).split())
            for _, cell in groupby(row, lambda passage: passage.setting.cell)
        ]
        for _, row in groupby(passages, lambda passage: passage.setting.row)
    ]
    caption = rows.pop(0)[0] if passages[0].setting.row < 0 else ""
    rows = [row for row in rows if any(row)]
    if markdown and rows:
        width = max(map(len, rows))
        rows.insert(1, ["---"] * width)
        cells = (
            [re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in row] + [""] * (width - len(row)) for row in rows
        )
        lines = [f"| {' | '.join(row)} |" for row in cells]
    else:
        lines = ["\t".join(row) for row in rows]
    return "\n\n".join(filter(None, [caption, "\n".join(lines)]))


def _code(lines: list[Passage], markdown: bool) -> str:
    texts = ("".join(run.text for run in line.runs if not run.image) for line in lines)
    code = "\n".join(text.removesuffix("\n") for text in texts).strip("\n").rstrip()
    fence = _fence(code, 3)
    return f"{fence}\n{code}\n{fence}" if markdown else code


def _paragraph(passage: Passage, markdown: bool) -> str:
    level = passage.setting.heading
    runs = [run for run in passage.runs if not (run.link and run.text.strip() in _ANCHOR_SIGNS)]
    if level and markdown:  # A title often links to its own page, and a heading to its own place.
        runs = [run._replace(link="") if level == 1 or "#" in run.link else run for run in runs]
    text = _inline(runs, markdown, emphasis=not level)
    if level:
        text = " ".join(text.split())
        return f"{'#' * level} {text}" if markdown and text else text
    if markdown:
        return re.sub(r"(?<!\n)\n(?!\n)", "  \n", _LINE_SYNTAX.sub(r"\1\\", text))
    return text


def _inline(runs: list[Run], markdown: bool, *, emphasis: bool = True) -> str:
    text = _with_markup(runs, emphasis) if markdown else "".join([run.text for run in runs if not run.image])
    if "\n" not in text:
        return single_spaced(text)
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _with_markup(runs: list[Run], emphasis: bool) -> str:
    def manner(run: Run) -> tuple[str, bool, str]:
        code = run.monospace and not all_monospace
        stars = "*" * (2 * run.bold + run.italic) if emphasis and not code else ""
        return run.image, code, stars

    all_monospace = sum(len(run.text) for run in runs) > 200 and all(run.monospace for run in runs)
    pieces = [""]
    for link, linked in groupby(runs, lambda run: run.link):
        label = "".join(
            _marked("".join(run.text for run in same), *how) for how, same in groupby(linked, manner)
        )
        piece = _wrapped(label, "[", f"]({_address(link)})") if _is_safe(link) else label
        if pieces[-1].endswith("!") and piece.startswith("["):
            pieces[-1] = f"{pieces[-1][:-1]}\\!"
        pieces += [piece] if piece else []
    return "".join(pieces)


def _is_safe(address: str) -> bool:
    """Whether an address leads to another page or a mailbox, and so runs no script."""
    return _SAFE_ADDRESS.match(address) is not None


def _marked(text: str, image: str, code: bool, stars: str) -> str:
    if image:
        alternative = _SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))
        return f"![{alternative}]({_address(image)})" if _is_safe(image) else ""
    if code:
        fence, gap = _fence(text, 1), " " * ("`" in text)
        return _wrapped(text.replace("\n", " "), fence + gap, gap + fence)
    return _wrapped(_SYNTAX.sub(r"\\\g<0>", text), stars, stars)


def _wrapped(text: str, opening: str, closing: str) -> str:
    """The text between two signs, which Markdown wants inside any space at its ends."""
    core = text.strip()
    return text.replace(core, f"{opening}{core}{closing}", 1) if core else text


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _address(address: str) -> str:
    return quote(address, safe="%/:?#@!$&'*+,;=~", errors="replace")
