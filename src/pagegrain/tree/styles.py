# cython: infer_types=True
"""What an element's tag and classes say about it."""

import re
from sys import intern

from pagegrain.tree.shape import shape_bit

# What a node is. A tree also keeps, for each node, the union of these flags over all that it shows.
TEXT = 1
WORDS = 1 << 1  # text with a letter or a digit
DIGITS = 1 << 2
BLOCK = 1 << 3
BREAK = 1 << 4  # br or hr
LINK = 1 << 5
IMAGE = 1 << 6
HEADING = 1 << 7
CELL = 1 << 8
EMPHASIS = 1 << 9
CONTROL = 1 << 10  # a button or a form field
HIDDEN = 1 << 11
SKIPPED = 1 << 12  # nothing inside is text for a reader
HIGHLIGHT = 1 << 13  # marks a word that was searched for
FIELD = 1 << 14  # of a form, or its label
NAMED_LABEL = 1 << 15  # by its class
UNTIDY = 1 << 16  # a text whose white space is yet to be collapsed
MONEY = 1 << 17  # text with a currency's sign
QUESTION = 1 << 18  # text that ends in a question mark
DATED = 1 << 19  # a time element, or text with a year or a time of day
COLON = 1 << 20  # text that ends in one

# What stands between a text and the one before it.
GLUED = 0
SPACE = 1
NEW_LINE = 2
NEW_BLOCK = 3

_TAGS = {
    BLOCK: "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li listing main menu nav "
    "ol p pre search section summary table tbody td tfoot th thead tr ul xmp",
    BREAK: "br hr",
    LINK: "a",
    IMAGE: "img",
    HEADING: "h1 h2 h3 h4 h5 h6",
    CELL: "td th",
    EMPHASIS: "abbr acronym b bdi big code em font i kbd mark nobr q ruby strong sub sup tt u var wbr",
    HIGHLIGHT: "mark",
    DATED: "time",
    FIELD: "input label select textarea",
    CONTROL: "button input select textarea",
    HIDDEN: "noscript",
    SKIPPED: "audio canvas datalist head iframe noembed noframes object rp rt script select style svg "
    "template textarea title video",
}
_TAG_FLAGS: dict[str, int] = {}
for _flag, _tags in _TAGS.items():
    for _tag in _tags.split():
        _TAG_FLAGS[_tag] = _TAG_FLAGS.get(_tag, 0) | _flag

# The conventions of CSS frameworks, which say what a style sheet that we never see would do.
_HIDING = re.compile(
    r"(?:^|[-_])(?:sr-?only|visually-?hidden|screen-?reader(?:-text|-only)?|off-?screen|show-for-sr)(?:$|_)"
    r"|^(?:is-?|u-|element-)?(?:hidden|invisible|hide)$|^d-none$|^material-(?:icons|symbols)",
    re.IGNORECASE,
)
_SHOWN_WHEN_WIDE = re.compile(r"(?:^d-|^)(?:sm|md|lg|xl)[-:](?:block|inline|flex|grid|table|not-sr)")
_BUTTON = re.compile(r"(?:^|[-_])(?:btn|button)(?:$|[-_])", re.IGNORECASE)
_HIGHLIGHT = re.compile(r"highlight|hilite|^hl$|^hit$|^match$|search-?(?:term|match|word)", re.IGNORECASE)
_LABEL = re.compile(r"label|caption|(?<![a-z])(?:key|term|lbl)(?![a-z])", re.IGNORECASE)
_TELLING = """only hid screen show-for invisible d-none material- btn button highlight hilite hl hit match
    search label caption key term lbl""".split()  # Each of the four patterns above needs one of these.
_STATES = frozenset(["odd", "even", "first", "last", "active", "selected", "current", "clearfix", "alt"])
_MOST_STYLES = 8192
_known_flags: dict[str, int] = {}  # by class


class Style:
    """A tag with its classes, shared by all the elements that have both."""

    def __init__(self, tag: str, class_attribute: str) -> None:
        self.tag = intern(tag)
        self.written = class_attribute
        self._read(class_attribute.split())
        self.key = f"{tag}.{stem(self.classes[0])}" if self.classes else tag
        self.bit = shape_bit(self.key)

    def _read(self, names: list[str]) -> None:
        """On a site that is new to the cache this runs thousands of times."""
        flags = _TAG_FLAGS.get(self.tag, 0)
        classes = []
        are_stems = True
        for name in names:
            flags |= _class_flags(name)
            if not _is_state(name):
                classes.append(name)
                are_stems = are_stems and stem(name) is name
        if flags & HIDDEN and any(map(_SHOWN_WHEN_WIDE.match, names)):
            flags &= ~HIDDEN
        if flags & (BLOCK | LINK):
            flags &= ~EMPHASIS
        elif self.tag == "span" and not names:
            flags |= EMPHASIS
        self.flags = flags
        self.classes = tuple(classes)
        self.names = frozenset(classes)
        self.stems = self.names if are_stems else frozenset([stem(name) for name in classes])


class Styles:
    """One Style for each tag with its classes, so that they can be compared by identity."""

    def __init__(self) -> None:
        self.known: dict[tuple[str, str], Style] = {}
        self._latest: dict[str, Style] = {}  # by its classes, or else its tag: one lookup finds most

    def of(self, tag: str, class_attribute: str) -> Style:
        style = self._latest.get(class_attribute or tag)
        if style is None or style.tag != tag or len(style.written) != len(class_attribute):
            key = (tag, class_attribute)
            style = self.known.get(key) or self.known.setdefault(key, Style(tag, class_attribute))
            self._latest[class_attribute or tag] = style
        return style


_shared = Styles()


def shared_styles() -> Styles:
    """Those of the last pages, since a site's pages have the same. Whoever holds them loses none."""
    global _shared
    if len(_shared.known) > _MOST_STYLES:
        _shared = Styles()
    return _shared


def style_of(tag: str, class_attribute: str) -> Style:
    return shared_styles().of(tag, class_attribute)


def stem(class_name: str) -> str:
    """A class without its digits and its modifier, so that `post-17` and `post-23--new` are one."""
    kept = []
    start = 0  # of what is yet to be kept
    for position in range(len(class_name)):
        character = class_name[position]
        if "0" <= character <= "9":
            kept.append(class_name[start:position])
            start = position + 1
        elif character == "-" and position and class_name[position - 1] == "-":
            return "".join([*kept, class_name[start : position - 1]])
    return "".join([*kept, class_name[start:]]) if start else class_name


def _class_flags(name: str) -> int:
    flags = _known_flags.get(name)
    if flags is None:
        if len(_known_flags) > _MOST_STYLES:
            _known_flags.clear()
        flags = _known_flags[name] = _flags_by_convention(name) if _is_telling(name.lower()) else 0
    return flags


def _is_telling(name: str) -> bool:
    """Few names have any of the words, and this is far quicker than the patterns."""
    for position in range(len(name) - 1):
        words = _TELLING_BY_START[_start_of(name, position)]
        if words is not None and name.startswith(words, position):
            return True
    return False


def _start_of(text: str, position: int) -> int:
    """A number below 1,024 for two letters."""
    return (ord(text[position]) & 31) * 32 + (ord(text[position + 1]) & 31)


def _flags_by_convention(name: str) -> int:
    return (
        (HIDDEN if _HIDING.search(name) else 0)
        | (CONTROL if _BUTTON.search(name) else 0)
        | (NAMED_LABEL if _LABEL.search(name) else 0)
        | (EMPHASIS | HIGHLIGHT if _HIGHLIGHT.search(name) else 0)
    )


def _is_state(name: str) -> bool:
    """Whether a class tells where an element stands among its like, and not what it is."""
    start = len(name)
    while start and name[start - 1] != "-" and name[start - 1] != "_":
        start -= 1
    return name[start:] in _STATES


_TELLING_BY_START: list[tuple[str, ...] | None] = [None] * 1024
for _word in _TELLING:
    _TELLING_BY_START[_start_of(_word, 0)] = (*(_TELLING_BY_START[_start_of(_word, 0)] or ()), _word)
