"""When a room's next match starts, and who plays in it.

A match starts when everyone seated is ready, when the host begins it, or when the automatic start's
count runs out. A set then goes on by itself, after a break, for as long as it is between the same
players on the same teams. Any other match begins a new set, so nobody starts one behind. While the
host holds the start, only the host starts anything.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from tetris_core.protocol.limits import AUTO_START_SECONDS
from tetris_server.match.messages import Decided
from tetris_server.match.timings import Timings
from tetris_server.players.player import Player
from tetris_server.rooms.lineup import Lineup, can_play, line_up
from tetris_server.rooms.members import Member, Members
from tetris_server.rooms.series import Series
from tetris_server.rooms.settings import RoomSettings

RESTART_BREAK_SECONDS: Final = 15.0
"""For a set that goes on after a restart, so that everyone's client has time to come back."""
_ROUNDS_KEPT: Final = 500


class Round(NamedTuple):
    match: str
    winners: tuple[str, ...]
    """Each one's `Member.entered_as`."""


class Schedule:
    def __init__(
        self, settings: RoomSettings, timings: Timings, absence_seconds: float = 0.0
    ) -> None:
        """A set that is short of players waits `absence_seconds` past its break, seats and all."""
        self._break_seconds = timings.between_rounds
        self._absence_seconds = absence_seconds
        self._restored = False
        self._forget(settings)

    def _forget(self, settings: RoomSettings) -> None:
        self.series = self.new_series(settings)
        self.rounds: deque[Round] = deque(maxlen=_ROUNDS_KEPT)
        self.lineup: Lineup = {}
        """Who played in the latest match."""
        self.next_round: float | None = None
        """When the break ends, while the set is between rounds."""
        self.starts_at: float | None = None
        """When the automatic start comes, while it is counting."""
        self._playing: list[Member] = []
        """By seat, while a match that will be scored is being played."""

    @property
    def reserved(self) -> Lineup:
        """The members whose seats nobody else may take, even while they are gone."""
        return self.lineup if self._absence_seconds and self.series.undecided else {}

    @property
    def times(self) -> tuple[float, ...]:
        """When `due` may next answer differently, although nobody has done anything."""
        times = [] if self.starts_at is None else [self.starts_at]
        if self.next_round is not None:
            times += [self.next_round, self.next_round + self._absence_seconds]
        return tuple(times)

    def new_series(self, settings: RoomSettings) -> Series[Member]:
        return Series(settings.first_to, settings.win_by_two)

    def call_off(self, settings: RoomSettings) -> None:
        """Forget the set and its score. What is being played now counts towards none."""
        self._forget(settings)

    def departed(self, members: Members) -> list[Member]:
        """The members who played in the latest match and have left."""
        return [it for it in self.lineup if members.by_player.get(it.player) is not it]

    def member_for(self, members: Members, player: Player) -> Member:
        """Someone who has left and comes back keeps their score, on any device."""
        for member in self.departed(members):
            if member.entered_as in player.person.ids and member.player.bot == player.bot:
                member.player = player
                return member
        return Member(player)

    def hangs_on(self, leaving: Collection[Member]) -> bool:
        """Whether a set would be forfeited if these members left."""
        staying = {m: team for m, team in self._remaining().items() if m not in leaving}
        involved = any(member in self.lineup for member in leaving)
        return self.series.undecided and involved and not can_play(staying)

    def due(self, members: Members, settings: RoomSettings, now: float) -> Lineup | None:
        """Who plays, if a match is to start by itself now."""
        if self._restored:
            self.start_break(now, RESTART_BREAK_SECONDS)
        if self.next_round is not None:
            self.starts_at = None
            if lineup := self._next_round_lineup(settings):
                waiting = now < self.next_round and not all(member.ready for member in lineup)
                away = any(member.player.away for member in lineup)
                return None if waiting or away or settings.hold_start else lineup
            if now >= self.next_round + self._absence_seconds:
                self._end_early(settings)
            elif self.reserved:
                return None
        ready = line_up([member for member in members.seated if member.ready], settings.teams)
        if settings.hold_start or not can_play(ready):
            self.starts_at = None
            return None
        if not 0 < settings.auto_start <= len(ready):
            self.starts_at = None
        elif self.starts_at is None:
            self.starts_at = now + AUTO_START_SECONDS
        counted_down = self.starts_at is not None and now >= self.starts_at
        return ready if counted_down or len(ready) == len(members.seated) else None

    def by_host(self, willing: Sequence[Member], settings: RoomSettings) -> Lineup:
        """Who plays if the host or the organiser begins a match. There may be too few."""
        lineup = self._next_round_lineup(settings)
        if lineup and not any(member.player.away for member in lineup):
            return lineup
        return line_up(willing, settings.teams)

    def start(self, members: Members, lineup: Lineup, settings: RoomSettings) -> None:
        if self.series.is_set and lineup != self._next_round_lineup(settings):
            self.call_off(settings)
        self.series.wins = Counter({member: self.series.wins[member] for member in members})
        self.lineup = self.lineup if lineup == self.lineup else lineup
        self._playing, self.next_round, self.starts_at = list(lineup), None, None

    def winners_of(self, match: Decided) -> Collection[int]:
        """The seats that a round counts for."""
        return match.winners

    def finish(self, match: str, winning_seats: Collection[int], now: float) -> None:
        if self._playing:
            winners = [member for seat, member in enumerate(self._playing) if seat in winning_seats]
            self._playing = []
            self.series.record(winners)
            self.rounds.append(Round(match, tuple(member.entered_as for member in winners)))
            self.start_break(now)

    def start_break(self, now: float, seconds: float | None = None) -> None:
        self._restored = False
        seconds = self._break_seconds if seconds is None else seconds
        self.next_round = now + seconds if self.series.undecided and self.lineup else None

    def restore(self, wins: Mapping[Member, int], rounds: Iterable[Round]) -> None:
        """Take up a set whose players have yet to come."""
        self.lineup = {member: member.team for member in wins}
        self._set_wins(wins)
        self.rounds.extend(rounds)
        self._restored = True

    def correct(
        self, members: Members, wins: Mapping[Member, int], settings: RoomSettings, now: float
    ) -> None:
        """Change some of the score. Before any match, those seated become the set's players."""
        self.lineup = self.lineup or line_up(members.seated, settings.teams)
        self._set_wins({**self.series.wins, **wins})
        self.start_break(now)

    def take_back_round(self, now: float) -> None:
        played, wins = self.rounds.pop(), self.series.wins
        self._set_wins(
            {m: max(0, wins[m] - (m.entered_as in played.winners)) for m in (*self.lineup, *wins)}
        )
        self.start_break(now)

    def _set_wins(self, wins: Mapping[Member, int]) -> None:
        sides = {m: m if (team := self.lineup.get(m)) is None else team for m in wins}
        self.series.set_wins(wins, sides.__getitem__)

    def _remaining(self) -> Lineup:
        return {member: team for member, team in self.lineup.items() if member.seated}

    def _next_round_lineup(self, settings: RoomSettings) -> Lineup | None:
        """None unless a set is between rounds, and can go on as it was."""
        lineup = self._remaining()
        unchanged = line_up(list(lineup), settings.teams) == lineup
        return lineup if self.next_round is not None and unchanged and can_play(lineup) else None

    def _end_early(self, settings: RoomSettings) -> None:
        """One side that is left wins the set. Teams that are no longer even call it off."""
        remaining = self._remaining()
        if remaining and not can_play(remaining):
            self.series.award(list(remaining))
            self.next_round = None
        else:
            self.call_off(settings)
