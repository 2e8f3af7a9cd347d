"""When a room's next match starts, and who plays in it.

A match starts when everyone seated is ready, when the host begins it, or when the automatic start's
count runs out. A set then goes on by itself, after a break, for as long as it is between the same
players on the same teams. The host can begin a round without some of them, who keep their wins. Any
other match begins a new set, so nobody starts one behind. While the host holds the start, only the
host starts anything.

A set's wait for a missing player counts only while the server is awake, and someone is there to be
kept waiting.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import inf
from typing import Final, NamedTuple

from tetris_core.protocol.limits import AUTO_START_SECONDS, RESUME_SECONDS
from tetris_core.translation import Phrase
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
        """A set that is short of players waits `absence_seconds`, seats and all."""
        self._break_seconds = timings.between_rounds
        self._absence_seconds = absence_seconds
        self._restored = False
        self.bystanders: list[Member] = []
        """After a restart, those who have wins, a team or a handicap and are not in `lineup`."""
        self._forget(settings)

    def _forget(self, settings: RoomSettings) -> None:
        self.series = self.new_series(settings)
        self.rounds: deque[Round] = deque(maxlen=_ROUNDS_KEPT)
        self.lineup: Lineup = {}
        """Who plays in the set, or with none who played in the latest match."""
        self.agreed = True
        """False from a change of the set's terms until its players have all got ready again."""
        self.next_round: float | None = None
        """When the break ends, while the set is between rounds."""
        self.starts_at: float | None = None
        """When the automatic start comes, while it is counting."""
        self._playing: list[Member] = []
        """By seat, while a match that will be scored is being played."""
        self._awaited: frozenset[Member] = frozenset()
        """The set's players who have not been back since a restart."""
        self._waited = 0.0
        self._waiting_since: float | None = None
        """The wait for a missing player has lasted `_waited`, and the time from this."""
        self._gives_up_at: float | None = None

    @property
    def reserved(self) -> Lineup:
        """The members whose seats nobody else may take, even while they are gone."""
        is_patient = self._absence_seconds or self._awaited
        return self.lineup if is_patient and self.series.undecided else {}

    @property
    def times(self) -> tuple[float, ...]:
        """When `due` may next answer differently, although nobody has done anything."""
        return tuple(at for at in (self.starts_at, self.next_round, self._gives_up_at) if at)

    def keeps_seat_for(self, ids: Collection[str]) -> bool:
        return any(member.entered_as in ids for member in self.reserved)

    def shift(self, seconds: float) -> None:
        """Take back time that the server lost."""
        self.starts_at = self.starts_at and self.starts_at + seconds
        self.next_round = self.next_round and self.next_round + seconds
        self._waiting_since = self._waiting_since and self._waiting_since + seconds

    def new_series(self, settings: RoomSettings) -> Series[Member]:
        return Series(settings.first_to, settings.win_by_two)

    def call_off(self, settings: RoomSettings) -> None:
        """Forget the set and its score. What is being played now counts towards none."""
        self._forget(settings)

    def change_terms(self, settings: RoomSettings, *, same_game: bool) -> None:
        """The score stays if the game is the same, and the new length does not end the set.

        Wins that are part of no set stay too, unless a set is to begin.
        """
        old, series = self.series, self.new_series(settings)
        if not (old.is_set or series.is_set):
            return
        series.set_wins(old.wins, self._side_of)
        goes_on = old.undecided and series.undecided and any(old.wins.values())
        if same_game and goes_on and len(self.lineup) <= settings.seats:
            # A tournament's pair never agreed to terms, and must not be able to stall its set.
            self.series, self.agreed = series, self._absence_seconds == inf
        else:
            self.call_off(settings)

    def note_removal(
        self, leaving: Collection[Member], settings: RoomSettings, *, by_host: bool
    ) -> None:
        """A removal wins nobody a set, and a host's takes none from the side that leads it."""
        if not self.series.undecided or not any(member in self.lineup for member in leaving):
            return
        leaders = {member: self.lineup.get(member) for member in self.series.leaders}
        staying = {m: team for m, team in self._remaining().items() if m not in leaving}
        if by_host and leaders and not can_play(leaders) and staying.keys().isdisjoint(leaders):
            self.series.award(list(leaders))
            self.next_round = None
        elif not can_play(staying):
            self.call_off(settings)

    def departed(self, members: Members) -> list[Member]:
        """The members who played in the latest match and have left."""
        return [it for it in self.lineup if members.by_player.get(it.player) is not it]

    def member_for(self, members: Members, player: Player) -> Member:
        """Someone who has left and comes back keeps their score, on any device."""
        for member in (*self.departed(members), *self.bystanders):
            if member.entered_as in player.person.ids and member.player.bot == player.bot:
                member.player = player
                self._awaited -= {member}
                self.bystanders = [it for it in self.bystanders if it is not member]
                return member
        return Member(player)

    def due(self, members: Members, settings: RoomSettings, now: float) -> Lineup | None:
        """Who plays, if a match is to start by itself now."""
        if self._restored:
            self.start_break(now, RESTART_BREAK_SECONDS)
        self._wait_for_missing(members, settings, now)
        if self.next_round is not None:
            self.starts_at = None
            if not self._awaited and (lineup := self._next_round_lineup(settings)):
                is_time = self.agreed and now >= self.next_round
                waiting = not is_time and not all(member.ready for member in lineup)
                away = any(member.player.away for member in lineup)
                return None if waiting or away or settings.hold_start else lineup
            if self.reserved:
                return None
        ready = line_up([member for member in members.seated if member.ready], settings.teams)
        are_all_built_in = all(member.player.level for member in ready)
        if settings.hold_start or are_all_built_in or not settings.can_start(ready):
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
        here = {m: team for m, team in self._remaining().items() if not m.player.away}
        if not self.goes_on_with(here, settings):
            return line_up(willing, settings.teams)
        return here if self.agreed or all(member in willing for member in here) else {}

    def goes_on_with(self, lineup: Lineup, settings: RoomSettings) -> bool:
        """Whether a match would be the set's next round. A team's players win or lose together."""
        whole = self._next_round_lineup(settings) or {}
        is_part = not settings.teams and lineup.keys() <= whole.keys()
        return can_play(lineup) and (lineup == whole or is_part)

    def start(
        self, members: Members, lineup: Lineup, settings: RoomSettings, *, by_hand: bool = False
    ) -> None:
        """Those who have left a set drop out of it, unless the round was begun before its time."""
        goes_on = self.goes_on_with(lineup, settings)
        if self.series.is_set and not goes_on:
            self.call_off(settings)
        if lineup != self.lineup and not (goes_on and by_hand and not settings.teams):
            self.lineup = lineup
        wins = self.series.wins
        self.series.wins = Counter({member: wins[member] for member in (*members, *self.lineup)})
        self._playing, self.next_round, self.starts_at = list(lineup), None, None
        self.agreed, self.bystanders, self._awaited = True, [], frozenset()
        self._stop_waiting()

    def take_seat(self, member: Member, seat: int) -> None:
        """Someone has joined the match in play, in a new seat or in one that they had."""
        if self._playing:
            self._playing[seat : seat + 1] = [member]
            self.lineup = {**self.lineup, member: member.team}

    def winners_of(self, match: Decided) -> Collection[int]:
        """The seats that a round counts for."""
        return match.winners

    def describe_tie_break(self) -> Phrase | None:
        """Why the latest round counted for someone although it was drawn, if it did."""
        return None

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
        self._restored, self._awaited = True, frozenset(wins)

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
        self.series.set_wins(wins, self._side_of)

    def _side_of(self, member: Member) -> Member | int:
        return member if (team := self.lineup.get(member)) is None else team

    def _remaining(self) -> Lineup:
        return {member: team for member, team in self.lineup.items() if member.seated}

    def _next_round_lineup(self, settings: RoomSettings) -> Lineup | None:
        """None unless a set is between rounds, and can go on as it was."""
        lineup = self._remaining()
        unchanged = line_up(list(lineup), settings.teams) == lineup
        return lineup if self.next_round is not None and unchanged and can_play(lineup) else None

    def _wait_for_missing(self, members: Members, settings: RoomSettings, now: float) -> None:
        """Run the clock on whoever the set lacks, and give them up when it has run out."""
        is_short = not self._next_round_lineup(settings)
        if self.next_round is None or not (is_short or self._awaited):
            self._stop_waiting()
            return
        is_held = settings.hold_start and self.reserved
        if is_held or not any(it.wants_seat and not it.player.away for it in members):
            waited = self._waited + now - (self._waiting_since or now)
            self._stop_waiting()
            self._waited = waited
            return
        self._waiting_since = self._waiting_since or now
        patience = max(
            self._absence_seconds if is_short else 0, RESUME_SECONDS * bool(self._awaited)
        )
        self._gives_up_at = max(self.next_round, self._waiting_since + patience - self._waited)
        if now >= self._gives_up_at:
            self._awaited = frozenset()
            self._stop_waiting()
            if is_short:
                self._end_early(settings)

    def _stop_waiting(self) -> None:
        self._waited, self._waiting_since, self._gives_up_at = 0.0, None, None

    def _end_early(self, settings: RoomSettings) -> None:
        """One side that is left wins the set. Uneven teams, or terms not agreed, call it off."""
        remaining = self._remaining()
        if remaining and not can_play(remaining) and self.agreed:
            self.series.award(list(remaining))
            self.next_round = None
        else:
            self.call_off(settings)
