"""Everyone who is shown a match, and all that they are told of it apart from the boards."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Final

from tetris_core.engine.rule_data import RuleData
from tetris_core.protocol.events import Best, Eligibility, End, Error, Event, Renamed, Saved, Start
from tetris_core.protocol.framing import Encoded
from tetris_core.replay.records import SUFFIX
from tetris_server.match.archive import Stored
from tetris_server.match.bests import Bests
from tetris_server.match.eligibility import LEFT_OUT
from tetris_server.match.referee import Referee
from tetris_server.players.player import Player

_SPECTATORS_PER_TICK: Final = 40
"""Players hear of a pause at once, and a crowd over a few ticks, so that no room is held up."""


class Audience:
    """It holds the match's players too."""

    def __init__(
        self, match: str, referee: Referee, seats: Mapping[Player, int], bests: Bests
    ) -> None:
        self._match = match
        self._referee = referee
        self._seats = seats
        self._bests = bests
        self._names = [player.name for player in seats]
        self._bests_before: dict[Player, tuple[Best | None, Best | None]] = {}
        """For each viewer, the record and their own best, which the result is held against."""
        self._clock_revision = referee.clock_revision
        self._without_clock: list[Player] = []
        self._eligibility = Eligibility(False)
        self._idle: Collection[int] = ()
        self._unrecorded: Error | None = None

    def __contains__(self, player: Player) -> bool:
        return player in self._bests_before

    @property
    def awaits_clock(self) -> bool:
        return bool(self._without_clock)

    def admit(self, player: Player) -> None:
        setup, seat = self._referee.match.setup, self._seats.get(player)
        self.note_name(player)
        if player not in self:
            personal = self._bests.personal(setup, player.name)
            self._bests_before[player] = self._bests.record(setup), personal
        record, best = map(self._bests.shown, self._bests_before[player])
        rules = RuleData.of(setup) if player.wants_rule_data else None
        start = Start(self._match, setup, tuple(self._names), seat, record, best, rules)
        told = (start, self._referee.clock(seat), self._eligibility_of(seat), self._unrecorded)
        player.send_encoded(*(Encoded(event) for event in told if event))

    def note_name(self, player: Player) -> None:
        """They may have come back under another, or the organiser may have changed it."""
        seat = self._seats.get(player)
        if seat is not None and self._names[seat] != player.name:
            self._names[seat], renamed = player.name, Encoded(Renamed(seat, player.name))
            for viewer in self._bests_before:
                if viewer is not player:
                    viewer.send_encoded(renamed)

    def remove(self, player: Player) -> None:
        self._bests_before.pop(player, None)

    def send_clock(self) -> bool:
        """Send the clock on, if it has changed. Returns whether it had."""
        changed = self._clock_revision != self._referee.clock_revision
        if changed:
            self._clock_revision = self._referee.clock_revision
            self._send_each(self._referee.clock, filter(self.__contains__, self._seats))
            self._without_clock = [p for p in self._bests_before if p not in self._seats]
        if waiting := self._without_clock:
            self._without_clock = waiting[_SPECTATORS_PER_TICK:]
            next_few = filter(self.__contains__, waiting[:_SPECTATORS_PER_TICK])
            self._send_each(self._referee.clock, next_few)
        return changed

    def set_eligibility(self, eligibility: Eligibility, idle: Collection[int]) -> None:
        if (eligibility, idle) != (self._eligibility, self._idle):
            before = {p: self._eligibility_of(self._seats.get(p)) for p in self._bests_before}
            self._eligibility, self._idle = eligibility, idle
            news = [p for p in before if before[p] != self._eligibility_of(self._seats.get(p))]
            self._send_each(self._eligibility_of, news)

    def send_unrecorded(self, error: Error) -> None:
        self._unrecorded = error
        self._send_each(lambda seat: error, self._bests_before)

    def send_end(self, end: End | None, stored: Stored | None, only: Player | None = None) -> None:
        """Send the result, what became of the replay, or both."""
        ending = [Encoded(end)] if end else []
        local, remote = (ending + self._saved(stored, local) for local in (True, False))
        for player in [only] if only else self._bests_before:
            player.send_encoded(*(local if player.local else remote))

    def _saved(self, stored: Stored | None, local: bool) -> list[Encoded]:
        if not stored:
            return []
        # Only those on the server's own machine are told where its folders are.
        path = stored.path if local else stored.path and f"replays/{self._match}{SUFFIX}"
        return [Encoded(Saved(self._match, path, stored.problem, stored.phrase))]

    def _eligibility_of(self, seat: int | None) -> Eligibility:
        return LEFT_OUT if self._eligibility.ranked and seat in self._idle else self._eligibility

    def _send_each(self, event: Callable[[int | None], Event], to: Iterable[Player]) -> None:
        for_spectators = Encoded(event(None))
        for player in to:
            seat = self._seats.get(player)
            player.send_encoded(for_spectators if seat is None else Encoded(event(seat)))
