"""Every room on the server: search, join, watch or make one."""

from functools import partial

from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, LARGE, SMALL, Rect
from tetris_client.ui.kit.menu import menu_key
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_core.protocol.events import Listing
from tetris_core.protocol.limits import MAX_NAME_LENGTH, PAGE
from tetris_core.protocol.names import printable, tidy_name
from tetris_core.protocol.requests import Browse
from tetris_core.translation import tr
from tetris_core.words.home import MAKE_ROOM, NO_ROOM_MATCHES, SEATS_TAKEN
from tetris_core.words.rooms import describe_listing, dotted

_ASK_EVERY = 0.12


class LobbyScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._search = ""
        self._list = Scroller()
        self._asked_at = 0.0
        self.menu.focus = self._id_of(0) or "make"

    def scroll(self, steps: int) -> None:
        self._list.scroll(3 * steps)

    def key_down(self, key: str, now: float) -> None:
        if menu_key(key) in ("Page Up", "Page Down"):
            self._list.scroll(self._list.visible * (1 if key == "Page Down" else -1))
        else:
            super().key_down(key, now)

    def back(self) -> None:
        self._client.rooms.browse(Browse())
        super().back()

    def update(self, now: float) -> None:
        """Keep the page that the server sends around the rows in view."""
        offset = max(0, (self._list.top - PAGE // 5) // 20 * 20)
        if now - self._asked_at > _ASK_EVERY and self._client.rooms.browse(
            Browse(self._search, offset)
        ):
            self._asked_at = now

    def _room_at(self, index: int) -> Listing | None:
        lobby = self._client.session.lobby
        return (
            lobby.rooms[index - lobby.offset]
            if 0 <= index - lobby.offset < len(lobby.rooms)
            else None
        )

    def _id_of(self, index: int) -> str | None:
        room = self._room_at(index)
        return f"room {room.name}" if room else None

    def _set_search(self, text: str) -> None:
        self._search, self._list.top = text, 0

    def _make_room(self) -> None:
        def make(name: str, password: str) -> None:
            self._client.rooms.make(tidy_name(name), self._client.rules, password)

        fields = [
            Field(tr("Its name"), most=MAX_NAME_LENGTH),
            Field(tr("A password, if any"), secret=True),
        ]
        self.app.open(PromptScreen(self.app, MAKE_ROOM(), fields, tr("Make it"), make))

    def draw(self, ui: Widgets) -> None:
        lobby, area = self._client.session.lobby, ui.canvas.centred(880, 70, 590)
        ui.header(
            tr("Rooms"),
            dotted(
                tr("{count} listed", count=lobby.total), tr("{count} online", count=lobby.online)
            ),
            self._client.server.description,
        )
        search, buttons = area._replace(height=44).columns(2)
        make, back = buttons.columns(2)
        ui.field(
            search, "search", self._search, self._set_search,
            hint=tr("Search rooms, hosts and rules"), most=MAX_NAME_LENGTH, shortcut="F",
        )  # fmt: skip
        ui.button(make, MAKE_ROOM(), self._make_room, "C", id="make")
        ui.button(back, tr("Back"), self.back, "Esc", id="back")
        body = Rect(area.x, area.y + 60, area.width, area.height - 60)
        for index, rect in self._list.rows(ui, body, lobby.total, 52):
            if room := self._room_at(index):
                self._draw_room(ui, index, rect, room)
        if not lobby.total:
            words = NO_ROOM_MATCHES() if self._search else tr("No rooms yet. Press C to make one.")
            ui.nothing_here(body, words)
        ui.footer(
            [("↑ ↓", tr("choose")), ("Enter", tr("join")), ("W", tr("watch")), ("F", tr("search"))]
        )

    def _draw_room(self, ui: Widgets, index: int, rect: Rect, room: Listing) -> None:
        canvas, row = ui.canvas, rect._replace(width=rect.width - 116)
        control = self._list.control(ui, index, row, self._id_of)
        control.activate = partial(self._client.join, room.name)
        focused = ui.frame(control)
        ui.badge(printable(room.host or room.name), row.x + 27, row.centre_y, 38)
        canvas.text(printable(room.name), row.x + 56, row.y + 18, LARGE, bold=True, fit=370)
        canvas.text(describe_listing(room), row.x + 56, row.y + 38, SMALL, palette.MUTED, fit=370)
        people = dotted(
            SEATS_TAKEN(count=room.players, seats=room.seats),
            tr("{count} watching", count=room.watching) if room.watching else "",
        )
        people = tr("{count} entered", count=room.players) if room.tournament else people
        state, colour = tr("waiting"), palette.GOOD
        if room.playing or room.players >= room.seats:
            state, colour = tr("playing") if room.playing else tr("full"), palette.WARNING
        x, y = row.right - 18, row.centre_y
        taken = canvas.text(state, x, y, BODY, colour, bold=True, align="right")
        canvas.text(people, x - max(92, taken + 8), y, BODY, palette.MUTED, align="right")
        watch = partial(self._client.join, room.name, watch=True)
        button = Rect(rect.right - 110, rect.y, 110, rect.height)
        ui.button(button, tr("Watch"), watch, "W" * focused, id=f"watch {room.name}")
