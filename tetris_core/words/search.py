"""The wording of Find a match."""

from typing import Final

from tetris_core.translation import LazyText

FIND_MATCH: Final = LazyText("Find a match")
FIND_ANOTHER: Final = LazyText("Find another match")
# Translators: How many players are looking for a match.
COUNT_LOOKING: Final = LazyText("{count} looking")
LOOKING: Final = LazyText("Looking for a match…")
NOBODY_ELSE_LOOKING: Final = LazyText("Nobody else yet")
# Translators: How many other players are looking for a match.
MORE_LOOKING: Final = LazyText("{count} more looking")
STOP_LOOKING: Final = LazyText("Stop looking")
YOUR_RIVAL: Final = LazyText("You play {name}")


def describe_others(count: int) -> str:
    return MORE_LOOKING(count=count) if count else NOBODY_ELSE_LOOKING()
