import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pagegrain.errors import InputError, PagegrainError
from pagegrain.records.data.documents import embedded_documents, whole_document
from pagegrain.records.data.formats.literals import literals_in
from pagegrain.sources.loading import load
from pagegrain.sources.markup import parse

PAIR = [{"name": "Kettle", "price": 24}, {"name": "Whisk", "price": 6.5}]
TEXT = json.dumps(PAIR)
RSS = """<?xml version="1.0" encoding="ISO-8859-1"?>
<rss version="2.0"><channel><title>Town news</title>
<item><title>Caf\xe9 &amp; bar&nbsp;opens</title><link>https://example.org/1?a=1&b=2</link>
  <dc:creator>Desk</dc:creator><category>Food</category><category>Town</category>
  <content:encoded><![CDATA[<p>Tea &amp; cake</p>]]></content:encoded>
  <enclosure url="https://example.org/1.mp3" length="9" type="audio/mpeg"/></item>
</channel></rss><!-- cached --> served in 0.1 s"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Log</title><entry>
<title>One</title><link rel="replies" href="/1#c"/><link href="/1"/><author><name>Desk</name></author>
<category term="news"/><content type="xhtml"><div><p>a &lt; b</p></div></content></entry></feed>"""
NUXT = '[["ShallowReactive",1],{"all":2,"none":-1},[3,6],{"name":4,"price":5},"Kettle",24,["Ref",7],{"name":8,"price":9},"Whisk",6.5]'  # noqa: E501
NUXT_2 = 'window.__NUXT__=(function(a,b,c){b.name="Whisk";b.price=6.5;c[0]={name:a,price:24};c[1]=b;return {all:c}}("Kettle",{},Array(2)));'  # noqa: E501
STREAM = (
    '1:I[7,["a.js"],"Shop"]\n:HL["/a.css","style"]\n2:T5,Café3:{"name":"$2","price":"$$4","old":"$undefined"}\n'
    '0:["$","$L1",null,{"all":["$3",{"name":"$0:props:best","day":"$D2026-05-09"}],"best":"Tea"}]\n'
)


def whole(content):
    return whole_document(load(content)).value


def embedded(markup):
    return [(one.origin, one.name, one.value) for one in embedded_documents(parse(load(markup)))]


def pushed(stream):
    return "".join(
        f"<script>self.__next_f.push({json.dumps([1, stream[start : start + 40]])})</script>"
        for start in range(0, len(stream), 40)
    )


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        "\r\n".join(map(json.dumps, PAIR)) + "\r\n\r\n",
        f"```json\n{TEXT}\n```\n",
        f"// saved on Monday\n{TEXT}",
        f"/**/ jQuery1_2({TEXT});",
        f")]}}',\n{TEXT}",
    ],
)
def test_json_is_read_however_it_is_sent(content):
    assert whole(content) == PAIR


def test_an_rss_entry_is_an_object_despite_the_usual_slips():
    assert whole(RSS.encode("latin-1")) == [
        {
            "title": "Café & bar\xa0opens",
            "link": "https://example.org/1?a=1&b=2",
            "creator": "Desk",
            "category": ["Food", "Town"],
            "content": "<p>Tea &amp; cake</p>",
            "enclosure": "https://example.org/1.mp3",
        }
    ]


def test_an_atom_entry_keeps_its_own_link_apart():
    assert whole(ATOM) == [
        {
            "title": "One",
            "replies_link": "/1#c",
            "link": "/1",
            "author": {"name": "Desk"},
            "category": "news",
            "content": "<div><p>a &lt; b</p></div>",
        }
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT[:-9], "cut short"),
        ('{"a": 1}\n{"a": oops}', "not JSON at line 2, column 7"),
        ("[" * 201 + "]" * 201, "more than 200 levels"),
        ('{"a":' * 100_000, "more than 200 levels"),
        ("[" + "1," * 5_000_000 + "1]", "more than 5,000,000"),
        ('{"a": ' + "9" * 5000 + "}", "thousands of digits"),
        (ATOM[:-20], "damaged or cut short at line 3"),
        ("<rss>" + "<a>" * 300, "more than 200 levels"),
        ('<!DOCTYPE rss [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><rss>&b;</rss>', "declares XML entities"),
    ],
    ids=lambda value: value[:20],
)
def test_data_that_cannot_be_read_is_refused_with_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        whole(content)


@pytest.mark.parametrize(
    ("script", "name", "value"),
    [
        (f"window.STATE = {TEXT};", "STATE", PAIR),
        (f"window['STATE']=JSON.parse({json.dumps(TEXT)})", "STATE", PAIR),
        ("var a = JSON.parse('[{\\x22b\\x22:\\x22it\\'s\\x22}]')", "a", [{"b": "it's"}]),
        ("a = JSON.parse(decodeURIComponent('%7B%22b%22%3A1%7D'))", "a", {"b": 1}),
        (f"const all = '{TEXT}';", "all", PAIR),
        (
            "a = [ // two\n{b: 'x' + `y`, 'c': .5,}, /* , */ {b: !0, c: -0x10},]",
            "a",
            [{"b": "xy", "c": 0.5}, {"b": True, "c": -16}],
        ),
        (
            'a = {"b": undefined, c: f(1, "}"), d() { return [1] }, e: 2 * 3, f: new Date("2026")}',
            "a",
            {"b": None, "c": None, "e": None, "f": "2026"},
        ),
        ("a = {b: function (x) { x; }, c: '\\ud83d\\ude00'}", "a", {"b": None, "c": "😀"}),
        (NUXT_2, "__NUXT__", {"all": PAIR}),
    ],
)
def test_a_script_gives_its_literals_and_nothing_that_needs_running(script, name, value):
    assert embedded(f"<script>{script}</script>") == [("variable", name, value)]


def test_an_array_that_breaks_off_is_not_given_in_part():
    assert [value for *_, value in literals_in("a = [{b: 1}, {b: 2}, {b: ") if isinstance(value, list)] == []


def test_what_is_written_in_many_places_is_one_array():
    texts = list(map(json.dumps, PAIR))
    markup = "".join(
        f"<script type='application/ld+json'>//<![CDATA[\n{text}\n//]]></script>"
        f"<script>shop.add({text})</script><p data-item='{text}' title='[1] A'>"
        for text in texts
    )

    assert embedded(markup) == [
        ("json-ld", "", PAIR),
        ("call", "shop.add", PAIR),
        ("attribute", "data-item", PAIR),
    ]


def test_nuxts_flat_array_is_built_up():
    assert embedded(f"<script type=application/json id=__NUXT_DATA__>{NUXT}</script>") == [
        ("script", "__NUXT_DATA__", {"all": PAIR, "none": None})
    ]


def test_a_stream_is_joined_from_its_chunks_and_its_references_resolved():
    cafe = {"name": "Café", "price": "$4", "old": None}

    assert embedded(pushed(STREAM)) == [
        ("stream", "", [cafe, {"all": [cafe, {"name": "Tea", "day": "2026-05-09"}], "best": "Tea"}])
    ]


def test_apollos_references_lead_to_their_entities_even_in_a_circle():
    cache = whole(
        json.dumps(
            {
                "ROOT_QUERY": {"all": [{"__ref": "Item:1"}]},
                "Item:1": {"name": "Kettle", "maker": {"type": "id", "id": "Maker:1", "generated": False}},
                "Maker:1": {"name": "Arden", "items": {"__refs": ["Item:1"]}},
            }
        )
    )

    assert cache["ROOT_QUERY"]["all"][0]["maker"]["items"][0] is cache["Item:1"]


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@given(JSON_VALUES)
@settings(deadline=None, max_examples=60, derandomize=True)
def test_a_literal_is_read_as_json_reads_it(value):
    assert list(literals_in(f"a = {{b: {json.dumps(value)}}}")) == [("a", False, {"b": value})]


@pytest.mark.parametrize(
    "sample",
    [TEXT, RSS, ATOM, NUXT, f"<script>{NUXT}</script>", f"<script>{NUXT_2}</script>", STREAM],
    ids=range(7),
)
def test_damaged_data_gives_a_result_or_our_own_error(sample):
    chance = random.Random(1)
    for _ in range(300):
        damaged = list(sample)
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(damaged))
            damaged[start : start + chance.randint(0, 3)] = chance.choice([*"[]{}\"'$:,0139<>\\&", "[]", ""])
        text = "".join(damaged)
        try:
            page = load(pushed(text) if sample is STREAM else text)
            documents = [one] if (one := whole_document(page)) else embedded_documents(parse(page))
        except PagegrainError:
            continue
        assert all(str(document) for document in documents)
