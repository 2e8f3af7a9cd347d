"""One long game of `modern` as a list of keys, the same in every run."""

from functools import cache

from tetris_core import Game
from tetris_core.engine.keys import Key
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import CAUTIOUS
from tetris_core.search.placements import route

SEED = 1

_SKILL = Skill(CAUTIOUS, holds=True)


@cache
def scripted_keys(pieces: int) -> tuple[Key, ...]:
    """The fewest keys for each of a built-in player's choices, with no half turns."""
    game, keys = Game("modern", SEED), list[Key]()
    while game.pieces < pieces:
        placement = route(game, best_target(game, _SKILL))
        assert placement and not game.over, "the player topped out"
        for key in placement.keys:
            parts: tuple[Key, ...] = ("cw", "cw") if key == "flip" else (key,)
            for part in parts:
                game.press(part)
                keys.append(part)
    return tuple(keys)


def as_taps(keys: tuple[Key, ...]) -> tuple[Key, ...]:
    """The same game, with each move to a wall made a column at a time."""
    game, taps = Game("modern", SEED), list[Key]()
    for key in keys:
        if key in ("left_wall", "right_wall"):
            tap: Key = "left" if key == "left_wall" else "right"
            while game.press(tap):
                taps.append(tap)
        else:
            game.press(key)
            taps.append(key)
    return tuple(taps)
