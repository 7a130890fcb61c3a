"""Every example in the README and the manual runs, and prints what it shows.

A page's `console` and `python` blocks run in order, in a scratch folder that holds a copy of examples/.
`https://shop.example` stands for a loopback server of examples/shop and examples/sitemap.xml. In the output
shown, `...` matches anything, and standard error may be left out. A command with no output shown only has to
succeed. One that shows a drawn table runs on a terminal.
"""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import pytest
from click.testing import CliRunner
from support.server import Reply, Server

from pagegrain.cli.main import COMMANDS, main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NAMES = [name for section in COMMANDS.values() for name in section]
SHOP = "https://shop.example"
RULE = "─"  # under the header of a drawn table

BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="The examples are written for a POSIX shell.")


def blocks(page):
    """Each fenced block's first line number, language and text."""
    text = page.read_text("utf-8")
    for block in BLOCK.finditer(text):
        yield text.count("\n", 0, block.start(3)) + 1, block[2], textwrap.dedent(block[3])


def matches(shown, printed):
    def tidy(text):
        if RULE in shown:  # The real address is not as wide as the one shown.
            text = re.sub(f"([ {RULE}])\\1+", r"\1", text)
        return "".join(f"\n{line.rstrip()}" for line in text.strip("\n").splitlines()) + "\n"

    # A line of only dots may stand for no line at all.
    parts = (re.escape(part).replace(r"\.\.\.", ".*?") for part in re.split(r"\n *\.\.\.(?=\n)", tidy(shown)))
    pattern = r"(?:\n.*?)??".join(parts)
    return re.fullmatch(pattern, tidy(printed), re.DOTALL) is not None


def run(command, on_terminal):
    """A shell command's status, standard output and standard error."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "COLUMNS": "100", "NO_COLOR": "1"}
    reading, writing = os.openpty() if on_terminal else os.pipe()
    output = b""
    with TemporaryFile() as errors:
        streams = {"stdin": subprocess.DEVNULL, "stdout": writing, "stderr": errors}
        with subprocess.Popen(command, shell=True, env=environment, **streams) as process:
            os.close(writing)
            with suppress(OSError):  # A terminal ends with an error, where a pipe ends with no bytes.
                while chunk := os.read(reading, 1 << 16):
                    output += chunk
            os.close(reading)
        errors.seek(0)
        return process.returncode, output.decode(), errors.read().decode()


def check_console(text, origin, place):
    examples = COMMAND.findall(text)
    assert text.startswith("$ "), f"{place}: a console block starts with a command"
    status = 0
    for number, (command, shown) in enumerate(examples):
        status, *streams = run(f"(exit {status}); {command.replace(SHOP, origin)}", RULE in shown)
        output, errors = (stream.replace(origin, SHOP) for stream in streams)
        report = f"{place}: $ {command}\nshows:\n{shown}but has status {status} and prints:\n{output}{errors}"

        is_status_shown = number + 1 < len(examples) and "$?" in examples[number + 1][0]
        is_failure_shown = "Error" in shown if status == 2 else status == 1 and shown.strip(".\n")
        assert status == 0 or is_status_shown or is_failure_shown, report
        assert "Traceback" not in errors, report
        if shown.strip():
            assert any(matches(shown, text) for text in (output, errors + output, output + errors)), report


@needs_sh
@each_page
def test_the_examples_run_and_print_what_they_show(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    with Server(tmp_path / "examples" / "shop") as server:
        sitemap = (ROOT / "examples" / "sitemap.xml").read_text("utf-8").replace(SHOP, server.origin)
        server.routes["/sitemap.xml"] = Reply(sitemap, content_type="application/xml")
        for line, language, text in blocks(page):
            if language == "console":
                check_console(text, server.origin, f"{page.name}:{line}")
            elif language == "python":
                source = "\n" * (line - 1) + text.replace(SHOP, server.origin)
                exec(compile(source, page, "exec"), names)
            else:
                assert not text.startswith(("$ ", ">>> ")), f"{page.name}:{line}: this example is never run"


@pytest.mark.parametrize(
    ("shown", "printed", "is_match"),
    [
        ("a\n...\nd\n", "a\nb\nc\nd\n", True),
        ("...\na\n...\n", "a\n", True),
        ("a,...\n", "a,b\n", True),
        ("a\n", "a\nb\n", False),
        ("...\nb\n", "ab\n", False),
        ("a\n...\n", "ab\n", False),
        ("a.c\n", "abc\n", False),
    ],
)
def test_only_dots_match_loosely(shown, printed, is_match):
    assert matches(shown, printed) == is_match


@needs_sh
@pytest.mark.parametrize("text", ["$ echo a\nb\n", "$ exit 1\n", "$ exit 2\n...\n"])
def test_a_wrong_example_is_caught(text):
    with pytest.raises(AssertionError, match="but has status"):
        check_console(text, SHOP, "here")


@each_page
def test_links_to_other_files_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", re.sub(r"`[^`\n]*`", "", prose))

    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page_of_the_manual():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)

    assert sorted(listed) == [page.name for page in PAGES[1:]]


@pytest.mark.parametrize("name", NAMES)
def test_the_manual_has_an_example_of_every_command(name):
    examples = [text for page in PAGES for _, language, text in blocks(page) if language == "console"]

    assert any(re.search(rf"^\$ .*\bpagegrain {name}\b", text, re.MULTILINE) for text in examples)


@pytest.mark.parametrize("name", NAMES)
def test_every_help_has_an_example_that_uses_only_real_options(name):
    text = CliRunner().invoke(main, [name, "--help"], catch_exceptions=False).stdout
    examples = re.findall(
        rf"\bpagegrain {name} ([^|\n]*)", text.partition("Example")[2].partition("Options:")[0]
    )
    options = {option for parameter in main.get_command(None, name).params for option in parameter.opts}

    assert examples
    assert set(re.findall(r"(?<!\S)--?[a-z][\w-]*", " ".join(examples))) <= options
