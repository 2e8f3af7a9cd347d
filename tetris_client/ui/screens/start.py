"""The first screen: play at once, or find an opponent."""

from functools import partial
from typing import Final

from tetris_client import palette
from tetris_client.folders import data_folder
from tetris_client.net.address import Address
from tetris_client.ui.app import Screen
from tetris_client.ui.client.bots import BOT_LEVELS
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, HUGE, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.replays.browser import BrowserScreen
from tetris_client.ui.screens.invite import InviteScreen
from tetris_client.ui.screens.lobby import LobbyScreen
from tetris_client.ui.screens.mode_choice import draw_mode_choice
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_client.ui.screens.rankings import RankingsScreen
from tetris_client.ui.screens.settings import SettingsScreen
from tetris_client.words.rooms import describe_listing
from tetris_core.engine.modes import MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol.events import Listing
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Share

_LISTED: Final = 3
_LOGO: Final = b"...T.....L" b"JJTTTSS..L" b"JOOZSS..LL" b"JOOZZ.IIII"  # fmt: skip


class StartScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self.menu.focus = "play"
        self._opening = False

    def update(self, now: float) -> None:
        if self._opening and self._client.session.shared:
            self._opening = False
            self._invite()

    def key_down(self, key: str, now: float) -> None:
        if key == "N":  # N starts a new game on the other screens too.
            self._client.play_solo()
        else:
            super().key_down(key, now)

    def back(self) -> None:
        self.menu.focus = "Quit"

    def draw(self, ui: Widgets) -> None:
        client, canvas = self._client, ui.canvas
        left, right = canvas.centred(880, 184, 474).columns(2, gap=40)
        ui.header("", "", f"{printable(client.session.name)}  ·  {client.server.description}")
        canvas.text("Tetris", left.x, 116, HUGE, bold=True)
        cell = canvas.whole_pixels(20)
        canvas.grid(right.right - 10 * cell, 150 - 4 * cell, cell, 10, _LOGO)
        self._draw_alone(ui, left)
        self._draw_together(ui, right)
        ui.footer([("↑ ↓", "choose"), ("← →", "change"), ("Enter", "go")])

    def _draw_alone(self, ui: Widgets, area: Rect) -> None:
        client = self._client
        play = area._replace(height=60)
        ui.button(play, "Play", client.play_solo, "Enter", id="play", primary=True)
        rules, mode = (
            Rect(area.x, area.y + 76, area.width, 46),
            Rect(area.x, area.y + 158, area.width, 46),
        )
        choose_rules, choose_mode = (partial(setattr, client, name) for name in ("rules", "mode"))
        ui.choice(rules, "Rules", tuple(RULE_SETS), client.rules, choose_rules, shortcut="R")
        length = mode._replace(y=mode.bottom + 6)
        draw_mode_choice(ui, mode, length, MODES, client.mode, choose_mode)
        mode = length if MODES[client.mode].length else mode
        summaries = {rules: RULE_SETS[client.rules].summary, mode: MODES[client.mode].summary}
        for rect, summary in summaries.items():
            ui.canvas.text(
                summary, rect.x + 18, rect.bottom + 15, SMALL, palette.MUTED, fit=rect.width - 18
            )
        rows = area._replace(y=area.y + 304).rows(46)
        ui.button(next(rows), "Play against a bot", client.play_bot, "B")
        ui.choice(
            next(rows), "Bot level", BOT_LEVELS, client.bots.level,
            partial(setattr, client.bots, "level"), shortcut="L",
        )  # fmt: skip
        replays, settings, leave = Rect(area.x, area.bottom - 46, area.width, 46).columns(3)
        ui.button(replays, "Replays", self._browse_replays, "W")
        style = RULE_SETS[client.rules].style
        ui.button(settings, "Settings", lambda: self.app.open(SettingsScreen(self.app, style)), "S")
        ui.button(leave, "Quit", self.app.quit)

    def _draw_together(self, ui: Widgets, area: Rect) -> None:
        client, canvas = self._client, ui.canvas
        top, entry = area._replace(height=60), client.session.tournament
        if entry and entry.entered and entry.state != "finished":
            back = partial(client.join, entry.name)
            ui.button(top, f"Back to {printable(entry.name)}", back, "V", id="tournament")
        else:
            ui.button(top, "Versus: wait for a player", client.play_versus, "V")
        panel = Rect(area.x, area.y + 76, area.width, 238)
        canvas.box(panel, palette.WELL, border=palette.LINE)
        ui.caption("Waiting for a match", panel.x + 18, panel.y + 24, panel.width)
        lobby = client.session.lobby
        ui.caption(f"{lobby.online} online", panel.right - 18, panel.y + 24, 120, "right")
        rooms = [room for room in lobby.rooms if not room.playing and room.players < room.seats]
        rows = Rect(panel.x + 12, panel.y + 46, panel.width - 24, 0).rows(52, gap=8)
        for number, room in enumerate(rooms[:_LISTED]):
            self._draw_room(ui, next(rows), room, "J" if number == 0 else "")
        if not rooms:
            hint = "Nobody yet. Press V, and you will be listed here for the others."
            ui.paragraph(hint, Rect(panel.x + 50, panel.centre_y - 20, panel.width - 100, 80),
                         align="center")  # fmt: skip

        self._draw_server(
            ui, Rect(area.x, panel.bottom + 10, area.width, area.bottom - panel.bottom)
        )

    def _draw_server(self, ui: Widgets, area: Rect) -> None:
        client, app = self._client, self.app
        rows = area.rows(42, gap=10)
        rooms, rankings = next(rows).columns(2)
        ui.button(rooms, "All rooms", lambda: app.open(LobbyScreen(client)), "A")
        ui.button(rankings, "Rankings", lambda: app.open(RankingsScreen(client)), "K")
        join, name = next(rows).columns(2)
        ui.button(join, "Join a server", self._ask_address, "C")
        ui.button(name, "Change name", self._ask_name, "U")
        last = Rect(area.x, area.bottom - 56, area.width, 46)
        if client.server.address:
            ui.button(last, "Play on this machine", partial(client.server.connect, None))
        elif shared := client.session.shared:
            label = f"Others join at {''.join(map(printable, shared.addresses[:1]))}"
            ui.button(last, label, self._invite, "O", id="share")
        else:
            ui.button(last, "Open to the network", self._share, "O", id="share")

    def _share(self) -> None:
        self._opening = True
        self._client.session.send(Share())

    def _invite(self) -> None:
        shared = self._client.session.shared
        if shared and shared.links:
            self.app.open(InviteScreen(self.app, shared.links[0], self._client.server.open_console))

    def _browse_replays(self) -> None:
        self.app.open(BrowserScreen(self.app, [data_folder() / "replays"]))

    def _ask_address(self) -> None:
        server, field = self._client.server, Field("host, host:port or [::1]:port")
        prompt = PromptScreen(
            self.app, "Join a server", [field], "Connect",
            lambda text: server.connect(Address.parse(text)), server.connector.book.recent,
        )  # fmt: skip
        self.app.open(prompt)

    def _ask_name(self) -> None:
        field, rename = Field("What others see", most=MAX_NAME_LENGTH), self._client.server.rename
        self.app.open(PromptScreen(self.app, "Your name", [field], "Use it", rename))

    def _join(self, room: Listing) -> None:
        self._client.join(room.name)
        if room.seats == 2 and not room.locked:
            self._client.rooms.set_ready(True)

    def _draw_room(self, ui: Widgets, rect: Rect, room: Listing, shortcut: str) -> None:
        join = partial(self._join, room)
        ui.frame(Control(f"room {room.name}", rect, join, shortcut=shortcut))
        canvas, fit = ui.canvas, rect.width - 110
        canvas.text(printable(room.name), rect.x + 16, rect.y + 18, BODY, bold=True, fit=fit)
        count = f"  ·  {room.players} {'entered' if room.tournament else 'seated'}"
        detail = describe_listing(room) + count * (room.seats > 2)
        canvas.text(detail, rect.x + 16, rect.y + 37, SMALL, palette.MUTED, fit=fit)
        canvas.text("Join", rect.right - 16, rect.centre_y, BODY, palette.ACCENT, align="right")
        if shortcut:
            ui.keycap(shortcut, rect.right - 80, rect.centre_y)
