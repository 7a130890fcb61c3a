"""One value of one record, wherever it came from."""

from pagegrain.columns.place import Place
from pagegrain.values.forms import form_of


class Value:
    """A list's record, an object in some data and a whole page are each a sequence of these."""

    def __init__(self, place: Place, text: str, node: int = 0, position: int = 0) -> None:
        self._start(place, text, node, position)

    def _start(self, place: Place, text: str, node: int, position: int) -> None:
        self.place = place
        self.text = text  # of a list, all its items
        self.node = node  # where it starts in the page's tree
        self.last = node  # where its last text is
        self.position = position  # a digit for each repeated place on the way to it: which of its like
        self.items: list[str] | None = None
        self.is_amid = False  # whether it is bare text between elements, or a part of a text
        self.label = ""  # what the page calls it
        self.caption: Value | None = None  # of an attribute: the text of its element
        # The form of an address says nothing.
        self.form = 0 if self.place.is_address else form_of(text)
        # Of the record's values with this place and label: which it is, from 0, and how many there are.
        self.order = 0
        self.count = 1

    def rewrite(self, text: str) -> None:
        self.text = text
        self.form = form_of(text)

    def __repr__(self) -> str:
        return f"<Value {self.label + ': ' if self.label else ''}{self.text[:40]!r} at {self.place.path()}>"


def new_value(place: Place, text: str, node: int, position: int) -> Value:
    """Compiled, this is several times as quick as calling the class."""
    value = Value.__new__(Value)
    value._start(place, text, node, position)
    return value
