from hypothesis import given
from hypothesis import strategies as st

from pagegrain.browser.boxes import Rect
from pagegrain.layout.grid import Grid


def test_figure_3_of_the_paper():
    blocks = [
        Rect(0, 0, 1000, 100),
        Rect(0, 100, 200, 800),
        Rect(200, 100, 750, 600),
        Rect(200, 600, 750, 800),
        Rect(750, 100, 1000, 800),
    ]
    # The figure has a line between rows 2 and 3, on which none of its five blocks ends.
    grid = Grid.of([*blocks, Rect(200, 100, 750, 350)], 1000, 800)

    assert (grid.width, grid.height) == (1000, 800)
    assert (grid.column_widths, grid.row_heights) == ((200, 550, 250), (100, 250, 250, 200))
    assert [span.cells for span in grid.spans[:5]] == [
        [(1, 1), (1, 2), (1, 3)],
        [(2, 1), (3, 1), (4, 1)],
        [(2, 2), (3, 2)],
        [(4, 2)],
        [(2, 3), (3, 3), (4, 3)],
    ]


def test_edges_a_few_pixels_apart_share_a_line():
    assert Grid.of([Rect(0, 0, 300, 50), Rect(302, 0, 999, 51)], 1000, 50).column_widths == (300, 700)


@given(st.lists(st.tuples(*[st.integers(0, 300)] * 2, *[st.integers(1, 200)] * 2), max_size=12))
def test_the_cells_fill_the_page_and_every_block_has_some(shapes):
    grid = Grid.of([Rect(x, y, x + width, y + height) for x, y, width, height in shapes], 400, 400)

    assert (sum(grid.column_widths), sum(grid.row_heights)) == (grid.width, grid.height)
    assert min(grid.column_widths + grid.row_heights) > 0
    for span in grid.spans:
        assert 1 <= span.first_row <= span.last_row <= len(grid.row_heights)
        assert 1 <= span.first_column <= span.last_column <= len(grid.column_widths)
