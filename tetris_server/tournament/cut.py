"""Who goes through from a qualifier to the next stage, and in what order they are seeded there.

An entrant is their number in the qualifier.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Final, Literal

from msgspec import Struct

from tetris_core.translation import Phrase, phrase
from tetris_server.tournament.results import ELIMINATIONS, Format, Progress

Verdict = Literal[
    "through", "below", "lost_tie",
    "absent", "withdrawn", "declined", "banned", "forgotten", "merged",
]  # fmt: skip
TieBreak = Literal["sets", "rounds", "seed", "earlier"]

TIE_BREAKS: Final[dict[TieBreak, Phrase]] = {
    "sets": phrase("tie_by_sets", "The tie was settled by the sets between those who tied."),
    "rounds": phrase("tie_by_rounds", "The tie was settled by rounds won and lost."),
    "seed": phrase("tie_by_seed", "The tie was settled by who was seeded higher at the start."),
    "earlier": phrase("tie_by_earlier", "The tie was settled by who got that result first."),
}


class CutRow(Struct, frozen=True):
    entrant: int
    place: int
    verdict: Verdict


class Tie(Struct, frozen=True):
    entrants: tuple[int, ...]
    by: TieBreak
    """What tells the last who goes through from the first who does not."""


class Cut(Struct, frozen=True):
    rows: tuple[CutRow, ...]
    """Best first."""
    tie: Tie | None = None

    @property
    def through(self) -> list[int]:
        return [row.entrant for row in self.rows if row.verdict == "through"]

    def stands_in(self, progress: Progress) -> bool:
        """Whether all who went through have the place that they had then."""
        places = {rank.entrant: rank.place for rank in progress.standings}
        through = (row for row in self.rows if row.verdict == "through")
        return progress.finished and all(places.get(it.entrant) == it.place for it in through)


def make_cut(progress: Progress, top: int, passed_over: Mapping[int, Verdict]) -> Cut:
    """The best `top` of those who are not passed over."""
    places = {rank.entrant: rank.place for rank in progress.standings}
    order = [it for it in places if it not in passed_over]
    tie = None
    if len(order) > top and places[order[top - 1]] == places[order[top]]:
        tied = [it for it in order if places[it] == places[order[top]]]
        first = order.index(tied[0])
        tie = _break_tie(progress, tied, top - first)
        order[first : first + len(tied)] = tie.entrants
    verdicts: dict[int, Verdict] = dict.fromkeys(order, "below")
    for entrant in tie.entrants if tie else ():
        verdicts[entrant] = "lost_tie"
    for entrant in order[:top]:
        verdicts[entrant] = "through"
    rows = (CutRow(it, places[it], verdict) for it, verdict in {**verdicts, **passed_over}.items())
    return Cut(tuple(sorted(rows, key=lambda row: row.place)), tie)


def _break_tie(progress: Progress, tied: Sequence[int], spaces: int) -> Tie:
    if progress.best_tries:  # A sprint lists equals in the order of their results.
        return Tie(tuple(tied), "earlier")
    among, sets, rounds = set(tied), Counter[int | None](), Counter[int]()
    for result in (it for it in progress.decided if not among.isdisjoint(it.players)):
        sets[result.winner] += among.issuperset(result.players)
        rounds[result.players[0]] += result.wins[0] - result.wins[1]
        rounds[result.players[1]] += result.wins[1] - result.wins[0]
    order = sorted(tied, key=lambda it: (-sets[it], -rounds[it], it))
    last, first_out = order[spaces - 1 : spaces + 1]
    if sets[last] != sets[first_out]:
        return Tie(tuple(order), "sets")
    return Tie(tuple(order), "rounds" if rounds[last] != rounds[first_out] else "seed")


def seeded(through: Sequence[int], progress: Progress, format: Format, size: int) -> list[int]:
    """The same entrants, with no two from one group meeting first where a fair swap avoids it.

    A swap is fair between two who had the same place in their groups, if neither has a bye.
    `size` counts the next stage's other entrants too, who are seeded after these.
    """
    ranks, order = {rank.entrant: rank for rank in progress.standings}, list(through)
    rivals = {a: b for pair in _first_round(format, size) for a, b in (pair, pair[::-1])}

    def clashes(seeds: Collection[int]) -> bool:
        pairs = ((it, rivals[it]) for it in seeds if rivals[it] < len(order))
        return any(ranks[order[a]].group == ranks[order[b]].group is not None for a, b in pairs)

    playing = sorted(seed for seed in rivals if seed < len(order))
    for seed in (it for it in reversed(playing) if clashes([it])):
        place = ranks[order[seed]].group_place
        equals = [it for it in playing if ranks[order[it]].group_place == place]
        for _, other in sorted((abs(it - seed), it) for it in equals):
            order[seed], order[other] = order[other], order[seed]
            if not clashes([seed, other]):
                break
            order[seed], order[other] = order[other], order[seed]
    return order


def _first_round(format: Format, size: int) -> list[tuple[int, int]]:
    """The seeds who meet first. Only an elimination or a Swiss has such a draw."""
    if format in ELIMINATIONS:
        lines = 1 << (size - 1).bit_length()
        return [(seed, lines - 1 - seed) for seed in range(lines - size, lines // 2)]
    return [(seed, seed + size // 2) for seed in range(size // 2)] if format == "swiss" else []


def describe_verdict(verdict: Verdict, cut: Cut, stage: str, top: int) -> Phrase:
    """The verdict as a sentence for the player whom it is about."""
    if verdict == "through":
        return phrase("you_are_through", "You are through to {stage}!", stage=stage)
    if verdict == "lost_tie" and cut.tie:
        # Translators: {how} is a sentence, such as "The tie was settled by rounds won and lost."
        return phrase(
            "you_lost_tie",
            "You tied for the last place in {stage}, and just missed it. {how} You can watch.",
            stage=stage,
            how=TIE_BREAKS[cut.tie.by],
        )
    if verdict == "below":
        return phrase(
            "you_are_below",
            "The best {top} go through to {stage}. You are not one of them, but you can watch.",
            top=top,
            stage=stage,
        )
    if verdict == "absent":
        return phrase(
            "you_were_absent",
            "You did not play, so you are not in {stage}. You can watch.",
            stage=stage,
        )
    return phrase(
        "you_gave_up_place",
        "You left or were taken out, so you are not in {stage}. You can watch.",
        stage=stage,
    )
