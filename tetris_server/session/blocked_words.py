"""Finding the organiser's blocked words in a name or a line of chat, however they are disguised.

A short word counts only by itself, since three letters are part of many innocent names. A longer
one, or one of a script that has no spaces, counts anywhere.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from tetris_server.players.look_alikes import skeleton

_SHORT: Final = 3
_AS_LETTERS: Final = str.maketrans("013457@$!", "oieastasi")
_LETTERS: Final = re.compile(r"[^\W\d_]+")
_REPEATS: Final = re.compile(r"(.)\1{2,}")


class BlockedWords:
    def __init__(self, words: Iterable[str]) -> None:
        self._whole: set[str] = set()
        self._anywhere: list[str] = []
        self._numbers: set[str] = set()
        for word in words:
            if word.isdecimal() or not (folded := "".join(_words_of(word.translate(_AS_LETTERS)))):
                self._numbers.add(word)
            elif len(word) > _SHORT or unicodedata.east_asian_width(word[0]) == "W":
                self._anywhere.append(folded)
            else:
                self._whole.add(folded)

    def found_in(self, text: str, *, across_spaces: bool) -> bool:
        """A name is read `across_spaces`. In a sentence that would find words that nobody meant."""
        if any(it in text for it in self._numbers):
            return True
        if not (self._whole or self._anywhere):
            return False
        readings = {text, text.translate(_AS_LETTERS)}
        readings |= {_REPEATS.sub(kept, it) for it in readings for kept in (r"\1", r"\1\1")}
        for words in map(_words_of, readings):
            joined = ("" if across_spaces else " ").join(words)
            if self._whole & {*words, joined} or any(it in joined for it in self._anywhere):
                return True
        return False


def _words_of(text: str) -> list[str]:
    return _LETTERS.findall("".join(map(_folded, text)))


@lru_cache(maxsize=4096)
def _folded(character: str) -> str:
    """Without case, accents or look-alikes. A capital I looks like an l, so every i becomes one.

    One character can stand for 18, so folding a whole line of chat afresh could take several ticks.
    """
    # The letters on either side keep a space from being trimmed.
    looks = " " if character.isdecimal() else skeleton(f"x{character}x")[1:-1]
    return "".join(c for c in looks if unicodedata.category(c) != "Mn").replace("i", "l")
