import pytest

from pagegrain import InputError, Page
from pagegrain.crawl.pagers import Onward, check_selector, find_next, next_at
from pagegrain.sources.markup import parse

SITE = "https://shop.example"


def next_of(markup, here="/list"):
    address = find_next(parse(Page(markup)), SITE + here).address
    return address and address.removeprefix(SITE)


@pytest.mark.parametrize(
    "label",
    [
        *("Next", "NEXT PAGE »", "Next 25 results", "« Older posts", "Nächste Seite", "Page suivante"),
        *("Siguiente ›", "Próxima", "Successiva", "Volgende", "Następna", "Следующая", "İleri", "التالي"),
        *("अगला", "下一页>", "次へ", "次の20件", "다음", "Trang sau"),
    ],
)
def test_the_word_for_next_is_enough(label):
    assert next_of(f'<a href="/about">About</a> <a href="/on">{label}</a>') == "/on"


@pytest.mark.parametrize(
    "markup",
    [
        '<link rel="next" href="/on">',
        '<a rel="nofollow NEXT" href="/on">Onward</a>',
        '<a href="/on" aria-label="Go to next page"><svg></svg></a>',
        '<a href="/on"><img src="r.gif" alt="Next"></a>',
        '<div class="pagination"><a href="/back">‹</a><a href="/on">›</a><a href="/end">»</a></div>',
        '<div class="pager"><a href="/back">«</a><a href="/on">»</a></div>',
        '<div id="paging"><a href="/on"><i class="icon-chevron-right"></i></a></div>',
        '<ul class="pager"><li class="nextPage"><a href="/on">Lisää</a></ul>',
        '<base href="/on"><a href="on">Next</a>',
    ],
)
def test_other_signs_lead_on(markup):
    assert next_of(markup) == "/on"


@pytest.mark.parametrize(
    "current",
    [
        "<b>2</b>",
        "[2]",
        '<a href="?n=2">2</a>',
        '<span class="is-active"><a href="/same">2</a></span>',
        '<a aria-current="page" href="/same">2 <span>(current)</span></a>',
    ],
)
def test_a_numbered_pager_leads_to_the_number_after_the_current_one(current):
    pager = f'<a href="?n=1">1</a> | {current} | <a href="?n=3">3</a> | <a href="?n=4">4</a>'

    assert next_of(pager, "/list?n=2") == "/list?n=3"


def test_ranges_of_results_count_as_numbers():
    assert next_of('<b>1-10</b> <a href="?from=11">11-20</a> <a href="?from=21">21-30</a>') == "/list?from=11"


def test_an_address_one_page_on_needs_no_known_word():
    links = '<a href="/list/page/2">Aiemmat</a> <a href="/list/page/4">Vanhemmat</a>'

    assert next_of(links, "/list/page/3") == "/list/page/4"


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="/delivery">Next day delivery</a>',
        '<a href="/story">Next article</a>',
        '<div class="carousel"><a href="?slide=2">Next</a></div>',
        '<li class="page-item disabled"><a href="?page=4">Next</a></li>',
        '<a href="/list">Next</a>',
        '<a href="/offers">›</a>',
        '<a href="?page=1">1</a> <a href="?page=3">3</a> <b>4</b>',
        "".join(f'<p>Item <a href="/list/{n}">»</a>' for n in range(4)),
        '<p>A thread <span class="pages"><a href="/t?page=1">1</a> <a href="/t?page=2">2</a></span>',
        '<table><tr><td>1<td><a href="/team">2</a></table>',
        '<table><tr><td>1<td><a href="?day=2">2</a>' + "<td>" * 5 + ("<tr>" + "<td>" * 7) * 3,
    ],
)
def test_what_only_looks_like_a_pager_leads_nowhere(markup):
    assert next_of(markup) is None


def test_where_the_pager_ends_another_arrow_does_not_take_over():
    month = '<a href="?month=5">›</a>'
    first = find_next(parse(Page(f'{month}<a href="?p=2">Next</a>')), f"{SITE}/list")

    assert first.address == f"{SITE}/list?p=2"
    assert find_next(parse(Page(month)), first.address, first.signs).address is None


def test_a_query_is_sent_in_the_pages_encoding():
    assert next_of('<meta charset=cp1251><a href="?q=чай">Next</a>'.encode("cp1251")) == "/list?q=%F7%E0%E9"


def test_a_pager_that_only_scripts_can_work_is_told_from_none():
    pager = '<div class="pager"><a href="javascript:go(2)">Next</a></div>'

    assert find_next(parse(Page(pager)), SITE) == Onward(scripted=True)
    assert find_next(parse(Page("<p>The end")), SITE) == Onward()


@pytest.mark.parametrize("selector", ["li", "li a", "li a b"])
def test_a_selector_may_name_the_link_its_holder_or_its_inside(selector):
    document = parse(Page('<a href="/other">Next</a><li><a href="/on"><b>Go</b></a>'))

    assert next_at(document, SITE, selector).address == f"{SITE}/on"


def test_a_broken_selector_is_refused():
    with pytest.raises(InputError, match="is not a CSS selector"):
        check_selector("a[")
