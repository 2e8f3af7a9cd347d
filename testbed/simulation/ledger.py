"""Counting every garbage row of a match, from the boards alone."""

from collections import Counter

from tetris_core.engine.well import HEIGHT
from tetris_core.replay.history import EventCollector
from tetris_core.replay.playback import Playback


class Ledger(Playback):
    """Plays a replay with no handicaps and under five minutes, and asserts that no row is lost.

    A row that is sent either meets one coming the other way, or joins its target's queue. A row
    in a queue is either cancelled by an attack, or rises as nine cells, or is still waiting.
    """

    def __init__(self, replay):
        super().__init__(replay)
        self.delivered = 0
        self._sent = Counter()

    def _apply(self, seat, action):
        before = self.match.games[seat].copy()
        super()._apply(seat, action)
        assert self._gained(seat, before) == 0, "garbage came with a keystroke"

    def _advance(self, ticks):
        match, end = self.match, self.match.tick + ticks
        while match.tick < end and not match.over:
            before = [game.copy() for game in match.games]
            match.advance(min(end - match.tick, match.ticks_to_event()))
            gained = [self._gained(seat, game) for seat, game in enumerate(before)]
            assert gained == self._due(), f"garbage was lost or made on tick {match.tick}"
            self.delivered += sum(gained)

    def _gained(self, seat, before):
        """The rows that have joined a seat's queue."""
        game = self.match.games[seat]
        gained = game.pending - before.pending
        if game.pieces > before.pieces:
            lock = game.last_lock
            self._sent[seat] += lock.sent
            if game.over and game.well.height >= HEIGHT - 4:
                return 0  # Cells were pushed out of the top, so the risen rows cannot be counted.
            cells = game.well.bits.bit_count() - before.well.bits.bit_count()
            risen, odd = divmod(cells - 4 + 10 * lock.rows, 9)
            assert not odd, "cells were lost or made"
            cancelled, opener = lock.attack - lock.sent, game.rules.garbage.opener
            if opener and before.pieces < opener.pieces and before.pending >= before.rows_sent:
                cancelled = min(before.pending, lock.attack * opener.factor)
            gained += cancelled + risen
        return gained

    def _due(self):
        seats, attacks = self.match.seats, Counter()
        for number, rows in self._sent.items():
            rivals = [s for s in seats if s.side != seats[number].side and s.out_at is None]
            if rows and rivals and self.match.setup.battle:
                assert seats[seats[number].last_target] in rivals
                attacks[number, seats[number].last_target] = rows
        self._sent.clear()
        due = [0] * len(seats)
        for (by, to), rows in attacks.items():
            due[to] += max(0, rows - attacks[to, by])
        return due


class CapLedger(EventCollector):
    """Plays a party mode, and asserts that no seat is sent more than its cap allows."""

    @property
    def delivered(self):
        return sum(batch.rows for history in self.histories for batch in history.arrivals)

    def run_to(self, tick, entries=None):
        super().run_to(tick, entries)
        for history in self.histories:
            for batch in history.arrivals:
                recent = range(batch.tick - 30 * 60, batch.tick + 1)
                cleared = sum(it.lock.rows for it in history.placements if it.tick in recent)
                got = sum(it.rows for it in history.arrivals if it.tick in recent[1:])
                assert 2 * got <= cleared, "the cap was passed"
