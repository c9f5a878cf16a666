"""Names may be in any script, and hold nothing that cannot be seen."""

import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from saratoga._platform.errors import BadMessage
from saratoga._players.rules import clean_name
from tests.support.properties import seeded

FAMILY = "\U0001f469\u200d\U0001f469\u200d\U0001f467"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
INVISIBLE = "\x00\x7f\xad\u200b\u200c\u200d\u200e\u202e\u2060\u2800\u3164\ufe0f\ufeff\U000e0061"
# Letters that compose, join or take variants, with the marks and spaces that act on them.
AWKWARD = "ae1# \t\u00a0\u0301\u0308\u0323\u20e3\u0645\u0915\u094d\u845b\u2764\U0001f469\ufe00"


def cleaned(typed):
    try:
        return clean_name(typed)
    except BadMessage:
        return None


@seeded(400)
@given(st.text(AWKWARD + INVISIBLE, max_size=12) | st.text(max_size=12))
@example("\u2800\u200d\u845b")
@example("a\u0301\u200d\u2764")
def test_a_clean_name_is_tidy_and_saving_it_again_changes_nothing(typed):
    if (name := cleaned(typed)) is not None:
        assert name and name.split(" ") == name.split()
        assert unicodedata.is_normalized("NFC", name)
        assert not {unicodedata.category(each) for each in name} & {"Cc", "Cs", "Co"}
        assert cleaned(name) == name


@seeded(50)
@given(st.lists(st.text(INVISIBLE, max_size=3), min_size=4, max_size=4))
def test_invisible_characters_cannot_make_a_second_ada(gaps):
    assert clean_name("{}A{}d{}a{}".format(*gaps)) == "Ada"


@seeded(30)
@given(st.text(INVISIBLE + " \n\u0301"))
@example("\u2800\u200d\u2800")
@example("\u0301\u200c" * 3 + "\u0301")
def test_a_name_needs_something_to_see(typed):
    assert cleaned(typed) is None


@pytest.mark.parametrize("character", ["a", "e\u0301", "\u845b", FAMILY, SCOTLAND, "1\ufe0f\u20e3"])
def test_the_limit_is_32_characters_as_a_reader_counts_them(character):
    assert cleaned(f" {character * 32} ") == unicodedata.normalize("NFC", character * 32)
    assert cleaned(character * 33) is None
