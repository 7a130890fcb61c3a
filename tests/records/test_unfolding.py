"""Lists that a browser shows, and that are not where the parser puts a page's text."""

import pytest
from support.tables import cells

import pagegrain as pg

TIDES = [[f"Port {name}", f"{n + 3}.4 m", f"{n + 6}:15"] for n, name in enumerate("ABCDEF")]
HEADER = "<tr><th>Port<th>Height<th>Time"
TABLE = f"<table>{HEADER}{''.join('<tr><td>' + '<td>'.join(tide) for tide in TIDES)}</table>"


@pytest.mark.parametrize("attribute", ["shadowrootmode", "shadowmode"])
def test_a_shadow_root_is_read_with_its_slots_filled(attribute):
    page = "".join(
        f"""<tide-card><template {attribute}="open"><h3><slot name="port">Unnamed</slot></h3>
          <p class="height"><slot></slot></p><p class="time">{time}</p></template>
          {height}<span slot="port">{port}</span><i slot="unused">Never drawn</i></tide-card>"""
        for port, height, time in TIDES
    )

    assert cells(pg.extract(page)) == TIDES


def test_a_frame_whose_page_is_in_its_attribute_is_read():
    assert cells(pg.extract(f'<h1>Tides</h1><iframe srcdoc="{TABLE}"></iframe>')) == TIDES


def test_a_table_in_a_comment_is_found_and_said_to_be_one():
    table = pg.extract(f"<h1>Tides</h1><div><!-- <div>{TABLE}</div> --></div>")

    assert cells(table) == TIDES
    assert "stands in a comment" in " ".join(table.notes)


def test_a_table_in_a_comment_gives_way_to_one_that_is_shown():
    old = TABLE.replace("Port ", "Old port ")

    assert cells(pg.extract(f"<h1>Tides</h1><!-- {old} -->{TABLE}")) == TIDES


def test_xhtml_needs_no_declaration_to_close_a_script_with_a_slash():
    page = f"""<html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/></head>
      <body>{TABLE}<script>document.write('<script src="b.js"/><p>Written')</script></body></html>"""

    assert cells(pg.extract(page.encode())) == TIDES


def test_a_pinned_column_in_a_table_of_its_own_joins_the_rest():
    ports = "".join(f"<tr><td>{port}" for port, _, _ in TIDES)
    rest = "".join(f"<tr><td>{height}<td>{time}<td>High" for _, height, time in TIDES)

    table = pg.extract(f"""<div><table><tr><th>Port{ports}</table>
      <div><table><tr><th>Height<th>Time<th>Tide{rest}</table></div></div>""")

    assert table.columns == ["Port", "Height", "Time", "Tide"]
    assert cells(table) == [[*tide, "High"] for tide in TIDES]


def test_the_parts_of_a_grid_with_one_row_index_are_one_row():
    def part(columns):
        return "".join(
            f'<div role="row" aria-rowindex="{n}"><div>{"</div><div>".join(tide[columns])}</div></div>'
            for n, tide in enumerate(TIDES, 1)
        )

    assert (
        cells(pg.extract(f'<div role="grid"><p>{part(slice(1))}<div>{part(slice(1, 3))}</div></div>'))
        == TIDES
    )


def test_facts_in_a_panel_that_a_button_opens_are_read():
    page = "".join(
        f"<div><button>{port}</button><div hidden><dl><dt>Height:<dd>{height}"
        f"<dt>Time:<dd>{time}</dl></div></div>"
        for port, height, time in TIDES
    )

    assert [row[-2:] for row in cells(pg.extract(page))] == [tide[1:] for tide in TIDES]


def test_a_header_that_is_only_a_picture_is_named_by_its_description():
    header = '<tr><th>Port<th><img src="wave.png" alt="Height"><th><abbr title="Time">⏱</abbr>'

    assert pg.extract(TABLE.replace(HEADER, header)).columns == ["Port", "Height", "Time"]


def test_a_span_is_read_as_loosely_as_a_browser_reads_it():
    page = f"""<table>{HEADER}<tr><td rowspan=" +2;">Oban<td>3.1 m<td>6:15</tr><script></script>
      <tr><td>0.4 m<td>12:30<tr><td>Mull<td>2.9 m<td>6:40</table>"""

    assert [row[0] for row in cells(pg.extract(page))] == ["Oban", "Oban", "Mull"]
