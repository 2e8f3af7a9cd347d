"""The admin key: where it is taken, and a limit on guessing it."""

import logging
from collections import deque
from typing import Final

from tetris_core.protocol.limits import ADMIN_KEY_FILE
from tetris_core.translation import phrase, plural_phrase
from tetris_server.players.rate_limits import BucketsByAddress, address_group
from tetris_server.players.secrets import same_secret, token_hash
from tetris_server.web.loopback import came_from_loopback
from tetris_server.web.messages import HttpError, Request

GUESSES: Final = 10
SECONDS_A_GUESS: Final = 2

_REMEMBERED: Final = 64
_CHALLENGE: Final = {"WWW-Authenticate": "Bearer"}

log = logging.getLogger(__name__)


def bearer_of(request: Request) -> str:
    """The key or the token that the request shows, or nothing."""
    scheme, _, shown = request.headers.get("authorization", "").partition(" ")
    return shown.strip() if scheme.lower() == "bearer" else ""


class AdminKey:
    """An address that is out of guesses is refused even the right key, since that is an answer.

    An address that has shown the key before is not, so a guesser behind the organiser's own router
    or proxy cannot lock them out.
    """

    def __init__(self, key: str) -> None:
        self._key = key
        self._guesses = BucketsByAddress(1 / SECONDS_A_GUESS, GUESSES)
        self._proven: set[str] = set()
        self._wrong: deque[bytes] = deque(maxlen=_REMEMBERED)
        """A console that was left open with an old key repeats it, which is no new guess."""

    def check(self, request: Request, now: float) -> None:
        shown = bearer_of(request)
        if not (request.encrypted or came_from_loopback(request)):
            # The key is not looked at, so neither the answer nor its timing depends on it.
            raise _off_limits(was_sent=bool(shown))
        if not shown:
            sentence = phrase(
                "no_admin_key",
                'Send "Authorization: Bearer KEY", with the text of {file}.',
                file=ADMIN_KEY_FILE,
            )
            raise HttpError(401, sentence, _CHALLENGE, code="no_key")
        address, guesses = address_group(request.address), self._guesses.of(request.address, now)
        if same_secret(shown, self._key) and (address in self._proven or guesses.available(now)):
            self._proven.add(address)
            return
        if (guess := token_hash(shown)) not in self._wrong:
            if not guesses.spend(now):
                wait = plural_phrase(
                    "too_many_keys",
                    "Too many wrong keys from your address: wait {count} second.",
                    "Too many wrong keys from your address: wait {count} seconds.",
                    SECONDS_A_GUESS,
                )
                raise HttpError(429, wait, {"Retry-After": str(SECONDS_A_GUESS)})
            self._wrong.append(guess)
            log.info("a wrong admin key came from %s", request.address)
        why = phrase("wrong_admin_key", "That is not the admin key.")
        raise HttpError(401, why, _CHALLENGE, code="wrong_key")


def _off_limits(*, was_sent: bool) -> HttpError:
    if was_sent:
        why = phrase(
            "key_in_clear",
            "The admin key is taken only at localhost with no proxy, or over the server's own TLS. "
            "From here, pair with a code from tetris-server --pair. If you sent the real key over "
            "plain HTTP, delete {file} and restart the server.",
            file=ADMIN_KEY_FILE,
        )
        return HttpError(403, why, code="key_in_clear")
    why = phrase(
        "pairing_needed",
        "Pair with a code from tetris-server --pair, and send the token that you get. Do not send "
        "the admin key from here.",
    )
    return HttpError(401, why, _CHALLENGE, code="no_key")
