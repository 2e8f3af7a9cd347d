"""A room between matches: who is here, who is ready, and what will be played."""

from functools import partial
from typing import TYPE_CHECKING, Final

from tetris_client import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.canvas import BODY, HEADLINE, SMALL, Rect
from tetris_client.ui.start_screen import BOT_LEVELS
from tetris_client.ui.widgets import Widgets
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol import events, requests
from tetris_core.protocol.names import printable

if TYPE_CHECKING:
    from tetris_client.ui.client import Client

_LISTED: Final = 12


class RoomScreen(Screen):
    def __init__(self, client: "Client") -> None:
        super().__init__(client.app)
        self._client = client

    def back(self) -> None:
        self._client.leave()

    def draw(self, ui: Widgets) -> None:
        client, room = self._client, self._client.session.room
        if room is None:
            return
        left, right = ui.canvas.centred(860, 196, 440).columns(2, gap=40)
        ui.header(printable(room.name), "Room", client.where)
        ui.canvas.text(
            self._situation(room), left.x, 124, HEADLINE, bold=True, fit=860, shrink=True
        )
        self._draw_settings(ui, left, room)
        self._draw_members(ui, right, room)
        ui.footer([("↑ ↓", "choose"), ("← →", "change"), ("Enter", "go"), ("Esc", "leave")])

    def _situation(self, room: events.Room) -> str:
        seated = [member for member in room.members if not member.watching]
        if len(seated) < 2:
            return "Waiting for an opponent…"
        return f"{sum(member.ready for member in seated)} of {len(seated)} ready"

    def _draw_settings(self, ui: Widgets, area: Rect, room: events.Room) -> None:
        client, session = self._client, self._client.session
        ready = bool(session.member and session.member.ready)
        ui.button(
            area._replace(height=60), "Ready: press to cancel" if ready else "Ready",
            partial(client.set_ready, not ready), "Enter", id="ready", primary=not ready,
        )  # fmt: skip
        host = room.host == session.name
        rows = area._replace(y=area.y + 76).rows(46)
        ui.choice(
            next(rows), "Rules", tuple(RULE_SETS), printable(room.rules),
            (lambda rules: session.send(requests.Configure(rules=rules))) if host else None,
        )  # fmt: skip
        ui.choice(
            next(rows), "Starting speed", range(MIN_SPEED, MAX_SPEED + 1), room.speed,
            (lambda speed: session.send(requests.Configure(speed=speed))) if host else None,
            lambda speed: f"{speed} rows/s",
        )  # fmt: skip
        rows = area._replace(y=area.y + 250).rows(46)
        free = sum(not member.watching for member in room.members) < room.seats
        ui.button(next(rows), "Add bot", client.add_bot if free else None, "B")
        ui.choice(
            next(rows), "Bot level", BOT_LEVELS, client.bot_level,
            partial(setattr, client, "bot_level"), shortcut="L",
        )  # fmt: skip
        ui.button(Rect(area.x, area.bottom - 46, area.width, 46), "Leave", client.leave, "Esc")

    def _draw_members(self, ui: Widgets, area: Rect, room: events.Room) -> None:
        canvas, x = ui.canvas, area.x + 18
        canvas.box(area, palette.WELL, border=palette.LINE)
        ui.caption("Players", x, area.y + 24, area.width)
        for number, member in enumerate(room.members[:_LISTED]):
            y, own = area.y + 58 + 30 * number, member.name == self._client.session.name
            colour = palette.ACCENT if own else palette.TEXT
            width = canvas.text(printable(member.name), x, y, BODY, colour, bold=True, fit=190)
            marks = ["host"] * (member.name == room.host) + ["bot"] * member.bot
            marks += [f"{member.wins} won"] * (member.wins > 0)
            canvas.text(" · ".join(marks), x + width + 10, y + 1, SMALL, palette.MUTED)
            state = "watching" if member.watching else "ready" if member.ready else "not ready"
            colour = palette.GOOD if state == "ready" else palette.MUTED
            canvas.text(state, area.right - 18, y, BODY, colour, align="right")
        if len(room.members) > _LISTED:
            more = f"and {len(room.members) - _LISTED} more"
            canvas.text(more, x, area.bottom - 22, BODY, palette.MUTED)
