import io
import sys

from pagegrain.output.progress import progress_shown


def test_a_log_gets_a_line_a_step_and_no_flood(capsys):
    with progress_shown() as progress:
        for step in ("Reading", "Writing"):
            for done in range(1001):
                progress(step, done, 1000)

    assert capsys.readouterr() == ("", "Reading: 0 of 1,000\nWriting: 0 of 1,000\n")


def test_a_terminal_gets_a_bar(monkeypatch):
    terminal = type("Terminal", (io.StringIO,), {"isatty": lambda self: True})()
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")

    with progress_shown() as progress:
        progress("Reading", 3, 7)

    assert "3/7" in terminal.getvalue()
