"""One line of text being edited: its cursor, its selection, and what each key does to them.

The cursor stands only between grapheme clusters, so an accent or an emoji is never cut in two.
It moves through the text in the order typed. In a line that runs from the right, Left is forwards.
"""

import unicodedata
from collections.abc import Callable, Set
from itertools import pairwise
from typing import Final

from tetris_client.text.clusters import boundaries
from tetris_client.text.direction import strong_directions
from tetris_client.ui.kit.clipboard import Clipboard
from tetris_core.protocol.names import TAGS, printable

_MOVES: Final = ("Left", "Right", "Home", "End")
_OLD_CHORDS: Final = {("Ctrl", "Insert"): "C", ("Shift", "Insert"): "V", ("Shift", "Delete"): "X"}


class LineEditor:
    def __init__(self) -> None:
        self.text = ""
        self.cursor = 0
        self.anchor = 0
        """The other end of the selection. With nothing selected, it is at the cursor."""
        self.first_shown = 0
        """Where a line that is longer than its field has been scrolled to."""
        self.unfinished = False
        """Whether the text has been changed since Enter was last pressed."""
        self._most = 0
        self._secret = False
        self._on_edit: Callable[[str], None] = lambda text: None

    def attach(self, text: str, on_edit: Callable[[str], None], most: int, secret: bool) -> None:
        """The screen owns the text. If it has changed that, the cursor goes to the end."""
        self._on_edit, self._most, self._secret = on_edit, most, secret
        if text != self.text:
            self.text = text
            self.move_to(len(text))

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    @property
    def right_to_left(self) -> bool:
        return not self._secret and strong_directions(self.text)[:1] == [True]

    def move_to(self, index: int, selecting: bool = False) -> None:
        self.cursor = index
        if not selecting:
            self.anchor = index

    def select_word(self) -> None:
        """The one at the cursor."""
        words = (word for word in self._words() if word[0] <= self.cursor <= word[1])
        self.anchor, self.cursor = next(words, (0, len(self.text)))

    def insert(self, text: str) -> None:
        """In place of the selection, and as much of it as there is room for."""
        start, end = self.selection
        room = max(0, self._most - len(self.text) + end - start)
        # Only so much is read, since a clipboard can hold a book.
        text = "".join(map(_on_one_line, text.strip("\r\n")[: 10 * self._most]))
        if text := text[: max(stop for stop in boundaries(text) if stop <= room)]:
            self._replace(start, end, text)

    def erase(self, way: int = -1, word: bool = False) -> None:
        """The selection, or else what is before the cursor (-1) or after it (1)."""
        if self.cursor == self.anchor:
            self.anchor = self._next_stop(way, word)
        self._replace(*self.selection, "")

    def key(self, key: str, modifiers: Set[str], clipboard: Clipboard) -> bool:
        """Returns whether it is a key for editing or typing. An empty line has no use for moves."""
        by_word = bool(modifiers & {"Ctrl", "Alt"})
        chord = next((_OLD_CHORDS[m, key] for m in modifiers if (m, key) in _OLD_CHORDS), None)
        if chord or ("Ctrl" in modifiers and len(key) == 1):
            self._shortcut(chord or key, clipboard)
        elif key in ("Backspace", "Delete"):
            self.erase(1 if key == "Delete" else -1, by_word)
        elif key in _MOVES and self.text:
            self._move(key, by_word, "Meta" in modifiers, "Shift" in modifiers)
        else:
            return len(key) == 1 or key == "Space"  # It arrives as text.
        return True

    def _shortcut(self, letter: str, clipboard: Clipboard) -> None:
        start, end = self.selection
        if letter == "A":
            self.anchor, self.cursor = 0, len(self.text)
        elif letter == "V":
            self.insert(clipboard.paste())
        elif letter in "CX" and start < end and not self._secret:
            clipboard.copy(self.text[start:end])
            if letter == "X":
                self.erase()

    def _move(self, key: str, by_word: bool, whole_line: bool, selecting: bool) -> None:
        forwards = key == "End" if key in ("Home", "End") else (key == "Left") == self.right_to_left
        if whole_line or key in ("Home", "End"):
            self.move_to(len(self.text) * forwards, selecting)
        elif self.cursor != self.anchor and not (selecting or by_word):
            self.move_to(self.selection[forwards])
        else:
            self.move_to(self._next_stop(1 if forwards else -1, by_word), selecting)

    def _next_stop(self, way: int, by_word: bool) -> int:
        stops = [word[way > 0] for word in self._words()] if by_word else boundaries(self.text)
        if way > 0:
            return min((stop for stop in stops if stop > self.cursor), default=len(self.text))
        return max((stop for stop in stops if stop < self.cursor), default=0)

    def _words(self) -> list[tuple[int, int]]:
        """A password has none, since their places would give away its spaces."""
        words: list[tuple[int, int]] = []
        for start, end in pairwise(boundaries("" if self._secret else self.text)):
            if unicodedata.category(self.text[start])[0] not in "PZ":
                joined = bool(words) and words[-1][1] == start
                words.append((words.pop()[0] if joined else start, end))
        return words

    def _replace(self, start: int, end: int, text: str) -> None:
        if start == end and not text:
            return
        self.text = self.text[:start] + text + self.text[end:]
        # What was typed may have joined the cluster after it.
        self.move_to(min(stop for stop in boundaries(self.text) if stop >= start + len(text)))
        self.unfinished = bool(self.text)
        self._on_edit(self.text)


def _on_one_line(character: str) -> str:
    """Any kind of space is kept, a break becomes one, and what a server would refuse is dropped."""
    if character in "\n\t\u2028\u2029":
        return " "
    is_space = unicodedata.category(character) == "Zs"
    # A flag's tags may be typed one at a time, and are printable only once they are all there.
    return character if is_space or character in TAGS or printable(character) == character else ""
