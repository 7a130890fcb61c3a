import json
from contextlib import suppress
from random import Random

import pytest
from support.server import redirect

import pagegrain as pg
from pagegrain.sources.cookies import read_cookie_file
from pagegrain.sources.identity import Identity

NETSCAPE = """# Netscape HTTP Cookie File

.shop.example\tTRUE\t/\tFALSE\t0\twide\t1
#HttpOnly_shop.example\tFALSE\t/\tTRUE\t4102444800\tsecure\ta=b
shop.example\tFALSE\t/members\tFALSE\t0\tdeep\t
shop.example\tFALSE\t/\tFALSE\t1000\tstale\t4
"""
COOKIES = [
    {"name": "wide", "value": "1", "domain": ".shop.example", "path": "/", "expires": -1},
    {"name": "secure", "value": "a=b", "domain": "shop.example", "secure": True, "expires": 4102444800.5},
    {"name": "deep", "value": "", "domain": "shop.example", "path": "/members"},
    {"name": "stale", "value": "4", "domain": "shop.example", "expirationDate": 1000},
]
FILES = {
    "cookies.txt": NETSCAPE.encode(),
    "from Notepad": NETSCAPE.replace("\n", "\r\n").encode("utf-16"),
    "pasted": NETSCAPE.replace("\t", "    ").encode("utf-8-sig"),
    "storage state": json.dumps({"cookies": COOKIES, "origins": []}).encode(),
    "from an extension": json.dumps(COOKIES).encode(),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "cookies"


@pytest.mark.parametrize("kind", FILES)
def test_each_cookie_goes_where_a_browser_would_send_it(file, kind):
    file.write_bytes(FILES[kind])
    identity = Identity({}, read_cookie_file(file).cookies)
    expected = {
        "https://shop.example/members/1": "deep=; wide=1; secure=a=b",
        "http://shop.example/membership": "wide=1",
        "https://www.shop.example/members": "wide=1",
        "https://workshop.example/": None,
    }

    assert {address: identity.headers_for(address).get("Cookie") for address in expected} == expected


def test_a_cookie_that_the_site_renews_replaces_the_files(file, server):
    file.write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tid\told\nshop.example\tFALSE\t/\tFALSE\t0\tother\t1")
    server.routes |= {"/": redirect("/on", headers={"Set-Cookie": "id=new"}), "/on": "<p>"}

    with pg.Client(cookie_file=file) as client:
        client.fetch(server.url())

    assert [request.headers["Cookie"] for request in server.requests] == ["id=old", "id=new"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id=secret", "Line 1 of"),
        ("# Nothing", "holds no cookies"),
        ('{"id": "secret"}', "not JSON that lists"),
    ],
)
def test_another_file_is_refused_and_not_shown(file, content, message):
    file.write_text(content)

    with pytest.raises(pg.InputError, match=message) as caught:
        read_cookie_file(file)
    assert "secret" not in str(caught.value)


def test_any_damage_gives_headers_or_an_error_of_ours(file):
    random = Random(4)
    for data in [*FILES.values()] * 60:
        at = random.randrange(len(data))
        file.write_bytes(data[:at] + random.randbytes(random.randrange(3)) + data[at + random.randrange(9) :])
        with suppress(pg.InputError):
            headers = Identity({}, read_cookie_file(file).cookies).headers_for("https://shop.example/members")
            assert "\n" not in headers.get("Cookie", "")
