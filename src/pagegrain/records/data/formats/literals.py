"""The values that a script writes out: JavaScript's literals, read and never run."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from pagegrain.records.data.formats.json_text import DECODER, MAX_DEPTH, Json, json_or_none, skip

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`"""
_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_GAP = rf"(?:\s++|{_COMMENT})*+"
_SHORT_GAP = r"(?:\s++|//[^\n]{0,200}+|/\*[^*]{0,200}+\*/){0,9}+"
_NAME = r"[^\W\d][\w$]*+|\$[\w$]*+"

_SPACE = re.compile(_GAP, re.DOTALL)
_KEY = re.compile(rf"{_GAP}(?:({_STRING})|([\w$.]++)){_GAP}:", re.DOTALL)
_TOKEN = re.compile(
    rf"{_GAP}(?:(?P<string>{_STRING})|(?P<open>[\[{{])"
    r"|(?P<number>[-+]?(?:0[xX][\da-fA-F]{1,30}|(?:\d{1,300}\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?))n?"
    r"|(?P<call>JSON\.parse|decodeURIComponent|new Date|new Set|Array|Object\.freeze)\s*+\("
    rf"|\(?function\s*+\((?P<parameters>[\w$,\s]*+)\)\s*+\{{|(?P<name>![01]|void 0|{_NAME}))",
    re.DOTALL,
)
_AFTER = re.compile(rf"{_GAP}(.?)", re.DOTALL)
_CODE = re.compile(rf"""(?:[^\[\]{{}}(),;"'`/]++|{_STRING}|{_COMMENT}|/)*+(.?)""", re.DOTALL)
_STATEMENT = re.compile(rf"[\s;]*+(?:return\b|({_NAME})(?:\.({_NAME})|\[(\d{{1,6}})\])=)")
_ARGUMENTS = re.compile(r"[\s;]*+\}\s*+\)?\s*+\(")
_ESCAPE = re.compile(r"\\(?:u\{([\da-fA-F]{1,5})\}|u([\da-fA-F]{4})|x([\da-fA-F]{2})|(\r\n|.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": "", "\r\n": ""}
_CONSTANTS = {"true": True, "false": False, "!0": True, "!1": False}

_START = re.compile(
    rf"[=(,:]\s*+(?=(?:\[{_SHORT_GAP}){{0,3}}\{{{_SHORT_GAP}(?:\"[^\"\n]{{0,200}}\"|'[^'\n]{{0,200}}'|[\w$]++)\s*+:"
    r"""|\[\s*+\[\s*+["'\d-]|JSON\.parse\(|["'](?:\[\{|\{)\\?")|=\s*+(?=\(function\s*+\(\w[\w$,]*+\)\{)""",
    re.DOTALL,
)
_TARGET = re.compile(r"""([\w$.]++)(?:\[["']([\w$.-]++)["']\])?["']?\s*+\Z""")
_GLOBAL = re.compile(r"\A(?:window|self|globalThis|this)\.")
_JSON_START = re.compile(r'[\[\s]*+\{\s*+"|\[\s*+\[')
_MOST_JSON_FAILURES = 50  # Each costs a pass over the script, to find its line for the message.


class _NoLiteralError(Exception):
    """What stands here is code."""


def literals_in(script: str) -> Iterator[tuple[str, bool, Json]]:
    """Each object or array in a script, with what it is given to, and whether that is called with it."""
    reader = _Reader(script)
    position = 0
    spare = 2 * len(script) + 10_000  # characters to read in vain, so that the work stays linear
    while spare > 0 and (start := _START.search(script, position)):
        try:
            value = reader.outermost(start.end())
        except (_NoLiteralError, RecursionError):
            value = None
        if isinstance(value, dict | list):
            target = _TARGET.search(script[max(start.start() - 80, 0) : start.start()])
            name = _GLOBAL.sub("", ".".join(filter(None, target.groups()))) if target else ""
            yield name, start[0][0] == "(", value
            position = reader.position
        else:
            spare -= max(reader.position - start.end(), 0) + 10
            position = start.end()


def string_of(literal: str) -> str:
    """The text of a string literal, given with its quotes."""
    text = literal[1:-1]
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(_unescaped, text)
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2] or escape[3]
    return chr(int(code, 16)) if code else _ESCAPED.get(escape[4], escape[4])


class _Reader:
    """Reads from `position` on. A value that only running the script could tell is None."""

    def __init__(self, script: str) -> None:
        self.script = script
        self.position = 0
        self._names: dict[str, Json] = {}
        self._json_failures = 0

    def outermost(self, position: int) -> Json:
        self.position, self._names = position, {}
        if self._json_failures < _MOST_JSON_FAILURES and _JSON_START.match(self.script, position):
            try:
                value, self.position = DECODER.raw_decode(self.script, position)
            except ValueError:
                self._json_failures += 1
            else:
                return value
        value = self._value(0)
        return json_or_none(value) if isinstance(value, str) else value

    def _value(self, depth: int) -> Json:
        if depth > MAX_DEPTH:
            raise _NoLiteralError
        token = _TOKEN.match(self.script, self.position)
        if token is None:
            return None
        kind = token.lastgroup or ""
        text = token[kind]
        if kind == "parameters":
            return None if depth else self._returned(text, token.end())
        self.position = token.end()
        if kind == "string":
            return None if text[0] == "`" and "${" in text else string_of(text)
        if kind == "open":
            return self._object(depth + 1) if text == "{" else self._elements("]", depth + 1)
        if kind == "number":
            return _number(text)
        if kind == "call":
            return _called(text, self._elements(")", depth + 1))
        return _CONSTANTS[text] if text in _CONSTANTS else self._names.get(text)

    def _expression(self, depth: int) -> tuple[Json, str]:
        """A value, and the comma, semicolon or bracket that ends it."""
        value = self._value(depth)
        while (mark := self._take(_AFTER)) == "+" and isinstance(value, str):
            more = self._value(depth)
            value = value + more if isinstance(more, str) and len(value) < 100_000 else None
        if mark in ",;]})":
            return value, mark
        self.position -= 1
        return None, self._skip_code()

    def _skip_code(self) -> str:
        depth = 0
        while True:
            mark = self._take(_CODE)
            if mark in "\"'`":  # a string that never ends, or a quote in a regular expression
                self.position = self.script.find("\n", self.position) + 1 or len(self.script)
                raise _NoLiteralError
            if mark in "[{(":
                depth += 1
            elif not depth:
                return mark
            elif mark in "]})":
                depth -= 1

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.script, self.position)
        if not found or not found[1]:
            self.position = len(self.script)
            raise _NoLiteralError
        self.position = found.end()
        return found[1]

    def _elements(self, closer: str, depth: int) -> list[Json]:
        elements: list[Json] = []
        mark = ","
        while mark == ",":
            self.position = skip(_SPACE, self.script, self.position)
            if self.script.startswith(closer, self.position):
                self.position += 1
                return elements
            value, mark = self._expression(depth)
            elements.append(value)
        if mark != closer:
            raise _NoLiteralError
        return elements

    def _object(self, depth: int) -> dict[str, Json]:
        members = {}
        mark = ","
        while mark == ",":
            if key := _KEY.match(self.script, self.position):
                self.position = key.end()
                members[key[2] or string_of(key[1])], mark = self._expression(depth)
            else:  # the end, a method, a spread or a computed key
                mark = self._skip_code()
        if mark != "}":
            raise _NoLiteralError
        return members

    def _returned(self, parameters: str, body: int) -> Json:
        """Nuxt 2 and SvelteKit name each value that recurs: `(function(a){a.x=1;return [a,a]}({}))`."""
        self._body(body)  # only to find the arguments, which come after it
        arguments = _ARGUMENTS.match(self.script, self.position)
        if not arguments:
            raise _NoLiteralError
        self.position = arguments.end()
        values = self._elements(")", 1)
        end = self.position
        self._names = dict(zip(map(str.strip, parameters.split(",")), values, strict=False))
        value = self._body(body)
        self.position = end
        return value

    def _body(self, position: int) -> Json:
        self.position = position
        while statement := _STATEMENT.match(self.script, self.position):
            self.position = statement.end()
            if not statement[1]:
                return self._value(1)
            target, (value, _) = self._names.get(statement[1]), self._expression(1)
            if isinstance(target, dict):
                target[statement[2] or statement[3]] = value
            elif isinstance(target, list) and statement[3]:
                target.append(value)  # It starts as `Array(2)`, and is filled in order.
        raise _NoLiteralError


def _number(text: str) -> int | float:
    if "x" in text.lower():
        return int(text, 16)
    return int(text) if text.lstrip("+-").isdigit() and len(text) < 300 else float(text)


def _called(function: str, arguments: list[Json]) -> Json:
    argument = arguments[0] if len(arguments) == 1 else None
    if function == "JSON.parse":
        return json_or_none(argument) if isinstance(argument, str) else None
    if function == "decodeURIComponent":
        return unquote(argument) if isinstance(argument, str) else None
    return [] if function == "Array" else argument
