"""The finesse drill: a piece that takes too many presses comes back, with the right keys."""

from random import Random
from typing import Final

from tetris_core.engine.finesse import finesse_keys
from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells
from tetris_core.engine.seat import Seat
from tetris_core.engine.well import Well
from tetris_core.practice.bests import FINESSE_STREAK, Bests
from tetris_core.practice.exercise import (
    BEST_LABEL,
    STREAK_LABEL,
    Exercise,
    Figure,
    PracticeError,
    Remark,
    Variants,
    new_game,
)
from tetris_core.practice.hint import Hint
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.search.placements import targets
from tetris_core.translation import Phrase, phrase, plural_phrase

TARGETS: Final = "targets"
STACKING: Final = "stacking"
_VARIANTS: Final = {
    TARGETS: phrase("finesse_targets", "Set targets"),
    STACKING: phrase("finesse_stacking", "Your own stack"),
}
_MOST_STEPS_DOWN: Final = 3
_MISSED_WEIGHT: Final = 4
"""How much likelier a target is while the latest first try at it was a miss."""


def right_keys(game: Game, kind: str, cells: Cells, half_turns: bool = False) -> tuple[Key, ...]:
    """The best finesse for a piece that has just appeared, or nothing if the stack is in its way.

    Under some rules a piece cannot turn until it is clear of the ceiling, and steps down are free.
    """
    hold: tuple[Key, ...] = () if game.piece.kind == kind else ("hold",)
    steering = finesse_keys(game.rules, kind, cells, half_turns)
    for steps in range(_MOST_STEPS_DOWN + 1):
        down: tuple[Key, ...] = ("down",)
        keys, trial = (*hold, *down * steps, *steering), game.copy()
        if all(map(trial.press, keys)) and trial.position.landing(game.well.bits).cells == cells:
            return (*keys, "drop")
    return ()


class FinesseDrill(Exercise):
    hint_label = phrase("tool_show_keys", "Show the keys")

    def __init__(self, rules: str, now: float, random: Random, bests: Bests | None = None) -> None:
        super().__init__(PracticeBoard.of(new_game(rules, random)), now, random)
        self.set_gravity(False)
        self._missed: set[Cells] = set()
        self._bests = Bests() if bests is None else bests
        self._choose(TARGETS)

    @property
    def variants(self) -> Variants:
        return Variants(_VARIANTS, self._variant, self._choose)

    @property
    def allows_hold(self) -> bool:
        return self._variant != TARGETS

    def figures(self) -> list[Figure]:
        share = f"{self._clean / self._judged:.0%}" if self._judged else "–"
        return [
            Figure(STREAK_LABEL, str(self._streak)),
            Figure(BEST_LABEL, str(self._bests.get(FINESSE_STREAK, 0))),
            Figure(phrase("figure_clean", "Clean"), share),
        ]

    def _choose(self, variant: str) -> None:
        self._variant = variant
        self.instructions = (
            phrase(
                "finesse_targets_instructions",
                "Drop each piece into its outline with the fewest presses.",
            )
            if variant == TARGETS
            else phrase(
                "finesse_stacking_instructions",
                "Stack as you like. A piece that takes too many presses comes back.",
            )
        )
        self.try_again()

    def try_again(self) -> None:
        self._streak = self._clean = self._judged = 0
        self._wanted: Hint | None = None
        self._repeating = self._half_turned = False
        self._begin(self._new_seat())
        self._next_target()

    def press(self, key: Key, now: float, *, repeat: bool = False) -> bool:
        self._half_turned |= key == "flip"
        return super().press(key, now, repeat=repeat)

    def undo(self) -> None:
        super().undo()
        self._wanted, self._repeating = None, False

    def redo(self) -> None:
        super().redo()
        self._wanted, self._repeating = None, False

    def toggle_hint(self) -> None:
        if not (wanted := self._wanted):
            raise PracticeError(
                phrase(
                    "finesse_no_keys_yet",
                    "Place the piece. Its keys are shown if it took too many.",
                )
            )
        start = self._history.current.seat.game
        wanted.keys = () if wanted.keys else right_keys(start, wanted.kind, wanted.cells)

    def _on_lock(self) -> None:
        before, seat = self._history.current.seat, self.practice_board.seat
        lock, wanted = self.game.last_lock, self._wanted
        half_turns, self._half_turned = self._half_turned, False
        assert lock
        extra = seat.stats.counts().faults - before.stats.counts().faults
        if self._variant == TARGETS and wanted and lock.cells != wanted.cells:
            keys = right_keys(before.game, wanted.kind, wanted.cells)
            reason = phrase("finesse_missed_outline", "That is not the outline. Again:")
            self._repeat(before, wanted.kind, wanted.cells, keys, reason)
        elif extra and (keys := right_keys(before.game, lock.kind, lock.cells, half_turns)):
            reason = plural_phrase(
                "finesse_extra_presses",
                "{count} press too many. Again:",
                "{count} presses too many. Again:",
                extra,
            )
            self._repeat(before, lock.kind, lock.cells, keys, reason)
        else:
            self._accept(seat.stats.counts().judged > before.stats.counts().judged, lock.cells)

    def _repeat(
        self, before: Seat, kind: str, cells: Cells, keys: tuple[Key, ...], reason: Phrase
    ) -> None:
        self._judged += not self._repeating
        self._streak, self._repeating = 0, True
        self._missed.add(cells)
        again = before.copy()
        again.stats = self.practice_board.seat.stats  # The wasted presses still count.
        self._history.amend(self._history.current._replace(seat=again))
        self._load(again)
        self.hint = self._wanted = Hint(kind, cells, keys=keys, follows=False)
        self.remark = Remark(reason, "bad")

    def _accept(self, judged: bool, cells: Cells) -> None:
        """A tuck or a spin has no finesse, and a repeated piece has been counted already."""
        if judged and not self._repeating:
            self._judged, self._clean = self._judged + 1, self._clean + 1
            self._streak += 1
            self._bests.offer(FINESSE_STREAK, self._streak)
            self._missed.discard(cells)
        self._wanted, self._repeating = None, False
        if self._variant == STACKING:
            super()._on_lock()
        else:
            self._next_target()

    def _next_target(self) -> None:
        if self._variant != TARGETS:
            return
        game = self.game
        game.rearrange(game.arrangement()._replace(well=Well()))
        self._forget_history()
        places = sorted({target.cells for target in targets(game) if not target.hold})
        weights = [_MISSED_WEIGHT if cells in self._missed else 1 for cells in places]
        (cells,) = self._random.choices(places, weights)
        self.hint = self._wanted = Hint(game.piece.kind, cells, follows=False)
