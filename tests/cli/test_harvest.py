import json

from click.testing import CliRunner
from support.sites import shop_article, shop_page, write_pages

from pagegrain.cli.main import main


def test_json_goes_to_standard_output_and_progress_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pages(tmp_path / "shop", {"1.html": shop_page(1), "2.html": shop_page(2), "a.css": "p {}"})

    result = CliRunner().invoke(main, ["harvest", "shop", "-o", "out", "--json", "--workers", "1"])

    assert json.loads(result.stdout) == {
        "groups": [
            {
                "name": "01-shop",
                "table": "out/tables/01-shop.csv",
                "wrapper": "out/wrappers/01-shop.json",
                "pages": 2,
                "rows": 12,
                "columns": ["title", "url", "maker", "price", "_source"],
            }
        ],
        "pages": {"rows": 2, "no list": 0, "skipped": 1, "error": 0},
        "manifest": "out/manifest.csv",
        "overview": "out/overview.html",
    }
    assert "Sorting pages: 0 of 3" in result.stderr
    assert result.exit_code == 0


def test_a_crawl_with_no_list_is_a_plain_no_that_still_has_a_manifest(tmp_path):
    pages = write_pages(tmp_path / "shop", {"about.html": shop_article(1)})

    result = CliRunner().invoke(main, ["harvest", str(pages), "-o", str(tmp_path / "out")])

    assert (result.exit_code, result.stdout) == (1, "")
    assert "no list" in (tmp_path / "out" / "manifest.csv").read_text()
