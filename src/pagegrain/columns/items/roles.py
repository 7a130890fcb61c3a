"""Which part of a page is its title, its price and so on, by the model "items"."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from pagegrain.columns.items.parts import LONGEST_LABEL, Part, Parts
from pagegrain.models.model import Features
from pagegrain.tree.styles import CONTROL, EMPHASIS, HEADING, LINK, MONEY, TEXT
from pagegrain.values.forms import PRICE, form_of, has_digit
from pagegrain.values.vocabulary import meaning_of, words_of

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
# What the common vocabulary lacks: the roles' own words, and those for what is not the page's own.
_SAYS = {
    "ingredients": "ingredi|ingrédi|zutaten|składnik|malzeme|ингредиент|υλικ|συστατικ|材料|재료|食材",
    "instructions": r"instruc|instruç|direction|method|\bsteps?\b|pr[eé]par|zubereit|anleitung|bereiding"
    "|procedim|elaboraci|fremgang|werkwijze|przygotow|приготовлен|εκτέλεση|μέθοδος|作り方|做法|how to make",
    "sku": r"sku|\basin\b|\bmpn\b|артикул|\bref\b|r[eé]f[eé]ren[cz]|\bc[oó]d(?:e|igo|ice)?\b|\bкод|編號|编号|品番"
    r"|(?:product|item|article|art|artikel|prod|goods|part|model|stock) ?(?:id|no|nr|num)|상품번호",
    "former": r"\b(?:old|was|list|regular|original|compare|strike\w*|before|rrp|msrp|uvp|retail|previous|sav\w+"
    r"|shipping|delivery|unit|per|installments?|month\w*|total|min|max|high|tax)\b",
    "current": r"\b(?:sale|now|current|final|special|our|offers?|actual|new|main|buy\w*)\b",
    "aside": r"\b(?:nav\w*|menu|footer|aside|sidebar|bread ?crumbs?|comments?|reviews|related|similar|share|sharing"
    r"|social|newsletter|subscribe|cookies?|modal|popup|carousel|recommend\w*|upsells?|pagination|promo|ads?)\b",
    "notes": r"\b(?:notes?|tips?|nutrition\w*|equipment|faq|caption)\b",
}
_SEARCHES = {name: re.compile(pattern).search for name, pattern in _SAYS.items()}
_SYNONYMS = {"name": "title", "headline": "title", "summary": "description", "ingredient": "ingredients"}
_SYNONYMS |= dict.fromkeys(("directions", "method", "steps"), "instructions")
_WORDS = re.compile(r"\w+").findall
_FIGURE = re.compile(r"\d(?:[\d.,]|\s(?=\d{3}\b))*").findall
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
    return frozenset(said | {meaning_of(name), *map(meaning_of, words.split()[-2:])} - {""})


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
        self._echoes: dict[str, Counter[str]] = {}  # for each short text and each amount, its shapes
        for part, text in self.texts.items():
            if len(text) <= 60 and not part.is_list:
                for key in {text.lower(), amount_in(text) if self._is_price(part, text) else ""} - {""}:
                    self._echoes.setdefault(key, Counter())[part.shape] += 1
        summary = parts.find("meta description") or parts.find("meta og:description")
        self._summary = set(_WORDS(parts.text(summary).lower())) if summary else set()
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
                    is_card = tree.texts[node] > 1 and like[parent, style.key] > 2
                    self.cards[node] += is_card and bool(tree.link_chars[node] or tree.pictures[node])

    def chars(self, part: Part) -> int:
        return sum(map(len, part.given)) or sum([self.tree.chars[node] for node in part.nodes])

    def sharing(self, node: int) -> float:
        """The share of the other pages that have a node's text."""
        return sum([self.tree.digest[node] in other for other in self.others]) / max(len(self.others), 1)

    def shares(self, part: Part) -> tuple[float, float]:
        """How much of a part's text is main content, and how much is the template's."""
        spans = [(self.order(node), self.order(self.tree.end[node])) for node in part.nodes]
        chars, content, shared = (
            sum([sums[stop] - sums[start] for start, stop in spans])
            for sums in (self._chars, self._content, self._shared)
        )
        return content / max(chars, 1), shared / max(chars, 1)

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
                if is_said and not common.get("aside"):
                    kind = f"{role} {'markup' if part.nodes else part.shape}"
                    features["earlier said"] = earlier[kind] + 1
                    earlier[kind] += 1
                if role == "price":
                    self._add_echoes(features, amount_in(text))
                elif role in ("sku", "author", "title"):
                    self._add_echoes(features, text.lower())
                yield role, part, features

    def _is_price(self, part: Part, text: str) -> bool:
        if not part.nodes:
            return "price" in said_by(part.label) and has_digit(text)
        node = part.nodes[0]
        near = (part.label and said_by(part.label)) or self.said[node] | self.said[self.tree.parent[node]]
        return has_digit(text) and (
            form_of(text) == PRICE or "price" in near or bool(self.tree.holds[self.tree.parent[node]] & MONEY)
        )

    def _could_be(self, role: str, part: Part, text: str) -> bool:
        least, most = ROLES[role]
        if not least <= len(text) <= most or part.shape[0] == "@" or (part.is_list and most < 1000):
            return False
        if role == "price":
            return self._is_price(part, text) and amount_in(text).strip("0.") != ""
        if role == "sku":
            return has_digit(text) and text.count(" ") < 2 and form_of(text) != PRICE
        if not part.nodes:
            return part.shape == "meta" and role in said_by(part.label)
        node = part.nodes[0]
        if role == "author":
            return text.count(" ") < 6 and not has_digit(text) and not text.islower() and self.aside[node] < 2
        if self.aside[node] > 1 or self.shares(part)[1] > 0.9:
            return False
        if role == "title":
            return part.shape in ("element", "text") and self.tree.texts[node] < 5
        return role == "description" or len(part.nodes) > 1 or self.tree.texts[node] > 1 or len(text) > 200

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
            "like": min([self.parts.counts.get(one, 9) for one in part.spots if one[0] != "/"], default=9),
            "in address": len(text) > 3 and text.lower() in self._address,
        }
        features["in title"], features["of title"] = self._in_title(text[:300])
        said = {"label" if part.nodes else "key": said_by(part.label)}
        if part.nodes:
            said |= self._add_markup(features, part)
        for where, names in said.items():
            for name in names & {"former", "current", "notes", "id", "date", "text"}:
                features[f"{where} says {name}"] = 1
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
