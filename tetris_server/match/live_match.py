"""A match in progress: its referee, its audience and its place in the archive.

A result is announced only once the archive has it, so whatever a player was told survives a crash:

    _Playing --the engine has a result--> _Storing --stored, or STORAGE_TIMEOUT--> _Announced
"""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Final

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.match import ForfeitReason
from tetris_core.engine.result import Result
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.engine.setup import Setup
from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Best, End, Error, Saved, Start
from tetris_core.replay import records
from tetris_server.match.archive import FinishedMatch, Stored
from tetris_server.match.broadcast import Broadcast
from tetris_server.match.context import MatchContext
from tetris_server.match.eligibility import is_ranked
from tetris_server.match.referee import Referee
from tetris_server.players.player import Player

SAVE_EVERY: Final = 0.5
STORAGE_TIMEOUT: Final = 5.0
"""How long a result waits for a disk that has hung, before it is announced all the same."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Playing:
    pass


@dataclass(frozen=True, slots=True)
class _Storing:
    end: End
    announce_by: float
    stored: Stored | None = None


@dataclass(frozen=True, slots=True)
class _Announced:
    end: End
    stored: Stored | None
    """None if the disk was too slow, until it answers."""


class LiveMatch:
    def __init__(
        self, context: MatchContext, setup: Setup, players: Sequence[Player], now: float
    ) -> None:
        today = context.today()
        seed = (
            context.random_bits(8 * SEED_BYTES)
            if context.fixed_seed is None
            else context.fixed_seed
        )
        self.id = f"{today:%Y%m%d-%H%M%S}-{setup.rules}-{context.random_bits(32):08x}"
        self.header = records.Header.of(
            setup,
            seed,
            tuple(records.Participant(player.name, player.bot) for player in players),
            today.isoformat(timespec="seconds"),
        )
        self.referee = Referee(self.header, now)
        self.seats = {player: seat for seat, player in enumerate(players)}
        self._context = context
        self._broadcast = Broadcast(self.referee, now)
        self._audience: dict[Player, None] = {}
        self._clock_revision = self.referee.clock_revision
        self._unsent = True
        self._save_at = now
        self._identified = all(player.owns_name for player in players)
        self._marks: dict[Player, tuple[Best | None, Best | None]] = {}
        self._state: _Playing | _Storing | _Announced = _Playing()
        self._unrecorded: Error | None = None

    @property
    def result(self) -> Result | None:
        """None until it has been announced."""
        return self._state.end.result if isinstance(self._state, _Announced) else None

    def admit(self, player: Player) -> None:
        """Show the match to one of its players, or to a spectator."""
        setup, bests, seat = self.header.setup, self._context.bests, self.seats.get(player)
        names = tuple(player.name for player in self.header.players)
        # As they stood before the match, so that its results can be held against them.
        marks = self._marks.get(player) or (bests.record(setup), bests.personal(setup, player.name))
        self._marks[player] = marks
        player.send(Start(self.id, setup, names, seat, *marks))
        player.send(self.referee.clock(seat))
        if self._unrecorded:
            player.send(self._unrecorded)
        self._audience[player] = None
        self._broadcast.add(player, seat)
        self._unsent = True

    def readmit(self, player: Player, now: float) -> None:
        """Show it afresh to someone who has a new connection, even if it has ended meanwhile."""
        if player not in self._audience:
            return
        if player in self.seats:
            self.referee.renumber(self.seats[player])
        self.admit(player)
        if isinstance(self._state, _Announced):
            self._announce(self._state, [player], now)

    def wait_if_away(self, now: float) -> None:
        """Wait for a player who is away, if no other person would be kept waiting."""
        games = self.referee.match.games
        people = [p for p, seat in self.seats.items() if not p.bot and not games[seat].over]
        if len(people) == 1 and people[0].away:
            self.referee.wait_for(self.seats[people[0]], now)
        else:
            self.referee.stop_waiting(now)

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        """Pass on an input. A spectator's does nothing."""
        if (seat := self.seats.get(player)) is None:
            return
        if isinstance(message, requests.Pause):
            self.referee.pause(seat, message, now)
        elif isinstance(message, requests.Resume):
            self.referee.resume(seat, message, now)
        else:
            self.referee.submit(seat, message, now)

    def leave(self, player: Player, why: ForfeitReason, now: float) -> None:
        if player in self.seats and not self.result:
            self.referee.forfeit(self.seats[player], why, now)
            self.run(now)
        self._audience.pop(player, None)
        self._marks.pop(player, None)
        self._broadcast.remove(player)
        self.seats.pop(player, None)

    def stop(self, now: float) -> None:
        if not self.result:
            self.referee.stop(now)
            self.run(now)

    def run(self, now: float) -> None:
        """Catch up with the time."""
        if isinstance(self._state, _Playing):
            self._run_referee(now)
        state = self._state
        if isinstance(state, _Storing) and (state.stored or now >= state.announce_by):
            self._state = _Announced(state.end, state.stored)
            self._announce(self._state, self._audience, now)

    def _run_referee(self, now: float) -> None:
        referee = self.referee
        saving = now >= self._save_at
        if saving or now >= referee.due:
            referee.run(now)
            self._unsent = True
        if referee.match.result:
            self._finish(referee.match.result, now)
            return
        if self._clock_revision != referee.clock_revision:
            self._clock_revision = referee.clock_revision
            for player in self._audience:
                player.send(referee.clock(self.seats.get(player)))
        if self._unsent:
            self._unsent = self._broadcast.send(now)
        if saving:
            self._save_at = now + SAVE_EVERY
            self._save()

    def abandon(self) -> None:
        """Keep what there is of a match that a bug has stopped."""
        if isinstance(self._state, _Playing):
            self._save()
            self._context.archive.abandon(self.id)

    def _save(self) -> None:
        if news := self.referee.recording.drain():
            self._context.archive.append(self.id, news, self._not_recorded)

    def _not_recorded(self, reason: str) -> None:
        self._unrecorded = Error(
            ErrorCode.NOT_RECORDED, f"This match is not being recorded: {reason}."
        )
        for player in self._audience:
            player.send(self._unrecorded)

    def _finish(self, result: Result, now: float) -> None:
        recording, context = self.referee.recording, self._context
        abandoned = any(standing.outcome in ("left", "restarted") for standing in result.standings)
        kept = recording.keystrokes > 0 or not abandoned
        fixed_seed = context.fixed_seed is not None
        fair = self._identified and not fixed_seed
        ranked = kept and is_ranked(self.header, result, paused=self.referee.was_paused, fair=fair)
        self._state = _Storing(End(self.id, result, ranked), now + STORAGE_TIMEOUT)
        self._broadcast.send(now, final=True)
        if not kept:
            context.archive.discard(self.id)
            self._on_stored(Stored(None, "no key was pressed, so there is nothing to replay"))
            return
        log.info("%s: %s", self.id, _summary(self.header, result))
        counts = tuple(seat.stats.counts() for seat in recording.match.seats)
        if ranked and not self.header.setup.versus:
            game = Best.of(self.header.players[0].name, result, counts[0])
            context.bests.add(self.header.setup.rules, self.header.setup.mode, game)
        self._save()  # Whatever then befalls the server, the parts hold the whole match.
        finished = FinishedMatch(self.id, self.header, result, counts, ranked, fixed_seed)
        context.archive.finish(finished, recording.stream(), self._on_stored)

    def _on_stored(self, stored: Stored) -> None:
        assert not isinstance(self._state, _Playing)
        self._state = replace(self._state, stored=stored)
        if isinstance(self._state, _Announced):
            for player in self._audience:
                player.send(self._saved(stored, player))

    def _announce(self, state: _Announced, players: Iterable[Player], now: float) -> None:
        self._broadcast.send(now, final=True)  # For whoever has come since the end.
        for player in players:
            player.send(state.end)
            if state.stored:
                player.send(self._saved(state.stored, player))

    def _saved(self, stored: Stored, player: Player) -> Saved:
        path = stored.path
        if path and not player.local:  # The host's folders are the host's business.
            path = f"replays/{self.id}{records.SUFFIX}"
        return Saved(self.id, path, stored.problem)


def _summary(header: records.Header, result: Result) -> str:
    names = [player.name for player in header.players]
    time = clock_text(result.ticks)
    if not header.setup.versus:
        alone = result.standings[0]
        ending = alone.outcome.replace("_", " ")
        return (
            f"{names[0]} scored {alone.score} with {alone.lines} rows in {time} "
            f"({header.setup.mode}, {ending})"
        )
    winners = [names[seat] for seat in result.winners]
    others = [name for name in names if name not in winners]
    rest = ", ".join(others) if len(others) <= 4 else f"{len(others)} players"
    if winners:
        return f"{', '.join(winners)} won against {rest} in {time}"
    return f"{'stopped' if result.stopped else 'a draw'} between {rest} after {time}"
