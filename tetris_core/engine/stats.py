"""A player's running statistics. They have no bearing on play, and no digest covers them."""

from typing import Final

from msgspec import Struct

from tetris_core.engine.finesse import fewest_presses
from tetris_core.engine.modes import Mode
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.state import Lock
from tetris_core.engine.units import TICKS_PER_MINUTE, TICKS_PER_SECOND
from tetris_core.engine.well import Well

_STEERING: Final = frozenset({"left", "right", "left_wall", "right_wall", "cw", "ccw", "flip"})


class Counts(Struct, frozen=True, array_like=True):
    attack: int = 0
    """Before cancelling."""
    presses: int = 0
    """Repeats are not counted."""
    faults: int = 0
    """Presses beyond the fewest that reach each placement."""
    judged: int = 0
    """Placements that needed no soft drop."""
    clean: int = 0
    """Those of them that had no fault."""
    knockouts: int = 0
    """Rivals who topped out with this player as their last attacker."""


class Rates(Struct, frozen=True):
    pps: float
    apm: float
    kpp: float
    finesse: float
    """The share of judged placements with no fault, from 0 to 1."""
    app: float
    """Attack a piece."""

    @classmethod
    def of(cls, counts: Counts, pieces: int, ticks: int) -> "Rates":
        return cls(
            pieces * TICKS_PER_SECOND / ticks if ticks else 0.0,
            counts.attack * TICKS_PER_MINUTE / ticks if ticks else 0.0,
            counts.presses / pieces if pieces else 0.0,
            counts.clean / counts.judged if counts.judged else 1.0,
            counts.attack / pieces if pieces else 0.0,
        )


class StatsTracker:
    def __init__(self, rules: RuleSet) -> None:
        self.splits: tuple[int, ...] = ()
        """The time in ticks to each multiple of the mode's `split_rows`, as far as it has come."""
        self.biggest_clear = self.most_clears_in_a_row = 0
        self.blocks = 0
        """Of a boss's attacks."""
        self._rules = rules
        self._attack = self._presses = self._faults = self._judged = self._clean = 0
        self._knockouts = 0
        self.new_piece()

    def counts(self) -> Counts:
        return Counts(
            self._attack, self._presses, self._faults, self._judged, self._clean, self._knockouts
        )

    def new_piece(self) -> None:
        self._steering = 0
        self._half_turned = False

    def knocked_out(self) -> None:
        self._knockouts += 1

    def pressed(self, key: str) -> None:
        self._presses += 1
        if key in _STEERING:
            self._steering += 1
            # Only a player who uses the half turn is held to the shortcuts that it opens.
            self._half_turned |= key == "flip"

    def cleared(self, mode: Mode, lines: int, ticks: int) -> None:
        """Note that the game has cleared `lines` rows in all, after this many ticks."""
        if mode.split_rows and lines >= (len(self.splits) + 1) * mode.split_rows:
            self.splits += (ticks,)

    def locked(self, lock: Lock, well_before: Well) -> None:
        self._attack += lock.attack
        if lock.cleared:
            self.biggest_clear = max(self.biggest_clear, lock.rows)
            self.most_clears_in_a_row = max(self.most_clears_in_a_row, lock.combo + 1)
        if lock.spin == "none" and not well_before.is_covered(lock.cells):
            fewest = fewest_presses(self._rules, lock.kind, lock.cells, self._half_turned)
            faults = max(0, self._steering - fewest)
            self._faults += faults
            self._judged += 1
            self._clean += not faults
        self.new_piece()
