import pytest
from support.looks import PROSE, browser, drawn, texts
from support.server import Reply, Server

import pagegrain as pg


@pytest.fixture(scope="module")
def scripted():
    with pg.Browser() as browser:
        yield browser


def box(snapshot, text):
    return next(box for box in snapshot.boxes if box.text == text)


def test_a_box_has_its_place_its_computed_style_and_its_link():
    snapshot = drawn("""<title>Tides</title><body style="background: oklch(0% 0 0)">
        <a href="/week" style="position: absolute; left: 40px; top: 70px; font: bold 20px serif; color: #f80">
        Week</a>""")

    (link,) = (box for box in snapshot.boxes if box.text.strip())
    assert (snapshot.title, snapshot.viewport, link.link) == ("Tides", (1440, 900), "/week")
    assert (link.rect.left, link.rect.top) == (40, pytest.approx(70, abs=3))
    style = link.style
    assert (style.size, style.weight, style.colour, style.ground) == (20, 700, (255, 136, 0), (0, 0, 0))


def test_what_a_reader_cannot_see_or_asked_to_ignore_is_left_out():
    snapshot = drawn(
        """<p>Seen <p hidden>a <p style="opacity: 0">b <p style="visibility: hidden">c
        <p style="position: absolute; left: -999px">d <p style="height: 0; overflow: hidden">e
        <p style="position: absolute; clip: rect(0 0 0 0)">f <p class="advert">g""",
        ignore=[".advert"],
    )

    assert texts(snapshot) == ["Seen"]


def test_images_and_the_ground_of_text_on_them_get_their_drawn_colours():
    snapshot = drawn("""<svg width=200 height=90><rect width=200 height=90 fill="#00f"/></svg>
        <span style="position: absolute; left: 30px; top: 40px; color: white">Sale</span>""")

    (image,) = (box for box in snapshot.boxes if box.kind == "image")
    assert image.colours[8] == pytest.approx((0, 0, 255), abs=12)
    assert box(snapshot, "Sale").style.ground == pytest.approx((0, 0, 255), abs=20)


def test_the_same_page_twice_gives_the_same_snapshot_with_its_animations_ended(scripted):
    markup = """<style>
        @keyframes slide { to { left: 500px } } @keyframes spin { to { rotate: 360deg } }
        p { position: absolute; left: 0; animation: slide 600s forwards } h1 { animation: spin 1s infinite }
        </style><h1>Wheel</h1><p>Slid</p><script>document.write(Math.random())</script>"""

    first, second = scripted.capture(markup), scripted.capture(markup)

    assert first == second
    assert box(first, "Slid").rect.left == 500


def test_a_consent_banner_and_a_veiled_box_go_but_a_fixed_header_stays():
    snapshot = drawn(f"""<div style="position: fixed; inset: 0 0 auto; background: #ddd">Harbour</div>
        <p style="margin-top: 300px">{PROSE}</p>
        <div style="position: fixed; inset: auto 0 0; background: #ddd">
        We use cookies to count our visitors.</div>
        <div style="position: fixed; inset: 0; background: #0008">
        <p style="margin: 300px">Subscribe!</div>""")

    assert texts(snapshot) == ["Harbour", PROSE.strip()]


def test_a_local_page_reads_under_its_root_and_nothing_else(tmp_path):
    site = tmp_path / "site"
    (site / "news").mkdir(parents=True)
    (site / "inside.css").write_text("p { font-size: 30px }")
    (tmp_path / "outside.css").write_text("p { color: red }")
    (site / "link.css").symlink_to(tmp_path / "outside.css")
    sheets = ["../inside.css", "../../outside.css", "../link.css", (tmp_path / "outside.css").as_uri()]
    story = site / "news" / "story.html"
    story.write_text("".join(f'<link rel="stylesheet" href="{sheet}">' for sheet in sheets) + "<p>Story")

    snapshot = browser().capture(story, root=site)

    style = box(snapshot, "Story").style
    assert (style.size, style.colour) == (30, (0, 0, 0))
    assert {"/link.css", "/outside.css"} <= set(snapshot.missing)


def test_a_local_page_stays_off_the_network_unless_asked_and_an_address_is_fetched(scripted, tmp_path):
    with Server() as server:
        server.routes["/site.css"] = Reply("p { font-size: 30px }", content_type="text/css")
        server.routes["/"] = '<link rel="stylesheet" href="site.css"><p>Served'
        saved = tmp_path / "saved.html"
        saved.write_text(f'<link rel="stylesheet" href="{server.url("/site.css")}"><p>Saved</p>')

        assert scripted.capture(saved).missing == (server.url("/site.css"),)
        assert server.paths == []
        with pg.Browser(network=True, javascript=False) as online:
            assert box(online.capture(saved), "Saved").style.size == 30
            assert box(online.capture(server.url("/")), "Served").style.size == 30
            with pytest.raises(pg.FetchError, match="404"):
                online.capture(server.url("/gone"))


@pytest.mark.parametrize(
    ("capture", "message"),
    [
        (lambda _: drawn("<p>a", ignore=["p["]), "not a CSS selector"),
        (lambda _: browser().capture("page.html"), "pass a Path"),
        (lambda folder: browser().capture(folder / "none.html"), "no such file"),
        (lambda _: pg.Browser(viewport=(10, 10)), "from 200 to 4096"),
    ],
)
def test_bad_input_is_named(capture, message, tmp_path):
    with pytest.raises(pg.InputError, match=message):
        capture(tmp_path)


def test_a_page_finds_nothing_that_the_page_before_left_in_the_tab(scripted):
    markup = """<script>
        document.write("found:" + localStorage.a + sessionStorage.a + document.cookie + window.name);
        localStorage.a = sessionStorage.a = window.name = "left"; document.cookie = "a=left";
        addEventListener("pagehide", () => { localStorage.a = sessionStorage.a = "late" });
        </script>"""

    first, tab = scripted.capture(markup), scripted._camera.tab

    assert texts(first) == texts(scripted.capture(markup)) == ["found:undefinedundefined"]
    assert scripted._camera.tab is tab


def test_a_form_has_its_target_and_its_fields_and_a_password_is_not_kept():
    snapshot = drawn("""<form action="/in" method=POST><input name=user value=ann><input type=hidden>
        <input type=password value=secret><button formaction="https://b.example/">Go</button></form>
        <table><form action="/find"><tr><td><select><option>A<option selected>B</select></form></table>
        <input type=password>""")

    assert [(form.action, form.method, form.fields) for form in snapshot.forms] == [
        ("/in", "post", ("text", "password")),
        ("https://b.example/", "post", ("text", "password")),
        ("/find", "get", ("select",)),
        ("", "get", ("password",)),
    ]
    assert [box.value for box in snapshot.boxes if box.kind == "field"] == ["ann", "", "B", ""]


def test_text_that_runs_through_columns_has_a_box_in_each():
    words = "😀 " + PROSE * 12
    snapshot = drawn(f'<p style="columns: 3; width: 900px; margin: 0">{words}')

    parts = [box for box in snapshot.boxes if box.kind == "text"]
    assert [box.rect.left // 300 for box in parts] == [0, 1, 2]
    assert [word for box in parts for word in box.text.split()] == words.split()


def test_a_link_to_a_page_that_was_drawn_before_does_not_look_visited(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.html").write_text(f'<a href="{other}.html">Next</a>')

    first, _, again = (browser().capture(tmp_path / f"{name}.html") for name in "aba")

    assert first == again
