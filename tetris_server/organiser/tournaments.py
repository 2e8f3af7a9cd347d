"""What the organiser does with tournaments. Each action is logged, or raises Refusal."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Final

from msgspec.structs import replace

from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key, quoted
from tetris_core.translation import Phrase, phrase
from tetris_server.organiser.changes import changes_in
from tetris_server.organiser.finding import person_named
from tetris_server.organiser.rooms import check_tournament_mode
from tetris_server.organiser.tournament_stages import waiting_for
from tetris_server.organiser.tournament_terms import Terms, check_new_rounds, check_size
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.settings import RoomSettings, given_in
from tetris_server.session.hub import Hub
from tetris_server.tournament.amendments import Amendment
from tetris_server.tournament.arrivals import call_in
from tetris_server.tournament.log import Withdrawal
from tetris_server.tournament.record import Entrant, TournamentRecord
from tetris_server.tournament.results import Format
from tetris_server.tournament.tournament import Tournament

_MADE: Final[dict[Format, Phrase]] = {
    "knockout": phrase("you_made_knockout", "You made a knockout tournament"),
    "double": phrase("you_made_double", "You made a double-elimination tournament"),
    "round_robin": phrase("you_made_round_robin", "You made a round robin"),
    "swiss": phrase("you_made_swiss", "You made a Swiss tournament"),
    "arena": phrase("you_made_arena", "You made an arena"),
    "sprint": phrase("you_made_sprint", "You made a timed sprint"),
}


class TournamentActions:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def create(self, name: str, change: requests.Configure, terms: Terms) -> Tournament:
        record = self.plan(change, terms)
        record.name, record.id = self._hub.lobby.free_name(name), self._hub.registry.new_id()
        return self._done(self._hub.tournaments.create(record), _MADE[record.format])

    def plan(self, change: requests.Configure, terms: Terms) -> TournamentRecord:
        """The record of a tournament that has yet to be made."""
        usual, qualifier = RoomSettings.usual(seats=2), self._qualifier_in(terms, None)
        if qualifier:  # An open stage would show anyone the players of a locked qualifier.
            usual = replace(usual, password=qualifier.settings.password)
        record = TournamentRecord("", "knockout", _for_pairs(usual, change))
        terms.apply_to(record, qualifier.record.id if qualifier else None)
        return record

    def configure(self, name: str, change: requests.Configure, terms: Terms) -> None:
        """After the start, changes reach the sets that have yet to be seated."""
        tournament = self._hub.tournaments.named(name)
        record, settings = tournament.record, _for_pairs(tournament.settings, change)
        is_timing = record.format == "sprint" and tournament.has_started
        if is_timing and not settings.is_same_game(record.settings):
            why = phrase(
                "sprint_rules_fixed", "A sprint's rules cannot change once it has started."
            )
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        if record.format == "swiss" and tournament.has_started and terms.rounds is not None:
            slots = tournament.progress.bracket if tournament.progress else ()
            check_new_rounds(record, terms.rounds, slots[-1].round if slots else 0)
        before, qualifier = record.qualifier, self._qualifier_in(terms, tournament)
        kept = before if terms.qualifier is None else None
        terms.apply_to(record, qualifier.record.id if qualifier else kept)
        record.settings = settings
        if record.qualifier != before:
            record.cut, record.declined = None, []
            for entrant in (*record.entrants, *record.barred):
                entrant.qualified = False
            if record.qualifier:
                tournament.replace_entrants([it for it in record.entrants if it.invited])
            self._hub.tournaments.qualifiers.link(self._hub.tournaments)
        record.active = self._hub.today()
        record.held_by_itself &= record.held
        tournament.save()
        if tournament.has_started:
            tournament.scorekeeper.runner.note_amendment()
        else:
            tournament.note_new_entries()
        for action in changes_in(given_in(change) | terms.given):
            self._done(tournament, action)

    def enter(self, name: str, player: str, now: float) -> str:
        """Enter any known player, here or not. The caller waits for `can_place_entrant`."""
        hub, person = self._hub, person_named(self._hub.registry, player)
        tournament, here = hub.tournaments.named(name), hub.sessions.of(person)
        if tournament.entrants.numbers_of(person):
            return person.name
        if hub.moderation.is_banned(person) or (here and here.role != "player"):
            why = phrase("cannot_enter", "{name} is banned, or is not a player.", name=person.name)
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        if why_not := tournament.entries.obstacle(by_organiser=True):
            raise Refusal(ErrorCode.NOT_ALLOWED, why_not)
        record = tournament.record
        if not tournament.has_started and any(it in person.ids for it in record.declined):
            # They had qualified and been withdrawn, so this may give them their seed back.
            record.declined = [it for it in record.declined if it not in person.ids]
            tournament.save()
            tournament.note_new_entries()
        if not tournament.entrants.numbers_of(person):
            is_bot = bool(here and here.bot)
            tournament.enter(Entrant(person.id, person.name, is_bot, invited=True), now)
        if here:
            call_in(tournament, here, now)
        self._done(
            tournament, phrase("you_entered", "You entered {name}", name=quoted(person.name))
        )
        return person.name

    def yet_to_enter(self, name: str, group: str) -> Iterator[str | None]:
        """The names of a class's pupils who have not entered. Each None lets a tick run."""
        registry, entrants = self._hub.registry, self._hub.tournaments.named(name).entrants
        pupils = []
        for person in registry:
            if person.listed and name_key(person.listed.group) == name_key(group):
                pupils.append((person.listed.place, registry.whole(person)))
            yield None
        if not pupils:
            raise Refusal(
                ErrorCode.NO_PLAYER, phrase("no_such_class", "No class list has that name.")
            )
        in_order = dict.fromkeys(it for _, it in sorted(pupils, key=itemgetter(0)))
        yield from (pupil.name for pupil in in_order if not entrants.numbers_of(pupil))

    def remove_absent(self, name: str) -> list[str]:
        """Before the start, take out everyone who is not on the server. Returns their names."""
        tournament = self._hub.tournaments.named(name)
        _check_open(tournament)
        names = self._hub.tournaments.qualifiers.pass_over_absent(tournament)
        names += tournament.entrants.remove_absent()
        tournament.save()
        tournament.note_new_entries()
        self._done(tournament, phrase("you_removed_absent", "You took out those who had not come"))
        return list(dict.fromkeys(names))

    def start_by_rating(self, name: str, ratings: Mapping[str, float]) -> None:
        """`ratings` is by a player's id. Those who have none come last, in a random order."""
        tournament = self._hub.tournaments.named(name)
        keys = self.entrant_ids(name)
        order = self._shuffled(tournament)
        order.sort(key=lambda number: (keys[number] not in ratings, -ratings.get(keys[number], 0)))
        done = phrase("you_seeded_by_rating", "You started the tournament, seeded by rating")
        self._start(tournament, order, done)

    def entrant_ids(self, name: str) -> list[str]:
        entrants = self._hub.tournaments.named(name).record.entrants
        return [self._hub.registry.recall(it.person, it.name).id for it in entrants]

    def start_at_random(self, name: str) -> None:
        tournament = self._hub.tournaments.named(name)
        done = phrase("you_seeded_at_random", "You started the tournament, seeded at random")
        self._start(tournament, self._shuffled(tournament), done)

    def start_as_qualified(self, name: str) -> None:
        tournament = self._hub.tournaments.named(name)
        if not tournament.record.qualifier:
            why = phrase("no_qualifier", "That tournament has no qualifier to take its seeds from.")
            raise Refusal(ErrorCode.BAD_SETTING, why)
        done = phrase(
            "you_seeded_by_qualifier", "You started the tournament, seeded by its qualifier"
        )
        self._start(tournament, range(tournament.entrant_count), done)

    def start_in_order(self, name: str, seeds: Sequence[str]) -> None:
        """Entrants who are not named follow those who are, in the order in which they entered."""
        tournament = self._hub.tournaments.named(name)
        _check_qualifier(tournament)
        order = [_entrant(tournament, seed) for seed in seeds]
        if len(set(order)) < len(order):
            raise Refusal(
                ErrorCode.BAD_SETTING, phrase("seeded_twice", "An entrant is in the seeding twice.")
            )
        order += [number for number in range(tournament.entrant_count) if number not in order]
        done = phrase("you_seeded_by_hand", "You started the tournament, seeded by hand")
        self._start(tournament, order, done)

    def withdraw(self, name: str, player: str, now: float) -> None:
        tournament = self._hub.tournaments.named(name)
        tournament.withdraw(_entrant(tournament, player), now)
        self._done(tournament, phrase("you_withdrew", "You withdrew {name}", name=quoted(player)))

    def reinstate(self, name: str, player: str, now: float) -> None:
        tournament = self._hub.tournaments.named(name)
        tournament.scorekeeper.amend(self.reinstatement(tournament, player), now)
        done = phrase("you_reinstated", "You undid the withdrawal of {name}", name=quoted(player))
        self._done(tournament, done)

    def correct(self, name: str, key: str, wins: tuple[int, int] | None, now: float) -> None:
        """Set a set's score, or with None void its matches and have it played again."""
        tournament = self._hub.tournaments.named(name)
        tournament.scorekeeper.amend(self.ruling(tournament, key, wins), now)
        players = _players_of(tournament, key)
        if wins:
            score = f"{wins[0]}–{wins[1]}"
            done = phrase(
                "you_set_score",
                "You corrected a set to {first} {score} {second}",
                score=score,
                **players,
            )
        else:
            done = phrase(
                "you_called_replay", "You had {first} and {second} play their set again", **players
            )
        self._done(tournament, done)

    def undo_correction(self, name: str, key: str, now: float) -> None:
        tournament = self._hub.tournaments.named(name)
        tournament.scorekeeper.amend(self.unruling(tournament, key), now)
        done = phrase(
            "you_undid_correction",
            "You undid your change to the set of {first} and {second}",
            **_players_of(tournament, key),
        )
        self._done(tournament, done)

    # What an action would do to the log, for the console's preview

    def withdrawal(self, tournament: Tournament, player: str) -> Amendment | None:
        entrant = _entrant(tournament, player)
        return Amendment((Withdrawal(entrant),)) if tournament.has_started else None

    def reinstatement(self, tournament: Tournament, player: str) -> Amendment:
        entrant = _entrant(tournament, player)
        amendment = tournament.history.reinstatement(entrant)
        person = self._hub.registry.get(tournament.record.entrants[entrant].person)
        if person and set(tournament.entrants.numbers_of(person)) - tournament.withdrawn.keys():
            why = phrase("entered_twice", "That player has another entry, since a merge.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        return amendment

    def ruling(self, tournament: Tournament, key: str, wins: tuple[int, int] | None) -> Amendment:
        return tournament.history.ruling(key, wins)

    def unruling(self, tournament: Tournament, key: str) -> Amendment:
        return tournament.history.unruling(key)

    def delete(self, name: str, now: float) -> None:
        tournament = self._hub.tournaments.named(name)
        self._hub.tournaments.delete(tournament, now)
        self._done(tournament, phrase("you_deleted_tournament", "You deleted the tournament"))

    def _qualifier_in(self, terms: Terms, stage: Tournament | None) -> Tournament | None:
        qualifier = earlier = (
            self._hub.tournaments.named(terms.qualifier) if terms.qualifier else None
        )
        while earlier:
            if earlier is stage:
                why = phrase(
                    "own_qualifier",
                    "A tournament cannot take its players from itself or a later stage.",
                )
                raise Refusal(ErrorCode.BAD_SETTING, why)
            earlier = earlier.qualifier
        return qualifier

    def _shuffled(self, tournament: Tournament) -> list[int]:
        return sorted(range(tournament.entrant_count), key=lambda _: self._hub.random_bits(64))

    def _start(self, tournament: Tournament, order: Sequence[int], action: Phrase) -> None:
        _check_open(tournament)
        _check_qualifier(tournament)
        check_size(tournament.record)
        tournament.start(order)
        self._done(tournament, action)

    def _done(self, tournament: Tournament, action: Phrase) -> Tournament:
        self._hub.audit.action(action, tournament.record.name)
        return tournament


def _check_open(tournament: Tournament) -> None:
    if tournament.has_started:
        why = phrase("tournament_started", "That tournament has started already.")
        raise Refusal(ErrorCode.NOT_ALLOWED, why)


def _check_qualifier(stage: Tournament) -> None:
    if stage.qualifier and not stage.has_started and stage.qualifier.status != "finished":
        raise Refusal(ErrorCode.NOT_ALLOWED, waiting_for(stage.qualifier))


def _for_pairs(settings: RoomSettings, change: requests.Configure) -> RoomSettings:
    if change.teams or change.seats not in (None, 2) or change.hold_start or change.auto_start:
        message = phrase(
            "tournament_sets_are_pairs",
            "A tournament's sets are between two players, and start by themselves.",
        )
        raise Refusal(ErrorCode.BAD_SETTING, message)
    check_tournament_mode(changed := settings.changed(change))
    return changed


def _players_of(tournament: Tournament, key: str) -> dict[str, str]:
    first, second = (
        tournament.record.entrants[it].name for it in tournament.history.set_of(key)[1]
    )
    return {"first": first, "second": second}


def _entrant(tournament: Tournament, name: str) -> int:
    key = name_key(name)
    for number, entrant in enumerate(tournament.record.entrants):
        if name_key(entrant.name) == key:
            return number
    raise Refusal(
        ErrorCode.NO_PLAYER, phrase("no_such_entrant", "Nobody of that name has entered.")
    )
