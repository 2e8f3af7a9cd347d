"""The wording of the season's table. Its rule comes from the server."""

from typing import Final

from tetris_core.translation import LazyText

SEASON_NUMBER: Final = LazyText("Season {number}")
SEASON_SINCE: Final = LazyText("Season {number}, since {date}")
# Translators: {place} is such as "2nd".
PLACE_AMONG: Final = LazyText("{place} of {players}")
ANOTHER_ROOM_COUNTS: Final = LazyText("another room counts instead")
UNNAMED_ROOM: Final = LazyText("A room")
NO_POINTS_YET: Final = LazyText("Nobody has points yet.")
NO_OWN_POINTS: Final = LazyText("You have no points yet. Play with others to get some!")
YOUR_POINTS: Final = LazyText("Your points")
# Translators: {names} are one or more tournaments that have not finished.
POINTS_TO_COME: Final = LazyText("Points are still to come from {names}.")
