from support.looks import article

import pagegrain as pg

PAGES = [
    article("plain tides", 0, "tides"),
    article("green winds", 1, "winds"),
    article("plain boats", 0, "boats", paragraphs=30),
    article("green tides", 1, "tides"),
    article("pink nets", 2, "nets"),
    article("plain boats again", 0, "boats", paragraphs=31),
]


def test_pages_are_grouped_by_look_and_duplicates_are_marked_across_groups():
    result = pg.cluster(PAGES, workers=1)

    assert result.groups == [
        ["plain tides", "plain boats", "plain boats again"],
        ["green winds", "green tides"],
        ["pink nets"],
    ]
    assert result.duplicates == {"green tides": "plain tides", "plain boats again": "plain boats"}


def test_an_index_gives_the_groups_of_its_pages(tmp_path):
    pg.index(tmp_path / "index", PAGES, workers=1)

    assert pg.cluster(tmp_path / "index") == pg.cluster(PAGES, workers=1)


def test_the_threshold_sets_how_fine_the_groups_are():
    assert [len(pg.cluster(PAGES, threshold=value, workers=1).groups) for value in (0, 1)] == [1, 6]


def test_a_page_that_cannot_be_read_is_accounted_for(tmp_path):
    result = pg.cluster(PAGES[0], tmp_path / "none.html")

    assert (result.groups, list(result.failed)) == ([["plain tides"]], [str(tmp_path / "none.html")])
