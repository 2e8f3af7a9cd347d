"""Everyone who is shown a match, and all that they are told of it apart from the boards."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Final, NamedTuple

from msgspec.structs import replace

from tetris_core.engine.rule_data import RuleData
from tetris_core.protocol.events import (
    Best,
    Climbs,
    Eligibility,
    End,
    Error,
    Event,
    Renamed,
    Saved,
    Seated,
    Start,
)
from tetris_core.protocol.framing import Encoded
from tetris_core.protocol.rankings import Rated
from tetris_core.replay.records import SUFFIX
from tetris_server.match.archive import Stored
from tetris_server.match.bests import OwnedBest
from tetris_server.match.context import MatchContext
from tetris_server.match.eligibility import LEFT_OUT
from tetris_server.match.messages import Competitor, MatchPlan
from tetris_server.match.referee import Referee
from tetris_server.players.fan_out import FanOut
from tetris_server.players.recipient import Recipient, Ticket

_SPECTATORS_PER_TICK: Final = 40
"""Players hear of a pause at once, and a crowd over a few ticks, so that no room is held up."""


class _Viewer(NamedTuple):
    recipient: Recipient
    record: OwnedBest | None
    best: OwnedBest | None
    """The record and their own best when they came, which the result is held against."""


class Audience:
    """The viewers of a match: its players as well as its spectators."""

    def __init__(
        self,
        match: str,
        referee: Referee,
        seats: Mapping[Ticket, int],
        plan: MatchPlan,
        context: MatchContext,
    ) -> None:
        self.names = [it.name for it in plan.competitors]
        """By seat, as the viewers now know them."""
        self._badges = [it.badge for it in plan.competitors]
        self.climbs: dict[int | None, Climbs] = {}
        """By seat, for those who have climbed before."""
        self._rated: dict[int | None, Rated] = {}
        self._in_room, self._is_daily = plan.in_room, plan.challenge is not None
        self._bot_level = plan.bot_level
        self.without_clock = FanOut[Ticket, None](_SPECTATORS_PER_TICK)
        self._match = match
        self._referee = referee
        self._seats = seats
        self._bests = context.bests
        self._registry = context.registry
        self._viewers: dict[Ticket, _Viewer] = {}
        self._clock_revision = referee.clock_revision
        self._eligibility = Eligibility(False)
        self._idle: Collection[int] = ()
        self._unrecorded: Error | None = None

    def __contains__(self, ticket: Ticket) -> bool:
        return ticket in self._viewers

    def admit(self, ticket: Ticket, person: str, recipient: Recipient) -> None:
        setup, seat, bests = self._referee.match.setup, self._seats.get(ticket), self._bests
        if ticket not in self:
            viewer = _Viewer(recipient, bests.record(setup), bests.personal(setup, person))
            self._viewers[ticket] = _Viewer(recipient, None, None) if self._is_daily else viewer
        viewer = self._viewers[ticket]
        record, best = self._shown(viewer.record), self._shown(viewer.best)
        rules = RuleData.of(setup) if recipient.wants_rule_data else None
        badges = tuple(self._badges) if any(self._badges) else ()
        names, clock = tuple(self.names), self._referee.clock(seat)
        start = Start(
            self._match, setup, names, seat, record, best, rules, badges, self._in_room,
            self._bot_level, self._is_daily,
        )  # fmt: skip
        own = (self.climbs.get(seat), self._rated.get(seat))
        told = (start, clock, self._eligibility_of(seat), self._unrecorded, *own)
        recipient.send_encoded(*(Encoded(event) for event in told if event))

    def add_seat(self, competitor: Competitor, team: int | None) -> None:
        self.names.append(competitor.name)
        self._badges.append(competitor.badge)
        self._send_all(Seated(competitor.name, competitor.badge, team))

    def send_climbs(self, climbs: Mapping[int, Climbs]) -> None:
        self.climbs.update(climbs.items())
        self._send_by_seat(climbs)

    def send_rated(self, rated: Mapping[int, Rated] | None) -> None:
        if rated:
            self._rated.update(rated.items())
            self._send_by_seat(rated)

    def _send_by_seat(self, events: Mapping[int, Event]) -> None:
        for ticket, seat in self._seats.items():
            if seat in events and ticket in self:
                self._viewers[ticket].recipient.send_encoded(Encoded(events[seat]))

    def relabel(self, seat: int, name: str, badge: str) -> None:
        self._badges[seat] = badge
        if self.names[seat] != name:
            self.names[seat] = name
            self._send_all(Renamed(seat, name))

    def forget(self, ids: Collection[str]) -> None:
        for ticket, viewer in self._viewers.items():
            if viewer.record and viewer.record.player in ids:
                self._viewers[ticket] = viewer._replace(record=None)

    def remove(self, ticket: Ticket) -> None:
        self._viewers.pop(ticket, None)
        self.without_clock.discard(ticket)

    def send_clock(self) -> bool:
        """Send the clock on. Returns whether it has changed since the last call."""
        changed = self._clock_revision != self._referee.clock_revision
        if changed:
            self._clock_revision = self._referee.clock_revision
            self._send_each(self._referee.clock, filter(self.__contains__, self._seats))
            self.without_clock.add({it: None for it in self._viewers if it not in self._seats})
        if self.without_clock.pending:
            self._send_each(self._referee.clock, dict(self.without_clock.take()))
        return changed

    def set_eligibility(self, eligibility: Eligibility, idle: Collection[int]) -> None:
        if (eligibility, idle) != (self._eligibility, self._idle):
            before = {it: self._eligibility_of(self._seats.get(it)) for it in self._viewers}
            self._eligibility, self._idle = eligibility, idle
            news = [it for it in before if before[it] != self._eligibility_of(self._seats.get(it))]
            self._send_each(self._eligibility_of, news)

    def send_unrecorded(self, error: Error) -> None:
        self._unrecorded = error
        self._send_all(error)

    def send_end(self, end: End | None, stored: Stored | None, only: Ticket | None = None) -> None:
        """Send the result, what became of the replay, or both."""
        ending = [Encoded(end)] if end else []
        local, remote = (ending + self._saved(stored, local) for local in (True, False))
        for ticket in self._viewers if only is None else [only]:
            recipient = self._viewers[ticket].recipient
            recipient.send_encoded(*(local if recipient.local else remote))

    def _shown(self, owned: OwnedBest | None) -> Best | None:
        if not owned or owned.player in self._bests.hidden:
            return None
        return replace(owned.game, name=self._registry.name_of(owned.player, owned.game.name))

    def _saved(self, stored: Stored | None, local: bool) -> list[Encoded]:
        if not stored:
            return []
        # Only those on the server's own machine are told where its folders are.
        path = stored.path if local else stored.path and f"replays/{self._match}{SUFFIX}"
        return [Encoded(Saved(self._match, path, stored.problem, stored.phrase))]

    def _eligibility_of(self, seat: int | None) -> Eligibility:
        return LEFT_OUT if self._eligibility.ranked and seat in self._idle else self._eligibility

    def _send_all(self, event: Event) -> None:
        encoded = Encoded(event)
        for viewer in self._viewers.values():
            viewer.recipient.send_encoded(encoded)

    def _send_each(self, event: Callable[[int | None], Event], to: Iterable[Ticket]) -> None:
        for_spectators = Encoded(event(None))
        for ticket in to:
            seat, recipient = self._seats.get(ticket), self._viewers[ticket].recipient
            recipient.send_encoded(for_spectators if seat is None else Encoded(event(seat)))
