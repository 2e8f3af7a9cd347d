"""Ways through the screens that work in any language."""

import random

from tests.client.ui.headless_window import simulate_links
from tetris_client.ui.app import App
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.engine.setup import Handicap
from tetris_core.protocol.requests import Assign, Join, Ready, Say
from tetris_core.translation import tr

LONG = "W" * 24
KEYS = [
    *"ABCDFGHJKLMNPQRSTUVWXZ123,.-=",
    *["Left", "Right", "Up", "Down", "Enter", "Space", "D"] * 5,
    *["Esc", "Esc", "Tab", "Backspace", "Shift", "Page Down", "Home", "Pad A", "Pad B", "Pad Up"],
]
TEXTS = ["club", "名前", " ", "\x1b[2J\n", "W" * 300, "[::1", "%s{0}"]


def stay_simulated(monkeypatch, window):
    """Open no real socket, and never quit."""
    monkeypatch.setattr(CurrentServer, "connect", lambda *_: None)
    monkeypatch.setattr(CurrentServer, "open_in_browser", lambda *_: None)
    simulate_links(monkeypatch, window)
    monkeypatch.setattr(App, "quit", lambda _: None)


def tour_with_the_longest_names(window, seats):
    """The menus, a room, its match and the rankings, checking the layout of each."""
    network, rules = window.network, window.client.rules
    others = [network.join(LONG, token=None) for _ in range(seats - 1)]
    others[0].ask(Join(LONG, rules))
    for keys in ([], ["A"], ["Esc", "S"], ["2"], ["3"]):
        window.wait(0.3).press(*keys).check_layout()
    window.press("Esc", "J")
    for other in others:
        other.send(Join(LONG))
    others[0].ask(Assign(others[0].session.name, handicap=Handicap(400, 400, 20)))
    others[0].ask(Say("W" * 200))
    window.wait(0.4).check_layout()
    for other in others:
        other.send(Ready())
    window.press("Enter")
    network.run(3.5)
    window.press("Left").check_layout()
    for other in others:
        other.wire.hang_up()
    window.wait(1.1).check_layout()
    assert window.shows(tr("YOU WIN"))
    window.press("Esc", "Esc", "K", "3").wait(0.3).check_layout()
    window.press("Esc", "Enter").check_layout()


def tour_at_random(windows, seed, steps, texts=TEXTS):
    """Press, click and type anything. Returns the names of the screens that came up."""
    rng, visited = random.Random(seed), set()
    for window in windows:
        window.frame()  # Its buttons may still lead to what `stay_simulated` has replaced.
    for _ in range(steps):
        window = rng.choice(windows)
        _do_something_random(window, rng, texts)
        window.network.run(rng.choice([0, 0.02, 0.05, 0.3]))
        for each in windows:
            each.frame()
            visited.add(type(each.app.screen).__name__)
    return visited


def _do_something_random(window, rng, texts):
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
        menu.text(rng.choice(texts))
        app.screen.scroll(rng.choice([-1, 1]))
    elif roll < 0.99:
        window.size = rng.choice([(800, 600), (1920, 1080), (1, 1), (300, 2000)])
    else:
        window.player.wire.hang_up()
        window.player.connect()
        window.network.run(0.3)  # A link sends nothing until it has been welcomed.
