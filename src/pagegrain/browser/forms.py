"""Where the fields that a page shows send their data."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping

from pagegrain.browser.boxes import Form, Rect
from pagegrain.browser.dom import Dom

_BUTTONS = ("submit", "button", "reset", "image")


def read_forms(dom: Dom, controls: Mapping[int, Rect]) -> tuple[Form, ...]:
    """The forms of these fields and buttons. A button with a target of its own makes one more."""
    owned: dict[int | None, list[int]] = defaultdict(list)
    for node in controls:
        owned[_owner(dom, node)].append(node)
    return tuple(
        form
        for owner, nodes in owned.items()
        for form in _forms(dom, owner, {node: controls[node] for node in nodes})
    )


def _forms(dom: Dom, owner: int | None, controls: dict[int, Rect]) -> Iterator[Form]:
    fields = {node: kind for node in controls if (kind := _type(dom, node)) not in _BUTTONS}
    kinds = tuple(fields.values())
    if owner is None:
        if "password" in kinds:  # A script sends it, to an address that cannot be seen.
            yield Form("", "get", kinds, Rect.around(controls[node] for node in fields))
        return
    attributes = dom.attributes(owner)
    action, method = attributes.get("action", ""), attributes.get("method", "")
    yield Form(_target(dom, action), _method(method), kinds, Rect.around(controls.values()))
    for node, rect in controls.items():
        own = dom.attributes(node)
        if node not in fields and ("formaction" in own or "formmethod" in own):
            target = _target(dom, own.get("formaction", action))
            yield Form(target, _method(own.get("formmethod", method)), kinds, rect)


def _owner(dom: Dom, node: int) -> int | None:
    if (name := dom.attributes(node).get("form")) is not None:
        named = dom.ids.get(name)
        return named if named is not None and dom.tag(named) == "form" else None
    for ancestor in dom.ancestors(node):
        if dom.tag(ancestor) == "form":
            return ancestor
        # The parser leaves a form that opens between rows empty, yet ties the later fields to it.
        strays = dom.forms.get(ancestor, []) if dom.tag(ancestor) in ("table", "tbody", "tr") else []
        if earlier := bisect(strays, node):
            return strays[earlier - 1]
    return None


def _type(dom: Dom, node: int) -> str:
    tag = dom.tag(node)
    return (dom.attributes(node).get("type", "").lower() or "text") if tag == "input" else tag


def _target(dom: Dom, action: str) -> str:
    return dom.resolve(action) if action.strip() else dom.address


def _method(method: str) -> str:
    return method.lower() if method.lower() in ("post", "dialog") else "get"
