"""The password of a room or a tournament, which the server can check but cannot tell.

A password has two digests. The quick one is SHA-256, and stays in memory: with it, a guess costs
a microsecond, so a class or a guesser delays no tick. The slow one is scrypt, with a salt, and is
the only one that is stored, because children reuse passwords and a backup can go astray. It takes
several ticks, so it is worked out on a thread: once when the password is set, and
after a restart for each guess, until a right one has brought back the quick digest.
"""

import hashlib
import hmac
import re
from typing import Final

SALT_BYTES: Final = 16

_SCHEME: Final = "scrypt-16384-8-1"
_STORED: Final = re.compile(rf"{_SCHEME}\$([0-9a-f]{{32}})\$([0-9a-f]{{64}})")


def quick_digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()


def _slow_digest(quick: bytes, salt: bytes) -> bytes:
    return hashlib.scrypt(quick, salt=salt, n=16384, r=8, p=1, dklen=32)


class RoomPassword:
    def __init__(self, quick: bytes | None, salt: bytes = b"", slow: bytes = b"") -> None:
        self._quick, self._salt, self._slow = quick, salt, slow
        self._last_wrong: bytes | None = None

    @classmethod
    def in_memory(cls, text: str) -> "RoomPassword | None":
        """It cannot be stored until `hash_slowly`. An empty text is no password."""
        return cls(quick_digest(text)) if text else None

    @classmethod
    def hashed_slowly(cls, text: str, salt: bytes) -> "RoomPassword":
        quick = quick_digest(text)
        return cls(quick, salt, _slow_digest(quick, salt))

    @classmethod
    def from_stored(cls, stored: object) -> "RoomPassword":
        if not (parts := isinstance(stored, str) and _STORED.fullmatch(stored)):
            raise ValueError("expected the hash of a password")
        return cls(None, bytes.fromhex(parts[1]), bytes.fromhex(parts[2]))

    @property
    def is_hashed(self) -> bool:
        return bool(self._slow)

    def hash_slowly(self, salt: bytes) -> None:
        """Any thread may call this."""
        assert self._quick
        self._salt = salt
        self._slow = _slow_digest(self._quick, salt)

    @property
    def stored(self) -> str:
        assert self.is_hashed, "a password must be hashed slowly before it is stored"
        return f"{_SCHEME}${self._salt.hex()}${self._slow.hex()}"

    def verdict(self, guess: bytes) -> bool | None:
        """Whether a guess's quick digest is right. None if only `test_slowly` can tell."""
        if self._quick:
            return hmac.compare_digest(guess, self._quick)
        return False if guess == self._last_wrong else None

    def test_slowly(self, guess: bytes) -> bool:
        """Any thread may call this. Give its answer to `learn`."""
        return hmac.compare_digest(_slow_digest(guess, self._salt), self._slow)

    def learn(self, guess: bytes, right: bool) -> None:
        if right:
            self._quick = guess
        else:
            self._last_wrong = guess


UNKNOWN_PASSWORD: Final = RoomPassword(None, bytes(SALT_BYTES), bytes(32))
"""No guess matches this one."""


class SlowCheckNeeded(Exception):
    """The request has changed nothing, and is to be served again once the guess has a verdict."""

    def __init__(self, password: RoomPassword, guess: bytes) -> None:
        self.password, self.guess = password, guess
