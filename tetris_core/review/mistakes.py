"""Reviewing a replay, a piece at a time."""

from collections.abc import Collection, Generator
from typing import Final, Literal

from msgspec import Struct, to_builtins

from tetris_core.engine.units import MAX_TICKS
from tetris_core.engine.view import BoardView
from tetris_core.replay.reader import Replay
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.review.decisions import Decision, decisions
from tetris_core.review.judge import POINT, judge
from tetris_core.review.reasons import reason
from tetris_core.search.placements import Placement, route
from tetris_core.translation import Phrase

_BLUNDER: Final = 9.0
_SUBTLE_MISTAKE: Final = 4.5
"""The least loss that is marked with no plain fault to show. Less may be a matter of style."""

Grade = Literal["mistake", "blunder"]


class Mistake(Struct, frozen=True):
    seat: int
    view: BoardView
    """The board as the piece appeared. The keys of both placements start from there."""
    locked_at: int
    loss: float
    """A loss of 1 is about a row of attack."""
    reason: Phrase
    played: Placement
    better: Placement

    @property
    def piece(self) -> int:
        """How many pieces had locked before this one."""
        return self.view.status.pieces

    @property
    def tick(self) -> int:
        """When the piece appeared."""
        return self.view.status.tick

    @property
    def grade(self) -> Grade:
        return "blunder" if self.loss >= _BLUNDER else "mistake"

    def report(self) -> dict[str, object]:
        """As programs are given it, by `tetris-replay --review --json` and by a server."""
        return {
            "seat": self.seat,
            "piece": self.piece,
            "loss": self.loss,
            "played": self.played.cells,
            "better": self.better.cells,
            "keys": self.better.keys,
            "reason": self.reason.text,
            "grade": self.grade,
            "tick": self.tick,
            "phrase": to_builtins(self.reason),
        }


def review(
    replay: Replay, seats: Collection[int], first: int = 0, last: int = MAX_TICKS
) -> Generator[Mistake | None, None, None]:
    """An answer for each piece that appears and locks between two ticks: None if it was sound."""
    for decision in decisions(replay, seats):
        if decision.locked_at > last:
            return
        if decision.game.tick >= first:
            yield mistake_in(decision)


def pieces_between(seek_index: SeekIndex, first: int, last: int) -> list[int]:
    """By seat, how many answers `review` gives."""
    seek_index.complete()
    return [
        sum(first <= piece.spawn.tick and piece.tick <= last for piece in history.placements)
        for history in seek_index.histories
    ]


def mistake_in(decision: Decision) -> Mistake | None:
    game = decision.game
    judgement = judge(game, decision.played)
    if judgement is None:
        return None
    if decision.late_garbage:
        # The player may have answered that garbage, or had no time to. Either is forgiven.
        warned = game.copy()
        warned.receive_batch(decision.late_garbage, 0)
        if judge(warned, decision.played) is None:
            return None
    played, better = route(game, decision.played), route(game, judgement.better)
    assert played and better
    loss, why = round(judgement.loss / POINT, 1), reason(game, played, better, judgement)
    if not why.plain and loss < _SUBTLE_MISTAKE:
        return None
    return Mistake(
        decision.seat, decision.view, decision.locked_at, loss, why.phrase, played, better
    )
