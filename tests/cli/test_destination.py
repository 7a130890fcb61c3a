import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.joinery import list_page

import pagegrain as pg
from pagegrain.cli.main import main

SNAPSHOT = Path(__file__).parents[1] / "samples" / "looks-1.snapshot"


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text(list_page(1), "utf-8")
    pg.learn(Path("page.html")).save("shop.json")
    shutil.copy(SNAPSHOT, "a.snapshot")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "command",
    [
        "extract page.html --wrapper shop.json -o shop.json",
        "extract page.html --save-wrapper page.html",
        "learn page.html -o ./page.html",
        "inspect page.html -o page.html",
        "content a.snapshot -o a.snapshot",
        "layout a.snapshot --format json -o a.snapshot",
        "compare a.snapshot a.snapshot --report a.snapshot",
        "compare a.snapshot a.snapshot --report -",
        "extract page.html --save-wrapper -",
    ],
)
def test_a_result_takes_the_place_of_no_input_and_no_other_result(command):
    before = files()

    result = CliRunner().invoke(main, command)

    assert (result.exit_code, files()) == (2, before)
    assert "is an input too" in result.stderr or "standard output is taken" in result.stderr


@pytest.mark.parametrize(
    "command",
    ["extract page.html", "learn page.html", "inspect page.html", "layout a.snapshot", "content a.snapshot"],
)
def test_a_dash_is_standard_output(command):
    result = CliRunner().invoke(main, f"{command} -o -")

    assert (result.exit_code, bool(result.stdout), Path("-").exists()) == (0, True, False)
