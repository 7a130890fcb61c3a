"""What holds for every page, tried on generated lists and on mangled copies of them."""

import gc
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support.tables import cells

import pagegrain as pg
from pagegrain.columns.place import Place

# Each is what opens a list, one record, and what closes the list.
LAYOUTS = [
    ("<ul>", '<li><h3>{}</h3><p class="maker">{}</p><p class="price">{}</p></li>', "</ul>"),
    ("<div>", "<div><div><b>{}</b></div><div>{}</div><div>{}</div></div>", "</div>"),
    ("<table><tr><th>Item<th>Maker<th>Price</tr>", "<tr><td>{}</td><td>{}</td><td>{}</td></tr>", "</table>"),
    ("<dl>", "<dt>{}</dt><dd><i>{}</i> <b>{}</b></dd>", "</dl>"),
    ("<section>", "<h3>{}</h3><p>{}</p><div>{}</div>", "</section>"),
    ("<div>", "<b>{}</b> <i>{}</i> <tt>{}</tt><br>", "</div>"),
    ("<div>", "<article><h2>{}</h2><p><b>Maker:</b> {}</p><p><b>Price:</b> {}</p></article>", "</div>"),
]
MENU = '<nav><a href="/">Home</a> <a href="/new">New</a> <a href="/help">Help</a></nav>'
DATED = '<time datetime="2024-05-{0}">2024-05-{0}</time>'
DEBRIS = [
    *["<table>", "</table>", "<tr>", "<td rowspan=0>", "<td colspan=-3>", "<th colspan=²>", "<td rowspan=9>"],
    *["<pre>", "<br>", "<hr>", "<dt>", "<dd>", "<li>", "</div>", "<div>", "<h2>", "<b>", "<svg>", "<select>"],
    *['<a href="http://[">', '<img srcset=",">', '<base href="//[">', "<p hidden>", "<time datetime>"],
    *["<!--", "<", "\0", "\n", ":", "&nbsp;", "<template>", "<plaintext>", "<frameset>"],
]
PARTS = [
    *["<p>{}</p>", '<p class="note">{}</p>', "<b>{}</b> ", "{}<br>", "<h4>{}</h4>", "<p><b>Size:</b> {}</p>"],
    *["<ul><li>{0}<li>{0}</ul>", '<a href="/{0}">{0}</a> ', "<table><tr><td rowspan=3>{}</table>"],
]

words = st.text("abcdefghiklmnoprstuéжλ", min_size=4, max_size=8).map(str.capitalize)
records = st.lists(
    st.tuples(words, words, st.integers(1, 9999).map("${}.50".format)).map(list),
    min_size=3,
    max_size=12,
    unique_by=(lambda record: record[0], lambda record: record[1], lambda record: record[2]),
)


def page_of(layout, rows, menu=""):
    start, record, end = layout
    return menu + start + "".join(record.format(*row) for row in rows) + end


def mangle(draw, markup):
    """Drop, double and interrupt some of the tags, and leave the text as it is."""
    parts = re.split(r"(<[^>]*>)", markup)
    for _ in range(draw(st.integers(0, 5))):
        tag = 2 * draw(st.integers(0, len(parts) // 2 - 1)) + 1
        parts[tag] = draw(st.sampled_from(["", parts[tag] * 2, *[parts[tag] + bit for bit in DEBRIS]]))
    return "".join(parts)


@st.composite
def mangled_pages(draw):
    return mangle(draw, page_of(draw(st.sampled_from(LAYOUTS)), draw(records), MENU))


def texts(row):
    return [text for cell in row if cell for text in ([cell] if isinstance(cell, str) else cell)]


@given(st.sampled_from(LAYOUTS), records, st.sampled_from(["", MENU]))
def test_a_generated_list_comes_back_whole(layout, rows, menu):
    assert cells(pg.extract(page_of(layout, rows, menu))) == rows


@settings(max_examples=200)
@given(mangled_pages(), st.integers(0, 200))
def test_a_mangled_page_gives_well_formed_tables_or_one_of_our_errors(page, lost):
    try:
        tables = pg.extract_all(page.encode()[: -lost or None], "https://shop.example/")
    except pg.PagegrainError:
        return
    for table in tables:
        assert 0 <= table.confidence <= 1
        assert all(list(row) == list(table.columns) for row in table.rows)
        assert all(any(row[column] for row in table.rows) for column in table.columns)


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=6), min_size=3, max_size=8))
def test_no_cell_holds_text_that_its_record_lacks(ragged):
    # Each value says which record and which of its parts it is.
    page = "".join(
        f'<article class="record"><h3>r{record}title</h3>'
        + "".join(part.format(f"r{record}part{n}") for n, part in enumerate(parts))
        + "</article>"
        for record, parts in enumerate(ragged)
    )

    rows = cells(pg.extract(page, records="article"))

    owners = [set(re.findall(r"r(\d+)(?:title|part)", " ".join(texts(row)))) for row in rows]
    assert owners == [{str(record)} for record in range(len(ragged))]
    assert all(
        word in page for row in rows for text in texts(row) for word in re.findall(r"r\d+[a-z]+\d?", text)
    )


@settings(max_examples=200)
@given(mangled_pages())
@example("<ul><li><h3>: Awl</h3><p>$4<li><h3>Rasp</h3><p>$9<li><h3>Vice</h3><p>$38</ul>")
def test_a_wrapper_gives_on_its_own_page_what_extract_gave(page):
    for table in pg.extract_all(page)[:1]:
        wrapper = pg.Wrapper.from_json(table.wrapper.to_json())

        assert wrapper.apply(page).rows == table.rows


@pytest.mark.parametrize("layout", LAYOUTS)
def test_reading_a_page_leaves_nothing_that_the_collector_cannot_free(layout):
    """Compiled, some classes are hidden from it, so a cycle through one of them would never be freed."""
    rows = [[f"<a href='/{n}'>Kettle {n}</a>", f"Maker {n % 3}", DATED.format(n + 10)] for n in range(12)]

    def places():
        while gc.collect():
            pass
        return sum(isinstance(one, Place) for one in gc.get_objects())

    before = places()
    assert len(pg.extract(page_of(layout, rows, MENU)).rows) == 12

    assert places() <= before
