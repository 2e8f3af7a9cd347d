"""The API's work on a tournament that has to wait: for the ratings, the format or the ticks."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final, TypeVarTuple

import msgspec
import trio

from tetris_core.translation import Phrase, phrase
from tetris_server.organiser.tournament_losses import losses
from tetris_server.organiser.tournament_report import DecidedSets, tournament_report
from tetris_server.organiser.tournament_stages import stage_losses
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.players.refusal import Refusal
from tetris_server.session.hub import Hub
from tetris_server.storage.result_store import ResultStore
from tetris_server.tournament.amendments import Amendment
from tetris_server.tournament.estimate import MOST_DUELS, Estimate, estimate
from tetris_server.tournament.record import TournamentRecord
from tetris_server.tournament.results import Progress
from tetris_server.tournament.tournament import Tournament
from tetris_server.web.api.little_by_little import little_by_little
from tetris_server.web.messages import HttpError

SETTLE_SECONDS: Final = 20
"""How long a request waits for a format to be worked out."""
_SETS_AT_ONCE: Final = 200
_DUELS_SECONDS: Final = 2

_Arguments = TypeVarTuple("_Arguments")


class SlowTournamentActions:
    def __init__(self, hub: Hub, actions: TournamentActions, results: ResultStore) -> None:
        self._hub = hub
        self._actions = actions
        self._results = results

    async def report(
        self,
        name: str,
        player: str | None = None,
        last: int | None = None,
        entrants: int | None = None,
    ) -> object:
        tournament = await self._settled(name)
        report = tournament_report(tournament, trio.current_time())
        decided = DecidedSets(tournament, player, last)
        if not tournament.has_started:
            report.estimate = await self.estimate(tournament.record, entrants)
        # A round robin can have 32,640 sets, so ticks get their turn between the pieces.
        pieces = []
        for start in range(0, len(decided), _SETS_AT_ONCE):
            pieces.append(msgspec.json.encode(decided.rows(start, _SETS_AT_ONCE))[1:-1])
            await trio.lowlevel.checkpoint()
        report.sets = msgspec.Raw(b"[%b]" % b",".join(pieces))
        return report

    async def estimate(self, record: TournamentRecord, entrants: int | None) -> Estimate | None:
        """For the entrants that it has or is waiting for, unless a number is given."""
        awaited = 0 if record.cut else record.top or 0
        settings, count = record.settings, entrants or len(record.entrants) + awaited
        bots = any(entrant.bot for entrant in record.entrants)
        duels: Sequence[float] = ()
        # A tournament can be run while the database cannot be read.
        with suppress(Refusal), trio.move_on_after(_DUELS_SECONDS):
            duels = await self._results.duel_lengths(
                settings.rules, settings.mode, bots, MOST_DUELS
            )
        return estimate(record, count, duels, self._hub.lobby.timings)

    async def start(self, name: str, seeding: str | Sequence[str] | None) -> None:
        record = (await self._settled(name)).record
        if seeding == "qualifier" or (seeding is None and record.qualifier):
            self._actions.start_as_qualified(name)
        elif seeding == "rating" or seeding is None:
            players = self._actions.entrant_ids(name)
            ratings = await self._results.ratings(record.settings.rules, players)
            self._actions.start_by_rating(name, ratings)
        elif seeding == "random":
            self._actions.start_at_random(name)
        else:
            self._actions.start_in_order(name, seeding)

    async def correct(self, name: str, key: str, wins: tuple[int, int] | None) -> None:
        await self._settled(name)
        self._actions.correct(name, key, wins, trio.current_time())
        await self._worked_through(name)

    async def undo_correction(self, name: str, key: str) -> None:
        await self._settled(name)
        self._actions.undo_correction(name, key, trio.current_time())
        await self._worked_through(name)

    async def reinstate(self, name: str, player: str) -> None:
        await self._settled(name)
        self._actions.reinstate(name, player, trio.current_time())
        await self._worked_through(name)

    async def enter(self, name: str, player: str | None, group: str | None) -> object:
        """A class is entered as far as there is room. The answer has who was, and who was not."""
        if player is not None:
            await self._settled(name, for_entry=True)
            return {
                "entered": [self._actions.enter(name, player, trio.current_time())],
                "left_out": [],
            }
        entered, left_out = [], []
        for pupil in await little_by_little(self._actions.yet_to_enter(name, group or "")):
            await trio.lowlevel.checkpoint()
            await self._settled(name, for_entry=True)
            try:
                entered.append(self._actions.enter(name, pupil, trio.current_time()))
            except Refusal:
                left_out.append(pupil)
        return {"entered": entered, "left_out": left_out}

    async def preview(
        self,
        name: str,
        make: Callable[[Tournament, *_Arguments], Amendment | None],
        *arguments: *_Arguments,
        restored: str | None = None,
    ) -> list[Phrase]:
        tournament = await self._settled(name)
        if not (amendment := make(tournament, *arguments)):
            return []
        answer, answered = trio.open_memory_channel[Progress | None](1)
        tournament.scorekeeper.try_out(
            amendment, lambda progress, now: answer.send_nowait(progress)
        )
        if not (after := await answered.receive()):
            why = phrase("preview_failed", "The server cannot work out what that would do.")
            raise HttpError(503, why)
        of_stages = stage_losses(tournament, after, self._hub.tournaments.qualifiers)
        return [*of_stages, *losses(tournament, after, restored)]

    async def _worked_through(self, name: str) -> None:
        """The answer should come after the voidings that follow, but the change stands anyway."""
        with suppress(HttpError, Refusal):
            await self._settled(name)

    async def _settled(self, name: str, *, for_entry: bool = False) -> Tournament:
        """The tournament, once its progress has all that happened before this call.

        Later results are not waited for, since in a large arena there is always another.
        """
        changes = self._hub.tournaments.named(name).scorekeeper.runner.changes
        with trio.move_on_after(SETTLE_SECONDS):
            while True:
                tournament = self._hub.tournaments.named(name)
                qualifier = None if tournament.has_started else tournament.qualifier
                is_ready = tournament.settled or (
                    tournament.can_place_entrant
                    if for_entry
                    else tournament.scorekeeper.runner.has_answered(changes)
                )
                if is_ready and (not qualifier or qualifier.settled):
                    return tournament
                await trio.sleep(0.01)
        unsettled = phrase(
            "tournament_unsettled",
            "The tournament is still being worked out. Try again in a moment.",
        )
        raise HttpError(503, unsettled, {"Retry-After": "2"})
