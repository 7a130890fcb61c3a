"""The HTML parser and its decoders. No other module imports it."""

import codecs
import re
from dataclasses import replace
from itertools import filterfalse, islice
from time import thread_time
from typing import cast

import turbohtml
from turbohtml import Document, Element, Node, SelectorSyntaxError, Text
from turbohtml.extract import normalize_url

from pagegrain.errors import InputError
from pagegrain.sources.page import Page

__all__ = [
    "Document",
    "Element",
    "Node",
    "SelectorSyntaxError",
    "Text",
    "classes_below",
    "decode",
    "encoding_doubt",
    "encoding_of",
    "normalize_url",
    "parse",
]

FLATTENED_DEPTH = 512  # As in Chromium, elements nested deeper than this become siblings at this depth.
MAX_DEEP_ELEMENTS = 100_000
_FEW_BYTES, _FEW_TAGS = 150_000, 30_000  # too few to keep the parser busy for long, however they nest
_GRACE_SECONDS = 3.0
_SECONDS_A_BYTE = 2e-7
_CHUNK = 16_384

_MARKS = {codecs.BOM_UTF8: "UTF-8", codecs.BOM_UTF16_LE: "UTF-16LE", codecs.BOM_UTF16_BE: "UTF-16BE"}
_META = re.compile(rb"<meta\s[^<>]{0,300}?charset[^<>]{0,300}>")
_SAYS_UTF8 = re.compile(
    rb"""<meta\s+(?:http-equiv=["']content-type["']\s+content=["']text/html; ?)?"""
    rb"""charset=["']?utf-8["']?\s*/?>"""
).fullmatch
_QUOTING = [(b"<!--", b"-->"), *[(b"<" + tag, b"</" + tag) for tag in (b"script", b"style", b"title")]]
_META_REACHES = (512, 2048, 20_000, 500_000)  # where it should be, and where it sometimes is
_XML_DECLARATION = re.compile(rb"""<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.:-]+)""")
_SAMPLE_WORDS = 1000
_XHTML = "www.w3.org/1999/xhtml"
_EMPTY_SCRIPT = r"<script\b[^<>]*+(?<=/)>(?![^<]*</script)"
_HAS_EMPTY_SCRIPT = re.compile(_EMPTY_SCRIPT).search
_SCRIPTS = re.compile(rf"({_EMPTY_SCRIPT})|<script\b.*?(?:</script|\Z)", re.DOTALL)


def parse(page: Page) -> Document:
    """Decode and parse a page as a browser would."""
    page = _with_scripts_closed(page)
    content = page.content
    encoding = None if isinstance(content, str) else encoding_of(page)
    if _could_take_long(content) and (document := _parse_watchfully(page, encoding)):
        return document
    return turbohtml.parse(content, encoding=encoding, positions=False, allow_declarative_shadow_roots=False)


def _with_scripts_closed(page: Page) -> Page:
    """XHTML may write `<script/>`, which to an HTML parser swallows the rest of the page."""
    content = page.content
    head = content[:1000]
    if _XHTML not in (head if isinstance(head, str) else head.decode("latin-1")):
        return page
    text = content if isinstance(content, str) else content.decode("latin-1")
    if not _HAS_EMPTY_SCRIPT(text):
        return page
    text = _SCRIPTS.sub(lambda found: f"{found[1]}</script>" if found[1] else found[0], text)
    return replace(page, content=text if isinstance(content, str) else text.encode("latin-1"))


def classes_below(roots: list[Element]) -> tuple[list[Element], list[str]]:
    """The elements below some roots that have a class, and their classes: half the cost of asking each."""
    elements: list[Element] = []
    values: list[str] = []
    for root in roots:
        found, classes = root.select("[class]"), root.xpath("descendant::*/@class")
        elements += found
        if isinstance(classes, list) and len(classes) == len(found):
            values += cast("list[str]", classes)
        else:
            values += [element.attr("class") or "" for element in found]
    return elements, values


def _could_take_long(content: bytes | str) -> bool:
    if len(content) <= _FEW_BYTES:
        return False
    return (content.count("<") if isinstance(content, str) else content.count(b"<")) > _FEW_TAGS


def _parse_watchfully(page: Page, encoding: str | None) -> Document | None:
    """Parse in pieces and refuse runaway nesting. None means that the page is safe to parse again whole."""
    # For some tags the standard searches all open elements, so deep nesting takes quadratic time.
    # Counting tags cannot tell the depth, since end tags may be implied or ignored: only the parser knows.
    content = page.content
    # Fed in pieces, the parser takes declarative shadow roots out of the tree, and has no switch for that.
    shadowed = "shadowrootmode" in content if isinstance(content, str) else b"shadowrootmode" in content
    marked = isinstance(content, bytes) and content.startswith(tuple(_MARKS))
    parser = turbohtml.IncrementalParser(encoding=encoding or "utf-8", positions=False)
    deadline, slow = thread_time() + _GRACE_SECONDS, False
    for start in range(0, len(content), _CHUNK):
        parser.feed(content[start : start + _CHUNK])
        if slow := thread_time() > deadline + start * _SECONDS_A_BYTE:
            break
    document = parser.close()
    deep = document.xpath(f"count({'/*' * FLATTENED_DEPTH})")
    if isinstance(deep, float) and deep > (0 if slow else MAX_DEEP_ELEMENTS):
        raise InputError(
            f"Could not read {page.name}: it is nested too deeply, with at least {deep:,.0f} elements "
            f"{FLATTENED_DEPTH} or more levels down. Look for a tag that it opens again and again "
            "and never closes."
        )
    return None if slow or shadowed or marked else document


def encoding_of(page: Page) -> str:
    """A page's encoding: by its byte-order mark, its HTTP header, its own declaration, or else a guess."""
    data = page.content
    if isinstance(data, str):
        return "UTF-8"
    for mark, name in _MARKS.items():
        if data.startswith(mark):
            return name
    if page.encoding and (sent := _standard_name(page.encoding)):
        return sent
    if data.isascii() and b"\x1b" not in data:  # ISO-2022-JP is ASCII with escapes.
        return "UTF-8"
    declared = _declared(data)
    if declared and declared != "UTF-8" and _was_saved_as_utf8(data, declared):
        return "UTF-8"
    return declared or _guessed(data)


def encoding_doubt(page: Page) -> str | None:
    """A warning, if a page's bytes do not fit the encoding that is declared for them."""
    data = page.content
    if isinstance(data, str) or data.isascii():
        return None
    used = encoding_of(page)
    if (used == "UTF-8") == _reads_as_utf8(data):
        return None
    likely = _guessed(data) if used == "UTF-8" else "UTF-8"
    return (
        f"{page.name} is declared to be in {used}, but its bytes look like {likely}. "
        f"If characters come out wrong, add --encoding {likely.lower()}"
    )


def decode(data: bytes, label: str) -> str:
    """Decode bytes in the encoding that a user named, whatever they say of themselves."""
    name = _standard_name(label)
    if name == "UTF-16LE" and data.startswith(codecs.BOM_UTF16_BE):
        name = "UTF-16BE"  # To the standard, plain "utf-16" means little-endian.
    if name:
        import turbohtml.detect  # noqa: F401 (registers the whatwg-* codecs)
    try:
        text = data.removeprefix(codecs.BOM_UTF8).decode(f"whatwg-{name}" if name else label, "replace")
    except (LookupError, ValueError):
        raise InputError(
            f"{label!r} is not a known encoding. Give a name such as utf-8, windows-1252 or shift_jis."
        ) from None
    return text.removeprefix("\ufeff")


def _standard_name(label: str) -> str | None:
    """What the WHATWG Encoding Standard calls an encoding, given one of its labels or one of Python's."""
    try:
        name = turbohtml.parse(b"", encoding=label).encoding
    except (LookupError, ValueError):
        try:
            name = turbohtml.parse(b"", encoding=codecs.lookup(label).name).encoding
        except (LookupError, ValueError):
            return None
    return None if name == "replacement" else name


def _declared(data: bytes) -> str | None:
    # The pattern only finds candidates. The parser knows which stand in a comment or a script.
    for reach in _META_REACHES:
        start = data[:reach].lower()
        if (word := start.find(b"charset")) < 0:
            continue
        for meta in islice(_META.finditer(start, max(start.rfind(b"<", 0, word), 0)), 5):
            if _SAYS_UTF8(meta[0]) and not _may_quote(start[: meta.start()]):
                return "UTF-8"  # the usual case, which needs no second parse
            head = turbohtml.parse(data[: meta.end()], positions=False)
            if head.encoding_confidence == "certain":
                return head.encoding
    if declaration := _XML_DECLARATION.match(data):
        name = _standard_name(declaration[1].decode())
        return None if name in ("UTF-16LE", "UTF-16BE") else name  # It has just been read as ASCII.
    return None


def _may_quote(before: bytes) -> bool:
    """Whether what follows some markup in lower case may be mere text, as in a comment or a script."""
    return b"<body" in before or any(before.rfind(start) > before.rfind(end) for start, end in _QUOTING)


def _was_saved_as_utf8(data: bytes, declared: str) -> bool:
    """Editors and browsers save UTF-8 and keep the old meta element. The standard would garble that."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return False
    # A character or two of an Asian encoding can be valid UTF-8 by chance.
    return len(text) - len(text.encode("ascii", "ignore")) >= (1 if declared == "windows-1252" else 3)


def _reads_as_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    if "\ufffd" not in text:
        return True
    # One stray or cut-off character must not garble all the others.
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    return len(text) - len(text.encode("ascii", "ignore")) > 4 * broken


def _guessed(data: bytes) -> str:
    if not data.isascii() and _reads_as_utf8(data):
        return "UTF-8"
    from turbohtml.detect import detect

    # The detector is several times slower than the parser, and learns nothing from ASCII.
    texts = islice(filterfalse(bytes.isascii, data.split(b"<")), _SAMPLE_WORDS)
    words = islice(filterfalse(bytes.isascii, b" ".join(texts).split()), _SAMPLE_WORDS)
    sample = b" ".join(words)
    return detect(sample + b" " if sample else data).encoding or "windows-1252"
