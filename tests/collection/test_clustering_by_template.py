import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import turbohtml
from click.testing import CliRunner
from support.looks import PROSE, page, picture, text

import pagegrain as pg
from pagegrain.cli.main import main


def site_page(kind, number, ink=(0, 60, 120)):
    """A page whose header and footer, the same throughout its site, outweigh the rest."""
    random = Random(number)
    own = f"{kind} {''.join(random.choices('abcdefgh', k=8))}"
    around = [
        text(f"Menu {n}", 100, 20 + 30 * place, link="/", colour=ink, size=12 + place)
        for place, n in enumerate("abcdefgh")
    ]
    body = {
        "story": [
            text(own, 500, 300, size=30),
            text(f"By {own}", 500, 350, italic=True),
            text(PROSE + own, 500, 400),
        ],
        "list": [
            text(f"{own} {n}", 500, 300 + 40 * n, link="/", size=20) for n in range(random.randint(1, 9))
        ],
        "product": [
            picture(500, 300, source=own),
            text("Price", 800, 300, weight=700),
            text(own, 900, 300, size=22),
        ],
    }[kind]
    if kind == "story" and number % 3 == 0:
        body += [text("Comments", 500, 600, size=19), text(f"Well said, {own}", 500, 640, size=13)]
    body = [replace(box, style=replace(box.style, colour=ink)) for box in body]
    footer = text(f"Served in {number} ms", 100, 860, colour=ink)
    return page(*around, *body, footer, source=f"{kind} {number} {ink[0]}")


def kinds(groups):
    return [(sorted({source.split()[0] for source in group}), len(group)) for group in groups]


SITE = [
    site_page(kind, n) for kind, count in (("story", 6), ("list", 3), ("product", 1)) for n in range(count)
]
TEMPLATES = [(["story"], 6), (["list"], 3), (["product"], 1)]


def test_a_site_is_one_group_by_look_and_parts_by_template_whatever_only_some_pages_have():
    assert len(pg.cluster(SITE, workers=1).groups) == 1
    assert kinds(pg.cluster(SITE, by="template", workers=1).groups) == TEMPLATES


@pytest.mark.parametrize("count", [0, 1, 2, 6])
def test_a_site_of_one_template_stays_whole(count):
    assert len(pg.cluster(SITE[:count], by="template", workers=1).groups) == min(count, 1)


def test_each_site_has_its_own_boilerplate_and_bare_pages_do_not_hide_it():
    other = [site_page(kind, n, (150, 0, 0)) for kind in ("story", "list") for n in range(2)]
    bare = [page(text("Not found", 8, 8, font="monospace"), source=f"bare {n}") for n in range(4)]

    groups = pg.cluster(bare, other, SITE, by="template", workers=1).groups

    assert sorted(kinds(groups)) == sorted([*TEMPLATES, (["bare"], 4), (["story"], 2), (["list"], 2)])


def test_groups_are_carried_from_batch_to_batch(monkeypatch):
    monkeypatch.setattr("pagegrain.similarity.template_groups._BATCH", 3)
    monkeypatch.setattr("pagegrain.similarity.template_groups._EXEMPLARS", 3)

    assert kinds(pg.cluster(Random(1).sample(SITE, 10), by="template", workers=1).groups) == TEMPLATES


def test_the_command_groups_an_index_and_writes_a_contact_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hostile = replace(SITE[-1], source="javascript:alert(1)", title='"><script>alert(2)</script>')
    pg.index("site.db", SITE[:-1], hostile, workers=1)

    result = CliRunner().invoke(main, "cluster site.db none.html --by template --json --report sheet.html")

    groups = json.loads(result.stdout)["groups"]
    sheet = turbohtml.parse(Path("sheet.html").read_text("utf-8"))
    *sections, failed = sheet.select("section")
    assert (
        [len(section.select("img")) for section in sections] == [len(group) for group in groups] == [6, 3, 1]
    )
    assert all(
        source in section.text for group, section in zip(groups, sections, strict=True) for source in group
    )
    assert (hostile.title in sections[2].text, len(sheet.select("script, main a"))) == (True, 0)
    assert (result.exit_code, "none.html" in failed.text) == (2, True)


def test_a_mistake_is_refused_before_any_page_is_read(tmp_path):
    (own := tmp_path / "page.html").write_text("<p>Kept")

    with pytest.raises(pg.InputError, match="Choose 'look' or 'template'"):
        pg.cluster(own, by="colour")
    with pytest.raises(pg.OutputError, match="missing or read-only"):
        pg.cluster(own, report=tmp_path / "none" / "sheet.html")
    with pytest.raises(pg.OutputError, match="is an input too"):
        pg.cluster(tmp_path, report=own)
