"""What players did well in a party mode. It has no bearing on play, and no digest covers it."""

from collections import Counter
from collections.abc import Mapping
from typing import Final, Literal

from msgspec import Struct

from tetris_core.engine.match import Match
from tetris_core.engine.seat import Seat

AwardKind = Literal[
    "improved", "final_blow", "big_clear", "combo", "blocks", "no_fall", "came_back", "rows",
    "pieces",
]  # fmt: skip

PODIUM: Final = 3

_CLIMB_AWARDS: Final[tuple[AwardKind, ...]] = (
    "improved", "big_clear", "combo", "no_fall", "came_back"
)  # fmt: skip
_LEAST: Final[dict[AwardKind, int]] = {"big_clear": 2, "combo": 2, "no_fall": 5}
"""Less than this is nothing to praise. For the other kinds it is 1."""
_LAST_RESORTS: Final[tuple[AwardKind, ...]] = ("rows", "came_back", "pieces")


class Award(Struct, frozen=True):
    kind: AwardKind
    seat: int
    value: int


def awards(match: Match, best_heights: Mapping[int, int]) -> tuple[Award, ...]:
    """For a match that is over. `best_heights` are the earlier bests of the seats that have one."""
    if not match.result or match.result.stopped:
        return ()
    figures = {
        seat.number: _figures(seat, match, best_heights.get(seat.number))
        for seat in match.seats
        if seat.stats.counts().presses
    }
    if match.boss:
        return _one_each(figures)
    places = [standing.place for standing in match.result.standings]
    return _best_of_each_kind(figures, {seat for seat in figures if places[seat] <= PODIUM})


def _figures(seat: Seat, match: Match, best_height: int | None) -> dict[AwardKind, int]:
    game, stats = seat.game, seat.stats
    figures: dict[AwardKind, int] = {
        "improved": 0 if best_height is None else game.height - best_height,
        "final_blow": match.boss is not None and seat.number in match.boss.finishers,
        "blocks": stats.blocks,
        "big_clear": stats.biggest_clear,
        "combo": stats.most_clears_in_a_row,
        "no_fall": 0 if game.falls else game.lines,
        "came_back": game.falls,
        "rows": game.lines,
        "pieces": game.pieces,
    }
    return {kind: int(value) for kind, value in figures.items() if value >= _LEAST.get(kind, 1)}


def _one_each(figures: Mapping[int, dict[AwardKind, int]]) -> tuple[Award, ...]:
    """Each seat is praised for what it came nearest to the room's best in. Rare kinds go first."""
    best: dict[AwardKind, int] = {}
    for own in figures.values():
        best |= {kind: max(value, best.get(kind, 0)) for kind, value in own.items()}
    given: list[Award] = []
    for seat, own in figures.items():
        times = Counter(award.kind for award in given)
        shares = {
            kind: 100 * own[kind] // (best[kind] * (1 + times[kind]))
            for kind in own
            if kind not in _LAST_RESORTS
        }
        kinds = sorted(shares, key=lambda kind: -shares[kind])
        kinds += [kind for kind in _LAST_RESORTS if kind in own]
        given += [Award(kind, seat, own[kind]) for kind in kinds[:1]]
    return tuple(given)


def _best_of_each_kind(
    figures: Mapping[int, dict[AwardKind, int]], podium: set[int]
) -> tuple[Award, ...]:
    """Nobody gets two, and a tie goes to someone who is not on the podium."""
    given: dict[int, Award] = {}
    for kind in _CLIMB_AWARDS:
        rivals = [
            (own[kind], seat not in podium, -seat)
            for seat, own in figures.items()
            if kind in own and seat not in given
        ]
        if rivals:
            value, _, seat = max(rivals)
            given[-seat] = Award(kind, -seat, value)
    return tuple(given.values())
