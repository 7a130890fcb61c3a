import json
import threading
from base64 import b64encode

import pytest
from support.server import Reply, Server, redirect

import pagegrain as pg
from pagegrain.browser.rendering import Renderer
from pagegrain.sources.markup import parse
from pagegrain.sources.page import BOX_ATTRIBUTE

ADD = """<script>
  let count = 0;
  const add = (n) => { while (n--) list.insertAdjacentHTML("beforeend", `<li>Item ${++count}</li>`) };
</script>"""
TALL = "<style>li { height: 400px }</style>"


def items(page):
    return [item.text for item in parse(page).select("li")]


def numbered(count):
    return [f"Item {number}" for number in range(1, count + 1)]


def basic(login):
    return f"Basic {b64encode(login.encode()).decode()}"


@pytest.fixture(scope="module")
def renderer():
    with Renderer() as renderer:
        yield renderer


@pytest.fixture(scope="module")
def scroller():
    with Renderer(scroll=2) as renderer:
        yield renderer


@pytest.fixture(scope="module")
def impatient():
    with Renderer(timeout=9) as renderer:
        yield renderer


def test_a_list_that_waits_on_a_timer_and_then_a_slow_request_is_whole(renderer, server):
    server.routes["/old"] = redirect("/")
    server.routes["/"] = f"""<ul id=list></ul>{ADD}
        <script>setTimeout(async () => add(await (await fetch("/count")).json()), 800)</script>"""
    server.routes["/count"] = Reply("3", delay=0.8)

    page = renderer.render(server.url("/old"))

    assert (items(page), page.url, page.rendered) == (numbered(3), server.url("/"), True)
    assert "pagegrain/" in server.requests[-1].headers["User-Agent"]


@pytest.mark.parametrize(
    "shell", ["<h1>Shop</h1><p id=wait>Loading…", "<h1 id=wait aria-busy=true>Shop</h1>"]
)
def test_a_page_that_says_it_is_loading_is_waited_for(renderer, shell):
    page = renderer.render(f"""<ul id=list></ul>{shell}{ADD}
        <script>setInterval(() => count || (add(2), wait.remove()), 1200)</script>""")

    assert items(page) == numbered(2)


def test_each_element_carries_its_size_or_that_it_is_hidden(renderer):
    page = renderer.render(f"""<style>.gone {{ display: none }}</style>
        <div style="width: 200px; height: 50px" {BOX_ATTRIBUTE}="9999 9999"></div>
        <div class=gone><div></div></div><div style="visibility: hidden">x</div>
        <div style="display: contents"><div style="width: 30px; height: 20px"></div></div>""")

    boxes = [div.attr(BOX_ATTRIBUTE) for div in parse(page).select("div")]
    assert boxes == ["200 50", "hidden", "hidden", "hidden", "30 20", "30 20"]


def test_open_shadow_roots_are_read_in_the_order_in_which_they_are_drawn(renderer):
    page = renderer.render("""
        <x-card><b slot=price>$4</b>Whisk<i slot=nowhere>unused</i></x-card><x-card>Jug</x-card>
        <script>
          for (const card of document.querySelectorAll("x-card"))
            card.attachShadow({ mode: "open" }).innerHTML =
              "<style>li { color: red }</style><li><slot></slot>: <slot name=price>free</slot></li>";
        </script>""")

    assert items(page) == ["Whisk: $4", "Jug: free"]
    assert "color: red" not in page.content


def test_text_stays_text_and_a_built_tree_keeps_its_shape(renderer):
    text = '<li>a &amp; "b"</li>'
    page = renderer.render(f"""<p id=card></p><pre>\n\nx</pre><script>
        const item = card.appendChild(document.createElement("li"));
        item.textContent = item.title = {json.dumps(text)};</script>""")

    [item] = parse(page).select("#card > li")
    assert (item.text, item.attr("title"), parse(page).select("pre")[0].text) == (text, text, "\nx")


def test_scrolling_loads_a_batch_each_time_even_above_a_tall_footer(scroller):
    page = scroller.render(f"""{TALL}<ul id=list></ul><p id=end>.</p><p style="height: 2500px"></p>{ADD}
        <script>
          add(4);
          new IntersectionObserver(([seen]) => seen.isIntersecting && add(12)).observe(end);
        </script>""")

    assert items(page) == numbered(28)


def test_a_list_in_a_pane_of_its_own_is_scrolled(scroller):
    page = scroller.render(f"""{TALL}<ul id=list style="height: 500px; overflow: auto"></ul>{ADD}<script>
        add(3);
        list.onscroll = () => list.scrollTop + 505 > list.scrollHeight && count < 6 && add(3);</script>""")

    assert items(page) == numbered(6)


def test_rows_that_a_list_drops_as_they_scroll_out_of_sight_are_kept(scroller):
    page = scroller.render("""<ul id=list style="height: 4000px; margin: 0"></ul><script>
        (onscroll = () => {
          const first = Math.min(28, Math.floor(scrollY / 100));
          list.innerHTML = Array.from({ length: 12 }, (_, n) => `<li>Item ${first + n + 1}</li>`).join("");
        })();</script>""")

    assert items(page) == numbered(40)


@pytest.mark.parametrize("label", ["Load 20 more…", "もっと見る"])
def test_load_more_is_pressed_and_not_the_buttons_of_menus_or_records(scroller, label):
    wrong = '<button onclick="list.remove()">Show more</button>'
    page = scroller.render(f"""<ul id=list></ul><button onclick="add(2)"><span>{label}</span></button>
        <p>{wrong}<p>{wrong}<p>{wrong}<nav><a onclick="list.remove()">More</a></nav>
        {ADD}<script>add(2)</script>""")

    assert items(page) == numbered(6)


@pytest.mark.parametrize("button", ['<a href="/other">', '<a onclick="list.remove()">'])
def test_a_button_that_leads_away_does_not_lose_the_list(scroller, server, button):
    server.routes["/"] = f"<ul id=list></ul>{button}View more</a>{ADD}<script>add(2)</script>"

    page = scroller.render(server.url())

    assert (items(page), page.url) == (numbered(2), server.url())
    assert "/other" not in server.paths


def test_a_page_that_never_ends_still_yields(impatient, server):
    def endless():
        yield b"<ul><li>Item 1</li><li>Item 2</li></ul>" + b" " * 2000
        server.stopping.wait()

    server.routes["/"] = lambda _: Reply(endless())

    assert items(impatient.render(server.url())) == numbered(2)


def test_a_script_that_never_arrives_does_not_hold_back_the_rest(impatient, server):
    server.routes["/"] = f"<script src=/stuck.js></script><ul id=list></ul>{ADD}<script>add(2)</script>"
    server.routes["/stuck.js"] = Reply(delay=600)

    assert items(impatient.render(server.url("/#top"))) == numbered(2)
    fetched = pg.Page(server.routes["/"], url=server.url())
    assert items(impatient.render(fetched)) == numbered(2)


def test_a_script_that_never_stops_does_not_take_the_page_with_it(impatient):
    page = impatient.render(
        f"<ul id=list></ul>{ADD}<script>add(2); setInterval(() => {{ for (;;); }})</script>"
    )

    assert items(page) == numbered(2)


def test_clocks_and_polling_are_not_waited_for(server):
    server.routes["/ping"] = "ok"
    server.routes["/"] = """<li>Item 1</li><p id=clock></p><script>
        (function tick() { clock.textContent = performance.now().toFixed(2); setTimeout(tick, 30) })();
        (async () => { for (;;) await fetch("/ping"), await new Promise((go) => setTimeout(go, 700)) })();
        </script>"""
    pages = []
    # With an hour's patience, waiting for them would outlast the test.
    thread = threading.Thread(target=lambda: pages.append(pg.render(server.url(), timeout=3600)), daemon=True)
    thread.start()
    thread.join(120)

    assert [items(page) for page in pages] == [numbered(1)]


def test_credentials_go_to_their_own_origin_and_no_other(server):
    with Server() as other, Renderer(headers={"X-Key": "k", "Cookie": "id=7; old=1"}) as renderer:
        server.routes["/"] = Reply(
            f"""<img src={other.url("/image")}><img src=/hop><iframe src={other.url("/frame")}></iframe>
            <script src=/own.js></script>""",
            headers={"Set-Cookie": "old=2"},
        )
        server.routes["/hop"] = redirect(other.url("/landed"))
        server.routes["/away"] = redirect(other.url("/page"))
        other.routes["/page"] = "<p>Elsewhere</p>"

        page = renderer.render(server.url().replace("//", "//ann:s%40fe@"))
        renderer.render(server.url("/away"))
        renderer.render(other.url("/page"), trusted=False)

    assert (page.url, page.name) == (server.url(), server.url())
    own = {request.path: request.headers for request in server.requests}
    assert [own["/"][name] for name in ("X-Key", "Cookie", "Authorization")] == [
        "k",
        "id=7; old=1",
        basic("ann:s@fe"),
    ]
    assert (own["/own.js"]["Cookie"], own["/away"]["Cookie"]) == ("id=7; old=2", "id=7; old=2")
    assert own["/away"]["Authorization"] == basic("ann:s@fe")
    assert {"/image", "/landed", "/frame", "/page"} <= set(other.paths)
    for request in other.requests:
        assert (request.headers["X-Key"], request.headers["Authorization"]) == (None, None)
        assert "id=7" not in request.headers.get("Cookie", "")


def test_cookies_are_given_as_for_fetch(server):
    server.routes["/"] = "<li>Item 1</li>"

    pg.render(server.url(), cookies={"id": "7"})

    assert server.requests[0].headers["Cookie"] == "id=7"


def test_a_proxy_gets_its_password_and_a_server_that_asks_does_not(server):
    def through(request):
        if request.headers["Proxy-Authorization"] != basic("ann:secret"):
            return Reply(status=407, headers={"Proxy-Authenticate": 'Basic realm="proxy"'})
        if request.path.endswith("/asks"):
            return Reply(status=401, headers={"WWW-Authenticate": 'Basic realm="site"'})
        return "<li>Item 1</li><img src=/asks>"

    with Server() as site:
        server.routes["/"] = server.routes["/asks"] = through
        page = pg.render(site.url(), proxy=server.origin.replace("//", "//ann:secret@"))

    assert (items(page), site.paths) == (numbered(1), [])
    assert site.url("/asks") in server.paths
    assert not any(request.headers["Authorization"] for request in server.requests)


def test_a_file_runs_its_own_scripts_and_stays_off_the_network(renderer, server, tmp_path):
    (tmp_path / "fill.js").write_text("add(2); link.href = link.href")
    (tmp_path / "page.html").write_text(
        f"""<!-- saved from url=(0022){server.url()} -->
        <ul id=list></ul><a id=link href=next.html>Next</a>{ADD}
        <script src=fill.js></script><img src={server.url("/pixel")}>"""
    )

    page = renderer.render(tmp_path / "page.html")
    renderer.render((tmp_path / "page.html").read_bytes())

    assert (items(page), page.url, server.paths) == (numbered(2), server.url(), [])
    assert parse(page).select("a")[0].attr("href") == "/next.html"


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply("Gone", 404), "answered 404"),
        (Reply(status=500), "answered 500"),
        (Reply("[1, 2]", content_type="application/json"), "application/json, not a web page"),
        (Reply(b"PK\3\4", content_type="application/zip"), "application/zip, not a web page"),
        (redirect("/"), "TOO_MANY_REDIRECTS"),
    ],
)
def test_an_address_that_gives_no_page_says_why(renderer, server, reply, reason):
    server.routes["/"] = reply

    with pytest.raises(pg.FetchError, match=reason):
        renderer.render(server.url())


def test_a_server_that_never_answers_is_given_up(server):
    server.routes["/"] = Reply(delay=600)

    with pytest.raises(pg.FetchError, match=r"no answer in 0\.5 seconds"):
        pg.render(server.url(), timeout=0.5)


@pytest.mark.parametrize(
    ("page", "options", "reason"),
    [
        ("page.html", {}, "pass a Path"),
        ("file:///page.html", {}, "not a web address"),
        ("<p>", {"scroll": -1}, "from 0 up"),
        ("<p>", {"timeout": 0}, "above 0"),
        ("<p>", {"headers": {"A": "b\r\nC: d"}}, "one line"),
        ("<p>", {"proxy": "http://:x"}, "Cannot use the proxy"),
    ],
)
def test_bad_arguments_are_refused(page, options, reason):
    with pytest.raises(pg.InputError, match=reason):
        pg.render(page, **options)
