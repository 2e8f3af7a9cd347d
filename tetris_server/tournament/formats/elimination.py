"""Knockout and double elimination.

The bracket is filled up to a power of two with byes, which go to the best seeds. Entrants are
placed by how far they got, so those who went out in one round share a place. A set that neither
player came to puts both out.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Final, Literal

from tetris_server.tournament.formats.outcomes import Outcomes
from tetris_server.tournament.results import Pairing, Progress, Slot
from tetris_server.tournament.stage import Stage


class _Gap(Enum):
    NOBODY = auto()
    NOT_KNOWN_YET = auto()


_Line = int | _Gap
"""Who stands on one line of the bracket."""

_LAST_ROUNDS: Final = {2: Stage("final"), 4: Stage("semi_final"), 8: Stage("quarter_final")}
"""By how many lines are left."""


def knockout(entrants: int, outcomes: Outcomes) -> Progress:
    bracket, lines = _Bracket(outcomes), _seeded(entrants)
    while len(lines) > 1:
        stage = _LAST_ROUNDS.get(len(lines), Stage("round_of", len(lines)))
        lines, _ = bracket.play("main", lines, stage, last_chance=True)
    return bracket.progress(entrants)


def double_elimination(entrants: int, outcomes: Outcomes) -> Progress:
    bracket, winners = _Bracket(outcomes), _seeded(entrants)
    losers: list[_Line] = []
    while len(winners) > 1:
        stage = Stage("winners_final") if len(winners) == 2 else None
        winners, dropped = bracket.play("main", winners, stage)
        if not losers:
            losers = dropped
            continue
        losers, _ = bracket.play("losers", losers, last_chance=True)
        # Losers drop in at alternate ends, which puts off a rematch for as long as possible.
        dropped = dropped[::-1] if bracket.rounds["main"] % 2 == 0 else dropped
        lines = [line for pair in zip(dropped, losers, strict=True) for line in pair]
        stage = Stage("losers_final") if len(lines) == 2 else None
        losers, _ = bracket.play("losers", lines, stage, last_chance=True)
    # The winners' champion has yet to lose, so if they lose the final it is played again.
    (winner,), (loser,) = bracket.play("final", [*winners, *losers], Stage("grand_final"))
    if isinstance(loser, int) and loser == winners[0]:
        bracket.play("final", [loser, winner], Stage("grand_final_reset"), last_chance=True)
    elif isinstance(loser, int):
        bracket.put_out(loser)
    return bracket.progress(entrants)


def _seeded(entrants: int) -> list[_Line]:
    """The first round's lines, on which the best two seeds can meet only in the final."""
    seeds = [0]
    while len(seeds) < entrants:
        seeds = [line for seed in seeds for line in (seed, 2 * len(seeds) - 1 - seed)]
    return [seed if seed < entrants else _Gap.NOBODY for seed in seeds]


class _Bracket:
    def __init__(self, outcomes: Outcomes) -> None:
        self.rounds = {"main": 0, "losers": 0, "final": 0}
        self._outcomes = outcomes
        self._slots: list[Slot] = []
        self._pairings: list[Pairing] = []
        self._out_in: dict[int, int] = {}
        """For each who is out, how many rounds of any section had been laid out by then."""

    def play(
        self,
        section: Literal["main", "losers", "final"],
        lines: Sequence[_Line],
        stage: Stage | None = None,
        *,
        last_chance: bool = False,
    ) -> tuple[list[_Line], list[_Line]]:
        """Lay out a round between neighbouring lines. Returns its winners and its losers."""
        self.rounds[section] += 1
        number = self.rounds[section]
        stage = stage or Stage("winners_round" if section == "main" else "losers_round", number)
        winners: list[_Line] = []
        losers: list[_Line] = []
        for index, pair in enumerate(zip(lines[::2], lines[1::2], strict=True), 1):
            key, (first, second) = f"{section}-{number}-{index}", pair
            winner: _Line = _Gap.NOT_KNOWN_YET
            loser: _Line = _Gap.NOT_KNOWN_YET
            result, bye = None, _Gap.NOBODY in pair
            if bye:
                winner, loser = second if first is _Gap.NOBODY else first, _Gap.NOBODY
            elif isinstance(first, int) and isinstance(second, int):
                if (result := self._outcomes.result(key, first, second)) is None:
                    self._pairings.append(Pairing(key, (first, second), stage))
                elif result.winner is None:
                    winner = loser = _Gap.NOBODY
                    self.put_out(first, second)
                else:
                    winner, loser = result.winner, first + second - result.winner
                    self.put_out(*[loser] * last_chance)
            known = [line if isinstance(line, int) else None for line in pair]
            self._slots.append(Slot(key, section, number, stage, (known[0], known[1]), bye, result))
            winners.append(winner)
            losers.append(loser)
        return winners, losers

    def put_out(self, *entrants: int) -> None:
        self._out_in |= dict.fromkeys(entrants, sum(self.rounds.values()))

    def progress(self, entrants: int) -> Progress:
        to_the_end = sum(self.rounds.values()) + 1
        merits = [(self._out_in.get(entrant, to_the_end),) for entrant in range(entrants)]
        still_in = set(range(entrants)) - self._out_in.keys()
        return self._outcomes.progress(self._pairings, self._slots, merits, still_in)
