from base64 import b64encode

import pytest
from PIL import Image
from support.looks import PROSE, browser, drawn, example
from support.sign_ins import as_page, screen_of

import pagegrain as pg


def under_a_toolbar(screen):
    window = Image.new("RGB", screen.size, "#ccd")
    window.paste(screen, (0, 90))
    return window


@pytest.mark.parametrize(
    "altered",
    [
        lambda screen: screen,
        lambda screen: screen.resize((720, 450)),
        lambda screen: screen.crop((120, 0, 1320, 750)),
        under_a_toolbar,
    ],
)
def test_a_picture_of_a_page_is_like_that_page_and_no_other(altered):
    picture = as_page(altered(screen_of(example("bank"))))

    own, *others = (pg.compare(example(name), picture) for name in ("bank", "garlic", "restyled"))

    assert (own.similar, own.copy, own.by_picture, own.block) == (True, True, True, None)
    assert own.score == pg.compare(picture, example("bank")).score
    assert [other.similar for other in others] == [False, False]


@pytest.mark.parametrize(
    "over_it",
    [
        "<input type=password><button>Continue</button>",
        f"<p style='margin:850px 0 0;font:9px serif'>{PROSE}",
        "",
    ],
    ids=["a form", "text", "nothing"],
)
def test_a_screenshot_is_seen_behind_what_lies_over_it(over_it):
    shot = b64encode(example("bank").screenshot).decode()
    page = drawn(f'<body style="margin:0;background:url(data:image/jpeg;base64,{shot})">{over_it}')

    assert pg.compare(example("bank"), page).copy


def test_pictures_of_two_pages_are_neither_alike_nor_duplicates_for_their_files_name(tmp_path):
    pages = []
    for name in ("bank", "garlic"):
        (tmp_path / "shot.jpg").write_bytes(example(name).screenshot)
        (tmp_path / "page.html").write_text('<img src="shot.jpg" width="100%">')
        pages.append(browser().capture(tmp_path / "page.html"))

    result = pg.compare(*pages)

    assert (result.similar, result.duplicate) == (False, False)


def test_blank_pictures_are_alike_only_in_one_colour():
    white, black = (as_page(Image.new("RGB", (160, 100), colour)) for colour in ("white", "black"))

    assert [pg.compare(white, other, prefilter=False).score for other in (white, black)] == [1, 0]


def test_pictures_are_searched_for_stored_and_grouped_with_their_pages(tmp_path):
    pages = [example(name) for name in ("garlic", "bank", "restyled")]
    pictures = [as_page(screen_of(page), f"shot {n}") for n, page in enumerate(pages)]
    pg.index(tmp_path / "pages.db", pages, workers=1)
    pg.index(tmp_path / "pictures.db", pictures, workers=1)

    for database, query, source in (
        ("pages", pictures[1], pages[1].source),
        ("pictures", pages[1], "shot 1"),
    ):
        best = pg.search(tmp_path / f"{database}.db", query)[0]
        assert (best.source, best.comparison.copy) == (source, True)
    assert pg.cluster(pictures[0], pages[:2], pictures[1], workers=1).groups == [
        ["shot 0", pages[0].source],
        [pages[1].source, "shot 1"],
    ]
