import json
import pickle
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.joinery import document

import pagegrain as pg
from pagegrain.api.choice import Choice
from pagegrain.api.items import SAMPLE, item_tables

LONG = "This sentence is here to run on for long enough that it reads as prose, about the"
SAMPLE_WRAPPER = Path(__file__).parent.parent / "samples/wrapper-2-items.json"


def aligned(*bodies, **options):
    return pg.extract_items([pg.Page(body, "https://shop.example/") for body in bodies], **options).rows


def advert(n, more=""):
    return f"""<title>Role {n} | Jobs</title><nav class="top"><a href="/">Home</a>
    <a href="/all">All jobs</a></nav>
    <main class="job"><h1 class="head">Role {n}</h1><p class="employer">Firm {n * 7}</p>
    <dl class="facts"><dt>Town<dd>Town {n}<dt>Pay<dd>£{20 + n},000 a year{more}</dl></main>
    <footer class="end"><p>All rights reserved</p><p>Write to us</p></footer>"""


def advert_row(n):
    return {
        "title": f"Role {n}",
        "Town": f"Town {n}",
        "Pay": f"£{20 + n},000 a year",
        "employer": f"Firm {n * 7}",
    }


def test_what_varies_is_data_and_the_template_is_not():
    def page(name, price, image):
        return (
            f'<div class="top"><img src="/logo.png"><p>Free delivery</p></div><h1>{name}</h1>'
            f'<img src="/{image}.jpg"><p class="price"><span>$</span>{price}</p><button>Buy {name}</button>'
            f'<a href="/basket?add={image}">Add to basket</a><p>Returns within 30 days.</p>'
        )

    assert aligned(page("Kettle", 24, "k"), page("Whisk", 6, "w")) == [
        {"title": "Kettle", "image": "https://shop.example/k.jpg", "price": "$24"},
        {"title": "Whisk", "image": "https://shop.example/w.jpg", "price": "$6"},
    ]


FACTS = [
    {"Colour": "Red", "Weight": "1 kg", "Origin": "Leeds"},
    {"Weight": "2 kg", "Origin": "York", "Colour": "Blue"},
    {"Colour": "Green", "Origin": "Hull"},
    {"Origin": "Bath", "Weight": "4 kg"},
]


@pytest.mark.parametrize(
    ("holder", "fact"),
    [
        ("<dl>%s</dl>", "<dt>%s</dt><dd>%s</dd>"),
        ("<table>%s</table>", "<tr><th>%s<td>%s"),
        ("<table>%s</table>", "<tr><td>%s<td>%s"),
        ("<ul>%s</ul>", "<li>%s: %s"),
        ("<ul>%s</ul>", "<li><span>%s</span><span>%s</span>"),
        ("<p>%s</p>", "<b>%s:</b> %s<br>"),
        ("<p>%s</p>", "<b>%s</b>: %s<br>"),
        ("<div>%s</div>", "<p><b>%s</b> %s</p>"),
        ("<div>%s</div>", '<div class="row"><div class="a">%s</div><div class="b">%s</div></div>'),
        ("<div>%s</div>", '<div class="a">%s</div><div class="b">%s</div>'),
        ("<div>%s</div>", "<h4>%s</h4><p>%s</p>"),
    ],
)
def test_labelled_facts_line_up_in_any_order_and_number(holder, fact):
    pages = [holder % "".join(fact % pair for pair in facts.items()) for facts in FACTS]

    assert aligned(*pages) == [dict.fromkeys(FACTS[0]) | facts for facts in FACTS]


def test_a_table_of_one_row_takes_its_headers():
    table = "<table><thead><tr><th>Rooms<th>Area</thead><tr><td>%s<td>%s m²</table>"

    assert aligned(table % (2, 40), table % (3, 75)) == [
        {"Rooms": "2", "Area": "40 m²"},
        {"Rooms": "3", "Area": "75 m²"},
    ]


def test_a_fact_that_never_varies_stays_only_beside_one_that_does():
    page = "<dl><dt>Code<dd>%s<dt>Tax<dd>20%%</dl><div><p>Call us: 555 0100</p></div>"

    assert aligned(page % "A1", page % "B2") == [{"Code": "A1", "Tax": "20%"}, {"Code": "B2", "Tax": "20%"}]


def test_running_text_is_one_cell_whatever_its_markup():
    page = '<h1>%s</h1><div class="body">%s</div><p class="salary">%s</p>'

    rows = aligned(
        page % ("Cook", f"<p>{LONG} <a href='/k'>kitchen</a>.</p><p>Note: late shifts.</p>", "£20"),
        page
        % ("Porter", f"<p>{LONG} hall.</p><h3>Duties</h3><ul><li>Lift<li>Carry</ul><p>Apply.<p>Now.", "£18"),
        page % ("Clerk", f"<p>{LONG} <b>desk</b>.</p>", "£19"),
    )

    assert rows == [
        {"title": "Cook", "description": f"{LONG} kitchen. Note: late shifts.", "salary": "£20"},
        {"title": "Porter", "description": f"{LONG} hall. Duties Lift Carry Apply. Now.", "salary": "£18"},
        {"title": "Clerk", "description": f"{LONG} desk.", "salary": "£19"},
    ]


def test_the_templates_headings_name_their_sections_and_a_list_is_a_list_cell():
    page = "<h2>Ingredients</h2><ul>%s</ul><h2>Method</h2>%s"

    assert aligned(
        page % ("<li>Eggs<li>Milk", f"<p>{LONG} pan.<p>Serve."), page % ("<li>Rice", f"<p>{LONG} pot.")
    ) == [
        {"Ingredients": ["Eggs", "Milk"], "Method": f"{LONG} pan. Serve."},
        {"Ingredients": ["Rice"], "Method": f"{LONG} pot."},
    ]


def test_reviews_related_items_and_breadcrumbs_are_left_out():
    def page(n):
        reviews = "".join(
            f'<div class="r"><b>Reader {n}{k}</b><p>Said {n}{k}</p></div>' for k in range(n + 2)
        )
        cards = "".join(f'<li><a href="/{n + k}"><img src="/{n + k}.jpg">Item {n + k}</a>' for k in range(3))
        return document(f'<p class="breadcrumb">Aisle {n}</p><h1>Item {n}</h1>{reviews}<ul>{cards}</ul>')

    assert aligned(*map(page, range(3))) == [{"title": f"Item {n}"} for n in range(3)]


def test_a_field_keeps_its_column_in_another_box_or_state():
    page = '<div>%s</div><p class="%s stock">%s</p>'
    plain, reduced = '<b class="price">$%s</b>', '<p class="offer"><b class="price">$%s</b></p>'

    assert aligned(
        *(page % (plain % n, "in", "In stock") for n in (1, 2)),
        *(page % (reduced % n, "out", "Sold out") for n in (3, 4)),
    ) == [{"price": f"${n}", "stock": "In stock" if n < 3 else "Sold out"} for n in (1, 2, 3, 4)]


def test_unmarked_fields_in_one_box_are_told_apart_by_position():
    page = "<div><p>%s</p><p>%s</p></div>"

    assert aligned(page % ("$5", "2 May 2021"), page % ("$7", "9 June 2022")) == [
        {"price": "$5", "date": "2 May 2021"},
        {"price": "$7", "date": "9 June 2022"},
    ]


def test_microdata_and_links_that_lead_out_are_kept_but_not_buttons_that_share():
    page = (
        '<h1>{0}</h1><div><meta itemprop="ratingValue" content="{1}"></div>'
        '<p class="website"><a href="https://{0}.example/">Website</a></p>'
        '<div><a href="https://social.example/share?u={0}">Share</a></div>'
    )

    assert aligned(page.format("arden", 4), page.format("bolt", 5)) == [
        {"title": "arden", "rating_value": "4", "website_url": "https://arden.example/"},
        {"title": "bolt", "rating_value": "5", "website_url": "https://bolt.example/"},
    ]


def test_a_page_of_another_kind_gets_empty_cells_and_makes_no_constant_vary():
    page = '<p class="offer">Free delivery</p><h1>%s</h1><dl><dt>Code<dd>%s</dl>'

    rows = aligned(*(page % (name, name[:2]) for name in ("Kettle", "Whisk", "Jug")), "<p>Please log in</p>")

    assert rows[2:] == [{"title": "Jug", "Code": "Ju"}, {"title": None, "Code": None}]


def test_a_badge_that_only_some_pages_show_is_data():
    page, badge = "<h1>Item %s</h1>%s", '<p class="badge">New</p><h2>Just in</h2>'

    rows = aligned(*(page % (n, badge * (n % 2)) for n in range(4)))

    assert rows[:2] == [{"title": "Item 0", "badge": None}, {"title": "Item 1", "badge": "New"}]


def test_a_single_page_gives_its_labelled_facts():
    assert aligned("<p>Free delivery</p><dl><dt>Code<dd>A1</dl>") == [{"Code": "A1"}]


def test_a_headline_with_a_colon_is_no_fact():
    page = (
        "<h1>Kettle</h1><div><p>Weight: 2 kg</p><h2>The basics: low budget</h2>"
        '<p><a href="/tea">Tea at work: five tips</a></p></div>'
    )

    assert aligned(page) == [{"title": "Kettle", "Weight": "2 kg"}]


def test_the_title_is_the_heading_that_an_articles_data_names():
    data = json.dumps({"@type": "NewsArticle", "headline": "Spring tides"})
    page = f'<script type="application/ld+json">{data}</script><h1>A word from us</h1><h3>Spring tides</h3>'

    assert aligned(page)[0]["title"] == "Spring tides"


def test_the_sites_owner_is_not_the_pages_thing():
    data = json.dumps({"@type": "LocalBusiness", "name": "Arden & Sons", "logo": "/logo.png"})

    assert aligned(f'<script type="application/ld+json">{data}</script><h1>Spring tides</h1>') == [
        {"title": "Spring tides"}
    ]


def test_the_title_is_not_the_sites_name_in_an_earlier_heading():
    page = f"""<title>Spring tides are here - Harbour Post</title>
    <div><h1><a href="/">Harbour Post</a></h1></div>
    <div><h1>Spring tides are here</h1><p>{LONG} tides.</p></div>"""

    assert aligned(page)[0]["title"] == "Spring tides are here"


def test_a_shops_terms_get_no_column():
    offer = {"price": "24.00", "hasMerchantReturnPolicy": {"merchantReturnDays": 30}}
    data = json.dumps({"@type": "Product", "name": "Kettle", "offers": offer})

    assert aligned(f'<script type="application/ld+json">{data}</script><h1>Kettle</h1>') == [
        {"title": "Kettle", "price": "24.00"}
    ]


def test_a_single_page_gives_what_its_linked_data_says_of_the_thing_and_not_of_its_reviews():
    data = [
        {"@type": "Organization", "name": "The shop"},
        {
            "@type": "Product",
            "name": "Kettle",
            "sku": "KS-0104",
            "brand": {"@type": "Brand", "name": "Arden"},
            "offers": [{"price": 24.5, "priceCurrency": "GBP"}],
            "review": [{"name": "Boils well"}],
        },
    ]
    page = f'<script type="application/ld+json">{json.dumps(data)}</script><h1>Kettle</h1>'

    assert aligned(page) == [
        {"title": "Kettle", "price": "24.5", "sku": "KS-0104", "brand": "Arden", "price_currency": "GBP"}
    ]


def test_a_scripts_object_that_bears_the_pages_heading_gives_columns():
    def page(name, stock):
        data = {"props": {"menu": [{"name": "Home"}], "thing": {"name": name, "inStock": stock}}}
        return (
            f'<h1>{name}</h1><script id="__NEXT_DATA__" type="application/json">{json.dumps(data)}</script>'
        )

    assert aligned(page("Kettle", 4), page("Whisk", 9)) == [
        {"title": "Kettle", "in_stock": "4"},
        {"title": "Whisk", "in_stock": "9"},
    ]


def test_the_price_is_neither_the_struck_one_nor_a_related_items():
    cards = "".join(f'<li><a href="/{n}">Jug {n}</a><b class="price">${n}.00</b>' for n in (5, 6, 7))
    page = (
        '<title>Enamel kettle</title><h1>Enamel kettle</h1><p><del class="price">$30.00</del> '
        f'<b class="price">$24.00</b></p><p>SKU: KS-0104</p><button>Add to cart</button>'
        f'<ul class="related">{cards}'
    )

    assert aligned(page, fields=["price", "sku"]) == [{"price": "$24.00", "sku": "KS-0104"}]


def test_the_price_that_is_asked_for_is_not_a_label_that_holds_two():
    data = json.dumps({"@type": "Product", "name": "Kettle", "offers": {"price": "24.00"}})
    page = f'<script type="application/ld+json">{data}</script><h1>Kettle</h1><p>Price: $30.00 $24.00 (-20%)'

    assert aligned(page, fields=["price"]) == [{"price": "24.00"}]


def test_a_heading_with_a_figure_is_no_price_for_standing_beside_one():
    page = "<title>Kettle 2</title><div><h1>Kettle 2</h1><p>Post is free from £20 upwards.</p></div>"

    assert aligned(page, fields=["price"]) != [{"price": "Kettle 2"}]


def test_a_price_is_found_where_its_currency_has_an_element_of_its_own():
    page = "<h1>Kettle</h1><p><b>249</b><i>kr</i></p><button>Add to cart</button><p>Holds <b>2</b> litres"

    assert aligned(page, fields=["price"])[0]["price"].startswith("249")


def test_fields_come_by_role_label_or_meaning_and_one_that_is_missing_is_empty():
    table = pg.extract_items(map(advert, range(4)), fields=["name", "town", "salary", "ingredients"])

    assert table.rows[1] == {
        "name": "Role 1",
        "town": "Town 1",
        "salary": "£21,000 a year",
        "ingredients": None,
    }
    assert "left empty: ingredients" in table.notes[0]


def test_named_fields_make_one_table_of_several_sites():
    pages = [
        f'<div class="s{site}"><h1 class="t{site}">Pot {site}</h1><p>Size: {site}L</p></div>'
        for site in "abc"
    ]

    assert aligned(*pages, fields=["title", "size"]) == [
        {"title": f"Pot {s}", "size": f"{s}L"} for s in "abc"
    ]


def test_an_example_a_selector_and_a_pattern_give_columns_that_a_saved_wrapper_keeps():
    table = pg.extract_items(
        map(advert, range(4)),
        example={"who": "Firm 14", "pay": "£22,000"},
        css={"home": "nav a::attr(href)"},
        regex={"number": ("title", r"\d+")},
    )

    assert pickle.loads(pickle.dumps(table.wrapper)).apply(advert(9)).rows == [
        {"who": "Firm 63", "pay": "£29,000", "home": ["/", "/all"], "number": "9"}
    ]


def test_the_stored_wrapper_reads_a_page_even_with_other_classes_and_says_so():
    wrapper = pg.Wrapper.load(SAMPLE_WRAPPER)
    renamed = wrapper.apply(re.sub(r'class="(\w+)"', lambda match: f'class="x{match[1][::-1]}"', advert(8)))

    assert wrapper.apply(advert(8)).rows == renamed.rows == [advert_row(8)]
    assert "Check the row" in renamed.notes[0]


def test_a_missing_value_is_a_hole_and_not_its_neighbour():
    page = advert(8).replace('<p class="employer">Firm 56</p>', '<p class="note">Closed</p>')

    assert pg.Wrapper.load(SAMPLE_WRAPPER).apply(page).rows == [advert_row(8) | {"employer": None}]


@pytest.mark.parametrize(
    "page",
    [re.sub("(?s)<p class=.employer.*</dl>", "<p>Please log in</p>", advert(1)), "<h1>A blog</h1>", "[1, 2]"],
)
def test_a_wrapper_refuses_another_template(page):
    with pytest.raises(pg.WrapperMismatchError):
        pg.Wrapper.load(SAMPLE_WRAPPER).apply(page)


def test_a_damaged_wrapper_gives_rows_or_an_error_of_ours():
    chance, text = random.Random(1), SAMPLE_WRAPPER.read_text("utf-8")
    values = list(re.finditer(r'"[^"]*"|\d+|true', text))
    for value in chance.choices(values, k=300):
        other = chance.choice(['""', "0", "7", "-1", "null", "[]", '"#selected"', '"@href"', '"/"'])
        with suppress(pg.PagegrainError):
            assert (
                len(
                    pg.Wrapper.from_json(text[: value.start()] + other + text[value.end() :]).apply(advert(1))
                )
                == 1
            )


def test_pages_stream_and_a_late_label_or_a_stranger_is_told_of():
    late = [advert(50, "<dt>Hours<dd>30"), "<h1>Not found</h1>", advert(51)]
    pages = iter([pg.Page(one, name=f"p{n}") for n, one in enumerate([*map(advert, range(SAMPLE)), *late])])
    failures = []
    tables = item_tables(pages, Choice(), None, lambda page, error: failures.append((page.name, type(error))))

    assert next(tables).rows == [advert_row(0) | {"_source": "p0"}]
    assert pages.__length_hint__() == len(late)
    *_, with_hours, last = tables
    assert "left out: Hours." in with_hours.notes[0]
    assert last.rows == [advert_row(51) | {"_source": "p22"}]
    assert failures == [("p21", pg.WrapperMismatchError)]


@pytest.mark.parametrize(
    ("pages", "fault"), [([], "no page"), (["<p></p>"], "nothing to put"), (["[1]"], "JSON")]
)
def test_pages_with_nothing_to_read_are_refused(pages, fault):
    with pytest.raises(pg.InputError, match=fault):
        pg.extract_items(pages)


TAGS = ["p", "div", "dl", "dt", "dd", "table", "tr", "th", "td", "h1", "h2", "li", "pre", "b", "main", "br"]
PARTS = [
    *(f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")),
    *('<a href="/x">', '<img src="x.png">', '<span class="price">', "</span>", '<i title="4 stars"></i>'),
    *("Size", "Size:", ":", "Size: 4", "$", "5", ".99", " ", LONG),
]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=30).map("".join), min_size=1, max_size=4))
def test_any_pages_give_a_row_each_with_only_their_own_letters(bodies):
    try:
        rows = aligned(*bodies, *bodies[:1])
    except pg.InputError:
        return

    assert len(rows) == len(bodies) + 1
    for body, row in zip(bodies, rows, strict=False):
        for cell in filter(None, row.values()):
            assert set("".join(cell)) <= set(f"{body} https://shop.example/")
