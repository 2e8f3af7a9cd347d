"""What a Python bot is shown. Pickled views name this module, so it must not move."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import Any, Final, cast

from msgspec import Struct

from tetris_core.engine.game import Game
from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.modes import MODES, Mode
from tetris_core.engine.options import Options, OptionValue, options_of
from tetris_core.engine.pieces import Piece
from tetris_core.engine.positions import NOT_TURNED
from tetris_core.engine.rules import RuleSet, rule_set
from tetris_core.engine.state import Status
from tetris_core.engine.units import VISIBLE_ROWS
from tetris_core.engine.well import Well, colours_of
from tetris_core.player.levels import best_skill
from tetris_core.player.visible_game import visible_game
from tetris_core.search import grid
from tetris_core.search.beam import best_target
from tetris_core.search.placements import Placement, placements, route

_POSITION: Final = operator.attrgetter(
    "rules", "well", "hidden", "piece", "hold", "previews", "garbage", "combo", "back_to_back"
)
"""With the placements, these make two views equal."""


class Stack(Struct, frozen=True):
    """The locked cells that a placement would leave, once its full rows have gone."""

    well: tuple[str, ...]
    """The 20 visible rows, top first."""
    heights: tuple[int, ...]
    """Of each column, from the left."""
    holes: int
    """Empty cells with a locked one somewhere above them."""
    bumpiness: int
    """The differences in height between neighbouring columns, added up."""


class _Progress(Struct, frozen=True, omit_defaults=True):
    """The rest of what a player knows, which only `play` and `suggest` have a use for."""

    rules_version: int | None = None
    mode: Mode = MODES["endless"]
    versus: bool = False
    tick: int = 0
    lines: int = 0
    pieces: int = 0
    rows_sent: int = 0
    dig_left: int = 0
    hold_used: bool = False
    last_move: int = NOT_TURNED
    active: bool = True


class _FoundWhenRead:
    """The descriptor of `View.placements`: a cached property that a constructor can also set.

    Finding placements takes many times as long as making a view, and a bot that looks ahead never
    reads those of most of its views.
    """

    def __get__(self, view: "View | None", owner: type) -> tuple[Placement, ...] | None:
        if view is None:
            return None  # This is the field's default, which means "not found yet".
        if "placements" not in vars(view):
            vars(view)["placements"] = placements(view._game)
        return cast(tuple[Placement, ...], vars(view)["placements"])

    def __set__(self, view: "View", found: tuple[Placement, ...] | None) -> None:
        if found is not None:
            vars(view)["placements"] = found


_NOT_FOUND: Final[Any] = None


@dataclass(frozen=True, eq=False)
class View:
    """A game as its player sees it. A view is a copy: nothing done to it changes the game."""

    rules: str
    well: tuple[str, ...]
    """The 20 visible rows of locked cells, top first. `.` is empty and `X` is garbage."""
    hidden: tuple[str, ...]
    """The rows in use above those, top first. There are seldom any."""
    piece: Piece
    hold: str | None
    previews: str
    garbage: int
    """Rows waiting to rise."""
    combo: int
    """How many of the latest locks in a row cleared something."""
    back_to_back: bool
    placements: tuple[Placement, ...] = cast(Any, _FoundWhenRead())
    """Every one that can be reached, found when this is first read. A bot returns one of these."""
    streak: int = 0
    """How many clears in a row have kept the back-to-back streak."""
    options: Options = field(default_factory=dict)
    """The options that differ from the rule set's own values."""
    incoming: tuple[tuple[int, int], ...] = ()
    """Each batch of `garbage`, oldest first: its rows, and the ticks until they can rise."""
    rivals: tuple["View", ...] = ()
    """The boards of the opponents who are still in, by seat."""
    over: bool = False
    _progress: _Progress = field(default_factory=_Progress)

    @classmethod
    def of(cls, game: Game, rivals: Iterable[Game] = ()) -> "View":
        """The view of a game, for trying a bot on a board of your own."""
        return cls._showing(game, tuple(View.of(rival) for rival in rivals))

    @classmethod
    def _showing(cls, game: Game, rivals: tuple["View", ...]) -> "View":
        status = game.status()
        return cls(
            game.rules.name,
            tuple(game.rows()),
            game.well.stack[:-VISIBLE_ROWS] if game.well.height > VISIBLE_ROWS else (),
            game.piece,
            game.hold,
            game.previews,
            game.pending,
            game.streaks.clears,
            game.streaks.back_to_back > 0,
            _NOT_FOUND,
            game.streaks.back_to_back,
            dict(_options_of(game.rules)),
            tuple((rows, max(0, ready_at - game.tick)) for rows, ready_at in status.garbage),
            rivals,
            game.over or game.back_at > 0,
            _Progress(
                game.rules.version, game.mode, game.versus, game.tick, game.lines, game.pieces,
                game.rows_sent, status.dig_left, game.hold_used, game.private().last_move,
                game.active,
            ),
        )  # fmt: skip

    def after(self, placement: Placement) -> Stack:
        """What a placement would leave, before any garbage rises."""
        well = Well.parse(self.hidden + self.well)
        bits = grid.bits_of(placement.cells)
        well, _ = well.place_and_clear(bits, colours_of(bits, placement.kind))
        heights, holes = grid.column_heights(well.bits), grid.holes(well.bits).bit_count()
        return Stack(tuple(well.rows()), heights, holes, grid.bumpiness(well.bits))

    def play(self, placement: Placement, ticks: int = 0) -> "View":
        """The view that follows a placement, with one preview fewer.

        `ticks` is how long the move takes, which decides what garbage is ready when it locks.
        Raises ValueError if the placement is not one of this view's.
        """
        if operator.index(ticks) < 0:
            raise ValueError("a move cannot take less than no time")
        game = self._game.copy()
        game.tick += ticks
        for key in placement.keys:
            game.press(key)
        lock = game.last_lock if game.pieces == self._progress.pieces + 1 else None
        wanted = placement.kind, placement.cells, placement.spin
        if lock is None or (lock.kind, lock.cells, lock.spin) != wanted:
            raise ValueError("that is not one of this view's placements")
        return self._showing(game, self.rivals)

    def suggest(self) -> Placement:
        """The placement that the best built-in level would choose. ValueError if there is none."""
        game = self._game
        if not game.active:
            raise ValueError("this view has no placements")
        placement = route(game, best_target(game, best_skill(game.rules)))
        assert placement is not None
        return placement

    @cached_property
    def _game(self) -> Game:
        """A game made from the fields alone, which cannot hold what the player does not know."""
        progress, incoming = self._progress, self.incoming
        if sum(rows for rows, _ in incoming) != self.garbage:  # A program made or changed the view.
            incoming = ((self.garbage, 0),) if self.garbage else ()
        status = Status(
            progress.tick,
            self.piece if progress.active else None,
            self.previews,
            score=0,
            lines=progress.lines,
            pieces=progress.pieces,
            speed=MIN_SPEED,
            hold=self.hold,
            hold_used=progress.hold_used,
            garbage=tuple((rows, progress.tick + ticks) for rows, ticks in incoming),
            dig_left=progress.dig_left,
            streak=max(1, self.streak) if self.back_to_back else 0,
            rows_sent=progress.rows_sent,
        )
        rules = rule_set(self.rules, progress.rules_version)
        like = _new_game(rules, progress.mode, progress.versus, tuple(self.options.items()))
        well = Well.parse(self.hidden + self.well)
        return visible_game(like, well, status, self.combo, progress.last_move)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View) or type(other) is not type(self):
            return NotImplemented
        return _POSITION(self) == _POSITION(other) and self.placements == other.placements

    def __hash__(self) -> int:
        return hash(_POSITION(self))

    def __reduce__(self) -> tuple[type["View"], tuple[object, ...]]:
        """A pickle holds the fields alone, and so none of the engine's private classes."""
        return type(self), tuple(getattr(self, it.name) for it in fields(self))


def without_placements(view: View) -> View:
    """For sending to another process, where `with_placements` finds them if they are read."""
    return replace(view, placements=(), rivals=tuple(map(without_placements, view.rivals)))


def with_placements(view: View) -> View:
    rivals = tuple(map(with_placements, view.rivals))
    return replace(view, placements=_NOT_FOUND, rivals=rivals)


_options_of: Final = lru_cache(maxsize=16)(options_of)


@lru_cache(maxsize=16)
def _new_game(
    rules: RuleSet, mode: Mode, versus: bool, options: tuple[tuple[str, OptionValue], ...]
) -> Game:
    return Game(rules, mode=mode, versus=versus, options=dict(options))
