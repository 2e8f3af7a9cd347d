"""One player's game.

Keystrokes act at once, between ticks. A tick is gravity and then locking. `advance` jumps from one
tick on which something happens to the next, so idle time costs nothing, and it gives the same game
however the ticks are split up.
"""

import copy
import operator
from collections.abc import Callable, Iterable
from typing import Final

from tetris_core.engine import garbage, scoring
from tetris_core.engine.dealer import Dealer
from tetris_core.engine.gravity import MIN_SPEED, check_speed, ticks_to_hurry
from tetris_core.engine.keys import KEYS
from tetris_core.engine.lock_delay import LockTimer
from tetris_core.engine.modes import DIG_ROWS_AT_ONCE, mode_named
from tetris_core.engine.pieces import KINDS, Piece, Shape
from tetris_core.engine.rotation import ANTICLOCKWISE, CLOCKWISE, HALF_TURN, Tetromino
from tetris_core.engine.rules import RuleSet, rule_set
from tetris_core.engine.state import Lock, Outcome, Private, Status
from tetris_core.engine.units import COLUMNS, MAX_TICKS, TICKS_PER_SECOND
from tetris_core.engine.well import HEIGHT, Well

LOOKAHEAD: Final = 4
"""How many pieces past the previews a client is told of, so that it can predict."""

_FIFTH_OFFSET: Final = 4


class Game:
    """A well, a falling piece and a score.

    `seed` is a number, or the hexadecimal text of one. `board` is rows of text, top first, resting
    on the floor. `queue` is dealt before the seed deals, and its first letter is in play.
    """

    # The piece in play, set by `_take` and `_arrive`.
    _tetromino: Tetromino
    _rotation: int
    _shape: Shape
    _row: int
    _column: int
    _resting: bool
    _fall: int
    _last_move: int
    _timer: LockTimer

    def __init__(
        self,
        rules: str | RuleSet = "classic",
        seed: int | str = 0,
        *,
        board: Iterable[str] = (),
        queue: str = "",
        score: int = 0,
        mode: str = "endless",
        speed: int = MIN_SPEED,
        versus: bool = False,
    ) -> None:
        if not set(queue) <= set(KINDS):
            raise ValueError(f"a queue is made of the letters {KINDS}")
        score = operator.index(score)
        if score < 0:
            raise ValueError("a score cannot be negative")
        dealer = Dealer(int(seed, 16) if isinstance(seed, str) else seed)
        self.rules = rules if isinstance(rules, RuleSet) else rule_set(rules)
        self.mode = mode_named(mode)
        self.versus = versus
        self.speed = check_speed(speed)
        self.well = Well.parse(board)
        self.tick = 0
        self.score = score
        self.lines = 0
        self.pieces = 0
        self.hold: str | None = None
        self.hold_used = False
        self.chain = scoring.Chain()
        self.last_lock: Lock | None = None
        self.outcome: Outcome | None = None
        self.active = True
        """False once the game is over, or a restored one has used all the pieces that it knows."""
        self._dealer: Dealer | None = dealer
        self._draws = 0
        self._queue = "".join(queue)
        self._garbage: garbage.Waiting = ()
        self._dig_holes = dealer.dig_holes(self.mode.dig_rows)
        self._top_up_dig()
        self._deal()

    # What a game shows

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def piece(self) -> Piece:
        """The piece in play, or the last one if the game is over."""
        return Piece(self._tetromino.kind, self._rotation, self._shape.at(self._row, self._column))

    @property
    def previews(self) -> str:
        return self._queue[: self.rules.previews]

    @property
    def pending(self) -> int:
        """Garbage rows waiting to rise."""
        return sum(batch.rows for batch in self._garbage)

    @property
    def level(self) -> int:
        return self.rules.gravity.level(self.score, self.lines, self.tick, self.versus)

    @property
    def rows_per_second(self) -> float:
        return self._gain() * TICKS_PER_SECOND / self.rules.gravity.row

    def rows(self) -> list[str]:
        """The visible rows of locked cells, top first."""
        return self.well.rows()

    def __str__(self) -> str:
        """The well as text, with the piece in play in lower case."""
        piece = self.piece
        return self.well.text(piece.cells if self.active else (), piece.kind.lower())

    # What can be done to it

    def press(self, key: str) -> bool:
        """Apply a keystroke now. Returns whether it changed anything."""
        action = _ACTIONS.get(key)
        if action is None:
            raise ValueError(f"unknown key: choose from {', '.join(KEYS)}")
        return self.active and action(self)

    def advance(self, ticks: int = 1) -> None:
        """Let time pass. It stands still once the game is over."""
        ticks = operator.index(ticks)
        if ticks < 0:
            raise ValueError("a game cannot go back in time")
        while ticks and self.active:
            step = min(ticks, self.ticks_to_event())
            self._run(step)
            ticks -= step

    def ticks_to_event(self) -> int:
        """How many ticks, left alone, until something may next change. At least 1."""
        delay = self.rules.lock_delay
        if delay and self._timer.is_spent(delay):
            return 1
        if delay and self._resting:
            ticks = delay.ticks - self._timer.waited
        elif gain := self._gain():
            ticks = -((self._fall - self.rules.gravity.row) // gain)
        else:
            ticks = MAX_TICKS
        if self.versus:
            ticks = min(ticks, ticks_to_hurry(self.tick))
        if self.mode.ticks:
            ticks = min(ticks, self.mode.ticks - self.tick)
        return max(1, ticks)

    def receive(self, rows: int, hole: int) -> None:
        """Take garbage rows, sent now and open in column `hole`."""
        rows, hole = operator.index(rows), operator.index(hole)
        if rows < 0 or not 0 <= hole < COLUMNS:
            raise ValueError(f"garbage needs 0 rows or more, and a hole from 0 to {COLUMNS - 1}")
        if rows and self.active:
            self._garbage += (garbage.Garbage(rows, hole, self.tick + garbage.RIPENING_TICKS),)

    def end(self, outcome: Outcome) -> None:
        """End the game, unless it is over already."""
        self.outcome = self.outcome or outcome
        self.active = False

    def copy(self) -> "Game":
        twin = Game.__new__(Game)
        twin.__dict__.update(self.__dict__)
        twin._timer = copy.copy(self._timer)  # Everything else is immutable.
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    # Snapshots

    def status(self) -> Status:
        dig_left = len(self._dig_holes) + self.well.garbage_rows() if self.mode.dig_rows else 0
        return Status(
            self.tick,
            self.piece if self.active else None,
            self.previews,
            self.score,
            self.lines,
            self.pieces,
            self.speed,
            self.hold,
            self.hold_used,
            tuple([(batch.rows, batch.ripe_at) for batch in self._garbage]),
            dig_left,
            self.last_lock,
            self.outcome,
        )

    def private(self) -> Private:
        timer, shown = self._timer, self.rules.previews
        return Private(
            self._queue[shown : shown + LOOKAHEAD],
            self._garbage,
            self._dig_holes,
            self._fall,
            self._last_move,
            *self.chain,
            timer.lowest,
            timer.waited,
            timer.resets,
            timer.touched,
            timer.rested,
        )

    def restored(self, well: Well, status: Status, private: Private) -> "Game":
        """A game under the same rules and mode, in the given state.

        It has no seed, so it plays on until the pieces that it was given run out, and then waits.
        Raises ValueError for a state that could not be played on.
        """
        _check_playable(status, private)
        game = self.copy()
        game.well, game.tick, game.speed = well, status.tick, check_speed(status.speed)
        game.score, game.lines, game.pieces = status.score, status.lines, status.pieces
        game.hold, game.hold_used = status.hold, status.hold_used
        game.last_lock, game.outcome = status.last_lock, status.outcome
        game.active = status.piece is not None
        game.chain = scoring.Chain(private.clears, private.back_to_back)
        game._dealer, game._queue = None, status.previews + private.upcoming
        game._garbage, game._dig_holes = private.garbage, private.dig_holes
        if status.piece:
            game._put(status.piece)
        game._fall, game._last_move = private.fall, private.last_move
        game._timer = LockTimer(
            private.lowest, private.waited, private.resets, private.touched, private.rested
        )
        return game

    def _put(self, piece: Piece) -> None:
        tetromino = self.rules.rotation.pieces.get(piece.kind)
        if not tetromino or not 0 <= piece.rotation < len(tetromino.states):
            raise ValueError("these rules have no such piece")
        self._take(piece.kind)
        self._rotation, self._shape = piece.rotation, self._tetromino.states[piece.rotation]
        (row, column), first = min(piece.cells, default=(0, 0)), self._shape.offsets[0]
        self._row, self._column = row - first.row, column - first.column
        if self.piece.cells != tuple(sorted(piece.cells)):
            raise ValueError("the piece's cells are not its shape")
        if not self.well.fits(self._shape, self._row, self._column):
            raise ValueError("the piece does not fit in the well")
        self._arrive()

    # Moves

    def _shift(self, direction: int, most: int = 1) -> bool:
        start = column = self._column
        while most and self.well.fits(self._shape, self._row, column + direction):
            column += direction
            most -= 1
        if column == start:
            return False
        self._column = column
        self._moved(scoring.NOT_TURNED)
        return True

    def _turn(self, quarters: int) -> bool:
        tetromino = self._tetromino
        rotation = (self._rotation + quarters) % len(tetromino.states)
        shape = tetromino.states[rotation]
        highest = self.rules.rotation.ceiling - shape.top
        for index, (down, across) in enumerate(tetromino.kicks.get((self._rotation, quarters), ())):
            row, column = self._row + down, self._column + across
            if row >= highest and self.well.fits(shape, row, column):
                self._rotation, self._shape, self._row, self._column = rotation, shape, row, column
                last_kick = index == _FIFTH_OFFSET and quarters != HALF_TURN
                self._moved(scoring.TURNED_BY_LAST_KICK if last_kick else scoring.TURNED)
                if down < 0:
                    # Or a piece could kick off the floor from a row above it, and never rest.
                    self._timer.touch()
                return True
        return False

    def _moved(self, how: int) -> None:
        self._last_move = how
        if delay := self.rules.lock_delay:
            self._timer.restart(delay)
        self._arrive()

    def _arrive(self) -> None:
        self._resting = not self.well.fits(self._shape, self._row + 1, self._column)
        self._timer.arrive(self._row + self._shape.bottom, self._resting)

    def _descend(self, most: int = HEIGHT) -> int:
        """Move down by up to `most` rows. Returns how many."""
        if self._resting or not most:
            return 0
        rows = most
        if most > 1:
            rows = min(most, self.well.drop_distance(self._shape, self._row, self._column))
        self._row += rows
        self._last_move = scoring.NOT_TURNED
        self._arrive()
        return rows

    def _soft_drop(self, most: int) -> bool:
        rows = self._descend(most)
        self.score += rows * scoring.SOFT_DROP_POINTS
        return rows > 0

    def _step_down(self) -> bool:
        if self._resting and not self.rules.lock_delay:
            self._lock()
            return True
        return self._soft_drop(1)

    def _hard_drop(self) -> bool:
        rows = self._descend()
        self.score += rows * scoring.HARD_DROP_POINTS
        self._lock(dropped=rows)
        return True

    def _swap_hold(self) -> bool:
        if not self.rules.hold or self.hold_used:
            return False
        held, self.hold, self.hold_used = self.hold, self._tetromino.kind, True
        if held:
            self._spawn(held)
        else:
            self._deal()
        return True

    # Time

    def _gain(self) -> int:
        return self.rules.gravity.gain(self.level, self.speed) if self.mode.gravity else 0

    def _run(self, ticks: int) -> None:
        """Run ticks of which only the last can be eventful."""
        rows, self._fall = divmod(self._fall + self._gain() * ticks, self.rules.gravity.row)
        self.tick += ticks
        if delay := self.rules.lock_delay:
            timer = self._timer
            if self._resting:
                timer.waited += ticks
            self._descend(rows)
            if timer.is_spent(delay) or timer.waited >= delay.ticks:
                self._descend()
                self._lock(by_itself=True)
        elif self._descend(rows) < rows:
            self._lock(by_itself=True)
        self._timer.rested = self._resting
        if self.tick == self.mode.ticks:
            self.end("finished")

    # From one piece to the next

    def _lock(self, dropped: int = 0, by_itself: bool = False) -> None:
        """Place, judge the spin, clear, work out the attack, cancel, raise garbage, deal."""
        kind, shape, row, column = self._tetromino.kind, self._shape, self._row, self._column
        spin: scoring.Spin = "none"
        if kind == "T" and self.rules.scoring.has_spins:
            spin = scoring.t_spin(self.well, row, column, self._rotation, self._last_move)
        well = self.well.lock(shape, row, column, kind)
        cleared = well.full_rows()
        if cleared:
            well = well.without_full_rows()
        perfect, combo = not well.stack, self.chain.clears if cleared else 0
        award = self.rules.scoring.award(len(cleared), spin, perfect, self.level, self.chain)
        self._garbage, sent = garbage.cancel(self._garbage, award.attack)
        if not cleared:
            self._garbage, well = garbage.rise(self._garbage, well, self.tick)

        self.well, self.chain, self.hold_used = well, award.chain, False
        self.score += award.points
        self.lines += len(cleared)
        self.pieces += 1
        self.last_lock = Lock(
            kind, shape.at(row, column), cleared, spin, award.points, award.attack, sent,
            combo, award.back_to_back, perfect, dropped, by_itself,
        )  # fmt: skip
        self._top_up_dig()

        locked_out = self.rules.lock_out and not cleared and row + shape.bottom < 0
        if self.well.height > HEIGHT or locked_out:
            self.well = self.well.cropped()
            self.end("topped_out")
        elif self._reached_goal():
            self.end("finished")
        else:
            self._deal()

    def _reached_goal(self) -> bool:
        if self.mode.dig_rows:
            return not self.well.garbage_rows()
        return self.mode.lines is not None and self.lines >= self.mode.lines

    def _top_up_dig(self) -> None:
        while self._dig_holes and self.well.garbage_rows() < DIG_ROWS_AT_ONCE:
            self.well = self.well.raised(1, self._dig_holes[0])
            self._dig_holes = self._dig_holes[1:]

    def _deal(self) -> None:
        while self._dealer and len(self._queue) <= self.rules.previews + LOOKAHEAD:
            self._queue += self.rules.randomizer(self._dealer.draw("pieces", self._draws))
            self._draws += 1
        if self._queue:
            kind, self._queue = self._queue[0], self._queue[1:]
            self._spawn(kind)
        else:
            self.active = False

    def _take(self, kind: str) -> None:
        """Start afresh with a piece, where it appears."""
        self._tetromino = tetromino = self.rules.rotation.pieces[kind]
        self._rotation, self._shape = 0, tetromino.states[0]
        self._row, self._column = tetromino.spawn
        self._fall, self._last_move = 0, scoring.NOT_TURNED
        self._timer = LockTimer(self._row + self._shape.bottom)

    def _spawn(self, kind: str) -> None:
        self._take(kind)
        self._arrive()
        if not self.well.fits(self._shape, self._row, self._column):
            self.end("topped_out")
        elif self.rules.steps_in:
            self._descend(1)


def _check_playable(status: Status, private: Private) -> None:
    """Refuse now what would otherwise fail some pieces later, far from its cause."""
    if not set(status.previews + private.upcoming) <= set(KINDS):
        raise ValueError(f"a queue is made of the letters {KINDS}")
    if status.hold not in (None, *KINDS):
        raise ValueError(f"a held piece is one of the letters {KINDS}")
    holes = (*private.dig_holes, *(batch.hole for batch in private.garbage))
    if not all(0 <= hole < COLUMNS for hole in holes):
        raise ValueError(f"a hole is from 0 to {COLUMNS - 1}")
    counts = (status.tick, status.score, status.lines, status.pieces, private.fall, private.clears)
    if min(counts) < 0 or any(batch.rows < 1 for batch in private.garbage):
        raise ValueError("a count is too low")


_ACTIONS: Final[dict[str, Callable[[Game], bool]]] = {
    "left": lambda game: game._shift(-1),
    "right": lambda game: game._shift(1),
    "down": Game._step_down,
    "left_wall": lambda game: game._shift(-1, COLUMNS),
    "right_wall": lambda game: game._shift(1, COLUMNS),
    "floor": lambda game: game._soft_drop(HEIGHT),
    "cw": lambda game: game._turn(CLOCKWISE),
    "ccw": lambda game: game._turn(ANTICLOCKWISE),
    "flip": lambda game: game._turn(HALF_TURN),
    "hold": Game._swap_hold,
    "drop": Game._hard_drop,
}
