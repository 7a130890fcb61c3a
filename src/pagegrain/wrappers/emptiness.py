"""Whether a page without records is the template's own, with nothing to list."""

import re

from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.styles import HIDDEN, TEXT
from pagegrain.tree.walk import Tree
from pagegrain.wrappers.rules import ListRules

NOTICE = 200  # characters outside links that may stand in place of the records
_NOTICE_TEXTS = 8
_STRAY_LENGTH = 15
_LEVELS = 3  # of boxes, that may go with the records

# Markup cannot tell "No results" from "Ten wires and a beech handle", so a notice has to deny something.
_DENIAL = re.compile(
    r"(?<![\w.,$€£-])(?:0 [^\W\d]|(?:no|not|none|nothing|zero|empty|sorry|kein\w*|nichts|leer"
    r"|aucun\w*|rien|ning[uú]n\w*|nada|sin resultados|nessun\w*|nenhum\w*|não|geen|niets|ing(?:en|a|et)"
    r"|brak|nie|žádn\w+|nincs|ei|yok|tidak|không|нет|не|ничего|немає|нічого|δεν|لا|אין)\b)|n['’]t\b|bulunamad"
    r"|没有|沒有|暂无|暫無|未找到|找不到|ありません|ませんでした|없|ไม่|नहीं",
    re.IGNORECASE,
)
_LOST = re.compile(r"\b40[34]\b|\b50[0234]\b|\bpage (?:\w+ ){0,3}(?:found|exist)|no such page", re.IGNORECASE)


def is_emptied(rules: ListRules, page: ParsedPage, tree: Tree, is_familiar: bool) -> bool:
    """Whether the box of the records is there and bare, or it or a box around it holds a short notice.

    A familiar page has next to no markup that the learned one lacked.
    """
    title = page.document.select_one("title")
    headline = page.document.select_one("h1")
    if any(one is not None and _LOST.search(one.text) for one in (title, headline)):
        return False
    if page.body.select_one("main input[type=password]"):
        return False
    steps = rules.selector.partition(", ")[0].split(" > ")
    # The selector of a "selected" cut names the records, and may not name a box at all.
    outermost = len(steps) - (rules.cut.mode == "selected")
    for depth in range(outermost, max(outermost - _LEVELS, -1), -1):
        boxes = tree.nodes_of(set(page.document.select(" > ".join(steps[:depth]) or "body")))
        if not boxes:
            continue
        texts = [
            text for box in boxes for text in _texts(tree, box) if text not in rules.cutter.headers.values()
        ]
        if not texts:
            return boxes != [0]
        # A tool bar or a pager that stood among the learned records may still be there.
        strays = rules.setting.strays
        added = sum(tree.texts[box] for box in boxes) - strays
        if depth == outermost and added <= 0 and is_familiar:
            return True
        size = sum(tree.chars[box] - tree.link_chars[box] for box in boxes)
        return (
            (depth < outermost or added <= _NOTICE_TEXTS)
            and size <= NOTICE + rules.setting.lead + _STRAY_LENGTH * strays
            and any(len(text) <= NOTICE and _DENIAL.search(text) for text in texts)
        )
    return False


def _texts(tree: Tree, box: int) -> list[str]:
    texts, node = [], box + 1
    while node < tree.end[box]:
        if tree.flags[node] & TEXT:
            texts.append(tree.text(node))
        node = tree.end[node] if tree.flags[node] & HIDDEN else node + 1
    return texts
