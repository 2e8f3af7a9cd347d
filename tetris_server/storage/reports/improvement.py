"""Who is improving, and who may need help. docs/evening.md explains the measure to teachers.

It is rows cleared a minute, which dropping pieces anywhere does not raise. A player is compared
only with themselves, in the one kind of game that they have lately played most.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import median
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.engine.units import TICKS_PER_MINUTE
from tetris_server.storage.reports.player_games import Game, Kind, latest_games, most_played_first

LEAST_GAMES: Final = 8
_GAMES_READ: Final = 100
_MOST_COMPARED: Final = 30
_SURE: Final = 1.96
"""Luck alone passes this for about one player in twenty: half of them up, and half down."""
_LEAST_CHANGE: Final = 0.1
_LATEST: Final = 5
_LEAST_CLASSMATES: Final = 5
_RECENT_SEATS: Final = 3000
_MOST_RECENT_PLAYERS: Final = 100

_Like = tuple[Kind, str | None]
"""Each bot is a game of its own, or a child who moves up a level would seem to get worse."""

Verdict = Literal["improving", "no_clear_change", "slowing", "too_few_games"]
Concern = Literal["few_rows", "far_behind"]


class Compared(Struct, frozen=True):
    """Rows a minute in games of one kind. `before` and `now` are the medians of the two halves."""

    rules: str
    mode: str
    versus: bool
    bot: str | None
    games: int
    first_date: str
    last_date: str
    before: float | None
    now: float

    @property
    def like(self) -> _Like:
        return Kind(self.rules, self.mode, self.versus), self.bot


class Improvement(Struct, frozen=True):
    verdict: Verdict
    compared: Compared | None = None
    concern: Concern | None = None


def improvement_of(db: sqlite3.Connection, player: str) -> Improvement:
    played = [it for it in latest_games(db, player, _GAMES_READ) if it.was_played]
    if not played:
        return Improvement("too_few_games")
    alike = most_played_first(played, lambda it: (it.kind, it.bot if it.kind.versus else None))
    (kind, bot), games = next(iter(alike.items()))
    games = games[-_MOST_COMPARED:]
    rates, half = list(map(_rate, games)), len(games) // 2
    verdict: Verdict = "too_few_games"
    before, now = None, round(median(rates), 1)
    if len(games) >= LEAST_GAMES:
        verdict = verdict_of(rates[:half], rates[-half:])
        before, now = round(median(rates[:half]), 1), round(median(rates[-half:]), 1)
    is_stuck = len(played) >= _LATEST and median(it.lines for it in played[-_LATEST:]) <= 1
    compared = Compared(*kind, bot, len(games), games[0].date, games[-1].date, before, now)
    return Improvement(verdict, compared, "few_rows" if is_stuck else None)


def _rate(game: Game) -> float:
    return game.lines * TICKS_PER_MINUTE / game.ticks


def verdict_of(earlier: Sequence[float], later: Sequence[float]) -> Verdict:
    """By the Mann-Whitney test, in which one very good or very bad game counts as only one."""
    pairs, games = len(earlier) * len(later), len(earlier) + len(later)
    lead = sum((new > old) - (new < old) for old in earlier for new in later) / 2
    change, level = median(later) - median(earlier), max(median(earlier), 1)
    if abs(lead) < _SURE * sqrt(pairs * (games + 1) / 12) or abs(change) < _LEAST_CHANGE * level:
        return "no_clear_change"
    return "improving" if change > 0 else "slowing"


def beside_classmates(found: Sequence[Improvement]) -> Iterator[Improvement]:
    """Mark those who are at under half of the class's median, in one kind of game, and stay so."""
    compared = [it.compared for it in found if it.compared and it.compared.games >= _LATEST]
    rates = defaultdict[_Like, list[float]](list)
    for it in compared:
        rates[it.like].append(it.now)
    usual = {kind: median(its) for kind, its in rates.items() if len(its) >= _LEAST_CLASSMATES}
    far = {it for it in compared if it.now < usual.get(it.like, 0) / 2}
    for each in found:
        is_behind = each.compared in far and not each.concern and each.verdict != "improving"
        yield replace(each, concern="far_behind") if is_behind else each


def recent_players(db: sqlite3.Connection) -> list[str]:
    """The ids of the people in the latest results, for a server with no class list."""
    rows = db.execute(
        f"""
        SELECT player FROM (
            SELECT player, bot, rowid AS age FROM standings
            ORDER BY rowid DESC LIMIT {_RECENT_SEATS}
        ) WHERE NOT bot GROUP BY player ORDER BY max(age) DESC LIMIT {_MOST_RECENT_PLAYERS}
        """
    )
    return [player for (player,) in rows]
