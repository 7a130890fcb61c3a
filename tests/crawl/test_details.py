import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.joinery import document

from pagegrain import Page
from pagegrain.crawl.details.columns import Columns
from pagegrain.crawl.details.template import Template
from pagegrain.tree.parsed import ParsedPage

LONG = "This sentence is here to run on for long enough that it reads as prose, about the"


def parsed(bodies):
    return [ParsedPage(Page(body, "https://shop.example/")) for body in bodies]


def aligned(*bodies, rows=None):
    pages = parsed(bodies)
    template = Template(pages)
    rows = rows or [{}] * len(pages)
    return Columns().add([template.read(page) for page in pages], rows, list(rows[0]))[1]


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


def test_what_the_list_has_is_not_repeated_and_a_name_that_it_has_is_not_reused():
    page = '<h1>%s</h1><p class="price">%s</p>'
    rows = [{"title": "Kettle", "price": "from $20"}, {"title": "Whisk", "price": "from $5"}]

    assert aligned(page % ("Kettle", "$24"), page % ("Whisk", "$6"), rows=rows) == [
        {"detail_price": "$24"},
        {"detail_price": "$6"},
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


def test_a_later_batch_keeps_the_columns_and_may_add_one():
    first = parsed(f"<dl><dt>Code<dd>{code}</dl>" for code in ("A1", "B2"))
    (later,) = parsed(["<dl><dt>Size<dd>Large<dt>Code<dd>C3</dl>"])
    template, columns = Template(first), Columns()
    columns.add([template.read(page) for page in first], [{}, {}], [])

    assert columns.add([template.read(later)], [{}], []) == (
        ["Code", "Size"],
        [{"Code": "C3", "Size": "Large"}],
    )


TAGS = ["p", "div", "dl", "dt", "dd", "table", "tr", "th", "td", "h1", "h2", "li", "pre", "b", "main", "br"]
PARTS = [
    *(f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")),
    *('<a href="/x">', '<img src="x.png">', '<span class="price">', "</span>", '<i title="4 stars"></i>'),
    *("Size", "Size:", ":", "Size: 4", "$", "5", ".99", " ", LONG),
]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=30).map("".join), min_size=1, max_size=4))
def test_any_pages_give_a_row_each_with_only_their_own_letters(bodies):
    rows = aligned(*bodies, *bodies[:1])

    for body, row in zip(bodies, rows, strict=False):
        for cell in filter(None, row.values()):
            assert set("".join(cell)) <= set(f"{body} https://shop.example/")
