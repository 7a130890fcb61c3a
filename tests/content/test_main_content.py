import random
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import pagegrain as pg
from pagegrain.api.content import parsed
from pagegrain.content.judging import content_chances

EXAMPLES = Path(__file__).parents[2] / "examples" / "looks"
STORY = [
    "The harbour office has pinned the tide tables for the week beside its door, as it does in spring.",
    "High water comes an hour later each day, so the ferry leaves at noon on Monday and at one on Tuesday.",
    "Skippers who moor on the mud should lengthen their lines, because the range is the widest of the year.",
]
PARAGRAPHS = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
MENU = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("Home", "News", "Boats", "About", "Contact"))


def site(content, title="Spring tides"):
    return f"""<!doctype html><title>{title} | Harbour Post</title>
        <header><a href=/>Harbour Post</a><nav><ul>{MENU}</ul></nav></header>
        <main><h1>{title}</h1>{content}</main>
        <aside><h3>Related posts</h3><ul><li><a href=/a>A new crane for the east quay</a>
        <li><a href=/b>Ten knots that every sailor should know</a></ul></aside>
        <footer><p>© Harbour Post. All rights reserved. <a href=/privacy>Privacy policy</a></footer>"""


def story(middle):
    return site(f"<article><p>{STORY[0]}</p><p>{STORY[1]}</p>{middle}<p>{STORY[2]}</p></article>")


def middle_of(text):
    return text.split("\n\n")[3:-1]


def test_a_story_loses_its_menus_related_links_and_footer():
    assert pg.main_content(story("")).split("\n\n") == ["Spring tides", *STORY]


def test_a_page_with_no_landmarks_in_another_language_loses_them_too():
    text = [
        "Vuorovesitaulukot on kiinnitetty satamatoimiston oven viereen, kuten joka kevät on tapana tehdä.",
        "Nousuvesi tulee joka päivä tuntia myöhemmin, joten lautta lähtee maanantaina vasta puoliltapäivin.",
        "Veneilijöiden kannattaa pidentää köysiään, sillä vedenkorkeuden vaihtelu on nyt vuoden suurin.",
    ]
    links = "".join(f"<div><a href=/{n}>{n}</a></div>" for n in ("Etusivu", "Uutiset", "Veneet", "Sää"))
    page = f"<div>{links}</div><div><h1>Kevät</h1><p>{'<p>'.join(text)}</div><div>{links}</div>"

    assert pg.main_content(page).split("\n\n") == ["Kevät", *text]


def test_every_post_of_a_thread_is_content():
    posts = "".join(
        f"""<div class=post><div class=author><a href=/u/{n}>sailor{n}</a></div>
        <div class=post-body><p>{text}</p></div><a class=button href=/reply>Reply</a></div>"""
        for n, text in enumerate(STORY)
    )

    found = pg.main_content(site(f"<div class=thread>{posts}</div>")).split("\n\n")

    assert [line for line in found if not line.startswith("sailor")] == ["Spring tides", *STORY]


def test_the_entries_of_a_listing_are_content():
    cards = "".join(
        f"<li class=card><h2><a href=/{n}>Notice {n} to mariners</a></h2><p>{STORY[n % 3]} See berth {n}."
        for n in range(9)
    )

    found = pg.main_content(site(f"<ul class=list>{cards}</ul>", "Notices"))

    assert found.count("to mariners") == found.count("See berth") == 9
    assert "Privacy" not in found


def test_text_for_browsers_without_scripts_is_content_where_there_is_no_other():
    found = pg.main_content(f"<body><div id=app></div><noscript><h1>Tides</h1>{PARAGRAPHS}</noscript>")

    assert found.split("\n\n") == ["Tides", *STORY]


def test_a_table_keeps_every_row():
    rows = [f"<tr><td>Berth {n}<td>{n + 2} metres at low water" for n in range(8)]
    rows[3] = "<tr><td><a href=/login>Log in</a><td><a href=/share>Share</a>"

    (table,) = middle_of(pg.main_content(story(f"<table>{''.join(rows)}</table>")))

    assert table.splitlines()[2:5] == [
        "Berth 2\t4 metres at low water",
        "Log in\tShare",
        "Berth 4\t6 metres at low water",
    ]


def test_a_copy_for_narrow_screens_is_left_out():
    found = pg.main_content(site(f"<div class=wide>{PARAGRAPHS}</div><div class=narrow>{PARAGRAPHS}</div>"))

    assert [found.count(paragraph) for paragraph in STORY] == [1, 1, 1]


def test_words_are_parted_where_a_reader_sees_them_apart_and_hints_are_not_read():
    line = """<p><span class=drop>T</span>he <b>ferry</b>man charges by the
        <span class=unit>crossing</span><span class=fare>$4</span><span class=sr-only>(opens a window)</span>,
        and bicycles travel free of charge.</p>"""

    assert middle_of(pg.main_content(story(line))) == [
        "The ferryman charges by the crossing $4, and bicycles travel free of charge."
    ]


def test_markdown_keeps_the_structure():
    page = story("""<h2>Reading the table <a href=#reading>¶</a></h2>
        <p>For the depth at your berth, see <a href="charts/a(1)">the <i>chart</i></a> or run
        <code>tide --now</code>.<br>It is updated daily.</p>
        <img src=/gauge.png alt="The gauge"><img src=/dot.png width=16>
        <ul><li>Spring tides<ol start=3><li>Higher floods<li>Lower ebbs</ol><li>Neap tides</ul>
        <blockquote>Time and tide wait for no one.</blockquote>
        <pre>if high:\n    <b>sail</b>()\n\nrest()</pre>
        <table><tr><th>Day<th>Note<th>Metres<tr><td>Monday<td><td>4|5<tr><td><td>Gale<td>6</table>""")

    assert middle_of(pg.main_content(pg.Page(page, url="https://sea.example/news/"), markdown=True)) == [
        "## Reading the table",
        "For the depth at your berth, see [the *chart*](https://sea.example/news/charts/a%281%29) or run "
        "`tide --now`.  \nIt is updated daily.",
        "![The gauge](https://sea.example/gauge.png)",
        "- Spring tides\n  3. Higher floods\n  4. Lower ebbs\n- Neap tides",
        "> Time and tide wait for no one.",
        "```\nif high:\n    sail()",
        "rest()\n```",
        "| Day | Note | Metres |\n| --- | --- | --- |\n| Monday |  | 4\\|5 |\n|  | Gale | 6 |",
    ]


def test_the_text_of_a_page_stays_text_in_markdown():
    starts = ["&lt;script&gt;a&lt;/script&gt; *b* _c_ [d](e) `f` &amp;copy;", "# g", "1. h", "- i", "&gt; j"]
    lines = [f"{start} is chalked on the board by the slipway, and nobody knows why." for start in starts]
    links = '<a href="javascript:k()">Ask</a> <a href="file:///k">at</a> the office, which opens at nine.'

    markdown = pg.main_content(story("".join(f"<p>{line}</p>" for line in [*lines, links])), markdown=True)

    assert MarkdownIt().render(markdown).splitlines()[3:-1] == [
        f"<p>{line}</p>" for line in [*lines, "Ask at the office, which opens at nine."]
    ]


def test_another_page_of_the_template_shows_the_boilerplate_and_the_page_itself_does_not():
    plug = "Our reporters walk the quays each morning, and they write down what the skippers tell them."
    page, other = story(f"<p>{plug}</p>"), site(f"<p>A crane came by barge.</p><p>{plug}</p>", "A crane")

    assert middle_of(pg.main_content(page, beside=[page])) == [plug]
    assert pg.main_content(page, beside=[page, other]).split("\n\n") == ["Spring tides", *STORY]
    assert pg.main_content(page, beside=other) == pg.main_content(page, beside=[other])


def test_each_text_of_a_tree_has_its_chance():
    tree = parsed(story("")).tree()

    likely = [tree.text(node) for node, chance in enumerate(content_chances(tree)) if chance > 0.5]

    assert [text for text in likely if text != "Spring tides"] == STORY


@pytest.mark.parametrize(
    "page", ["<p>", "<script>draw()</script>", f"<nav><ul>{MENU}</ul></nav>", "<frameset>"]
)
def test_a_page_with_nothing_to_read_has_no_content(page):
    assert pg.main_content(page) == ""


@pytest.mark.parametrize("page", ["<p>Back at noon.</p>", "Back at noon."])
def test_a_page_of_one_line_is_its_own_content(page):
    assert pg.main_content(page) == "Back at noon."


def test_what_is_no_page_is_refused():
    snapshot = pg.Snapshot("blank", "", (1440, 900), 900, (), b"")

    with pytest.raises(pg.InputError, match="JSON"):
        pg.main_content(b'{"tides": [1, 2]}')
    with pytest.raises(pg.InputError, match="all the pages as markup"):
        pg.main_content(story(""), beside=[snapshot])


def test_a_mangled_page_gives_text():
    chance = random.Random(1)
    page = (EXAMPLES / "garlic.html").read_text()
    tags = ["<pre>", "</pre>", "<table><tr><td>", "<td>", "<ol>", "<li>", "<h2>", "<a>", "<noscript>", "<br>"]
    tags += ["\u00ad", "\0", "</div>", "<span hidden>", "<ol start=²>", "<img src=//[>", "<div>" * 600]
    for _ in range(150):
        pieces = [page[start : start + 40] for start in range(0, len(page), 40) if chance.random() < 0.9]
        mangled = "".join(piece + chance.choice(tags) * (chance.random() < 0.3) for piece in pieces)

        assert isinstance(pg.main_content(mangled, markdown=chance.random() < 0.5), str)
