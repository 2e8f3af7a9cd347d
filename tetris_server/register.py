"""Whose each name is. A name belongs to the token that first used it, known only by its hash."""

import hashlib
import hmac
from collections.abc import Callable, Container, Iterable
from itertools import count

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import name_key, tidy_name
from tetris_server.archive import Archive
from tetris_server.refusal import Refusal


def checked_name(text: str, *, fatal: bool = False) -> str:
    try:
        return tidy_name(text)
    except ValueError as error:
        raise Refusal("bad_name", f"Choose another name: {error}.", fatal=fatal) from None


def numbered(name: str, is_free: Callable[[str], bool]) -> str:
    """The first of `name`, `name 2`, `name 3`... whose key is free."""
    candidate, numbers = name, count(2)
    while not is_free(name_key(candidate)):
        suffix = f" {next(numbers)}"
        candidate = name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate


class Register:
    def __init__(self, owners: dict[str, bytes], archive: Archive) -> None:
        self._owners = owners
        self._archive = archive

    def owns(self, token: str, name: str) -> bool:
        return hmac.compare_digest(self._owners.get(name_key(name), b""), _hash(token))

    def name_for(self, wanted: str, token: str | None, in_use: Container[str]) -> str:
        """The name, or else a numbered one. With a token, it is claimed for good."""
        owner = _hash(token) if token else b""

        def is_free(key: str) -> bool:
            return key not in in_use and hmac.compare_digest(self._owners.get(key, owner), owner)

        name = numbered(wanted, is_free)
        if owner and name_key(name) not in self._owners:
            self._owners[name_key(name)] = owner
            self._archive.claim(name, owner)
        return name

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._owners.pop(key, None)


def _hash(token: str) -> bytes:
    # Tokens are long and random, so there is nothing for a salt or a slow hash to protect.
    return hashlib.sha256(token.encode()).digest()
