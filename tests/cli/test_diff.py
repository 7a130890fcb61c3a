import pytest
from click.testing import CliRunner

from pagegrain.cli.main import main


@pytest.fixture
def diff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text("title,price,views\nTea,$4,10\nPot,$9,11\n")
    (tmp_path / "new.jsonl").write_text('{"title": "Tea", "price": "$5", "views": 12}\n')
    return lambda *arguments: CliRunner().invoke(main, ["diff", *arguments])


def test_differences_are_rows_and_status_1(diff):
    result = diff("old.csv", "new.jsonl", "--ignore", "views")

    assert (
        result.stdout
        == "_change,title,price,price_old,views,_changed\nchanged,Tea,$5,$4,12,price\ngone,Pot,$9,,11,\n"
    )
    assert (result.exit_code, result.stderr) == (
        1,
        "0 new, 1 changed, 1 gone, 0 rows the same. The key is title.\n",
    )


def test_no_difference_is_status_0_and_leaves_no_stale_one_in_the_file(diff, tmp_path):
    diff("old.csv", "new.jsonl", "-o", "changes.csv")

    assert diff("old.csv", "old.csv", "-o", "changes.csv").exit_code == 0
    assert (tmp_path / "changes.csv").read_text() == "_change,title,price,views\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["old.csv", "none.csv"], "Cannot read none.csv"),
        (["old.csv", "new.jsonl", "--key", "title,sku"], "The key 'sku'"),
        (["old.csv", "new.jsonl", "-o", "old.csv"], "is an input too"),
    ],
)
def test_an_error_is_status_2(diff, arguments, message):
    result = diff(*arguments)

    assert (result.exit_code, message in result.stderr) == (2, True)
