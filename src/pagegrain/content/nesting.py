# cython: infer_types=True, boundscheck=False, wraparound=False
"""What each element of a page lies in: landmarks, boxes, and the records of lists."""

from pagegrain.content.segments import Segments
from pagegrain.tree.styles import CONTROL, HIDDEN, TEXT
from pagegrain.tree.walk import zeros

# Each is a bit of `Nesting.inside`, and is known by these tags and ARIA roles.
LANDMARKS = {
    "main": "main",
    "article": "article",
    "nav": "nav navigation menu menubar search",
    "aside": "aside complementary",
    "header": "header banner",
    "footer": "footer contentinfo",
    "form": "form",
    "dialog": "dialog alertdialog",
    "item": "li listitem",
    "table": "table",
    "definition": "dl",
    "quote": "blockquote",
    "figure": "figure",
    "code": "pre code",
    "paragraph": "p",
    "bold": "b strong",
    "label": "label",
    "time": "time",
    "panel": "details tabpanel",
    "noscript": "noscript",
    "control": "button tab",
    "hidden": "",
    "unspoken": "",  # aria-hidden
}
BIT = {name: 1 << number for number, name in enumerate(LANDMARKS)}
_BIT_OF_WORD = {word: BIT[name] for name, words in LANDMARKS.items() for word in words.split()}
_MASK = 0xFFFFFFF


class Nesting:
    """Arrays by node, filled for the elements in which a segment begins."""

    def __init__(self, segments: Segments) -> None:
        size = segments.tree.size
        self.inside = zeros(size)  # the bits of the landmarks around it
        self.depth = zeros(size)  # in boxes
        self.box = zeros(size)  # the nearest element around it that has more segments
        self.path = zeros(size)  # equal where the tags and first classes from the root are
        self.peers = zeros(size)  # how many children of its parent have its path
        self.rank = zeros(size)  # among those
        self.record = zeros(size)  # the nearest element of several segments that has two peers, or 0
        self._descend(segments)
        self._find_records(segments)

    def _descend(self, segments: Segments) -> None:
        tree = segments.tree
        numbers: dict[str, int] = {}
        control, hidden, unspoken = BIT["control"], BIT["hidden"], BIT["unspoken"]
        described = set(tree.element(0).select('[role], [aria-hidden="true"]'))
        for node in range(1, tree.size):
            if tree.flags[node] & TEXT or not segments.within(node):
                continue
            parent = tree.parent[node]
            style = tree.styles[node]
            bits = _BIT_OF_WORD.get(style.tag, 0)
            if tree.sources[node] in described:
                bits |= _BIT_OF_WORD.get(tree.element(node).attr("role") or "", 0)
                bits |= unspoken if tree.element(node).attr("aria-hidden") == "true" else 0
            bits |= control if tree.flags[node] & CONTROL else 0
            bits |= hidden if tree.flags[node] & HIDDEN else 0
            self.inside[node] = self.inside[parent] | bits
            only_wraps = segments.within(parent) == segments.within(node)
            self.box[node] = self.box[parent] if only_wraps else parent
            self.depth[node] = self.depth[parent] + (not only_wraps)
            number = numbers.setdefault(style.key, len(numbers) + 1)
            path = self.path[parent]
            self.path[node] = (path * 1_000_003 + number) & _MASK

    def _find_records(self, segments: Segments) -> None:
        tree = segments.tree
        seen = zeros(tree.size)
        for parent in range(tree.size):
            if tree.flags[parent] & TEXT or not segments.within(parent):
                continue
            is_record = self.peers[parent] >= 3 and segments.within(parent) >= 2
            self.record[parent] = parent if is_record or parent == 0 else self.record[tree.parent[parent]]
            if segments.within(parent) < 2:
                continue
            firsts: dict[int, int] = {}
            child = parent + 1
            while child < tree.end[parent]:
                if self.path[child]:
                    first = firsts.setdefault(self.path[child], child)
                    self.rank[child] = seen[first]
                    seen[first] += 1
                child = tree.end[child]
            child = parent + 1
            while child < tree.end[parent]:
                if self.path[child]:
                    self.peers[child] = seen[firsts[self.path[child]]]
                child = tree.end[child]
