"""Matches that play the same way every time, with clears, garbage and every kind of record.

Run as a module, this prints the last digest of one match under each rule set.
"""

from functools import cache
from itertools import pairwise

from tests.core.positions import ALL_RULES, leftmost, play
from tetris_core.engine.setup import Setup
from tetris_core.replay.recording import Recording
from tetris_core.replay.records import (
    Discarded,
    Forfeited,
    Header,
    Keystroke,
    Participant,
    Paused,
    Resumed,
    Speed,
)

SEED = 0x000102030405060708090A0B0C0D0E0F
DATE = "2025-01-02T03:04:05Z"


def new_recording(rules="classic", seats=1, mode="endless", options=None):
    players = tuple(Participant(name) for name in ("Ada", "Bo", "Cy")[:seats])
    setup = Setup.newest(rules, mode, seats=seats, options=options)
    return Recording(Header.of(setup, SEED, players, DATE))


def tidy_keys(game):
    """The keys that drop the piece where it leaves the stack lowest and least riddled."""
    options = []
    for turns in ("", "cw", "ccw", "cw cw"):
        keys = f"down down {turns} left_wall"
        moved = play(game.copy(), keys)
        while True:
            options.append((_untidiness(play(moved.copy(), "drop")), f"{keys} drop"))
            if leftmost(moved) == 9 or not moved.press("right"):
                break
            keys += " right"
    return min(options)[1].split()


def _untidiness(game):
    columns = ["".join(column).lstrip(".") for column in zip(*game.rows(), strict=True)]
    heights = [len(column) for column in columns]
    holes = sum(column.count(".") for column in columns)
    steps = sum(abs(a - b) for a, b in pairwise(heights))
    wasted = game.last_lock.rows == 1 and max(heights) < 6  # A single row attacks nobody.
    return game.over, 3 * sum(heights) + 8 * holes + steps + 40 * wasted


@cache
def versus(rules):
    """A finished recording of some 1,300 ticks. Callers must leave it as it is."""
    recording = new_recording(rules, seats=2)
    recording.act(0, Speed(3))
    recording.act(1, Paused())
    recording.act(1, Resumed())
    recording.act(1, Discarded("drop"))
    for turn in range(60):
        seat = int(turn % 3 == 0)
        if turn % 7 == 0:
            recording.act(seat, Keystroke("hold"))
            recording.act(1 - seat, Keystroke("flip"))
        for key in tidy_keys(recording.match.games[seat]):
            recording.act(seat, Keystroke(key, repeat=key == "right"))
        recording.advance_to(recording.match.tick + 20 + turn % 5)
    recording.act(1, Forfeited("left"))
    recording.advance_to(recording.match.tick + 1)
    return recording


def last_digest(rules):
    return versus(rules).stream()[-8:].hex()


if __name__ == "__main__":
    print(*(last_digest(rules) for rules in ALL_RULES))
