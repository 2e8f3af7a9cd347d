"""The names of players and rooms."""

import re
import unicodedata
from typing import Final

from tetris_core.protocol.limits import MAX_NAME_LENGTH

# Persian, the Indic scripts and emoji need these two, although they print nothing themselves.
_JOINERS: Final = "\u200c\u200d"
# Unicode counts these as letters or symbols, but they draw as nothing.
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0"


def tidy_name(text: str) -> str:
    """The name trimmed and in NFC. Raises ValueError, with the reason, if it cannot be one."""
    name = re.sub(" +", " ", unicodedata.normalize("NFC", text).strip())
    for character in name:
        if character in _BLANKS or not (character.isprintable() or character in _JOINERS):
            raise ValueError(f"a name cannot hold the unprintable character U+{ord(character):04X}")
    if all(unicodedata.category(character)[0] in "CMZ" for character in name):
        raise ValueError("a name cannot be empty")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"a name has at most {MAX_NAME_LENGTH} characters, not {len(name)}")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case or in the style of their letters."""
    return unicodedata.normalize("NFKC", name).casefold()


def printable(text: str) -> str:
    """Text from a peer or a file, made safe for a terminal, a log or a label."""
    return "".join(c if c.isprintable() or c in _JOINERS else "\ufffd" for c in text)
