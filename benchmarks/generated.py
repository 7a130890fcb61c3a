"""Seeded list pages of several made-up sites, with the menus, filters, styles and scripts of real ones.

python benchmarks/generated.py pages/ --pages 200
python benchmarks/generated.py crawl.warc.gz --pages 2000
"""

import argparse
import gzip
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from uuid import NAMESPACE_URL, uuid5

_VOCABULARY = """
    amber anchor autumn basket beacon birch bramble bridge canvas cedar chalk cinder clover cobalt compass
    copper coral cotton creek dune ember fable falcon fern field flint forest garden granite harbour hazel
    heron hollow island ivory juniper kettle lantern ledger linen maple marble meadow mill moss north oak
    orchard paper pebble pepper pine plum quarry quill rain reed ridge river saffron sail slate spruce stone
    summit thistle timber valley velvet walnut weather willow winter wool
"""
WORDS = _VOCABULARY.split()
MONTHS = ("January", "March", "April", "June", "August", "September", "November")

Row = dict[str, str | list[str] | None]


@dataclass(frozen=True, slots=True)
class Template:
    """One site's list: how a record is written, and the selectors that a person would write for it."""

    record: Callable[[Random], tuple[str, Row]]
    around: str  # the list's own markup, with {} for its records
    usual_length: int
    records: str  # CSS for each record
    fields: dict[str, str]  # parsel's CSS for each field, within a record


@dataclass(frozen=True, slots=True)
class Generated:
    template: str
    url: str
    html: bytes
    rows: list[Row]  # what the page lists, with links as written; empty for an article


def _words(random: Random, least: int, most: int) -> str:
    return " ".join(random.choices(WORDS, k=random.randint(least, most))).capitalize()


def _name(random: Random) -> str:
    return _words(random, 2, 2).title()


def _path(random: Random, folder: str) -> str:
    return f"/{folder}/{random.choice(WORDS)}-{random.randrange(10**6)}"


def _date(random: Random) -> str:
    return f"{random.randint(1, 28)} {random.choice(MONTHS)} {random.randint(2015, 2025)}"


def _sometimes(random: Random, share: float, value: str) -> str | None:
    return value if random.random() < share else None


def _optional(markup: str, value: object) -> str:
    return markup.format(value) if value else ""


def _product(random: Random) -> tuple[str, Row]:
    row: Row = {
        "url": _path(random, "p"),
        "image": f"{_path(random, 'img')}.jpg",
        "title": _words(random, 2, 5),
        "brand": _sometimes(random, 0.8, _name(random)),
        "price": f"${random.randint(4, 900)}.{random.choice(('00', '50', '99'))}",
        "reviews": _sometimes(random, 0.6, f"{random.randint(2, 480)} reviews"),
    }
    return (
        f"""<div class="col col-md-4"><div class="card product">
  <div class="card-media"><a href="{row["url"]}"><img src="{row["image"]}" alt="" loading="lazy"></a></div>
  <div class="card-body">
    <h3 class="card-title"><a href="{row["url"]}">{row["title"]}</a></h3>
    {_optional('<p class="brand">{}</p>', row["brand"])}
    <div class="card-meta"><span class="price">{row["price"]}</span>
      {_optional('<span class="reviews">{}</span>', row["reviews"])}</div>
    <button class="btn btn-primary" type="button"><i class="icon icon-basket"></i> Add to basket</button>
  </div>
</div></div>""",
        row,
    )


def _story(random: Random) -> tuple[str, Row]:
    tags = random.sample(WORDS, random.randint(1, 4))
    row: Row = {
        "title": _words(random, 5, 11),
        "url": _path(random, "story"),
        "author": _name(random),
        "date": _date(random),
        "summary": f"{_words(random, 18, 40)}.",
        "tags": tags,
    }
    return (
        f"""<article class="teaser">
  <header><h2 class="headline"><a href="{row["url"]}">{row["title"]}</a></h2>
    <p class="byline">By <span class="author">{row["author"]}</span> <time>{row["date"]}</time></p></header>
  <p class="summary">{row["summary"]}</p>
  <ul class="tags">{"".join(f'<li><a href="/tag/{tag}">{tag}</a></li>' for tag in tags)}</ul>
</article>""",
        row,
    )


def _standing(random: Random) -> tuple[str, Row]:
    won, lost = random.randint(0, 30), random.randint(0, 30)
    row: Row = {
        "club": _name(random),
        "url": _path(random, "club"),
        "town": _words(random, 1, 2),
        "won": str(won),
        "lost": str(lost),
        "points": str(3 * won + random.randint(0, 9)),
    }
    numbers = "".join(f'<td class="num">{row[name]}</td>' for name in ("won", "lost", "points"))
    return f'<tr><td><a href="{row["url"]}">{row["club"]}</a></td><td>{row["town"]}</td>{numbers}</tr>', row


def _vacancy(random: Random) -> tuple[str, Row]:
    row: Row = {
        "title": _words(random, 2, 4),
        "url": _path(random, "job"),
        "company": _name(random),
        "location": _words(random, 1, 2),
        "salary": _sometimes(random, 0.7, f"£{random.randint(22, 95)},000"),
        "posted": _date(random),
    }
    labelled = "".join(
        _optional(
            f'<div class="fact"><b>{name.title()}:</b> <span class="{name}">{{}}</span></div>', row[name]
        )
        for name in ("location", "salary", "posted")
    )
    return (
        f"""<li class="vacancy"><div class="vacancy-head">
  <a class="role" href="{row["url"]}">{row["title"]}</a> <span class="company">{row["company"]}</span></div>
  <div class="facts">{labelled}</div><a class="save" href="#">Save</a></li>""",
        row,
    )


def _paper(random: Random) -> tuple[str, Row]:
    row: Row = {
        "title": _words(random, 6, 12),
        "url": _path(random, "abs"),
        "authors": ", ".join(_name(random) for _ in range(random.randint(1, 4))),
        "abstract": f"{_words(random, 30, 60)}.",
    }
    return (
        f"""<dt><a href="{row["url"]}">{row["title"]}</a></dt>
<dd><div class="authors">{row["authors"]}</div><p class="abstract">{row["abstract"]}</p></dd>""",
        row,
    )


TEMPLATES = {
    "shop": Template(
        _product,
        '<div class="row products">{}</div>',
        36,
        "div.product",
        {
            "url": "h3 a::attr(href)",
            "image": "img::attr(src)",
            "title": "h3 a::text",
            "brand": ".brand::text",
            "price": ".price::text",
            "reviews": ".reviews::text",
        },
    ),
    "news": Template(
        _story,
        '<section class="river">{}</section>',
        20,
        "article.teaser",
        {
            "title": "h2 a::text",
            "url": "h2 a::attr(href)",
            "author": ".author::text",
            "date": "time::text",
            "summary": ".summary::text",
            "tags": ".tags a::text",
        },
    ),
    "league": Template(
        _standing,
        '<table class="standings"><thead><tr><th>Club</th><th>Town</th><th>Won</th><th>Lost</th>'
        "<th>Points</th></tr></thead><tbody>{}</tbody></table>",
        60,
        "table.standings tbody tr",
        {
            "club": "td:nth-child(1) a::text",
            "url": "td:nth-child(1) a::attr(href)",
            "town": "td:nth-child(2)::text",
            "won": "td:nth-child(3)::text",
            "lost": "td:nth-child(4)::text",
            "points": "td:nth-child(5)::text",
        },
    ),
    "jobs": Template(
        _vacancy,
        '<ol class="vacancies">{}</ol>',
        25,
        "li.vacancy",
        {
            "title": ".role::text",
            "url": ".role::attr(href)",
            "company": ".company::text",
            "location": ".location::text",
            "salary": ".salary::text",
            "posted": ".posted::text",
        },
    ),
    "papers": Template(
        _paper,
        '<dl class="papers">{}</dl>',
        30,
        "dl.papers dt",
        {
            "title": "a::text",
            "url": "a::attr(href)",
            "authors": "dt + dd .authors::text",
            "abstract": "dt + dd .abstract::text",
        },
    ),
}


@cache
def _furniture(site: str) -> tuple[str, str]:
    """What every page of a site has before and after its content."""
    random = Random(site)

    def named(part: str) -> str:
        return f"{site[:2]}-{part}"

    def links(least: int, most: int) -> str:
        return "".join(
            f'<li class="{named("item")}"><a href="{_path(random, "c")}">{_words(random, 1, 2)}</a></li>\n'
            for _ in range(random.randint(least, most))
        )

    def boxed(markup: str, part: str) -> str:
        for depth in range(random.randint(1, 3)):
            markup = f'<div class="{named(part)}-{random.choice(WORDS)}-{depth}">{markup}</div>'
        return markup

    styles = "\n".join(
        f".{named(random.choice(WORDS))} .{random.choice(WORDS)} "
        f"{{ margin: {random.randint(0, 24)}px; color: #{random.randrange(1 << 24):06x} }}"
        for _ in range(random.randint(100, 250))
    )
    settings = json.dumps({f"{word}{n}": _words(random, 2, 8) for n in range(3) for word in WORDS})
    icon = '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 8l8 8 8-8"/></svg>'
    menu = "".join(
        f'<li class="{named("section")}"><a href="{_path(random, "c")}">{_words(random, 1, 1)} {icon}</a>'
        f'<ul class="{named("submenu")}">{links(5, 14)}</ul></li>'
        for _ in range(random.randint(5, 9))
    )
    filters = "".join(
        f"<fieldset><legend>{_words(random, 1, 1)}</legend>"
        + "".join(
            f'<label><input type="checkbox"> {word} <small>({random.randint(1, 99)})</small></label>'
            for word in random.sample(WORDS, random.randint(4, 9))
        )
        + "</fieldset>"
        for _ in range(random.randint(2, 5))
    )
    columns = "".join(
        f'<div class="{named("column")}"><h4>{_words(random, 1, 2)}</h4><ul>{links(4, 9)}</ul></div>'
        for _ in range(4)
    )
    header = (
        f'<a class="{named("logo")}" href="/"><img src="/logo.svg" alt="{_name(random)}"></a>'
        '<form action="/search"><input name="q" placeholder="Search"><button>Go</button></form>'
        f'<nav><ul class="{named("menu")}">{menu}</ul></nav>'
    )
    before = f"""<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/static/{site}.css"><style>{styles}</style>
<script>window.settings = {settings};</script></head>
<body class="{named("page")}"><header class="{named("header")}">{boxed(header, "top")}</header>
<div class="{named("layout")}">
<aside class="{named("side")}">{boxed(f"<form>{filters}</form>", "filter")}</aside>
<main class="{named("main")}">"""
    after = f"""</main></div><footer class="{named("footer")}">{boxed(columns, "foot")}
<p>{_words(random, 12, 20)}.</p></footer>
<div class="{named("consent")}" hidden><p>{_words(random, 20, 30)}.</p><button>Accept</button></div>
<script src="/static/{site}.js" defer></script></body></html>"""
    return before, after


def _page(site: str, title: str, content: str) -> bytes:
    before, after = _furniture(site)
    head = f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>'
    return f"{head}{before}<h1>{title}</h1>\n{content}{after}".encode()


def list_page(template: str, number: int = 1, records: int | None = None) -> Generated:
    """Page `number` of a site's list, with about the site's usual number of records unless told."""
    random = Random(f"{template} {number}")
    site = TEMPLATES[template]
    if records is None:
        records = random.randint(site.usual_length * 2 // 3, site.usual_length * 4 // 3)
    made = [site.record(random) for _ in range(records)]
    pager = "".join(f'<li><a href="/list/{n}">{n}</a></li>' for n in range(number + 1, number + 7))
    content = site.around.format("\n".join(markup for markup, _ in made))
    html = _page(template, _words(random, 1, 3), f'{content}<nav class="pager"><ul>{pager}</ul></nav>')
    return Generated(template, f"https://{template}.example/list/{number}", html, [row for _, row in made])


def article_page(template: str, number: int = 1) -> Generated:
    """A page of the same site that holds prose and no list."""
    random = Random(f"{template} article {number}")
    paragraphs = "\n".join(f"<p>{_words(random, 20, 110)}.</p>" for _ in range(random.randint(4, 12)))
    html = _page(template, _words(random, 4, 9), f'<div class="prose">{paragraphs}</div>')
    return Generated(template, f"https://{template}.example/article/{number}", html, [])


def crawl(pages: int, *, articles: float = 0.2, seed: int = 0) -> Iterator[Generated]:
    """Pages of all the sites, mixed. `articles` is the share of them with no list."""
    random = Random(seed)
    for number in range(1, pages + 1):
        make = article_page if random.random() < articles else list_page
        yield make(random.choice(list(TEMPLATES)), number)


def write_folder(folder: Path, pages: Iterable[Generated]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, page in enumerate(pages, 1):
        (folder / f"{number:06}-{page.template}.html").write_bytes(page.html)


def write_warc(path: Path, pages: Iterable[Generated]) -> None:
    """A WARC file with each record compressed by itself, as crawlers write them."""
    with path.open("wb") as file:
        for page in pages:
            response = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + page.html
            header = (
                f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {page.url}\r\n"
                f"WARC-Record-ID: <{uuid5(NAMESPACE_URL, page.url).urn}>\r\n"
                "WARC-Date: 2025-01-01T00:00:00Z\r\nContent-Type: application/http; msgtype=response\r\n"
                f"Content-Length: {len(response)}\r\n\r\n"
            )
            file.write(gzip.compress(header.encode() + response + b"\r\n\r\n", 3, mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path, help="a folder, or a file that ends in .warc.gz")
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    write = write_warc if options.out.name.endswith(".warc.gz") else write_folder
    write(options.out, crawl(options.pages, seed=options.seed))


if __name__ == "__main__":
    main()
