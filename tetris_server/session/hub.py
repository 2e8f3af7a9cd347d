"""The whole server without its sockets: bytes and the time go in, and transports get bytes.

A connection's life is `connect`, any number of `receive`, and `disconnect`. `tick` runs every
match. A fault in one connection closes that one, and a bug in one room ends that room.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import Final

from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol import events, limits, requests
from tetris_core.protocol.errors import LINK_FAULTS, ErrorCode
from tetris_core.protocol.framing import BadFrame, Encoding, Unknown
from tetris_core.translation import Phrase, phrase
from tetris_server.coach.coach import Coach
from tetris_server.daily.challenge import Challenge
from tetris_server.match.voidings import Voidings
from tetris_server.matchmaking.matchmaker import Matchmaker
from tetris_server.players.audit import AuditLog
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.recipient import Transport
from tetris_server.players.records import Records
from tetris_server.players.refusal import Refusal
from tetris_server.players.room_password import SlowCheckNeeded
from tetris_server.rooms.fair_clock import STALL_SECONDS
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.place import Place
from tetris_server.rooms.players_rooms import PlayersRooms
from tetris_server.rooms.standing_rooms import StandingRooms
from tetris_server.season.placings import FinalPlaces
from tetris_server.season.seasons import Seasons
from tetris_server.session.capacity import FULL, Capacity, Occupancy
from tetris_server.session.claims import Claims
from tetris_server.session.context import ServerContext
from tetris_server.session.dispatch import MAX_MUTED, Dispatcher
from tetris_server.session.greeting import MOVED, NOT_ON_DEVICE, Greeter
from tetris_server.session.labels import Labels
from tetris_server.session.moderation import Moderation
from tetris_server.session.name_policy import NamePolicy
from tetris_server.session.password_checks import PasswordChecks
from tetris_server.session.peer import Peer, silent_for
from tetris_server.session.profile import Profiles
from tetris_server.session.sessions import Sessions, send_muted
from tetris_server.tournament import arrivals
from tetris_server.tournament.tournaments import Tournaments

AWAY_SECONDS: Final = 2.5
"""A client that can resume pings often, so this much silence means that its link is down."""

_SWEEP_EVERY: Final = 0.25
_SWEPT_PER_TICK: Final = 400
_STOPPED: Final = phrase("server_stopped", "The host stopped the server.")
_TOO_SLOW: Final = phrase("connection_too_slow", "The connection cannot keep up.")
_REPLACED: Final = phrase("seat_replaced", "Your seat went to a newer connection.")

log = logging.getLogger(__name__)


class Hub:
    def __init__(self, context: ServerContext, capacity: Capacity | None = None) -> None:
        self.lobby = Lobby(context.matches)
        self.peers: dict[Peer, None] = {}
        self.messages = self.stalls = self.bugs = 0
        self.registry, self.random_bits = context.matches.registry, context.matches.random_bits
        self.today, self.archive = context.matches.today, context.matches.archive
        self.audit = AuditLog(self.today)
        self.records = Records(context.documents, self.registry)
        self.moderation = Moderation(context.documents)
        self.standing_rooms = StandingRooms(self.lobby, context.documents)
        self.players_rooms = PlayersRooms(
            self.lobby, context.documents, context.matches, context.in_thread
        )
        self.voidings = Voidings(context.documents)
        self.tournaments = Tournaments(
            self.lobby, context.documents, context.background, self.voidings, self.today,
            self.moderation.is_banned,
        )  # fmt: skip
        self.matchmaker = Matchmaker(context.matches, self.lobby, self.tournaments)
        self.challenge = Challenge(context.matches, self.lobby, context.documents)
        self.seasons = Seasons(context.documents, self.audit, self.today)
        self.final_places = FinalPlaces(context.documents, self.tournaments, self.today)
        policy, capacity = NamePolicy(self.registry, context.documents), capacity or Capacity()
        self.sessions = Sessions(context, self.lobby, capacity, policy, self._on_arrival)
        self.labels = Labels(self.registry, policy, self.sessions, self.lobby, self.tournaments)
        if policy.unsettled:  # A crash cut the change short. Nobody is here, so any time will do.
            for _ in self.labels.settle_all(lambda: 0.0):
                pass
        self.claims = Claims()
        self.caches: list[Callable[[], None]] = []
        """Each empties something outside the hub that may hold a forgotten name."""
        self._greeter = Greeter(
            context, self.sessions, self.moderation, self.labels, self.claims, self._on_new_player
        )
        self.password = self._greeter.password
        profiles = Profiles(self.registry, self.labels, self.lobby, self.remove_device)
        self._dispatcher = Dispatcher(
            context, self.lobby, self.moderation, self.tournaments, self.audit, policy, profiles,
            self.matchmaker, self.records, self.challenge,
        )  # fmt: skip
        self.player_pages = self._dispatcher.player_pages
        self.practices = self._dispatcher.practices
        self.coach = Coach(context.matches, context.documents, self.records)
        self.coach.add_exercises(self.practices)
        self.season_askers = self._dispatcher.season_askers
        self._password_checks = PasswordChecks(context.in_thread)
        self._occupancy = Occupancy(capacity)
        self._embedded = context.share is not None
        self._last_seen = 0.0
        self._sweep_at = 0.0
        self._unswept: list[Peer] = []
        self._stopping = False

    @property
    def idle(self) -> bool:
        """Whether `tick` has nothing to do until someone connects, or the organiser acts."""
        return not (self.peers or self.lobby.players or any(it.busy for it in self.tournaments))

    def has_space(self, address: str, local: bool) -> bool:
        return self._occupancy.has_space(address, local)

    def connect(
        self,
        transport: Transport,
        address: str,
        local: bool,
        now: float,
        encoding: Encoding = Encoding.MSGPACK,
    ) -> Peer:
        self._notice_stall(now)
        peer = Peer(transport, address, local, encoding, now)
        self.peers[peer] = None
        has_space = self.has_space(address, local)
        self._occupancy.add(peer, address)
        if not has_space:
            self._close(peer, ErrorCode.SERVER_FULL, FULL.phrase, now)
        return peer

    def receive(self, peer: Peer, data: bytes, now: float, waited: float = 0.0) -> None:
        """`waited` is how long before `now` the bytes arrived."""
        self._notice_stall(now)
        try:
            for message in peer.decoder.feed(data):
                if self._stopping or peer not in self.peers:
                    return
                self.messages += 1
                self._answer(peer, message, now, waited)
        except BadFrame as bad:
            self._close(peer, bad.code, bad.phrase, now)

    def disconnect(self, peer: Peer, now: float, *, keep_seat: bool = True) -> None:
        if peer not in self.peers:
            return
        self._notice_stall(now)
        del self.peers[peer]
        self._occupancy.remove(peer)
        self._password_checks.remove(peer)
        peer.transport.close()
        if player := peer.player:
            self._guard(
                player, partial(self.sessions.on_disconnect, player, now, keep_seat=keep_seat)
            )

    def tick(self, now: float) -> None:
        self._notice_stall(now)
        self.lobby.fair_time(now)
        due = [place for place in self.lobby.busy if place.is_due(now)]
        # All the referees and then all the rest is quicker than room by room, as caches stay warm.
        self._in_each(due, _advance_match, now)
        self._in_each(due, self.lobby.run, now)
        if not self._stopping:
            self._run_organised(now)
            for peer, message in self._password_checks.release():
                if peer in self.peers:  # An earlier message of its own may have closed it.
                    self._answer(peer, message, now, 0.0, is_new=False)
        self.lobby.news.send_some(now)
        self.lobby.lapsed.drop_one_expired()
        self._sweep(now)

    def expel(self, player: Player, code: ErrorCode, why: Phrase, now: float) -> None:
        """Close a player's connection, and keep no seat for them."""
        if peer := self.sessions.peer_of.get(player):
            self._close(peer, code, why, now)
        else:
            self._guard(player, partial(self.sessions.depart, player, now))

    def remove_device(self, person: Person, device: str, now: float) -> None:
        """If it is the one in use, the seat is kept for the player's other devices."""
        self.registry.remove_device(person, device)
        if (player := self.sessions.of(person)) and player.client.device == device:
            self.sessions.change_resume(player)
            if peer := self.sessions.peer_of.get(player):
                peer.send(events.Error.of(ErrorCode.NO_PLAYER, NOT_ON_DEVICE, fatal=True))
                peer.lost_player = True
                self.disconnect(peer, now)

    def join_up(self, kept: Player, other: Player, now: float, *, take_connection: bool) -> None:
        """Two who are here are one person. The caller then tells the connection that is left."""
        peer = self.sessions.peer_of.get(other)
        if not (peer and take_connection):
            self.expel(other, ErrorCode.MOVED, MOVED, now)
        elif replaced := self.sessions.hand_over(peer, other, kept, now):
            self._close(replaced, ErrorCode.MOVED, MOVED, now)

    def stop_matches(self, now: float) -> None:
        """The first step of shutting down: every match gets its result, and no more begin."""
        self._notice_stall(now)
        self._stopping = True
        self._in_each(list(self.lobby.busy), lambda place, now: place.stop(now), now)
        self.players_rooms.freeze()

    def close_all(self, now: float) -> None:
        """The last step, once the archive has caught up and the results can be announced."""
        self.stop_matches(now)
        for peer in list(self.peers):
            self._close(peer, ErrorCode.SHUTDOWN, _STOPPED, now)

    def _on_arrival(self, player: Player, now: float) -> None:
        self.standing_rooms.place_returning(player, now)
        self.players_rooms.place_returning(player, now)
        arrivals.place_returning(self.tournaments, player, now)
        self.matchmaker.on_arrival(player)

    def _on_new_player(self, new: Person, mates: list[Person]) -> None:
        """A new name on the same device must not be a way out of a mute or a removal."""
        self.moderation.pass_on(new, mates)
        if ids := {id for mate in mates for id in mate.ids}:
            for room in (*self.lobby.rooms.values(), *self.lobby.lapsed):
                room.admission.pass_on(new, ids)
            for player in self.lobby.players:
                if not ids.isdisjoint(player.muted) and len(player.muted) < MAX_MUTED:
                    player.muted[new.id] = new
                    send_muted(player)

    def _run_organised(self, now: float) -> None:
        self.standing_rooms.run(now)
        self.players_rooms.run(now)
        for tournament in self.tournaments:
            try:
                if tournament.busy:
                    tournament.run(now)
            except Exception:
                self._abandon(None)
        for run in (self.matchmaker.run, self.practices.beside.run):
            try:
                run(now)
            except Exception:
                self._abandon(None)

    def _notice_stall(self, now: float) -> None:
        lost, self._last_seen = now - self._last_seen, now
        if lost > STALL_SECONDS and not self.idle:
            self.stalls += 1
            lost -= 1 / TICKS_PER_SECOND
            for place in self.lobby.busy:
                place.shift(lost, now)
            for peer in self.peers:
                peer.heard_at += lost
                peer.drained_at += lost

    def _sweep(self, now: float) -> None:
        """Look for silent and slow connections, a few on each tick, and for expired seats."""
        if not self._unswept and now >= self._sweep_at:
            self._sweep_at, self._unswept = now + _SWEEP_EVERY, list(self.peers)
            for gone in self.sessions.expired():
                self._guard(gone, partial(self.sessions.depart, gone, now))
        peers, self._unswept = self._unswept[:_SWEPT_PER_TICK], self._unswept[_SWEPT_PER_TICK:]
        for peer in peers:
            if peer not in self.peers:
                continue
            if not peer.transport.backlog:
                peer.drained_at = now
            player, silence = peer.player, now - peer.heard_at
            limit = limits.SILENCE_SECONDS if player else limits.HELLO_SECONDS
            if silence > limit and not self._is_own_player(peer):
                self._close(peer, ErrorCode.TIMEOUT, silent_for(limit), now)
            elif now - peer.drained_at > limits.SILENCE_SECONDS:
                self._close(peer, ErrorCode.TOO_SLOW, _TOO_SLOW, now)
            elif silence > AWAY_SECONDS and player and player.resume:
                self._guard(player, partial(self.sessions.set_away, player, True, now))

    def _is_own_player(self, peer: Peer) -> bool:
        """Whether this is an embedded server, and the peer is a program on its machine.

        The system closes such a socket when the program ends, so silence means only that it is
        suspended, and its game should be there when it wakes.
        """
        return self._embedded and peer.local_program and peer.player is not None

    def _answer(
        self,
        peer: Peer,
        message: requests.Request | Unknown,
        now: float,
        waited: float,
        *,
        is_new: bool = True,
    ) -> None:
        try:
            if is_new:
                peer.check_rate(message, now)
            if player := peer.player:
                peer.heard_at = now  # Until then it is when the greeting began.
                if player.away:
                    self.sessions.set_away(player, False, now)
            if player and isinstance(message, requests.Input):
                self._dispatcher.play(player, message, now - waited)
            elif isinstance(message, requests.Ping) and (player or peer.hello):
                peer.send(events.Pong(message.stamp, now - waited, waited))
            elif player:
                if not self._password_checks.holds(peer, message):
                    self._dispatcher.serve(player, message, now)
            elif replaced := self._greeter.greet(peer, message, now):
                if getattr(message, "resume", None):
                    self._close(replaced, ErrorCode.REPLACED, _REPLACED, now)
                else:
                    self._close(replaced, ErrorCode.MOVED, MOVED, now)
        except SlowCheckNeeded as needed:
            self._password_checks.add(peer, needed, message)
        except Refusal as refusal:
            if refusal.fatal or not peer.player or not peer.refusals.spend(now):
                self._close(peer, refusal.code, refusal.phrase, now)
            else:
                seq = getattr(message, "seq", None)
                peer.player.send(events.Error.of(refusal.code, refusal.phrase, seq=seq))
        except Exception:
            self._abandon(self.lobby.place_of(peer.player) if peer.player else None)

    def _close(self, peer: Peer, code: ErrorCode, why: Phrase, now: float) -> None:
        peer.send(events.Error.of(code, why, fatal=True))
        peer.lost_player = code in (ErrorCode.MOVED, ErrorCode.NO_PLAYER)
        self.disconnect(peer, now, keep_seat=code in LINK_FAULTS)

    def _in_each(
        self, places: list[Place], act: Callable[[Place, float], None], now: float
    ) -> None:
        for place in places:
            try:
                if place in self.lobby.busy:  # A bug may have closed it since.
                    act(place, now)
            except Exception:
                self._abandon(place)

    def _guard(self, player: Player, act: Callable[[], None]) -> None:
        try:
            act()
        except Exception:
            self._abandon(self.lobby.place_of(player))

    def _abandon(self, place: Place | None) -> None:
        log.exception("a bug in the server%s", " closed a room" if place else "")
        self.bugs += 1
        if place and place in self.lobby.places and place.closes_after_bug:
            try:
                if place.live:
                    place.live.abandon()
            except Exception:
                log.exception("its replay is left for the next start to recover")
            try:
                self.lobby.close(place)
            except Exception:
                log.exception("its set is left as it was last stored")


def _advance_match(place: Place, now: float) -> None:
    if live := place.live:
        live.advance(now)
