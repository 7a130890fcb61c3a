"""Which spots of a template hold an item's own values. What the pages share is set aside."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pagegrain.columns.items.parts import Part
from pagegrain.columns.items.roles import MODEL_OF, ROLES, Scene, role_of, said_by
from pagegrain.columns.items.statements import is_general, name_for
from pagegrain.columns.requests.transcript import is_same_address, squeezed
from pagegrain.models.model import model
from pagegrain.tree.styles import BLOCK, COLON, CONTROL, FIELD, HEADING, LINK, TEXT
from pagegrain.values.vocabulary import MEANINGS, words_of

LIKELY = 0.2  # the chance from which a part has a role
POSSIBLE = 0.03  # the same, once a user has said that the pages have it
MOST_FINDS = 100
ROOM = 18  # columns, from which a text that the page neither labels nor names gets none
_LISTS = ("ingredients", "instructions")
_OF_A_POST = re.compile(r"date_published|date_modified|image|keywords|article_section|rating_\w+").fullmatch
_OF_THE_SHOP = re.compile(r"shippingDetails|hasMerchantReturnPolicy").search
_MOST_OFFERED = 1000
_JUDGED = 8  # pages, of those that are learned from
_MOST_SPOTS = 4
_LONGEST_FACT = 300
_STATED = ("json-ld", "microdata", "data")
_META = re.compile(
    r"description|og:image|article:(?:published_time|section)|(?:product|og):(?:price:|brand|avail).*|itemprop:.+"
).fullmatch
_NO_LABEL = re.compile(r"^\W|^\w+ \d\d?$|[?!]$| \w{4,}\.$|\w{3}\. [A-Z]|(?: \S+){5}").search
_BADGE = re.compile(r"[\w %-]{2,16}!?").fullmatch
_DOCUMENT = re.compile(r"\.(?:pdf|docx?|xlsx?|csv|zip|epub)(?:$|\?)", re.IGNORECASE).search
_PLAIN_LINK = re.compile(r"(?:https?://|mailto:(?!\?)|tel:)[^?]*").fullmatch


@dataclass(slots=True, eq=False)
class Find:
    """One field of the template."""

    spots: list[str]  # the first that a page has counts
    parts: list[Part | None]  # by page
    name: str = ""  # its role, or what the page calls it
    role: str = ""
    is_wanted: bool = True  # whether it gets a column unasked

    @property
    def first(self) -> tuple[int, Part]:
        return next((page, part) for page, part in enumerate(self.parts) if part)


class Chooser:
    def __init__(self, scenes: Sequence[Scene]) -> None:
        self.scenes = scenes
        self.finds: list[Find] = []
        self._taken: list[set[int]] = [set() for _ in scenes]  # the nodes of wanted finds
        self._cells: set[tuple[str, ...]] = set()
        self._pages = Counter([spot for scene in scenes for spot in scene.parts.at])  # that have each spot
        links = Counter([_host(one.given[0]) for one in scenes[0].parts.all if one.shape == "@href"])
        home = _host(scenes[0].parts.page.resolver.absolute("/"))
        self._homes = {home} if home else {host for host, count in links.most_common(1) if host and count > 3}

    def choose(self, asked: Sequence[str], example: Mapping[str, str]) -> list[Find]:
        """`asked` are the roles that a user named. An earlier find keeps its text from later ones."""
        for text in example.values():
            self._add_example(text)
        # What a page's data says of the page or the post, and not of a thing, comes last.
        stated = [(spot, _name(part.label), scene) for spot, part, scene in self._of_shapes(_STATED)]
        general = [(spot, name) for spot, name, scene in stated if is_general(scene.parts, spot)]
        specific = [(spot, name) for spot, name, _ in stated if (spot, name) not in general]
        chances = self.chances()
        for role in ROLES:
            sure, last = (
                [one for one, name in some if role_of(name) == role][:1] for some in (specific, general)
            )
            has_heading = self._pages["h1"] and self._varies("h1")
            is_sought = not has_heading if role == "title" else role in asked
            least = POSSIBLE if is_sought else LIKELY / 2 if role in _LISTS else LIKELY
            if role in ("price", "sku"):  # The model has learned when to believe the data.
                sure, least = [], LIKELY
            elif role == "title" and not sure and last and self._is_a_heading(last[0]):
                sure = last
            elif role == "author":
                least = max(least, LIKELY / 2)
            self._add_role(role, chances[role], least, sure, last)
        self._add_facts()
        self._add_sections()
        self._add_stated(specific)
        for role in ("title", "description"):  # A post and the thing in it often have one each.
            if (second := self._likeliest(chances[role], True)) and second[1] > LIKELY / 2:
                self._add(second[0], f"{role}_2" if any(one.role == role for one in self.finds) else role)
        self._add_main_text()
        metas = [(spot, part.label) for spot, part, _ in self._of_shapes(("meta",)) if _META(part.label)]
        metas = [(spot, name_for(key)) for spot, key in metas if not (stated and "itemprop" in key)]
        self._add_stated([(spot, name) for spot, name in metas if name == "image"])
        self._add_unlabelled()
        self._add_stated([(spot, name) for spot, name in general if _OF_A_POST(name)] + metas, is_extra=True)
        return self.finds

    def _add_stated(self, statements: list[tuple[str, str]], is_extra: bool = False) -> None:
        for spot, name in statements:
            name = "date_published" if name == "published_time" else name
            if not any(find.role == role_of(name) != "" for find in self.finds):
                is_own = self._varies(spot) or not (is_extra or spot.startswith(("data", "meta")))
                is_own = is_own and not _OF_THE_SHOP(spot)
                self._add(spot, name, is_own and (not is_extra or self._has_room()))

    def _is_a_heading(self, spot: str) -> bool:
        """Whether each page shows what its data says as a heading."""
        return all(
            any(scene.tree.text(node) == text for node in scene.headings[:50])
            for scene, text in zip(self.scenes, self._cells_of(self._parts([spot])), strict=True)
        )

    def _has_room(self) -> bool:
        return sum([find.is_wanted for find in self.finds]) < ROOM

    def chances(self) -> dict[str, list[dict[Part, float]]]:
        """For each role and each judged page, the parts that might have it."""
        judged = self.scenes[:_JUDGED]
        found: dict[str, list[dict[Part, float]]] = {role: [{} for _ in judged] for role in ROLES}
        for page, scene in enumerate(judged):
            for role, part, features in scene.candidates(list(ROLES)):
                if (chance := model(MODEL_OF[role]).chance(features)) > 0.002:
                    whole = scene.with_currency(part) if role == "price" else part
                    found[role][page][whole] = max(chance, found[role][page].get(whole, 0.0))
        return found

    def _add_role(
        self, role: str, chances: list[dict[Part, float]], least: float, sure: list[str], last: list[str]
    ) -> None:
        """The spot that is likeliest on all pages together, and then others for the pages that lack it."""
        spots = list(sure)
        if role in ("author", "description"):  # On a page that has none, the title is the nearest thing.
            chances = [
                {part: chance for part, chance in own.items() if self._is_free(page, part)}
                for page, own in enumerate(chances)
            ]
        while len(spots) < _MOST_SPOTS:
            lacking = [{} if part else own for own, part in zip(chances, self._parts(spots), strict=False)]
            best = self._likeliest(lacking)
            if best is None or best[1] < least:
                break
            spots.append(best[0])
        if not spots and role == "title":
            known = [one for one in ("h1", *last, "meta og:title", "meta title") if self._pages[one]]
            spots = [one for one in known if self._varies(one) or one == known[-1] == "h1"][:1]
        spots = spots or last
        if spots:
            find = Find(spots, self._parts(spots), role, role)
            if role in _LISTS:
                find.spots = [self._as_list(spot) for spot in spots]
                find.parts = self._parts(find.spots)
            self._keep(find)

    def _likeliest(
        self, chances: list[dict[Part, float]], is_second: bool = False
    ) -> tuple[str, float] | None:
        """A spot with its mean chance, on the pages that have it or else on half of them."""
        totals: dict[str, float] = defaultdict(float)
        for page, own in enumerate(chances):
            for part, chance in own.items():
                if not is_second or self._is_free(page, part):
                    for spot in part.spots:
                        totals[spot] += chance
                        totals[f"every {spot}"] += (
                            chance * (self.scenes[page].parts.counts.get(spot) == 1) * 0.99
                        )
        if not totals:
            return None
        best = max(totals, key=lambda spot: (totals[spot] * self._trust(spot), spot))
        pages = [scene for scene, own in zip(self.scenes, chances, strict=False) if own]
        return best, totals[best] / max(sum([bool(one.parts.find(best)) for one in pages]), len(pages) / 2)

    def _is_free(self, page: int, part: Part) -> bool:
        """Whether no column has a part's text yet."""
        scene = self.scenes[page]
        is_copy = any(cells[page] == scene.texts[part] for cells in self._cells)
        return not is_copy and self._taken[page].isdisjoint(self._texts_in(scene, part))

    def _as_list(self, spot: str) -> str:
        """The spot of a box's items, if they are nearly all that it holds."""
        for items in (f"{spot} li", f"{spot} p"):
            pairs = zip(
                self._cells_of(self._parts([items])), self._cells_of(self._parts([spot])), strict=True
            )
            if all(0.85 * len(outer) <= len(inner) <= len(outer) + 20 for inner, outer in pairs):
                return items
        return spot

    def _trust(self, spot: str) -> float:
        """How likely a spot is to mean the same on a page that has not been seen."""
        if spot.startswith(("/", "every /")):
            return 0.8
        most = max([scene.parts.counts.get(spot, 0) for scene in self.scenes])
        return (
            (0.99 if most > 1 else 1.0 if most else 0.9)
            - 0.03 * (") " in spot or "…" in spot)
            - len(spot) / 1e5
        )

    def _add_facts(self) -> None:
        """What follows a label. One that never varies is the template's, unless it is among some that do."""
        facts = list(self._of_shapes(("marked", "paired", "loose")))
        own = {
            spot: (scene, scene.parts.box_of(part))
            for spot, part, scene in facts
            if self._is_fact(spot, part, scene)
        }
        lively = {box for spot, box in own.items() if self._varies(spot)}
        for spot, part, scene in facts:
            is_rare = part.shape == "marked" and (scene, scene.parts.box_of(part)) in lively
            is_rare = is_rare and not (part.given and self._is_headline(scene, part.nodes[0]))
            is_rare = (
                is_rare and not _NO_LABEL(part.label) and len(self.scenes) < 4 and self._is_plain(part, scene)
            )
            if scene.chars(part) <= _LONGEST_FACT and (part.shape != "loose" or self._is_usual(spot, 0.5)):
                self._add(spot, part.label, own.get(spot) in lively or is_rare)

    def _is_fact(self, spot: str, part: Part, scene: Scene) -> bool:
        node = part.nodes[0]
        if (
            part.shape == "loose"
            or scene.aside[node]
            or scene.parts.counts[spot] > 2
            or _NO_LABEL(part.label)
        ):
            return False
        if part.label == scene.parts.text(part):
            return False
        if (
            part.given
            and self._is_headline(scene, node)
            and not (self._pages[spot] > 1 and self._varies(spot))
        ):
            return False
        if scene.tree.holds[scene.tree.parent[node]] & FIELD and not self._varies(spot):
            return False
        if len(self.scenes) == 1:
            return (part.shape == "marked" or scene.tree.tag(node) == "td") and self._is_plain(part, scene)
        if not self._is_plain(part, scene):  # Two writers may well start a sentence alike.
            return self._is_usual(spot, 0.8) and (len(self.scenes) > 2 or scene.shares(part)[0] < 0.5)
        return self._is_usual(spot, 0.1 if part.shape == "marked" else 0.3)

    def _is_headline(self, scene: Scene, node: int) -> bool:
        """Whether a text is in a heading or a link, where a colon mostly parts a title from its subtitle."""
        return any(scene.tree.flags[one] & (HEADING | LINK) for one in scene.tree.ancestors(node)[:3])

    def _is_plain(self, part: Part, scene: Scene) -> bool:
        """Whether a value is a few words, or in a table."""
        text = scene.parts.text(part)
        is_brief = text.count(" ") < 8 and not (text[-1] in ".!?" and text.count(" ") > 2)
        return is_brief or scene.tree.tag(part.nodes[0]) in ("td", "dd")

    def _is_usual(self, spot: str, share: float) -> bool:
        return self._pages[spot] >= max(min(2, len(self.scenes)), share * len(self.scenes))

    def _add_sections(self) -> None:
        for spot, part, scene in self._of_shapes(("section",)):
            if self._is_usual(spot, 0.5) and not part.nodes[0] > scene.head >= part.nodes[0] - 3:
                is_own = len(self.scenes) > 1 and self._varies(spot) and not self._is_cards(scene, part)
                is_own = is_own and not part.label[-1].isdigit()
                items = self._as_list(spot)
                self._add(items if items.endswith(" li") else spot, part.label, is_own)

    def _is_cards(self, scene: Scene, part: Part) -> bool:
        tree = scene.tree
        inner = [one for node in part.nodes for one in range(node, tree.end[node]) if tree.flags[one] & TEXT]
        foreign = sum([tree.chars[one] for one in inner if scene.aside[one] or scene.cards[one]])
        links = sum([tree.link_chars[node] for node in part.nodes])
        return max(foreign, links) > 0.5 * scene.chars(part) or scene.shares(part)[1] > 0.5

    def _add_main_text(self) -> None:
        """The box with the most content that no column has yet, and the least of anything else."""
        totals: dict[str, float] = defaultdict(float)
        for scene, taken in zip(self.scenes[:_JUDGED], self._taken, strict=False):
            for part in scene.parts.all:
                if part.shape in ("element", "items") and (chars := scene.chars(part)) > 60:
                    content, shared = scene.shares(part)
                    node = part.nodes[0]
                    is_prose = (
                        chars > 25 * scene.tree.texts[node] and not scene.aside[node] + scene.cards[node]
                    )
                    if is_prose and len(part.nodes) == 1 and 5 * scene.tree.link_chars[node] < chars:
                        content = max(content, 0.5 if scene.tree.chars[0] > 1000 else 0.9)
                    worth = chars * (content - shared - 0.4)
                    if worth > 0 and not any(
                        node <= scene.head < scene.tree.end[node] for node in part.nodes
                    ):
                        texts = self._texts_in(scene, part)
                        worth -= sum([scene.tree.chars[one] for one in texts if one in taken])
                        for spot in part.spots:
                            totals[spot] += worth
        totals = {spot: total for spot, total in totals.items() if total > 30 * len(self.scenes[:_JUDGED])}
        if totals:
            best = max(totals, key=lambda spot: totals[spot] * self._trust(spot))
            name = "text" if any(find.role == "description" for find in self.finds) else "description"
            self._keep(Find([best], self._parts([best]), name, name))

    def _add_unlabelled(self) -> None:
        """Texts, pictures and links that vary, and that the template has one place for."""
        offers: dict[str, float] = {}
        for scene in self.scenes[:_JUDGED] if len(self.scenes) > 1 else ():
            for part in scene.parts.all:
                if part.shape in ("element", "text", "@src", "@href") and self._is_leaf(scene, part):
                    spots = [spot for spot in part.spots if self._is_steady(spot)]
                    if spots:
                        spot = max(spots, key=lambda one: (self._pages[one], self._trust(one)))
                        offers.setdefault(spot, abs(scene.order(part.nodes[0]) - scene.order(scene.head)))
        shown = Counter[str]()
        for spot in sorted(offers, key=offers.__getitem__):
            kind = spot.partition(" @")[2]
            is_badge = self._pages[spot] < 0.7 * len(self.scenes) and offers[spot] < 10
            is_badge = is_badge and bool(_BADGE(max(self._cells_of(self._parts([spot])))))
            if self._varies(spot) or is_badge:
                is_near = offers[spot] < 60 and shown[kind] < {"src": 1, "href": 3, "": 8}[kind]
                is_near = is_near and (
                    self._has_room() or (not kind and shown[kind] < 3 and self._is_named(spot))
                )
                shown[kind] += self._add(spot, self._address_name(spot) if kind else "", is_near)

    def _is_named(self, spot: str) -> bool:
        return not said_by(spot.rpartition(">")[2].partition(".")[2]).isdisjoint(MEANINGS)

    def _address_name(self, spot: str) -> str:
        if spot.endswith("@src"):
            return "image"
        pairs = zip(self.scenes, self._parts([spot]), strict=True)
        captions = {scene.tree.text(part.nodes[0]) for scene, part in pairs if part}
        words = words_of(min(captions))[:3] if len(captions) == 1 else ()
        return f"{'_'.join(words) or 'link'}_url"

    def _is_leaf(self, scene: Scene, part: Part) -> bool:
        tree, node = scene.tree, part.nodes[0]
        if scene.aside[node] or scene.cards[node] or scene.parts.veil[node]:
            return False
        if part.shape == "@href":
            address = part.given[0]
            is_out = _PLAIN_LINK(address) and _host(address) not in self._homes and not tree.pictures[node]
            return bool(_DOCUMENT(address) or is_out) and tree.chars[tree.parent[node]] < 120
        if part.shape == "@src":
            return not any(find.name == "image" for find in self.finds)
        flags = tree.holds[node] | tree.flags[tree.parent[node]]
        if flags & (CONTROL | FIELD) or scene.chars(part) > _LONGEST_FACT:
            return False
        if flags & COLON or (flags & (HEADING | LINK) and scene.sharing(node) > 0):
            return False
        inner = [
            one for one in range(node + 1, tree.end[node]) if tree.texts[one] and not tree.flags[one] & TEXT
        ]
        named = [one for one in inner if tree.flags[one] & BLOCK or tree.styles[one].classes]
        return all(tree.texts[one] == tree.texts[node] or tree.chars[one] < 3 for one in named)

    def _is_steady(self, spot: str) -> bool:
        """Whether a spot is the only one of its kind, or one of a few that every page has."""
        if spot[0] == "/" or self._pages[spot] < max(2, 0.3 * len(self.scenes)):
            return False
        counts = {scene.parts.counts.get(re.sub(r" \(\d+\)$", "", spot), 0) for scene in self.scenes} - {0}
        return len(counts) == 1 and max(counts) <= (1 if "@" in spot else 4)

    def _add_example(self, text: str) -> None:
        """The smallest part that shows a user's value."""
        wanted = squeezed(text)
        offers = [
            (len(shown), -self._pages[spot] * self._trust(spot), not part.nodes, spot)
            for scene in self.scenes
            for part, shown in scene.texts.items()
            if (is_same_address(shown, text) if part.shape[0] == "@" else wanted in squeezed(shown))
            for spot in part.spots
        ]
        if offers:
            spot = min(offers, key=lambda offer: (-offer[1] < len(self.scenes) / 2, offer))[-1]
            self._keep(Find([spot], self._parts([spot]), is_wanted=False))

    def _add(self, spot: str, name: str, is_wanted: bool = True) -> bool:
        """Whether it gets a column, which a copy of another does not."""
        if len(self.finds) > _MOST_OFFERED:
            return False
        find = Find([spot], self._parts([spot]), name, is_wanted=is_wanted)
        cells = self._cells_of(find.parts)
        for other in self.finds if is_wanted and name and find.first[1].nodes else ():
            if other.name == other.role != "title" and other.role and self._cells_of(other.parts) == cells:
                other.name = name  # The page's own word comes first.
        is_known = any(spelling(name) == spelling(one.name) and one.is_wanted for one in self.finds)
        is_copy = cells in self._cells and (
            len(set(cells)) > 1 or len(max(cells)) > 12 or is_known or name in ("", "title_2")
        )
        within = [
            not taken.isdisjoint(self._texts_in(scene, part))
            for scene, part, taken in zip(self.scenes, find.parts, self._taken, strict=True)
            if part
        ]
        if is_copy or (name and is_known and not find.first[1].nodes) or 2 * sum(within) > len(within):
            find.is_wanted = False
        if name or not is_copy:
            self._keep(find)
        return find.is_wanted

    def _keep(self, find: Find) -> None:
        self.finds.append(find)
        if find.is_wanted:
            self._cells.add(self._cells_of(find.parts))
            for scene, part, taken in zip(self.scenes, find.parts, self._taken, strict=True):
                taken.update(self._texts_in(scene, part) if part else ())
                if part and part.label and part.nodes and not part.given:
                    taken.add(scene.parts.texts[scene.order(part.nodes[0]) - 1])

    def spare_spots(self, find: Find) -> list[str]:
        """Other ways to the very same values, for when the template changes: by a label, or by tags alone."""
        page, part = find.first
        scene, cells = self.scenes[page], self._cells_of(find.parts)
        twins = [one for one in scene.texts if one.nodes and part.nodes and scene.texts[one] == cells[page]]
        spots = [spot for twin in twins for spot in twin.spots if spot not in find.spots]
        spots = [spot for spot in spots if self._cells_of(self._parts([spot])) == cells]
        spots.sort(key=self._trust, reverse=True)
        labelled = [spot for spot in spots if spot.startswith("after ")]
        paths = [spot for spot in spots if spot[0] == "/"]
        spots = [spot for spot in spots if ">" not in spot and spot[0] != "/"]
        return list(dict.fromkeys(spots[:2] + labelled[:1] + paths[:1]))

    def _of_shapes(self, shapes: Sequence[str]) -> Iterator[tuple[str, Part, Scene]]:
        """Each spot of such parts once, with the first that it has."""
        seen = set()
        for scene in self.scenes:
            for part in scene.parts.all:
                for spot in part.spots[:1] if part.shape in shapes else ():
                    if spot not in seen and spot in scene.parts.counts:
                        seen.add(spot)
                        yield spot, part, scene

    def _parts(self, spots: Sequence[str]) -> list[Part | None]:
        return [next(filter(None, map(scene.parts.find, spots)), None) for scene in self.scenes]

    def _cells_of(self, parts: Sequence[Part | None]) -> tuple[str, ...]:
        pairs = zip(self.scenes, parts, strict=True)
        return tuple(
            [scene.texts.get(part) or scene.parts.text(part) if part else "" for scene, part in pairs]
        )

    def _varies(self, spot: str) -> bool:
        return len(set(self._cells_of(self._parts([spot]))) - {""}) > 1 or len(self.scenes) == 1

    def _texts_in(self, scene: Scene, part: Part) -> list[int]:
        texts, end = scene.parts.texts, scene.tree.end
        nodes = part.nodes if part.shape[0] != "@" else ()
        return [text for node in nodes for text in texts[scene.order(node) : scene.order(end[node])]]


def _host(address: str) -> str:
    return address.partition("//")[2].partition("/")[0]


def spelling(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _name(key: str) -> str:
    return name_for(key) if "." not in key or role_of(name_for(key)) in ("", "price", "author") else key
