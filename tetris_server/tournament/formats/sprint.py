"""A timed sprint's standings. It has no sets: `tournament/tries.py` has its entrants play alone.

Places go by each entrant's best try: the shortest time, or for those who set none the most rows.
Of two with the same result, the one who got it first is listed first.
"""

from collections import Counter

from msgspec.structs import replace

from tetris_server.tournament.formats.outcomes import Merit, Outcomes
from tetris_server.tournament.log import Opening, Try, VoidTry
from tetris_server.tournament.results import BestTry, Progress, Rank


def sprint(outcomes: Outcomes) -> Progress:
    void = {entry.match for entry in outcomes.log if isinstance(entry, VoidTry)}
    tries = [it for it in outcomes.log if isinstance(it, Try) and it.match not in void]
    counts, bests = Counter(it.entrant for it in tries), dict[int, Try]()
    for game in sorted(tries, key=_merit, reverse=True):
        bests.setdefault(game.entrant, game)
    idle = [it for it in outcomes.entrants if it not in bests]
    merits = {it: _merit(game) for it, game in bests.items()} | dict.fromkeys(idle, (0.0,))

    def rank(entrant: int, place: int) -> Rank:
        rank = outcomes.rank(entrant, place, out=outcomes.time_is_up)
        if not (best := bests.get(entrant)):
            return rank
        return replace(rank, came=True, best=BestTry(best.ticks, best.rows, counts[entrant]))

    standings = (rank(it, place) for it, place in outcomes.places(merits, set(idle)).items())
    return replace(
        outcomes.progress((), standings),
        finished=outcomes.time_is_up,
        opening=None if outcomes.time_is_up else Opening(),
        best_tries=tuple(bests.values()),
    )


def _merit(game: Try) -> Merit:
    return (1, game.rows) if game.ticks is None else (2, -game.ticks)
