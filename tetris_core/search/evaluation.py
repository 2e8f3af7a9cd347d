"""How good a well is to play on, and how good a lock was, as one integer."""

from dataclasses import dataclass, replace
from typing import Final

from tetris_core.engine.units import COLUMNS
from tetris_core.search import grid
from tetris_core.search.grid import (
    EVERYWHERE,
    LEFT_COLUMN,
    LOWEST_ROWS,
    NOT_LEFT,
    NOT_RIGHT,
    RIGHT_COLUMN,
)

_HIGH: Final = 10
_TOO_HIGH: Final = 14
_DEEPEST_USEFUL_GAP: Final = 6
_T_POINTING_DOWN: Final = 0b111 << COLUMNS | 0b010
_T_CENTRE: Final = COLUMNS + 1


@dataclass(frozen=True, slots=True)
class Weights:
    """A style of play. Each weight is what one of the thing is worth: less than 0 if it is bad."""

    hole: int
    """An empty cell with a locked one somewhere above it."""
    overhang: int
    """Added for a hole that a piece could be slid into from the side."""
    holed_row: int
    covering: int
    """A locked cell within four rows above a hole."""
    edge: int
    """A change between locked and empty along a row."""
    bump: int
    """A row of difference between the heights of neighbouring columns, the open column aside."""
    cliff: int
    """Added for each such row after the first two."""
    pit: int
    """A cell, after the first, of a gap one column wide that is not the open column."""
    height: int
    high: int
    too_high: int
    """Added for each row of height past 10, and past 14, counting garbage that is due."""
    attack: int
    quad_row: int = 0
    """A row that lacks only its cell in the lowest column, and so waits for an I."""
    slots: tuple[int, int, int] = (0, 0, 0)
    """A place for a T-spin double, by how many of its two rows are ready."""
    back_to_back: int = 0
    """Having a back-to-back streak alive."""
    burn: tuple[int, int, int, int, int] = (0, 0, 0, 0, 0)
    """A clear that is not a full spin, by its rows."""
    wasted_t: int = 0
    """A T that clears nothing with a full spin."""
    held_t: int = 0
    mini: int | None = None
    """A clear by a mini spin, in place of `burn`."""
    streak: int = 0
    """Each step of the streak towards a surge."""
    stored_surge: int = 0
    most_stored: int = 0
    """Each row of surge that ending the streak would send, up to this many. More are worth nothing
    until they are sent, so the player sends them."""


CAUTIOUS: Final = Weights(
    hole=-120, overhang=30, holed_row=-160, covering=-15, edge=-20, bump=-20, cliff=-15, pit=-30,
    height=-20, high=-60, too_high=-200, attack=40,
)  # fmt: skip
"""Keeps the stack low and clears rows as they come."""

STEADY: Final = Weights(
    hole=-134, overhang=34, holed_row=-209, covering=-24, edge=-48, bump=0, cliff=-29, pit=-38,
    height=-26, high=-93, too_high=0, attack=91, quad_row=15, burn=(0, -50, -18, -43, 0),
)  # fmt: skip
"""For rules with no hold and no bag, where an I may never come: attacks, but does not wait long."""

STACKING: Final = Weights(
    hole=-120, overhang=30, holed_row=-220, covering=-15, edge=-15, bump=-20, cliff=-15, pit=-40,
    height=-15, high=-80, too_high=-300, attack=90, quad_row=35, back_to_back=50,
    burn=(0, -90, -140, -140, 0),
)  # fmt: skip
"""Builds beside an open column and clears four rows at a time."""

SPINNING: Final = Weights(
    hole=-100, overhang=70, holed_row=-140, covering=-15, edge=-12, bump=-18, cliff=-15, pit=-30,
    height=-20, high=-90, too_high=-300, attack=110, quad_row=35, slots=(120, 220, 330),
    back_to_back=90, burn=(0, -140, -200, -220, 0), wasted_t=-130, held_t=30,
)  # fmt: skip
"""Builds T-spin doubles as well, and guards its back-to-back streak."""

SURGING: Final = replace(SPINNING, mini=-80, streak=60, stored_surge=110, most_stored=6)
"""For rules with surge: keeps its streak alive with any spin, and ends it for a large attack."""


def evaluate(bits: int, weights: Weights, raised: int = 0, spins: bool = False) -> int:
    """Judge a well that garbage will lift by `raised` rows. `spins` is whether T-spins score."""
    height = (bits.bit_length() + COLUMNS - 1) // COLUMNS
    value = weights.height * height
    if height + raised > _HIGH:
        value += weights.high * (height + raised - _HIGH)
        if height + raised > _TOO_HIGH:
            value += weights.too_high * (height + raised - _TOO_HIGH)

    solid = grid.shadow(bits)
    if spins and solid != bits and (t := t_slot(bits, solid)):
        ready = grid.full_rows(bits | t)
        value += weights.slots[ready.bit_count()]
        if ready.bit_count() == 2:  # As good as played: judge what it will leave.
            bits = grid.without_rows(bits | t, ready)
            solid = grid.shadow(bits)
            height -= 2

    area = LOWEST_ROWS[height]
    open_air = area ^ solid
    if holes := solid ^ bits:
        two_wide = open_air & open_air >> 1 & NOT_RIGHT
        beside_air = holes & (two_wide >> 1 & NOT_RIGHT | two_wide << 2 & NOT_LEFT)
        above = holes << COLUMNS | holes << 2 * COLUMNS
        value += (
            weights.hole * holes.bit_count()
            + weights.overhang * beside_air.bit_count()
            + weights.holed_row * grid.rows_touched(holes).bit_count()
            + weights.covering * (bits & (above | above << 2 * COLUMNS)).bit_count()
        )
    # Each run of empty cells has two edges, walls included.
    empty = area ^ bits
    value += weights.edge * 2 * ((empty & (bits << 1 | LEFT_COLUMN)).bit_count() - height)

    gaps = open_air & (solid << 1 | LEFT_COLUMN) & (solid >> 1 | RIGHT_COLUMN)
    if gaps:
        lowest = (open_air & -open_air).bit_length() - 1
        open_column = gaps & LEFT_COLUMN << lowest % COLUMNS
        filled = (bits | open_column) >> lowest - lowest % COLUMNS
        waiting = ((filled ^ filled + 1).bit_length() - 1) // COLUMNS
        value += weights.quad_row * min(waiting, _DEEPEST_USEFUL_GAP)
        solid |= open_column
        gaps ^= open_column
        value += weights.pit * (gaps & gaps >> COLUMNS).bit_count()
    steps = (solid ^ solid >> 1) & NOT_RIGHT
    cliffs = steps & steps >> 2 * COLUMNS
    return value + weights.bump * steps.bit_count() + weights.cliff * cliffs.bit_count()


def t_slot(bits: int, solid: int) -> int:
    """The cells of the lowest place where a T can be turned in, point down, for a full spin.

    That is this, or its mirror image, with nothing above the two columns of `o`:

        Xoo
        .oo
        XoX

    `solid` is the shadow of `bits`. Returns 0 if there is no such place.
    """
    air = EVERYWHERE ^ solid
    notches = (air & bits << 1 & bits >> 1 & NOT_LEFT & NOT_RIGHT) << COLUMNS
    roofed = (solid ^ bits) & bits >> COLUMNS
    centres = notches & (roofed << 1 & air >> 1 | roofed >> 1 & air << 1)
    return _T_POINTING_DOWN * (centres & -centres) >> _T_CENTRE
