"""What passes between a harvest and its workers. All of it can be written as JSON."""

from typing import Literal, NamedTuple, TypeAlias, TypedDict, get_args

from pagegrain.sources.crawls import Part

PAGES_A_TASK = 64
TOO_FEW_TO_FIND = 2  # records, which show no list without a wrapper

Status: TypeAlias = Literal["rows", "no list", "skipped", "error"]
STATUSES: tuple[Status, ...] = get_args(Status)


class Entry(TypedDict):
    """What a first look at a capture shows."""

    part: Part
    source: str
    date: str
    status: Status  # if it is no page
    reason: str
    sketch: list[int]  # empty if it is no page


class Trusted(NamedTuple):
    """A wrapper whose word is taken for a page's main list, if it reads enough rows with no remark."""

    group: int
    wrapper: str
    least_rows: int


class Visit(NamedTuple):
    """A page to survey."""

    page: int
    part: Part
    trusted: Trusted | None
    is_first: bool  # of its template, and so likely to be learned from


class Sighting(TypedDict):
    """A page's main list, as `extract` finds it."""

    page: int
    columns: list[str]
    marks: list[str]  # texts by which it can be recognised
    confidence: float
    wrapper: str  # of a template's first page, to save extracting it again


class Sample(NamedTuple):
    """A page to learn from."""

    page: int
    part: Part
    columns: list[str]
    marks: list[str]
    wrapper: str | None


class Learned(TypedDict):
    wrapper: str  # the text of its file
    columns: list[str]
    pages: list[int]  # the samples whose lists it reads
    furniture: bool  # whether it reads something that the site repeats beside its content


class Lesson(TypedDict):
    wrappers: list[Learned]
    failures: list[tuple[int, str]]  # each sample that no wrapper could be learned from, and why


class Candidate(NamedTuple):
    group: int
    wrapper: str
    furniture: bool


class Assignment(NamedTuple):
    """A page, and the wrappers to try on it, best first."""

    page: int
    part: Part
    marks: list[str]
    for_its_list: list[Candidate]
    for_no_list: list[Candidate]  # if it has no main list, or that is furniture


class Outcome(TypedDict):
    page: int
    status: Status
    reason: str
    group: int | None
    rows: int
    doubted: bool  # whether these rows are a list that the page, read by itself, did not give as its main one
    noted: bool  # whether the wrapper had something to say, such as that it lacks a field


class Piece(NamedTuple):
    """Where one task left the rows of one group."""

    address: str
    start: int
    length: int


class Findings(TypedDict):
    sightings: list[Sighting]
    outcomes: list[Outcome]  # none for a page that stays as it was
    pieces: list[tuple[int, Piece]]  # by group


class Contents(NamedTuple):
    """What a group's files are made from."""

    wrapper: str
    columns: list[str]
    sweeps: list[list[Piece]]  # each in the crawl's order
    keeps_doubted: bool
    is_dated: bool
