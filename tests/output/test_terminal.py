from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from pagegrain.output.drawing import terminal_lines
from pagegrain.output.terminal import safe


def test_escape_codes_go_and_text_stays():
    assert safe("\x1b[31mred\x1b[0m\r\x07 \x9b2Jcafé\tx\n\u202e") == "red café\tx\n"


@given(st.text("\x1b\x9b[]0;m\x07a"))
def test_no_nesting_of_sequences_gets_one_through(text):
    assert safe(text).isprintable()


def test_a_narrow_terminal_cuts_long_cells_and_names_the_columns_left_out():
    row = {"title": "[/b] 日本の緑茶 loose leaf", "price": "$4", "description": "Grassy and sweet"}

    assert list(terminal_lines(list(row), [row], 1, width=30)) == [
        "┌────────────────────┬───────┐",
        "│ title              │ price │",
        "├────────────────────┼───────┤",
        "│ [/b] 日本の緑茶 l… │ $4    │",
        "└────────────────────┴───────┘",
        "1 row, 3 columns. No room for: description. Pick with --columns, or save with -o.",
    ]


@given(st.lists(st.text("ab 語\n", max_size=40), min_size=1, max_size=9), st.integers(20, 120))
def test_a_drawn_table_fits_the_terminal(cells, width):
    row = {f"c{place}": cell for place, cell in enumerate(cells)}

    *drawn, _ = terminal_lines(list(row), [row], 1, width=width)

    assert len({cell_len(line) for line in drawn}) == 1
    assert cell_len(drawn[0]) <= width
