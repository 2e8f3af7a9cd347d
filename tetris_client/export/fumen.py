"""A replay's pieces written as a fumen, and a game that starts from one."""

import secrets
from collections.abc import Callable, Iterator
from typing import BinaryIO

from tetris_client.export.clip import Clip, Progress
from tetris_core.engine.game import Game
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.engine.state import Lock
from tetris_core.practice.fumen import TOO_HIGH, FumenError, fumen_of_turns, is_too_high, read_fumen
from tetris_core.replay.history import EventCollector, Spawn
from tetris_core.translation import phrase, say


def game_from_fumen(text: str, rules: str, warn: Callable[[str], None] = lambda why: None) -> Game:
    """A game with no gravity on a fumen's board. Random pieces follow the fumen's own."""
    game = Game(rules, secrets.randbits(8 * SEED_BYTES), mode="zen")
    arrangement, left_out = read_fumen(text)
    game.rearrange(arrangement)
    if game.over:
        raise FumenError(
            phrase("fumen_too_full", "That fumen's board is too full for a piece to appear.")
        )
    if left_out:
        warn(say(left_out))
    return game


def write_fumen(clip: Clip, file: BinaryIO, progress: Progress) -> str | None:
    """A page for each piece that one seat locked, with its hold and previews as a quiz.

    Returns a sentence if anything did not fit.
    """
    collector = EventCollector(clip.replay)
    collector.run_to(clip.last)
    history = collector.histories[clip.seat or 0]
    placements = [placement for placement in history.placements if placement.tick >= clip.first]

    def turns() -> Iterator[tuple[Spawn, Lock | None]]:
        for placement in placements:
            progress(placement.tick)
            yield placement.spawn, placement.lock
        if not placements:
            yield history.spawn, None

    file.write(fumen_of_turns(turns()).encode() + b"\n")
    cuts = [is_too_high(it.spawn.well, it.lock) for it in placements]
    return say(TOO_HIGH) if any(cuts or [is_too_high(history.spawn.well)]) else None
