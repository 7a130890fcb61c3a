"""The main list wins over whatever else repeats."""

from support.tables import cells

import pagegrain as pg


def test_a_long_menu_without_telling_markup_loses_to_a_short_list():
    table = pg.extract("""
      <div><ul><li><a href="/1">Paints and primers</a><li><a href="/2">Brushes</a><li><a href="/3">Rollers</a>
      <li><a href="/4">Ladders</a><li><a href="/5">Wallpaper</a><li><a href="/6">Fillers</a>
      <li><a href="/7">Dust sheets</a><li><a href="/8">Masking tape</a><li><a href="/9">Varnish</a>
      <li><a href="/10">Sandpaper</a><li><a href="/11">Gift cards</a>
        <li><a href="/12">Clearance</a></ul></div>
      <div><div><b>Chalk white</b><p>Matt, one litre</p><i>£14</i></div>
      <div><b>Slate blue</b><p>Eggshell, two litres</p><i>£31</i></div>
      <div><b>Ochre</b><p>Gloss, half a litre</p><i>£9</i></div></div>
    """)

    assert cells(table) == [
        ["Chalk white", "Matt, one litre", "£14"],
        ["Slate blue", "Eggshell, two litres", "£31"],
        ["Ochre", "Gloss, half a litre", "£9"],
    ]


def test_filters_with_counts_lose_to_two_records():
    table = pg.extract("""
      <div><h4>Marca</h4><ul><li><a href="?m=1">Alba</a> (12)<li><a href="?m=2">Brisa</a> (7)
      <li><a href="?m=3">Cima</a> (31)<li><a href="?m=4">Duna</a> (4)<li><a href="?m=5">Eco</a> (9)</ul></div>
      <div><div><h3>Bici urbana</h3><p>Cuadro de acero y cesta delantera.</p><b>320 €</b></div>
      <div><h3>Bici plegable</h3><p>Cabe bajo la mesa de la oficina.</p><b>540 €</b></div></div>
    """)

    assert cells(table) == [
        ["Bici urbana", "Cuadro de acero y cesta delantera.", "320 €"],
        ["Bici plegable", "Cabe bajo la mesa de la oficina.", "540 €"],
    ]


def test_a_table_of_two_rows_is_a_list():
    table = pg.extract("""
      <table><tr><th>Ferry<th>Leaves<th>Fare
      <tr><td>Morning boat<td>07:30<td>£9
      <tr><td>Evening boat<td>18:15<td>£11</table>
    """)

    assert cells(table) == [
        ["Morning boat", "07:30", "£9"],
        ["Evening boat", "18:15", "£11"],
    ]


def test_two_records_are_not_passed_over_for_their_own_lists():
    table = pg.extract("""
      <div><h2>Basic</h2><b>$5</b><ul><li>One user<li>Email help<li>Weekly backup</ul></div>
      <div><h2>Team</h2><b>$20</b><ul><li>Ten users<li>Phone help<li>Daily backup<li>Audit log</ul></div>
    """)

    assert cells(table) == [
        ["Basic", "$5", ["One user", "Email help", "Weekly backup"]],
        ["Team", "$20", ["Ten users", "Phone help", "Daily backup", "Audit log"]],
    ]


def test_a_list_of_bare_items_is_a_list():
    table = pg.extract("""
      <ul><li>Two ripe quinces<li>A cup of sugar<li>Half a lemon<li>Three cloves<li>Water to cover</ul>
    """)

    assert cells(table) == [
        ["Two ripe quinces"],
        ["A cup of sugar"],
        ["Half a lemon"],
        ["Three cloves"],
        ["Water to cover"],
    ]
