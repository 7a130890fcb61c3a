"""What a tag and its classes say."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagegrain.tree.styles import CONTROL, HIDDEN, HIGHLIGHT, NAMED_LABEL, stem, style_of


@given(st.text("ab-_17é", max_size=10))
def test_a_stem_has_no_modifier_and_no_digits(name):
    assert stem(name) == re.sub(r"[0-9]", "", name.partition("--")[0])


@pytest.mark.parametrize(
    ("classes", "flags"),
    [
        ("u-visuallyHidden", HIDDEN),
        ("card d-none", HIDDEN),
        ("d-none d-md-block", 0),
        ("overflow-hidden", 0),
        ("buy-BTN", CONTROL),
        ("hl", HIGHLIGHT),
        ("spec_key", NAMED_LABEL),
        ("keyboard", 0),
    ],
)
def test_the_conventions_of_frameworks_are_known(classes, flags):
    assert style_of("span", classes).flags & (CONTROL | HIDDEN | HIGHLIGHT | NAMED_LABEL) == flags


def test_a_class_that_tells_where_an_element_stands_is_left_out():
    style = style_of("li", "odd post-17 row_last salt")

    assert (style.classes, style.stems) == (("post-17", "salt"), {"post-", "salt"})
