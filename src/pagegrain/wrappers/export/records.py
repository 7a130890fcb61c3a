"""One selector for the first element of each record, and for no header row or advert."""

import re
from collections.abc import Iterator
from itertools import islice

from pagegrain.records.fields.places import Place
from pagegrain.sources.markup import Element
from pagegrain.tree.phrases import PHRASE_TAG
from pagegrain.wrappers.export.places import Routes
from pagegrain.wrappers.export.sample import Sample, elements_at
from pagegrain.wrappers.export.syntax import (
    Condition,
    Path,
    any_of,
    by_lasting,
    has_class,
    has_id,
    holds,
    tagged,
    union,
)
from pagegrain.wrappers.model import Model

_STEP = re.compile(
    r"(\s*>\s*|\s+|^)(\*|[a-z][a-z0-9-]*|(?=[.#]))((?:[.#][A-Za-z_][\w-]*)*)(?::nth-of-type\((\d+)\))?"
)
_NOT_FIRST = Condition("preceding-sibling::*", ":not(:first-child)")
_SHOWN = [
    Condition("not(@hidden)", ":not([hidden])"),
    Condition("not(contains(@style, 'none'))", ':not([style*="none"])'),
]
_LAST_RESORTS = [
    Condition("normalize-space()"),
    _NOT_FIRST,
    Condition("following-sibling::*", ":not(:last-child)"),
]
_LOOSE_TAGS = ("b", "font", "form", "i", "p")
_MOST_CONDITIONS = 6
_LOOKED_AT = 60  # elements inside a record, for one that tells it from an advert


class NotSayableError(Exception):
    """Its text says why there is no selector."""


def records_path(model: Model, sample: Sample | None, css: bool) -> tuple[Path, Condition | None]:
    """The path, and for records of several nodes the condition that their first one meets."""
    mode = model.cut.mode
    is_run = mode in ("run", "line", "paragraph")
    # Plain text that was given markup in order to be read.
    is_laid_out = model.record_tag == PHRASE_TAG or re.search(r"\bpre\b\S* > table", model.selector)
    if is_laid_out or (is_run and not model.record_tag) or (sample and not sample.starts):
        raise NotSayableError("the records are stretches of text, and no element starts each of them")
    if mode == "selected":
        own = Path("", model.selector) if css else union(_anywhere(one) for one in _parsed(model.selector))
        if sample and not (
            _found(own, sample, css) == sample.starts and sample.finds_records_in_lxml(own.xpath)
        ):
            raise NotSayableError("the wrapper's own selector finds other things too")
        return own, None
    tags = [model.record_tag] if model.record_tag else [kind.tag for kind in model.cut.kinds] or ["tr"]
    known = [one for one in _known_conditions(model, is_run) if one.css or not css]
    for boxes in _boxes(model, sample is not None):
        paths = [path for box in boxes for tag in dict.fromkeys(tags) for path in _inside(box, tag, mode)]
        conditions = known if sample is None else _fitted(paths, known, sample, css)
        if conditions is None:
            continue
        path = Path(union(paths).where(*conditions).xpath, union(one.where(*conditions) for one in paths).css)
        if (css and path.css is None) or (sample and not sample.finds_records_in_lxml(path.xpath)):
            continue
        start = Condition(f"self::{tagged(tags[0]).where(*conditions).xpath}")
        return path, start if is_run else None
    advice = "; XPath may" if css else ""
    raise NotSayableError(f"no selector finds the records and nothing else, in every parser{advice}")


def _known_conditions(model: Model, is_run: bool) -> Iterator[Condition]:
    schema = model.schema
    if model.record_classes:
        yield has_class(by_lasting(model.record_classes)[0])
    elif model.record_tag == "tr":
        yield Condition("td", ":has(td)")
    if schema.header_row and not model.record_classes:
        yield _NOT_FIRST
    if (model.record_classes and not model.setting.strays) or (is_run and model.record_tag == "dt"):
        return
    # With no class to go by, or with other things in the box, a record is what has a field that all had.
    routes = Routes(model, Condition("") if is_run else None)
    slots = [slot for column in schema.columns for slot in column.slots]
    for slot in sorted(slots, key=lambda one: not any(place.classes for place in one.places)):
        place: Place | None = next(iter(slot.places)) if len(slot.places) == 1 else None
        if place is None or slot.count < model.record_count or not routes.in_first_node(place):
            continue
        place = place.parent if place.is_attribute else place
        if place and (step := routes.unique_step(place)):
            yield holds(step)
            return


def _fitted(paths: list[Path], known: list[Condition], sample: Sample, css: bool) -> list[Condition] | None:
    """The known conditions that hold on the page, and as few more as leave only the records."""
    records = set(sample.starts)
    path = union(paths)
    strays = set(_found(path, sample, css))
    if not records <= strays:
        return None
    strays -= records
    chosen = []

    def left_by(condition: Condition) -> set[Element]:
        return {one for one in strays if one.xpath(f"boolean({condition.xpath})")}

    def is_true(condition: Condition) -> bool:
        return bool(condition.css or not css) and all(
            one.xpath(f"boolean({condition.xpath})") for one in sample.starts
        )

    for condition in filter(is_true, known):
        chosen.append(condition)
        strays = left_by(condition)
    while strays and len(chosen) < _MOST_CONDITIONS:
        stray = min(strays, key=lambda one: one.xpath_path())
        own, foreign = list(_traits(sample.starts[0])), [one.negated() for one in _traits(stray)]
        options = [*own, *_SHOWN, *foreign, *_kinds(sample.starts), *_LAST_RESORTS]
        useful = (one for one in options if not stray.xpath(f"boolean({one.xpath})") and is_true(one))
        if (found := next(useful, None)) is None:
            return None
        chosen.append(found)
        strays = left_by(found)
    return None if strays else chosen


def _traits(element: Element) -> Iterator[Condition]:
    yield from map(has_class, by_lasting(_classes(element)))
    inside = list(islice(element.select("*"), _LOOKED_AT))
    for one in inside:
        yield from (holds(tagged(one.tag).where(has_class(name))) for name in by_lasting(_classes(one))[:1])
    yield from (holds(tagged(tag)) for tag in dict.fromkeys(one.tag for one in inside) if tag != "tbody")
    if element.tag == "tr" and (cells := len(elements_at(element, "*"))) > 1:
        yield Condition(f"*[{cells}]")
        yield Condition("*[2]")


def _kinds(records: list[Element]) -> list[Condition]:
    """Records that take turns, as the odd and even rows of a table do, have one class or the other."""
    names = {next(iter(by_lasting(_classes(one))), "") for one in records}
    return [any_of(map(has_class, sorted(names)))] if "" not in names and len(names) < 5 else []


def _classes(element: Element) -> list[str]:
    return (element.attr("class") or "").split()


def _found(path: Path, sample: Sample, css: bool) -> list[Element]:
    if css:
        return sample.page.document.select(path.css) if path.css else []
    return elements_at(sample.page.body, path.xpath)


def _inside(box: Path, tag: str, mode: str) -> list[Path]:
    step = tagged(tag)
    if mode == "deep":
        return [box.descendant(step)]
    if tag == "tr":  # lxml has a tbody only where the markup spells one out.
        return [box.child(step), box.child(tagged("tbody")).child(step)]
    return [box.child(step)]


def _boxes(model: Model, checked: bool) -> Iterator[list[Path]]:
    """Paths to what holds the records. Short ones first: parsers differ on a page's outer elements."""
    chains = _parsed(model.selector)
    for chain in chains:
        if chain[-1][1].xpath.startswith("tbody") and len(chain) > 1 and model.record_tag == "tr":
            chain.pop()
    for rank in range(5 if checked else 1):
        yield [_anywhere(_shortened(chain, rank)) for chain in chains]


def _shortened(chain: list[tuple[bool, Path]], rank: int) -> list[tuple[bool, Path]]:
    named = [n for n, (_, step) in enumerate(chain) if re.search("[.#]", step.css or "")]
    identified = [n for n in named if "#" in (chain[n][1].css or "")]
    placed = [n for n, (_, step) in enumerate(chain) if ":" in (step.css or "")]
    if rank > 2:
        return chain[rank - 5 :]
    if rank == 2 or not named:
        # Parsers do not agree on what a font or a paragraph holds.
        loose = {n for n, (_, step) in enumerate(chain[:-1]) if step.xpath in _LOOSE_TAGS}
        return [
            (is_child and n - 1 not in loose, step)
            for n, (is_child, step) in enumerate(chain)
            if n not in loose
        ]
    if rank == 1:
        return chain[1:] or chain
    return chain[identified[-1] if identified else min(*named[-3:], *placed, len(chain) - 1) :]


def _anywhere(chain: list[tuple[bool, Path]]) -> Path:
    path = Path(f"//{chain[0][1].xpath}", chain[0][1].css)
    skipped = False
    for number, (is_child, step) in enumerate(chain[1:], 2):
        if step.xpath.startswith("tbody") and number < len(chain):
            skipped = True
            continue
        path = path.child(step) if is_child and not skipped else path.descendant(step)
        skipped = False
    return path


def _parsed(selector: str) -> list[list[tuple[bool, Path]]]:
    """The steps of each alternative, and whether each is a child of the one before."""
    chains = []
    for alternative in map(str.strip, selector.split(",")):
        matches = list(_STEP.finditer(alternative))
        if not matches or "".join(match[0] for match in matches) != alternative:
            raise NotSayableError(f"the wrapper's selector, {selector}, is too intricate to translate")
        chains.append([(">" in match[1], _step(match)) for match in matches])
    return chains


def _step(match: re.Match[str]) -> Path:
    step = tagged(match[2] or "*")
    if match[4]:
        step = step.where(Condition(match[4], f":nth-of-type({match[4]})"))
    names = re.findall(r"([.#])([\w-]+)", match[3])
    return step.where(*(has_id(name) if mark == "#" else has_class(name) for mark, name in names))
