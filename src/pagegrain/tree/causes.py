"""Why a page that should have a list may have none."""

import re

from pagegrain.sources.markup import FLATTENED_DEPTH
from pagegrain.tree.parsed import ParsedPage
from pagegrain.tree.walk import Tree

FLATTENED = FLATTENED_DEPTH - 4  # counted from the body
TOO_DEEP = (
    f"It is nested more than {FLATTENED_DEPTH} levels deep, past which its structure is lost, "
    "as in a browser. Look for a tag that is never closed."
)
_LITTLE_TEXT = 1500  # characters; a page with more is more than a notice
_BLOCKED = re.compile(
    r"captcha|access (?:is |has been )?denied|forbidden|(?:been|are|request|access) blocked|unusual traffic"
    r"|are you (?:a )?(?:human|robot)|you(?:'re| are) (?:a )?human|not a (?:ro)?bot"
    r"|too many requests|just a moment|rate limit"
    r"|checking your browser|attention required|security check|automated (?:access|requests|queries)"
)
_SIGN_IN = re.compile(r"(?:log|sign)[ -]?in to (?:see|view|continue|read)|must be (?:logged|signed) in")


def likely_cause(page: ParsedPage, tree: Tree) -> str:
    """A sentence on what stands in for the content, with the next step; or nothing."""
    if tree.depth >= FLATTENED:
        return TOO_DEEP
    outside_links = tree.chars[0] - tree.link_chars[0]
    if outside_links > _LITTLE_TEXT:
        return ""
    if tree.size == 2 and tree.text(0).startswith(("https://", "http://")):
        return "It is an address, and a str is read as HTML. Get the page with pagegrain.fetch(address)."
    if tree.size == 2 and tree.text(0).endswith((".html", ".htm")):
        return "It is the name of a file, and a str is read as HTML. Give pathlib.Path(name)."
    title = page.document.select_one("title")
    text = f"{title.text if title else ''} {tree.text(0)}".lower()
    if _BLOCKED.search(text) or page.body.select_one("[class*=captcha], iframe[src*=captcha]"):
        return (
            "It looks like a block page: the site may have taken the request for a robot's. "
            "Slow down, or save the page from your browser and read that file."
        )
    has_article = sum(len(paragraph.text) > 80 for paragraph in page.body.select("p")) > 2
    if _SIGN_IN.search(text) or (not has_article and page.body.select_one("input[type=password]")):
        return (
            "It looks like a log-in wall. Save the page from a browser that is signed in, "
            "or send your session's cookie with --cookie."
        )
    if (
        outside_links < 400
        and not has_article
        and not tree.rendered
        and page.document.select_one("script:not([type*=json])")
    ):
        return "It looks like an empty shell that scripts fill. Try --render."
    return ""
