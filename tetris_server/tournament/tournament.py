"""One tournament, from its first entrant to its standings.

    open --start--> running <--the last result, or its correction--> finished

The format is a pure function of the log. That can take long for 256 entrants, so it is worked out
in the background after each entry, and no pair is seated meanwhile. `_Work` says how that stands:

    state             the log changes     the answer comes
    SETTLED, FAILED   WORKING
    WORKING           OUTDATED            SETTLED, or FAILED after a bug
    OUTDATED          OUTDATED            WORKING, on the longer log
"""

from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.match.voidings import Voidings
from tetris_server.players.documents import Documents
from tetris_server.players.mentions import Mentions
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.saved_room import SavedRoom
from tetris_server.rooms.settings import RoomSettings
from tetris_server.tournament.entrants import Entrants
from tetris_server.tournament.formats import FormatJob
from tetris_server.tournament.news import Summary, TournamentNews
from tetris_server.tournament.record import (
    Entrant,
    TournamentRecord,
    TournamentStatus,
    TournamentStore,
)
from tetris_server.tournament.results import MAX_ENTRANTS, Pairing, Progress, SetResult, Withdrawal
from tetris_server.tournament.seating import Seating

Then = Callable[[Progress | None, float], None]
"""Takes what a job worked out, or None if the job failed, and the time."""
Background = Callable[[FormatJob, Then], None]
"""Runs a job away from the ticks, and answers between two of them."""


class _Work(Enum):
    SETTLED = auto()
    WORKING = auto()
    OUTDATED = auto()
    FAILED = auto()
    DELETED = auto()
    """The tournament is gone, so an answer that is still to come is dropped."""


_UNDER_WAY: Final = (_Work.WORKING, _Work.OUTDATED)


class Tournament:
    def __init__(
        self,
        record: TournamentRecord,
        lobby: Lobby,
        documents: Documents,
        background: Background,
        voidings: Voidings,
    ) -> None:
        self.record = record
        self.progress: Progress | None = None
        """None until the start. The progress lags the log by the moment that the format takes."""
        self.entrants = Entrants(record, lobby, lambda entrant: entrant in self.withdrawn)
        self.lounge = lobby.open_lounge(record.name, self)
        self._lobby = lobby
        self._background = background
        self._voidings = voidings
        self._store = TournamentStore(documents, record.name)
        self._news = TournamentNews(self._summarise, self._readers)
        self.seating = Seating(
            record, self._store, self.entrants, lobby, self.lounge,
            on_decided=self._log, on_change=self._news.note_change,
        )  # fmt: skip
        self._work = _Work.SETTLED
        if self.has_started:
            self._work_out()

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
    def settled(self) -> bool:
        """Whether the state and the progress follow from the whole log."""
        return self._work is _Work.SETTLED

    @property
    def status(self) -> TournamentStatus:
        """The state to report. After a correction, a tournament may not be finished after all."""
        return self.record.state if self.settled else "running"

    @property
    def busy(self) -> bool:
        return self.record.state == "running" or self.seating.busy or self._news.behind.pending

    @property
    def withdrawn(self) -> dict[int, int]:
        """For each entrant who has withdrawn, the number of that entry in the log."""
        log = self._store.log
        return {it.entrant: number for number, it in log.items() if isinstance(it, Withdrawal)}

    def is_entrant(self, player: Player) -> bool:
        return self.entrants.is_entrant(player)

    def is_in_set(self, player: Player) -> bool:
        return self.seating.is_in_set(player)

    def save(self) -> None:
        """Call this after changing the record."""
        self._store.save(self.record)
        self.note_change()

    def note_change(self) -> None:
        self._news.note_change()
        self.lounge.note_change()

    # Entrants

    def enter(self, entrant: Entrant) -> None:
        if self.entrant_count < MAX_ENTRANTS:
            self.entrants.add(entrant)
            self.save()

    def on_join(self, player: Player, watch: bool, now: float) -> None:
        entrant = self.entrants.number_of(player.person)
        if not self.has_started:
            if entrant is None and not watch:
                self.enter(Entrant(player.person.id, player.name, player.bot))
            elif entrant is not None and watch and self.is_entrant(player):
                self.withdraw(entrant, now)
        if not watch:
            self.entrants.attach(player)
        self.note_change()

    def on_arrival(self, player: Player, now: float) -> None:
        """An entrant who comes to the server is brought back, and any other is left alone."""
        # A new client that only has an entrant's name is not taken for them until it joins.
        is_known = player.owns_name or player.lost_seat or self.is_entrant(player)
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

    def withdraw(self, entrant: int, now: float) -> None:
        if not self.has_started:
            if player := self.entrants.player_of(entrant):
                player.send(self._summarise().for_entrant(None))
            del self.record.entrants[entrant]
            self.entrants.renumber()
            self.save()
        elif entrant not in self.withdrawn:
            # The withdrawal comes first, so that the format pairs no later round with them.
            self._store.write(Withdrawal(entrant))
            self.seating.forfeit(entrant, now)
            self._work_out()

    def reinstate(self, entrant: int) -> None:
        """Undo a withdrawal. The sets that they forfeited by it are to be played."""
        if (number := self.withdrawn.get(entrant)) is None:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, phrase("not_withdrawn", "That entrant has not withdrawn.")
            )
        person = self._lobby.registry.get(self.record.entrants[entrant].person)
        if person and set(self.entrants.numbers_of(person)) - self.withdrawn.keys():
            why = phrase("entered_twice", "That player has another entry, since a merge.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        for later, entry in list(self._store.log.items()):
            forfeited = isinstance(entry, SetResult) and entry.forfeit and entrant in entry.players
            if later == number or (later > number and forfeited):
                self._store.erase(later)
        self.entrants.relabel()
        self.save()
        self._work_out()

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        """Their sets and places stay. A tournament that is named after one gets another name."""
        store, in_play = self._store, self.seating.in_play
        waiting = {it: saved.without(ids, mentions) for it, saved in store.stored_sets.items()}
        self.entrants.forget(ids)
        if mentions.found_in(self.record.name):
            self._lobby.rename_lounge(self.lounge, mentions.redact_name(self.record.name))
            for pair in in_play:
                store.delete_set(pair.pairing)
            self.record.name = self.lounge.name
            store.move(self.record.name)
            for pair in self.seating.pairs:
                pair.room.tournament = self.record.name
        store.stored_sets |= waiting
        playing = {it.pairing: SavedRoom.of(it.room).without(ids, mentions) for it in in_play}
        for pairing, saved in (waiting | playing).items():
            store.save_set(pairing, saved)
        self.save()

    # Results

    def start(self, order: Sequence[int]) -> None:
        """`order` holds each entrant's present number, best seed first."""
        if self.has_started:
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("tournament_started", "That tournament has started already."),
            )
        if self.entrant_count < 2:
            raise Refusal(
                ErrorCode.TOO_FEW, phrase("too_few_entrants", "A tournament needs two entrants.")
            )
        self.record.entrants[:] = [self.record.entrants[number] for number in order]
        self.record.state = "running"
        self.entrants.renumber()
        self.save()
        self._work_out()

    def correct(self, key: str, wins: tuple[int, int] | None) -> None:
        """Set a set's score, or with None void its matches and have it played again."""
        slots = self.progress.bracket if self.progress else ()
        slot = next((slot for slot in slots if slot.key == key and not slot.bye), None)
        first, second = slot.players if slot else (None, None)
        if slot is None or first is None or second is None:
            raise Refusal(
                ErrorCode.NO_ROOM,
                phrase("no_such_set", "The tournament has no such set, or not yet."),
            )
        if wins and wins[0] == wins[1]:
            raise Refusal(
                ErrorCode.BAD_SETTING,
                phrase("set_drawn", "A set cannot be drawn: have it played again."),
            )
        if not wins and not slot.result:
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("set_not_over", "That set is not over: replay its round instead."),
            )
        numbers = [
            number
            for number, entry in self._store.log.items()
            if isinstance(entry, SetResult)
            and (entry.key, {*entry.players}) == (key, {first, second})
        ]
        begun = self.seating.matches_so_far(with_live=False)
        so_far = begun.get(Pairing(key, (first, second), slot.stage), ())
        matches = slot.result.matches if slot.result else so_far
        if wins:
            winner = first if wins[0] > wins[1] else second
            result = SetResult(key, (first, second), wins, winner, matches)
            self._store.write(result, numbers.pop(0) if numbers else None)
        else:
            self._voidings.add(matches, "tournament")
        for number in numbers:
            self._store.erase(number)
        self._work_out()

    def run(self, now: float) -> None:
        self.seating.run(now, may_seat=self._work not in _UNDER_WAY)
        if self._news.behind.pending:
            self._news.send_some(now)

    def delete(self, why: events.Error, now: float) -> None:
        self.record.state, self._work = "finished", _Work.DELETED
        for player in self._readers():
            player.send(events.TournamentState(self.record.name, self.record.format, "deleted"))
        self.seating.close_all(why, now)
        self._lobby.shut(self.lounge, why, now)
        self._store.delete()

    def _log(self, result: SetResult) -> None:
        self._store.write(result)
        self._work_out()

    def _work_out(self) -> None:
        if self._work in _UNDER_WAY:
            self._work = _Work.OUTDATED
            return
        self._work = _Work.WORKING
        log = tuple(self._store.log.values())
        self._background(FormatJob(self.record.format, self.entrant_count, log), self._take)

    def _take(self, progress: Progress | None, now: float) -> None:
        if self._work is _Work.DELETED:
            return
        before, self._work = self._work, _Work.SETTLED if progress else _Work.FAILED
        if before is _Work.OUTDATED:
            self._work_out()
        elif progress:
            self._follow(progress, now)

    def _follow(self, progress: Progress, now: float) -> None:
        self._void_obsolete(progress)
        self._void_called_off(progress)
        self.progress = progress
        if (self.record.state == "running") != bool(progress.pairings):
            self.record.state = "running" if progress.pairings else "finished"
            self.save()
        self._news.note_change()
        self.seating.follow(progress.pairings, now)

    def _void_obsolete(self, progress: Progress) -> None:
        """A result that a correction has undone counts again if its pairing comes back."""
        before = self.record.obsolete_matches
        after = frozenset(match for result in progress.obsolete for match in result.matches)
        if after != before:
            self._voidings.add(sorted(after - before), "tournament")
            self._voidings.add(sorted(before - after), "tournament", voided=False)
            self.record.obsolete_matches = after
            self.save()

    def _void_called_off(self, progress: Progress) -> None:
        """The rounds of a set that is called off are voided, unless it was decided instead."""
        begun = self.seating.matches_so_far(with_live=True)
        for pairing in progress.pairings:
            begun.pop(pairing, None)
        for pairing, matches in begun.items():
            this = pairing.key, pairing.players
            if matches and all((it.key, it.players) != this for it in progress.decided):
                self._voidings.add(matches, "tournament")

    def _summarise(self) -> Summary:
        return Summary(self.record, self.progress, self.seating.in_play)

    def _readers(self) -> dict[Player, int | None]:
        readers: dict[Player, int | None] = dict.fromkeys(self.lounge.players)
        for entrant in range(self.entrant_count):
            if player := self.entrants.player_of(entrant):
                readers[player] = entrant
        return readers
