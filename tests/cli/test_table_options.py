import json
import os
import pty
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

import pagegrain as pg
from pagegrain.cli.table_options import table_options

FIRST = pg.Table(["title", "price"], [{"title": "Tea", "price": "1.250 €"}])
SECOND = pg.Table(["title", "tags", "price"], [{"title": "Pot", "tags": ["a", "b"], "price": "9,50 €"}])


def run(pages, *arguments):
    def tables():
        for page in pages:
            if isinstance(page, BaseException):
                raise page
            yield page

    @click.command()
    @table_options
    def command(output):
        output.write(tables())

    return CliRunner().invoke(command, [str(argument) for argument in arguments])


def test_a_file_gets_the_columns_of_every_page(tmp_path):
    result = run([FIRST, SECOND], "-o", tmp_path / "t.csv")

    assert (tmp_path / "t.csv").read_text("utf-8") == 'title,price,tags\nTea,1.250 €,\nPot,"9,50 €",a; b\n'
    assert (result.stdout, result.stderr) == ("", f"Wrote 2 rows in {tmp_path / 't.csv'}.\n")


def test_typing_looks_at_all_pages_and_columns_can_be_picked_renamed_and_exploded():
    options = "--typed", "--columns", "price=cost, price_currency,tags=tag", "--explode", "tag"

    assert run([FIRST, SECOND], *options).stdout == "cost,price_currency,tag\n1250.0,€,\n9.5,€,a\n9.5,€,b\n"


def test_typing_reports_only_on_the_columns_that_are_written():
    assert "two ways" in run([FIRST], "--typed").stderr
    assert run([FIRST], "--typed", "--columns", "title").stderr == ""


def test_a_column_that_the_only_page_lacks_is_an_error():
    assert "no column 'tags'" in str(run([FIRST], "--columns", "tags").exception)


def test_a_picked_column_may_first_come_on_a_later_page():
    result = run([FIRST, SECOND], "--columns", "title,tags")

    assert result.stdout == "title,tags\nTea,\nPot,a; b\n"
    assert "The first page has no column 'tags'" in result.stderr


@pytest.mark.parametrize("failure", [pg.FetchError("page 2", "it is down"), KeyboardInterrupt()])
def test_a_failure_keeps_the_rows_so_far_as_a_valid_file(tmp_path, failure):
    result = run([FIRST, failure], "-o", tmp_path / "t.json")

    assert result.exit_code != 0
    assert json.loads((tmp_path / "t.json").read_bytes()) == FIRST.rows
    assert "Kept the first 1 row" in result.stderr


def test_a_failure_is_not_hidden_by_a_column_that_had_yet_to_come():
    failure = pg.FetchError("page 2", "it is down")

    result = run([FIRST, failure], "--columns", "title,tags")

    assert (result.stdout, result.exception) == ("title,tags\nTea,\n", failure)


@pytest.mark.parametrize("page", [pg.FetchError("page 1", "it is down"), pg.Table(["title"], [])])
def test_an_existing_file_is_never_replaced_with_nothing(tmp_path, page):
    (tmp_path / "t.csv").write_text("earlier rows")

    run([page], "-o", tmp_path / "t.csv")

    assert (tmp_path / "t.csv").read_text() == "earlier rows"


@pytest.mark.parametrize("name", ["t.csv", "t.db"])
@pytest.mark.parametrize("failure", [pg.FetchError("page 2", "it asks to log in"), KeyboardInterrupt()])
def test_a_failed_run_puts_its_rows_beside_a_file_that_has_more(tmp_path, name, failure):
    path = tmp_path / name
    run([FIRST, SECOND], "-o", path)

    result = run([FIRST, failure], "-o", path)

    assert (len(pg.Table.load(path)), pg.Table.load(path.with_stem("t.partial")).rows) == (2, FIRST.rows)
    assert f"{path} stays as it was" in result.stderr


def test_a_failed_run_that_got_further_than_the_last_replaces_its_file(tmp_path):
    run([FIRST], "-o", tmp_path / "t.csv")

    run([FIRST, SECOND, KeyboardInterrupt()], "-o", tmp_path / "t.csv")

    assert [len(pg.Table.load(path)) for path in tmp_path.iterdir()] == [2]


def test_a_whole_run_says_when_its_file_shrinks_by_half(tmp_path):
    run([FIRST, SECOND], "-o", tmp_path / "t.csv")

    assert "It had 2 rows before." in run([FIRST], "-o", tmp_path / "t.csv").stderr


def test_an_interruption_while_saving_keeps_the_rows(tmp_path, monkeypatch):
    sync = os.fsync

    def interrupted(descriptor):
        monkeypatch.setattr(os, "fsync", sync)
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupted)
    result = run([FIRST], "-o", tmp_path / "t.csv")

    assert (result.exit_code != 0, pg.Table.load(tmp_path / "t.csv").rows) == (True, FIRST.rows)


def test_appending_says_what_it_found_and_a_run_without_it_is_refused_at_once(tmp_path):
    run([FIRST], "-o", tmp_path / "t.db", "--append")

    result = run([FIRST, SECOND], "-o", tmp_path / "t.db", "--append")

    assert result.stderr.endswith("t.db: 1 new, 0 changed, 1 row the same. The key is title.\n")
    assert "Add --append" in str(run([AssertionError()], "-o", tmp_path / "t.db").exception)


def test_units_are_read_over_more_rows_than_are_held_at_once():
    pages = [pg.Table(["area"], [{"area": "1.250 m²"}] * 1500), pg.Table(["area"], [{"area": "9,5 m²"}])]

    assert run(pages, "--units").stdout == "area,area_unit\n" + "1250.0,m²\n" * 1500 + "9.5,m²\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--append"], "Only sqlite"),
        (["--key", "url"], "Add --append"),
        (["-o", "no/such/folder/t.csv"], "missing or read-only"),
        (["--format", "xlsx"], "needs a file"),
        (["--format", "xml"], "Choose from"),
        (["--columns", "a,,b"], "Write it like this"),
        (["--columns", "a,\r,b"], "Write it like this"),
    ],
)
def test_bad_options_are_refused_before_any_page_is_read(arguments, message):
    assert message in str(run([AssertionError()], *arguments).exception)


WAITING_COMMAND = """
import sys, click, pagegrain as pg
from pagegrain.cli.table_options import table_options

def tables():
    yield pg.Table(["a"], [{"a": "\\x1b[31mone"}])
    sys.stdin.read()
    yield pg.Table(["a", "b"], [{"a": "two", "b": "new"}])

click.command()(table_options(lambda output: output.write(tables())))()
"""


def test_a_pipe_gets_each_page_at_once_and_word_of_a_column_that_came_too_late():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", WAITING_COMMAND], text=True, **pipes) as process:
        assert [process.stdout.readline(), process.stdout.readline()] == ["a\n", "one\n"]
        rest, said = process.communicate()

    assert rest == "two\n"
    assert "Left out 'b'" in said


def test_a_terminal_gets_a_drawn_table_and_no_escape_code():
    screen, terminal = pty.openpty()
    subprocess.run([sys.executable, "-c", WAITING_COMMAND], input=b"", stdout=terminal, check=True)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)

    assert "│ one │     │\r\n│ two │ new │" in shown
    assert "\x1b" not in shown
