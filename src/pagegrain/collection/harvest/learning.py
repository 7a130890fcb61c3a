"""From sample pages of one family to a wrapper for each kind of list that they hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pagegrain.api.extraction import extract, extract_all, learn
from pagegrain.api.wrapper import Wrapper
from pagegrain.collection.harvest.guarding import captures, failure, time_limit
from pagegrain.collection.harvest.marks import bears, kinship
from pagegrain.collection.harvest.tasks import Learned, Lesson, Sample
from pagegrain.errors import InputError
from pagegrain.sources.page import Page
from pagegrain.sources.storage import Place, UnreachableError

PAGES_A_WRAPPER = 8
WRAPPERS_TRIED = 6
WITNESSES = 4


@dataclass(slots=True)
class _Kind:
    wrapper: Wrapper  # of the first sample alone
    samples: list[Sample]


def learn_wrappers(samples: list[Sample], _: Place) -> Lesson:
    """Samples with no list of their own only serve to show what is furniture."""
    first, *others_listed = [sample for sample in samples if sample.marks]
    if first.wrapper and not others_listed:  # With nothing to compare it with, there is nothing to add.
        alone = Learned(wrapper=first.wrapper, columns=first.columns, pages=[first.page], furniture=False)
        return Lesson(wrappers=[alone], failures=[])

    kinds: list[_Kind] = []
    failures = []
    for sample in (sample for sample in samples if sample.marks):
        try:
            with time_limit(WRAPPERS_TRIED):
                _sort_in(sample, kinds)
        except UnreachableError:
            raise
        except Exception as error:
            failures.append((sample.page, failure(error, sample.part.name)))

    listless = [sample for sample in samples if not sample.marks]
    learned = []
    for kind in kinds:
        others = [other for other in kinds if other is not kind][:WITNESSES]
        with time_limit(PAGES_A_WRAPPER):
            wrapper, furniture = _united(kind), _is_furniture(kind, others, listless)
        learned.append(
            Learned(
                wrapper=wrapper.to_json(),
                columns=list(wrapper.columns),
                pages=[sample.page for sample in kind.samples],
                furniture=furniture,
            )
        )
    return Lesson(wrappers=learned, failures=failures)


def learn_items(samples: list[Sample], _: Place) -> Lesson:
    """A wrapper for pages of one template that each show one thing, if they have more than a title."""
    from pagegrain.api.items import extract_items

    learned = []
    with _attempt(), time_limit(len(samples)):
        wrapper = extract_items(map(_page, samples)).wrapper
        listed = [sample for sample in samples if sample.columns][:WITNESSES]
        if wrapper and len(wrapper.columns) > 1 and all(_lists_facts(one, wrapper) for one in listed):
            learned.append(
                Learned(wrapper=wrapper.to_json(), columns=wrapper.columns, pages=[], furniture=False)
            )
    return Lesson(wrappers=learned, failures=[])


def _lists_facts(sample: Sample, items: Wrapper) -> bool:
    """Whether a page's list is only the labelled facts of the thing that it shows."""
    table = extract(_page(sample))
    labels = [str(row[table.columns[0]]).rstrip(":") for row in table]
    return 2 * sum(label in items.columns for label in labels) > len(labels)


def _sort_in(sample: Sample, kinds: list[_Kind]) -> None:
    akin = [kind for kind in kinds if kinship(kind.wrapper.columns, sample.columns)][:WRAPPERS_TRIED]
    for kind in akin:
        if _reads(kind.wrapper, sample):
            kind.samples.append(sample)
            return
    wrapper = Wrapper.from_json(sample.wrapper) if sample.wrapper else _wrapper_of([sample])
    for kind in akin:
        # One page's wrapper can read another page though the reverse fails.
        if all(_reads(wrapper, other) for other in kind.samples):
            kind.wrapper, kind.samples = wrapper, [sample, *kind.samples]
            return
    kinds.append(_Kind(wrapper, [sample]))


def _wrapper_of(samples: list[Sample]) -> Wrapper:
    """As its file will have it."""
    return Wrapper.from_json(learn(*map(_page, samples)).to_json())


def _united(kind: _Kind) -> Wrapper:
    """A wrapper with the fields of all the samples, if it reads them all."""
    seen: set[str] = set()
    telling: list[Sample] = []
    usual: list[Sample] = []
    for sample in kind.samples:
        (usual if seen.issuperset(sample.columns) else telling).append(sample)
        seen.update(sample.columns)
    if len(kind.samples) > 1:
        with _attempt():
            wrapper = _wrapper_of([*telling, *usual][:PAGES_A_WRAPPER])
            if all(_reads(wrapper, sample) for sample in kind.samples):
                return wrapper
    return kind.wrapper


def _is_furniture(kind: _Kind, others: list[_Kind], listless: list[Sample]) -> bool:
    """Whether these very rows also stand on pages that are about something else, as "Most read" does."""
    first, *more = kind.samples
    if more and not _also_has(more[0], first):
        return False
    # If each page has the other's list, they are copies of a page with two, and neither is furniture.
    witnesses = (other.samples[0] for other in others)
    if any(_also_has(witness, first) and not _also_has(first, witness) for witness in witnesses):
        return True
    return bool(more) and sum(_also_has(witness, first) for witness in listless) >= 2


def _also_has(sample: Sample, other: Sample) -> bool:
    """Whether any list of one page is the other's main list, with the same fields."""
    with _attempt():
        tables = extract_all(_page(sample))
        return any(table.columns == other.columns and bears(table, other.marks) for table in tables)
    return False


def _reads(wrapper: Wrapper, sample: Sample) -> bool:
    with _attempt():
        return bears(wrapper.apply(_page(sample)), sample.marks)
    return False


def _page(sample: Sample) -> Page:
    [(_, capture)] = captures([sample.part])
    if capture.page is None:
        raise InputError(capture.remark)
    return capture.page


@contextmanager
def _attempt() -> Iterator[None]:
    """Whatever goes wrong with a page, the answer is no."""
    try:
        yield
    except UnreachableError:
        raise
    except Exception:
        return
