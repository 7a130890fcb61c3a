"""What passes between a harvest and its workers. All of it can be written as JSON."""

from typing import Literal, NamedTuple, TypeAlias, TypedDict, get_args

from pagegrain.sources.crawls import Part

PAGES_A_TASK = 64

Status: TypeAlias = Literal["rows", "no list", "skipped", "error"]
STATUSES: tuple[Status, ...] = get_args(Status)


class Sighting(TypedDict):
    """What a first reading of a capture shows."""

    part: Part
    source: str
    status: Status  # until a wrapper has read it
    reason: str
    fingerprint: list[int]  # empty if it is no page
    columns: list[str]  # of its main list; empty if it has none
    marks: list[str]  # texts by which that list can be recognised
    confidence: float


class Sample(NamedTuple):
    """A page to learn from."""

    page: int
    part: Part
    columns: list[str]
    marks: list[str]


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


class Piece(NamedTuple):
    """Where one task left the rows of one group."""

    address: str
    start: int
    length: int


class Applied(TypedDict):
    outcomes: list[Outcome]  # none for a page that stays as it was
    pieces: list[tuple[int, Piece]]  # by group
