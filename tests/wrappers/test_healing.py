import re
from zlib import crc32

import pytest
from support.shelf import CARD, FIRST, SECOND, bare, each, framed, grid

import pagegrain as pg

frames = pytest.mark.parametrize("frame", [framed, bare])
TITLE = '<h3><a href="{url}">{title}</a></h3>'
MAKER, PRICE = '<p class="maker">{maker}</p>', '<p class="price">{price}</p>'


def renamed(html):
    return re.sub(r'class="([^"]*)"', lambda match: f'class="x{crc32(match[1].encode()):08x}"', html)


def card(*parts):
    return f'<div class="product">{"".join(parts)}</div>'


REDESIGNS = {
    "all classes renamed": renamed,
    "the box renamed": lambda html: html.replace('"products"', '"shelf"'),
    "the records renamed": lambda html: html.replace('"product"', '"tile"'),
    "one field renamed": lambda html: html.replace('"maker"', '"brand"'),
    "two fields renamed": lambda html: html.replace('"maker"', '"brand"').replace('"price"', '"cost"'),
    "classes exchanged": lambda html: re.sub(
        '"(maker|price)"', lambda match: '"price"' if match[1] == "maker" else '"maker"', html
    ),
    "a box around the list": lambda html: re.sub(
        r'(?s)<div class="products">.*</div>', r"<section>\g<0></section>", html
    ),
    "a box around each record": lambda html: re.sub(
        r'<div class="product">.*?</div>', r'<div class="cell">\g<0></div>', html
    ),
    "a box around the fields": lambda html: re.sub(
        r'<p class="maker">.*?</p><p class="price">.*?</p>', r'<div class="facts">\g<0></div>', html
    ),
    "other tags": lambda html: html.replace("h3>", "h2>").replace('<p class="m', '<p data-x class="m'),
    "all at once": lambda html: renamed(
        re.sub(r'<div class="product">(.*?)</div>', r'<li class="a"><div class="b">\1</div></li>', html)
    ).replace("h3>", "h4>"),
}


@frames
@pytest.mark.parametrize("redesign", REDESIGNS.values(), ids=REDESIGNS)
def test_a_redesigned_page_gives_the_same_columns(frame, redesign, tmp_path):
    table = pg.learn(frame(grid(FIRST))).apply(redesign(frame(grid(SECOND), "Tools")))

    assert table.rows == SECOND
    assert table.healed
    assert ["markup of" in note and "has changed" in note for note in table.notes] == [True]

    table.wrapper.save(tmp_path / "healed.json")
    again = pg.Wrapper.load(tmp_path / "healed.json").apply(redesign(frame(grid(FIRST))))
    assert (again.rows, again.healed, again.notes) == (FIRST, False, ())


@frames
@pytest.mark.parametrize("redesign", [str, renamed])
@pytest.mark.parametrize(
    "parts", [(TITLE, PRICE, MAKER), (PRICE, TITLE, MAKER), (MAKER, PRICE, TITLE)], ids=range(3)
)
def test_swapped_fields_keep_their_columns(frame, redesign, parts):
    table = pg.learn(frame(grid(FIRST))).apply(redesign(frame(grid(SECOND, card(*parts)))))

    assert table.rows == SECOND


@frames
@pytest.mark.parametrize("redesign", [str, renamed])
def test_an_inserted_field_shifts_nothing_and_is_reported(frame, redesign):
    items = [item | {"left": n + 2} for n, item in enumerate(SECOND)]
    inserted = card(TITLE, '<p class="stock">{left} in stock</p>', MAKER, PRICE)

    table = pg.learn(frame(grid(FIRST))).apply(redesign(frame(grid(items, inserted))))

    assert table.rows == SECOND
    assert "'2 in stock'" in table.notes[-1]


def plain(items, *order, tag="p"):
    fields = "".join(f"<{tag}>{{{name}}}</{tag}>" for name in order)
    return f"<ul>{each(f'<li><h3>{{title}}</h3>{fields}</li>', items)}</ul>"


def table_of(items, *order, header=True):
    names = "<tr>" + "".join(f"<th>{name.title()}</th>" for name in order) + "</tr>"
    row = "<tr>" + "".join(f"<td>{{{name}}}</td>" for name in order) + "</tr>"
    return f"<table>{names if header else ''}{each(row, items)}</table>"


def cells(table):
    return [list(row.values()) for row in table.rows]


WANTED = [[item["title"], item["maker"], item["price"]] for item in SECOND]
CODED = [item | {"code": f"KS-{107 * n + 1000}"} for n, item in enumerate(SECOND)]


@frames
@pytest.mark.parametrize(
    "order", [("price", "maker"), ("code", "maker", "price"), ("maker", "code", "price")]
)
def test_classless_fields_are_known_by_their_values(frame, order):
    table = pg.learn(frame(plain(FIRST, "maker", "price"))).apply(frame(plain(CODED, *order)))

    assert cells(table) == WANTED
    assert table.notes


@frames
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize(
    "order", [("title", "price", "maker"), ("price", "title", "maker"), ("code", "title", "maker", "price")]
)
def test_table_columns_may_move(frame, header, order):
    wrapper = pg.learn(frame(table_of(FIRST, "title", "maker", "price", header=header)))

    table = wrapper.apply(frame(table_of(CODED, *order, header=header)))

    assert (cells(table), table.columns, table.healed) == (WANTED, wrapper.columns, True)


@frames
@pytest.mark.parametrize("count", [4, 1])
def test_like_columns_follow_their_headers(frame, count):
    wrapper = pg.learn(frame(table_of(FIRST, "title", "maker", "price")))

    table = wrapper.apply(frame(table_of(SECOND[:count], "maker", "title", "price")))

    assert (cells(table), table.healed) == (WANTED[:count], True)


@frames
def test_a_column_under_a_new_header_is_not_taken_in_silence(frame):
    wrapper = pg.learn(frame(table_of(FIRST, "title", "maker", "price")))

    table = wrapper.apply(frame(table_of(SECOND, "title", "maker", "price").replace("Price", "Postage")))

    assert "Postage" in " ".join(table.notes)


@frames
def test_labelled_fields_follow_their_labels(frame):
    def page(items, *order):
        fields = "".join(f"<p><b>{name.title()}:</b> {{{name}}}</p>" for name in order)
        return frame(grid(items, card(TITLE, fields)))

    table = pg.learn(page(FIRST, "maker", "price")).apply(renamed(page(SECOND, "price", "maker")))

    assert [(row["Maker"], row["Price"]) for row in table.rows] == [(a["maker"], a["price"]) for a in SECOND]


def test_like_fields_that_cannot_be_told_apart_are_named_in_a_warning():
    def page(items):
        return framed(grid(items, card(TITLE, PRICE, '<p class="postage">{postage}</p>')))

    def posted(items):
        return [item | {"postage": f"${len(item['title'])}.{len(items)}0"} for item in items]

    table = pg.learn(page(posted(FIRST))).apply(renamed(page(posted(SECOND))))

    assert [row["price"] for row in table.rows] == [item["price"] for item in SECOND]
    assert f"by their order alone: {', '.join(table.columns[2:])}." in table.notes[-1]


@frames
def test_a_field_lost_in_a_redesign_is_reported_and_takes_no_other_values(frame):
    table = pg.learn(frame(grid(FIRST))).apply(renamed(frame(grid(SECOND, card(TITLE, PRICE)))))

    assert table.rows == [item | {"maker": None} for item in SECOND]
    assert table.notes[-1].endswith("left empty: maker.")
    assert pg.Wrapper.from_json(table.wrapper.to_json()).columns == list(FIRST[0])


def test_an_occasional_field_outlasts_healing_on_a_page_without_it():
    def page(items, offers):
        offered = CARD.replace("</div>", '<span class="offer">Save {price}</span></div>')
        return framed(
            f'<div class="products">{each(offered, items[:offers])}{each(CARD, items[offers:])}</div>'
        )

    def moved(html):
        return html.replace('"products"', '"shelf"')

    table = pg.learn(page(FIRST, 2)).apply(moved(page(SECOND, 0)))

    assert table.wrapper.apply(moved(page(SECOND, 2))).rows[0]["discount"] == "Save $61.00"


def test_a_redesigned_page_with_one_record_never_passes_for_empty():
    wrapper = pg.learn(framed(grid(FIRST)))

    for redesign in REDESIGNS.values():
        try:
            table = wrapper.apply(redesign(framed(grid(SECOND[:1]))))
        except pg.WrapperMismatchError:
            continue
        assert table.rows == SECOND[:1] or (table.rows and table.notes)


def test_healing_leaves_the_first_wrapper_as_it_was():
    wrapper = pg.learn(framed(grid(FIRST)))
    before = wrapper.to_json()

    wrapper.apply(renamed(framed(grid(SECOND))))

    assert wrapper.to_json() == before


@frames
@pytest.mark.parametrize("listed", [grid, lambda items: table_of(items, "title", "maker", "price")])
def test_unusual_values_are_kept_and_are_no_redesign(frame, listed):
    sold = [item | {"price": "Sold out"} for item in SECOND]

    table = pg.learn(frame(listed(FIRST))).apply(frame(listed(sold)))

    assert ([row[-1] for row in cells(table)], table.healed) == (["Sold out"] * 4, False)


def test_healing_does_not_take_a_list_that_is_on_every_page():
    def page(items):
        popular = [
            {"title": f"Tea towel {n}", "url": f"/p/towel-{n}", "maker": f"Mill {n}", "price": f"${n}.99"}
            for n in range(6)
        ]
        return framed(f'<div class="popular">{each(CARD, popular)}</div><section>{grid(items)}</section>')

    wrapper = pg.learn(page(FIRST), records=".products > .product")

    assert wrapper.apply(renamed(page(SECOND)).replace("section>", "form>")).rows == SECOND


def test_a_lone_group_keeps_its_heading():
    def page(groups):
        return framed("".join(f"<h2>{name}</h2>{grid(items)}" for name, items in groups.items()))

    wrapper = pg.learn(page({"Pots": FIRST[:3], "Tools": FIRST[3:]}))

    table = wrapper.apply(renamed(page({"Gifts": SECOND})).replace("h2>", "h4>"))

    assert table.rows == [{"group": "Gifts"} | item for item in SECOND]


def test_an_old_price_that_appears_is_reported_and_never_takes_the_prices_column():
    reduced = CARD.replace("{price}</p>", '{price} <span class="old-price">$99.00</span></p>')
    cards = each(CARD, SECOND[:1]) + each(reduced, SECOND[1:])

    table = pg.learn(framed(grid(FIRST))).apply(framed(f'<div class="products">{cards}</div>'))

    assert table.rows == SECOND
    assert "'$99.00'" in table.notes[-1]
