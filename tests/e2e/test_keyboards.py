"""Real windows on other people's keyboards. A number is a key's place, as X11 counts them."""

import shutil
import signal
import subprocess
import sys

import pytest

from testbed.commands import end, wait_until
from tests.e2e.players import Person
from tests.e2e.test_windows import keys_in
from tests.skipping import skip_outside_ci
from tetris_core.protocol.requests import Join

# These are named for what a US keyboard has there.
TWO, EQUALS, Q, E, T, Y, A, D, G = 11, 21, 24, 26, 28, 29, 38, 40, 42
QUOTE, Z, X, C, V, B, SPACE, LEFT_SHIFT, RIGHT_SHIFT, ALT_GR = (
    48,
    52,
    53,
    54,
    55,
    56,
    65,
    50,
    62,
    108,
)
LEFT_CTRL, ENTER, ESC = 37, 36, 9

_CLIPBOARD_OWNER = """
import sys, pyglet
pyglet.options.shadow_window = False
from tetris_client.ui.window.systems import window_system
clipboard = window_system(pyglet.window.Window(visible=False)).clipboard
print(ascii(clipboard.paste()), flush=True)
clipboard.copy(sys.argv[1])
pyglet.clock.schedule_once(lambda _: print("copied", flush=True), 0.05)
pyglet.app.run(None)
"""


@pytest.fixture
def use_layout(desktop):
    if not shutil.which("setxkbmap"):
        skip_outside_ci("layout tests need setxkbmap")

    def use(layout, variant=""):
        command = ["setxkbmap", "-display", desktop.display, layout, "-variant", variant]
        subprocess.run(command, check=True)

    yield use
    use("us")


def tap(window, *keys):
    """Each is a key's place, or several to hold together."""
    chain = []
    for chord in keys:
        codes = [f"{code:03}" for code in (chord if isinstance(chord, tuple) else [chord])]
        chain += [word for code in codes for word in ("keydown", code)]
        chain += [word for code in reversed(codes) for word in ("keyup", code)]
    window.act(*chain)


def drop_after(window, *keys):
    before = window.under("SCORE")
    tap(window, *keys, SPACE)
    wait_until(lambda: window.under("SCORE") != before, "the drop")


def recorded_keys(window, server, home):
    assert (end(window.process), window.errors()) == (0, "")
    (replay,) = wait_until(server.replays, "the replay")
    return " ".join(keys_in(home, replay))


def open_game(desktop, server, home, settings=""):
    (home / "mine.toml").write_text(f"{settings}\n[solo]\ncountdown = 0\n")
    options = ["--solo", "--rules", "modern", "--config", home / "mine.toml"]
    window = desktop.open(home, "tetris-client", server.address, *options)
    window.wait_for_play()
    window.act("sleep", 0.2)
    return window


def open_chat(desktop, server, home):
    window = desktop.open(home, "tetris-client", server.address, "--room", "club")
    window.wait_for("Say something")
    tap(window, T)
    return window


def test_the_default_keys_and_the_menus_work_on_every_layout(desktop, use_layout, server, tmp_path):
    use_layout("ara")
    window = open_game(desktop, server, tmp_path)
    layouts = [("ara", "", Z, A), ("ru", "", Z, A), ("il", "", Z, A), ("us", "intl", Z, A)]
    for layout, variant, z, a in [*layouts, ("de", "", Y, A), ("fr", "", Q + 1, Q)]:
        use_layout(layout, variant)
        # In Arabic the key at B types two characters, and the other two are dead keys somewhere.
        drop_after(window, B, z, QUOTE, X, EQUALS, a, C)

    tap(window, ESC, A + 1, TWO)  # The settings, and their second page: a French 2 needs Shift.
    window.wait_for("add a key")
    use_layout("il")  # It has punctuation where Q and W are.
    tap(window, ESC, Q)
    wait_until(lambda: not window.shows("NEXT"), "the start screen")
    assert recorded_keys(window, server, tmp_path) == " ".join(["ccw cw flip hold drop"] * 6)


def test_each_layouts_text_reaches_another_player(
    desktop, use_layout, server, tmp_path, monkeypatch
):
    monkeypatch.setenv("LC_ALL", "C")
    typed = [
        ("de", "", [EQUALS, E, QUOTE, (ALT_GR, Q), (LEFT_SHIFT, EQUALS), (LEFT_SHIFT, A)], "éä@À"),
        ("ara", "", [B, A, G], "لاشل"),
        ("us", "intl", [QUOTE, A, (LEFT_SHIFT, QUOTE), E, QUOTE, SPACE], "áë'"),
        ("ir", "", [B, (LEFT_SHIFT, SPACE), D], "ذ\u200cی"),
    ]

    def heard():
        return bob.until(lambda: bob.session.chat).pop().text

    with Person(server.port, "Bob") as bob:
        bob.send(Join("club"))
        window = open_chat(desktop, server, tmp_path)
        for layout, variant, keys, text in typed:
            use_layout(layout, variant)
            tap(window, *keys, ENTER)
            assert heard() == text

        before, window.id = window.id, None
        desktop.xdotool("key", "F11")  # Full screen is a new window to X11.
        (window.id,) = wait_until(lambda: set(desktop.window_ids()) - {before}, "the new window")
        use_layout("de")
        tap(window, EQUALS, E, ENTER)
        assert heard() == "é"
    assert window.errors() == ""


def test_the_clipboard_works_both_ways_and_a_stopped_owner_gives_nothing(
    desktop, use_layout, server, tmp_path
):
    use_layout("de")
    window = open_chat(desktop, server, tmp_path)
    tap(window, QUOTE, B)
    window.wait_for("äb")
    window.press("ctrl+a", "ctrl+x")
    window.wait_for("Say something")
    command = [sys.executable, "-c", _CLIPBOARD_OWNER, "10\u00a0km\n"]
    env = desktop.environment(tmp_path)
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as owner:
        try:
            assert [owner.stdout.readline() for _ in range(2)] == ["'\\xe4b'\n", "copied\n"]
            window.press("ctrl+v")
            window.wait_for("10\u00a0km")
            owner.send_signal(signal.SIGSTOP)
            window.press("ctrl+v", "Home", "x", "Left", "Return")
            window.wait_for("x10 km")
        finally:
            owner.kill()
    assert (end(window.process), window.errors()) == (0, "")


def test_each_shift_is_a_press_and_a_hitch_keeps_the_times_of_keys(desktop, server, tmp_path):
    settings = '[handling]\ndas = 300\narr = 0\n[keys.modern]\nhalf_turn = "Right Ctrl"\n'
    window = open_game(desktop, server, tmp_path, settings + 'turn_right = "Shift"\nhold = []\n')
    tap(window, (LEFT_SHIFT, RIGHT_SHIFT), (LEFT_CTRL, 105))
    window.process.send_signal(signal.SIGSTOP)
    window.act("keydown", "Left", "sleep", 0.4, "keyup", "Left", "key", "Right", "sleep", 0.4)
    window.process.send_signal(signal.SIGCONT)
    drop_after(window)
    assert recorded_keys(window, server, tmp_path) == "cw cw ccw flip left left_wall right drop"
