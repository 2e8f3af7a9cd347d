"""What a lock is worth: its spin, its points and its attack."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeVar

from tetris_core.engine.positions import NOT_TURNED, TURNED_BY_LAST_KICK
from tetris_core.engine.well import Well

Spin = Literal["none", "mini", "full"]

SOFT_DROP_POINTS: Final = 1
HARD_DROP_POINTS: Final = 2

_T = TypeVar("_T")


class ClearValue(NamedTuple):
    points: int
    attack: int


class Streaks(NamedTuple):
    """What one lock passes on to the next."""

    clears: int = 0
    """Clearing locks in a row."""
    back_to_back: bool = False
    """Whether the last clear was a hard one: four rows, or a spin."""


class Award(NamedTuple):
    points: int
    attack: int
    back_to_back: bool
    """Whether the bonus was paid."""
    streaks: Streaks


@dataclass(frozen=True, slots=True, eq=False)
class Scoring:
    """Tables are indexed by rows cleared, or by combo, and their last entry stands for more."""

    clears: Mapping[Spin, tuple[ClearValue, ...]]
    times_level: bool = False
    perfect: tuple[ClearValue, ...] = (ClearValue(0, 0),)
    back_to_back: bool = False
    back_to_back_perfect_points: int = 0
    combo_points: int = 0
    combo_attack: tuple[int, ...] = (0,)

    @property
    def has_spins(self) -> bool:
        return "full" in self.clears

    def award(self, rows: int, spin: Spin, perfect: bool, level: int, streaks: Streaks) -> Award:
        award = first_level_award(self, rows, spin, perfect, streaks)
        return (
            award._replace(points=award.points * level)
            if self.times_level and level != 1
            else award
        )


@lru_cache(maxsize=4096)
def first_level_award(
    scoring: Scoring, rows: int, spin: Spin, perfect: bool, streaks: Streaks
) -> Award:
    points, attack = _entry(scoring.clears[spin], rows)
    if not rows:
        return Award(points, attack, False, Streaks(0, streaks.back_to_back))
    hard = scoring.back_to_back and (rows >= 4 or spin != "none")
    bonus = hard and streaks.back_to_back
    if bonus:
        points, attack = points * 3 // 2, attack + 1
    if perfect:
        extra = _entry(scoring.perfect, rows)
        points += scoring.back_to_back_perfect_points if bonus and rows >= 4 else extra.points
        attack += extra.attack
    points += scoring.combo_points * streaks.clears
    attack += _entry(scoring.combo_attack, streaks.clears)
    return Award(points, attack, bonus, Streaks(streaks.clears + 1, hard))


def _entry(table: tuple[_T, ...], index: int) -> _T:
    return table[min(index, len(table) - 1)]


# Clockwise from the top left, so that corners n and n + 1 are beside the point of a T in state n.
_BOX_CORNERS: Final = ((0, 0), (0, 2), (2, 2), (2, 0))


def t_spin(well: Well, row: int, column: int, rotation: int, last_move: int) -> Spin:
    """Judge a T that is about to lock with its 3×3 box's top left corner at (row, column)."""
    if last_move == NOT_TURNED:
        return "none"
    corners = [well.is_solid(row + down, column + across) for down, across in _BOX_CORNERS]
    if sum(corners) < 3:
        return "none"
    facing_both = corners[rotation] and corners[(rotation + 1) % 4]
    return "full" if facing_both or last_move == TURNED_BY_LAST_KICK else "mini"


def _table(*entries: tuple[int, int]) -> tuple[ClearValue, ...]:
    return tuple(ClearValue(*entry) for entry in entries)


SQUARES: Final = Scoring({"none": _table((0, 0), (100, 0), (400, 1), (900, 2), (1600, 4))})

SPINS_AND_COMBOS: Final = Scoring(
    {
        "none": _table((0, 0), (100, 0), (300, 1), (500, 2), (800, 4)),
        "mini": _table((100, 0), (200, 0), (400, 1)),
        "full": _table((400, 0), (800, 2), (1200, 4), (1600, 6)),
    },
    times_level=True,
    perfect=_table((0, 0), (800, 10), (1200, 10), (1800, 10), (2000, 10)),
    back_to_back=True,
    back_to_back_perfect_points=3200,
    combo_points=50,
    combo_attack=(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5),
)
