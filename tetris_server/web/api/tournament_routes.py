"""The API's addresses for tournaments, and what their requests hold. docs/api.md describes them."""

from typing import Annotated, Literal

from msgspec import Meta, field
from trio import current_time as now

from tetris_server.organiser import tournament_terms as choices
from tetris_server.organiser.tournament_losses import deletion_losses
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.session.hub import Hub
from tetris_server.storage.result_store import ResultStore
from tetris_server.tournament.record import NoShowSeconds
from tetris_server.tournament.results import MAX_ENTRANTS, Format
from tetris_server.web.api.api import Api
from tetris_server.web.api.bodies import AboutPlayer, Body, Name, SettingsBody, Wins, check_first
from tetris_server.web.api.slow_tournaments import SlowTournamentActions
from tetris_server.web.router import Route


class TermsBody(SettingsBody, frozen=True, kw_only=True):
    format: Format | None = None
    no_show_seconds: NoShowSeconds | None = None
    held: bool | None = None
    minutes: choices.Minutes | None = None
    rounds: choices.Rounds | None = None
    groups: choices.Groups | None = None
    third_place: bool | None = None
    single_final: bool | None = None
    final_first_to: choices.FirstTo | None = None
    long_rounds: choices.LongRounds | None = None
    late_entry: bool | None = None
    rows: choices.Rows | None = None
    qualifier: Annotated[str, Meta(max_length=200)] | None = None
    top: choices.EntrantCount | None = None

    @property
    def terms(self) -> choices.Terms:
        return choices.Terms(*(getattr(self, name) for name in choices.Terms.__struct_fields__))


class NewTournament(TermsBody, frozen=True, kw_only=True):
    name: Name

    def __post_init__(self) -> None:
        super().__post_init__()
        check_first(self)


class PlannedTournament(TermsBody, frozen=True, kw_only=True):
    entrants: choices.EntrantCount


class Start(Body, frozen=True):
    seeding: (
        Literal["rating", "random", "qualifier"]
        | Annotated[list[Name], Meta(max_length=MAX_ENTRANTS)]
        | None
    ) = None


class NewEntrants(Body, frozen=True):
    player: Name | None = None
    group: Annotated[str, Meta(max_length=200)] | None = field(default=None, name="class")

    def __post_init__(self) -> None:
        if (self.player is None) == (self.group is None):
            raise ValueError("give either a player or a class")


class SetCorrection(Body, frozen=True):
    wins: tuple[Wins, Wins]


class ReportQuery(Body, frozen=True):
    player: Name | None = None
    last: Annotated[int, Meta(ge=1)] | None = None
    entrants: choices.EntrantCount | None = None


def tournament_routes(api: Api, hub: Hub, results: ResultStore) -> list[Route]:
    route, reading, actions = api.route, api.reading, TournamentActions(hub)
    slowly, one = SlowTournamentActions(hub, actions, results), "/api/tournaments/{name}"

    async def create(body: NewTournament) -> object:
        return await slowly.report(
            actions.create(body.name, await body.change(), body.terms).record.name
        )

    async def estimate(body: PlannedTournament) -> object:
        record = actions.plan(await body.change(), body.terms)
        return {"estimate": await slowly.estimate(record, body.entrants)}

    async def configure(body: TermsBody, name: str) -> None:
        actions.configure(name, await body.change(), body.terms)

    return [
        reading("POST /api/tournaments", NewTournament, create),
        reading("POST /api/estimates", PlannedTournament, estimate),
        reading(f"GET {one}", ReportQuery,
                lambda it, name: slowly.report(name, it.player, it.last, it.entrants)),
        reading(f"PATCH {one}", TermsBody, configure),
        route(f"DELETE {one}", lambda name: actions.delete(name, now()),
              lambda name: deletion_losses(hub.tournaments.named(name))),
        reading(f"POST {one}/start", Start, lambda it, name: slowly.start(name, it.seeding)),
        reading(f"POST {one}/entrants", NewEntrants,
                lambda it, name: slowly.enter(name, it.player, it.group)),
        route(f"DELETE {one}/absentees", lambda name: {"names": actions.remove_absent(name)}),
        reading(f"POST {one}/withdrawals", AboutPlayer,
                lambda it, name: actions.withdraw(name, it.player, now()),
                lambda it, name: slowly.preview(name, actions.withdrawal, it.player)),
        route(f"DELETE {one}/withdrawals/{{player}}",
              slowly.reinstate,
              lambda name, player: slowly.preview(name, actions.reinstatement, player)),
        reading(f"POST {one}/sets/{{key}}/score", SetCorrection,
                lambda it, name, key: slowly.correct(name, key, it.wins),
                lambda it, name, key: slowly.preview(name, actions.ruling, key, it.wins)),
        route(f"POST {one}/sets/{{key}}/replay",
              lambda name, key: slowly.correct(name, key, None),
              lambda name, key: slowly.preview(name, actions.ruling, key, None)),
        route(f"DELETE {one}/sets/{{key}}/correction", slowly.undo_correction,
              lambda name, key: slowly.preview(name, actions.unruling, key, restored=key)),
    ]  # fmt: skip
