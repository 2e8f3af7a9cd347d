"""Making links, under the player's name and tokens."""

import ipaddress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from tetris_client.net import embedded
from tetris_client.net.access import OPEN, Access
from tetris_client.net.address import Address
from tetris_client.net.address_book import AddressBook, StoredPlayer
from tetris_client.net.identity import Identity
from tetris_client.net.link import Link
from tetris_client.net.nearby import Nearby
from tetris_client.net.proof_check import ProofCheck
from tetris_client.net.protocol import KnownPlayer
from tetris_core.protocol.limits import ADMIN_KEY_FILE
from tetris_core.translation import tr


class Connector:
    def __init__(self, folder: Path, name: str | None, default_name: str) -> None:
        """`name` is from the command line, and is for this run only."""
        self.book = AddressBook(folder / "servers.json")
        self.name = name or self.book.name or default_name
        self._is_option = bool(name)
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

    @property
    def has_name(self) -> bool:
        """Whether a person chose `name`."""
        return self._is_option or bool(self.book.name)

    def identity_at(self, address: Address | None) -> Identity:
        """Nobody is asked "Is that you?" about a made-up name, or by their own server."""
        return Identity(
            self.name,
            "option" if self._is_option else "remembered",
            if_owned="refuse" if address and self.has_name else "number",
        )

    def identity_with(self, code: str) -> Identity:
        return Identity(self.name, code=code, stand_in=True)

    def identity_of(self, address: Address | None, server: str, player: str) -> Identity:
        """For one of the device's players, who may have given this window a name before."""
        stored = self.book.players_of(self.book.token_for(address or Address("localhost"), server))
        if own := next((it for it in stored if it.id == player and not it.stand_in), None):
            return Identity(own.own_name, "listed", player=player)
        return Identity(self.name, player=player, stand_in=True)

    def connect(self, address: Address | None, identity: Identity | None = None) -> Link:
        """With None, start or find the embedded server. That waits, and may raise Disconnected."""
        identity = identity or self.identity_at(address)
        link_to = partial(
            Link,
            hello=identity.hello(self._boards),
            token_for=self.book.token_for,
            player_for=partial(self._player_for, identity),
        )
        if address:
            access, check = self._access_to(address), ProofCheck(self.book, address)
            return link_to(address, access=access, check=check)
        # One retry is enough, since an embedded server that has gone never comes back to its port.
        return embedded.connect(self._folder, partial(link_to, retry_seconds=0))

    def note_welcome(self, link: Link, identity: Identity) -> Identity:
        """Remember who the link has become. Returns the identity with which to come back."""
        welcome = link.session.welcome
        if identity.source in ("typed", "listed"):
            self._use_name(identity.name)
        if welcome and welcome.player and link.identified:
            token = link.identified.token
            stored = self.book.player_called(token, identity.name)
            if stored and stored.id == welcome.player and identity.source == "remembered":
                identity = replace(identity, stand_in=stored.stand_in)
            player = StoredPlayer(identity.name, welcome.player, stand_in=identity.stand_in)
            self.book.remember_player(token, player)
        return Identity(
            identity.name,
            role=identity.role,
            player=welcome.player if welcome else "",
            stand_in=identity.stand_in,
        )

    def note_rename(self, identity: Identity, name: str) -> Identity:
        """The player has chosen a new name. On other servers it leads to who they were there."""
        is_windows_name = not self._is_option or identity.name == self.book.name
        if not self.book.pass_on(identity.name, name):
            return identity
        self.name = name
        if is_windows_name:
            self._use_name(name)
        return replace(identity, name=name)

    def forget(self, link: Link) -> None:
        """The link's player is no longer on this device."""
        welcome, shown = link.session.welcome, link.identified
        if shown and (player := welcome.player if welcome else shown.player):
            self.book.forget_player(shown.token, player)

    def _use_name(self, name: str) -> None:
        self.name, self._is_option = name, False
        self.book.remember_name(name)

    def _player_for(self, identity: Identity, token: str) -> KnownPlayer:
        if identity.player or identity.code or identity.role != "player":
            return KnownPlayer(identity.player)
        stored = self.book.player_called(token, identity.name)
        # A name that is typed means that very name, or "Ada 2" could never ask to be Ada.
        if not stored or identity.source == "typed" or (stored.stand_in and self._is_option):
            return KnownPlayer()
        return KnownPlayer(stored.id, stored.known_as)

    def console_link(self, server: Address) -> str:
        """The key is in the fragment, which a browser sends to no server. Raises OSError.

        A page's scripts can read that, so a server at any address but loopback gets no key. Its
        console asks for a pairing code.
        """
        page = f"{server.page}admin"
        if not is_loopback(server.host):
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


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
