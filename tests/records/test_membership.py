"""What is no record is no row, a record in other markup is one, and what is left out is said."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from support.tables import cells

import pagegrain as pg

BOATS = [[f"{name} of Tarbert", f"Berth {n + 11}", f"£{40 + 7 * n}"] for n, name in enumerate("ABCDEFGH")]
HEADER = "<tr><th>Boat<th>Place<th>Fee"


def rows(boats):
    return "".join("<tr><td>" + "<td>".join(boat) for boat in boats)


def cards(boats, name="boat"):
    return "".join(
        f'<div class="{name}"><h3><a href="/boats/{place[-2:]}">{boat}</a></h3>'
        f'<p class="place">{place}</p><p class="fee">{fee}</p></div>'
        for boat, place, fee in boats
    )


def read(page):
    """The rows' texts, which a saved wrapper must give again."""
    table = pg.extract(page)
    assert pg.Wrapper.from_json(table.wrapper.to_json()).apply(page).rows == table.rows
    return [[cell for cell in row if cell and not cell.startswith("/")] for row in cells(table)]


def test_a_pager_in_the_first_and_last_rows_of_a_table_is_no_record():
    numbers = "".join(f'<td><a href="?page={n}">{n}</a>' for n in range(2, 9))
    pager = f"<tr><td colspan=3><table><tr><td>1{numbers}</table>"

    assert read(f"<table>{pager}{HEADER}{rows(BOATS)}{pager}</table>") == BOATS


def test_a_title_with_empty_cells_beside_it_is_no_record():
    assert read(f"<table><tr><td>Moorings for the winter<td><td>{HEADER}{rows(BOATS)}</table>") == BOATS


def test_a_link_to_more_with_the_class_of_a_record_is_no_record():
    assert read(f'<div>{cards(BOATS)}<div class="boat"><a href="/all">See them all</a></div></div>') == BOATS


def test_tables_with_one_header_are_one_list_at_whatever_depth():
    page = f"""<table>{HEADER}{rows(BOATS[:3])}</table>
      <details><summary>Laid up</summary><div><table>{HEADER}{rows(BOATS[3:])}</table></div></details>"""

    assert read(page) == BOATS


def test_a_first_record_in_a_box_of_its_own_is_a_record():
    page = f"<h1>Boats</h1><section>{cards(BOATS[:1], 'boat large')}</section><div>{cards(BOATS[1:])}</div>"

    assert read(page) == BOATS


def test_like_cards_in_a_side_bar_are_not_of_the_list():
    page = f'<main>{cards(BOATS[:6])}</main><aside class="related"><h2>Sold</h2>{cards(BOATS[6:])}</aside>'

    assert read(page) == BOATS[:6]


def test_rows_that_only_their_labels_tell_apart_make_records():
    page = "".join(f"<tr><td>Boat:<td>{a}<tr><td>Place:<td>{b}<tr><td>Fee:<td>{c}" for a, b, c in BOATS)

    assert read(f"<table>{page}</table>") == BOATS


def test_a_record_of_three_rows_starts_at_its_first():
    page = "".join(
        f"<tr><td colspan=2><b>{boat}</b><tr><td><img src=/d.gif><td>{place}<tr><td><img src=/d.gif><td>{fee}"
        for boat, place, fee in BOATS
    )

    assert read(f"<table>{page}</table>") == BOATS


def test_a_list_after_a_very_long_text_is_found():
    page = f"<pre>{'log ' * 20_000}</pre><div>{cards(BOATS)}</div>"

    assert read(page) == BOATS
    assert pg.extract(page, region=1).rows == pg.extract(page).rows


def test_a_whole_list_has_no_note():
    assert list(pg.extract(f"<h1>Boats</h1><div>{cards(BOATS)}</div>").notes) == []


@pytest.mark.parametrize("cell", ["td", "th"])
def test_a_total_is_neither_row_nor_header_and_is_said_to_be_left_out(cell):
    total = f"<tfoot><tr><{cell}>Total<{cell}>8 berths<{cell}>£516</tfoot>"

    table = pg.extract(f"<table><thead>{HEADER}</thead>{total}<tbody>{rows(BOATS)}</table>")

    assert (table.columns, cells(table)) == (["Boat", "Place", "Fee"], BOATS)
    assert list(table.notes) == ["The table's footer is left out: 'Total 8 berths £516'."]


def test_a_close_rival_is_named_and_lowers_the_confidence():
    other = "".join(f"<tr><td>Ferry {n}<td>Pier {n}<td>£{n + 20}" for n in range(8))
    boats = f"<table>{HEADER}{rows(BOATS)}</table>"

    table = pg.extract(f"<div>{boats}</div><table><tr><th>Line<th>From<th>Fare{other}</table>")

    assert table.confidence < pg.extract(boats).confidence - 0.1
    assert "Another list is nearly as likely to be the main one: 8 rows" in " ".join(table.notes)


def test_threads_read_what_one_thread_reads():
    pages = [f"<div>{cards(BOATS[: 3 + n % 6], f'boat{chr(97 + n)}')}</div>" for n in range(24)]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(read, pages)) == [BOATS[: 3 + n % 6] for n in range(24)]


def test_cards_of_another_design_are_rows_or_are_said_to_be_left_out():
    other = "".join(
        f'<div class="boat-wide"><h3><a href="/boats/{place[-2:]}">{boat}</a></h3>'
        f'<div class="berth">{place}</div><span class="cost">{fee}</span></div>'
        for boat, place, fee in BOATS[6:]
    )

    table = pg.extract(f"<h1>Boats</h1><div>{cards(BOATS[:3])}{other}{cards(BOATS[3:6])}</div>")

    said = "2 items that are like the records are left out, such as 'G of Tarbert" in " ".join(table.notes)
    assert (len(table.rows), said) in [(8, False), (6, True)]
