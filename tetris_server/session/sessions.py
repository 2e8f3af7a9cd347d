"""From a connection to a player: the greeting, and keeping a seat while its connection is gone."""

import hmac
import logging
from typing import Final

from tetris_core.protocol import events, limits, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import Unknown, encode
from tetris_core.protocol.names import name_key
from tetris_server.players.naming import checked_name
from tetris_server.players.player import NoTransport, Player
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.lobby import Lobby
from tetris_server.session.context import ServerContext
from tetris_server.session.password import ServerPassword
from tetris_server.session.peer import Peer

NEW_NAMES: Final = 256
SECONDS_A_NAME: Final = 60
"""An address can claim so many names at once, and then one in so long. Others play unrated."""

log = logging.getLogger(__name__)


class Sessions:
    def __init__(self, context: ServerContext, lobby: Lobby) -> None:
        self._context = context
        self._lobby = lobby
        self._password = ServerPassword(context.password)
        self._claims = BucketsByAddress(1 / SECONDS_A_NAME, NEW_NAMES)
        self._peer_of: dict[Player, Peer] = {}
        self._kept: dict[Player, float] = {}
        """Players with no connection, and until when their seat is kept."""

    def greet(self, peer: Peer, message: requests.Request | Unknown, now: float) -> Peer | None:
        """Take a message from a peer with no player yet. Returns a peer that it has replaced."""
        if peer.hello is None and isinstance(message, requests.Hello):
            _check_version(message.version)
            self._password.check(peer, message.password, now)
            checked_name(message.name, fatal=True)
            peer.hello = message
            if message.identify:
                peer.transport.send(encode(events.Challenge(self._context.id)))
            else:
                self._admit(peer, message, None, now)
            return None
        if peer.hello is None or not isinstance(message, requests.Identify):
            expected = "identify" if peer.hello else "hello"
            raise Refusal(
                ErrorCode.HELLO_FIRST, f'The next message must be "{expected}".', fatal=True
            )
        if player := self._returning(checked_name(peer.hello.name), message):
            return self._readmit(peer, player, now)
        self._admit(peer, peer.hello, message.token, now)
        return None

    def on_disconnect(self, player: Player, now: float, *, keep_seat: bool) -> None:
        """A player's connection has ended."""
        del self._peer_of[player]
        if keep_seat and player.resume and self._lobby.room_of(player):
            log.info("%s lost the connection", player.name)
            player.transport = NoTransport()
            self._kept[player] = now + limits.RESUME_SECONDS
            self.set_away(player, True, now)
        else:
            self.depart(player, now)

    def depart(self, player: Player, now: float) -> None:
        self._kept.pop(player, None)
        log.info("%s left", player.name)
        self._lobby.depart(player, now)

    def expired(self, now: float) -> list[Player]:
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
        owned = self._context.names.owns(proof.token, name)
        return named if owned and named in self._kept else None

    def _admit(self, peer: Peer, hello: requests.Hello, token: str | None, now: float) -> None:
        names = self._context.names
        name = names.name_for(checked_name(hello.name), token, self._lobby.players)
        player = Player(name, hello, peer.transport, peer.local)
        if token:
            player.resume = f"{self._context.matches.random_bits(128):032x}"
            is_new = not names.owns(token, name)
            if is_new and (peer.local or self._claims.of(peer.address, now).spend(now)):
                names.claim(name, token)
            player.owns_name = names.owns(token, name)
        log.info("%s joined from %s", name, peer.address)
        self._welcome(peer, player, resumed=False)
        self._lobby.arrive(player)

    def _readmit(self, peer: Peer, player: Player, now: float) -> Peer | None:
        replaced = self._peer_of.get(player)
        if replaced:
            replaced.player = None
        self._kept.pop(player, None)
        player.transport, player.local = peer.transport, peer.local
        log.info("%s is back, from %s", player.name, peer.address)
        self._welcome(peer, player, resumed=True)
        self.set_away(player, False, now)
        if room := self._lobby.room_of(player):
            room.come_back(player, now)
        self._lobby.send_lobby(player)
        return replaced

    def _welcome(self, peer: Peer, player: Player, resumed: bool) -> None:
        peer.player, self._peer_of[player] = player, peer
        can_share = self._context.share is not None and peer.local
        player.send(
            events.Welcome(
                limits.VERSION, self._context.id, player.name, player.resume, resumed, can_share
            )
        )


def _check_version(version: int) -> None:
    if version != limits.VERSION:
        older = "server" if version > limits.VERSION else "client"
        raise Refusal(
            ErrorCode.VERSION,
            f"The server speaks protocol {limits.VERSION} and the client {version}: "
            f"upgrade the {older}.",
            fatal=True,
        )
