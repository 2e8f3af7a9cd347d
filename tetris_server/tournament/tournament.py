"""One tournament, from its first entrant to its standings.

    open --start--> running <--the last result, or its correction--> finished

The format is a pure function of the log, which `FormatRunner` has worked out after each change.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import compress
from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase, phrase
from tetris_server.match.voidings import Voidings
from tetris_server.players.documents import Documents
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.admission import MAX_MEMBERS
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.lounge import Lounge
from tetris_server.rooms.settings import RoomSettings
from tetris_server.tournament.amendments import Amendment, History
from tetris_server.tournament.arena import Arena
from tetris_server.tournament.clock import TournamentClock
from tetris_server.tournament.entrants import Entrants
from tetris_server.tournament.entries import Entries
from tetris_server.tournament.formats import FormatJob
from tetris_server.tournament.log import (
    LateEntry,
    LogEntry,
    Opening,
    SetResult,
    Withdrawal,
)
from tetris_server.tournament.news import Summary, TournamentNews
from tetris_server.tournament.record import (
    Entrant,
    TournamentRecord,
    TournamentStatus,
    TournamentStore,
)
from tetris_server.tournament.results import MAX_ENTRANTS, Pairing, Progress
from tetris_server.tournament.runner import Background, FormatRunner, Then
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
    """Hears of any other change that bears on who is in a stage."""


def waiting_for(qualifier: "Tournament") -> Phrase:
    return phrase(
        "qualifier_unfinished",
        "Its players come from {qualifier}, which has not finished yet.",
        qualifier=qualifier.record.name,
    )


class Tournament:
    def __init__(self, record: TournamentRecord, context: TournamentContext) -> None:
        lobby = self._lobby = context.lobby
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
            on_decided=self._log, on_change=self._news.note_change,
        )  # fmt: skip
        self._arena = Arena(record, self.entrants, self.seating)
        self.tries = Tries(
            record, self.entrants, lobby, self.lounge,
            has_withdrawn=lambda entrant: entrant in self.withdrawn,
            write=self._write, on_change=self.note_change,
        )  # fmt: skip
        self._uncalled: list[int] = []
        """A stage's entrants who may still be in its qualifier's lounge, just after the start."""
        self.runner = FormatRunner(self._submit, self._follow)
        self.clock = TournamentClock(record, self.store, context.today, self.save)
        if self.has_started:
            self.clock.hold_if_left()
            self.runner.note_amendment()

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
        return self.runner.settled

    @property
    def can_place_entrant(self) -> bool:
        """A Swiss or an elimination has to be worked out first, to say where a latecomer goes."""
        return self.settled or self.record.format in ("round_robin", "arena", "sprint")

    @property
    def status(self) -> TournamentStatus:
        """The state to report. After a correction, a tournament may not be finished after all."""
        return self.record.state if self.settled else "running"

    @property
    def busy(self) -> bool:
        has_work = self.seating.busy or self.tries.busy or self.runner.has_failed
        return self.record.state == "running" or has_work or self._news.behind.pending

    @property
    def withdrawn(self) -> dict[int, int]:
        """For each entrant who has withdrawn, the number of that entry in the log."""
        log = self.store.log
        return {it.entrant: number for number, it in log.items() if isinstance(it, Withdrawal)}

    @property
    def history(self) -> History:
        return History(
            self.store.log, self.progress, self.seating.under_way, self.record.format == "swiss"
        )

    def is_entrant(self, player: Player) -> bool:
        return self.entrants.is_entrant(player)

    def is_in_set(self, player: Player) -> bool:
        """A page that was opened for a qualifier joins it again whenever it is loaded."""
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
        """A new client that only has an entrant's name is not taken for them until it joins."""
        # Anyone can claim to have lost a seat, so that is not enough where there is a password.
        is_back = player.lost_seat and not self.record.settings.password
        is_known = player.owns_name or is_back or self.is_entrant(player)
        return bool(is_known) and player.role == "player"

    def save(self) -> None:
        """Call this after changing the record."""
        self.store.save(self.record)
        for tournament in (self, *self.next_stages, *filter(None, [self.qualifier])):
            tournament.note_change()

    def note_change(self) -> None:
        self._news.note_change()
        self.lounge.note_change()

    # Stages

    def follow_from(self, qualifier: "Tournament | None") -> None:
        if qualifier is not self.qualifier:
            if self.qualifier:
                self.qualifier.next_stages.remove(self)
                self.qualifier.note_change()
            if qualifier:
                qualifier.next_stages.append(self)
                qualifier.note_change()
            self.qualifier = qualifier
            self.note_change()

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

    def check_qualifier(self) -> None:
        if self.qualifier and not self.has_started and self.qualifier.status != "finished":
            raise Refusal(ErrorCode.NOT_ALLOWED, waiting_for(self.qualifier))

    def _qualifier_record(self) -> TournamentRecord | None:
        return self.qualifier.record if self.qualifier else None

    def _call_some(self, now: float) -> None:
        """One who has a bye would otherwise be left looking at the qualifier."""
        idle = (None, self.qualifier.lounge if self.qualifier else None)
        for _ in range(min(_CALLED_PER_TICK, len(self._uncalled))):
            player = self.entrants.player_of(self._uncalled.pop())
            has_space = len(self.lounge.players) < MAX_MEMBERS
            if player and has_space and self._lobby.place_of(player) in idle:
                self._lobby.move(player, self.lounge, False, now)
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
            self._context.on_entries(self)
        else:
            opening = self.progress.opening if self.progress else None
            self._write(LateEntry(self.entrant_count - 1, opening or Opening()))

    def note_new_entries(self) -> None:
        self._context.on_entries(self)

    def restore_place(self, ids: Collection[str]) -> None:
        """Undo a withdrawal from a stage that has not started."""
        if not self.has_started and any(it in ids for it in self.record.declined):
            self.record.declined = [it for it in self.record.declined if it not in ids]
            self.save()
            self._context.on_entries(self)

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

    def call_in(self, player: Player, now: float) -> None:
        """Someone who is here has been entered without asking, and joins the others if idle."""
        self.entrants.attach(player)
        if not self._lobby.place_of(player) and len(self.lounge.players) < MAX_MEMBERS:
            self._lobby.move(player, self.lounge, False, now)
        self.note_change()

    def remove_absent(self) -> list[str]:
        entrants, player_of = self.record.entrants, self.entrants.player_of
        here = [bool(player_of(number)) for number in range(len(entrants))]
        names = [it.name for it, is_here in zip(entrants, here, strict=True) if not is_here]
        entrants[:] = compress(entrants, here)
        self.entrants.renumber()
        self.save()
        self._context.on_entries(self)
        return names

    def set_resting(self, entrant: int, resting: bool) -> None:
        entry = self.record.entrants[entrant]
        if self.record.format == "arena" and entry.resting != resting:
            entry.resting, entry.missed = resting, False
            self.save()

    def on_arrival(self, player: Player, now: float) -> None:
        """An entrant who comes to the server is brought back, and any other is left alone."""
        is_known = self.can_vouch_for(player)
        is_over = self.record.state == "finished" and not player.lost_seat
        entrant = self.entrants.attach(player) if is_known and not is_over else None
        if entrant is not None or player in self.lounge.players:
            self.note_change()
        if entrant is None or self._lobby.place_of(player):
            return
        ranks = self.progress.standings if self.progress else ()
        still_in = not any(rank.entrant == entrant and rank.out for rank in ranks)
        if still_in or player.lost_seat:
            if not player.lost_seat:
                self._lobby.send_lobby(player)  # A new client waits for one.
            self._lobby.move(player, self.lounge, False, now)

    def withdraw(self, entrant: int, now: float, *, by_ban: bool = False) -> None:
        if not self.has_started:
            if player := self.entrants.player_of(entrant):
                player.send(self._summarise().for_entrant(None))
            removed = self.record.entrants.pop(entrant)
            self.record.barred += [removed] * by_ban
            self.record.declined += [removed.person] * (removed.qualified and not by_ban)
            self.entrants.renumber()
            self.save()
            self._context.on_entries(self)
        elif entrant not in self.withdrawn:
            pair = self.seating.pair_of(entrant)
            self.amend(Amendment((Withdrawal(entrant, by_ban),)), now)
            if pair:
                self.seating.show_forfeit(pair, sum(pair.pairing.players) - entrant, now)

    def reinstatement(self, entrant: int) -> Amendment:
        amendment = self.history.reinstatement(entrant)
        person = self._lobby.registry.get(self.record.entrants[entrant].person)
        if person and set(self.entrants.numbers_of(person)) - self.withdrawn.keys():
            why = phrase("entered_twice", "That player has another entry, since a merge.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        return amendment

    # Results

    def start(self, order: Sequence[int]) -> None:
        """`order` holds each entrant's present number, best seed first."""
        if self.has_started:
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("tournament_started", "That tournament has started already."),
            )
        self.check_qualifier()
        if self.entrant_count < 2 and self.record.format != "sprint":
            raise Refusal(
                ErrorCode.TOO_FEW, phrase("too_few_entrants", "A tournament needs two entrants.")
            )
        self.record.begin(order, self._context.today())
        self._uncalled = list(range(self.entrant_count)) if self.record.qualifier else []
        self.entrants.renumber()
        self.save()
        self.runner.note_amendment()

    def amend(self, amendment: Amendment, now: float) -> None:
        ended = [pairing for pairing in self.seating.begun if amendment.ends(pairing)]
        for number in amendment.erase:
            self.store.erase(number)
        for entry in (*self.seating.interruptions(ended), *amendment.add):
            self.store.write(entry)
        try:
            self.seating.call_off(ended, now)
        finally:
            self.runner.note_amendment()
        if amendment.erase:
            self.entrants.relabel()
            self.save()

    def try_out(self, amendment: Amendment, then: Then) -> None:
        """Work out what the progress would be after a change, and change nothing."""
        log = [entry for number, entry in self.store.log.items() if number not in amendment.erase]
        begun = tuple(it for it in self.seating.begun if not amendment.ends(it))
        self._context.background(FormatJob(self.record.plan, (*log, *amendment.add), begun), then)

    def note_new_terms(self) -> None:
        """Call this in place of `save` after the organiser has changed the record."""
        self.record.active = self._context.today()
        self.record.held_by_itself &= self.record.held
        self.save()
        if self.has_started:
            self.runner.note_amendment()
        else:
            self._context.on_entries(self)

    def run(self, now: float) -> None:
        if self.record.state == "running":
            self.clock.run(self._lobby.fair_time(now))
            if self.progress:
                self._add_news(self.progress, now)
        self.runner.run(now)
        if self._uncalled:
            self._call_some(now)
        if self.record.format == "sprint":
            self.tries.run(now)
        self.seating.run(now, may_seat=self.runner.pairings_hold)
        if self._news.behind.pending:
            self._news.send_some(now)

    def delete(self, why: events.Error, now: float) -> None:
        self.record.state = "finished"
        self.runner.stop()
        for player in self._readers():
            player.send(events.TournamentState(self.record.name, self.record.format, "deleted"))
        self.follow_from(None)
        self.tries.let_go()
        self.seating.close_all(why, now)
        self._lobby.shut(self.lounge, why, now)
        self.store.delete()

    def _add_news(self, progress: Progress, now: float) -> None:
        """Enter the next latecomer who may enter by themselves, or make an arena's next pairs."""
        asking = self.entries.asking
        if asking and self.can_place_entrant and not self.entries.obstacle():
            self.enter(Entrant(asking[0].person.id, asking[0].name, asking[0].bot), now)
            self.entrants.attach(asking[0])
        elif (
            self.record.format == "arena"
            and self.runner.lacks_only_results
            and (entry := self._arena.next_entry(progress, now))
        ):
            self._write(entry)

    def _log(self, result: SetResult) -> None:
        if self.record.format == "arena":
            self.store.save(self.record)  # One of them may now be resting.
        self._write(result)

    def _write(self, entry: LogEntry) -> None:
        self.store.write(entry)
        self.runner.note_entry(entry)

    def _submit(self, then: Then) -> None:
        """A pair that may be seated while the job runs must stay in its answer."""
        is_seating = self.runner.pairings_hold and not self.record.held
        begun = (*self.seating.begun, *(self.seating.unseated if is_seating else ()))
        log = tuple(self.store.log.values())
        self._context.background(FormatJob(self.record.plan, log, begun), then)

    def _follow(self, progress: Progress, now: float) -> None:
        for entry in progress.paired:
            self.store.write(entry)
        self._void(frozenset(progress.set_aside))
        before, self.progress = self.progress, progress
        if not before or bool(before.opening) != bool(progress.opening):
            self.lounge.note_change()  # Its listing says whether a latecomer can enter.
        if self.settled and (self.record.state == "finished") != progress.finished:
            self._set_finished(progress.finished)
        self._news.note_change()
        due = set(progress.pairings)
        if undone := [pairing for pairing in self.seating.begun if pairing not in due]:
            self._call_off(undone, progress, now)
        self.seating.follow(progress, self.runner.decided_since)
        if self.settled:
            self._context.on_settled(self)

    def _set_finished(self, finished: bool) -> None:
        self.clock.set_finished(finished)
        for player in () if finished else self._lobby.players:
            if player.owns_name:  # An entrant may have come to the server since the end.
                self.entrants.attach(player)
        self.save()

    def _call_off(self, undone: Sequence[Pairing], progress: Progress, now: float) -> None:
        """The score of a set that has a result would replace that result, so it is not logged."""
        decided = {(it.key, it.players) for it in progress.decided}
        unfinished = [it for it in undone if (it.key, it.players) not in decided]
        for interruption in self.seating.interruptions(unfinished):
            self.store.write(interruption)
            self.runner.note_amendment()
        self.seating.call_off(undone, now)

    def _void(self, set_aside: frozenset[str]) -> None:
        """A match that a correction has undone counts again if its pairing comes back."""
        if set_aside != (before := self.record.obsolete_matches):
            self._context.voidings.add(sorted(set_aside - before), "tournament")
            self._context.voidings.add(sorted(before - set_aside), "tournament", voided=False)
            self.record.obsolete_matches = set_aside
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
