"""Swiss: in each round everyone meets someone with as many wins, whom they have not met.

There are as many rounds as a knockout would have. A bye counts as a win. Places go by wins, then by
the sum of the opponents' wins (Buchholz), then by rounds won less rounds lost.
"""

from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple
from zlib import crc32

from tetris_server.tournament.formats.outcomes import Outcomes
from tetris_server.tournament.results import Pairing, Progress, Slot
from tetris_server.tournament.stage import Stage

# Each cost outweighs any sum of those below it.
_REPEAT: Final = 10**16
_WINS_APART: Final = 10**11
_OUT_OF_PLACE: Final = 10**5
_NEAREST: Final = 8
"""At first only so many opponents are tried for each, since matching them all is slow."""

_BYE: Final = -1


class _Player(NamedTuple):
    entrant: int
    wins: int
    met: frozenset[int]
    """Their opponents so far, with `_BYE` once they have had one."""


def swiss(entrants: int, outcomes: Outcomes) -> Progress:
    met: list[list[int]] = [[] for _ in range(entrants)]
    pairings: list[Pairing] = []
    slots: list[Slot] = []
    rounds, won = (entrants - 1).bit_length(), outcomes.won
    for number in range(1, rounds + 1):
        # Someone who withdraws during a round forfeits their set, and the round stays as it is.
        gone = {it for it, when in outcomes.withdrawn.items() if when <= outcomes.read_up_to}
        field = [
            _Player(it, won[it], frozenset(met[it])) for it in range(entrants) if it not in gone
        ]
        if len(field) < 2:
            break
        for first, second in _pair(tuple(sorted(field, key=lambda player: -player.wins))):
            key, stage = f"main-{number}-{first}", Stage("round", number)
            met[first].append(second)
            if second == _BYE:
                won[first] += 1
                slots.append(Slot(key, "main", number, stage, (first, None), bye=True))
                continue
            met[second].append(first)
            if (result := outcomes.result(key, first, second)) is None:
                pairings.append(Pairing(key, (first, second), stage))
            slots.append(Slot(key, "main", number, stage, (first, second), result=result))
        if pairings:
            break
    merits = [
        (won[it], sum(won[rival] for rival in met[it]), outcomes.round_difference[it])
        for it in range(entrants)
    ]
    in_last_round = bool(slots) and slots[-1].round == rounds
    playing = {player for pairing in pairings for player in pairing.players}
    return outcomes.progress(pairings, slots, merits, playing if in_last_round else range(entrants))


@lru_cache(maxsize=256)
def _pair(field: tuple[_Player, ...]) -> list[tuple[int, int]]:
    """The cheapest way to pair a field that is in order of standing."""
    costs = _costs(field)
    nearest = {
        edge
        for index in range(len(field))
        for edge in sorted(_edges_of(index, len(field)), key=costs.__getitem__)[:_NEAREST]
    }
    nearest |= {(a, b) for a, b in costs if b == _BYE or b - a <= _NEAREST // 2}
    matching = _cheapest_matching({edge: costs[edge] for edge in nearest if costs[edge] < _REPEAT})
    if 2 * len(matching) < len(field):
        matching = _cheapest_matching(costs)
    return [
        (field[a].entrant, _BYE if b == _BYE else field[b].entrant) for a, b in sorted(matching)
    ]


def _edges_of(index: int, count: int) -> list[tuple[int, int]]:
    return [(min(index, other), max(index, other)) for other in range(count) if other != index]


def _costs(field: tuple[_Player, ...]) -> dict[tuple[int, int], int]:
    """By places in the field. Among equals, the upper half meets the lower half in order."""
    wins = [player.wins for player in field]
    halves = {count: wins.count(count) // 2 for count in set(wins)}
    costs = {}
    for (a, first), (b, second) in combinations(enumerate(field), 2):
        ideal = halves[first.wins] if first.wins == second.wins else 1
        costs[a, b] = (
            _REPEAT * (second.entrant in first.met)
            + _WINS_APART * (first.wins - second.wins) ** 2
            + _OUT_OF_PLACE * abs(b - a - ideal)
            # This leaves one cheapest pairing, whichever version of the library looks for it.
            + crc32(bytes((a, b))) % 701
        )
    for index, player in enumerate(field if len(field) % 2 else ()):
        costs[index, _BYE] = (
            _REPEAT * (_BYE in player.met)
            + _WINS_APART * (player.wins - wins[-1]) ** 2
            + 2 * len(field) * _OUT_OF_PLACE * min(len(field) - 1 - index, _NEAREST)
        )
    return costs


def _cheapest_matching(costs: dict[tuple[int, int], int]) -> list[tuple[int, int]]:
    import networkx  # The import is slow, and most servers never need it.

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in sorted(costs.items()))
    return [(a, b) if (a, b) in costs else (b, a) for a, b in networkx.min_weight_matching(graph)]
