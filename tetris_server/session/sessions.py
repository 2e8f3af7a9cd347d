"""From a connection to a player: the greeting, and keeping a seat while its connection is gone."""

import logging
from typing import Final

from msgspec.structs import replace

from tetris_core.protocol import events, limits, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import Unknown
from tetris_core.protocol.names import name_key
from tetris_server.players.naming import checked_name
from tetris_server.players.player import NoTransport, Player, features_of
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import token_hash
from tetris_server.rooms.lobby import Lobby
from tetris_server.session.capacity import FULL, Capacity, Occupancy
from tetris_server.session.context import ServerContext
from tetris_server.session.password import ServerPassword
from tetris_server.session.peer import Peer

NEW_NAMES: Final = 256
SECONDS_A_NAME: Final = 60
"""An address can claim so many names at once, and then one in so long. Others play unrated."""

_RUN_DIGITS: Final = 8

log = logging.getLogger(__name__)


class Sessions:
    def __init__(self, context: ServerContext, lobby: Lobby, capacity: Capacity) -> None:
        self._context = context
        self._lobby = lobby
        self.password = ServerPassword(context.password)
        self._claims = BucketsByAddress(1 / SECONDS_A_NAME, NEW_NAMES)
        self._occupancy = Occupancy(capacity)
        self._peer_of: dict[Player, Peer] = {}
        self._kept: dict[Player, float] = {}
        """Players with no connection, and until when their seat is kept."""
        self._by_resume: dict[bytes, Player] = {}
        """By its hash, so that the time which a lookup takes gives nothing away."""
        self._run = ""
        """Every `resume` begins with this, which tells them from those of an earlier run."""

    def greet(self, peer: Peer, message: requests.Request | Unknown, now: float) -> Peer | None:
        """Take a message from a peer with no player yet. Returns a peer that it has replaced."""
        if peer.hello is None and isinstance(message, requests.Hello):
            _check_version(message.version)
            if not peer.signed_in:
                self.password.check(peer.address, message.password, now)
            peer.hello = replace(message, name=checked_name(message.name, fatal=True))
            if message.identify:
                peer.send(events.Challenge(self._context.id))
                return None
            return self._let_in(peer, peer.hello, None, message.resume, now)
        if peer.hello is None or not isinstance(message, requests.Identify):
            expected = "identify" if peer.hello else "hello"
            raise Refusal(
                ErrorCode.HELLO_FIRST, f'The next message must be "{expected}".', fatal=True
            )
        return self._let_in(peer, peer.hello, message.token, message.resume, now)

    def on_disconnect(self, player: Player, now: float, *, keep_seat: bool) -> None:
        del self._peer_of[player]
        if keep_seat and player.resume and self._lobby.room_of(player):
            log.info("%s lost the connection", player.name)
            player.transport = NoTransport()
            kept_for = limits.RESUME_SECONDS if player.identity else limits.TOKENLESS_RESUME_SECONDS
            self._kept[player] = now + kept_for
            self.set_away(player, True, now)
        else:
            self.depart(player, now)

    def depart(self, player: Player, now: float) -> None:
        log.info("%s left", player.name)
        self._kept.pop(player, None)
        self._by_resume.pop(token_hash(player.resume or ""), None)
        self._occupancy.remove(player)
        self._context.names.leave(player.name)
        self._lobby.depart(player, now)

    def expired(self, now: float) -> list[Player]:
        return [player for player, until in self._kept.items() if now >= until]

    def set_away(self, player: Player, away: bool, now: float) -> None:
        if away != player.away:
            player.away = away
            if room := self._lobby.room_of(player):
                room.note_absence(player, now)

    def _let_in(
        self, peer: Peer, hello: requests.Hello, token: str | None, resume: str | None, now: float
    ) -> Peer | None:
        identity = token_hash(token) if token else None
        if resume and (player := self._by_resume.get(token_hash(resume))):
            return self._readmit(peer, hello, player, now)
        # A client that crashed has lost its `resume`, and may have been given another name.
        if identity and (player := self._kept_for(identity, hello)):
            self._context.names.leave(player.name)
            player.rename(self._context.names.name_for(hello.name, token))
            self._take_name(peer, player, token, now)
            player.understands = features_of(hello)  # It may be another program.
            return self._readmit(peer, hello, player, now)
        if not self._occupancy.has_space(peer.address, peer.local):
            raise Refusal(ErrorCode.SERVER_FULL, FULL.message, fatal=True)
        name = self._context.names.name_for(hello.name, token)
        player = Player(name, identity, hello, peer.transport, peer.encoding, peer.local_program)
        self._occupancy.add(player, peer.address)
        self._take_name(peer, player, token, now)
        seat_lost = resume and ("expired" if resume[:_RUN_DIGITS] == self._run else "restarted")
        if token or hello.keep_seat:
            self._give_secrets(player)
        log.info("%s joined from %s", name, peer.address)
        self._welcome(peer, player, resumed=False, seat_lost=seat_lost)
        self._lobby.arrive(player)
        return None

    def _kept_for(self, identity: bytes, hello: requests.Hello) -> Player | None:
        """If a token has several seats kept, it is the one of the same name, or else the oldest."""
        kept = [p for p in self._kept if p.identity == identity and p.bot == hello.bot]
        key = name_key(hello.name)
        return min(kept, key=lambda player: player.key != key, default=None)

    def _take_name(self, peer: Peer, player: Player, token: str | None, now: float) -> None:
        names = self._context.names
        names.enter(player.name)
        if token:
            is_new = not names.owns(token, player.name)
            if is_new and (peer.local or self._claims.of(peer.address, now).spend(now)):
                names.claim(player.name, token)
            player.owns_name = names.owns(token, player.name)

    def _give_secrets(self, player: Player) -> None:
        secret = f"{self._context.matches.random_bits(128):032x}"
        self._run = self._run or token_hash(f"run {secret}").hex()[:_RUN_DIGITS]
        player.resume = self._run + secret
        player.invitation = token_hash(f"invitation {secret}").hex()[:32]
        self._by_resume[token_hash(player.resume)] = player

    def _readmit(
        self, peer: Peer, hello: requests.Hello, player: Player, now: float
    ) -> Peer | None:
        replaced = self._peer_of.get(player)
        if replaced:
            replaced.player = None
        self._kept.pop(player, None)
        player.transport, player.encoding = peer.transport, peer.encoding
        player.local = peer.local_program
        player.wants_rule_data = requests.RULE_DATA in hello.understands
        log.info("%s is back, from %s", player.name, peer.address)
        self._welcome(peer, player, resumed=True)
        self.set_away(player, False, now)
        if room := self._lobby.room_of(player):
            self._lobby.put_out_outdated(room, now)
        if room := self._lobby.room_of(player):
            room.come_back(player, now)
        self._lobby.send_lobby(player)
        return replaced

    def _welcome(
        self, peer: Peer, player: Player, *, resumed: bool, seat_lost: str | None = None
    ) -> None:
        peer.player, self._peer_of[player] = player, peer
        can_share = self._context.share is not None and peer.local_program
        player.send(
            events.Welcome(
                limits.VERSION, self._context.id, player.name, player.resume, resumed, can_share,
                player.invitation, seat_lost,
            )
        )  # fmt: skip


def _check_version(version: int) -> None:
    if version != limits.VERSION:
        older = "server" if version > limits.VERSION else "client"
        raise Refusal(
            ErrorCode.VERSION,
            f"The server speaks protocol {limits.VERSION} and the client {version}: "
            f"upgrade the {older}.",
            fatal=True,
        )
