"""A Tetris Bot Protocol engine, such as Cold Clear 2 or MisaMino.

The engine keeps a game of its own. While that matches ours it is told only of moves and new
pieces, so that it can keep what it has worked out. After anything else, such as garbage, it is
stopped and started afresh.

An engine thinks for as long as it has a game. So that it gets just the time that was asked for, it
is suspended between its turns, and hears of its last move only as the next turn begins.
"""

import time
from collections.abc import Sequence
from typing import Final, NamedTuple

from tetris_client.bots.runners import tbp_messages
from tetris_client.bots.runners.bot import Conditions, Forfeit, quoted
from tetris_client.bots.runners.process import BotProcess, Deadline
from tetris_client.bots.runners.tbp_messages import Answer, Move
from tetris_core.engine.game import Game
from tetris_core.engine.rules import RuleSet, rule_set
from tetris_core.engine.scoring import Streaks, award
from tetris_core.search import grid
from tetris_core.search.geometry import geometry
from tetris_core.search.placements import Target, targets
from tetris_core.search.reach import fresh_landings

_SECOND_CHANCES: Final = (0.05, 0.2, 0.8)
"""Seconds to think, after each answer that holds no move. Cold Clear 2 gives one if rushed."""


def can_play(rules: RuleSet) -> bool:
    """TBP names no randomizer but the bag."""
    return rules.randomizer == "bag"


class _EngineState(NamedTuple):
    """The game as the engine has it."""

    pieces: int
    bits: int
    hold: str | None
    streaks: Streaks
    queue: str


def _engine_state(game: Game) -> _EngineState:
    queue = game.piece.kind + game.previews
    return _EngineState(game.pieces, game.well.bits, game.hold, game.streaks, queue)


class TbpBot:
    def __init__(self, child: BotProcess, conditions: Conditions) -> None:
        """Waits for the engine to accept the rules."""
        self._child = child
        self._conditions = conditions
        self._started = False
        self._known: _EngineState | None = None
        self._untold: Move | None = None
        deadline = Deadline(conditions.start_timeout)
        self._await("info", deadline)
        child.send({"type": "rules", "randomizer": "seven_bag"})
        self._await("ready", deadline)

    def choose(self, game: Game, rivals: Sequence[Game] = ()) -> Target:
        if not can_play(game.rules):
            raise Forfeit(f"cannot play the {game.rules.name} rules, which TBP has no words for")
        self._wake()
        moves = self._suggestions(game)
        self._known = None
        if self._child.can_suspend:
            self._child.suspend()
        else:
            self.rest()
        reachable = targets(game)
        for move in moves:
            if target := _hit(move, game, reachable):
                if self._started and move is moves[0] and tbp_messages.can_hold(game):
                    self._play(move, target, game)
                return target
        for move in moves:
            if _was_possible(move, game):
                return _nearest(move, reachable)
        raise Forfeit(f"named an impossible move: {quoted(str(moves[0].location))}")

    def rest(self) -> None:
        """Left thinking, Cold Clear 2 would fill the machine's memory."""
        self._wake()
        if self._started:
            self._child.send({"type": "stop"})
        self._started, self._known = False, None

    def close(self) -> None:
        self._wake()
        self._child.send({"type": "quit"})
        self._child.close()

    def _wake(self) -> None:
        self._child.resume()
        move, self._untold = self._untold, None
        if move:
            self._child.send({"type": "play", "move": move})

    def _suggestions(self, game: Game) -> tuple[Move, ...]:
        if not self._catch_up(game):
            self._restart(game)
        moves = self._suggest(self._conditions.think)
        # MisaMino plays its move on being asked, so nobody is asked twice without a restart.
        for seconds in _SECOND_CHANCES:
            if not moves:
                self._restart(game)
                moves = self._suggest(seconds)
        if not moves:
            raise Forfeit("gave up: it suggests no move")
        return moves

    def _catch_up(self, game: Game) -> bool:
        """Tell the engine of new pieces, if they are all that it lacks."""
        known, truth = self._known, _engine_state(game)
        if known is None or known != truth._replace(queue=truth.queue[: len(known.queue)]):
            return False
        for kind in truth.queue[len(known.queue) :]:
            self._child.send({"type": "new_piece", "piece": kind})
        return True

    def _restart(self, game: Game) -> None:
        self.rest()
        self._child.send(tbp_messages.start(game))
        self._started = True

    def _suggest(self, think: float) -> tuple[Move, ...]:
        time.sleep(think)
        self._child.send({"type": "suggest"})
        return self._await("suggestion", Deadline(self._conditions.timeout)).moves

    def _play(self, move: Move, target: Target, game: Game) -> None:
        """Note the game that the engine will have once it is told of its move."""
        self._untold = move
        bits = game.well.bits | grid.bits_of(target.cells)
        full = grid.full_rows(bits)
        spin = move.spin if move.location.type == "T" else "none"
        self._known = _EngineState(
            game.pieces + 1,
            grid.without_rows(bits, full),
            game.piece.kind if target.hold else game.hold,
            award(game.rules.scoring, full.bit_count(), spin, False, False, game.streaks).streaks,
            game.previews[1:] if target.hold and not game.hold else game.previews,
        )

    def _await(self, kind: str, deadline: Deadline) -> Answer:
        while (answer := self._child.receive(tbp_messages.decode, deadline)).type != kind:
            if answer.type == "error":
                raise Forfeit(f"reported an error: {quoted(str(answer.reason))}")
        return answer


def _hit(move: Move, game: Game, reachable: list[Target]) -> Target | None:
    """Moves are matched by their cells. The spin is only a wish, since some engines mislabel it."""
    cells, hold = move.location.cells(), move.location.type != game.piece.kind
    hits = [target for target in reachable if (target.cells, target.hold) == (cells, hold)]
    return min(hits, key=lambda hit: (hit.spin != move.spin, hit.spin == "none"), default=None)


def _was_possible(move: Move, game: Game) -> bool:
    """Whether the piece could have got there from where it appeared, as the engine assumes.

    An engine is not told of the kicks, nor that half turns are off, so it may assume `modern`'s.
    """
    pieces = [geometry(rules, game.piece.kind) for rules in (game.rules, rule_set("modern"))]
    places = [place for piece in pieces for place in fresh_landings(piece, game.well.bits, True)]
    return move.location.cells() in (grid.cells_of(cells) for cells, _ in places)


def _nearest(move: Move, reachable: list[Target]) -> Target:
    """Gravity or the rules forbid the move, and asking again would only bring the same one."""
    wanted = move.location.cells()

    def distance(target: Target) -> int:
        pairs = zip(target.cells, wanted, strict=True)
        return sum(abs(got[0] - wish[0]) + abs(got[1] - wish[1]) for got, wish in pairs)

    return min((target for target in reachable if not target.hold), key=distance)
