"""The lesson: a few pieces to put into outlines, on the real engine.

A miss only starts the step again, and after a few the piece shows the way by itself. So no step
can be failed, and any keys at all lead to the end.
"""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import Final

from msgspec.structs import replace

from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import Cells
from tetris_core.engine.positions import Position
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.engine.view import BoardView
from tetris_core.practice import Practice
from tetris_core.practice.exercise import Remark
from tetris_core.translation import Phrase, phrase

TRIES: Final = 2
"""After this many misses, a step plays itself."""
HIT_SECONDS: Final = 2.2
MISS_SECONDS: Final = 1.2
SHOWN_KEY_SECONDS: Final = 0.45

_HEAD_START: Final = 3
"""Rows that a piece is lowered by, so that all of it shows and it has room to turn."""
_RIVAL_BOARD: Final = ("J.......OO", "JJJ.SS..OO", "LL.SSIIII.")
_RIVAL_HOLE: Final = 7
_TURNS: Final[tuple[tuple[Key, ...], ...]] = ((), ("ccw",), ("cw",), ("cw", "cw"))
_SIDEWAYS: Final[tuple[Key, ...]] = ("left", "right")


@dataclass(frozen=True, slots=True)
class Step:
    title: Phrase
    task: Phrase
    praise: Phrase
    board: tuple[str, ...]
    """Rows resting on the floor. The lower-case letters are the piece, where it is to go."""
    turns: bool = False
    """Whether the piece needs one turn. Rule sets deal it facing different ways."""
    garbage: tuple[int, int] | None = None
    """The rows that are waiting, and their hole."""

    @property
    def kind(self) -> str:
        return next(letter for row in self.board for letter in row if letter.islower()).upper()

    @property
    def outline(self) -> Cells:
        rows = enumerate(self.board, VISIBLE_ROWS - len(self.board))
        return tuple(
            (row, column)
            for row, letters in rows
            for column, letter in enumerate(letters)
            if letter.islower()
        )


STEPS: Final = (
    Step(
        phrase("lesson_move", "Move"),
        phrase(
            "lesson_move_task", "Move the piece until it is above the white shape. Then drop it."
        ),
        phrase("lesson_move_praise", "That's it!"),
        ("oo........", "oo........"),
    ),
    Step(
        phrase("lesson_turn", "Turn"),
        phrase(
            "lesson_turn_task",
            "Turn the piece to match the white shape. Then move it there and drop it.",
        ),
        phrase("lesson_turn_praise", "It fits!"),
        ("OO.....ttt", "OO....JJtL"),
        turns=True,
    ),
    Step(
        phrase("lesson_fill", "Fill a row"),
        phrase("lesson_fill_task", "A row with no gaps goes away. Fill the gap in this one."),
        phrase("lesson_fill_praise", "The full row is gone!"),
        ("OO.....TTT", "OOiiiiJJTL"),
    ),
    Step(
        phrase("lesson_garbage", "Garbage"),
        phrase(
            "lesson_garbage_task",
            "Other players can send you grey rows, called garbage. The red bar warns you. "
            "Put the piece in the shape, and watch.",
        ),
        phrase("lesson_garbage_praise", "Garbage pushes your pile up."),
        ("..oo......", "OOoo...TTT"),
        garbage=(4, 4),
    ),
    Step(
        phrase("lesson_send", "Send it back"),
        phrase(
            "lesson_send_task",
            "Fill the hole to clear the garbage. Clear two rows or more at once, and you send "
            "garbage to the other player.",
        ),
        phrase("lesson_send_praise", "You sent garbage back!"),
        ("..OO......", "OOOO...TTT", *["XXXXiXXXXX"] * 4),
        turns=True,
    ),
)


def keys_to(game: Game, outline: Cells) -> list[Key] | None:
    """The fewest turns and then moves that drop the piece into the outline, if any do."""
    routes = []
    for turns, way in product(_TURNS, _SIDEWAYS):
        trial = game.copy()
        for key in turns:
            trial.press(key)
        for moves in range(COLUMNS):
            dropped = trial.copy()
            if dropped.press("drop") and _locked_in(dropped, outline):
                route: list[Key] = [*turns, *[way] * moves, "drop"]
                routes.append((len(turns), len(route), route))
            if not trial.press(way):
                break
    return min(routes)[-1] if routes else None


def _locked_in(game: Game, outline: Cells) -> bool:
    return game.last_lock is not None and set(game.last_lock.cells) == set(outline)


def _set_up(step: Step, rules: RuleSet) -> Game:
    board = ["".join("." if cell.islower() else cell for cell in row) for row in step.board]
    game = Game(rules, board=board, queue=step.kind)
    if step.garbage:
        game.receive(*step.garbage)
        game.advance(rules.garbage.delay)
    for _ in range(_HEAD_START):
        game.press("down")
    # The turn that is asked for is the one that the Up key makes by default.
    turn, back = ("ccw", "cw") if rules.style == "classic" else ("cw", "ccw")
    for _ in range(4):
        if any(key in ("cw", "ccw") for key in keys_to(game, step.outline) or ()):
            game.press(turn)
    if step.turns:
        game.press(back)
    return game


class Stage(Enum):
    PLAYING = auto()
    SHOWING = auto()
    HIT = auto()
    MISSED = auto()
    FINISHED = auto()


_REMARKS: Final = {
    Stage.MISSED: Remark(phrase("lesson_missed", "Not quite. No harm done!"), "bad"),
    Stage.SHOWING: Remark(phrase("lesson_showing", "Watch: it goes like this.")),
}


class Lesson:
    """Each try stands still until the first key, so there is time to read."""

    def __init__(self, rules: RuleSet, now: float, *, counts_ticks: bool = True) -> None:
        """`counts_ticks` is as for `Practice`."""
        self.rules = rules
        self._counts_ticks = counts_ticks
        self.number = 0
        """Of the step, from 0."""
        self.misses = 0
        self._rival = Game(rules, board=_RIVAL_BOARD)
        self._advice: tuple[Position, Key | None] | None = None
        self._due = now
        self._begin(now)

    @property
    def step(self) -> Step:
        return STEPS[self.number]

    @property
    def game(self) -> Game:
        return self._practice.game

    @property
    def waiting(self) -> bool:
        """Whether the piece stands still until the next key."""
        return self._practice.paused

    @property
    def remark(self) -> Remark | None:
        if self.stage is Stage.HIT:
            return Remark(self.step.praise, "good")
        return _REMARKS.get(self.stage)

    @property
    def shows_outline(self) -> bool:
        """After a miss it stays, to compare with, unless garbage has moved the board."""
        return self.has_piece or (self.stage is Stage.MISSED and not self.step.garbage)

    @property
    def shows_rival(self) -> bool:
        return any(step.garbage for step in STEPS[: self.number + 1])

    @property
    def was_shown(self) -> bool:
        """Whether this try is the lesson's own."""
        return self.misses >= TRIES

    @property
    def has_piece(self) -> bool:
        return self.stage in (Stage.PLAYING, Stage.SHOWING)

    @property
    def next_key(self) -> Key | None:
        """The keystroke that leads to the outline from here, if one still does."""
        if not self.has_piece:
            return None
        if self._advice is None or self._advice[0] is not self.game.position:
            keys = keys_to(self.game, self.step.outline)
            self._advice = self.game.position, keys[0] if keys else None
        return self._advice[1]

    def view(self) -> BoardView:
        view = self._practice.view()
        return view if self.has_piece else replace(view, status=replace(view.status, piece=None))

    def rival_view(self) -> BoardView:
        """The board that the player's attack goes to."""
        return BoardView(self._rival.well, self._rival.status())

    def update(self, now: float) -> None:
        if self.stage is Stage.PLAYING:
            self._practice.update(now)
            self._judge(now)
        elif self.stage is Stage.FINISHED or now < self._due:
            pass
        elif self.stage is Stage.SHOWING:
            self._practice.practice_board.press(self.next_key or "drop")
            self._due = now + SHOWN_KEY_SECONDS
            self._judge(now)
        elif self.stage is Stage.MISSED:
            self.misses += 1
            self._begin(now)
        else:
            self._next_step(now)

    def run_to(self, tick: int, now: float) -> None:
        if self.stage is Stage.PLAYING:
            self._practice.run_to(tick, now)
        self.update(now)

    def press(self, key: Key, now: float, *, repeat: bool = False) -> bool:
        self.update(now)
        if self.stage is not Stage.PLAYING or key == "hold":
            return False
        self.start(now)
        taken = self._practice.press(key, now, repeat=repeat)
        self._judge(now)
        return taken

    def start(self, now: float) -> None:
        """Let the piece fall, if it is waiting."""
        if self._practice.paused:
            self._practice.resume(now)

    def pause(self) -> None:
        """Until the next key."""
        self._practice.pause()

    def show(self, now: float) -> None:
        """Have this step play itself."""
        if self.stage in (Stage.PLAYING, Stage.MISSED):
            self.misses = TRIES
            self._begin(now)

    def _next_step(self, now: float) -> None:
        if self.number + 1 == len(STEPS):
            self.stage = Stage.FINISHED
        else:
            self.number, self.misses = self.number + 1, 0
            self._begin(now)

    def _begin(self, now: float) -> None:
        self._practice = Practice(_set_up(self.step, self.rules), now)
        self._practice.counts_ticks = self._counts_ticks
        self._practice.pause()
        self._advice = None
        self.stage = Stage.SHOWING if self.was_shown else Stage.PLAYING
        self._due = now + 2 * SHOWN_KEY_SECONDS

    def _judge(self, now: float) -> None:
        if self.game.pieces:
            hit = _locked_in(self.game, self.step.outline) or self.was_shown
            self.stage = Stage.HIT if hit else Stage.MISSED
            self._due = now + (HIT_SECONDS if hit else MISS_SECONDS)
            if hit and self.game.rows_sent:
                self._rival.receive(self.game.rows_sent, _RIVAL_HOLE)
                self._rival.advance(self.rules.garbage.delay)
                self._rival.press("drop")
