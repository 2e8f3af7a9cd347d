"""Playing a match and writing its replay together, so that the two cannot differ."""

import gzip
from collections.abc import Sequence
from functools import cache

import msgpack
import msgspec
from msgspec.structs import replace

from tetris_core.engine.result import Result
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.replay.digest import chain_digest, first_digest, state_bytes
from tetris_core.replay.records import (
    CHECKPOINT_TICKS,
    MAX_RECORDS,
    MAX_UNPACKED,
    Action,
    Header,
    Keystroke,
    Participant,
    SeatChange,
    Trailer,
    apply,
)


def compress(stream: bytes) -> bytes:
    """A gzip member. A file is one of these, or several end to end."""
    return gzip.compress(stream, mtime=0)


def _pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


@cache
def _seat_change(seat: int) -> bytes:
    return _pack(SeatChange(seat))


class Recording:
    """A match that logs whatever is done to it. Change `match` only through this."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.match = header.new_match()
        self.keystrokes = 0
        self._stream = bytearray(_pack(header))
        self._digest = first_digest(bytes(self._stream))
        self._digested = len(self._stream)
        self._checkpoints: list[tuple[int, bytes]] = []
        """The length of the records and the state that each digest covers, for `_rewrite`."""
        self._drained = 0
        self._written_tick = 0
        self._seat = 0
        self._inputs = 0
        self._event_at = 0

    @property
    def nearly_full(self) -> bool:
        """Whether the match must be stopped now, for a reader to take its file."""
        # An input is up to three records: the time, the seat and itself.
        return len(self._stream) > 0.98 * MAX_UNPACKED or 3 * self._inputs > 0.98 * MAX_RECORDS

    def act(self, seat: int, action: Action) -> None:
        """Apply an input on the match's current tick. After the end, it does nothing."""
        if self.match.result:
            return
        # The match never sees a pause, and one logged for no seat would make the file unreadable.
        if not 0 <= seat < len(self.match.seats):
            raise ValueError(f"this match has seats 0 to {len(self.match.seats) - 1}")
        apply(self.match, seat, action)
        self._inputs += 1
        self._event_at = 0
        self._write_time()
        if seat != self._seat:
            self._seat = seat
            self._stream += _seat_change(seat)
        if isinstance(action, Keystroke):
            self.keystrokes += 1
            self._stream += action.code.to_bytes(1, signed=True)  # This is its msgpack form.
        else:
            self._stream += _pack(action)
        if self.match.result:
            self._write_trailer(self.match.result)

    def next_event(self) -> int:
        """The tick by which something may have changed, if there is no more input."""
        if self._event_at <= self.match.tick:
            self._event_at = self.match.tick + self.match.ticks_to_event()
        return self._event_at

    def advance_to(self, tick: int) -> None:
        match = self.match
        while match.tick < tick and not match.result:
            ticks = tick - match.tick
            to_checkpoint = CHECKPOINT_TICKS - match.tick % CHECKPOINT_TICKS
            if ticks < to_checkpoint and tick < self.next_event():
                match.idle(ticks)
                return
            match.advance(min(ticks, to_checkpoint))
            if match.result:
                self._write_trailer(match.result)
            elif match.tick % CHECKPOINT_TICKS == 0:
                self._write_time()
                self._stream += _pack(self._next_digest())
                self._digested = len(self._stream)

    def drain(self) -> bytes:
        """What is new since the last call, not compressed, for saving a match in progress."""
        # Every mark of idle time costs the finished file a byte, so short ones are left out.
        if self.match.tick - self._written_tick >= TICKS_PER_SECOND // 3:
            self._write_time()
        start, self._drained = self._drained, len(self._stream)
        return bytes(self._stream[start:])

    def stream(self) -> bytes:
        """All of it so far. `compress` makes a replay file of this."""
        return bytes(self._stream)

    def add_seat(self, player: Participant, team: int | None = None) -> int:
        """Make an empty seat, and return its number. Everything is new to `drain`.

        The header names every player, so the file is as if it had had this seat from the start.
        """
        seat, players = self.match.add_seat(team), (*self.header.players, player)
        self._rewrite(replace(self.header, setup=self.match.setup, players=players))
        return seat

    def rename(self, names: Sequence[str]) -> None:
        """Go on as if the players had had these names from the start. All is new to `drain`."""
        seats = zip(self.header.players, names, strict=True)
        players = tuple(replace(player, name=name) for player, name in seats)
        self._rewrite(replace(self.header, players=players))

    def _rewrite(self, header: Header) -> None:
        """The digests are made again from the states that were kept, so nothing is played again."""
        old, at = self._stream, len(_pack(self.header))
        self.header = header
        self._stream = bytearray(_pack(self.header))
        self._digest = first_digest(bytes(self._stream))
        for number, (length, state) in enumerate(self._checkpoints, 1):
            records = bytes(old[at : at + length])
            self._digest = chain_digest(self._digest, records, state)
            result = self.match.result if number == len(self._checkpoints) else None
            packed = _pack(Trailer(result, self._digest) if result else self._digest)
            self._stream += records + packed
            at += length + len(packed)
        self._digested, self._drained = len(self._stream), 0
        self._stream += old[at:]

    def _write_time(self) -> None:
        if self.match.tick > self._written_tick:
            self._stream += msgspec.msgpack.encode(self.match.tick - self._written_tick)
            self._written_tick = self.match.tick

    def _next_digest(self) -> bytes:
        records = bytes(self._stream[self._digested :])
        state = state_bytes(self.match, self.header.version)
        self._checkpoints.append((len(records), state))
        self._digest = chain_digest(self._digest, records, state)
        return self._digest

    def _write_trailer(self, result: Result) -> None:
        self._write_time()
        self._stream += _pack(Trailer(result, self._next_digest()))
