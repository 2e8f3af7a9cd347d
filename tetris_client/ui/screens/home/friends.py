"""The ways to find other people: a room here, another server, or opening this one to them."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.busiest_room import rooms_to_join
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.home.invite import InviteScreen
from tetris_client.ui.screens.home.lobby import LobbyScreen
from tetris_client.ui.screens.home.nearby_panel import NearbyPanel
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_core.protocol.events import Listing
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Share
from tetris_core.translation import tr
from tetris_core.words.home import BACK_TO_ROOM
from tetris_core.words.rooms import describe_listing, dotted

_VERSUS: Final = ("..J...Z..", "JJJJ.ZZZZ", "..J...Z..")
_SERVER: Final = ("TTTTT", "T...T", "TTTTT", "..T..", ".TTT.")
_NETWORK: Final = (".III.", "I...I", "..I..", ".I.I.", "..O..")
TOGETHER_PICTURE: Final = (".O...S.", "OOO.SSS", ".O...S.", "O.O.S.S")


class FriendsScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._opening = False
        self._nearby = NearbyPanel(client.server)

    @property
    def shortcuts(self) -> dict[str, Callable[[], None]]:
        """These keys work on the start screen too."""
        keys = {"V": self._versus, "A": self._list_rooms, "C": self._ask_address}
        return keys if self._client.server.address else keys | {"O": self._share}

    def update(self, now: float) -> None:
        if self in self.app.screens:  # The start screen updates this one too.
            self._nearby.listen()
        if self._opening and self._client.session.shared:
            self._opening = False
            self._invite()

    def on_close(self) -> None:
        self._nearby.stop()

    def draw(self, ui: Widgets) -> None:
        client = self._client
        ui.header(tr("Play with friends"), "", client.server.description)
        left, right = ui.canvas.centred(880, 96, 552).columns(2, gap=28)
        self._draw_ways(ui, left)
        self._draw_rooms(ui, self._nearby.draw(ui, right._replace(height=right.height - 60)))
        rooms, back = right.foot(46).columns(2)
        ui.button(rooms, tr("All rooms"), self._list_rooms, "A", id="rooms")
        ui.button(back, tr("Back"), self.back, "Esc", id="back")
        ui.footer([("↑ ↓ ← →", tr("choose")), ("Enter", tr("go")), ("Esc", tr("back"))])

    def _draw_ways(self, ui: Widgets, area: Rect) -> None:
        client, rows = self._client, area.rows(126, gap=16)
        entry, server = client.own_tournament, client.server
        ui.card(
            next(rows), tr("Play together"),
            tr("Two on this keyboard, or up to four with gamepads"), TOGETHER_PICTURE,
            client.local_players.gather, "T", id="together", colour=palette.GOOD,
        )  # fmt: skip
        title, detail = tr("One against one"), tr("Wait for a player to join you")
        if entry:
            title = BACK_TO_ROOM(name=printable(entry.name))
            detail = tr("You are in this tournament")
        ui.card(
            next(rows), title, detail, _VERSUS, self._versus, "V", colour=palette.DANGER, id="duel"
        )
        ui.card(
            next(rows), tr("Join a server"), tr("Type the address of a friend's computer"), _SERVER,
            self._ask_address, "C", id="join", colour=palette.VIOLET,
        )  # fmt: skip
        if server.address:
            detail = tr("Leave {address}", address=str(server.address))
            here = partial(server.connect, None)
            ui.card(next(rows), tr("Play on this machine"), detail, _NETWORK, here, id="here")
        else:
            detail = tr("Let friends join you from their phones and computers")
            if shared := client.session.shared:
                address = printable("".join(shared.addresses[:1]))
                detail = tr("Others join at {address}", address=address)
            ui.card(
                next(rows),
                tr("Open to the network"),
                detail,
                _NETWORK,
                self._share,
                "O",
                id="share",
            )

    def _draw_rooms(self, ui: Widgets, area: Rect) -> None:
        client = self._client
        lobby, body = client.session.lobby, ui.panel(area, tr("Rooms with a free seat"))
        online = tr("{count} online", count=lobby.online)
        ui.caption(online, area.right - 18, area.y + 22, 120, "right")
        rooms, rows = rooms_to_join(lobby), body.rows(64, gap=9)
        for number, room in enumerate(rooms[: int((body.height + 9) // 73)]):
            self._draw_room(ui, next(rows), room, "J" if number == 0 else "")
        if not rooms:
            hint = tr("None yet. Press V, and you will be listed here for the others.")
            ui.paragraph(hint, body.inset(40, max(0, body.height / 2 - 50)), align="center")

    def _draw_room(self, ui: Widgets, rect: Rect, room: Listing, shortcut: str) -> None:
        join = partial(self._client.join_listed, room)
        ui.frame(Control(f"room {room.name}", rect, join, shortcut=shortcut))
        canvas, fit = ui.canvas, rect.width - 156
        ui.badge(printable(room.host or room.name), rect.x + 31, rect.centre_y, 38)
        canvas.text(printable(room.name), rect.x + 62, rect.y + 23, BODY, bold=True, fit=fit)
        count = (
            tr("{count} entered", count=room.players)
            if room.tournament
            else tr("{count} seated", count=room.players)
        )
        detail = dotted(describe_listing(room), count * (room.seats > 2))
        canvas.text(detail, rect.x + 62, rect.y + 43, SMALL, palette.MUTED, fit=fit)
        canvas.text(tr("Join"), rect.right - 16, rect.centre_y, BODY, palette.ACCENT, align="right")
        if shortcut:
            ui.keycap(shortcut, rect.right - 80, rect.centre_y)

    def _versus(self) -> None:
        if entry := self._client.own_tournament:
            self._client.join(entry.name)
        else:
            self._client.play_versus()

    def _list_rooms(self) -> None:
        self.app.open(LobbyScreen(self._client))

    def _ask_address(self) -> None:
        server, field = self._client.server, Field(tr("host, host:port or a link"), most=300)
        prompt = PromptScreen(
            self.app, tr("Join a server"), [field], tr("Connect"),
            server.connect_to_typed, server.connector.book.recent,
        )  # fmt: skip
        self.app.open(prompt)

    def _share(self) -> None:
        if self._client.session.shared:
            self._invite()
        else:
            self._opening = True
            self._client.session.send(Share())

    def _invite(self) -> None:
        shared = self._client.session.shared
        if shared and shared.links:
            self.app.open(InviteScreen(self.app, shared.links[0], self._client.server.open_console))
