"""Steps and paths, each written in XPath and, where CSS can say the same, in CSS."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

is_name = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*").fullmatch


@dataclass(frozen=True, slots=True)
class Condition:
    xpath: str
    css: str | None = None

    def negated(self) -> "Condition":
        is_simple = self.css is not None and self.css.startswith((".", "[", ":first", ":last"))
        return Condition(f"not({self.xpath})", f":not({self.css})" if is_simple else None)


@dataclass(frozen=True, slots=True)
class Path:
    xpath: str
    css: str | None = None

    def where(self, *conditions: Condition) -> "Path":
        xpath = "self::*" if self.xpath == "." and conditions else self.xpath
        return Path(
            xpath + "".join(f"[{one.xpath}]" for one in conditions),
            _joined("", [self.css, *(one.css for one in conditions)]),
        )

    def child(self, step: "Path") -> "Path":
        xpath = step.xpath if self.xpath == "." else f"{self.xpath}/{step.xpath}"
        return Path(xpath, _joined(" > ", [self.css, step.css]))

    def descendant(self, step: "Path") -> "Path":
        return Path(f"{self.xpath}//{step.xpath}", _joined(" ", [self.css, step.css]))


RECORD = Path(".", ":scope")


def tagged(tag: str) -> Path:
    return Path(tag, tag) if tag == "*" or is_name(tag) else Path(f"*[name() = {quoted(tag)}]")


def has_class(name: str) -> Condition:
    xpath = f"contains(concat(' ', normalize-space(@class), ' '), {quoted(f' {name} ')})"
    return Condition(xpath, f".{name}" if is_name(name) else _attribute("class~", name))


def has_id(name: str) -> Condition:
    return Condition(f"@id = {quoted(name)}", f"#{name}" if is_name(name) else _attribute("id", name))


def holds(step: Path) -> Condition:
    return Condition(f".//{step.xpath}", step.css and f":has({step.css})")


def any_of(conditions: Iterable[Condition]) -> Condition:
    first, *others = dict.fromkeys(conditions)
    return Condition(" or ".join(one.xpath for one in (first, *others))) if others else first


def union(paths: Iterable[Path]) -> Path:
    first, *others = every = list(dict.fromkeys(paths))
    if not others:
        return first
    return Path(f"({' | '.join(one.xpath for one in every)})", _joined(", ", [one.css for one in every]))


def quoted(text: str) -> str:
    """An XPath literal. The language has no escapes."""
    if "'" not in text:
        return f"'{text}'"
    if '"' not in text:
        return f'"{text}"'
    return "concat('" + text.replace("'", "', \"'\", '") + "')"


def by_lasting(names: Iterable[str]) -> list[str]:
    """Classes, the likeliest to be on the next page first: a name with digits is often one page's own."""
    return sorted(names, key=lambda name: (not is_name(name), any(map(str.isdigit, name)), -len(name), name))


def _attribute(name: str, value: str) -> str | None:
    return None if '"' in value or "\\" in value else f'[{name}="{value}"]'


def _joined(separator: str, parts: list[str | None]) -> str | None:
    return None if None in parts else separator.join(filter(None, parts))
