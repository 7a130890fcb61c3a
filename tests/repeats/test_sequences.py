import random
import tracemalloc
from itertools import accumulate, chain, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pagegrain as pg

TEXTS = st.one_of(
    st.text("ABC", max_size=60),
    st.lists(st.sampled_from(["ABCDE", "ABDE", "ABBBC", "X", "YZ"]), max_size=30).map("".join),
)


def cut(text, **options):
    """Each outer region, with a space between its units."""
    regions = pg.find_repeats(text, nested=False, **options)
    return [" ".join(text[start:stop] for start, stop in region.units) for region in regions]


@pytest.mark.parametrize("text", ["XYABCDEABDEAPCDEXYET", "XYABCDEABDEAPCDETXYET"])
def test_the_papers_region_has_three_units_and_its_stray_paths_make_none(text):
    [region] = pg.find_repeats(text)

    assert (region.units, region.span) == ([(2, 7), (7, 11), (11, 16)], (2, 16))
    assert region.aligned(text) == [list("ABCDE"), ["A", "B", None, "D", "E"], list("APCDE")]


def test_two_units_are_a_region_if_they_touch():
    assert cut("XABCDEABDEY") == ["ABCDE ABDE"]
    assert cut("ABCDE" + "mnopqrstuv" + "ABCDE") == []


@pytest.mark.parametrize(
    "units",
    [
        pytest.param(["ABCDE"] * 3 + ["ABDE"] * 6 + ["ABCDE"] * 3, id="drifting lengths"),
        pytest.param(["ABBBBB"] * 4, id="a smaller offset that matches worse"),
        pytest.param(["BCDE", "ABCDE", "ABCDE", "ABCDE"], id="the first unit lacks its first token"),
        pytest.param(["ABCDE", "ABCDE", "BCDE", "ABCDE", "ABCDE"], id="a middle unit lacks its first token"),
        pytest.param(["ABCDE", "ABCDE", "ABCD", "ABCDE"], id="a unit lacks its last token"),
        pytest.param(["HRRR", "HRR", "HRRRRR", "HRR"], id="inner lists of many lengths"),
    ],
)
def test_units_are_neither_fused_nor_split(units):
    assert cut("".join(units)) == [" ".join(units)]


def test_a_stray_token_between_units_belongs_to_neither():
    assert cut("ABCABCXABCABC") == ["ABC ABC ABC ABC"]


def test_every_region_is_found_outer_ones_first():
    regions = pg.find_repeats("mnmn-" + "AxyxyxyxyBCDEF" * 2)

    assert [(region.span, len(region.units), region.depth) for region in regions] == [
        ((5, 33), 2, 0),
        ((0, 4), 2, 0),
        ((6, 14), 4, 1),
        ((20, 28), 4, 1),
    ]


def test_tokens_are_any_hashables_from_any_iterable():
    [region] = pg.find_repeats(iter([0, *[None, (1, 2), "a"] * 2]))

    assert region.units == [(1, 4), (4, 7)]


@pytest.mark.parametrize("sequence", ["", "A", "ABCDEF", []])
def test_nothing_repeats(sequence):
    assert pg.find_repeats(sequence) == []


def test_a_unit_longer_than_max_unit_is_not_found():
    assert (cut("ABCDEF" * 3, max_unit=5), len(cut("ABCDEF" * 3, max_unit=6))) == ([], 1)


def test_weights_let_a_frame_outweigh_what_varies_inside_it():
    text = "[ab][cd][ef]"

    assert cut(text) == []
    assert cut(text, weights={"[": 4, "]": 4}) == ["[ab] [cd] [ef]"]
    assert cut(text, weights=lambda token: 0.25 if token.isalpha() else 1) == ["[ab] [cd] [ef]"]


def test_similar_tokens_pass_for_each_other_at_a_lower_score():
    def by_case(a, b):
        return 0.8 * (a.lower() == b.lower())

    [region] = pg.find_repeats("abcdABCD", similarity=by_case)

    assert pg.find_repeats("abcdABCD") == []
    assert (region.units, region.score) == ([(0, 4), (4, 8)], pytest.approx(4 * (4 * 0.8 - 1) / 3))


def test_an_error_in_the_callers_similarity_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        pg.find_repeats("ABCABC", similarity=lambda a, b: 1 / 0)


@pytest.mark.parametrize(
    ("sequence", "options", "reason"),
    [
        (7, {}, "Cannot search"),
        ([[1], [1]], {}, "hashable"),
        ("AB", {"max_unit": 0}, "from 1 up"),
        ("AB" * 30_000, {"max_unit": 10**9}, "too much memory"),
        ("AB", {"weights": {"A": 0}}, "above 0"),
        ("AB", {"weights": {"A": float("nan")}}, "above 0"),
        ("AB", {"similarity": lambda a, b: 2}, "from 0 to 1"),
        ("AB", {"similarity": lambda a, b: None}, "from 0 to 1"),
    ],
    ids=range(8),
)
def test_bad_arguments_are_refused(sequence, options, reason):
    with pytest.raises(pg.InputError, match=reason):
        pg.find_repeats(sequence, **options)


@given(st.integers(1, 40), st.integers(2, 30), st.integers(0, 5), st.integers(0, 5))
def test_exact_copies_are_found_exactly(length, count, before, after):
    sequence = [*range(-before, 0), *list(range(length)) * count, *range(100, 100 + after)]

    [region] = pg.find_repeats(sequence)

    assert region.units == list(pairwise(range(before, before + length * count + 1, length)))
    assert region.score == pytest.approx(length * (count - 1))


@settings(max_examples=300)
@given(st.integers(6, 20), st.integers(3, 40), st.integers(0, 10**6))
def test_units_with_a_fault_inside_each_are_cut_where_they_were_joined(length, count, seed):
    chance = random.Random(seed)
    units = [list(range(length)) for _ in range(count)]
    for number, unit in enumerate(units):
        place, stray = chance.randrange(2, length - 2), -1 - number
        unit[place : place + 1] = chance.choice([[place], [], [stray], [stray, place]])

    best = pg.find_repeats(chain.from_iterable(units))[0]

    assert best.units == list(pairwise(accumulate(map(len, units), initial=0)))


@settings(max_examples=300)
@given(TEXTS, st.integers(1, 30), st.sampled_from([0, 0.3, 0.6, 1]), st.sampled_from([1e-9, 0.5, 1, 7]))
def test_regions_are_ordered_never_cross_and_lie_inside_the_level_above(text, max_unit, likeness, weight):
    regions = pg.find_repeats(
        text, max_unit=max_unit, weights={"A": weight}, similarity=lambda a, b: likeness * (a + b in "BCB")
    )

    assert [region.depth for region in regions] == sorted(region.depth for region in regions)
    outer = [(0, len(text))]
    for depth in sorted({region.depth for region in regions}):
        level = [region for region in regions if region.depth == depth]
        assert all(a.score > b.score - 1e-4 for a, b in pairwise(level))
        bounds = [place for r in sorted(level, key=lambda r: r.span) for unit in r.units for place in unit]
        assert bounds == sorted(bounds)
        for region in level:
            assert len(region.units) >= 2
            assert region.score > 0
            assert all(start < stop for start, stop in region.units)
            assert any(low <= region.span[0] and region.span[1] <= high for low, high in outer)
        outer = [region.span for region in level]


@given(TEXTS)
def test_renaming_tokens_or_scaling_all_weights_changes_no_unit(text):
    def units(sequence, **options):
        return [region.units for region in pg.find_repeats(sequence, **options)]

    assert units(text) == units([-ord(letter) for letter in text]) == units(text, weights=lambda _: 0.1)


@given(TEXTS)
def test_aligned_rows_are_of_one_length_and_spell_their_units(text):
    for region in pg.find_repeats(text):
        rows = region.aligned(text)

        assert len(set(map(len, rows))) == 1
        assert ["".join(filter(None, row)) for row in rows] == [text[a:b] for a, b in region.units]


def test_work_and_memory_grow_no_faster_than_the_sequence():
    def cost(count):
        # Every token is new, so that each pair that the engine looks at is a call.
        sequence = [
            (number, field) for number in range(count) for field in "ABCDE" if (number % 7, field) != (3, "C")
        ]
        calls = 0

        def same_field(a, b):
            nonlocal calls
            calls += 1
            return a[1] == b[1]

        assert len(pg.find_repeats(sequence, max_unit=16, similarity=same_field)[0].units) == count
        tracemalloc.start()
        pg.find_repeats([field for _, field in sequence], max_unit=16)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return calls, peak

    for small, large in zip(cost(300), cost(2400), strict=True):
        assert large < 16 * small  # 8 times is linear, and 64 quadratic
