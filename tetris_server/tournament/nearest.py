"""Pairing whoever is free with someone of about their strength."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

_P = TypeVar("_P", bound=Hashable)


def pair_nearest(
    strengths: Mapping[_P, float], may_meet: Callable[[_P, _P], bool]
) -> list[tuple[_P, _P]]:
    """`strengths` is in order of waiting, and whoever has waited longest chooses first.

    >>> pair_nearest({"Ada": 9, "Bob": 1, "Cy": 8, "Dee": 2, "Eve": 5}, lambda a, b: True)
    [('Ada', 'Cy'), ('Bob', 'Dee')]
    """
    free, pairs = dict(strengths), []
    while free:
        strength = free.pop(first := next(iter(free)))
        for rival in sorted(free, key=lambda it: abs(free[it] - strength)):
            if may_meet(first, rival):
                pairs.append((first, rival))
                del free[rival]
                break
    return pairs
