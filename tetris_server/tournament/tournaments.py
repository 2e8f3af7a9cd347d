"""Every tournament on the server."""

from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import datetime
from typing import Final

from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.match.voidings import Voidings
from tetris_server.players.documents import Documents
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.lobby import Lobby
from tetris_server.tournament.forgetting import forget
from tetris_server.tournament.qualifiers import Qualifiers, set_qualifier
from tetris_server.tournament.record import TournamentRecord, stored_records
from tetris_server.tournament.runner import Background
from tetris_server.tournament.tournament import Tournament, TournamentContext
from tetris_server.tournament.tries import Tries

MAX_TOURNAMENTS: Final = 50
"""Finished ones count until they are deleted. Their matches stay in the results after that."""


class Tournaments:
    def __init__(
        self,
        lobby: Lobby,
        documents: Documents,
        background: Background,
        voidings: Voidings,
        today: Callable[[], datetime],
        is_banned: Callable[[Person], bool],
    ) -> None:
        self.qualifiers = Qualifiers(lobby, is_banned)
        self.on_settled: list[Callable[[Tournament], None]] = []
        """Each is called whenever a tournament's progress has been worked out."""
        self._context = TournamentContext(
            lobby, documents, background, voidings, today, self._settled, self.qualifiers.follow
        )
        self._by_key: dict[str, Tournament] = {}
        for record in stored_records(documents):
            self._open(record)
        self.qualifiers.link(self)

    def __iter__(self) -> Iterator[Tournament]:
        return iter(list(self._by_key.values()))

    @property
    def sprints(self) -> list[Tournament]:
        return [it for it in self if it.record.format == "sprint"]

    def named(self, name: str) -> Tournament:
        if tournament := self._by_key.get(name_key(name)):
            return tournament
        raise Refusal(
            ErrorCode.NO_ROOM, phrase("no_such_tournament", "There is no tournament of that name.")
        )

    def create(self, record: TournamentRecord) -> Tournament:
        if len(self._by_key) >= MAX_TOURNAMENTS:
            message = phrase(
                "too_many_tournaments",
                "A server keeps {limit} tournaments: delete an old one first.",
                limit=MAX_TOURNAMENTS,
            )
            raise Refusal(ErrorCode.NOT_ALLOWED, message)
        tournament = self._open(record)
        tournament.save()
        self.qualifiers.link(self)
        self.qualifiers.follow(tournament)
        return tournament

    def tries_for(self, player: Player, request: requests.Solo | requests.Ready) -> Tries | None:
        """The tries of the sprint that this request is for. The one they are at comes first."""
        sprints = [it.tries for it in self if it.tries.takes(player, request)]
        return max(sprints, key=lambda it: it.is_here(player), default=None)

    def set_voided(self, matches: Mapping[str, bool], now: float) -> None:
        for sprint in self.sprints:
            if amendment := sprint.history.voiding(matches):
                sprint.scorekeeper.amend(amendment, now)

    def delete(self, tournament: Tournament, now: float) -> None:
        why = events.Error.of(
            ErrorCode.ROOM_CLOSED, phrase("tournament_ended", "The organiser ended the tournament.")
        )
        set_qualifier(tournament, None)
        tournament.delete(why, now)
        del self._by_key[name_key(tournament.record.name)]
        self.qualifiers.link(self)

    def relabel(self, person: Person) -> None:
        for tournament in self:
            if tournament.entrants.numbers_of(person):
                tournament.entrants.relabel()
                tournament.save()
                self.qualifiers.follow(tournament)

    def forget(self, ids: Collection[str], mentions: Mentions) -> Iterator[None]:
        """Each step does one tournament."""
        for tournament in self:
            if self._by_key.get(name_key(tournament.record.name)) is tournament:
                forget(tournament, ids, mentions)
                self._by_key = {name_key(it.record.name): it for it in self}
            yield

    def withdraw_everywhere(self, person: Person, now: float, *, by_ban: bool = False) -> None:
        for tournament in self:
            entrant = tournament.entrants.number_of(person)
            if entrant is not None and tournament.record.state != "finished":
                tournament.withdraw(entrant, now, by_ban=by_ban)
            elif entrant is not None:
                self.qualifiers.follow(tournament)

    def _settled(self, tournament: Tournament) -> None:
        self.qualifiers.follow(tournament)
        for listener in self.on_settled:
            listener(tournament)

    def _open(self, record: TournamentRecord) -> Tournament:
        tournament = Tournament(record, self._context)
        self._by_key[name_key(record.name)] = tournament
        return tournament
