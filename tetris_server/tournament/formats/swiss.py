"""Swiss: in each round everyone meets someone with as many wins, whom they have not met.

A round is paired once, from the standings at that moment, and then kept in the log. A latecomer
takes on whoever has the present round's bye, or else joins the next round.

Places go by wins, then by the sum of the opponents' wins (Buchholz), then by rounds won less rounds
lost. A bye is a win by the widest margin, over someone who ends with as many wins as its holder.
"""

from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple
from zlib import crc32

from msgspec.structs import replace

from tetris_server.tournament.formats.outcomes import Outcomes
from tetris_server.tournament.log import Opening, Paired
from tetris_server.tournament.results import Progress, Slot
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


def swiss(outcomes: Outcomes) -> Progress:
    plan, won = outcomes.plan, outcomes.won
    met: list[list[int]] = [[] for _ in outcomes.entrants]
    for entry in outcomes.paired:
        _lay_out(entry, outcomes, met)
    number, new = len(outcomes.paired), []
    while number < plan.swiss_rounds and not outcomes.pending and (pairs := _next(outcomes, met)):
        number += 1
        new.append(Paired(number, pairs))
        _lay_out(new[-1], outcomes, met)

    def tie_breaks(entrant: int) -> tuple[int, int]:
        byes = met[entrant].count(_BYE) if plan.edition > 1 else 0
        rivals = sum(won[rival] for rival in met[entrant]) + byes * won[entrant]
        return rivals, outcomes.round_difference[entrant] + byes * plan.first_to

    playing = {player for pairing in outcomes.pending for player in pairing.players}
    is_last = number >= plan.swiss_rounds or not playing
    byes = [it for it in outcomes.slots if it.bye and it.round == number and playing]
    places = outcomes.places({it: (won[it], *tie_breaks(it)) for it in outcomes.entrants})
    standings = (
        replace(
            outcomes.rank(it, place, out=is_last and it not in playing, tie_breaks=tie_breaks(it)),
            bye=any(it == slot.players[0] for slot in byes),
        )
        for it, place in places.items()
    )
    openings = [Opening(it.key) for it in byes if it.players[0] not in outcomes.withdrawn]
    opening = openings[0] if openings else None if is_last else Opening()
    progress = outcomes.progress(outcomes.playable(), standings)
    return replace(progress, paired=tuple(new), opening=opening)


def _lay_out(entry: Paired, outcomes: Outcomes, met: list[list[int]]) -> None:
    stage, late = Stage("round", entry.round), {it.opening.key: it.entrant for it in outcomes.late}
    for first, rival in entry.pairs:
        key = f"main-{entry.round}-{first}"
        if (second := late.get(key) if rival is None else rival) is None:
            met[first].append(_BYE)
            outcomes.won[first] += 1
            outcomes.slots.append(Slot(key, "main", entry.round, stage, (first, None), bye=True))
        else:
            met[first].append(second)
            met[second].append(first)
            outcomes.play(key, "main", entry.round, stage, (first, second))


def _next(outcomes: Outcomes, met: list[list[int]]) -> tuple[tuple[int, int | None], ...]:
    # Edition 1 kept no pairings, so its past rounds are paired again as they were then.
    latest = outcomes.read_up_to if outcomes.plan.edition == 1 else len(outcomes.log)
    gone = {entrant for entrant, when in outcomes.withdrawn.items() if when <= latest}
    field = [
        _Player(it, outcomes.won[it], frozenset(met[it]))
        for it in outcomes.entrants
        if it not in gone
    ]
    if len(field) < 2:
        return ()
    pairs = _pair(tuple(sorted(field, key=lambda player: -player.wins)))
    return tuple((first, None if second == _BYE else second) for first, second in pairs)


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
