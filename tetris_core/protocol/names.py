"""The names of players and rooms."""

import re
import unicodedata
from typing import Final

from msgspec.structs import replace

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.translation import LazyText, Phrase, PhraseError, phrase

# Persian, the Indic scripts and emoji need these two, although they print nothing themselves.
_JOINERS: Final = "\u200c\u200d"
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
    name = unicodedata.normalize("NFC", name)
    for character in name:
        if character in _BLANKS or not (character.isprintable() or character in _JOINERS):
            code_point = f"U+{ord(character):04X}"
            raise BadName(
                phrase(
                    "name_unprintable",
                    "A name cannot hold the unprintable character {character}.",
                    character=code_point,
                )
            )
    if all(unicodedata.category(character)[0] in "CMZ" for character in name):
        raise BadName(phrase("name_empty", "A name cannot be empty."))
    if len(name) > MAX_NAME_LENGTH:
        raise _too_long(name)
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case or in the style of their letters.

    Text that is too long to be a name is only cut short, so it matches no name's key.
    """
    if len(name) > _LONGEST_TYPED:
        return name[:_LONGEST_TYPED] + "\n"
    return unicodedata.normalize("NFKC", name).casefold()


def printable(text: str) -> str:
    """Text from a peer or a file, made safe for a terminal, a log or a label."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _JOINERS else "\ufffd" for c in text)
