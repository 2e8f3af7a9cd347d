"""The colours of the game, for the window and for every export."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Final

from tetris_core.ambience.skins import USUAL_SKIN

Colour = tuple[int, int, int]
Tint = tuple[int, int, int, float]
"""A colour and its opacity, from 0 to 1."""
Sky = tuple[Colour, Colour]
"""The colours at its top and at its bottom."""

GROUND: Final[Colour] = (13, 16, 24)
WELL: Final[Colour] = (8, 10, 16)
GRID: Final[Colour] = (21, 25, 36)
PANEL: Final[Colour] = (24, 28, 41)
RAISED: Final[Colour] = (34, 40, 59)
LINE: Final[Colour] = (44, 50, 74)
TEXT: Final[Colour] = (236, 239, 247)
MUTED: Final[Colour] = (169, 176, 201)
ACCENT: Final[Colour] = (61, 213, 235)
GOLD: Final[Colour] = (247, 215, 66)
GOOD: Final[Colour] = (92, 217, 117)
WARNING: Final[Colour] = (247, 154, 61)
DANGER: Final[Colour] = (242, 89, 107)
VIOLET: Final[Colour] = (176, 107, 242)
SILVER: Final[Colour] = (205, 209, 234)
WHITE: Final[Colour] = (255, 255, 255)
TEAM_COLOURS: Final = (DANGER, (110, 156, 255), GOOD, GOLD)

# Panels and controls let the ground's colour through.
GLASS: Final[Tint] = (*WHITE, 0.07)
RAISED_GLASS: Final[Tint] = (*WHITE, 0.12)
DARK_GLASS: Final[Tint] = (*WELL, 0.55)

GROUND_GLOWS: Final = (((43, 26, 94), (0, 0), (0.75, 0.75)), ((6, 58, 82), (1, 1), (0.6, 0.7)))
"""Each is a colour, and its centre and reach as shares of the window's width and height."""


def from_hex(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """A colour with a share of another in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def for_text(colour: Colour) -> Colour:
    """A cell's or a team's colour, lightened enough to be read at a small size."""
    return mixed(colour, WHITE, 0.25)


@dataclass(frozen=True, slots=True, eq=False)
class Palette:
    cells: Mapping[str, Colour]
    """By the letter that stands for a cell in a well."""
    patterns: bool = False
    """Whether each kind of piece also bears a mark of its own."""
    skin: str = USUAL_SKIN


@cache
def with_skin(colours: Palette, skin: str) -> Palette:
    """The same choice gives the same object, by which the window tells that nothing has changed."""
    return colours if skin == colours.skin else replace(colours, skin=skin)


PALETTES: Final = {
    "standard": Palette(
        {
            "I": ACCENT,
            "O": GOLD,
            "T": VIOLET,
            "S": GOOD,
            "Z": DANGER,
            "J": (86, 134, 247),
            "L": WARNING,
            "X": (102, 111, 133),
        }
    ),
    # Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
    "colour-blind": Palette(
        {
            "I": (86, 180, 233),
            "O": (240, 228, 66),
            "T": (204, 121, 167),
            "S": (0, 158, 115),
            "Z": (213, 94, 0),
            "J": (0, 114, 178),
            "L": (230, 159, 0),
            "X": (112, 116, 124),
        },
        patterns=True,
    ),
}
