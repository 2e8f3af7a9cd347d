"""A limit on guessing a secret from one address."""

from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.players.refusal import Refusal

GUESSES: Final = 10
SECONDS_A_GUESS: Final = 6


class GuessLimit:
    def __init__(self, what: str) -> None:
        """`what` is the secret's kind in the plural, such as "passwords"."""
        self._what = what
        self._guesses = BucketsByAddress(1 / SECONDS_A_GUESS, GUESSES)

    def check(self, address: str, now: float) -> None:
        """Call this before looking at a guess. Refusing only wrong ones would be an answer."""
        if not self._guesses.of(address, now).available(now):
            wait = f"came from your address: wait {SECONDS_A_GUESS} seconds."
            message = f"Too many wrong {self._what} {wait}"
            raise Refusal(ErrorCode.TOO_MANY_GUESSES, message, fatal=True)

    def note_wrong(self, address: str, now: float) -> None:
        self._guesses.of(address, now).spend(now)
