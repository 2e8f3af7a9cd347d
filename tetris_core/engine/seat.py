"""One game in a match, and what the match knows about it."""

import copy

from tetris_core.engine.game import Game
from tetris_core.engine.garbage_cap import GarbageCap
from tetris_core.engine.setup import Handicap
from tetris_core.engine.stats import StatsTracker
from tetris_core.engine.targeting import Aim
from tetris_core.engine.well import Well


class Seat:
    def __init__(self, number: int, game: Game, side: int, handicap: Handicap) -> None:
        self.number = number
        self.game = game
        self.side = side
        """Its team, or its own number if there are no teams."""
        self.aim: Aim = "random"
        self.stats = StatsTracker(game.rules)
        self.outgoing = 0
        """Attack made on this tick and not yet delivered. Against a boss, it is damage."""
        self.attacks_sent = 0
        self.attacks_received = 0
        self.last_target: int | None = None
        self.last_attacker: int | None = None
        self.out_at: int | None = None
        """When it went out: the number of ticks so far, counting that one."""
        self.has_played = True
        """False for a latecomer's seat, until they join."""
        self.revision = 0
        """Grows whenever there may be something new to show."""
        self._handicap = handicap
        self._hundredths_sent = self._hundredths_received = 0
        self._ticks_absent = 0
        self._cap = GarbageCap()

    def ticks_played(self, tick: int) -> int:
        """Up to this tick of the match."""
        return (tick if self.out_at is None else min(tick, self.out_at)) - self._ticks_absent

    def await_latecomer(self) -> None:
        self.game.end("left")
        self.out_at, self.has_played = 0, False

    def join(self, tick: int) -> None:
        self.game.rejoin(tick)
        self._ticks_absent = tick - self.ticks_played(tick)
        self.out_at, self.has_played = None, True
        self.revision += 1

    def press(self, key: str, repeat: bool) -> bool:
        game = self.game
        well, pieces = game.well, game.pieces
        changed = game.press(key)
        if not repeat:
            self.stats.pressed(key)
        if changed and key == "hold":
            self.stats.new_piece()
        if game.pieces != pieces:
            self._collect(well)
        self.revision += 1
        return changed

    def ticks_to_event(self) -> int:
        return self.game.ticks_to_event() if self.game.running and not self.outgoing else 1

    def advance(self, ticks: int, eventful: bool) -> None:
        well, pieces = self.game.well, self.game.pieces
        self.game.advance(ticks)
        if self.game.pieces != pieces:
            self._collect(well)
        self.revision += eventful

    def take_attack(self) -> int:
        """The rows to deliver for this tick. What a handicap rounds off counts next time."""
        hundredths = self._hundredths_sent + self.outgoing * self._handicap.sent
        self.outgoing = 0
        rows, self._hundredths_sent = divmod(hundredths, 100)
        return rows

    def scale_incoming(self, rows: int) -> int:
        """How many of an attack's rows reach this seat, after its handicap or its cap."""
        game = self.game
        if game.mode.party:
            rows = min(rows, self._cap.room(game.tick)) if game.active else 0
            self._cap = self._cap.after_garbage(rows, game.tick) if rows else self._cap
            return rows
        hundredths = self._hundredths_received + rows * self._handicap.received
        rows, self._hundredths_received = divmod(hundredths, 100)
        return rows

    def _collect(self, well_before: Well) -> None:
        game = self.game
        if lock := game.last_lock:
            self.outgoing += lock.sent
            self.stats.locked(lock, well_before)
            if lock.cleared:
                # A time counts the tick on which it ends, and a key acts before its tick has run.
                self.stats.cleared(game.mode, game.lines, game.tick + (not lock.by_itself))
                if party := game.mode.party:
                    self._cap = self._cap.after_clear(lock.rows, game.tick)
                    self.outgoing += lock.rows * party.boss

    def copy(self) -> "Seat":
        twin = copy.copy(self)
        twin.game, twin.stats = self.game.copy(), copy.copy(self.stats)
        return twin
