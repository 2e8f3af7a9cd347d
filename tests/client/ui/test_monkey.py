"""Two players who press and click anything, on links that come and go."""

import random

import pytest

from tests.client.ui.headless_window import SimulatedLink
from tetris_client.ui.app import App
from tetris_client.ui.client.bots import RoomBots
from tetris_client.ui.client.servers import CurrentServer

KEYS = [
    *"ABCDFGHJKLMNPQRSTUVWXZ123,.-=",
    *["Left", "Right", "Up", "Down", "Enter", "Space", "D"] * 5,
    *["Esc", "Esc", "Tab", "Backspace", "Shift", "Page Down", "Home", "Pad A", "Pad B", "Pad Up"],
]
TEXTS = ["club", "名前", " ", "\x1b[2J\n", "W" * 300, "[::1", "%s{0}"]


def do_something_random(window, rng):
    app, menu, roll = window.app, window.app.screen.menu, rng.random()
    if roll < 0.7:
        key = rng.choice(KEYS)
        app.key_down(key, window.player.now)
        if rng.random() < 0.9:
            app.key_up(key, window.player.now)
    elif roll < 0.9 and menu.controls:
        rect = rng.choice(menu.controls).rect
        menu.press(rect.x + rng.random() * rect.width, rect.centre_y)
        menu.drag(rng.uniform(-50, 1400))
        menu.release()
    elif roll < 0.96:
        menu.text(rng.choice(TEXTS))
        app.screen.scroll(rng.choice([-1, 1]))
    elif roll < 0.99:
        window.size = rng.choice([(800, 600), (1920, 1080), (1, 1), (300, 2000)])
    else:
        window.player.wire.hang_up()
        window.player.connect()
        window.network.run(0.3)  # A link sends nothing until it has been welcomed.


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_a_player_does_breaks_a_screen_or_the_server(open_client, monkeypatch, seed):
    # These would open real sockets and start real processes.
    monkeypatch.setattr(CurrentServer, "connect", lambda *_: None)
    monkeypatch.setattr(RoomBots, "add", lambda *_: None)
    monkeypatch.setattr(
        "tetris_client.net.connector.Link",
        lambda *arguments, access: SimulatedLink(window.player, *arguments, access),
    )
    monkeypatch.setattr(App, "quit", lambda _: None)
    rng, windows, visited = (
        random.Random(seed),
        [open_client("Ada"), open_client("Bob", delay=0.04)],
        set(),
    )
    if seed % 3:
        for window in windows:
            window.client.join("club")
    for _ in range(600):
        window = rng.choice(windows)
        do_something_random(window, rng)
        window.network.run(rng.choice([0, 0.02, 0.05, 0.3]))
        for each in windows:
            each.frame()
            visited.add(type(each.app.screen).__name__)
    assert len(visited) >= 4
    assert [window.player.fatal() for window in windows] == [None, None]
