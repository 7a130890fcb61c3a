import json

import pytest
from click.testing import CliRunner

from pagegrain.cli.main import main


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, ["repeats", *map(str, arguments)], input=stdin)


def test_short_units_are_drawn_under_one_another():
    assert run("--text", "XYABCDEABDEAPCDEXYET").stdout.splitlines() == [
        "Region 1: 3 units at 2:16, score 6.3",
        "    2:7  ABCDE",
        "   7:11  AB-DE",
        "  11:16  APCDE",
    ]


def test_words_line_up_by_their_width_on_screen():
    result = run("--by", "words", stdin="to 東京 by rail to Oslo by rail to by rail")

    assert result.stdout.splitlines()[1:] == [
        "   0:4  to 東京 by rail",
        "   4:8  to Oslo by rail",
        "  8:11  to -    by rail",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_lines_of_a_log_repeat_once_their_digits_are_ignored(tmp_path, encoding):
    log = tmp_path / "jobs.log"
    lines = "".join(f"début {n}\r\nfin {n}\r\n" for n in (8, 9, 10))
    log.write_bytes(f"{lines}\r\n\r\n".encode(encoding))

    assert run(log, "--by", "lines").exit_code == 1
    assert json.loads(run(log, "--by", "lines", "--ignore-digits", "--json").stdout) == [
        {"units": [[0, 2], [2, 4], [4, 6]], "score": 4, "depth": 0}
    ]


def test_an_html_file_is_read_as_tags_numbers_and_texts(tmp_path):
    (tmp_path / "a.html").write_text("<h1>Stock</h1><b>Jug</b>4<br><b>Whisk</b><br><b>Pan</b>12<br>")

    assert run(tmp_path / "a.html").stdout.splitlines()[1:] == [
        "    3:8  <b> Jug   </b> 4  <br>",
        "   8:12  <b> Whisk </b> -  <br>",
        "  12:17  <b> Pan   </b> 12 <br>",
    ]


def test_long_regions_are_cut_short_and_control_codes_left_out():
    lines = run("--by", "lines", stdin=f"\x1b[31m{'x' * 300}\n" * 20).stdout.splitlines()

    assert (lines[1], lines[-1]) == (f"    0:1  {'x' * 90}…", "  and 8 more")


def test_outer_leaves_out_nested_regions():
    assert [run("-t", "ABBB" * 3, *flags).stdout.count("Region") for flags in ([], ["--outer"])] == [4, 1]


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "message"),
    [
        (["-t", "ABC"], None, 1, "Nothing repeats"),
        ([], "", 1, "Nothing repeats"),
        (["ABCABC"], None, 2, "--text"),
        (["x", "-t", "y"], None, 2, "not both"),
        ([], b"\x1f\x8b\0\0", 2, "not text"),
        (["--encoding", "nope"], "AA", 2, "not a known encoding"),
    ],
)
def test_a_no_and_an_error_say_why_on_standard_error(arguments, stdin, status, message):
    result = run(*arguments, stdin=stdin)

    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
