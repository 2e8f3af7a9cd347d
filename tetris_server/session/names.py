"""Whose each name is. A name belongs to the token that first used it, known only by its hash."""

import hmac
from collections.abc import Collection, Iterable
from typing import Final

from tetris_core.protocol.names import name_key
from tetris_server.match.archive import Archive
from tetris_server.players.naming import numbered
from tetris_server.players.secrets import token_hash

MAX_NAMES: Final = 100_000


class NameRegistry:
    def __init__(self, owners: dict[str, bytes], archive: Archive) -> None:
        self._owners = owners
        self._archive = archive
        self._present: set[str] = set()

    def enter(self, name: str) -> None:
        """Note that a player now goes by this name."""
        self._present.add(name_key(name))

    def leave(self, name: str) -> None:
        self._present.discard(name_key(name))

    def owns(self, token: str, name: str) -> bool:
        return hmac.compare_digest(self._owners.get(name_key(name), b""), token_hash(token))

    def name_for(self, wanted: str, token: str | None, in_use: Collection[str] = ()) -> str:
        """The name, or else a numbered one."""
        in_use = in_use or self._present
        owner = token_hash(token) if token else b""

        def is_free(key: str) -> bool:
            return key not in in_use and hmac.compare_digest(self._owners.get(key, owner), owner)

        # A token always jumps to the same number, so it finds the name that it had before.
        return numbered(wanted, is_free, int.from_bytes(owner[:3]) if owner else len(in_use))

    def claim(self, name: str, token: str) -> None:
        """Make a free name the token's for good, unless the registry is full."""
        if len(self._owners) < MAX_NAMES:
            self._owners[name_key(name)] = token_hash(token)
            self._archive.claim(name, token_hash(token))

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._owners.pop(key, None)
