"""One selector for the first element of each record, and for no header row or advert."""

import re
from collections.abc import Iterator

from pagegrain.sources.markup import Element
from pagegrain.tree.phrases import PHRASE_TAG
from pagegrain.wrappers.export.routes import Routes
from pagegrain.wrappers.export.sample import Sample
from pagegrain.wrappers.export.syntax import NotSayableError, Path, path_of, styled
from pagegrain.wrappers.rules import ListRules

_BEYOND_PARSEL = re.compile(r":is\(|:not\(:has|:has\(>").search
_MOST_TESTS = 6


def records_path(rules: ListRules, routes: Routes, sample: Sample | None, css: bool) -> Path:
    """This also tells `routes` how a record of several nodes starts."""
    mode, tag = rules.cut.mode, rules.record_tag
    is_run = mode in ("run", "line", "paragraph")
    is_laid_out = tag == PHRASE_TAG or re.search(r"\bpre\b\S* > table", rules.selector)
    if is_laid_out or (is_run and not tag) or (sample and not sample.starts):
        raise NotSayableError("the records are stretches of text, and no element starts each of them")
    if mode == "selected":
        path = Path("", rules.selector) if css else path_of(rules.selector, "//")
        if sample and not sample.finds_records(path):
            raise NotSayableError("the wrapper's own selector finds other things too")
        return path
    routes.start = "*" if is_run else ""
    tags = dict.fromkeys(map(styled, [tag] if tag else [kind.tag for kind in rules.cut.kinds] or ["tr"]))
    # lxml has a tbody only where the markup spells one out.
    links = [" "] if mode == "deep" else [" > ", " > tbody > "] if "tr" in tags else [" > "]
    known = list(_known_tests(rules, routes))
    for rank in range(5 if sample else 1):
        boxes = dict.fromkeys(_shortened(one.strip(), rank) for one in rules.selector.split(","))
        steps = [box + link + one for box in boxes for link in links for one in tags]
        tests = "".join(_fitted(", ".join(steps), known, sample, css) if sample else known)
        path = path_of(", ".join(step + tests for step in steps), "//")
        if not sample or sample.finds_records(path):
            routes.start = path_of(styled(tag) + tests, "self::").xpath if is_run else ""
            return path
    advice = "; XPath may" if css else ""
    raise NotSayableError(f"no selector finds the records and nothing else, in every parser{advice}")


def _known_tests(rules: ListRules, routes: Routes) -> Iterator[str]:
    if rules.record_classes:
        yield styled("", rules.record_classes)
    else:
        yield from [":not(:first-child)"] * bool(rules.cutter.header_row)
        yield from [":has(td)"] * (rules.record_tag == "tr")
    if rules.setting.strays or not (rules.record_classes or rules.record_tag == "dt"):
        # With no class to go by, or with other things in the box, a record is what has a field that all had.
        always = [one for one in rules.schema.fields if one.count >= rules.schema.record_count]
        steps = [routes.unique_step(one.place) for one in always if len(one.places) == 1]
        yield from [f":has({one})" for one in sorted(steps, key=lambda one: "." not in one) if one][:1]


def _fitted(selector: str, known: list[str], sample: Sample, css: bool) -> list[str]:
    """The known tests that hold on the page, and as few more as leave only the records."""
    records = sample.starts
    tests = [test for test in known if all(one.matches(test) for one in records)]
    classes = sorted({styled("", (one.attr("class") or "").split()) for one in records})
    # The odd and even rows of a table have one class or the other.
    others = [f":is({', '.join(classes)})"] if all(classes) and len(classes) < 5 else []
    others += [":not([hidden])", ':not([style*="none"])', ":not(:first-child)", ":not(:last-child)"]
    own = set(records)
    for stray in sample.page.document.select(selector):
        if stray not in own and stray.matches("*" + "".join(tests)):
            options = [*_traits(records[0]), *(f":not({one})" for one in _traits(stray)), *others]
            useful = (one for one in options if not (css and _BEYOND_PARSEL(one)) and not stray.matches(one))
            test = next((test for test in useful if all(one.matches(test) for one in records)), None)
            if test is None or len(tests) == _MOST_TESTS:
                break
            tests.append(test)
    return tests


def _traits(element: Element) -> Iterator[str]:
    yield from (styled("", [name]) for name in (element.attr("class") or "").split())
    inside = [one for one in element.select("*")[:60] if one.tag != "tbody"]
    yield from (f":has({styled(one.tag, (one.attr('class') or '').split())})" for one in inside)
    yield from (f":has({styled(one.tag)})" for one in inside)
    yield from (f":has(> :nth-child({n}))" for n in (2, sum(one.parent == element for one in inside)))


def _shortened(selector: str, rank: int) -> str:
    """A path to what holds the records. Short ones rank first: parsers differ on a page's outer elements."""
    steps = re.sub(r" > tbody[^ ]*$", "", selector).split(" > ")
    named = [n for n, step in enumerate(steps) if re.search("[.#]", step)]
    if rank == 0 and named:
        placed = [n for n, step in enumerate(steps) if ":" in step]
        steps = steps[max((n for n in named if "#" in steps[n]), default=min(named[-3:] + placed)) :]
    elif rank in (1, 3, 4):
        steps = steps[{1: 1, 3: -2, 4: -1}[rank] :] or steps
    # Nor do they agree on what a font or a paragraph holds.
    loose = "tbody[^ ]*|b|font|form|i|p" if rank == 2 or not named else "tbody[^ ]*"
    return re.sub(f"( > (?:{loose}))+ > ", " ", " > ".join(steps))
