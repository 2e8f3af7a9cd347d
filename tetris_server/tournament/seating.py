"""Giving each pairing a room, bringing its two players there, and closing it afterwards."""

from collections import deque
from collections.abc import Callable, Collection
from itertools import count
from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import cut_name
from tetris_core.translation import phrase
from tetris_server.players.player import Player
from tetris_server.rooms.admission import MAX_MEMBERS
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.lounge import Lounge
from tetris_server.rooms.members import Member
from tetris_server.rooms.room import Room
from tetris_server.rooms.room_events import Amended, Closed, RoomEvent, Scored
from tetris_server.rooms.saved_room import SavedRoom
from tetris_server.rooms.schedule import Round
from tetris_server.tournament.entrants import Entrants
from tetris_server.tournament.log import Interruption, SetResult
from tetris_server.tournament.pair import Pair, PairSchedule, interruption_of
from tetris_server.tournament.record import TournamentRecord, TournamentStore
from tetris_server.tournament.results import Pairing, Progress

_PAIRS_PER_TICK: Final = 4
"""So that seating 128 pairs holds up no other room."""
_RETURNS_PER_TICK: Final = 4
_ARENA_CALL_SECONDS: Final = 1.0
_ARENA_NO_SHOW_SECONDS: Final = 15.0
"""The wait is short because an arena pairs only those who are here, and has others waiting."""
_SET_OVER: Final = events.Error.of(ErrorCode.ROOM_CLOSED, phrase("set_over", "That set is over."))


class Seating:
    def __init__(
        self,
        record: TournamentRecord,
        store: TournamentStore,
        entrants: Entrants,
        lobby: Lobby,
        lounge: Lounge,
        *,
        on_decided: Callable[[SetResult], None],
        on_change: Callable[[], None],
    ) -> None:
        self.pairs: deque[Pair] = deque()
        self._unseated: dict[Pairing, None] = {}
        self._interrupted: dict[str, Interruption] = {}
        """By key, the scores from which unseated sets go on."""
        self._record = record
        self._store = store
        self._entrants = entrants
        self._lobby = lobby
        self._lounge = lounge
        self._on_decided = on_decided
        self._on_change = on_change
        self._numbers = count(len(store.log) + 1)

    @property
    def busy(self) -> bool:
        return bool(self.pairs or self._unseated)

    @property
    def in_play(self) -> list[Pair]:
        """The pairs whose set is undecided. The others keep their rooms only to see the result."""
        return [pair for pair in self.pairs if pair.closes_at is None]

    def pair_of(self, entrant: int) -> Pair | None:
        return next((pair for pair in self.in_play if entrant in pair.pairing.players), None)

    def is_in_set(self, player: Player) -> bool:
        return any(pair.seats(player) for pair in self.in_play)

    @property
    def begun(self) -> tuple[Pairing, ...]:
        """The sets that have a room, or had one before the restart."""
        return (*(pair.pairing for pair in self.in_play), *self._store.stored_sets)

    @property
    def unseated(self) -> Collection[Pairing]:
        return self._unseated.keys()

    @property
    def under_way(self) -> list[Pairing]:
        """The sets in which a round has begun."""
        playing = [it.pairing for it in self.in_play if it.room.live or it.schedule.rounds]
        return playing + [it for it, saved in self._store.stored_sets.items() if saved.rounds]

    def is_in_a_room(self, entrant: int) -> bool:
        player = self._entrants.player_of(entrant)
        place = self._lobby.place_of(player) if player else None
        return isinstance(place, Room) and place.tournament == self._record.name

    def score_of(self, pairing: Pairing) -> tuple[int, int]:
        """The score of a set that has no room just now."""
        kept = self._kept(pairing)
        return kept.wins if kept else (0, 0)

    def follow(self, progress: Progress, decided_since: Collection[str]) -> None:
        """Queue the sets that are due. The caller calls off any other that has begun."""
        seated = {pair.pairing for pair in self.in_play}
        due = (it for it in progress.pairings if it.key not in decided_since)
        self._unseated = {it: None for it in due if it not in seated}
        self._interrupted = {it.key: it for it in progress.interrupted}

    def interruptions(self, pairings: Collection[Pairing]) -> list[Interruption]:
        """What the log must keep of these sets, before they are called off."""
        rooms = {it.pairing: SavedRoom.of(it.room) for it in self.in_play if it.pairing in pairings}
        kept = (
            interruption_of(it, rooms.get(it) or self._store.stored_sets[it]) for it in pairings
        )
        return [it for it in kept if it.rounds or any(it.wins) or it.key in self._interrupted]

    def call_off(self, pairings: Collection[Pairing], now: float) -> None:
        for pairing in pairings:
            self._store.delete_set(pairing)
            self._unseated.pop(pairing, None)
        for pair in self.in_play:
            if pair.pairing in pairings:
                self._end(pair, now)
                pair.room.stop(now)

    def run(self, now: float, *, may_seat: bool) -> None:
        if may_seat and self._unseated and (not self._record.held or self._is_resuming):
            self._seat_one(now)
        for _ in range(min(_PAIRS_PER_TICK, len(self.pairs))):
            self.pairs.rotate(-1)
            pair = self.pairs[-1]
            if pair.closes_at is None:
                self._attend(pair, now)
            elif now >= pair.closes_at and not pair.room.live:
                self._empty(pair, now)

    def show_forfeit(self, pair: Pair, winner: int, now: float) -> None:
        """The pair stays for a moment, to see who has the set."""
        pair.closes_at = now + self._lobby.timings.result
        pair.schedule.series.award([pair.members[pair.pairing.players.index(winner)]])
        pair.room.note_change()

    def close_all(self, why: events.Error, now: float) -> None:
        self.call_off(self.begun, now)
        self._unseated = {}
        for pair in list(self.pairs):
            self._lobby.shut(pair.room, why, now)

    @property
    def _is_resuming(self) -> bool:
        """The organiser's hold lets sets in play finish, so a restart must give them back."""
        return bool(self._store.stored_sets) and not self._record.held_by_itself

    def _seat_one(self, now: float) -> None:
        busy = {entrant for pair in self.pairs for entrant in pair.pairing.players}
        due = (
            it for it in self._unseated if not self._record.held or it in self._store.stored_sets
        )
        pairing = next((it for it in due if busy.isdisjoint(it.players)), None)
        if pairing is None:
            return
        del self._unseated[pairing]
        record, timings, kept = self._record, self._lobby.timings, self._kept(pairing)
        saved = self._store.stored_sets.pop(pairing, None)
        settings = saved.settings if saved else record.settings_of(pairing.stage)
        schedule = PairSchedule(settings, timings, int(pairing.players[1] < pairing.players[0]))
        room = self._lobby.open_room(
            self._room_name(saved), settings, schedule, self._hear, record.name
        )
        room.admission.needs_no_password = self._lounge.needs_no_password
        pair, recall = Pair(pairing, room, schedule), self._lobby.registry.recall
        members = [
            Member(Player.absent(recall(it.person, it.name), it.bot), entered_as=it.person)
            for it in (record.entrants[entrant] for entrant in pairing.players)
        ]
        rounds = [
            Round(match, () if winner is None else (record.entrants[winner].person,))
            for match, winner in (kept.rounds if kept else ())
        ]
        schedule.restore(dict(zip(members, kept.wins if kept else (0, 0), strict=True)), rounds)
        is_arena = record.format == "arena"
        schedule.start_break(
            now, min(timings.call, _ARENA_CALL_SECONDS) if is_arena else timings.call
        )
        room.note_change()
        self.pairs.append(pair)
        # A set can have been stored with its last round played and no result in the log.
        if (champion := pair.champion()) is not None:
            self._decide(pair, champion, now)
        else:
            self._attend(pair, now)
        self._on_change()

    def _kept(self, pairing: Pairing) -> Interruption | None:
        if saved := self._store.stored_sets.get(pairing):
            return interruption_of(pairing, saved)
        kept = self._interrupted.get(pairing.key)
        return kept if kept and kept.players == pairing.players else None

    def _room_name(self, saved: SavedRoom | None) -> str:
        name = saved.name if saved else self._record.name
        while self._lobby.named(name):
            suffix = f" #{next(self._numbers)}"
            name = cut_name(self._record.name, MAX_NAME_LENGTH - len(suffix)) + suffix
        return name

    def _hear(self, room: Room, event: RoomEvent) -> None:
        if not isinstance(event, Scored | Amended | Closed):
            return
        pair = next(pair for pair in self.pairs if pair.room is room)
        match event:
            case Closed():
                self.pairs.remove(pair)
                if pair.closes_at is None:  # A bug closed the room, so the set is seated again.
                    self._store.stored_sets[pair.pairing] = SavedRoom.of(room)
                    self._unseated[pair.pairing] = None
            case _ if pair.closes_at is not None:
                return
            case Scored() if (champion := pair.champion()) is not None:
                self._decide(pair, champion, event.at)
            case Scored() if pair.schedule.is_deserted:
                self._decide(pair, None, event.at, forfeit=True)
            case Scored() | Amended():
                self._store.save_set(pair.pairing, SavedRoom.of(room))
        self._on_change()

    def _attend(self, pair: Pair, now: float) -> None:
        """Bring the two players to their room, and run the clock on whoever is missing."""
        room = pair.room
        for entrant, member in zip(pair.pairing.players, pair.members, strict=True):
            if not member.seated and (player := self._entrants.free_player(entrant)):
                self._entrants.called(entrant)
                self._lobby.move(player, room, False, now)
        present, before, record = pair.present(), pair.forfeit_at, self._record
        if len(present) == 2 or room.live or record.held or room.settings.hold_start:
            pair.deadline = pair.forfeit_at = None
        else:
            wait, fair = float(record.no_show_seconds), self._lobby.fair_time(now)
            wait = min(wait, _ARENA_NO_SHOW_SECONDS) if record.format == "arena" else wait
            pair.deadline = pair.deadline or fair + wait
            # The fair clock stops at times, and players are told again once that shows.
            if before is None or abs(now + pair.deadline - fair - before) > 1:
                pair.forfeit_at = now + pair.deadline - fair
            if fair >= pair.deadline:
                self._decide(pair, present[0] if present else None, now, forfeit=True)
        if pair.forfeit_at != before:
            self._on_change()

    def _decide(self, pair: Pair, winner: int | None, now: float, *, forfeit: bool = False) -> None:
        pair.closes_at = now + self._lobby.timings.result
        for seat, entrant in enumerate(pair.pairing.players):
            # An arena would go on pairing someone who has put their phone down.
            has_missed = entrant != winner and (forfeit or seat in pair.schedule.idle)
            entry = self._record.entrants[entrant]
            if self._record.format == "arena" and has_missed and not entry.resting:
                entry.resting = entry.missed = True
        if self._record.format == "arena":
            self._store.save(self._record)  # One of them may now be resting.
        # The result is stored before the set in progress is forgotten.
        self._on_decided(pair.result(winner, forfeit=forfeit))
        self._end(pair, pair.closes_at)
        if forfeit and winner is not None:
            self.show_forfeit(pair, winner, now)
        pair.room.note_change()

    def _end(self, pair: Pair, closes_at: float) -> None:
        pair.closes_at, pair.forfeit_at = closes_at, None
        pair.room.schedule.next_round = None
        pair.room.schedule.series.abandon()
        self._store.delete_set(pair.pairing)
        for entrant in pair.pairing.players:
            self._entrants.recall(entrant)

    def _empty(self, pair: Pair, now: float) -> None:
        """Everyone goes to the lounge, a few at a time, and then the room closes."""
        room = pair.room
        for player in list(room.players)[:_RETURNS_PER_TICK]:
            if len(self._lounge.players) < MAX_MEMBERS:
                self._lobby.move(player, self._lounge, True, now)
            else:
                self._lobby.put_out(room, [player], _SET_OVER, now)
        if not room.players:
            self._lobby.shut(room, _SET_OVER, now)
