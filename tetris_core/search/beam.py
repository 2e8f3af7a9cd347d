"""Choosing a placement, by a beam search through the previews.

Each round places one more piece in every line of play and keeps the best few lines. The work is
bounded by the beam's width and depth and never by time, so the same game gives the same move on
any machine. It uses only what a player sees: the previews, and how much garbage waits.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter
from typing import Final, NamedTuple

from tetris_core.engine.game import Game
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.scoring import Streaks, award
from tetris_core.engine.seeded_random import SeededRandom
from tetris_core.engine.units import BOTTOM_ROW, COLUMNS, VISIBLE_ROWS
from tetris_core.search import grid
from tetris_core.search.evaluation import Weights, evaluate
from tetris_core.search.geometry import geometry
from tetris_core.search.placements import Target, choices
from tetris_core.search.reach import Landing, fresh_landings, landings

FATAL: Final = -100_000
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


class LineOfPlay(NamedTuple):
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
    garbage: int
    """The rows that hold garbage, marked as `grid.full_rows` marks them."""
    first: int
    """Which of the moves that can be played now it begins with."""


_Lines = dict[tuple[int, str], LineOfPlay]
"""By the well and the spare piece that they leave."""


def best_target(game: Game, skill: Skill, seed: int = 0) -> Target:
    """The move to play in a game that is not over. `seed` decides its misjudgements."""
    search = find_target(game, skill, seed)
    try:
        while True:
            next(search)
    except StopIteration as end:
        target: Target = end.value
        return target


def find_target(game: Game, skill: Skill, seed: int = 0) -> Generator[None, None, Target]:
    """The same, with a pause after each line of play. The game must not change meanwhile."""
    search = Search(game, skill.weights)
    lines, moves, queue = search.first_lines(skill.holds, skill.noise, seed)
    for kind in queue[: skill.depth - 1]:
        deeper: _Lines = {}
        for line in _best(lines, skill.width):
            yield
            search.extend(line, kind, deeper)
        lines = list(deeper.values()) or lines
    if skill.depth > 1 + len(game.previews):
        lines = _best(lines, skill.width)
        for at, line in enumerate(lines):
            yield
            lines[at] = search.guess(line)
    (cells, spin), hold = moves[_best(lines, 1)[0].first]
    return Target(grid.cells_of(cells), spin, hold)


def _garbage_rows(game: Game) -> int:
    lifts = [lift for lift in range(game.well.height) if game.well.has_garbage(BOTTOM_ROW - lift)]
    return sum(1 << (lift + 1) * COLUMNS - 1 for lift in lifts)


def _best(lines: list[LineOfPlay], count: int) -> list[LineOfPlay]:
    return nlargest(count, lines, key=itemgetter(0))


class Search:
    """The steps of a search from one position, in one style of play."""

    def __init__(self, game: Game, weights: Weights) -> None:
        self._rules = rules = game.rules
        self._game, self._weights = game, weights
        self._tick, self._versus = game.tick, game.versus
        self._spins = rules.spins.can_spin("T") and any(weights.slots)
        self._pieces = {kind: geometry(rules, kind) for kind in KINDS}
        self._spawn_cells = 0
        for piece in self._pieces.values():
            self._spawn_cells |= piece.states[0].shape.mask << piece.spawn.anchor

    def first_lines(
        self, holds: bool, noise: int = 0, seed: int = 0
    ) -> tuple[list[LineOfPlay], list[tuple[Landing, bool]], str]:
        """A line for each move that can be played now, those moves, and the pieces that follow.

        A move is a landing, and whether it begins with hold.
        """
        game, randomness = self._game, SeededRandom(seed)
        queue, spare = game.previews, ""
        if holds and game.rules.hold:
            # With hold empty, the next piece is as good as held: it or this one can go first.
            spare, queue = (game.hold, queue) if game.hold else (queue[:1], queue[1:])
        bits, garbage = game.well.bits, _garbage_rows(game)
        moves: list[tuple[Landing, bool]] = []
        lines: list[LineOfPlay] = []
        for choice in choices(game)[: 2 if holds else 1]:
            piece, hold = self._pieces[choice.position.kind], choice.hold
            kept = game.piece.kind if hold else spare
            for landing in landings(piece, bits, choice.pose):
                error = randomness.draw("noise", game.pieces << 16 | len(moves)) % (noise + 1)
                start = LineOfPlay(
                    0, error, bits, kept, game.streaks, game.pending, 0, garbage, len(moves)
                )
                lines += self.after(start, piece.kind, kept, [landing])
                moves.append((landing, hold))
        return lines, moves, queue

    def deepen(self, lines: list[LineOfPlay], kind: str) -> list[LineOfPlay]:
        """Play one more piece in every way."""
        deeper: _Lines = {}
        for line in lines:
            self.extend(line, kind, deeper)
        return list(deeper.values())

    def extend(self, line: LineOfPlay, kind: str, deeper: _Lines) -> None:
        """Add what follows from one line. Of lines that meet, the better is kept."""
        orders = [(kind, line.spare)]
        if line.spare and line.spare != kind:
            orders.append((line.spare, kind))
        for played, kept in orders:
            places = self._landings(played, line)
            for child in self.after(line, played, kept, places):
                rival = deeper.setdefault((child.bits, kept), child)
                if child.value > rival.value:
                    deeper[child.bits, kept] = child

    def guess(self, line: LineOfPlay) -> LineOfPlay:
        """Look one piece past the previews: the line's value becomes the mean over all kinds."""
        total = 0
        for kind in KINDS:
            places = self._landings(kind, line)
            children = self.after(line, kind, line.spare, places)
            total += max((child.value for child in children), default=line.value + FATAL)
        return line._replace(value=total // len(KINDS))

    def after(
        self, line: LineOfPlay, kind: str, spare: str, places: list[Landing]
    ) -> Iterator[LineOfPlay]:
        """The lines that follow from locking a piece in each of these places."""
        weights, spins = self._weights, self._spins
        waste = weights.wasted_t if spins and kind == "T" else 0
        in_hand = weights.held_t if spins and spare == "T" else 0
        rules, locked_out = self._rules, FATAL if self._rules.lock_out else waste
        rising = min(line.pending, rules.garbage.cap)
        quiet = Streaks(0, line.streaks.back_to_back)
        quiet_value = self._streak_value(quiet.back_to_back)
        for cells, spin in places:
            bits, earned, garbage = line.bits | cells, line.earned, line.garbage
            if full := grid.full_rows(bits):
                bits, rows = grid.without_rows(bits, full), full.bit_count()
                perfect = not bits and not line.raised
                won = award(rules.scoring, rows, spin, perfect, bool(garbage & full), line.streaks)
                earned += weights.attack * won.attack
                if spin == "mini" and weights.mini is not None:
                    earned += weights.mini + waste
                elif spin != "full":
                    earned += weights.burn[rows] + waste
                streaks, raised, pending = won.streaks, line.raised, line.pending
                if pending:
                    cancelled = rules.garbage.scaled(won.attack, self._tick, self._versus)
                    pending = max(0, pending - cancelled)
                garbage = garbage and grid.without_rows(garbage, full)
                value = self._streak_value(streaks.back_to_back)
            else:
                earned += waste if cells & _VISIBLE else locked_out
                streaks, raised, pending = quiet, line.raised + rising, line.pending - rising
                value = quiet_value
            blocked = bits << raised * COLUMNS & self._spawn_cells
            if blocked and not (full and rules.lifts_after_clear):
                earned += FATAL
            value += earned + in_hand + evaluate(bits, weights, raised + pending, spins)
            yield LineOfPlay(
                value, earned, bits, spare, streaks, pending, raised, garbage, line.first
            )

    def _landings(self, kind: str, line: LineOfPlay) -> list[Landing]:
        lifts = self._rules.lifts_after_clear and line.streaks.clears > 0
        return fresh_landings(self._pieces[kind], line.bits, lifts)

    def _streak_value(self, streak: int) -> int:
        weights, surge = self._weights, self._rules.scoring.attack.surge
        value = weights.back_to_back if streak else 0
        if surge:
            value += weights.streak * min(streak, surge.streak)
            value += weights.stored_surge * min(surge.rows(streak), weights.most_stored)
        return value
