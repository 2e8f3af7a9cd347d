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
from tetris_server.tournament.entrants import Entrants
from tetris_server.tournament.pair import Pair, PairSchedule
from tetris_server.tournament.record import TournamentRecord, TournamentStore
from tetris_server.tournament.results import Pairing, SetResult

_PAIRS_PER_TICK: Final = 4
"""So that seating 128 pairs holds up no other room."""
_RETURNS_PER_TICK: Final = 4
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

    def matches_so_far(self, *, with_live: bool) -> dict[Pairing, tuple[str, ...]]:
        """The matches of each set that has begun and is not decided."""
        stored = self._store.stored_sets
        matches = {it: tuple(played.match for played in stored[it].rounds) for it in stored}
        for pair in self.in_play:
            live = (pair.room.live.id,) if with_live and pair.room.live else ()
            matches[pair.pairing] = pair.result(None).matches + live
        return matches

    def follow(self, pairings: Collection[Pairing], now: float) -> None:
        """These are the sets to play now. Any other that has a room is called off."""
        self._unseated = dict.fromkeys(pairings)
        for pairing in [it for it in self._store.stored_sets if it not in self._unseated]:
            self._store.delete_set(pairing)
        for pair in self.in_play:
            if pair.pairing in self._unseated:
                del self._unseated[pair.pairing]
            else:
                self._end(pair, now)
                pair.room.stop(now)

    def run(self, now: float, *, may_seat: bool) -> None:
        if may_seat and self._unseated and not self._record.held:
            self._seat_one(now)
        for _ in range(min(_PAIRS_PER_TICK, len(self.pairs))):
            self.pairs.rotate(-1)
            pair = self.pairs[-1]
            if pair.closes_at is None:
                self._attend(pair, now)
            elif now >= pair.closes_at and not pair.room.live:
                self._empty(pair, now)

    def forfeit(self, entrant: int, now: float) -> None:
        """The set that they are in goes to the other player, with the rounds that were played."""
        if pair := self.pair_of(entrant):
            (other,) = set(pair.pairing.players) - {entrant}
            self._decide(pair, other, now, forfeit=True)

    def close_all(self, why: events.Error, now: float) -> None:
        self.follow((), now)
        for pair in list(self.pairs):
            self._lobby.shut(pair.room, why, now)

    def _seat_one(self, now: float) -> None:
        busy = {entrant for pair in self.pairs for entrant in pair.pairing.players}
        pairing = next((it for it in self._unseated if busy.isdisjoint(it.players)), None)
        if pairing is None:
            return
        del self._unseated[pairing]
        saved = self._store.stored_sets.pop(pairing, None)
        settings = saved.settings if saved else self._record.settings
        schedule = PairSchedule(settings, self._lobby.timings)
        room = self._lobby.open_room(
            self._room_name(saved), settings, schedule, self._hear, self._record.name
        )
        pair = Pair(pairing, room)
        entrants = [self._record.entrants[entrant] for entrant in pairing.players]
        recall = self._lobby.registry.recall
        members = [
            Member(Player.absent(recall(it.person, it.name), it.bot), entered_as=it.person)
            for it in entrants
        ]
        wins = [seat.wins for seat in saved.lineup] if saved else [0, 0]
        room.schedule.restore(dict(zip(members, wins, strict=True)), saved.rounds if saved else ())
        room.schedule.start_break(now, self._lobby.timings.call)
        room.note_change()
        self.pairs.append(pair)
        # A set can have been stored with its last round played and no result in the log.
        if (champion := pair.champion()) is not None:
            self._decide(pair, champion, now)
        else:
            self._attend(pair, now)
        self._on_change()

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
        present, before = pair.present(), pair.forfeit_at
        if len(present) == 2 or room.live or self._record.held or room.settings.hold_start:
            pair.forfeit_at = None
        elif pair.forfeit_at is None:
            pair.forfeit_at = now + self._record.no_show_seconds
        elif now >= pair.forfeit_at:
            self._decide(pair, present[0] if present else None, now, forfeit=True)
        if pair.forfeit_at != before:
            self._on_change()

    def _decide(self, pair: Pair, winner: int | None, now: float, *, forfeit: bool = False) -> None:
        pair.closes_at = now + self._lobby.timings.result
        # The result is stored before the set in progress is forgotten.
        self._on_decided(pair.result(winner, forfeit=forfeit))
        self._end(pair, pair.closes_at)
        if forfeit:
            if winner is not None:
                pair.room.schedule.series.award([pair.members[pair.pairing.players.index(winner)]])
            pair.room.stop(now)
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
