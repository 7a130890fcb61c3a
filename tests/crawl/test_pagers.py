from urllib.parse import parse_qsl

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


def posted(markup):
    onward = find_next(parse(Page(markup)), f"{SITE}/list")
    return onward.form and parse_qsl(onward.form.decode(), keep_blank_values=True, encoding="cp1251")


def asp(body):
    return f'<form method="post"><input type="hidden" name="__VIEWSTATE" value="a+b=">{body}</form>'


def postback(text, argument="", target="grid"):
    return f"<a href=\"javascript:__doPostBack('{target}','{argument}')\">{text}</a> "


@pytest.mark.parametrize(
    ("pager", "target", "argument"),
    [
        (postback(1, "Page$1") + "<span>2</span>" + postback(3, "Page$3"), "grid", "Page$3"),
        (postback("...", "Page$10") + "<span>20</span>" + postback("...", "Page$21"), "grid", "Page$21"),
        (postback("<img src=a.gif>", "Page$Next"), "grid", "Page$Next"),
        ("<a href='javascript:WebForm_DoPostBackWithOptions(new WebForm_PostBackOptions(&quot;c$on&quot;, "
         "&quot;&quot;, true))'>Next</a>", "c$on", ""),
    ],
)  # fmt: skip
def test_a_postback_sends_the_pages_state_with_its_target(pager, target, argument):
    assert posted(asp(pager)) == [
        ("__VIEWSTATE", "a+b="),
        ("__EVENTTARGET", target),
        ("__EVENTARGUMENT", argument),
    ]


def test_a_log_in_box_in_the_pages_one_form_sends_no_password():
    box = (
        '<div><input name="u"><input type="password" name="p" value="s"><input type="submit" name="in"></div>'
    )

    assert posted(asp(box + postback("Next", "Page$2")))[1:4] == [
        ("u", ""),
        ("p", ""),
        ("__EVENTTARGET", "grid"),
    ]


@pytest.mark.parametrize(
    ("button", "own"),
    [
        ('<button name="go" value="2">Next</button>', [("go", "2")]),
        ('<input type="submit" name="go" value="Next">', [("go", "Next")]),
        ('<input type="image" name="go" alt="Next">', [("go.x", "1"), ("go.y", "1")]),
        (
            "<a href=# onclick=\"mojarra.jsfcljs(document.getElementById('f'),{'f:n':'f:n'},'')\">Next</a>",
            [("f:n", "f:n")],
        ),
    ],
)
def test_a_button_sends_its_form_in_the_pages_encoding(button, own):
    fields = '<input type="hidden" name="q" value="чай"><input type="submit" name="back" value="Previous">'

    assert posted(f"<meta charset=cp1251><form method=POST>{fields}{button}".encode("cp1251")) == [
        ("q", "чай"),
        *own,
    ]


def test_a_get_form_and_a_script_that_only_goes_somewhere_are_links():
    assert next_of('<form action="/s?old=1"><button name="p" value="2">Next</button></form>') == "/s?p=2"
    assert next_of("<button onclick=\"location.href='?p=2'\">Next</button>") == "/list?p=2"


@pytest.mark.parametrize(
    "markup",
    [
        '<form method=post><input type="email" name="e"><button>Next</button></form>',
        '<form method=post><input name="street"><button>Next</button></form>',
        '<form method=post><input type="radio" name="vote"><input type="submit" value="Next"></form>',
        '<form method=post class="pager"><input type="password" name="p"><button>Next</button></form>',
        '<form method=post class="checkout"><button>Next</button></form>',
        '<form method=post><button name="delete">Delete</button></form>',
        asp(f'<div><textarea name="why"></textarea>{postback("Next", target="send")}</div>'),
    ],
)
def test_only_a_pagers_form_is_submitted_or_pressed(markup):
    onward = find_next(parse(Page(markup)), f"{SITE}/list")

    assert (onward.address, onward.form, onward.control) == (None, None, None)


@pytest.mark.parametrize(
    ("markup", "goes_on"),
    [
        ("<button>Load more</button>", True),
        ('<p class="pager"><button class="active">1</button><button>2</button><button>3</button>', True),
        ('<p class="pager"><button>1</button><button class="active">2</button>', False),
        ("<button>Show more</button>", False),
        ("<button disabled>Next</button>", False),
        ('<p style="display: none"><button>Next</button>', False),
        ('<p class="pager"><a>Next</a>', False),
        ('<a href="#two">Next</a><h2 id="two">', False),
    ],
)
def test_a_button_is_a_way_on_only_if_it_would_turn_the_page(markup, goes_on):
    assert find_next(parse(Page(markup)), SITE).scripted == goes_on


def test_a_dead_next_at_the_end_of_a_pager_of_links_is_its_end():
    assert (
        find_next(parse(Page('<p class="pager"><a href="#">Next</a>')), SITE, frozenset({"word"})) == Onward()
    )
