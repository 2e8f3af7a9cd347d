"""The perfect-clear drill: puzzles that are known to have a solution, which is shown on request."""

from collections.abc import Generator
from functools import partial
from random import Random
from typing import Final, NamedTuple

from tetris_core.engine.game import Game
from tetris_core.engine.game_state import Arrangement
from tetris_core.engine.seat import Seat
from tetris_core.engine.units import COLUMNS
from tetris_core.practice.bests import PERFECT_CLEAR_STREAK, Bests
from tetris_core.practice.exercise import (
    BEST_LABEL,
    STREAK_LABEL,
    Exercise,
    Figure,
    PracticeError,
    Remark,
    UndoStep,
    Variants,
    new_game,
)
from tetris_core.practice.hint import Hint
from tetris_core.practice.puzzles import PIECES, Puzzle, laid_out, make_puzzle, play
from tetris_core.practice.search_job import SearchJob
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.search.perfect_clear import PIECE_CELLS, Solution, can_be_filled, solve
from tetris_core.translation import phrase, plural_phrase

SECONDS_BETWEEN: Final = 1.0
"""From one puzzle's last piece to the next puzzle, so that the clear is seen."""
_SIZES: Final = {
    str(pieces): plural_phrase("puzzle_size", "{count} piece", "{count} pieces", pieces)
    for pieces in (3, 4, 5, 6, 7, PIECES)
}
_FIRST_SIZE: Final = "4"
_DEAD_END: Final = Remark(
    phrase("puzzle_dead_end", "No perfect clear is left: undo, or try again."), "bad"
)
_GAVE_UP: Final = Remark(
    phrase("puzzle_gave_up", "No way on was found in time: undo, or try again."), "bad"
)
_MOST_WELLS: Final = 60_000
"""A search for a solution from the player's own board gives up after looking at this many."""
_QUICK_WELLS: Final = 1500
"""Most end well within this many. Any other is begun again as a long search."""
_NOT_MADE: Final = Remark(phrase("puzzle_not_made", "No puzzle came: ask for a new one."), "bad")


class _Answer(NamedTuple):
    solution: Solution | None
    gave_up: bool = False


def _solve_within(game: Game, rows: int, wells: int) -> Generator[None, None, _Answer]:
    search = solve(game, rows)
    try:
        for _ in range(wells):
            yield next(search)
    except StopIteration as end:
        return _Answer(end.value)
    return _Answer(None, gave_up=True)


class PerfectClearDrill(Exercise):
    instructions = phrase(
        "puzzle_instructions", "Empty the well without going over the line. It can always be done."
    )
    hint_label = phrase("tool_solution", "Solution")
    next_label = phrase("tool_new_puzzle", "New puzzle")

    def __init__(self, rules: str, now: float, random: Random, bests: Bests | None = None) -> None:
        super().__init__(PracticeBoard.of(new_game(rules, random)), now, random)
        self.set_gravity(False)
        self._now = now
        self._solved = self._streak = 0
        self._bests = Bests() if bests is None else bests
        self._puzzle: Puzzle | None = None
        """None while the next is being made, when the board is not the player's."""
        self._next: Puzzle | None = None
        self._solutions: dict[Arrangement, Solution] = {}
        self._shows_solution = self._helped = False
        self._answered: UndoStep | None = None
        self._jumps_at_start = 0
        self._choose(_FIRST_SIZE)

    @property
    def variants(self) -> Variants:
        return Variants(_SIZES, self._variant, self._choose)

    def figures(self) -> list[Figure]:
        return [
            Figure(phrase("figure_solved", "Solved"), str(self._solved)),
            Figure(STREAK_LABEL, str(self._streak)),
            Figure(BEST_LABEL, str(self._bests.get(PERFECT_CLEAR_STREAK, 0))),
        ]

    @property
    def shown_queue(self) -> str:
        game = self.game
        to_place = (self.goal_rows * COLUMNS - game.well.bits.bit_count()) // PIECE_CELLS
        usable = to_place + (game.rules.hold and not game.hold)
        return game.arrangement().queue[:usable] if usable > 1 + game.rules.previews else ""

    @property
    def can_undo(self) -> bool:
        return self._puzzle is not None and super().can_undo

    @property
    def can_redo(self) -> bool:
        return self._puzzle is not None and super().can_redo

    @property
    def takes_keys(self) -> bool:
        return self._puzzle is not None

    def drop_search(self) -> None:
        super().drop_search()
        self._shows_solution, self.remark = False, None if self._puzzle else _NOT_MADE

    def update(self, now: float) -> None:
        self._now = now
        if self._puzzle:
            super().update(now)
        elif self._next and now >= self._next_at:
            self._set(self._next)
        if self._puzzle:
            self.goal_rows = max(0, self._puzzle.rows - self.game.lines)
            if self._shows_solution and self._answered is not self._history.current:
                self._answered = self._history.current
                self._answer()

    def try_again(self) -> None:
        if self._puzzle:
            super().try_again()

    def next_task(self) -> None:
        if self._puzzle:
            self._streak = 0
        if self._puzzle or not (self._search or self._next):
            self._make_next(0)

    def toggle_hint(self) -> None:
        if not self._puzzle:
            raise PracticeError(phrase("puzzle_on_its_way", "The next puzzle is on its way."))
        self._shows_solution, self._helped = not self._shows_solution, True
        self._answered = self._search = self.hint = self.remark = None

    def _choose(self, variant: str) -> None:
        self._variant = variant
        self._make_next(0)

    def _make_next(self, seconds: float) -> None:
        def keep(puzzle: Puzzle) -> None:
            self._next = puzzle

        random = Random(self._random.getrandbits(64))
        make = partial(make_puzzle, self.game.rules.name, int(self._variant), random)
        self._puzzle = self._next = self.hint = None
        self._next_at, self._search, self.goal_rows = self._now + seconds, SearchJob(make, keep), 0
        self.remark = Remark(phrase("puzzle_finding", "Finding a puzzle…"))

    def _set(self, puzzle: Puzzle) -> None:
        seat = self._new_seat()
        seat.game.rearrange(puzzle.arrangement)
        self._begin(seat)
        self._puzzle, self._next, self._solutions = puzzle, None, {}
        self._remember(seat.game, puzzle.solution)
        self._shows_solution = self._helped = False
        self._jumps_at_start = self.jumps

    def _load(self, seat: Seat) -> None:
        super()._load(seat)
        self._answered = None

    def _on_lock(self) -> None:
        super()._on_lock()
        assert self._puzzle
        bits, rows = self.game.well.bits, self._puzzle.rows - self.game.lines
        if not bits:
            unaided = not self._helped and self.jumps == self._jumps_at_start
            self._solved, self._streak = self._solved + 1, (self._streak + 1) * unaided
            self._bests.offer(PERFECT_CLEAR_STREAK, self._streak)
            self._make_next(SECONDS_BETWEEN)
            self.remark = Remark(phrase("puzzle_solved", "Perfect clear!"), "good")
        elif rows <= 0 or not can_be_filled(bits, rows):
            self.remark = _DEAD_END
            self._answered = self._history.current

    def _remember(self, game: Game, solution: Solution) -> None:
        game = game.copy()
        for step, target in enumerate(solution):
            self._solutions[game.arrangement()] = solution[step:]
            play(game, target)

    def _answer(self) -> None:
        """Show the way on from the player's own board, which need not be the puzzle's way."""
        game = self._history.current.seat.game
        if solution := self._solutions.get(game.arrangement()):
            self.hint, self.remark = Hint.of(game, solution[0]), None
            self.hint.later = laid_out(game, solution)[1:]
        else:
            self.remark = Remark(phrase("puzzle_searching", "Searching from here…"))
            self._solve(game, min(_QUICK_WELLS, _MOST_WELLS))

    def _solve(self, game: Game, wells: int) -> None:
        def then(answer: _Answer) -> None:
            if answer.solution:
                self._remember(game, answer.solution)
                self._answer()
            elif answer.gave_up and wells < _MOST_WELLS:
                self._solve(game, _MOST_WELLS)
            else:
                self.remark = _GAVE_UP if answer.gave_up else _DEAD_END

        work = partial(_solve_within, game, self.goal_rows, wells)
        self._search = SearchJob(work, then, is_long=wells > _QUICK_WELLS)
