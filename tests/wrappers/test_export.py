import json
import sys
from pathlib import Path

import pytest
from support.selecting import lxml_rows, parsel_rows
from support.shelf import CARD, FIRST, SECOND, each, framed, grid

import pagegrain as pg

SAMPLES = Path(__file__).parents[1] / "samples"
PRICE = '<p class="price">{price}</p>'
TITLE = '<h3><a href="{url}">{title}</a></h3>'
ROW = '<tr><td><a href="{url}">{title}</a></td><td>{maker}</td><td>{price}</td></tr>'
HEADER = "<tr><th>Name</th><th>Maker</th><th>Price</th></tr>"


def cards(*parts):
    return lambda items: grid(items, f'<div class="product">{"".join(parts)}</div>')


def with_hole(items):
    lacking = CARD.replace('<p class="maker">{maker}</p>', "")
    return f'<div class="products">{each(CARD, items[:-1])}{each(lacking, items[-1:])}</div>'


def with_advert(items):
    advert = '<div><iframe src="/ad"></iframe><span>Advertisement</span></div>'
    card = "<div><h3>{title}</h3><i>{maker}</i><b>{price}</b></div>"
    return f'<section id="found">{each(card, items[:2])}{advert}{each(card, items[2:])}</section>'


def emphasised(items):
    page = cards(TITLE, '<p class="about">Our {title} is good stuff\n and will last you a long time.</p>')(
        items
    )
    return page.replace("good", "<b>good</b>", 1).replace("and will", "<em>and</em> will", 2)


def tagged(items):
    def tags(item):
        return "".join(f'<li><a href="/tag/{word}">{word}</a></li>' for word in item["title"].split())

    card = f'<div class="product">{TITLE}<p class="price">{{price}}</p><ul class="tags">{{tags}}</ul></div>'
    return grid([item | {"tags": tags(item)} for item in items], card)


def labelled(pattern):
    def listed(items):
        fields = [pattern.format(name.title(), f"{{{name}}}") for name in ("maker", "price")]
        box = "dl" if "<dt>" in pattern else "div"
        inner = [
            f'<div class="product">{TITLE}<{box}>{"".join(one)}</{box}></div>'
            for one in (fields, fields[::-1])
        ]
        return f'<div class="products">{each(inner[0], items[:2])}{each(inner[1], items[2:])}</div>'

    return listed


def two_rows(items):
    rows = (
        '<tr class="head"><td><a href="{url}">{title}</a></td></tr>'
        '<tr><td><span class="maker">{maker}</span> <span class="price">{price}</span></td></tr>'
    )
    return f'<table class="list">{each(rows, items)}</table>'


# These can be said in either language, with no page at hand.
PLAIN = {
    "cards": grid,
    "a missing field": with_hole,
    "classless": lambda items: (
        f"<ol>{each('<li><h3>{title}</h3><p>{maker}</p><p>{price}</p></li>', items)}</ol>"
    ),
    "table": lambda items: f"<table>{HEADER}{each(ROW, items)}</table>",
    "table with tbody": lambda items: (
        f"<table><thead>{HEADER}</thead><tbody>{each(ROW, items)}</tbody></table>"
    ),
    "header of plain cells": lambda items: f"<table>{HEADER.replace('th>', 'td>')}{each(ROW, items)}</table>",
    "in a layout table": lambda items: f"<table><tr><td>{grid(items)}</td></tr></table>",
    "a table in each record": cards(TITLE, "<table><tr><td>{maker}</td><td>{price}</td></tr></table>"),
    "terms": lambda items: (
        f"<dl>{each('<dt>{title}</dt><dd><i>{maker}</i> <b>{price}</b></dd>', items)}</dl>"
    ),
    "an advert": with_advert,
    "a list cell": tagged,
    "attributes": cards('<img src="{url}.jpg">', TITLE, '<time datetime="2024-{price}">{maker}</time>'),
    "emphasis": emphasised,
    "odd classes": cards(TITLE, '<p class="md:w-1/2">{maker}</p><p class="it\'s">{price}</p>'),
}
# These need XPath, or a page, or both.
INTRICATE = {
    "two rows": two_rows,
    "dt and dd labels": labelled("<dt>{}</dt><dd>{}</dd>"),
    "bold labels": labelled("<p><b>{}:</b> {}</p>"),
    "labels in the text": labelled("<p>{}: {}</p>"),
    "hidden text": cards(TITLE, '<p class="price"><span class="sr-only">Costs</span> {price}</p>'),
    "a script": cards(TITLE, '<p class="price">{price}<script>count()</script></p>'),
    "lazy pictures": cards('<img src="/blank.gif" data-src="{url}.jpg">', TITLE, "<p>{price}</p>"),
    "a background": cards(
        "<div style=\"background-image: url('{url}.jpg')\"></div>", TITLE, "<p>{price}</p>"
    ),
    "lines": cards(TITLE, "<p>{maker}<br>{price}</p>"),
    "separators": lambda items: f"<ul>{each('<li>{title} | {maker} | {price}</li>', items)}</ul>",
    "groups": lambda items: f"<h2>Old</h2>{grid(items[:2])}<h2>New</h2>{grid(items[2:])}",
}


def assert_same_rows(selectors, wrapper, html):
    wanted = [{name: row[name] for name in selectors.fields} for row in wrapper.apply(html)]
    assert parsel_rows(selectors, html) == wanted
    if selectors.language == "xpath":
        assert lxml_rows(selectors, html) == wanted


@pytest.mark.parametrize("listed", PLAIN.values(), ids=PLAIN)
@pytest.mark.parametrize("css", [False, True], ids=["xpath", "css"])
@pytest.mark.parametrize("checked", [False, True], ids=["untried", "checked"])
def test_selectors_give_the_wrappers_rows_on_another_page(listed, css, checked):
    page = framed(listed(FIRST))
    wrapper = pg.Wrapper.from_json(pg.learn(page).to_json())

    selectors = wrapper.selectors(page if checked else None, css=css)

    assert (list(selectors.fields), selectors.missing, selectors.checked) == (wrapper.columns, {}, checked)
    assert len(wrapper.apply(framed(listed(SECOND)))) == len(SECOND)
    assert_same_rows(selectors, wrapper, framed(listed(SECOND)))


@pytest.mark.parametrize("listed", INTRICATE.values(), ids=INTRICATE)
def test_xpath_says_intricate_fields_given_a_page(listed):
    page = framed(listed(FIRST))
    wrapper = pg.learn(page)

    selectors = wrapper.selectors(page)

    assert selectors.missing == {}
    assert len(wrapper.apply(framed(listed(SECOND)))) == len(SECOND)
    assert_same_rows(selectors, wrapper, framed(listed(SECOND)))


@pytest.mark.parametrize("listed", INTRICATE.values(), ids=INTRICATE)
def test_checked_css_is_right_or_says_that_it_cannot_be(listed):
    page = framed(listed(FIRST))
    wrapper = pg.learn(page)

    selectors = wrapper.selectors(page, css=True)

    assert sorted([*selectors.fields, *selectors.missing]) == sorted(wrapper.columns)
    assert_same_rows(selectors, wrapper, framed(listed(SECOND)))


def test_a_labelled_field_is_not_exported_by_its_position():
    page = framed(labelled("<dt>{}</dt><dd>{}</dd>")(FIRST[:2] * 2).replace("Enamel", "Tin", 1))

    assert pg.learn(page).selectors(page, css=True).missing["Maker"] == "CSS cannot say it, but XPath can"


def test_without_a_page_the_export_says_what_it_cannot_know():
    selectors = pg.learn(framed(INTRICATE["separators"](FIRST))).selectors()

    assert selectors.fields == {}
    assert all("given a page" in reason for reason in selectors.missing.values())
    assert "untried" in selectors.notes[0]


def test_records_of_bare_text_have_no_selectors():
    page = framed(f"<p>{each('{title} | {maker} | {price}<br>', FIRST + SECOND)}</p>")

    selectors = pg.learn(page).selectors(page)

    assert (selectors.records, selectors.fields) == (None, {})
    assert all("stretches of text" in reason for reason in selectors.missing.values())


@pytest.mark.parametrize("css", [False, True])
def test_a_users_own_selector_is_kept(css):
    wrapper = pg.learn(framed(grid(FIRST)), records="main .product")

    assert parsel_rows(wrapper.selectors(css=css), framed(grid(SECOND))) == SECOND


def test_a_selector_holds_where_lxml_mends_the_markup_in_another_way():
    page = f"<font><p><table>{HEADER}{each(ROW, FIRST)}</table>"
    wrapper = pg.learn(page)

    assert_same_rows(wrapper.selectors(page), wrapper, page)


def test_without_lxml_the_check_says_that_it_lacks_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "lxml", None)
    page = framed(grid(FIRST))

    selectors = pg.learn(page).selectors(page)

    assert (len(selectors.fields), "Install it" in selectors.notes[0]) == (4, True)


def test_a_redesigned_page_gives_the_selectors_of_the_healed_wrapper():
    page = framed(grid(SECOND)).replace('class="', 'class="new-')

    selectors = pg.learn(framed(grid(FIRST))).selectors(page)

    assert parsel_rows(selectors, page) == SECOND
    assert "has changed" in selectors.notes[0]


def test_a_page_without_records_checks_nothing():
    with pytest.raises(pg.InputError, match="no records to check"):
        pg.learn(framed(grid(FIRST))).selectors(framed(grid([])))


def test_a_list_within_a_sentence_is_read_but_has_no_selectors():
    page = "<p>We met in Ely (2016), Wells (2018), Ripon (2019), Bath (2020) and Truro (2021).</p>"
    wrapper = pg.learn(page)

    assert len(wrapper.apply(page)) == 5
    assert wrapper.selectors().records is wrapper.selectors(page).records is None


@pytest.mark.parametrize(
    ("css", "checked", "missing"),
    [(False, True, []), (False, False, ["Maker"]), (True, True, ["group", "Maker"])],
)
def test_a_wrapper_of_version_1_has_selectors(css, checked, missing):
    def page(items):
        tags = '<ul class="tags"><li>new</li><li>gifts</li></ul>'
        listed = cards('<img src="{url}.jpg">', TITLE, "<p><b>Maker:</b> {maker}</p>", PRICE, tags)
        return framed(f"<h2>Old</h2>{listed(items[:2])}<h2>New</h2>{listed(items[2:])}")

    wrapper = pg.Wrapper.load(SAMPLES / "wrapper-1.json")

    selectors = wrapper.selectors(page(FIRST) if checked else None, css=css)

    assert list(selectors.missing) == missing
    assert_same_rows(selectors, wrapper, page(SECOND))


@pytest.mark.parametrize("css", [False, True])
@pytest.mark.parametrize("checked", [False, True])
def test_columns_of_a_users_own_selectors_are_said(css, checked):
    page = framed(grid(FIRST))
    wrapper = pg.learn(page, css={"by": "p.maker", "link": "h3 a::attr(href)"})

    selectors = wrapper.selectors(page if checked else None, css=css)

    assert {"by", "link"} <= set(selectors.fields)
    assert_same_rows(selectors, wrapper, framed(grid(SECOND)))


@pytest.mark.parametrize("pattern", [r"\$(\d+)", r"\d\d$", r"'?\.(5)"])
def test_a_column_cut_by_a_pattern_is_said_in_xpath_alone(pattern):
    page = framed(grid(FIRST))
    wrapper = pg.learn(page, regex={"part": ("price", pattern)})

    selectors = wrapper.selectors(page)

    assert parsel_rows(selectors, page) == wrapper.apply(page).rows
    assert "namespaces" in selectors.notes[0]
    assert wrapper.selectors(page, css=True).missing == {"part": "CSS cannot say it, but XPath can"}


def test_a_wrapper_of_data_has_no_selectors():
    with pytest.raises(pg.InputError, match="only one of a list in markup"):
        pg.Wrapper.load(SAMPLES / "wrapper-2-data.json").selectors()


@pytest.mark.parametrize("old", ["Tarn", "Maker", "price"])
@pytest.mark.parametrize("css", [False, True])
def test_a_control_character_costs_at_most_its_column(old, css):
    page = framed(INTRICATE["bold labels"](FIRST) + '<i class="price">').replace(old, f"{old}\x1bs")
    wrapper = pg.learn(page)

    selectors = wrapper.selectors(page, css=css)

    assert "url" in selectors.fields
    assert_same_rows(selectors, wrapper, page)


def test_a_column_of_addresses_and_texts_costs_at_most_itself():
    page = "<ul>" + "".join(f"<li><a href=/{n}>Tool {n}</a><p>${n}" for n in range(4))
    stored = json.loads(pg.learn(page).to_json())
    title, url, price = stored["columns"]
    stored["columns"] = [url | {"fields": url["fields"] + title["fields"]}, price]
    wrapper, page = pg.Wrapper.from_json(json.dumps(stored)), page.replace(" href=/2", "")

    selectors = wrapper.selectors(page)

    assert "price" in selectors.fields
    assert_same_rows(selectors, wrapper, page)
