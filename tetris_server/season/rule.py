"""What a final place is worth. An event is a tournament, or an evening in one room."""

from typing import Final

from tetris_core.translation import phrase

RULE: Final = phrase(
    "season_rule",
    "A tournament gives 30, 20, 15, 12, 10, 8, 6 and 4 points to its top eight, and 3 to all others"
    " who played. A room's winner gets a point per player, up to 10, and each next place one less,"
    " down to 1; only your best room each evening counts, a room of two once a season, and bots"
    " never.",
)

# untranslated: it is stored with results
FOUND_DUELS: Final = "Find a match (ranked duels)"
"""The room's name that a duel is stored under. No real name is this long, and it is no event."""

BREAK_SECONDS: Final = 4 * 3600
"""An evening ends with a break this long, and so needs no time zone and may pass midnight."""
LONGEST_EVENING_SECONDS: Final = 18 * 3600
"""A room that never rests still has an evening each day."""

_TOURNAMENT: Final = (30, 20, 15, 12, 10, 8, 6, 4, 3)
_MOST_IN_A_ROOM: Final = 10


def tournament_points(place: int) -> int:
    return _TOURNAMENT[min(place, len(_TOURNAMENT)) - 1]


def room_points(place: int, players: int) -> int:
    return max(1, min(players, _MOST_IN_A_ROOM) + 1 - place)


def is_same_evening(began: float, last: float, time: float) -> bool:
    """Whether something at `time` belongs to the evening that has run from `began` to `last`."""
    return began - BREAK_SECONDS < time < min(last + BREAK_SECONDS, began + LONGEST_EVENING_SECONDS)
