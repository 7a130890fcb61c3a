"""Whether a page that looks like another could pass for it, and why.

All plain sign-in pages look alike. So only what is rare counts here, and the layout counts for nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

import numpy as np
from PIL.Image import Image

from pagegrain.browser.boxes import Colour, Form, Rect
from pagegrain.browser.snapshot import Snapshot
from pagegrain.similarity.arrays import lab
from pagegrain.similarity.hallmarks import SAME_COLOUR, Hallmarks, hallmarks_of, rare_words
from pagegrain.similarity.look import look_of
from pagegrain.similarity.patches import Overlay, is_blank, same_picture
from pagegrain.similarity.pixels import first_screen

Kind: TypeAlias = Literal["logo", "name", "colours", "wording", "detail", "form"]

# What each kind adds if it is shared, and if it is not. Colours alone never make a copy.
_POINTS: dict[Kind, tuple[int, int]] = {
    "logo": (2, -1),
    "name": (2, -1),
    "colours": (1, -1),
    "wording": (2, 0),
    "detail": (3, 0),
    "form": (0, 0),
}
_ENOUGH = 2
_FEWEST_WORDS = 4
_MOST_FORMS = 10  # of a page


@dataclass(frozen=True, slots=True)
class Evidence:
    kind: Kind
    shared: bool  # of a form: whether it sends its data to a host to which a form of the reference does
    detail: str  # a sentence. It quotes the pages, so escape it as any text of theirs.


def is_copy(evidence: Iterable[Evidence]) -> bool:
    return sum(_POINTS[one.kind][not one.shared] for one in evidence) >= _ENOUGH


def rare_evidence(a: Snapshot, b: Snapshot, *, by_picture: bool) -> list[Evidence]:
    """Each kind of rare thing that the reference `a` has, and whether `b` has it too."""
    if by_picture:
        page, picture = sorted((a, b), key=lambda snapshot: look_of(snapshot).pictured)
        return list(_seen(page, picture))
    ours, theirs = hallmarks_of(a), hallmarks_of(b)
    found = [_logo(a, b), _name(ours, theirs), _colours(ours, theirs), _wording(ours, theirs)]
    if ours.words == theirs.words and look_of(a).thumbnail == look_of(b).thumbnail:
        found.append(Evidence("detail", True, "They say the same, and are drawn the same."))
    return [evidence for evidence in found if evidence]


def _logo(a: Snapshot, b: Snapshot) -> Evidence | None:
    if not (ours := a._once(_picture_crops)):
        return None
    for crop in ours:
        if any(same_picture(crop, other) for other in b._once(_picture_crops)):
            return Evidence("logo", True, f"Both show the same picture, of {crop.width} × {crop.height} px.")
    return Evidence("logo", False, "The other page lacks the reference's logo or main picture.")


def _picture_crops(snapshot: Snapshot) -> list[Image]:
    if not (marks := hallmarks_of(snapshot).pictures):
        return []
    screen = first_screen(snapshot)
    crops = (screen.crop(mark.rect.within(Rect(0, 0, *screen.size))) for mark in marks)
    return [crop for crop in crops if not is_blank(crop)]


def _name(ours: Hallmarks, theirs: Hallmarks) -> Evidence | None:
    for name in ours.names:
        if rare_words(name) <= theirs.words:
            return Evidence("name", True, f"Both are called “{name}”.")
    if not ours.names:
        return None
    other = f"the other “{theirs.names[0]}”" if theirs.names else "the other is not"
    return Evidence("name", False, f"The reference is called “{ours.names[0]}”, and {other}.")


def _colours(ours: Hallmarks, theirs: Hallmarks) -> Evidence | None:
    if not ours.colours:
        return None
    others = lab(theirs.colours).reshape(-1, 3) if theirs.colours else np.empty((0, 3))
    shared = [one for one in ours.colours if (np.linalg.norm(others - lab(one), axis=1) <= SAME_COLOUR).any()]
    if 2 * len(shared) >= len(ours.colours):
        return Evidence("colours", True, f"Both use {_listed(shared)}.")
    lacking = [one for one in ours.colours if one not in shared]
    return Evidence("colours", False, f"Only the reference uses {_listed(lacking)}.")


def _listed(colours: list[Colour]) -> str:
    return " and ".join(f"#{bytes(colour).hex()}" for colour in colours)


def _wording(ours: Hallmarks, theirs: Hallmarks) -> Evidence | None:
    if len(ours.wording) < _FEWEST_WORDS:
        return None
    shared = ours.wording & theirs.words
    count = f"The other page has {len(shared):,} of the reference's {len(ours.wording):,} uncommon words"
    if len(shared) < max(len(ours.wording) / 2, _FEWEST_WORDS):
        return Evidence("wording", False, f"{count}.")
    text = max(ours.passages, key=lambda mark: len(rare_words(mark.text) & shared)).text
    return Evidence("wording", True, f"{count}, as in “{text[:80]}{'…' * (len(text) > 80)}”.")


def _seen(page: Snapshot, picture: Snapshot) -> Iterator[Evidence]:
    """The words of a picture cannot be read. But the page's own can be looked for in it, as shapes."""
    overlay, own = Overlay(page, picture), hallmarks_of(page)
    whole = Rect(0, 0, *page.viewport)
    named = [(name, mark.rect) for mark in own.passages for name in own.names if name in mark.text]
    logos = [mark.rect for mark in own.pictures[:1] if mark.rect.area < whole.area / 10]
    words = [mark.rect for mark in own.passages if rare_words(mark.text) & own.wording]
    parts: list[tuple[Kind, str, list[Rect], float]] = [
        ("logo", "the page's logo", logos, 0.8),
        *(("name", f"the name “{name}”", [rect], 0.9) for name, rect in named[:1]),
        ("wording", "the page's own wording", words if len(own.wording) >= _FEWEST_WORDS else [], 0.6),
    ]
    for kind, what, rects, least in parts:
        if (share := overlay.share_seen(rects)) is not None:
            verb = "shows" if share >= least else "does not show"
            yield Evidence(kind, share >= least, f"The picture {verb} {what}.")
    share = overlay.share_seen([whole]) or 0.0
    yield Evidence("detail", share >= 0.95, f"Where the two overlap, {share:.0%} of the detail is the same.")


def form_evidence(a: Snapshot, b: Snapshot) -> list[Evidence]:
    """Where each form of both pages sends its data."""
    known = {_host(form.action) for form in a.forms if form.action}
    return [
        Evidence("form", page is a or (bool(form.action) and _host(form.action) in known), sentence)
        for page, whose in ((a, "The reference's"), (b, "The other page's"))
        for sentence, form in _sentences(page, whose)
    ]


def _sentences(page: Snapshot, whose: str) -> Iterator[tuple[str, Form]]:
    forms = sorted(page.forms, key=lambda form: "password" not in form.fields)
    # A shop has the same form once for each product.
    sentences = {f"{whose} form {_asks(form)} {_sends(form, page)}.": form for form in forms}
    yield from list(sentences.items())[:_MOST_FORMS]
    if rest := list(sentences.values())[_MOST_FORMS:]:
        hosts = dict.fromkeys(_host(form.action) or "its own site" for form in rest)
        yield f"{whose} {len(rest):,} further forms send to {', '.join(hosts)}.", rest[0]


def _asks(form: Form) -> str:
    count = len(form.fields)
    return f"with {count} field{'s' * (count != 1)}" + ", one a password," * ("password" in form.fields)


def _sends(form: Form, page: Snapshot) -> str:
    if not form.action or form.method == "dialog" or form.action.lower().startswith("javascript:"):
        return "names no address: a script decides where its data goes"
    notes = [form.method.upper()]
    if (host := _host(form.action)) and _host(page.address) not in ("", host):
        notes.append("another host than the page's")
    if form.action.lower().startswith("http:"):
        notes.append("not encrypted")
    return f"sends to {form.action} ({', '.join(notes)})"


def _host(address: str) -> str:
    try:
        parts = urlsplit(address)
        return parts.hostname or (parts.path if parts.scheme == "mailto" else "")
    except ValueError:
        return ""
