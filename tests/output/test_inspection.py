import re
from base64 import b64decode, b64encode
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect, sync_playwright
from support.server import Reply, Server

import pagegrain as pg
from pagegrain.browser.locating import find_chromium
from pagegrain.cli.main import main

DOT = b64decode("R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=")
MENU = "<nav><ul><li><a href=/a>Home</a><li><a href=/b>Offers</a><li><a href=/c>Contact</a></ul></nav>"
WARES = ["Enamel kettle", "Bread knife", "Stoneware jug", "Dutch oven", "Pepper mill"]


def shop(head="", extra="", wares=WARES):
    cards = "".join(
        f"<div class=card><h3><a href=/item/{n}>{name}</a></h3><img src=dot.gif>"
        f"<p>Maker: <i></i> Works\n no. {n * 7}</p><b class=price>${n + 4}.50</b></div>"
        for n, name in enumerate(wares)
    )
    return f"<!doctype html><title>Shop</title>{head}{MENU}<main>{cards}</main>{extra}"


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(playwright.chromium.executable_path))


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.html"


@contextmanager
def opened(chromium, report, **options):
    """The report's tab and its frame. Any request, dialog or script error fails the test."""
    tab = chromium.new_page(viewport={"width": 1700, "height": 900}, **options)
    troubles = []
    tab.on(
        "request", lambda r: r.url == report.as_uri() or r.url.startswith("data:") or troubles.append(r.url)
    )
    tab.on("pageerror", lambda error: troubles.append(error))
    tab.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    tab.goto(report.as_uri())
    yield tab, tab.frame_locator("#page")
    tab.close()
    assert troubles == []


def cell(tab, text):
    return tab.locator(".region:visible td", has_text=text)


def is_painted_at(tab, target):
    box = target.bounding_box()
    return tab.evaluate(
        """([x, y]) => {
          const canvas = document.querySelector("canvas"), { left, top } = canvas.getBoundingClientRect();
          return canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data[3] > 0;
        }""",
        [box["x"] + 8, box["y"] + box["height"] / 2],
    )


def test_the_table_is_that_of_extract_and_only_its_fields_are_marked(chromium, report):
    table = pg.inspect(shop(), report)

    assert table.rows == pg.extract(shop()).rows
    with opened(chromium, report) as (tab, page):
        assert tab.locator(".region:visible thead th").all_inner_texts() == ["", *table.columns]
        assert tab.locator(".region:visible td").all_inner_texts() == [
            v for row in table for v in row.values()
        ]
        assert is_painted_at(tab, page.get_by_text("$5.50"))
        assert not is_painted_at(tab, page.get_by_text("Offers"))


def test_pointing_at_a_field_lights_its_cell(chromium, report):
    pg.inspect(shop(), report)

    with opened(chromium, report) as (tab, page):
        page.get_by_text("$6.50").hover()
        expect(tab.locator("td.lit")).to_have_text("$6.50")
        expect(tab.locator("#label")).to_have_text("price")
        page.get_by_text("Offers").hover()
        expect(tab.locator(".lit")).to_have_count(0)


def test_pointing_at_a_cell_brings_its_field_into_view_and_names_it(chromium, report):
    pg.inspect(shop(wares=[f"{name} {size}" for size in "SMLX" for name in WARES]), report)

    with opened(chromium, report) as (tab, page):
        target = page.get_by_text("Dutch oven X")
        expect(target).not_to_be_in_viewport()
        cell(tab, "Dutch oven X").hover()
        expect(target).to_be_in_viewport()
        expect(tab.locator("#label")).to_have_text("title")
        label, field = tab.locator("#label").bounding_box(), target.bounding_box()
        assert (label["x"], label["y"] + label["height"]) == pytest.approx((field["x"], field["y"]), abs=5)


def test_a_region_that_lost_says_why_and_can_be_shown_though_hidden(chromium, report):
    pg.inspect(shop("<style>nav { display: none }</style>"), report)

    with opened(chromium, report) as (tab, page):
        menu = tab.locator("nav button", has_text="Home · Offers")
        expect(menu).to_contain_text(re.compile("Lost: .*menu"))
        expect(page.get_by_text("Offers")).to_be_hidden()
        menu.click()
        number = int(menu.locator("b").inner_text())
        expect(tab.locator(".region:visible code")).to_have_text(f"--region {number}")
        assert "Offers" in pg.extract(shop(), region=number).rows[1].values()
        page.get_by_text("Offers").hover()
        expect(tab.locator("td.lit")).to_have_text("Offers")


@pytest.mark.parametrize("choice", [{"like": "Offers"}, {"records": "nav a"}])
def test_the_list_that_was_asked_for_comes_first(chromium, report, choice):
    pg.inspect(shop(), report, **choice)

    with opened(chromium, report) as (tab, _):
        expect(cell(tab, "Contact")).to_have_count(1)
        expect(tab.locator("nav button", has_text="Ranked first")).to_contain_text("Enamel kettle")


# With the policy bypassed, the copy and the frame's sandbox must hold by themselves.
@pytest.mark.parametrize("bypass_csp", [False, True])
def test_a_hostile_page_runs_nothing_and_asks_for_nothing(chromium, report, bypass_csp):
    with Server() as server:
        url = server.url("/leak")
        head = rf"""<base href={url}><meta http-equiv=refresh content="0; url={url}">
            <link rel=stylesheet href={url}><link rel=preconnect href={url}><link rel=prefetch href={url}>
            <style>@import "{url}"; @\69mport url({url}); @font-face {{ font-family: f; src: url({url}) }}
              h3 {{ font-family: f; background: \75rl({url}) }} p {{ background: image-set("{url}" 1x) }}
              b {{ background: u\rl( '{url}' ) }} li {{ background: url({url}"""
        extra = f"""<script>alert(1)</script><script src={url}></script>
            <img src=x onerror=alert(2) srcset={url}>
            <iframe src={url} srcdoc="<img src={url}>"></iframe><object data={url}></object><embed src={url}>
            <video poster={url} src={url} autoplay></video><table background={url}><td>x</table>
            <svg onload=alert(3)><image href={url} /><use href={url}#a /><script>alert(4)</script>
              <rect width=9 height=9 fill="url({url}#a)" /><a><set attributeName=href to={url} /></a></svg>
            <noscript><p title="</noscript><img src={url} onerror=alert(5)>"></p></noscript>
            <form action={url}><input type=image src={url}>
              <input id=style name=append><button>Send</button></form>
            <a href="javascript:alert(7)" ping={url} style="cursor: url({url}), auto">Press</a>
            <x:y"z a"b=1>
            <math><mtext><table><mglyph><style><img src={url} onerror=alert(6)></style>"""
        trap = "</script></td><img src=x onerror=alert(8)>{{ 7 * 7 }}<!--"
        markup = shop(f"{head}</style>", extra, [*WARES[:2], trap.replace("<", "&lt;"), *WARES[2:]])
        pg.inspect(pg.Page(markup, name="</title><script>alert(9)</script>"), report)

        with opened(chromium, report, bypass_csp=bypass_csp) as (tab, page):
            for text in ("Send", "Press", "Bread knife"):
                page.get_by_text(text).click()
            expect(tab.locator("td.lit")).to_have_text("Bread knife")
            expect(cell(tab, "alert(8)")).to_have_text(trap)
            assert [frame.url for frame in tab.frames] == [report.as_uri(), "about:srcdoc"]
        assert server.paths == []


def test_a_files_styles_and_pictures_come_along_and_no_other_file_does(chromium, report, tmp_path):
    site = tmp_path / "site"
    (site / "css").mkdir(parents=True)
    (site / "css/main.css").write_text("@import url(more.css) screen; @import 'main.css';")
    (site / "css/more.css").write_text("h3 { letter-spacing: 3px }")
    (site / "dot.gif").write_bytes(DOT)
    for file in (site / "notes.txt", tmp_path / "outside.css"):
        file.write_text("private")
    (site / "linked.css").symlink_to(tmp_path / "outside.css")
    sheets = ["css/main.css?v=2", "notes.txt", "../outside.css", "linked.css"]
    head = "".join(f"<link rel=stylesheet href='{sheet}'>" for sheet in sheets)
    (site / "page.html").write_text(shop(head, "<img src=notes.txt>"))

    pg.inspect(site / "page.html", report)

    assert "private" not in report.read_text()
    assert b64encode(b"private").decode() not in report.read_text()
    with opened(chromium, report) as (tab, page):
        expect(page.locator("h3").first).to_have_css("letter-spacing", "3px")
        expect(page.locator(".card img").first).to_have_js_property("naturalWidth", 1)
        expect(tab.locator("header")).to_contain_text("without 3 style sheets")
        tab.get_by_label("The page's styles").uncheck()
        expect(page.locator("h3").first).to_have_css("letter-spacing", "normal")


def test_the_command_brings_an_addresss_parts_along_with_its_headers(report):
    with Server() as server:
        server.routes["/shop/"] = shop("<link rel=stylesheet href=a.css><link rel=stylesheet href=gone.css>")
        server.routes["/shop/a.css"] = Reply("h3 { color: peru }", content_type="text/css")
        server.routes["/shop/dot.gif"] = Reply(DOT, content_type="image/gif")

        result = CliRunner().invoke(
            main, ["inspect", server.url("/shop/"), "-H", "X-Key: k", "-o", str(report)]
        )

    assert (result.exit_code, result.stdout) == (0, "")
    assert "5 rows" in result.stderr
    assert "color: peru" in report.read_text()
    assert b64encode(DOT).decode() in report.read_text()
    assert [request.headers["X-Key"] for request in server.requests] == ["k"] * 4


@pytest.mark.parametrize(
    ("markup", "output", "status", "message"),
    [
        ("<p>Only this.</p>", "report.html", 1, "Found no list"),
        (shop(), "page.html", 2, "is an input too"),
        (shop(), "nowhere/report.html", 2, "Could not write"),
    ],
    ids=["no list", "over the page", "no folder"],
)
def test_the_command_writes_nothing_where_it_fails(tmp_path, markup, output, status, message):
    (page := tmp_path / "page.html").write_text(markup)

    result = CliRunner().invoke(main, ["inspect", str(page), "-o", str(tmp_path / output)])

    assert (result.exit_code, list(tmp_path.iterdir()), page.read_text()) == (status, [page], markup)
    assert message in result.stderr


def test_a_list_within_a_sentence_is_shown_as_extract_finds_it(tmp_path):
    page = "<p>Tours: Ely, 2016; Wells, 2018; Long Melford, 2019; Truro, 2021</p>"

    assert pg.inspect(page, tmp_path / "report.html").rows == pg.extract(page).rows
