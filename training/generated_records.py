"""Invented lists with every cell labelled, which show the models what real pages seldom do.

A design is a few fields, each with a way of being written, put into a kind of record. Its labels follow the
rules by which the real pages were labelled: a cell is what a reader would copy as one value.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape

_SYLLABLES = (
    "ba den fi gor hal ka lin mar nor os pel quin ras sol tor ul ven wick yar zel bro cre sta mi".split()
)
_SMALL_WORDS = "the of a and in with for to on from at by".split()
_MONTHS = "January February March April May June July August September October November December".split()
_BUTTONS = ["Add to cart", "Read more", "View details", "Compare", "Share", "Quick view", "Buy now", "Reply"]
_BUTTONS += [
    "Opens in a new window",
    "Learn more",
    "Apply",
    "Save",
    "More",
    "Show phone",
    "Report",
    "Details",
]
_CLASSES = {"description": ["description", "summary", "excerpt"], "location": ["location", "place", "city"]}
_COUNTED = {
    "reviews": "reviews",
    "comments": "comments",
    "views": "views",
    "rooms": "rooms",
    "votes": "votes",
}
_COUNTED |= {"area": "m²", "duration": "min", "bathrooms": "baths", "pages": "pages", "seats": "seats"}
_NAMED = ("author", "company", "brand", "location", "colour", "team", "material")
_CHOICES = {"availability": ["In stock", "Sold out", "3 left"], "status": ["Open", "Closed", "Pending"]}

Cells = dict[str, str | None]
Writer = Callable[[Cells], str]  # gives a record's markup for some fields, and fills in their cells


@dataclass
class GeneratedPage:
    name: str
    html: str  # the records are the children of `#list`
    rows: list[Cells]
    junk: list[str] = field(default_factory=list)


class Designer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.classes = self.pick("none", "none", "telling", "telling", "hashed")
        self.junk: list[str] = []
        self.query = self.word()  # that was searched for

    def pick(self, *choices):
        return self.random.choice(choices)

    def may(self, chance: float) -> bool:
        return self.random.random() < chance

    def number(self, low: int, high: int) -> int:
        return self.random.randint(low, high)

    def word(self) -> str:
        return "".join(self.random.choices(_SYLLABLES, k=self.number(1, 3)))

    def name(self, most: int = 2) -> str:
        return " ".join(self.word().title() for _ in range(self.number(1, most)))

    def phrase(self, least: int, most: int) -> str:
        words = [
            self.pick(*_SMALL_WORDS) if self.may(0.25) else self.word()
            for _ in range(self.number(least, most))
        ]
        return " ".join([self.word().title(), *words])

    def tag(self, name: str, *tags: str, classed: bool = False) -> Callable[[str], str]:
        """An element for a field, the same in all records."""
        tag = self.pick(*tags)
        word = self.pick(*_CLASSES.get(name, [name.replace("_", "-")]))
        classes = {
            "telling": self.pick("", "item-", "card__") + word,
            "hashed": f"x{self.number(1000, 9999)}q",
        }
        chosen = classes.get(self.classes) or (classes["hashed"] if classed else "")
        attribute = f' class="{chosen}"' if chosen and (classed or self.may(0.9)) else ""
        return lambda inner: f"<{tag}{attribute}>{inner}</{tag}>" if inner and tag else inner

    def maker(self, name: str) -> Callable[[], tuple[str, str]]:
        """Gives a field's markup and its cell."""
        if name in ("title", "description", "text"):
            return self.wording(name)
        if name in ("price", "old_price", "salary"):
            top = random.Random(self.query).choice([90, 90, 20, 300])
            bounds = {"price": (4, top), "old_price": (top + 5, top + 50), "salary": (21_000, 90_000)}
            return self.money(bounds[name])
        if name == "tags":
            return self.tags()
        if name == "address":
            lines = self.pick((1, 3), (2, 2), (2, 3))
            return lambda: (
                (
                    text := "<br>".join(
                        [
                            f"{self.number(1, 90)} {self.name()}",
                            *(self.name() for _ in range(self.number(*lines) - 1)),
                        ]
                    )
                ),
                text.replace("<br>", " "),
            )
        if name == "date" and self.may(0.2):
            form = self.pick(
                "<span>{}</span> <span>{}</span>", "<span>{}</span><br><span>{}</span>", "{}<br>{}"
            )

            is_timed = self.may(0.4)

            def in_parts() -> tuple[str, str]:
                parts = f"{self.number(1, 28)} {self.pick(*_MONTHS)}", self.number(2024, 2026)
                if is_timed:
                    parts = "{} {}".format(*parts), f"{self.number(1, 11)}:{self.pick('00', '30')} PM"
                return form.format(*parts), "{} {}".format(*parts)

            return in_parts
        if name == "hours":
            days = [f"{self.name(1)}{self.pick('', '–' + self.name(1))}" for _ in range(4)]
            return lambda: (
                (text := f"{self.pick(*days)}<br>{self.number(6, 11)} to {self.number(1, 9)}"),
                text.replace("<br>", " "),
            )
        plain = self.plain(name)
        if name in _NAMED and self.may(0.12):
            return lambda: self.spell_checked(self.name(3))
        dress = self.pick(
            *[None] * 8, "<i>{}</i>", "<b>{}</b>", '<span class="new">{}</span>', '<a href="/x">{}</a>'
        )
        return lambda: (dress.format(text) if (text := plain()) and dress and self.may(0.3) else text, text)

    def spell_checked(self, text: str) -> tuple[str, str]:
        """A word processor puts an element around a word here and there."""
        words = [f'<span class="Spell">{word}</span>' if self.may(0.2) else word for word in text.split()]
        return " ".join(words), text

    def plain(self, name: str) -> Callable[[], str]:
        if name == "date":
            form = self.pick(
                "{d} {m} {y}", "{m} {d}, {y}", "{y}-{n:02}-{d:02}", "{d}.{n}.{y}", "{d} days ago", "{d} {m}"
            )
            return lambda: form.format(
                d=self.number(1, 28), m=self.pick(*_MONTHS), n=self.number(1, 12), y=self.number(2015, 2026)
            )
        if name in _COUNTED:
            return lambda: f"{self.number(1, 6 if 'rooms' in name else 300)} {_COUNTED[name]}"
        if name in _CHOICES or name in ("category", "badge"):
            choices = _CHOICES.get(name) or [self.name(1) for _ in range(self.number(1, 4))]
            choices = choices[: self.pick(1, 3, 3)]
            return lambda: self.pick(*choices)
        others = {
            "year": lambda: str(self.number(1950, 2026)),
            "time": lambda: f"{self.number(6, 22):02}:{self.pick('00', '15', '30')}",
            "phone": lambda: f"0{self.number(100, 999)} {self.number(100, 999)} {self.number(1000, 9999)}",
            "rating": lambda: f"{self.number(2, 4)}.{self.number(0, 9)}",
            "id": lambda: f"{self.query[:2].upper()}-{self.number(1000, 9999)}",
            "count": lambda: str(self.number(0, 400)),
            "discount": lambda: f"-{self.number(5, 60)}%",
            "email": lambda: f"{self.word()}@{self.word()}.example",
        }
        return others.get(name, self.name)

    def wording(self, name: str) -> Callable[[], tuple[str, str]]:
        lengths = (
            self.pick((0, 1), (0, 2), (1, 6)) if name == "title" else self.pick((2, 6), (5, 18), (12, 40))
        )
        marks = [
            "<b>{}</b>",
            "<b>{}</b>",
            "<b><b>{}</b></b>",
            "<strong>{}</strong>",
            "<em>{}</em>",
            "<mark>{}</mark>",
            '<span class="highlight">{}</span>',
        ]
        mark = self.pick(*[None] * 12, *marks, *["<i>{}</i>", '<a href="/w">{}</a>'] * 2 * (name != "title"))
        is_search = mark in marks and self.may(0.7)
        query = [self.query, self.word()][: self.number(1, 2)]
        oddity = self.pick(*[None] * 12, "ruby", "spans", "sub", "comma", "dash", "comma", "dash", "wrapped")
        paragraphs = self.pick("<p>{}</p>", "{}<br>", "{}<br><br>", "<div>{}</div>") if name == "text" else ""

        def make() -> tuple[str, str]:
            markup, texts = [], []
            for _ in range(self.number(1, 4) if paragraphs else 1):
                words = self.phrase(*lengths).split()
                if oddity in ("comma", "dash") and len(words) > 1 and self.may(0.6):
                    words[self.number(0, len(words) - 2)] += "," if oddity == "comma" else " -"
                written = list(words)
                for _ in range(self.number(int(is_search), 2) if mark else 0):
                    at = self.pick(0, self.number(0, len(words) - 1), self.number(0, len(words) - 1))
                    ending = self.pick("", "", self.word()) if is_search else ""
                    words[at] = self.pick(*query) if is_search else words[at]
                    written[at], words[at] = mark.format(words[at]) + ending, words[at] + ending
                if oddity == "ruby":
                    written = [f"<ruby>{word}<rt>x</rt></ruby>" if self.may(0.5) else word for word in words]
                elif oddity == "spans":  # as a word processor writes
                    written = [
                        f'<span class="Spell">{word}</span>' if self.may(0.3) else word for word in words
                    ]
                elif oddity == "wrapped":
                    for at in range(self.number(1, 2), len(words) - 1, 2):
                        written[at], words[at] = f"{written[at]},<br>", f"{words[at]},"
                elif oddity == "sub" and self.may(0.6):
                    written[0], words[0] = f"{written[0]}<sub>2</sub>O", f"{words[0]}2O"
                gap, stop = "" if oddity == "ruby" else " ", "." * (lengths[1] > 6)
                if paragraphs and self.may(0.15):
                    heading = self.pick("Code:", "Quote", f"{self.name(1)} wrote:")
                    block = self.pick(
                        "<div class=quote><p>{}</p><pre>{}</pre></div>",
                        "<blockquote><b>{}</b><p>{}</blockquote>",
                    )
                    markup.append(block.format(heading, quoted := self.phrase(3, 12)))
                    texts.append(f"{heading} {quoted}")
                markup.append((paragraphs or "{}").format(gap.join(written) + stop))
                texts.append(gap.join(words) + stop)
            return "".join(markup), " ".join(texts)

        return make

    def money(self, bounds: tuple[int, int]) -> Callable[[], tuple[str, str]]:
        currency = random.Random(self.query).choice(["$", "£", "€ ", " €", " kr", " EUR", "円"])
        point = "." if currency in "$£" else ","
        style = self.pick(*["plain"] * 5, "currency", "parts", "all parts", "range", "range")
        sign, whole, dot, cents = (
            self.tag(one, "span", classed=self.may(0.7)) for one in ("sign", "whole", "dot", "cents")
        )
        has_cents = bounds[1] < 1000 and (self.may(0.6) or "parts" in style)

        between = self.pick(
            "<span>{}</span> - <span>{}</span>",
            "<span>{}</span><span> - {}</span>",
            f"{whole('{}')} {cents('- {}')}",
        )

        def once() -> tuple[str, str]:
            units, fraction = f"{self.number(*bounds):,}", f"{self.pick(0, 50, 95, 99):02}" * has_cents
            amount = units + point * has_cents + fraction
            inner = {
                "parts": whole(units) + cents(point + fraction),
                "all parts": whole(units) + dot(point) + cents(fraction),
            }
            markup, mark = inner.get(style, amount), currency if style == "plain" else sign(currency)
            is_after = currency[0] in " 円"
            return (markup + mark, amount + currency) if is_after else (mark + markup, currency + amount)

        def make() -> tuple[str, str]:
            if style == "range" and self.may(0.5):
                first, second = once(), once()
                return between.format(first[0], second[0]), f"{first[1]} - {second[1]}"
            return once()

        return make

    def tags(self) -> Callable[[], tuple[str, str]]:
        word = self.pick(self.word, self.name)
        words = [word() for _ in range(self.pick(6, 30))]
        tag, comma = self.pick(
            ("a", ", "), ("a", " "), ("span", " "), ("li", ""), ("a", ", "), ("a", " / "), ("dd", "")
        )
        item = f'<{tag} class="tag">' if tag == "span" or self.may(0.3) else f"<{tag}>"

        most = self.number(2, 5)

        def make() -> tuple[str, str]:
            chosen = self.random.sample(words, self.number(1, most))
            markup = comma.join(
                f"{item.replace('<a', f'<a href=/t/{word[:5].strip()}')}{word}</{tag}>" for word in chosen
            )
            return f"<ul>{markup}</ul>" if tag == "li" else markup, (comma or " ").join(chosen)

        return make

    def writer(self, name: str, wrap: Callable[[str], str], chance: float) -> Writer:
        make = self.maker(name)

        def write(cells: Cells) -> str:
            markup, cells[name] = make() if self.may(chance) else ("", None)
            return wrap(markup) if markup else ""

        return write

    def presence(self) -> float:
        return self.pick(1, 1, 1, 0.8, 0.8, 0.6)

    def heading(self, *tags: str) -> Writer:
        outer, is_linked = self.tag("title", *tags), self.may(0.6)
        write = self.writer("title", str, 1)

        def linked(cells: Cells) -> str:
            markup = write(cells)
            cells["url"] = f"/item/{self.word()}-{self.number(1, 9999)}" if is_linked else None
            return outer(f'<a href="{cells["url"]}">{markup}</a>' if is_linked else markup)

        return linked

    def prices(self, *tags: str) -> Writer:
        """A price, and in some records the one that it replaces, before or after it."""
        box, usual = self.tag("prices", *tags), self.tag("price", "span", "span", "b", "")
        reduced = self.pick(usual, usual, self.tag("sale_price", "span", "ins", classed=True))
        struck = (
            self.tag("old_price", "del", "s")
            if self.may(0.6)
            else self.tag("old_price", "span", classed=True)
        )
        if reduced is not usual and self.may(0.4):
            struck = usual  # Only a style sheet tells that it no longer holds.
        new, old, chance, step = (
            self.maker("price"),
            self.maker("old_price"),
            self.pick(0.2, 0.5),
            self.pick(1, -1),
        )

        def write(cells: Cells) -> str:
            markup, cells["price"] = new()
            former, cells["old_price"] = old() if self.may(chance) else ("", None)
            return box(" ".join([struck(former), reduced(markup)][::step]) if former else usual(markup))

        return write

    def together(self, names: list[str], *tags: str) -> Writer:
        """Several fields on one line: in one text, or in like elements, with or without a mark between."""
        box, shared = self.tag("meta", *tags), self.tag("item", "span", "span", "b", "")
        is_text = self.may(0.45)
        mark = (
            self.pick(" · ", " | ", " • ", " - ", " – ", " / ", ", ")
            if is_text
            else self.pick(" ", " ", " · ", " | ")
        )
        is_own = not is_text and (self.may(0.5) or shared("x") == "x")
        wraps = [
            str if is_text else self.tag(name, "span", "i", "b", "tt") if is_own else shared for name in names
        ]
        chances = [self.presence() if name in _COUNTED or is_own else 1 for name in names]
        writers = list(map(self.writer, names, wraps, chances))
        if is_text and "author" in names[1:2] and self.may(0.7):
            mark, writers = " by ", writers[:2]
        return lambda cells: box(mark.join(filter(None, [write(cells) for write in writers])))

    def labelled(self, names: list[str]) -> Writer:
        forms = [
            "<p><b>{}:</b> {}</p>",
            "{}: {}<br>",
            "<p>{}: {}</p>",
            "<dt>{}</dt><dd>{}</dd>",
            "<b>{}:</b> {}, ",
        ]
        forms += [
            "<li><span>{}</span> <b>{}</b></li>",
            "<p><span>{1}</span><br><small>{0}</small></p>",
            "{}: {} | ",
        ]
        form = self.pick(*forms, "<div><span>{}:</span> <span>{}</span></div>", "<b>{}</b>: {}<br>")
        box = (
            "<dl>{}</dl>"
            if "<dt>" in form
            else "<ul>{}</ul>"
            if "<li>" in form
            else self.pick("<div>{}</div>", "{}")
        )
        labels = [name.title() if self.may(0.7) else self.name(1) for name in names]
        self.junk += labels
        writers = [
            self.writer(name, lambda inner, label=label: form.format(label, inner), self.presence())
            for name, label in zip(names, labels, strict=True)
        ]
        is_shuffled = self.may(0.4)

        def write(cells: Cells) -> str:
            ordered = self.random.sample(writers, len(writers)) if is_shuffled else writers
            return box.format("".join(one(cells) for one in ordered).rstrip(", |"))

        return write

    def button(self) -> Writer:
        text = self.pick(*_BUTTONS)
        self.junk.append(text)
        form = self.pick("<button>{0}</button>", '<a href="{1}">{0}</a>', '<a class="btn" href="{1}">{0}</a>')
        return lambda cells: form.format(text, cells.get("url") or f"/go/{self.number(1, 9999)}")

    def documents(self) -> Writer:
        """Links that each say the same in every record, and of which a record may lack any."""
        captions = self.random.sample(
            ["pdf", "slides", "code", "video", "notes", "abstract", "bib"], self.number(2, 4)
        )
        self.junk += captions
        form, mark = self.pick("{}", "[{}]"), self.pick(" ", ", ", " / ", " | ")

        def write(cells: Cells) -> str:
            chosen = [caption for caption in captions if self.may(0.7)]
            cells.update({f"{one}_url": f"/{self.word()}/{self.number(1, 9999)}" for one in chosen})
            return (
                "<p>"
                + mark.join(form.format(f"<a href={cells[one + '_url']}>{one}</a>") for one in chosen)
                + "</p>"
            )

        return write

    def names(self, most: int) -> list[str]:
        common = ["date", "price", "author", "location", "company", "category", "description"] * 3
        rare = [
            *_COUNTED,
            *_NAMED,
            *_CHOICES,
            "year",
            "time",
            "phone",
            "rating",
            "id",
            "count",
            "salary",
            "email",
        ]
        return list(dict.fromkeys(self.random.choices([*common, *rare], k=self.number(1, most))))

    def card(self) -> Writer:
        names = self.names(6)
        wordy = [name for name in names if name in (*_NAMED, *_CHOICES, "category")]
        parts = [self.heading("h2", "h3", "h3", "h4", "div", "b")]
        tags = self.pick(("p",), ("div",), ("p", "div", "span"), ("p", "b", "i"))
        while names:
            way, size = self.pick("alone", "alone", "alone", "together", "labelled"), self.number(2, 3)
            if way != "alone" and len(names) > 1 and "description" not in names[:size]:
                some, names = names[:size], names[size:]
                parts.append(self.together(some, "p", "div") if way == "together" else self.labelled(some))
            elif (name := names.pop(0)) == "price" and self.may(0.5):
                parts.append(self.prices("p", "div"))
            else:
                # With nothing to tell two like values apart, not even a reader could place a hole.
                is_telling = self.classes != "none" or name not in wordy or len(wordy) == 1
                parts.append(self.writer(name, self.tag(name, *tags), self.presence() if is_telling else 1))
        for name in ("tags", "text", "address", "badge", "discount"):
            if self.may(0.2 if name == "tags" else 0.1):
                boxes = ("div", "p", "") if name == "tags" else ("div",)
                wrap = self.tag(name, *boxes, classed=name in ("badge", "discount"))
                chance = 0.3 if name in ("badge", "discount") else self.presence()
                parts.insert(self.number(1, len(parts)), self.writer(name, wrap, chance))
        parts += [self.button()] * self.may(0.3) + [self.documents()] * self.may(0.05)
        record = self.tag("card", "div", "li", "article")
        gap = self.pick("", " ", " ")
        return lambda cells: record(gap.join(part(cells) for part in parts))

    def bare_card(self) -> Writer:
        """Like elements with no class, of which any may be missing: only their form tells them apart."""
        names = [self.pick(*_NAMED), *self.random.sample(["price", "date", "phone", "email"], 2)]
        wrap = self.pick("<p>{}</p>", "<div>{}</div>").format
        parts = [self.heading("h3"), *(self.writer(name, wrap, self.pick(0.7, 0.7, 1)) for name in names)]
        return lambda cells: "<div>" + "".join(part(cells) for part in parts) + "</div>"

    def line(self) -> Writer:
        """Fields with no boxes: between line breaks, in a row of inline elements, or in one text."""
        names = [name for name in self.names(4) if name != "description"] or ["year"]
        way = self.pick("breaks", "breaks", "inline", "inline", "text")
        if way == "text":
            mark = self.pick(" – ", " - ", " | ", ", ", "; ", " / ", " — ")
            makers = {name: self.plain(name) for name in ["name", *names]}

            def write(cells: Cells) -> str:
                cells.update({name: make() for name, make in makers.items()})
                return f"<li>{mark.join(map(str, cells.values()))}</li>"

            return write
        mark = "<br>" if way == "breaks" else self.pick(" ", " ", " - ", ", ", " | ")
        tags = ("", "", "", "i") if way == "breaks" else ("i", "b", "tt", "span", "small")
        parts = [self.heading("b", "b", "strong", "span")]
        parts += [self.writer(name, self.tag(name, *tags), 1) for name in names]
        if way == "inline" and self.may(0.4):
            bare = self.writer(names[0], self.pick(str, "({})".format), 1)
            parts = [bare, parts[0], *parts[2:]] if self.may(0.5) else [parts[0], bare, *parts[2:]]
        record = self.pick("<p>{}</p>", "<li>{}</li>")
        return lambda cells: record.format(mark.join(part(cells) for part in parts))

    def term(self) -> Writer:
        """A term with its meanings, of which there may be several."""
        most = self.pick(1, 2, 3)

        def write(cells: Cells) -> str:
            meanings = [self.phrase(1, 6) for _ in range(self.number(1, most))]
            cells.update(title=self.name(), description=" ".join(meanings))
            return f"<dt>{cells['title']}<dd>{'<dd>'.join(meanings)}"

        return write

    def row(self) -> tuple[str, Writer]:
        names = self.names(5) + ["address"] * self.may(0.25) + ["hours"] * self.may(0.25)
        header = "".join(f"<th>{name.title()}</th>" for name in ["name", *names]) * self.may(0.75)
        cells = [self.heading(""), *(self.writer(name, str, self.presence()) for name in names)]
        return header, lambda own: "<tr>" + "".join(f"<td>{cell(own)}</td>" for cell in cells) + "</tr>"


def generated_page(seed: int) -> GeneratedPage:
    designer = Designer(seed)
    kind = designer.pick(*["card"] * 20, *["line"] * 6, *["row"] * 5, *["bare_card"] * 2, "term")
    header, write = designer.row() if kind == "row" else ("", getattr(designer, kind)())
    rows: list[Cells] = [{} for _ in range(designer.pick(2, 3, 3, 3, 4, 4, 5, 6, 10, 20))]
    records = "".join(write(cells) for cells in rows)
    listed = f'<table><thead>{header}</thead><tbody id="list">{records}</table>'
    box = "dl" if kind == "term" else "main"
    html = listed if kind == "row" else f'<{box} id="list">{records}</{box}>'
    names = dict.fromkeys(name for cells in rows for name, cell in cells.items() if cell)
    rows = [{name: cells.get(name) for name in names} for cells in rows]
    return GeneratedPage(
        f"generated/{seed}", f"<title>{escape(designer.name())}</title>{html}", rows, designer.junk
    )
