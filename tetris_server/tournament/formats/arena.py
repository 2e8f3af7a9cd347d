"""An arena's standings. Its pairs are made as players come free, by `tournament/arena.py`.

A win is worth 2 points, and 4 once a player has won two in a row. Places go by points, then by sets
won, then by fewest lost.
"""

from collections import Counter
from typing import Final

from msgspec.structs import replace

from tetris_server.tournament.formats.outcomes import Merit, Outcomes
from tetris_server.tournament.log import Opening
from tetris_server.tournament.results import Progress
from tetris_server.tournament.stage import Stage

WIN: Final = 2
WIN_ON_A_STREAK: Final = 4
STREAK: Final = 2

_STAGE: Final = Stage("arena")


def arena(outcomes: Outcomes) -> Progress:
    points, streaks = Counter[int](), Counter[int]()
    rivals: dict[int, int] = {}
    for entry in outcomes.paired:
        for first, second in entry.pairs:
            assert second is not None
            rivals[first], rivals[second] = second, first
            key = f"main-{entry.round}-{first}"
            if result := outcomes.play(key, "main", entry.round, _STAGE, (first, second)):
                for player in result.players:
                    has_won = player == result.winner
                    points[player] += has_won * (
                        WIN if streaks[player] < STREAK else WIN_ON_A_STREAK
                    )
                    streaks[player] = streaks[player] + 1 if has_won else 0
    won, lost, is_over = outcomes.won, outcomes.lost, outcomes.time_is_up
    # Someone who only watched must not be above a player who lost every set.
    merits: dict[int, Merit] = {
        it: (points[it], won[it], lost[it] > 0 or won[it] > 0, -lost[it])
        for it in outcomes.entrants
    }
    playing = {player for pairing in outcomes.pending for player in pairing.players}
    idle = {it for it in outcomes.entrants if is_over and not (won[it] or lost[it])}
    standings = (
        replace(
            outcomes.rank(it, place, out=is_over and it not in playing),
            points=points[it],
            streak=streaks[it],
        )
        for it, place in outcomes.places(merits, idle).items()
    )
    progress = outcomes.progress(outcomes.playable(), standings)
    return replace(
        progress,
        finished=is_over and not playing,
        opening=None if is_over else Opening(),
        booked=tuple(playing),
        last_rivals=tuple(rivals.items()),
    )
