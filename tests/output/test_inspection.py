import csv
import json
import re
import shutil
import subprocess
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


# Correcting


@pytest.fixture
def inspected(chromium, tmp_path, monkeypatch):
    """Runs the command on a page, and opens its report."""
    monkeypatch.chdir(tmp_path)

    def inspect(markup, *options, **browser_options):
        (tmp_path / "my page.html").write_text(markup, "utf-8")
        result = CliRunner().invoke(main, ["inspect", "my page.html", "-o", "report.html", *options])
        assert result.exit_code == 0, result.output
        return opened(chromium, tmp_path / "report.html", **browser_options)

    return inspect


def shown(tab):
    script = "rows => rows.map(row => [...row.cells].slice(1).map(cell => cell.textContent))"
    return tab.locator("#table tr").evaluate_all(script)


def table_from(command):
    """bash reads the command. Its words then go to pagegrain in this process, which is quicker."""
    if not shutil.which("bash"):
        pytest.skip("needs bash")
    script = f"pagegrain() {{ printf '%s\\0' \"$@\"; }}\n{command}"
    words = subprocess.run(["bash", "-c", script], capture_output=True, check=True).stdout.decode()
    result = CliRunner().invoke(main, [*words.split("\0")[:-1], "--format", "json"])
    assert result.exit_code == 0, result.output
    rows = json.loads(result.stdout)
    return [list(rows[0]), *([value or "" for value in row.values()] for row in rows)]


def given(tab):
    return table_from(tab.get_by_label("Command").input_value())


def with_buttons():
    return shop().replace("</b>", "</b><button>Add to basket</button>")


def with_strangers():
    stranger = "<aside class=deal><h4>{}</h4><em>Only today</em><span>{} euros</span></aside>"
    return shop().replace("</main>", f"{stranger.format('Gift box', 12)}</main>")


def test_the_copied_command_gives_the_columns_as_ticked_named_and_ordered(inspected):
    with inspected(with_buttons(), permissions=["clipboard-read", "clipboard-write"]) as (tab, _):
        assert tab.get_by_label("Command").input_value() == "pagegrain extract 'my page.html'"
        assert given(tab) == shown(tab)
        tab.locator("li[title='Add to basket']").get_by_role("checkbox").check()
        tab.locator("li[title='Add to basket']").get_by_role("textbox").fill("action")
        tab.get_by_label("Keep url").uncheck()
        tab.get_by_label("Name of price").fill('cost, "net"')
        tab.get_by_label("Move title right").click()
        tab.locator("li[title='$4.50']").drag_to(
            tab.locator("#columns li").first, source_position={"x": 2, "y": 2}
        )
        tab.get_by_role("button", name="Copy", exact=True).click()
        expect(tab.get_by_role("status")).to_have_text("Copied.")

        assert shown(tab)[:2] == [
            ['cost, "net"', "title", "Maker", "action"],
            ["$4.50", "Enamel kettle", "Works no. 0", "Add to basket"],
        ]
        assert table_from(tab.evaluate("navigator.clipboard.readText()")) == shown(tab)


def test_there_is_no_command_for_a_table_that_cannot_be(inspected):
    with inspected(shop()) as (tab, _):
        tab.get_by_label("Name of price").fill("title")
        expect(tab.get_by_role("status")).to_contain_text("Two columns are called title")
        expect(tab.locator("#copy")).to_be_disabled()
        assert tab.get_by_label("Command").input_value() == ""


def test_clicked_values_are_an_example(inspected):
    with inspected(shop()) as (tab, page):
        page.get_by_text("Dutch oven").click()  # of another record, and so forgotten
        page.get_by_text("$5.50").click()
        page.get_by_text("Bread knife").click()
        tab.locator("#values").get_by_label("Name of price").fill("cost")

        command = tab.get_by_label("Command").input_value()
        assert command.endswith("--example 'cost=$5.50' --example 'title=Bread knife'")
        assert given(tab) == shown(tab)
        tab.get_by_label("Text of price").fill("5.50")
        assert [row[0] for row in shown(tab)[:3]] == ["cost", "?", "5.50"]
        assert [row[0] for row in given(tab)[:3]] == ["cost", "4.50", "5.50"]
        tab.get_by_role("button", name="Clear").click()
        assert tab.get_by_label("Command").input_value() == "pagegrain extract 'my page.html'"


def test_a_selected_part_of_a_text_is_an_example(inspected):
    with inspected(shop()) as (tab, page):
        box = page.get_by_text("Bread knife").bounding_box()
        # Playwright's own drag waits for a timer in the frame, where no script may run.
        session = tab.context.new_cdp_session(tab)
        for kind, share in [
            ("mousePressed", 0.01),
            ("mouseMoved", 0.3),
            ("mouseMoved", 0.55),
            ("mouseReleased", 0.55),
        ]:
            where = {"x": box["x"] + share * box["width"], "y": box["y"] + 8}
            session.send(
                "Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **where}
            )
        page.get_by_text("$5.50").dblclick(position={"x": 25, "y": 5})

        command = tab.get_by_label("Command").input_value()
        assert command.endswith("' --example title=Bread --example price=5.50")


def test_a_missed_record_is_marked_and_can_be_an_example_or_taken_in(inspected):
    with inspected(with_strangers()) as (tab, page):
        expect(tab.locator(".about:visible")).to_contain_text("Left out among the records: 1 item")
        page.get_by_text("Gift box").click()
        assert is_painted_at(tab, page.get_by_text("Gift box"))
        assert shown(tab)[1] in given(tab)
        assert "Gift box" in shown(tab)[1]

        tab.get_by_role("button", name="Take them in").click()
        assert len(shown(tab)) == 1 + len(WARES) + 1
        assert given(tab) == shown(tab)


def test_a_pages_text_stays_text_in_the_command(inspected, tmp_path):
    texts = [
        "it's $(touch a) `touch b`",
        'x"; touch c; echo "\\',
        "\\'; touch d #!!",
        "~ * {a,b} \x1b[201~ z",
    ]
    rows = "".join(f"<tr><td>{text}<td>{n}.5<td>n{n}" for n, text in enumerate(texts))
    markup = f'<table><tr><th>{texts[0]}<th>a, "b"\x1b[0m<th>c</tr>{rows}</table>'

    with inspected(markup) as (tab, _):
        tab.get_by_label("Keep c", exact=True).uncheck()
        assert tab.get_by_label("Command").input_value().isprintable()
        assert [row[1] for row in given(tab)] == [row[1] for row in shown(tab)]
        for row in range(3):
            tab.locator("tbody th").nth(row).click()
            tab.get_by_role("button", name="Make this row the example").click()
            assert given(tab)[: len(texts)] == shown(tab)[: len(texts)]
        tab.get_by_label("Shell").select_option("powershell")
        assert "'it''s $(touch a) `touch b`=\\''; touch d #!!'" in tab.get_by_label("Command").input_value()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["my page.html", "report.html"]


@pytest.mark.parametrize(
    "options",
    [
        ["--fields", "price,title,colour", "--base-url", "https://shop.example/"],
        ["--example", "name=Bread knife", "--example", "cost=5.50"],
        ["--css", "n=b.price", "--regex", r"whole=price:\d+", "--like", "Dutch oven"],
        ["--wrapper", "shop.json"],
    ],
    ids=lambda options: options[0],
)
def test_the_options_of_extract_shape_the_table_and_stay_in_the_command(inspected, options):
    pg.learn(shop().replace("price", "cost"), fields=["title", "price"]).save("shop.json")

    with inspected(shop(), *options) as (tab, _):
        result = CliRunner().invoke(main, ["extract", "my page.html", *options])
        assert shown(tab) == list(csv.reader(result.stdout.splitlines())) == given(tab)
        notes = tab.locator(".note:visible").all_inner_texts()
        assert all(note in result.stderr for note in notes)
        assert bool(notes) == bool(result.stderr)
        tab.get_by_label("Move").nth(1).click()
        assert given(tab) == shown(tab)


def test_the_keyboard_reaches_the_table_at_once_and_pins(inspected):
    with inspected(shop()) as (tab, page):
        for key in ("Tab", "Tab", "ArrowDown", "ArrowDown", "ArrowRight"):
            tab.keyboard.press(key)
        page.get_by_text("$7.50").hover()
        expect(tab.locator("td.pinned")).to_have_text("Bread knife")
        tab.keyboard.press("Enter")
        assert tab.get_by_label("Command").input_value().endswith("--example 'title=Bread knife'")
        tab.keyboard.press("Escape")
        expect(tab.locator(".pinned")).to_have_count(0)
        cell(tab, "Dutch oven").click()
        expect(tab.locator("td.pinned")).to_have_text("Dutch oven")


def test_a_wide_table_opens_on_its_main_column_and_keeps_its_row_numbers(inspected):
    head = "".join(f"<th>Measure number {n}" for n in range(14))
    rows = "".join(f"<tr>{f'<td>{n}' * 14}<td>{name}" for n, name in enumerate(WARES))

    with inspected(f"<table><tr>{head}<th>Ware</tr>{rows}</table>") as (tab, _):
        expect(cell(tab, "Bread knife")).to_be_in_viewport()
        expect(tab.locator("tbody td").first).not_to_be_in_viewport()
        expect(tab.locator("tbody th").first).to_be_in_viewport()


def test_pointing_at_a_heading_brings_its_fields_into_view(inspected):
    markup = shop(wares=[f"{name} {size}" for size in "SMLX" for name in WARES])
    markup = re.sub(r"(\$2[0-3]\.50</b>)", r"\1<p>Colour: red</p>", markup).replace("red", "blue", 2)

    with inspected(markup) as (tab, page):
        expect(page.get_by_text("blue").first).not_to_be_in_viewport()
        tab.locator("thead th", has_text="Colour").hover()
        expect(page.get_by_text("blue").first).to_be_in_viewport()


def test_secrets_stay_out_of_the_command(report):
    with Server() as server:
        server.routes["/"] = shop()
        address = server.url("/").replace("//", "//ann:sesame1@")
        CliRunner().invoke(main, ["inspect", address, "--cookie", "id=sesame2", "-o", str(report)])

    assert "sesame" not in report.read_text("utf-8")
    assert "does not keep: --cookie, the address" in report.read_text("utf-8")


def test_python_takes_a_wrapper_or_the_options_of_extract(report):
    wrapper = pg.learn(shop(), fields=["price"])

    assert (
        pg.inspect(shop(), report, wrapper=wrapper).rows == pg.inspect(shop(), report, fields=["price"]).rows
    )
    with pytest.raises(pg.InputError, match="knows its list"):
        pg.inspect(shop(), report, wrapper=wrapper, region=1)


def test_data_is_refused(report):
    data = json.dumps([{"name": name, "price": n} for n, name in enumerate(WARES)]).encode()

    with pytest.raises(pg.InputError, match="not a web page"):
        pg.inspect(data, report)
    with pytest.raises(pg.InputError, match="only a list in markup"):
        pg.inspect(shop(), report, wrapper=pg.learn(data))


def test_of_a_page_whose_main_list_is_data_the_markups_is_shown_with_a_note(inspected):
    names = [*WARES, *(f"{name} {size}" for size in range(15) for name in WARES)]
    items = [{"name": name, "price": f"${n + 4}.50", "url": f"/item/{n}"} for n, name in enumerate(names)]
    footer = "<footer><p class=legal>Terms<p class=legal>Privacy<p class=legal>Cookies</footer>"
    markup = f"{MENU}{footer}<script type=application/json>{json.dumps({'products': items})}</script>"
    assert len(pg.extract(markup)) == len(items)

    with inspected(markup) as (tab, _):
        expect(tab.locator(".note:visible").first).to_contain_text("takes a list in the data")
        expect(tab.get_by_text("Lost: region 1, a list in the page's data")).to_be_visible()
        assert [row[0] for row in shown(tab)[1:]] == [
            next(iter(row.values())) for row in pg.extract(markup, region=2)
        ]
        assert given(tab) == shown(tab)
