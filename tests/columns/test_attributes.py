"""Links, images and other values that only attributes hold."""

from support.tables import cells

import pagegrain as pg


def test_links_of_every_form_become_absolute():
    page = """
      <ul><li><a href="../café">Up one</a> <i>1 km</i><li><a href="?p=3">Same path</a> <i>2 km</i>
      <li><a href="//b.example/c%C3%A9">Other host</a> <i>3 km</i>
        <li><a href=" /top?a=1&amp;b=2 ">Root</a> <i>4 km</i>
      <li><a href="./z#map">Beside</a> <i>5 km</i></ul>
    """

    table = pg.extract(page, "https://a.example/x/y/list?p=2")

    assert cells(table) == [
        ["Up one", "https://a.example/x/café", "1 km"],
        ["Same path", "https://a.example/x/y/list?p=3", "2 km"],
        ["Other host", "https://b.example/c%C3%A9", "3 km"],
        ["Root", "https://a.example/top?a=1&b=2", "4 km"],
        ["Beside", "https://a.example/x/y/z#map", "5 km"],
    ]


def test_a_relative_base_element_is_resolved_against_the_pages_address():
    page = """
      <base target="_top"><base href="../files/">
      <p><img src="a.png"><a href="a.pdf">Lathe manual</a></p>
      <p><img src="/b.png"><a href="b.pdf">Drill manual</a></p>
      <p><img src="c.png"><a href="../c.pdf">Saw manual</a></p>
    """

    table = pg.extract(page, "https://a.example/x/y/list")

    assert cells(table) == [
        ["https://a.example/x/files/a.png", "Lathe manual", "https://a.example/x/files/a.pdf"],
        ["https://a.example/b.png", "Drill manual", "https://a.example/x/files/b.pdf"],
        ["https://a.example/x/files/c.png", "Saw manual", "https://a.example/x/c.pdf"],
    ]


def test_a_record_that_is_a_link_has_its_address():
    table = pg.extract("""
      <a href="/tarn"><h3>Tarn walk</h3><p>6 km</p></a>
      <a href="/ridge"><h3>Ridge walk</h3><p>14 km</p></a>
      <a href="/wood"><h3>Wood walk</h3><p>3 km</p></a>
    """)

    assert cells(table) == [
        ["Tarn walk", "6 km", "/tarn"],
        ["Ridge walk", "14 km", "/ridge"],
        ["Wood walk", "3 km", "/wood"],
    ]


def test_a_lazy_image_gives_its_real_address():
    table = pg.extract("""
      <ul><li><img src="owl.jpg"><h3>Owl</h3>
      <li><img src="blank.gif" data-original="kite.jpg"><h3>Kite</h3>
      <li><img src="data:image/gif;base64,R0lG" data-lazy-src="rook.jpg"><h3>Rook</h3>
      <li><img data-srcset="swift.jpg 1x"><h3>Swift</h3>
      <li><img src="spinner.svg" data-src="wren.jpg">
        <noscript><img src="wren.jpg"></noscript><h3>Wren</h3></ul>
    """)

    assert cells(table) == [
        ["owl.jpg", "Owl"],
        ["kite.jpg", "Kite"],
        ["rook.jpg", "Rook"],
        ["swift.jpg", "Swift"],
        ["wren.jpg", "Wren"],
    ]


def test_a_lazy_image_may_keep_its_address_in_an_attribute_of_any_name():
    table = pg.extract("""
      <ul><li><img src="/grey.png" data-echo="owl.jpg"><h3>Owl</h3>
      <li><img src="/grey.png" data-echo="kite.jpg"><h3>Kite</h3>
      <li><img src="/grey.png" data-echo="rook.jpg"><h3>Rook</h3></ul>
    """)

    assert cells(table) == [
        ["owl.jpg", "Owl"],
        ["kite.jpg", "Kite"],
        ["rook.jpg", "Rook"],
    ]


def test_a_lazy_picture_gives_the_address_of_its_source():
    table = pg.extract("""
      <ul><li><picture><source data-srcset="owl.webp"><img src="data:,"></picture><h3>Owl</h3><p>£4
      <li><picture><source data-srcset="kite.webp"><img src="data:,"></picture><h3>Kite</h3><p>£6
      <li><picture><source data-srcset="rook.webp"><img src="data:,"></picture><h3>Rook</h3><p>£5</ul>
    """)

    assert cells(table) == [
        ["owl.webp", "Owl", "£4"],
        ["kite.webp", "Kite", "£6"],
        ["rook.webp", "Rook", "£5"],
    ]


def test_a_machine_readable_time_is_a_column():
    table = pg.extract("""
      <ul><li><h3>Gate mended</h3><time datetime="2024-05-03T09:00">today</time>
      <li><h3>Ewes moved</h3><time datetime="2024-05-02T16:30">yesterday</time>
      <li><h3>Vet called</h3><time datetime="2024-04-26T11:15">last week</time></ul>
    """)

    assert cells(table) == [
        ["Gate mended", "today", "2024-05-03T09:00"],
        ["Ewes moved", "yesterday", "2024-05-02T16:30"],
        ["Vet called", "last week", "2024-04-26T11:15"],
    ]


def test_microdata_without_text_is_a_column():
    table = pg.extract("""
      <div itemscope><h3 itemprop="name">Awl</h3><meta itemprop="sku" content="A-17"><p>$4</p></div>
      <div itemscope><h3 itemprop="name">Rasp</h3><meta itemprop="sku" content="R-02"><p>$9</p></div>
      <div itemscope><h3 itemprop="name">Vice</h3><meta itemprop="sku" content="V-55"><p>$38</p></div>
    """)

    assert table.columns == ["name", "sku", "price"]
    assert cells(table) == [
        ["Awl", "A-17", "$4"],
        ["Rasp", "R-02", "$9"],
        ["Vice", "V-55", "$38"],
    ]


def test_a_rating_in_an_aria_label_is_a_column():
    table = pg.extract("""
      <ul><li><h3>The Ship</h3><span role="img" aria-label="4.5 out of 5"><i></i><i></i></span><p>Quay</p>
      <li><h3>The Plough</h3><span role="img" aria-label="3 out of 5"><i></i><i></i></span><p>Green</p>
      <li><h3>The Bell</h3><span role="img" aria-label="5 out of 5"><i></i><i></i></span><p>Square</p></ul>
    """)

    assert cells(table) == [
        ["The Ship", "4.5 out of 5", "Quay"],
        ["The Plough", "3 out of 5", "Green"],
        ["The Bell", "5 out of 5", "Square"],
    ]


def test_a_rating_in_a_title_is_a_column():
    table = pg.extract("""
      <table><tr><th>Inn<th>Rating
      <tr><td>The Ship<td><div class="stars" title="4 stars"></div>
      <tr><td>The Plough<td><div class="stars" title="3 stars"></div>
      <tr><td>The Bell<td><div class="stars" title="4 stars"></div></table>
    """)

    assert table.columns == ["Inn", "Rating"]
    assert cells(table) == [
        ["The Ship", "4 stars"],
        ["The Plough", "3 stars"],
        ["The Bell", "4 stars"],
    ]


def test_a_records_own_id_is_a_column_but_tracking_and_styling_are_not():
    table = pg.extract("""
      <ul><li data-id="8841" data-track-id="t93" data-position="1" style="order:1"><h3>Awl</h3><p>$4</p>
      <li data-id="1207" data-track-id="t17" data-position="2" style="order:2"><h3>Rasp</h3><p>$9</p>
      <li data-id="5530" data-track-id="t48" data-position="3" style="order:3"><h3>Vice</h3><p>$38</p></ul>
    """)

    assert table.columns == ["title", "price", "id"]
    assert cells(table) == [
        ["Awl", "$4", "8841"],
        ["Rasp", "$9", "1207"],
        ["Vice", "$38", "5530"],
    ]


def test_attributes_that_repeat_the_text_are_no_columns():
    table = pg.extract("""
      <ul><li><a href="/awl"><img src="a.jpg" alt="Awl"></a><h3><a href="/awl" title="Awl">Awl</a></h3>
      <li><a href="/rasp"><img src="r.jpg" alt="Rasp"></a><h3><a href="/rasp" title="Rasp">Rasp</a></h3>
      <li><a href="/vice"><img src="v.jpg" alt="Vice"></a><h3><a href="/vice" title="Vice">Vice</a></h3></ul>
    """)

    assert cells(table) == [
        ["a.jpg", "/awl", "Awl"],
        ["r.jpg", "/rasp", "Rasp"],
        ["v.jpg", "/vice", "Vice"],
    ]


def test_a_rating_that_is_only_a_class_is_a_column():
    page = "".join(
        f'<article><h3>{title}</h3><p class="star-rating {stars}"></p><p>£{len(title)}.50</p></article>'
        for title, stars in [("Salt", "Three"), ("Heather", "Five"), ("Flint", "One")]
    )

    assert [row["rating"] for row in pg.extract(page)] == ["3", "5", "1"]


def test_a_link_for_sharing_is_not_the_records_url():
    page = "".join(
        f'<article><a href="https://social.example/share?u={n}"><img src="s.png"></a>'
        f'<h3>{title}</h3><p>£{n}.50</p><a href="/book/{n}">More</a></article>'
        for n, title in enumerate(["Salt", "Heather", "Flint"])
    )

    assert [row["url"] for row in pg.extract(page)] == ["/book/0", "/book/1", "/book/2"]


def test_a_record_that_a_script_opens_has_its_address():
    page = "".join(
        f"""<div class="firm" onclick="location.href='/firm/{n}'"><h3>{name}</h3><p>{n} Quay Lane</p></div>"""
        for n, name in enumerate(["Alder", "Brook", "Cobb"])
    )

    assert [row["url"] for row in pg.extract(page)] == ["/firm/0", "/firm/1", "/firm/2"]
