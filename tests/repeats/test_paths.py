from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.full_matrix import full_matrix

from pagegrain.repeats.paths import Matrix
from pagegrain.repeats.scoring import Tokens

SEQUENCES = st.integers(1, 6).flatmap(lambda kinds: st.lists(st.integers(0, kinds), min_size=2, max_size=50))
BANDS = st.integers(1, 50)


def kernel(codes, band, likeness=None, weights=None):
    matrix = Matrix(Tokens(codes, 256, likeness, weights), 0, len(codes), band, complete=True)
    return matrix.cells, sorted(matrix.paths)


def on_letters(text):
    return kernel(list(text.encode()), len(text))


@pytest.mark.parametrize("module", ["scoring", "paths", "aligning", "units", "engine"])
def test_the_kernel_is_compiled(module):
    assert import_module(f"pagegrain.repeats.{module}").__file__.endswith(tuple(EXTENSION_SUFFIXES))


@pytest.mark.parametrize("solve", [on_letters, full_matrix])
def test_the_papers_figure_1(solve):
    cells, paths = solve("XABCDEABDEY")

    # The paper counts from 1. These are its rows 2 to 8 and columns 7 to 11; all else is zero.
    figure = [
        [1, 0, 0, 0, 0],
        [0, 2, 0.7, 0.3, 0],
        [0, 0.7, 1.7, 0.3, 0],
        [0, 0.3, 1.7, 1.3, 0],
        [0, 0, 0.3, 2.7, 1.3],
        [0, 0, 0, 1.3, 2.3],
        [0, 0, 0, 1, 1],
    ]
    assert {(row + 1, column + 1): round(score / 3, 1) for (row, column), score in cells.items()} == {
        (row, column): score
        for row, line in enumerate(figure, 2)
        for column, score in enumerate(line, 7)
        if score
    }
    assert [[place + 1 for place in path[1:]] for path in paths] == [[2, 7, 6, 10]]


@pytest.mark.parametrize("solve", [on_letters, full_matrix])
def test_the_papers_table_1(solve):
    _, paths = solve("XYABCDEABDEAPCDETXYET")

    assert {(*(place + 1 for place in corners), round(score / 3, 1)) for score, *corners in paths} == {
        (3, 8, 11, 16, 4),
        (3, 12, 7, 16, 3.7),
        (1, 18, 2, 19, 2),
        (7, 20, 7, 20, 1),
        (11, 20, 11, 20, 1),
        (16, 20, 17, 21, 2),
    }


@given(SEQUENCES, BANDS)
def test_rolling_rows_give_the_cells_and_paths_of_the_full_matrix(codes, band):
    assert kernel(codes, band) == full_matrix(codes, band)


# Quarters and powers of two are exact in floating point, so ties fall the same way in both.
@given(
    SEQUENCES,
    BANDS,
    st.lists(st.sampled_from([0.25, 1, 2, 4]), min_size=7, max_size=7),
    st.lists(st.sampled_from([0, 0, 0.25, 0.5, 0.75, 1]), min_size=49, max_size=49),
)
def test_they_agree_with_weights_and_partial_likeness_too(codes, band, weights, table):
    def likeness(a, b):
        return 1 if a == b else table[7 * min(a, b) + max(a, b)]

    assert kernel(codes, band, likeness, weights + [1] * 249) == full_matrix(
        codes, band, weights.__getitem__, likeness
    )


@given(SEQUENCES, BANDS, st.integers(0, 5))
def test_a_search_of_a_slice_keeps_the_paths_whose_sides_touch_and_that_pay(codes, band, margin):
    tokens = Tokens([0] * margin + codes + [1] * margin, 7, None, None)

    paths = Matrix(tokens, margin, margin + len(codes), band).paths

    assert sorted((score, *(place - margin for place in corners)) for score, *corners in paths) == [
        (score, row, column, last_row, last_column)
        for score, row, column, last_row, last_column in full_matrix(codes, band)[1]
        if column - last_row <= 4 and score > column - row
    ]


def test_a_token_outside_the_table_of_weights_never_reaches_the_unchecked_loops():
    with pytest.raises(ValueError, match="range"):
        Tokens([0, 2], 2, None, [1.0, 1.0])
