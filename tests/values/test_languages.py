"""Columns as pages write them around the world."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pagegrain as pg
from pagegrain.values.calendars import gregorian


def typed(cells, name="value", **options):
    return pg.Table([name], [{name: cell} for cell in cells.split(" | ")]).typed(**options)


def column(table, name="value"):
    return [cell.isoformat() if isinstance(cell := row[name], date) else cell for row in table]


@pytest.mark.parametrize("units", [False, True])
@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("$1,200.00 | ($45.10) | $(3.00)", [1200, -45.1, -3]),
        ("4.2% | (1.5%) | (0.3)%", [4.2, -1.5, -0.3]),
        ("2億3,000万円 | 6.8万円 | 1万5千円 | 980円", [230_000_000, 68_000, 15_000, 980]),
        ("3억 5,000만원 | 8천만원 | 12,000원", [350_000_000, 80_000_000, 12_000]),
        ("¥1.5万 | 320万元 | 1.2亿元", [15_000, 3_200_000, 120_000_000]),
        ("١٬٢٥٠٫٥٠ ج.م | \u200f99.00 د.إ.\u200f", [1250.5, 99]),
        ("۱۲۵,۰۰۰ تومان | ۹۸,۵۰۰ تومان", [125_000, 98_500]),
        ("AU $5.50 | C $1,200.00 | 12.50 $ US", [5.5, 1200, 12.5]),
        ("Rp 15.500 | Rp1.999", [15_500, 1999]),
        ("125.000đ | 89.000₫", [125_000, 89_000]),
        ("12.995 € | 8.499 €", [12_995, 8499]),
        ("$ 12.990 | $ 5.490", [12_990, 5490]),
        ("Rs. 1,499 | ₹1,25,000 | Rs.999", [1499, 125_000, 999]),
        ("1 299:- | 249:-", [1299, 249]),
        ("12,99 €* | 5 Euro | 1 990 Ft | 300 р. | 450 บาท", [12.99, 5, 1990, 300, 450]),
        ("１，２８０円 | ￥980", [1280, 980]),
        ("令和6年3月1日 | 平成元年1月8日 | R5.12.1", ["2024-03-01", "1989-01-08", "2023-12-01"]),
        ("民國113年2月29日 | 112/07/04 | 99/12/31", ["2024-02-29", "2023-07-04", "2010-12-31"]),
        ("29/02/2567 | 01/03/2567", ["2024-02-29", "2024-03-01"]),
        ("15 มีนาคม 2567 | 29 ก.พ. 2567", ["2024-03-15", "2024-02-29"]),
        ("۳۰ اسفند ۱۴۰۳ | ۱ فروردین ۱۴۰۴", ["2025-03-20", "2025-03-21"]),
        ("1402/06/31 | 1402/07/01", ["2023-09-22", "2023-09-23"]),
        ("2024. 3. 5. 오후 3:05 | 2024年4月28日(日) 9時30分", ["2024-03-05T15:05:00", "2024-04-28T09:30:00"]),
        ("05.03.2024, 14:30 Uhr | 06.03.2024 г.", ["2024-03-05T14:30:00", "2024-03-06"]),
        ("1er mars 2024 | 15 août 2024", ["2024-03-01", "2024-08-15"]),
        (
            "5 mars 2024 à 14h30 | 06/03/2024 9h05 | 25/03/2024",
            ["2024-03-05T14:30:00", "2024-03-06T09:05:00", "2024-03-25"],
        ),
        ("R$ 1.250 | R$ 3.499", [1250, 3499]),
        ("Mar 9, 2024 10:15 AM IST", ["2024-03-09T10:15:00+05:30"]),
        (
            "2024-03-09 12:00 CT | 2024-03-10 12:00 CT | 2024-07-01 09:00 Europe/Paris",
            ["2024-03-09T12:00:00-06:00", "2024-03-10T12:00:00-05:00", "2024-07-01T09:00:00+02:00"],
        ),
        (
            "Tue, 05 Mar 2024 08:00:00 +0100 | 5 June 2024 8:00 pm (GMT+8)",
            ["2024-03-05T08:00:00+01:00", "2024-06-05T20:00:00+08:00"],
        ),
    ],
)
def test_prices_and_dates_convert_with_or_without_units(cells, values, units):
    assert column(typed(cells, units=units)) == values


@pytest.mark.parametrize(
    ("cells", "values", "units"),
    [
        ("6 ft | 12 ft", [6, 12], ["ft", "ft"]),
        ("31 pts | 8 pts", [31, 8], ["pts", "pts"]),
        ("800 lm | 470 lm", [800, 470], ["lm", "lm"]),
        ("75m2 | 102,5 кв.м | 60㎡", [75, 102.5, 60], ["m2", "кв.м", "㎡"]),
        ("1,250 Sq. Ft. | 2,114 sqft", [1250, 2114], ["Sq. Ft.", "sqft"]),
        ("120.000 km | 45.300 km", [120_000, 45_300], ["km", "km"]),
        ("1.204 Bewertungen | 2.311 Bewertungen", [1204, 2311], ["Bewertungen"] * 2),
        ("1 отзыв | 23 отзыва | 1 500 отзывов", [1, 23, 1500], ["отзыв", "отзыва", "отзывов"]),
        ("1.2万人 | 350人", [12_000, 350], ["人", "人"]),
        ("1.1K views | 3M views | 87 views", [1100, 3_000_000, 87], ["views"] * 3),
        ("1,5 mil vendidos | 30 vendidos", [1500, 30], ["vendidos"] * 2),
        ("1,2 M de vues | 12 vues", [1_200_000, 12], ["vues", "vues"]),
        ("1 person | 3 people | 4 people", [1, 3, 4], ["person", "people", "people"]),
        ("(12 reviews) | (1 review)", [12, 1], ["reviews", "review"]),
        ("500+ sold | 12 sold", [500, 12], ["+ sold", "sold"]),
        ("4.5 out of 5 | 3 out of 5", [4.5, 3], ["out of 5"] * 2),
        ("$1,200/mo | $25 per hour | $9", [1200, 25, 9], ["/mo", "per hour", None]),
        ("1h 30m | 45 min", [90, 45], ["min", "min"]),
        ("512 B | 3.5 MB | 12K", [512, 3.5, "12K"], ["B", "MB", None]),
        ("5m | 12m", [5, 12], ["m", "m"]),
        ("-3 °C | 21°C", [-3, 21], ["°C", "°C"]),
    ],
)
def test_a_quantity_gives_its_number_and_its_unit_only_on_request(cells, values, units):
    table = typed(cells, units=True)

    assert (column(table), column(table, "value_unit")) == (values, units)
    assert column(typed(cells))[0] == cells.split(" | ")[0]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("£1.15m | £2bn | £450k", [1_150_000, 2_000_000_000, 450_000]),
        ("1,2 Mio. € | 850 Tsd. € | 45 k€ | 2,5 млн руб.", [1_200_000, 850_000, 45_000, 2_500_000]),
        ("₹45 Lakh | ₹1.2 Cr | ₹80 L", [4_500_000, 12_000_000, 8_000_000]),
        ("12k | 1.5m | 2B", [12_000, 1_500_000, 2_000_000_000]),
        ("(213) | (1,204) | (7)", [213, 1204, 7]),
        ("ab 12,50 € | ab 9 €", [12.5, 9]),
        ("Rp 2 M | Rp 850 Juta", [2_000_000_000, 850_000_000]),
        ("#1 | #20", [1, 20]),
        ("[2026/01/30] | (2026-02-03)", ["2026-01-30", "2026-02-03"]),
        ("Antworten: 3 | Antworten: 14", [3, 14]),
        ("Publicado el 3 de marzo de 2026 | Publicado el 9 de mayo de 2026", ["2026-03-03", "2026-05-09"]),
        ("Frist: 03.04.2026 | Frist: 21.04.2026, 12:00 Uhr", ["2026-04-03", "2026-04-21T12:00:00"]),
        ("更新日2026年3月3日 | 更新日:2026年4月1日", ["2026-03-03", "2026-04-01"]),
        ("Ends July 1, 2026 at 7:00 PM ET", ["2026-07-01T19:00:00-04:00"]),
    ],
)
def test_magnitudes_and_values_among_words_convert_only_on_request(cells, values):
    assert column(typed(cells, units=True)) == values
    assert column(typed(cells)) == cells.split(" | ")


def test_words_that_differ_around_a_value_are_kept_beside_it():
    table = typed("Filed May 9, 2026 | Closed May 11, 2026 by Ana", units=True)

    assert table.rows == [
        {"value": date(2026, 5, 9), "value_context": "Filed"},
        {"value": date(2026, 5, 11), "value_context": "Closed by Ana"},
    ]


@pytest.mark.parametrize(
    "cells",
    [
        "3 days ago | 5 days ago",
        "vor 3 Tagen | vor 5 Tagen",
        "3 March | 5 March",
        "3 марта | 5 марта",
        "4th | 5th",
        "3 PM | 5 PM",
        "12 High Street | 14 High Street",
        "12 Monkeys | 300 Spartans | 7 Samurai",
        "Room 12 | Room 14",
        "10-20 kg | 5 x 3 m",
        "$5 - $9 | $10 to $12",
        "1 July 2024 10:00 CET | Ends 2 July 2024 10:00 London time",
        "2700K | 4000K",
        "40547 Düsseldorf | 40489 Düsseldorf",
        "minutes-2026-03-03.pdf | minutes-2026-04-03.pdf",
        "1.799 € | 1.659 €",
        "12.500 KWD | 3.250 KWD",
        "1.500 kg | 2.250 kg",
        "3억 5,000 | 1万5",
        "Open 3 - 5 May 2026 | From 1 May 2026 to 3 May 2026",
        "1445/09/01 | ١٤٤٥/١٠/١٢",
        "2081-04-15 | 2080-12-03",
        "15/03/65 | 21/07/58",
        "2024-11-03 01:30 ET | 2024-03-10 02:30 ET",
        "2024-07-03 10:00 CST | 2024-07-03 10:00 AST",
    ],
)
def test_what_is_no_amount_or_could_be_two_stays_text(cells):
    assert column(typed(cells, units=True)) == cells.split(" | ")


@pytest.mark.parametrize(("other", "value"), [("9,386,705", 5116), ("1.250,5", 5.116), ("4.5", "5,116")])
def test_a_grouped_number_settles_the_mark_for_the_other_columns(other, value):
    assert pg.Table(["a", "b"], [{"a": "5,116", "b": other}]).typed().rows[0]["a"] == value


def test_a_weekday_is_no_context():
    assert typed("Monday, March 4, 2024 | Tuesday, March 5, 2024", units=True).columns == ["value"]


def test_a_title_is_not_taken_apart():
    assert column(typed("2 Towers | 3 Towers", "title", units=True), "title") == ["2 Towers", "3 Towers"]


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ("5.00 | (2.00)", "as negative"),
        ("500 g | 1 kg", "different units (g, kg)"),
        ("۱۴۰۲/۰۲/۱۰", "by the Solar Hijri calendar"),
        ("1445/09/01", "another calendar"),
        ("2024-03-09 10:15 IST", "India's"),
        ("from $4 | from $5", "left out 'from'"),
    ],
)
def test_an_assumption_is_noted(cells, said):
    assert said in " ".join(typed(cells, units=True).notes)


def test_solar_hijri_days_follow_one_another():
    days = []
    for year in range(1398, 1405):
        for month in range(1, 13):
            last = 31 if month <= 6 else 30 if month < 12 or year in (1399, 1403) else 29
            days += [gregorian("Solar Hijri", year, month, day) for day in range(1, last + 1)]

    assert days == [date(2019, 3, 21) + timedelta(count) for count in range(len(days))]


PIECES = ["25", "1402", "000", "ET", "令和", *"01۲².,-/:()%+$€Km万億千年月日h "]


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join), min_size=1))
def test_with_units_too_a_cell_is_converted_or_left_exactly_as_it_was(cells):
    table = pg.Table(["value"], [{"value": cell} for cell in cells]).typed(units=True)

    for before, row in zip(cells, table, strict=True):
        assert row["value"] == before or isinstance(row["value"], int | float | date)
