"""The columns that a user asks for: by name, by an example, by a selector or by a pattern."""

import re

import pytest
from click.testing import CliRunner
from support.shelf import FIRST, SECOND, each, framed, grid

import pagegrain as pg
from pagegrain.cli.main import main

FLATS = [
    {"place": "Mill Lane", "area": 89, "rooms": 2, "rent": "950", "code": "A17", "built": 1962},
    {"place": "Quay Street", "area": 54, "rooms": 1, "rent": "610", "code": "B02", "built": 2004},
    {"place": "Orchard Row", "area": 120, "rooms": 4, "rent": "1,400", "code": "A93", "built": 1931},
    {"place": "Kiln Yard", "area": 71, "rooms": 3, "rent": "820", "code": "C40", "built": 1988},
]
MORE_FLATS = [flat | {"place": f"Upper {flat['place']}", "built": flat["built"] + 7} for flat in FLATS]
FLAT = (
    '<div class="flat" data-code="{code}"><h3><a href="/flat/{code}">Flat in {place} built {built}</a></h3>'
    '<p class="facts"><b>{area} m²</b> <i>{rooms} rooms</i></p><p class="cost">€{rent}</p>'
    "<button>Add to favourites</button></div>"
)


def flats(items=FLATS):
    return framed(grid(items, FLAT))


def renamed(page):
    return page.replace('class="', 'class="new-')


def test_fields_are_found_by_meaning_and_come_in_the_order_asked_for():
    table = pg.extract(flats(), fields=["price", "link", "name", "size"])

    assert table.rows[0] == {
        "price": "€950",
        "link": "/flat/A17",
        "name": "Flat in Mill Lane built 1962",
        "size": "89 m²",
    }
    assert table.notes == ()


def test_a_field_is_found_by_the_pages_own_header_in_any_case():
    page = """<table><tr><th>Verein<th>Tore<th>Punkte
      <tr><td>TSV Au<td>31<td>24<tr><td>SC Ried<td>28<td>22<tr><td>LG Moor<td>19<td>15</table>"""

    assert pg.extract(page, fields=["punkte", "Verein"]).rows[1] == {"punkte": "22", "Verein": "SC Ried"}


def test_a_field_that_is_not_there_is_empty_and_noted():
    table = pg.extract(framed(grid(FIRST)), fields=["title", "phone"])

    assert table.rows == [{"title": item["title"], "phone": None} for item in FIRST]
    assert "left empty: phone" in table.notes[0]


def test_an_example_chooses_the_list():
    stores = "".join(
        f"<li><b>{town}</b> <i>{len(town)} High Street</i>" for town in ("Leeds", "Bath", "Exeter")
    )

    table = pg.extract(framed(f"{grid(FIRST)}<aside><ul>{stores}</ul></aside>"), example={"town": "Bath"})

    assert table.rows == [{"town": "Leeds"}, {"town": "Bath"}, {"town": "Exeter"}]


EXAMPLE = {"street": "Quay Street", "year": "2004", "size": "54 m² 1 rooms", "page": "/flat/B02"}


def taught(items):
    return [
        {
            "street": flat["place"],
            "year": str(flat["built"]),
            "size": f"{flat['area']} m² {flat['rooms']} rooms",
            "page": f"/flat/{flat['code']}",
        }
        for flat in items
    ]


def test_an_example_cuts_within_a_text_and_joins_across_elements():
    assert pg.extract(flats(), example=EXAMPLE).rows == taught(FLATS)


def test_an_example_may_give_a_link_whole():
    example = {"page": "https://homes.example/flat/B02", "rent": "€610"}

    assert pg.extract(flats(), example=example).rows[0] == {"page": "/flat/A17", "rent": "€950"}


@pytest.mark.parametrize("redesign", [str, renamed])
def test_what_was_asked_for_is_kept_in_the_wrapper_and_outlasts_healing(redesign):
    wrapper = pg.learn(
        flats(),
        fields=["price", "phone"],
        example=EXAMPLE,
        css={"code": "::attr(data-code)", "rooms": ".facts i"},
        regex={"amount": ("price", r"[\d,]+")},
    )
    wrapper = pg.Wrapper.from_json(wrapper.rename({"price": "rent"}).to_json())

    table = wrapper.apply(redesign(flats(MORE_FLATS)))

    assert table.healed == (redesign is renamed)
    assert table.select(*EXAMPLE).rows == taught(MORE_FLATS)
    assert table.select("rent", "phone", "code", "amount").rows == [
        {"rent": f"€{flat['rent']}", "phone": None, "code": flat["code"], "amount": flat["rent"]}
        for flat in MORE_FLATS
    ]


def test_a_selected_column_outlasts_the_class_that_it_was_selected_by():
    wrapper = pg.learn(framed(grid(FIRST)), fields=["title"], css={"firm": "p.maker"})

    table = wrapper.apply(renamed(framed(grid(SECOND))))

    assert table.rows == [{"title": item["title"], "firm": item["maker"]} for item in SECOND]


def test_a_selector_and_a_pattern_add_to_the_usual_columns():
    table = pg.extract(
        framed(grid(FIRST)), css={"box": "::attr(class)"}, regex={"word": ("title", r"(\w+)$")}
    )

    assert table.rows[0] == FIRST[0] | {"box": "product", "word": "kettle"}


def test_all_columns_keeps_the_buttons():
    def has_button(table):
        return "Add to favourites" in table.rows[0].values()

    assert (has_button(pg.extract(flats())), has_button(pg.extract(flats(), all_columns=True))) == (
        False,
        True,
    )


def test_a_link_to_a_document_is_never_junk():
    card = '<li><h3>{title}</h3><p>{price}</p><a href="/terms.pdf">Download</a></li>'

    assert "/terms.pdf" in pg.extract(f"<ul>{each(card, FIRST)}</ul>").rows[0].values()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fields": "title,price"}, "Give a list of names"),
        ({"fields": ["title", ""]}, "no name for a column"),
        ({"example": {"title": " "}}, "title is empty"),
        ({"example": ["Tarn"]}, "Give a dict"),
        ({"example": {"title": "Fish slice"}}, "'Fish slice' is not on the page"),
        ({"example": {"title": "Bread knife", "by": "Tarn", "cost": "$34.00"}}, "not in the same record"),
        ({"css": {"code": "p >"}}, "not a CSS selector"),
        ({"regex": {"year": ("title", "(")}}, "not a regular expression"),
        ({"regex": {"year": "title"}}, "Give a column and a pattern"),
        ({"regex": {"year": ("isbn", "1")}}, "no column 'isbn'"),
        ({"fields": ["title"], "all_columns": True}, "Either name the columns"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(options, message):
    with pytest.raises(pg.PagegrainError, match=re.escape(message)):
        pg.extract(framed(grid(FIRST)), **options)


def test_the_command_takes_the_same_requests():
    options = ["--fields", "price", "--example", "street=Kiln Yard", "--regex", r"built=title:\d{4}"]

    result = CliRunner().invoke(main, ["extract", *options], input=flats())

    assert result.stdout.splitlines()[:2] == ["price,street,built", "€950,Mill Lane,1962"]
