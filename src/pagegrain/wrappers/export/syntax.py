"""Paths, each written in XPath and, where the CSS of parsel can say the same, in that too."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from turbohtml.convert import ExpressionError, css_to_xpath

is_name = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*").fullmatch
_NAME_TEST = re.compile(r"\*\[name\(\) = '([a-z][a-z0-9-]*)'(?:\]|( and ))")


class NotSayableError(Exception):
    """Its text says why there is no selector."""


@dataclass(frozen=True, slots=True)
class Path:
    xpath: str
    css: str | None = None

    def then(self, xpath: str, css: str | None = None) -> "Path":
        return Path(re.sub(r"^\./(?!/)", "", self.xpath + xpath), self.css and css and self.css + css)


def path_of(css: str, axis: str = "") -> Path:
    try:
        xpath = css_to_xpath(css, prefix=axis)
    except ExpressionError:
        raise NotSayableError(f"the selector {css} is too intricate to translate") from None
    xpath = _NAME_TEST.sub(lambda test: test[1] + "[" * bool(test[2]), xpath).replace("@class and ", "")
    return Path(f"({xpath})" if " | " in xpath else xpath, css)


def union(paths: Iterable[Path]) -> Path:
    first, *others = every = list(dict.fromkeys(paths))
    css = ", ".join(one.css or "" for one in every) if all(one.css for one in every) else None
    return Path(f"({' | '.join(one.xpath for one in every)})", css) if others else first


def styled(tag: str, names: Iterable[str] = ()) -> str:
    """CSS for a tag, which may be empty, with the one class that is likeliest to be on the next page."""
    # A name with digits is often one page's own.
    best = sorted(names, key=lambda name: (not is_name(name), any(map(str.isdigit, name)), -len(name), name))
    tag, name = (re.sub(r"[^\w-]|^-?\d|^-$", _escaped, one) for one in (tag, "".join(best[:1])))
    return f"{tag}.{name}" if name else tag


def _escaped(match: re.Match[str]) -> str:
    return "".join(f"\\{one}" if one in ":/.@" else f"\\{ord(one):06x} " for one in match[0])


def quoted(text: str) -> str:
    """An XPath literal. The language has no escapes."""
    return f"'{text}'" if "'" not in text else "concat('" + text.replace("'", "', \"'\", '") + "')"
