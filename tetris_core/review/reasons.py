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
from tetris_core.review.goals import goal_of
from tetris_core.review.judge import Judgement
from tetris_core.search import grid
from tetris_core.search.evaluation import t_slot
from tetris_core.search.placements import Placement
from tetris_core.translation import Phrase, phrase, plural_phrase

_HIGH: Final = 13
_I_ONLY_DEPTH: Final = 3
_WELL_DEPTH: Final = 2


class Reason(NamedTuple):
    phrase: Phrase
    plain: bool
    """Whether any player would see the fault at a glance."""


def reason(game: Game, played: Placement, better: Placement, judgement: Judgement) -> Reason:
    bad, good = _Aftermath(game, played), _Aftermath(game, better)
    if bad.tops_out:
        return Reason(phrase("tops_out", "Tops out"), plain=True)
    if judgement.delays_finish:
        return Reason(phrase("delays_finish", "Delays the finish"), plain=True)
    faults = list(islice(_plain_faults(game, bad, good, judgement.fatal), 2))
    if not faults:
        return Reason(next(_lesser_faults(game, bad, good)), plain=False)
    return Reason(faults[0] if len(faults) == 1 else _both(*faults), plain=True)


def _both(first: Phrase, second: Phrase) -> Phrase:
    """A translation lists the two faults. The English, which programs read, is one sentence."""
    listed = phrase("two_faults", "{first} · {second}", first=first, second=second)
    # untranslated: only the English joins the two
    return replace(listed, text=f"{first.text} and {second.text[0].lower()}{second.text[1:]}")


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
        """Whether the placement covers any of these cells of the well before it."""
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


def _missed_clear(aftermath: _Aftermath) -> Phrase:
    placement = aftermath.placement
    piece, rows = placement.kind, placement.rows
    if not aftermath.bits:
        return phrase("misses_all_clear", "Misses an all clear")
    if placement.spin == "none":
        # A combo or a surge is what makes a single or a double large.
        return {
            3: phrase("misses_triple", "Misses a triple"),
            4: phrase("misses_quad", "Misses a quad"),
        }.get(rows) or plural_phrase(
            "misses_attack",
            "Misses an attack of a row",
            "Misses an attack of {count} rows",
            placement.attack,
        )
    if placement.spin == "mini" and piece == "T":
        return {
            1: phrase("misses_mini_single", "Misses a T-spin mini single"),
            2: phrase("misses_mini_double", "Misses a T-spin mini double"),
            3: phrase("misses_mini_triple", "Misses a T-spin mini triple"),
        }[rows]
    spin = {
        1: phrase("misses_spin_single", "Misses a {piece}-spin single", piece=piece),
        2: phrase("misses_spin_double", "Misses a {piece}-spin double", piece=piece),
        3: phrase("misses_spin_triple", "Misses a {piece}-spin triple", piece=piece),
        4: phrase("misses_spin_quad", "Misses a {piece}-spin quad", piece=piece),
    }[rows]
    # The English article depends on how the letter is spoken.
    return replace(spin, text=spin.text.replace(" a ", " an ")) if piece in "ILOS" else spin


def _plain_faults(game: Game, bad: _Aftermath, good: _Aftermath, fatal: bool) -> Iterator[Phrase]:
    """The gravest first."""
    played, better, attacks = bad.placement, good.placement, goal_of(game).attacks
    if fatal:
        yield phrase("risks_topping_out", "Risks topping out")
    if attacks and better.attack >= played.attack + 2 and better.rows:
        yield _missed_clear(good)
    if (rows := bad.uncancelled - good.uncancelled) > 0:
        yield plural_phrase(
            "leaves_garbage",
            "Leaves a row of garbage uncancelled",
            "Leaves {count} rows of garbage uncancelled",
            rows,
        )

    garbage, well = _open_garbage(game), _open_well(game.well.bits)
    if bad.covers(garbage) and not good.covers(garbage):
        yield phrase("covers_garbage_hole", "Covers the garbage's hole")
    elif well.bit_count() >= _WELL_DEPTH and bad.covers(well) and not good.covers(well):
        yield phrase("covers_well", "Covers the well")
    elif bad.sealed > good.sealed or bad.overhang > good.overhang:
        if bad.sealed:
            yield plural_phrase("makes_holes", "Makes a hole", "Makes {count} holes", bad.sealed)
        else:
            yield phrase("leaves_overhang", "Leaves an overhang")

    spoilt = _slot(game, game.well.bits) and not bad.slot and played.spin != "full"
    if spoilt and (good.slot or better.spin == "full"):
        yield phrase("spoils_t_slot", "Spoils the T-spin slot")
    if attacks and game.streaks.back_to_back and good.streak and not bad.streak:
        yield phrase("breaks_streak", "Breaks back-to-back")


def _lesser_faults(game: Game, bad: _Aftermath, good: _Aftermath) -> Iterator[Phrase]:
    played, better, attacks = bad.placement, good.placement, goal_of(game).attacks
    if bad.fills(grid.holes(game.well.bits)) < good.fills(grid.holes(game.well.bits)):
        yield phrase("misses_tuck", "Misses a chance to fill the gap under an overhang")
    if better.rows > played.rows:
        yield plural_phrase(
            "misses_rows",
            "Misses a chance to clear a row",
            "Misses a chance to clear {count} rows",
            better.rows,
        )
    if bad.on_top_hole > good.on_top_hole:
        yield phrase("buries_hole", "Buries a hole deeper")
    if max(bad.heights) > max(*good.heights, _HIGH - game.pending):
        yield phrase("builds_high", "Builds dangerously high")
    if attacks and 0 < played.rows < 4 and played.spin == "none" and not better.rows:
        yield plural_phrase(
            "small_clear",
            "Spends a row on a small clear",
            "Spends {count} rows on a small clear",
            played.rows,
        )
    if good.slot and not bad.slot:
        yield phrase("misses_t_setup", "Misses a T-spin setup")
    if bad.deep_gaps > max(good.deep_gaps, int(attacks)):
        yield phrase("leaves_deep_gap", "Leaves a deep gap that needs an I")
    if grid.bumpiness(bad.bits) > grid.bumpiness(good.bits) + 1:
        yield phrase("rougher_surface", "Leaves a rougher surface")
    yield phrase("suits_queue_less", "Suits the next pieces less well")
