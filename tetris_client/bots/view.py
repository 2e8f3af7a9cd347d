"""What a Python bot is shown."""

from itertools import pairwise

from msgspec import Struct

from tetris_core.engine.game import Game
from tetris_core.engine.options import Options, options_of
from tetris_core.engine.pieces import Piece
from tetris_core.engine.units import VISIBLE_ROWS
from tetris_core.engine.well import Well, colours_of
from tetris_core.search import grid
from tetris_core.search.placements import Placement, placements


class Stack(Struct, frozen=True):
    """The locked cells that a placement would leave, once its full rows have gone."""

    well: tuple[str, ...]
    """The 20 visible rows, top first."""
    heights: tuple[int, ...]
    """Of each column, from the left."""
    holes: int
    """Empty cells with a locked one somewhere above them."""
    bumpiness: int
    """The differences in height between neighbouring columns, added up."""


class View(Struct, frozen=True):
    """A game as its player sees it. It is a copy: nothing done to it changes the game."""

    rules: str
    well: tuple[str, ...]
    """The 20 visible rows of locked cells, top first. `.` is empty and `X` is garbage."""
    hidden: tuple[str, ...]
    """The rows in use above those, top first. There are seldom any."""
    piece: Piece
    hold: str | None
    previews: str
    garbage: int
    """Rows waiting to rise."""
    combo: int
    """How many of the latest locks in a row cleared something."""
    back_to_back: bool
    placements: tuple[Placement, ...]
    """Every one that can be reached. A bot returns one of these."""
    streak: int = 0
    """How many clears in a row have kept the back-to-back streak."""
    options: Options = {}
    """Those that differ from the rule set's own values."""

    @classmethod
    def of(cls, game: Game) -> "View":
        """The view of a game, for trying a bot on a board of your own."""
        return cls(
            game.rules.name,
            tuple(game.rows()),
            game.well.stack[:-VISIBLE_ROWS],
            game.piece,
            game.hold,
            game.previews,
            game.pending,
            game.streaks.clears,
            game.streaks.back_to_back > 0,
            placements(game),
            game.streaks.back_to_back,
            options_of(game.rules),
        )

    def after(self, placement: Placement) -> Stack:
        """What a placement would leave, before any garbage rises."""
        well = Well.parse(self.hidden + self.well)
        bits = grid.bits_of(placement.cells)
        well, _ = well.place_and_clear(bits, colours_of(bits, placement.kind))
        heights = grid.column_heights(well.bits)
        bumpiness = sum(abs(left - right) for left, right in pairwise(heights))
        return Stack(tuple(well.rows()), heights, sum(heights) - well.bits.bit_count(), bumpiness)
