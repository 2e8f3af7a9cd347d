"""Knockout and double elimination.

The bracket is filled up to a power of two with byes, which go to the best seeds. Entrants are
placed by how far they got, so those who went out in one round share a place. Both lose a set that
neither came to.

A latecomer takes a bye of the first round, if its holder is still waiting. Otherwise they play in:
one more set for a line of the second round, or in a double elimination of the losers' side.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import Final, Literal

from msgspec.structs import replace

from tetris_server.tournament.formats.outcomes import Outcomes
from tetris_server.tournament.log import LateEntry, Opening
from tetris_server.tournament.results import Progress, Rank, Section, Slot
from tetris_server.tournament.stage import Stage


class _Gap(Enum):
    NOBODY = auto()
    NOT_KNOWN_YET = auto()


@dataclass(frozen=True, slots=True)
class _Falling:
    """The second of two who both lost a winners' set, which sends only one line to the losers.

    They give their next rival a bye, and drop down in place of that set's loser.
    """

    entrant: int


_Line = int | _Gap | _Falling
"""Who stands on one line of the bracket."""

_LAST_ROUNDS: Final = {2: Stage("final"), 4: Stage("semi_final"), 8: Stage("quarter_final")}
"""By how many lines are left."""
_OPENINGS_TRIED: Final = 4


def elimination(outcomes: Outcomes) -> Progress:
    progress = _Bracket(outcomes).lay_out()
    openings = (*islice(_byes(outcomes), _OPENINGS_TRIED), *islice(_play_ins(outcomes), 1))
    opening = next((it for it in openings if _disturbs_nobody(it, outcomes, progress)), None)
    return replace(progress, opening=opening)


def _paired(outcomes: Outcomes) -> set[int | None]:
    """Those who have had a rival."""
    return {it for slot in outcomes.slots if None not in slot.players for it in slot.players}


def _byes(outcomes: Outcomes) -> Iterator[Opening]:
    """The byes that a latecomer could take, with the lowest seed's first."""
    holders = {
        slot.players[0]: slot.key
        for slot in outcomes.slots
        if slot.bye and (slot.section, slot.round) == ("main", 1) and slot.players[0] is not None
    }
    return (Opening(holders[it]) for it in sorted(holders.keys() - _paired(outcomes), reverse=True))


def _play_ins(outcomes: Outcomes) -> Iterator[Opening]:
    """The lines that a latecomer could play for. One whose holder is idle comes first."""
    rounds = [("main", 2)] if outcomes.plan.format == "knockout" else [("losers", 1), ("losers", 2)]
    taken = {(entry.opening.key, entry.opening.side) for entry in outcomes.late}
    sides: tuple[Literal[0, 1], ...] = (1, 0)
    lines = [
        (slot.players[side] is None, (slot.key, side) in taken, Opening(slot.key, side))
        for slot in reversed(outcomes.slots)
        if (slot.section, slot.round) in rounds and None in slot.players and not slot.bye
        for side in sides
    ]
    return (opening for *_, opening in sorted(lines, key=lambda it: (it[1], it[0])))


def _disturbs_nobody(opening: Opening, outcomes: Outcomes, before: Progress) -> bool:
    log = [*outcomes.log, LateEntry(len(outcomes.entrants), opening)]
    after = _Bracket(Outcomes(outcomes.plan, log, ())).lay_out()
    is_kept = {*before.decided} <= {*after.decided} and {*before.pairings} <= {*after.pairings}
    return is_kept and not before.finished


def _seeded(entrants: int) -> list[_Line]:
    """The first round's lines, on which the best two seeds can meet only in the final."""
    seeds = [0]
    while len(seeds) < entrants:
        seeds = [line for seed in seeds for line in (seed, 2 * len(seeds) - 1 - seed)]
    return [seed if seed < entrants else _Gap.NOBODY for seed in seeds]


class _Bracket:
    def __init__(self, outcomes: Outcomes) -> None:
        self._outcomes = outcomes
        self._plan = outcomes.plan
        self._rounds = {"main": 0, "losers": 0, "final": 0}
        self._level = 0
        self._out_at: dict[int, int] = {}
        """For each who is out, the level that they reached. It rises with each round laid out."""

    def lay_out(self) -> Progress:
        outcomes = self._outcomes
        self._knockout() if self._plan.format == "knockout" else self._double()
        entrants, is_over = outcomes.entrants, not outcomes.pending
        barred = set[int]()
        if self._plan.edition > 1:  # Byes alone make no champion.
            barred = {*self._out_at, *(it for it in entrants if is_over and not outcomes.won[it])}
        merits = {it: (float(self._out_at.get(it, self._level + 1)),) for it in entrants}
        byes = {player for slot in outcomes.slots if slot.bye for player in slot.players}
        byes -= _paired(outcomes)

        def rank(entrant: int, place: int) -> Rank:
            """A champion whose rivals all withdrew still belongs on the podium."""
            rank = outcomes.rank(entrant, place, out=is_over or entrant in self._out_at)
            return replace(rank, bye=entrant in byes, came=rank.came or (is_over and place == 1))

        standings = (rank(*it) for it in outcomes.places(dict(merits), barred).items())
        return outcomes.progress(outcomes.pending, standings)

    def _knockout(self) -> None:
        lines = _seeded(self._plan.seeded)
        while len(lines) > 1:
            stage = _LAST_ROUNDS.get(len(lines), Stage("round_of", len(lines)))
            for_third = self._plan.third_place and len(lines) == 4
            lines, losers = self._round("main", lines, stage, last_chance=not for_third)
            if for_third:
                third, _ = self._round("final", losers, Stage("third_place"), last_chance=True)
                self._level += 1
                self._put_out(*third)

    def _double(self) -> None:
        winners = _seeded(self._plan.seeded)
        losers: list[_Line] = []
        while len(winners) > 1:
            stage = Stage("winners_final") if len(winners) == 2 else None
            winners, dropped = self._round("main", winners, stage)
            if not losers:
                losers = dropped
                continue
            losers, _ = self._round("losers", losers, last_chance=True)
            lines = [
                it for pair in zip(self._shuffled(dropped), losers, strict=True) for it in pair
            ]
            stage = Stage("losers_final") if len(lines) == 2 else None
            losers, _ = self._round("losers", lines, stage, last_chance=True)
        (best,) = winners
        is_last = self._plan.single_final or isinstance(best, _Falling)
        best = best.entrant if isinstance(best, _Falling) else best
        finalists = [best, *losers]
        (winner,), (loser,) = self._round(
            "final", finalists, Stage("grand_final"), last_chance=is_last
        )
        # The winners' champion has yet to lose, so if they lose the final it is played again.
        if isinstance(loser, int) and loser == best and not is_last:
            self._round("final", [loser, winner], Stage("grand_final_reset"), last_chance=True)
        else:
            self._put_out(loser)

    def _shuffled(self, dropped: list[_Line]) -> list[_Line]:
        """Losers drop in far from those whom they have met, which puts off a rematch."""
        number, half = self._rounds["main"], len(dropped) // 2
        if self._plan.edition > 1 and number == 3 and half > 1:
            return dropped[half:] + dropped[:half]
        return dropped[::-1] if number % 2 == 0 else dropped

    def _round(
        self,
        section: Literal["main", "losers", "final"],
        lines: Sequence[_Line],
        stage: Stage | None = None,
        *,
        last_chance: bool = False,
    ) -> tuple[list[_Line], list[_Line]]:
        """Lay out a round between neighbouring lines. Returns its winners and its losers."""
        number = self._rounds[section] = self._rounds[section] + 1
        stage = stage or Stage("winners_round" if section == "main" else "losers_round", number)
        keys = [f"{section}-{number}-{index + 1}" for index in range(len(lines) // 2)]
        lines = self._with_latecomers(keys, lines, number)
        self._level += 1
        played = [
            self._set(key, section, number, stage, (first, second), last_chance)
            for key, first, second in zip(keys, lines[::2], lines[1::2], strict=True)
        ]
        return [winner for winner, _ in played], [loser for _, loser in played]

    def _with_latecomers(self, keys: list[str], lines: Sequence[_Line], number: int) -> list[_Line]:
        lines = list(lines)
        for entry in self._outcomes.late:
            if entry.opening.key in keys:
                index = 2 * keys.index(entry.opening.key) + entry.opening.side
                if keys[0] == "main-1-1":
                    lines[index] = entry.entrant
                else:
                    key, pair = f"late-{entry.entrant}", (lines[index], entry.entrant)
                    lines[index], _ = self._set(key, "late", number, Stage("play_in"), pair, True)
        return lines

    def _set(
        self,
        key: str,
        section: Section,
        number: int,
        stage: Stage,
        pair: tuple[_Line, _Line],
        last_chance: bool,
    ) -> tuple[_Line, _Line]:
        """Returns the winner and the loser."""
        first, second = pair
        if not (isinstance(first, int) and isinstance(second, int)):
            known = [line if isinstance(line, int) else None for line in pair]
            bye = any(line is _Gap.NOBODY or isinstance(line, _Falling) for line in pair)
            self._outcomes.slots.append(
                Slot(key, section, number, stage, (known[0], known[1]), bye)
            )
            return _without_play(first, second)
        if (result := self._outcomes.play(key, section, number, stage, (first, second))) is None:
            return _Gap.NOT_KNOWN_YET, _Gap.NOT_KNOWN_YET
        if result.winner is not None:
            loser = first + second - result.winner
            self._put_out(*[loser] * last_chance)
            return result.winner, loser
        if self._plan.format == "double" and section == "main" and self._plan.edition > 1:
            return _Falling(first), second
        self._put_out(first, second)
        return _Gap.NOBODY, _Gap.NOBODY

    def _put_out(self, *lines: _Line) -> None:
        self._out_at |= {line: self._level for line in lines if isinstance(line, int)}


def _without_play(first: _Line, second: _Line) -> tuple[_Line, _Line]:
    if _Gap.NOBODY in (first, second):
        return second if first is _Gap.NOBODY else first, _Gap.NOBODY
    if _Gap.NOT_KNOWN_YET not in (first, second):
        if isinstance(second, _Falling):
            return first, second.entrant
        if isinstance(first, _Falling):
            return second, first.entrant
    return _Gap.NOT_KNOWN_YET, _Gap.NOT_KNOWN_YET
