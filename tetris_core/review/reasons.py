"""Why one placement is worse than another, in a few words.

Each reason is a fact that can be checked on the board: it holds for the placement that was played,
and not, or less, for the better one.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from msgspec.structs import replace

from tetris_core.engine.game import Game
from tetris_core.engine.well import HEIGHT
from tetris_core.replay.statistics import CLEAR_NAMES
from tetris_core.review.goals import goal_of
from tetris_core.review.judge import Judgement
from tetris_core.search import grid
from tetris_core.search.evaluation import t_slot
from tetris_core.search.placements import Placement

_HIGH: Final = 13
_I_ONLY_DEPTH: Final = 3
_WELL_DEPTH: Final = 2


class Reason(NamedTuple):
    text: str
    plain: bool
    """Whether any player would see the fault at a glance."""


def reason(game: Game, played: Placement, better: Placement, judgement: Judgement) -> Reason:
    bad, good = _Aftermath(game, played), _Aftermath(game, better)
    if bad.tops_out:
        return Reason("Tops out", plain=True)
    if judgement.delays_finish:
        return Reason("Delays the finish", plain=True)
    faults = list(islice(_plain_faults(game, bad, good, judgement.fatal), 2))
    text = " and ".join(faults) or next(_lesser_faults(game, bad, good))
    return Reason(text[0].upper() + text[1:], plain=bool(faults))


def _slot(game: Game, bits: int) -> int:
    """The cells of a place for a T-spin, if the player has any use for one."""
    useful = goal_of(game).attacks and game.rules.spins.can_spin("T")
    return t_slot(bits, grid.shadow(bits)) if useful else 0


class _Aftermath:
    """The well as a placement leaves it, before any garbage rises."""

    def __init__(self, game: Game, placement: Placement) -> None:
        self.placement = placement
        before, self.cells = game.well.bits, grid.bits_of(placement.cells)
        self.full = full = grid.full_rows(before | self.cells)
        self.bits = bits = grid.without_rows(before | self.cells, full)
        self.heights = grid.column_heights(bits)
        self.new_holes = grid.holes(bits) & ~grid.without_rows(grid.holes(before), full)
        """The empty cells that it covers, and that were open."""
        self.slot = _slot(game, bits)
        self.uncancelled = max(0, game.pending - placement.attack)
        private = replace(game.private(), garbage=())
        after = game.restored(game.well, game.status(), private)
        for key in placement.keys:
            after.press(key)
        self.tops_out = after.outcome == "topped_out"
        self.streak = after.streaks.back_to_back

    def covers(self, cells: int) -> bool:
        """Whether it covers any of these cells of the well as it was."""
        return bool(self.new_holes & grid.without_rows(cells, self.full))

    def fills(self, cells: int) -> bool:
        return bool(self.cells & cells)

    @property
    def sealed(self) -> int:
        """How many of the new holes have no way in from the side."""
        empty = grid.EVERYWHERE ^ self.bits
        reached = grid.EVERYWHERE ^ grid.shadow(self.bits)
        while True:
            beside = (reached & grid.NOT_LEFT) >> 1 | (reached & grid.NOT_RIGHT) << 1
            if not beside & empty & ~reached:
                return (self.new_holes & ~reached).bit_count()
            reached |= beside & empty

    @property
    def on_top_hole(self) -> int:
        """How many of its cells are left above the highest hole that was there already."""
        old, kept = grid.holes(self.bits) ^ self.new_holes, grid.without_rows(self.cells, self.full)
        highest = old & ~grid.LOWEST_ROWS[max(0, grid.height(old) - 1)]
        return sum(bool(grid.shadow(1 << cell) & highest) for cell in grid.members(kept))

    @property
    def overhang(self) -> int:
        """How many cells it covers, leaving out one that is part of a T-spin slot."""
        return (self.new_holes & ~self.slot).bit_count()

    @property
    def deep_gaps(self) -> int:
        walled = (HEIGHT, *self.heights, HEIGHT)
        sides = zip(walled, self.heights, walled[2:], strict=False)
        return sum(min(left, right) - height >= _I_ONLY_DEPTH for left, height, right in sides)


def _open_well(bits: int) -> int:
    """The open cells that are each all that their row lacks."""
    cells = grid.members(grid.open_cells(bits))
    return sum(1 << at for at in cells if grid.full_rows(bits | 1 << at))


def _open_garbage(game: Game) -> int:
    """The open cells in rows of garbage."""
    cells = grid.cells_of(grid.open_cells(game.well.bits))
    return grid.bits_of(tuple(it for it in cells if game.well.has_garbage(it[0])))


def _counted(count: int, thing: str) -> str:
    return f"a {thing}" if count == 1 else f"{count} {thing}s"


def _clear_name(aftermath: _Aftermath) -> str:
    placement = aftermath.placement
    if not aftermath.bits:
        return "an all clear"
    if placement.spin == "none" and placement.rows < 3:  # A combo or a surge makes it large.
        return f"an attack of {placement.attack} rows"
    if placement.spin == "none":
        return f"a {CLEAR_NAMES[placement.rows]}"
    article = "an" if placement.kind in "ILOS" else "a"
    mini = "mini " if placement.spin == "mini" and placement.kind == "T" else ""
    return f"{article} {placement.kind}-spin {mini}{CLEAR_NAMES[placement.rows]}"


def _plain_faults(game: Game, bad: _Aftermath, good: _Aftermath, fatal: bool) -> Iterator[str]:
    """The gravest first."""
    played, better, attacks = bad.placement, good.placement, goal_of(game).attacks
    if fatal:
        yield "risks topping out"
    if attacks and better.attack >= played.attack + 2 and better.rows:
        yield f"misses {_clear_name(good)}"
    if (rows := bad.uncancelled - good.uncancelled) > 0:
        yield f"leaves {_counted(rows, 'row')} of garbage uncancelled"

    garbage, well = _open_garbage(game), _open_well(game.well.bits)
    if bad.covers(garbage) and not good.covers(garbage):
        yield "covers the garbage's hole"
    elif well.bit_count() >= _WELL_DEPTH and bad.covers(well) and not good.covers(well):
        yield "covers the well"
    elif bad.sealed > good.sealed or bad.overhang > good.overhang:
        yield f"makes {_counted(bad.sealed, 'hole')}" if bad.sealed else "leaves an overhang"

    spoilt = _slot(game, game.well.bits) and not bad.slot and played.spin != "full"
    if spoilt and (good.slot or better.spin == "full"):
        yield "spoils the T-spin slot"
    if attacks and game.streaks.back_to_back and good.streak and not bad.streak:
        yield "breaks back-to-back"


def _lesser_faults(game: Game, bad: _Aftermath, good: _Aftermath) -> Iterator[str]:
    played, better, attacks = bad.placement, good.placement, goal_of(game).attacks
    if bad.fills(grid.holes(game.well.bits)) < good.fills(grid.holes(game.well.bits)):
        yield "misses a chance to fill the gap under an overhang"
    if better.rows > played.rows:
        yield f"misses a chance to clear {_counted(better.rows, 'row')}"
    if bad.on_top_hole > good.on_top_hole:
        yield "buries a hole deeper"
    if max(bad.heights) > max(*good.heights, _HIGH - game.pending):
        yield "builds dangerously high"
    if attacks and 0 < played.rows < 4 and played.spin == "none" and not better.rows:
        yield f"spends {_counted(played.rows, 'row')} on a small clear"
    if good.slot and not bad.slot:
        yield "misses a T-spin setup"
    if bad.deep_gaps > max(good.deep_gaps, int(attacks)):
        yield "leaves a deep gap that needs an I"
    if grid.bumpiness(bad.bits) > grid.bumpiness(good.bits) + 1:
        yield "leaves a rougher surface"
    yield "suits the next pieces less well"
