"""The digging drill: clear the garbage with as few pieces as can be."""

from collections.abc import Mapping
from random import Random
from typing import Final

from tetris_core.engine.modes import MODE_GROUPS
from tetris_core.practice.exercise import Exercise, Remark, Variants, new_game
from tetris_core.replay.practice_board import PracticeBoard

_MODES: Final = {f"{mode.dig_rows} rows": mode.name for mode in MODE_GROUPS["Dig"]}


class DigDrill(Exercise):
    instructions = "Clear the grey rows with as few pieces as you can."
    next_name = "New board"

    def __init__(self, rules: str, now: float, random: Random) -> None:
        super().__init__(PracticeBoard.of(new_game(rules, random)), now, random)
        self.set_gravity(False)
        self._fewest: dict[str, int] = {}
        """By variant, of the digs that were made with no undo, hint or second try."""
        self._choose(next(iter(_MODES)))

    @property
    def variants(self) -> Variants:
        return Variants(tuple(_MODES), self._variant, self._choose)

    def figures(self) -> Mapping[str, str]:
        left, fewest = self.game.status().dig_left, self._fewest.get(self._variant, "–")
        return {"To dig": str(left), "Pieces": str(self.game.pieces), "Best": str(fewest)}

    def _choose(self, variant: str) -> None:
        self._variant = variant
        self.next_task()

    def next_task(self) -> None:
        self._begin(self._new_seat(_MODES[self._variant]))
        self._helped, self._jumps_at_start = False, self.jumps

    def toggle_hint(self) -> None:
        super().toggle_hint()
        self._helped = True

    def _on_lock(self) -> None:
        super()._on_lock()
        game = self.game
        if game.outcome != "finished":
            return
        result = f"Dug with {game.pieces} pieces, {game.pieces / game.mode.dig_rows:.2f} a row."
        if self._helped or self.jumps != self._jumps_at_start:
            result += " Only a first try with no help sets a best."
        elif game.pieces < self._fewest.get(self._variant, game.pieces + 1):
            self._fewest[self._variant] = game.pieces
            result += " A new best!"
        self.remark = Remark(result, "good")
