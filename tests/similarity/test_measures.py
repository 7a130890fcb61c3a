from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.looks import PROSE, page, picture, text

import pagegrain as pg
from pagegrain.browser.boxes import Box, Rect, Style
from pagegrain.similarity.blocks import best_matching, likeness
from pagegrain.similarity.look import look_of


def on_panel(box, **style):
    return page(Box("frame", Rect(50, 50, 600, 300), Style(shadow=True, **style), -1), replace(box, parent=0))


@pytest.mark.parametrize(
    "other",
    [
        {"words": "Other words"},
        {"colour": (60, 0, 0)},
        {"ground": (255, 240, 200)},
        {"font": "arial, sans-serif"},
        {"size": 18},
        {"weight": 700},
        {"italic": True},
        {"align": "center"},
        {"underlined": True},
        {"leading": 1.6},
        {"spacing": 1},
        {"link": "/elsewhere"},
    ],
    ids=lambda other: next(iter(other)),
)
def test_each_feature_of_a_text_counts(other):
    own = {"words": PROSE, "left": 100, "top": 100}

    result = pg.compare(page(text(**own)), page(text(**own | other)))

    assert 0.7 < result.block < 1
    assert (result.style < 1) == ("words" not in other)


def test_the_boundary_of_a_text_counts():
    words = text(PROSE, 100, 100)
    plain, bordered = (
        on_panel(words),
        on_panel(words, border_sides="trbl", border_style="dotted", border_width=2),
    )

    assert likeness(*(look_of(one).blocks for one in (plain, bordered)))[1, 1] < 0.99
    assert pg.compare(plain, bordered).style < 1


@pytest.mark.parametrize(
    "other",
    [{"text": "Boat"}, {"colour": (170, 60, 60)}, {"width": 240}, {"source": "/b.png"}, {"link": "/a"}],
    ids=lambda other: next(iter(other)),
)
def test_each_feature_of_an_image_counts(other):
    assert 0.7 < pg.compare(page(picture(100, 100)), page(picture(100, 100, **other))).block < 1


def test_blocks_under_the_threshold_or_of_two_kinds_do_not_match():
    plain = page(text(PROSE, 100, 100))
    loud = page(text("Sale", 100, 100, colour=(255, 0, 0), size=40, font="impact"), picture(100, 100))

    assert pg.compare(plain, loud, prefilter=False).block == 0


@given(st.lists(st.lists(st.integers(0, 9), min_size=4, max_size=4), min_size=3, max_size=3))
def test_the_matching_is_the_best_of_all(rows):
    gains = np.array(rows, float)

    best = max(
        sum(row[column] for row, column in zip(rows, order, strict=True))
        for order in permutations(range(4), 3)
    )

    assert gains[best_matching(gains)].sum() == best
