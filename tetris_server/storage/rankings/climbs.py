"""How high players have climbed before, under the same rules and for the same time."""

import sqlite3
from collections.abc import Iterable
from typing import Final

from tetris_core.protocol.events import RECENT_CLIMBS

_HEIGHTS: Final = """
    SELECT max(height) FROM standings CROSS JOIN matches ON id = match
    WHERE player = ? AND abandoned = 0 AND mode = 'climb' AND rules = ? AND ticks = ?
          AND presses > 0 AND NOT voided
    GROUP BY matches.rowid ORDER BY matches.rowid
"""


def climbs_of(
    db: sqlite3.Connection, rules: str, ticks: int, players: Iterable[str]
) -> dict[str, tuple[int, tuple[int, ...]]]:
    """By id, for those who have climbed: the best height, and the latest ones, oldest first."""
    found = {}
    for player in players:
        if heights := [height for (height,) in db.execute(_HEIGHTS, (player, rules, ticks))]:
            found[player] = max(heights), tuple(heights[-RECENT_CLIMBS:])
    return found
