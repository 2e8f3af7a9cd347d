"""Everyone in a room at a glance: by team, and with those who are not ready in outline."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import groupby
from typing import Final, NamedTuple

from tetris_client.settings import palette
from tetris_client.settings.palette import MUTED, TEAM_COLOURS, Colour
from tetris_client.ui.kit.canvas import BODY, LARGE, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.protocol.events import MemberState, RoomState
from tetris_core.protocol.names import printable
from tetris_core.translation import tr, tr_context
from tetris_core.words.rooms import TEAM_NAMES, describe_handicap

_GAP: Final = 6
_LEAST_WIDTH: Final = 136
_LEAST_HEIGHT: Final = 34
_ROW_HEIGHT: Final = 56
_CARD_HEIGHTS: Final = (140, 230)
"""The least and the most. With so much room for each, a badge is large and above its name."""
_TEAM_BAR: Final = 26


class _Row(NamedTuple):
    team: int | None
    members: Sequence[MemberState]


class MemberGrid:
    def __init__(self) -> None:
        self.scroller = Scroller()

    def draw(
        self,
        ui: Widgets,
        area: Rect,
        room: RoomState,
        own: Collection[str],
        playing: Collection[str],
        opener: Callable[[str], Callable[[], None] | None],
    ) -> float:
        """`opener` gives what choosing a name does. Returns the y below the last row."""
        bar = _TEAM_BAR * bool(room.teams)
        most = int((area.width - bar + _GAP) / (_LEAST_WIDTH + _GAP))
        rows = _rows_of(room, most)
        columns = max(2, *(len(row.members) for row in rows))
        height = (area.height + _GAP) / len(rows) - _GAP
        is_card = height >= _CARD_HEIGHTS[0]
        height = min(height, _CARD_HEIGHTS[1] if is_card else _ROW_HEIGHT)
        height = max(height, _LEAST_HEIGHT)

        def id_of(column: int, index: int) -> str:
            member = rows[index].members[min(column, len(rows[index].members) - 1)]
            return f"{'left' if member in room.departed else 'member'} {member.name}"

        # The slack keeps rounding from pushing the last row out of view.
        slack = area._replace(height=area.height + 0.5)
        shown = list(self.scroller.rows(ui, slack, len(rows), height, _GAP))
        for index, line in shown:
            cells = Rect(line.x + bar, line.y, line.width - bar, height).columns(columns, _GAP)
            for column, (member, rect) in enumerate(zip(rows[index].members, cells, strict=False)):
                control = self.scroller.control(ui, index, rect, partial(id_of, column))
                control.activate = None if member in room.departed else opener(member.name)
                look = _Look.of(member, room, member.name in own, member.name in playing)
                _draw_frame(ui, rect, look, ui.menu.add(control))
                (_draw_card if is_card else _draw_chip)(ui, rect, member, room, look)
        for team, group in groupby(shown, key=lambda pair: rows[pair[0]].team):
            if team is not None:
                _draw_team_bar(ui, [line for _, line in group], team)
        return shown[-1][1].bottom


def _rows_of(room: RoomState, most: int) -> list[_Row]:
    """Each team starts a row. Watchers and those who have left come last."""
    seated = sorted((m for m in room.members if not m.watching), key=lambda m: m.team or 0)
    groups = [(team, list(group)) for team, group in groupby(seated, key=lambda m: m.team)]
    rest = [*(member for member in room.members if member.watching), *room.departed]
    if groups and not room.teams:
        groups[-1][1].extend(rest)
    else:
        groups.append((None, rest))
    return [
        _Row(team, members[first : first + most])
        for team, members in groups
        for first in range(0, len(members), most)
    ]


class _Look(NamedTuple):
    state: str
    state_colour: Colour
    name_colour: Colour
    team: int | None
    awaited: bool
    """Whether the match waits for them."""
    frame_tells: bool = False
    """Whether the frame alone shows the state."""

    @classmethod
    def of(cls, member: MemberState, room: RoomState, own: bool, playing: bool) -> "_Look":
        if member in room.departed:
            return cls(tr_context("has left the room", "left"), palette.WARNING, MUTED, None, False)
        if member.away:
            state = tr("reconnecting"), palette.WARNING
        elif member.ready:
            state = tr("ready"), palette.GOOD
        elif playing:
            state = tr("playing"), palette.ACCENT
        else:
            state = tr("watching") if member.watching else tr("not ready"), MUTED
        awaited = not (member.ready or member.watching or playing)
        frame_tells = not member.away and (member.ready or awaited)
        colour = palette.ACCENT if own else palette.TEXT
        return cls(*state, colour, member.team, awaited, frame_tells)


def _draw_frame(ui: Widgets, rect: Rect, look: _Look, focused: bool) -> None:
    fill = palette.GLASS if look.team is None else (*TEAM_COLOURS[look.team], 0.14)
    if focused:
        ui.canvas.box(rect, palette.RAISED_GLASS, border=palette.ACCENT, thickness=2)
    elif look.awaited:
        ui.canvas.box(rect, None, border=MUTED, thickness=1.5, dashed=True, alpha=0.7)
    else:
        ui.canvas.box(rect, fill)


def _marks(member: MemberState, room: RoomState, brief: bool) -> str:
    marks = [describe_handicap(member.handicap), tr("host") * (member.name == room.host)]
    marks += [
        tr("bot") * member.bot,
        "" if member.team is None or brief else TEAM_NAMES[member.team](),
    ]
    if member.name in room.champions:
        marks.append(tr("won the set"))
    elif not member.watching and (member.wins or not brief):
        marks.append(tr("{count} won", count=member.wins))
    return " · ".join(filter(None, marks))


def _draw_card(ui: Widgets, rect: Rect, member: MemberState, room: RoomState, look: _Look) -> None:
    canvas, name, x, fit = ui.canvas, printable(member.name), rect.centre_x, rect.width - 16
    marks = canvas.wrap(_marks(member, room, brief=False), fit, SMALL)[:2]
    side = min(104, rect.height - 102)
    y = rect.centre_y - (side + 78) / 2 + side
    ui.badge(name, x, y - side / 2, side, 0.75 if look.awaited else 1)
    canvas.text(
        name, x, y + 19, LARGE, look.name_colour, bold=True, align="center", fit=fit, shrink=True
    )
    canvas.text(look.state, x, y + 42, BODY, look.state_colour, bold=True, align="center", fit=fit)
    for number, line in enumerate(marks):
        canvas.text(line, x, y + 62 + 15 * number, SMALL, MUTED, align="center", fit=fit)


def _draw_chip(ui: Widgets, rect: Rect, member: MemberState, room: RoomState, look: _Look) -> None:
    canvas, name, y = ui.canvas, printable(member.name), rect.centre_y
    side = min(36, rect.height - 8)
    ui.badge(name, rect.x + 6 + side / 2, y, side, 0.45 if look.awaited else 1)
    x = rect.x + side + 13
    fit, marks = rect.right - 6 - x, _marks(member, room, brief=True)
    canvas.text(name, x, y - 8, BODY, look.name_colour, bold=True, fit=fit)
    # The frame already shows who is ready, so marks that need the room may take the state's.
    taken, crowded = 0.0, canvas.text_width(f"{look.state} · {marks}", SMALL) > fit
    if not (marks and crowded and look.frame_tells):
        taken = canvas.text(look.state, x, y + 9, SMALL, look.state_colour, fit=fit)
        marks = f" · {marks}" if marks and not crowded else ""
    canvas.text(marks, x + taken, y + 9, SMALL, MUTED, fit=fit - taken)


def _draw_team_bar(ui: Widgets, lines: Sequence[Rect], team: int) -> None:
    bar = Rect(lines[0].x, lines[0].y, _TEAM_BAR - _GAP, lines[-1].bottom - lines[0].y)
    ui.canvas.box(bar, TEAM_COLOURS[team], 8)
    name = TEAM_NAMES[team]().upper()
    fits = ui.canvas.text_width(name, SMALL, True) < bar.height - 4
    ui.canvas.text(
        name if fits else name[:2], bar.centre_x, bar.centre_y, SMALL, palette.GROUND, bold=True,
        align="center", angle=-90,
    )  # fmt: skip
