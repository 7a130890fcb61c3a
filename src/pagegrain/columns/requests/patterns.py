"""A regular expression that cuts a value out of a longer text, from one example and the other records."""

import re
from collections.abc import Iterator

from pagegrain.values.forms import form_likeness, form_of, pattern_of

_TOKENS = re.compile(r"\d(?:[\d.,]*\d)?|[^\W\d]+|\s+|.").findall
_NUMBER = r"\d(?:[\d.,]*\d)?"
_EDGES = " .,;:|-–—·•()[]\"'“”…"
_SAMPLE = 40


def learn_pattern(text: str, wanted: str, texts: list[str]) -> str:
    """The pattern that gives `wanted` from `text`, and the most like it from `texts`. "" stands for all."""
    loose = r"\s*".join(map(re.escape, "".join(wanted.split())))
    found = re.search(rf"(?<!\w){loose}(?!\w)", text) or re.search(loose, text)
    if found is None or not (text[: found.start()] + text[found.end() :]).strip(_EDGES):
        return ""
    before, wanted, after = text[: found.start()], found[0], text[found.end() :]
    texts = texts[:: len(texts) // _SAMPLE + 1]
    best, highest = "", -1.0
    for pattern in dict.fromkeys(_patterns(before, wanted, after)):
        search = re.compile(pattern).search
        if (match := search(text)) and match[1].strip() == wanted:
            score = sum(_likeness(match[1].strip(), wanted) for one in texts if (match := search(one)))
            if score > highest + 0.02 * len(texts):  # Of patterns that do as well, the first is the plainest.
                best, highest = pattern, score
    return best


def _patterns(before: str, wanted: str, after: str) -> Iterator[str]:
    """By the delimiters on each side, as in Wien; and by the shape of the value itself."""
    lefts, rights = _lefts(before), _rights(after)
    for left in lefts:
        for right in rights:
            yield f"{left}(.+?){right}"
            yield f"{left}(.+){right}"
    for keeps_words in (True, False):
        shape = _shape(_TOKENS(wanted), keeps_words)
        for left in [*lefts, r"(?<!\w)"]:
            for right in [*rights, ""]:
                yield f"{left}({shape}){right}"
    if after.strip():
        yield from (f"{left}(.+?)(?:{right}|$)" for left in lefts for right in rights)
    if before.strip():
        yield from (
            f"^(?:{left.removeprefix('^')})?(.+?){right}"
            for left in lefts
            if left[0] == "^"
            for right in rights
        )


def _lefts(before: str) -> list[str]:
    tokens = _TOKENS(before)
    if not before.strip():
        return ["^"]
    # The sturdiest come first: counting words holds only while every record has as many.
    lefts = ["^" + _shape(tokens, True)] if len(tokens) < 16 else []
    counted = ["^" + _shape(tokens, False)] if len(tokens) < 16 else []
    for size in range(min(len(tokens), 4), 0, -1):
        delimiter = _shape(tokens[-size:], True)
        times = len(re.findall(delimiter, before))
        lefts += [f"^.*?{delimiter}"] * (times == 1) + [f"^.*{delimiter}"]
        counted += [f"^(?:.*?{delimiter}){{{times}}}"] * (times > 1)
    return lefts + counted


def _rights(after: str) -> list[str]:
    tokens = _TOKENS(after)
    if not after.strip():
        return ["$"]
    rights = [_shape(tokens, keeps_words) + "$" for keeps_words in (True, False)] if len(tokens) < 16 else []
    return [*(_shape(tokens[:size], True) for size in range(min(len(tokens), 3), 0, -1)), *rights]


def _shape(tokens: list[str], keeps_words: bool) -> str:
    """A pattern for the same tokens with other numbers, and perhaps other words."""
    parts = []
    for token in tokens:
        if token[0].isdigit():
            parts.append(_NUMBER)
        elif token.isspace():
            parts.append(" ")
        else:
            parts.append(r"[^\W\d]+" if token.isalpha() and not keeps_words else re.escape(token))
    return "".join(parts)


def _likeness(text: str, wanted: str) -> float:
    if not text:
        return 0.0
    length = min(len(text), len(wanted)) / max(len(text), len(wanted))
    is_same_shape = pattern_of(text) == pattern_of(wanted)
    return 0.3 + 0.3 * form_likeness(form_of(text), form_of(wanted)) + 0.3 * is_same_shape + 0.1 * length
