"""Values line up in columns, under names that a person would choose."""

from support.tables import cells

import pagegrain as pg


def test_a_missing_field_leaves_a_hole_and_shifts_nothing():
    table = pg.extract("""
      <ul><li><h3>Tent</h3><p class="brand">Fell</p><p class="colour">Green</p><p class="price">$240</p>
      <li><h3>Mat</h3><p class="colour">Red</p><p class="price">$31</p>
      <li><h3>Lamp</h3><p class="brand">Glim</p><p class="price">$16</p></ul>
    """)

    assert table.columns == ["title", "brand", "colour", "price"]
    assert cells(table) == [
        ["Tent", "Fell", "Green", "$240"],
        ["Mat", None, "Red", "$31"],
        ["Lamp", "Glim", None, "$16"],
    ]


def test_without_classes_the_kind_of_value_places_the_hole():
    table = pg.extract("""
      <div><div><h3>Tent</h3><p>Fell Gear</p><p>$240</p><p>2024-03-01</p></div>
      <div><h3>Mat</h3><p>$31</p><p>2024-03-09</p></div>
      <div><h3>Lamp</h3><p>Glim</p><p>2024-04-12</p></div>
      <div><h3>Pegs</h3><p>Holdfast</p><p>$4</p><p>2024-05-30</p></div></div>
    """)

    assert cells(table) == [
        ["Tent", "Fell Gear", "$240", "2024-03-01"],
        ["Mat", None, "$31", "2024-03-09"],
        ["Lamp", "Glim", None, "2024-04-12"],
        ["Pegs", "Holdfast", "$4", "2024-05-30"],
    ]


def test_a_record_with_only_its_title_is_kept():
    table = pg.extract("""
      <div><article><img src="a.jpg"><h2>Tent</h2><p>Sleeps two</p><b>$240</b></article>
      <article><h2>Mat</h2></article>
      <article><img src="c.jpg"><h2>Lamp</h2><p>Burns oil</p><b>$16</b></article>
      <article><h2>Pegs</h2><p>Bag of ten</p><b>$4</b></article></div>
    """)

    assert cells(table) == [
        ["a.jpg", "Tent", "Sleeps two", "$240"],
        [None, "Mat", None, None],
        ["c.jpg", "Lamp", "Burns oil", "$16"],
        [None, "Pegs", "Bag of ten", "$4"],
    ]


def test_labelled_fields_are_matched_in_any_order():
    table = pg.extract("""
      <div><div><h3>Bramble</h3><p><b>Age:</b> 4</p><p><b>Breed:</b> Collie</p><p><b>Home:</b> Farm</p></div>
      <div><h3>Pip</h3><p><b>Home:</b> Flat</p><p><b>Age:</b> 9</p></div>
      <div><h3>Sooty</h3><p><b>Breed:</b> Lurcher</p><p><b>Home:</b> Town</p><p><b>Age:</b> 2</p></div></div>
    """)

    assert table.columns == ["title", "Age", "Breed", "Home"]
    assert cells(table) == [
        ["Bramble", "4", "Collie", "Farm"],
        ["Pip", "9", None, "Flat"],
        ["Sooty", "2", "Lurcher", "Town"],
    ]


def test_labels_in_bare_text_are_matched_in_any_order():
    table = pg.extract("""
      <p><b>Ромашка</b><br>Город: Тверь<br>Мест: 40<br>Цена: 900 ₽</p>
      <p><b>Берёзка</b><br>Цена: 750 ₽<br>Город: Псков</p>
      <p><b>Волна</b><br>Мест: 25<br>Цена: 1200 ₽<br>Город: Сочи</p>
    """)

    assert table.columns == ["title", "Город", "Мест", "Цена"]
    assert cells(table) == [
        ["Ромашка", "Тверь", "40", "900 ₽"],
        ["Берёзка", "Псков", None, "750 ₽"],
        ["Волна", "Сочи", "25", "1200 ₽"],
    ]


def test_terms_inside_a_record_are_labels():
    table = pg.extract("""
      <section><h3>Bramble</h3><dl><dt>Age<dd>4<dt>Breed<dd>Collie<dt>Home<dd>Farm</dl></section>
      <section><h3>Pip</h3><dl><dt>Home<dd>Flat<dt>Age<dd>9</dl></section>
      <section><h3>Sooty</h3><dl><dt>Breed<dd>Lurcher<dt>Home<dd>Town<dt>Age<dd>2</dl></section>
    """)

    assert table.columns == ["title", "Age", "Breed", "Home"]
    assert cells(table) == [
        ["Bramble", "4", "Collie", "Farm"],
        ["Pip", "9", None, "Flat"],
        ["Sooty", "2", "Lurcher", "Town"],
    ]


def test_labels_need_no_colon():
    table = pg.extract("""
      <div><h3>Bramble</h3><ul><li><span>Age</span> <b>4</b><li><span>Breed</span> <b>Collie</b></ul></div>
      <div><h3>Pip</h3><ul><li><span>Breed</span> <b>Pug</b><li><span>Age</span> <b>9</b></ul></div>
      <div><h3>Sooty</h3><ul><li><span>Breed</span> <b>Lurcher</b></ul></div>
      <div><h3>Tansy</h3><ul><li><span>Age</span> <b>6</b><li><span>Breed</span> <b>Beagle</b></ul></div>
    """)

    assert table.columns == ["title", "Age", "Breed"]
    assert cells(table) == [
        ["Bramble", "4", "Collie"],
        ["Pip", "9", "Pug"],
        ["Sooty", None, "Lurcher"],
        ["Tansy", "6", "Beagle"],
    ]


def test_labels_on_one_line_are_matched_in_any_order():
    table = pg.extract("""
      <ul><li><h4>Bramble</h4><b>Age:</b> 4, <b>Breed:</b> Collie, <b>Home:</b> Farm
      <li><h4>Pip</h4><b>Home:</b> Flat, <b>Age:</b> 9
      <li><h4>Sooty</h4><b>Breed:</b> Lurcher, <b>Home:</b> Town, <b>Age:</b> 2</ul>
    """)

    assert cells(table) == [
        ["Bramble", "4", "Collie", "Farm"],
        ["Pip", "9", None, "Flat"],
        ["Sooty", "2", "Lurcher", "Town"],
    ]


def test_classes_match_fields_in_any_order():
    table = pg.extract("""
      <div class="ad-hoc"><h3>Tent</h3><p class="brand">Fell</p><p class="colour">Green</p></div>
      <div class="ad-hoc"><h3>Mat</h3><p class="colour">Red</p><p class="brand">Doze</p></div>
      <div class="ad-hoc"><h3>Lamp</h3><p class="brand">Glim</p><p class="colour">Brass</p></div>
    """)

    assert cells(table) == [
        ["Tent", "Fell", "Green"],
        ["Mat", "Doze", "Red"],
        ["Lamp", "Glim", "Brass"],
    ]


def test_a_field_that_repeats_is_a_list_cell():
    table = pg.extract("""
      <div><h3>Dal</h3><ul><li>vegan<li>cheap<li>quick</ul><p>20 min</p></div>
      <div><h3>Pho</h3><ul><li>slow</ul><p>240 min</p></div>
      <div><h3>Flan</h3><p>60 min</p></div>
      <div><h3>Rösti</h3><ul><li>cheap<li>fried</ul><p>35 min</p></div>
    """)

    assert cells(table) == [
        ["Dal", ["vegan", "cheap", "quick"], "20 min"],
        ["Pho", ["slow"], "240 min"],
        ["Flan", None, "60 min"],
        ["Rösti", ["cheap", "fried"], "35 min"],
    ]


def test_links_between_commas_are_a_list_cell():
    table = pg.extract("""
      <ul><li><h3>On tides</h3><a href="/u/ek">Ek</a>, <a href="/u/roy">Roy</a> <i>2019</i>
      <li><h3>On dunes</h3><a href="/u/li">Li</a> <i>2020</i>
      <li><h3>On kelp</h3><a href="/u/oz">Oz</a>, <a href="/u/ek">Ek</a>,
        <a href="/u/li">Li</a> <i>2022</i></ul>
    """)

    assert cells(table) == [
        ["On tides", ["Ek", "Roy"], ["/u/ek", "/u/roy"], "2019"],
        ["On dunes", ["Li"], ["/u/li"], "2020"],
        ["On kelp", ["Oz", "Ek", "Li"], ["/u/oz", "/u/ek", "/u/li"], "2022"],
    ]


def test_a_constant_value_is_kept_but_labels_and_buttons_are_not():
    table = pg.extract("""
      <div><h3>Rake</h3><p class="stock">In stock</p><p><span>Price:</span> £12</p>
        <button>Add to cart</button></div>
      <div><h3>Hoe</h3><p class="stock">In stock</p><p><span>Price:</span> £15</p>
        <button>Add to cart</button></div>
      <div><h3>Fork</h3><p class="stock">In stock</p><p><span>Price:</span> £21</p>
        <button>Add to cart</button></div>
    """)

    assert cells(table) == [
        ["Rake", "In stock", "£12"],
        ["Hoe", "In stock", "£15"],
        ["Fork", "In stock", "£21"],
    ]


def test_a_price_that_all_records_share_is_kept():
    table = pg.extract("""
      <ul><li><h3>Rake</h3><span>Leeds</span> <b>£5.00</b>
      <li><h3>Hoe</h3><span>Leeds</span> <b>£5.00</b>
      <li><h3>Fork</h3><span>Leeds</span> <b>£5.00</b></ul>
    """)

    assert cells(table) == [
        ["Rake", "Leeds", "£5.00"],
        ["Hoe", "Leeds", "£5.00"],
        ["Fork", "Leeds", "£5.00"],
    ]


def test_a_link_to_read_more_is_no_second_column():
    table = pg.extract("""
      <div><h2><a href="/p/frost">Late frost</a></h2><p>We lost the beans.</p>
        <a href="/p/frost">Read more</a></div>
      <div><h2><a href="/p/hens">New hens</a></h2><p>Six, all brown.</p>
        <a href="/p/hens">Read more</a></div>
      <div><h2><a href="/p/hay">Hay is in</a></h2><p>Just before the rain.</p>
        <a href="/p/hay">Read more</a></div>
    """)

    assert cells(table) == [
        ["Late frost", "/p/frost", "We lost the beans."],
        ["New hens", "/p/hens", "Six, all brown."],
        ["Hay is in", "/p/hay", "Just before the rain."],
    ]


def test_columns_are_named_by_the_kind_of_value():
    table = pg.extract("""
      <div><img src="a.jpg"><h3><a href="/a">Jazz night</a></h3><p>12 March 2024</p><p>£8.00</p></div>
      <div><img src="b.jpg"><h3><a href="/b">Ceilidh</a></h3><p>19 March 2024</p><p>£6.50</p></div>
      <div><img src="c.jpg"><h3><a href="/c">Quiz</a></h3><p>2 April 2024</p><p>£2.00</p></div>
    """)

    assert table.columns == ["image", "title", "url", "date", "price"]
    assert cells(table) == [
        ["a.jpg", "Jazz night", "/a", "12 March 2024", "£8.00"],
        ["b.jpg", "Ceilidh", "/b", "19 March 2024", "£6.50"],
        ["c.jpg", "Quiz", "/c", "2 April 2024", "£2.00"],
    ]


def test_columns_are_named_by_microdata_and_telling_classes_not_by_styling():
    table = pg.extract("""
      <div><h3 class="mb-2">Salt</h3><p itemprop="author">Ek</p>
        <p class="text-sm card__genre">Essays</p></div>
      <div><h3 class="mb-2">Moss</h3><p itemprop="author">Roy</p>
        <p class="text-sm card__genre">Poems</p></div>
      <div><h3 class="mb-2">Flint</h3><p itemprop="author">Li</p>
        <p class="text-sm card__genre">Crime</p></div>
    """)

    assert table.columns == ["title", "author", "genre"]
    assert cells(table) == [
        ["Salt", "Ek", "Essays"],
        ["Moss", "Roy", "Poems"],
        ["Flint", "Li", "Crime"],
    ]


def test_captions_in_like_boxes_name_their_values():
    def review(name, food, service):
        return f"""<li><h3>{name}</h3>
          <p class="food"><span class="what">Food</span><br><span class="mark">{food}</span></p>
          <p class="food"><span class="what">Service</span><br><span class="mark">{service}</span></p>"""

    table = pg.extract(f"<ul>{review('Ines', 8, 7)}{review('Omar', 6, 9)}{review('Pia', 9, 5)}</ul>")

    assert table.rows == [
        {"title": "Ines", "Food": "8", "Service": "7"},
        {"title": "Omar", "Food": "6", "Service": "9"},
        {"title": "Pia", "Food": "9", "Service": "5"},
    ]


def test_a_field_stays_one_column_however_many_records_there_are():
    rows = [[f"Part {n}" if n % 3 else f"Spare {'xyz'[n % 2]}", f"${n}.50"] for n in range(200)]

    assert cells(pg.extract("".join("<div><h3>{}</h3><p>{}</p></div>".format(*row) for row in rows))) == rows


def test_columns_are_named_by_meaning_in_any_language():
    page = "".join(
        f'<div><h3>{title}</h3><span class="x1">{rooms} Zimmer</span> <span class="x2">{rooms * 23} m²</span>'
        f'<p class="x3"><s>{rooms * 400} €</s> <b>{rooms * 350} €</b></p></div>'
        for title, rooms in [
            ("Altbau am Park", 3),
            ("Hell und ruhig", 2),
            ("Mit Garten", 5),
            ("Dachgeschoss", 1),
        ]
    )

    assert pg.extract(page).columns == ["title", "rooms", "area", "old_price", "price"]


def test_a_word_that_is_a_value_does_not_name_the_date_beside_it():
    job = "<li><h3>{}</h3><p><span>Full time</span> <i>0{}-05-2025</i></p>".format

    table = pg.extract(f"<ul>{job('Cooper', 1)}{job('Rigger', 4)}{job('Net maker', 7)}</ul>")

    assert table.rows[1]["date"] == "04-05-2025"


def test_words_that_lead_up_to_a_name_and_a_scripts_null_get_no_column():
    topic = (
        '<li><img src="/{0}.png" alt="null"><h3>Topic {0}</h3><p><span>{1} by</span> <a href="/u/{0}">{2}</a>'
    )
    names = ["ida", "tom", "uma", "kit", "ola", "ned"]
    page = "".join(topic.format(n, "Most recent" if n % 3 else "Started", one) for n, one in enumerate(names))

    shown = str(pg.extract(f"<ul>{page}</ul>").rows)

    assert "uma" in shown
    assert " by" not in shown
    assert "null" not in shown
