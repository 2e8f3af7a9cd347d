"""Games of level 10 in which some moves are replaced by blunders, for the coach to find.

A blunder is defined by counting cells, or by chance, and never by what the coach thinks of it.
"""

import random
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tetris_client.bots.arena import arena_match
from tetris_core import Game
from tetris_core.engine.pieces import Cells
from tetris_core.engine.setup import Setup
from tetris_core.engine.well import Well
from tetris_core.player.key_scheduler import KeyScheduler
from tetris_core.player.levels import LEVELS, BuiltIn
from tetris_core.replay.recording import Recording, compress
from tetris_core.replay.records import Header, Participant, Stopped
from tetris_core.search import grid
from tetris_core.search.placements import Target, targets

Blunder = Literal["hole", "random"]
"""Any drop that covers an empty cell where level 10 covers none; or any other placement at all."""

_PPS = 2.0
_GAPS = range(8, 16)
"""Pieces from one blunder to the next, which leave time to recover."""


class PlantedGame(NamedTuple):
    file: bytes
    planted: dict[tuple[int, int], Blunder]
    """By seat and piece."""


def covered_cells(well: Well, cells: Cells = ()) -> int:
    """The empty cells with a filled one above them, once these are added and full rows go."""
    bits = well.place_and_clear(grid.bits_of(cells), 0)[0].bits
    return (grid.shadow(bits) ^ bits).bit_count()


class _Blunderer:
    def __init__(self, level: int, seed: int, kinds: Sequence[Blunder]) -> None:
        self._player = BuiltIn(LEVELS[level], seed)
        self.rest, self.close = self._player.rest, self._player.close
        self._random, self._kinds = random.Random(seed), kinds
        self._due = self._random.choice(_GAPS)
        self.planted: dict[int, Blunder] = {}

    def choose(self, game: Game, rivals: object = ()) -> Target:
        own = self._player.choose(game)
        self.planted.pop(game.pieces, None)  # It is asked again if its target got out of reach.
        if not self._kinds or game.pieces < self._due:
            return own
        kind = self._kinds[len(self.planted) % len(self._kinds)]
        others = sorted(it for it in targets(game) if it.cells != own.cells)
        if kind == "hole":
            well, before = game.well, covered_cells(game.well)
            if covered_cells(well, own.cells) > before:
                return own
            others = [
                it
                for it in others
                if not well.is_covered(it.cells) and covered_cells(well, it.cells) > before
            ]
        if not others:
            return own
        self.planted[game.pieces] = kind
        self._due = game.pieces + self._random.choice(_GAPS)
        return self._random.choice(others)


def play(
    setup: Setup, seed: int, pieces: int, kinds: Sequence[Blunder] = (), level: int = 10
) -> PlantedGame:
    """Every seat makes these kinds of blunder in turn, until one has locked so many pieces."""
    seats = range(setup.seats)
    names = tuple(Participant(f"Level {level}", bot=True) for _ in seats)
    recording = Recording(Header.of(setup, seed, names, ""))
    players = [_Blunderer(level, seed * setup.seats + seat, kinds) for seat in seats]
    arena_match.run(recording, [(player, KeyScheduler(_PPS)) for player in players], pieces)
    recording.act(0, Stopped())
    planted = {
        (seat, piece): kind
        for seat, player in enumerate(players)
        for piece, kind in player.planted.items()
        if piece < recording.match.games[seat].pieces
    }
    return PlantedGame(compress(recording.stream()), planted)
