"""Which names look the same, by the skeletons of Unicode's TS 39.

The table of confusable characters comes from a library in pure Python. ICU computes skeletons too,
but its wheels are missing for older Macs, 32-bit ARM and each new Python.
"""

from collections.abc import Sequence
from typing import Final

from confusable_homoglyphs.confusables import confusables_data

from tetris_core.protocol.unicode_14 import casefolded, normalised

_INVISIBLE: Final = (
    0x034F, 0x17B4, 0x17B5, 0x200B, 0x200C, 0x200D,
    *range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0),
)  # fmt: skip
"""The default ignorable characters that a name can hold: joiners, selectors and a word's end."""


def _prototypes() -> dict[int, str]:
    """Each character's stand-in, which it shares with all that look like it.

    The library lists each pair both ways round, so a prototype is one that lists several others.
    Of a lone pair either will do, provided that it is a single character that is replaced.
    """

    def bare(text: str) -> str:
        return text.strip("\u200e")  # The library keeps these marks around right-to-left letters.

    table = dict.fromkeys(_INVISIBLE, "")
    for text, (first, *more) in confusables_data.items():
        character, other = bare(text), bare(first["c"])
        if not more and len(character) == 1:
            is_lone_pair = len(other) == 1 and len(confusables_data[first["c"]]) == 1
            if not is_lone_pair or other < character:
                table.setdefault(ord(character), other)
    return {code: normalised("NFD", text).translate(table) for code, text in table.items()}


_PROTOTYPES: Final = _prototypes()


def skeleton(name: str) -> str:
    """The same for names that a reader could take for one another, in either case."""
    return skeletons([name])[0]


def skeletons(names: Sequence[str]) -> list[str]:
    """The skeleton of each name. One call for them all is quicker than one each."""
    text = normalised("NFD", "\n".join(names)).translate(_PROTOTYPES)
    # Letters are matched before their case is folded as well as after, because a Cyrillic
    # capital Ve looks like a B, while the small letters of the two look nothing alike.
    text = casefolded(normalised("NFKD", text)).translate(_PROTOTYPES)
    text = normalised("NFD", casefolded(text))
    # An invisible character is gone by now, and may have left spaces together or at an end.
    return [" ".join(line.split()) for line in text.split("\n")] if names else []
