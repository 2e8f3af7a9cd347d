"""A room between matches: its settings, who is here and ready, and the chat."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

from tetris_client.settings import palette
from tetris_client.text.direction import isolated
from tetris_client.ui.app import Screen
from tetris_client.ui.client.bots import BOT_LEVELS
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, HEADLINE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.eligibility import describe_eligibility
from tetris_client.ui.screens.player.profile import open_profile
from tetris_client.ui.screens.room.chat_panel import ChatPanel
from tetris_client.ui.screens.room.member import MemberScreen
from tetris_client.ui.screens.room.member_grid import MemberGrid
from tetris_client.ui.screens.room.options import RoomOptionsScreen
from tetris_core.engine.bosses import BOSS_COUNT
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.modes import ROOM_MODES, Mode, mode_named
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol import events, requests
from tetris_core.protocol.names import printable
from tetris_core.translation import LazyText, tr
from tetris_core.words.games import mode_summary, room_mode_title, rules_title
from tetris_core.words.grammar import listed
from tetris_core.words.ladder import ADD_BOT, BOT_LEVEL
from tetris_core.words.options import changes_in_room
from tetris_core.words.party import BOSS_NAMES, JUMP_IN
from tetris_core.words.rooms import (
    ALL_ON_ONE_TEAM,
    CLEAR_HANDICAPS,
    MATCH_IS_ON,
    NO_FREE_SEAT,
    PLAY_WHILE_WAITING,
    READY_BUT_HOST_HOLDS,
    READY_BUT_ORGANISER_HOLDS,
    READY_COUNT,
    SUGGEST_HANDICAPS,
    TAKE_SEAT,
    WAITING_FOR_NAMES_NOTE,
    WAITING_FOR_OPPONENT,
    WAITING_FOR_PLAYERS,
    YOU_PLAY_NEXT,
    describe_champions,
    describe_count,
    describe_speed,
    dotted,
)
from tetris_core.words.tournaments import describe_forfeit, describe_situation

_SETTINGS: Final[dict[str, tuple[LazyText, Sequence[Any], Callable[[Any], str]]]] = {
    "rules": (LazyText("Rules"), tuple(RULE_SETS), rules_title),
    "mode": (LazyText("Game"), tuple(ROOM_MODES), room_mode_title),
    "boss": (LazyText("Boss"), range(BOSS_COUNT), lambda boss: BOSS_NAMES[boss % BOSS_COUNT]()),
    "teams": (LazyText("Teams"), (0, 2, 3, 4), lambda teams: str(teams or tr("None"))),
    "first_to": (LazyText("First to"), (*range(1, 11), 15, 20), str),
    "speed": (LazyText("Speed"), range(MIN_SPEED, MAX_SPEED + 1), describe_speed),
    "seats": (LazyText("Seats"), (*range(2, 11), 12, 16, 20, 24, 32, 50, 100), str),
}
"""By the field of `RoomState` and `Configure`: a label, the choices, and how to show one."""
_ACTIONS_WIDTH: Final = 276
_HANDICAPS_WIDTH: Final = 360
_WAIT_WIDTH: Final = 230
_LEAST_CHAT_HEIGHT: Final = 150
_MOST_AWAITED: Final = 4


class RoomScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client = client
        self._members = MemberGrid()
        self._chat = ChatPanel(client, self.menu)

    def scroll(self, steps: int) -> None:
        self._members.scroller.scroll(steps)

    def key_down(self, key: str, now: float) -> None:
        if key == "U" and not self.menu.editor:
            open_profile(self._client)
        else:
            super().key_down(key, now)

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

    def _open_options(self) -> None:
        self.app.open(RoomOptionsScreen(self._client))

    def draw(self, ui: Widgets) -> None:
        client, canvas = self._client, ui.canvas
        room, member = client.rooms.room, client.session.member
        if room is None or member is None:
            return
        area = canvas.centred(min(1220, canvas.width - 64), 130, 538)
        ui.header(
            printable(room.name),
            printable(room.tournament or tr("Room")),
            client.server.description,
        )
        situation, mode = self._situation(room), mode_named(room.mode)
        width = area.width - (_WAIT_WIDTH + 12) * client.may_play_beside
        taken = canvas.text(situation, area.x, 78, HEADLINE, bold=True, fit=width, shrink=True)
        if (fit := width - taken - 16) > 160:
            canvas.text(_waiting_for(room), area.x + taken + 16, 84, BODY, palette.MUTED, fit=fit)
        ranked, colour = describe_eligibility(room.eligibility)
        if mode.party:
            ranked, colour = mode_summary(mode), palette.MUTED
        if (state := client.session.tournament) and state.room == room.name:
            ranked = dotted(describe_situation(state).advice, ranked)
        canvas.text(ranked, area.x, 111, BODY, colour, fit=area.width)
        self._draw_actions(ui, area._replace(width=_ACTIONS_WIDTH), room, member)
        beside = _ACTIONS_WIDTH + 18
        self._draw_people(ui, Rect(area.x + beside, area.y, area.width - beside, area.height), room)
        if client.may_play_beside:
            button = Rect(area.right - _WAIT_WIDTH, 58, _WAIT_WIDTH, 40)
            ui.button(button, PLAY_WHILE_WAITING(), client.play_beside, "N", id="wait")
        hints = [("↑ ↓", tr("choose")), ("← →", tr("change")), ("Enter", tr("go"))]
        ui.footer([*hints, ("T", tr("chat")), ("U", tr("your name"))])

    def _situation(self, room: events.RoomState) -> str:
        seated = [member for member in room.members if not member.watching]
        session = self._client.session
        is_party, match = mode_named(room.mode).party is not None, session.match
        if room.playing:
            is_late = match and match.seat is None and session.member in seated and not is_party
            return YOU_PLAY_NEXT() if is_late else MATCH_IS_ON()
        time = session.clock.read(self.app.now)
        count = describe_count(room, time)
        if (state := session.tournament) and state.room == room.name:
            return dotted(
                describe_situation(state).headline, describe_forfeit(state, time) or count
            )
        if count:
            return count
        if len(seated) < (1 if is_party and not room.teams else 2):
            waiting = WAITING_FOR_OPPONENT() if seated else WAITING_FOR_PLAYERS()
            return describe_champions(room) or waiting
        if room.teams and len({member.team for member in seated}) < 2:
            return ALL_ON_ONE_TEAM()
        counts = {"ready": sum(member.ready for member in seated), "total": len(seated)}
        if not room.hold_start:
            return READY_COUNT(**counts)
        if room.host:
            return READY_BUT_HOST_HOLDS(**counts)
        return READY_BUT_ORGANISER_HOLDS(**counts)

    def _draw_actions(
        self, ui: Widgets, area: Rect, room: events.RoomState, me: events.MemberState
    ) -> None:
        rooms = self._client.rooms
        free = sum(not member.watching for member in room.members) < room.seats
        main = area._replace(height=52)
        if me.watching:
            sit = partial(rooms.set_watching, False) if free else None
            ui.button(main, TAKE_SEAT() if free else NO_FREE_SEAT(), sit, id="ready")
        elif self._client.local_players.left_out:
            jump_in = self._client.local_players.jump_in
            ui.button(main, JUMP_IN(), jump_in, "Enter", id="ready", primary=True)
        else:
            label = tr("Cancel ready") if me.ready else tr("Ready")
            toggle = partial(rooms.set_ready, not me.ready)
            ui.button(main, label, toggle, "Enter", id="ready", primary=not me.ready)
        rows = area._replace(y=area.y + 62).rows(40, gap=7)
        if rooms.is_host:
            self._draw_start(ui, next(rows), room)
        for field in _settings_of(mode_named(room.mode)):
            title, choices, show = _SETTINGS[field]
            choose = partial(self._configure, field) if rooms.is_host and not room.playing else None
            ui.choice(next(rows), title(), choices, getattr(room, field), choose, show, id=field)
        ui.button(next(rows), tr("Options and presets"), self._open_options, "O", id="options")
        self._draw_add_bot(ui, next(rows), room, free)
        watch, leave = area.foot(42).columns(2, gap=7)
        stand_up = None if me.watching else partial(rooms.set_watching, True)
        ui.button(watch, tr("Watch"), stand_up, "W", id="watch")
        label = tr("Leave") if self is self.app.screens[0] else tr("Back")
        ui.button(leave, label, self.back, "Esc", id="back")

    def _draw_start(self, ui: Widgets, row: Rect, room: events.RoomState) -> None:
        rooms = self._client.rooms
        start, hold = row.columns(2, gap=7)
        begin = partial(rooms.send_host_command, requests.Begin())
        ui.button(start, tr("Start now"), begin, "G", id="start")
        toggle = partial(rooms.configure, hold_start=not room.hold_start)
        ui.button(
            hold, tr("End hold") if room.hold_start else tr("Hold start"), toggle, "H", id="hold"
        )

    def _draw_add_bot(self, ui: Widgets, row: Rect, room: events.RoomState, free: bool) -> None:
        bots = self._client.bots
        if not self._client.rooms.is_host:
            only = tr("Only the host adds bots") if room.host else tr("The organiser adds bots")
            ui.button(row, only, None, id="bot")
            return
        add, level = row.columns(2, gap=7)
        ui.button(add, ADD_BOT(), bots.add if free else None, "B", id="bot")
        choose = partial(setattr, bots, "level")
        ui.choice(
            level,
            "",
            BOT_LEVELS,
            bots.level,
            choose,
            lambda it: BOT_LEVEL(level=it),
            id="level",
        )

    def _draw_people(self, ui: Widgets, area: Rect, room: events.RoomState) -> None:
        """The members, and under them the chat and whatever the room has changed."""
        session, changes = self._client.session, changes_in_room(room)
        playing = session.match.start.players if session.match and room.playing else ()
        own = {session.name, *(player.name for player in self._client.local_players)}

        def opener(name: str) -> Callable[[], None]:
            if name == session.name != room.host:
                return partial(open_profile, self._client)
            return lambda: self.app.open(MemberScreen(self._client, name))

        # Many changes take the chat's whole width rather than the members' height.
        columns = 1 if len(changes) <= 6 else 2
        height = 42 + 17 * math.ceil(len(changes) / columns)
        foot = _LEAST_CHAT_HEIGHT + (height + 8 if columns == 2 else 0)
        mode = mode_named(room.mode)
        sets_handicaps = room.host == session.name and not mode.party
        gap = 40 if sets_handicaps else 28
        grid = area._replace(height=area.height - foot - 28)
        top = self._members.draw(ui, grid, room, own, playing, opener) + gap
        hint = tr("Choose a player to hide their chat")
        if sets_handicaps:
            hint = tr("Choose a player for a handicap")
            self._draw_handicaps(ui, Rect(area.x, top - 35, _HANDICAPS_WIDTH, 30), room)
        ui.canvas.text(
            hint, area.right, top - gap / 2 - 1, SMALL, palette.MUTED, align="right",
            fit=area.width - (_HANDICAPS_WIDTH + 8) * sets_handicaps,
        )  # fmt: skip
        chat = Rect(area.x, top, area.width, area.bottom - top)
        if columns == 2:
            _draw_changes(ui, chat._replace(height=height), room.rules, changes, columns)
            chat = chat._replace(y=top + height + 8, height=chat.height - height - 8)
        elif changes:
            _draw_changes(ui, chat._replace(x=chat.right - 260, width=260), room.rules, changes, 1)
            chat = chat._replace(width=chat.width - 268)
        self._chat.draw(ui, chat)

    def _draw_handicaps(self, ui: Widgets, row: Rect, room: events.RoomState) -> None:
        send = self._client.rooms.send_host_command
        can_suggest = mode_named(room.mode).attacks and not room.playing
        can_clear = any(member.handicap for member in room.members) and not room.playing
        suggest = partial(send, requests.SetHandicaps()) if can_suggest else None
        clear = partial(send, requests.SetHandicaps(suggested=False)) if can_clear else None
        first, second = row.columns(2, gap=7)
        ui.button(first, SUGGEST_HANDICAPS(), suggest, id="suggest handicaps")
        ui.button(second, CLEAR_HANDICAPS(), clear, id="no handicaps")


def _settings_of(mode: Mode) -> list[str]:
    applies = {
        "boss": bool(mode.party and mode.party.boss),
        "teams": mode.takes_teams,
        "first_to": not mode.party,
    }
    return [field for field in _SETTINGS if applies.get(field, True)]


def _waiting_for(room: events.RoomState) -> str:
    """Empty until someone is ready, since until then it is everyone."""
    seated = [member for member in room.members if not member.watching]
    names = [isolated(printable(member.name)) for member in seated if not member.ready]
    if room.playing or len(names) in (0, len(seated)):
        return ""
    if len(names) > _MOST_AWAITED:
        names[_MOST_AWAITED - 1 :] = [tr("{count} more", count=len(names) - _MOST_AWAITED + 1)]
    return WAITING_FOR_NAMES_NOTE(names=listed(names))


def _draw_changes(
    ui: Widgets, panel: Rect, rules: str, changes: Sequence[tuple[str, str]], columns: int
) -> None:
    """All that differs from the rule set and from a new room."""
    caption = tr("{rules}, but with", rules=rules_title(rules))
    inner = ui.panel(panel, caption).inset(8, 0).columns(columns, 28)
    for number, (label, value) in enumerate(changes):
        line, column = divmod(number, columns)
        x, y, right = inner[column].x, panel.y + 44 + 17 * line, inner[column].right
        ui.canvas.text(label, x, y, SMALL, fit=right - x - ui.canvas.text_width(value, SMALL, True))
        ui.canvas.text(value, right, y, SMALL, palette.GOLD, bold=True, align="right")
