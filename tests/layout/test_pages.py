from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.looks import PROSE, drawn, example, page, picture, text
from support.sign_ins import screen_of

import pagegrain as pg


def test_the_parts_of_a_page_get_their_roles_from_what_is_drawn():
    blocks = pg.page_layout(example("garlic")).blocks

    assert {block.role: (block.text[:15], block.orientation) for block in blocks if block.role != "main"} == {
        "header": ("The Potting She", "horizontal"),
        "navigation": ("Fruit Herbs Roo", "vertical"),
        "advert": ("Advertisement C", "horizontal"),
        "footer": ("© The Potting S", "horizontal"),
    }
    assert [block.text[:15] for block in blocks if block.role == "main"] == ["Planting garlic"]


def test_each_level_cuts_finer_and_loses_no_word():
    levels = [pg.page_layout(example("garlic"), level=level).blocks for level in (1, 2, 3)]

    assert len(levels[0]) < len(levels[1]) < len(levels[2])
    words = [sorted(word for block in blocks for word in block.text.split()) for blocks in levels]
    assert words[0] == words[1] == words[2]


def test_the_same_look_from_other_markup_gives_the_same_blocks():
    style = "<style>* { margin: 0; padding: 0; border-spacing: 0; vertical-align: top }</style>"
    top, story, side = '<a href="/">Harbour</a>', PROSE * 30, "High water is at noon today. " * 8
    modern = drawn(f"""{style}<header style="height: 60px; background: #cde">{top}</header>
        <div style="display: flex; gap: 60px; margin-top: 40px"><main style="width: 900px">{story}</main>
        <aside style="width: 240px">{side}</aside></div>""")
    old = drawn(f"""{style}<table width=1440><tr><td colspan=4 height=60 bgcolor="#ccddee">{top}<tr height=40>
        <tr><td width=900>{story}<td width=60><td width=240>{side}<td></table>""")

    assert [block.role for block in pg.page_layout(modern).blocks] == ["header", "main", "aside"]
    for level in (1, 2, 3):
        assert pg.page_layout(modern, level=level).blocks == pg.page_layout(old, level=level).blocks


def test_a_story_is_cut_around_an_advert_in_it():
    advert = picture(100, 320, 728, 90, link="https://elsewhere.example/")
    snapshot = page(text(PROSE * 5, 100, 100, 800, 200), advert, text(PROSE * 5, 100, 430, 800, 200))

    assert sorted((block.rect.top, block.role) for block in pg.page_layout(snapshot).blocks) == [
        (100, "main"),
        (320, "advert"),
        (430, "main"),
    ]


_SHAPES = st.tuples(st.integers(0, 1000), st.integers(0, 1500), st.integers(2, 440), st.integers(2, 600))
_BOXES = st.one_of(
    st.builds(lambda shape, link: text(PROSE, *shape, link=link), _SHAPES, st.sampled_from(["", "/a"])),
    st.builds(lambda shape: picture(*shape), _SHAPES),
)


@settings(max_examples=60)
@given(st.lists(_BOXES, max_size=12), st.sampled_from([1, 2, 3]))
def test_no_block_lies_inside_another_and_no_text_is_lost(boxes, level):
    blocks = pg.page_layout(page(*boxes), level=level).blocks

    assert not any(a.rect.within(b.rect).area > a.rect.area / 2 for a, b in permutations(blocks, 2))
    assert sum(block.text.count("tide") for block in blocks) == sum(box.kind == "text" for box in boxes)


def test_a_bad_level_or_page_is_named():
    with pytest.raises(pg.InputError, match="no level 4"):
        pg.page_layout(page(), level=4)
    with pytest.raises(pg.InputError, match="needs a Snapshot"):
        pg.page_layout("<p>Markup</p>")


@pytest.mark.parametrize("level", [1, 2, 3])
def test_text_that_runs_across_css_columns_lies_in_blocks_in_each_column(level):
    snapshot = drawn(f"<h1>Tides</h1><div style='columns: 3; gap: 60px'><p>{PROSE * 30}<p>{PROSE * 9}</div>")

    blocks = pg.page_layout(snapshot, level=level).blocks

    ink = screen_of(snapshot).convert("L")
    for block in blocks:
        left, top, right, bottom = block.rect
        ink.paste(255, (left - 2, top - 2, right + 2, bottom + 2))
    assert ink.getextrema()[0] > 200
    assert " ".join(block.text for block in blocks).split() == f"Tides {PROSE * 39}".split()
    assert level < 3 or max(block.rect.width for block in blocks) < 480
