"""Making links, under the player's name and tokens."""

import ipaddress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from tetris_client.net import embedded
from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_client.net.address_book import AddressBook
from tetris_client.net.link import Link
from tetris_client.net.nearby import Nearby
from tetris_client.net.proof_check import ProofCheck
from tetris_core.protocol.limits import ADMIN_KEY_FILE, VERSION
from tetris_core.protocol.requests import Hello
from tetris_core.translation import tr


class Connector:
    def __init__(self, folder: Path, name: str | None, default_name: str) -> None:
        self.book = AddressBook(folder / "servers.json")
        self.name = name or self.book.name or default_name
        self.password = ""
        """For the next address connected to. It stays with that one, and goes to no other."""
        self.trust: Path | None = None
        """Likewise, a certificate to trust."""
        self.nearby: Nearby | None = None
        """Without one, no servers are listened for."""
        self._folder = folder
        self._access: dict[Address, Access] = {}
        self._boards: Literal["all", "own"] = "all"

    def beside(self, number: int, link: Link) -> "Connector":
        """For another player at this machine, who is let into that link's server the same way."""
        other = Connector(
            self._folder / "players" / str(number), None, tr("Player {number}", number=number)
        )
        other._access[link.address] = link.access
        other._boards = "own"  # The window has every other board from its first player.
        return other

    def connect(self, address: Address | None) -> Link:
        """With None, start or find the embedded server. That waits, and may raise Disconnected."""
        hello = Hello(VERSION, self.name, boards=self._boards)
        if address:
            access, check = self._access_to(address), ProofCheck(self.book, address)
            return Link(address, hello, self.book.token_for, access=access, check=check)
        # One retry is enough, since an embedded server that has gone never comes back to its port.
        return embedded.connect(self._folder, lambda at: Link(at, hello, self.book.token_for, 0))

    def console_link(self, server: Address) -> str:
        """The key is in the fragment, which a browser sends to no server. Raises OSError.

        A page's scripts can read that, so a server at any address but loopback gets no key. Its
        console asks for a pairing code.
        """
        page = f"{'https' if server.tls else 'http'}://{server._replace(tls=False)}/admin"
        if not _is_loopback(server.host):
            return page
        key = (self._folder / ADMIN_KEY_FILE).read_text(encoding="ascii", errors="ignore").strip()
        return f"{page}#key={key}"

    def _access_to(self, address: Address) -> Access:
        known = self._access.get(address, OPEN)
        self._access[address] = replace(
            known, password=self.password or known.password, trust=self.trust or known.trust
        )
        self.password, self.trust = "", None
        return self._access[address]


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
