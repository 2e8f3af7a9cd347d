"""A room between matches: its settings, who is here and ready, and the chat."""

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
from tetris_client.ui.screens.chat_panel import ChatPanel
from tetris_client.ui.screens.member import MemberScreen
from tetris_client.ui.screens.room_options import RoomOptionsScreen
from tetris_client.words.options import changes_in_room
from tetris_client.words.rooms import (
    TEAM_COLOURS,
    TEAM_NAMES,
    describe_champions,
    describe_count,
    describe_eligibility,
    describe_handicap,
    game_name,
)
from tetris_client.words.tournaments import describe_situation
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.modes import ROOM_MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol import events, requests
from tetris_core.protocol.names import printable

_SETTINGS: Final[dict[str, tuple[str, Sequence[Any], Callable[[Any], str]]]] = {
    "rules": ("Rules", tuple(RULE_SETS), lambda rules: printable(rules).capitalize()),
    "mode": ("Game", tuple(ROOM_MODES), game_name),
    "teams": ("Teams", (0, 2, 3, 4), lambda teams: str(teams or "None")),
    "first_to": ("First to", (*range(1, 11), 15, 20), str),
    "speed": ("Speed", range(MIN_SPEED, MAX_SPEED + 1), "{} a second".format),
    "seats": ("Seats", (*range(2, 11), 12, 16, 20, 24, 32, 50, 100), str),
}
"""By the field of `RoomState` and `Configure`: a label, the choices, and how to show one."""


class RoomScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._members = Scroller()
        self._chat = ChatPanel(client, self.menu)

    def scroll(self, steps: int) -> None:
        self._members.scroll(steps)

    def back(self) -> None:
        if self._chat.focused:
            self.menu.focus = None
        elif self is self.app.screens[0]:
            self._client.leave()
        else:
            super().back()  # This returns to the match that is being watched.

    def _configure(self, field: str, value: Any) -> None:
        rooms = self._client.rooms
        if field == "rules" and rooms.room:
            rooms.set_options(value, rooms.room.options)
        else:
            rooms.configure(**{field: value})

    def draw(self, ui: Widgets) -> None:
        client, canvas = self._client, ui.canvas
        room, member = client.rooms.room, client.session.member
        if room is None or member is None:
            return
        area = canvas.centred(min(1120, canvas.width - 40), 130, 538)
        settings, members, last = area.columns(3, gap=16)
        ui.header(
            printable(room.name), printable(room.tournament or "Room"), client.server.description
        )
        canvas.text(
            self._situation(room), area.x, 76, FIGURE, bold=True, fit=area.width, shrink=True
        )
        ranked, colour = describe_eligibility(room.eligibility)
        canvas.text(ranked, area.x, 106, BODY, colour, fit=area.width)
        self._draw_actions(ui, settings, room, member)
        self._draw_members(ui, members, room)
        top = _draw_changes(ui, last, room)
        self._chat.draw(ui, Rect(last.x, top, last.width, last.bottom - top))
        ui.footer([("↑ ↓", "choose"), ("← →", "change"), ("Enter", "go"), ("T", "chat")])

    def _situation(self, room: events.RoomState) -> str:
        seated = [member for member in room.members if not member.watching]
        session = self._client.session
        if room.playing:
            return "A match is on"
        time = session.clock.read(self.app.now)
        count = describe_count(room, time)
        if (state := session.tournament) and state.room == room.name:
            meeting = describe_situation(state, time)
            return f"{meeting}  ·  {count}" if count and not state.forfeit_at else meeting
        if count:
            return count
        if len(seated) < 2:
            waiting = "Waiting for an opponent…" if seated else "Waiting for players…"
            return describe_champions(room) or waiting
        if room.teams and len({member.team for member in seated}) < 2:
            return "Everyone is on one team"
        holder = "the host" if room.host else events.ORGANISER
        ready = f"{sum(member.ready for member in seated)} of {len(seated)} ready"
        return f"{ready}, and {holder} is holding the start" if room.hold_start else ready

    def _draw_actions(
        self, ui: Widgets, area: Rect, room: events.RoomState, me: events.MemberState
    ) -> None:
        client, rooms = self._client, self._client.rooms
        free = sum(not member.watching for member in room.members) < room.seats
        main = area._replace(height=52)
        if me.watching:
            sit = partial(rooms.set_watching, False) if free else None
            ui.button(main, "Take a seat" if free else "No seat is free", sit, id="ready")
        else:
            label = "Cancel ready" if me.ready else "Ready"
            toggle = partial(rooms.set_ready, not me.ready)
            ui.button(main, label, toggle, "Enter", id="ready", primary=not me.ready)
        rows = area._replace(y=area.y + 62).rows(40, gap=7)
        if rooms.is_host:
            self._draw_start(ui, next(rows), room)
        for field, (label, choices, show) in _SETTINGS.items():
            choose = partial(self._configure, field) if rooms.is_host and not room.playing else None
            ui.choice(next(rows), label, choices, getattr(room, field), choose, show)
        options = next(rows)
        ui.button(
            options, "Options and presets", lambda: self.app.open(RoomOptionsScreen(client)), "O"
        )
        self._draw_add_bot(ui, next(rows), room, free)
        watch, leave = Rect(area.x, area.bottom - 42, area.width, 42).columns(2, gap=7)
        ui.button(watch, "Watch", None if me.watching else partial(rooms.set_watching, True), "W")
        ui.button(leave, "Leave" if self is self.app.screens[0] else "Back", self.back, "Esc")

    def _draw_start(self, ui: Widgets, row: Rect, room: events.RoomState) -> None:
        rooms = self._client.rooms
        start, hold = row.columns(2, gap=7)
        ui.button(start, "Start now", partial(rooms.send_host_command, requests.Begin()), "G")
        # A server that sends no eligibility is the first release's, which cannot hold the start.
        toggle = (
            partial(rooms.configure, hold_start=not room.hold_start) if room.eligibility else None
        )
        ui.button(hold, "End hold" if room.hold_start else "Hold start", toggle, "H", id="hold")

    def _draw_add_bot(self, ui: Widgets, row: Rect, room: events.RoomState, free: bool) -> None:
        bots = self._client.bots
        if not (room.guest_bots or self._client.rooms.is_host):
            ui.button(row, "Only the host adds bots", None)
            return
        add, level = row.columns(2, gap=7)
        ui.button(add, "Add bot", bots.add if free else None, "B")
        choose = partial(setattr, bots, "level")
        ui.choice(level, "", BOT_LEVELS, bots.level, choose, "Level {}".format, id="level")

    def _draw_members(self, ui: Widgets, area: Rect, room: events.RoomState) -> None:
        canvas, name = ui.canvas, self._client.session.name
        match = self._client.session.match
        playing = match.start.players if match and room.playing else ()
        members = sorted(room.members, key=lambda member: (member.watching, member.team or 0))
        members += room.departed
        ids = [f"{'left' if m in room.departed else 'member'} {m.name}" for m in members]
        canvas.box(area, palette.WELL, border=palette.LINE)
        ui.caption(
            f"Players: {sum(not m.watching for m in room.members)}", area.x + 18, area.y + 22, 200
        )
        hint = "pick one for a handicap" if room.host == name else "pick one to mute"
        canvas.text(hint, area.right - 14, area.y + 22, SMALL, palette.MUTED, align="right")
        body = Rect(area.x + 10, area.y + 42, area.width - 22, area.height - 50)
        for index, rect in self._members.rows(ui, body, len(members), 44, gap=5):
            member = members[index]
            control = self._members.control(ui, index, rect, ids.__getitem__)
            has_left = index >= len(room.members)
            if not has_left and (room.host == name or member.name != name):
                control.activate = partial(self.app.open, MemberScreen(self._client, member.name))
            ui.frame(control)
            state, colour = ("left", palette.WARNING) if has_left else _state(member, playing)
            taken = canvas.text(state, rect.right - 12, rect.y + 15, SMALL, colour, align="right")
            colour = palette.ACCENT if member.name == name else palette.TEXT
            colour = palette.MUTED if has_left else colour
            x, fit = rect.x + 14, rect.width - 26
            canvas.text(
                printable(member.name), x, rect.y + 15, BODY, colour, bold=True, fit=fit - taken - 8
            )
            canvas.text(_marks(member, room), x, rect.y + 33, SMALL, palette.MUTED, fit=fit)
            if member.team is not None:
                canvas.box(Rect(rect.x + 4, rect.y + 8, 4, 28), TEAM_COLOURS[member.team], 2)


def _draw_changes(ui: Widgets, area: Rect, room: events.RoomState) -> float:
    """A panel of all that differs from the rule set and from a new room. Returns the y below it."""
    changes = changes_in_room(room)
    if not changes:
        return area.y
    panel = area._replace(height=48 + 18 * len(changes))
    inner = panel.inset(16, 0)
    ui.canvas.box(panel, palette.WELL, border=palette.mixed(palette.GOLD, palette.LINE, 0.6))
    ui.caption(f"{printable(room.rules)}, but with", inner.x, panel.y + 22, inner.width)
    for number, (label, value) in enumerate(changes.items()):
        y = panel.y + 46 + 18 * number
        ui.canvas.text(label, inner.x, y, SMALL)
        ui.canvas.text(value, inner.right, y, SMALL, palette.GOLD, bold=True, align="right")
    return panel.bottom + 8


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
