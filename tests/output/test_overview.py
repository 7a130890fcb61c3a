from parsel import Selector
from playwright.sync_api import sync_playwright

from pagegrain.browser.locating import find_chromium
from pagegrain.output.overview import Preview, overview

MARKUP = '"><script>alert(1)</script><img src=x>'


def test_a_pages_text_stays_text_and_what_is_left_out_is_counted():
    preview = Preview(
        "01-a", "tables/01-a.csv", "wrappers/01-a.json", 2, 1200, [MARKUP], [{MARKUP: [MARKUP, "b"]}]
    )
    errors = {"error": (30, [{"source": MARKUP, "reason": MARKUP}])}

    page = Selector(overview([MARKUP], [(2, 1200), (1, 5)], [preview], errors, "manifest.csv"))

    assert not page.css("img")
    assert ["alert" in script.get() for script in page.css("script")] == [False]  # the filter's
    assert page.css("h1::text").get() == "1,205 rows in 2 tables"
    assert page.css("td::text").getall() == [f"{MARKUP}; b", MARKUP, MARKUP]
    assert page.css("main a::attr(href)").getall() == [
        "manifest.csv",
        "#error",
        preview.table,
        preview.wrapper,
    ]
    assert "30 in the manifest" in page.css("#error p::text").get()


def test_the_filter_leaves_the_tables_and_warnings_that_have_its_words():
    previews = [
        Preview(name, "t.csv", "w.json", 1, 1, [column], [{column: "x"}])
        for name, column in [("01-shop", "price"), ("02-league", "Points")]
    ]
    warned = [
        {"source": f"https://{site}.example/", "reason": "It broke off."} for site in ("shop", "league")
    ]
    report = overview(["crawl.warc"], [(1, 1)] * 2, previews, {"rows": (2, warned)}, "manifest.csv")

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(
            executable_path=find_chromium(playwright.chromium.executable_path)
        ).new_page()
        tab.set_content(report)

        def shown_for(words):
            tab.fill("#filter", words)
            return tab.locator("h2:visible, .reasons td:first-child:visible").all_text_contents()

        assert shown_for("points") == ["02-league"]
        assert shown_for("Shop") == ["01-shop", "Rows with a warning", "https://shop.example/"]
        assert shown_for("kettle") == []
        assert tab.is_visible("#nothing")
