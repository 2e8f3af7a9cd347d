"""How a cell is painted. The palette gives its colour and its mark, whatever the skin."""

from typing import Final, Literal, NamedTuple


class Coat(NamedTuple):
    """A rounded rectangle of paint. Lengths are shares of the cell's side."""

    ink: Literal["white", "black", "own"]
    left: float
    top: float
    width: float
    height: float
    radius: float
    top_opacity: float
    bottom_opacity: float


class Skin(NamedTuple):
    radius: float
    """Of the cell's corners."""
    coats: tuple[Coat, ...]
    """Painted in order over the cell's colour. They leave its middle clear, for the mark."""


USUAL_SKIN: Final = "soft"
SKINS: Final = {
    USUAL_SKIN: Skin(
        0.16, (Coat("white", 0, 0, 1, 0.4, 0, 0.3, 0), Coat("black", 0, 0.72, 1, 0.28, 0, 0, 0.28))
    ),
    "flat": Skin(0, ()),
    "retro": Skin(
        0,
        (
            Coat("black", 0, 0, 1, 1, 0, 0.4, 0.4),
            Coat("own", 0, 0, 0.84, 0.84, 0, 1, 1),
            Coat("white", 0.12, 0.12, 0.28, 0.12, 0, 0.85, 0.85),
            Coat("white", 0.12, 0.24, 0.12, 0.14, 0, 0.85, 0.85),
        ),
    ),
    "gem": Skin(
        0.08,
        (
            Coat("white", 0, 0, 1, 0.6, 0, 0.65, 0),
            Coat("black", 0, 0.3, 1, 0.7, 0, 0, 0.55),
            Coat("own", 0.19, 0.19, 0.62, 0.62, 0.05, 1, 1),
        ),
    ),
    "jelly": Skin(
        0.42,
        (
            Coat("black", 0, 0.55, 1, 0.45, 0, 0, 0.35),
            Coat("white", 0.24, 0.1, 0.52, 0.26, 0.13, 0.8, 0.05),
        ),
    ),
}
