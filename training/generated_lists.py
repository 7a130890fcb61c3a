"""Seeded pages of invented words. Real pages seldom show how little a list can be, or its rarer forms."""

from collections.abc import Callable, Iterator
from random import Random

from training.corpus import LabelledRow

_SOUNDS = [
    start + vowel + end for start in "bdfgklmnprstv" for vowel in "aeiou" for end in ("", "", "n", "l")
]
_MONTHS = ["January", "March", "April", "May", "June", "August", "October"]
_SHORT_KINDS = ["word", "word", "name", "price", "price", "price", "date", "time", "number", "number", "code"]
_KINDS = [*_SHORT_KINDS, "phrase", "sentence", "sentence", "text"]
_BESIDE = [
    "<aside>{}</aside>",
    "<aside><h2>More</h2>{}</aside>",
    '<div class="sidebar">{}</div>',
    '<div class="related">{}</div>',
    "<h2>Related</h2>{}",
]


def pages(count: int) -> Iterator[tuple[str, list[LabelledRow]]]:
    """Each page with the rows of its main list. One in four has none."""
    for seed in range(count):
        writer = _Writer(seed)
        content = writer.listless() if seed % 4 == 0 else writer.listing()
        yield writer.framed(content), writer.rows


class _Writer(Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.rows: list[LabelledRow] = []
        self.is_classed = self.maybe(0.5)
        self.count = self.choice([2, 2, 3, 3, 3, 3, 4, 4, 5, 6, 8, 12, 20, 40])
        self.series = self.word().title()
        self.kinds = [self.choice(["word", "word", "name", "name", "title", "title", "series"])]
        self.kinds += self.choices(_KINDS, k=self.choice([1, 1, 1, 2, 2, 2, 3, 4, 6]))
        self.tags = [self.choice(["h2", "h3", "h3", "h4", "b", "b", "span", "div", "p"])]
        self.tags += self.choices(["p", "p", "span", "span", "div", "b", "i", "small"], k=len(self.kinds) - 1)
        self.classes = [self.class_() for _ in self.kinds]
        self.is_linked, self.is_pictured = self.maybe(0.45), self.maybe(0.2)
        self.optional = self.randrange(1, len(self.kinds)) if len(self.kinds) > 2 and self.maybe(0.4) else -1

    def maybe(self, chance: float) -> bool:
        return self.random() < chance

    def word(self) -> str:
        return "".join(self.choices(_SOUNDS, k=self.choice([2, 2, 3])))

    def words(self, least: int, most: int) -> str:
        return " ".join(self.word() for _ in range(self.randint(least, most))).capitalize()

    def class_(self) -> str:
        return f' class="{self.word()}"' if self.is_classed else ""

    def times(self, least: int, most: int, write: Callable[[], str], between: str = "") -> str:
        return between.join(write() for _ in range(self.randint(least, most)))

    def value(self, kind: str) -> str:
        number = self.randint
        writers: dict[str, Callable[[], str]] = {
            "word": lambda: self.words(1, 1),
            "name": lambda: self.words(1, 2).title(),
            "title": lambda: self.words(3, 7),
            "series": lambda: f"{self.series} {len(self.rows) + 101}",
            "price": lambda: f"${number(2, 400)}",
            "date": lambda: f"{number(1, 28)} {self.choice(_MONTHS)} {number(1990, 2030)}",
            "time": lambda: f"{number(7, 22)}:{number(10, 59)}",
            "number": lambda: str(number(2, 999)),
            "code": lambda: f"{self.choice('ABCK')}{number(10, 99)}",
            "phrase": lambda: self.words(2, 4),
            "sentence": lambda: self.words(3, 10) + ".",
            "text": lambda: self.words(10, 30) + ".",
        }
        return writers[kind]()

    def link(self, text: str) -> str:
        return f'<a href="/{self.word()}{self.choice(["", f"/{self.randint(1, 9999)}"])}">{text}</a>'

    # Records

    def values(self) -> list[str]:
        """The next record's values, as markup. One that it lacks is empty."""
        values = [self.value(kind) for kind in self.kinds]
        if 0 < self.optional < len(values) and self.maybe(0.35):
            values[self.optional] = ""
        self.rows.append({str(number): value for number, value in enumerate(values)})
        return [self.link(values[0]) if self.is_linked else values[0], *values[1:]]

    def fields(self) -> str:
        parts = zip(self.tags, self.classes, self.values(), strict=True)
        picture = f'<img src="{self.word()}.jpg">' * self.is_pictured
        return picture + " ".join(f"<{tag}{name}>{value}</{tag}>" for tag, name, value in parts if value)

    def card_writer(self, tag: str) -> Callable[[], str]:
        name, inner = self.class_(), self.class_()
        labels = [self.words(1, 1) + self.choice([":", ""]) for _ in range(self.randint(2, 6))]
        button = f"<button>{self.words(1, 3)}</button>"

        def facts(pattern: str, mark: str = "") -> str:
            kept = [mark + label for label in labels if self.maybe(0.9)]
            return "".join(
                pattern.format(label, self.value(self.choice(["word", "number"]))) for label in kept
            )

        extras: list[Callable[[], str]] = [
            lambda: f"<ul{inner}>{self.times(1, 5, lambda: f'<li>{self.words(1, 3)}</li>')}</ul>",
            lambda: f"<div{inner}>{self.times(1, 4, lambda: self.link(self.word()), ' ')}</div>",
            lambda: f"<dl>{facts('<dt>{}</dt><dd>{}</dd>')}</dl>",
            lambda: f"<table>{facts('<tr><th>{}<td>{}')}</table>",
            lambda: f"<ul>{facts('<li><b>{}</b> {}</li>')}</ul>",
            lambda: f"<div{inner}>{self.times(1, 4, self.paragraph)}</div>",
            lambda: "".join(f"<div{inner}><dl>{facts('<dt>{}<dd>{}', mark)}</dl></div>" for mark in "AB"),
            lambda: button,
        ]
        extra = self.choice(extras) if self.maybe(0.35) else str
        return lambda: f"<{tag}{name}>{self.fields()}{extra()}</{tag}>"

    def batches(self, least: int, most: int) -> list[int]:
        return [self.randint(least, most) for _ in range(self.randint(2, max(2, min(self.count, 8))))]

    def cards(self) -> str:
        outer, tag = self.choice([("div", "div"), ("ul", "li"), ("ol", "li"), ("section", "article")])
        card = self.card_writer(tag)
        cards = [card() for _ in range(self.count)]
        if self.count > 2 and self.maybe(0.25):
            strays = [self.advert(), self.pager(), self.link(self.words(1, 3)), self.words(1, 4)]
            name = self.choice([self.class_(), cards[0][len(tag) + 1 : cards[0].index(">")]])
            if len(self.kinds) > 2 or name:
                cards.insert(self.randint(0, len(cards)), f"<{tag}{name}>{self.choice(strays)}</{tag}>")
        text = "".join(cards) if tag != "li" and self.maybe(0.4) else f"<{outer}>{''.join(cards)}</{outer}>"
        if self.count > 3 and self.maybe(0.2):  # A few more of the same design, set apart from the list.
            rows, few = list(self.rows), self.times(1, self.count // 2, card)
            self.rows = rows
            text = f"<div>{text}</div>" + self.choice(_BESIDE).format(f"<{outer}>{few}</{outer}>")
        return text

    def mixed_cards(self) -> str:
        """A first record that stands apart or is of another design, as an opening post is."""
        self.is_classed = True
        self.kinds += self.choices(_KINDS, k=2)
        self.tags += ["div", "span"]
        self.classes = [self.class_() for _ in self.kinds]
        name = self.word()
        own = self.choice([name, f"{name} {self.word()}", self.word()])
        first = f'<div class="{own}">{self.fields()}{self.choice(["", self.paragraph()])}</div>'
        rest = "".join(f'<div class="{name}">{self.fields()}</div>' for _ in range(self.count))
        return self.choice([f"<div>{first}{rest}</div>", f"{first}<div>{rest}</div>"])

    def grid(self) -> str:
        is_table, width = self.maybe(0.25), self.randint(2, 4)
        card, name = self.card_writer("td" if is_table else "div"), self.class_()
        cards = [card() for _ in range(max(self.count, width + 1))]
        rows = ["".join(cards[start : start + width]) for start in range(0, len(cards), width)]
        if is_table:
            return f"<table><tr>{'<tr>'.join(rows)}</table>"
        return "".join(f"<div{name}>{row}</div>" for row in rows)

    def groups(self) -> str:
        self.tags[0] = self.choice(["b", "h4", "span"])
        tag, size = self.choice(["li", "li", "div"]), self.randint(2, 4)
        if tag == "div" and set(self.tags).isdisjoint(["p", "div", "h4"]):
            tag = self.choice(["p", "div"])
        name = self.class_()
        card = self.card_writer(tag) if tag != "p" else lambda: f"<p>{self.fields()}</p>"
        pattern = self.choice(
            [
                "<h2>{}</h2><ul>{}</ul>",
                f"<section{name}><h2>{{}}</h2><ul>{{}}</ul></section>",
                "<li>{}</li>{}",
            ]
            if tag == "li"
            else ["<h2>{}</h2>{}", f"<div{name}><h2>{{}}</h2>{{}}</div>", "<h2>{}</h2><div>{}</div>"]
        )
        sizes = self.batches(size, size) if self.maybe(0.3) else [size, *self.batches(1, 5)[1:]]
        text = "".join(pattern.format(self.words(1, 2), self.times(n, n, card)) for n in sizes)
        return f"<ul>{text}</ul>" if pattern.startswith("<li>") else text

    def table(self) -> str:
        width = len(self.kinds)
        cell = self.choice(["<th>{}", "<th>{}", "<th>{}", "<td><b>{}</b>", "", ""])
        header = "<tr>" + "".join(cell.format(self.words(1, 2)) for _ in self.kinds) if cell else ""
        form = self.choice(["plain"] * 5 + ["notes", "notes", "grouped", "several", "spans", "paged"])
        names = [self.class_(), self.class_()] if form == "notes" else ["", ""]
        first = self.choice(["<td>"] * 6 + ["<th>"])

        def row() -> str:
            text = f"<tr{names[0]}>{first}" + "<td>".join(self.values())
            if form == "notes" and (len(self.rows) in (1, 3) or self.maybe(0.75)):
                self.rows[-1]["note"] = note = self.value("sentence")
                text += f"<tr{names[1]}><td colspan={width}>{note}"
            return text

        if form == "several":
            around = self.choice(["{}", "{}", "<div>{}</div>"])
            tables = [f"<table>{header}{self.times(n, n, row)}</table>" for n in self.batches(2, 5)]
            if self.maybe(0.4):
                box = f"<div{self.class_()}><h3>{{}}</h3>{{}}</div>"
                return "".join(box.format(self.words(1, 3), one) for one in tables)
            return "".join(
                f"<h2>{self.words(1, 2)}</h2>{around.format(one) if n else one}"
                for n, one in enumerate(tables)
            )
        if form == "grouped":
            heading = self.choice(
                [
                    "<tr><td colspan=9><b>{}</b>",
                    "<tbody><tr><th colspan=9>{}",
                    "<tr><td>{}" + "<td>" * (width - 1),
                ]
            )
            body = "".join(
                heading.format(self.words(1, 2)) + self.times(n, n, row) for n in self.batches(2, 4)
            )
        elif form == "spans":
            header = header.replace("<tr>", "<tr>" + cell.format(self.word()))
            spans = [(size, self.times(size, size, row)[4:]) for size in self.batches(1, 3)]
            body = "".join(f"<tr><td rowspan={size}>{self.word()}{rows}" for size, rows in spans)
        else:
            body = self.times(self.count, self.count, row)
        if form == "paged":
            numbers = "".join(f"<td>{self.link(str(number))}" for number in range(2, self.randint(3, 9)))
            pager = self.choice([self.pager(), f"<table><tr><td>1{numbers}</table>", self.words(2, 5)])
            header, body = (
                f"<tr><td colspan=9>{pager}" * self.maybe(0.6) + header,
                f"{body}<tr><td colspan=9>{pager}",
            )
        title = f"<tr><td colspan=2>{self.words(2, 4)}{'<td>' * (width - 2)}"
        title *= self.maybe(0.15 if header else 0.6)
        return f"<table>{title}{header}{body}</table>"

    def own_tables(self) -> str:
        def one() -> str:
            first, second, *rest = self.values()
            return f"<table><tr><td><b>{first}</b><td>{'<tr><td>'.join([second, *rest])}</table>"

        return self.times(self.count, self.count, one, self.choice(["", "<br>", "<hr>"]))

    def runs(self) -> str:
        """Records of several siblings, with no element around each."""
        self.kinds = [kind.replace("text", "sentence") for kind in self.kinds[:4]]
        self.count = max(self.count, 3)
        lead, part, end, around = self.choice(
            [
                ("<dt>{}</dt>", "<dd>{}</dd>", "", "<dl>{}</dl>"),
                ("<dt>{}</dt>", "<dd>{}</dd>", "", "<dl>{}</dl>"),
                ("<h3>{}</h3>", "<p>{}</p>", "", "{}"),
                ("<h3>{}</h3>", f"<div{self.class_()}>{{}}</div>", "", "<div>{}</div>"),
                ("<b>{}</b>", "<br>{}", "<br><br>", "<div>{}</div>"),
                ("<b>{}</b>", "<br>{}", "<hr>", "<div>{}</div>"),
                ("<b>{}</b>", " - {}", "<br>", "<p>{}</p>"),
                ("{}", " – {}", "<br>", "<div>{}</div>"),
                ("<span>{}</span>", " (<i>{}</i>)", ", ", f"<p>{self.words(2, 6)} {{}}</p>"),
                ("<tr><td colspan=2><b>{}</b>", "<tr><td><td>{}", "", "<table>{}</table>"),
                ("<tr><td>{}", "<tr><td>{}", "<tr><td>&nbsp;", "<table>{}</table>"),
            ]
        )
        if self.is_linked and self.maybe(0.5):
            lead = lead.replace("<b>{}</b>", "{}").replace("<span>{}</span>", "{}")

        def one() -> str:
            first, *rest = self.values()
            if lead.startswith("<dt>") and len(self.rows) > 2 and self.maybe(0.15):
                self.rows[-1], rest = {"0": self.rows[-1]["0"]}, []
            return lead.format(first) + "".join(part.format(value) for value in rest if value) + end

        return around.format(self.times(self.count, self.count, one))

    def labelled(self) -> str:
        """Records of labels and values, one after the other, where only the labels tell them apart."""
        self.kinds = [*self.kinds[:4], self.choice(_SHORT_KINDS)]
        labels = [self.words(1, 1) + ":" for _ in self.kinds]
        pair, around = self.choice(
            [
                ("<tr><td>{}<td>{}", "<table>{}</table>"),
                ("<dt>{}<dd>{}", "<dl>{}</dl>"),
                ("<p><b>{}</b> {}</p>", "<div>{}</div>"),
                ("<b>{}</b> {}<br>", "<div>{}</div>"),
            ]
        )

        def one() -> str:
            return "".join(pair.format(*both) for both in zip(labels, self.values(), strict=True) if both[1])

        return around.format(self.times(max(self.count, 3), max(self.count, 3), one))

    def thread(self) -> str:
        self.kinds[:2], self.tags[:2] = ["word", "sentence"], ["b", "p"]
        start, end, replies = self.choice(
            [(f'<div class="{self.word()}">', "</div>", "{}"), ("<li>", "</li>", "<ol>{}</ol>")]
        )

        def post(depth: int = 0) -> str:
            text = self.fields()
            if depth < 3 and self.maybe(0.5):
                text += replies.format(self.times(1, 2, lambda: post(depth + 1)))
            return start + text + end

        if start != "<li>" and self.maybe(0.2):
            return f"<div>{self.times(4, 9, lambda: start + self.fields())}"  # never closed
        return replies.format(self.times(2, 6, post))

    def items(self) -> str:
        """Records of one text each."""
        self.kinds, self.optional = [self.choice(["title", "title", "series", "phrase"])], -1
        self.is_linked &= self.kinds != ["phrase"]
        return f"<ul>{self.times(3, 12, lambda: f'<li>{self.values()[0]}</li>')}</ul>"

    def listing(self) -> str:
        forms = [self.cards] * 7 + [self.table] * 5 + [self.runs] * 4 + [self.groups] * 3
        form = self.choice(
            [
                *forms,
                self.labelled,
                self.grid,
                self.grid,
                self.own_tables,
                self.thread,
                self.items,
                self.mixed_cards,
            ]
        )
        content = form()
        if len(self.kinds) > 1 and self.maybe(0.3):
            content = self.choice([self.menu, self.facets, self.form, self.paragraph])() + content
        content += self.pager() * self.maybe(0.2)
        return content + self.beside() * (len(self.rows) > 2 and len(self.kinds) > 1 and self.maybe(0.08))

    # What else a page has

    def paragraph(self) -> str:
        pieces = [self.words(12, 30), self.choice(["", "", "", self.link(self.word()), self.value("number")])]
        return f"<p>{' '.join(pieces)} {self.words(1, 9)}.</p>"

    def menu(self) -> str:
        if self.maybe(0.3):
            links = self.times(3, 8, lambda: self.link(self.words(1, 1)), self.choice([" ", " | "]))
            return f"<div>{links}</div>"
        return (
            f"<ul{self.class_()}>{self.times(3, 14, lambda: f'<li>{self.link(self.words(1, 2))}</li>')}</ul>"
        )

    def facets(self) -> str:
        facets = self.times(3, 9, lambda: f"<li>{self.link(self.words(1, 1))} ({self.randint(1, 99)})</li>")
        return f"<div><h4>{self.words(1, 1)}</h4><ul>{facets}</ul></div>"

    def form(self) -> str:
        row = self.choice(
            [
                "<div><label>{}</label><input><small>{}</small></div>",
                "<p>{} <input></p>",
                "<tr><td>{}<td><input>",
            ]
        )
        rows = self.times(2, 6, lambda: row.format(self.words(1, 2), self.value(self.choice(_SHORT_KINDS))))
        return f"<form><table>{rows}</table></form>" if row.startswith("<tr") else f"<form>{rows}</form>"

    def advert(self) -> str:
        return f"<small>{self.word()}</small>" + self.link(
            self.choice(['<img src="a.gif">', self.words(2, 4)])
        )

    def pager(self) -> str:
        numbers = " ".join(self.link(str(number)) for number in range(2, self.randint(3, 8)))
        return f"<div><b>1</b> {numbers}</div>"

    def beside(self) -> str:
        """Cards that are marked as no part of the page's own content."""
        other = _Writer(self.getrandbits(32))
        other.count = self.randint(2, 6)
        return self.choice(_BESIDE).format(other.cards())

    def listless(self) -> str:
        def section() -> str:
            return f"<h2>{self.words(1, 4)}</h2>{self.times(1, 3, self.paragraph)}"

        def product() -> str:
            row, around = self.choice([("<tr><th>{}<td>{}", "table"), ("<li><b>{}:</b> {}", "ul")])
            facts = self.times(
                2, 6, lambda: row.format(self.words(1, 1), self.value(self.choice(_SHORT_KINDS)))
            )
            offer = f'<img src="a.jpg"><p>{self.value("price")}</p><button>{self.words(1, 3)}</button>'
            return f"{offer}{self.paragraph()}<{around}>{facts}</{around}>"

        contents = [
            lambda: self.times(2, 8, self.paragraph),
            lambda: f"<article>{self.paragraph()}{self.times(2, 5, section)}</article>",
            lambda: self.times(2, 3, lambda: f"<p>{self.value('sentence')}</p>"),
            product,
            self.form,
            self.menu,
        ]
        if self.maybe(0.25):
            content = self.choice([*contents[:2], product, product])()
            return f"<h1>{self.words(1, 5)}</h1>{content}{self.beside()}"
        return f"<h1>{self.words(1, 5)}</h1>" * self.maybe(0.7) + self.choice(contents)()

    def framed(self, content: str) -> str:
        title = f"<h1>{self.words(1, 4)}</h1>" * ("<h1>" not in content and self.maybe(0.6))
        title += f"<p>{self.value('sentence')}</p>" * self.maybe(0.2)
        menu, foot = self.menu(), self.choice([self.menu(), f"<p>{self.words(2, 6)}</p>"])
        return self.choice(
            [
                content,
                content,
                title + content,
                f"<header><nav>{menu}</nav></header><main>{title}{content}</main><footer>{foot}</footer>",
                f"<nav>{menu}</nav>{title}{content}",
                f"<div>{menu}</div><div>{title}{content}</div><div>{foot}</div>",
            ]
        )
