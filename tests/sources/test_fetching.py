import gzip
import itertools
import pickle
import socket
import time
import zlib
from email.utils import formatdate

import pytest
from support.server import Raw, Reply, Server, redirect

import pagegrain as pg
from pagegrain.sources import fetching
from pagegrain.sources.addresses import same_site, web_address
from pagegrain.sources.markup import parse


@pytest.fixture
def waits(monkeypatch):
    """The seconds that fetching asked to sleep."""
    asked = []
    monkeypatch.setattr(fetching, "sleep", asked.append)
    return asked


def failure(url, **options):
    with pytest.raises(pg.FetchError) as caught:
        pg.fetch(url, **options)
    return caught.value


def test_a_page_comes_with_its_final_address_and_its_headers_charset(server):
    server.routes["/old"] = redirect("/shop/moved", 301)
    server.routes["/shop/moved"] = redirect("list?p=1#top", 307)
    body = "<meta charset=utf-8><p>Чайник".encode("koi8-r")
    server.routes["/shop/list"] = Reply(body, content_type='text/html; Charset="KOI8-R"')

    page = pg.fetch(server.url("/old"))

    assert (page.url, parse(page).text) == (server.url("/shop/list?p=1"), "Чайник")


@pytest.mark.parametrize(("name", "pack"), [("gzip", gzip.compress), ("deflate", zlib.compress)])
def test_compression_is_asked_for_and_undone(server, name, pack):
    server.routes["/"] = Reply(pack(b"<p>Kettle"), headers={"Content-Encoding": name})

    assert pg.fetch(server.url()).content == b"<p>Kettle"
    assert name in server.requests[0].headers["Accept-Encoding"]


def test_addresses_outside_ascii_are_escaped_once(server):
    server.routes["/caf%C3%A9%20noir"] = redirect("/thé".encode().decode("latin-1"))
    server.routes["/th%C3%A9"] = "<p>Tea"

    pg.fetch(server.url("/café noir?q=é&r=%2F"))

    assert server.paths == ["/caf%C3%A9%20noir?q=%C3%A9&r=%2F", "/th%C3%A9"]


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("HTTP://me:pw@Straße.Example:80?b=2&a=1#x", "http://xn--strae-oqa.example/?b=2&a=1"),
        (" ../up ", "https://shop.example/up"),
        ("file:///etc/hosts", None),
        ("javascript:more()", None),
        ("http://[broken", None),
        ("http://shop.example:port/", None),
    ],
)
def test_an_address_has_one_spelling(link, address):
    assert web_address(link, "https://shop.example/a/b") == address


def test_a_site_is_a_host_and_port_give_or_take_www_and_https():
    assert same_site("http://shop.example/a", "https://www.shop.example/b")
    assert not same_site("http://shop.example/", "http://ads.shop.example/")
    assert not same_site("http://shop.example/", "http://shop.example:8080/")


def test_the_user_agent_is_honest(server):
    server.routes["/"] = lambda request: request.headers["User-Agent"]

    assert pg.fetch(server.url()).content.startswith(b"pagegrain/")


def test_credentials_stay_with_their_origin(server, other):
    server.routes["/"] = redirect("/same")
    server.routes["/same"] = redirect(other.url(), headers={"Set-Cookie": "renewed=3; Path=/"})
    other.routes["/"] = "<p>Elsewhere"
    url = server.url().replace("://", "://ann:open%20sesame@")

    page = pg.fetch(url, headers={"x-key": "1", "Accept-Language": "nl"}, cookies={"session": "2"})

    names = ("Authorization", "X-Key", "Cookie", "Accept-Language")
    assert [server.requests[1].headers[n] for n in names] == [
        "Basic YW5uOm9wZW4gc2VzYW1l",
        "1",
        "session=2",
        "nl",
    ]
    assert [other.requests[0].headers[n] for n in names] == [None, None, None, "nl"]
    assert page.url == other.url()


def test_a_refusal_after_a_redirect_says_that_credentials_were_withheld_and_shows_none(server, other):
    server.routes["/"] = redirect(other.url())
    other.routes["/"] = Reply(status=401)

    message = str(failure(server.url().replace("://", "://ann:secret@")))

    assert f"redirects to {other.url()}" in message
    assert "not sent to another origin" in message
    assert "secret" not in message


def test_a_cookie_that_the_server_sets_comes_back_and_replaces_the_users(server):
    server.routes["/"] = redirect("/list", headers={"Set-Cookie": ["session=new", "seen=1"]})
    server.routes["/list"] = lambda request: request.headers["Cookie"]

    sent = pg.fetch(server.url(), cookies={"session": "old", "lang": "nl"}).content

    assert set(sent.split(b"; ")) == {b"lang=nl", b"session=new", b"seen=1"}


def test_a_header_cannot_smuggle_in_another(server):
    with pytest.raises(pg.InputError, match="Cannot send the header 'X-Key'"):
        pg.fetch(server.url(), headers={"X-Key": "1\r\nHost: other"})


def test_a_proxy_gets_the_request_and_its_own_login(server, other):
    other.routes["/list"] = "<p>Through the proxy"

    page = pg.fetch(server.url("/list"), proxy=other.origin.replace("://", "://ann:pw@"))

    assert (page.content, other.paths, server.paths) == (b"<p>Through the proxy", [server.url("/list")], [])
    assert other.requests[0].headers["Proxy-Authorization"] == "Basic YW5uOnB3"


def test_the_proxy_variables_apply(server, other, monkeypatch):
    server.routes["/"], other.routes["/"] = "direct", "proxied"
    monkeypatch.setenv("http_proxy", other.origin)

    monkeypatch.setenv("no_proxy", "elsewhere.example")
    assert pg.fetch(server.url()).content == b"proxied"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert pg.fetch(server.url()).content == b"direct"
    monkeypatch.setenv("no_proxy", "10.0.0.0/8, 127.0.0.0/8")
    assert pg.fetch(server.url()).content == b"direct"
    monkeypatch.setenv("no_proxy", "10.0.0.0/8")
    assert pg.fetch(server.url()).content == b"proxied"


def test_retries_back_off_and_then_give_up(server, waits):
    server.routes["/"] = Reply(status=500)

    error = pickle.loads(pickle.dumps(failure(server.url())))

    assert (type(error), error.status, waits, len(server.requests)) == (pg.FetchError, 500, [0.5, 1, 2], 4)


def test_retry_after_is_obeyed_in_both_its_forms(server, waits):
    server.routes["/"] = [
        Reply(status=429, headers={"Retry-After": "7"}),
        Reply(status=503, headers={"Retry-After": formatdate(time.time() + 100, usegmt=True)}),
        Reply(status=503, headers={"Retry-After": "soon"}),
        "<p>At last",
    ]

    assert pg.fetch(server.url()).content == b"<p>At last"
    assert waits == [7, pytest.approx(80, abs=20), 2]


@pytest.mark.parametrize(
    ("seconds", "words"), [(3600, "60 minutes"), (86400, "24 hours"), (864000, "10 days")]
)
def test_a_long_wait_is_reported_and_not_sat_out(server, waits, seconds, words):
    server.routes["/"] = Reply(status=429, headers={"Retry-After": str(seconds)})

    assert f"a wait of {words}" in str(failure(server.url()))
    assert waits == []


def test_a_missing_page_is_not_retried(server):
    assert "404 Not Found" in str(failure(server.url("/gone")))
    assert server.paths == ["/gone"]


def test_a_page_cut_short_is_fetched_again(server, waits):
    server.routes["/"] = [Reply("<p>Ha", headers={"Content-Length": "100"}), "<p>Whole"]

    assert pg.fetch(server.url()).content == b"<p>Whole"


def test_a_silent_server_times_out(server):
    server.routes["/"] = Reply("<p>Late", delay=60)

    assert "took more than 0.1 s" in str(failure(server.url(), timeout=0.1, retries=0))


def test_an_answer_that_trickles_for_ever_times_out(server):
    server.routes["/"] = Reply(time.sleep(0.01) or b"<p>" for _ in itertools.count())

    assert "took more than 0.2 s" in str(failure(server.url(), timeout=0.2, retries=0))


def test_endless_and_inflating_answers_meet_the_size_limit(server, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_BYTES", 1_000_000)
    server.routes["/endless"] = Reply(itertools.repeat(b"<p>" * 10_000))
    server.routes["/bomb"] = Reply(gzip.compress(b"<p>" * 1_000_000), headers={"Content-Encoding": "gzip"})

    assert "the limit for one page" in str(failure(server.url("/endless")))
    assert "the limit for one page" in str(failure(server.url("/bomb")))


def test_a_download_is_named_from_its_first_bytes(server):
    server.routes["/"] = Reply(itertools.repeat(b"%PDF-1.7" * 1000))

    with pytest.raises(pg.InputError, match="it is a PDF document"):
        pg.fetch(server.url())


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (redirect("/"), "redirects more than 20 times"),
        (redirect("file:///page.html"), "which is not a web address"),
        (Reply("plain", headers={"Content-Encoding": "gzip"}), "compressed answer is damaged"),
        (Reply("frames", content_type="video/mp4"), "it is video/mp4"),
        (Reply("packed", headers={"Content-Encoding": "br"}), "sent as br"),
        (Reply("<p>Ha", 206), "answered 206 Partial Content"),
        (Reply(status=302), "answered 302 Found"),
        (Reply(status=599), "answered 599."),
    ],
)
def test_an_odd_answer_gets_its_own_message(server, reply, message):
    server.routes["/"] = reply

    assert message in str(failure(server.url()))


def test_https_to_a_plain_server_fails_at_once(server, waits):
    assert "TLS failed" in str(failure(server.url().replace("http:", "https:")))
    assert waits == []


def test_a_server_that_has_stopped_fails_at_once(waits):
    with Server() as server:
        pass

    assert "Connection refused" in str(failure(server.url()))
    assert waits == []


@pytest.mark.parametrize("url", ["shop.example/list", "file:///page.html", "http://"])
def test_only_web_addresses_are_fetched(url):
    with pytest.raises(pg.InputError, match="is not a web address"):
        pg.fetch(url)


@pytest.mark.parametrize("keep", [1, 300, -4])
def test_gzip_that_a_closed_connection_cuts_short_is_no_page(server, keep):
    packed = gzip.compress(b"".join(b"<p>%d" % n for n in range(1000)))
    server.routes["/"] = Reply([packed[:keep]], headers={"Content-Encoding": "gzip"})

    assert "broke before the answer was whole" in str(failure(server.url(), retries=0))


@pytest.mark.parametrize(
    ("coding", "packed"),
    [
        ("gzip", gzip.compress(b"<p>" * 50_000) + gzip.compress(b"<p>" * 50_000) + b"\r\n"),
        ("deflate", zlib.compress(b"<p>" * 100_000, wbits=-15)),
        ("gzip, gzip", gzip.compress(gzip.compress(b"<p>" * 100_000))),
        ("utf-8", b"<p>" * 100_000),
    ],
    ids=["two members and a tail", "bare deflate", "twice", "no coding at all"],
)
def test_compression_is_undone_as_servers_really_send_it(server, coding, packed):
    server.routes["/"] = Reply([packed[:1], packed[1:]], headers={"Content-Encoding": coding})

    assert pg.fetch(server.url()).content == b"<p>" * 100_000


def test_a_pasted_accept_encoding_is_not_sent(server):
    server.routes["/"] = lambda request: request.headers["Accept-Encoding"]

    assert pg.fetch(server.url(), headers={"accept-encoding": "br, zstd"}).content == b"gzip, deflate"


@pytest.mark.parametrize(
    ("start", "again"),
    [
        (b"HTTP/1.1 200 OK\r\nX: ", b"x"),
        (b"", b"HTTP/1.1 100 Continue\r\n\r\n"),
        (b"", b"HTTP/1.1 102 \r\n\r\n"),
    ],
)
def test_the_time_limit_covers_the_headers(server, start, again):
    server.routes["/"] = Raw(itertools.chain([start], (time.sleep(0.01) or again for _ in itertools.count())))

    assert "took more than 0.1 s" in str(failure(server.url(), timeout=0.1, retries=0))


def test_early_hints_are_not_the_answer(server):
    hints = b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"
    server.routes["/"] = Raw([hints, hints, b"HTTP/1.1 200 OK\r\n\r\n<p>Kettle"])

    assert pg.fetch(server.url()).content == b"<p>Kettle"


def refresh(content):
    return f'<meta http-equiv="Refresh" content="{content}">'


@pytest.mark.parametrize(
    ("reply", "lands"),
    [
        (Reply("", headers={"Refresh": "0; url=/new"}), "/new"),
        (refresh("0;URL='/new'"), "/new"),
        (refresh("0, /new"), "/new"),
        ('<base href="/new">' + refresh("0; url=?"), "/new"),
        (refresh("5; url=new") + "<p>We have moved.", "/new"),
        (refresh("5; url=new") + "<p>A record" * 200, "/"),
        (refresh("900; url=/new"), "/"),
        (refresh("0"), "/"),
        (refresh("0; url=/"), "/"),
        (f"<noscript>{refresh('0; url=/new')}</noscript>", "/"),
        (f"<!-- {refresh('0; url=/new')} -->", "/"),
    ],
)
def test_a_refresh_is_followed_where_it_stands_for_a_redirect(server, reply, lands):
    server.routes |= {"/": reply, "/new": "<p>Here"}

    assert pg.fetch(server.url()).url == server.url(lands)


def test_a_connection_serves_many_requests(server, monkeypatch):
    opened, connect = [], socket.socket.connect
    monkeypatch.setattr(socket.socket, "connect", lambda *given: opened.append(1) or connect(*given))
    server.routes |= {
        "/": redirect("/a"),
        "/a": Reply(gzip.compress(b"<p>"), headers={"Content-Encoding": "gzip"}),
    }

    with pg.Client(delay=0) as client:
        client.fetch(server.url())
        client.fetch(server.url())

    assert (len(server.requests), len(opened)) == (4, 1)
