import csv
import json
import sqlite3
from contextlib import closing
from datetime import date, datetime

import openpyxl
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pagegrain as pg
from pagegrain.output import workbook
from pagegrain.output.formats import Format

ROWS = [
    {"code": "007", "title": 'Café "Nord", 1|2', "tags": ["a", "b"], "none": None},
    {"code": "8", "title": "Tea", "tags": "c", "none": None},
]
TABLE = pg.Table(list(ROWS[0]), ROWS)


def one_column(*cells):
    return pg.Table(["a"], [{"a": cell} for cell in cells])


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize(
    ("name", "options", "text"),
    [
        ("t.csv", {}, 'code,title,tags,none\n007,"Café ""Nord"", 1|2",a; b,\n8,Tea,c,\n'),
        ("t.TSV", {}, 'code\ttitle\ttags\tnone\n007\t"Café ""Nord"", 1|2"\ta; b\t\n8\tTea\tc\t\n'),
        (
            "t.txt",
            {"format": "csv", "delimiter": ";", "bom": True},
            '\ufeffcode;title;tags;none\n007;"Café ""Nord"", 1|2";"a; b";\n8;Tea;c;\n',
        ),
        (
            "t.md",
            {},
            "| code | title | tags | none |\n| --- | --- | --- | --- |\n"
            '| 007 | Café "Nord", 1\\|2 | a; b |  |\n| 8 | Tea | c |  |\n',
        ),
    ],
)
def test_text_formats_follow_the_suffix(tmp_path, name, options, text):
    TABLE.save(tmp_path / name, **options)

    assert (tmp_path / name).read_bytes().decode() == text


@given(st.lists(st.text() | st.none() | st.lists(st.text())))
def test_json_gives_back_every_cell_and_holds_no_control_code(cells):
    rows = one_column(*cells).rows
    lines = "".join(Format("jsonl").text(["a"], rows))

    assert json.loads("".join(Format("json").text(["a"], rows))) == rows
    assert [json.loads(line) for line in lines.splitlines()] == rows
    assert not set(lines) & set("\x1b\x9b\x07\x7f")


def test_a_formula_stays_text_in_any_column_and_behind_what_is_never_shown():
    row = {"a": "Kettle", "b": "\n =A1", "c": "\x1b[0m=A2", "d": "Two\n= lines"}

    lines = "".join(Format("csv").text(list(row), [row])).splitlines(keepends=True)

    assert list(csv.reader(lines))[1] == ["Kettle", "'\n =A1", "'=A2", "Two\n= lines"]


@pytest.mark.parametrize("cell", ["=1+1", " =A1", "+1-555-0100", "-2+3", "@SUM(A1)", "-cmd|' /C calc'!A0"])
def test_a_formula_stays_text_in_csv_unless_the_guard_is_off(cell):
    def written(**options):
        return list(csv.reader(Format("csv", **options).text([cell], [{cell: cell}])))

    assert written() == [[f"'{cell}"]] * 2
    assert written(guard_formulas=False) == [[cell]] * 2


@pytest.mark.parametrize("cell", ["-5", "-1,234.50", "+3.2%", "-$5", "-3 °C", "-", -1e-07])
def test_a_negative_number_is_not_touched(cell):
    assert list(csv.reader(Format("csv").text(["a"], [{"a": cell}]))) == [["a"], [str(cell)]]


def test_markdown_shows_markup_as_text():
    text = "".join(Format("md").text(["a"], [{"a": "<b>*x*</b> [y](z) _u_ snake_case"}]))

    assert text.splitlines()[2] == r"| \<b\>\*x\*\</b\> \[y\](z) \_u\_ snake_case |"


def test_a_workbook_holds_text_as_text_and_values_as_values(tmp_path):
    one_column("=1+1", "007", "<r>&</r>", -5, date(2024, 3, 4), date(1850, 1, 2)).save(tmp_path / "t.xlsx")

    assert [
        (cell.value, cell.data_type) for cell in openpyxl.load_workbook(tmp_path / "t.xlsx").active["A"]
    ] == [
        ("a", "s"),
        ("=1+1", "s"),
        ("007", "s"),
        ("<r>&</r>", "s"),
        (-5, "n"),
        (datetime(2024, 3, 4), "d"),
        ("1850-01-02", "s"),
    ]


def test_rows_past_a_sheets_end_go_on_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS_A_SHEET", 2)

    one_column("x", "y", "z").save(tmp_path / "t.xlsx")

    sheets = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert [[cell.value for cell in sheet["A"]] for sheet in sheets] == [["a", "x", "y"], ["a", "z"]]


def test_a_cell_too_long_for_excel_is_reported(tmp_path):
    with pytest.warns(UserWarning, match="Cut 1 cell"):
        one_column("x" * 40_000).save(tmp_path / "t.xlsx")


def test_parquet_holds_mixed_and_empty_columns(tmp_path):
    TABLE.save(tmp_path / "t.parquet")

    read = pyarrow.parquet.read_table(tmp_path / "t.parquet")
    assert read.to_pylist() == [ROWS[0], {**ROWS[1], "tags": ["c"]}]
    assert read.schema.field("none").type == pyarrow.string()


def test_sqlite_keeps_text_and_tells_names_apart_that_differ_in_case(tmp_path):
    row = {"Price": "007", "price": 4.5, 'a"b': ["x"]}

    pg.Table(list(row), [row]).save(tmp_path / "t.db")

    assert query(tmp_path / "t.db", 'SELECT Price, price_2, "a""b" FROM records') == [("007", 4.5, '["x"]')]


def test_sqlite_replaces_its_own_table_and_no_other(tmp_path):
    path = tmp_path / "t.sqlite"
    query(path, "CREATE TABLE mine AS SELECT 1")

    one_column("old").save(path)
    one_column("new").save(path)
    one_column("other").save(path, table="more")

    tables = [query(path, f"SELECT * FROM {name}") for name in ("mine", "records", "more")]
    assert tables == [[(1,)], [("new",)], [("other",)]]


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "t.db").write_text("my notes, which are not a database")

    with pytest.raises(pg.OutputError, match="not a database"):
        TABLE.save(tmp_path / "t.db")
    assert (tmp_path / "t.db").read_text() == "my notes, which are not a database"


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx", "parquet", "sqlite"])
def test_every_format_takes_odd_characters_and_names_a_missing_folder(tmp_path, suffix):
    one_column("a\udc80\x00\x1bb").save(tmp_path / f"t.{suffix}")

    assert [path.name for path in tmp_path.iterdir()] == [f"t.{suffix}"]
    with pytest.raises(pg.OutputError, match="folder exists"):
        TABLE.save(tmp_path / "missing" / f"t.{suffix}")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("t.xls", {}, "End it in one of"),
        ("t.csv", {"delimiter": ";;"}, "one character"),
        ("t.json", {"bom": True}, "for csv and tsv"),
    ],
)
def test_options_that_cannot_apply_are_refused(tmp_path, name, options, message):
    with pytest.raises(pg.InputError, match=message):
        TABLE.save(tmp_path / name, **options)
