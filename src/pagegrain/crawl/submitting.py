"""What a browser would send for a pager's button or postback, worked out without one."""

import re
from dataclasses import dataclass
from itertools import islice
from urllib.parse import quote_plus, unquote

from pagegrain.sources.links import encoded
from pagegrain.sources.markup import Document, Element

_QUOTED = r"""\s*\\?['"]([^'"\\]*)\\?['"]\s*"""
_ASP_NET = re.compile(rf"(?:__doPostBack|WebForm_PostBackOptions)\({_QUOTED},{_QUOTED}")
_FACES = re.compile(r"mojarra\.(?:jsf)?cljs\([^{]*\{([^}]*)\}")
_FACES_FIELD = re.compile(rf"{_QUOTED}:{_QUOTED}")
_WHOLE_PAGE = "input[name=__VIEWSTATE]"  # ASP.NET puts a whole page into one form, its log-in box too.
_PERSONAL = (
    "input[type=password i], input[type=file i], input[type=email i], input[type=tel i], textarea, "
    "[autocomplete^=cc-]"
)
_TO_ANSWER = "input:not([type]), input[type=text i], input[type=radio i], input[type=checkbox i], [required]"
_PAGING_NAME = re.compile(r"page|paging|offset|seite|pagina|^(?:p|pg|start|skip)$", re.IGNORECASE)
_LINKS_OF_A_LIST = 15
_NEAR = 2  # levels above a button, within which fields are the button's own


@dataclass(frozen=True, slots=True)
class Submission:
    action: str  # as written; empty for the page's own address
    is_post: bool
    fields: str  # URL-encoded


def postback_of(control: Element) -> dict[str, str] | None:
    """The fields that a control's script sets before it submits the form, in ASP.NET or Jakarta Faces."""
    script = f"{control.attr('href') or ''} {control.attr('onclick') or ''}"
    if "(" not in script:
        return None
    if call := _ASP_NET.search(unquote(script)):
        return {"__EVENTTARGET": call[1], "__EVENTARGUMENT": call[2]}
    if call := _FACES.search(script):
        return dict(_FACES_FIELD.findall(call[1]))
    return None


def is_for_filling_in(control: Element, document: Document, is_in_pager: bool) -> bool:
    """Whether a "Next" would send a person's answers, as in an order or a survey, and not turn a page."""
    form = _form_of(control, document)
    if form is None or not (_submits(control) or postback_of(control)):
        return False
    names = [control.attr("name") or "", *(postback_of(control) or {}).values()]
    scope = form
    if is_whole_page := form.select_one(_WHOLE_PAGE) is not None:
        if any(map(_PAGING_NAME.search, names)):
            return False
        for holder in islice(control.ancestors, _NEAR):
            scope = holder if isinstance(holder, Element) else scope
            if holder == form:
                break
    else:
        names += [name for name, _ in form.form_data()]
    if scope.select_one(_PERSONAL):
        return True
    # A register's search fields often share a form with its pager, or with the whole list.
    holds_list = not is_whole_page and len(form.select("a[href]")) >= _LINKS_OF_A_LIST
    is_pager = is_in_pager or holds_list or any(map(_PAGING_NAME.search, names))
    return not is_pager and scope.select_one(_TO_ANSWER) is not None


def submission(control: Element, document: Document) -> Submission | None:
    """By the HTML Standard's form submission. None if only a script knows what the control does."""
    form = _form_of(control, document)
    own = _own_fields(control) if _submits(control) else postback_of(control)
    if form is None or own is None:
        return None
    passwords = {field.attr("name") for field in form.select("input[type=password i]")}
    pairs = [
        (name, "" if name in passwords else value) for name, value in form.form_data() if name not in own
    ]
    encoding = document.encoding or "utf-8"
    if "utf-8" in (form.attr("accept-charset") or "").lower():
        encoding = "utf-8"

    def escaped(text: str) -> str:
        return quote_plus(encoded(re.sub(r"\r\n?|\n", "\r\n", text), encoding), "*")

    method = control.attr("formmethod") or form.attr("method") or ""
    action = control.attr("formaction") or form.attr("action") or ""
    fields = "&".join(f"{escaped(name)}={escaped(value)}" for name, value in [*pairs, *own.items()])
    return Submission(action.strip(), method.lower() == "post", fields)


def _form_of(control: Element, document: Document) -> Element | None:
    if name := control.attr("form"):
        return next((form for form in document.select("form[id]") if form.attr("id") == name), None)
    if (form := control.closest("form")) is None and postback_of(control):
        # A form that starts inside a table is closed at once by the parser.
        return document.select_one(f"form:has({_WHOLE_PAGE})")
    return form


def _submits(control: Element) -> bool:
    kind = (control.attr("type") or "").lower()
    return kind not in ("button", "reset") if control.tag == "button" else kind in ("submit", "image")


def _own_fields(button: Element) -> dict[str, str]:
    name = button.attr("name") or ""
    if (button.attr("type") or "").lower() == "image":
        return {f"{name}.{axis}" if name else axis: "1" for axis in "xy"}
    return {name: button.attr("value") or ""} if name else {}
