from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pagegrain as pg


def typed(cells, name="value", **options):
    return pg.Table([name], [{name: cell} for cell in cells]).typed(**options)


def column(table, name="value"):
    return [row[name] for row in table]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["12", "-3", "−4", "+5", None], [12, -3, -4, 5, None]),
        (["1,299", "12.50"], [1299.0, 12.5]),
        (["1,299", "12,50"], [1.299, 12.5]),
        (["1.299", "2.474.300"], [1299, 2474300]),
        (["45'300", "1\u202f396\u202f646", "12,34,567"], [45300, 1396646, 1234567]),
        (["0.125", "1.250", ".5"], [0.125, 1.25, 0.5]),
        ([["1", "2"], "3"], [[1, 2], 3]),
        (["25/03/2024", "03/04/2024"], [date(2024, 3, 25), date(2024, 4, 3)]),
        (["03/25/2024", "03/04/2024 1:05 pm"], [date(2024, 3, 25), datetime(2024, 3, 4, 13, 5)]),
        (["03.04.2024", "2024年4月28日"], [date(2024, 4, 3), date(2024, 4, 28)]),
        (["2024-03-04", "2024-03-04T10:00:00Z"], [date(2024, 3, 4), datetime(2024, 3, 4, 10, tzinfo=UTC)]),
        (["Mar 18th, 2016", "May 1, 2016 9:30 PM"], [date(2016, 3, 18), datetime(2016, 5, 1, 21, 30)]),
        (["13 december 2015", "2 mei 2014"], [date(2015, 12, 13), date(2014, 5, 2)]),
    ],
)
def test_the_whole_column_decides_how_its_values_are_read(cells, values):
    table = typed(cells)

    assert (column(table), table.notes) == (values, ())


def test_a_price_gives_an_amount_and_a_currency():
    table = typed(["1.299,00 €", "-€5", "CHF 1.714,–", "R$ 3,50", "20 zł", "12 USD"])

    assert column(table) == [1299, -5, 1714, 3.5, 20, 12]
    assert column(table, "value_currency") == ["€", "€", "CHF", "R$", "zł", "USD"]


def test_a_comma_in_dollars_groups_thousands():
    assert column(typed(["$1,299", "$2,499"])) == [1299, 2499]


@pytest.mark.parametrize("stray", ["Call us", "2 for $5", "$1.2M", "$5 - $9", "Room 12", "5K", "12%"])
def test_what_does_not_convert_is_kept_and_reported(stray):
    table = typed(["$4", "$6", stray])

    assert column(table) == [4, 6, stray]
    assert table.notes == (f"Column 'value': kept as text 1 value ({stray!r}) that did not read as a price.",)


@pytest.mark.parametrize(
    ("cells", "option", "settled"),
    [
        (["1.234", "2.500"], {"decimal": ","}, [1234, 2500]),
        (["03/04/2024", "05/06/2024"], {"date_order": "mdy"}, [date(2024, 3, 4), date(2024, 5, 6)]),
    ],
)
def test_an_ambiguous_column_stays_text_until_an_option_settles_it(cells, option, settled):
    table = typed(cells)

    assert column(table) == cells
    assert "can be read in two ways" in table.notes[0]
    assert column(typed(cells, **option)) == settled


def test_an_option_does_not_overrule_what_a_column_proves():
    assert column(typed(["1.234", "2.5"], decimal=",")) == [1.234, 2.5]


def test_a_column_that_mixes_locales_converts_only_what_is_certain():
    assert column(typed(["1.5", "2,5", "1.234"])) == [1.5, 2.5, "1.234"]


def test_what_is_assumed_is_said():
    table = typed(["87", "1,204"])

    assert column(table) == [87, 1204]
    assert "read '1,204' as 1204" in table.notes[0]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("value", ["007", "120"]),
        ("value", ["9780679743651", "9780140449136"]),
        ("value", ["12345678901234567890", "3"]),
        ("value", ["+33 142 685 300"]),
        ("value", ["1.2.10", "3.11.12"]),
        ("value", ["1984", "Dune", "Emma"]),
        ("value", ["May", "March 3", "3 days ago", "March 19 - 20, 2016"]),
        ("productId", ["12", "13"]),
        ("Zip code", ["12208", "11201"]),
    ],
)
def test_codes_and_partial_dates_stay_text(name, cells):
    assert column(typed(cells, name), name) == cells


def test_a_price_column_that_stays_text_says_so():
    assert "did not convert" in typed(["£1.43 / 100g"], "price").notes[0]


def test_typing_twice_changes_nothing():
    once = typed(["$4", "$5", "Ask"])

    assert once.typed().rows == once.rows


@given(st.lists(st.integers(-(10**12), 10**12), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_amounts_come_back_from_any_locale(cents, marks):
    cells = [f"{amount / 100:,.2f} €".translate(str.maketrans(",.", marks)) for amount in cents]

    assert column(typed(cells)) == [amount / 100 for amount in cents]


@given(st.lists(st.text("0129٣².,-/:'$% ", min_size=1, max_size=12)))
def test_a_cell_is_converted_or_left_exactly_as_it_was(cells):
    for before, after in zip(cells, column(typed(cells)), strict=True):
        assert after == before or isinstance(after, int | float | date)


def test_a_long_column_converts_though_its_first_values_do_not():
    cells = [*(f"Lot {n}" for n in range(900)), *(f"${n}" for n in range(1100))]

    assert column(typed(cells)) == [*cells[:900], *range(1100)]
