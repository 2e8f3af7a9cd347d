"""Setting up positions and playing keys on them."""

from msgspec.structs import replace

from tetris_core import Game
from tetris_core.engine.pieces import Piece

CLASSIC_RULES = ("classic", "bricks", "centered")
ALL_RULES = (*CLASSIC_RULES, "modern", "league")
KINDS = "IOTSZJL"
EMPTY = ".........."

_BOXES = {
    "I": "..../####/..../....",
    "O": "##/##",
    "T": ".#./###/...",
    "S": ".##/##./...",
    "Z": "##./.##/...",
    "J": "#../###/...",
    "L": "..#/###/...",
}


def play(game, keys):
    """Press keys named in a string, in which a number lets that many ticks pass."""
    for word in keys.split():
        if word.isdigit():
            game.advance(int(word))
        else:
            game.press(word)
    return game


def cells(game):
    return set(game.piece.cells)


def top(game):
    return min(row for row, _ in game.piece.cells)


def leftmost(game):
    return min(column for _, column in game.piece.cells)


def stack(game):
    """The visible rows that hold something."""
    return [row for row in game.rows() if row != EMPTY]


def state(game):
    """Everything that decides how a game goes on, apart from its seed."""
    return game.well, game.status(), game.private()


def shifted(shape, rows, columns):
    return {(row + rows, column + columns) for row, column in shape}


def drawn(picture):
    """The cells of a picture such as `.#./###`."""
    lines = picture.split("/")
    return {(r, c) for r, line in enumerate(lines) for c, cell in enumerate(line) if cell == "#"}


def in_box(kind, rotation):
    """A `modern` piece's cells from its box's top left corner, worked out without the engine."""
    shape, size = drawn(_BOXES[kind]), _BOXES[kind].index("/")
    for _ in range(rotation):
        shape = {(column, size - 1 - row) for row, column in shape}
    return shape


def with_piece(game, kind, rotation, where):
    """The game with this piece in play on these cells."""
    piece = Piece(kind, rotation, tuple(sorted(where)))
    return game.restored(game.well, replace(game.status(), piece=piece), game.private())


def t_at(board, rotation, x, y, rules="modern", **settings):
    """A game with a T centred `x` columns from the left and `y` rows above the floor."""
    where = shifted(in_box("T", rotation), 18 - y, x - 1)
    return with_piece(Game(rules, board=board.split(), **settings), "T", rotation, where)


def steer(game, column):
    """Shift the piece until its leftmost cell is in this column."""
    distance = column - leftmost(game)
    play(game, ("right " if distance > 0 else "left ") * abs(distance))
    assert leftmost(game) == column
    return game


def drop_upright_i(game, column):
    """Stand the I in play on end, under any rule set, and drop it in a column."""
    if len({row for row, _ in game.piece.cells}) == 1:
        play(game, "down down cw")
    return play(steer(game, column), "drop")


def clear_two_rows(game):
    """Lay five O pieces side by side."""
    for column in range(0, 10, 2):
        play(steer(game, column), "drop")
    return game
