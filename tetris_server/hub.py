"""The whole server without its sockets: bytes and the time go in, and outlets get bytes.

A connection's life is `connect`, any number of `receive`, and `disconnect`. `tick` runs every
match. A fault in one connection closes that one, and a bug in one room ends that room.
"""

import logging
from collections import Counter
from dataclasses import dataclass
from typing import Final, assert_never

from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol import events, limits, requests
from tetris_core.protocol.framing import BadFrame, Unknown, encode, request_decoder
from tetris_server.archive import Chunk
from tetris_server.lobby import Lobby
from tetris_server.player import Outlet, Player
from tetris_server.rate import Allowance
from tetris_server.refusal import Refusal
from tetris_server.room import Room
from tetris_server.venue import Venue

STALL_SECONDS: Final = 0.1
INPUTS_PER_SECOND: Final = 300
INPUT_BURST: Final = 600
REQUESTS_PER_SECOND: Final = 20

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Capacity:
    connections: int = 5000
    per_address: int = 256
    """Loopback is exempt."""


class Peer:
    """One connection."""

    def __init__(self, outlet: Outlet, address: str, local: bool, now: float) -> None:
        self.outlet = outlet
        self.address = address
        self.local = local
        self.player: Player | None = None
        self.decoder = request_decoder()
        self.inputs = Allowance(INPUTS_PER_SECOND, INPUT_BURST, now)
        self.requests = Allowance(REQUESTS_PER_SECOND, REQUESTS_PER_SECOND, now)
        self.refusals = Allowance(INPUTS_PER_SECOND, INPUT_BURST, now)
        self.heard_at = now
        self.drained_at = now


class Hub:
    def __init__(self, venue: Venue, capacity: Capacity | None = None) -> None:
        self.lobby = Lobby(venue)
        self.peers: dict[Peer, None] = {}
        self._venue = venue
        self._capacity = capacity or Capacity()
        self._addresses: Counter[str] = Counter()
        self._last_seen = 0.0
        self._sweep_at = 0.0

    def connect(self, outlet: Outlet, address: str, local: bool, now: float) -> Peer:
        self._notice_stall(now)
        peer = Peer(outlet, address, local, now)
        self.peers[peer] = None
        self._addresses[address] += 1
        if len(self.peers) > self._capacity.connections or (
            not local and self._addresses[address] > self._capacity.per_address
        ):
            self._close(peer, "server_full", "The server is full. Try again later.", now)
        return peer

    def receive(self, peer: Peer, data: bytes, now: float) -> None:
        self._notice_stall(now)
        try:
            for message in peer.decoder.feed(data):
                if peer not in self.peers:
                    return
                self._answer(peer, message, now)
        except BadFrame as bad:
            self._close(peer, bad.code, str(bad), now)

    def disconnect(self, peer: Peer, now: float) -> None:
        if peer not in self.peers:
            return
        self._notice_stall(now)
        del self.peers[peer]
        self._addresses[peer.address] -= 1
        if not self._addresses[peer.address]:
            del self._addresses[peer.address]
        peer.outlet.close()
        if player := peer.player:
            log.info("%s left", player.name)
            try:
                self.lobby.depart(player, now)
            except Exception:
                self._abandon(self.lobby.room_of(player))

    def tick(self, now: float) -> None:
        self._notice_stall(now)
        for room in list(self.lobby.rooms):
            try:
                room.run(now)
            except Exception:
                self._abandon(room)
        self.lobby.send_news(now)
        if now >= self._sweep_at:
            self._sweep_at = now + 0.25
            self._sweep(now)

    def stop_matches(self, now: float) -> None:
        """The first step of shutting down: every match gets its result."""
        self._notice_stall(now)
        for room in list(self.lobby.rooms):
            try:
                room.stop(now)
            except Exception:
                self._abandon(room)

    def close_all(self, now: float) -> None:
        for peer in list(self.peers):
            self._close(peer, "shutdown", "The host stopped the server.", now)

    def _notice_stall(self, now: float) -> None:
        lost, self._last_seen = now - self._last_seen, now
        if lost > STALL_SECONDS:
            lost -= 1 / TICKS_PER_SECOND
            for room in self.lobby.rooms:
                if room.live:
                    room.live.referee.shift(lost, now)
            for peer in self.peers:
                peer.heard_at += lost
                peer.drained_at += lost

    def _sweep(self, now: float) -> None:
        for peer in list(self.peers):
            if not peer.outlet.backlog:
                peer.drained_at = now
            patience = limits.SILENCE_SECONDS if peer.player else limits.HELLO_SECONDS
            if now - peer.heard_at > patience:
                self._close(peer, "timeout", f"No message came for {patience:.0f} seconds.", now)
            elif now - peer.drained_at > limits.SILENCE_SECONDS:
                self._close(peer, "too_slow", "The connection cannot keep up.", now)

    def _answer(self, peer: Peer, message: requests.Request | Unknown, now: float) -> None:
        peer.heard_at = now
        try:
            if peer.player is None:
                self._greet(peer, message)
            else:
                self._ration(peer, message, now)
                self._dispatch(peer.player, message, now)
        except Refusal as refusal:
            if refusal.fatal or not peer.refusals.spend(now):
                self._close(peer, refusal.code, str(refusal), now)
            else:
                seq = getattr(message, "seq", None)
                peer.outlet.send(encode(events.Error(refusal.code, str(refusal), seq=seq)))
        except Exception:
            self._abandon(self.lobby.room_of(peer.player) if peer.player else None)

    def _greet(self, peer: Peer, hello: requests.Request | Unknown) -> None:
        if not isinstance(hello, requests.Hello):
            raise Refusal("hello_first", 'The first message must be "hello".', fatal=True)
        if hello.version != limits.VERSION:
            older = "server" if hello.version > limits.VERSION else "client"
            raise Refusal(
                "version",
                f"The server speaks protocol {limits.VERSION} and the client {hello.version}: "
                f"upgrade the {older}.",
                fatal=True,
            )
        name = self.lobby.free_name(hello.name)
        peer.player = Player(
            name, peer.outlet, bot=hello.bot, all_boards=hello.boards == "all", local=peer.local
        )
        log.info("%s joined from %s", name, peer.address)
        peer.player.send(events.Welcome(limits.VERSION, self._venue.id, name))
        self.lobby.arrive(peer.player)

    def _ration(self, peer: Peer, message: requests.Request | Unknown, now: float) -> None:
        if isinstance(message, requests.Press | requests.SetSpeed):
            if not peer.inputs.spend(now):
                limit = f"The limit is {INPUTS_PER_SECOND} inputs a second."
                raise Refusal("too_fast", limit, fatal=True)
        elif not peer.requests.spend(now):
            raise Refusal("too_fast", f"The limit is {REQUESTS_PER_SECOND} requests a second.")

    def _dispatch(self, player: Player, message: requests.Request | Unknown, now: float) -> None:
        match message:
            case requests.Press() | requests.SetSpeed() | requests.Pause() | requests.Resume():
                if room := self.lobby.room_of(player):
                    room.play(player, message, now)
            case requests.Ping():
                player.send(events.Pong(message.stamp, now))
            case requests.Solo():
                self.lobby.play_solo(player, message, now)
            case requests.Join():
                self.lobby.join(player, message, now)
            case requests.Leave():
                self.lobby.leave(player, now)
            case requests.Ready():
                self._room(player).set_ready(player, message.ready)
            case requests.Configure():
                self._room(player).configure(player, message)
            case requests.FetchReplay():
                self._fetch(player, message)
            case requests.Hello():
                raise Refusal("not_allowed", "You have said hello already.")
            case Unknown():
                raise Refusal("unknown_type", "This server does not know that type of message.")
            case _:
                assert_never(message)

    def _room(self, player: Player) -> Room:
        if room := self.lobby.room_of(player):
            return room
        raise Refusal("no_room", "Join a room first.")

    def _fetch(self, player: Player, request: requests.FetchReplay) -> None:
        def deliver(chunk: Chunk | None) -> None:
            if chunk is None:
                player.send(events.Error("no_replay", "The server has no such replay."))
            else:
                player.send(
                    events.ReplayChunk(request.match, request.offset, chunk.size, chunk.data)
                )

        self._venue.archive.read(request.match, request.offset, deliver)

    def _close(self, peer: Peer, code: str, message: str, now: float) -> None:
        peer.outlet.send(encode(events.Error(code, message, fatal=True)))
        self.disconnect(peer, now)

    def _abandon(self, room: Room | None) -> None:
        log.exception("a bug in the server%s", " closed a room" if room else "")
        if room in self.lobby.rooms:
            for player in self.lobby.close(room):
                player.send(events.Error("room_closed", "A bug in the server closed the room."))
                self.lobby.leave(player, self._last_seen)
