"""A room between matches: its settings, who is here and ready, and the chat."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

from tetris_client import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.bots import BOT_LEVELS
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, FIGURE, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.member import MemberScreen
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_client.words.rooms import TEAM_COLOURS, TEAM_NAMES, describe_handicap, game_name
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.modes import ROOM_MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol import events, requests
from tetris_core.protocol.limits import MAX_CHAT_LENGTH
from tetris_core.protocol.names import printable

_SETTINGS: Final[dict[str, tuple[str, Sequence[Any], Callable[[Any], str]]]] = {
    "rules": ("Rules", tuple(RULE_SETS), lambda rules: printable(rules).capitalize()),
    "mode": ("Game", tuple(ROOM_MODES), game_name),
    "teams": ("Teams", (0, 2, 3, 4), lambda teams: str(teams or "None")),
    "first_to": ("First to", (*range(1, 11), 15, 20), str),
    "speed": ("Speed", range(MIN_SPEED, MAX_SPEED + 1), "{} a second".format),
    "seats": ("Seats", (*range(2, 11), 12, 16, 20, 24, 32, 50, 100), str),
}
"""By the field of `Room` and `Configure`: a label, the choices, and how to show one."""


class RoomScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._members = Scroller()
        self._line = ""

    def scroll(self, steps: int) -> None:
        self._members.scroll(steps)

    def back(self) -> None:
        if self.menu.focus == "chat":
            self.menu.focus = None
        elif self is self.app.screens[0]:
            self._client.leave()
        else:
            super().back()  # This returns to the match that is being watched.

    def _say(self) -> None:
        if self._line.strip():
            self._client.rooms.say(self._line)
        else:
            self.menu.focus = None
        self._line = ""

    def _configure(self, field: str, value: Any) -> None:
        self._client.rooms.send_host_command(requests.Configure(**{field: value}))

    def _ask_password(self) -> None:
        fields = [Field("Leave it empty for none", secret=True)]
        submit = partial(self._configure, "password")
        self.app.open(PromptScreen(self.app, "The room's password", fields, "Set", submit))

    def draw(self, ui: Widgets) -> None:
        client, room = self._client, self._client.session.room
        member = client.session.member
        if room is None or member is None:
            return
        area = ui.canvas.centred(min(1120, ui.canvas.width - 40), 116, 548)
        settings, members, chat = area.columns(3, gap=16)
        ui.header(printable(room.name), "Room", client.server.description)
        ui.canvas.text(self._situation(room), area.x, 82, FIGURE, bold=True, fit=area.width)
        self._draw_actions(ui, settings, room, member)
        self._draw_members(ui, members, room)
        self._draw_chat(ui, chat)
        ui.footer([("↑ ↓", "choose"), ("← →", "change"), ("Enter", "go"), ("T", "chat")])

    def _situation(self, room: events.RoomState) -> str:
        seated = [member for member in room.members if not member.watching]
        if room.playing:
            return "A match is on"
        if room.next_round is not None:
            seconds = math.ceil(room.next_round - self._client.session.clock.read(self.app.now))
            return (
                f"Next round in {seconds}" if seconds > 0 else "Waiting for a player to reconnect…"
            )
        if len(seated) < 2:
            return "Waiting for an opponent…" if seated else "Waiting for players…"
        if room.teams and len({member.team for member in seated}) < 2:
            return "Everyone is on one team"
        return f"{sum(member.ready for member in seated)} of {len(seated)} ready"

    def _draw_actions(
        self, ui: Widgets, area: Rect, room: events.RoomState, me: events.MemberState
    ) -> None:
        client, host = self._client, room.host == me.name
        free = sum(not member.watching for member in room.members) < room.seats
        main = area._replace(height=52)
        if me.watching:
            sit = partial(client.rooms.set_watching, False) if free else None
            ui.button(main, "Take a seat" if free else "No seat is free", sit, id="ready")
        else:
            label, toggle = (
                "Cancel ready" if me.ready else "Ready",
                partial(client.rooms.set_ready, not me.ready),
            )
            ui.button(main, label, toggle, "Enter", id="ready", primary=not me.ready)
        rows = area._replace(y=area.y + 62).rows(42, gap=7)
        if host:
            start, password = next(rows).columns(2, gap=7)
            ui.button(
                start, "Start now", partial(client.rooms.send_host_command, requests.Begin()), "G"
            )
            ui.button(
                password,
                "Password: on" if room.locked else "Password",
                self._ask_password,
                id="lock",
            )
        for field, (label, choices, show) in _SETTINGS.items():
            choose = partial(self._configure, field) if host and not room.playing else None
            ui.choice(next(rows), label, choices, getattr(room, field), choose, show)
        add, level = next(rows).columns(2, gap=7)
        ui.button(add, "Add bot", client.bots.add if free else None, "B")
        choose_level = partial(setattr, client.bots, "level")
        ui.choice(
            level, "", BOT_LEVELS, client.bots.level, choose_level, "Level {}".format, id="level"
        )
        watch, leave = Rect(area.x, area.bottom - 42, area.width, 42).columns(2, gap=7)
        ui.button(
            watch,
            "Watch",
            None if me.watching else partial(client.rooms.set_watching, True),
            "W",
        )
        ui.button(leave, "Leave" if self is self.app.screens[0] else "Back", self.back, "Esc")

    def _draw_members(self, ui: Widgets, area: Rect, room: events.RoomState) -> None:
        canvas, name = ui.canvas, self._client.session.name
        match = self._client.session.match
        playing = match.start.players if match and room.playing else ()
        members = sorted(room.members, key=lambda member: (member.watching, member.team or 0))
        canvas.box(area, palette.WELL, border=palette.LINE)
        ui.caption(
            f"Players: {sum(not m.watching for m in members)}", area.x + 18, area.y + 22, 200
        )
        if room.host == name:
            hint = "pick one for a handicap"
            canvas.text(hint, area.right - 14, area.y + 22, SMALL, palette.MUTED, align="right")
        body = Rect(area.x + 10, area.y + 42, area.width - 22, area.height - 50)
        for index, rect in self._members.rows(ui, body, len(members), 44, gap=5):
            member = members[index]
            control = self._members.control(ui, index, rect, lambda n: f"member {members[n].name}")
            if room.host == name:
                control.activate = partial(self.app.open, MemberScreen(self._client, member.name))
            ui.frame(control)
            state, colour = _state(member, playing)
            taken = canvas.text(state, rect.right - 12, rect.y + 15, SMALL, colour, align="right")
            colour = palette.ACCENT if member.name == name else palette.TEXT
            x, fit = rect.x + 14, rect.width - 26
            canvas.text(
                printable(member.name), x, rect.y + 15, BODY, colour, bold=True, fit=fit - taken - 8
            )
            canvas.text(_marks(member, room), x, rect.y + 33, SMALL, palette.MUTED, fit=fit)
            if member.team is not None:
                canvas.box(Rect(rect.x + 4, rect.y + 8, 4, 28), TEAM_COLOURS[member.team], 2)

    def _draw_chat(self, ui: Widgets, area: Rect) -> None:
        canvas, x, width = ui.canvas, area.x + 16, area.width - 32
        canvas.box(area._replace(height=area.height - 50), palette.WELL, border=palette.LINE)
        ui.caption("Chat", x, area.y + 22, width)
        bottom = area.bottom - 58
        for said in reversed(self._client.session.chat):
            lines = canvas.wrap(printable(said.text[:MAX_CHAT_LENGTH]), width)
            bottom -= 20 * len(lines) + 24
            if bottom < area.y + 36:
                break
            canvas.text(
                printable(said.name), x, bottom + 12, SMALL, palette.ACCENT, bold=True, fit=width
            )
            for number, line in enumerate(lines):
                canvas.text(line, x, bottom + 30 + 20 * number)
        ui.field(
            Rect(area.x, area.bottom - 42, area.width, 42), "chat", self._line,
            partial(setattr, self, "_line"), hint="Say something", most=MAX_CHAT_LENGTH,
            enter=self._say, shortcut="T",
        )  # fmt: skip


def _state(member: events.MemberState, playing: Sequence[str]) -> tuple[str, palette.Colour]:
    if member.away:
        return "reconnecting", palette.WARNING
    if member.name in playing and not member.ready:
        return "playing", palette.ACCENT
    if member.ready:
        return "ready", palette.GOOD
    return "watching" if member.watching else "not ready", palette.MUTED


def _marks(member: events.MemberState, room: events.RoomState) -> str:
    marks = [describe_handicap(member.handicap), "host" * (member.name == room.host)]
    marks += ["bot" * member.bot, "" if member.team is None else TEAM_NAMES[member.team]]
    marks += ["won the set" if member.name in room.champions else f"{member.wins} won"]
    return " · ".join(filter(None, marks[: -1 if member.watching else None]))
