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
        "1 row, 3 columns. No room for 1 (description). Pick with --columns, or save with -o.",
    ]


def test_a_narrow_terminal_shows_the_columns_that_matter_most_in_their_own_order():
    rows = [
        {
            "image": f"https://shop.example/{n}.jpg",
            "field_2": f"x{n}",
            "date": f"2026-03-0{n}",
            "link": f"https://shop.example/{n}",
            "badge": "New" if n == 1 else None,
            "stock": "In stock",
            "title": f"Kettle {n}",
            "price": f"${n}",
        }
        for n in range(1, 9)
    ]

    ranked = list(terminal_lines(list(rows[0]), rows, 8, width=36))
    picked = list(terminal_lines(list(rows[0]), rows, 8, width=36, ranked=False))

    assert ranked[1] == "│ date       │ title    │ price │"
    assert "No room for 5 (image, field_2, link, badge, stock)." in ranked[-1]
    assert picked[1].split()[1::2] == ["image", "field_2"]


@given(st.lists(st.text("ab 語\n", max_size=40), min_size=1, max_size=9), st.integers(20, 120))
def test_a_drawn_table_fits_the_terminal(cells, width):
    row = {f"c{place}": cell for place, cell in enumerate(cells)}

    *drawn, _ = terminal_lines(list(row), [row], 1, width=width)

    assert len({cell_len(line) for line in drawn}) == 1
    assert cell_len(drawn[0]) <= width
