"""Answering requests for rankings and replays, which have to wait for the disk."""

from typing import Final

from tetris_core.engine.modes import MODES
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.match.archive import NO_RANKINGS, NO_SUCH_REPLAY, Chunk
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.session.context import ServerContext

MAX_LOOKUPS: Final = 500
MAX_LOOKUPS_EACH: Final = 4
"""Rankings and pieces of replays that may be waiting for the disk: in all, and for one player."""
LOOKUPS_BEHIND: Final = phrase(
    "lookups_behind", "The server is still looking things up: try again in a moment."
)


class Lookups:
    def __init__(self, context: ServerContext) -> None:
        self._context = context
        self._waiting = 0

    def fetch_replay(self, player: Player, request: requests.FetchReplay) -> None:
        def deliver(found: Chunk | Refusal | None) -> None:
            found = found or Refusal(ErrorCode.NO_REPLAY, NO_SUCH_REPLAY)
            self._end(
                player,
                events.ReplayChunk(request.match, request.offset, found.size, found.data)
                if isinstance(found, Chunk)
                else events.Error.of(found.code, found.phrase),
            )

        self._begin(player)
        self._context.replays.read(request.match, request.offset, deliver)

    def fetch_rankings(self, player: Player, query: requests.FetchRankings) -> None:
        if query.mode not in MODES:
            raise Refusal(
                ErrorCode.BAD_SETTING,
                phrase(
                    "no_such_leaderboard", "Leaderboards are for {modes}.", modes=", ".join(MODES)
                ),
            )

        def deliver(found: tuple[events.RankingEntry, ...] | None) -> None:
            failure = events.Error.of(ErrorCode.NO_RANKINGS, NO_RANKINGS)
            self._end(player, failure if found is None else self._rankings(query, found))

        self._begin(player)
        matches = self._context.matches
        asker = player.person.ids if player.owns_name else ()  # Anyone can take a guest's name.
        matches.archive.rankings(query, matches.registry.id_shown_as(query.name), asker, deliver)

    def _rankings(
        self, query: requests.FetchRankings, entries: tuple[events.RankingEntry, ...]
    ) -> events.Rankings:
        registry = self._context.matches.registry
        names = dict.fromkeys(name for it in entries for name in (it.name, it.rival) if name)
        persons = filter(None, (registry.get(registry.id_shown_as(name)) for name in names))
        return events.Rankings(query, entries, {it.name: it.badge for it in persons if it.badge})

    def _begin(self, player: Player) -> None:
        if player.lookups >= MAX_LOOKUPS_EACH or self._waiting >= MAX_LOOKUPS:
            raise Refusal(ErrorCode.BUSY, LOOKUPS_BEHIND)
        player.lookups += 1
        self._waiting += 1

    def _end(self, player: Player, answer: events.Event) -> None:
        player.lookups -= 1
        self._waiting -= 1
        player.send(answer)
