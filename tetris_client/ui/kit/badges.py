"""A player's badge is a piece chosen by them or by their name, as in `draw/badge.js`."""

from functools import lru_cache
from typing import Final

SHAPES: Final = {
    "I": "0123",
    "O": "0145",
    "T": "1456",
    "S": "1245",
    "Z": "0156",
    "J": "0456",
    "L": "2456",
}
"""Each digit is a cell of a box that is four wide."""


@lru_cache(maxsize=1024)
def badge_of(name: str) -> str:
    """The kind of piece."""
    code = 0
    for letter in name:
        code = (code * 31 + ord(letter)) % 1000003
    return tuple(SHAPES)[code % len(SHAPES)]


def shape_and_colour(name: str, chosen: str) -> tuple[str, str]:
    """Each is a kind of piece. `chosen` is as the protocol has it."""
    if len(chosen) == 2:
        return chosen[0], chosen[1]
    return badge_of(name), badge_of(name)
