"""A match in progress: its referee, its audience and its place in the archive.

A result is announced only once the archive has it, so whatever a player was told survives a crash:

    _Playing --the engine has a result--> _Storing --stored, or STORAGE_TIMEOUT--> _Announced
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final

from msgspec import structs

from tetris_core.engine.match import ForfeitReason
from tetris_core.engine.result import Result
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.engine.setup import Setup
from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Best, End, Error
from tetris_core.replay import records
from tetris_core.translation import Phrase, phrase
from tetris_server.match.archive import FinishedMatch, Stored
from tetris_server.match.audience import Audience
from tetris_server.match.broadcast import Broadcast
from tetris_server.match.context import MatchContext
from tetris_server.match.eligibility import Conduct, judge_play, judge_storage, judge_terms, removal
from tetris_server.match.referee import Referee
from tetris_server.match.summary import summary
from tetris_server.players.player import Player

SAVE_EVERY: Final = 0.5
STORAGE_TIMEOUT: Final = 5.0
"""How long a result waits for a disk that has hung, before it is announced all the same."""

_UNPLAYED: Final = Stored(
    None, phrase("not_saved_idle", "Not saved: no key was pressed, so there is nothing to replay.")
)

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
        self,
        context: MatchContext,
        setup: Setup,
        players: Sequence[Player],
        now: float,
        *,
        countdown: float,
        ranked: bool = True,
        pauses: bool = True,
        place: tuple[str, str] = ("", ""),
        on_result: Callable[[str, Result, float], None] = lambda match, result, now: None,
    ) -> None:
        """`place` names its room and tournament. `on_result` hears before anyone is told."""
        today, seed = context.today(), context.fixed_seed
        if seed is None:
            seed = context.random_bits(8 * SEED_BYTES)
        self.id = f"{today:%Y%m%d-%H%M%S}-{setup.rules}-{context.random_bits(32):08x}"
        self.header = records.Header.of(
            setup,
            seed,
            tuple(records.Participant(player.name, player.bot) for player in players),
            today.isoformat(timespec="seconds"),
        )
        self.referee = Referee(self.header, now, countdown, pauses=pauses)
        self.seats = {player: seat for seat, player in enumerate(players)}
        """Of those who have not left."""
        self.audience = Audience(self.id, self.referee, self.seats, context.bests)
        self._context = context
        self._place = place
        self._on_result = on_result
        self._broadcast = Broadcast(self.referee, now)
        self._state: _Playing | _Storing | _Announced = _Playing()
        self._unsent = True
        self._save_at = now
        self.idle_until = now
        """`run` has nothing to do before this time or `referee.due`, whichever is the sooner."""
        self._owners = tuple(player.identity for player in players)
        self._removal: Phrase | None = None
        self._terms = judge_terms(
            context,
            setup.game_mode,
            players,
            versus=setup.versus,
            ranked=ranked,
            handicaps=bool(setup.handicaps),
            options=bool(setup.options),
        )
        self._judge()

    @property
    def result(self) -> Result | None:
        """None until it has been announced."""
        return self._state.end.result if isinstance(self._state, _Announced) else None

    def admit(self, player: Player, now: float) -> None:
        """Show the match as it stands to a player or a spectator, even if it has ended."""
        self.audience.admit(player)
        self._broadcast.add(player, self.seats.get(player))
        self._unsent, self.idle_until = True, now
        if isinstance(self._state, _Announced):
            self._broadcast.send(now, final=True)
            self.audience.send_end(self._state.end, self._state.stored, only=player)

    def readmit(self, player: Player, now: float) -> None:
        """Show it afresh to someone who has a new connection."""
        if player in self.audience:
            if player in self.seats:
                self.referee.renumber(self.seats[player])
            self.admit(player, now)

    def wait_if_away(self, now: float) -> None:
        """Wait for a player who is away, if no other person would be kept waiting."""
        seats = self.referee.match.seats
        people = [p for p, seat in self.seats.items() if not p.bot and not seats[seat].game.over]
        if len(people) == 1 and people[0].away:
            self.referee.wait_for(self.seats[people[0]], now)
        else:
            self.referee.stop_waiting(now)

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        """Pass on an input. The caller has checked that a spectator may pause or resume."""
        seat = self.seats.get(player)
        if isinstance(message, requests.Input):
            if seat is not None:
                self.referee.submit(seat, message, now)
        elif isinstance(message, requests.Pause):
            self.referee.pause(seat, message, now)
        else:
            self.referee.resume(seat, message, now)

    def note_removal(self, player: Player, *, by_organiser: bool) -> None:
        """This player is about to be made to leave."""
        seat = self.seats.get(player)
        if seat is not None and not self.referee.match.seats[seat].game.over:
            self._removal = self._removal or removal(player.name, by_organiser=by_organiser)

    def leave(self, player: Player, why: ForfeitReason, now: float) -> None:
        if player in self.seats and isinstance(self._state, _Playing):
            self.referee.forfeit(self.seats[player], why, now)
            self._save_at = now  # The next run then looks at everything again.
            if not self.header.setup.versus:
                self.run(now)  # Nothing runs a solo game once its player has gone.
        self.audience.remove(player)
        self._broadcast.remove(player)
        self.seats.pop(player, None)

    def stop(self, now: float) -> None:
        if isinstance(self._state, _Playing):
            self.referee.stop(now)
        self.run(now)

    def run_referee(self, now: float) -> None:
        """The first half of `run`, which may be done beforehand."""
        if self.referee.due <= now < self._save_at and isinstance(self._state, _Playing):
            self.referee.run(now)
            self._unsent = True

    def run(self, now: float) -> None:
        """Catch up with the time."""
        if isinstance(self._state, _Playing):
            self._play_on(now)
        state = self._state
        if isinstance(state, _Storing) and (state.stored or now >= state.announce_by):
            self._state = _Announced(state.end, state.stored)
            self._broadcast.send(now, final=True)  # For whoever has come since the end.
            self.audience.send_end(state.end, state.stored)

    def abandon(self) -> None:
        """Keep what there is of a match that a bug has stopped."""
        if isinstance(self._state, _Playing):
            self._save()
            self._context.archive.abandon(self.id)

    def _play_on(self, now: float) -> None:
        referee, self.idle_until = self.referee, now
        saving = now >= self._save_at
        if saving:
            self.wait_if_away(now)  # Top-outs can leave someone who is away as the only person.
        if saving or now >= referee.due:
            referee.run(now)
            self._unsent = True
        if referee.match.result:
            self._finish(referee.match.result, now)
            return
        if self.audience.send_clock() or saving:
            self._judge()
        if self._unsent:
            self._unsent = self._broadcast.send(now)
        if saving:
            self._save_at = now + SAVE_EVERY
            self._save()
        if not self.audience.awaits_clock:
            self.idle_until = self._save_at
            if self._unsent and self._broadcast.next_at < self._save_at:
                self.idle_until = self._broadcast.next_at

    def _judge(self) -> bool:
        """Tell the audience of any change in whether the match counts. Returns whether it does."""
        referee, setup = self.referee, self.header.setup
        idle = referee.idle_seats()
        conduct = Conduct(referee.was_paused, self._removal, idle, referee.match.result)
        eligibility = judge_storage(judge_play(self._terms, setup, conduct), self._context)
        self.audience.set_eligibility(eligibility, idle if setup.versus else ())
        return eligibility.ranked

    def _save(self) -> None:
        if news := self.referee.recording.drain():
            self._context.archive.append(self.id, news, self._not_recorded)

    def _not_recorded(self, reason: str) -> None:
        why = phrase("not_recorded", "This match is not being recorded: {reason}.", reason=reason)
        self.audience.send_unrecorded(Error.of(ErrorCode.NOT_RECORDED, why))

    def _finish(self, result: Result, now: float) -> None:
        recording, context, setup = self.referee.recording, self._context, self.header.setup
        ranked, idle = self._judge(), self.referee.idle_seats()
        self._state = _Storing(End(self.id, result, ranked), now + STORAGE_TIMEOUT)
        self._broadcast.send(now, final=True)
        abandoned = not setup.versus and result.standings[0].outcome in ("left", "restarted")
        if abandoned and idle:
            context.archive.discard(self.id)
            self._on_stored(_UNPLAYED)
            return
        log.info("%s: %s", self.id, summary(self.header, result))
        counts = tuple(seat.stats.counts() for seat in recording.match.seats)
        splits = () if setup.versus else tuple(recording.match.seats[0].stats.splits)
        if ranked and not setup.versus:
            game = Best.of(self.header.players[0].name, result, counts[0])
            context.bests.add(setup.rules, setup.mode, structs.replace(game, splits=splits))
        self._on_result(self.id, result, now)
        self._save()  # If the server now crashes, the parts hold the whole match.
        finished = FinishedMatch(
            self.id, self.header, result, counts, ranked, context.fixed_seed is not None,
            owners=self._owners, unrated_seats=idle, abandoned=abandoned, splits=splits,
            room=self._place[0], tournament=self._place[1],
        )  # fmt: skip
        context.archive.finish(finished, recording.stream(), self._on_stored)

    def _on_stored(self, stored: Stored) -> None:
        assert not isinstance(self._state, _Playing)
        self._state = replace(self._state, stored=stored)
        if isinstance(self._state, _Announced):
            self.audience.send_end(None, stored)
