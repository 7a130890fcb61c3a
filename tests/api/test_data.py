import json
from pathlib import Path

import pytest

import pagegrain as pg
from pagegrain.api import page_lists

SAMPLES = Path(__file__).parent.parent / "samples"
THINGS = ["kettle", "whisk", "board", "mug", "knife", "cloth", "ladle", "sieve", "grater", "teapot"]
MENU = [{"title": f"Section {n}", "url": f"/s/{n}"} for n in range(25)]


def goods(start=0, stop=30):
    return [
        {
            "__typename": "Good",
            "title": f"{['Enamel', 'Copper', 'Wooden'][n // 10 % 3]} {THINGS[n % 10]}",
            "offer": {"price": f"${10 + n}.50", "tracking": f"t{n}"},
            "maker": {"name": f"Works no. {n % 7}"},
            "url": f"/goods/{n}",
            "image": f"/goods/{n}.jpg",
        }
        for n in range(start, stop)
    ]


def reply(records):
    return json.dumps({"menu": MENU, "search": {"total": 99, "hits": records}})


def page(shown, held):
    cards = "".join(
        f"<li><h3><a href='{one['url']}'>{one['title']}</a></h3><p class=price>{one['offer']['price']}</p>"
        f"<p class=about>{'Made to last, and easy to keep clean. ' * 6}{one['maker']['name']}</p></li>"
        for one in shown
    )
    return (
        f"<main><ul>{cards}</ul></main><script id=__NEXT_DATA__ type=application/json>{reply(held)}</script>"
    )


def test_a_reply_gives_its_main_list_and_says_where_that_stood():
    table = pg.extract(reply(goods()), "https://shop.example/api")

    assert len(table) == 30
    assert table.rows[1] == {
        "title": "Enamel whisk",
        "price": "$11.50",
        "maker_name": "Works no. 1",
        "url": "https://shop.example/goods/1",
        "image": "https://shop.example/goods/1.jpg",
    }
    assert table.confidence > 0.9
    assert list(table.notes) == [
        "The rows of the page are search.hits[] in the JSON.",
        "2 more fields of the records of the page seemed not worth a column. --all-columns keeps them all.",
    ]


def test_json_lines_keep_their_keys_flags_and_rare_fields():
    lines = [{"qty": 2, "ok": True, "kind": "a"}] * 99 + [{"qty": 3, "ok": False, "kind": "a", "why": "Late"}]

    table = pg.extract("\n".join(map(json.dumps, lines)))

    assert table.rows[-1] == {"qty": "3", "ok": "false", "kind": "a", "why": "Late"}
    assert table.notes == ()


def test_a_feed_of_one_entry_is_a_sure_table():
    table = pg.extract(
        "<rss><channel><title>News</title><item><title>Bridge opens</title>"
        "<description>&lt;p&gt;At &lt;b&gt;last&lt;/b&gt;.&lt;/p&gt;</description></item></channel></rss>"
    )

    assert table.rows == [{"title": "Bridge opens", "description": "At last."}]
    assert (table.confidence, table.notes) == (1, ())


def test_data_wins_where_the_page_shows_none_of_it():
    table = pg.extract(page([], goods()))

    assert len(table) == 30
    assert table.notes[0] == "The rows of the page are search.hits[] in the page's JSON script __NEXT_DATA__."


def test_data_wins_where_the_page_shows_a_part_and_that_part_is_region_2():
    markup = page(goods(0, 10), goods())

    table = pg.extract(markup)

    assert len(table) == 30
    assert "For the 10 of the list that it shows, use --region 2." in table.notes[0]
    assert len(pg.extract(markup, region=2)) == 10
    assert len(pg.extract(markup, like="Enamel mug")) == 30


def test_a_record_that_names_two_goods_is_taken_for_the_earlier_one():
    held = [
        one | {"title": f"Kettle of type {10 + n}", "offer": {"price": "$9"}} for n, one in enumerate(goods())
    ]
    later = ", ".join(one["title"] for one in held[20:])
    markup = page(held[:10], held).replace("Made to last", f"See also {later}. Made to last")
    markup = markup.replace('"total": 99', f'"total": 99, "token": "{"x" * 20_000}"')

    assert len(pg.extract(markup)) == 30


def test_data_wins_where_the_page_shows_only_names():
    held = [one | {f"fact_{key}": f"Fact {key} of {one['title']}" for key in "abcdefgh"} for one in goods()]
    names = "".join(f"<li><a href='{one['url']}'>{one['title']}</a></li>" for one in held)

    table = pg.extract(f"<main><h1>Goods</h1><ul>{names}</ul></main><script>a = {reply(held)}</script>")

    assert table.rows[0]["fact_a"] == "Fact a of Enamel kettle"


def test_a_whole_visible_list_wins_and_its_data_is_not_even_parsed(monkeypatch):
    markup = page(goods(), goods())
    assert [(len(one), "maker_name" in one.columns) for one in pg.extract_all(markup)[:2]] == [
        (30, False),
        (30, True),
    ]
    monkeypatch.delattr(page_lists.PageLists, "_ranked")

    table = pg.extract(markup)

    assert "Made to last" in str(table.rows[0])
    assert table.notes == ()


def test_a_reply_that_wraps_html_gives_the_list_in_that():
    def wrapped(records):
        return json.dumps({"more": True, "html": page(records, []).partition("<script")[0]})

    table = pg.extract(wrapped(goods(0, 10)))

    assert table.rows[2]["title"] == "Enamel board"
    assert table.wrapper.apply(wrapped(goods(10, 15))).rows[0]["title"] == "Copper kettle"


def test_fields_are_found_by_meaning_key_or_path_and_never_invented():
    table = pg.extract(reply(goods()), fields=["name", "cost", "offer.tracking", "photo", "salary"])

    assert table.rows[0] == {
        "name": "Enamel kettle",
        "cost": "$10.50",
        "offer.tracking": "t0",
        "photo": "/goods/0.jpg",
        "salary": None,
    }


def test_an_example_or_a_text_chooses_another_list():
    assert pg.extract(reply(goods()), example={"part": "Section 3"}).rows[4] == {"part": "Section 4"}
    assert len(pg.extract(page(goods(), goods()), like="Section 7")) == 25


def test_an_example_may_be_copied_with_its_tags():
    posts = json.dumps([{"body": f"<p>Tea &amp; cake for {n}</p>", "id": n} for n in range(3)])

    table = pg.extract(posts, example={"text": "<p>Tea &amp; cake for 1</p>"})

    assert table.rows[2] == {"text": "Tea & cake for 2"}


def test_all_columns_keeps_what_is_for_programs():
    row = pg.extract(reply(goods()), all_columns=True).rows[0]

    assert (row["typename"], row["tracking"], row["title"]) == ("Good", "t0", "Enamel kettle")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ('{"error": "No such key"}', {}, "no objects in an array or a map. It says error: 'No such key'"),
        ("<feed></feed>", {}, "a feed with no entries"),
        (reply(goods()), {"records": "li"}, "a CSS selector finds nothing"),
        (reply(goods()), {"css": {"a": "b"}}, "a CSS selector finds nothing"),
        (reply(goods()), {"like": "Toaster"}, "No record has 'Toaster'"),
        (reply(goods()), {"region": 9}, "no region 9"),
    ],
    ids=range(6),
)
def test_what_cannot_be_had_of_data_is_said(content, options, message):
    with pytest.raises(pg.PagegrainError, match=message):
        pg.extract(content, **options)


@pytest.mark.parametrize("make", [reply, lambda records: page([], records)], ids=["reply", "page"])
def test_a_saved_wrapper_reads_a_further_a_last_and_an_empty_page(make):
    table = pg.extract(make(goods()))
    wrapper = pg.Wrapper.from_json(table.wrapper.rename({"title": "name"}).to_json())

    further = wrapper.apply(make(goods(5, 20)))

    assert further.rows == table.rename({"title": "name"}).rows[5:20]
    assert further.notes == ()
    assert wrapper.apply(make(goods(5, 6))).rows == further.rows[:1]
    assert wrapper.apply(make([])).rows == []


def test_a_wrapper_tells_of_gone_and_new_fields_and_learns_from_several_pages():
    changed = [{"weight": f"{n} kg"} | one | {"url": None} for n, one in enumerate(goods())]

    gone, new = pg.learn(reply(goods())).apply(reply(changed)).notes

    assert gone.endswith("left empty: url.")
    assert "'weight'" in new
    assert {"url", "weight"} <= set(pg.learn(reply(goods()), reply(changed)).columns)


def test_a_wrapper_refuses_other_data_and_the_other_kind_of_page():
    visible = page(goods(), []).partition("<script")[0]

    for learned, other in [
        (reply(goods()), json.dumps(MENU)),
        (reply(goods()), visible),
        (visible, reply(goods())),
    ]:
        with pytest.raises(pg.WrapperMismatchError):
            pg.learn(learned).apply(other)


def test_the_stored_sample_is_still_read():
    wrapper = pg.Wrapper.load(SAMPLES / "wrapper-2-data.json")

    assert wrapper.apply(reply(goods())).rows[3] == {"title": "Enamel mug", "price": "$13.50"}


def test_a_damaged_wrapper_is_refused_with_its_place():
    text = (SAMPLES / "wrapper-2-data.json").read_text("utf-8")

    with pytest.raises(pg.InputError, match=r"columns\[1\].fields\[0\].path\[0\] must be a text"):
        pg.Wrapper.from_json(text.replace('["offer", "price"]', '[null, "price"]'))
