"""A pupil's name: put together from a row's cells, and shortened for the screen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final, Self

import regex

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_server.class_lists.cells import name_in
from tetris_server.class_lists.headings import folded
from tetris_server.class_lists.layout import NameColumns
from tetris_server.class_lists.sheet import Row

_FAMILY_FIRST_SCRIPT: Final = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー ]+")
_SUFFIX: Final = regex.compile(r",\s*((?:Jr|Sr|Jnr|Snr)\.?|II|III|IV)(?=,|\Z)")
_COMMA: Final = regex.compile(r"\s*[,\uff0c\u060c]\s*")
_CAPITALS_FIRST: Final = regex.compile(r"(?=.*\p{Lu}{3})([\p{Lu}'\u2019 -]+) (\p{Lu}\p{Ll}.*)")
"""French registers write "DUPONT Léa"."""


@dataclass(frozen=True, slots=True)
class PupilName:
    given: str
    family: str = ""
    written: str = ""
    """The name as one cell had it, if that is how to show it. Its parts are then only likely."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """
        >>> str(PupilName.parse("King, Jr., Martin"))
        'Martin King Jr.'
        """
        parts = _COMMA.split(_SUFFIX.sub(r" \1", text))
        if len(parts) == 2 and all(name_in(it) and not it[0].isdigit() for it in parts):
            return cls(parts[1], parts[0])
        text = _SUFFIX.sub(r" \1", text)
        if capitals := _CAPITALS_FIRST.fullmatch(text):
            return cls(capitals[2], capitals[1], text)
        first, _, rest = text.partition(" ")
        if rest and _FAMILY_FIRST_SCRIPT.fullmatch(text):
            return cls(rest, first, text)
        return cls(first, rest, text)

    def __str__(self) -> str:
        if self.written:
            return self.written
        if _FAMILY_FIRST_SCRIPT.fullmatch(self.family + self.given):
            # Chinese and Korean names are written solid, and Japanese ones with a space.
            return f"{self.family}{' ' * (len(self.family) > 1)}{self.given}".strip()
        return f"{self.given} {self.family}".strip()

    def called(self, given: str, family: str) -> "PupilName":
        """With the parts that the child prefers, where there are any."""
        if not (given or family) or (given, family) == (self.given, ""):
            return self
        # A "Preferred name" may be the whole name.
        surname = folded(family or self.family).split()[-1:]
        if surname and surname[0] in folded(given).split()[1:]:
            return PupilName.parse(given)
        return PupilName(given or self.given, family or self.family)

    def with_middle(self, middle: str) -> "PupilName":
        return replace(self, given=f"{self.given} {middle}".strip())

    def shortened(self) -> str:
        """
        >>> PupilName("Alexandra", "Montgomery-Featherstone").shortened()
        'Alexandra M.'
        """
        fitting = (it for it in self._ever_shorter() if len(it) <= MAX_NAME_LENGTH)
        return next(fitting, None) or cut_to(self.given or self.family, MAX_NAME_LENGTH)

    def _ever_shorter(self) -> Iterator[str]:
        yield str(self)
        given, family = self.given.split(), self.family.split()
        words = given + family
        if len(given) > 1 and family:
            yield " ".join([given[0], *family])
        for kept in range(len(words) - 1, 0, -1):
            # "de" and "van" get no initial, and a name does not end in one.
            initials = [f"{it[0]}." for it in words[kept:] if it[0].isalpha() and not it.islower()]
            if kept == 1 or not words[kept - 1].islower():
                yield " ".join(words[:kept] + initials)
        yield words[0]


def cut_to(text: str, length: int) -> str:
    """At most that many characters, with no letter parted from its accent."""
    if len(text) <= length:
        return text
    ends = [it.end() for it in regex.finditer(r"\X", text) if it.end() < length]
    return text[: ends[-1] if ends else length - 1].rstrip() + "…"


def names_in(row: Row, columns: NameColumns) -> tuple[PupilName, PupilName]:
    """What the child is called, and the name without the preferred parts. Either may be empty."""

    def first(choices: tuple[int, ...]) -> str:
        return next(filter(None, (name_in(row[at]) for at in choices)), "")

    given = first(columns.given)
    family = f"{first(columns.family)} {first(columns.second_family)}".strip()
    whole = " ".join(filter(None, (name_in(row[at]) for at in columns.whole)))
    plain = PupilName.parse(whole) if whole and not (given and family) else PupilName(given, family)
    called = plain.called(first(columns.preferred_given), first(columns.preferred_family))
    return called, plain if str(plain) else called
