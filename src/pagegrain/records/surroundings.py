# cython: infer_types=True
"""What the whole page says about the lists on it."""

from functools import lru_cache

from pagegrain.models.arithmetic import log1p, sqrt
from pagegrain.models.model import Features
from pagegrain.models.scorecard import Scorecard
from pagegrain.records.extent import Extent
from pagegrain.records.vocabulary import words
from pagegrain.sources.markup import Element
from pagegrain.tree.styles import BLOCK, DIGITS, HEADING, HIDDEN, LINK, MONEY, TEXT, Style
from pagegrain.tree.walk import Tree, zeros

LONG_TEXT = 90  # characters from which a text is running prose
_NEAR = 80  # nodes between a list and its pager or its heading
_MARGINS = frozenset(["nav", "header", "footer", "aside", "dialog", "menu"])
_TELLING_TAGS = _MARGINS | {"main", "article", "form", "details", "li", "td"}


class Surroundings:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._above: dict[int, Features] = {}
        # Each of these counts what is shown before a node. The last two leave out the margins.
        self._prose = zeros(tree.size + 1)
        self._money = zeros(tree.size + 1)
        self._chars = zeros(tree.size + 1)
        self._plain = zeros(tree.size + 1)  # outside links
        self._heading = zeros(tree.size + 1)  # the last one before a node
        self._title = -1  # the first h1 outside the margins
        self._pagers: list[int] = []
        self._scan(tree)

    def _scan(self, tree: Tree) -> None:
        prose = money = chars = plain = heading = 0
        margin_until = hidden_until = link_until = 0
        for node in range(tree.size):
            flags = tree.flags[node]
            if flags & HIDDEN:
                hidden_until = max(hidden_until, tree.end[node])
            elif node >= hidden_until:
                if flags & TEXT:
                    length = tree.chars[node]
                    parent = tree.parent[node]
                    if length >= LONG_TEXT or (tree.chars[parent] >= LONG_TEXT and tree.tag(parent) == "p"):
                        prose += length
                    elif length == 1 and flags & DIGITS and _is_pager(tree, node):
                        self._pagers.append(node)
                    money += flags & MONEY != 0
                    chars += length if node >= margin_until else 0
                    plain += length if node >= margin_until and node >= link_until else 0
                elif flags & LINK:
                    link_until = tree.end[node]
                elif flags & HEADING:
                    heading = node if tree.texts[node] else heading
                    if (
                        self._title < 0
                        and tree.texts[node]
                        and node >= margin_until
                        and tree.tag(node) == "h1"
                    ):
                        self._title = node
                elif flags & BLOCK and node >= margin_until and tree.tag(node) in _MARGINS:
                    is_outer = tree.parent[node] == 0 or tree.tag(node) != "header" or tree.texts[node] > 20
                    if is_outer and 2 * (tree.chars[node] - tree.link_chars[node]) < tree.chars[0]:
                        margin_until = tree.end[node]
            self._prose[node + 1] = prose
            self._money[node + 1] = money
            self._chars[node + 1] = chars
            self._plain[node + 1] = plain
            self._heading[node + 1] = heading

    def describe(self, card: Scorecard) -> None:
        """What is the same for all candidates."""
        tree = self._tree
        body = tree.element(0)
        head = body.parent.find("head") if isinstance(body.parent, Element) else None
        meta = head.select_one('meta[property="og:type"]') if head is not None else None
        kind = (meta.attr("content") or "").lower() if meta is not None else ""
        card.put_all(words("page", body.attr("class") or ""))
        card.put("page_size", log1p(tree.chars[0]) / 10)
        card.put("page_is_article", kind == "article")
        card.put("page_is_product", kind.endswith("product") or kind == "product.item")
        card.put("page_is_paged", len(self._pagers) > 0)
        card.put("page_has_title", self._title >= 0)

    def place(self, extent: Extent, card: Scorecard) -> None:
        """Where on the page a candidate stands, and what else is there."""
        tree = self._tree
        start = extent.start
        stop = extent.stop
        end = tree.size
        chars = max(extent.chars, 1)
        title = self._title
        prose = self._prose[stop] - self._prose[start]
        is_titled = 0 <= title < start
        card.put("share", sqrt(min(chars / max(tree.chars[0], 1), 1.0)))
        card.put("content_share", min(chars / max(self._chars[end], 1), 1.0))
        card.put("plain_share", min((chars - extent.link_chars) / max(self._plain[end], 1), 1.0))
        card.put("text_share", sqrt(min(extent.texts / max(tree.texts[0], 1), 1.0)))
        card.put("picture_share", min(extent.pictures / (tree.pictures[0] + 1), 1.0))
        card.put("money_share", (self._money[stop] - self._money[start]) / (self._money[end] + 1))
        card.put("money_before", is_titled and self._money[start] > self._money[title])
        card.put("density", min(chars / max(self._chars[stop] - self._chars[start], 1), 1.0))
        card.put("running", min(prose / chars, 1.0))
        card.put("prose_before", sqrt(min(self._prose[start] / chars, 1.0)))
        card.put("prose_after", log1p(self._prose[end] - self._prose[stop]) / 10)
        card.put("prose_elsewhere", sqrt((self._prose[end] - prose) / max(tree.chars[0], 1)))
        card.put("plain_before", log1p(self._plain[start]) / 10)
        card.put("position", self._plain[start] / max(self._plain[end], 1))
        card.put("before_title", stop <= title)
        card.put("holds_title", start <= title < stop)
        card.put("near_title", 1 - log1p(self._chars[start] - self._chars[title]) / 10 if is_titled else 0.0)
        card.put(
            "after_article",
            min((self._prose[start] - self._prose[title]) / max(1500, chars), 1.0) if is_titled else 0.0,
        )
        is_paged = False
        for pager in self._pagers:
            is_paged = is_paged or start - _NEAR < pager < start or stop <= pager < stop + _NEAR
        card.put("paged", is_paged)

    def name(self, extent: Extent, card: Scorecard) -> None:
        """The words of a candidate's boxes, its heading and its records."""
        tree = self._tree
        node = extent.sample[len(extent.sample) // 2][0]
        card.put_all(self.of_box(tree.parent[node]))
        card.put_all(self.of_heading(extent.start))
        if not tree.flags[node] & TEXT:
            card.put_all(words("record", tree.style(node).written))

    def chars_between(self, start: int, stop: int) -> int:
        return max(self._chars[stop] - self._chars[start], 0)

    def has_heading_between(self, start: int, stop: int) -> bool:
        return self._heading[stop] >= start

    def has_title_between(self, start: int, stop: int) -> bool:
        return start <= self._title < stop

    def of_heading(self, node: int) -> Features:
        """The words of the heading that stands just above a node."""
        heading = self._heading[node]
        if not heading or node - heading > _NEAR or self._tree.chars[heading] > 60:
            return {}
        if heading == self._title:
            return {"under_title": 1.0}
        return words("heading", self._tree.text(heading))

    def of_box(self, node: int) -> Features:
        """What an element and those around it are called. The result is shared: do not change it."""
        tree = self._tree
        unknown = []
        while node > 0 and node not in self._above:
            unknown.append(node)
            node = tree.parent[node]
        features = self._above[node] if node > 0 else {}
        for node in reversed(unknown):
            own = self._of_element(node)
            for name in own:
                if name not in features:
                    features = features | own
                    break
            self._above[node] = features
        return features

    def _of_element(self, node: int) -> Features:
        tree = self._tree
        element = tree.element(node)
        # A page's outer boxes carry names such as "has-sidebar", which say nothing of their parts.
        place = "box" if tree.chars[node] < 0.6 * tree.chars[0] else "frame"
        is_hidden = tree.flags[node] & HIDDEN != 0
        return _names_of(place, tree.style(node), element.attr("id"), element.attr("role"), is_hidden)


@lru_cache(maxsize=4096)
def _names_of(
    place: str, style: Style, identifier: str | None, role: str | None, is_hidden: bool
) -> Features:
    features: Features = {}
    for name in (style.written, identifier, role):
        features.update(words(place, name) if name else {})
    if style.tag in _TELLING_TAGS:
        features["in_" + style.tag] = 1.0
    return features | {"hidden": 1.0} if is_hidden else features


def _is_pager(tree: Tree, node: int) -> bool:
    """Whether a text is the link "2", after a "1"."""
    parent = tree.parent[node]
    if tree.text(node) != "2" or not (tree.flags[parent] | tree.flags[max(tree.parent[parent], 0)]) & LINK:
        return False
    for earlier in range(node - 1, max(node - 12, 0), -1):
        if tree.flags[earlier] & TEXT and tree.flags[earlier] & DIGITS:
            return tree.text(earlier).strip("[]| ") == "1"
    return False
