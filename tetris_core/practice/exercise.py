"""What free play and every drill have: undo and redo, gravity on or off, and a hint."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, Final, Literal, NamedTuple

from msgspec import structs

from tetris_core.engine.game import Game
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.keys import Key
from tetris_core.engine.modes import mode_named
from tetris_core.engine.rules import rule_set
from tetris_core.engine.seat import Seat
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.player.levels import best_skill
from tetris_core.practice.hint import Hint
from tetris_core.practice.search_job import SearchJob
from tetris_core.practice.timed_game import Practice
from tetris_core.practice.undo_history import MOST_STEPS, UndoHistory
from tetris_core.replay.practice_board import PracticeBoard
from tetris_core.search.beam import find_target
from tetris_core.search.evaluation import CAUTIOUS
from tetris_core.search.placements import Target
from tetris_core.translation import Phrase, PhraseError, phrase

PIECES_LABEL: Final = phrase("figure_pieces", "Pieces")
STREAK_LABEL: Final = phrase("figure_streak", "Streak")
BEST_LABEL: Final = phrase("figure_best", "Best")


class PracticeError(PhraseError):
    """A request that was refused, and so changed nothing."""


class Remark(NamedTuple):
    phrase: Phrase
    tone: Literal["plain", "good", "bad"] = "plain"


class Figure(NamedTuple):
    label: Phrase
    value: str


class Variants(NamedTuple):
    """The forms that a drill comes in."""

    labels: Mapping[str, Phrase]
    """By the variant's code, which `chosen` and `choose` use."""
    chosen: str
    choose: Callable[[str], None]


class UndoStep(NamedTuple):
    seat: Seat
    start: Seat | None
    """Where another try begins, or None if it begins with new pieces."""


def new_game(rules: str, random: Random, mode: str = "endless") -> Game:
    """The level never rises, so that gravity is as fast as the player sets it and no faster."""
    steady = structs.replace(mode_named(mode), last_level=rule_set(rules).gravity.first_level)
    return Game(rules, random.getrandbits(8 * SEED_BYTES), mode=steady)


class Exercise(Practice):
    """After any jump, such as an undo, the clock waits for a key, so that there is time to look."""

    instructions: Phrase
    hint_label = phrase("tool_hint", "Hint")
    next_label: Phrase | None = None
    """What to call `next_task`, where that is more than another try."""
    most_undos = MOST_STEPS

    def __init__(self, board: PracticeBoard, now: float, random: Random) -> None:
        super().__init__(board, now)
        self.hint: Hint | None = None
        self.remark: Remark | None = None
        self.waiting = True
        """Whether the clock stands still only until the next key."""
        self.jumps = 0
        """How often the board has become one that does not follow from the last by play."""
        self.tries = 1
        self.goal_rows = 0
        """The height to stay within, or 0."""
        self._random = random
        self._search: SearchJob[Any] | None = None
        self._history = UndoHistory(UndoStep(board.seat.copy(), board.seat.copy()))
        self._load(board.seat)

    # What a screen shows

    def figures(self) -> list[Figure]:
        raise NotImplementedError

    @property
    def variants(self) -> Variants | None:
        return None

    @property
    def shown_queue(self) -> str:
        """Pieces that the player is to know of, when the previews are too few for them."""
        return ""

    @property
    def gravity(self) -> bool:
        return self.practice_board.gravity

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo or self._is_past_latest_step

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    @property
    def searching(self) -> bool:
        return self._search is not None

    @property
    def takes_keys(self) -> bool:
        """False while the board is not the player's. A page then predicts nothing."""
        return True

    @property
    def allows_hold(self) -> bool:
        return True

    @property
    def finished(self) -> bool:
        """Whether there is nothing more to do, so that asking for it again starts it afresh."""
        return False

    # Keys and time

    def press(self, key: Key, now: float, *, repeat: bool = False) -> bool:
        if not self.takes_keys or (key == "hold" and not self.allows_hold):
            return False
        if self.waiting and not repeat:
            self.toggle_pause(now)
        # A direction that was held through a jump still moves the piece, but starts no clock.
        self.update(now)
        changed = (self.waiting or not self.paused) and self.practice_board.press(key, repeat)
        self._notice_lock()
        return changed

    def update(self, now: float) -> None:
        super().update(now)
        self._notice_lock()

    def toggle_pause(self, now: float) -> None:
        self.waiting = False
        if self.paused:
            self.resume(now)
        else:
            self.pause()

    def wait_for_key(self) -> None:
        self.waiting = True
        self.pause()

    # Searches

    @property
    def search_job(self) -> SearchJob[Any] | None:
        """What is being searched for. Call `search`, or run it elsewhere and call `end_search`."""
        return self._search

    def search(self) -> None:
        """Do a millisecond or so of whatever is being searched for."""
        if job := self._search:
            try:
                next(job.steps)
            except StopIteration as end:
                self.end_search(end.value)

    def end_search(self, answer: object) -> None:
        job, self._search = self._search, None
        assert job
        job.then(answer)

    def drop_search(self) -> None:
        """Nothing can run it just now. The player may ask again."""
        self._search = None

    # Tools

    def undo(self) -> None:
        if not self.can_undo:
            raise PracticeError(phrase("nothing_to_undo", "There is nothing to undo."))
        if not self._is_past_latest_step:
            self._history.undo()
        self._load(self._history.current.seat)

    def redo(self) -> None:
        if not self.can_redo:
            raise PracticeError(phrase("nothing_to_redo", "There is nothing to redo."))
        self._history.redo()
        self._load(self._history.current.seat)

    def try_again(self) -> None:
        """Another try is a step like any other, and so can be undone."""
        start = self._history.current.start
        self.tries += 1
        self._load(start or self._new_seat())
        self._record(start)

    def next_task(self) -> None:
        """Leave this puzzle or board for a new one."""
        self.try_again()

    def set_gravity(self, on: bool) -> None:
        self.practice_board.gravity = on

    def set_speed(self, speed: int) -> None:
        self.game.speed = max(MIN_SPEED, min(MAX_SPEED, speed))

    def toggle_hint(self) -> None:
        if not self.game.active:
            raise PracticeError(
                phrase("no_piece_to_play", "There is no piece to play: undo, or try again.")
            )
        wanted = not (self.hint or self._search)
        self.hint = self._search = None
        if wanted:
            self._find_hint(self.game.copy())

    # For the kinds of exercise

    def _find_hint(self, game: Game) -> None:
        """`game` is a copy, since the player can go on moving the piece meanwhile."""
        skill = best_skill(game.rules)
        if game.mode.dig_rows:  # The usual style builds for attack, and digs with far more pieces.
            skill = replace(skill, weights=CAUTIOUS)
        self._search = SearchJob(partial(find_target, game, skill), partial(self._show_hint, game))

    def _show_hint(self, game: Game, target: Target) -> None:
        self.hint = Hint.of(game, target)

    def _new_seat(self, mode: str = "endless") -> Seat:
        return PracticeBoard.of(new_game(self.game.rules.name, self._random, mode)).seat

    def _on_lock(self) -> None:
        self._record(self._history.current.start)

    def _record(self, start: Seat | None) -> None:
        self._history.record(UndoStep(self.practice_board.seat.copy(), start), self.most_undos)

    def _begin(self, seat: Seat) -> None:
        """Start a task that nothing before it can be undone into."""
        self._load(seat)
        self._forget_history()
        self.tries = 1

    def _forget_history(self) -> None:
        seat = self.practice_board.seat.copy()
        self._history = UndoHistory(UndoStep(seat, seat))

    def _load(self, seat: Seat) -> None:
        """Jump to a copy of a state. Gravity and its speed are the player's, and stay as set."""
        speed = self.game.speed
        self.practice_board.restore(seat.copy())
        self.game.speed = speed
        if not self.game.mode.gravity:
            self.game.start_gravity()
        self.resume(0)  # This moves the stopped clock to the state's own tick.
        self.wait_for_key()
        self.hint = self.remark = self._search = None
        self._pieces = self.game.pieces
        self.jumps += 1

    def _notice_lock(self) -> None:
        if self.game.pieces != self._pieces:
            self._pieces = self.game.pieces
            self.hint = self.remark = self._search = None
            self._on_lock()

    @property
    def _is_past_latest_step(self) -> bool:
        """Whether something short of a lock has happened that no key can take back."""
        game, kept = self.game, self._history.current.seat.game
        return (game.hold_used, game.over) != (kept.hold_used, kept.over)
