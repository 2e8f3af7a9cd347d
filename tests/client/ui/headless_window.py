"""The real screens on the simulated network, with no window."""

import itertools
import re
from functools import cache, partial

from testbed.simulated_client import SimulatedClient
from tetris_client.net.access import OPEN
from tetris_client.net.address import Address
from tetris_client.net.connector import Connector
from tetris_client.net.identity import Identity
from tetris_client.settings.file import SettingsFile
from tetris_client.ui.app import App
from tetris_client.ui.client.client import Client
from tetris_client.ui.client.servers import CurrentServer
from tetris_client.ui.kit.canvas import Canvas
from tetris_client.ui.router import ScreenRouter
from tetris_core.protocol import requests

FRAME = 1 / 60
_HELLO_FIELDS = ("boards", "role", "if_owned", "typed", "device", "understands")


@cache
def measure(text, size, bold):
    """A little wider than DejaVu Sans, the widest font that the game picks."""
    narrow = sum(character in " .,:'·ilIjtfr" for character in text)
    return size * (0.7 if bold else 0.63) * (len(text) - 0.45 * narrow)


def start_match(*windows):
    """Have everyone in a room get ready, wait out the countdown, and press a key each."""
    for window in windows:
        window.client.rooms.set_ready(True)
    windows[0].wait(3.3)
    return [window.wait(0.02).press("Down") for window in windows]


def lose(window, key="D"):
    while not window.player.match.end:
        window.press(key)
    return window


def lose_with_a_row(window, key="D"):
    """A game without one is never called a best."""
    window.network.live_match(window.player).games[0].lines = 1
    return lose(window, key)


class _Link:
    address, access = Address("127.0.0.1"), OPEN

    def __init__(self, player):
        self.player, self.session = player, player.session

    @property
    def identified(self):
        return self.player.protocol.identified

    def pump(self):
        pass

    def close(self):
        self.player.send(requests.Leave())
        self.player.wire.hang_up()


class _OnSameClock(SimulatedClient):
    def __init__(self, first, *arguments, **options):
        self._first = first
        super().__init__(*arguments, **options)

    @property
    def now(self):
        return self._first.now

    def note(self, event):
        """As on a real link, a fatal error is no refusal for a screen to show."""
        self.events.append(event)


class SimulatedLink(_Link):
    """Another connection from the first player's machine, and so on the same clock."""

    def __init__(self, first, address, hello, token_for, player_for, access=OPEN, check=None):
        self.address, network = address, first.network
        options = {field: getattr(hello, field) for field in _HELLO_FIELDS}
        player = _OnSameClock(
            first, network, hello.name, first.delay, 0.02, token_for(address, "server-id"),
            address=first.address, player_for=player_for, **options,
        )  # fmt: skip
        super().__init__(player)

    def pump(self):
        """A window that waits for a greeting's answer does so in real time, so time must pass."""
        if not (self.session.name or self.session.lost):
            self.player.network.run(0.02)


def simulate_links(monkeypatch, window):
    monkeypatch.setattr("tetris_client.net.connector.Link", partial(SimulatedLink, window.player))


class HeadlessWindow:
    def __init__(self, network, folder, name="Ada", rules="classic", mode="endless", **options):
        self.network, link = network, _Link(network.join(name, **options))
        identity = Identity(name, role=options.get("role", "player"))
        self._open(folder, Connector(folder, name, name), link.address, identity, link, rules, mode)

    def _open(self, folder, connector, address, identity, link, rules="classic", mode="endless"):
        self.size, self.sounds = (1280, 720), []
        self.app = App(SettingsFile(folder / "settings.toml"), lambda s, _: self.sounds.append(s))
        server = CurrentServer(connector, address, identity, link, self.app.toast)
        self.client = Client(self.app, server, rules, mode)
        ScreenRouter(self.client).attach()
        self.frame()

    @property
    def player(self):
        return self.client.server.link.player

    def frame(self):
        self.app.update(self.player.now)
        self.canvas = Canvas(*self.size, measure)
        self.app.draw(self.canvas)

    def wait(self, seconds):
        step = FRAME if seconds < 1 else 0.1
        for _ in range(max(1, round(seconds / step))):
            self.network.run(step)
            self.frame()
        return self

    def hold(self, key):
        self.app.key_down(key, self.player.now)
        self.frame()

    def press(self, *keys):
        """Each is a key's name, which may follow modifiers, as in `Ctrl+Shift+Left`."""
        for chord in keys:
            *modifiers, key = re.split(r"(?<=\w)\+", chord)
            self.app.modifiers = frozenset(modifiers)
            self.hold(key)
            self.app.key_up(key, self.player.now)
            self.app.modifiers = frozenset()
            self.wait(0.1)
        return self

    def type(self, text):
        self.app.screen.menu.text(text)
        return self.wait(0.02)

    def click(self, text):
        *_, drawn = (drawn for drawn in self.drawn if drawn.text == text)
        self.app.screen.menu.press(drawn.x / self.canvas.scale + 6, drawn.y / self.canvas.scale - 4)
        self.app.screen.menu.release()
        return self.wait(0.1)

    def drag(self, *points, button="left"):
        """Press at the first point, in units, move through the others, and let go."""
        self.app.screen.menu.press(*points[0], button)
        for point in points[1:]:
            self.frame()
            self.app.screen.menu.drag(*point)
        self.app.screen.menu.release()
        return self.wait(0.02)

    def lose_focus(self):
        self.app.lose_focus(self.player.now)
        return self.wait(0.1)

    @property
    def drawn(self):
        return [t for layer in self.canvas.layers for t in (*layer.texts_under_cells, *layer.texts)]

    @property
    def texts(self):
        return [text.text for text in self.drawn]

    def shows(self, part):
        return any(part in text for text in self.texts)

    def under(self, caption):
        return self.texts[self.texts.index(caption) + 1]

    @property
    def shows_cells(self):
        """Whether any well, held piece or preview has a cell in it."""
        return bool(self.canvas.cells.strip(b"."))

    def check_layout(self):
        """No text leaves the window or runs into other text of its layer. No key has two jobs."""
        self.wait(0.1)
        keys = [
            it.shortcut for it in self.app.screen.menu.controls if it.shortcut not in ("", "Esc")
        ]
        assert len(keys) == len(set(keys)), sorted(keys)
        for layer in self.canvas.layers:
            spans = [(t, t.x + measure(t.text, t.size, t.bold)) for t in layer.texts]
            for text, end in spans:
                assert text.x >= 0 and end <= self.size[0], text
            for (a, a_end), (b, b_end) in itertools.combinations(spans, 2):
                level = a.y - a.size * 0.72 < b.y and b.y - b.size * 0.72 < a.y
                assert not (level and a.x < b_end - 1 and b.x < a_end - 1), (a, b)
        return self

    def choose(self, id, *keys):
        """Give a control the focus, and press keys on it."""
        assert any(control.id == id for control in self.app.screen.menu.controls), id
        self.app.screen.menu.focus = id
        return self.wait(0.02).press(*keys)

    @property
    def room(self):
        return self.player.session.room

    @property
    def game(self):
        return self.player.match.game
