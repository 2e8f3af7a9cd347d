"""What the mountain and the bosses look like, for the window and the pages alike."""

from bisect import bisect_right
from typing import Final, NamedTuple


class Zone(NamedTuple):
    height: int
    """Where it begins."""
    top: str
    bottom: str
    """The colours of its sky."""


ZONES: Final = (
    Zone(0, "#3a2a55", "#a8562f"),
    Zone(3, "#27406b", "#4f7f3a"),
    Zone(10, "#1c3a55", "#1f6244"),
    Zone(20, "#1b3566", "#1c7188"),
    Zone(35, "#2c2a5e", "#7a5660"),
    Zone(60, "#232a72", "#8a55a0"),
    Zone(100, "#16245e", "#4f74a8"),
    Zone(160, "#0e1a52", "#1f56b0"),
    Zone(250, "#07081f", "#2a1f68"),
    Zone(400, "#030309", "#3b3f58"),
)


def zone_at(height: int) -> int:
    return bisect_right(ZONES, height, key=lambda zone: zone.height) - 1


EYE: Final = "W"
PUPIL: Final = "B"
BOSS_PICTURES: Final = (
    (
        "T...........T",
        "TT..TTTTT..TT",
        ".TTTTTTTTTTT.",
        ".TTWWTTTWWTT.",
        ".TTWBTTTBWTT.",
        "TTTTTTTTTTTTT",
        "T.TBWBWBWBT.T",
        "T.TTTTTTTTT.T",
        "..TTT...TTT..",
        ".LLLL...LLLL.",
    ),
    (
        "......S......",
        "....SSSSS....",
        "..SSSSSSSSS..",
        ".SSWWWSWWWSS.",
        ".SSWBWSWBWSS.",
        "SSSSSSSSSSSSS",
        "SSSBBBBBBBSSS",
        "SSSSBOOOBSSSS",
        "SSSSSSOSSSSSS",
        ".SS.SS.SS.SS.",
    ),
    (
        "O...........O",
        "OO.........OO",
        ".OOZZZZZZZOO.",
        "..ZZZZZZZZZ..",
        ".ZZWWZZZWWZZ.",
        ".ZZBWZZZWBZZ.",
        "..ZZZZZZZZZ..",
        "..ZLLLLLLLZ..",
        "..ZLBLLLBLZ..",
        "...LLLLLLL...",
    ),
    (
        "..O.O.O.O.O..",
        "..OOOOZOOOO..",
        ".JJJJJJJJJJJ.",
        ".JWWWJJJWWWJ.",
        "IJWBWJJJWBWJI",
        "IJJJJJJJJJJJI",
        "IJJWBWBWBWJJI",
        ".JJBWBWBWBJJ.",
        ".JJJJJJJJJJJ.",
        "..II.....II..",
    ),
)
"""By boss, top row first. A piece's letter is a cell of its colour."""
