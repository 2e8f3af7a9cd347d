"""Finding the names of forgotten players in text: in chat, in logs and in the names of rooms."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Final

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import cut_name, name_key, quoted

# untranslated: names are the same in every language
ANONYMOUS: Final = "Anonymous"

# Thai, Lao, Burmese, Khmer and the East Asian scripts do not put a space after a name, so each of
# their characters counts as a word.
_WORD: Final = re.compile(r"[^\W_\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff]+|\S")
_ROOM_NUMBERS: Final = (2, 3, 4)
"""The widths of the numbers, such as " 2", for which a long name is cut when a room takes it."""


class Mentions:
    """A name is found as whole words, in any case. The cost does not grow with their number."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._is_forgotten: dict[str, bool] = {}
        """By each spelling, without its case."""
        self._lengths = defaultdict[str, set[int]](set)
        """Of the spellings that begin with a word."""
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for cut in {name, *(cut_name(name, MAX_NAME_LENGTH - it) for it in _ROOM_NUMBERS)}:
            self._index(cut, True)

    def spare(self, name: str) -> None:
        """Leave someone else's name alone, as "Ada 2" must be when "Ada" is forgotten."""
        if self.found_in(name):
            self._index(name, False)

    def is_name(self, text: str) -> bool:
        return self._is_forgotten.get(text.casefold(), False)

    def is_order_about(self, key: str, name: str, ids: Collection[str]) -> bool:
        """For a ban, a mute or an admission. A client with no token has its name in the key."""
        return key in ids or self.is_name(name) or self.is_name(key.partition(" ")[2])

    def found_in(self, text: str) -> bool:
        return any(True for _ in self._spans(text))

    def redact(self, text: str) -> str:
        for start, end in reversed(list(self._spans(text))):
            text = text[:start] + ANONYMOUS + text[end:]
        return text

    def redact_name(self, name: str) -> str:
        """For a room or a tournament. A label too long to be a name is the server's own."""
        if len(name) > MAX_NAME_LENGTH:
            return name
        return cut_name(self.redact(name), MAX_NAME_LENGTH)

    def _index(self, name: str, is_forgotten: bool) -> None:
        # A log has a name between quotes, with some of its characters escaped.
        for spelling in {name, name_key(name), repr(name)[1:-1], quoted(name)[1:-1]}:
            if first := _WORD.match(spelling):
                self._is_forgotten[spelling.casefold()] = is_forgotten
                self._lengths[first[0].casefold()].add(len(spelling))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        if self._lengths.keys().isdisjoint(map(str.casefold, _WORD.findall(text))):
            return
        words, taken = list(_WORD.finditer(text)), 0
        ends = {word.end() for word in words}
        for word in words:
            start = word.start()
            for length in sorted(self._lengths.get(word[0].casefold(), ()), reverse=True):
                found = self._is_forgotten.get(text[start : start + length].casefold())
                if start >= taken and start + length in ends and found is not None:
                    taken = start + length
                    if found:
                        yield start, taken
