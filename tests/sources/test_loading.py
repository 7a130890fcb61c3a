import gzip
import io
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagegrain import InputError, Page
from pagegrain.sources import loading
from pagegrain.sources.kinds import data_kind
from pagegrain.sources.loading import load, load_markup, read_stream
from pagegrain.sources.markup import parse

HTML = "<ul><li>Café</li><li>Thé</li></ul>"


def items(page, selector="li", **options):
    return [element.text for element in parse(load(page, **options)).select(selector)]


def test_markup_bytes_paths_and_pages_load_alike(tmp_path):
    path = tmp_path / "page.html"
    path.write_text(HTML, "utf-8")

    for page in (HTML, HTML.encode(), path, Page(HTML), load(path)):
        assert items(page) == ["Café", "Thé"]
    assert load(path).name == str(path)


def test_a_str_is_never_taken_for_a_path(tmp_path):
    path = tmp_path / "page.html"
    path.write_text(HTML, "utf-8")

    assert load(str(path)).content == str(path)


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(HTML.encode()),
        gzip.compress(gzip.compress(HTML.encode())),
        gzip.compress(HTML.encode("utf-16")),
        HTML.encode("utf-8-sig"),
        HTML.encode("utf-16"),
        b"\xfe\xff" + HTML.encode("utf-16-be"),
        HTML.encode("utf-16-le"),
        HTML.encode("utf-16-be"),
        HTML.encode("utf-32"),
        f'<meta charset="iso-8859-1">{HTML}'.encode("utf-16"),
    ],
    ids=lambda data: data[:4].hex(),
)
def test_packed_and_wide_files_read_as_plain_ones(data):
    assert items(data) == ["Café", "Thé"]


@pytest.mark.parametrize("start", ["", "\ufeff", "\n <!-- copied -->", "<meta charset='utf-8'>", "<TBODY>"])
def test_rows_without_their_table_keep_their_cells(start):
    rows = f"{start}<tr><td>Café<td>1</tr><tr><td>Thé<td>2</tr>"

    assert items(rows, "tr > td") == items(rows.encode(), "tr > td") == ["Café", "1", "Thé", "2"]


def test_the_users_encoding_overrules_every_declaration():
    page = Page("<meta charset=utf-8><li>Привет".encode("koi8-r"), encoding="windows-1251")

    assert items(page, encoding="koi8-r") == ["Привет"]


def test_an_unknown_encoding_is_named():
    with pytest.raises(InputError, match="'klingon' is not a known encoding"):
        load(b"<p>", encoding="klingon")


def test_lone_surrogates_are_replaced():
    assert items("<li>a\ud800b") == ["a\ufffdb"]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7\n", "a PDF document"),
        (gzip.compress(b"%PDF-1.7\n"), "a PDF document"),
        (b"\x89PNG\r\n\x1a\n", "a PNG image"),
        (b"\xff\xd8\xff\xe0", "a JPEG image"),
        (b'<?xml version="1.0"?>\n<svg></svg>', "an SVG image"),
        (b'<?xml version="1.0"?>\n<urlset>', "a sitemap"),
        (b"PK\x03\x04" + bytes(26) + b"[Content_Types].xml", "an office document"),
        (b"PK\x03\x04" + bytes(26) + b"page.html", "a zip archive"),
        (b"WARC/1.1\r\n", "a WARC archive"),
        (b"filedesc://a.arc", "an ARC archive"),
        (b"PK\x03\x04" + bytes(26) + b"archive/data.warc.gz", "a WACZ archive"),
        (bytes(range(256)), "binary data"),
        (b" \n", "empty"),
        (gzip.compress(HTML.encode())[:-12], "a gzip file that is damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_page_is_named(data, kind):
    with pytest.raises(InputError, match=f"Could not read the page: it is {kind}"):
        load(data)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b'<?xml version="1.0"?>\n<!-- by <b>hand</b> --><rss version="2.0"><link/>', "a feed"),
        (b'<feed xmlns="http://www.w3.org/2005/Atom">', "a feed"),
        (b'{"items": ["<li>"]}', "JSON"),
        ('[\n {"a": 1}]'.encode("utf-16"), "JSON"),
        ('{"a": 1}'.encode("utf-16-le"), "JSON"),
        (b"[1, 2, 3]", "JSON"),
        (b"[]", "JSON"),
        (b")]}'\n[[null, 1]]", "JSON"),
        (b'show({"a": 1});', "JSON"),
    ],
)
def test_data_is_loaded_but_refused_where_markup_is_needed(data, kind):
    assert data_kind(load(data).content) == kind
    with pytest.raises(InputError, match=f"it is {kind}, not a web page.*pagegrain extract"):
        load_markup(data)


@pytest.mark.parametrize("text", ["[1] A first paper<br>[2] A second", "{{ title }}<p>Text", "BMW 320<br>"])
def test_text_that_starts_like_another_format_is_a_page(text):
    assert load_markup(text.encode()).content == text.encode()


def test_a_missing_file_a_folder_and_another_type_each_get_advice(tmp_path):
    with pytest.raises(InputError, match=r"gone\.html: there is no such file"):
        load(Path("gone.html"))
    with pytest.raises(InputError, match=r"it is a folder.*pagegrain harvest"):
        load(tmp_path)
    with pytest.raises(InputError, match="cannot be of type StringIO"):
        load(io.StringIO(HTML))


def test_a_gzip_bomb_is_refused():
    packer = zlib.compressobj(wbits=31)
    member = packer.compress(b"<p>" + b" " * 10_000_000) + packer.flush()

    with pytest.raises(InputError, match="unpacked, it holds more than 100 MB"):
        load(member * 2000)  # 20 GB


def test_an_endless_stream_is_refused(monkeypatch):
    class Endless:
        def read(self, size):
            return b"<p>" * (size // 3)

    monkeypatch.setattr(loading, "MAX_BYTES", 3_000_000)
    with pytest.raises(InputError, match="the limit for one page"):
        load(read_stream(Endless(), "standard input"))


STARTS = [
    b"",
    b"\xff\xfe",
    b"\xef\xbb\xbf",
    b"\x1f\x8b\x08",
    b"bplist00",
    b"<tr>",
    b"<meta charset=",
    b'<?xml version="1.0" encoding="',
    b"Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html; charset=",
]


@given(st.sampled_from(STARTS), st.binary(max_size=60), st.sampled_from([None, "utf-16", "gbk", "\0"]))
def test_any_bytes_give_a_page_that_loads_to_itself_or_an_input_error(start, rest, declared):
    with suppress(InputError):
        page = load(Page(start + rest, encoding=declared))
        assert parse(page).html == parse(load(page)).html
