"""The server's password, and a limit on guessing it."""

import logging
from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import same_secret

GUESSES: Final = 10
SECONDS_A_GUESS: Final = 6

log = logging.getLogger(__name__)


class ServerPassword:
    def __init__(self, password: str) -> None:
        """With an empty password, everyone comes in."""
        self.text = password
        self._guesses = BucketsByAddress(1 / SECONDS_A_GUESS, GUESSES)

    def check(self, address: str, shown: str, now: float) -> None:
        if not self.text:
            return
        if not shown:
            raise Refusal(
                ErrorCode.WRONG_SERVER_PASSWORD, "This server has a password.", fatal=True
            )
        guesses = self._guesses.of(address, now)
        # Even the right one is refused now, or the refusal would be an answer.
        if not guesses.available(now):
            wait = (
                f"Too many wrong passwords came from your address: wait {SECONDS_A_GUESS} seconds."
            )
            raise Refusal(ErrorCode.TOO_MANY_GUESSES, wait, fatal=True)
        if not same_secret(shown, self.text):
            guesses.spend(now)
            log.info("a wrong password came from %s", address)
            raise Refusal(
                ErrorCode.WRONG_SERVER_PASSWORD, "That is not the server's password.", fatal=True
            )
