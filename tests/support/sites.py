"""Small pages of made-up sites, and ways to read what a harvest made of them."""

import csv
import json
from pathlib import Path
from random import Random

WORDS = ("amber", "birch", "cedar", "dune", "ember", "fern", "gorse", "heron", "ivory", "juniper", "kelp")


def words(seed, count):
    return " ".join(Random(str(seed)).choices(WORDS, k=count)).capitalize()


def product(page, number, extra=""):
    link = f'<a href="/p/{page}-{number}">{words((page, number), 3)} {page}-{number}</a>'
    return (
        f'<div class="product"><h3>{link}</h3><p class="maker">{words((number, page), 2)}</p>'
        f'<p class="price">${page}{number}.50</p>{extra}</div>'
    )


def shop(content, title="Shop"):
    menu = "".join(f'<li class="menu-item"><a href="/{word}">{word}</a></li>' for word in WORDS[:5])
    return (
        f'<!doctype html><title>{title}</title><body class="store"><header class="top"><div class="logo">'
        f'<a href="/">Shop</a></div><nav class="menu"><ul>{menu}</ul></nav></header><main class="content">'
        f'<h1>{title}</h1>{content}</main><footer class="bottom"><p class="legal">Since 1990</p></footer>'
    )


def shop_page(page, records=6, extra=""):
    return shop(f'<div class="products">{"".join(product(page, n, extra) for n in range(records))}</div>')


def shop_article(page, beside=""):
    return shop(f'<div class="prose"><p>{words(page, 80)}.</p></div>{beside}', words(page, 4))


def league_page(page, header=("Club", "Town", "Points")):
    rows = "".join(
        f"<tr><td>{words((page, n), 2)} {page}-{n}</td><td>{words((n, page), 1)}</td>"
        f"<td>{page + 7 * n}</td></tr>"
        for n in range(8)
    )
    head = "".join(f"<th>{name}</th>" for name in header)
    return (
        '<!doctype html><title>League</title><div id="masthead"><span class="crest">League</span></div>'
        f'<div id="body"><table class="standings"><tr>{head}</tr>{rows}</table></div><p>Hall 4</p>'
    )


def write_pages(folder, pages):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in pages.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def rows_of(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file)) if str(path).endswith(".csv") else [json.loads(row) for row in file]


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
