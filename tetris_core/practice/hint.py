"""A placement that is shown to the player, and the keys that take the piece there from now."""

from collections.abc import Sequence
from dataclasses import dataclass

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells
from tetris_core.engine.spins import Spin
from tetris_core.search.placements import Target, choices, route


@dataclass(slots=True)
class Hint:
    kind: str
    cells: Cells
    spin: Spin = "none"
    keys: tuple[Key, ...] = ()
    """Empty if the piece can no longer get there, or if the player is to work them out."""
    follows: bool = True
    """Whether the keys are found again as the piece moves."""
    later: Sequence[tuple[str, Cells]] = ()
    """The kinds and the cells of the placements that come after it, on the board as it is now."""
    _found_for: object = None

    @classmethod
    def of(cls, game: Game, target: Target) -> "Hint":
        """For a target that can be reached now."""
        kind = next(it.position.kind for it in choices(game) if it.hold == target.hold)
        return cls(kind, target.cells, target.spin)

    def update(self, game: Game) -> None:
        state = game.position, game.private().last_move, game.hold_used
        if not self.follows or state == self._found_for:
            return
        self._found_for = state
        holds = [it.hold for it in choices(game) if it.position.kind == self.kind]
        routes = (route(game, Target(self.cells, self.spin, hold)) for hold in holds)
        self.keys = next((found.keys for found in routes if found), ())
