"""Pages far deeper, longer and wider than real ones, each read by a process with little memory."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")

READER = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
import pagegrain as pg
try:
    table = pg.extract(sys.stdin.read(), records=sys.argv[1] or None)
    print(json.dumps({"rows": [list(row.values()) for row in table.rows], "notes": list(table.notes)}))
except pg.PagegrainError as error:
    print(json.dumps({"error": type(error).__name__, "message": str(error)}))
"""
TOOLS = "<ul><li><h3>Awl</h3><p>$4<li><h3>Rasp</h3><p>$9<li><h3>Vice</h3><p>$38</ul>"
TOOL_ROWS = [["Awl", "$4"], ["Rasp", "$9"], ["Vice", "$38"]]


def read(page, records=""):
    done = subprocess.run([sys.executable, "-c", READER, records], input=page, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_a_list_under_10_000_levels_is_found_or_the_nesting_is_blamed():
    result = read("<div>" * 10_000 + TOOLS)

    assert result.get("rows") == TOOL_ROWS or "nest" in result["message"]


def test_a_value_under_10_000_levels_of_its_record_is_read():
    page = TOOLS.replace("<p>", "<p>" + "<span>" * 10_000)

    assert read(page)["rows"] == TOOL_ROWS


def test_50_000_like_siblings_are_all_records():
    page = "<ul>" + "".join(f"<li>Item {n}" for n in range(50_000))

    assert read(page)["rows"] == [[f"Item {n}"] for n in range(50_000)]


def test_siblings_that_take_turns_are_paired_to_the_end():
    page = "<dl>" + "".join(f"<dt>Term {n}<dd>Meaning {n}" for n in range(10_000))

    assert read(page)["rows"] == [[f"Term {n}", f"Meaning {n}"] for n in range(10_000)]


def test_siblings_that_all_differ_are_no_list():
    page = "".join(f"<x-{n}>Text {n}</x-{n}>" for n in range(20_000))

    assert read(page)["error"] == "NoRecordsError"


def test_a_list_after_many_siblings_that_all_differ_is_found():
    clutter = "".join(f"<x-{n}>.</x-{n}>" for n in range(100))
    page = clutter + "".join(f"<div><h3>Tool {n}</h3><p>${n}</p></div>" for n in range(50))

    assert read(page).get("rows") == [[f"Tool {n}", f"${n}"] for n in range(50)]


def test_a_span_of_a_million_columns_is_one_column():
    page = "<table>" + "".join(f"<tr><td colspan=1000000>Tool {n}<td>${n}" for n in range(500))

    assert read(page)["rows"] == [[f"Tool {n}", f"${n}"] for n in range(500)]


def test_a_span_of_a_million_rows_ends_with_its_table():
    page = """<table><tr><th>Shed<th>Tool<th>Price
      <tr><td rowspan=1000000>North<td>Awl<td>$4<tr><td>Rasp<td>$9<tr><td>Vice<td>$38</table>"""

    assert read(page)["rows"] == [["North", *row] for row in TOOL_ROWS]


def test_a_table_of_5_000_columns_loses_none_in_silence():
    rows = [[f"r{row}c{column}" for column in range(5_000)] for row in range(4)]

    result = read("<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows))

    kept = len(result["rows"][0])
    assert result["rows"] == [row[:kept] for row in rows]
    assert kept == 5_000 or "columns" in " ".join(result["notes"])


def test_a_record_with_50_000_children_has_them_in_one_list_cell():
    tags = [[f"tag {n}" for n in range(count)] for count in (2, 50_000, 3, 1)]
    page = "".join(f"<div><h3>Tool {n}</h3><ul><li>{'<li>'.join(tags[n])}</ul></div>" for n in range(4))

    assert read(page, records="div")["rows"] == [[f"Tool {n}", tags[n]] for n in range(4)]


def test_thousands_of_groups_make_one_table():
    groups = [[[f"Shed {g}", f"Tool {g}.{n}", f"${n}"] for n in range(2 + g % 4)] for g in range(2_000)]
    page = "".join(
        f"<h2>{rows[0][0]}</h2><ul>"
        + "".join(f"<li><b>{tool}</b> <i>{price}</i>" for _, tool, price in rows)
        + "</ul>"
        for rows in groups
    )

    assert read(page)["rows"] == [row for rows in groups for row in rows]
