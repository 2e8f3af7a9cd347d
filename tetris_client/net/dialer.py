"""Making links, under the player's name and tokens."""

from pathlib import Path

from tetris_client.net import embedded
from tetris_client.net.address import Address
from tetris_client.net.address_book import AddressBook
from tetris_client.net.link import Link
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.requests import Hello


class Dialer:
    def __init__(self, folder: Path, name: str | None, default_name: str) -> None:
        self.book = AddressBook(folder / "servers.json")
        self.name = name or self.book.name or default_name
        self._folder = folder

    def dial(self, address: Address | None) -> Link:
        """None is the embedded server. Only that waits, and only that raises Disconnected."""
        hello = Hello(VERSION, self.name)
        if address:
            return Link(address, hello, self.book.token_for)
        # If its own server goes, it will not come back at the same port.
        return embedded.connect(self._folder, lambda at: Link(at, hello, self.book.token_for, 0))
