"""The API's routes for tournaments."""

from typing import Annotated, Final, Literal

import msgspec
import trio
from msgspec import Meta

from tetris_server.organiser.tournament_report import DecidedSets, tournament_report
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.session.hub import Hub
from tetris_server.storage.result_store import ResultStore
from tetris_server.tournament.record import NO_SHOW_SECONDS, NoShowSeconds
from tetris_server.tournament.results import MAX_ENTRANTS, Format
from tetris_server.tournament.tournament import Tournament
from tetris_server.web.api.bodies import (
    DONE,
    AboutPlayer,
    Body,
    Name,
    SettingsBody,
    read_body,
    read_query,
)
from tetris_server.web.api.rooms import Wins
from tetris_server.web.messages import HttpError, Request, Response, json_response
from tetris_server.web.router import SEGMENT, Route

SETTLE_SECONDS: Final = 20
"""How long a request waits for a format to be worked out."""
_SETS_AT_ONCE: Final = 200


class NewTournament(SettingsBody, frozen=True, kw_only=True):
    name: Name
    format: Format = "knockout"
    no_show_seconds: NoShowSeconds = NO_SHOW_SECONDS


class TournamentChange(SettingsBody, frozen=True, kw_only=True):
    format: Format | None = None
    no_show_seconds: NoShowSeconds | None = None
    held: bool | None = None


class TournamentStart(Body, frozen=True):
    seeding: Literal["rating", "random"] | Annotated[list[Name], Meta(max_length=MAX_ENTRANTS)] = (
        "rating"
    )


class SetCorrection(Body, frozen=True):
    wins: tuple[Wins, Wins]


class SetFilter(Body, frozen=True):
    player: Name | None = None
    last: Annotated[int, Meta(ge=1)] | None = None


class TournamentsApi:
    def __init__(self, hub: Hub, results: ResultStore) -> None:
        self._results = results
        self._hub = hub
        self._actions = TournamentActions(hub)

    def routes(self) -> list[Route]:
        tournament = f"/api/tournaments/{SEGMENT}"
        return [
            Route("POST", "/api/tournaments", self._create),
            Route("GET", tournament, self._show),
            Route("PATCH", tournament, self._configure),
            Route("DELETE", tournament, self._delete),
            Route("POST", f"{tournament}/start", self._start),
            Route("POST", f"{tournament}/withdrawals", self._withdraw),
            Route("DELETE", f"{tournament}/withdrawals/{SEGMENT}", self._reinstate),
            Route("POST", f"{tournament}/sets/{SEGMENT}/score", self._correct),
            Route("POST", f"{tournament}/sets/{SEGMENT}/replay", self._replay_set),
        ]

    async def _create(self, request: Request) -> Response:
        body = read_body(request, NewTournament)
        tournament = self._actions.create(body.name, body.format, body.change, body.no_show_seconds)
        return json_response(tournament_report(tournament, trio.current_time()))

    async def _show(self, request: Request, name: str) -> Response:
        wanted = read_query(request, SetFilter)
        tournament = await self._settled(name)
        report = tournament_report(tournament, trio.current_time())
        decided = DecidedSets(tournament, wanted.player, wanted.last)
        # A round robin can have 32,640 sets, so ticks get their turn between the pieces.
        pieces = []
        for start in range(0, len(decided), _SETS_AT_ONCE):
            pieces.append(msgspec.json.encode(decided.rows(start, _SETS_AT_ONCE))[1:-1])
            await trio.lowlevel.checkpoint()
        report.sets = msgspec.Raw(b"[%b]" % b",".join(pieces))
        return json_response(report)

    async def _configure(self, request: Request, name: str) -> Response:
        body = read_body(request, TournamentChange)
        self._actions.configure(
            name, body.change, trio.current_time(),
            format=body.format, no_show_seconds=body.no_show_seconds, held=body.held,
        )  # fmt: skip
        return DONE

    async def _delete(self, request: Request, name: str) -> Response:
        self._actions.delete(name, trio.current_time())
        return DONE

    async def _start(self, request: Request, name: str) -> Response:
        seeding = read_body(request, TournamentStart).seeding
        if seeding == "rating":
            record = self._hub.tournaments.named(name).record
            names = [entrant.name for entrant in record.entrants]
            ratings = await self._results.ratings(record.settings.rules, names)
            self._actions.start_by_rating(name, ratings)
        elif seeding == "random":
            self._actions.start_at_random(name)
        else:
            self._actions.start_in_order(name, seeding)
        return DONE

    async def _withdraw(self, request: Request, name: str) -> Response:
        self._actions.withdraw(name, read_body(request, AboutPlayer).player, trio.current_time())
        return DONE

    async def _reinstate(self, request: Request, name: str, player: str) -> Response:
        self._actions.reinstate(name, player)
        return DONE

    async def _correct(self, request: Request, name: str, key: str) -> Response:
        wins = read_body(request, SetCorrection).wins
        await self._settled(name)
        self._actions.correct(name, key, wins)
        return DONE

    async def _replay_set(self, request: Request, name: str, key: str) -> Response:
        await self._settled(name)
        self._actions.correct(name, key, None)
        return DONE

    async def _settled(self, name: str) -> Tournament:
        """Once its progress follows from its whole log, so that nothing stale is shown or used."""
        with trio.move_on_after(SETTLE_SECONDS):
            while True:
                if (tournament := self._hub.tournaments.named(name)).settled:
                    return tournament
                await trio.sleep(0.01)
        sentence = "The tournament is still being worked out. Try again in a moment."
        raise HttpError(503, sentence, {"Retry-After": "2"})
