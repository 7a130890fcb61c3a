"""Names that a person would give the columns."""

import re

from pagegrain.records.fields.cleaning import Field
from pagegrain.records.fields.forms import has_digit, is_price
from pagegrain.records.fields.telling import markup_name, rated_name
from pagegrain.tree.styles import EMPHASIS, HEADING, LINK
from pagegrain.tree.walk import Tree

_MONTHS = "jan|feb|m[aä]r|a[pv]r|ma[iy]|ju[nil]|aug|sep|o[ck]t|nov|de[cz]"
KINDS = {
    "price": is_price,
    "date": re.compile(
        rf"\b\d{{1,4}}([-./])\d\d?\1\d{{2,4}}\b|\b(?:{_MONTHS})[a-z]*\.? \d"
        rf"|\d(?:\.|st|nd|rd|th)? (?:{_MONTHS})"
        r"|\bago$|\d ?[年月년월] ?\d",
        re.IGNORECASE,
    ).search,
    "time": re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?(?: ?[-–].*)?", re.IGNORECASE).fullmatch,
    "year": re.compile(r"\(?(?:19|20)\d\d\)?").fullmatch,
    "percent": re.compile(r"[-+−]?\d[\d.,]* ?%").fullmatch,
    "email": re.compile(r"[\w.+-]+@[\w.-]+").fullmatch,
    "phone": re.compile(r"(?:\+|\(?0|\(\d)[\d ().-]{7,18}|\d{3}[-. ]\d{3}[-. ]\d{4}").fullmatch,
    "site": re.compile(r"(?:https?://)?(?:[\w-]+\.)+[a-z]{2,}(?:[/ ].*)?").fullmatch,
    "size": re.compile(r"[\d.,]+ ?[kMGT]i?(?:B|bytes)", re.IGNORECASE).fullmatch,
}
_UNIT = re.compile(r"\W*\d[\d.,]*[kKmM+]? ?([^\W\d]{3,20})\W*|([^\W\d]{3,20})\W+\d[\d.,]*\W*").fullmatch
_WORD = re.compile(r"[^\W_]+")
_CONNECTIVES = {
    "by": "author",
    "posted_by": "author",
    "on": "",
    "at": "",
    "in": "",
    "of": "",
    "and": "",
    "to": "",
}
_SAMPLE = 4


def name_fields(tree: Tree, fields: list[Field]) -> list[str]:
    """A name for each field, or "" where nothing tells one. Names can repeat."""
    texts = [field for field in fields if not field.place.is_attribute]
    names = {field: field.slot.label or field.header for field in texts}
    kinds = {field: _kind(field) for field in texts if not names[field]}
    title = _title([field for field in texts if not kinds.get(field) and not field.slot.label])
    for field, kind in kinds.items():
        rating, told = rated_name(tree, field.examples[0][1].node)
        guess, told = (told, "") if rating < 2 else ("", "site" if told == "url" else told)
        if kind == "price" and "price" not in told:
            told = kind
        if told == "price" and field.place.is_old_price() and list(kinds.values()).count("price") > 1:
            told = "old_price"
        if field is title:
            is_set_off = field.place.within & (HEADING | LINK)
            names[field] = "name" if told == "name" else "title" if is_set_off else told or guess or "title"
        else:
            names[field] = told or _hinted(field.hint) or kind or guess or _unit(field) or _by_length(field)

    links = [field for field in fields if field.place.tag == "@href" and field.examples[0][1].items is None]
    links = [
        link for link in links if link.filled * 2 > len(link.values) or link.caption is title is not None
    ]
    own = max(
        links,
        key=lambda link: (link.caption is title is not None, len(link.distinct), not link.slot.label),
        default=None,
    )
    for field in fields:
        if field is own:
            names[field] = "url"
        elif field.place.is_attribute:
            names[field] = _attribute_name(tree, field, names.get(field.caption, "") if field.caption else "")
    return [names[field] for field in fields]


def unique(names: list[str]) -> list[str]:
    """Names that differ even where case does not count, as in SQL."""
    taken: set[str] = set()
    counts: dict[str, int] = {}
    result = []
    for position, name in enumerate(names, 1):
        chosen = name = name or f"field_{position}"
        while chosen.casefold() in taken:
            counts[name] = counts.get(name, 1) + 1
            chosen = f"{name}_{counts[name]}"
        taken.add(chosen.casefold())
        result.append(chosen)
    return result


def _title(fields: list[Field]) -> Field | None:
    """The text that stands for its record: one that each has, that differs, and that is set off."""

    def prominence(field: Field) -> float:
        length = sum([len(piece.text) for _, piece in field.examples[:_SAMPLE]]) / min(field.filled, _SAMPLE)
        place = field.place
        is_set_off = (
            2.0 * bool(place.within & HEADING)
            + bool(place.within & LINK)
            + 0.4 * bool(place.flags & EMPHASIS)
        )
        return (0.5 + is_set_off) * len(field.distinct) * (min(length, 20) if length < 150 else 4)

    worded = [
        field
        for field in fields
        if field.filled * 2 > len(field.values) and field.examples[0][1].items is None
    ]
    worded = [field for field in worded if any(map(str.isalpha, field.examples[0][1].text))]
    best = max(worded, key=prominence, default=None)
    return best if best is None or best.place.within & (HEADING | LINK) else worded[0]


def _kind(field: Field) -> str:
    sample = [piece.text for _, piece in field.examples[:_SAMPLE]]
    if max(map(len, sample)) < 50 or sample[0].startswith(("http", "www.")):
        has_digits = has_digit(sample[0])
        for name, matches in KINDS.items():
            if not has_digits and name not in ("email", "site"):
                continue
            if matches(sample[0]) and sum([bool(matches(text)) for text in sample]) >= 0.75 * len(sample):
                return name
    return ""


def _unit(field: Field) -> str:
    """The word that goes with a number, as in "24 pages"."""
    if len(field.distinct) < 2:
        return ""
    matches = [_UNIT(piece.text) for _, piece in field.examples[:_SAMPLE]]
    words = [(match[1] or match[2]).lower() for match in matches if match]
    return (
        max(words, key=len) if len(words) == len(matches) and len({word[:3] for word in words}) == 1 else ""
    )


def _by_length(field: Field) -> str:
    return "description" if min([len(piece.text) for _, piece in field.examples[:_SAMPLE]]) > 24 else ""


def _hinted(hint: str) -> str:
    name = "_".join(_WORD.findall(hint.lower()))
    return _CONNECTIVES.get(name, name)


def _attribute_name(tree: Tree, field: Field, caption: str) -> str:
    attribute = field.place.tag
    piece = field.examples[0][1]
    if attribute == "@href":
        if piece.text.startswith(("mailto:", "tel:")):
            return "email_url" if piece.text[0] == "m" else "phone_url"
        stem = (
            caption
            or _hinted(field.slot.label.removesuffix("@href"))
            or _hinted(field.hint)
            or field.header
            or markup_name(tree, piece.node)
        )
        return f"{stem.removesuffix('_url')}_url" if stem and stem != "url" else "link_url"
    if field.is_address:
        return "images" if piece.items else "image"
    if attribute == "@alt":
        return field.header or "image_text"
    if attribute == "@datetime":
        return "datetime"
    if attribute in ("@content", "@title", "@aria-label"):
        name = field.header or markup_name(tree, piece.node) or _kind(field)
        if not name and re.search(r"star|rat(?:ed|ing)|out of|/ ?(?:5|10)\b", piece.text, re.IGNORECASE):
            return "rating"
        return f"full_{caption}" if caption and attribute == "@title" else name
    return attribute.removeprefix("@").removeprefix("data-").replace("-", "_")
