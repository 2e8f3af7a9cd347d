"""Everyone plays everyone in their group once.

Each entrant's order of opponents is fixed by the circle method, and a set is played as soon as it
is next for both. A latecomer joins the smallest group, and meets each rival as they come free.

Places in a group go by sets won, then by sets won among those who are level, then by rounds won
less rounds lost. Across groups, all the winners come first, in order of their share of sets won.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tetris_server.tournament.formats.outcomes import Merit, Outcomes
from tetris_server.tournament.log import Opening
from tetris_server.tournament.results import Progress
from tetris_server.tournament.stage import Stage


def round_robin(outcomes: Outcomes) -> Progress:
    groups = groups_of(outcomes.plan.seeded, outcomes.plan.groups)
    for group in groups:
        for number, players in _schedule(group):
            key = f"main-{number}-{players[0]}-{players[1]}"
            outcomes.play(key, "main", number, Stage("round", number), players)
    regular = len(outcomes.pending)
    for entry in outcomes.late:
        group = min(groups, key=len)
        for rival in group:
            key = f"late-{rival}-{entry.entrant}"
            outcomes.play(key, "late", 1, Stage("catch_up"), (rival, entry.entrant))
        group.append(entry.entrant)
    won, lead = outcomes.won, outcomes.round_difference
    among_equals = Counter(
        it.winner for it in outcomes.decided if won[it.players[0]] == won[it.players[1]]
    )
    inside: dict[int, int] = {}
    for group in groups:
        inside |= outcomes.places({it: (won[it], among_equals[it], lead[it]) for it in group})

    def overall(entrant: int) -> Merit:
        sets = max(1, won[entrant] + outcomes.lost[entrant])
        return -inside[entrant], won[entrant] / sets, lead[entrant] / sets

    numbers = {it: number for number, group in enumerate(groups, 1) for it in group}
    is_one = len(groups) == 1
    places = inside if is_one else outcomes.places({it: overall(it) for it in outcomes.entrants})
    to_play = {player for pairing in outcomes.pending for player in pairing.players}
    standings = (
        replace(
            outcomes.rank(
                it, place, out=it not in to_play, tie_breaks=(among_equals[it], lead[it])
            ),
            group=None if is_one else numbers[it],
            group_place=None if is_one else inside[it],
        )
        for it, place in places.items()
    )
    progress = outcomes.progress(outcomes.playable(outcomes.pending[regular:]), standings)
    return replace(progress, opening=None if progress.finished else Opening())


def groups_of(entrants: int, count: int) -> list[list[int]]:
    """Seeds are dealt out back and forth, so that the groups are as strong as one another.

    >>> groups_of(7, 3)
    [[0, 5, 6], [1, 4], [2, 3]]
    """
    groups: list[list[int]] = [[] for _ in range(count)]
    for seed in range(entrants):
        turn, index = divmod(seed, count)
        groups[-1 - index if turn % 2 else index].append(seed)
    return groups


def _schedule(group: Sequence[int]) -> Iterator[tuple[int, tuple[int, int]]]:
    """With an odd number, whoever would meet the extra one sits that round out."""
    circle = list(range(len(group) + len(group) % 2))
    for number in range(1, len(circle)):
        for index in range(len(circle) // 2):
            first, second = sorted((circle[index], circle[-1 - index]))
            if second < len(group):
                yield number, (group[first], group[second])
        circle.insert(1, circle.pop())
