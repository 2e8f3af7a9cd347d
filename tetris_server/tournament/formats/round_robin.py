"""Everyone plays everyone once.

Each entrant's order of opponents is fixed by the circle method, and a set is played as soon as it
is next for both. Places go by sets won, then by sets won among those who are level, then by rounds
won less rounds lost.
"""

from collections import Counter
from collections.abc import Iterator

from tetris_server.tournament.formats.outcomes import Outcomes
from tetris_server.tournament.results import Pairing, Progress, Slot
from tetris_server.tournament.stage import Stage


def round_robin(entrants: int, outcomes: Outcomes) -> Progress:
    pairings, slots = [], []
    engaged: set[int] = set()
    for number, players in _schedule(entrants):
        key, stage = f"main-{number}-{players[0]}-{players[1]}", Stage("round", number)
        result = outcomes.result(key, *players)
        slots.append(Slot(key, "main", number, stage, players, result=result))
        if result is None:
            if engaged.isdisjoint(players):
                pairings.append(Pairing(key, players, stage))
            engaged.update(players)
    won = outcomes.won
    among_equals = Counter(
        it.winner for it in outcomes.decided if won[it.players[0]] == won[it.players[1]]
    )
    merits = [(won[it], among_equals[it], outcomes.round_difference[it]) for it in range(entrants)]
    return outcomes.progress(pairings, slots, merits, engaged)


def _schedule(entrants: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """With an odd number, whoever would meet the extra one sits that round out."""
    circle = list(range(entrants + entrants % 2))
    for number in range(1, len(circle)):
        for index in range(len(circle) // 2):
            first, second = sorted((circle[index], circle[-1 - index]))
            if second < entrants:
                yield number, (first, second)
        circle.insert(1, circle.pop())
