from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

from PIL import Image
from support.looks import browser, example, page, text

import pagegrain as pg
from pagegrain.browser.visits import Visit
from pagegrain.output.looks.layouts import layout_svg
from pagegrain.output.looks.report import comparison_report

HOSTILE = '</title></svg><img id="injected" src="x"> & \x01'


def in_browser(a, b, look):
    visit = Visit.of_page(pg.Page(comparison_report(a, b, pg.compare(a, b), 0.65)))

    async def job(tab):
        requests = []
        tab.on("request", lambda request: requests.append(request.url))
        await tab.goto(visit.url)
        assert [url for url in requests if not url.startswith("data:")] == [visit.url]
        return await look(tab)

    return browser()._chromium.run(visit, job, timeout=120)


def test_the_report_opens_on_what_differs_and_then_shows_both_pages():
    async def look(tab):
        assert (await tab.inner_text("h1")).startswith("Alike")
        assert await tab.locator(".figures dd").count() == 5
        assert await tab.locator(".whole svg").count() == await tab.locator("#grids + div svg").count() == 2
        assert "Alder Bank" in await tab.inner_text("#evidence")
        assert "Card PIN" in await tab.inner_text(".changes")
        assert await tab.locator("#change-2 image").count() == 2

        await tab.click("#change-2 a")
        assert await tab.get_attribute(".whole :target", "href") == "#change-2"

    in_browser(example("bank"), example("suspect"), look)


def test_the_report_marks_words_and_forms_at_the_foot_of_a_long_page():
    markup = "<p style='margin-top: 5000px'>The fee is $10 a year<form action=/pay method=post><input></form>"
    a, b = (
        browser()._capture(Visit.of_page(pg.Page(one)), (), whole=True)
        for one in (markup, markup.replace("$10", "$90"))
    )

    async def look(tab):
        assert [(await tab.inner_text(tag)).strip() for tag in ("del", "ins")] == ["$10", "$90"]
        assert (await tab.inner_text("#forms")).count("/pay") == 2
        assert await tab.locator(".whole image").count() == 4
        return await tab.get_attribute(".changes image", "href")

    crop = Image.open(BytesIO(b64decode(in_browser(a, b, look).partition(",")[2])))
    assert crop.convert("L").getextrema()[0] < 100


def test_the_text_of_a_page_stays_text_in_the_report_and_the_drawing():
    hostile = page(text(HOSTILE, 10, 10), source=HOSTILE)

    async def look(tab):
        return await tab.locator("#injected").count(), await tab.inner_text(".changes")

    injected, table = in_browser(hostile, page(), look)

    assert (injected, '<img id="injected"' in table) == (0, True)
    drawing = ElementTree.fromstring(layout_svg(pg.page_layout(hostile)))
    assert drawing.findtext(".//{*}title") == f"main: {HOSTILE[:-1]}"
