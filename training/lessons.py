"""Labelled lists made ready to learn columns from: each record with its row, and where its cells stand."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pagegrain.api.extraction import survey
from pagegrain.columns.markup.fragments import Fragment
from pagegrain.columns.markup.learning import Draft, draft_of
from pagegrain.columns.requests.transcript import Transcript, is_same_address, squeezed
from pagegrain.columns.value import Value
from pagegrain.records.finding import Listing
from pagegrain.sources.loading import load
from pagegrain.sources.page import Page
from training.corpus import LabelledRow, cases
from training.generated_records import generated_page

GENERATED = 1500  # pages
SHORT_WEIGHT = 0.3
GENERATED_WEIGHT = 0.1  # of a real page's

Span = tuple[int, int]


@dataclass
class Lesson:
    name: str
    site: str
    listing: Listing
    rows: dict[tuple[int, ...], LabelledRow]  # by record
    links: frozenset[str]
    junk: frozenset[str]
    weight: float = 1.0
    few: list[tuple[int, ...]] | None = None  # the only records to learn from

    @property
    def is_real(self) -> bool:
        return not self.site.startswith("generated")

    def draft(self) -> Draft:
        found = self.listing.survey
        return draft_of(found.tree, found.grid, found.page.resolver, self.few or self.listing.settled.records)

    def shortened(self) -> "Lesson":
        """The same list with only a few records, in which chance plays a larger part."""
        chance = random.Random(self.name)
        few = sorted(chance.sample(list(self.rows), min(chance.randint(3, 6), len(self.rows))))
        rows = {record: self.rows[record] for record in few}
        return replace(self, name=self.name + " short", rows=rows, few=few, weight=self.weight * SHORT_WEIGHT)

    def spans(
        self, records: Sequence[tuple[int, ...]], parts: Sequence[Sequence[Fragment | Value]]
    ) -> Iterator[tuple[int, list, Transcript, dict[str, Span]]]:
        """For each labelled record: its number, its texts, and where each cell stands among them."""
        found = []
        usual: Counter[tuple[str, object]] = Counter()
        for number, (record, own) in enumerate(zip(records, parts, strict=True)):
            if row := self.rows.get(record):
                texts = [one for one in own if not one.place.is_attribute]
                transcript = Transcript(
                    [one.text for one in texts], [getattr(one, "between", "") for one in texts]
                )
                cells = {name: str(cell) for name, cell in row.items() if cell and name not in self.links}
                found.append((number, texts, transcript, cells))
                for name, (start, _) in transcript.spans(cells).items():
                    usual[name, _spot(texts[transcript.text_at(start)])] += 1
        # A short value may stand twice in its record. It is meant where the other records have it.
        for number, texts, transcript, cells in found:
            bonus = {name: [0.9 * usual[name, _spot(one)] / len(found) for one in texts] for name in cells}
            yield number, texts, transcript, transcript.spans(cells, bonus)

    def names_of(self, records: Sequence[tuple[int, ...]], cut: list[list[Value]]) -> dict[Value, str]:
        """The labelled field of each value in a labelled record: "" if it has none, "?" if it is a part."""
        names: dict[Value, str] = {}
        doubled: dict[str, list[tuple[Value, object]]] = defaultdict(list)
        for number, texts, transcript, spans in self.spans(records, cut):
            names |= dict.fromkeys(cut[number], "")
            for name, (start, stop) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
                first, last = transcript.text_at(start), transcript.text_at(stop - 1)
                main = max(range(first, last + 1), key=lambda n: len(texts[n].text))
                names |= dict.fromkeys(texts[first : last + 1], "?")
                if len(texts[main].text) > 0.5 * (stop - start) > 0.2 * len(texts[main].text):
                    names[texts[main]] = name
            for name, cell in self.rows[records[number]].items():
                copies = [value for value in cut[number] if cell and _is_copy(value, str(cell))]
                # Of two links to one page, or a title that stands twice, either could be the labelled one.
                if len(copies) == 1 and name not in spans:
                    names[copies[0]] = name
                else:
                    names |= {value: "?" for value in copies if len(copies) > 1 and not names[value]}
                    doubled[name] += [(value, _spot(value)) for value in copies] * (name not in spans)
        for name, copies in doubled.items():
            usual = Counter(spot for _, spot in copies).most_common(1)
            names |= {value: name for value, spot in copies if spot == usual[0][0]}
        return names


def lessons(corpus: Path) -> list[Lesson]:
    found = []
    for case in cases(corpus):
        junk = frozenset(map(plain, case.labels.get("junk", ())))
        pages = [page for page in case.pages if page.rows] if case.has_list else []
        for number, page in enumerate(pages):
            if best := _best_listing(load(page.path), page.rows, case.links):
                name = case.name + f"+{number}" * bool(number)
                found.append(Lesson(name, case.site, *best, case.links, junk, 1 / len(pages) ** 0.5))
    found += [lesson.shortened() for lesson in found if len(lesson.rows) > 8]
    for seed in range(GENERATED):
        made = generated_page(seed)
        page = survey(made.html, None)
        # A term and its meanings have no element of their own, so only the ranking can find them.
        is_terms = "<dl id" in made.html
        listing = page.choose(records=None if is_terms and page.ranked else "#list > *")
        if len(listing.settled.records) == len(made.rows):
            rows = dict(zip(listing.settled.records, made.rows, strict=True))
            junk = frozenset(map(plain, made.junk))
            links = frozenset(name for name in made.rows[0] if name.endswith("url"))
            found.append(Lesson(made.name, made.name, listing, rows, links, junk, GENERATED_WEIGHT))
    return found


def plain(text: str) -> str:
    return "".join(filter(str.isalnum, squeezed(text))).casefold()


def _is_copy(value: Value, cell: str) -> bool:
    if value.place.is_address:
        return is_same_address(value.text, cell)
    return len(cell) > 3 and value.text == cell


def _spot(part: Fragment | Value) -> tuple[object, int]:
    return part.place, part.position


def _best_listing(
    page: Page, rows: list[LabelledRow], links: frozenset[str]
) -> tuple[Listing, dict[tuple[int, ...], LabelledRow]] | None:
    """The candidate that has the labelled records, whether or not the ranking would choose it."""
    found = survey(page, None)
    wanted = [
        [squeezed(str(cell)) for name, cell in row.items() if cell and name not in links] for row in rows
    ]
    best, highest = None, 0.6
    for ranked in found.ranked[:25]:
        if 0.3 < len(ranked.candidate.records) / len(rows) < 3:
            listing = Listing(found, ranked.candidate, 1.0, ranked)
            records = listing.settled.records
            tree = found.tree.set_apart(records)
            pairs = _paired([squeezed(tree.text_of(record)) for record in records], wanted)
            if (f1 := 2 * len(pairs) / (len(records) + len(rows))) > highest:
                best, highest = (listing, {records[record]: rows[row] for record, row in pairs}), f1
            if highest > 0.97:
                break
    return best


def _paired(texts: list[str], wanted: list[list[str]]) -> list[tuple[int, int]]:
    """Records with rows, in order: each holds its row's first value, and most of the others."""
    pairs, start = [], 0
    for row, cells in enumerate(wanted):
        shares = []
        for record in range(start, min(start + 12, len(texts))):
            held = [cell[:20] in texts[record] or cell[-20:] in texts[record] for cell in cells]
            shares.append((sum(held) / len(held) if held and held[0] else 0, -record))
            if shares[-1][0] == 1:
                break
        if shares and max(shares)[0] > 0.6:
            pairs.append((-max(shares)[1], row))
            start = pairs[-1][0] + 1
    return pairs
