"""What the client remembers of servers: a secret token for each, recent addresses, and a name."""

import contextlib
import ipaddress
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Final

import msgspec
from filelock import FileLock

from tetris_client.folders import write_atomically
from tetris_client.net.address import Address

VERSION: Final = 1
_RECENT: Final = 6


class _Contents(msgspec.Struct):
    version: int
    name: str | None = None
    recent: list[str] = msgspec.field(default_factory=list)
    tokens: dict[str, str] = msgspec.field(default_factory=dict)


class AddressBook:
    """Several clients may share the file. If it cannot be used, it is left alone."""

    def __init__(self, path: Path) -> None:
        self.problem: str | None = None
        """A sentence, if nothing can be remembered."""
        self._path = path
        self._contents = _Contents(VERSION)
        self._edit(None)

    @property
    def name(self) -> str | None:
        return self._contents.name

    @property
    def recent(self) -> list[str]:
        return self._contents.recent

    def token_for(self, address: Address, server: str) -> str:
        """A server says its own id, so one on another machine is also known by its address.

        A token follows its server to TLS. One that was made for TLS is never sent in the clear.
        """
        key, plain = _key(address, server), _key(address._replace(tls=False), server)

        def make(contents: _Contents) -> None:
            contents.tokens.setdefault(key, contents.tokens.get(plain) or secrets.token_hex(16))

        self._edit(make)
        return self._contents.tokens[key]

    def remember_address(self, address: Address) -> None:
        def put_first(contents: _Contents) -> None:
            contents.recent = list(dict.fromkeys([str(address), *contents.recent]))[:_RECENT]

        self._edit(put_first)

    def remember_name(self, name: str) -> None:
        self._edit(lambda contents: setattr(contents, "name", name))

    def _edit(self, change: Callable[[_Contents], object] | None) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=2):
                with contextlib.suppress(FileNotFoundError):
                    self._contents = _decode(self._path.read_bytes())
                before = msgspec.json.encode(self._contents)
                if change:
                    change(self._contents)
                if (after := msgspec.json.encode(self._contents)) != before:
                    write_atomically(self._path, msgspec.json.format(after), private=True)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            self.problem = f"Cannot use {self._path} ({reason}), so your names will not be kept."
            if change:
                change(self._contents)


def _decode(data: bytes) -> _Contents:
    try:
        contents = msgspec.json.decode(data, type=_Contents)
    except msgspec.DecodeError:
        raise ValueError("it is damaged") from None
    if contents.version > VERSION:
        raise ValueError("a newer release wrote it")
    return contents


def _key(address: Address, server: str) -> str:
    return f"{server[:64]} {'here' if _is_this_machine(address.host) else str(address).lower()}"


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
