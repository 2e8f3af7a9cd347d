"""Which connection each player has, and keeping their seat while they have none."""

import logging
from collections.abc import Callable
from typing import Final

from tetris_core.protocol import events, limits, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_server.players.player import Player, person_of
from tetris_server.players.rate_limits import BucketsByAddress, is_loopback
from tetris_server.players.recipient import NoTransport
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import token_hash
from tetris_server.rooms.lobby import Lobby
from tetris_server.session.capacity import FULL, Capacity, Occupancy
from tetris_server.session.context import ServerContext
from tetris_server.session.peer import Peer

NEW_NAMES: Final = 256
SECONDS_A_NAME: Final = 60
"""An address can claim so many names at once, and then one in so long. Others play unrated."""

_RUN_DIGITS: Final = 8

log = logging.getLogger(__name__)


class Sessions:
    def __init__(
        self,
        context: ServerContext,
        lobby: Lobby,
        capacity: Capacity,
        on_arrival: Callable[[Player, float], None],
    ) -> None:
        """`on_arrival` may move a player who has just been welcomed into a room."""
        self.peer_of: dict[Player, Peer] = {}
        self._context = context
        self._lobby = lobby
        self._on_arrival = on_arrival
        self._claims = BucketsByAddress(1 / SECONDS_A_NAME, NEW_NAMES)
        self._occupancy = Occupancy(capacity)
        self._kept: dict[Player, float] = {}
        """Players with no connection, and until when their seat is kept."""
        self._by_name: dict[str, Player] = {}
        self._by_resume: dict[bytes, Player] = {}
        """By its hash, so that the time which a lookup takes gives nothing away."""
        self._run = ""
        """Every `resume` begins with this, which tells them from those of an earlier run."""

    def using(self, name: str) -> Player | None:
        return self._by_name.get(name_key(name))

    def resuming(self, resume: str) -> Player | None:
        return self._by_resume.get(token_hash(resume))

    def kept_for(self, identity: bytes, name: str, bot: bool) -> Player | None:
        """If a token has several seats kept, it is the one of the same name, or else the oldest."""
        kept = [p for p in self._kept if p.identity == identity and p.bot == bot]
        key = name_key(name)
        return min(kept, key=lambda player: player.key != key, default=None)

    def expired(self, now: float) -> list[Player]:
        return [player for player, until in self._kept.items() if now >= until]

    def admit(
        self,
        peer: Peer,
        hello: requests.Hello,
        identity: bytes | None,
        resume: str | None,
        now: float,
        *,
        renamed: bool,
    ) -> None:
        """Make a new player. `resume` is one that they showed, and that is no longer good."""
        if not self._occupancy.has_space(peer.address, peer.local):
            raise Refusal(ErrorCode.SERVER_FULL, FULL.phrase, fatal=True)
        name = self._context.names.name_for(hello.name, identity)
        player = Player(name, identity, hello, peer.transport, peer.encoding, peer.local_program)
        if renamed and peer.hello:
            player.person = person_of(identity, peer.hello.name)
        player.address, player.lost_seat = peer.address, bool(resume)
        self._occupancy.add(player, peer.address)
        self._take_name(player, now)
        seat_lost = resume and ("expired" if resume[:_RUN_DIGITS] == self._run else "restarted")
        if identity or hello.keep_seat:
            self._give_secrets(player)
        log.info("%s joined from %s", name, peer.address)
        self._welcome(peer, player, resumed=False, seat_lost=seat_lost, renamed=renamed)
        self._lobby.arrive(player)
        self._on_arrival(player, now)
        self._lobby.send_lobby(player)

    def readmit(
        self, peer: Peer, player: Player, now: float, *, renamed: bool = False
    ) -> Peer | None:
        """Tell a connection all that a player knew. Returns any other that it has replaced."""
        assert peer.hello
        if replaced := self.peer_of.get(player):
            replaced.player = None
        self._kept.pop(player, None)
        player.transport, player.encoding = peer.transport, peer.encoding
        player.address, player.local = peer.address, peer.local_program
        player.wants_rule_data = requests.RULE_DATA in peer.hello.understands
        log.info("%s is back, from %s", player.name, peer.address)
        self._welcome(peer, player, resumed=True, renamed=renamed)
        if player.muted:
            player.send(events.Muted(tuple(player.muted.values())))
        self.set_away(player, False, now)
        if place := self._lobby.place_of(player):
            place.come_back(player, now)
        self._on_arrival(player, now)
        self._lobby.send_lobby(player)
        return None if replaced is peer else replaced

    def rename(self, player: Player, wanted: str, now: float) -> None:
        """A name that is not free gets a number. The caller tells the player's client."""
        self._give_up_name(player)
        player.rename(self._context.names.name_for(wanted, player.identity))
        self._take_name(player, now)

    def move_to_token(self, player: Player, identity: bytes) -> None:
        """The device that they leave cannot then take the seat back."""
        self._by_resume.pop(token_hash(player.resume or ""), None)
        self._lobby.forget_invitation(player)
        player.identity, player.person = identity, person_of(identity, player.name)
        player.owns_name = self._context.names.owns(identity, player.name)
        self._give_secrets(player)
        self._lobby.arrive(player)

    def on_disconnect(self, player: Player, now: float, *, keep_seat: bool) -> None:
        del self.peer_of[player]
        if keep_seat and player.resume and self._lobby.place_of(player):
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
        self._give_up_name(player)
        self._lobby.depart(player, now)
        player.transport = NoTransport()  # A set's score may keep the player for a while.

    def set_away(self, player: Player, away: bool, now: float) -> None:
        if away != player.away:
            player.away = away
            if place := self._lobby.place_of(player):
                place.note_absence(player, now)

    def _take_name(self, player: Player, now: float) -> None:
        names, identity = self._context.names, player.identity
        names.enter(player.name)
        self._by_name[player.key] = player
        if identity:
            is_new = not names.owns(identity, player.name)
            local = is_loopback(player.address)
            if is_new and (local or self._claims.of(player.address, now).spend(now)):
                names.claim(player.name, identity)
            player.owns_name = names.owns(identity, player.name)

    def _give_up_name(self, player: Player) -> None:
        self._context.names.leave(player.name)
        del self._by_name[player.key]

    def _give_secrets(self, player: Player) -> None:
        secret = f"{self._context.matches.random_bits(128):032x}"
        self._run = self._run or token_hash(f"run {secret}").hex()[:_RUN_DIGITS]
        player.resume = self._run + secret
        player.invitation = token_hash(f"invitation {secret}").hex()[:32]
        self._by_resume[token_hash(player.resume)] = player

    def _welcome(
        self,
        peer: Peer,
        player: Player,
        *,
        resumed: bool,
        renamed: bool,
        seat_lost: str | None = None,
    ) -> None:
        peer.player, self.peer_of[player] = player, peer
        can_share = self._context.share is not None and peer.local_program
        player.send(
            events.Welcome(
                limits.VERSION, self._context.id, player.name, player.resume, resumed, can_share,
                player.invitation, seat_lost, renamed,
            )
        )  # fmt: skip
