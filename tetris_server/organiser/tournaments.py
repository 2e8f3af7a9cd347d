"""What the organiser does with tournaments. Each action is logged, or raises Refusal."""

from collections.abc import Mapping, Sequence
from typing import Final

from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key, quoted
from tetris_core.translation import Phrase, phrase
from tetris_server.organiser.rooms import changes_in
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.settings import RoomSettings
from tetris_server.session.hub import Hub
from tetris_server.tournament.record import NO_SHOW_SECONDS, TournamentRecord
from tetris_server.tournament.results import Format
from tetris_server.tournament.tournament import Tournament

_MADE: Final[dict[Format, Phrase]] = {
    "knockout": phrase("you_made_knockout", "You made a knockout tournament"),
    # Translators: A double-elimination tournament.
    "double": phrase("you_made_double", "You made a double tournament"),
    "round_robin": phrase("you_made_round_robin", "You made a round_robin tournament"),
    "swiss": phrase("you_made_swiss", "You made a swiss tournament"),
}


class TournamentActions:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def create(
        self,
        name: str,
        format: Format,
        change: requests.Configure,
        no_show_seconds: int = NO_SHOW_SECONDS,
    ) -> Tournament:
        settings = _for_pairs(RoomSettings.usual(seats=2), change)
        record = TournamentRecord(
            self._hub.lobby.free_name(name), format, settings, no_show_seconds
        )
        return self._done(self._hub.tournaments.create(record), _MADE[format])

    def configure(
        self,
        name: str,
        change: requests.Configure,
        *,
        format: Format | None = None,
        no_show_seconds: int | None = None,
        held: bool | None = None,
    ) -> None:
        """After the start, changes reach the sets that have yet to be seated."""
        tournament = self._hub.tournaments.named(name)
        record, settings = tournament.record, _for_pairs(tournament.settings, change)
        if tournament.has_started and format not in (None, record.format):
            message = phrase("format_fixed", "The format can be chosen only before the start.")
            raise Refusal(ErrorCode.NOT_ALLOWED, message)
        record.settings, record.format = settings, format or record.format
        record.no_show_seconds = no_show_seconds or record.no_show_seconds
        record.held = record.held if held is None else held
        tournament.save()
        own = {"format": format, "no_show_seconds": no_show_seconds, "held": held}
        self._done(tournament, changes_in(change, **own))

    def start_by_rating(self, name: str, ratings: Mapping[str, float]) -> None:
        """`ratings` is by a player's id. Those who have none come last, in a random order."""
        tournament = self._hub.tournaments.named(name)
        keys = self.entrant_ids(name)
        order = self._shuffled(tournament)
        order.sort(key=lambda number: (keys[number] not in ratings, -ratings.get(keys[number], 0)))
        self._start(
            tournament,
            order,
            phrase("you_seeded_by_rating", "You started the tournament, seeded by rating"),
        )

    def entrant_ids(self, name: str) -> list[str]:
        entrants = self._hub.tournaments.named(name).record.entrants
        return [self._hub.registry.recall(it.person, it.name).id for it in entrants]

    def start_at_random(self, name: str) -> None:
        tournament = self._hub.tournaments.named(name)
        self._start(
            tournament,
            self._shuffled(tournament),
            phrase("you_seeded_at_random", "You started the tournament, seeded at random"),
        )

    def start_in_order(self, name: str, seeds: Sequence[str]) -> None:
        """Entrants who are not named follow those who are, in the order in which they entered."""
        tournament = self._hub.tournaments.named(name)
        order = [_entrant(tournament, seed) for seed in seeds]
        if len(set(order)) < len(order):
            raise Refusal(
                ErrorCode.BAD_SETTING, phrase("seeded_twice", "An entrant is in the seeding twice.")
            )
        order += [number for number in range(tournament.entrant_count) if number not in order]
        self._start(
            tournament,
            order,
            phrase("you_seeded_by_hand", "You started the tournament, seeded by hand"),
        )

    def withdraw(self, name: str, player: str, now: float) -> None:
        tournament = self._hub.tournaments.named(name)
        tournament.withdraw(_entrant(tournament, player), now)
        self._done(tournament, phrase("you_withdrew", "You withdrew {name}", name=quoted(player)))

    def reinstate(self, name: str, player: str) -> None:
        tournament = self._hub.tournaments.named(name)
        tournament.reinstate(_entrant(tournament, player))
        self._done(
            tournament,
            phrase("you_reinstated", "You undid the withdrawal of {name}", name=quoted(player)),
        )

    def correct(self, name: str, key: str, wins: tuple[int, int] | None) -> None:
        """Set a set's score, or with None void its matches and have it played again."""
        tournament = self._hub.tournaments.named(name)
        tournament.correct(key, wins)
        if wins:
            score = f"{wins[0]}–{wins[1]}"
            done = phrase(
                "you_corrected_set", "You corrected to {wins} the set {key}", wins=score, key=key
            )
        else:
            done = phrase("you_replayed_set", "You called for a replay of the set {key}", key=key)
        self._done(tournament, done)

    def delete(self, name: str, now: float) -> None:
        tournament = self._hub.tournaments.named(name)
        self._hub.tournaments.delete(tournament, now)
        self._done(tournament, phrase("you_deleted_tournament", "You deleted the tournament"))

    def _shuffled(self, tournament: Tournament) -> list[int]:
        return sorted(range(tournament.entrant_count), key=lambda _: self._hub.random_bits(64))

    def _start(self, tournament: Tournament, order: Sequence[int], action: Phrase) -> None:
        tournament.start(order)
        self._done(tournament, action)

    def _done(self, tournament: Tournament, action: Phrase) -> Tournament:
        self._hub.audit.action(action, tournament.record.name)
        return tournament


def _for_pairs(settings: RoomSettings, change: requests.Configure) -> RoomSettings:
    if change.teams or change.seats not in (None, 2) or change.hold_start or change.auto_start:
        message = phrase(
            "tournament_sets_are_pairs",
            "A tournament's sets are between two players, and start by themselves.",
        )
        raise Refusal(ErrorCode.BAD_SETTING, message)
    return settings.changed(change)


def _entrant(tournament: Tournament, name: str) -> int:
    key = name_key(name)
    for number, entrant in enumerate(tournament.record.entrants):
        if name_key(entrant.name) == key:
            return number
    raise Refusal(
        ErrorCode.NO_PLAYER, phrase("no_such_entrant", "Nobody of that name has entered.")
    )
