import pytest

from pagegrain import InputError, Page
from pagegrain.sources.markup import FLATTENED_DEPTH, encoding_doubt, parse

RUSSIAN = "Большой чайник из нержавеющей стали со свистком"


def text(data, header=None):
    return parse(Page(data, encoding=header)).select_one("p").text


def test_a_byte_order_mark_beats_the_header():
    assert text("<p>Café".encode("utf-8-sig"), "windows-1251") == "Café"


def test_the_header_beats_the_meta_element():
    assert text("<meta charset=utf-8><p>Café".encode("cp1252"), "iso-8859-1") == "Café"


def test_the_meta_element_beats_a_guess():
    assert text(b"<meta charset=windows-1251><p>Caf\xe9") == "Cafй"


@pytest.mark.parametrize(("words", "meta"), [("Café", "iso-8859-1"), ("不锈钢水壶", "gb2312")])
def test_plain_utf_8_beats_a_stale_meta_element_but_not_the_header(words, meta):
    data = f"<meta charset={meta}><p>{words}".encode()

    assert text(data) == words
    assert text(data, meta) != words


def test_a_character_that_is_valid_utf_8_by_chance_keeps_its_declared_encoding():
    assert text(b"<meta charset=gbk><p>\xc3\xa9") == "茅"


@pytest.mark.parametrize("header", ["none", "", "iso-2022-kr", "base64"])
def test_a_useless_header_is_passed_over(header):
    assert text("<meta charset=koi8-r><p>Да".encode("koi8-r"), header) == "Да"


@pytest.mark.parametrize(
    "start",
    [
        '<meta http-equiv="Content-Type" content="text/html; charset=KOI8-R">',
        f"<script>{' ' * 5000}</script><meta charset=koi8-r>",
        "<!-- <meta charset=utf-8> --><meta charset=koi8-r>",
        "<script>'<meta charset=utf-8>'</script><META CHARSET=KOI8-R>",
        "<link rel=icon charset=utf-8><meta charset=koi8-r>",
        "<meta name=keywords content='charset=utf-8'><meta charset=koi8-r>",
        "<meta charset=koi8-r content='text/html; charset=utf-8'>",
        f"<!--{' ' * 490}--><meta charset=koi8-r>",
        '<?xml version="1.0" encoding="koi8-r"?>',
    ],
    ids=["http-equiv", "late", "comment", "script", "link", "keywords", "twice", "across a cut", "xml"],
)
def test_a_declaration_is_found(start):
    assert text(f"{start}<p>Да".encode("koi8-r")) == "Да"


@pytest.mark.parametrize(
    ("words", "codec"),
    [
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "utf-8"),
        ("ステンレス製の大きなやかんです。", "shift_jis"),
        ("ステンレス製の大きなやかんです。", "iso-2022-jp"),
        ("这是一个不锈钢的大水壶，价格便宜。", "gbk"),
        ("Théière à café, très légère", "cp1252"),
    ],
)
def test_an_undeclared_encoding_is_guessed(words, codec):
    assert text(f"<p>{words}".encode(codec)) == words


def test_latin_1_means_windows_1252_as_in_a_browser():
    assert text("<meta charset=iso-8859-1><p>“5 €”".encode("cp1252")) == "“5 €”"


def test_one_broken_character_garbles_no_other():
    assert text(f"<p>{RUSSIAN}".encode() + b"\xd0") == RUSSIAN + "\ufffd"


@pytest.mark.parametrize(
    ("codec", "header", "advice"),
    [("utf-8", "iso-8859-1", "--encoding utf-8"), ("cp1251", "utf-8", "--encoding windows-1251")],
)
def test_a_false_declaration_is_pointed_out(codec, header, advice):
    assert encoding_doubt(Page(f"<p>{RUSSIAN}".encode(codec), encoding=header)).endswith(advice)


@pytest.mark.parametrize("codec", ["utf-8", "cp1251", "shift_jis"])
def test_a_true_declaration_raises_no_doubt(codec):
    assert encoding_doubt(Page(f"<p>{RUSSIAN}".encode(codec), encoding=codec)) is None


def test_deep_nesting_is_flattened_and_loses_no_text():
    document = parse(Page("<div>" * 10_000 + "<p>deep"))

    assert document.text == "deep"
    assert len(list(document.select_one("p").ancestors)) <= FLATTENED_DEPTH + 2


def test_runaway_nesting_is_refused():
    with pytest.raises(InputError, match="nested too deeply"):
        parse(Page("<div>x" * 150_000))


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "shift_jis"])
@pytest.mark.parametrize("end", ["", "<p><template shadowrootmode=open><b>inside</b></template>"])
def test_a_large_page_parses_as_a_small_one_does(codec, end):
    items = "<li>やかん" * 31_000
    document = parse(Page(f"<meta charset={codec}><ul>{items}</ul>{end}".encode(codec)))

    assert [item.text for item in document.select("li")] == ["やかん"] * 31_000
    assert ("inside" in document.html) == bool(end)
