from markdown_it import MarkdownIt
from support.looks import PROSE, drawn, example, page

import pagegrain as pg

LETTER = "Did you enjoy this? Our letter brings the week's jobs in the garden to your door each Friday."


def test_menus_adverts_and_footers_are_left_out():
    paragraphs = pg.main_content(example("garlic")).split("\n\n")

    assert [paragraph[:15] for paragraph in paragraphs] == [
        "Planting garlic",
        "Garlic needs a ",
        "What to do",
        "1. Break the bu",
        "Lift the bulbs ",
        "Did you enjoy t",
    ]


def test_another_page_of_the_template_shows_the_boilerplate_and_the_page_itself_does_not():
    garlic = example("garlic")
    alone = pg.main_content(garlic)

    assert pg.main_content(garlic, beside=[garlic, example("apples")]) == alone.removesuffix(f"\n\n{LETTER}")
    assert pg.main_content(garlic, beside=[garlic]) == alone


def test_markdown_keeps_the_structure():
    snapshot = drawn(f"""<h1>Tides</h1><p>{PROSE}See <a href="https://sea.example/a(1)">the <i>chart</i></a>
        or <code>tide --now</code>.<br>Daily.</p>
        <ul><li>Spring<ol start=3><li>High<li>Low</ol><li>Neap</ul>
        <blockquote>Time and tide.</blockquote>
        <pre>if high:\n    <b>sail</b>()</pre>
        <table><tr><th>Day<th>Note<th>Metres<tr><td>Monday<td><td>4|5</table>
        <div style="font-size: 24px">Drawn as a heading</div><p>{PROSE}""")

    assert pg.main_content(snapshot, markdown=True).split("\n\n") == [
        "# Tides",
        f"{PROSE}See [the *chart*](https://sea.example/a%281%29) or `tide --now`.  \nDaily.",
        "- Spring\n  3. High\n  4. Low\n- Neap",
        "> Time and tide.",
        "```\nif high:\n    sail()\n```",
        "| **Day** | **Note** | **Metres** |\n| --- | --- | --- |\n| Monday |  | 4\\|5 |",
        "## Drawn as a heading",
        PROSE.strip(),
    ]


def test_the_text_of_a_page_stays_text_in_markdown():
    lines = ["&lt;script&gt;a&lt;/script&gt; *b* _c_ [d](e) `f` &amp;copy;", "# g", "1. h", "- i", "&gt; j"]
    snapshot = drawn(
        "".join(f"<p>{line}</p>" for line in lines) + f'<p><a href="javascript:k()">k</a> {PROSE}'
    )

    rendered = MarkdownIt().render(pg.main_content(snapshot, markdown=True))

    assert rendered.splitlines() == [f"<p>{line}</p>" for line in [*lines, f"k {PROSE.strip()}"]]


def test_a_page_with_no_style_sheet_loses_its_long_menus_too():
    menu = "".join(f"<li><a href=/{n}>Section {n}</a>" for n in range(30))

    snapshot = drawn(f"<ul>{menu}</ul><h1>Tides</h1><p>{PROSE * 12}</p><nav>Up</nav><ul>{menu}</ul>")

    assert pg.main_content(snapshot) == f"Tides\n\n{PROSE * 12}".strip()


def test_what_takes_scrolling_within_a_box_is_content_too():
    paragraphs = "".join(f"<p>{n} {PROSE * 2}" for n in range(40))

    content = pg.main_content(drawn(f'<div style="height: 300px; overflow: auto">{paragraphs}</div>'))

    assert [paragraph.split()[0] for paragraph in content.split("\n\n")] == [str(n) for n in range(40)]


def test_a_blank_page_has_no_content():
    assert pg.main_content(page()) == ""
