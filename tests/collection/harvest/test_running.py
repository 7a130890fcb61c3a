import json
import os
from pathlib import Path

import pytest
from support.sites import league_page, product, rows_of, shop, shop_article, shop_page, words, write_pages
from support.warcs import compressed, record, response, wacz

import pagegrain as pg


def harvested(tmp_path, pages, **options):
    """The result, and the manifest's entries by file name."""
    result = pg.harvest(write_pages(tmp_path / "pages", pages), output=tmp_path / "out", workers=1, **options)
    return result, {Path(entry["source"]).name: entry for entry in rows_of(result.manifest)}


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    pages = {f"shop-{n}.html": shop_page(n) for n in (1, 2, 10)}
    pages["shop-11.html"] = shop_page(11, extra='<span class="stock">3 left in the north store</span>')
    pages["shop-12.html"] = shop_page(12, records=1)
    pages |= {"about.html": shop_article(1), "logo.png": b"\x89PNG", "empty.html": ""}
    stored = [
        record("request", "https://league.example/1"),
        response("https://league.example/1", league_page(1)),
        response("https://league.example/2", league_page(2), warc_headers={"WARC-Truncated": "length"}),
        record("revisit", "https://league.example/1"),
        response("https://league.example/3", league_page(3)),
    ]
    write_pages(folder / "saved", pages | {"crawl.warc.gz": compressed(stored)[:-50]})
    sources = [folder / "saved", folder / "saved" / "shop-1.html"]
    with pytest.warns(UserWarning, match="rows of 1 page come with a warning"):
        return folder, pg.harvest(*sources, output=folder / "out", format="jsonl")


def test_each_template_gets_one_table_with_the_fields_of_all_its_pages(mixed):
    _, result = mixed

    assert [(group.name, group.pages, group.rows, group.columns) for group in result.groups] == [
        ("01-saved", 5, 25, ["title", "url", "maker", "price", "stock", "_source"]),
        ("02-league.example", 2, 16, ["Club", "Town", "Points", "_source"]),
    ]


def test_the_manifest_accounts_for_every_page_once(mixed):
    folder, result = mixed
    manifest = rows_of(result.manifest)

    assert [
        (entry["source"].removeprefix(f"{folder}/saved/"), entry["status"], entry["group"], entry["rows"])
        for entry in manifest
    ] == [
        ("about.html", "no list", "", "0"),
        ("https://league.example/1", "rows", "02-league.example", "8"),
        ("https://league.example/2", "rows", "02-league.example", "8"),
        ("https://league.example/1", "skipped", "", "0"),
        ("https://league.example/3", "error", "", "0"),
        ("empty.html", "error", "", "0"),
        ("logo.png", "skipped", "", "0"),
        *((f"shop-{n}.html", "rows", "01-saved", "6") for n in (1, 2, 10, 11)),
        ("shop-12.html", "rows", "01-saved", "1"),
    ]
    assert all(entry["reason"] for entry in manifest if entry["status"] != "rows")
    assert "cut it short" in manifest[2]["reason"]
    assert result.pages == {"rows": 7, "no list": 1, "skipped": 2, "error": 2}


def test_a_saved_wrapper_alone_gives_its_tables_rows(mixed):
    folder, result = mixed
    pages = {f"https://league.example/{n}": league_page(n) for n in (1, 2)}
    pages |= {str(path): path for path in (folder / "saved").iterdir()}

    for group in result.groups:
        wrapper = pg.Wrapper.load(group.wrapper)
        sources = [entry["source"] for entry in rows_of(result.manifest) if entry["group"] == group.name]
        assert rows_of(group.table) == [
            {**row, "_source": source} for source in sources for row in wrapper.apply(pages[source])
        ]


def test_two_kinds_of_list_on_one_site_get_a_table_each(tmp_path):
    def reviews(page):
        items = "".join(
            f'<li class="review"><blockquote>{words((page, n), 25)}.</blockquote><cite class="author">'
            f"{words((n, page), 2)}</cite> <time>{n + 1} May 202{page}</time></li>"
            for n in range(5)
        )
        return shop(f'<ol class="reviews">{items}</ol>')

    pages = {
        f"{n}.html": make(n) for n, make in enumerate([shop_page, reviews, shop_page, reviews, shop_page])
    }
    _, manifest = harvested(tmp_path, pages)

    assert [entry["group"] for entry in manifest.values()] == ["01-pages", "02-pages"] * 2 + ["01-pages"]


def test_pages_share_a_table_if_the_wrapper_of_either_reads_both(tmp_path):
    def shelf(page, name, records):
        cards = "".join(product(page, n) for n in range(records))
        return f'<section id="{name}"><h2>{name}</h2><div class="products">{cards}</div></section>'

    pages = {f"{page}.html": shop(shelf(page, "stock", 12)) for page in (1, 2)}
    pages["3.html"] = shop(shelf(3, "stock", 4) + shelf(4, "sale", 4))
    result, _ = harvested(tmp_path, pages)

    assert [(group.pages, group.rows) for group in result.groups] == [(3, 32)]


def test_no_list_is_lost_where_a_template_has_more_kinds_than_one_sample_holds(tmp_path):
    pages = {
        f"{n}.html": league_page(n, [f"{words(n, 1)} {letter}{n}" for letter in "abc"]) for n in range(20)
    }
    result, _ = harvested(tmp_path, pages)

    assert [group.rows for group in result.groups] == [8] * 20


def test_a_list_that_stands_unchanged_beside_other_content_is_no_data(tmp_path):
    teasers = "".join(
        f'<li class="teaser"><h4><a href="/t/{n}">{words(n, 6)}</a></h4><p>{words(-n, 14)}.</p>'
        f"<time>{n} May 2021</time></li>"
        for n in range(1, 5)
    )
    popular = f'<ul class="teasers">{teasers}</ul>'
    pages = {f"article-{n}.html": shop(f"<p>{words(n, 9)}.</p>{popular}") for n in range(3)}
    pages["list.html"] = shop(
        f'<div class="products">{"".join(product(1, n) for n in range(24))}</div>{popular}'
    )
    assert pg.extract(pages["article-0.html"]).confidence >= 0.5

    result, manifest = harvested(tmp_path, pages)

    assert [group.rows for group in result.groups] == [24]
    assert "other pages too" in manifest["article-0.html"]["reason"]


@pytest.mark.parametrize(("lists", "articles", "rows"), [(1, 3, 6), (3, 1, 3 * 6 + 3)])
def test_a_doubtful_list_counts_only_if_most_pages_of_its_group_are_sure(tmp_path, lists, articles, rows):
    pages = {f"list-{page}.html": shop_page(page) for page in range(lists)}
    for page in range(articles):
        cards = "".join(product(10 + page, n) for n in range(3))
        pages[f"{page}.html"] = shop(f'<p>{words(page, 3000)}.</p><div class="products">{cards}</div>')
    assert all(table.confidence < 0.5 for table in pg.extract_all(pages["0.html"]))

    result, _ = harvested(tmp_path, pages)

    assert [(group.rows, len(rows_of(group.table))) for group in result.groups] == [(rows, rows)]


def test_copies_of_one_page_are_not_taken_for_furniture(tmp_path):
    result, _ = harvested(tmp_path, {f"{n}.html": shop_page(1) for n in range(3)})
    assert [group.rows for group in result.groups] == [18]


def with_workers_patched(tmp_path, monkeypatch, code):
    folder = write_pages(tmp_path / "patches", {"sitecustomize.py": code})
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


def test_a_page_that_raises_stalls_or_kills_its_worker_costs_only_itself(tmp_path, monkeypatch):
    faults = """
import os, time
from pagegrain.collection.harvest import applying, guarding, sketching, surveying

def faulty(work, step):
    def work_or_fail(page, *more):
        if page.name.endswith(f"{step}-dies.html"):
            os._exit(9)
        if page.name.endswith(f"{step}-stalls.html"):
            guarding._WATCHDOG.watch(time.monotonic())  # as if its minute were over
            time.sleep(600)
        return 1 / 0 if page.name.endswith(f"{step}-raises.html") else work(page, *more)
    return work_or_fail

sketching.load, surveying.extract = faulty(sketching.load, "sketch"), faulty(surveying.extract, "survey")
applying._first_to_read = faulty(applying._first_to_read, "apply")
"""
    with_workers_patched(tmp_path, monkeypatch, faults)
    names = ["a", "apply-raises", "sketch-dies", "survey-raises", "survey-stalls", "z"]

    result, manifest = harvested(tmp_path, {f"{name}.html": shop_page(n) for n, name in enumerate(names)})

    assert [entry["status"] for entry in manifest.values()] == ["rows", *["error"] * 4, "rows"]
    assert "ended the worker" in manifest["sketch-dies.html"]["reason"]
    assert "over 60 seconds" in manifest["survey-stalls.html"]["reason"]
    assert "ZeroDivisionError" in manifest["apply-raises.html"]["reason"]
    assert len(rows_of(result.groups[0].table)) == 12


def test_most_pages_of_a_template_are_read_by_its_wrapper_alone_and_stay_in_order(tmp_path, monkeypatch):
    log = tmp_path / "extracted"
    logging = f"""
from pagegrain.collection.harvest import surveying

def logged(page, extract=surveying.extract):
    with open({str(log)!r}, "a") as file:
        print(page.name, file=file)
    return extract(page)

surveying.extract = logged
"""
    with_workers_patched(tmp_path, monkeypatch, logging)
    pages = {f"{n}.html": shop_page(n, records=1 if n == 20 else 6) for n in range(40)}

    result, manifest = harvested(tmp_path, pages)

    assert len(log.read_text().splitlines()) <= 9
    assert {entry["template"] for entry in manifest.values()} == {"1"}
    assert [row["url"] for row in rows_of(result.groups[0].table)] == [
        f"/p/{page}-{n}" for page in range(40) for n in range(1 if page == 20 else 6)
    ]


def test_a_field_that_only_one_late_page_has_gets_its_column(tmp_path):
    stock = '<span class="stock">3 left in the north store</span>'
    stored = [response(f"https://shop.example/{n}", shop_page(n, extra=stock * (n == 59))) for n in range(60)]

    result, manifest = harvested(tmp_path, {"crawl.warc": b"".join(stored)})

    [group] = result.groups
    assert {entry["template"] for entry in manifest.values()} == {"1"}
    assert [bool(row["stock"]) for row in rows_of(group.table)] == [False] * 59 * 6 + [True] * 6


def test_captures_of_one_address_are_told_apart_by_their_dates(tmp_path):
    dates = ["2025-01-01T00:00:00Z", "2025-02-01T00:00:00.250000Z"]
    stored = [
        response("https://shop.example/list", shop_page(n), warc_headers={"WARC-Date": date})
        for n, date in enumerate(dates)
    ]
    result, _ = harvested(tmp_path, {"crawl.wacz": wacz(compressed(stored))})

    assert [row["_captured"] for row in rows_of(result.groups[0].table)] == [dates[0]] * 6 + [dates[1]] * 6
    assert [entry["date"] for entry in rows_of(result.manifest)] == dates


def test_the_replies_of_an_api_in_an_archive_give_a_table(tmp_path):
    def reply(page):
        items = [{"name": words((page, n), 3), "town": words(n, 1), "staff": page + n} for n in range(9)]
        body = json.dumps({"page": page, "results": items})
        return response(f"https://api.example/firms?page={page}", body, {"Content-Type": "application/json"})

    result, _ = harvested(tmp_path, {"cache.warc": b"".join(map(reply, range(12)))})

    assert [(group.pages, group.rows) for group in result.groups] == [(12, 12 * 9)]


def test_a_page_with_no_list_has_a_template_and_advice_that_can_be_followed(tmp_path):
    shell = '<div id="app"></div><script src="app.js"></script>'
    pages = {"a.html": shop_article(1), "b.html": shop_article(2), "c.html": shell, "d.css": "p {}"}

    _, manifest = harvested(tmp_path, pages)

    assert [entry["template"] for entry in manifest.values()] == ["1", "1", "2", ""]
    assert manifest["c.html"]["reason"].endswith("For this page, try: pagegrain extract, with --render.")


def test_a_file_name_need_not_be_unicode(tmp_path):
    result, manifest = harvested(tmp_path, {os.fsdecode(b"caf\xe9.html"): shop_page(1)}, format="parquet")
    assert (list(manifest), result.groups[0].rows) == (["caf?.html"], 6)


@pytest.mark.parametrize(
    ("sources", "options", "message"),
    [
        ([], {}, "each source as a path"),
        ([["pages"]], {}, "each source as a path"),
        (["pages", "missing"], {}, "no such file"),
        (["nothing"], {}, "no files in nothing"),
        (["pages"], {"format": "xls"}, "no table format"),
        (["pages"], {"output": "pages"}, "one of the sources"),
        (["pages"], {"output": "pages/1.html"}, "Check that it is a folder"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_written(
    tmp_path, monkeypatch, sources, options, message
):
    monkeypatch.chdir(tmp_path)
    write_pages(tmp_path / "pages", {"1.html": shop_page(1)})
    write_pages(tmp_path / "nothing", {})

    with pytest.raises(pg.PagegrainError, match=message):
        pg.harvest(*sources, **{"output": "out", **options})
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["1.html", "nothing", "pages"]


def test_with_items_pages_that_hold_no_list_get_a_table_of_one_row_each(tmp_path):
    examples = Path(__file__).parents[3] / "examples/shop"
    result = pg.harvest(examples, output=tmp_path / "out", workers=1, items=True)

    things, listed = result.groups
    assert (things.pages, things.rows, listed.pages) == (15, 15, 3)
    assert things.columns == ["title", "description", "Code", "Material", "Weight", "_source"]
    assert (
        pg.Wrapper.load(things.wrapper).apply(examples / "items/enamel-kettle.html").rows[0]["Code"]
        == "KS-0104"
    )
