"""A player's latest games, read from the index of players, so that a long history costs no more."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Final, NamedTuple, TypeVar

from tetris_core.engine.modes import ROOM_MODES
from tetris_server.storage.pacing import paced
from tetris_server.storage.rankings.leaderboards import BEST_SEAT

_GAMES: Final = f"""
    SELECT m.id, m.date, m.rules, m.mode, m.seats, m.ticks, m.ranked, coalesce(m.fixed_seed, ''),
           EXISTS (SELECT 1 FROM witnesses WHERE match = m.id), s.won, s.outcome, s.score, s.lines,
           s.pieces, s.played, s.height, s.attack, s.presses, s.judged, s.clean,
           iif(m.seats = 2, (SELECT name FROM standings
                             WHERE match = m.id AND seat != s.seat AND bot), NULL)
    FROM standings s CROSS JOIN matches m ON m.id = s.match
    WHERE s.player = ? AND s.abandoned = 0 AND NOT m.voided AND {BEST_SEAT}
    ORDER BY s.rowid DESC LIMIT ?
"""

_Key = TypeVar("_Key", bound=Hashable)


class Kind(NamedTuple):
    """Games of one kind can be compared with each other."""

    rules: str
    mode: str
    versus: bool


class Game(NamedTuple):
    match: str
    date: str
    rules: str
    mode: str
    seats: int
    match_ticks: int
    ranked: bool
    seed: str
    locked: bool
    won: bool
    outcome: str
    score: int
    lines: int
    pieces: int
    ticks: int
    height: int
    attack: int
    presses: int
    judged: int
    clean: int
    bot: str | None
    """The name of the other player of two, if that is a bot."""

    @property
    def kind(self) -> Kind:
        """A party mode is the same game however many join it."""
        is_party = self.mode in ROOM_MODES and ROOM_MODES[self.mode].party
        return Kind(self.rules, self.mode, self.seats > 1 and not is_party)

    @property
    def was_played(self) -> bool:
        """Whether the player took part, and stayed until the game had its own end."""
        return bool(self.presses and self.ticks) and self.outcome not in ("left", "stopped")


def latest_games(db: sqlite3.Connection, player: str, most: int) -> list[Game]:
    """Oldest first. Voided results and abandoned solo games are left out."""
    return [Game(*row) for row in paced(db.execute(_GAMES, (player, most)))][::-1]


def most_played_first(games: Iterable[Game], key: Callable[[Game], _Key]) -> dict[_Key, list[Game]]:
    groups = defaultdict[_Key, list[Game]](list)
    for game in paced(games):
        groups[key(game)].append(game)
    return dict(sorted(groups.items(), key=lambda it: (len(it[1]), it[1][-1].date), reverse=True))
