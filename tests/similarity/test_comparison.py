from dataclasses import replace

import pytest
from support.looks import PROSE, article, example, page, picture, text

import pagegrain as pg


def test_the_same_look_from_other_markup_is_alike():
    result = pg.compare(example("bank"), example("suspect"))

    assert (result.similar, result.prefiltered, result.duplicate) == (True, False, False)
    assert min(result.grid, result.block, result.layout, result.style) > 0.85


def test_the_same_markup_with_another_look_is_unlike_but_a_duplicate():
    result = pg.compare(example("bank"), example("restyled"), prefilter=False)

    assert (result.similar, result.duplicate) == (False, True)


def test_one_template_with_other_content_is_alike():
    result = pg.compare(example("garlic"), example("apples"))

    assert (result.similar, result.duplicate) == (True, False)


def test_no_figure_reads_a_tag():
    garlic = example("garlic")
    untagged = replace(garlic, boxes=tuple(replace(box, tag="") for box in garlic.boxes))

    assert pg.compare(garlic, untagged) == pg.Comparison(1, True, False, 1, 1, 1, 1, 1)


def test_a_long_and_a_short_page_of_one_template_overlap():
    result = pg.compare(article("short", paragraphs=3), article("long", topic="winds", paragraphs=200))

    assert result.grid > 0.8
    assert result.similar


def test_the_filter_stops_unlike_pages_and_still_ranks_them():
    a, b = article("a"), article("b", design=1)

    stopped, whole = pg.compare(a, b), pg.compare(a, b, prefilter=False)

    assert (stopped.prefiltered, stopped.block, stopped.layout, stopped.similar) == (True, None, None, False)
    assert 0 < stopped.score <= whole.score
    assert (whole.prefiltered, whole.grid, whole.block is None) == (False, stopped.grid, False)


def test_a_page_of_the_same_style_passes_the_filter_wherever_its_blocks_lie():
    result = pg.compare(page(text(PROSE, 20, 200)), page(text(PROSE, 900, 200)))

    assert (result.grid < 0.1, result.prefiltered, result.block, result.layout) == (True, False, 1, 0)


def test_layout_is_relative_to_the_reference_and_the_score_is_not():
    part = page(text(PROSE, 100, 100))
    whole = page(*part.boxes, picture(100, 300), picture(600, 300))

    forward, backward = pg.compare(part, whole), pg.compare(whole, part)

    assert (forward.layout, backward.layout < 0.5) == (1, True)
    assert forward.score == backward.score


def test_blocks_of_other_content_match_by_where_they_lie_from_identical_ones():
    def notice(words, heading_top, top):
        return page(text("Notices", 100, heading_top, size=30), text(words, 100, top))

    reference = notice("Closed on Monday", 100, 160)

    assert pg.compare(reference, notice("Dredging begins", 700, 760)).layout == 1
    assert pg.compare(reference, notice("Dredging begins", 700, 640)).layout < 1


def test_content_is_the_share_of_phrases_in_common():
    def saying(numbers):
        return page(text(" ".join(f"word{n}" for n in numbers), 100, 400, 800, 400))

    assert pg.compare(saying(range(3000)), saying(range(1000, 4000))).content == pytest.approx(0.5, abs=0.08)


def test_blank_pages_are_like_each_other_and_nothing_else():
    assert pg.compare(page(), page()).score == 1
    assert not pg.compare(page(), article("a"), prefilter=False).similar


def test_the_threshold_gives_the_verdict():
    a, b = article("a"), article("b", topic="winds")

    assert [pg.compare(a, b, threshold=threshold).similar for threshold in (0.5, 1)] == [True, False]
    with pytest.raises(pg.InputError, match="from 0 to 1"):
        pg.compare(a, b, threshold=80)
