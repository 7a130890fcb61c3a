"""A cell is the text that a reader sees."""

from support.tables import cells

import pagegrain as pg


def test_highlighted_terms_do_not_split_a_text():
    table = pg.extract("""
      <ol><li><h3><mark>Oak</mark> shelves</h3><p>Cut from solid <b>oak</b> boards</p>
      <li><h3>Cl<mark>oak</mark> hooks</h3><p>Brass, for an <b>oak</b> rail or an <b>oak</b> door</p>
      <li><h3>Bog <mark>oak</mark></h3><p>Black with age</p></ol>
    """)

    assert cells(table) == [
        ["Oak shelves", "Cut from solid oak boards"],
        ["Cloak hooks", "Brass, for an oak rail or an oak door"],
        ["Bog oak", "Black with age"],
    ]


def test_a_term_highlighted_at_the_same_place_in_each_record_does_not_split_it():
    table = pg.extract("""
      <ul><li><div><span class="hit">Tee</span>kanne aus Glas</div><div>19 €</div>
      <li><div><span class="hit">Tee</span>sieb</div><div>4 €</div>
      <li><div><span class="hit">Tee</span> aus Assam</div><div>7 €</div></ul>
    """)

    assert cells(table) == [
        ["Teekanne aus Glas", "19 €"],
        ["Teesieb", "4 €"],
        ["Tee aus Assam", "7 €"],
    ]


def test_a_price_in_pieces_is_one_value():
    table = pg.extract("""
      <ul><li><h3>Mug</h3>
        <p><span class="whole">8</span><span class="part">,50</span> <span class="unit">€</span>
      <li><h3>Jug</h3>
        <p><span class="whole">21</span><span class="part">,00</span> <span class="unit">€</span>
      <li><h3>Urn</h3>
        <p><span class="whole">1.140</span><span class="part">,95</span> <span class="unit">€</span></ul>
    """)

    assert cells(table) == [
        ["Mug", "8,50 €"],
        ["Jug", "21,00 €"],
        ["Urn", "1.140,95 €"],
    ]


def test_an_old_price_is_apart_from_the_new():
    table = pg.extract("""
      <ul><li><h3>Mug</h3><p><del>$10</del> <span>$8</span>
      <li><h3>Jug</h3><p><span>$21</span>
      <li><h3>Urn</h3><p><del>$180</del> <span>$140</span></ul>
    """)

    assert table.columns == ["title", "old_price", "price"]
    assert cells(table) == [
        ["Mug", "$10", "$8"],
        ["Jug", None, "$21"],
        ["Urn", "$180", "$140"],
    ]


def test_entities_are_decoded_once_and_all_spaces_collapse():
    table = pg.extract("""
      <ul><li><h3>R&amp;D&nbsp;&nbsp;notes</h3><p>&nbsp;1&#8239;200&nbsp;kr</p>
      <li><h3>Write &amp;lt; for &lt;</h3><p>90&#160;kr </p>
      <li><h3>Caf&eacute;&#x2009;&#8470; 5</h3><p>45&emsp;kr</p></ul>
    """)

    assert cells(table) == [
        ["R&D notes", "1 200 kr"],
        ["Write &lt; for <", "90 kr"],
        ["Café № 5", "45 kr"],
    ]


def test_code_inside_a_record_is_not_its_text():
    table = pg.extract("""
      <ul><li><h3>Fern<script>seen(1)</script></h3><p>Likes <!-- old -->shade</p><style>p{margin:0}</style>
      <li><h3>Aloe</h3><p>Likes sun<template><b>Zoom</b></template></p><noscript>Turn scripts on</noscript>
      <li><h3><svg><title>leaf icon</title></svg>Ivy</h3><p>Climbs</p><script type="text/x">
        <p>x</p></script></ul>
    """)

    assert cells(table) == [
        ["Fern", "Likes shade"],
        ["Aloe", "Likes sun"],
        ["Ivy", "Climbs"],
    ]


def test_hidden_text_is_not_in_a_cell():
    table = pg.extract("""
      <table><tr><th>Isle<th>People
      <tr><td>Eday<span class="sr-only"> (details)</span><td><span style="DISPLAY : none">000160</span>160
      <tr><td>Hoy<span class="visually-hidden"> (details)</span><td><span hidden>000419</span>419
      <tr><td>Sanday<td><span style="visibility:hidden">000</span>494
      <tr hidden><td>Draft<td>0</table>
    """)

    assert cells(table) == [
        ["Eday", "160"],
        ["Hoy", "419"],
        ["Sanday", "494"],
    ]


def test_text_that_the_pages_own_style_hides_is_not_in_a_cell():
    table = pg.extract("""
      <style>.key { display: none } .off { position: absolute; left: -9999px }</style>
      <ul><li><h3>Eday<span class="off"> island</span></h3><p><i class="key">a1</i>160 people</p>
      <li><h3>Hoy<span class="off"> island</span></h3><p><i class="key">b2</i>419 people</p>
      <li><h3>Sanday<span class="off"> island</span></h3><p><i class="key">c3</i>494 people</p></ul>
    """)

    assert cells(table) == [
        ["Eday", "160 people"],
        ["Hoy", "419 people"],
        ["Sanday", "494 people"],
    ]


def test_a_price_given_twice_for_screen_readers_is_read_once():
    table = pg.extract("""
      <ul><li><h3>Mug</h3><p><span class="sr-only">8 dollars</span><span aria-hidden="true">$8</span>
      <li><h3>Jug</h3><p><span class="sr-only">21 dollars</span><span aria-hidden="true">$21</span>
      <li><h3>Urn</h3><p><span class="sr-only">140 dollars</span><span aria-hidden="true">$140</span></ul>
    """)

    assert cells(table) == [
        ["Mug", "$8"],
        ["Jug", "$21"],
        ["Urn", "$140"],
    ]


def test_a_power_is_part_of_its_value_and_the_mark_of_a_note_is_not():
    table = pg.extract("""
      <table><tr><th>Pond<th>Area<th>Fry
      <tr><td>Mill<sup><a href="#n1">1</a></sup><td>410 m<sup>2</sup><td>10<sup>3</sup>
      <tr><td>Forge<td>95 m<sup>2</sup><sup>[note 2]</sup><td>10<sup>4</sup>
      <tr><td>Abbey<td>220 m<sup>2</sup><td>10<sup>2</sup></table>
    """)

    assert cells(table) == [["Mill", "410 m²", "10³"], ["Forge", "95 m²", "10⁴"], ["Abbey", "220 m²", "10²"]]


def test_a_range_of_prices_keeps_its_dash():
    table = pg.extract("""
      <ul><li><h3>Smock</h3><p class="price"><span>$40</span> – <span>$55</span>
      <li><h3>Cap</h3><p class="price"><span>$12</span>
      <li><h3>Boots</h3><p class="price"><span>$90</span> – <span>$120</span></ul>
    """)

    assert cells(table) == [["Smock", "$40 – $55"], ["Cap", "$12"], ["Boots", "$90 – $120"]]


def test_values_in_one_text_are_cut_apart_and_aligned():
    table = pg.extract("""
      <ul><li><h3>Loft</h3><p>89 m² · 2 rooms</p><li><h3>Barn</h3><p>140 m² · 5 rooms</p>
      <li><h3>Hut</h3><p>1 room</p><li><h3>Lodge</h3><p>72 m² · 3 rooms</p></ul>
    """)

    assert table.columns == ["title", "area", "rooms"]
    assert cells(table)[1:3] == [["Barn", "140 m²", "5 rooms"], ["Hut", None, "1 room"]]


def test_a_sentence_is_not_cut_at_the_words_that_all_records_share():
    makers = {"Awl": "Tarn", "Rasp": "Fenwick", "Vice": "Alder", "Plane": "Holt", "Saw": "Quay"}
    rows = [[tool, f"It is made by {maker} of good steel, and will last."] for tool, maker in makers.items()]

    assert cells(pg.extract("".join("<div><h3>{}</h3><p>{}</p></div>".format(*row) for row in rows))) == rows


def test_a_cell_with_no_text_says_what_its_field_or_icon_says():
    table = pg.extract("""
      <table><tr><th>Room<th>Beds<th>Cleaned<th>Heated
      <tr><td>Loft<td><input value="2"><td><select><option>No<option selected>Yes</select>
        <td><img src="t.png" alt="yes">
      <tr><td>Barn<td><input value="6"><td><select><option>No<option>Yes</select>
        <td><img src="x.png" alt="no">
      <tr><td>Hut<td><input value="1"><td><select><option>No<option selected>Yes</select>
        <td><img src="t.png" alt="yes">
      <tr><td>Lodge<td><input value="4"><td><select><option>No<option>Yes</select>
        <td><svg></svg><span class="sr-only">no</span></table>
    """)

    assert table.select("Beds", "Cleaned", "Heated").rows[2:] == [
        {"Beds": "1", "Cleaned": "Yes", "Heated": "yes"},
        {"Beds": "4", "Cleaned": "No", "Heated": "no"},
    ]


def test_a_table_of_labels_and_values_has_two_columns():
    page = """<table><tr><th>Founded<td>1204<tr><th>Mayor<td><b>Ida Holm</b> <i>(since 2019)</i>
      <tr><th>Wards<td><ul><li>Quay<li>Mill</ul><tr><th>Area<td>41 km<sup>2</sup> · 3 parishes</table>"""

    table = pg.extract(page, records="tr")

    assert table.columns == ["label", "value"]
    assert cells(table)[1::2] == [["Mayor", ["Ida Holm (since 2019)"]], ["Area", ["41 km² · 3 parishes"]]]


def test_tags_that_are_never_closed_leave_no_empty_text_to_trip_over():
    page = "<ul>" + "".join(f"<li><b>{n}<i>:</b> <sup>{n}</i><a href=/{n}>, <p>Part {n}" for n in range(5))

    assert [row["title"] for row in pg.extract(page, records="li").rows] == [f"Part {n}" for n in range(5)]


def test_a_rare_second_link_in_a_cell_makes_no_lists_of_the_others():
    rows = [f'<tr><td><a href="/bank/{n}">Bank {n}</a><td>Town {n}' for n in range(40)]
    rows[7] = '<tr><td><a href="/bank/7">Bank 7</a> <a href="/es/7">En español</a><td>Town 7'

    table = pg.extract(f"<table><tr><th>Bank<th>Town{''.join(rows)}</table>")

    assert table.rows[0] == {"Bank": "Bank 0", "url": "/bank/0", "Town": "Town 0"}


def test_a_word_that_a_spelling_checker_marked_stays_in_its_cell():
    places = ["Town hall", "<span class=Sp>Tarn</span> Bridge", "Old quay", "Boat shed", "North field"]
    rows = "".join(f"<tr><td>Walk {n}<td><p><span>{place}</span>" for n, place in enumerate(places))

    assert cells(pg.extract(f"<table><tr><th>Walk<th>From{rows}</table>"))[1] == ["Walk 1", "Tarn Bridge"]


def test_a_number_and_its_unit_in_elements_of_their_own_are_one_value():
    flats = {"Loft": 89, "Barn": 140, "Hut": 21, "Lodge": 72}
    card = '<li><h3>{}</h3><p><span class="n">{}</span> <span class="u">m²</span></p>'

    table = pg.extract("<ul>" + "".join(card.format(*flat) for flat in flats.items()) + "</ul>")

    assert cells(table) == [[name, f"{area} m²"] for name, area in flats.items()]


def test_the_paragraphs_of_a_post_are_one_value_though_every_post_has_two():
    first = "The {} came loose in the night and had drifted as far as the harbour wall by morning."
    second = "We towed the {} back at noon, and have since tied it up with a much stronger rope."
    boats = ["dinghy", "punt", "skiff", "barge"]
    post = f"<article><h3>Lost {{0}}</h3><div><p>{first}</p><p>{second}</p></div></article>".replace(
        "{}", "{0}"
    )

    table = pg.extract("".join(map(post.format, boats)))

    assert [row[1] for row in cells(table)] == [f"{first.format(one)} {second.format(one)}" for one in boats]


def test_a_closing_bracket_after_an_element_stays_with_its_text():
    stops = {"Alder Quay": "ALQ", "Fenwick": "FEN", "Tarn Bridge": "TRB"}
    page = "".join(f"<li><h3>{name} [<abbr>{code}</abbr>]</h3><p>Open</p>" for name, code in stops.items())

    table = pg.extract(f"<ul>{page}</ul>", example={"stop": "Fenwick [FEN]"})

    assert cells(table) == [[f"{name} [{code}]"] for name, code in stops.items()]


def test_a_date_and_a_time_set_side_by_side_in_a_link_do_not_run_together():
    post = '<li><h3>Post {0}</h3><a href="/{0}"><span>7/{0}/05</span><span>8:1{0} PM</span></a>'

    table = pg.extract("<ul>" + "".join(map(post.format, (1, 2, 3))), example={"at": "7/1/05 8:11 PM"})

    assert cells(table)[2] == ["7/3/05 8:13 PM"]


def test_records_that_lack_most_of_an_example_are_noted():
    usual = "".join(f"<li><h3>{name}</h3>" for name in ("Awl", "Rasp", "Vice"))
    page = f"<ul><li><h3>Saw</h3><p>Tarn</p><b>$9</b>{usual}</ul>"

    table = pg.extract(page, records="li", example={"tool": "Saw", "maker": "Tarn", "price": "$9"})

    assert "3 of 4 records" in table.notes[0]
