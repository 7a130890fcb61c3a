import base64
import plistlib
import quopri

import pytest
from support.sites import product

from pagegrain import InputError, extract
from pagegrain.sources.loading import load
from pagegrain.sources.markup import parse
from pagegrain.tree.parsed import ParsedPage

HTML = '<ul><li><a href="/cafe">Café</a></li><li>Thé</li></ul>'
SAVED = "<!DOCTYPE html>\n<!-- saved from url=(0026)https://shop.example/list -->\n"


def items(page):
    return [item.text for item in parse(page).select("li")]


def mhtml(*parts):
    head = (
        b"From: <Saved by Blink>\r\nSubject: A shop\r\nMIME-Version: 1.0\r\n"
        b'Content-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="cut"\r\n\r\n'
    )
    return head + b"".join(b"--cut\r\n" + part + b"\r\n" for part in parts) + b"--cut--\r\n"


@pytest.mark.parametrize(
    ("transfer", "pack"), [(b"quoted-printable", quopri.encodestring), (b"base64 ", base64.encodebytes)]
)
def test_mhtml_gives_its_main_page_with_its_address_and_charset(transfer, pack):
    main = (
        b"Content-Type: text/html; charset=macintosh\r\nContent-Location: https://shop.example/list\r\n"
        b"Content-Transfer-Encoding: %s\r\n\r\n%s" % (transfer, pack(HTML.encode("mac-roman")))
    )
    page = load(mhtml(main, b"Content-Type: text/html\r\n\r\n<li>A frame"))

    assert (items(page), page.url) == (["Café", "Thé"], "https://shop.example/list")


def test_a_list_in_a_shadow_root_of_chromiums_mhtml_is_found():
    cards = "".join(product(1, number) for number in range(6))
    markup = f'<product-list><template shadowmode="open"><div>{cards}</div></template></product-list>'

    table = extract(mhtml(b"Content-Type: text/html\r\n\r\n" + markup.encode()))

    assert [row["url"] for row in table] == [f"/p/1-{number}" for number in range(6)]


def test_a_shadow_root_shows_its_hosts_children_in_its_slots():
    markup = (
        '<li><template shadowmode="open"><x-box><template shadowmode="closed">[<slot></slot>]</template>'
        '<slot name="price">free</slot></x-box> <slot></slot> <slot name="note">new</slot></template>'
        'Kettle<b slot="price">$3</b><i slot="nowhere">unseen</i></li>'
    )
    page = ParsedPage(load(mhtml(b"Content-Type: text/html\r\n\r\n" + markup.encode())))

    assert [item.text for item in page.document.select("li")] == ["[$3] Kettle new"]


def test_mhtml_with_no_page_is_refused():
    with pytest.raises(InputError, match="MHTML file with no page"):
        load(mhtml(b"Content-Type: text/css\r\n\r\np {}"))


def test_a_safari_web_archive_gives_its_page():
    main = {"WebResourceData": HTML.encode(), "WebResourceURL": "https://shop.example/list"}
    page = load(plistlib.dumps({"WebMainResource": main}, fmt=plistlib.FMT_BINARY))

    assert (items(page), page.url) == (["Café", "Thé"], "https://shop.example/list")


def test_the_address_that_a_browser_noted_is_the_base():
    assert load(SAVED + HTML).url == "https://shop.example/list"


def test_local_copies_of_images_are_not_moved_to_the_site():
    page = load(SAVED + '<a href="https://shop.example/cafe"><img src="./Shop_files/cafe.jpg"></a>')

    assert page.url is None


def test_xhtml_keeps_what_follows_an_empty_script_and_its_cdata():
    page = load(b'<?xml version="1.0"?><html><script src="a.js"/><li><![CDATA[1 < 2]]></li><li>b<br/>c</li>')

    assert items(page) == ["1 < 2", "bc"]
    assert len(parse(page).select("br")) == 1
