"""Snapshots for tests: drawn by one shared Chromium, or put together from boxes with no browser."""

import atexit
from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image

import pagegrain as pg
from pagegrain.browser.boxes import Box, Rect, Style

EXAMPLES = Path(__file__).parents[2] / "examples" / "looks"
SAMPLES = Path(__file__).parents[1] / "samples"
PROSE = "The tide tables for the coming week are pinned beside the door of the harbour office. "


@cache
def browser():
    shared = pg.Browser(javascript=False)
    atexit.register(shared.close)
    return shared


@cache
def example(name):
    return browser().capture(EXAMPLES / f"{name}.html")


def drawn(markup, **options):
    return browser().capture(f"<!doctype html>{markup}", **options)


def texts(snapshot):
    return [box.text.strip() for box in snapshot.boxes if box.kind == "text" and box.text.strip()]


def text(words, left, top, width=300, height=20, link="", **style):
    return Box("text", Rect(left, top, left + width, top + height), Style(**style), -1, text=words, link=link)


def picture(left, top, width=200, height=100, colour=(200, 40, 40), **others):
    rect = Rect(left, top, left + width, top + height)
    return Box("image", rect, Style(), -1, "img", colours=(colour,) * 9, **others)


def page(*boxes, source="page", viewport=(1440, 900)):
    height = max([viewport[1], *(box.rect.bottom for box in boxes)])
    return pg.Snapshot(source, "", viewport, height, boxes, _blank(viewport))


def article(source, design=0, topic="tides", paragraphs=6):
    """A story in one of a few unlike designs."""
    left, width, style = [
        (420, 600, {"font": "serif", "size": 18}),
        (30, 1200, {"font": "monospace", "size": 12, "colour": (0, 110, 0)}),
        (900, 380, {"font": "sans-serif", "size": 26, "colour": (160, 0, 90), "weight": 700}),
    ][design]
    body = [
        text(" ".join(f"{topic}{n}x{word}" for word in range(30)), left, 200 + 110 * n, width, 70, **style)
        for n in range(paragraphs)
    ]
    return page(text(topic, left, 40, 250, 50, **style | {"size": 2 * style["size"]}), *body, source=source)


@cache
def _blank(size):
    file = BytesIO()
    Image.new("RGB", size, "white").save(file, "JPEG")
    return file.getvalue()
