"""The wording of a match: its call-outs, its menu, its pauses and its results."""

from typing import Final

from tetris_core.translation import LazyText

CLEARS: Final = (LazyText("SINGLE"), LazyText("DOUBLE"), LazyText("TRIPLE"), LazyText("QUAD"))
SPIN: Final = LazyText("{piece}-SPIN")
MINI_SPIN: Final = LazyText("T-SPIN MINI")
BACK_TO_BACK: Final = LazyText("back-to-back")
SURGE: Final = LazyText("SURGE +{rows}")
COMBO: Final = LazyText("combo ×{count}")
ALL_CLEAR: Final = LazyText("ALL CLEAR")
RESUME_MATCH: Final = LazyText("Resume the match")
PAUSE_MATCH: Final = LazyText("Pause the match")
ROOM_AND_CHAT: Final = LazyText("Room and chat")
GIVE_UP: Final = LazyText("Give up and leave")
MATCH_GOES_ON: Final = LazyText("The match goes on")
ONLY_HOST_PAUSES: Final = LazyText("Only the host can pause.")
PAUSES_ARE_OFF: Final = LazyText("Pauses are off in this room.")
# Translators: This and "by the host, {name}" stand under the heading "Paused".
PAUSED_BY_ORGANISER: Final = LazyText("by the organiser")
PAUSED_BY_HOST: Final = LazyText("by the host, {name}")
# Translators: How long a pause can still last.
SECONDS_LEFT: Final = LazyText("{seconds} s left")
# Translators: {place} is an ordinal, such as "2nd".
YOU_CAME: Final = LazyText("You came {place}")
AND_MORE: Final = LazyText("and {count} more")
SERVER_BEST_WAS: Final = LazyText("The server's best was {best}, by {name}.")
SERVER_BEST_IS: Final = LazyText("The server's best is {best}, by {name}.")
