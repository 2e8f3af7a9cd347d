"""Time and fairness in one match.

The server's clock decides the tick. A client stamps each input with the tick that it was meant
for and sends it a little early; the referee holds it until that tick closes. A late input takes
the next tick, and one seat's inputs never overtake each other. A pause stops the timeline, and the
engine never hears of it. Time in which the clock stands still is not time to play in, so the keys
that arrive in it lock one piece at most.

No I/O happens here: inputs and the time come in, and the recording moves on.
"""

import heapq
import math
from dataclasses import dataclass
from itertools import count
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.engine.match import ForfeitReason, Match
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Clock
from tetris_core.protocol.limits import MAX_TICKS_AHEAD, VERSUS_COUNTDOWN
from tetris_core.protocol.requests import Input, Pause, Press, Resume, SetSpeed
from tetris_core.protocol.timeline import Timeline
from tetris_core.replay import records
from tetris_core.replay.recording import Recording
from tetris_core.translation import phrase, plural_phrase
from tetris_server.match.pause import Held, PausedByPlayer, PauseState, Running, Waiting
from tetris_server.players.refusal import Refusal

VERSUS_PAUSES: Final = 2
VERSUS_PAUSE_SECONDS: Final = 30.0
MAX_QUEUED: Final = 600
IN_FLIGHT_SECONDS: Final = 1.0
"""A key that arrives this soon after the clock stopped may have been pressed before it did."""
EARLY_SECONDS: Final = 0.2
"""A client runs ahead of the server, so its first stamped keys come up to this much early."""

_MOVES: Final = frozenset({"left", "right", "down", "left_wall", "right_wall", "floor"})
"""The only keys that repeat. A repeat is not counted as a press."""
_MAX_LEAD: Final = MAX_TICKS_AHEAD / TICKS_PER_SECOND
_NOT_PAUSED: Final = phrase("not_paused", "The match is not paused.")


@dataclass(slots=True)
class InputState:
    """What the referee keeps about one seat's inputs."""

    pauses_left: int | None
    queued: int = 0
    last_tick: int = 0
    ack: int = 0
    clock_ack: int = 0
    early: int | None = None
    pressed: bool = False
    free_piece: tuple[int, int] | None = None
    """The latest standstill in which keys came, and the one piece that they may play."""

    def may_play(self, piece: int, standstill: int) -> bool:
        if self.free_piece is None or self.free_piece[0] != standstill:
            self.free_piece = standstill, piece
        return self.free_piece[1] == piece


class _Queued(Struct, order=True, gc=False):
    tick: int
    order: int
    seat: int
    message: Input
    standstill: int | None
    """The tick on which the clock stood still when it arrived, if it did."""


class Referee:
    def __init__(
        self,
        header: records.Header,
        now: float,
        countdown: float,
        *,
        pauses: bool = True,
        free_pauses: bool = False,
    ) -> None:
        self.recording = Recording(header)
        self.match: Match = self.recording.match
        self._versus = header.setup.versus
        self._countdown = countdown
        self.timeline = Timeline(0, now + self._countdown)
        self._pauses_each = None
        if self._versus and not free_pauses:
            self._pauses_each = VERSUS_PAUSES if pauses else 0
        self.input_states = [InputState(self._pauses_each) for _ in header.players]
        self._host = InputState(self._pauses_each)
        """For a host who only watches, whose seat is None."""
        self.was_paused = False
        self.clock_revision = 0
        """Grows whenever `clock` has something new to say."""
        self.due = now
        """Before this time `run` has nothing to do, and nothing has changed that must be sent."""
        self._queue: list[_Queued] = []
        self._arrivals = count()
        self._pause: PauseState = Running()
        self._ran_until = -math.inf
        """When the clock last ran, before it was last resumed."""

    def clock(self, seat: int | None) -> Clock:
        state = self._state_of(seat)
        return Clock(
            self.timeline,
            self._countdown,
            None if isinstance(self._pause, Running) else self._pause.by,
            self._pause.ends_at if isinstance(self._pause, PausedByPlayer) else None,
            state.pauses_left,
            state.clock_ack,
            isinstance(self._pause, PausedByPlayer) and self._pause.by is None,
            isinstance(self._pause, Held),
        )

    def idle_seats(self) -> frozenset[int]:
        """The seats whose game is over, and in which no key was ever pressed."""
        seats = zip(self.match.seats, self.input_states, strict=True)
        return frozenset(s.number for s, state in seats if not state.pressed and s.game.over)

    def submit(self, seat: int, message: Input, now: float) -> None:
        if self._versus and isinstance(message, SetSpeed):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("speed_set_by_host", "In a room, the host sets the speed before the match."),
            )
        state, timeline, stamp = self.input_states[seat], self.timeline, message.tick
        if state.queued >= MAX_QUEUED:
            raise Refusal(
                ErrorCode.TOO_FAST,
                phrase("too_many_inputs_waiting", "Too many inputs are waiting for their tick."),
            )
        open_tick = timeline.tick_at(now)
        if (tick := self._stamp(stamp, open_tick)) < state.last_tick:
            tick = state.last_tick
        standstill = None
        if timeline.until is not None or now < timeline.at:
            standstill = self._standstill(now, stamped=stamp is not None)
        elif stamp is not None and (state.early is None or stamp - open_tick < state.early):
            state.early = stamp - open_tick
        state.last_tick = tick
        state.queued += 1
        heapq.heappush(self._queue, _Queued(tick, next(self._arrivals), seat, message, standstill))
        if (due := timeline.time_of(tick + 1)) < self.due:
            self.due = due

    def pause(self, seat: int | None, message: Pause, now: float) -> None:
        state = self._state_of(seat)
        if self._pauses_each == 0:
            raise Refusal(
                ErrorCode.NO_PAUSES_LEFT, phrase("pauses_off", "The host has turned pauses off.")
            )
        if self.timeline.paused:
            raise Refusal(
                ErrorCode.ALREADY_PAUSED, phrase("paused_already", "The match is paused already.")
            )
        if state.pauses_left == 0:
            raise Refusal(
                ErrorCode.NO_PAUSES_LEFT,
                plural_phrase(
                    "no_pauses_left",
                    "You have used your {count} pause.",
                    "You have used your {count} pauses.",
                    VERSUS_PAUSES,
                ),
            )
        tick = self._stamp(message.tick, self.timeline.tick_at(now))
        if state.pauses_left is not None:
            state.pauses_left -= 1
        state.clock_ack = message.seq
        ends_at = None if self._pauses_each is None else now + VERSUS_PAUSE_SECONDS
        self._stop_clock(PausedByPlayer(seat, ends_at), tick, now)

    def resume(self, seat: int | None, message: Resume, now: float) -> None:
        if isinstance(self._pause, Running) or self.timeline.until is None:
            raise Refusal(ErrorCode.NOT_PAUSED, _NOT_PAUSED)
        if isinstance(self._pause, Held):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("paused_by_organiser", "The organiser has paused the match."),
            )
        if seat != self._pause.by:
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("paused_by_another", "Only the player who paused can resume."),
            )
        self._state_of(seat).clock_ack = message.seq
        stops_at = self.timeline.time_of(self.timeline.until)
        if self._versus:
            # Not before the pause has begun, or the others' boards would jump forward to it.
            stopped = self.timeline.tick_at(now) == self.timeline.until
            self._pause = PausedByPlayer(seat, now if stopped else stops_at)
            self.run(now)
            self.due = now
        else:
            if stops_at <= now + _MAX_LEAD:  # Or the first countdown has yet to run out.
                self._countdown = 0.0
            self._resume(max(stops_at, min(max(now, message.at or now), now + _MAX_LEAD)), now)

    def wait_for(self, seat: int, now: float) -> None:
        """Pause while a player's connection is down. Their own pause of a solo game just stays."""
        if isinstance(self._pause, Running):
            self._stop_clock(Waiting(seat), self.timeline.tick_at(now), now)
        elif self._versus and not isinstance(self._pause, Held):
            self._pause = Waiting(seat)

    def stop_waiting(self, now: float) -> None:
        if isinstance(self._pause, Waiting):
            self._pause, self.due = PausedByPlayer(self._pause.by, now), now

    def hold(self, now: float) -> None:
        """Pause for the organiser, in place of any other pause."""
        if isinstance(self._pause, Running):
            self._stop_clock(Held(), self.timeline.tick_at(now), now)
        else:
            self._pause = Held()
            self._retime(self.timeline, now)

    def release(self, now: float) -> None:
        """End any pause, for the organiser."""
        if isinstance(self._pause, Running):
            raise Refusal(ErrorCode.NOT_PAUSED, _NOT_PAUSED)
        self._pause, self.due = PausedByPlayer(self._pause.by, now), now

    def renumber(self, seat: int) -> None:
        """The seat has a new connection, whose `seq` starts again."""
        state = self.input_states[seat]
        state.ack = state.clock_ack = 0
        self._queue = [
            replace(queued, message=replace(queued.message, seq=0))
            if queued.seat == seat
            else queued
            for queued in self._queue
        ]

    def forfeit(self, seat: int, why: ForfeitReason, now: float) -> None:
        self.run(now)
        if not self._versus:
            # Alone, the keys that the player has already seen take effect count.
            self._run_to(max(self.match.tick, self.input_states[seat].last_tick), inclusive=True)
        if not self.match.games[seat].over:
            self.recording.act(seat, records.Forfeited(why))
        if self.match.is_settled():
            self._run_to(self.match.tick + 1)  # Even when paused: there is nothing to wait for.
        elif isinstance(self._pause, PausedByPlayer) and self._pause.by == seat:
            self._pause = PausedByPlayer(seat, now)
        self.due = now

    def add_seat(self, player: records.Participant, team: int | None) -> int:
        self.input_states.append(InputState(self._pauses_each))
        return self.recording.add_seat(player, team)

    def join(self, seat: int, now: float) -> None:
        self.renumber(seat)
        self.recording.act(seat, records.Joined())
        self.due = now

    def stop(self, now: float) -> None:
        self.run(now)
        self.recording.act(0, records.Stopped())

    def shift(self, seconds: float, now: float) -> None:
        """Take back time that the server lost, so that no piece falls in it."""
        if isinstance(self._pause, PausedByPlayer) and self._pause.ends_at is not None:
            self._pause = PausedByPlayer(self._pause.by, self._pause.ends_at + seconds)
        self._ran_until += seconds
        self._retime(self.timeline.delayed(seconds), now)

    def run(self, now: float) -> None:
        """Close every tick whose time has passed."""
        self._run_to(self.timeline.tick_at(now))
        if self.match.tick == self.timeline.until and now >= self._pause_ends_at():
            self._countdown = VERSUS_COUNTDOWN
            self._resume(now + VERSUS_COUNTDOWN, now)
        if self.recording.nearly_full:
            self.recording.act(0, records.Stopped())
        self.due = self._next_due()

    def _next_due(self) -> float:
        until = self.timeline.until
        if self.match.tick == until:
            return self._pause_ends_at()
        tick = self.recording.next_event()
        if self._queue and self._queue[0].tick < tick:
            tick = self._queue[0].tick + 1
        return self.timeline.time_of(tick if until is None else min(tick, until))

    def _stamp(self, stamp: int | None, open_tick: int) -> int:
        if stamp is None or stamp < open_tick:
            return open_tick
        if stamp > open_tick + MAX_TICKS_AHEAD:
            raise Refusal(
                ErrorCode.TOO_EARLY,
                phrase(
                    "stamp_too_early",
                    "A stamp is at most {limit} ticks ahead.",
                    limit=MAX_TICKS_AHEAD,
                ),
            )
        return stamp

    def _run_to(self, tick: int, inclusive: bool = False) -> None:
        queue, before = self._queue, self.match.tick
        while queue and queue[0].tick < tick + inclusive:
            queued = heapq.heappop(queue)
            self.recording.advance_to(queued.tick)
            self._apply(queued.seat, queued.message, queued.standstill)
        self.recording.advance_to(tick)
        if before < self.match.tick == self.timeline.until:
            self._log_pause_if_reached()

    def _apply(self, seat: int, message: Input, standstill: int | None) -> None:
        state, game = self.input_states[seat], self.match.seats[seat].game
        state.queued -= 1
        state.ack = message.seq
        action: records.Action
        if isinstance(message, Press):
            meant = not game.over and message.piece in (None, game.pieces)
            state.pressed |= meant
            if meant and (standstill is None or state.may_play(game.pieces, standstill)):
                action = records.Keystroke(message.key, message.repeat and message.key in _MOVES)
            else:
                action = records.Discarded(message.key)
        elif isinstance(message, SetSpeed):
            action = records.Speed(message.speed)
        else:
            action = records.Aimed(message.aim)
        self.recording.act(seat, action)

    def _state_of(self, seat: int | None) -> InputState:
        return self._host if seat is None else self.input_states[seat]

    def _standstill(self, now: float, *, stamped: bool) -> int | None:
        """The tick on which the clock stands, unless an input could come now from honest play."""
        timeline = self.timeline
        if timeline.until == timeline.tick or now < timeline.at - EARLY_SECONDS * stamped:
            tick, since = timeline.tick, self._ran_until
        elif timeline.until is not None:
            tick, since = timeline.until, timeline.time_of(timeline.until)
        else:
            return None
        return tick if now > since + IN_FLIGHT_SECONDS else None

    def _pause_ends_at(self) -> float:
        ends_at = self._pause.ends_at if isinstance(self._pause, PausedByPlayer) else None
        return math.inf if ends_at is None else ends_at

    def _stop_clock(self, pause: PausedByPlayer | Waiting | Held, tick: int, now: float) -> None:
        self._pause, self.was_paused = pause, True
        self._retime(self.timeline.stopped_on(tick), now)
        self._log_pause_if_reached()

    def _log_pause_if_reached(self) -> None:
        if self.match.tick == self.timeline.until and not isinstance(self._pause, Running):
            self.recording.act(self._pause.by or 0, records.Paused())

    def _resume(self, at: float, now: float) -> None:
        assert not isinstance(self._pause, Running) and self.timeline.until is not None
        self._run_to(self.timeline.until)
        self.recording.act(self._pause.by or 0, records.Resumed())
        self._pause = Running()
        if self.timeline.until > self.timeline.tick:
            self._ran_until = self.timeline.time_of(self.timeline.until)
        self._retime(Timeline(self.timeline.until, at), now)

    def _retime(self, timeline: Timeline, now: float) -> None:
        self.timeline = timeline
        self.clock_revision += 1
        self.due = now
