"""From 0.5 up, a confidence says that the page has a main list and that this is it."""

import pytest
from support.tables import cells

import pagegrain as pg

SECTIONS = ["Home", "Shop", "News", "Events", "About", "Careers", "Press", "Help", "Contact"]
LINKS = "".join(f'<li><a href="/{name.lower()}">{name}</a></li>' for name in SECTIONS)
EVIDENT = {
    "cards": """<div><h3><a href="/a">Flat in Leith</a></h3><p>£900</p></div>
      <div><h3><a href="/b">House in Ayr</a></h3><p>£1,200</p></div>""",
    "table of words": """<table><tr><th>Word<th>Welsh
      <tr><td>bread<td>bara<tr><td>milk<td>llaeth<tr><td>cheese<td>caws</table>""",
    "table of two rows": """<table><tr><th>Ferry<th>Fare
      <tr><td>Morning boat<td>£9<tr><td>Evening boat<td>£11</table>""",
    "terms": """<dl><dt>Warp<dd>The threads held on the loom<dt>Weft<dd>The thread that crosses them
      <dt>Shed<dd>The gap between them</dl>""",
    "headlines": """<ul><li><h3>Late frost</h3><p>We lost the beans.<li><h3>New hens</h3><p>Six, all brown.
      <li><h3>Hay is in</h3><p>Just before the rain.</ul>""",
    "comments": """<div class="comment"><b>ines</b><p>Does it freeze well?</p></div>
      <div class="comment"><b>omar</b><p>For a month or so.</p></div>
      <div class="comment"><b>pia</b><p>I used half the sugar.</p></div>""",
}
LISTLESS = {
    "article": """<h1>Why the mill stopped</h1>
      <p>The wheel had turned for two hundred years when, one night in March, the axle split along its length.
      <p>Nobody in the village could remember who had last replaced it, or where such a beam might be found.
      <p>A letter to the forestry office brought an answer in June, and an oak was felled the winter after.
      <p>It has to season for 3 more years. Until then the flour comes by lorry, as it does everywhere.""",
    "article in sections": """<article><h1>Keeping a sourdough</h1>
      <p>A starter asks for little, but it asks for it regularly, and most failures come from forgetting.
      <h2>Feeding</h2><p>Throw half of it away each morning, and make up the weight with flour and water.
      <p>Rye flour wakes a tired starter faster than wheat does, though the smell is a good deal stronger.
      <h2>Resting</h2><p>In the cold it will wait for a fortnight, under a layer of harmless grey liquid.
      <h2>Baking</h2><p>Use it when it has doubled and a spoonful floats, which takes about half a day.
      </article>""",
    "menu": f"<ul>{LINKS}</ul>",
    "form": """<h1>Book a table</h1><form>
      <div><label>Name</label><input name="n"><small>As on your card</small></div>
      <div><label>Telephone</label><input name="t"><small>We ring 1 day before</small></div>
      <div><label>Guests</label><select><option>2<option>4<option>6</select><small>Up to 6</small></div>
      <div><label>Wishes</label><textarea></textarea><small>Allergies, say</small></div></form>""",
    "one product": """<h1>Enamel jug</h1><img src="jug.jpg"><p>£18.00</p><button>Add to basket</button>
      <p>A tall jug with a rolled rim, fired three times, that will stand on a stove or go in a stream.</p>
      <table><tr><th>Height<td>24 cm<tr><th>Holds<td>2 litres<tr><th>Weight<td>610 g</table>""",
}


def on_a_site(content):
    return f"""<title>Tarn and Sons</title><header><nav><ul>{LINKS}</ul></nav></header><main>{content}</main>
      <footer><a href="/privacy">Privacy</a> <a href="/terms">Terms</a> <a href="/post">Post</a></footer>"""


def doubts(page):
    """What the user is told of a page without a sure list; nothing if it has one."""
    try:
        table = pg.extract(page)
    except pg.NoRecordsError as error:
        return str(error)
    return " ".join(table.notes) if table.confidence < 0.5 else ""


@pytest.mark.parametrize("kind", EVIDENT)
def test_an_evident_list_is_sure_however_small_the_page(kind):
    assert doubts(EVIDENT[kind]) == ""
    assert doubts(on_a_site(EVIDENT[kind])) == ""


@pytest.mark.parametrize("kind", LISTLESS)
def test_a_page_without_a_list_is_never_sure(kind):
    assert doubts(LISTLESS[kind])
    assert doubts(on_a_site(LISTLESS[kind]))


@pytest.mark.parametrize(
    ("cause", "page"),
    [
        ("shell", '<div id="app"></div><script src="app.js"></script>'),
        ("shell", on_a_site('<p>Loading…</p><script src="app.js"></script>')),
        ("block page", "<title>Access denied</title><h1>Sorry</h1><p>Reference 18.4f2a</p>"),
        ("block page", on_a_site("<p>Please confirm that you are not a robot.</p><script>check()</script>")),
        ("log-in wall", '<form><p>Benutzer <input name="u"><p>Kennwort <input type="password"></form>'),
        ("log-in wall", on_a_site('<p>Please <a href="/in">sign in</a> to see your orders.</p>')),
    ],
    ids=["bare shell", "shell with menus", "refusal", "challenge", "password form", "request to sign in"],
)
def test_what_stands_in_for_the_list_is_named(cause, page):
    assert cause in doubts(page)


def test_an_article_with_a_script_and_a_password_box_is_blamed_on_neither():
    box = '<form><input name="user"><input type="password"></form><script src="count.js"></script>'
    said = doubts(box + LISTLESS["article in sections"])

    assert said
    assert [cause for cause in ("shell", "block page", "log-in wall") if cause in said] == []


@pytest.mark.parametrize(
    "style", ["display: none", "width: 12px; height: 12px; overflow: hidden"], ids=["hidden", "tiny"]
)
def test_on_a_rendered_page_a_list_that_cannot_be_seen_loses(style, tmp_path):
    offers = "".join(
        f'<li><h3><a href="/{n}">Offer number {n}</a></h3><p>Only this week</p><b>${n}.99</b>'
        for n in range(12)
    )
    (tmp_path / "site.css").write_text(f"#first {{ {style} }}")
    (tmp_path / "page.html").write_text(f"""<link rel="stylesheet" href="site.css">
      <div id="first"><ul>{offers}</ul></div>
      <table><tr><td>Rake<td>$12<tr><td>Hoe<td>$15<tr><td>Fork<td>$21</table>""")

    assert len(pg.extract(tmp_path / "page.html").rows) == 12
    assert cells(pg.extract(pg.render(tmp_path / "page.html"))) == [
        ["Rake", "$12"],
        ["Hoe", "$15"],
        ["Fork", "$21"],
    ]
