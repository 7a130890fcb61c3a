"""Keeping a page's text from steering the terminal."""

import re
import sys

# Colour and cursor sequences go whole, so that no "[31m" is left behind. Of any other sequence only
# the control codes go. The codes that reverse the direction of text can disguise a line, so they go too.
_CONTROL = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def safe(text: str) -> str:
    """The text without escape sequences and control codes. Tabs and line feeds stay."""
    return text if text.isprintable() else _CONTROL.sub("", text)


def say(message: str) -> None:
    """Tell the user something, on standard error."""
    print(safe(message), file=sys.stderr, flush=True)


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 row", "2,500 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
