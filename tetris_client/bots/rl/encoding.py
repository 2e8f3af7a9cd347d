"""Games as arrays, and placements as numbers.

An action is an index into an array of the shape `ACTION_SHAPE`, so a number means the same place
on every turn: whether hold is used, whether it is a spin, the piece's outline, and the row and
column of the bottom left corner of the box around it.
"""

from math import prod
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tetris_core.engine.game import Game
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.rotation import SRS
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.spins import Spin
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.search import grid
from tetris_core.search.geometry import geometry
from tetris_core.search.placements import Choice, Placement, choices
from tetris_core.search.reach import resting
from tetris_core.search.routes import Keys, route_to

ROWS: Final = VISIBLE_ROWS + 4
"""The visible rows, and as many hidden ones as a piece can stand in."""
_OUTLINE_COUNT: Final = 4
ACTION_SHAPE: Final = (2, 2, _OUTLINE_COUNT, ROWS, COLUMNS)
ACTIONS: Final = prod(ACTION_SHAPE)

_CELLS: Final = ROWS * COLUMNS
_IN_REACH: Final = grid.LOWEST_ROWS[ROWS]
_TOP_FIRST: Final = tuple(
    row * COLUMNS + column for row in reversed(range(ROWS)) for column in range(COLUMNS)
)
"""From a cell's number in a set to its place in an array, and back."""
_ROW: Final = np.dtype((np.void, COLUMNS))
"""A whole row as one item, which makes turning planes over cheap."""
_ROW_ORDER: Final = np.arange(ROWS + ACTIONS // COLUMNS).reshape(-1, ROWS)[:, ::-1].ravel()
_INT8: Final = np.dtype(np.int8)
_UINT8: Final = np.dtype(np.uint8)
_INT64: Final = np.dtype(np.int64)
_BOOLEANS: Final = np.int64(0), np.int64(1)
_INDEXES: Final = {kind: np.int64(index) for index, kind in enumerate([*KINDS, None])}
_OUTLINES: Final = {
    shape.mask: rotation
    for tetromino in SRS.pieces.values()
    for rotation, shape in reversed(list(enumerate(tetromino.states)))
}
"""For every rule set alike, the first of `modern`'s states that has each outline."""
_MOST_COUNTED: Final = 40
"""Garbage, combo and streak are shown as no more than this."""
_COUNTS: Final = tuple(np.array([count], np.int8) for count in range(_MOST_COUNTED + 1))

Observation = dict[str, Any]


def action_of(placement: Placement) -> int:
    """The action that plays a placement, so that a Python bot can play in an environment."""
    outline, anchor = _outline_and_anchor(grid.bits_of(placement.cells))
    if anchor >= _CELLS:
        raise ValueError(f"no action places a piece above row {ROWS} from the floor")
    return _plane(placement.hold, placement.spin != "none", outline) + _TOP_FIRST[anchor]


def _plane(hold: bool, spin: bool, outline: int) -> int:
    """The first of the actions that differ only in their row and column."""
    return ((hold * 2 + spin) * _OUTLINE_COUNT + outline) * _CELLS


def _outline_and_anchor(cells: int) -> tuple[int, int]:
    places = grid.members(cells)
    anchor = places[-1] // COLUMNS * COLUMNS + min(place % COLUMNS for place in places)
    return _OUTLINES[cells >> anchor], anchor


class Moves:
    """The actions that a game allows.

    Where one place can be had as a mini spin or as a full one, the action is the full one.
    """

    def __init__(self, game: Game | None = None) -> None:
        self._choices = choices(game) if game else []
        self._spins: dict[tuple[bool, int], Spin] = {}
        self.allowed = 0
        """A bit for each action, but with each plane's rows from the floor up."""
        for choice in self._choices:
            assert game is not None
            self.allowed |= self._planes(game, choice) << _plane(choice.hold, False, 0)

    def _planes(self, game: Game, choice: Choice) -> int:
        piece, planes = geometry(game.rules, choice.position.kind), 0
        places = resting(piece, game.well.bits, choice.pose)
        for state, (anchors, special) in zip(piece.states, places, strict=True):
            mask = state.shape.mask
            for cells, spin in special:
                if spin == "none":
                    anchors |= cells // mask
                elif self._spins.get((choice.hold, cells)) != "full":
                    self._spins[choice.hold, cells] = spin
                    planes |= (cells // mask & _IN_REACH) << _plane(False, True, _OUTLINES[mask])
            if anchors:
                planes |= (anchors & _IN_REACH) << _OUTLINES[mask] * _CELLS
        return planes

    def __bool__(self) -> bool:
        return self.allowed != 0

    def mask(self) -> NDArray[np.int8]:
        return _unpacked(self.allowed, ACTIONS)

    def keys_for(self, game: Game, action: int) -> Keys | None:
        """None if the mask forbids the action."""
        plane, cell = divmod(int(action), _CELLS)
        if plane < 0 or not self.allowed >> plane * _CELLS + _TOP_FIRST[cell] & 1:
            return None
        hold_and_spin, outline = divmod(plane, _OUTLINE_COUNT)
        choice, spun = self._choices[hold_and_spin // 2], hold_and_spin % 2
        cells = SRS.pieces[choice.position.kind].states[outline].mask << _TOP_FIRST[cell]
        landing = cells, self._spins[choice.hold, cells] if spun else "none"
        steering = route_to(game.rules, game.well, choice.position, choice.last_move, landing)
        assert steering is not None
        return choice.keys(steering)


def well_space() -> spaces.Space[Any]:
    return spaces.Box(0, 1, (ROWS, COLUMNS), np.int8)


def count_space() -> spaces.Space[Any]:
    return spaces.Box(0, _MOST_COUNTED, (1,), np.int8)


def board_spaces(rules: RuleSet) -> dict[str, spaces.Space[Any]]:
    # Only surge makes the streak's length matter, and other rules keep the spaces that they had.
    streak: dict[str, spaces.Space[Any]] = (
        {"streak": count_space()} if rules.scoring.attack.surge else {}
    )
    return streak | {
        "well": well_space(),
        "piece": spaces.Discrete(len(KINDS)),
        "hold": spaces.Discrete(len(KINDS) + 1),
        "previews": spaces.MultiDiscrete([len(KINDS)] * rules.previews),
        "garbage": count_space(),
        "combo": count_space(),
        "back_to_back": spaces.Discrete(2),
        "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8),
    }


def well_array(game: Game) -> NDArray[np.int8]:
    """1 for a locked cell, top row first."""
    return _unpacked(game.well.bits & _IN_REACH, _CELLS).reshape(ROWS, COLUMNS)


def _unpacked(bits: int, count: int) -> NDArray[np.int8]:
    """Planes of `ROWS` rows, each turned over so that its top row is first."""
    packed = np.frombuffer(bits.to_bytes(count // 8, "little"), _UINT8)
    rows = np.unpackbits(packed, bitorder="little").view(_ROW)
    return rows.take(_ROW_ORDER[: count // COLUMNS]).view(_INT8)


def count_array(count: int) -> NDArray[np.int8]:
    return _COUNTS[min(count, _MOST_COUNTED)].copy()


def observe(game: Game, moves: Moves) -> Observation:
    # Calls to NumPy are a good part of a step's cost, so the well is unpacked along with the mask.
    cells = _unpacked(moves.allowed << _CELLS | game.well.bits & _IN_REACH, _CELLS + ACTIONS)
    combo, streak = game.streaks
    observation: Observation = {
        "well": cells[:_CELLS].reshape(ROWS, COLUMNS).copy(),
        "piece": _INDEXES[game.position.kind],
        "hold": _INDEXES[game.hold],
        "previews": np.fromiter(map(KINDS.index, game.previews), _INT64, game.rules.previews),
        "garbage": count_array(game.pending),
        "combo": count_array(combo),
        "back_to_back": _BOOLEANS[streak > 0],
        "action_mask": cells[_CELLS:],
    }
    if game.rules.scoring.attack.surge:
        observation["streak"] = count_array(streak)
    return observation


def describe(game: Game, attack: int = 0, illegal: bool = False) -> Observation:
    """A step's `info`."""
    return {
        "score": game.score,
        "lines": game.lines,
        "pieces": game.pieces,
        "attack": attack,
        "illegal": illegal,
    }


def check_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise ValueError('the only render mode is "ansi"')
    return render_mode
