"""Records of several nodes, in grids and groups, among adverts, and inside each other."""

from support.tables import cells

import pagegrain as pg


def test_a_term_and_its_meaning_make_one_record():
    table = pg.extract("""
      <dl><dt>Warp<dd>The threads held on the loom
      <dt>Weft<dd>The thread that crosses them
      <dt>Shed<dd>The gap that the shuttle goes through</dl>
    """)

    assert cells(table) == [
        ["Warp", "The threads held on the loom"],
        ["Weft", "The thread that crosses them"],
        ["Shed", "The gap that the shuttle goes through"],
    ]


def test_a_term_may_have_several_meanings_or_none():
    table = pg.extract("""
      <dl><dt>Bank<dd>Side of a river<dd>Keeper of money
      <dt>Weir<dd>A low dam
      <dt>Leat
      <dt>Lock<dd>Step in a canal<dd>Fastening<dd>Curl of hair
      <dt>Ford<dd>A shallow crossing</dl>
    """)

    assert cells(table) == [
        ["Bank", ["Side of a river", "Keeper of money"]],
        ["Weir", ["A low dam"]],
        ["Leat", None],
        ["Lock", ["Step in a canal", "Fastening", "Curl of hair"]],
        ["Ford", ["A shallow crossing"]],
    ]


def test_a_heading_and_the_paragraphs_after_it_make_one_record():
    table = pg.extract("""
      <h3>Night walk</h3><p>Bats and owls along the old railway.</p><p>4 May 2024</p>
      <h3>Pond dipping</h3><p>Nets and trays are provided for all.</p><p>11 May 2024</p>
      <h3>Hedge laying</h3><p>Bring thick gloves and a packed lunch.</p><p>2 June 2024</p>
    """)

    assert cells(table) == [
        ["Night walk", "Bats and owls along the old railway.", "4 May 2024"],
        ["Pond dipping", "Nets and trays are provided for all.", "11 May 2024"],
        ["Hedge laying", "Bring thick gloves and a packed lunch.", "2 June 2024"],
    ]


def test_the_cards_of_a_grid_are_records_even_in_a_short_last_row():
    table = pg.extract("""
      <div><div><div><h4>Fig</h4><p>€3</p></div><div><h4>Lime</h4><p>€1</p></div></div>
      <div><div><h4>Pear</h4><p>€2</p></div><div><h4>Plum</h4><p>€4</p></div></div>
      <div><div><h4>Yuzu</h4><p>€7</p></div></div></div>
    """)

    assert cells(table) == [
        ["Fig", "€3"],
        ["Lime", "€1"],
        ["Pear", "€2"],
        ["Plum", "€4"],
        ["Yuzu", "€7"],
    ]


def test_the_cells_of_a_table_may_be_the_cards_of_a_grid():
    table = pg.extract("""
      <table><tr><td><img src="1.jpg"><br><b>Fig</b><br>€3<td><img src="2.jpg"><br><b>Lime</b><br>€1
        <td><img src="3.jpg"><br><b>Pear</b><br>€2
      <tr><td><img src="4.jpg"><br><b>Plum</b><br>€4<td>&nbsp;<td>&nbsp;</table>
    """)

    assert cells(table) == [
        ["1.jpg", "Fig", "€3"],
        ["2.jpg", "Lime", "€1"],
        ["3.jpg", "Pear", "€2"],
        ["4.jpg", "Plum", "€4"],
    ]


def test_a_grid_with_one_full_row_keeps_its_last_card():
    table = pg.extract("""
      <div class="row"><div class="col"><h4>Fig</h4><p>€3</p></div><div class="col"><h4>Lime</h4>
        <p>€1</p></div>
        <div class="col"><h4>Pear</h4><p>€2</p></div></div>
      <div class="row last"><div class="col"><h4>Plum</h4><p>€4</p></div></div>
    """)

    assert cells(table) == [
        ["Fig", "€3"],
        ["Lime", "€1"],
        ["Pear", "€2"],
        ["Plum", "€4"],
    ]


def test_groups_make_one_table_with_their_heading_as_a_column():
    table = pg.extract("""
      <section><h2>Strings</h2><ul><li><b>Fiddle</b> <i>£90</i><li><b>Banjo</b> <i>£140</i></ul></section>
      <section><h2>Wind</h2><ul><li><b>Fife</b> <i>£25</i></ul></section>
      <section><h2>Drums</h2><ul><li><b>Tabor</b> <i>£60</i><li><b>Snare</b> <i>£85</i></ul></section>
    """)

    assert cells(table) == [
        ["Strings", "Fiddle", "£90"],
        ["Strings", "Banjo", "£140"],
        ["Wind", "Fife", "£25"],
        ["Drums", "Tabor", "£60"],
        ["Drums", "Snare", "£85"],
    ]


def test_headings_between_records_are_a_column():
    table = pg.extract("""
      <div><h2>Lundi</h2>
      <p><b>Yoga</b> <span>9:00</span></p><p><b>Judo</b> <span>18:00</span></p>
      <h2>Mardi</h2>
      <p><b>Danse</b> <span>10:30</span></p><p><b>Boxe</b> <span>19:00</span></p>
      <p><b>Escrime</b> <span>20:15</span></p></div>
    """)

    assert cells(table) == [
        ["Lundi", "Yoga", "9:00"],
        ["Lundi", "Judo", "18:00"],
        ["Mardi", "Danse", "10:30"],
        ["Mardi", "Boxe", "19:00"],
        ["Mardi", "Escrime", "20:15"],
    ]


def test_a_row_that_spans_the_table_heads_a_group():
    table = pg.extract("""
      <table><tr><th>Tree<th>Height
      <tr><td colspan="2"><b>Conifers</b><tr><td>Larch<td>35<tr><td>Yew<td>15
      <tr><td colspan="2"><b>Broadleaves</b><tr><td>Beech<td>40<tr><td>Rowan<td>12</table>
    """)

    assert cells(table) == [
        ["Conifers", "Larch", "35"],
        ["Conifers", "Yew", "15"],
        ["Broadleaves", "Beech", "40"],
        ["Broadleaves", "Rowan", "12"],
    ]


def test_like_tables_under_headings_make_one():
    table = pg.extract("""
      <h2>Juniors</h2><table><tr><th>Name<th>Score<tr><td>Ivo<td>41<tr><td>Nell<td>38</table>
      <h2>Seniors</h2><table><tr><th>Name<th>Score<tr><td>Ruth<td>47<tr><td>Sam<td>44<tr><td>Una<td>40</table>
    """)

    assert cells(table) == [
        ["Juniors", "Ivo", "41"],
        ["Juniors", "Nell", "38"],
        ["Seniors", "Ruth", "47"],
        ["Seniors", "Sam", "44"],
        ["Seniors", "Una", "40"],
    ]


def test_an_item_of_the_list_may_head_a_group():
    table = pg.extract("""
      <ul><li class="divider">Ground floor
      <li class="room"><b>Bakery</b> <span>G1</span><li class="room"><b>Florist</b> <span>G4</span>
      <li class="divider">Upstairs
      <li class="room"><b>Tailor</b> <span>U2</span><li class="room"><b>Barber</b> <span>U3</span></ul>
    """)

    assert cells(table) == [
        ["Ground floor", "Bakery", "G1"],
        ["Ground floor", "Florist", "G4"],
        ["Upstairs", "Tailor", "U2"],
        ["Upstairs", "Barber", "U3"],
    ]


def test_adverts_between_records_are_neither_rows_nor_cells():
    table = pg.extract("""
      <div><div><h3>Canoe</h3><p>Two seats, green</p><b>$300</b></div>
      <div><small>Advertisement</small><a href="https://ads.example/7"><img src="loan.gif"></a></div>
      <div><h3>Kayak</h3><p>With its paddle</p><b>$220</b></div>
      <div><h3>Punt</h3><p>Needs tar</p><b>$90</b></div>
      <div><small>Advertisement</small><a href="https://ads.example/9"><img src="vans.gif"></a></div>
      <div><h3>Coracle</h3><p>Never used</p><b>$150</b></div></div>
    """)

    assert cells(table) == [
        ["Canoe", "Two seats, green", "$300"],
        ["Kayak", "With its paddle", "$220"],
        ["Punt", "Needs tar", "$90"],
        ["Coracle", "Never used", "$150"],
    ]


def test_an_advert_is_left_out_even_as_an_item_of_the_list():
    table = pg.extract("""
      <ul><li class="item"><h3>Canoe</h3><p>Two seats, green</p><b>$300</b>
      <li class="item"><h3>Kayak</h3><p>With its paddle</p><b>$220</b>
      <li class="item ad"><span>Sponsored</span><a href="https://ads.example/7">Insure your boat today</a>
      <li class="item"><h3>Punt</h3><p>Needs tar</p><b>$90</b>
      <li class="item"><h3>Coracle</h3><p>Never used</p><b>$150</b></ul>
    """)

    assert cells(table) == [
        ["Canoe", "Two seats, green", "$300"],
        ["Kayak", "With its paddle", "$220"],
        ["Punt", "Needs tar", "$90"],
        ["Coracle", "Never used", "$150"],
    ]


def test_an_advert_in_a_list_without_classes_is_left_out():
    table = pg.extract("""
      <ol><li><h3>Canoe</h3><p>Two seats, green</p><b>$300</b>
      <li><a href="https://ads.example/7"><img src="ad.gif"></a><p>Anzeige</p>
      <li><h3>Kayak</h3><p>With its paddle</p><b>$220</b>
      <li><h3>Punt</h3><p>Needs tar</p><b>$90</b></ol>
    """)

    assert cells(table) == [
        ["Canoe", "Two seats, green", "$300"],
        ["Kayak", "With its paddle", "$220"],
        ["Punt", "Needs tar", "$90"],
    ]


def test_replies_are_records_and_lend_no_text_to_their_parents():
    table = pg.extract("""
      <div><div class="comment"><b>ines</b><p>Does it freeze well?</p>
        <div class="comment"><b>omar</b><p>For a month or so.</p>
          <div class="comment"><b>ines</b><p>Good to know, thanks.</p></div></div></div>
      <div class="comment"><b>pia</b><p>I used half the sugar.</p></div>
      <div class="comment"><b>rolf</b><p>Mine sank in the middle.</p></div></div>
    """)

    assert cells(table) == [
        ["ines", "Does it freeze well?"],
        ["omar", "For a month or so."],
        ["ines", "Good to know, thanks."],
        ["pia", "I used half the sugar."],
        ["rolf", "Mine sank in the middle."],
    ]


def test_replies_in_nested_lists_are_records():
    table = pg.extract("""
      <ol><li><article><cite>ines</cite><time>2 May</time><p>Does it freeze well?</p></article>
        <ol><li><article><cite>omar</cite><time>3 May</time><p>For a month or so.</p></article>
            <li><article><cite>tove</cite><time>4 May</time><p>Slice it first.</p></article></ol>
      <li><article><cite>pia</cite><time>6 May</time><p>I used half the sugar.</p></article>
        <ol><li><article><cite>rolf</cite><time>7 May</time><p>So did I, and it sank.</p></article></ol></ol>
    """)

    assert cells(table) == [
        ["ines", "2 May", "Does it freeze well?"],
        ["omar", "3 May", "For a month or so."],
        ["tove", "4 May", "Slice it first."],
        ["pia", "6 May", "I used half the sugar."],
        ["rolf", "7 May", "So did I, and it sank."],
    ]


def test_groups_of_one_size_are_still_groups():
    table = pg.extract("""
      <h2>Soups</h2><ul><li><b>Leek</b> <i>£5</i><li><b>Pea</b> <i>£4</i><li><b>Miso</b> <i>£6</i></ul>
      <h2>Pies</h2><ul><li><b>Fish</b> <i>£11</i><li><b>Game</b> <i>£14</i><li><b>Nut</b> <i>£9</i></ul>
      <h2>Ices</h2><ul><li><b>Lime</b> <i>£3</i><li><b>Plum</b> <i>£3</i><li><b>Rum</b> <i>£4</i></ul>
    """)

    assert cells(table) == [
        ["Soups", "Leek", "£5"],
        ["Soups", "Pea", "£4"],
        ["Soups", "Miso", "£6"],
        ["Pies", "Fish", "£11"],
        ["Pies", "Game", "£14"],
        ["Pies", "Nut", "£9"],
        ["Ices", "Lime", "£3"],
        ["Ices", "Plum", "£3"],
        ["Ices", "Rum", "£4"],
    ]


def test_many_small_groups_are_still_groups():
    table = pg.extract("""
      <div><h2>Mon</h2><p><b>Yoga</b> <i>9:00</i></p><p><b>Judo</b> <i>18:00</i></p></div>
      <div><h2>Tue</h2><p><b>Dance</b> <i>10:00</i></p><p><b>Boxing</b> <i>19:00</i></p></div>
      <div><h2>Wed</h2><p><b>Fencing</b> <i>17:00</i></p></div>
      <div><h2>Thu</h2><p><b>Rowing</b> <i>7:00</i></p><p><b>Squash</b> <i>12:00</i></p></div>
    """)

    assert cells(table) == [
        ["Mon", "Yoga", "9:00"],
        ["Mon", "Judo", "18:00"],
        ["Tue", "Dance", "10:00"],
        ["Tue", "Boxing", "19:00"],
        ["Wed", "Fencing", "17:00"],
        ["Thu", "Rowing", "7:00"],
        ["Thu", "Squash", "12:00"],
    ]


def test_each_section_of_a_table_may_be_a_group():
    table = pg.extract("""
      <table><thead><tr><th>Tree<th>Height<th>Soil
      <tbody><tr><th colspan="3">Conifers<tr><td>Larch<td>35<td>Sand<tr><td>Yew<td>15<td>Chalk
      <tbody><tr><th colspan="3">Broadleaves<tr><td>Beech<td>40<td>Loam<tr><td>Rowan<td>12<td>Peat
      <tbody><tr><th colspan="3">Shrubs<tr><td>Hazel<td>6<td>Clay<tr><td>Box<td>4<td>Chalk</table>
    """)

    assert cells(table) == [
        ["Conifers", "Larch", "35", "Sand"],
        ["Conifers", "Yew", "15", "Chalk"],
        ["Broadleaves", "Beech", "40", "Loam"],
        ["Broadleaves", "Rowan", "12", "Peat"],
        ["Shrubs", "Hazel", "6", "Clay"],
        ["Shrubs", "Box", "4", "Chalk"],
    ]
