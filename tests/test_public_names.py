import re
import subprocess
import sys
from pathlib import Path

import pagegrain as pg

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


def test_the_manual_lists_exactly_the_public_names():
    manual = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")

    assert set(re.findall(r"^\| `(\w+)", manual, re.MULTILINE)) == set(pg.__all__)


def test_a_core_install_has_every_name_and_says_which_extra_a_call_needs(tmp_path):
    result = subprocess.run(
        [sys.executable, "-c", WITH_NO_EXTRAS], cwd=tmp_path, capture_output=True, text=True
    )

    assert (result.stderr, result.stdout.split()) == ("", ["visual"] * 6)
