"""Which part of a page is its title, its price and so on, by the models "items" and "item_figures"."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from pagegrain.columns.items.parts import LONGEST_LABEL, Part, Parts
from pagegrain.models.model import Features
from pagegrain.tree.styles import CONTROL, EMPHASIS, HEADING, LINK, MONEY, TEXT
from pagegrain.values.forms import NUMBER, PRICE, form_of, has_digit, is_currency
from pagegrain.values.vocabulary import meaning_of, words_of

_FRONT_PAGE = re.compile(r"/|https?://[^/?#]+/?").fullmatch

# For each role, the fewest and the most characters that it has.
ROLES = {
    "title": (2, 250),
    "author": (3, 60),
    "price": (1, 32),
    "sku": (3, 32),
    "description": (25, 6000),
    "ingredients": (25, 6000),
    "instructions": (60, 12000),
}
# Figures are told by other signs than texts, and each kind is found better by a model of its own.
MODEL_OF = {role: "item_figures" if role in ("price", "sku") else "items" for role in ROLES}
# What the common vocabulary lacks: the roles' own words, and those for what is not the page's own.
_SAYS = {
    "ingredients": "ingredi|ingrédi|zutaten|składnik|malzeme|ингредиент|υλικ|συστατικ|材料|재료|食材",
    "instructions": r"instruc|instruç|direction|method|\bsteps?\b|pr[eé]par|zubereit|anleitung|bereiding"
    "|procedim|elaboraci|fremgang|werkwijze|przygotow|приготовлен|εκτέλεση|μέθοδος|作り方|做法|how to make",
    "sku": r"sku|\basin\b|\bmpn\b|артикул|\bref\b|r[eé]f[eé]ren[cz]|\bc[oó]d(?:e|igo|ice)?\b|\bкод"
    "|(?:product|item|article|art|artikel|prod|goods|part|model|stock) ?(?:id|no|nr|num)"
    "|編號|编号|品番|상품번호",
    "former": r"\b(?:old|was|list|regular|original|compare|strike\w*|before|rrp|msrp|uvp|retail|previous"
    r"|sav\w+|shipping|delivery|unit|per|installments?|month\w*|total|min|max|high|tax|used|through"
    r"|(?:list|old|was|regular|retail|high|max)price|priceold)\b",
    "current": r"\b(?:sale|now|current|final|special|our|offers?|actual|new|main|large|big"
    r"|(?:our|sale|low)price|pricenew)\b",
    "buying": r"add ?to ?(?:cart|bag|basket)|\bbuy|warenkorb|au panier|comprar|carrello|корзину|купить"
    "|購物車|购物车|カート|구매",
    "aside": r"\b(?:nav\w*|menu|footer|aside|sidebar|bread ?crumbs?|comments?|reviews|related|similar|share"
    r"|sharing|social|newsletter|subscribe|cookie|modal|popup|carousel|recommend\w*|upsells?|pagination"
    r"|promo|ads?)\b",
    "thing": r"\b(?:recipe|product|item|job|event|listing)\b",
    "database": r"\bid$",
    "notes": r"\b(?:notes?|tips?|nutrition\w*|equipment|faq|caption)\b",
}
_SEARCHES = {name: re.compile(pattern).search for name, pattern in _SAYS.items()}
_SYNONYMS = {"name": "title", "headline": "title", "summary": "description", "ingredient": "ingredients"}
_SYNONYMS |= dict.fromkeys(("directions", "method", "steps"), "instructions")
_WORDS = re.compile(r"\w+").findall
_FIGURE = re.compile(r"\d(?:[\d.,]|\s(?=\d{3}\b))*").findall
_CODE = re.compile(r"[A-Za-z0-9][\w./-]*(?: \w+)?", re.ASCII).fullmatch
_STATED_PRICE = re.compile(
    r"(?:json-ld|microdata|meta) (?:\w+[.:])*(?:low)?price(?::amount)?", re.I
).fullmatch
_MEASURE = re.compile(r"\d+\.\d\d?$|\d{1,4} ?(?:x ?\d|ft|inch|[cm]m|[km]?g$|ml|[gt]b)", re.IGNORECASE).match
_QUANTITY = re.compile(r"\W*[\d½¼¾⅓⅔]").match
_FLAGS = {"heading": HEADING, "link": LINK, "emphasis": EMPHASIS, "control": CONTROL}
_NOTHING: frozenset[str] = frozenset()


def role_of(name: str) -> str:
    """The role that a column's name stands for, or ""."""
    name = name.lower().removeprefix("product_")
    return name if name in ROLES else _SYNONYMS.get(name, "")


@lru_cache(maxsize=8192)
def said_by(name: str) -> frozenset[str]:
    """What a class, a key or a label says."""
    words = " ".join(words_of(name))
    said = {one for one, search in _SEARCHES.items() if search(words)}
    said |= {meaning_of(name), *map(meaning_of, words.split()[-2:])} - {""}
    if "old_price" in said or "unit_price" in said or "discount" in said:
        said.add("former")
    return frozenset(said | ({"price"} if "price" in words else set()))


def amount_in(text: str) -> str:
    """The digits of a text's only figure, the same however it is written."""
    figures = _FIGURE(text)
    if len(figures) != 1:
        return ""
    whole, cents = re.findall(r"^(.*?)(?:[.,](\d{1,2}|\d\d00))?[.,]?$", figures[0], re.DOTALL)[0]
    return f"{re.sub(r'[^0-9]', '', whole)}.{cents.rstrip('0')}"


class Scene:
    """What is known of one page's nodes, from which its parts are judged."""

    def __init__(self, parts: Parts, content: Sequence[float], others: Sequence[set[int]]) -> None:
        """`content` is each node's chance of being main content. `others` are other pages' digests."""
        self.parts, self.others = parts, others
        self.tree = tree = parts.tree
        heads = [part for one in ("h1", "h1 (2)", "h1 (3)") if (part := parts.find(one))]
        heads = [part for part in heads if not self._leads_home(part.nodes[0])]
        titles = [parts.text(part) for one in ("meta title", "meta og:title") if (part := parts.find(one))]
        self.title_words = [set(_WORDS(title.lower())) for title in titles]
        head = max(heads, key=lambda part: max(self._in_title(parts.text(part))), default=None)
        self.head = head.nodes[0] if head else -1
        self.said = [_NOTHING] * tree.size
        self.aside = [0] * tree.size  # how many of the boxes around a node are not the item's own
        self.cards = [0] * tree.size  # how many of them are one of several alike
        self.struck = [False] * tree.size
        self._read_nodes()
        self.saying: dict[str, list[int]] = {}
        for node, said in enumerate(self.said):
            for name in said:
                self.saying.setdefault(name, []).append(node)
        self.headings = [node for node in range(tree.size) if tree.flags[node] & HEADING and tree.texts[node]]
        sizes = [(node, tree.chars[node]) for node in parts.texts]
        self._chars = [0, *accumulate(size for _, size in sizes)]
        self._content = [0, *accumulate(size * content[node] for node, size in sizes)]
        self._shared = [0, *accumulate(size * self.sharing(node) for node, size in sizes)]
        self.texts = {part: parts.text(part) for part in parts.all if self.chars(part) <= 12000}
        self._elements = {part.nodes[0]: part for part in self.texts if part.shape == "element"}
        self._shares: dict[Part, tuple[float, float]] = {}
        self._echoes: dict[str, Counter[str]] = {}  # for each short text and each amount, its shapes
        for part, text in self.texts.items():
            if len(text) <= 60 and not part.is_list:
                for key in {text.lower(), amount_in(text) if self._is_price(part, text) else ""} - {""}:
                    self._echoes.setdefault(key, Counter())[part.shape] += 1
        self._prices = sorted(
            {
                (self.order(part.nodes[0]), float(amount_in(text)[:20]), self._is_former(part))
                for part, text in self.texts.items()
                if part.nodes and self._could_be("price", part, text) and not self.aside[part.nodes[0]]
            }
        )
        stated = [text for one, text in self.texts.items() if not one.nodes and _STATED_PRICE(one.spots[0])]
        self._stated = {float(amount[:20]) for amount in map(amount_in, stated) if amount} - {0}
        self._former = {amount for _, amount, is_former in self._prices if is_former}
        summary = parts.find("meta description") or parts.find("meta og:description")
        self._opening = opening = parts.text(summary) if summary else ""
        self._summary = set(_WORDS(opening.lower()))
        longer = [node for node in parts.texts if tree.chars[node] > len(opening) + 10 > 50]
        self._is_summary_cut = any(tree.text(node).startswith(opening[:40]) for node in longer)
        site = parts.find("meta og:site_name")
        self._site = parts.text(site).lower() if site else ""
        self._address = " ".join(text.lower() for one, text in self.texts.items() if one.shape == "address")

    def _read_nodes(self) -> None:
        tree = self.tree
        like = Counter([(tree.parent[node], tree.styles[node].key) for node in range(tree.size)])
        for node in range(1, tree.size):
            parent, style = tree.parent[node], tree.styles[node]
            self.aside[node], self.cards[node] = self.aside[parent], self.cards[parent]
            self.struck[node] = self.struck[parent] or style.tag in ("del", "s", "strike")
            if tree.flags[node] & TEXT:
                if tree.chars[node] <= LONGEST_LABEL:
                    self.said[node] = said_by(tree.text(node)) - {"aside"}
            elif tree.chars[node] or tree.pictures[node]:
                names = [*style.classes[:6], *map(tree.element(node).attr, ("id", "itemprop", "data-testid"))]
                names += [style.tag] * (style.tag in ("nav", "footer", "aside"))
                said = self.said[node] = _NOTHING.union(*[said_by(name) for name in names if name])
                if not node <= self.head < tree.end[node] and 2 * tree.chars[node] < tree.chars[0]:
                    self.aside[node] += "aside" in said
                    is_card = tree.texts[node] + tree.pictures[node] > 1 and like[parent, style.key] > 2
                    self.cards[node] += is_card and bool(tree.link_chars[node] or tree.pictures[node])

    def _leads_home(self, node: int) -> bool:
        """Whether a node's text is a link to the front page, as the site's name is."""
        tree = self.tree
        near = [tree.parent[node], *range(node, min(tree.end[node], node + 4))]
        links = [
            one for one in near if one > 0 and tree.flags[one] & LINK and tree.chars[one] >= tree.chars[node]
        ]
        return any([_FRONT_PAGE(tree.element(link).attr("href") or "") for link in links])

    def chars(self, part: Part) -> int:
        return sum(map(len, part.given)) or sum([self.tree.chars[node] for node in part.nodes])

    def sharing(self, node: int) -> float:
        """The share of the other pages that have a node's text."""
        return sum([self.tree.digest[node] in other for other in self.others]) / max(len(self.others), 1)

    def shares(self, part: Part) -> tuple[float, float]:
        """How much of a part's text is main content, and how much is the template's."""
        if known := self._shares.get(part):
            return known
        spans = [(self.order(node), self.order(self.tree.end[node])) for node in part.nodes]
        chars, content, shared = (
            sum([sums[stop] - sums[start] for start, stop in spans])
            for sums in (self._chars, self._content, self._shared)
        )
        return self._shares.setdefault(part, (content / max(chars, 1), shared / max(chars, 1)))

    def order(self, node: int) -> int:
        """How many texts come before a node."""
        return bisect_left(self.parts.texts, node)

    def candidates(self, roles: Sequence[str]) -> Iterator[tuple[str, Part, Features]]:
        """Each part that could have one of the roles, with what speaks for and against it."""
        earlier: Counter[str] = Counter()
        placed = sorted(self.texts.items(), key=lambda pair: pair[0].nodes[0] if pair[0].nodes else 0)
        for part, text in placed:
            if not (possible := [role for role in roles if self._could_be(role, part, text)]):
                continue
            common, said = self._features(part, text)
            for role in possible:
                features = common | {f"is {role}": 1.0}
                for where, names in said.items():
                    if names:
                        features[f"{where} says it"] = role in names
                        features[f"{where} says another"] = role not in names and not names.isdisjoint(ROLES)
                if part.nodes:
                    self._add_distances(features, part, role)
                is_said = any(role in said.get(where, ()) for where in ("class", "label", "key"))
                features["name says it"] = is_said
                features["near says it"] = (
                    is_said or role in said.get("before", ()) or role in said.get("parent", ())
                )
                if is_said and not common.get("aside"):
                    kind = f"{role} {'markup' if part.nodes else part.shape}"
                    features["earlier said"] = earlier[kind] + 1
                    earlier[kind] += 1
                if role == "price":
                    self._add_echoes(features, amount_in(text))
                    self._add_rivals(features, part, float(amount_in(text)[:20]))
                elif role in ("sku", "author", "title"):
                    self._add_echoes(features, text.lower())
                yield role, part, features

    def _is_price(self, part: Part, text: str) -> bool:
        if not part.nodes:
            return (
                "price" in said_by(part.label) and has_digit(text) and "highprice" not in part.label.lower()
            )
        node = part.nodes[0]
        if text[:1].isdigit() and form_of(text) == NUMBER and self._has_currency(part):
            return True
        near = (part.label and said_by(part.label)) or self.said[node] | self.said[self.tree.parent[node]]
        if not has_digit(text) or "salary" in near:
            return False
        form = form_of(text)
        # Words with a figure in them, such as a title, are no price for standing beside one.
        is_money = self.tree.holds[self.tree.parent[node] if form == NUMBER else node] & MONEY
        return form == PRICE or "price" in near or bool(is_money)

    def with_currency(self, part: Part) -> Part:
        """The box that adds only its currency to a bare amount, or else the part itself."""
        text = self.texts[part]
        if part.shape in ("element", "text") and form_of(text) == NUMBER:
            for node in self.tree.ancestors(part.nodes[0]):
                if self.tree.chars[node] > len(text) + 4:
                    break
                if (box := self._elements.get(node)) and form_of(self.texts[box]) == PRICE:
                    return box if amount_in(self.texts[box]) == amount_in(text) else part
        return part

    def _has_currency(self, part: Part) -> bool:
        """Whether the text after a part is only a currency."""
        start = self.order(self.tree.end[part.nodes[-1]])
        after = self.parts.texts[start : start + 1]
        return any(self.tree.chars[node] < 5 and is_currency(self.tree.text(node)) for node in after)

    def _could_be(self, role: str, part: Part, text: str) -> bool:
        least, most = ROLES[role]
        if not least <= len(text) <= most or part.shape[0] == "@" or (part.is_list and most < 1000):
            return False
        if role == "price":
            return self._is_price(part, text) and amount_in(text).strip("0.") != ""
        if role == "sku":
            is_named = part.nodes or part.shape == "address" or said_by(part.label) & {"sku", "id"}
            is_figure = _MEASURE(text) or "price" in said_by(part.label)
            return bool(is_named and has_digit(text) and _CODE(text) and not is_figure)
        if not part.nodes:
            return part.shape == "meta" and role in said_by(part.label) and role != "title"
        node = part.nodes[0]
        tree = self.tree
        if self.aside[node] > 1:
            return False
        if role == "author":
            if text.count(" ") > 5 or has_digit(text) or text.islower():
                return False
            return self._is_near(role, node, 3) or 0 <= self.order(node) - self.order(self.head) < 12
        content, shared = self.shares(part)
        if shared > 0.9:
            return False
        if role == "title":
            if self._leads_home(node):
                return False
            is_set_off = (
                (tree.holds[node] | tree.flags[tree.parent[node]]) & HEADING
                or role in self.said[node]
                or self._in_title(text)[1] > 0.3
            )
            return part.shape in ("element", "text") and tree.texts[node] < 5 and bool(is_set_off)
        if sum([tree.link_chars[one] for one in part.nodes]) > 0.8 * len(text):
            return False
        if role == "description":
            return len(text) > 50 or self._is_near(role, node, 1)
        is_long = len(part.nodes) > 1 or tree.texts[node] > 1 or len(text) > 200
        return is_long and (content > 0.1 or self._is_near(role, node, 10))

    def _is_near(self, role: str, node: int, texts: int) -> bool:
        """Whether a class or a label says the role in a node, or at most so many texts before it."""
        saying = self.saying.get(role, [])
        before = bisect_left(saying, self.tree.end[node])
        return before > 0 and self.order(node) - self.order(saying[before - 1]) <= texts

    def _is_former(self, part: Part) -> bool:
        text = self.parts.texts[min(self.order(part.nodes[0]), len(self.parts.texts) - 1)]
        said = said_by(part.label) | self.said[part.nodes[0]] | self.said[self.tree.parent[text]]
        return self.struck[text] or ("former" in said and "current" not in said)

    def _add_rivals(self, features: Features, part: Part, amount: float) -> None:
        """How a price stands among the page's others."""
        features["former somewhere"] = amount in self._former
        features["is stated"] = (amount in self._stated) * 2 - 1 if self._stated else 0
        if not part.nodes:
            features["is shown"] = any(amount == other for _, other, _ in self._prices[:300])
            return
        order, head = self.order(part.nodes[0]), self.order(self.head)
        features["letters"] = sum(map(str.isalpha, self.texts[part]))
        features["has currency"] = form_of(self.texts[part]) == PRICE or self._has_currency(part)
        start, at, stop = (bisect_left(self._prices, (one,)) for one in (order - 6, order, order + 7))
        near = [other for _, other, _ in self._prices[start:stop]]
        features["dearer beside"] = any(amount < other < 3 * amount for other in near)
        features["cheaper beside"] = any(0.55 * amount < other < amount for other in near)
        first = bisect_left(self._prices, (head,))
        between = self._prices[min(first, at) : max(first, at)][:50]
        features["prices from head"] = len({one for _, one, former in between if not former} - {amount})
        buttons = self.saying.get("buying", [])[:30]
        features["from button"] = min([abs(self.order(one) - order) for one in buttons], default=999)
        features["texts from head"] = abs(order - head)

    def _in_title(self, text: str) -> tuple[float, float]:
        words = set(_WORDS(text.lower()))
        shared = [(len(words & title), len(title)) for title in self.title_words if title and words]
        return max([(both / len(words), both / size) for both, size in shared], default=(0.0, 0.0))

    def _features(self, part: Part, text: str) -> tuple[Features, dict[str, frozenset[str]]]:
        words = _WORDS(text[:600].lower())
        start = text[:200]
        features: Features = {
            f"shape {part.shape}": 1,
            "alone": not self.others,
            "chars": len(text),
            "form": form_of(text),
            "digits": sum(map(str.isdigit, start)) / len(start),
            "capitals": sum(map(str.isupper, start)) / (start.count(" ") + 1),
            "words": text.count(" ") + 1,
            "stops": (text.count(". ") + text.endswith(".")) / len(text),
            "ends sentence": text[-1] in ".!?",
            "in summary": len(self._summary.intersection(words)) / max(len(set(words)), 1),
            "of summary": len(self._summary.intersection(words)) / max(len(self._summary), 1),
            "opens like summary": len(text) > 40 and text[:40] == self._opening[:40] and bool(part.nodes),
            "is cut short": part.shape == "meta" and (self._is_summary_cut or text.endswith(("…", "..."))),
            "like": min([self.parts.counts.get(one, 9) for one in part.spots if one[0] != "/"], default=9),
            "in address": len(text) > 3 and text.lower() in self._address,
        }
        if len(text) < 300:
            features["in title"], features["of title"] = self._in_title(text)
            features["is head"] = bool(part.nodes) and part.nodes[0] == self.head
            features["names site"] = text.lower() == self._site
            features["page cooks"] = "ingredients" in self.saying
        said = {"label" if part.nodes else "key": said_by(part.label)}
        if part.nodes:
            said |= self._add_markup(features, part)
        for where, names in said.items():
            for name in names & {"former", "current", "notes", "thing", "database", "id", "date", "text"}:
                features[f"{where} says {name}"] = 1
        near = [features.get(f"{where} says former", 0) for where in ("class", "label", "key", "before")]
        features["near says former"] = max(features.get("struck", 0), *near)
        return features, said

    def _add_markup(self, features: Features, part: Part) -> dict[str, frozenset[str]]:
        tree, texts = self.tree, self.parts.texts
        node, stop = part.nodes[0], tree.end[part.nodes[-1]]
        first, last = min(self.order(node), len(texts) - 1), self.order(stop) - 1
        chain = [one for one in tree.ancestors(texts[first]) if tree.chars[one] <= tree.chars[node] + 2]
        chain = [one for one in chain if tree.chars[one] >= 0.8 * tree.chars[node]] or [node]
        outer = tree.ancestors(chain[-1])
        for one in chain:
            features[f"tag {tree.tag(one)}"] = 1
            features.update({f"in {name}": 1 for name, flag in _FLAGS.items() if tree.flags[one] & flag})
        chars = max(sum([tree.chars[one] for one in part.nodes]), 1)
        heading = bisect_left(self.headings, node)
        features["content"], features["template"] = self.shares(part)
        features.update(
            aside=self.aside[node],
            cards=self.cards[node],
            struck=self.struck[texts[first]],
            within_heading=any(tree.flags[one] & HEADING for one in [*chain, *outer[:3]]),
            hidden=bool(self.parts.veil[node]),
            nodes=len(part.nodes),
            texts=last - first + 1,
            links=sum([tree.link_chars[one] for one in part.nodes]) / chars,
            pictures=sum([tree.pictures[one] for one in part.nodes]),
            headings=bisect_left(self.headings, stop) - heading,
            position=first / len(texts),
            from_head=first - self.order(self.head) if self.head >= 0 else -999,
            steps_to_head=sum([not one <= self.head < tree.end[one] for one in outer]),
            of_parent=chars / max(tree.chars[outer[0]], 1) if outer else 1,
            first_is_template=self.sharing(texts[first]),
            last_is_template=self.sharing(texts[last]),
            before_is_template=self.sharing(texts[first - 1]),
            after_is_template=self.sharing(texts[min(last + 1, len(texts) - 1)]),
        )
        if last > first:
            items = [tree.text(one) for one in (part.nodes if part.is_list else texts[first : last + 1])[:30]]
            features["item chars"] = sum(map(len, items)) / len(items)
            features["quantities"] = sum([bool(_QUANTITY(item)) for item in items]) / len(items)
            features["sentences"] = sum([item[-1:] in ".!" for item in items]) / len(items)
            features["unbroken"] = chars / max(self._chars[last + 1] - self._chars[first], 1)
        above = self.headings[heading - 1] if heading else 0
        features["from heading"] = first - self.order(above)
        inside = [one for one in self.headings[heading : heading + 20] if one < stop and one not in chain]
        return {
            "class": _NOTHING.union(*[self.said[one] for one in chain]),
            "parent": _NOTHING.union(*[self.said[one] for one in outer[:2]]),
            "before": self.said[texts[first - 1]],
            "start": self.said[texts[first]] if last > first else _NOTHING,
            "after": self.said[texts[min(last + 1, len(texts) - 1)]],
            "heading": said_by(tree.text(above)[:60]) if heading else _NOTHING,
            "inner heading": _NOTHING.union(*[said_by(tree.text(one)[:60]) for one in inside]),
        }

    def _add_distances(self, features: Features, part: Part, role: str) -> None:
        tree, saying = self.tree, self.saying.get(role, [])
        node = part.nodes[0]
        start, stop = bisect_left(saying, node), bisect_left(saying, tree.end[part.nodes[-1]])
        features["said inside"] = stop - start
        features["said on page"] = len(saying)
        features["of those said"] = (stop - start) / max(len(saying), 1)
        features["since said"] = self.order(node) - self.order(saying[start - 1]) if start else 999
        box = next((one for one in tree.ancestors(node) if role in self.said[one]), None)
        if box is not None:
            features["of box that says it"] = self.chars(part) / max(tree.chars[box], 1)

    def _add_echoes(self, features: Features, key: str) -> None:
        shapes = self._echoes.get(key, Counter())
        features.update({f"also {shape}": count for shape, count in shapes.items()})
        features["also shapes"] = len(shapes)
