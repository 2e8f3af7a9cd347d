"""The digging drill: clear the garbage with as few pieces as can be."""

from random import Random
from typing import Final

from tetris_core.engine.modes import MODES
from tetris_core.practice.bests import Bests, dig_key
from tetris_core.practice.exercise import (
    BEST_LABEL,
    PIECES_LABEL,
    Exercise,
    Figure,
    Remark,
    Variants,
    new_game,
)
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.translation import phrase, plural_phrase

_VARIANTS: Final = {
    mode.name: plural_phrase("dig_depth", "{count} row", "{count} rows", mode.dig_rows)
    for mode in MODES.values()
    if mode.dig_rows
}
"""By the name of the mode."""


class DigDrill(Exercise):
    instructions = phrase("dig_instructions", "Clear the grey rows with as few pieces as you can.")
    next_label = phrase("tool_new_board", "New board")

    def __init__(self, rules: str, now: float, random: Random, bests: Bests | None = None) -> None:
        super().__init__(PracticeBoard.of(new_game(rules, random)), now, random)
        self.set_gravity(False)
        self._bests = Bests() if bests is None else bests
        self._choose(next(iter(_VARIANTS)))

    @property
    def variants(self) -> Variants:
        return Variants(_VARIANTS, self._variant, self._choose)

    def figures(self) -> list[Figure]:
        left, fewest = self.game.status().dig_left, self._bests.get(dig_key(self._variant), "–")
        return [
            Figure(phrase("figure_to_dig", "To dig"), str(left)),
            Figure(PIECES_LABEL, str(self.game.pieces)),
            Figure(BEST_LABEL, str(fewest)),
        ]

    def _choose(self, variant: str) -> None:
        self._variant = variant
        self.next_task()

    def next_task(self) -> None:
        self._begin(self._new_seat(self._variant))
        self._helped, self._jumps_at_start = False, self.jumps

    def toggle_hint(self) -> None:
        super().toggle_hint()
        self._helped = True

    def _on_lock(self) -> None:
        super()._on_lock()
        game = self.game
        if game.outcome != "finished":
            return
        pieces, rate = game.pieces, f"{game.pieces / game.mode.dig_rows:.2f}"
        if self._helped or self.jumps != self._jumps_at_start:
            result = plural_phrase(
                "dug_with_help",
                "Dug with {count} piece, {rate} a row. Only a first try with no help sets a best.",
                "Dug with {count} pieces, {rate} a row. Only a first try with no help sets a best.",
                pieces, rate=rate,
            )  # fmt: skip
        elif self._bests.offer(dig_key(self._variant), pieces):
            result = plural_phrase(
                "dug_best",
                "Dug with {count} piece, {rate} a row. A new best!",
                "Dug with {count} pieces, {rate} a row. A new best!",
                pieces, rate=rate,
            )  # fmt: skip
        else:
            result = plural_phrase(
                "dug",
                "Dug with {count} piece, {rate} a row.",
                "Dug with {count} pieces, {rate} a row.",
                pieces, rate=rate,
            )  # fmt: skip
        self.remark = Remark(result, "good")
