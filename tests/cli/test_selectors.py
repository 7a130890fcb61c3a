import json

import pytest
from click.testing import CliRunner
from parsel import Selector
from support.shelf import FIRST, SECOND, each, framed, grid

import pagegrain as pg
from pagegrain.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def selectors(page, *arguments):
        pg.learn(page).save("shop.json")
        (tmp_path / "page.html").write_text(page)
        return CliRunner().invoke(main, ["selectors", "shop.json", *arguments], input=framed(grid(SECOND)))

    return selectors


@pytest.mark.parametrize("page", ["page.html", "-"])
def test_checked_selectors_are_listed_for_reading(run, page):
    result = run(framed(grid(FIRST)), page, "--css")

    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        "Records: main.content > div.products > div.product",
        "  title  joined  h3 > a ::text",
        "  url    first   h3 > a::attr(href)",
        "  maker  joined  p.maker ::text",
        "  price  joined  p.price ::text",
    ]


def test_json_gives_a_program_what_it_needs(run):
    result = run(framed(grid(FIRST)), "--json")

    selectors = json.loads(result.stdout)
    rows = [
        {name: record.xpath(field["selector"]).get() for name, field in selectors["fields"].items()}
        for record in Selector(framed(grid(SECOND))).xpath(selectors["records"])
    ]
    assert (rows, selectors["checked"], selectors["missing"]) == (SECOND, False, {})
    assert "untried" in result.stderr


def test_a_column_without_a_selector_is_listed_with_the_reason(run):
    page = framed(f"<h2>Old</h2>{grid(FIRST)}<h2>New</h2>{grid(SECOND)}")

    result = run(page, "page.html", "--css")

    assert result.exit_code == 0
    assert "  group  No selector: CSS cannot say it, but XPath can." in result.stdout.splitlines()


def test_no_selectors_at_all_is_a_plain_no(run):
    result = run(framed(f"<p>{each('{title} | {maker} | {price}<br>', FIRST + SECOND)}</p>"))

    assert (result.exit_code, result.stdout) == (1, "")
    assert "There are no selectors for shop.json" in result.stderr


def test_a_page_of_another_template_is_a_plain_no(run, tmp_path):
    (tmp_path / "other.html").write_text("<h1>Welcome</h1>")

    result = run(framed(grid(FIRST)), "other.html")

    assert (result.exit_code, result.stdout) == (1, "")
    assert "does not fit other.html" in result.stderr


def test_a_missing_wrapper_is_an_error(tmp_path):
    result = CliRunner().invoke(main, ["selectors", str(tmp_path / "none.json")])

    assert (result.exit_code, "pagegrain learn" in result.stderr) == (2, True)
