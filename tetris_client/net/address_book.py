"""What the client remembers of servers: a secret token for each, recent addresses, and a name."""

import ipaddress
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Final

import msgspec

from tetris_client.files.shared_file import SharedFile, Versioned
from tetris_client.net.address import Address
from tetris_core.translation import tr

VERSION: Final = 1
_RECENT: Final = 6


class _Contents(Versioned):
    name: str | None = None
    recent: list[str] = msgspec.field(default_factory=list)
    tokens: dict[str, str] = msgspec.field(default_factory=dict)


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


def _key(address: Address, server: str) -> str:
    return f"{server[:64]} {'here' if _is_this_machine(address.host) else str(address).lower()}"


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
