"""Text fields. In a drawn line, | is the cursor, and ^ is the other end of a selection."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.client.ui.headless_window import measure
from tests.core.mutations import quick
from tetris_client.text.clusters import boundaries
from tetris_client.ui.kit.canvas import Canvas, Rect
from tetris_client.ui.kit.clipboard import Clipboard
from tetris_client.ui.kit.menu import Menu
from tetris_client.ui.kit.widgets import Widgets

FAMILY = "👩\u200d👩\u200d👧"
RECT = Rect(100, 100, 228, 44)


class Field:
    def __init__(self, text="", **options):
        self.text, self._options = text, options
        self.menu, self.clipboard = Menu("field"), Clipboard()
        self.draw()

    def draw(self):
        self.canvas = Canvas(960, 720, measure)
        self.menu.clear()
        ui = Widgets(self.canvas, self.menu)
        ui.field(RECT, "field", self.text, lambda new: setattr(self, "text", new), **self._options)
        return self

    def press(self, chords):
        for chord in chords.split():
            *modifiers, key = chord.split("+")
            assert self.menu.editor.key(key, set(modifiers), self.clipboard) or not self.text
            self.draw()
        return self

    def type(self, text):
        self.menu.text(text)
        return self.draw()

    def x_after(self, text):
        return RECT.x + 14 + self.canvas.text_width(text)

    @property
    def shown(self):
        return re.sub("[\u2066-\u2069]", "", "".join(t.text for t in self.canvas.layers[0].texts))

    def __str__(self):
        editor, text = self.menu.editor, self.text
        marks = {editor.anchor: "^", editor.cursor: "|"}
        return "".join(marks.get(n, "") + text[n : n + 1] for n in range(len(text) + 1))


@pytest.mark.parametrize(
    ("text", "keys", "after"),
    [
        ("good luck", "Left Left Right", "good luc|k"),
        ("good luck", "Home Left Delete", "|ood luck"),
        ("good luck", "Home End Right Backspace", "good luc|"),
        ("good luck", "Shift+Left Shift+Left", "good lu|ck^"),
        ("good luck", "Left Shift+Home Right", "good luc|k"),
        ("good luck", "Left Shift+Home Backspace", "|k"),
        ("good luck", "Ctrl+A", "^good luck|"),
        ("well,  then", "Ctrl+Left Alt+Left Ctrl+Right", "well|,  then"),
        ("127.0.0.1", "Ctrl+Backspace Ctrl+Shift+Left", "127.0.|0.^"),
        ("good luck", "Home Ctrl+Delete", "| luck"),
        ("good luck", "Ctrl+Meta+Left", "|good luck"),
        ("good luck", "Ctrl+Shift+Left Ctrl+X Home Ctrl+V", "luck|good "),
        ("ab", "Ctrl+A Ctrl+C End Ctrl+C Ctrl+V", "abab|"),
        ("ab", "Shift+Left Ctrl+Insert Shift+Insert Shift+Insert Ctrl+A Shift+Delete", "|"),
        ("Zoe\u0308!", "Left Backspace", "Zo|!"),
        (f"a{FAMILY}🇳🇴🇸🇪", "Left Left Backspace", "a|🇳🇴🇸🇪"),
        ("می\u200cرود خانه", "Home Ctrl+Left", "می\u200cرود| خانه"),
        ("שלום", "Right Right Left", "שלו|ם"),
        ("a שלום", "Left", "a שלו|ם"),
    ],
)
def test_keys(text, keys, after):
    assert str(Field(text).press(keys)) == after


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("a\u00a0b\u200cc", "a\u00a0b\u200cc"),
        ("one\r\ntwo\tx\n", "one two x"),
        ("\x1b\u202ea\x00\ud83d", "a"),
        ("x" * 10**6, "x" * 9),
        (f"123456{FAMILY}", "123456"),
    ],
    ids=["spaces", "lines", "controls", "a book", "no half of an emoji"],
)
def test_what_is_kept_of_a_paste(given, kept):
    assert Field(most=9).type(given).text == kept


def test_typing_replaces_the_selection_even_in_a_full_field_and_nothing_leaves_it():
    field = Field("abcd", most=4).press("Left Shift+Left Shift+Left")
    assert str(field.type("\r").press("Ctrl+V")) == "a|bc^d"
    assert str(field.type("XYZ")) == "aXY|d"


def test_a_password_is_never_shown_or_copied_and_has_no_words():
    field = Field("open sesame", secret=True).press("Ctrl+A Ctrl+C Ctrl+X End Ctrl+Left")
    assert (field.shown, field.clipboard.paste(), str(field)) == ("•" * 11, "", "|open sesame")


def test_the_mouse_places_the_cursor_and_selects():
    field, y = Field("good luck all"), RECT.centre_y
    field.menu.press(field.x_after("go") + 2, y)
    assert str(field) == "go|od luck all"
    field.menu.drag(field.x_after("good lu") - 2, y + 300)
    assert str(field) == "go^od lu|ck all"
    field.menu.press(field.x_after("g"), y, shift=True)
    assert str(field) == "g|o^od luck all"
    field.menu.press(field.x_after("good l"), y, double=True)
    assert str(field) == "good ^luck| all"


def test_a_long_line_scrolls_to_its_cursor_and_under_a_drag():
    field = Field("the quick brown fox jumps over the lazy dog")
    end = field.shown
    assert end.endswith("lazy dog") and "quick" not in end
    assert field.press("Left Left").shown == end
    assert field.press("Home").shown.startswith("the quick")
    field.menu.press(RECT.x + 14, RECT.centre_y)
    for _ in range(40):
        field.menu.drag(RECT.right + 20, RECT.centre_y)
        field.draw()
    assert (str(field), field.shown) == (f"^{field.text}|", end)


def test_a_line_that_runs_from_the_right_stands_there():
    field = Field("שלום")
    (text,) = field.canvas.layers[0].texts
    assert text.x + field.canvas.text_width(text.text) == pytest.approx(RECT.right - 14, abs=3)


_KEYS = "Left Right Home End Backspace Delete Ctrl+Left Shift+Left Ctrl+Shift+Right Ctrl+X Ctrl+V"


@quick(60)
@given(st.lists(st.sampled_from(_KEYS.split()) | st.text("W ש\u0301\u200d👩🇳", max_size=12)))
def test_the_cursor_is_always_between_clusters_and_the_text_inside_its_box(steps):
    field = Field(most=40)
    for step in steps:
        (field.press if step in _KEYS.split() else field.type)(step)
        editor = field.menu.editor
        assert {editor.cursor, editor.anchor} <= set(boundaries(field.text))
        assert len(field.text) <= 40 and field.shown in field.text
        assert editor.first_shown <= editor.cursor <= editor.first_shown + len(field.shown)
