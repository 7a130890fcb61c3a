from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.looks import PROSE, SAMPLES, drawn, example, page, text

import pagegrain as pg
from pagegrain.changes.sequences import matches
from pagegrain.changes.words import word_diff


def svg(shapes):
    return f"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='60' height='40'>{shapes}</svg>"


def card(name):
    return f"<div class=card><h3>{name}</h3><p>In stock</p><button>Add</button></div>"


BAR = "<rect width='30' height='40'/>"
SHOP = f"""<title>Shop</title><style>
body {{ margin: 0; font: 16px/1.4 sans-serif }} header {{ background: #234; color: #fff; text-align: center }}
.page {{ display: flex; width: 900px; margin: auto }}
aside {{ width: 200px; background: #eee }} main {{ flex: 1 }}
.cards {{ display: grid; grid-template-columns: repeat(3, 1fr); gap: 9px }} .card {{ border: 1px solid #ccc }}
tr:nth-child(even) {{ background: #eef }} .tag {{ width: 90px; background: #fd0; white-space: nowrap }}
</style>
<header><a href="/" style="color: #fff">Home</a> <span>Open daily</span></header>
<div class=page><main><h1>Kitchen</h1><p id=intro>{PROSE * 3}</p>
<p>Only $34 today. <a href="/pay">Pay</a> <button id=join>Join</button> <img src="{svg(BAR)}"></p>
<div class=cards>{"".join(map(card, ["Kettle", "Whisk", "Jug", "Apron", "Mill"]))}</div>
<table><tr><td>Oak<td>1<tr><td>Ash<td>2<tr><td>Elm<td>3<tr><td>Yew<td>4</table>
<ol><li>Order<li>Wait<li>Cook</ol><p class=tag>New</p>
<form action="/in" method=post><input placeholder=Name> <input type=password></form>
</main><aside><p>About</p><p>Contact</p></aside></div>
<footer><p>Fee: $10</p><img id=seal src="{svg("<circle r='30'/>")}"></footer>"""


@cache
def drawn_once(markup):
    return drawn(markup)


def changes(*edits, shop=SHOP):
    markup = shop
    for old, new in edits:
        assert markup.count(old) == 1
        markup = markup.replace(old, new)
    return [str(change) for change in pg.find_changes(drawn_once(shop), drawn(markup))]


def css(rule):
    return "</style>", f"{rule}</style>"


EDITS = {
    "a price": (("$34", "$84"), "text: “$34” → “$84” after “Only”"),
    "a fee": (("$10", "$90"), "text: “$10” → “$90” after “Fee:”"),
    "centred words": (("Open daily", "Open every day"), "text: “daily” → “every day” after “Home Open”"),
    "a cell that widens its column": (("Ash", "Mountain ash"), "text: “Ash” → “Mountain ash”"),
    "a link": (("/pay", "/paid"), "link: “Pay” led to /pay, and now leads to /paid"),
    "a form": (
        ("/in", "https://b.example/"),
        "form: a form sent its data to POST /in, and now sends it to POST https://b.example/",
    ),
    "a picture": (("r='30'", "r='20'"), "picture: a picture of 60 × 40 px shows something else"),
    "a banner": (("<header>", "<p>Closed on Monday</p><header>"), "appeared: “Closed on Monday”"),
    "a block within a paragraph": (
        ("Only $34", "Only <span style='display: block'>now</span> $34"),
        "appeared: “now”",
    ),
    "a card": ((card("Whisk"), card("Pan") + card("Whisk")), "appeared: “Pan In stock Add”"),
    "a striped row": (("<tr><td>Ash<td>2", ""), "vanished: “Ash 2”"),
    "a numbered item": (("<li>Order", "<li>Choose<li>Order"), "appeared: “Choose”"),
    "a hidden button": (css("#join { visibility: hidden }"), "vanished: “Join”"),
    "a margin": (css("#join { margin-left: 40px }"), "moved: “Join” and what follows, 40 px right"),
    "a gap": (css("ol { margin-top: 66px }"), "moved: “Order” and what follows, 50 px down"),
    "a colour": (css("h3 { color: #c00 }"), "style: “Kettle”: colour #000000 → #cc0000 (5 places)"),
    "white on white": (
        css("h1 { color: #fff }"),
        "unreadable: “Kitchen” has a contrast of 1.0, and had 21.0",
    ),
    "a squeezed label": (css(".tag { width: 9px; overflow: hidden }"), "overflow: “New” is cut off"),
    "a narrower page": (css(".page { width: 700px }"), "resized: the box with “Kitchen”: 900 ×"),
    "a filter": (css("#seal { filter: invert(.6) }"), "pixels: an area of"),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_named_and_what_it_pushes_is_not(name):
    edit, expected = EDITS[name]

    found = changes(edit)

    if name == "a squeezed label":
        assert found.pop(0).startswith("resized")
    assert [change[: len(expected)] for change in found] == [expected]


def test_several_edits_are_each_found_down_to_the_foot_of_a_long_page():
    edits = [
        EDITS[name] for name in ("a banner", "a link", "a margin", "a card", "a gap", "a fee", "a picture")
    ]
    long = SHOP.replace("<footer>", '<footer style="margin-top: 5000px">')

    assert changes(*(edit for edit, _ in edits), shop=long) == [expected for _, expected in edits]


def test_other_markup_for_the_same_look_is_no_change():
    assert not changes(
        ("Only $34", "<x-a>On</x-a>ly <!-- new --><span>$34</span>"),
        ("<h1>Kitchen</h1>", "<section><div><h1 class=new>Kitchen</h1></div></section>"),
        (BAR, BAR + "<!-- saved again -->"),
    )


def test_text_that_is_cut_up_anew_beside_an_edit_is_no_change():
    menu = (
        '<nav style="display: flex; gap: 1ch; font: 16px monospace"><b>Tea</b> <b>Cake</b> <b>Jam</b></nav>'
    )
    old = drawn(f"<h1>Our menu</h1>{menu}<p>Open")
    new = drawn(f"<div><h1>To eat</h1></div>{menu.replace('flex', 'block')}<p>Closed")

    assert list(map(str, pg.find_changes(old, new))) == [
        "text: “Our menu” → “To eat”",
        "text: “Open” → “Closed”",
    ]


def test_text_under_a_new_panel_is_unreadable():
    cover = (
        '<div style="position: absolute; inset: 30px 0 auto; height: 70px; background: #0a0"></div><header>'
    )

    assert changes(("<header>", cover)) == [
        "appeared: a box of 1440 × 70 px",
        "unreadable: “About” is covered, or lost in its ground (3 places)",
    ]


def test_a_snapshot_of_version_1_compares_with_what_it_would_be_today():
    old = pg.Snapshot.load(SAMPLES / "looks-1.snapshot")
    boxes = tuple(replace(box, digest="ab", value="cd") if box.kind != "frame" else box for box in old.boxes)

    assert (
        pg.find_changes(old, replace(old, address="/bank.html", boxes=boxes, forms=example("bank").forms))
        == []
    )


def test_two_viewports_and_markup_are_refused():
    with pytest.raises(pg.InputError, match="Draw both at one viewport"):
        pg.find_changes(page(), page(viewport=(400, 400)))
    with pytest.raises(pg.InputError, match="needs a Snapshot"):
        pg.find_changes("<p>a", "<p>b")


@pytest.mark.parametrize("address", ["https://b.example/{}", "https://b.example/"])
def test_links_that_are_all_rewritten_in_one_way_are_one_change(address):
    old, new = (
        page(*(text(f"Item {n}", 10, 30 * n, link=link.format(n)) for n in range(6)))
        for link in ("https://a.example/{}", address)
    )

    assert [(change.kind, change.places) for change in pg.find_changes(old, new)] == [("link", 6)]


def test_a_passage_that_changes_places_has_moved():
    lines = ["The first thing to be said", "Then a second thing", "And a third", "The last word of all"]
    old, new = (
        page(*(text(line, 10, 30 * row) for row, line in enumerate(order)))
        for order in (lines, lines[1:] + lines[:1])
    )

    assert list(map(str, pg.find_changes(old, new))) == ["moved: “The first thing to be said”, 90 px down"]


@pytest.mark.parametrize("seed", range(20))
def test_boxes_that_are_dropped_shifted_and_reworded_at_random_always_show(seed):
    random, old = Random(seed), example(("bank", "garlic")[seed % 2])
    boxes = list(old.boxes)
    for place in random.sample(
        [n for n, box in enumerate(boxes) if box.text.strip() and box.kind == "text"], 3
    ):
        box = boxes[place]
        moved = box.rect._replace(left=box.rect.left + 30, right=box.rect.right + 30)
        boxes[place] = replace(box, **random.choice([{"text": " "}, {"text": "other"}, {"rect": moved}]))

    assert 1 <= len(pg.find_changes(old, replace(old, boxes=tuple(boxes)))) <= 6


@given(st.lists(st.integers(0, 6)), st.lists(st.integers(0, 6)))
def test_matches_are_equal_items_in_order(old, new):
    found = matches(old, new)

    assert all(old[i] == new[j] for i, j in found)
    assert all(sorted({pair[side] for pair in found}) == [pair[side] for pair in found] for side in (0, 1))
    assert bool(found) == bool(set(old) & set(new))


@given(*[st.text("ab 東京").map(lambda words: " ".join(words.split()))] * 2)
def test_a_word_diff_spells_both_texts(old, new):
    stretches = word_diff(old, new)

    assert ("".join(part.old for part in stretches), "".join(part.new for part in stretches)) == (old, new)


@pytest.mark.parametrize(
    ("button", "kind"),
    [
        ("<button style='opacity: 0'>Add to basket</button>", "vanished"),
        ("<button>Add to bucket</button>", "text"),
    ],
)
def test_the_same_change_in_every_card_is_one_change(button, kind):
    def shop(button):
        return drawn(
            "".join(f"<div style='height: 150px'><h3>Kettle {n}</h3>{button}</div>" for n in range(5))
        )

    changes = pg.find_changes(shop("<button>Add to basket</button>"), shop(button))

    assert [change.places for change in changes if change.kind == kind] == [5]
