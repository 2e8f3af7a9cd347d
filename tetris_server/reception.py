"""From a connection to a player: the greeting, and keeping a seat while its connection is gone."""

import hmac
import logging
from typing import Final

from tetris_core.protocol import events, limits, requests
from tetris_core.protocol.framing import Unknown, encode
from tetris_core.protocol.names import name_key
from tetris_server.gate import Gate
from tetris_server.lobby import Lobby
from tetris_server.peer import Peer
from tetris_server.player import NoOutlet, Player
from tetris_server.rate import AllowanceByAddress
from tetris_server.refusal import Refusal
from tetris_server.register import checked_name
from tetris_server.venue import Venue

NEW_NAMES: Final = 256
SECONDS_A_NAME: Final = 60
"""An address can claim so many names at once, and then one in so long. Others play unrated."""

log = logging.getLogger(__name__)


class Reception:
    def __init__(self, venue: Venue, lobby: Lobby) -> None:
        self._venue = venue
        self._lobby = lobby
        self._gate = Gate(venue.password)
        self._claims = AllowanceByAddress(1 / SECONDS_A_NAME, NEW_NAMES)
        self._peer_of: dict[Player, Peer] = {}
        self._kept: dict[Player, float] = {}
        """Players with no connection, and until when their seat is kept."""

    def greet(self, peer: Peer, message: requests.Request | Unknown, now: float) -> Peer | None:
        """Take a message from a peer with no player yet. Returns a peer that it has replaced."""
        if peer.hello is None and isinstance(message, requests.Hello):
            _check_version(message.version)
            self._gate.check(peer, message.password, now)
            checked_name(message.name, fatal=True)
            peer.hello = message
            if message.identify:
                peer.outlet.send(encode(events.Challenge(self._venue.id)))
            else:
                self._admit(peer, message, None, now)
            return None
        if peer.hello is None or not isinstance(message, requests.Identify):
            expected = "identify" if peer.hello else "hello"
            raise Refusal("hello_first", f'The next message must be "{expected}".', fatal=True)
        if player := self._returning(checked_name(peer.hello.name), message):
            return self._readmit(peer, player, now)
        self._admit(peer, peer.hello, message.token, now)
        return None

    def see_off(self, player: Player, now: float, *, keep_seat: bool) -> None:
        """A player's connection has ended."""
        del self._peer_of[player]
        if keep_seat and player.resume and self._lobby.room_of(player):
            log.info("%s lost the connection", player.name)
            player.outlet = NoOutlet()
            self._kept[player] = now + limits.RESUME_SECONDS
            self.set_away(player, True, now)
        else:
            self.depart(player, now)

    def depart(self, player: Player, now: float) -> None:
        self._kept.pop(player, None)
        log.info("%s left", player.name)
        self._lobby.depart(player, now)

    def overdue(self, now: float) -> list[Player]:
        return [player for player, until in self._kept.items() if now >= until]

    def set_away(self, player: Player, away: bool, now: float) -> None:
        if away != player.away:
            player.away = away
            if room := self._lobby.room_of(player):
                room.note_absence(player, now)

    def _returning(self, name: str, proof: requests.Identify) -> Player | None:
        if proof.resume:
            shown = proof.resume.encode()
            for player in self._lobby.players.values():
                if player.resume and hmac.compare_digest(player.resume.encode(), shown):
                    return player
        # A client that crashed has lost its resume token, and still has the one for its name.
        named = self._lobby.players.get(name_key(name))
        owned = self._venue.register.owns(proof.token, name)
        return named if owned and named in self._kept else None

    def _admit(self, peer: Peer, hello: requests.Hello, token: str | None, now: float) -> None:
        register = self._venue.register
        name = register.name_for(checked_name(hello.name), token, self._lobby.players)
        player = Player(name, hello, peer.outlet, peer.local)
        if token:
            player.resume = f"{self._venue.random_bits(128):032x}"
            is_new = not register.owns(token, name)
            if is_new and (peer.local or self._claims.of(peer.address, now).spend(now)):
                register.claim(name, token)
            player.owns_name = register.owns(token, name)
        log.info("%s joined from %s", name, peer.address)
        self._welcome(peer, player, resumed=False)
        self._lobby.arrive(player)

    def _readmit(self, peer: Peer, player: Player, now: float) -> Peer | None:
        replaced = self._peer_of.get(player)
        if replaced:
            replaced.player = None
        self._kept.pop(player, None)
        player.outlet, player.local = peer.outlet, peer.local
        log.info("%s is back, from %s", player.name, peer.address)
        self._welcome(peer, player, resumed=True)
        self.set_away(player, False, now)
        if room := self._lobby.room_of(player):
            room.come_back(player, now)
        self._lobby.brief(player)
        return replaced

    def _welcome(self, peer: Peer, player: Player, resumed: bool) -> None:
        peer.player, self._peer_of[player] = player, peer
        can_share = self._venue.share is not None and peer.local
        player.send(
            events.Welcome(
                limits.VERSION, self._venue.id, player.name, player.resume, resumed, can_share
            )
        )


def _check_version(version: int) -> None:
    if version != limits.VERSION:
        older = "server" if version > limits.VERSION else "client"
        raise Refusal(
            "version",
            f"The server speaks protocol {limits.VERSION} and the client {version}: "
            f"upgrade the {older}.",
            fatal=True,
        )
