"""pyglet's key and text events, as each system sends them."""

import pyglet
import pytest

pyglet.options.shadow_window = False

from pyglet.window import key  # noqa: E402

from tetris_client.ui.app import Screen  # noqa: E402
from tetris_client.ui.window.keyboard import Keyboard  # noqa: E402
from tetris_client.ui.window.systems.base import KeyDetails  # noqa: E402

UNKNOWN = KeyDetails()


class Typist:
    def __init__(self, window):
        self.window, self.keyboard = window, Keyboard(window.app)

    def press(self, symbol, modifiers=0, details=UNKNOWN):
        self.keyboard.press(symbol, modifiers, details, self.window.player.now)

    def release(self, symbol, modifiers=0, details=UNKNOWN):
        self.keyboard.release(symbol, modifiers, details, self.window.player.now)

    def type(self, text, text_first, releases):
        for letter in text:
            events = [(self.press, ord(letter)), (self.keyboard.text, letter)]
            for send, what in events[:: -1 if text_first else 1]:
                send(what)
                self.window.frame()
            if releases:
                self.release(ord(letter))


class KeyLog(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.keys = []

    def key_down(self, key, now):
        self.keys.append(key)

    def key_up(self, key, now):
        self.keys.append(f"{key} up")


@pytest.fixture
def typist(open_client):
    window = open_client()
    window.app.open(KeyLog(window.app))
    return Typist(window)


@pytest.mark.parametrize("releases", [True, False], ids=["one at a time", "rolled"])
@pytest.mark.parametrize("text_first", [True, False], ids=["macOS", "X11 and Windows"])
def test_a_shortcuts_letter_is_not_typed_and_the_next_is(open_room, text_first, releases):
    typist = Typist(open_room("Ada")[0])
    typist.type("t127.0.0.1", text_first, releases)
    assert typist.window.app.chat_draft == "127.0.0.1"


def test_an_emoji_in_halves_and_a_letter_with_alt_gr_are_typed(open_room):
    typist = Typist(open_room("Ada")[0].press("T"))
    for half in "\ud83d\ude00\ude00":
        typist.keyboard.text(half)
    typist.press(key.A, key.MOD_CTRL | key.MOD_ALT)
    typist.keyboard.text("ą")
    assert typist.window.app.chat_draft == "😀ą"


@pytest.mark.parametrize(
    ("symbol", "modifiers", "details", "name"),
    [
        (None, 0, KeyDetails(6, "Z"), "Z"),
        (key.user_key(59), 0, KeyDetails(59, ",", latin=False), ","),
        (key.SLASH, 0, KeyDetails(24, "Q", latin=False), "Q"),
        (key.Z, 0, KeyDetails(29, "Y"), "Z"),
        (key.COMMA, 0, KeyDetails(58, "M"), ","),
        (key.SEMICOLON, 0, KeyDetails(59, ","), "."),
        (key.AMPERSAND, 0, KeyDetails(10, "1"), "1"),
        (key.MINUS, 0, KeyDetails(15, "6"), "-"),
        (key.MINUS, key.MOD_SHIFT, KeyDetails(15, "6"), "6"),
        (key._6, 0, KeyDetails(7, "6", "-"), "-"),
        (key._2, 0, KeyDetails(3, "2", "é"), "2"),
        (key.user_key(108), 0, KeyDetails(108, None, "Right Alt"), "Right Alt"),
        (key.user_key(94), 0, KeyDetails(94), "Key 94"),
        (key.BACKSPACE, 0, KeyDetails(38, "A", latin=False), "Backspace"),
    ],
)
def test_a_key_is_named_and_released_as_it_was_pressed(typist, symbol, modifiers, details, name):
    typist.press(symbol, modifiers, details)
    typist.release(key.QUESTION, key.MOD_SHIFT, details._replace(name=None))
    assert typist.window.app.screen.keys == [name, f"{name} up"]


def test_a_key_with_no_name_or_place_is_ignored(typist):
    typist.press(None)
    typist.release(None)
    assert typist.window.app.screen.keys == []


def test_a_name_in_the_first_releases_settings_still_means_its_key(typist):
    typist.window.app.change_settings({("keys", "modern", "hold"): ("Key 47", "Key 108")})
    typist.press(key.user_key(47), 0, KeyDetails(47, ";"))
    typist.press(key.user_key(108), 0, KeyDetails(108, None, "Right Alt"))
    assert typist.window.app.screen.keys == ["Key 47", "Key 108"]


@pytest.mark.parametrize(
    ("age", "slides"),
    [(0.01, True), (0.15, False), (None, False), (5000, False), (-3, False)],
    ids=["held for 200 ms", "held for 60 ms", "no time", "another clock", "a clock ahead"],
)
def test_das_across_a_hitch_goes_by_the_releases_own_time(open_client, age, slides):
    window = open_client("Ada", "modern")
    window.app.change_settings({("handling", "das"): 90, ("handling", "arr"): 0})
    window.client.play_solo()
    typist = Typist(window.wait(2))
    column = min(x for _, x in window.game.piece.cells)
    typist.press(key.LEFT, 0, KeyDetails(age=0))
    window.wait(0.05).network.run(0.16)
    typist.release(key.LEFT, 0, KeyDetails(age=age))
    assert min(x for _, x in window.wait(0.2).game.piece.cells) == (0 if slides else column - 1)
