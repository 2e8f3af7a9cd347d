"""Two players who press and click anything, on links that come and go."""

import random

import pytest

from tetris_client.ui.client.bots import RoomBots
from tetris_client.ui.client.servers import CurrentServer

KEYS = [
    *"ABCDFGHJKLMNPQRSTUVWXZ123,.-=",
    *["Left", "Right", "Up", "Down", "Enter", "Space", "D"] * 5,
    *["Esc", "Esc", "Tab", "Backspace", "Shift", "Page Down", "Home", "Pad A", "Pad B", "Pad Up"],
]
TEXTS = ["club", "名前", " ", "\x1b[2J\n", "W" * 300, "[::1", "%s{0}"]


def misbehave(seat, chance):
    app, menu, deed = seat.app, seat.app.screen.menu, chance.random()
    if deed < 0.7:
        key = chance.choice(KEYS)
        app.key_down(key, seat.player.now)
        if chance.random() < 0.9:
            app.key_up(key, seat.player.now)
    elif deed < 0.9 and menu.controls:
        rect = chance.choice(menu.controls).rect
        menu.press(rect.x + chance.random() * rect.width, rect.centre_y)
        menu.drag(chance.uniform(-50, 1400))
        menu.release()
    elif deed < 0.96:
        menu.text(chance.choice(TEXTS))
        app.screen.scroll(chance.choice([-1, 1]))
    elif deed < 0.99:
        seat.size = chance.choice([(800, 600), (1920, 1080), (1, 1), (300, 2000)])
    else:
        seat.player.wire.hang_up()
        seat.player.connect()
        seat.network.run(0.3)  # A link sends nothing until it has been welcomed.


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_a_player_does_breaks_a_screen_or_the_server(sit, monkeypatch, seed):
    # These two would open real sockets and start real processes.
    monkeypatch.setattr(CurrentServer, "connect", lambda *_: None)
    monkeypatch.setattr(RoomBots, "add", lambda *_: None)
    chance, seats, visited = random.Random(seed), [sit("Ada"), sit("Bob", delay=0.04)], set()
    for seat in seats:
        seat.app.quit = lambda: None
        if seed % 3:
            seat.client.join("club")
    for _ in range(600):
        seat = chance.choice(seats)
        misbehave(seat, chance)
        seat.network.run(chance.choice([0, 0.02, 0.05, 0.3]))
        for each in seats:
            each.frame()
            visited.add(type(each.app.screen).__name__)
    assert len(visited) >= 4
    assert [seat.player.fatal() for seat in seats] == [None, None]
