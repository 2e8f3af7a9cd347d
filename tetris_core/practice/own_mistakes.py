"""Puzzles from a player's own games: put a piece somewhere better than it went.

The stage is `looking` until the puzzles are known, or `failed` if they cannot be. A puzzle goes
from `solving` through `judging` to `fixed`, or to `missed` and back for another try. A skip makes
it `shown`. After the last one the stage is `done`.
"""

from collections.abc import Generator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Final, Protocol

from msgspec.structs import replace

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.units import MAX_TICKS
from tetris_core.engine.view import BoardView
from tetris_core.engine.well import Well
from tetris_core.practice.exercise import Exercise, Figure, PracticeError, Remark, new_game
from tetris_core.practice.hint import Hint
from tetris_core.practice.search_job import SearchJob
from tetris_core.protocol.puzzles import PuzzleResult, PuzzleStage, PuzzleState
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.review.puzzles import PUZZLES_A_GAME, Puzzle
from tetris_core.search.placements import Target
from tetris_core.translation import Phrase, phrase
from tetris_core.words.coaching import plain_fault

_LOOKING: Final = phrase("puzzle_looking", "The coach is looking at your moves…")
_NOT_NOW: Final = phrase("puzzle_not_now", "There is no puzzle to work on just now.")
_SAME_MOVE: Final = phrase("puzzle_same_move", "That is where it went in your game.")
_COACHS_MOVE: Final = phrase("puzzle_coachs_move", "That is just what the coach would do!")
_AS_GOOD: Final = phrase("puzzle_as_good", "That is as good as the coach's move!")
_NUDGE: Final = phrase("puzzle_nudge", "Try the part that is lit.")
_NUDGE_TO_HOLD: Final = phrase(
    "puzzle_nudge_hold", "Use Hold first. Then try the part that is lit."
)


class PuzzleSource(Protocol):
    def count(self, now: float) -> int | None:
        """How many puzzles there are so far, or None until one can begin. Raises PracticeError."""

    def take(self) -> Puzzle: ...

    def note_miss(self, puzzle: Puzzle) -> bool:
        """It was not solved at once and alone. Returns whether it will come back another day."""

    def note_fix(self, puzzle: Puzzle) -> None: ...


def _game_of(puzzle: Puzzle) -> Game:
    """The puzzle's board in a game that nothing ends. Its garbage waits, and never rises."""
    moment, rules = puzzle.moment, replace(puzzle.setup.rule_set, time_limit=0)
    garbage = tuple(replace(batch, ready_at=MAX_TICKS) for batch in moment.private.garbage)
    status = replace(moment.status, tick=0, lines=0, lines_at_fall=0, pieces=0)
    private = replace(moment.private, garbage=garbage, dig_holes=())
    return Game(rules).restored(Well.parse(moment.stack), status, private)


def _faults(puzzle: Puzzle, move: Target) -> Generator[None, None, list[Phrase]]:
    yield
    return [fault] if (fault := puzzle.fault_in(move)) else []


class OwnMistakes(Exercise):
    instructions = _LOOKING
    next_label = phrase("tool_skip", "Skip")

    def __init__(self, source: PuzzleSource, rules: str, now: float, random: Random) -> None:
        self._stage: PuzzleStage = "looking"
        super().__init__(PracticeBoard.of(new_game(rules, random)), now, random)
        self.set_gravity(False)
        self._source = source
        self._total = self._coming_back = 0
        self._results: list[PuzzleResult] = []
        self._puzzle: Puzzle | None = None
        self._move: Target | None = None
        self._hints = 0
        self._is_missed = self._has_held = False

    # What a screen shows

    def figures(self) -> list[Figure]:
        return []

    def state(self) -> PuzzleState:
        stage, puzzle, move = self._stage, self._puzzle, self._move
        state = PuzzleState(stage, self._total, tuple(self._results), coming_back=self._coming_back)
        if not puzzle:
            return state
        is_nudged = stage == "solving" and self._hints == 1
        return replace(
            state,
            old=puzzle.played,
            new=move and puzzle.sketch(move),
            columns=tuple(sorted({it[1] for it in puzzle.better.cells})) * is_nudged,
        )

    def view(self) -> BoardView:
        view = super().view()
        return view if self.takes_keys else replace(view, status=replace(view.status, piece=None))

    @property
    def takes_keys(self) -> bool:
        return self._stage == "solving"

    @property
    def allows_hold(self) -> bool:
        """Hold must not bring a piece that the player could not see, which nobody can judge."""
        status = self._puzzle.moment.status if self._puzzle else None
        return bool(status and (status.hold or status.previews))

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def can_redo(self) -> bool:
        return False

    @property
    def finished(self) -> bool:
        return self._stage == "done"

    # Keys, time and tools

    def press(self, key: Key, now: float, *, repeat: bool = False) -> bool:
        self._has_held = self.game.hold_used
        return super().press(key, now, repeat=repeat)

    def update(self, now: float) -> None:
        super().update(now)
        if self._stage != "looking":
            if 0 < self._total < PUZZLES_A_GAME and not self.finished:
                with suppress(PracticeError):  # The puzzles that are known can still be done.
                    self._total = max(self._total, self._source.count(now) or 0)
            return
        try:
            if (total := self._source.count(now)) is not None:
                self._total = total
                self._go_on()
        except PracticeError as error:
            self._stage, self.remark = "failed", Remark(error.phrase)

    def set_gravity(self, on: bool) -> None:
        super().set_gravity(False)

    def try_again(self) -> None:
        if self._stage == "failed":
            self._stage, self.remark = "looking", None
            return
        puzzle = self._unsolved()
        self._begin(PracticeBoard.of(_game_of(puzzle)).seat)
        self._stage, self._move = "solving", None
        if self._hints == 1:
            self.remark = Remark(_NUDGE_TO_HOLD if puzzle.better.hold else _NUDGE)
        elif self._hints:
            self.hint = Hint.of(self.game, puzzle.better)

    def toggle_hint(self) -> None:
        """The first says where to look, and the next shows the move. Each puts the piece back."""
        self._note_miss(self._unsolved())
        self._hints += 1
        self.try_again()

    def next_task(self) -> None:
        if self._stage in ("fixed", "shown"):
            self._go_on()
            return
        self._note_miss(puzzle := self._unsolved())
        self._stage, self._move = "shown", puzzle.better
        self.hint = self.remark = self._search = None
        self._results.append("skipped")

    def drop_search(self) -> None:
        self.try_again()

    def _unsolved(self) -> Puzzle:
        if not self._puzzle or self._stage in ("fixed", "shown"):
            raise PracticeError(_NOT_NOW)
        return self._puzzle

    def _go_on(self) -> None:
        self._hints, self._is_missed = 0, False
        if len(self._results) == self._total:
            self._stage, self._puzzle, self.remark = "done", None, None
            return
        self._stage, self._puzzle = "solving", self._source.take()
        self.instructions = plain_fault(self._puzzle.reason, self._puzzle.played)
        self.try_again()

    def _on_lock(self) -> None:
        puzzle, lock = self._unsolved(), self.game.last_lock
        assert lock
        self._move = move = Target(lock.cells, lock.spin, self._has_held)
        if move == puzzle.better:
            self._conclude(puzzle, move, [])
        elif move[:2] == puzzle.moment.played[:2]:
            self._miss(puzzle, _SAME_MOVE)
        else:
            self._stage = "judging"
            self._search = SearchJob(
                partial(_faults, puzzle, move), partial(self._conclude, puzzle, move)
            )

    def _conclude(self, puzzle: Puzzle, move: Target, faults: list[Phrase]) -> None:
        if faults:
            self._miss(puzzle, plain_fault(faults[0], puzzle.sketch(move)))
            return
        is_coachs = move.cells == puzzle.better.cells
        self._stage, self.remark = "fixed", Remark(_COACHS_MOVE if is_coachs else _AS_GOOD, "good")
        self._results.append("helped" if self._is_missed else "first_try")
        self._source.note_fix(puzzle)

    def _miss(self, puzzle: Puzzle, why: Phrase) -> None:
        self._stage, self.remark = "missed", Remark(why, "bad")
        self._note_miss(puzzle)

    def _note_miss(self, puzzle: Puzzle) -> None:
        if not self._is_missed:
            self._is_missed = True
            self._coming_back += self._source.note_miss(puzzle)
