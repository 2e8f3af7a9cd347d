"""The dialog for one player: muting them, and for the host their team, handicap and removal."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import FIGURE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.player.profile import open_profile
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.modes import mode_named
from tetris_core.engine.setup import MIN_GRAVITY_PERCENT, NO_HANDICAP, Handicap
from tetris_core.protocol import events, requests
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words.rooms import TEAM_NAMES, describe_speed

_PERCENTS: Final = (0, 25, 50, 75, 100, 125, 150, 200, 300, 400)
_GRAVITIES: Final = (MIN_GRAVITY_PERCENT, 25, 50, 75, 100)
_SPEEDS: Final = (None, *range(MIN_SPEED, MAX_SPEED + 1))


class MemberScreen(Screen):
    is_dialog = True

    def __init__(self, client: Client, name: str) -> None:
        super().__init__(client.app)
        self._client = client
        self._name = name

    def _member(self) -> events.MemberState | None:
        room = self._client.session.room
        return next((m for m in room.members if m.name == self._name), None) if room else None

    def update(self, now: float) -> None:
        if self._member() is None:
            self.back()

    def draw(self, ui: Widgets) -> None:
        client, room, member = self._client, self._client.session.room, self._member()
        if not room or not member:
            return
        if client.rooms.is_host:
            self._draw_for_host(ui, room, member)
            return
        area = ui.dialog(480, 204)
        ui.player(printable(member.name), area.x, area.y + 16, FIGURE, fit=area.width)
        self._draw_mute(ui, Rect(area.x, area.y + 50, area.width, 44))
        ui.button(area.foot(44), tr("Done"), self.back, "Esc", id="done")

    def _draw_mute(self, ui: Widgets, row: Rect) -> None:
        session = self._client.session

        def mute(muted: bool) -> None:
            session.send(requests.Mute(self._name, muted))

        choose = mute if self._name != session.name else None
        ui.switch(row, tr("Hide their chat"), self._name in session.muted, choose, id="mute")

    def _draw_for_host(
        self, ui: Widgets, room: events.RoomState, member: events.MemberState
    ) -> None:
        client = self._client
        name, send = member.name, client.rooms.send_host_command
        has_handicaps = not mode_named(room.mode).party
        area = ui.dialog(480, 202 + 270 * has_handicaps + 54 * (member.team is not None))
        ui.player(printable(name), area.x, area.y + 16, FIGURE, fit=area.width)
        rows = area._replace(y=area.y + 50).rows(44)
        if member.team is not None:
            ui.choice(
                next(rows), tr("Team"), range(room.teams), member.team,
                lambda team: send(requests.Assign(name, team)), lambda team: TEAM_NAMES[team](),
                id="team",
            )  # fmt: skip
        if has_handicaps:
            self._draw_handicap(ui, rows, member.handicap or NO_HANDICAP)
        self._draw_mute(ui, next(rows))
        done, remove = area.foot(44).columns(2)
        ui.button(done, tr("Done"), self.back, "Esc", id="done")
        if name != room.host:
            ui.button(
                remove, tr("Remove from room"), lambda: send(requests.Remove(name)), id="remove"
            )
        else:
            ui.button(remove, tr("About you"), self._open_profile, "U", id="profile")

    def _draw_handicap(self, ui: Widgets, rows: Iterator[Rect], handicap: Handicap) -> None:
        def change(**fields: int | None) -> None:
            command = requests.Assign(self._name, handicap=replace(handicap, **fields))
            self._client.rooms.send_host_command(command)

        ui.choice(
            next(rows), tr("Garbage sent"), _PERCENTS, handicap.sent, lambda n: change(sent=n),
            _describe_percent, id="sent",
        )  # fmt: skip
        ui.choice(
            next(rows), tr("Garbage received"), _PERCENTS, handicap.received,
            lambda n: change(received=n), _describe_percent, id="received",
        )  # fmt: skip
        ui.choice(
            next(rows), tr("Starting speed"), _SPEEDS, handicap.speed, lambda n: change(speed=n),
            lambda speed: describe_speed(speed) if speed else tr("The room's"), id="speed",
        )  # fmt: skip
        ui.choice(
            next(rows), tr("Gravity"), _GRAVITIES, handicap.gravity, lambda n: change(gravity=n),
            _describe_percent, id="gravity",
        )  # fmt: skip
        ui.paragraph(
            tr("Everyone sees a handicap, and a match with one is not rated."), next(rows), SMALL
        )

    def _open_profile(self) -> None:
        self.back()
        open_profile(self._client)


def _describe_percent(percent: int) -> str:
    return tr("{count}%", count=percent)
