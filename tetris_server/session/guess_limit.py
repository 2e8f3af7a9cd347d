"""A limit on guessing a secret from one address."""

from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase, phrase
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.players.refusal import Refusal

GUESSES: Final = 10
SECONDS_A_GUESS: Final = 6
TOO_MANY_PASSWORDS: Final = phrase(
    "too_many_wrong_passwords",
    "Too many wrong passwords came from your address: wait {seconds} seconds.",
    seconds=SECONDS_A_GUESS,
)


class GuessLimit:
    def __init__(self, too_many: Phrase) -> None:
        self._too_many = too_many
        self._guesses = BucketsByAddress(1 / SECONDS_A_GUESS, GUESSES)

    def check(self, address: str, now: float) -> None:
        """Call this before looking at a guess, or being refused would show that it was wrong."""
        if not self._guesses.of(address, now).available(now):
            raise Refusal(ErrorCode.TOO_MANY_GUESSES, self._too_many, fatal=True)

    def note_wrong(self, address: str, now: float) -> None:
        self._guesses.of(address, now).spend(now)
