"""Pausing a live match: who here may, when it happens by itself, and what shows meanwhile."""

import math
from collections.abc import Iterable

from tetris_client.controls.key_labels import key_label
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.net.session import Session
from tetris_client.settings import palette
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, HEADLINE, Canvas, Rect
from tetris_client.ui.screens.match.local_seats import LocalSeats
from tetris_core.protocol.names import printable
from tetris_core.translation import tr, tr_context
from tetris_core.words.matches import (
    ONLY_HOST_PAUSES,
    PAUSED_BY_HOST,
    PAUSED_BY_ORGANISER,
    PAUSES_ARE_OFF,
    SECONDS_LEFT,
)

_PANEL_WIDTH = 288


class Pauses:
    """What to offer the players here. The server has the last word, and counts the pauses."""

    def __init__(self, client: Client, seats: LocalSeats, match: ClientMatch) -> None:
        self._client, self._app, self._seats, self._match = client, client.app, seats, match

    @property
    def offered(self) -> bool:
        return _may_pause(*self._pauser)

    @property
    def can_resume(self) -> bool:
        return _may_resume(*self._pauser)

    @property
    def hides_boards(self) -> bool:
        """A pause must give no time to plan, unless the server says that the game is unranked."""
        eligibility = self._match.eligibility
        return self._match.phase is Phase.PAUSED and (eligibility is None or eligibility.ranked)

    @property
    def _pauser(self) -> tuple[Session, ClientMatch]:
        """Of the players here, one who can pause or resume now. Failing that, the first."""
        first = self._client.session, self._match
        here = [first, *((seat.player.session, seat.match) for seat in self._seats)]
        may = _may_resume if self._match.phase is Phase.PAUSED else _has_pause_left
        return next((each for each in here if may(*each)), first)

    def _is_running(self) -> bool:
        self._match.update(self._app.now)
        return self._match.phase in (Phase.COUNTDOWN, Phase.RUNNING)

    def toggle(self) -> None:
        running, (session, match) = self._is_running(), self._pauser
        if not running:
            match.resume(self._app.now)
        elif _may_pause(session, match):
            match.pause(self._app.now)
        elif session.room and session.room.pauses:
            self._app.toast(ONLY_HOST_PAUSES())
        elif session.room:
            self._app.toast(PAUSES_ARE_OFF())

    def on_focus_lost(self) -> None:
        """A timed game goes on, because a pause would cost it its ranking."""
        match = self._match
        if match.is_alone and not match.setup.game_mode.timed and self._is_running():
            self.toggle()

    def on_unplugged(self, pad: int) -> None:
        room, seats = self._client.session.room, self._seats.numbers
        if room is None or self._match.start.in_room:
            self.on_focus_lost()
            return
        bots = {member.name for member in room.members if member.bot}
        players = enumerate(self._match.start.players)
        all_here = all(seat in seats or name in bots for seat, name in players)
        if all_here and self._client.local_players.with_pad(pad) and self._is_running():
            self.toggle()

    def draw(self, canvas: Canvas, wells: Iterable[Rect], at: Rect, key: str) -> None:
        """The words go in the middle of `at`, if that is the one well here. `key` resumes."""
        lines = self._describe()
        if key and self.can_resume:
            lines.append(tr("{key} to resume", key=key_label(key)))
        canvas.new_layer()
        for well in wells:
            canvas.box(well.inset(2), palette.WELL, 6, alpha=0.78)
        y = at.centre_y - 50
        if len(self._seats.numbers) != 1:
            at = canvas.centred(_PANEL_WIDTH, y - 36, 72 + 26 * len(lines))
            canvas.box(at.inset(12, 0), palette.RAISED, border=palette.LINE)
        x, fit = at.centre_x, at.width - 36
        canvas.text(tr("PAUSED"), x, y, HEADLINE, bold=True, align="center", fit=fit, shrink=True)
        for number, line in enumerate(lines):
            canvas.text(line, x, y + 40 + 26 * number, BODY, align="center", fit=fit)

    def _describe(self) -> list[str]:
        (session, match), lines = self._pauser, []
        clock = match.server_clock
        if clock and not match.is_alone:
            if match.paused_by is not None:
                lines.append(
                    tr_context("who paused", "by {name}", name=match.names[match.paused_by])
                )
            elif clock.paused_by_organiser:
                lines.append(PAUSED_BY_ORGANISER())
            elif clock.paused_by_host and session.room:
                lines.append(PAUSED_BY_HOST(name=printable(session.room.host)))
            if clock.resumes_at:
                seconds = max(0, math.ceil(clock.resumes_at - match.time))
                lines.append(SECONDS_LEFT(seconds=seconds))
        return lines


def _may_pause(session: Session, match: ClientMatch) -> bool:
    room = session.room
    if room is None or match.start.in_room:
        return match.seat is not None
    in_duel = match.setup.seats == 2 and match.seat is not None and not match.setup.party
    return room.pauses and (in_duel or room.host == session.name)


def _has_pause_left(session: Session, match: ClientMatch) -> bool:
    spent = match.server_clock is not None and match.server_clock.pauses_left == 0
    return _may_pause(session, match) and not spent


def _may_resume(session: Session, match: ClientMatch) -> bool:
    if match.server_clock and match.server_clock.paused_by_host:
        return session.room is not None and session.room.host == session.name
    return match.seat is not None and match.paused_by == match.seat
