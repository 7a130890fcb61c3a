import os
import subprocess
import sys
from importlib.metadata import version

import click
import pytest
from click.testing import CliRunner

import pagegrain as pg
from pagegrain.cli.main import COMMANDS, main

NAMES = [name for section in COMMANDS.values() for name in section]


def pagegrain(*arguments, **options):
    return subprocess.Popen([sys.executable, "-m", "pagegrain", *map(str, arguments)], **options)


@pytest.fixture
def long_page(tmp_path):
    items = (f'<li><a href="/{n}">Thé 緑 {n}</a> <span class="price">{n} €</span></li>' for n in range(9000))
    (tmp_path / "page.html").write_text(f"<meta charset=utf-8><ul>{''.join(items)}</ul>", "utf-8")
    return tmp_path / "page.html"


@pytest.mark.parametrize("name", NAMES)
def test_every_help_shows_an_example(name):
    assert f"pagegrain {name} " in CliRunner().invoke(main, [name, "--help"]).stdout.partition("\n")[2]


def test_the_version_is_the_packages():
    assert CliRunner().invoke(main, ["--version"]).stdout == f"pagegrain {version('pagegrain')}\n"


@pytest.mark.parametrize(("word", "guess"), [("extrct", "extract"), ("shop.html", "extract shop.html")])
def test_an_unknown_command_gets_a_suggestion(word, guess):
    assert f"Did you mean: pagegrain {guess}\n" in CliRunner().invoke(main, [word]).stderr


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (pg.NoRecordsError("a.html", "Try b."), 1, "Found no list in a.html. Try b.\n"),
        (pg.InputError("Cannot read \x1b[2Ja.html."), 2, "Error: Cannot read a.html.\n"),
        (KeyboardInterrupt(), 130, "Interrupted.\n"),
    ],
)
def test_an_error_becomes_a_message_and_a_status(monkeypatch, error, status, said):
    @click.command()
    def failing():
        raise error

    monkeypatch.setattr(main, "get_command", lambda context, name: failing)

    result = CliRunner().invoke(main, ["extract"])

    assert (result.exit_code, result.stdout, result.stderr) == (status, "", said)


def test_output_is_utf8_in_any_locale_and_a_closed_pipe_ends_quietly(long_page):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with pagegrain("extract", long_page, env=environment, **pipes) as process:
        assert "Thé 緑 0".encode() in process.stdout.read(200)
        process.stdout.close()

        assert (process.stderr.read(), process.wait()) == (b"", 0)
