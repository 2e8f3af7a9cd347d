"""One-time codes that move a player to another device. A code is typed in place of a name."""

import re
from collections.abc import Callable
from typing import Final, NamedTuple

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.refusal import Refusal
from tetris_server.session.guess_limit import TOO_MANY_CODES, GuessLimit

CODE_SECONDS: Final = 600.0

_LETTERS: Final = "BCDFGHJKMNPQRSTVWXZ"
"""With no vowels, a code spells no word and no name."""
_DIGITS: Final = "23456789"
_FORM: Final = re.compile(f"([{_LETTERS}]{{4}})[- ]?([{_DIGITS}]{{3}})")


class IssuedCode(NamedTuple):
    name: str
    person: str
    expires_at: float


class SeatCodes:
    def __init__(self, random_bits: Callable[[int], int]) -> None:
        self._random_bits = random_bits
        self._issued: dict[str, IssuedCode] = {}
        self._guesses = GuessLimit(TOO_MANY_CODES)

    def issue(self, name: str, person: str, now: float) -> str:
        """An earlier code for the same name stops working."""
        self._issued = {
            code: issued
            for code, issued in self._issued.items()
            if issued.name != name and issued.expires_at > now
        }
        code = "".join(
            choices[self._random_bits(64) % len(choices)]
            for choices in (*[_LETTERS] * 4, "-", *[_DIGITS] * 3)
        )
        self._issued[code] = IssuedCode(name, person, now + CODE_SECONDS)
        return code

    def redeem(self, typed: str, address: str, now: float) -> IssuedCode | None:
        """None if that is an ordinary name. While no code is out, every name is."""
        if not self._issued or not (parts := _FORM.fullmatch(typed.upper())):
            return None
        self._guesses.check(address, now)
        issued = self._issued.pop(f"{parts[1]}-{parts[2]}", None)
        if issued is None or issued.expires_at <= now:
            self._guesses.note_wrong(address, now)
            message = phrase(
                "wrong_seat_code",
                "That code is wrong, used or too old: ask the organiser for another.",
            )
            raise Refusal(ErrorCode.BAD_NAME, message, fatal=True)
        return issued
