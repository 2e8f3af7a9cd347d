"""Which connection each player has, and keeping their seat while they have none.

A player has one connection, and the newest wins. A client that only comes back by itself shows a
`resume`, and a move makes that worthless, so two tabs never fight over a seat.
"""

import logging
from collections.abc import Callable
from typing import Final, NamedTuple

from tetris_core.protocol import events, limits, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_server.players.person import Person
from tetris_server.players.player import Client, Player
from tetris_server.players.recipient import NoTransport
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import token_hash
from tetris_server.rooms.lobby import Lobby
from tetris_server.session.capacity import FULL, Capacity, Occupancy
from tetris_server.session.context import ServerContext
from tetris_server.session.name_policy import NamePolicy
from tetris_server.session.peer import Peer

EMPTY_SECONDS: Final = 15 * 60.0
"""The longest that a seat is kept while no player is connected, after which the server can rest."""

_RUN_DIGITS: Final = 8
_PLAYERS_LISTED: Final = 100

log = logging.getLogger(__name__)


class _Dropped(NamedTuple):
    """When a connection dropped, by both of the fair clock's counts."""

    awake: float
    attended: float


class Sessions:
    def __init__(
        self,
        context: ServerContext,
        lobby: Lobby,
        capacity: Capacity,
        policy: NamePolicy,
        on_arrival: Callable[[Player, float], None],
    ) -> None:
        """`on_arrival` may move a player who has just been welcomed into a room."""
        self.peer_of: dict[Player, Peer] = {}
        """The newest connection is last."""
        self._context = context
        self._registry = context.matches.registry
        self._lobby = lobby
        self._policy = policy
        self._on_arrival = on_arrival
        self._occupancy = Occupancy(capacity)
        self._kept: dict[Player, _Dropped] = {}
        """Players with no connection, whose seat is kept."""
        self._by_person: dict[Person, Player] = {}
        self._by_resume: dict[bytes, Player] = {}
        """By its hash, so that the time which a lookup takes gives nothing away."""
        self._resumes: dict[Player, list[bytes]] = {}
        self._told: dict[Player, tuple[object, ...]] = {}
        """What each one's latest welcome said of the rules for their name."""
        self._run = ""
        """Every `resume` begins with this, which tells them from those of an earlier run."""

    def of(self, person: Person | None) -> Player | None:
        return self._by_person.get(person) if person else None

    def resuming(self, resume: str) -> Player | None:
        return self._by_resume.get(token_hash(resume))

    def expired(self) -> list[Player]:
        """An empty server keeps seats for longer, unless they would keep a newcomer out."""
        clock = self._lobby.clock

        def is_over(player: Player, dropped: _Dropped) -> bool:
            gone = clock.awake - dropped.awake
            if player.client.device is None:  # A program that starts afresh wants its name back.
                return gone >= limits.TOKENLESS_RESUME_SECONDS
            return gone >= limits.RESUME_SECONDS and (
                clock.attended - dropped.attended >= limits.RESUME_SECONDS
                or gone >= EMPTY_SECONDS
                or not self._occupancy.has_space(player.address, player.local)
            )

        return [player for player, dropped in self._kept.items() if is_over(player, dropped)]

    def check_space(self, peer: Peer) -> None:
        if not self._occupancy.has_space(peer.address, peer.local):
            raise Refusal(ErrorCode.SERVER_FULL, FULL.phrase, fatal=True)

    def admit(
        self, peer: Peer, player: Player, resume: str | None, now: float, *, renamed: bool
    ) -> None:
        """Take in someone who is not here. `resume` is one that they showed, and is no good."""
        player.lost_seat = bool(resume)
        self._occupancy.add(player, peer.address)
        self._by_person[player.person] = player
        seat_lost = resume and ("expired" if resume[:_RUN_DIGITS] == self._run else "restarted")
        if player.client.device or player.client.hello.keep_seat:
            self.change_resume(player)
            player.invitation = token_hash(f"invitation {player.resume}").hex()[:32]
            if resume:  # If the welcome is lost, they will show this one again.
                self._accept_resume(player, resume)
        log.info("%s joined from %s", player.name, peer.address)
        self._welcome(peer, player, resumed=False, seat_lost=seat_lost, renamed=renamed)
        self._lobby.arrive(player)
        self._on_arrival(player, now)
        self._lobby.send_lobby(player)

    def readmit(
        self, peer: Peer, player: Player, now: float, *, renamed: bool = False
    ) -> Peer | None:
        """Tell a connection all that a player knew. Returns any other that it has replaced."""
        replaced = self.peer_of.get(player)
        if replaced is not peer:
            log.info("%s is back, from %s", player.name, peer.address)
            if replaced:
                self.peer_of.pop(player).player = None
        self._kept.pop(player, None)
        self._welcome(peer, player, resumed=True, renamed=renamed)
        if player.muted:
            send_muted(player)
        self.set_away(player, False, now)
        if place := self._lobby.place_of(player):
            place.come_back(player, now)
        self._on_arrival(player, now)
        self._lobby.send_lobby(player)
        return None if replaced is peer else replaced

    def update_name_rules(self, player: Player, now: float) -> None:
        """Welcome a player again if the rules for their name are no longer what they were told."""
        is_stale = self._told.get(player) != self._name_rules(player.person)
        if is_stale and player.owns_name and not player.bot and (peer := self.peer_of.get(player)):
            self.readmit(peer, player, now)

    def change_resume(self, player: Player) -> None:
        """The client that had the player can no longer take them back by itself."""
        self._drop_resumes(player)
        player.earlier_ids.clear()
        secret = f"{self._context.matches.random_bits(128):032x}"
        self._run = self._run or token_hash(f"run {secret}").hex()[:_RUN_DIGITS]
        player.resume = self._run + secret
        self._accept_resume(player, player.resume)

    def hand_over(self, peer: Peer, old: Player, new: Player, now: float) -> Peer | None:
        """One player goes, and another has their connection. Returns any that it has replaced.

        The connection has yet to be welcomed, which must wait until the two are one person.
        """
        resumes = self._resumes.pop(old, [])
        del self.peer_of[old]
        self.depart(old, now)
        self._drop_resumes(new)
        new.client, new.came_as, new.resume = old.client, old.came_as, old.resume
        new.earlier_ids = {*old.earlier_ids, old.person.id}
        self._resumes[new] = resumes
        self._by_resume |= dict.fromkeys(resumes, new)
        if replaced := self.peer_of.pop(new, None):
            replaced.player = None
        peer.player, self.peer_of[new] = new, peer
        return replaced

    def change_person(self, player: Player, person: Person) -> None:
        """After a merge, or its undoing, this client is someone else, who must not be here."""
        del self._by_person[player.person]
        player.earlier_ids.add(player.person.id)
        player.person, self._by_person[person] = person, player

    def on_disconnect(self, player: Player, now: float, *, keep_seat: bool) -> None:
        del self.peer_of[player]
        if keep_seat and player.resume and self._lobby.place_of(player):
            log.info("%s lost the connection", player.name)
            player.transport = NoTransport()
            self._kept[player] = _Dropped(self._lobby.clock.awake, self._lobby.clock.attended)
            self.set_away(player, True, now)
        else:
            self.depart(player, now)

    def depart(self, player: Player, now: float) -> None:
        log.info("%s left", player.name)
        self._kept.pop(player, None)
        self._drop_resumes(player)
        self._told.pop(player, None)
        self._occupancy.remove(player)
        del self._by_person[player.person]
        self._registry.depart(player.person)
        self._lobby.depart(player, now)
        player.transport = NoTransport()  # A set's score may keep the player for a while.

    def set_away(self, player: Player, away: bool, now: float) -> None:
        if away != player.away:
            player.away = away
            if place := self._lobby.place_of(player):
                place.note_absence(player, now)

    def _accept_resume(self, player: Player, resume: str) -> None:
        self._by_resume[digest := token_hash(resume)] = player
        self._resumes.setdefault(player, []).append(digest)

    def _drop_resumes(self, player: Player) -> None:
        for digest in self._resumes.pop(player, ()):
            self._by_resume.pop(digest, None)

    def _welcome(
        self,
        peer: Peer,
        player: Player,
        *,
        resumed: bool,
        renamed: bool,
        seat_lost: str | None = None,
    ) -> None:
        hello, person = player.client.hello, player.person
        peer.player, self.peer_of[player] = player, peer
        player.transport, player.encoding = peer.transport, peer.encoding
        player.local, player.all_boards = peer.local_program, hello.boards == "all"
        player.wants_rule_data = requests.RULE_DATA in hello.understands
        self._told[player] = self._name_rules(person)
        # A guest is known by the name that they ask for, so they must not keep a nickname.
        renamed &= not self._registry.is_guest(person)
        can_share = self._context.share is not None and peer.local_program
        player.send(
            events.Welcome(
                limits.VERSION, self._context.id, person.name, player.resume, resumed, can_share,
                player.invitation, seat_lost, renamed,
                player=person.id if player.owns_name else "",
                badge=person.badge,
                controls=person.controls,
                awaiting=person.own_name if self._policy.awaits_approval(person) else None,
                name_policy=self._policy.choice,
                players=self._players_on(player.client),
                name_fixed=self._policy.is_fixed(person),
            )
        )  # fmt: skip

    def _name_rules(self, person: Person) -> tuple[object, ...]:
        return self._policy.choice, self._policy.awaits_approval(person)

    def _players_on(self, client: Client) -> tuple[events.DevicePlayer, ...]:
        if not (device := client.device):
            return ()

        def last_use(person: Person) -> float:
            seen = self._registry.devices_of(person)[device].seen
            return seen.timestamp() if seen else 0.0

        latest = sorted(self._registry.on_device(device), key=last_use)[::-1][:_PLAYERS_LISTED]
        return tuple(events.DevicePlayer(it.id, it.name, it.badge) for it in latest)


def send_muted(player: Player) -> None:
    player.send(events.Muted(tuple(person.name for person in player.unheard)))
