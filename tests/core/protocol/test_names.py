"""The names of players and rooms."""

import hashlib
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.mutations import quick
from tetris_core.protocol.names import cut_name, name_key, printable, quoted, tidy_name

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
FROM_PHONES = [
    "Mia \U0001fa77",  # The pink heart of Unicode 15
    "\U0001fae9",  # The tired face of Unicode 16
    "\U0001faff",  # A place that is kept for a later emoji
    "🙂\u200d↔\ufe0f",
    f"Isla {SCOTLAND}",
    "🇺🇦",
    "1\ufe0f\u20e3#\ufe0f\u20e3",
    "\U0001faf8🏽",
    "👩🏿\u200d❤\ufe0f\u200d💋\u200d👨🏻",
    "សុខ\u200bសាន",
    "ᠰᠠᠷ\u180eᠠ",
    "\U0002ebf0",  # An ideograph of Unicode 15.1
]


@pytest.mark.parametrize(
    "name",
    ["A", "x" * 24, "Ada L.", "../etc", "名前", "Дарья", "नमस्ते", "می\u200cرود", "👩\u200d💻", "❤️"],
)
def test_any_script_is_welcome(name):
    assert tidy_name(name) == name


@pytest.mark.parametrize("name", FROM_PHONES, ids=ascii)
def test_whatever_a_phone_types_is_kept(name):
    assert tidy_name(name) == printable(name) == quoted(name)[1:-1] == name


def test_a_key_leaves_alone_what_came_after_unicode_14():
    # Later versions make a plain letter of the first, and give the second a small letter.
    assert name_key("\uff21\U0001e030\U00010d50\uff25\u0301") == "a\U0001e030\U00010d50é"
    # They also sort this accent among others.
    assert tidy_name("a\U0001e08f\u0323") == "a\U0001e08f\u0323"


@pytest.mark.slow
def test_every_character_has_the_verdict_and_the_key_that_python_3_11_gives_it():
    digest = hashlib.sha256()
    for code in range(sys.maxunicode + 1):
        for text in (chr(code), f"a\u0301{chr(code)}\u0323") if code < 0x40000 else [chr(code)]:
            try:
                digest.update(f"{tidy_name(text)} {name_key(text)}".encode())
            except ValueError:
                digest.update(b"refused")
    assert digest.hexdigest()[:16] == "95c466dc97b74f4b"


def test_a_cut_leaves_no_part_of_a_flags_spelling():
    assert [cut_name(f"A {SCOTLAND}!", length) for length in (2, 3, 8, 9)] == [
        "A", "A 🏴", "A 🏴", f"A {SCOTLAND}",
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["Ada", "O'Neil", "'\"", "a\\b"])
def test_a_plain_name_is_quoted_as_python_does(name):
    assert quoted(name) == repr(name)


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
        ("\ufe0f\u180e", "empty"),
        ("a\u2067b", "U.2067"),
        ("a\u2065b", "U.2065"),  # It is not assigned, but is set aside to be invisible.
        ("a\ue000", "U.E000"),
        ("Ada\U000e0067", "U.E0067"),
        ("🏴\U000e0068\U000e0069\U000e007f", "U.E0068"),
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
