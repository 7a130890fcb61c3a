from xml.etree import ElementTree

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


def test_the_report_shows_both_pages_their_grids_and_what_differs():
    async def look(tab):
        assert (await tab.inner_text("h1")).startswith("Alike")
        assert await tab.locator("#pages image").count() == await tab.locator("#grids + div svg").count() == 2
        rows = [" ".join(row.split()) for row in await tab.locator("tr").all_inner_texts()]
        assert "vanished “We never ask for your card's PIN.”" in rows
        assert "appeared “Card PIN”" in rows
        assert any(row.startswith("moved") and row.endswith("px down") for row in rows)

        await tab.click("tr.moved a")
        assert (
            await tab.locator("g:target line").evaluate("line => getComputedStyle(line).visibility")
            == "visible"
        )
        assert await tab.is_visible("g.vanished")
        await tab.uncheck("#show-vanished")
        assert not await tab.is_visible("g.vanished")

    in_browser(example("bank"), example("suspect"), look)


def test_the_text_of_a_page_stays_text_in_the_report_and_the_drawing():
    hostile = page(text(HOSTILE, 10, 10), source=HOSTILE)

    async def look(tab):
        return await tab.locator("#injected").count(), await tab.inner_text("table")

    injected, table = in_browser(hostile, page(), look)

    assert (injected, '<img id="injected"' in table) == (0, True)
    drawing = ElementTree.fromstring(layout_svg(pg.page_layout(hostile)))
    assert drawing.findtext(".//{*}title") == f"main: {HOSTILE[:-1]}"
