"""The `pagegrain` command: finds the subcommand, and turns errors into messages and exit codes."""

import io
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import click

from pagegrain.errors import NoRecordsError, PagegrainError, WrapperMismatchError
from pagegrain.output.terminal import say

# The summaries are here so that --help loads no command, and works without the extras.
COMMANDS = {
    "Tables and text": {
        "extract": "Turn the main list of a page into a table.",
        "learn": "Save a wrapper that reads other pages of the same template.",
        "regions": "List everything that repeats on a page.",
        "selectors": "Give a wrapper's fields as CSS or XPath selectors.",
        "inspect": "Show a page with its records and fields marked.",
        "diff": "Give the rows that are new, gone or changed between two tables.",
        "content": "Give a page's main content as text or Markdown.",
        "repeats": "Find repeats in characters, words or lines.",
    },
    "Looks": {
        "layout": "Cut a page into blocks as it is drawn.",
        "compare": "Say how alike two pages look.",
        "changes": "Say what changed on a page, or on a whole site.",
    },
    "Many pages": {
        "index": "Store how pages look, for searching.",
        "search": "Find the stored pages that look most like a page.",
        "cluster": "Group pages by look, and mark duplicates.",
        "harvest": "Turn a crawl into one table for each template.",
    },
}

PLAIN_NO = 1
FAILED = 2
INTERRUPTED = 130  # 128 + SIGINT, as a shell reports it


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"pagegrain.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, names = args[0], self.list_commands(ctx)
        if name not in names and not name.startswith("-") and not ctx.resilient_parsing:
            from difflib import get_close_matches

            guess = get_close_matches(name, names, 1) or [f"extract {name if '.' in name else 'PAGE'}"]
            ctx.fail(f"There is no command {name!r}. Did you mean: pagegrain {guess[0]}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, summaries in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:9}", summary) for name, summary in summaries.items()])

    def invoke(self, ctx: click.Context) -> None:
        _prepare_streams()
        try:
            try:
                with warnings.catch_warnings():
                    warnings.showwarning = lambda message, *_, **__: say(str(message))
                    super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _abandon_output()
        except (NoRecordsError, WrapperMismatchError) as error:
            say(str(error))
            ctx.exit(PLAIN_NO)
        except PagegrainError as error:
            say(f"Error: {error}")
            ctx.exit(FAILED)
        except OSError as error:  # What no part foresaw, such as a full disk behind standard output.
            say(f"Error: {error}")
            _abandon_output()
            ctx.exit(FAILED)
        except KeyboardInterrupt:
            say("Interrupted.")
            ctx.exit(INTERRUPTED)


def _prepare_streams() -> None:
    """Speak UTF-8, and stand in for a stream that was closed before the start, which Python leaves None."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115 (until exit)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _abandon_output() -> None:
    """Python flushes standard output once more as it exits, and would report the same failure again."""
    with suppress(OSError, ValueError):
        descriptor = sys.stdout.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


@click.group(
    "pagegrain",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog='Exit status: 0 done, 1 a plain "no" (no list, another template, not alike), 2 an error.',
)
@click.version_option(package_name="pagegrain", message="pagegrain %(version)s")
def main() -> None:
    """Read the structure of web pages, with no labels, selectors or language model.

    \b
    Example:
      pagegrain extract page.html -o table.csv
    """
