"""About how long a tournament will take, if everyone turns up.

A tournament of sets is taken as waves, one after another. A wave lasts as long as the slowest of
the sets that the next has to wait for, and the length of a set is taken to be log-normal.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil, comb, exp, floor, log, sqrt
from statistics import NormalDist, fmean, pstdev
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tetris_server.match.timings import Timings
from tetris_server.tournament.record import TournamentRecord
from tetris_server.tournament.stage import Stage, StageKind
from tetris_server.tournament.tries import OVERTIME_A_ROW

FEWEST_DUELS: Final = 10
MOST_DUELS: Final = 50
USUAL_ROUND_SECONDS: Final = 90

_USUAL_SPREAD: Final = 0.5
"""The standard deviation of a round's length, as a share of its mean."""
_DOUBT_OF_USUAL: Final = 0.35
_DOUBT_OF_MEASURED: Final = 0.06
"""How far today's mean round may be from the one that is assumed, as its logarithm's deviation."""
_DEVIATIONS: Final = 1.5
"""The range reaches so many standard deviations to each side."""
_FAVOURITE: Final = 0.65
"""The chance that the better of two wins a round."""
_MOST_WAITED_FOR: Final = 4
"""In a round robin a set waits only for its own players, so a slow one holds up few others."""
_LAST_ROUNDS: Final[dict[int, StageKind]] = {1: "final", 2: "semi_final", 3: "quarter_final"}


class Estimate(Struct, frozen=True):
    low: int
    high: int
    """Minutes."""
    entrants: int
    round_seconds: int
    duels: int
    """How many `round_seconds` is the mean of, or 0 if it is the usual length."""


class _Amount(NamedTuple):
    mean: float
    variance: float


class _Wave(NamedTuple):
    stage: Stage
    sets: float
    """How many have to end before the next wave is under way."""
    chance: float = 1.0
    """That it is played at all."""


def estimate(
    record: TournamentRecord, entrants: int, duels: Sequence[float], timings: Timings
) -> Estimate | None:
    """`duels` are the lengths in seconds of recent ones. None if it could not start."""
    if len(duels) >= FEWEST_DUELS:
        mean, spread = fmean(duels), pstdev(duels)
        doubt = sqrt(_DOUBT_OF_MEASURED**2 + (spread / mean) ** 2 / len(duels))
    else:
        duels, mean, doubt = (), USUAL_ROUND_SECONDS, _DOUBT_OF_USUAL
        spread = _USUAL_SPREAD * mean
    if (limit := record.settings.options.get("time_limit")) and isinstance(limit, int):
        spread, mean = spread * min(1, limit / mean), min(mean, limit)

    def in_minutes(low: float, high: float) -> Estimate:
        least = max(1, floor(low / 60))
        return Estimate(least, max(least, ceil(high / 60)), entrants, round(mean), len(duels))

    def seconds(side: int) -> float:
        """The low end for -1 and the high end for 1. Pairs who get ready skip some waiting."""
        waits = 1.0 if side > 0 else 0.5

        def total(scale: float) -> _Amount:
            length = _Amount(mean * scale, (spread * scale) ** 2)
            return _total(record, entrants, length, timings, waits)

        middle = total(1)
        off = total(exp(side * doubt * _DEVIATIONS)).mean - middle.mean
        return middle.mean + side * sqrt(off**2 + _DEVIATIONS**2 * middle.variance)

    if record.format == "sprint":
        return in_minutes(60 * record.minutes, 60 * record.minutes + OVERTIME_A_ROW * record.rows)
    if entrants < 2 * record.groups:
        return None
    if record.format == "arena":
        return in_minutes(60 * record.minutes, 60 * record.minutes + seconds(1))
    return in_minutes(seconds(-1), seconds(1))


def _total(
    record: TournamentRecord, entrants: int, round: _Amount, timings: Timings, waits: float
) -> _Amount:
    """`waits` is the share that is used of those waits that players can cut short."""
    mean, variance = -timings.result, 0.0
    each = round.mean + timings.countdown + waits * timings.between_rounds
    once = waits * (timings.call - timings.between_rounds) + timings.result
    as_started = replace(record, seeded=entrants)
    for wave in _waves(record, entrants):
        settings = as_started.settings_of(wave.stage)
        rounds = _rounds_in(settings.first_to, settings.win_by_two)
        one = _Amount(rounds.mean * each, rounds.mean * round.variance + rounds.variance * each**2)
        slowest = _slowest(one, wave.sets)
        length = slowest.mean + once
        mean += wave.chance * length
        variance += wave.chance * (slowest.variance + (1 - wave.chance) * length**2)
    return _slowest(_Amount(mean, variance), record.groups)


def _waves(record: TournamentRecord, entrants: int) -> Iterator[_Wave]:
    depth = (entrants - 1).bit_length()
    first_sets = entrants - (1 << depth - 1)
    if record.format == "arena":  # These are the sets that are being played when time is up.
        yield _Wave(Stage("arena"), entrants // 2)
    elif record.format == "swiss":
        for number in range(1, (record.rounds or depth) + 1):
            yield _Wave(Stage("round", number), entrants // 2)
    elif record.format == "round_robin":
        size = ceil(entrants / record.groups)
        # With an odd number, whoever sits a round out starts the next early.
        sets = min(size // 2, _MOST_WAITED_FOR) ** (0.7 if size % 2 else 1)
        yield from [_Wave(Stage("round"), sets)] * (size - 1 + size % 2)
    elif record.format == "knockout":
        for left in range(depth, 0, -1):
            sets = first_sets if left == depth else 1 << left - 1
            sets += left == 1 and record.third_place and entrants > 3
            yield _Wave(Stage(_LAST_ROUNDS.get(left, "round_of")), _in_a_bracket(sets))
    else:
        yield from _double_elimination(depth, first_sets, record.single_final)


def _double_elimination(depth: int, first_sets: int, single_final: bool) -> Iterator[_Wave]:
    """The longest way is through the losers' side, which has two rounds to each of the winners'."""
    yield _Wave(
        Stage("winners_final" if depth == 1 else "winners_round"), _in_a_bracket(first_sets)
    )
    for left in range(depth - 1, 0, -1):
        sets = 1 << left - 1
        # The second round of the winners' side is played beside the losers' first.
        beside = min(first_sets, 2 * sets) if left == depth - 1 else 0
        yield _Wave(Stage("losers_round"), _in_a_bracket(max(sets, beside)))
        yield _Wave(Stage("losers_final" if left == 1 else "losers_round"), _in_a_bracket(sets))
    yield _Wave(Stage("grand_final"), 1)
    if not single_final:
        yield _Wave(Stage("grand_final_reset"), 1, chance=1 - _FAVOURITE)


def _in_a_bracket(sets: int) -> float:
    """A bracket goes on in its other parts while one set is slow, so a large round counts less."""
    return sets if sets <= 2 else 2 * sqrt(sets / 2)


@cache
def _rounds_in(target: int, win_by_two: bool) -> _Amount:
    win, lose = _FAVOURITE, 1 - _FAVOURITE
    chances = {
        target + lost: comb(target - 1 + lost, lost)
        * (win**target * lose**lost + lose**target * win**lost)
        for lost in range(target - 1)
    }
    level = 1 - sum(chances.values())  # Both are then one round from the target.
    if win_by_two:
        ends = win**2 + lose**2
        chances |= {2 * (target + more): level * ends * (1 - ends) ** more for more in range(20)}
    else:
        chances[2 * target - 1] = level
    mean = sum(rounds * chance for rounds, chance in chances.items())
    return _Amount(mean, sum((rounds - mean) ** 2 * chance for rounds, chance in chances.items()))


def _slowest(one: _Amount, count: float) -> _Amount:
    """The longest of so many, from the usual approximations for the largest of normal values."""
    shape = log(1 + one.variance / one.mean**2)
    largest = NormalDist().inv_cdf((count - 0.375) / (count + 0.25))
    narrowed = shape / (1 + 0.8 * log(count))
    mean = one.mean * exp(sqrt(shape) * largest + (narrowed - shape) / 2)
    return _Amount(mean, mean**2 * (exp(narrowed) - 1))
