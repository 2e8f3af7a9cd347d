"""A match as one client sees it: every board, the clock, and the player's own inputs."""

from collections.abc import Callable
from enum import Enum, auto
from itertools import count
from typing import Final

from msgspec.structs import replace

from tetris_client.net import validation
from tetris_client.net.clock import ServerClock
from tetris_client.net.prediction import Prediction
from tetris_core.engine.boss import BossView
from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.targeting import Aim
from tetris_core.engine.view import BoardView
from tetris_core.engine.well import Well
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import MAX_TICKS_AHEAD
from tetris_core.protocol.names import printable
from tetris_core.protocol.progress import Stars
from tetris_core.protocol.rankings import Rated
from tetris_core.protocol.timeline import Timeline

QUIET_SECONDS: Final = 1.5
"""Prediction stops when the server has said nothing for this long."""


class Phase(Enum):
    COUNTDOWN = auto()
    RUNNING = auto()
    PAUSED = auto()
    OVER = auto()


class ClientMatch:
    """Call `update` with the time before reading it. Each action does so for itself."""

    def __init__(
        self, start: events.Start, clock: ServerClock, send: Callable[[requests.Request], None]
    ) -> None:
        validation.check_start(start)
        self.start = start
        self.id = start.match
        self.setup = start.setup
        self.seat = start.seat
        self.names = tuple(printable(name) for name in start.players)
        self.prediction = Prediction(start.setup)
        self.server_clock: events.Clock | None = None
        """The latest that the server has sent."""
        self.eligibility: events.Eligibility | None = None
        """Whether the match counts for this player."""
        self.end: events.End | None = None
        self.saved: events.Saved | None = None
        self.boss: BossView | None = None
        self.rated: Rated | None = None
        self.stars: Stars | None = None
        self.climbs: events.Climbs | None = None
        """The player's earlier ones."""
        self.recorded = True
        """False once the server has said that its disk has failed."""
        self.phase = Phase.COUNTDOWN
        self.time = 0.0
        """The server's time, as of the last `update`."""
        self.heard_at = 0.0
        self.aim: Aim = "random"
        self.next_target: int | None = None
        self._aim_seq = 0
        self._boards: list[BoardView | None] = [None] * start.setup.seats
        self._clock = clock
        self._send = send
        self._seq = count(1)
        self._asked: tuple[int, Timeline] | None = None
        """A pause or resume that has taken effect here and that the server has yet to answer."""

    # What a screen shows

    @property
    def is_alone(self) -> bool:
        """Whether no other person plays in it: a solo game, or a duel of the ladder."""
        return not self.setup.versus or self.start.bot_level > 0

    @property
    def game(self) -> Game | None:
        """The player's own game, as predicted. Do not change it."""
        return self.prediction.game

    @property
    def tick(self) -> int:
        return self.end.result.ticks if self.end else self.prediction.tick

    @property
    def corrections(self) -> int:
        return self.prediction.corrections

    @property
    def timeline(self) -> Timeline | None:
        if self._asked:
            return self._asked[1]
        return self.server_clock.timeline if self.server_clock else None

    @property
    def paused_by(self) -> int | None:
        """The seat that paused it. None if it is not paused, or if a watching host did that."""
        if self.phase is not Phase.PAUSED:
            return None
        return self.seat if self._asked or not self.server_clock else self.server_clock.paused_by

    def confirmed(self, seat: int) -> BoardView | None:
        """A board as the server last sent it."""
        return self._boards[seat]

    def views(self) -> list[BoardView | None]:
        """Every board, with the player's own as predicted."""
        views = list(self._boards)
        if self.seat is not None and self.game and not self.end and (own := views[self.seat]):
            views[self.seat] = BoardView(self.game.well, self.game.status(), own.counts, own.target)
        return views

    def update(self, now: float) -> None:
        self.time = self._clock.read(now)
        timeline = self.timeline
        if self.end:
            self.phase = Phase.OVER
        elif timeline and self._clock.is_measured:  # A resumed match can come before a pong.
            quiet_for = max(0.0, now - self.heard_at - QUIET_SECONDS)
            self.prediction.advance_to(timeline.tick_at(self.time - quiet_for))
            if timeline.paused:
                self.phase = Phase.PAUSED
            else:
                self.phase = Phase.RUNNING if self.time >= timeline.at else Phase.COUNTDOWN

    # What the player does

    def press(self, key: Key, now: float, *, repeat: bool = False) -> bool:
        """Play a keystroke at once, and send it. Returns whether it was sent."""
        self.update(now)
        if self.phase is not Phase.RUNNING or not self.game or self._is_out():
            return False
        if self._awaits_refusal():  # More keys like it would keep the clock from being reset.
            return False
        return self._submit(
            requests.Press(key, next(self._seq), self.tick, self.game.pieces, repeat, self.id)
        )

    def set_speed(self, speed: int, now: float) -> None:
        self.update(now)
        if self.game and self.game.speed != speed and not self.end and not self.setup.versus:
            self._submit(requests.SetSpeed(speed, next(self._seq), self.tick, self.id))

    def set_aim(self, aim: Aim, now: float) -> None:
        self.update(now)
        if not self.end and not self._is_out():
            self.aim, self._aim_seq = aim, next(self._seq)
            self._submit(requests.SetAim(aim, self._aim_seq, self.tick, self.id))

    def follow(self, seat: int | None) -> None:
        """As a spectator, have one board sent at the full rate."""
        self._send(requests.Follow(seat, self.id))

    def pause(self, now: float) -> None:
        self.update(now)
        if self.timeline and self.phase in (Phase.RUNNING, Phase.COUNTDOWN):
            request = requests.Pause(next(self._seq), self.tick, self.id)
            if self._is_sure_to_pause():
                self._asked = request.seq, self.timeline.stopped_on(self.tick)
            self._send(request)
            self.update(now)

    def resume(self, now: float) -> None:
        self.update(now)
        timeline = self.timeline
        if self.phase is Phase.PAUSED and timeline and timeline.until is not None:
            request = requests.Resume(next(self._seq), self.time, self.id)
            if not self.setup.versus:
                at = max(self.time, timeline.time_of(timeline.until))
                self._asked = request.seq, Timeline(timeline.until, at)
            self._send(request)
            self.update(now)

    def _is_sure_to_pause(self) -> bool:
        """In a crowd, a party mode or from a spectator, the server takes only the host's pause."""
        has_one_left = self.server_clock is not None and self.server_clock.pauses_left != 0
        is_few = self.setup.seats <= 2 and not self.setup.party
        return has_one_left and self.seat is not None and is_few

    def _awaits_refusal(self) -> bool:
        """Whether an input is on its way with a stamp too far ahead, as after a server's stall."""
        open_tick = self.timeline.tick_at(self.time) if self.timeline else 0
        return self.prediction.last_stamp > open_tick + MAX_TICKS_AHEAD

    def _is_out(self) -> bool:
        own = None if self.seat is None else self._boards[self.seat]
        return own is None or own.status.outcome is not None

    def _submit(self, message: requests.Input) -> bool:
        if sending := self.prediction.apply(message):
            self._send(message)
        return sending

    # What the server says

    def on_renamed(self, renamed: events.Renamed) -> None:
        players = list(self.start.players)
        players[renamed.seat] = renamed.name
        self.start = replace(self.start, players=tuple(players))
        self.names = tuple(printable(name) for name in players)

    def on_seated(self, seated: events.Seated) -> None:
        start, self.setup = self.start, self.setup.with_latecomer(seated.team)
        badges = (*(start.badges or [""] * len(start.players)), seated.badge)
        players = (*start.players, seated.name)
        self.start = replace(start, setup=self.setup, players=players, badges=badges)
        self.names += (printable(seated.name),)
        self._boards.append(None)

    def on_clock(self, clock: events.Clock) -> None:
        if (clock.paused_by or 0) >= self.setup.seats:
            raise ValueError("no such seat")
        self.server_clock = clock
        if self._asked and clock.ack >= self._asked[0]:
            self._asked = None

    def on_snapshot(self, snapshot: events.Snapshot) -> None:
        validation.check_snapshot(snapshot, self.setup.seats)
        before = self._boards[snapshot.seat]
        if snapshot.well is not None:
            well = Well.parse(snapshot.well)
        elif before:
            well = before.well
        else:
            raise ValueError("a board came without its well")
        self._boards[snapshot.seat] = BoardView(
            well, snapshot.status, snapshot.counts, snapshot.target
        )
        if snapshot.private and snapshot.seat == self.seat:
            self.prediction.confirm(well, snapshot.status, snapshot.private, snapshot.ack)
            self.next_target = snapshot.next_target
            if snapshot.ack >= self._aim_seq:
                self.aim = snapshot.aim
        if snapshot.early is not None:
            self._clock.on_early(snapshot.early)

    def on_refusal(self, seq: int, code: str) -> None:
        if self._asked and self._asked[0] == seq:
            self._asked = None
        self.prediction.withdraw(seq)
        if code == ErrorCode.TOO_EARLY:
            self._clock.reset()
            self.prediction.rewind()
