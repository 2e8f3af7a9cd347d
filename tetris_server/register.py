"""Whose each name is. A name belongs to the token that first used it, known only by its hash."""

import hashlib
import hmac
from collections.abc import Callable, Collection, Iterable
from itertools import chain, count
from typing import Final

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import name_key, tidy_name
from tetris_server.archive import Archive
from tetris_server.refusal import Refusal

MAX_NAMES: Final = 100_000

_IN_ORDER: Final = 200


def checked_name(text: str, *, fatal: bool = False) -> str:
    try:
        return tidy_name(text)
    except ValueError as error:
        raise Refusal("bad_name", f"Choose another name: {error}.", fatal=fatal) from None


def numbered(name: str, is_free: Callable[[str], bool], far: int) -> str:
    """The first of `name`, `name 2`, `name 3`... whose key is free.

    So that a crowd of one name cannot make this slow, the numbers soon jump ahead by `far`.
    """
    candidate, numbers = name, chain(range(2, _IN_ORDER), count(_IN_ORDER + far))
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

    def name_for(self, wanted: str, token: str | None, in_use: Collection[str]) -> str:
        """The name, or else a numbered one."""
        owner = _hash(token) if token else b""

        def is_free(key: str) -> bool:
            return key not in in_use and hmac.compare_digest(self._owners.get(key, owner), owner)

        # A token always jumps to the same number, so it finds the name that it had before.
        return numbered(wanted, is_free, int.from_bytes(owner[:3]) if owner else len(in_use))

    def claim(self, name: str, token: str) -> None:
        """Make a free name the token's for good, unless the register is full."""
        if len(self._owners) < MAX_NAMES:
            self._owners[name_key(name)] = _hash(token)
            self._archive.claim(name, _hash(token))

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._owners.pop(key, None)


def _hash(token: str) -> bytes:
    # Tokens are long and random, so there is nothing for a salt or a slow hash to protect.
    return hashlib.sha256(token.encode()).digest()
