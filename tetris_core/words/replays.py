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
from tetris_core.translation import LazyText, tr, tr_plural
from tetris_core.words.games import game_title, rules_title
from tetris_core.words.grammar import listed
from tetris_core.words.party import METRES
from tetris_core.words.rooms import verdict

VERSUS: Final = LazyText("{first} vs {second}")

_LONGEST_NAME: Final = 2 * MAX_NAME_LENGTH
CUSTOM_RULES_TITLES: Final = {
    "classic": LazyText("Custom classic"),
    "bricks": LazyText("Custom bricks"),
    "centered": LazyText("Custom centered"),
    "modern": LazyText("Custom modern"),
    "league": LazyText("Custom league"),
}
"""The title of each rule set when options have changed it."""


def names_of(header: Header) -> list[str]:
    return [printable(player.name[:_LONGEST_NAME]) for player in header.players]


def mode_text(setup: Setup) -> str:
    """Such as "Modern sprint 40", "Classic teams" or "Custom league versus"."""
    rules = CUSTOM_RULES_TITLES[setup.rules]() if setup.options else rules_title(setup.rules)
    if setup.mode != "endless":
        return game_title(rules, setup.mode)
    if setup.teams:
        return tr("{rules} teams", rules=rules)
    return tr("{rules} versus", rules=rules) if setup.versus else tr("{rules} solo", rules=rules)


def players_text(names: Sequence[str]) -> str:
    if len(names) == 2:
        return VERSUS(first=names[0], second=names[1])
    if len(names) <= 3:
        return listed(names, "unit-short")
    return tr(
        "{first}, {second} and {more} more", first=names[0], second=names[1], more=len(names) - 2
    )


def solo_score(setup: Setup, result: Result | None) -> int | None:
    """None unless one player played, and the mode is not judged by time."""
    timed = setup.game_mode.ranked_by in ("time", "survival")
    if setup.versus or timed or result is None or len(result.standings) != 1:
        return None
    return result.standings[0].score


def result_text(header: Header, result: Result | None, names: Sequence[str] = ()) -> str:
    """`names` stand in for the players' own."""
    setup = header.setup
    if result is None or len(result.standings) != setup.seats:
        return tr("Incomplete")
    if setup.party and not setup.party.boss and setup.seats == 1:
        return METRES(height=result.standings[0].height)
    if setup.versus:
        return verdict(setup, result, names or names_of(header))
    if (score := solo_score(setup, result)) is not None:
        return tr_plural("{count} point", "{count} points", score)
    if setup.game_mode.can_rank(result.standings[0].outcome):
        return clock_text(result.ticks, exact=True)
    return tr("Not finished")
