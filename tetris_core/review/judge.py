"""How much a placement lost, and against which other.

Two beam searches go through the previews side by side: one after the move that was played, and one
after all the others. The loss is the gap between them, averaged over every depth. The gap at one
depth alone is noisy, since it depends on what happens to lie just inside the horizon.
"""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from statistics import fmean
from typing import Final, NamedTuple

from tetris_core.engine.game import Game
from tetris_core.engine.units import COLUMNS
from tetris_core.review.goals import goal_of, is_ending, rows_to_go
from tetris_core.search import grid
from tetris_core.search.beam import FATAL, LineOfPlay, Search
from tetris_core.search.evaluation import evaluate
from tetris_core.search.placements import Target

POINT: Final = 100
"""A loss of 1, in the units of the weights. It is about what a row of attack is worth."""

_MISTAKE: Final = 300
_NEAR_BEST: Final = 60
"""A move that is this close to the best as it lands is searched no further."""
_PLAN_LEAD: Final = 0.25
"""A move that looks bad for a while, and ends ahead by this share of its loss, was a plan."""
_WIDEST_GAP: Final = 2500
_DEAD: Final = FATAL // 2
_OWN_WIDTH: Final = 4
_OTHERS_WIDTH: Final = 5
_GUESS_BELOW: Final = 2
"""With fewer pieces than this in the queue, one more is guessed at."""
_BIG_ATTACK: Final = 4
_SPENT_PIECE: Final = 250
"""For spending a piece that had a big attack ready, since the next of its kind is out of sight."""
_LATE_PIECE: Final = 200
"""For each piece by which a race is finished later."""


class Judgement(NamedTuple):
    loss: int
    better: Target
    fatal: bool = False
    """Whether every way on from the move that was played leaves some piece no room to appear."""
    delays_finish: bool = False


def judge(game: Game, played: Target) -> Judgement | None:
    """None if the move was no mistake."""
    position = _Position(game)
    own = [line for line in position.lines if position.targets[line.first] == played]
    others = [line for line in position.lines if position.targets[line.first].cells != played.cells]
    if not (own and others):
        return None
    if not is_ending(game):
        return _judge_well(position, own, others)
    return _judge_finish(position, own, others) if game.mode.ranked_by == "time" else None


class _Position:
    """The moves that a game offers, and how good a line of play from there is."""

    def __init__(self, game: Game) -> None:
        self._game, self._goal = game, goal_of(game)
        self._search = Search(game, self._goal.weights)
        self.lines, moves, self._queue = self._search.first_lines(holds=True)
        self.targets = [Target(grid.cells_of(cells), spin, hold) for (cells, spin), hold in moves]
        self._to_go = rows_to_go(game)
        if self._goal.attacks:
            self._charge_for_spent_pieces()

    def worth(self, line: LineOfPlay) -> int:
        """All lines that top out are worth the same, so nothing is marked in a lost position."""
        return max(_DEAD, line.value - self._goal.garbage_row * line.garbage.bit_count())

    def rounds(self, lines: list[LineOfPlay], width: int) -> Iterator[list[LineOfPlay]]:
        """These lines, and then those that follow from the best of them with each further piece."""
        yield lines
        for kind in self._queue:
            lines = self._search.deepen(nlargest(width, lines, self.worth), kind) or lines
            yield lines
        if len(self._queue) < _GUESS_BELOW and not is_ending(self._game):
            yield [self._search.guess(line) for line in nlargest(width - 1, lines, self.worth)]

    def finishes(self, line: LineOfPlay, pieces: int) -> bool:
        """Whether a line of so many pieces reaches the mode's goal."""
        if self.worth(line) == _DEAD:
            return False
        if self._game.mode.dig_rows:
            return not line.garbage
        cleared = self._game.well.bits.bit_count() + 4 * pieces - line.bits.bit_count()
        return self._to_go is not None and cleared // COLUMNS >= self._to_go

    def _charge_for_spent_pieces(self) -> None:
        game, attacks = self._game, list[int]()
        for cells, spin, _ in self.targets:
            well, cleared = game.well.place_and_clear(grid.bits_of(cells), 0)
            attacks.append(game.award_for(cleared, spin, not well.bits).attack if cleared else 0)
        # What a line keeps in hand tells which piece it spent.
        ready = {line.spare for line in self.lines if attacks[line.first] >= _BIG_ATTACK}
        self.lines = [
            line._replace(value=line.value - _SPENT_PIECE, earned=line.earned - _SPENT_PIECE)
            if line.spare in ready and not attacks[line.first]
            else line
            for line in self.lines
        ]


def _judge_well(
    position: _Position, own: list[LineOfPlay], others: list[LineOfPlay]
) -> Judgement | None:
    played: list[int] = []
    rivals: list[dict[int, int]] = []
    """At each depth, the best worth that each first move leads to."""
    searches = position.rounds(own, _OWN_WIDTH), position.rounds(others, _OTHERS_WIDTH)
    for depth, (own, others) in enumerate(zip(*searches, strict=True)):
        played.append(max(map(position.worth, own)))
        rivals.append({it.first: position.worth(it) for it in sorted(others, key=position.worth)})
        if not depth and max(rivals[0].values()) - played[0] <= _NEAR_BEST:
            return None

    def loss_to(move: int) -> float:
        gaps = (rival[move] - worth for rival, worth in zip(rivals, played, strict=True))
        return fmean(max(-_WIDEST_GAP, min(gap, _WIDEST_GAP)) for gap in gaps)

    best = max(rivals[-1], key=loss_to)
    loss, lead = round(loss_to(best)), played[-1] - rivals[-1][best]
    if loss < _MISTAKE or lead > loss * _PLAN_LEAD or rivals[-1][best] == _DEAD:
        return None
    return Judgement(loss, position.targets[best], fatal=played[-1] == _DEAD)


def _judge_finish(
    position: _Position, own: list[LineOfPlay], others: list[LineOfPlay]
) -> Judgement | None:
    """At the end of a race, all that counts is how many more pieces it takes."""

    def soonest(rounds: Iterable[list[LineOfPlay]]) -> tuple[int, LineOfPlay | None]:
        pieces = 0
        for pieces, lines in enumerate(rounds, 1):
            if finished := [line for line in lines if position.finishes(line, pieces)]:
                return pieces, max(finished, key=position.worth)
        return pieces + 1, None

    fewest, best = soonest(position.rounds(others, _OTHERS_WIDTH))
    if best is None:
        return None
    loss = (soonest(position.rounds(own, 2 * _OWN_WIDTH))[0] - fewest) * _LATE_PIECE
    return (
        Judgement(loss, position.targets[best.first], delays_finish=True)
        if loss >= _MISTAKE
        else None
    )


def suspicion(game: Game, played: Target) -> int:
    """How much worse a move left the well. It needs no search, and says which to judge first."""
    weights, before = goal_of(game).weights, game.well.bits
    after = game.well.place_and_clear(grid.bits_of(played.cells), 0)[0].bits
    return evaluate(before, weights, game.pending) - evaluate(after, weights, game.pending)
