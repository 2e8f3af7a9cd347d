"""Choosing a placement, by a beam search through the previews.

Each round places one more piece in every line of play and keeps the best few lines. The work is
bounded by the beam's width and depth and never by time, so the same game gives the same move on
any machine. It uses only what a player sees: the previews, and how much garbage waits.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter
from typing import Final, NamedTuple

from tetris_core.engine.game import Game
from tetris_core.engine.garbage import MAX_RISE
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.rules import RuleSet
from tetris_core.engine.scoring import Streaks
from tetris_core.engine.seeded_random import SeededRandom
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.search import grid
from tetris_core.search.evaluation import Weights, evaluate
from tetris_core.search.geometry import geometry
from tetris_core.search.placements import Target, choices
from tetris_core.search.reach import Landing, fresh_landings, landings

_FATAL: Final = -100_000
_VISIBLE: Final = grid.LOWEST_ROWS[VISIBLE_ROWS]


@dataclass(frozen=True, slots=True)
class Skill:
    weights: Weights
    depth: int = 1
    """The most pieces to place in a line of play, counting the one in play. Where the previews
    are too few for it, one more piece is guessed at."""
    width: int = 1
    """How many lines are kept from one piece to the next."""
    holds: bool = False
    noise: int = 0
    """The most by which it misjudges a move, in the units of `weights`."""


class _Line(NamedTuple):
    """A line of play, and the game as it leaves it."""

    value: int
    earned: int
    """The part of the value that its locks gave, whatever becomes of the well."""
    bits: int
    spare: str
    """The piece that can be played instead of the next in the queue, or "" without hold."""
    streaks: Streaks
    pending: int
    raised: int
    """Garbage rows that have risen. Their holes are not known, so they count only as height."""
    first: int
    """Which of the moves that can be played now it begins with."""


def best_target(game: Game, skill: Skill, seed: int = 0) -> Target:
    """The move to play in a game that is not over. `seed` decides its misjudgements."""
    search = _Search(game.rules, skill.weights)
    randomness = SeededRandom(seed)
    playable = choices(game)[: 2 if skill.holds else 1]
    queue, spare = game.previews, ""
    if skill.holds and game.rules.hold:
        # With hold empty, the next piece is as good as held: either it or this one can go first.
        spare, queue = (game.hold, queue) if game.hold else (queue[:1], queue[1:])

    moves: list[tuple[Landing, bool]] = []
    lines: list[_Line] = []
    for choice in playable:
        piece, hold = geometry(game.rules, choice.position.kind), choice.hold
        kept = game.piece.kind if hold else spare
        for landing in landings(piece, game.well.bits, choice.pose):
            error = randomness.draw("noise", game.pieces << 16 | len(moves)) % (skill.noise + 1)
            start = _Line(0, error, game.well.bits, kept, game.streaks, game.pending, 0, len(moves))
            lines += search.after(start, piece.kind, kept, [landing])
            moves.append((landing, hold))

    for kind in queue[: skill.depth - 1]:
        lines = search.deepen(_best(lines, skill.width), kind) or lines
    if skill.depth > 1 + len(game.previews):
        lines = [search.guess(line) for line in _best(lines, skill.width)]
    (cells, spin), hold = moves[_best(lines, 1)[0].first]
    return Target(grid.cells_of(cells), spin, hold)


def _best(lines: list[_Line], count: int) -> list[_Line]:
    return nlargest(count, lines, key=itemgetter(0))


class _Search:
    def __init__(self, rules: RuleSet, weights: Weights) -> None:
        self._rules = rules
        self._weights = weights
        self._spins = rules.scoring.has_spins and any(weights.slots)
        self._spawn_cells = 0
        """The cells in which pieces appear."""
        for kind in KINDS:
            piece = geometry(rules, kind)
            self._spawn_cells |= piece.states[0].shape.mask << piece.spawn.anchor

    def deepen(self, lines: list[_Line], kind: str) -> list[_Line]:
        """Play one more piece in every way. Of lines that meet, the better is kept."""
        deeper: dict[tuple[int, str], _Line] = {}
        for line in lines:
            orders = [(kind, line.spare)]
            if line.spare and line.spare != kind:
                orders.append((line.spare, kind))
            for played, kept in orders:
                places = fresh_landings(geometry(self._rules, played), line.bits)
                for child in self.after(line, played, kept, places):
                    rival = deeper.setdefault((child.bits, kept), child)
                    if child.value > rival.value:
                        deeper[child.bits, kept] = child
        return list(deeper.values())

    def guess(self, line: _Line) -> _Line:
        """Look one piece past the previews: the line's value becomes the mean over all kinds."""
        total = 0
        for kind in KINDS:
            places = fresh_landings(geometry(self._rules, kind), line.bits)
            children = self.after(line, kind, line.spare, places)
            total += max((child.value for child in children), default=line.value + _FATAL)
        return line._replace(value=total // len(KINDS))

    def after(self, line: _Line, kind: str, spare: str, places: list[Landing]) -> Iterator[_Line]:
        """The lines that follow from locking a piece in each of these places."""
        weights, spins = self._weights, self._spins
        waste = weights.wasted_t if spins and kind == "T" else 0
        in_hand = weights.held_t if spins and spare == "T" else 0
        rising = min(line.pending, MAX_RISE)
        quiet = Streaks(0, line.streaks.back_to_back)
        for cells, spin in places:
            bits, earned = line.bits | cells, line.earned
            if full := grid.full_rows(bits):
                bits, rows = grid.without_rows(bits, full), full.bit_count()
                perfect = not bits and not line.raised
                award = self._rules.scoring.award(rows, spin, perfect, 1, line.streaks)
                earned += weights.attack * award.attack
                if spin != "full":
                    earned += weights.burn[rows] + waste
                streaks, raised = award.streaks, line.raised
                pending = max(0, line.pending - award.attack)
            else:
                earned += waste if cells & _VISIBLE else _FATAL
                streaks, raised, pending = quiet, line.raised + rising, line.pending - rising
            if bits << raised * COLUMNS & self._spawn_cells:
                earned += _FATAL
            value = earned + in_hand + evaluate(bits, weights, raised + pending, spins)
            if streaks.back_to_back:
                value += weights.back_to_back
            yield _Line(value, earned, bits, spare, streaks, pending, raised, line.first)
