"""The labelled list pages under CORPUS/records: a folder for each case, with its pages and a truth.json.

{"kind": "shop" or "none", "links": ["url"],
 "pages": [{"file": "1.html", "rows": [{"title": "...", "url": "..."}]}]}
"""

import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import unquote

LabelledRow: TypeAlias = dict[str, Any]  # a field's text, list of texts, or None


@dataclass(frozen=True, slots=True)
class LabelledPage:
    path: Path
    rows: list[LabelledRow]  # empty if the page has no list, or is a further page that has no labels


@dataclass(frozen=True, slots=True)
class Case:
    """Pages of one template."""

    name: str
    kind: str  # of list, such as "shop", or "none"
    links: frozenset[str]  # the fields that hold an address
    pages: list[LabelledPage]
    labels: dict[str, Any]  # all of truth.json

    @property
    def site(self) -> str:
        """The second word of the name, so that `e-apple-watches` and `h-none-apple-product` share a fold."""
        return self.name.replace("-none-", "-").split("-")[1]

    @property
    def has_list(self) -> bool:
        return self.kind != "none"


def cases(corpus: Path, folder: str = "records") -> list[Case]:
    found = []
    for path in sorted((corpus / folder).glob("*/truth.json")):
        labels = json.loads(path.read_bytes())
        pages = [LabelledPage(path.parent / page["file"], page.get("rows") or []) for page in labels["pages"]]
        found.append(
            Case(path.parent.name, labels["kind"], frozenset(labels.get("links", ())), pages, labels)
        )
    return found


def squeezed(value: object) -> str:
    """A label or a cell with no white space, so that spacing never decides a comparison."""
    if isinstance(value, list | tuple):
        return "".join(map(squeezed, value))
    text = "".join(unicodedata.normalize("NFKC", unquote("" if value is None else str(value))).split())
    return text if text.isprintable() else "".join(c for c in text if unicodedata.category(c) != "Cf")
