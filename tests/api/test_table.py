import pickle
import sys
from datetime import UTC, date, datetime

import pytest

import pagegrain as pg


def teas():
    rows = [
        {"title": "Sencha", "tags": ["green", "loose"], "price": "$4.50"},
        {"title": "Assam", "tags": "black", "price": "Ask"},
        {"title": "Rooibos", "tags": None, "price": "$3"},
    ]
    return pg.Table(["title", "tags", "price"], rows, confidence=0.8, notes=["Seen twice."])


def test_columns_are_picked_ordered_and_renamed_in_a_new_table():
    table = teas()

    picked = table.select("price", "title").rename({"price": "cost"})

    assert picked.columns == ["cost", "title"]
    assert picked.rows[0] == {"cost": "$4.50", "title": "Sencha"}
    assert (picked.confidence, picked.notes) == (0.8, ("Seen twice.",))
    assert table.rows == teas().rows


def test_an_unknown_column_is_refused_with_those_that_there_are():
    with pytest.raises(pg.InputError, match=r"no column 'cost'.*title, tags, price"):
        teas().select("cost")


def test_a_new_name_cannot_overwrite_another_column():
    with pytest.raises(pg.InputError, match="Two columns would be called 'title'"):
        teas().rename({"price": "title"})


def test_explode_gives_a_row_an_item_and_loses_no_record():
    assert [(row["title"], row["tags"]) for row in teas().explode("tags")] == [
        ("Sencha", "green"),
        ("Sencha", "loose"),
        ("Assam", "black"),
        ("Rooibos", None),
    ]


def test_the_wrapper_is_made_once_and_only_when_asked_for():
    calls = []
    table = pg.Table([], [], wrapper=lambda: calls.append(1) or "learned")
    assert calls == []

    assert (table.wrapper, table.wrapper, calls) == ("learned", "learned", [1])


def test_a_table_survives_pickling_with_its_wrapper():
    table = pg.Table(["a"], [{"a": "1"}], confidence=0.7, healed=True, wrapper=lambda: "learned")

    copy = pickle.loads(pickle.dumps(table))

    assert (copy.rows, copy.confidence, copy.healed, copy.wrapper) == ([{"a": "1"}], 0.7, True, "learned")


TYPED_TEAS = {
    "title": ["Sencha", "Assam", "Rooibos"],
    "tags": [["green", "loose"], ["black"], None],
    "price": [4.5, None, 3.0],
    "price_text": [None, "Ask", None],
    "price_currency": ["$", None, "$"],
}


def test_arrow_and_polars_get_one_type_a_column_and_keep_stray_text_beside_it():
    assert teas().typed().to_arrow().to_pydict() == TYPED_TEAS
    assert teas().typed().to_polars().to_dict(as_series=False) == TYPED_TEAS


def test_pandas_can_add_up_a_typed_column():
    frame = teas().typed().to_pandas()

    assert list(frame.columns) == list(TYPED_TEAS)
    assert frame["price"].sum() == 7.5


@pytest.mark.parametrize("method", ["to_pandas", "to_polars", "to_arrow"])
def test_frames_take_every_kind_of_cell_and_no_rows_at_all(method):
    row = {"a": date(1650, 1, 2), "b": datetime(2024, 1, 2, 3, tzinfo=UTC), "c": None, "d": 7, "e": [1, "x"]}

    assert getattr(pg.Table(list(row), [row]), method)().shape == (1, 6)
    assert getattr(pg.Table(list(row), []), method)().shape == (0, 5)


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "polars", None)

    with pytest.raises(pg.MissingExtraError, match=r"pip install '\.\[polars\]'"):
        teas().to_polars()


def test_a_notebook_shows_markup_as_text_and_only_the_first_rows():
    html = pg.Table(["<i>"], [{"<i>": f"<script>{n}"} for n in range(30)])._repr_html_()

    assert "<script>" not in html
    assert "<i>" not in html
    assert html.count("&lt;script&gt;") == 20
    assert "30 rows" in html
