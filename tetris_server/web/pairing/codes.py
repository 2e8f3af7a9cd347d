"""The one-time code that pairs a console, in its two forms.

The short form is for typing, so guesses at it are limited. The long form is for a link. It cannot
be guessed and needs no limit, so a link works even while a guesser at the same address is refused.
"""

import hmac
import re
import secrets
from dataclasses import dataclass
from typing import Final, Self

from msgspec import Struct

CODE_SECONDS: Final = 600

_LETTERS: Final = "BCDFGHJKMNPQRSTVWXZ"
"""With no vowels, a code spells no word."""
_LONG_FORM: Final = re.compile("[0-9A-F]{32}")


@dataclass(frozen=True, slots=True, repr=False)
class PairingCode:
    short: str
    long: str

    @classmethod
    def random(cls) -> Self:
        groups = ("".join(secrets.choice(_LETTERS) for _ in range(3)) for _ in range(3))
        return cls("-".join(groups), secrets.token_hex(16))

    @property
    def path(self) -> str:
        """The code is in the fragment, which reaches no proxy's log."""
        return f"/admin#pair={self.long}"

    def hashed(self, admin_key: str, now: float) -> "HashedCode":
        hashes = frozenset(code_hash(admin_key, form) for form in (self.short, self.long))
        return HashedCode(hashes, now + CODE_SECONDS)


class HashedCode(Struct, frozen=True):
    hashes: frozenset[str]
    expires_at: float


def is_long_form(shown: str) -> bool:
    return bool(_LONG_FORM.fullmatch(_tidy(shown)))


def code_hash(admin_key: str, shown: str) -> str:
    return keyed_hash(admin_key, f"code {_tidy(shown)}")


def keyed_hash(admin_key: str, secret: str) -> str:
    """Without the key, nobody can make such a hash, or try codes against one."""
    return hmac.new(admin_key.encode(), secret.encode(), "sha256").hexdigest()


def _tidy(shown: str) -> str:
    return re.sub(r"[\W_]", "", shown).upper()
