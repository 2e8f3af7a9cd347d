"""The API's work on a tournament that has to wait: for the ratings, the format or the ticks."""

from typing import Final

import msgspec
import trio

from tetris_core.translation import phrase
from tetris_server.organiser.tournament_report import DecidedSets, tournament_report
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.session.hub import Hub
from tetris_server.storage.result_store import ResultStore
from tetris_server.tournament.tournament import Tournament
from tetris_server.web.api.bodies import SetFilter, TournamentStart
from tetris_server.web.messages import HttpError

SETTLE_SECONDS: Final = 20
"""How long a request waits for a format to be worked out."""
_SETS_AT_ONCE: Final = 200


class SlowTournamentActions:
    def __init__(self, hub: Hub, actions: TournamentActions, results: ResultStore) -> None:
        self._hub = hub
        self._actions = actions
        self._results = results

    async def report(self, wanted: SetFilter, name: str) -> object:
        tournament = await self._settled(name)
        report = tournament_report(tournament, trio.current_time())
        decided = DecidedSets(tournament, wanted.player, wanted.last)
        # A round robin can have 32,640 sets, so ticks get their turn between the pieces.
        pieces = []
        for start in range(0, len(decided), _SETS_AT_ONCE):
            pieces.append(msgspec.json.encode(decided.rows(start, _SETS_AT_ONCE))[1:-1])
            await trio.lowlevel.checkpoint()
        report.sets = msgspec.Raw(b"[%b]" % b",".join(pieces))
        return report

    async def start(self, body: TournamentStart, name: str) -> None:
        if body.seeding == "rating":
            record = self._hub.tournaments.named(name).record
            players = self._actions.entrant_ids(name)
            ratings = await self._results.ratings(record.settings.rules, players)
            self._actions.start_by_rating(name, ratings)
        elif body.seeding == "random":
            self._actions.start_at_random(name)
        else:
            self._actions.start_in_order(name, body.seeding)

    async def correct(self, name: str, key: str, wins: tuple[int, int] | None) -> None:
        await self._settled(name)
        self._actions.correct(name, key, wins)

    async def _settled(self, name: str) -> Tournament:
        """The tournament, once its progress follows from its whole log and so is not stale."""
        with trio.move_on_after(SETTLE_SECONDS):
            while True:
                if (tournament := self._hub.tournaments.named(name)).settled:
                    return tournament
                await trio.sleep(0.01)
        unsettled = phrase(
            "tournament_unsettled",
            "The tournament is still being worked out. Try again in a moment.",
        )
        raise HttpError(503, unsettled, {"Retry-After": "2"})
