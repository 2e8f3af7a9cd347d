"""A replay in words, the same in the terminal, the browser and the viewer.

Whatever comes from a file is made printable here, and none of it is trusted to make sense.
"""

from collections.abc import Sequence
from typing import Final

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.result import Result
from tetris_core.engine.setup import Setup
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import printable
from tetris_core.replay.records import Header
from tetris_core.words.rooms import verdict

_LONGEST_NAME: Final = 2 * MAX_NAME_LENGTH


def names_of(header: Header) -> list[str]:
    return [printable(player.name[:_LONGEST_NAME]) for player in header.players]


def mode_text(setup: Setup) -> str:
    """Such as "Modern sprint 40", "Classic teams" or "Custom league versus"."""
    mode = setup.game_mode.title
    if setup.mode == "endless":
        mode = "teams" if setup.teams else "versus" if setup.versus else "solo"
    return f"{'custom ' * bool(setup.options)}{setup.rules} {mode}".capitalize()


def players_text(names: Sequence[str]) -> str:
    if len(names) <= 2:
        return " vs ".join(names)
    if len(names) == 3:
        return ", ".join(names)
    return f"{names[0]}, {names[1]} and {len(names) - 2} more"


def result_text(header: Header, result: Result | None, names: Sequence[str] = ()) -> str:
    """`names` stand in for the players' own."""
    if result is None or len(result.standings) != header.setup.seats:
        return "Incomplete"
    if not header.setup.versus:
        (standing,) = result.standings
        mode = header.setup.game_mode
        if mode.ranked_by not in ("time", "survival"):
            return f"{standing.score:,} points"
        timed = mode.can_rank(standing.outcome)
        return clock_text(result.ticks, exact=True) if timed else "Not finished"
    return verdict(header.setup, result, names or names_of(header))
