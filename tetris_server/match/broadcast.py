"""Getting a match's boards to everyone who sees it.

Each board's public snapshot is encoded once, and all viewers get the same run of them, with a well
only when it has changed. A viewer who has just come, or whose connection is behind, is out of step:
they get nothing until it has drained, and then the newest state of every board in full.
"""

from dataclasses import dataclass
from typing import Final

from tetris_core.engine.seat import Seat
from tetris_core.engine.well import Well
from tetris_core.protocol.events import Snapshot
from tetris_core.protocol.framing import Encoded
from tetris_server.match.referee import Referee
from tetris_server.players.player import Player

SNAPSHOTS_PER_SECOND: Final = 30
PUBLIC_SNAPSHOTS_PER_SECOND: Final = 90
"""For all of a match's boards together, so that other players' boards slow down in a large room."""

_FULL_RATE_BOARDS: Final = PUBLIC_SNAPSHOTS_PER_SECOND // SNAPSHOTS_PER_SECOND
_LAST_FEW: Final = 4
"""So many boards all go at the full rate, which is a little over that limit."""
_JITTER: Final = 0.004
"""A round may come this early, since the ticker is never exactly on time."""


@dataclass(slots=True)
class _Published:
    """What viewers were last told of a board."""

    revision: tuple[int, int] | None = None
    well: Well | None = None
    next_at: float = 0.0


@dataclass(slots=True)
class _Viewer:
    seat: int | None
    own: _Published
    in_step: bool = False


class Broadcast:
    def __init__(self, referee: Referee, now: float) -> None:
        self._referee = referee
        self._seats = referee.match.seats
        # Staggered, so that a large room's boards do not all fall due at once.
        self._public = [
            _Published(next_at=now + seat.number / PUBLIC_SNAPSHOTS_PER_SECOND)
            for seat in self._seats
        ]
        self._viewers: dict[Player, _Viewer] = {}
        self._whole: dict[int, tuple[int, Encoded]] = {}
        """By seat: a revision, and its snapshot with the well, for viewers who are out of step."""
        self.next_at = now
        """No round goes out before this time."""

    def add(self, player: Player, seat: int | None) -> None:
        self._viewers[player] = _Viewer(seat, _Published())

    def remove(self, player: Player) -> None:
        self._viewers.pop(player, None)

    def send(self, now: float, *, final: bool = False) -> bool:
        """Send what is new, if it is time. Returns whether anything is still waiting to go."""
        if now < self.next_at - _JITTER and not final:
            return True
        public, waiting = self._publish(now, final)
        sent = False
        for player, viewer in list(self._viewers.items()):
            if player.transport.backlog and not final:
                viewer.in_step, waiting = False, True
                continue
            frames = [] if viewer.seat is None else self._own(self._seats[viewer.seat], viewer.own)
            if player.all_boards and viewer.in_step:
                frames += [frame for seat, frame in public if seat != viewer.seat]
            elif player.all_boards:
                frames += self._catch_up(viewer)
            if frames:
                player.send_encoded(*frames)
                sent = True
        if sent:
            self.next_at = max(now, self.next_at) + 1 / SNAPSHOTS_PER_SECOND
        return waiting

    def _publish(self, now: float, final: bool) -> tuple[list[tuple[int, Encoded]], bool]:
        audience = [viewer.seat for player, viewer in self._viewers.items() if player.all_boards]
        if not audience or (len(self._seats) == 1 and audience == [0]):
            return [], False
        living = sum(seat.out_at is None for seat in self._seats)
        shared_by = min(living, _FULL_RATE_BOARDS) if living <= _LAST_FEW else living
        frames, waiting = [], False
        for seat, published in zip(self._seats, self._public, strict=True):
            if published.revision == (seat.revision, 0):
                continue
            if now < published.next_at and not final:
                waiting = True
                continue
            frames.append((seat.number, _public_frame(seat, _new_well(seat, published))))
            published.revision = (seat.revision, 0)
            published.next_at = now + shared_by / PUBLIC_SNAPSHOTS_PER_SECOND - _JITTER
        return frames, waiting

    def _catch_up(self, viewer: _Viewer) -> list[Encoded]:
        viewer.in_step = True
        frames = []
        for seat, published in zip(self._seats, self._public, strict=True):
            if seat.number != viewer.seat:
                whole = self._whole.get(seat.number)
                if whole is None or whole[0] != seat.revision:
                    whole = seat.revision, _public_frame(seat, seat.game.well.stack)
                    self._whole[seat.number] = whole
                frames.append(whole[1])
                if published.well is not seat.game.well:
                    published.well = None  # Viewers now differ, so the next one goes in full.
        return frames

    def _own(self, seat: Seat, published: _Published) -> list[Encoded]:
        state = self._referee.input_states[seat.number]
        if published.revision == (seat.revision, state.ack):
            return []
        published.revision = (seat.revision, state.ack)
        early, state.early = state.early, None
        snapshot = Snapshot(
            seat.number,
            seat.game.status(),
            seat.stats.counts(),
            seat.last_target,
            _new_well(seat, published),
            seat.game.private(),
            state.ack,
            early,
            seat.aim,
            self._referee.match.target_of(seat.number) if len(self._seats) > 2 else None,
            _knocked_out_by(seat),
        )
        return [Encoded(snapshot)]


def _new_well(seat: Seat, published: _Published) -> tuple[str, ...] | None:
    if published.well == seat.game.well:
        return None
    published.well = seat.game.well
    return seat.game.well.stack


def _public_frame(seat: Seat, well: tuple[str, ...] | None) -> Encoded:
    status, counts = seat.game.status(), seat.stats.counts()
    return Encoded(
        Snapshot(
            seat.number,
            status,
            counts,
            seat.last_target,
            well,
            knocked_out_by=_knocked_out_by(seat),
        )
    )


def _knocked_out_by(seat: Seat) -> int | None:
    return seat.last_attacker if seat.game.outcome == "topped_out" else None
