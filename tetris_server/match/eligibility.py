"""Which matches count."""

from tetris_core.engine.modes import mode_named
from tetris_core.engine.result import Result
from tetris_core.replay.records import Header


def is_ranked(header: Header, result: Result, *, paused: bool, fair: bool) -> bool:
    """Whether a solo game can be a best, or a versus match moves ratings.

    `fair` says that the seed was secret and that every player had proved their name.
    """
    setup, mode = header.setup, mode_named(header.setup.mode)
    if any(player.bot for player in header.players):
        return False
    if setup.versus:
        return fair and setup.battle and not setup.handicaps and not result.stopped
    if paused and mode.timed:
        return False
    if mode.ranked_by == "time":
        return result.standings[0].outcome == "finished"
    return mode.ranked_by is not None
