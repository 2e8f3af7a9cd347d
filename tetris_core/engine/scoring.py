"""What a lock is worth: its points and its attack.

Tables are indexed by the rows cleared or by the combo number, and their last entry stands for more.
"""

from functools import lru_cache
from typing import Annotated, Final, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from tetris_core.engine.spins import Spin

Table = Annotated[tuple[int, ...], Meta(min_length=1)]


class BySpin(Struct, frozen=True):
    """A table by rows for each kind of spin."""

    none: Table
    mini: Table = (0,)
    full: Table = (0,)


class Points(Struct, frozen=True):
    clears: BySpin
    back_to_back_percent: int = 100
    perfect: Table = (0,)
    back_to_back_perfect: int = 0
    """What stands in for `perfect` on a back-to-back clear of `Scoring.hard_rows`."""
    combo: int = 0
    """For each step of the combo number."""
    times_level: bool = False
    soft_drop: int = 1
    hard_drop: int = 2
    """These two are for each row, and are never multiplied."""


class ComboAttack(Struct, frozen=True):
    """What the combo number `c` does to an attack, in this order."""

    divisor: int = 0
    """Unless it is 0, the attack is multiplied by `(divisor + c) / divisor`."""
    at_least: Table = (0,)
    added: Table = (0,)


NO_COMBO: Final = ComboAttack()
COMBO_TABLE: Final = ComboAttack(added=(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5))
COMBO_MULTIPLIER: Final = ComboAttack(divisor=4, at_least=(0, 0, *[1] * 4, *[2] * 10, 3))


class Surge(Struct, frozen=True):
    """A clear that ends a streak of `streak` or more adds that streak, less `less`."""

    streak: int
    less: int

    def rows(self, streak: int) -> int:
        return streak - self.less if streak >= self.streak else 0


class Attack(Struct, frozen=True):
    """The steps of an attack, in the order in which they are taken."""

    clears: BySpin
    back_to_back: int = 0
    combo: ComboAttack = NO_COMBO
    garbage_clear: int = 0
    """Added for a hard clear of a row that held garbage."""
    perfect: Table = (0,)
    surge: Surge | None = None


class Scoring(Struct, frozen=True, cache_hash=True):
    points: Points
    attack: Attack
    back_to_back: bool = False
    """Whether hard clears in a row make a streak."""
    hard_rows: int = 4
    """A clear is hard if it has this many rows, or is a spin."""
    perfect_keeps_streak: bool = False


class Streaks(NamedTuple):
    """What one lock passes on to the next."""

    clears: int = 0
    """Clearing locks in a row, which is the combo number of the next."""
    back_to_back: int = 0
    """Clears in a row that kept the back-to-back streak."""


class Award(NamedTuple):
    points: int
    """Before they are multiplied by the level."""
    attack: int
    """Before `GarbageRules.scaled`."""
    surge: int
    """The part of the attack that came from ending a streak."""
    back_to_back: bool
    """Whether the bonus was paid."""
    streaks: Streaks


@lru_cache(maxsize=4096)
def award(
    scoring: Scoring, rows: int, spin: Spin, perfect: bool, had_garbage: bool, before: Streaks
) -> Award:
    """`perfect` is whether the well is left empty, and `had_garbage` is about the cleared rows."""
    combo, streak = before
    points = _entry(getattr(scoring.points.clears, spin), rows)
    if not rows:
        return Award(points, 0, 0, False, Streaks(0, streak))
    hard = rows >= scoring.hard_rows or spin != "none"
    chained = scoring.back_to_back and (hard or (perfect and scoring.perfect_keeps_streak))
    bonus = chained and streak > 0

    if bonus:
        points = points * scoring.points.back_to_back_percent // 100
    if perfect and bonus and rows >= scoring.hard_rows:
        points += scoring.points.back_to_back_perfect
    elif perfect:
        points += _entry(scoring.points.perfect, rows)
    points += scoring.points.combo * combo

    steps = scoring.attack
    attack = _entry(getattr(steps.clears, spin), rows) + (steps.back_to_back if bonus else 0)
    if divisor := steps.combo.divisor:
        attack = attack * (divisor + combo) // divisor
    attack = max(attack, _entry(steps.combo.at_least, combo)) + _entry(steps.combo.added, combo)
    attack += steps.garbage_clear if hard and had_garbage else 0
    attack += _entry(steps.perfect, rows) if perfect else 0
    surge = steps.surge.rows(streak) if steps.surge and not chained else 0
    after = Streaks(combo + 1, streak + 1 if chained else 0)
    return Award(points, attack + surge, surge, bonus, after)


def _entry(table: Table, index: int) -> int:
    return table[min(index, len(table) - 1)]


CLASSIC: Final = Scoring(Points(BySpin((0, 100, 400, 900, 1600))), Attack(BySpin((0, 0, 1, 2, 4))))

MODERN: Final = Scoring(
    Points(
        # Only the option of spins by any piece makes a mini of three rows or four possible.
        BySpin((0, 100, 300, 500, 800), (100, 200, 400, 800, 1600), (400, 800, 1200, 1600)),
        back_to_back_percent=150,
        perfect=(0, 800, 1200, 1800, 2000),
        back_to_back_perfect=3200,
        combo=50,
        times_level=True,
    ),
    Attack(
        BySpin((0, 0, 1, 2, 4), (0, 0, 1, 2, 4), (0, 2, 4, 6)),
        back_to_back=1,
        combo=COMBO_TABLE,
        perfect=(0, 10),
    ),
    back_to_back=True,
)

LEAGUE: Final = replace(
    MODERN,
    attack=Attack(
        BySpin((0, 0, 1, 2, 4), (0, 0, 1, 2, 10), (0, 2, 4, 6)),
        back_to_back=1,
        combo=COMBO_MULTIPLIER,
        garbage_clear=1,
        perfect=(0, 5),
        surge=Surge(streak=5, less=1),
    ),
    perfect_keeps_streak=True,
)
