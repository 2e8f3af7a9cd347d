"""The names of players and rooms, and the characters that any of a player's text may hold.

Phones get new emoji every year, so nothing here asks whether this Python knows a character.
"""

import re
import unicodedata
from typing import Final

from msgspec.structs import replace

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.unicode_14 import casefolded, is_later, normalised
from tetris_core.translation import LazyText, Phrase, PhraseError, phrase

TAGS: Final = "".join(map(chr, range(0xE0020, 0xE0080)))
"""Invisible copies of ASCII, in which the flags of England, Scotland and Wales are spelt."""
_FLAGS: Final = "|".join(
    f"\U0001f3f4{''.join(chr(0xE0000 + ord(letter)) for letter in region)}\U000e007f"
    for region in ("gbeng", "gbsct", "gbwls")
)
# Thai, Lao, Burmese and Khmer keyboards put a space of no width between words.
_WORD_END: Final = r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]\u200b"
_REFUSED: Final = (
    r"\x00-\x1f\x7f-\x9f\u2028\u2029"  # Controls and line breaks
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # Changes of direction
    r"\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"  # Spaces other than the usual one
    # Invisible ones, but not the joiners and selectors that emoji and several scripts need
    r"\xad\u200b\u2060-\u2065\u206a-\u206f\ufeff\ufff0-\ufffb"
    "\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    # Surrogates, private use, noncharacters, tags, and the planes that have no use yet
    r"\ud800-\uf8ff\ufdd0-\ufdef\ufffe\uffff"
    "\U0001fffe\U0001ffff\U0002fffe\U0002ffff\U0003fffe-\U000e00ff\U000e01f0-\U0010ffff"
)
UNPRINTABLE: Final = f"({_FLAGS}|{_WORD_END})|[{_REFUSED}]"
"""A pattern for Python and JavaScript. What its group matches is fine, and the rest is not."""
_UNPRINTABLE: Final = re.compile(UNPRINTABLE)
# Unicode counts these as letters or symbols, but they draw as nothing.
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0"
# A pasted name may hold a no-break space, and East Asian keyboards type a wide one.
_SPACES: Final = re.compile("[ \u00a0\u2000-\u200a\u202f\u205f\u3000]+")
_LONGEST_TYPED: Final = 4 * MAX_NAME_LENGTH
"""No longer text is normalised: a run of accents costs time by the square of its length.

Normalising joins four characters into one at most, so a longer text could never be a name.
"""
NAME_TOO_LONG: Final = LazyText.in_context(
    "name_too_long", "A name has at most {limit} characters, not {length}."
)


class BadName(PhraseError):
    """The phrase is a whole sentence. `str` gives a clause, for a command's own sentence."""

    @property
    def after_colon(self) -> Phrase:
        """The same sentence for every language, with the small letter that English wants there."""
        text = self.phrase.text
        return replace(self.phrase, text=text[0].lower() + text[1:])

    def __str__(self) -> str:
        return self.after_colon.text.removesuffix(".")


def _too_long(name: str) -> BadName:
    return BadName(NAME_TOO_LONG.as_phrase(limit=MAX_NAME_LENGTH, length=str(len(name))))


def tidy_name(text: str) -> str:
    """The name trimmed and in NFC. Raises BadName if the text cannot be a name."""
    name = _SPACES.sub(" ", text.strip())
    if len(name) > _LONGEST_TYPED:
        raise _too_long(name)
    name = normalised("NFC", name)
    for character, shown in zip(name, printable(name), strict=True):
        if character != shown or character in _BLANKS:
            code_point = f"U+{ord(character):04X}"
            raise BadName(
                phrase(
                    "name_unprintable",
                    "A name cannot hold the unprintable character {character}.",
                    character=code_point,
                )
            )
    if not any(is_later(it) or unicodedata.category(it)[0] not in "CMZ" for it in name):
        raise BadName(phrase("name_empty", "A name cannot be empty."))
    if len(name) > MAX_NAME_LENGTH:
        raise _too_long(name)
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, in spacing or in the style of their letters.

    Text that is too long to be a name is only cut short, so it matches no name's key.
    """
    name = _SPACES.sub(" ", name.strip())
    if len(name) > _LONGEST_TYPED:
        return name[:_LONGEST_TYPED] + "\n"
    return casefolded(normalised("NFKC", name))


def printable(text: str) -> str:
    """Text from a peer or a file, made safe for a terminal, a log or a label."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: found[1] or "\ufffd", text)


def quoted(text: str) -> str:
    """As `repr`, which would spell out a joiner or an emoji that is newer than this Python."""
    quote = '"' if "'" in text and '"' not in text else "'"
    return quote + printable(text).replace("\\", "\\\\").replace(quote, f"\\{quote}") + quote


def cut_name(name: str, length: int) -> str:
    """The start of a name, which is a name too: it ends in no space and in no part of a flag."""
    start = name[:length]
    return (start if start.endswith(TAGS[-1]) else start.rstrip(TAGS)).rstrip()
