"""The pictures on the first screen, in the window and the page alike."""

from typing import Final

PICTURES: Final = {
    "logo": ("...T.....L", "JJTTTSS..L", "JOOZSS..LL", "JOOZZ.IIII"),
    "alone": ("..TTT..", "...T...", "L.tttOO", "LSStJOO", "LLSSJJJ"),
    "robot": ("...Z...", ".XXXXX.", "XXIXIXX", ".XXXXX.", ".XOOOX."),
    "friends": ("....O....", ".S.OOO.Z.", "SSS.O.ZZZ", ".S.O.O.Z.", "S.S...Z.Z"),
    "swords": ("I.....Z", ".I...Z.", "..I.Z..", "...I...", "O.Z.I.O", ".O...O.", "L.O.O.L"),
    "lesson": ("OOO", "..O", ".OO", "...", ".O."),
    "practice": (".ZZZ.", "Z...Z", "Z.O.Z", "Z...Z", ".ZZZ."),
    "sun": ("O..O..O", "..OOO..", "OOOLOOO", "..OOO..", "O..O..O"),
    "arrow": ("...S..", "...SS.", "SSSSSS", "...SS.", "...S.."),
}
"""Rows of cells by their letters. A dot is empty, and lower case is a ghost."""
