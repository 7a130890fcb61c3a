import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner
from support.server import Reply

from pagegrain.cli.main import main

EXAMPLES = Path(__file__).parents[2] / "examples" / "looks"
GARLIC = EXAMPLES / "garlic.html"


def run(*arguments, **options):
    return CliRunner().invoke(main, ["content", *map(str, arguments)], catch_exceptions=False, **options)


def test_it_needs_neither_numpy_nor_a_browser():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['numpy', 'scipy', 'PIL', 'playwright']));"
        "from pagegrain.cli.main import main; main()"
    )

    done = subprocess.run([sys.executable, "-c", script, "content", GARLIC], capture_output=True, text=True)

    assert (done.stderr, done.stdout.splitlines()[0]) == ("", "Planting garlic")


def test_a_file_an_address_and_a_pipe_give_the_same(server):
    server.routes["/garlic"] = Reply(GARLIC.read_bytes())

    texts = {
        run(GARLIC).stdout,
        run(server.url("/garlic")).stdout,
        run("-", input=GARLIC.read_bytes()).stdout,
    }

    assert [text.splitlines()[0] for text in texts] == ["Planting garlic"]


def test_a_page_that_scripts_write_is_a_plain_no_with_advice():
    result = run("-", input="<div id=app></div><script>draw()</script>")

    assert result.exit_code == 1
    assert "--render" in result.stderr


def test_an_option_for_drawing_draws_the_page():
    assert "What to do" in run(GARLIC).stdout
    assert "What to do" not in run(GARLIC, "--ignore", "h2").stdout


def test_an_option_that_drawing_would_ignore_is_refused():
    result = run(GARLIC, "--network", "--encoding", "latin-1")

    assert result.exit_code == 2
    assert "--encoding is not for" in result.stderr
