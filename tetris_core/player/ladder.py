"""The built-in bots as a ladder of opponents: the face of each, and which to play next."""

from collections.abc import Sequence
from typing import Final

from tetris_core.protocol.progress import MOST_STARS

# fmt: off
FACES: Final = (
    ("....O....",
     "..OOOOO..",
     ".OOOOOOO.",
     ".OO.O.OO.",
     "OOOOLOOOO",
     ".OOOOOOO.",
     "..L...L.."),

    ("SSS...SSS",
     "S.SSSSS.S",
     "SSSSSSSSS",
     "SSSSSSSSS",
     "S.SSSSS.S",
     "SS.....SS",
     ".SSSZSSS."),

    (".II...II.",
     ".II...II.",
     ".IIIIIII.",
     "III.I.III",
     "IIIIZIIII",
     "III...III",
     ".IIIIIII."),

    ("T.......T",
     "TOOOTOOOT",
     "TO.OTO.OT",
     "TOOOLOOOT",
     "TTTTLTTTT",
     ".TTTTTTT.",
     "..L...L.."),

    ("ZZ.....ZZ",
     "Z..O.O..Z",
     "ZZ.Z.Z.ZZ",
     ".ZZZZZZZ.",
     ".ZZ...ZZ.",
     ".ZZZZZZZ.",
     "Z.Z...Z.Z"),

    ("L.......L",
     "LL.....LL",
     "LLLLLLLLL",
     "LL.LLL.LL",
     "OLLLLLLLO",
     ".OOLLLOO.",
     "...OXO..."),

    ("..JJJJJ..",
     ".JJJJJJJ.",
     ".JOJJJOJ.",
     ".JJJ.JJJ.",
     "..JJJJJ..",
     "J.J.J.J.J",
     ".J..J..J."),

    ("O.......O",
     ".S.SSS.S.",
     ".SSSSSSS.",
     "S..SSS..S",
     "SS..S..SS",
     ".SSSSSSS.",
     "...SSS..."),

    ("....Z....",
     ".XXXXXXX.",
     "IXZZXZZXI",
     "IXXXXXXXI",
     ".XOOOOOX.",
     ".XXXXXXX.",
     "..X...X.."),

    (".O..O..O.",
     ".OOOZOOO.",
     "TTTTTTTTT",
     "T.ZTTTZ.T",
     "TTTTTTTTT",
     "TT.O.O.TT",
     ".TTTTTTT."),
)
"""From level 1: rows of cells by their letters, in which a dot is empty."""
# fmt: on


def next_level(stars: Sequence[int]) -> int:
    """The one above the highest that has been beaten, or else the first with a star left to win.

    >>> next_level([3, 0, 1, 0]), next_level([3, 2, 1, 1]), next_level([3, 3]), next_level([])
    (4, 2, 2, 1)
    """
    levels = list(enumerate(stars, 1))
    highest = max((level for level, count in levels if count), default=0)
    if not highest or highest < len(stars):
        return highest + 1
    return next((level for level, count in levels if count < MOST_STARS), highest)
