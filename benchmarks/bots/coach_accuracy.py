"""Whether the coach finds planted blunders and leaves level 10's own moves alone, and how fast.

    python -m benchmarks.bots.coach_accuracy [--seed N] [--games N] [--pieces N]

The labels are planted by `planted_games`, and are not a person's. The coach was tuned on seeds
under 100. The exit status is 1 if it misses a target, or if a control meets both of the first two.
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.support.planted_games import PlantedGame, covered_cells, play
from tetris_core.engine.setup import Setup
from tetris_core.replay import Replay
from tetris_core.review.decisions import Decision, decisions
from tetris_core.review.mistakes import review

FOUND_TARGET = 0.9
OWN_TARGET = 0.05
SECONDS_TARGET = 10
TIMED_PIECES = 300

SETUPS = {
    "modern duel": Setup.newest("modern", seats=2),
    "league duel": Setup.newest("league", seats=2),
    "modern solo": Setup.newest("modern"),
    "classic solo": Setup.newest("classic"),
    "modern sprint": Setup.newest("modern", "sprint100"),
    "modern dig": Setup.newest("modern", "dig100"),
}

Marks = set[tuple[int, int]]
"""Seats and pieces."""


class Review(NamedTuple):
    marks: Marks
    judged: list[Decision]
    seconds: float


def reviewed(game: PlantedGame) -> Review:
    replay = Replay.from_bytes(game.file)
    seats, began = range(replay.header.setup.seats), time.process_time()
    marks = {(it.seat, it.piece) for it in review(replay, seats) if it}
    seconds = time.process_time() - began
    return Review(marks, list(decisions(replay, seats)), seconds)


def by_chance(found: Review) -> Marks:
    """As many marks as the coach made, anywhere."""
    chosen = random.Random(0).sample(found.judged, len(found.marks))
    return {(it.seat, it.game.pieces) for it in chosen}


def by_counting(found: Review) -> Marks:
    """Every placement that covers a cell, with no search. It is how the holes were planted."""
    return {
        (it.seat, it.game.pieces)
        for it in found.judged
        if covered_cells(it.game.well, it.played.cells) > covered_cells(it.game.well)
    }


JUDGES: dict[str, Callable[[Review], Marks]] = {
    "coach": lambda found: found.marks,
    "control: by chance": by_chance,
    "control: any covered cell": by_counting,
}


class Tally:
    """Moves and marks by label: a kind of blunder; "after" for level 10's own moves in those games;
    and "clean" for its moves in games with nothing planted."""

    def __init__(self) -> None:
        self.moves, self.marked = Counter[str](), Counter[str]()

    def add(self, game: PlantedGame, found: Review, marks: Marks, own: str) -> None:
        for decision in found.judged:
            move = decision.seat, decision.game.pieces
            label = game.planted.get(move, own)
            self.moves[label] += 1
            self.marked[label] += move in marks

    def share(self, label: str) -> float:
        return self.marked[label] / max(1, self.moves[label])

    @property
    def met(self) -> bool:
        own = max(self.share("clean"), self.share("after"))
        return self.share("hole") >= FOUND_TARGET and own <= OWN_TARGET

    def print(self, title: str) -> None:
        cells = [
            f"{self.marked[label]}/{self.moves[label]} {self.share(label):6.1%}"
            for label in ("hole", "random", "clean", "after")
        ]
        print(f"{title:26}", *(f"{cell:>16}" for cell in cells), flush=True)


def slowest_seconds(seed: int) -> float:
    """Level 1 errs so often that few of its moves are passed without a search."""
    slowest = 0.0
    for rules in ("modern", "league", "classic"):
        found: list[Review] = []
        while sum(len(it.judged) for it in found) < TIMED_PIECES:
            game = play(Setup.newest(rules), seed + len(found), TIMED_PIECES, ["random"], level=1)
            found.append(reviewed(game))
        each = sum(it.seconds for it in found) / sum(len(it.judged) for it in found)
        print(f"{rules}, level 1: {each * TIMED_PIECES:.1f} s of CPU for {TIMED_PIECES} pieces")
        slowest = max(slowest, each * TIMED_PIECES)
    return slowest


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the coach against planted blunders.")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--games", type=int, default=3, help="with blunders, for each setup")
    parser.add_argument("--pieces", type=int, default=200, help="a game, over all seats")
    arguments = parser.parse_args()

    totals = {name: Tally() for name in JUDGES}
    headings = ("planted holes", "planted random", "own, clean game", "own, in between")
    print(f"{'marked':26}", *(f"{heading:>16}" for heading in headings))
    seed = arguments.seed
    for title, setup in SETUPS.items():
        tally = Tally()
        for own in ["clean", *["after"] * arguments.games]:
            seed += 1
            kinds = () if own == "clean" else ("hole", "hole", "hole", "random")
            game = play(setup, seed, arguments.pieces // setup.seats, kinds)
            found = reviewed(game)
            tally.add(game, found, found.marks, own)
            for name, judge in JUDGES.items():
                totals[name].add(game, found, judge(found), own)
        tally.print(title)
    for name, total in totals.items():
        total.print(name)
    coach, *controls = totals.values()
    quick = slowest_seconds(arguments.seed) < SECONDS_TARGET
    return 0 if coach.met and quick and not any(control.met for control in controls) else 1


if __name__ == "__main__":
    sys.exit(main())
