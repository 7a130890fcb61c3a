from parsel import Selector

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
