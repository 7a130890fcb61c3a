import pytest
from support.shelf import CARD, FIRST, SECOND, bare, each, framed, grid

import pagegrain as pg
from pagegrain.sources.markup import parse
from pagegrain.sources.page import Page
from pagegrain.wrappers.locating import selected

frames = pytest.mark.parametrize("frame", [framed, bare])
ROW = "<tr><td>{title}</td><td>{maker}</td><td>{price}</td></tr>"
HEADER = "<tr><th>Name</th><th>Maker</th><th>Price</th></tr>"
LISTS = {
    "cards": grid,
    "items": lambda items: f"<ul>{each('<li><h3>{title}</h3><p>{maker}</p><b>{price}</b></li>', items)}</ul>",
    "table": lambda items: f"<table>{HEADER}{each(ROW, items)}</table>",
    "headless table": lambda items: f"<table>{each(ROW, items)}</table>",
    "terms": lambda items: (
        f"<dl>{each('<dt>{title}</dt><dd><i>{maker}</i> <b>{price}</b></dd>', items)}</dl>"
    ),
}
lists = pytest.mark.parametrize("listed", LISTS.values(), ids=LISTS)
STORY = "<p>" + "It is made by hand, in small batches, and is meant to last for a lifetime. " * 4 + "</p>"
DETAILS = f'<div class="details"><img src="/kettle.jpg"><b class="cost">$34.00</b>{STORY}</div>'


def texts(table):
    return [[cell for name, cell in row.items() if name != "url"] for row in table.rows]


def wanted(items):
    return [[item["title"], item["maker"], item["price"]] for item in items]


@frames
@lists
@pytest.mark.parametrize("count", [4, 2, 1])
def test_another_page_of_the_template_gives_its_rows_without_a_word(frame, listed, count):
    table = pg.learn(frame(listed(FIRST))).apply(frame(listed(SECOND[:count]), "Tools"))

    assert texts(table) == wanted(SECOND[:count])
    assert (table.healed, table.notes) == (False, ())


@frames
@lists
def test_a_page_with_an_empty_box_gives_an_empty_table(frame, listed):
    wrapper = pg.learn(frame(listed(FIRST)))

    table = wrapper.apply(frame(listed([]), "Sale"))

    assert (table.columns, table.rows, table.healed) == (wrapper.columns, [], False)


@lists
@pytest.mark.parametrize(
    "notice",
    [
        '<p class="empty">Nothing matches your search.</p>',
        '<div class="notice"><h2>No results</h2><p>Try fewer words, or <a href="/shop">browse</a>.</p></div>',
    ],
)
def test_a_notice_in_place_of_the_list_gives_an_empty_table(listed, notice):
    assert pg.learn(framed(listed(FIRST))).apply(framed(notice, "Search")).rows == []


@pytest.mark.parametrize(
    ("name", "emptied"),
    [
        ("cards", '<div class="products"><p>Nothing here yet.</p></div>'),
        ("items", "<ul><li>Nothing here yet.</li></ul>"),
        ("table", f'<table>{HEADER}<tr><td colspan="3">Nothing here yet.</td></tr></table>'),
    ],
)
def test_a_notice_inside_the_box_is_no_record(name, emptied):
    assert pg.learn(framed(LISTS[name](FIRST))).apply(framed(emptied)).rows == []


@pytest.mark.parametrize(
    "content",
    [
        DETAILS,
        STORY * 3,
        f'{DETAILS}<section class="related"><h2>Related</h2>{grid(SECOND)}</section>',
        f"{DETAILS}<div><h2>Others also bought</h2>{grid(SECOND)}</div>",
        f"{DETAILS}<aside>{grid(SECOND)}</aside>",
        f"{DETAILS}<h2>Related</h2>{grid(SECOND)}",
        "<p>Ten wires.</p><dl><dt>Code</dt><dd>KS-0178</dd><dt>Weight</dt><dd>0.1 kg</dd></dl>",
        '<img src="/kettle.jpg"><p class="cost">$34.00</p><button>Add to basket</button>',
        '<form><label>Name <input></label><label>Password <input type="password"></label></form>',
        "<ul class='posts'>"
        + "".join(
            f"<li><h3><a href='/news/{n}'>News of week {n}</a></h3><time>3 May 202{n}</time>{STORY}</li>"
            for n in range(5)
        )
        + "</ul>",
    ],
    ids=[
        "product", "article", "related", "unnamed related", "aside", "related in the list's place",
        "short product", "shortest product", "log-in", "blog",
    ],
)  # fmt: skip
def test_another_template_of_the_site_is_refused(content):
    wrapper = pg.learn(framed(grid(FIRST)))

    with pytest.raises(pg.WrapperMismatchError, match="needs a wrapper of its own"):
        wrapper.apply(framed(content, "Enamel kettle"))


def test_a_list_page_with_an_introduction_is_still_of_the_template():
    table = pg.learn(framed(grid(FIRST))).apply(framed(STORY + grid(SECOND), "Tools"))

    assert table.rows == SECOND


@frames
@lists
@pytest.mark.parametrize(
    "other",
    [
        "",
        "<h1>Not found</h1><p>There is no such page.</p>",
        "<ul><li><a href='/a'>Alpha</a></li><li><a href='/b'>Beta</a></li><li><a href='/c'>Pi</a></li></ul>",
        "<table><tr><th>Team</th><th>Won</th><th>Lost</th></tr>"
        + "".join(
            f"<tr><td>Rovers {name}</td><td>{n}</td><td>{9 - n}</td></tr>" for n, name in enumerate("ABCD")
        )
        + "</table>",
        "<dl>"
        + "".join(f"<dt>{word}</dt><dd>What {word} means, in brief.</dd>" for word in "xyzw")
        + "</dl>",
    ],
    ids=["blank", "not found", "menu", "league", "glossary"],
)
def test_another_site_is_refused(frame, listed, other):
    with pytest.raises(pg.WrapperMismatchError):
        pg.learn(frame(listed(FIRST))).apply(other)


def test_another_shop_with_like_products_is_refused():
    card = '<li class="tile"><h2><a href="{url}">{title}</a></h2><i>{maker}</i><b>{price}</b></li>'
    other = f'<title>Pots</title><a href="/basket">Basket</a><ol class="tiles">{each(card, SECOND)}</ol>'

    with pytest.raises(pg.WrapperMismatchError):
        pg.learn(framed(grid(FIRST))).apply(other)


@frames
def test_a_new_field_is_reported(frame):
    card = CARD.replace("</div>", '<p class="stock">Ships from {maker}</p></div>')

    table = pg.learn(frame(grid(FIRST))).apply(frame(grid(SECOND, card)))

    assert table.rows == SECOND
    assert ["New in the records" in note and "Ships from Alder" in note for note in table.notes] == [True]


@frames
def test_a_new_picture_is_reported(frame):
    card = CARD.replace("<h3>", '<img src="{url}.jpg"><h3>')

    table = pg.learn(frame(grid(FIRST))).apply(frame(grid(SECOND, card)))

    assert table.rows == SECOND
    assert "/p/copper-saucepan.jpg" in table.notes[-1]


@frames
@pytest.mark.parametrize("field", ["maker", "price"])
def test_a_field_that_has_gone_is_reported_and_keeps_its_column(frame, field):
    card = CARD.replace(f'<p class="{field}">{{{field}}}</p>', "")

    table = pg.learn(frame(grid(FIRST))).apply(frame(grid(SECOND, card)))

    assert table.rows == [item | {field: None} for item in SECOND]
    assert table.notes[-1].startswith("Gone")
    assert table.notes[-1].endswith(f": {field}.")


def test_a_record_of_a_new_design_is_not_dropped_in_silence():
    odd = '<article class="star"><h2><a href="{url}">{title}</a></h2><i>{maker}</i><b>{price}</b></article>'
    cards = each(CARD, SECOND[:2]) + each(odd, FIRST[:3] + SECOND[2:])

    table = pg.learn(framed(grid(FIRST))).apply(framed(f'<div class="products">{cards}</div>'))

    assert table.rows[:2] == SECOND[:2]
    assert "Enamel kettle" in " ".join(table.notes)


def test_links_are_made_whole():
    table = pg.learn(grid(FIRST)).apply(grid(SECOND), "https://shop.example/tools")

    assert table.rows[0]["url"] == "https://shop.example/p/copper-saucepan"


def test_learning_from_several_pages_unites_their_fields():
    reduced = CARD.replace("</div>", '<span class="discount">{price} off</span></div>')
    pages = [framed(grid(FIRST)), framed(grid(SECOND, reduced), "Tools")]

    wrapper = pg.learn(*pages)
    first, second = map(wrapper.apply, pages)

    assert first.rows == [item | {"discount": None} for item in FIRST]
    assert second.rows == [item | {"discount": f"{item['price']} off"} for item in SECOND]
    assert first.notes == second.notes == ()


@pytest.mark.parametrize("count", [0, 1])
def test_a_further_page_to_learn_from_may_be_short(count):
    wrapper = pg.learn(framed(grid(FIRST)), framed(grid(SECOND[:count])))

    assert wrapper.apply(framed(grid(SECOND))).rows == SECOND


def test_learning_from_two_templates_is_refused():
    with pytest.raises(pg.WrapperMismatchError):
        pg.learn(framed(grid(FIRST)), framed(STORY * 3))


@pytest.mark.parametrize("card", [CARD.replace("div", "article"), CARD.replace('class="', 'class="new-')])
def test_learning_from_before_and_after_a_redesign_is_refused(card):
    with pytest.raises(pg.WrapperMismatchError):
        pg.learn(framed(grid(FIRST)), framed(grid(SECOND, card)))


def test_the_box_may_keep_its_tool_bar_when_it_has_no_records():
    def page(items):
        bar = '<p class="sorting">Sort by <a href="?by=price">price</a> or <a href="?by=name">name</a></p>'
        return framed(f'<div class="products">{bar}{each(CARD, items)}</div>')

    assert pg.learn(page(FIRST)).apply(page([])).rows == []


def test_a_list_that_scripts_have_yet_to_fill_is_empty_with_a_warning():
    shell = framed(f'{grid([])}<script src="/app.js"></script>')

    table = pg.learn(framed(grid(FIRST))).apply(shell)

    assert (table.rows, "--render" in table.notes[0]) == ([], True)


def test_the_sites_own_error_page_is_not_an_empty_list():
    with pytest.raises(pg.WrapperMismatchError):
        pg.learn(framed(grid(FIRST))).apply(framed("<p>Sorry, we could not find that.</p>", "Page not found"))


def test_a_wrapper_keeps_to_the_list_that_was_chosen():
    def page(items, towns):
        stores = "".join(f"<li><b>{town}</b> <i>{len(town)} High Street</i></li>" for town in towns)
        return framed(f'{grid(items)}<aside><ul class="stores">{stores}</ul></aside>')

    wrapper = pg.learn(page(FIRST, ["Leeds", "Bath", "Exeter"]), like="Leeds")
    later = page(SECOND, ["York", "Derby", "Ely"])

    for html in (later, later.replace('class="', 'class="new-')):
        assert [row[0] for row in texts(wrapper.apply(html))] == ["York", "Derby", "Ely"]


def test_a_lone_record_with_few_of_the_fields_is_a_row_with_a_warning():
    sparse = '<div class="product"><h3><a href="{url}">{title}</a></h3></div>'

    table = pg.learn(framed(grid(FIRST))).apply(framed(grid(SECOND[:1], sparse)))

    assert table.rows == [SECOND[0] | {"maker": None, "price": None}]
    assert "Check the columns" in table.notes[0]


@pytest.mark.parametrize(
    "selector",
    [
        "body",
        "body > div.grid > ul",
        "body > div#side > ul",
        "body > div:nth-of-type(2) > ul",
        "body > div > ul, body > section > ul",
        "body > * > ul",
        "body > section > ul > li",
        "body > math > mrow",
        "div > ul",
    ],
)
def test_following_a_path_finds_what_a_search_of_the_page_does(selector):
    boxes = "<div class=grid><ul></ul><ul></ul></div><div id=side><ul></ul><div><ul></ul></div></div>"
    document = parse(Page(f"{boxes}<section><ul>{'<li>' * 20}</ul></section><math><mrow></math>"))

    assert selected(document, selector) == document.select(selector) != []
