import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from PIL import Image
from support.looks import EXAMPLES, example, page

import pagegrain as pg
from pagegrain.cli.main import main


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("apples", "bank", "garlic", "restyled", "suspect"):
        example(name).save(f"{name}.snapshot")


def run(line, *more, **options):
    return CliRunner().invoke(main, [*line.split(), *map(str, more)], catch_exceptions=False, **options)


def test_compare_gives_its_verdict_as_the_exit_status():
    alike, unlike = (
        run("compare bank.snapshot suspect.snapshot"),
        run("compare bank.snapshot restyled.snapshot"),
    )

    assert (alike.exit_code, alike.stdout.splitlines()[0]) == (0, "alike, other content")
    assert (unlike.exit_code, unlike.stdout.splitlines()[0]) == (1, "not alike, same content")
    assert run("compare bank.snapshot suspect.snapshot --threshold 0.999").exit_code == 1


def test_compare_writes_json_and_a_report_with_no_browser(monkeypatch):
    monkeypatch.setenv("PAGEGRAIN_CHROMIUM", "none")

    result = run("compare bank.snapshot suspect.snapshot --json --report report.html")

    assert json.loads(result.stdout)["score"] == pg.compare(example("bank"), example("suspect")).score
    assert "Card PIN" in Path("report.html").read_text("utf-8")


def test_a_page_is_drawn_as_the_options_say():
    markup = (
        "<link rel=stylesheet href=site.css><p>Kept<p class=advert>Ignored<script>document.write(1)</script>"
    )

    result = run(
        "layout - --viewport 400x700 --ignore .advert --no-javascript -o page.snapshot", input=markup
    )

    assert "without 1 style sheet (/site.css)" in result.stderr
    layout = json.loads(run("layout page.snapshot").stdout)
    assert (layout["width"], layout["height"], [block["text"] for block in layout["blocks"]]) == (
        400,
        700,
        ["Kept"],
    )


def test_layout_draws_as_svg_and_on_the_screenshot():
    run("layout garlic.snapshot -o blocks.png")
    drawing = ElementTree.fromstring(run("layout garlic.snapshot --format svg").stdout)

    assert len(drawing.findall(".//{*}title")) == 5
    block = next(block for block in pg.page_layout(example("garlic")).blocks if block.role == "main")
    assert Image.open("blocks.png").getpixel((block.rect.left, block.rect.top + 50)) == (0xD1, 0x34, 0x2F)


def test_content_takes_several_pages_beside_and_its_format_from_the_file():
    run("content garlic.snapshot --beside bank.snapshot apples.snapshot -o garlic.md")

    written = Path("garlic.md").read_text("utf-8")
    assert (written[:17], written[-13:]) == ("# Planting garlic", "three weeks.\n")


def test_a_page_with_no_content_is_a_plain_no():
    page().save("blank.snapshot")

    assert run("content blank.snapshot").exit_code == 1


def test_index_search_and_cluster():
    indexed = run(
        "index pages.db bank.snapshot restyled.snapshot apples.snapshot garlic.snapshot --workers 1 --json"
    )
    found = run("search pages.db suspect.snapshot --limit 1 --json")

    assert json.loads(indexed.stdout) == {"added": 4, "updated": 0, "total": 4, "failed": {}, "missing": {}}
    assert [(Path(match["source"]).name, match["similar"]) for match in json.loads(found.stdout)] == [
        ("bank.snapshot", True)
    ]
    assert run("search pages.db suspect.snapshot --threshold 0.999").exit_code == 1
    assert run("cluster pages.db").stdout.splitlines() == [
        "Group 1: 2 pages",
        "  apples.snapshot",
        "  garlic.snapshot",
        "Group 2: 1 page",
        "  bank.snapshot",
        "Group 3: 1 page",
        "  restyled.snapshot (duplicate of bank.snapshot)",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare bank.snapshot none.html", "no such file"),
        ("compare bank.snapshot none.snapshot", "Could not read none.snapshot"),
        ("compare bank.snapshot bank.snapshot --threshold 7", "from 0 to 1"),
        ("compare bank.snapshot bank.snapshot --viewport wide", "WIDTHxHEIGHT"),
        ("compare bank.snapshot bank.snapshot --report none/report.html", "Could not write"),
        ("layout bank.snapshot -o blocks.gif", "give --format"),
        ("content garlic.snapshot apples.snapshot", "after --beside"),
        ("search none.db bank.snapshot", "There is no index"),
        ("index bank.snapshot suspect.snapshot", "The index comes first"),
        ("index pages.db bank.snapshot none.html", "Left out none.html"),
    ],
)
def test_a_mistake_is_an_error_that_names_it(line, message):
    result = run(line)

    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_with_no_chromium_a_run_stops_at_the_first_page(monkeypatch):
    monkeypatch.setenv("PAGEGRAIN_CHROMIUM", "none")

    result = run("index pages.db --workers 1", EXAMPLES)

    assert (result.exit_code, result.stderr.count("PAGEGRAIN_CHROMIUM")) == (2, 1)
