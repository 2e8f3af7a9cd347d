"""How long this server's recent duels have lasted."""

from sqlite3 import Connection
from typing import Final

from tetris_core.engine.units import TICKS_PER_SECOND

_MATCHES_SEARCHED: Final = 5000
"""No index leads to duels, so only the latest matches are looked through."""


def duel_lengths(db: Connection, rules: str, mode: str, bots: bool, most: int) -> list[float]:
    """Seconds, of those that were played out. `bots` says whether those between two bots count."""
    rows = db.execute(
        """
        SELECT ticks FROM matches AS m
        WHERE rowid > (SELECT max(rowid) FROM matches) - ?
            AND rules = ? AND mode = ? AND seats = 2 AND ticks > 0 AND NOT voided
            AND (
                SELECT NOT max(outcome IN ('left', 'stopped')) AND (? OR NOT min(bot))
                FROM standings WHERE match = m.id
            )
        ORDER BY rowid DESC LIMIT ?
        """,
        (_MATCHES_SEARCHED, rules, mode, bots, most),
    )
    return [ticks / TICKS_PER_SECOND for (ticks,) in rows]
