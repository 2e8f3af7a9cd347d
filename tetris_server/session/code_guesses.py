"""A limit on guessing codes that does not let one guesser lock a class out.

A class often shares an address. So an address that has used up its guesses is not refused outright:
it may still try a few codes with each opening of three letters. A child's own opening is untouched,
unless the guesser keeps all 6,859 busy, and that wins them only one try a minute at each code.
"""

from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.person import Person
from tetris_server.players.rate_limits import BucketsByAddress, TokenBucket
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry
from tetris_server.session.guess_limit import GUESSES, SECONDS_A_GUESS

GUESSES_AN_OPENING: Final = 3
SECONDS_AN_OPENING: Final = 60

_WRONG: Final = phrase(
    "wrong_seat_code", "That code is wrong, used or too old: ask the organiser for another."
)
_TOO_MANY: Final = phrase(
    "too_many_wrong_codes",
    "Too many wrong codes came from your address: wait {seconds} seconds.",
    seconds=SECONDS_A_GUESS,
)


class CodeGuesses:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._by_address = BucketsByAddress(1 / SECONDS_A_GUESS, GUESSES)
        self._by_opening: dict[str, TokenBucket] = {}

    def holder_of(self, code: str, address: str, now: float) -> Person:
        """Raises Refusal if the code is no good, or may not be tried just now."""
        guesses, refusal = self._by_address.of(address, now), (ErrorCode.BAD_NAME, _WRONG)
        if not guesses.available(now):
            fresh = TokenBucket(1 / SECONDS_AN_OPENING, GUESSES_AN_OPENING, now)
            guesses = self._by_opening.setdefault(code[:3], fresh)
            refusal = ErrorCode.TOO_MANY_GUESSES, _TOO_MANY
        if guesses.available(now) and (person := self._registry.with_code(code)):
            return person
        guesses.spend(now)
        raise Refusal(*refusal, fatal=True)
