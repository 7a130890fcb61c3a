import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pagegrain as pg

MANUAL = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")

WITH_NO_EXTRAS = """
import pydoc, sys
for library in "numpy scipy PIL playwright pandas polars pyarrow xlsxwriter distributed fsspec".split():
    sys.modules[library] = None
import pagegrain as pg
from pagegrain import *
pydoc.render_doc(pg)
for call in (
    lambda: Browser().capture("<p>"), lambda: render("<p>"), lambda: compare(None, None),
    lambda: index("pages.db"), lambda: search("pages.db", None), lambda: cluster(),
):
    try:
        call()
    except MissingExtraError as error:
        print(error.extra)
"""


def documented(name):
    """The names in code type in a name's row of the manual, and in the shared options that it links to."""
    [row] = re.findall(rf"^\| `{re.escape(name)}[`(].*", MANUAL, re.MULTILINE)
    sections = dict(re.findall(r"^### (\w+)\n([^#]*)", MANUAL, re.MULTILINE))
    shared = [sections[link.title()] for link in re.findall(r"\]\(#(\w+)\)", row)]
    return set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", " ".join([row, *shared])))))


def arguments(function):
    return set(inspect.signature(function).parameters) - {"self"}


def test_the_manual_lists_exactly_the_public_names():
    assert set(re.findall(r"^\| `(\w+)", MANUAL, re.MULTILINE)) == set(pg.__all__)


@pytest.mark.parametrize("name", [name for name in pg.__all__ if not name.endswith("Error")])
def test_the_manual_has_every_argument_method_and_attribute(name):
    public = getattr(pg, name)
    if name != "Wrapper":  # which only comes as a result
        assert {one for one in arguments(public) if not one.startswith("_")} <= documented(name)
    for member in vars(public) if inspect.isclass(public) else ():
        if member.startswith("_"):
            continue
        if callable(method := getattr(public, member)):
            assert arguments(method) <= documented(f"{name}.{member}")
        else:
            assert member in documented(name)


def test_a_core_install_has_every_name_and_says_which_extra_a_call_needs(tmp_path):
    result = subprocess.run(
        [sys.executable, "-c", WITH_NO_EXTRAS], cwd=tmp_path, capture_output=True, text=True
    )

    assert (result.stderr, result.stdout.split()) == ("", ["visual"] * 6)
