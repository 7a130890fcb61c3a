"""The nodes of a DevTools `DOMSnapshot`, which come as parallel arrays of places in a table of strings."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any
from urllib.parse import urljoin

from pagegrain.browser.pictures import digest_of
from pagegrain.browser.visits import LOCAL_ORIGIN

_LONGEST_DATA_ADDRESS = 200
_LONGEST_VALUE = 500


class Dom:
    """The top document. A node is its place in document order."""

    def __init__(self, capture: dict[str, Any]) -> None:
        document = capture["documents"][0]
        self.strings: list[str] = [*capture["strings"], ""]  # An absent string has the place -1.
        self._nodes = nodes = document["nodes"]
        self.parents: list[int] = nodes["parentIndex"]
        self._base = self.strings[document["baseURL"]]
        self.address = self.strings[document["documentURL"]].partition("#")[0].removeprefix(LOCAL_ORIGIN)
        self._sources = self._rare("currentSourceURL")
        self._values = self._rare("inputValue") | self._rare("textValue")
        self._chosen = {*nodes["inputChecked"]["index"], *nodes["optionSelected"]["index"]}

    def tag(self, node: int) -> str:
        return self.strings[int(self._nodes["nodeName"][node])].lower()

    def attributes(self, node: int) -> dict[str, str]:
        flat = [self.strings[place] for place in self._nodes["attributes"][node]]
        return dict(zip(flat[::2], flat[1::2], strict=True))

    def ancestors(self, node: int) -> Iterator[int]:
        while (node := self.parents[node]) >= 0:
            yield node

    def descendants(self, node: int) -> range:
        end = node + 1
        while end < len(self.parents) and self.parents[end] >= node:
            end += 1
        return range(node + 1, end)

    @cached_property
    def ids(self) -> dict[str, int]:
        """The first node with each id."""
        nodes = reversed(range(len(self.parents)))
        return {name: node for node in nodes if (name := self.attributes(node).get("id"))}

    @cached_property
    def forms(self) -> dict[int, list[int]]:
        """The `form` elements, by their parent."""
        forms: dict[int, list[int]] = {}
        for node, parent in enumerate(self.parents):
            if self.tag(node) == "form":
                forms.setdefault(parent, []).append(node)
        return forms

    def resolve(self, reference: str) -> str:
        """An absolute address, or for a local page one from its root."""
        if reference.startswith("data:"):
            return reference[:_LONGEST_DATA_ADDRESS]
        try:
            return urljoin(self._base, reference.strip()).removeprefix(LOCAL_ORIGIN)
        except ValueError:
            return reference

    def shown_source(self, node: int) -> str:
        """The address that an image has picked from its `src` and `srcset`."""
        return self._sources.get(node, "")

    def value(self, node: int) -> str:
        """What a field shows of its value."""
        kind = self.attributes(node).get("type", "").lower()
        if self.tag(node) == "select":
            chosen = (option for option in self.descendants(node) if option in self._chosen)
            value = " ".join(self.text(inner) for option in chosen for inner in self.descendants(option))
        elif kind in ("checkbox", "radio"):
            value = "checked" if node in self._chosen else ""
        else:
            value = "" if kind == "password" else self._values.get(node, "")
        return " ".join(value.split())[:_LONGEST_VALUE]

    def drawing_digest(self, svg: int) -> str:
        """The digest of an inline SVG's markup, and of the symbols that it uses."""
        nodes = list(self.descendants(svg))
        for use in [node for node in nodes if self.tag(node) == "use"]:
            attributes = self.attributes(use)
            reference = attributes.get("href") or attributes.get("xlink:href", "")
            if (symbol := self.ids.get(reference.removeprefix("#"))) is not None:
                nodes += [symbol, *self.descendants(symbol)]
        return digest_of("".join(map(self._drawn_part, nodes)))

    def _drawn_part(self, node: int) -> str:
        if self.tag(node).startswith("#"):
            return self.text(node).strip()
        # Builds make up new names for clips and gradients, which draw the same.
        drawn = (
            f"{name}={value}"
            for name, value in sorted(self.attributes(node).items())
            if name not in ("id", "class") and not name.startswith("data-") and "url(#" not in value
        )
        return f"<{self.tag(node)} {' '.join(drawn)}>"

    def text(self, node: int) -> str:
        return self.strings[int(self._nodes["nodeValue"][node])] if self.tag(node) == "#text" else ""

    def _rare(self, name: str) -> dict[int, str]:
        rare = self._nodes[name]
        return {node: self.strings[place] for node, place in zip(rare["index"], rare["value"], strict=True)}
