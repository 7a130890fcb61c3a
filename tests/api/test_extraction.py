import pytest
from support.tables import cells

import pagegrain as pg

PAGE = """<nav><a href="/">Home</a> <a href="/hire">Hire</a> <a href="/help">Help</a></nav>
<main><h1>Boats</h1><ul>
  <li><h3>Canoe</h3><p class="note">Two seats, green</p><p class="price">$300</p></li>
  <li><h3>Kayak</h3><p class="note">With its paddle</p><p class="price">$220</p></li>
  <li><h3>Punt</h3><p class="note">Needs a coat of tar</p><p class="price">$90</p></li>
  <li><h3>Coracle</h3><p class="note">Never used</p><p class="price">$150</p></li>
</ul></main>
<aside><table><tr><th>Day<th>Opens<tr><td>Friday<td>9:00<tr><td>Saturday<td>8:00<tr><td>Sunday<td>11:00</table>
</aside>"""
BOATS = [
    {"title": "Canoe", "note": "Two seats, green", "price": "$300"},
    {"title": "Kayak", "note": "With its paddle", "price": "$220"},
    {"title": "Punt", "note": "Needs a coat of tar", "price": "$90"},
    {"title": "Coracle", "note": "Never used", "price": "$150"},
]
HOURS = [
    {"Day": "Friday", "Opens": "9:00"},
    {"Day": "Saturday", "Opens": "8:00"},
    {"Day": "Sunday", "Opens": "11:00"},
]


def test_text_bytes_and_a_file_give_the_same_table(tmp_path):
    path = tmp_path / "boats.html"
    path.write_text(PAGE)

    assert [pg.extract(page).rows for page in (PAGE, PAGE.encode(), path)] == [BOATS] * 3


def test_a_string_is_never_taken_for_a_path(tmp_path):
    path = tmp_path / "boats.html"
    path.write_text(PAGE)

    with pytest.raises(pg.NoRecordsError):
        pg.extract(str(path))


def test_every_list_is_given_once_and_the_best_first():
    tables = pg.extract_all(PAGE)

    assert [table.rows for table in tables[:2]] == [BOATS, HOURS]
    assert [cells(table) for table in tables[2:]] == [[["Home", "/"], ["Hire", "/hire"], ["Help", "/help"]]]
    assert [table.confidence >= 0.5 for table in tables] == [True, False, False]


def test_a_page_on_which_nothing_repeats_has_no_lists():
    assert pg.extract_all("<h1>Closed</h1><p>Back on Monday.</p>") == []


def test_regions_are_numbered_from_one_as_extract_all_gives_them():
    tables = pg.extract_all(PAGE)

    assert [pg.extract(PAGE, region=n + 1).rows for n in range(len(tables))] == [one.rows for one in tables]


@pytest.mark.parametrize("region", [0, -1, 99])
def test_a_region_that_is_not_there_is_refused(region):
    with pytest.raises(pg.InputError, match=f"no region {region} "):
        pg.extract(PAGE, region=region)


def test_like_chooses_the_list_that_shows_a_value_whatever_its_case_and_spacing():
    assert pg.extract(PAGE, like=" saturday ").rows == HOURS
    assert pg.extract(PAGE, like="With  its\npaddle").rows == BOATS


@pytest.mark.parametrize(
    ("value", "reason"), [("Boats", "in nothing that repeats"), ("Yacht", "is not on the page")]
)
def test_like_says_why_it_found_no_list(value, reason):
    with pytest.raises(pg.NoRecordsError, match=reason):
        pg.extract(PAGE, like=value)


def test_a_selector_names_the_records():
    assert pg.extract(PAGE, records="main li:nth-child(odd)").rows == BOATS[::2]


def test_a_selector_for_rows_takes_the_header_for_names_and_not_for_a_record():
    assert pg.extract(PAGE, records="aside tr").rows == HOURS


def test_a_selector_may_name_a_single_record():
    assert pg.extract(PAGE, records="main li:first-child").rows == BOATS[:1]


def test_a_selector_that_is_wrong_or_matches_nothing_is_quoted():
    with pytest.raises(pg.InputError, match=r"'li\[' is not a CSS selector"):
        pg.extract(PAGE, records="li[")
    with pytest.raises(pg.NoRecordsError, match="'article'"):
        pg.extract(PAGE, records="article")


def test_two_ways_of_choosing_at_once_are_refused():
    with pytest.raises(pg.InputError, match="only one of"):
        pg.extract(PAGE, region=1, like="Canoe")


@pytest.mark.parametrize("choice", [{"region": 2}, {"like": "Sunday"}, {"records": "tr:has(td)"}], ids=str)
def test_a_chosen_list_is_not_doubted_and_its_wrapper_keeps_the_choice(choice):
    table = pg.extract(PAGE, **choice)

    assert (table.rows, list(table.notes)) == (HOURS, [])
    assert table.wrapper.apply(PAGE).rows == HOURS
    assert pg.learn(PAGE, **choice).apply(PAGE).rows == HOURS
