import random
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pagegrain as pg
from pagegrain.output import workbook
from pagegrain.output.formats import FORMATS

ROWS = [
    {
        "title": "=1+1",
        "note": 'a|b \\ *c* "d"\nsnake_case &amp; _x0041_',
        "tags": ["x", "y"],
        "mark": "[1]",
        "price": 34.0,
        "day": date(2026, 3, 1),
        "at": datetime(2026, 3, 1, 8, tzinfo=timezone(timedelta(hours=2))),
    },
    {"title": "'t Zand", "note": None, "tags": "z", "mark": "007", "price": "Ask", "day": None, "at": None},
]
TABLE = pg.Table(list(ROWS[0]), ROWS)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_back_what_was_saved_even_with_no_suffix(tmp_path, format):
    TABLE.save(tmp_path / "table", format=format)

    loaded = pg.Table.load(tmp_path / "table")

    assert loaded.columns == TABLE.columns
    assert [row["title"] for row in loaded] == ["=1+1", "'t Zand"]
    assert loaded.rows[0]["tags"] == ("x; y" if format in ("csv", "tsv", "md", "xlsx") else ["x", "y"])
    assert (len(loaded), TABLE.diff(loaded).rows) == (2, [])


@given(st.lists(st.lists(st.text("a ,;|\t\"'=-\\", min_size=1), min_size=2, max_size=2), min_size=1))
def test_csv_gives_back_any_text(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    rows = [{"a": a, "b": f"x{b}"} for a, b in cells if not a.startswith("'")]
    pg.Table(["a", "b"], rows).save(path)

    assert pg.Table.load(path).rows == rows


@pytest.mark.parametrize(
    "data",
    [
        "name;cost\r\nCafé;1,5\r\n\r\n;\r\n  \r\n".encode("utf-8-sig"),
        "name\tcost\nCafé\t1,5\n".encode("utf-16"),
        "sep=:\nname:cost\nCafé:1,5".encode(),
        'Prices of May,,\n,,\nname,cost,\nCafé,"1,5",\n'.encode(),
    ],
)
def test_csv_as_a_spreadsheet_saves_it_again(tmp_path, data):
    (tmp_path / "t.csv").write_bytes(data)

    assert pg.Table.load(tmp_path / "t.csv").rows == [{"name": "Café", "cost": "1,5"}]


def test_one_column_of_lists_is_not_cut_at_its_semicolons(tmp_path):
    pg.Table(["tags"], [{"tags": ["a", "b"]}, {"tags": ["c", "d"]}]).save(tmp_path / "t.csv")

    assert pg.Table.load(tmp_path / "t.csv").rows == [{"tags": "a; b"}, {"tags": "c; d"}]


def test_another_encoding_is_read_with_a_warning(tmp_path):
    (tmp_path / "t.csv").write_bytes("name\nCafé\n".encode("cp1252"))

    with pytest.warns(UserWarning, match="Windows-1252"):
        assert pg.Table.load(tmp_path / "t.csv").rows == [{"name": "Café"}]


def test_rows_on_further_sheets_are_read(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS_A_SHEET", 2)
    rows = [{"n": n} for n in range(5)]
    pg.Table(["n"], rows).save(tmp_path / "t.xlsx")

    assert pg.Table.load(tmp_path / "t.xlsx").rows == rows


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.csv", "a,b\n1,2,3\n4,5\n", "row 1 has 3 cells"),
        ("t.csv", 'a,b\n1,"cut sho', "unexpected end"),
        ("t.jsonl", '{"a": 1}\n{"a": ', "line 2"),
        ("t.json", "[1, 2]", "not a list of objects"),
        ("t.md", "# Notes", "no Markdown table"),
        ("t.db", "words, and more of them", "not a database"),
        ("t.html", "<p>", "pagegrain extract"),
    ],
)
def test_a_file_that_is_no_table_is_refused_with_the_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)

    with pytest.raises(pg.InputError, match=cause):
        pg.Table.load(tmp_path / name)


def test_a_missing_database_is_not_created(tmp_path):
    with pytest.raises(pg.InputError, match="Check its name"):
        pg.Table.load(tmp_path / "t.db")

    assert list(tmp_path.iterdir()) == []


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", FORMATS)
def test_a_damaged_file_gives_a_table_or_an_error_of_ours(tmp_path, format):
    path = tmp_path / f"t.{format}"
    TABLE.save(path)
    sound, chance = path.read_bytes(), random.Random(1)
    used = [place for place, byte in enumerate(sound) if byte]
    for _ in range(40):
        data = bytearray(sound)
        for place in chance.sample(used, 2):
            data[place] = chance.randrange(256)
        path.write_bytes(data[: chance.choice([len(data), len(data), chance.choice(used)])])
        with suppress(pg.PagegrainError):
            table = pg.Table.load(path)
            assert all(list(row) == table.columns for row in table)


def test_an_empty_file_is_read_with_a_warning(tmp_path):
    (tmp_path / "t.csv").touch()

    with pytest.warns(UserWarning, match="is empty"):
        assert pg.Table.load(tmp_path / "t.csv").rows == []
