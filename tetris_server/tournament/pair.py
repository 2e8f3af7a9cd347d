"""One set of a tournament while it is played, in a room of its own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf
from typing import Final, Literal

from tetris_core.translation import Phrase, phrase
from tetris_server.match.messages import Decided
from tetris_server.match.timings import Timings
from tetris_server.players.player import Player
from tetris_server.rooms.lineup import Lineup
from tetris_server.rooms.members import Member, Members
from tetris_server.rooms.room import Room
from tetris_server.rooms.saved_room import SavedRoom
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.series import Series
from tetris_server.rooms.settings import RoomSettings
from tetris_server.tournament.log import Interruption, SetResult
from tetris_server.tournament.results import Pairing

MOST_DRAWS: Final = 3

_TieBreak = Literal["rows", "pieces", "seed"]


def _describe_tie_break(by: _TieBreak, name: str) -> Phrase:
    if by == "rows":
        return phrase("draw_by_rows", "The draw goes to {name}, who cleared more rows.", name=name)
    if by == "pieces":
        return phrase(
            "draw_by_pieces", "The draw goes to {name}, who placed more pieces.", name=name
        )
    return phrase(
        "draw_by_seed",
        "After so many draws, this one goes to {name}, who was seeded higher.",
        name=name,
    )


class PairSchedule(Schedule):
    """Only the pair ever plays, and only this set. The tournament decides on forfeits."""

    def __init__(self, settings: RoomSettings, timings: Timings, better_seed: int) -> None:
        """`better_seed` is that player's seat."""
        super().__init__(settings, timings, absence_seconds=inf)
        self.idle: Collection[int] = ()
        """The seats that pressed no key in the latest round that was played out."""
        self.is_deserted = False
        """Whether that round was drawn with no key from either."""
        self._better_seed = better_seed
        self._draws = 0
        self._tie_break: tuple[int, _TieBreak] | None = None
        """The seat that the latest round was given to, if it was drawn."""

    def winners_of(self, match: Decided) -> Collection[int]:
        """A draw goes to more rows, then to more pieces, and a set's third to the better seed."""
        self._tie_break = None
        if match.stopped:
            return ()
        self.idle, self.is_deserted = match.idle, len(match.idle) == 2 and not match.winners
        if match.winners or self.is_deserted:
            return match.winners
        first, second = match.efforts
        if first != second:
            self._tie_break = int(second > first), "rows" if first[0] != second[0] else "pieces"
        else:
            self._draws += 1
            self._tie_break = (self._better_seed, "seed") if self._draws >= MOST_DRAWS else None
        return self._tie_break[:1] if self._tie_break else ()

    def describe_tie_break(self) -> Phrase | None:
        if not self._tie_break:
            return None
        seat, by = self._tie_break
        return _describe_tie_break(by, list(self.lineup)[seat].player.name)

    @property
    def reserved(self) -> Lineup:
        return self.lineup

    def new_series(self, settings: RoomSettings) -> Series[Member]:
        return Series(settings.first_to, settings.win_by_two, always_a_set=True)

    def call_off(self, settings: RoomSettings) -> None:
        """New terms do not change who plays, nor what they have won."""
        if self.series.undecided:
            wins, self.series = self.series.wins, self.new_series(settings)
            self.series.set_wins({member: wins[member] for member in self.lineup})

    def due(self, members: Members, settings: RoomSettings, now: float) -> Lineup | None:
        return super().due(members, settings, now) if self.series.undecided else None

    def by_host(self, willing: Sequence[Member], settings: RoomSettings) -> Lineup:
        return super().by_host(willing, settings) if self.series.undecided else {}


@dataclass(slots=True, eq=False)
class Pair:
    pairing: Pairing
    room: Room
    schedule: PairSchedule
    deadline: float | None = None
    """The fair time at which whoever is missing forfeits, while someone is."""
    forfeit_at: float | None = None
    """The same on the server's clock, as players were last told it."""
    closes_at: float | None = None
    """Set once the set is decided."""

    @property
    def members(self) -> list[Member]:
        return list(self.room.schedule.lineup)

    @property
    def wins(self) -> tuple[int, int]:
        first, second = (self.room.schedule.series.wins[member] for member in self.members)
        return first, second

    def present(self) -> list[int]:
        """The entrants who are in their seats."""
        seats = zip(self.pairing.players, self.members, strict=True)
        return [entrant for entrant, member in seats if member.seated and not member.player.away]

    def seats(self, player: Player) -> bool:
        member = self.room.members.by_player.get(player)
        return member is not None and member.seated

    def champion(self) -> int | None:
        champions = self.room.schedule.series.champions
        return self.pairing.players[self.members.index(champions[0])] if champions else None

    def result(self, winner: int | None, *, forfeit: bool = False) -> SetResult:
        matches = tuple(played.match for played in self.room.schedule.rounds)
        return SetResult(
            self.pairing.key, self.pairing.players, self.wins, winner, matches, forfeit
        )


def interruption_of(pairing: Pairing, saved: SavedRoom) -> Interruption:
    first, second = saved.lineup
    entrants = {first.person: pairing.players[0], second.person: pairing.players[1]}
    rounds = tuple(
        (it.match, entrants.get(it.winners[0]) if it.winners else None) for it in saved.rounds
    )
    return Interruption(pairing.key, pairing.players, (first.wins, second.wins), rounds)
