"""The Tetris Bot Protocol's messages, and its way of writing wells and moves.

TBP counts x from the left and y up from the floor.
"""

from typing import Final, Literal, get_args

import msgspec
from msgspec import Struct

from tetris_core.engine.game import Game
from tetris_core.engine.pieces import KINDS, Cells
from tetris_core.engine.spins import Spin
from tetris_core.engine.units import BOTTOM_ROW
from tetris_core.engine.well import EMPTY, GARBAGE, HEIGHT

Kind = Literal["I", "O", "T", "S", "Z", "J", "L"]
Orientation = Literal["north", "east", "south", "west"]

_FACING_NORTH: Final = {
    "I": ((-1, 0), (0, 0), (1, 0), (2, 0)),
    "O": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (0, 0), (1, 0), (0, 1)),
    "L": ((-1, 0), (0, 0), (1, 0), (1, 1)),
    "J": ((-1, 0), (0, 0), (1, 0), (-1, 1)),
    "S": ((-1, 0), (0, 0), (0, 1), (1, 1)),
    "Z": ((-1, 1), (0, 1), (0, 0), (1, 0)),
}
_CELLS: Final = {EMPTY: None, GARBAGE: "G"} | {kind: kind for kind in KINDS}


class Location(Struct, frozen=True):
    type: Kind
    orientation: Orientation
    x: int
    y: int

    def cells(self) -> Cells:
        offsets = list(_FACING_NORTH[self.type])
        for _ in range(get_args(Orientation).index(self.orientation)):
            offsets = [(dy, -dx) for dx, dy in offsets]
        return tuple(sorted((BOTTOM_ROW - self.y - dy, self.x + dx) for dx, dy in offsets))

    def __str__(self) -> str:
        return f"{self.type} facing {self.orientation} at x={self.x}, y={self.y}"


class Move(Struct, frozen=True):
    location: Location
    spin: Spin = "none"


class Answer(Struct, frozen=True):
    """Any message from an engine, with the fields that a game has a use for."""

    type: str
    moves: tuple[Move, ...] = ()
    reason: object = None


class _Envelope(Struct):
    type: str


def decode(line: bytes) -> Answer:
    """A message of an unknown type may hold anything, so only its type is read."""
    kind = msgspec.json.decode(line, type=_Envelope).type
    known = kind in ("suggestion", "error")
    return msgspec.json.decode(line, type=Answer) if known else Answer(kind)


def can_hold(game: Game) -> bool:
    return game.rules.hold and not game.hold_used


def start(game: Game) -> dict[str, object]:
    # TBP cannot forbid hold. With the piece in play held too, hold changes nothing.
    hold = game.hold if can_hold(game) else game.piece.kind
    return {
        "type": "start",
        "hold": hold,
        "queue": [game.piece.kind, *game.previews],
        "combo": game.streaks.clears,
        "back_to_back": game.streaks.back_to_back > 0,
        "board": [[_CELLS[cell] for cell in row] for row in reversed(game.well.rows(HEIGHT))],
        "randomizer": {"type": "seven_bag", "bag_state": _left_in_bag(game)},
    }


def _left_in_bag(game: Game) -> list[str]:
    """The pieces still to come from the bag that the last preview came from."""
    dealt = game.pieces + (game.hold is not None) + 1 + len(game.previews)
    if dealt % len(KINDS) > 1 + len(game.previews):
        # With few previews the bag began out of sight. A player who counted would know the rest,
        # and sorting it hides its order.
        return sorted(game.private().upcoming[: -dealt % len(KINDS)], key=KINDS.index)
    before_previews = game.piece.kind
    if game.hold_used and game.hold and game.hold not in game.previews:
        before_previews = game.hold
    from_this_bag = (before_previews + game.previews)[::-1][: dealt % len(KINDS)]
    return [kind for kind in KINDS if kind not in from_this_bag]
