"""Telling a log-in wall or a block page from the page that was asked for."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from pagegrain.crawl.losses import IncompleteError
from pagegrain.errors import FetchError
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.markup import parse
from pagegrain.sources.page import Page
from pagegrain.tree.causes import likely_cause
from pagegrain.tree.parsed import ParsedPage

_HEADLINE = (  # compiled on first use, as most runs never need it
    r"(?i)(?:please |members? |user )?(?:log|sign)[ -]?(?:in|on)(?: (?:required|page|to .*|or .*))?"
    r"|anmeld(?:en|ung)|connexion|se connecter|iniciar sesi[óo]n|entrar|accedi|inloggen|logga in"
    r"|zaloguj się|вход|登录|ログイン|로그인|session (?:has )?expired"
    r"|(?:403 )?forbidden|access (?:to this page )?(?:is |has been )?denied|too many requests"
    r"|(?:sorry, )?(?:you have been|request|access) blocked|just a moment|attention required|security check"
    r"|(?:re|h)?captcha|(?:robot|bot) check|are you a (?:robot|human)|verify you are (?:a )?human"
)
_BETWEEN_HEADLINES = re.compile(r"\s[|–—·-]\s|[:|!?.…]")
_LOG_IN_PATH = re.compile(r"/(?:log|sign)[-_]?(?:in|on)(?:\.\w+)?/?$", re.IGNORECASE)
_ADVICE = {
    "log-in wall": "Pass the cookies of a browser that is signed in, with --cookie-file.",
    "block page": "The site may take you for a robot. Try later, with a longer --delay.",
}


class WallError(FetchError, IncompleteError):
    """The site answered with something that stands in for the page."""


@dataclass(frozen=True, slots=True)
class Wall:
    kind: str

    def error(self, address: str) -> WallError:
        return WallError(address, f"the answer looks like a {self.kind}. {_ADVICE[self.kind]}")


def possible_wall(page: Page) -> Wall | None:
    """What a page may be, if it lacks what was expected. A short page with a log-in box passes too."""
    if data_kind(page.content):
        return None
    parsed = ParsedPage(page)
    cause = likely_cause(parsed, parsed.tree())
    return next((Wall(kind) for kind in _ADVICE if kind in cause), None)


def plain_wall(page: Page) -> Wall | None:
    """The same, but only where the page's title, heading or address says so too."""
    headlines = (element.text for element in parse(page).select("title, h1"))
    parts = (" ".join(part.split()) for text in headlines for part in _BETWEEN_HEADLINES.split(text))
    is_said = any(re.fullmatch(_HEADLINE, part) for part in parts) or _LOG_IN_PATH.search(
        urlsplit(page.url or "").path
    )
    return possible_wall(page) if is_said else None
