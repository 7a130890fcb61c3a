import pagegrain as pg
from pagegrain.crawl.details.adding import Details


class Site:
    """Stands for the fetching of linked pages, each of which is its own link."""

    column = "url"

    def links(self, table, address):
        return [row["url"] for row in table.rows]

    def pages(self, links, home, notes):
        return ((link, pg.Page(link)) for link in links)


def added(details, bodies, **columns):
    rows = [
        {"url": body} | {name: cells[n] for name, cells in columns.items()} for n, body in enumerate(bodies)
    ]
    table = details.added_to(pg.Table(list(rows[0]), rows), "", "")
    return table.select(*table.columns[1 + len(columns) :])


def facts(code, more=""):
    return f"<dl>{more}<dt>Code<dd>{code}</dl>"


def test_what_the_list_has_is_not_repeated_and_a_name_that_it_has_is_not_reused():
    page = '<h1>%s</h1><p class="price">%s</p>'
    bodies = [page % ("Kettle", "$24"), page % ("Whisk", "$6")]
    first = Details(Site())
    listed = {"title": ["Kettle", "Whisk"], "price": ["from $20", "from $5"]}

    assert added(first, bodies, **listed).rows == [{"detail_price": "$24"}, {"detail_price": "$6"}]
    assert added(Details(Site(), first.wrapper), bodies, **listed).columns == ["detail_price"]


def test_a_later_batch_keeps_the_columns_and_may_add_one():
    details = Details(Site())
    added(details, [facts("A1"), facts("B2")])
    later = added(details, [facts("C3", "<dt>Size<dd>Large")])

    assert (later.columns, later.rows) == (["Code", "Size"], [{"Code": "C3", "Size": "Large"}])


def test_after_a_restart_with_its_wrapper_the_columns_are_the_same_whatever_the_pages():
    first = Details(Site())
    before = added(first, [facts("A1", "<dt>Size<dd>Small"), facts("B2", "<dt>Size<dd>Large"), facts("B3")])
    again = Details(Site(), pg.Wrapper.from_json(first.wrapper.to_json()))
    after = added(again, [facts("C3", "<dt>Colour<dd>Red"), facts("D4", "<dt>Colour<dd>Blue")])

    assert after.columns == before.columns == ["Size", "Code"]
    assert "left out: Colour" in after.notes[0]


def test_a_page_of_another_template_leaves_its_row_empty_and_is_counted():
    table = added(Details(Site()), [facts("A1"), "<p>Please log in</p>", facts("B2")])

    assert table.rows == [{"Code": "A1"}, {"Code": None}, {"Code": "B2"}]
    assert table.notes == ("No details for 1 of 3 rows.",)
