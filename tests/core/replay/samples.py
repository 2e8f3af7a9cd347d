"""Replays of each kind of match, and every state that they went through when they were played."""

import random
from functools import cache
from typing import NamedTuple

from tests.core.scripted_matches import DATE, SEED, tidy_keys
from tetris_core.engine.setup import NO_HANDICAP, Handicap, Setup
from tetris_core.engine.view import BoardView
from tetris_core.replay import Replay
from tetris_core.replay.recording import Recording, compress
from tetris_core.replay.records import Header, Keystroke, Participant, Stopped

SETUPS = {
    "solo": Setup.newest("classic", speed=6),
    "dig": Setup.newest("modern", "dig"),
    "duel": Setup.newest("modern", seats=2),
    "teams": Setup.newest(
        "bricks",
        seats=4,
        teams=(0, 1, 0, 1),
        handicaps=(Handicap(sent=300, received=150, speed=4), *[NO_HANDICAP] * 3),
    ),
    "race": Setup.newest("modern", "race", seats=3),
    "survival": Setup.newest("classic", "survival"),
    "custom": Setup.newest(
        "league",
        seats=2,
        options={"hold": False, "garbage_percent": 300, "garbage_delay": 45, "messiness": 60},
    ),
}
NAMES = ("Ada", "Bo", "Cy", "Dee")
TICKS = 900


class Sample(NamedTuple):
    file: bytes
    views: list[list[BoardView]]
    """By tick and seat, taken from the live match."""

    @property
    def replay(self):
        return Replay.from_bytes(self.file)


def new_recording(setup, names=NAMES):
    players = tuple(Participant(name) for name in names[: setup.seats])
    return Recording(Header.of(setup, SEED, players, DATE))


def file_of(recording):
    return compress(recording.stream())


def scripted(script, setup=SETUPS["duel"], names=NAMES):
    """The file of a stopped match. A script is words: keys, `SEAT:key`, and ticks to wait."""
    recording = new_recording(setup, names)
    for word in script.split():
        if word.isdigit():
            recording.advance_to(recording.match.tick + int(word))
        else:
            seat, _, key = word.rpartition(":")
            recording.act(int(seat or 0), Keystroke(key))
    recording.act(0, Stopped())
    return file_of(recording)


@cache
def sample(kind):
    """Seats play unevenly, leave some pieces to gravity, and the last of four throws the game."""
    recording, rng = new_recording(SETUPS[kind]), random.Random(kind)
    match, views = recording.match, []
    plans = [(-1, [])] * len(match.seats)
    while match.tick < TICKS and not match.over:
        for seat, game in enumerate(match.games):
            if game.active and plans[seat][0] != game.pieces:
                keys = ["drop"] if seat == 3 else tidy_keys(game)
                if game.pieces % 13 == 5:
                    keys[-1] = "floor"
                plans[seat] = game.pieces, keys
            keys = plans[seat][1]
            while keys and rng.random() < (0.05 if seat == 3 else 0.3):
                recording.act(seat, Keystroke(keys.pop(0)))
        views.append([BoardView.of(seat) for seat in match.seats])
        recording.advance_to(match.tick + 1)
    recording.act(0, Stopped())
    views.append([BoardView.of(seat) for seat in match.seats])
    return Sample(file_of(recording), views)
