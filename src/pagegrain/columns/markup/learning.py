"""Learning how records of markup are cut into values."""

from collections.abc import Collection
from dataclasses import dataclass, field

from pagegrain.columns.field import number_values
from pagegrain.columns.markup.census import Census
from pagegrain.columns.markup.cutter import Cutter
from pagegrain.columns.markup.fragments import Fragment, Reader
from pagegrain.columns.markup.headings import find_headers, learn_heading
from pagegrain.columns.markup.inheriting import inherited_seams, inherited_splits
from pagegrain.columns.markup.joining import MOST_APART, judge_seams, summed_up
from pagegrain.columns.markup.labels import learn_labels
from pagegrain.columns.markup.outline import learn_outline
from pagegrain.columns.markup.seams import Seam
from pagegrain.columns.markup.splits import learn_splits
from pagegrain.columns.place import Place
from pagegrain.columns.requests.request import Request
from pagegrain.columns.value import Value
from pagegrain.tree.grid import Grid
from pagegrain.tree.styles import LINK
from pagegrain.tree.urls import Resolver
from pagegrain.tree.walk import Tree
from pagegrain.values.forms import PRICE, form_of

SAMPLE = 400  # records to learn from; the rest are only read
_FEWEST_LISTS = 0.05  # of the cells, with several items; with fewer, the column is text
_LONGEST_ITEM = 60  # characters, on average


@dataclass
class Draft:
    """Records in fragments, before anything is decided about their values."""

    tree: Tree
    resolver: Resolver
    cutter: Cutter
    records: list[tuple[int, ...]]
    sample: list[tuple[int, ...]]
    fragments: list[list[Fragment]]  # of the sample
    census: Census
    example: tuple[int, ...] | None  # the record whose values a user gave
    former: Cutter | None = None  # of a wrapper that is being healed
    taught: dict[Seam, bool] = field(default_factory=dict)  # by a user's example

    @property
    def is_infobox(self) -> bool:
        """Whether each record is a name and its value. Such values have nothing in common to be cut by."""
        rows = self.cutter.outline.children
        is_pairs = len(rows) == 1 and [cell.tag for cell in rows[0].children] == ["th", "td"]
        return is_pairs and rows[0].by_column and not self.cutter.headers

    def joined(self) -> list[list[Value]]:
        cutter = self.cutter
        inherited = inherited_seams(self.former, self.census) if self.former else {}
        cutter.seams = summed_up(self.census, judge_seams(self.census) | inherited | self.taught)
        cutter.lists = _lists(self.census, cutter, self.fragments)
        joined = [cutter.join(self.tree, fragments) for fragments in self.fragments]
        for values in joined:
            number_values(values)
        return joined

    def finished(self, joined: list[list[Value]], no_labels: Collection[str] = ()) -> list[list[Value]]:
        """The sample's values, once the cutter has its splits. What `no_labels` say is data to the user."""
        cutter = self.cutter
        parts = [cutter.split(values) for values in joined]
        cutter.labels = learn_labels(self.tree, parts)
        cutter.labels.before_colon -= {text.partition(":")[0].strip() for text in no_labels if ":" in text}
        for captions in cutter.labels.captions.values():
            for text in no_labels:
                captions.pop(text, 0)
        cut = [cutter.labels.attach(values) for values in parts]
        cutter.add_outer_values(self.tree, self.resolver, self.sample, cut)
        return cut

    def values(self) -> list[list[Value]]:
        """Decide all that the cutter needs, and give the sample's values."""
        if self.is_infobox:
            self.taught = {
                (pair, one): True for pair, seams in self.census.pairs.items() for one in seams.details
            }
            joined = self.joined()
            self.cutter.add_outer_values(self.tree, self.resolver, self.sample, joined)
            return joined
        joined = self.joined()
        self.cutter.splits = learn_splits(joined)
        if self.former:
            places = dict.fromkeys(place for pair in self.census.pairs for place in pair if place.tag)
            self.cutter.splits = inherited_splits(self.former, self.cutter.splits, places)
        return self.finished(joined)


def draft_of(
    tree: Tree,
    grid: Grid,
    resolver: Resolver,
    records: list[tuple[int, ...]],
    heading: str | None = None,
    request: Request = Request(),
) -> Draft:
    """`heading` is that of the groups, if it is known."""
    header_row, headers = find_headers(tree, grid, records)
    cutter = Cutter(Place(None, "", []))
    cutter.header_row, cutter.headers = header_row, headers
    records = cutter.without_header(tree, records) or records
    tree = tree.set_apart(records)
    example = None
    if request.example:
        from pagegrain.columns.markup.sightings import Sightings

        example = Sightings(tree, resolver, request.example).best_record(records)[1]
    sample = _sample(tree, records, example or records[0])
    cutter.outline = learn_outline(tree, grid, sample, bool(headers))
    cutter.heading = learn_heading(tree, records) if heading is None else heading
    reader = Reader(tree, grid, resolver, cutter.outline)
    fragments = [reader.read(record) for record in sample]
    census = Census(fragments)
    for place in reader.strangers:
        place.adopt()
    return Draft(tree, resolver, cutter, records, sample, fragments, census, example)


def _sample(tree: Tree, records: list[tuple[int, ...]], wanted: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Records from all over the list, and one of each shape, so that a rare field is among them."""
    if len(records) <= SAMPLE:
        return records
    by_shape = {tree.shapes[record[0]]: record for record in records}
    return sorted({*records[:: len(records) * 2 // SAMPLE], *list(by_shape.values())[: SAMPLE // 2], wanted})


def _lists(census: Census, cutter: Cutter, records: list[list[Fragment]]) -> set[Place]:
    """Like elements that join are a list's items, unless they are the fixed parts of one text."""
    lists = set()
    for (left, right, box), joins in cutter.seams.pairs.items():
        if not (joins and left is right and left is not box and left.chars < _LONGEST_ITEM):
            continue
        items = census.places[left].tally
        is_usual = census.pairs[left, right, box].tally.records >= _FEWEST_LISTS * items.records
        if is_usual and (box not in cutter.seams.prose or items.most > MOST_APART):
            is_item = left.within & ~box.within & LINK or left.tag == "dd" or box.tag in ("ul", "ol")
            is_range = form_of(census.places[left].first[0]) == PRICE
            is_own_text = box in census.places and left.within & LINK == 0
            if (is_item or items.steadiness() < 0.9) and left.tag != "p" and not is_own_text and not is_range:
                lists.add(left)
    for fragments in records[:4]:
        counts: dict[Place, int] = {}
        for fragment in fragments:
            if fragment.place.tag in ("@src", "@alt"):
                counts[fragment.place] = counts.get(fragment.place, 0) + 1
        lists.update([place for place, count in counts.items() if count > 2])
    return lists
