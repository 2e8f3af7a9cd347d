"""Ratings with intervals, from all the games of a round robin at once.

This is the Bradley-Terry model, fitted by Newton's method. Unlike the server's ratings it does not
depend on the order of the games. A wide normal prior keeps an unbeaten bot's rating finite. The
libraries that fit this model need SciPy, which is larger than the rest of the game.
"""

from collections.abc import Callable, Sequence
from math import exp, log, log1p
from statistics import NormalDist, fmean
from typing import Final, NamedTuple

CONFIDENCE: Final = 0.95
ELO: Final = 400 / log(10)
"""Rating points to one unit of log odds."""

_PRECISION: Final = (ELO / 1000) ** 2
"""Before any game, a rating is taken to have a standard deviation of 1,000 points."""
_STEPS: Final = 60

Points = Sequence[Sequence[float]]
"""By bot and by opponent: the independent games won, with a draw as half a win for each."""


class Rating(NamedTuple):
    """In Elo points from the mean of all the bots."""

    estimate: float
    low: float
    high: float


def ratings(points: Points) -> list[Rating]:
    """An interval holds the ratings that the games make at most so much less likely than the best.

    So it is lopsided where the evidence is: an unbeaten bot may be far better than its estimate.
    """
    best, covariance = _fit(points)
    limit = _log_posterior(points, best) - NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / 2
    found = []
    for bot, row in enumerate(covariance):
        # As one rating moves, the others follow it as far as the games tie them to it.
        mean = fmean(row)
        path = [(value - mean) / (row[bot] - mean) for value in row]

        def is_likely(by: float, path: list[float] = path) -> bool:
            moved = [value + by * share for value, share in zip(best, path, strict=True)]
            return _log_posterior(points, moved) >= limit

        low, high = (best[bot] + _furthest(is_likely, side) for side in (-1, 1))
        found.append(Rating(best[bot] * ELO, low * ELO, high * ELO))
    return found


def win_chance(lead: float) -> float:
    """From a lead in log odds."""
    return exp(_log_win_chance(lead))


def _log_win_chance(lead: float) -> float:
    return min(lead, 0) - log1p(exp(-abs(lead)))


def _log_posterior(points: Points, strengths: list[float]) -> float:
    total = -_PRECISION / 2 * sum(value * value for value in strengths)
    for own, row in zip(strengths, points, strict=True):
        for other, won in zip(strengths, row, strict=True):
            total += won * _log_win_chance(own - other) if won else 0
    return total


def _fit(points: Points) -> tuple[list[float], list[list[float]]]:
    """The likeliest strengths, which add up to 0, and their covariance."""
    bots = range(len(points))
    strengths = [0.0 for _ in bots]
    for _ in range(_STEPS):
        slope = [-_PRECISION * value for value in strengths]
        curvature = [[_PRECISION * (a == b) for b in bots] for a in bots]
        for a in bots:
            for b in bots:
                games, chance = points[a][b] + points[b][a], win_chance(strengths[a] - strengths[b])
                slope[a] += points[a][b] - games * chance
                curvature[a][a] += games * chance * (1 - chance)
                curvature[a][b] -= games * chance * (1 - chance)
        covariance = _inverse(curvature)
        step = [sum(row[b] * slope[b] for b in bots) for row in covariance]
        longest = max(map(abs, step))
        if longest < 1e-6:
            break
        strengths = [strengths[a] + step[a] / max(1, longest) for a in bots]
    return strengths, covariance


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """By Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix."""
    size = len(matrix)
    rows = [row + [float(a == b) for b in range(size)] for a, row in enumerate(matrix)]
    for a in range(size):
        pivot = [value / rows[a][a] for value in rows[a]]
        rows = [[x - row[a] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[a] = pivot
    return [row[size:] for row in rows]


def _furthest(holds: Callable[[float], bool], side: int) -> float:
    """How far from 0 a condition holds, on one side, to well within a rating point."""
    inside, outside = 0.0, float(side)
    while holds(outside):
        inside, outside = outside, 2 * outside
    while abs(outside - inside) * ELO > 0.1:
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside
