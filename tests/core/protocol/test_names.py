"""The names of players and rooms."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.mutations import quick
from tetris_core.protocol.names import printable, tidy_name


@pytest.mark.parametrize(
    "name",
    ["A", "x" * 24, "Ada L.", "../etc", "名前", "Дарья", "नमस्ते", "می\u200cرود", "👩\u200d💻", "❤️"],
)
def test_any_script_is_welcome(name):
    assert tidy_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ada\t\n", "Ada"),
        ("Ada   L", "Ada L"),
        ("Ada\u00a0 L\u3000K\u202f!", "Ada L K !"),
        ("Rene\u0301", "Ren\u00e9"),
        (" " + "e\u0301" * 24 + " ", "\u00e9" * 24),  # The length counts afterwards.
    ],
)
def test_a_name_is_trimmed_and_composed(typed, name):
    assert tidy_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "empty"),
        ("   ", "empty"),
        ("\u200d", "empty"),
        ("\u0301", "empty"),
        ("x" * 25, "at most 24"),
        ("a\nb", "U.000A"),
        ("a\x00", "U.0000"),
        ("\x1b[31m", "U.001B"),
        ("a\u202eb", "U.202E"),
        ("a\u200bb", "U.200B"),
        ("\u3164", "U.3164"),
        ("\ud800", "U.D800"),
    ],
    ids=ascii,
)
def test_a_refusal_gives_its_reason(typed, reason):
    with pytest.raises(ValueError, match=reason):
        tidy_name(typed)


def test_printable_replaces_what_could_steer_a_terminal():
    assert printable("é\x1b[2J\n\u202e名") == "é\ufffd[2J\ufffd\ufffd名"


@quick(200)
@given(st.text("aeé \t\n\u0301\u0323\u200d\u00a0\u1100\u1161名", max_size=8))
def test_a_tidy_name_stays_as_it_is(text):
    try:
        name = tidy_name(text)
    except ValueError as error:
        assert str(error).isprintable()
    else:
        assert tidy_name(name) == printable(name) == name
