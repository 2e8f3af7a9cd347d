"""Getting a match's boards to everyone who sees it.

Each board's public snapshot is encoded once, and all viewers get the same run of them, with a well
only when it has changed. A viewer who has just come, or whose connection is behind, is out of step:
they get nothing until it has drained, and then the newest state of every board in full.

In a large match that run is slow, so each player is also sent the few boards that matter to them
at the full rate: their target's, and their attackers'. A party mode has no such boards. A spectator
can follow any one.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final

from tetris_core.engine.seat import Seat
from tetris_core.engine.setup import MAX_SEATS
from tetris_core.engine.state import Status
from tetris_core.engine.stats import Counts
from tetris_core.engine.well import Well
from tetris_core.protocol.events import BossState, Snapshot
from tetris_core.protocol.framing import Encoded, encode
from tetris_server.match.referee import Referee
from tetris_server.players.recipient import Recipient, Ticket

SNAPSHOTS_PER_SECOND: Final = 30
PUBLIC_SNAPSHOTS_PER_SECOND: Final = 90
"""For all of a match's boards together, so that other players' boards slow down in a large room."""
MAX_ATTACKERS: Final = 8
"""A player is sent at most so many of their attackers' boards at the full rate."""

_FULL_RATE_BOARDS: Final = PUBLIC_SNAPSHOTS_PER_SECOND // SNAPSHOTS_PER_SECOND
_LAST_FEW: Final = 4
"""So many boards all go at the full rate, which is a little over that limit."""
_BOSS_SECONDS: Final = 0.2
_JITTER: Final = 0.004
"""A round may come this early, since the ticker is never exactly on time."""


@dataclass(slots=True)
class _Published:
    """What viewers were last told of a board."""

    revision: int | None = None
    well: Well | None = None
    next_at: float = 0.0


@dataclass(slots=True)
class _Viewer:
    recipient: Recipient
    seat: Seat | None
    own: _Published = field(default_factory=_Published)
    ack: int = 0
    target: int | None = None
    """As they were last told, like `own` and `ack`."""
    rivals: dict[int, int] = field(default_factory=dict)
    """The revisions that they have of the boards that they get at the full rate."""
    followed: int | None = None
    boss: Encoded | None = None
    """As they were last told."""
    in_step: bool = False


class Broadcast:
    def __init__(self, referee: Referee, now: float) -> None:
        self._referee = referee
        self._public: list[tuple[Seat, _Published]] = []
        self.add_seats(now)
        self._is_party = referee.match.setup.party is not None
        self._boss: Encoded | None = None
        self._boss_published = _Published()
        self._viewers: dict[Ticket, _Viewer] = {}
        self._onlookers: set[Ticket] = set()
        """The viewers who want a board that is not their own."""
        self._whole: dict[int, tuple[int, Encoded]] = {}
        """By seat: a revision, and its snapshot with the well, for viewers who may lack that."""
        self._figures: dict[Seat, tuple[Status, Counts]] = {}
        """This round's figures, since most go into both a public snapshot and a player's own."""
        self.next_at = now
        """No round goes out before this time."""

    def add_seats(self, now: float) -> None:
        """Take in those that the match has gained."""
        self._seats = self._referee.match.seats
        self._living = len(self._seats)
        # Staggered, so that a large room's boards do not all fall due at once.
        self._public += [
            (seat, _Published(next_at=now + later / PUBLIC_SNAPSHOTS_PER_SECOND))
            for later, seat in enumerate(self._seats[len(self._public) :])
        ]

    def follow(self, ticket: Ticket, seat: int | None) -> None:
        if (viewer := self._viewers.get(ticket)) and not viewer.seat:
            viewer.followed = seat if seat is not None and seat < len(self._seats) else None

    def add(self, ticket: Ticket, recipient: Recipient, seat: int | None) -> None:
        self._viewers[ticket] = _Viewer(recipient, None if seat is None else self._seats[seat])
        self._onlookers.discard(ticket)
        if recipient.all_boards and (seat is None or self._referee.match.setup.versus):
            self._onlookers.add(ticket)

    def remove(self, ticket: Ticket) -> None:
        self._viewers.pop(ticket, None)
        self._onlookers.discard(ticket)

    def send(self, now: float, *, final: bool = False) -> bool:
        """Send what is new, if it is time. Returns whether anything is still waiting to go."""
        if now < self.next_at and not final:
            return True
        self._figures.clear()
        attackers = self._review_crowd() if self._has_targets else None
        public, waiting = self._publish(now, final) if self._onlookers else ({}, False)
        waiting |= self._publish_boss(now, final)
        sent = False
        for viewer in list(self._viewers.values()):
            recipient = viewer.recipient
            if recipient.transport.backlog and not final:
                viewer.in_step, waiting = False, True
                continue
            own, encoding, data = viewer.seat, recipient.encoding, b""
            if own and (snapshot := self._own(own, viewer)):
                data = encode(snapshot, encoding)
            if recipient.all_boards:
                boards = public if viewer.in_step else self._catch_up(viewer)
                if own and attackers is not None:
                    boards = self._rivals(viewer, attackers.get(own.number, [])) | boards
                elif viewer.followed is not None:
                    boards = self._changed(viewer, [viewer.followed]) | boards
                for seat, frame in boards.items():
                    if seat is not own:
                        data += frame[encoding]
            if self._boss is not None and viewer.boss is not self._boss:
                viewer.boss, data = self._boss, data + self._boss[encoding]
            if data:
                recipient.transport.send(data)
                sent = True
        if sent:
            self.next_at = max(now - _JITTER, self.next_at) + 1 / SNAPSHOTS_PER_SECOND
        return waiting

    @property
    def _has_targets(self) -> bool:
        return len(self._seats) > 2 and not self._is_party

    def _publish_boss(self, now: float, final: bool) -> bool:
        """Returns whether a change is still waiting to go."""
        boss, published = self._referee.match.boss, self._boss_published
        if not boss or boss.revision == published.revision:
            return False
        if now < published.next_at and not final:
            return True
        self._boss = Encoded(BossState(boss.view()))
        published.revision, published.next_at = boss.revision, now + _BOSS_SECONDS
        return False

    def _review_crowd(self) -> dict[int | None, list[int]] | None:
        """See to it that players hear of a new target. Returns each seat's attackers, if needed."""
        living = [seat for seat in self._seats if seat.out_at is None]
        knockout, self._living = len(living) != self._living, len(living)
        for viewer in self._viewers.values():
            # Nothing else can change a target without a change to the player's own board.
            seat = viewer.seat
            may_change = seat and seat.out_at is None and (knockout or seat.aim == "weakest")
            if seat and may_change and viewer.target != self._referee.match.target_of(seat.number):
                viewer.own.revision = None
        if len(living) <= _LAST_FEW:
            return None
        attackers: dict[int | None, list[int]] = {}
        for seat in living:
            attackers.setdefault(seat.last_target, []).append(seat.number)
        return attackers

    def _publish(self, now: float, final: bool) -> tuple[dict[Seat, Encoded], bool]:
        living = self._living
        shared_by = _FULL_RATE_BOARDS if living == _LAST_FEW else living
        frames, waiting = {}, False
        for seat, published in self._public:
            if published.revision == seat.revision:
                continue
            if now < published.next_at and not final:
                waiting = True
                continue
            frames[seat] = self._public_frame(seat, _new_well(seat, published))
            published.revision = seat.revision
            published.next_at = now + shared_by / PUBLIC_SNAPSHOTS_PER_SECOND - _JITTER
        return frames, waiting

    def _catch_up(self, viewer: _Viewer) -> dict[Seat, Encoded]:
        viewer.in_step = True
        return {seat: self._in_full(seat) for seat in self._seats if seat is not viewer.seat}

    def _rivals(self, viewer: _Viewer, attackers: list[int]) -> dict[Seat, Encoded]:
        """The boards of a player's target and attackers, where they have changed."""
        if not viewer.seat or viewer.seat.out_at is not None:
            return {}
        return self._changed(viewer, [viewer.target, *attackers[:MAX_ATTACKERS]])

    def _changed(self, viewer: _Viewer, numbers: list[int | None]) -> dict[Seat, Encoded]:
        seats = [self._seats[number] for number in numbers if number is not None]
        had, viewer.rivals = viewer.rivals, {seat.number: seat.revision for seat in seats}
        return {it: self._in_full(it) for it in seats if had.get(it.number) != it.revision}

    def _in_full(self, seat: Seat) -> Encoded:
        whole = self._whole.get(seat.number)
        if whole is None or whole[0] != seat.revision:
            whole = seat.revision, self._public_frame(seat, seat.game.well.stack)
            self._whole[seat.number] = whole
        _, published = self._public[seat.number]
        if published.well is not seat.game.well:
            published.well = None  # Viewers now differ, so the next one goes in full.
        return whole[1]

    def _own(self, seat: Seat, viewer: _Viewer) -> Snapshot | None:
        state = self._referee.input_states[seat.number]
        if viewer.own.revision == seat.revision and viewer.ack == state.ack:
            return None
        viewer.own.revision, viewer.ack = seat.revision, state.ack
        if self._has_targets:
            viewer.target = self._referee.match.target_of(seat.number)
        early, state.early = state.early, None
        status, counts = self._figures.get(seat) or self._take_figures(seat)
        return Snapshot(
            seat.number,
            status,
            counts,
            seat.last_target,
            _new_well(seat, viewer.own),
            seat.game.private(),
            state.ack,
            early,
            seat.aim,
            viewer.target,
            seat.last_attacker if status.outcome == "topped_out" else None,
        )

    def _public_frame(self, seat: Seat, well: tuple[str, ...] | None) -> Encoded:
        status, counts = self._figures.get(seat) or self._take_figures(seat)
        by = seat.last_attacker if status.outcome == "topped_out" else None
        return Encoded(
            Snapshot(seat.number, status, counts, seat.last_target, well, knocked_out_by=by)
        )

    def _take_figures(self, seat: Seat) -> tuple[Status, Counts]:
        figures = self._figures[seat] = seat.game.status(), seat.stats.counts()
        return figures


def _new_well(seat: Seat, published: _Published) -> tuple[str, ...] | None:
    well = seat.game.well
    if published.well is well or published.well == well:
        return None
    published.well = well
    return _stack(well)


@lru_cache(maxsize=MAX_SEATS)
def _stack(well: Well) -> tuple[str, ...]:
    """A new well goes into both its public snapshot and its player's own."""
    return well.stack
