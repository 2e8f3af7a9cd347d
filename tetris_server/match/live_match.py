"""A match in progress: its referee, its audience and its place in the archive.

`handle.py` says what each public method does. A result is announced only once the archive has it,
so whatever a player was told survives a crash:

    _Playing --the engine has a result--> _Decided --`store`--> _Storing
    _Storing --stored, or STORAGE_TIMEOUT--> _Announced
"""

import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from math import inf
from typing import Final

from msgspec import structs

from tetris_core.engine.awards import awards
from tetris_core.engine.match import ForfeitReason
from tetris_core.engine.result import Result
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.engine.setup import MAX_SEATS
from tetris_core.engine.units import TICKS_PER_MINUTE, TICKS_PER_SECOND
from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Best, Climbs, Corner, Eligibility, End, Error
from tetris_core.protocol.limits import LOCKED_ID_DIGITS
from tetris_core.replay import records
from tetris_core.translation import phrase
from tetris_server.match.archive import FinishedMatch, Stored
from tetris_server.match.audience import Audience
from tetris_server.match.bot_seats import BotSeats
from tetris_server.match.broadcast import Broadcast
from tetris_server.match.context import MatchContext
from tetris_server.match.corner import corner_of
from tetris_server.match.eligibility import (
    Conduct,
    judge_challenge,
    judge_fate,
    judge_play,
    judge_storage,
    judge_terms,
    removal,
)
from tetris_server.match.messages import (
    CHALLENGE_TAG,
    Announced,
    Competitor,
    Decided,
    MatchEvent,
    MatchPlan,
    Phase,
)
from tetris_server.match.referee import Referee
from tetris_server.match.summary import summary
from tetris_server.players.mentions import ANONYMOUS, Mentions
from tetris_server.players.recipient import NoTransport, Ticket

SAVE_EVERY: Final = 0.5
STORAGE_TIMEOUT: Final = 5.0
"""How long a result waits for a disk that has hung, before it is announced all the same."""

_UNPLAYED: Final = Stored(
    None,
    phrase("not_saved_idle", "Not saved: no key was pressed, so there is nothing to replay."),
    "lost",
)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Playing:
    pass


@dataclass(frozen=True, slots=True)
class _Decided:
    end: End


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
    def __init__(self, context: MatchContext, plan: MatchPlan, now: float) -> None:
        setup, competitors = plan.setup, plan.competitors
        today, seed = context.today(), plan.challenge.seed if plan.challenge else context.fixed_seed
        if seed is None:
            seed = context.random_bits(8 * SEED_BYTES)
        digits = LOCKED_ID_DIGITS if plan.locked else 8
        kind = CHALLENGE_TAG if plan.challenge else setup.rules
        self.id = f"{today:%Y%m%d-%H%M%S}-{kind}-{context.random_bits(4 * digits):0{digits}x}"
        self.due = now
        self.header = records.Header.of(
            setup,
            seed,
            tuple(records.Participant(it.name, it.bot) for it in competitors),
            today.isoformat(timespec="seconds"),
        )
        self.referee = Referee(
            self.header, now, plan.countdown, pauses=plan.pauses, free_pauses=bool(plan.bot_level)
        )
        self._context = context
        self._plan = plan
        self._seats = {it.ticket: seat for seat, it in enumerate(competitors)}
        """The seat of each competitor who has not left."""
        self._away: set[Ticket] = set()
        self._witnesses = {it.person for it in competitors}
        self._audience = Audience(self.id, self.referee, self._seats, plan, context)
        self._broadcast = Broadcast(self.referee, now)
        self._bots = BotSeats(self.id, self.referee, context.searches, self._wake)
        for seat, competitor in enumerate(competitors):
            self._play_if_bot(seat, competitor)
        self._state: _Playing | _Decided | _Storing | _Announced = _Playing()
        self._unsent = True
        self._save_at = now
        self._is_rewritten = False
        """Whether the replay's header has changed since it was last saved."""
        self._removed: int | None = None
        """The first seat that the organiser put out while it was still in the game."""
        self._scores: list[int] = []
        """As `Decided.scores`."""
        self._terms = self._judge_terms()
        self._judge()
        self._fetch_climbs(range(len(competitors)))

    @property
    def phase(self) -> Phase:
        if self.referee.match.over:
            return "over"
        return "paused" if self.referee.timeline.paused else "playing"

    # Viewers

    def admit(self, ticket: Ticket, person: str, now: float) -> None:
        recipient = self._context.recipients[ticket]
        self._audience.admit(ticket, person, recipient)
        self._witnesses.add(person)
        self._broadcast.add(ticket, recipient, self._seats.get(ticket))
        self._unsent, self.due = True, now
        if isinstance(self._state, _Announced):
            self._broadcast.send(now, final=True)
            self._audience.send_end(self._as_stored(self._state), self._state.stored, only=ticket)

    def readmit(self, ticket: Ticket, person: str, now: float) -> None:
        if ticket in self._audience or ticket in self._seats:
            if ticket in self._seats:
                self.referee.renumber(self._seats[ticket])
            self.admit(ticket, person, now)

    def join(
        self, competitor: Competitor, ids: Collection[str], team: int | None, now: float
    ) -> int | None:
        self.referee.run(now)
        free = [n for n, it in enumerate(self._plan.competitors) if it.person in ids]
        free = [seat for seat in free if seat not in self._seats.values()]
        if self.referee.match.over or not (free or len(self._plan.competitors) < MAX_SEATS):
            return None
        seat = free[0] if free else self._add_seat(competitor, team, now)
        self._seats[competitor.ticket] = seat
        self.referee.join(seat, now)
        if not self._play_if_bot(seat, competitor):
            self.admit(competitor.ticket, competitor.person, now)
        self._wake(now)
        return seat

    def _play_if_bot(self, seat: int, competitor: Competitor) -> bool:
        if competitor.level:  # A fixed seed fixes the bots' misjudgements too.
            self._bots.add(seat, competitor.level, int.from_bytes(self.header.seed[-4:]) + seat)
        return bool(competitor.level)

    def _wake(self, now: float) -> None:
        self.due = now

    def _add_seat(self, competitor: Competitor, team: int | None, now: float) -> int:
        player = records.Participant(competitor.name, competitor.bot)
        seat, setup = self.referee.add_seat(player, team), self.referee.match.setup
        competitors = (*self._plan.competitors, competitor)
        self._plan = structs.replace(self._plan, setup=setup, competitors=competitors)
        players = (*self.header.players, player)
        self.header = structs.replace(self.header, setup=setup, players=players)
        self._is_rewritten = True
        self._audience.add_seat(competitor, team)
        self._broadcast.add_seats(now)
        self._fetch_climbs([seat])
        return seat

    def _fetch_climbs(self, seats: Collection[int]) -> None:
        setup, persons = self._plan.setup, {self._plan.competitors[it].person: it for it in seats}

        def tell(found: Mapping[str, tuple[int, tuple[int, ...]]] | None) -> None:
            each = (found or {}).items()
            self._audience.send_climbs({persons[id]: Climbs(self.id, *it) for id, it in each})

        if setup.party and not setup.party.boss:
            self._context.archive.climbs(setup.rules, setup.last_tick, list(persons), tell)

    def is_playing(self, ticket: Ticket) -> bool:
        seat = self._seats.get(ticket)
        return seat is not None and not self.referee.match.seats[seat].game.over

    def corner(self) -> Corner:
        return corner_of(self.referee.match, self._audience.names)

    def note_presence(self, ticket: Ticket, away: bool, now: float) -> None:
        self._away = self._away | {ticket} if away else self._away - {ticket}
        self._wait_if_away(now)
        self.due = now

    def set_aside(self, ticket: Ticket, now: float) -> None:
        self.look_away(ticket)
        self.note_presence(ticket, True, now)

    def look_away(self, ticket: Ticket) -> None:
        self._audience.remove(ticket)
        self._broadcast.remove(ticket)

    def relabel(self, ids: Collection[str], name: str, badge: str) -> None:
        for seat, competitor in enumerate(self._plan.competitors):
            if competitor.person in ids:
                self._audience.relabel(seat, name, badge)
                self._reword_eligibility()

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        plan, redact = self._plan, mentions.redact_name
        self._plan = structs.replace(
            plan, room=redact(plan.room), tournament=redact(plan.tournament)
        )
        self._audience.forget(ids)
        for seat, competitor in enumerate(plan.competitors):
            if competitor.person in ids:
                self._anonymise(seat)
        names = [player.name for player in self.referee.recording.header.players]
        wanted = [
            records.seat_name(seat) if competitor.person in ids else names[seat]
            for seat, competitor in enumerate(plan.competitors)
        ]
        if wanted != names:
            self.referee.recording.rename(wanted)
            self._is_rewritten = True
            if isinstance(self._state, _Playing | _Decided):
                self._save()
        self._reword_eligibility()

    def _reword_eligibility(self) -> None:
        """The reason why a match does not count may hold a name that has just changed."""
        if not self._terms.ranked or (self._removed is not None and self.header.setup.versus):
            self._terms = self._judge_terms()
            self._judge()

    def _anonymise(self, seat: int) -> None:
        """This header is the one that the result is stored with."""
        competitors, players = list(self._plan.competitors), list(self.header.players)
        competitors[seat] = structs.replace(competitors[seat], name=ANONYMOUS, badge="")
        players[seat] = structs.replace(players[seat], name=ANONYMOUS)
        self._plan = structs.replace(self._plan, competitors=tuple(competitors))
        self.header = structs.replace(self.header, players=tuple(players))
        self._audience.relabel(seat, records.seat_name(seat), "")

    def play(self, ticket: Ticket, message: requests.Play, now: float) -> None:
        referee, seat = self.referee, self._seats.get(ticket)
        if isinstance(message, requests.Input):
            if seat is not None:
                referee.submit(seat, message, now)
        elif isinstance(message, requests.Follow):
            self._broadcast.follow(ticket, message.seat)
        elif isinstance(message, requests.Pause):
            referee.pause(seat, message, now)
        else:
            referee.resume(seat, message, now)
        if referee.due < self.due:
            self.due = referee.due

    def note_removal(self, ticket: Ticket) -> None:
        if self.is_playing(ticket) and self._removed is None:
            self._removed = self._seats[ticket]

    def forfeit(self, ticket: Ticket, why: ForfeitReason, now: float) -> None:
        if ticket in self._seats and isinstance(self._state, _Playing):
            self.referee.forfeit(self._seats[ticket], why, now)
            self._save_at = self.due = now  # The next run then looks at everything again.

    def dismiss(self, ticket: Ticket) -> None:
        self.look_away(ticket)
        self._seats.pop(ticket, None)
        self._away.discard(ticket)

    # Time

    def hold(self, now: float) -> None:
        self.referee.hold(now)
        self.due = now

    def release(self, now: float) -> None:
        self.referee.release(now)
        self.due = now

    def shift(self, seconds: float, now: float) -> None:
        self.referee.shift(seconds, now)
        self.due = now

    def advance(self, now: float) -> None:
        if self.referee.due <= now < self._save_at and isinstance(self._state, _Playing):
            self.referee.run(now)
            self._unsent = True

    def run(self, now: float) -> MatchEvent | None:
        return self._play_on(now) if isinstance(self._state, _Playing) else self._announce(now)

    # The end

    def stop(self, now: float) -> None:
        if isinstance(self._state, _Playing):
            self.referee.stop(now)
            self.due = now

    def store(self, now: float) -> Announced | None:
        assert isinstance(self._state, _Decided)
        end = self._state.end
        self._state = _Storing(end, now + STORAGE_TIMEOUT)
        self._archive(end.result, end.ranked)
        return self._announce(now)

    def abandon(self) -> None:
        self._bots.stop()
        if isinstance(self._state, _Playing | _Decided):
            self._save()
            self._context.archive.abandon(self.id)

    def _play_on(self, now: float) -> Decided | None:
        referee, self.due = self.referee, now
        saving = now >= self._save_at
        if saving:
            self._wait_if_away(now)  # Top-outs can leave someone who is away as the only person.
        if saving or now >= referee.due:
            referee.run(now)
            self._unsent = True
        elif self._bots:
            referee.run(now)
        if self._plan.challenge:
            seconds = referee.match.tick // TICKS_PER_SECOND + referee.match.over
            self._scores += [referee.match.games[0].score] * (seconds - len(self._scores))
        if result := referee.match.result:
            self._bots.stop()
            return self._decide(result, now)
        bots_due = self._bots.run(now) if self._bots else inf
        if self._audience.send_clock() or saving:
            self._judge()
        if self._unsent:
            self._unsent = self._broadcast.send(now)
        if saving:
            self._save_at = now + SAVE_EVERY
            self._save()
        if not self._audience.without_clock.pending:
            self.due = referee.due if referee.due < self._save_at else self._save_at
            if self._unsent and self._broadcast.next_at < self.due:
                self.due = self._broadcast.next_at
            if bots_due < self.due:
                self.due = bots_due
        return None

    def _decide(self, result: Result, now: float) -> Decided:
        referee = self.referee
        bests = {seat: it.best for seat, it in self._audience.climbs.items() if seat is not None}
        given = awards(referee.match, bests) if referee.match.setup.party else ()
        self._state = _Decided(End(self.id, result, self._judge(), given))
        self._broadcast.send(now, final=True)
        efforts = tuple((it.lines, it.pieces) for it in result.standings)
        is_timed = result.standings[0].outcome == "finished" and not referee.was_paused
        paces = tuple(
            (it.lines + seat.stats.counts().attack) * TICKS_PER_MINUTE / max(1, it.ticks)
            for it, seat in zip(result.standings, referee.match.seats, strict=True)
        )
        return Decided(
            self.id, result.winners, result.stopped, referee.idle_seats(), efforts,
            result.ticks if is_timed else None, paces, result.ticks, tuple(self._scores),
        )  # fmt: skip

    def _wait_if_away(self, now: float) -> None:
        """Wait for players who are away, if no other person would be kept waiting."""
        games, competitors = self.referee.match.games, self._plan.competitors
        people = [
            ticket
            for ticket, seat in (self._seats.items() if self._away else ())
            if not competitors[seat].bot and not games[seat].over
        ]
        recipients = self._context.recipients
        # Programs that never ping count as away, so several are waited for only once cut off.
        transports = (recipients[ticket].transport for ticket in people if ticket in recipients)
        are_away = people and self._away.issuperset(people)
        if are_away and (len(people) == 1 or all(isinstance(it, NoTransport) for it in transports)):
            self.referee.wait_for(self._seats[people[0]], now)
        else:
            self.referee.stop_waiting(now)

    def _judge_terms(self) -> Eligibility:
        plan, setup = self._plan, self.header.setup
        shown = zip(plan.competitors, self._audience.names, strict=True)
        return judge_terms(
            self._context,
            setup.game_mode,
            [structs.replace(it, name=name) for it, name in shown],
            versus=setup.versus,
            ranked=plan.ranked,
            handicaps=bool(setup.handicaps),
            options=bool(setup.options),
        )

    def _judge(self) -> bool:
        """Tell the audience of any change in whether the match counts. Returns `End.ranked`."""
        if challenge := self._plan.challenge:
            self._audience.set_eligibility(judge_challenge(challenge), ())
            return False
        referee, setup = self.referee, self.header.setup
        idle = referee.idle_seats()
        removed = None if self._removed is None else removal(self._audience.names[self._removed])
        result, for_tournament = referee.match.result, bool(self._plan.tournament)
        conduct = Conduct(referee.was_paused, removed, idle, result, for_tournament)
        self._eligibility = judge_storage(judge_play(self._terms, setup, conduct), self._context)
        self._audience.set_eligibility(self._eligibility, idle if setup.versus else ())
        return self._eligibility.ranked

    def _as_stored(self, state: _Announced) -> End:
        """Tell the audience if the match does not count for want of the disk, or now does."""
        if not state.end.ranked:
            return state.end
        told = judge_fate(self._eligibility, state.stored.result if state.stored else "waiting")
        idle = self.referee.idle_seats() if self.header.setup.versus else ()
        self._audience.set_eligibility(told, idle)
        return structs.replace(state.end, ranked=told.ranked)

    def _save(self) -> None:
        if self._is_rewritten:
            self._is_rewritten = False
            self._context.archive.begin_again(self.id)
        if news := self.referee.recording.drain():
            self._context.archive.append(self.id, news, self._not_recorded)

    def _not_recorded(self, reason: str) -> None:
        why = phrase("not_recorded", "This match is not being recorded: {reason}.", reason=reason)
        self._audience.send_unrecorded(Error.of(ErrorCode.NOT_RECORDED, why))

    def _archive(self, result: Result, ranked: bool) -> None:
        recording, context, plan = self.referee.recording, self._context, self._plan
        setup, idle = plan.setup, self.referee.idle_seats()
        has_left = result.standings[0].outcome in ("left", "restarted")
        abandoned = has_left and not setup.versus
        if has_left and 0 in idle and (abandoned or plan.bot_level):
            context.archive.discard(self.id)
            self._on_stored(_UNPLAYED)
            return
        if self._is_rewritten:
            self._save()
        log.info("%s: %s", self.id, summary(self.header, result))
        counts = tuple(seat.stats.counts() for seat in recording.match.seats)
        splits = () if setup.versus else tuple(recording.match.seats[0].stats.splits)
        if ranked and not setup.versus:
            game = Best.of(self.header.players[0].name, result, counts[0])
            player = context.registry.recall(plan.competitors[0].person, game.name).id
            context.bests.add(setup.rules, setup.mode, player, structs.replace(game, splits=splits))
        has_fixed_seed = context.fixed_seed is not None and not plan.challenge
        finished = FinishedMatch(
            self.id, self.header, result, counts, ranked, has_fixed_seed,
            players=tuple(it.person for it in plan.competitors),
            origins=tuple(it.origin for it in plan.competitors), unrated_seats=idle,
            abandoned=abandoned, splits=splits, room=plan.room, tournament=plan.tournament,
            witnesses=frozenset(self._witnesses if plan.locked else ()),
        )  # fmt: skip
        context.archive.finish(finished, recording.stream(), self._on_stored)

    def _on_stored(self, stored: Stored) -> None:
        assert isinstance(self._state, _Storing | _Announced)
        self._state = replace(self._state, stored=stored)
        if stored.result == "stored" and self._state.end.ranked and self.header.setup.versus:
            self._context.archive.rated(self.id, self._audience.send_rated)
        if isinstance(self._state, _Announced):
            self._as_stored(self._state)
            self._audience.send_end(None, stored)

    def _announce(self, now: float) -> Announced | None:
        state = self._state
        if not isinstance(state, _Storing) or not (state.stored or now >= state.announce_by):
            return None
        self._state = _Announced(state.end, state.stored)
        self._broadcast.send(now, final=True)  # For whoever has come since the end.
        self._audience.send_end(self._as_stored(self._state), state.stored)
        return Announced()
