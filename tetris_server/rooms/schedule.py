"""When a room's next match starts, and who plays in it.

A match starts when everyone seated is ready, when the host begins it, or when the automatic start's
count runs out. A set then goes on by itself, after a break, for as long as it is between the same
players on the same teams. Any other match begins a new set, so nobody starts one behind. While the
host holds the start, only the host starts anything.
"""

from collections import Counter
from collections.abc import Collection
from typing import Final

from tetris_core.protocol.limits import AUTO_START_SECONDS
from tetris_server.players.player import Player
from tetris_server.rooms.lineup import Lineup, can_play, line_up
from tetris_server.rooms.members import Member, Members
from tetris_server.rooms.series import Series
from tetris_server.rooms.settings import RoomSettings

BREAK_SECONDS: Final = 6.0


class Schedule:
    def __init__(self, members: Members, settings: RoomSettings) -> None:
        self._members = members
        self.call_off(settings)

    def call_off(self, settings: RoomSettings) -> None:
        """Forget the set and its score. What is being played now counts towards none."""
        self.series = Series[Member](settings.first_to, settings.win_by_two)
        self.next_round: float | None = None
        """When the break ends, while the set is between rounds."""
        self.starts_at: float | None = None
        """When the automatic start comes, while it is counting."""
        self._lineup: Lineup = {}
        """Of the latest match."""

    @property
    def departed(self) -> list[Member]:
        """Those who played in the latest match and have left."""
        here = self._members.by_player
        return [member for member in self._lineup if here.get(member.player) is not member]

    def member_for(self, player: Player) -> Member:
        """Someone who has left and comes back is known by their token, and keeps their score."""
        for member in self.departed:
            if member.player.is_same(player) and member.player.bot == player.bot:
                member.player = player
                return member
        return Member(player)

    def hangs_on(self, leaving: Collection[Member]) -> bool:
        """Whether a set would be forfeited if these members left."""
        staying = {m: team for m, team in self._remaining().items() if m not in leaving}
        involved = any(member in self._lineup for member in leaving)
        return self.series.undecided and involved and not can_play(staying)

    def due(self, settings: RoomSettings, now: float) -> Lineup | None:
        """Who plays, if a match is to start by itself now."""
        if self.next_round is not None:
            if lineup := self._next_round_lineup(settings):
                waiting = now < self.next_round and not all(member.ready for member in lineup)
                away = any(member.player.away for member in lineup)
                self.starts_at = None
                return None if waiting or away or settings.hold_start else lineup
            if now >= self.next_round:
                self._end_early(settings)
        seated = self._members.seated
        ready = line_up([member for member in seated if member.ready], settings.teams)
        if settings.hold_start or not can_play(ready):
            self.starts_at = None
            return None
        if not 0 < settings.auto_start <= len(ready):
            self.starts_at = None
        elif self.starts_at is None:
            self.starts_at = now + AUTO_START_SECONDS
        counted_down = self.starts_at is not None and now >= self.starts_at
        return ready if counted_down or len(ready) == len(seated) else None

    def by_host(self, settings: RoomSettings, host: Player) -> Lineup:
        """Who plays if the host begins a match. There may be too few."""
        lineup = self._next_round_lineup(settings)
        if lineup and not any(member.player.away for member in lineup):
            return lineup
        willing = [m for m in self._members.seated if m.ready or m.player is host]
        return line_up(willing, settings.teams)

    def start(self, lineup: Lineup, settings: RoomSettings) -> None:
        if self.series.is_set and lineup != self._next_round_lineup(settings):
            self.call_off(settings)
        self.series.wins = Counter({m: self.series.wins[m] for m in self._members})
        self._lineup, self.next_round, self.starts_at = lineup, None, None

    def finish(self, winning_seats: Collection[int], now: float) -> None:
        if self._lineup:
            self.series.record([m for seat, m in enumerate(self._lineup) if seat in winning_seats])
            if self.series.undecided:
                self.next_round = now + BREAK_SECONDS

    def _remaining(self) -> Lineup:
        return {member: team for member, team in self._lineup.items() if member.seated}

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
