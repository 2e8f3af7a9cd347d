"""Telling entrants, wherever they are, and those in the lounge how a tournament stands."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Final

from msgspec.structs import replace

from tetris_core.protocol import events
from tetris_core.translation import Phrase
from tetris_server.players.fan_out import FanOut
from tetris_server.players.player import Player
from tetris_server.tournament.onward import Onward
from tetris_server.tournament.pair import Pair
from tetris_server.tournament.record import TournamentRecord
from tetris_server.tournament.results import ELIMINATIONS, NO_TRY, Progress, Rank
from tetris_server.tournament.tries import Tries

NEWS_EVERY: Final = 0.5
PLAYERS_PER_TICK: Final = 20
SHOWN: Final = 16
"""Sets in play, and places. The whole of a large tournament is on its page."""


class Summary:
    """One moment of a tournament, from which each player's message is made."""

    def __init__(
        self,
        record: TournamentRecord,
        progress: Progress | None,
        in_play: Iterable[Pair],
        shut: Phrase | None,
        withdrawn: Collection[int],
        *,
        qualifier: TournamentRecord | None,
        next_stages: Sequence[TournamentRecord],
        tries: Tries,
    ) -> None:
        self._onward = onward = Onward(record, next_stages)
        self._trying, self._matches = tries.trying, tries.matches
        self._resting = {number for number, it in enumerate(record.entrants) if it.resting}
        self._missed = {number for number, it in enumerate(record.entrants) if it.missed}
        self._withdrawn = withdrawn
        self._is_elimination = record.format in ELIMINATIONS
        self._names = names = [entrant.name for entrant in record.entrants]
        playing = sorted(in_play, key=lambda pair: min(pair.pairing.players))
        standings = progress.standings if progress else ()
        self._ranks = {rank.entrant: rank for rank in standings}
        self._groups: dict[int, list[events.TournamentPlace]] = {}
        for rank in standings:
            if rank.group and len(group := self._groups.setdefault(rank.group, [])) < SHOWN:
                group.append(self._place(rank))
        self._pairs = {pair.pairing: pair for pair in playing}
        self._pairings = {
            e: it for it in (progress.pairings if progress else ()) for e in it.players
        }
        self._shared = events.TournamentState(
            record.name,
            record.format,
            record.state,
            len(names),
            tuple(self._live_set(pair) for pair in playing[:SHOWN]),
            tuple(map(self._place, standings[:SHOWN])),
            record.held,
            seconds_left=record.seconds_left,
            shut=shut,
            qualifier=qualifier.name if qualifier else None,
            top=record.top or 0,
            next_stage=onward.next_stage,
            sprint=events.SprintState(record.settings.rules, record.sprint_mode)
            if record.format == "sprint"
            else None,
        )

    def for_entrant(self, entrant: int | None) -> events.TournamentState:
        if entrant is None or entrant >= len(self._names):
            return self._shared
        rank, pairing = self._ranks.get(entrant), self._pairings.get(entrant)
        state = self._onward.told(replace(self._shared, entered=True, shut=None), entrant)
        if rank:
            has_place = rank.came and (rank.out or not self._is_elimination)
            state = replace(
                state, place=rank.place if has_place else None,
                out=rank.out, standing=self._standing(rank), points=rank.points, streak=rank.streak,
                group=rank.group, group_place=rank.group_place,
                group_standings=tuple(self._groups.get(rank.group or 0, ())),
                resting=entrant in self._resting, missed=entrant in self._missed,
            )  # fmt: skip
        if rank and state.sprint:
            best = rank.best or NO_TRY
            sprint = replace(
                state.sprint, tries=best.tries, ticks=best.ticks, rows=best.rows,
                match=self._matches.get(entrant),
            )  # fmt: skip
            state = replace(state, sprint=sprint)
        if pairing:
            (rival,), pair = set(pairing.players) - {entrant}, self._pairs.get(pairing)
            opponent, stage = self._names[rival], pairing.stage.phrase
            state = replace(state, opponent=opponent, stage=stage.text, stage_phrase=stage)
            if pair:
                state = replace(state, room=pair.room.name, forfeit_at=pair.forfeit_at)
        return state

    def _standing(self, rank: Rank) -> events.EntrantStanding:
        if rank.entrant in self._withdrawn:
            return "withdrawn"
        if self._shared.state != "running":
            return "done"
        if rank.entrant in self._pairings or rank.entrant in self._trying:
            return "playing"
        if self._shared.sprint and not self._shared.seconds_left:
            return "done"
        if rank.bye and not (rank.out and self._is_elimination):
            return "bye"
        if rank.out:
            return "out" if self._is_elimination else "done"
        return "resting" if rank.entrant in self._resting else "waiting"

    def _place(self, rank: Rank) -> events.TournamentPlace:
        best = rank.best or NO_TRY
        return events.TournamentPlace(
            self._names[rank.entrant], rank.place, rank.points, rank.group, rank.came,
            self._onward.is_through(rank.entrant), best.ticks, best.rows, rank.group_place,
            rank.sets_won, rank.sets_lost, rank.out, rank.bye,
        )  # fmt: skip

    def _live_set(self, pair: Pair) -> events.LiveSet:
        first, second = (self._names[entrant] for entrant in pair.pairing.players)
        stage = pair.pairing.stage.phrase
        return events.LiveSet(pair.room.name, stage.text, stage, (first, second), pair.wins)


class TournamentNews:
    def __init__(
        self,
        summarise: Callable[[], Summary],
        readers: Callable[[], dict[Player, int | None]],
    ) -> None:
        """`readers` gives everyone who is to be told, with their number if they are an entrant."""
        self._summarise = summarise
        self._readers = readers
        self._summary: Summary | None = None
        self.behind = FanOut[Player, int | None](PLAYERS_PER_TICK)

    def note_change(self) -> None:
        self.behind.note_change()

    def send_some(self, now: float) -> None:
        if not self.behind.waiting and self.behind.begin_round(now, NEWS_EVERY):
            self._summary = self._summarise()
            self.behind.add(self._readers())
        for player, entrant in self.behind.take():
            assert self._summary
            player.send(self._summary.for_entrant(entrant))
