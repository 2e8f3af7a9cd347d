"""All that a game holds: reading it, copying it, saving it as frozen values and restoring it.

Nothing here moves a piece or lets time pass. `Game` adds that.
"""

import copy
from typing import Final, NamedTuple, Self

from tetris_core.engine import garbage, scoring
from tetris_core.engine.falling import Falling
from tetris_core.engine.gravity import check_speed
from tetris_core.engine.levels import level_of
from tetris_core.engine.modes import Mode
from tetris_core.engine.pieces import Piece
from tetris_core.engine.positions import Position, position_of, spawn_positions
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.seeded_random import SeededRandom
from tetris_core.engine.state import Lock, Outcome, Private, Status, check_playable
from tetris_core.engine.well import Well

LOOKAHEAD: Final = 4
"""How many pieces past the previews a client is told of, so that it can predict."""
FEED_LOOKAHEAD: Final = 32
"""How many holes of a mode's feed of garbage it is told of, for the same reason."""


class Arrangement(NamedTuple):
    """The cells and the pieces of a game, with no clock or score."""

    well: Well
    hold: str | None
    queue: str
    """The piece in play, and those that follow it before the seed deals more."""


class GameState:
    _falling: Falling

    def __init__(
        self,
        rules: RuleSet,
        mode: Mode,
        randomness: SeededRandom,
        well: Well,
        queue: str,
        score: int,
        speed: int,
        versus: bool,
    ) -> None:
        self.mode = mode
        self.rules = rules
        self.versus = versus
        self._speed = speed
        self.well = well
        self.tick = 0
        self.score = score
        self.lines = 0
        self.pieces = 0
        self.rows_sent = 0
        self.falls = self.lines_at_fall = 0
        self.back_at = 0
        """While a fallen or joining player waits, the tick on which they get a piece."""
        self._gravity_percent = 100
        self.hold: str | None = None
        self.hold_used = False
        self.streaks = scoring.Streaks()
        self.last_lock: Lock | None = None
        self.outcome: Outcome | None = None
        self.active = True
        """Whether a piece is in play. A restored game stops when it has used all that it knows."""
        self._randomness: SeededRandom | None = randomness
        self._draws = 0
        self._event_at = self._gain = 0
        """The tick of the next event, or 0 if it may have changed; and gravity until then."""
        self._spawns = spawn_positions(self.rules.rotation)
        self._queue = queue
        self._garbage: garbage.Waiting = ()
        self._dig_holes = randomness.dig_holes(self.mode.dig_rows)
        self.rows_received = 0
        feed = self.mode.feed
        self._feed_at = feed.first_gap if feed else 0
        self._feed_holes = tuple(map(randomness.hole, range(FEED_LOOKAHEAD))) if feed else ()
        self._ends_at = mode.last_tick(rules.time_limit)
        """The tick on which the mode or the time limit ends the game, or 0."""

    # What a game shows

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def running(self) -> bool:
        """Whether time passes: a piece is in play, or one will be after a fall."""
        return self.active or self.back_at > 0

    @property
    def height(self) -> int:
        """What counts in a party mode: the rows cleared and the rows sent."""
        return self.lines + self.rows_sent

    @property
    def piece(self) -> Piece:
        """The piece in play, or the last one if the game is over."""
        position = self._falling.position
        return Piece(position.kind, position.rotation, position.cells)

    @property
    def position(self) -> Position:
        """Where the piece in play is, for code that tries moves without making them."""
        return self._falling.position

    @property
    def previews(self) -> str:
        return self._queue[: self.rules.previews]

    @property
    def pending(self) -> int:
        """Garbage rows waiting to rise."""
        return sum(batch.rows for batch in self._garbage)

    @property
    def speed(self) -> int:
        """The speed slider: gravity's floor, in rows a second."""
        return self._speed

    @speed.setter
    def speed(self, speed: int) -> None:
        self._speed, self._event_at = check_speed(speed), 0

    @property
    def gravity_percent(self) -> int:
        """A handicap, which scales gravity after the speed slider."""
        return self._gravity_percent

    @gravity_percent.setter
    def gravity_percent(self, percent: int) -> None:
        self._gravity_percent, self._event_at = percent, 0

    @property
    def level(self) -> int:
        return level_of(self.rules, self.mode, self.versus, self)

    def rows(self) -> list[str]:
        """The visible rows of locked cells, top first."""
        return self.well.rows()

    def __str__(self) -> str:
        """The well as text, with the piece in play in lower case."""
        piece = self.piece
        return self.well.text(piece.cells if self.active else (), piece.kind.lower())

    # Copies and snapshots

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._falling = copy.copy(self._falling)  # No other part is mutable.
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def arrangement(self) -> Arrangement:
        """The queue goes past the previews, so this is for practice and not for a rival."""
        return Arrangement(self.well, self.hold, self._falling.position.kind + self._queue)

    def status(self) -> Status:
        dig_left = len(self._dig_holes) + self.well.garbage_rows() if self.mode.dig_rows else 0
        return Status(
            self.tick,
            self.piece if self.active else None,
            self.previews,
            self.score,
            self.lines,
            self.pieces,
            self._speed,
            self.hold,
            self.hold_used,
            tuple([(batch.rows, batch.ready_at) for batch in self._garbage]),
            dig_left,
            self.last_lock,
            self.outcome,
            self.streaks.back_to_back,
            self.rows_sent,
            self.falls,
            self.back_at,
            self.lines_at_fall,
            self._gravity_percent,
        )

    def private(self) -> Private:
        piece, shown = self._falling, self.rules.previews
        return Private(
            self._queue[shown : shown + LOOKAHEAD],
            self._garbage,
            self._dig_holes,
            piece.fall,
            piece.last_move,
            self.streaks.clears,
            self.streaks.back_to_back > 0,
            piece.lowest,
            piece.waited,
            piece.resets,
            piece.touched,
            piece.rested,
            self._feed_at,
            self._feed_holes,
        )

    def restored(self, well: Well, status: Status, private: Private) -> Self:
        """A game under the same rules and mode, in the given state.

        The new game has no seed, so it plays until the known pieces or holes run out, then waits.
        Raises ValueError for a state that could not be played on.
        """
        check_playable(status, private)
        game = self.copy()
        game.well, game.tick, game.speed = well, status.tick, status.speed
        game.score, game.lines, game.pieces = status.score, status.lines, status.pieces
        game.hold, game.hold_used = status.hold, status.hold_used
        game.last_lock, game.outcome = status.last_lock, status.outcome
        game.active = status.piece is not None
        game.streaks = scoring.Streaks(private.clears, status.streak)
        game.rows_sent, game.gravity_percent = status.rows_sent, status.gravity_percent
        game.falls, game.lines_at_fall = status.falls, status.lines_at_fall
        game.back_at = status.back_at
        if self.mode.feed:
            game._feed_at, game._feed_holes = private.feed_at, private.feed_holes
        game._randomness, game._queue = None, status.previews + private.upcoming
        game._garbage, game._dig_holes = private.garbage, private.dig_holes
        position = self._falling.position
        if status.piece:
            position = position_of(status.piece, self.rules.rotation, well)
        resting = position.below is None or bool(position.below.bits & well.bits)
        game._falling = Falling(
            self.rules, position, private.lowest, resting, private.touched, private.rested,
            private.waited, private.resets, private.fall, private.last_move,
        )  # fmt: skip
        return game
