import json
import pickle
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.shelf import FIRST, SECOND, each, framed, grid

import pagegrain as pg

SAMPLE = Path(__file__).parents[1] / "samples" / "wrapper-1.json"
RICH_CARD = (
    '<div class="product"><img src="{url}.jpg"><h3><a href="{url}">{title}</a></h3>'
    '<p><b>Maker:</b> {maker}</p><p class="price">{price}</p><ul class="tags">{tags}</ul></div>'
)


def tags_of(item):
    return ["gifts", "classic", "new", "sturdy"][len(item["title"]) % 3 :]


def rich(items):
    """The sample was learned from `rich(FIRST)`. Later releases must read it, so neither may change."""
    items = [item | {"tags": "".join(f"<li>{word}</li>" for word in tags_of(item))} for item in items]
    return framed(f"<h2>Old</h2>{grid(items[:2], RICH_CARD)}<h2>New</h2>{grid(items[2:], RICH_CARD)}")


def tabled(items):
    row = "<tr><td>{title}</td><td>{maker}</td><td>{price}</td></tr>"
    return framed(f"<table><tr><th>Name</th><th>Maker</th><th>Price</th></tr>{each(row, items)}</table>")


def termed(items):
    return framed(f"<dl>{each('<dt>{title}</dt><dd>{maker}<br>{price}</dd>', items)}</dl>")


def edited(edit, page=None):
    document = json.loads(pg.learn(page or framed(grid(FIRST))).to_json())
    edit(document)
    return pg.Wrapper.from_json(json.dumps(document))


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_wrapper_of_each_version_still_reads_its_template(version):
    sample = SAMPLE.with_name(f"wrapper-{version}.json")
    wrapper = pg.Wrapper.from_json(pg.Wrapper.load(sample).to_json())
    wanted = [
        {
            "group": group,
            "image": f"{item['url']}.jpg",
            "title": item["title"],
            "url": item["url"],
            "Maker": item["maker"],
            "price": item["price"],
            "tags": tags_of(item),
        }
        for item, group in zip(SECOND, ["Old", "Old", "New", "New"], strict=True)
    ]

    table = wrapper.apply(rich(SECOND))
    healed = wrapper.apply(rich(SECOND).replace('class="', 'class="new-'))

    assert json.loads(wrapper.to_json()) == json.loads(sample.read_text("utf-8"))
    assert json.loads(wrapper.to_json())["version"] == version
    assert (table.rows, table.healed, table.notes) == (wanted, False, ())
    assert (healed.rows, healed.healed) == (wanted, True)


def test_a_wrapper_survives_a_file_and_a_pickle(tmp_path):
    wrapper = pg.learn(rich(FIRST))
    wrapper.save(tmp_path / "shop.json")

    for copy in (pg.Wrapper.load(tmp_path / "shop.json"), pickle.loads(pickle.dumps(wrapper))):
        assert copy.apply(rich(SECOND)).rows == wrapper.apply(rich(SECOND)).rows
        assert copy.to_json() == wrapper.to_json()


PARTS = [
    "<h3>{}</h3>",
    '<a href="/{0}">{0}</a>',
    '<p class="note">{}</p>',
    "<p>{}</p>",
    "<span>{}</span>",
    "<p><b>Size:</b> {}</p>",
    "<ul><li>{0}</li><li>{0} too</li></ul>",
    '<img src="/{0}.png" alt="{0}">',
    "{}<br>",
    '<div class="a b"><i>{}</i> and more</div>',
]
values = st.none() | st.text('abé漢 019$.,"\\', min_size=1, max_size=12).map(lambda text: f"x{text}")


@st.composite
def pages(draw):
    parts = draw(st.lists(st.sampled_from(PARTS), min_size=1, max_size=5))
    records = draw(st.lists(st.tuples(*[values] * len(parts)), min_size=3, max_size=6))
    fields = ["".join(part.format(v) for part, v in zip(parts, one, strict=True) if v) for one in records]
    return framed(
        "<ol>" + "".join(f"<li><h2>No. {n}</h2>{one}</li>" for n, one in enumerate(fields)) + "</ol>"
    )


@settings(max_examples=60)
@given(pages())
def test_a_saved_wrapper_gives_on_its_own_page_what_extract_gave(page):
    table = pg.extract(page, like="No. 1")

    loaded = pg.Wrapper.from_json(table.wrapper.to_json())
    again = loaded.apply(page)

    assert (again.rows, again.healed) == (table.rows, False)
    assert loaded.to_json() == table.wrapper.to_json()


@pytest.mark.parametrize("redesign", ["", "new-"], ids=["as it was", "redesigned"])
def test_columns_can_be_renamed_dropped_and_reordered(redesign):
    def edit(document):
        title, _, _, price = document["columns"]
        document["columns"] = [price | {"name": "Preis €"}, title]

    table = edited(edit).apply(framed(grid(SECOND)).replace('class="', f'class="{redesign}'))

    assert table.columns == ["Preis €", "title"]
    assert [list(row.items()) for row in table] == [
        [("Preis €", item["price"]), ("title", item["title"])] for item in SECOND
    ]
    assert len(table.notes) == bool(redesign)  # A dropped column is not news.


def test_a_kept_column_does_not_heal_into_a_dropped_one():
    def keep_maker(document):
        document["columns"] = [one for one in document["columns"] if one["name"] == "Maker"]

    redesigned = tabled(SECOND).replace("<table>", "<div><table>")

    assert edited(keep_maker, tabled(FIRST)).apply(redesigned).rows == [{"Maker": a["maker"]} for a in SECOND]


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (lambda one: one.pop("selector"), 'it lacks "selector"'),
        (lambda one: one.update(selector="div >"), "selector is not a CSS selector"),
        (lambda one: one.update(columns=[]), "columns is empty"),
        (lambda one: one["columns"][2].update(name="title"), r"columns\[2\].name is empty or the name of an"),
        (lambda one: one["columns"][1].update(name=7), r"columns\[1\].name must be a text"),
        (
            lambda one: one["columns"][0].update(fields=[99]),
            r"columns\[0\].fields\[0\] is not one of the fields",
        ),
        (lambda one: one["columns"][1].update(pattern="("), r"columns\[1\].pattern is not a regular"),
        (lambda one: one["fields"][1]["keys"][0].pop(), r"fields\[1\].keys\[0\] must have 8 items"),
        (lambda one: one["fields"][1].update(field=0), r"fields\[1\].field is the number of an earlier"),
        (lambda one: one["places"][1].update({"in": 50}), r"places\[1\].in is not an earlier place"),
        (lambda one: one.update(cut="sliced"), "cut must be one of: node"),
        (lambda one: one.update(cut="deep", kinds=[]), "kinds is empty"),
        (lambda one: one.update(version=3), "format version 3.*Upgrade pagegrain"),
        (lambda one: one.update(format="other"), "is not a pagegrain wrapper"),
    ],
)
def test_a_broken_or_newer_file_is_an_error_that_names_the_place(edit, place):
    with pytest.raises(pg.InputError, match=place):
        edited(edit)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{\n  "format": "pagegrain wrapper",\n}', r"shop\.json.*not JSON at line [23]"),
        (b"", r"shop\.json.*not JSON at line 1"),
        (b'{"name": "caf\xe9"}', "not JSON in UTF-8"),
        (b"[" * 100_000, "not JSON"),
        (None, r"Could not read .*shop\.json"),
    ],
    ids=["comma", "empty", "latin", "deep", "missing"],
)
def test_a_file_that_is_not_json_is_named(tmp_path, content, message):
    if content is not None:
        (tmp_path / "shop.json").write_bytes(content)

    with pytest.raises(pg.InputError, match=message):
        pg.Wrapper.load(tmp_path / "shop.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_loads(tmp_path, encoding):
    (tmp_path / "shop.json").write_text(pg.learn(grid(FIRST)).to_json(), encoding, newline="\r\n")

    assert pg.Wrapper.load(tmp_path / "shop.json").apply(grid(SECOND)).rows == SECOND


def spots(value):
    """Each container in a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from spots(value[key])


TEMPLATES = [(pg.learn(page(FIRST)).to_json(), page(SECOND)) for page in (rich, tabled, termed)]
TEMPLATES.append((SAMPLE.read_text("utf-8"), rich(SECOND)))
WORDS = ["", " ", "@", "@href", "tr", "li", "#text", "*", "a'\"b", "body", "html", "head", "p, li", "\ud800"]
WORDS += ["run", "deep", "line", "paragraph", "selected", "listed", "label", "pair", "blend", "h2.", "00"]
replacements = st.sampled_from(
    [None, True, False, -1, 0, 1, 2, 3, 5, 10**30, 0.5, [], {}, [0], {"1": 1}, *WORDS]
)
KEYS = ["grain", "position", "separator", "by_column", "crowded", "prose", "label", "list", "header_row"]
KEYS += ["column", "repeated", "revealed", "joins", "term", "captions", "pattern", "selectors", "splits"]


@settings(max_examples=250)
@given(st.sampled_from(TEMPLATES), st.data())
def test_no_damage_to_a_file_gives_anything_but_a_clear_error(template, data):
    text, page = template
    document = json.loads(text)
    for _ in range(data.draw(st.integers(1, 2))):
        holder, key = data.draw(st.sampled_from(list(spots(document))))
        alike = WORDS if isinstance(holder[key], str) else range(9) if type(holder[key]) is int else [[], {}]
        change = data.draw(st.sampled_from(["remove", "replace", "replace by its like", "add"]))
        if change == "remove":
            del holder[key]
        elif change == "add" and isinstance(holder, dict):
            holder[data.draw(st.sampled_from(KEYS))] = json.loads(json.dumps(data.draw(replacements)))
        else:
            value = data.draw(replacements if change == "replace" else st.sampled_from(alike))
            holder[key] = json.loads(json.dumps(value))

    try:
        wrapper = pg.Wrapper.from_json(json.dumps(document))
    except pg.InputError:
        return
    assert pg.Wrapper.from_json(wrapper.to_json().encode()).columns == wrapper.columns
    for html in (page, page.replace('class="', 'class="new-')):
        with suppress(pg.PagegrainError):
            assert all(list(row) == wrapper.columns for row in wrapper.apply(html))
    for html in (None, page):
        with suppress(pg.PagegrainError):
            wrapper.selectors(html)


def test_a_currency_that_version_1_did_not_know_keeps_its_own_column():
    dish = '<li><h3>{}</h3><p><span class="c">OMR</span> <span class="a">{}</span></p>'.format
    page = f"<ul>{dish('Mint tea', '0.400')}{dish('Rice', '1.100')}{dish('Halwa', '2.250')}</ul>"

    table = pg.Wrapper.load(SAMPLE.with_name("wrapper-1-rials.json")).apply(page)

    assert [list(row.values())[-1] for row in table.rows] == ["0.400", "1.100", "2.250"]
