"""Where each request of a player who has been welcomed goes."""

from typing import Final, assert_never

from tetris_core.engine.modes import MODES
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import Unknown
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_server.match.archive import Chunk
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.chat import chat_line
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.room import Room
from tetris_server.session.context import ServerContext

MAX_LOOKUPS: Final = 500
MAX_LOOKUPS_EACH: Final = 4
"""Rankings and pieces of replays that may be waiting for the disk: in all, and for one player."""
MAX_UNSTORED: Final = 1000
"""With this many results waiting for the disk, nobody gets a new game or room."""


class Dispatcher:
    def __init__(self, context: ServerContext, lobby: Lobby) -> None:
        self._context = context
        self._lobby = lobby
        self._lookups = 0

    def serve(self, player: Player, message: requests.Request | Unknown, now: float) -> None:
        if isinstance(message, requests.Play):
            place = self._lobby.room_of(player)
            if place and place.live and message.match in (None, place.live.id):
                place.play(player, message, now)
            return
        if isinstance(message, requests.HostCommand):
            self._handle_host_command(player, message, now)
            return
        match message:
            case requests.Ping():
                player.send(events.Pong(message.stamp, now))
            case requests.Solo():
                self._check_disk()
                if not player.solo_starts.spend(now):
                    raise Refusal(ErrorCode.TOO_FAST, "The limit is 30 new games in 10 seconds.")
                self._lobby.play_solo(player, message, now)
            case requests.Join():
                self._check_disk()
                self._lobby.join(player, message, now)
            case requests.Browse():
                player.browsing = requests.Browse(message.search[:MAX_NAME_LENGTH], message.offset)
                self._lobby.send_lobby(player)
            case requests.Leave():
                self._lobby.leave(player, now)
            case requests.Ready():
                if room := self._room(player):
                    room.set_ready(player, message.ready)
            case requests.Say():
                if room := self._room(player):
                    room.say(player, message.text, now)
                else:
                    player.send(chat_line(player, message.text, now))
            case requests.FetchReplay():
                self._fetch_replay(player, message)
            case requests.FetchRankings():
                self._fetch_rankings(player, message)
            case requests.Share():
                if not (self._context.share and player.local):
                    raise Refusal(
                        ErrorCode.NOT_ALLOWED, "Only its own player can open an embedded server."
                    )
                player.send(self._context.share())
            case requests.Hello() | requests.Identify():
                raise Refusal(ErrorCode.NOT_ALLOWED, "You have said hello already.")
            case Unknown():
                raise Refusal(
                    ErrorCode.UNKNOWN_TYPE, "This server does not know that type of message."
                )
            case _:
                assert_never(message)

    def _handle_host_command(
        self, player: Player, command: requests.HostCommand, now: float
    ) -> None:
        room = self._room(player)
        if not room or not room.members.is_host(player):
            raise Refusal(ErrorCode.NOT_HOST, "Only a room's host can do that.")
        match command:
            case requests.Configure():
                before = room.features
                room.configure(command)
                player.understands |= room.features - before
                self._lobby.put_out_outdated(room, now)
            case requests.Assign():
                room.assign(command)
            case requests.Begin():
                room.begin(player, now)
            case requests.Remove():
                why = events.Error(ErrorCode.REMOVED, "The host removed you from the room.")
                self._lobby.put_out(room, room.ban(player, command.player), why, now)
            case _:
                assert_never(command)

    def _room(self, player: Player) -> Room | None:
        """None for a player in a solo game."""
        if place := self._lobby.room_of(player):
            return place if isinstance(place, Room) else None
        raise Refusal(ErrorCode.NO_ROOM, "Join a room first.")

    def _check_disk(self) -> None:
        if self._context.matches.archive.unstored >= MAX_UNSTORED:
            raise Refusal(ErrorCode.BUSY, "The server's disk is behind: try again in a moment.")

    def _begin_lookup(self, player: Player) -> None:
        if player.lookups >= MAX_LOOKUPS_EACH or self._lookups >= MAX_LOOKUPS:
            raise Refusal(
                ErrorCode.BUSY, "The server is still looking things up: try again in a moment."
            )
        player.lookups += 1
        self._lookups += 1

    def _end_lookup(self, player: Player, answer: events.Event) -> None:
        player.lookups -= 1
        self._lookups -= 1
        player.send(answer)

    def _fetch_replay(self, player: Player, request: requests.FetchReplay) -> None:
        def deliver(chunk: Chunk | None) -> None:
            self._end_lookup(
                player,
                events.ReplayChunk(request.match, request.offset, chunk.size, chunk.data)
                if chunk
                else events.Error(ErrorCode.NO_REPLAY, "The server has no such replay."),
            )

        self._begin_lookup(player)
        self._context.matches.archive.read(request.match, request.offset, deliver)

    def _fetch_rankings(self, player: Player, query: requests.FetchRankings) -> None:
        if query.mode not in MODES:
            raise Refusal(ErrorCode.BAD_SETTING, f"Leaderboards are for {', '.join(MODES)}.")

        def deliver(found: tuple[events.RankingEntry, ...] | None) -> None:
            failure = events.Error(ErrorCode.NO_RANKINGS, "The server cannot read its rankings.")
            self._end_lookup(player, failure if found is None else events.Rankings(query, found))

        self._begin_lookup(player)
        self._context.matches.archive.rankings(query, deliver)
