"""The server's password, and a limit on guessing it."""

import hashlib
import hmac
import logging
from typing import Final

from tetris_server.peer import Peer
from tetris_server.rate import AllowanceByAddress
from tetris_server.refusal import Refusal

GUESSES: Final = 10
SECONDS_A_GUESS: Final = 6

log = logging.getLogger(__name__)


def same_secret(shown: str, secret: str) -> bool:
    """In constant time. Comparing digests hides the secret's length too."""
    digests = [hashlib.sha256(text.encode(errors="replace")).digest() for text in (shown, secret)]
    return hmac.compare_digest(*digests)


class Gate:
    def __init__(self, password: str) -> None:
        """With an empty password, everyone comes in."""
        self._password = password
        self._guesses = AllowanceByAddress(1 / SECONDS_A_GUESS, GUESSES)

    def check(self, peer: Peer, shown: str, now: float) -> None:
        if not self._password:
            return
        if not shown:
            raise Refusal("wrong_server_password", "This server has a password.", fatal=True)
        guesses = self._guesses.of(peer.address, now)
        # Even the right one is refused now, or the refusal would be an answer.
        if not guesses.available(now):
            wait = (
                f"Too many wrong passwords came from your address: wait {SECONDS_A_GUESS} seconds."
            )
            raise Refusal("too_many_guesses", wait, fatal=True)
        if not same_secret(shown, self._password):
            guesses.spend(now)
            log.info("a wrong password came from %s", peer.address)
            raise Refusal("wrong_server_password", "That is not the server's password.", fatal=True)
