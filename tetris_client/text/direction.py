"""Right-to-left text, by Unicode's bidirectional algorithm.

The game's own words are English, so a line that has any left-to-right letter runs from the left,
even if it opens with a Hebrew name. What a player wrote keeps its own direction once `isolated`.
"""

import re
import unicodedata
from typing import Final, NamedTuple

import bidi

LEFT_TO_RIGHT_ISOLATE: Final = "\u2066"
RIGHT_TO_LEFT_ISOLATE: Final = "\u2067"
END_OF_ISOLATE: Final = "\u2069"
RIGHT_TO_LEFT_MARK: Final = "\u200f"

# The game puts these between a name and a figure. Taken for letters, they keep the two apart.
_SEPARATORS_AS_LETTERS: Final = str.maketrans("·→", "xx")
# Unicode's tag characters are invisible copies of ASCII that have no direction of their own.
_TO_TAGS: Final = {ord(character): 0xE0000 + ord(character) for character in "<>0123456789"}
_FROM_TAGS: Final = {tag: code for code, tag in _TO_TAGS.items()}
_WITHOUT_TAGS: Final = dict.fromkeys(_FROM_TAGS, "\N{ZERO WIDTH JOINER}")


class Position(NamedTuple):
    """Where a character is seen in its line."""

    from_left: int
    right_to_left: bool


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


def positions(line: str) -> list[Position]:
    """One for each character.

    python-bidi gives only the reordered text. So each character is followed by its index in tag
    characters, which move with it and affect nothing else. Where the text runs from right to left,
    the label `<12>` comes back as `>21<`.
    """
    line = line.translate(_SEPARATORS_AS_LETTERS | _WITHOUT_TAGS)
    directions = strong_directions(line)
    if not any(directions):
        return [Position(index, False) for index in range(len(line))]
    labelled = "".join(it + f"<{index}>".translate(_TO_TAGS) for index, it in enumerate(line))
    # Without the neutral "!", the last label would move as blanks that end a line do (rule L1).
    shown = bidi.get_display(labelled + "!", base_dir="R" if all(directions) else "L")
    labels = "".join(chr(_FROM_TAGS[ord(it)]) for it in shown if ord(it) in _FROM_TAGS)
    found = {
        int(forwards or backwards[::-1]): Position(from_left, bool(backwards))
        for from_left, (forwards, backwards) in enumerate(re.findall(r"<(\d+)>|>(\d+)<", labels))
    }
    return [found[index] for index in range(len(line))]
