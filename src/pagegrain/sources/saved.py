"""The forms in which browsers save a page."""

import re
from dataclasses import replace

from pagegrain.errors import InputError
from pagegrain.sources.page import Page

_MIME_HEADERS = re.compile(
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE
)
_SAVED_FROM = re.compile(rb"saved (?:from url=\(\d+\)|with SingleFile\s+url: )(https?://[^\s<>]+)")
_LOCAL_COPY = re.compile(rb"""src=["'](?:\./)?[^/"'<>]+_files/""")
_RELATIVE_LINK = re.compile(rb"""<a\s[^<>]*?href=["'](?![a-z]+:|[#"'])""")
_SHADOW_ROOT = re.compile(rb"(<template\s[^<>]{0,200}?)\bshadowmode=")  # Chromium's own spelling
_XML_ONLY = re.compile(
    r"<(?P<code>script|style)\b[^<>]*(?<!/)>.*?(?:</(?P=code)|\Z)"
    r"|<!\[CDATA\[(?P<text>.*?)(?:\]\]>|\Z)"
    r"|<(?!br\b)(?P<empty>(?P<tag>[a-z][\w:-]*+)(?:\s++[\w:.-]++\s*=\s*(?:\"[^\"<]*\"|'[^'<]*'))*+)\s*/>",
    re.DOTALL,
)


def saved_from(head: bytes, content: bytes | str) -> str | None:
    """The address that a browser noted at the top of a page as it saved it, if that is the page's base."""
    if not (found := _SAVED_FROM.search(head)):
        return None
    # A "complete" save has whole links, and images that point at local copies, which the site lacks.
    data = content.encode() if isinstance(content, str) else content
    if _LOCAL_COPY.search(data) and not _RELATIVE_LINK.search(data):
        return None
    return found[1].decode(errors="replace")


def out_of_bundle(page: Page, data: bytes) -> Page | None:
    """The page inside a single-file save, if that is what `data` is."""
    if data.startswith(b"bplist00"):
        return _out_of_web_archive(page, data)
    if _MIME_HEADERS.match(data, 0, 8192):
        return _out_of_mhtml(page, data)
    return None


def _out_of_mhtml(page: Page, data: bytes) -> Page:
    from email import message_from_bytes

    try:
        message = message_from_bytes(data)
        parts = [p for p in message.walk() if p.get_content_type() in ("text/html", "application/xhtml+xml")]
    except RecursionError:
        parts = []
    if not parts:
        raise InputError(
            f"Could not read {page.name}: it is an MHTML file with no page in it. Save it again."
        )
    # The other HTML parts are frames.
    start = message.get_param("start")
    root = next((part for part in parts if start and part["Content-ID"] == start), parts[0])
    if transfer := root["Content-Transfer-Encoding"]:  # With a space after it, the body would stay encoded.
        root.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    content = root.get_payload(decode=True)
    location = "".join(str(root["Content-Location"] or message["Snapshot-Content-Location"]).split())
    return replace(
        page,
        content=_SHADOW_ROOT.sub(rb"\1shadowrootmode=", content) if isinstance(content, bytes) else b"",
        url=_web_address(location) or page.url,
        encoding=root.get_content_charset(),
    )


def _out_of_web_archive(page: Page, data: bytes) -> Page:
    import plistlib

    try:
        main = plistlib.loads(data)["WebMainResource"]
        return replace(
            page,
            content=b"" + main["WebResourceData"],
            url=_web_address(str(main.get("WebResourceURL"))) or page.url,
            encoding=str(main.get("WebResourceTextEncodingName", "")) or None,
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(
            f"Could not read {page.name}: it is a property list, but not a whole web archive. Save it again."
        ) from None


def _web_address(location: str) -> str | None:
    return location if location.startswith(("http://", "https://")) else None


def xhtml_as_html(content: bytes | str) -> bytes | str:
    """Spell out what only XML understands. To an HTML parser, <script/> swallows the rest of the page."""
    if isinstance(content, str):
        return _XML_ONLY.sub(_spelled_out, content)
    return _XML_ONLY.sub(_spelled_out, content.decode("latin-1")).encode("latin-1")


def _spelled_out(found: re.Match[str]) -> str:
    if found["empty"]:
        # The end tag of a void element other than br is ignored.
        return f"<{found['empty']}></{found['tag']}>"
    if found["text"] is not None:
        return found["text"].replace("&", "&amp;").replace("<", "&lt;")
    return found[0]
