"""One tournament, from its first entrant to its standings.

    open --start--> running <--the last result, or its correction--> finished

This joins a tournament's parts, runs them, and lets entrants in and out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Final

from tetris_core.protocol import events
from tetris_server.match.voidings import Voidings
from tetris_server.players.documents import Documents
from tetris_server.players.player import Player
from tetris_server.rooms.admission import MAX_MEMBERS
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.lounge import Lounge
from tetris_server.rooms.settings import RoomSettings
from tetris_server.tournament.amendments import Amendment, History
from tetris_server.tournament.arena import Arena
from tetris_server.tournament.clock import TournamentClock
from tetris_server.tournament.entrants import Entrants
from tetris_server.tournament.entries import Entries
from tetris_server.tournament.log import LateEntry, Opening, Withdrawal, withdrawals
from tetris_server.tournament.news import Summary, TournamentNews
from tetris_server.tournament.record import (
    Entrant,
    TournamentRecord,
    TournamentStatus,
    TournamentStore,
)
from tetris_server.tournament.results import MAX_ENTRANTS, Progress
from tetris_server.tournament.runner import Background
from tetris_server.tournament.scorekeeper import Scorekeeper
from tetris_server.tournament.seating import Seating
from tetris_server.tournament.tries import Tries

_CALLED_PER_TICK: Final = 4


@dataclass(frozen=True, slots=True)
class TournamentContext:
    lobby: Lobby
    documents: Documents
    background: Background
    voidings: Voidings
    today: Callable[[], datetime]
    on_settled: Callable[["Tournament"], None]
    on_entries: Callable[["Tournament"], None]
    """Hears of a change, other than a result, that may alter who qualifies for a stage."""


class Tournament:
    def __init__(self, record: TournamentRecord, context: TournamentContext) -> None:
        lobby = self.lobby = context.lobby
        self.record = record
        self.progress: Progress | None = None
        """None until the start. The progress lags the log by the moment that the format takes."""
        self.entrants = Entrants(record, lobby, lambda entrant: entrant in self.withdrawn)
        self.qualifier: Tournament | None = None
        self.next_stages: list[Tournament] = []
        self.entries = Entries(
            record, self.entrants, lambda: self.lounge.players, lambda: self.progress,
            self._qualifier_record,
        )  # fmt: skip
        self.lounge: Lounge = lobby.open_lounge(record.name, self)
        self._context = context
        self.store = TournamentStore(context.documents, record.name)
        self._news = TournamentNews(self._summarise, self._readers)
        self.seating = Seating(
            record, self.store, self.entrants, lobby, self.lounge,
            on_decided=lambda it: self.scorekeeper.write(it), on_change=self._news.note_change,
        )  # fmt: skip
        self.scorekeeper: Scorekeeper = Scorekeeper(
            record, self.store, self.entrants, self.seating, context.background, context.voidings,
            save=self.save, on_progress=self._follow, on_settled=lambda: context.on_settled(self),
        )  # fmt: skip
        self._arena = Arena(record, self.entrants, self.seating)
        self.tries = Tries(
            record, self.entrants, lobby, self.lounge,
            write=self.scorekeeper.write, on_change=self.note_change,
        )  # fmt: skip
        self._uncalled: list[int] = []
        """A stage's entrants who may still be in its qualifier's lounge, just after the start."""
        self.clock = TournamentClock(record, self.store, context.today, self.save)
        if self.has_started:
            self.clock.hold_if_left()
            self.scorekeeper.runner.note_amendment()

    @property
    def settings(self) -> RoomSettings:
        return self.record.settings

    @property
    def entrant_count(self) -> int:
        return len(self.record.entrants)

    @property
    def has_started(self) -> bool:
        return self.record.state != "open"

    @property
    def may_enter(self) -> bool:
        return not self.entries.obstacle()

    @property
    def settled(self) -> bool:
        """Whether the state and the progress follow from the whole log."""
        return self.scorekeeper.runner.settled

    @property
    def can_place_entrant(self) -> bool:
        """A Swiss or an elimination has to be worked out first, to say where a latecomer goes."""
        return self.settled or self.record.format in ("round_robin", "arena", "sprint")

    @property
    def status(self) -> TournamentStatus:
        """The state to report: running until settled, since a correction may undo the finish."""
        return self.record.state if self.settled else "running"

    @property
    def busy(self) -> bool:
        has_work = self.seating.busy or self.tries.busy or self.scorekeeper.runner.has_failed
        return self.record.state == "running" or has_work or self._news.behind.pending

    @property
    def withdrawn(self) -> dict[int, int]:
        return withdrawals(self.store.log)

    @property
    def history(self) -> History:
        return History(
            self.store.log, self.progress, self.seating.under_way, self.record.format == "swiss"
        )

    def is_out(self, entrant: int) -> bool:
        ranks = self.progress.standings if self.progress else ()
        return any(rank.entrant == entrant and rank.out for rank in ranks)

    def save(self) -> None:
        """Call this after changing the record."""
        self.store.save(self.record)
        for tournament in (self, *self.next_stages, *filter(None, [self.qualifier])):
            tournament.note_change()

    def note_change(self) -> None:
        self._news.note_change()
        self.lounge.note_change()

    def note_new_entries(self) -> None:
        self._context.on_entries(self)

    # What the lounge asks

    def is_entrant(self, player: Player) -> bool:
        return self.entrants.is_entrant(player)

    def is_in_set(self, player: Player) -> bool:
        """Sets of later stages count, since a page joins its qualifier again on every load."""
        return self.seating.is_in_set(player) or any(
            it.is_in_set(player) for it in self.next_stages
        )

    def is_ready(self, player: Player) -> bool:
        return self.is_entrant(player) and not self.tries.are_open

    def needs_no_password(self, player: Player) -> bool:
        qualifier = self.qualifier
        return bool(
            qualifier
            and qualifier.entrants.numbers_of(player.person)
            and qualifier.can_vouch_for(player)
        )

    def can_vouch_for(self, player: Player) -> bool:
        """Whether the client may be taken for this entrant without asking to join."""
        # Anyone can claim to have lost a seat, so that is not enough where there is a password.
        is_back = player.lost_seat and not self.record.settings.password
        is_known = player.owns_name or is_back or self.is_entrant(player)
        return bool(is_known) and player.role == "player"

    # Stages

    def replace_entrants(self, entrants: Sequence[Entrant]) -> None:
        """Only before the start. Whoever is left out is told."""
        before = self._readers()
        self.record.entrants[:] = entrants
        self.entrants.renumber()
        self.entrants.relabel()
        self.save()
        readers, state = self._readers(), self._summarise().for_entrant(None)
        for player in (it for it in before if it not in readers):
            player.send(state)

    def _qualifier_record(self) -> TournamentRecord | None:
        return self.qualifier.record if self.qualifier else None

    def _call_some(self, now: float) -> None:
        """Bring a stage's idle entrants to its lounge, or a bye would leave them behind."""
        idle = (None, self.qualifier.lounge if self.qualifier else None)
        for _ in range(min(_CALLED_PER_TICK, len(self._uncalled))):
            player = self.entrants.player_of(self._uncalled.pop())
            has_space = len(self.lounge.players) < MAX_MEMBERS
            if player and has_space and self.lobby.place_of(player) in idle:
                self.lobby.move(player, self.lounge, False, now)
                self._news.note_change()

    # Entrants

    def enter(self, entrant: Entrant, now: float) -> None:
        """The caller has found no obstacle, and has waited until `can_place_entrant`."""
        assert self.can_place_entrant
        if self.entrant_count >= MAX_ENTRANTS and (gone := self.entries.first_gone()) is not None:
            self.withdraw(gone, now)
        self.entrants.add(entrant)
        self.save()
        if not self.has_started:
            self.note_new_entries()
        else:
            opening = self.progress.opening if self.progress else None
            self.scorekeeper.write(LateEntry(self.entrant_count - 1, opening or Opening()))

    def on_join(self, player: Player, watch: bool, now: float) -> None:
        entrant = self.entrants.number_of(player.person)
        # A sprint has no pairing to wait for, and the very next request may be for a try.
        is_at_once = not self.has_started or self.record.format == "sprint"
        if entrant is None and not watch and is_at_once and not self.entries.obstacle():
            self.enter(Entrant(player.person.id, player.name, player.bot), now)
        elif entrant is None:
            self.entries.note_wish(player, to_play=not watch)
        elif watch and not self.has_started and self.is_entrant(player):
            if not self.record.entrants[entrant].qualified:  # They could not enter again.
                self.withdraw(entrant, now)
        elif not watch:
            self.set_resting(entrant, False)
        for tournament in () if watch else (self, *self.next_stages):
            tournament.entrants.attach(player)
            tournament.note_change()
        self.note_change()

    def set_resting(self, entrant: int, resting: bool) -> None:
        entry = self.record.entrants[entrant]
        if self.record.format == "arena" and entry.resting != resting:
            entry.resting, entry.missed = resting, False
            self.save()

    def withdraw(self, entrant: int, now: float, *, by_ban: bool = False) -> None:
        if not self.has_started:
            if player := self.entrants.player_of(entrant):
                player.send(self._summarise().for_entrant(None))
            removed = self.record.entrants.pop(entrant)
            if by_ban:
                self.record.barred.append(removed)
            elif removed.qualified:
                self.record.declined.append(removed.person)
            self.entrants.renumber()
            self.save()
            self.note_new_entries()
        elif entrant not in self.withdrawn:
            pair = self.seating.pair_of(entrant)
            self.scorekeeper.amend(Amendment((Withdrawal(entrant, by_ban),)), now)
            if pair:
                self.seating.show_forfeit(pair, sum(pair.pairing.players) - entrant, now)

    # From the start to the end

    def start(self, order: Sequence[int]) -> None:
        """`order` holds each entrant's present number, best seed first."""
        self.record.begin(order, self._context.today())
        self._uncalled = list(range(self.entrant_count)) if self.record.qualifier else []
        self.entrants.renumber()
        self.save()
        self.scorekeeper.runner.note_amendment()

    def run(self, now: float) -> None:
        if self.record.state == "running":
            self.clock.run(self.lobby.fair_time(now))
            if self.progress:
                self._extend_log(self.progress, now)
        self.scorekeeper.runner.run(now)
        if self._uncalled:
            self._call_some(now)
        if self.record.format == "sprint":
            self.tries.run(now)
        self.seating.run(now, may_seat=self.scorekeeper.runner.pairings_hold)
        if self._news.behind.pending:
            self._news.send_some(now)

    def delete(self, why: events.Error, now: float) -> None:
        self.record.state = "finished"
        self.scorekeeper.runner.stop()
        for player in self._readers():
            player.send(events.TournamentState(self.record.name, self.record.format, "deleted"))
        self.tries.let_go()
        self.seating.close_all(why, now)
        self.lobby.shut(self.lounge, why, now)
        self.store.delete()

    def _extend_log(self, progress: Progress, now: float) -> None:
        """Enter the next latecomer who may enter by themselves, or make an arena's next pairs."""
        asking = self.entries.asking
        if asking and self.can_place_entrant and not self.entries.obstacle():
            self.enter(Entrant(asking[0].person.id, asking[0].name, asking[0].bot), now)
            self.entrants.attach(asking[0])
        elif (
            self.record.format == "arena"
            and self.scorekeeper.runner.lacks_only_results
            and (entry := self._arena.next_entry(progress, now))
        ):
            self.scorekeeper.write(entry)

    def _follow(self, progress: Progress) -> None:
        before, self.progress = self.progress, progress
        if not before or bool(before.opening) != bool(progress.opening):
            self.lounge.note_change()  # Its listing says whether a latecomer can enter.
        if self.settled and (self.record.state == "finished") != progress.finished:
            self._set_finished(progress.finished)
        self._news.note_change()

    def _set_finished(self, finished: bool) -> None:
        self.clock.set_finished(finished)
        for player in () if finished else self.lobby.players:
            if player.owns_name:  # An entrant may have come to the server since the end.
                self.entrants.attach(player)
        self.save()

    def _summarise(self) -> Summary:
        return Summary(
            self.record,
            self.progress,
            self.seating.in_play,
            self.entries.obstacle(),
            self.withdrawn,
            qualifier=self._qualifier_record(),
            next_stages=[it.record for it in self.next_stages],
            tries=self.tries,
        )

    def _readers(self) -> dict[Player, int | None]:
        readers: dict[Player, int | None] = dict.fromkeys(self.lounge.players)
        for entrant in range(self.entrant_count):
            if player := self.entrants.player_of(entrant):
                readers[player] = entrant
        return readers
