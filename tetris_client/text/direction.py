"""Right-to-left text, by Unicode's bidirectional algorithm.

The game's own words are English, so a line that has any left-to-right letter runs from the left,
even if it opens with a Hebrew name. What a player wrote keeps its own direction once `isolated`.
"""

import re
import unicodedata
from itertools import accumulate
from typing import Final

import bidi

LEFT_TO_RIGHT_ISOLATE: Final = "\u2066"
RIGHT_TO_LEFT_ISOLATE: Final = "\u2067"
END_OF_ISOLATE: Final = "\u2069"
RIGHT_TO_LEFT_MARK: Final = "\u200f"

# The game puts these between a name and a figure. Taken for letters, they keep the two apart.
_SEPARATORS_AS_LETTERS: Final = str.maketrans("·→", "xx")
_LEVEL: Final = re.compile(r"Level\(\s*(\d+)")


def strong_directions(text: str) -> list[bool]:
    """For each character that has a direction of its own, whether that is right to left."""
    return [
        kind != "L" for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")
    ]


def isolated(text: str) -> str:
    """Marked to run as its first letter does, and to leave the words around it in their places.

    The marks are invisible, and text with no right-to-left letter needs none.
    """
    if text.isascii() or not any(directions := strong_directions(text)):
        return text
    opening = RIGHT_TO_LEFT_ISOLATE if directions[0] else LEFT_TO_RIGHT_ISOLATE
    return opening + text + END_OF_ISOLATE


def open_isolates(text: str) -> str:
    """The marks of the isolates that have begun, and not ended, by the end of the text."""
    marks = ""
    for character in text:
        if character in (LEFT_TO_RIGHT_ISOLATE, RIGHT_TO_LEFT_ISOLATE):
            marks += character
        elif character == END_OF_ISOLATE:
            marks = marks[:-1]
    return marks


def embedding_levels(line: str) -> list[int]:
    """One for each character. An odd level runs from right to left."""
    line = line.translate(_SEPARATORS_AS_LETTERS)
    directions = strong_directions(line)
    if not any(directions):
        return [0] * len(line)
    # The library gives its levels only in this report, which has one for each byte of UTF-8.
    report = str(bidi.get_display(line, base_dir="R" if all(directions) else "L", debug=True))
    by_byte = _LEVEL.findall(report, report.rindex("levels:"))
    starts = accumulate((len(character.encode()) for character in line[:-1]), initial=0)
    return [int(by_byte[start]) for start in starts]


def visual_order(levels: list[int]) -> list[int]:
    """The indexes of runs that have these levels, from left to right (the algorithm's rule L2)."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for end in range(len(order) + 1):
            if end == len(order) or levels[order[end]] < level:
                order[start:end] = reversed(order[start:end])
                start = end + 1
    return order
