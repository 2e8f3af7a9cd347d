"""Text in any script. The orders and widths here are those that Chromium gives the same strings."""

import sys
import unicodedata
from functools import cache
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.skipping import skip_outside_ci
from tetris_client.text.clusters import boundaries
from tetris_client.text.direction import isolated
from tetris_client.text.fitting import shortened, wrapped
from tetris_client.text.fonts import Fonts
from tetris_client.text.system_fonts import installed_font_files

FILES = (
    "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "Lohit-Devanagari.ttf", "Loma.otf",
    "wqy-microhei.ttc", "NotoColorEmoji.ttf",
)  # fmt: skip


@cache
def installed():
    return {path.name: path for path in installed_font_files()}


@pytest.fixture(scope="module")
def fonts(tmp_path_factory):
    """The same few fonts, whatever else is installed, in a folder that also holds junk."""
    folder = tmp_path_factory.mktemp("fonts")
    for name in FILES:
        if name not in installed():
            skip_outside_ci(f"the font {name} is not installed")
        (folder / name).symlink_to(installed()[name])
    (folder / "Inter.ttf").write_bytes(b"not a font")
    (folder / "segoeui.ttf").touch()
    (folder / "Arial.ttf").symlink_to(folder / "gone")
    return Fonts([folder])


def seen(fonts, text):
    """The characters from left to right."""
    edges = fonts.line(text, False).edges()
    order = sorted(range(len(text)), key=lambda index: sum(edges[index]))
    return "".join(text[n] for n in order if unicodedata.category(text[n]) != "Cf")


def glyph_names(fonts, text):
    runs = fonts.line(text, False).runs
    return [run.font.get_glyph_name(glyph.number) for run, glyphs in runs for glyph in glyphs]


def hebrew(text):
    """Capitals stand for Hebrew letters, so that an editor does not reorder the examples."""
    return "".join(chr(0x5D0 + ord(c) - ord("A")) if c.isupper() else c for c in text)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ABC", "CBA"),
        ("ABC DE!", "!ED CBA"),
        ("ABC 12", "12 CBA"),
        ("ABC wins", "CBA wins"),
        ("ABC beats DE", "CBA beats ED"),
        ("ABC · 1 won", "CBA · 1 won"),
        ("→ ABC", "→ CBA"),
        ("ada: ABC DE", "ada: ED CBA"),
        ("levels: level(1) AB", "levels: level(1) BA"),
        ("ada: AB 1,200%", "ada: 1,200% BA"),
        ("<0> AB\U000e0031\U000e003e c", "<0> BA c"),  # A flag is spelt in tag characters too.
    ],
)
def test_right_to_left_words_are_in_order(fonts, typed, shown):
    assert seen(fonts, hebrew(typed)) == hebrew(shown)


@pytest.mark.parametrize(
    ("name", "message", "shown"),
    [
        ("ABC", "hello!", "CBA: hello!"),
        ("ABC", "3 more", "CBA: 3 more"),
        ("ada", "AB bob DE?", "ada: ?ED bob BA"),
        ("ada", "see AB DE!", "ada: see ED BA!"),
    ],
)
def test_what_a_player_wrote_keeps_its_own_direction(fonts, name, message, shown):
    line = f"{isolated(hebrew(name))}: {isolated(hebrew(message))}"
    assert seen(fonts, line) == hebrew(shown)


def test_brackets_face_their_words(fonts):
    names = glyph_names(fonts, hebrew("(A)"))
    assert (names[0], names[-1]) == ("parenleft", "parenright")


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("\u0645\u062d\u0645\u062f", "FEAA FEE4 FEA4 FEE3"),  # Final, medial, medial, initial.
        ("\u0644\u0627", "FEFB"),  # Lam and alef are one glyph.
        ("\u06af\u0686", "FB7B FB94"),  # Persian's own letters.
        ("\u0645\u06cc\u062e", "FEA6 FBFF FEE3"),
        ("\u0645\u06cc\u200c\u062e", "062E space FBFD FEE3"),  # A half space breaks the join.
    ],
)
def test_arabic_letters_are_joined(fonts, word, forms):
    assert [name.removeprefix("uni") for name in glyph_names(fonts, word)] == forms.split()


def test_an_accent_on_punctuation_stays_on_it_after_an_arabic_digit(fonts):
    names = glyph_names(fonts, "\u0662)\u0301 a \u05d0")
    assert names[:3] == ["uni0662", "parenright", "acutecomb"]


def test_an_accent_is_drawn_alike_composed_or_not(fonts):
    assert fonts.bitmap("Zoe\u0308", 20, False) == fonts.bitmap("Zoë", 20, False)
    assert fonts.bitmap("Zoë", 20, False) != fonts.bitmap("Zoe", 20, False)


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("Zoë Zoe\u0308 office AVATAR 0:59.120 Nguyễn", 404.9),
        ("नमस्ते क्षत्रिय हिन्दी wins", 188.0),
        ("สวัสดีครับ ผู้ใหญ่ น้ำ", 174.8),
        ("田中さん 한국어 中文 Иван", 251.2),
    ],
)
def test_each_script_finds_a_font_and_is_shaped(fonts, text, width):
    assert fonts.drawable(text) == text
    assert fonts.measure(text, 20, False) == pytest.approx(width, abs=0.2)


def test_an_emoji_keeps_its_colours_and_its_parts_are_joined(fonts):
    picture = fonts.bitmap("\u2764\ufe0f", 40, False).emoji
    red, green, blue, alpha = picture.getpixel((picture.width // 2, picture.height // 2))
    assert (red > 200, green < 100, blue < 100, alpha) == (True, True, True, 255)
    assert fonts.measure("👨\u200d👩\u200d👧", 20, False) == fonts.measure("👨", 20, False)
    assert fonts.bitmap("1 #", 40, False).emoji is None


@pytest.mark.parametrize("text", ["Ada", "田中"])
def test_bold_is_heavier_even_in_a_font_that_has_no_bold(fonts, text):
    plain, bold = (sum(fonts.bitmap(text, 30, bold).coverage) for bold in (False, True))
    assert bold > 1.15 * plain


def test_with_no_fonts_installed_there_is_still_text():
    assert Fonts([]).bitmap("Ada", 20, True).mask.getextrema() == (0, 255)


def test_on_windows_fonts_are_found_in_its_folder_and_in_its_registry(tmp_path, monkeypatch):
    (tmp_path / "Fonts").mkdir()
    (own := tmp_path / "Fonts" / "SEGOEUI.TTF").touch()
    values = ["SEGOEUI.TTF", str(linked := tmp_path / "linked.otf"), str(tmp_path / "old.fon")]
    registry = MagicMock(QueryInfoKey=lambda key: (0, 3), EnumValue=lambda key, n: ("", values[n]))
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr("tetris_client.text.system_fonts.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("WINDIR", str(tmp_path))
    assert installed_font_files() == [own, linked]


def test_a_cursor_moves_leftward_through_right_to_left_text(fonts):
    text = hebrew("AB cd")
    (a, b, space, c, d), width = fonts.spans(text, 20, False), fonts.measure(text, 20, False)
    assert a[0] == pytest.approx(width, abs=0.1) and c[0] == 0
    assert a[0] > a[1] == b[0] > b[1] == space[0] > space[1] == d[1] > d[0] == c[1]


def test_a_ligature_is_shared_by_its_letters_and_an_accent_takes_no_room(fonts):
    f, i, e, accent = fonts.spans("fie\u0308", 20, False)
    assert 0 == f[0] < f[1] == i[0] < i[1] == e[0] < e[1]
    assert accent == e


def at_most(letters):
    return lambda line: sum(unicodedata.category(c) not in ("Cf", "Mn") for c in line) <= letters


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("abcdefghij", "abcdefg…"),
        ("ABCDEFGHIJ", "…GFEDCBA"),
        ("ABCDEFGHIJ 2", "2…FEDCBA"),
        ("ada: ABCDEFG", "ada: …BA"),
        ("ABC is winning", "CBA is…"),
    ],
)
def test_the_dots_are_where_the_words_are_cut(fonts, typed, shown):
    assert seen(fonts, shortened(hebrew(typed), at_most(8))) == hebrew(shown)


def test_every_line_of_a_message_runs_as_the_first_does(fonts):
    lines = wrapped(isolated(hebrew("ABCD EFG bob AB cy HIJ!")), at_most(10))
    assert [seen(fonts, line) for line in lines] == list(
        map(hebrew, ["GFE DCBA", "cy BA bob", "!JIH"])
    )


def test_a_letter_is_not_cut_from_its_accents():
    assert wrapped("e\u0308" * 3, lambda line: len(line) <= 3) == ["e\u0308"] * 3
    assert wrapped("e\u0308" * 2, lambda line: False) == ["e\u0308"] * 2
    assert shortened("e\u0308" * 3, lambda line: len(line) <= 4) == "e\u0308…"


AWKWARD = (
    "a1 (\n\0\ud800\u05d0\u0644\u0627\u0301\u200d\u200c\u202e\u2067\u2069\u0915\u094d\u0e33👍🏽"
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=12).map("".join))
def test_any_text_can_be_drawn_and_edited(fonts, text):
    bitmap, spans = fonts.bitmap(text, 12, False), fonts.spans(text, 12, False)
    assert bitmap.mask.size == bitmap.size
    assert len(spans) == len(text) == boundaries(text)[-1]
    width = fonts.measure(isolated(text), 12, False)
    assert all(-0.01 <= x <= width + 0.01 for span in spans for x in span)


def test_a_tower_of_accents_stays_in_its_line(fonts):
    assert fonts.bitmap("a" + "\u0301" * 200, 20, False).size[1] == 34
