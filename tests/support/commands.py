"""Running the command within the tests' own process."""

import csv
import io

from click.testing import CliRunner

from pagegrain.cli.main import main


def run(*arguments, input=None):
    return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)


def column(text, name="title"):
    return [row[name] for row in csv.DictReader(io.StringIO(text))]
