"""What the client remembers of servers: a secret token for each, who it is there, and addresses.

The window has one name, which a person gave it. On each server, that name leads to a player's id.
So a server can call the player something else, and no other server hears of it.
"""

import ipaddress
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Final

import msgspec

from tetris_client.files.shared_file import SharedFile, Versioned
from tetris_client.net.address import Address
from tetris_core.protocol.names import name_key
from tetris_core.translation import tr

VERSION: Final = 2
"""Version 1 had no `players`, so there the name alone chose the player."""
_RECENT: Final = 6
_PLAYERS_A_SERVER: Final = 100


class StoredPlayer(msgspec.Struct, frozen=True, omit_defaults=True):
    own_name: str
    """The window's name that leads to this player."""
    id: str = ""
    known_as: str = ""
    """With no id: the name under which an earlier release may have played on that server."""
    stand_in: bool = False
    """Whether the player may be someone else, who took a turn without giving a name."""


class _Contents(Versioned):
    name: str | None = None
    recent: list[str] = msgspec.field(default_factory=list)
    tokens: dict[str, str] = msgspec.field(default_factory=dict)
    players: dict[str, list[StoredPlayer]] = msgspec.field(default_factory=dict)
    """By token, with the latest first."""


class AddressBook:
    """Several clients may share the file. If it cannot be used, it is left alone."""

    def __init__(self, path: Path) -> None:
        self.problem: str | None = None
        """A sentence, if nothing can be remembered."""
        self._file = SharedFile(path, _Contents, VERSION)
        self._proved: dict[str, str] = {}
        try:
            self._file.read()
        except (OSError, ValueError) as error:
            self._note(error)

    @property
    def is_new(self) -> bool:
        """Whether nobody has played here yet. If the file cannot be read, someone may have."""
        return not (self.name or self._file.contents.tokens or self.problem)

    @property
    def name(self) -> str | None:
        return self._file.contents.name

    @property
    def recent(self) -> list[str]:
        return self._file.contents.recent

    def token_for(self, address: Address, server: str) -> str:
        """A server says its own id, so one on another machine is also known by its address.

        A token follows its server to TLS. One that was made for TLS is never sent in the clear.
        """
        key, plain = _key(address, server), _key(address._replace(tls=False), server)
        if key in self._proved:
            return self._proved[key]

        def make(contents: _Contents) -> None:
            contents.tokens.setdefault(key, contents.tokens.get(plain) or secrets.token_hex(16))

        self._edit(make)
        return self._file.contents.tokens[key]

    def tokens_elsewhere(self, address: Address, server: str) -> list[str]:
        """If the address has no token: those for the same id at others, the likeliest first.

        None of them may be shown until the server has proved that it knows it.
        """
        tokens = self._file.contents.tokens
        if {_key(address, server), _key(address._replace(tls=False), server)} & tokens.keys():
            return []
        prefix = f"{server[:64]} "
        keys = [*(prefix + it.lower() for it in self.recent), *reversed(tokens)]
        return list(
            dict.fromkeys(
                tokens[key]
                for key in keys
                if key in tokens and key.startswith(prefix) and (address.tls or "tls://" not in key)
            )
        )

    def note_proof(self, address: Address, server: str, token: str | None) -> None:
        """This is never stored: next week the address may be another machine's."""
        self._proved.pop(key := _key(address, server), None)
        if token:
            self._proved[key] = token

    def remember_address(self, address: Address) -> None:
        def put_first(contents: _Contents) -> None:
            contents.recent = list(dict.fromkeys([str(address), *contents.recent]))[:_RECENT]

        self._edit(put_first)

    def remember_name(self, name: str) -> None:
        self._edit(lambda contents: setattr(contents, "name", name))

    def players_of(self, token: str) -> list[StoredPlayer]:
        return self._file.contents.players.get(token, [])

    def player_called(self, token: str, own_name: str) -> StoredPlayer | None:
        return next((it for it in self.players_of(token) if _is_called(it, own_name)), None)

    def remember_player(self, token: str, player: StoredPlayer) -> None:
        def put_first(contents: _Contents) -> None:
            others = [it for it in self.players_of(token) if not _is_called(it, player.own_name)]
            contents.players[token] = [player, *others][:_PLAYERS_A_SERVER]

        self._edit(put_first)

    def forget_player(self, token: str, id: str) -> None:
        def drop(contents: _Contents) -> None:
            contents.players[token] = [it for it in self.players_of(token) if it.id != id]

        self._edit(drop)

    def pass_on(self, old: str, new: str) -> bool:
        """Have a new name lead wherever the old one did. Returns False if it is someone else's."""
        players = self._file.contents.players.values()
        is_free = name_key(old) == name_key(new) or not any(
            _is_called(it, new) for each in players for it in each
        )

        def move(contents: _Contents) -> None:
            for token in contents.tokens.values():
                earlier = contents.players.get(token, [StoredPlayer(old, known_as=old)])
                contents.players[token] = [
                    msgspec.structs.replace(it, own_name=new) if _is_called(it, old) else it
                    for it in earlier
                ]

        if is_free:
            self._edit(move)
        return is_free

    def _edit(self, change: Callable[[_Contents], object]) -> None:
        try:
            self._file.edit(change)
        except (OSError, ValueError) as error:
            self._note(error)
            change(self._file.contents)

    def _note(self, error: Exception) -> None:
        self.problem = tr(
            "Cannot use {path} ({reason}), so your names will not be kept.",
            **self._file.explain(error),
        )


def _is_called(player: StoredPlayer, own_name: str) -> bool:
    return name_key(player.own_name) == name_key(own_name)


def _key(address: Address, server: str) -> str:
    return f"{server[:64]} {'here' if _is_this_machine(address.host) else str(address).lower()}"


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
