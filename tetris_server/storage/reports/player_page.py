"""The part of a player's page that comes from their results."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil
from typing import Final, TypeVar

from msgspec.structs import replace

from tetris_core.engine.modes import MODES, mode_named
from tetris_core.engine.stats import Counts, Rates
from tetris_core.engine.units import TICKS_PER_MINUTE
from tetris_core.protocol.limits import PAGE
from tetris_core.protocol.player_page import MOST_POINTS, Figures, PlayerPage, Point, Rivalry, Trend
from tetris_server.match.archive import PageQuery
from tetris_server.storage.pacing import paced
from tetris_server.storage.players import name_now
from tetris_server.storage.rankings.best_games import seed_text
from tetris_server.storage.rankings.leaderboards import as_seen_by, best_entries, history_of
from tetris_server.storage.reports.player_games import Game, Kind, latest_games, most_played_first

OWN_GAMES: Final = 1000
"""The player and the organiser see this far back. Others see only as far as a history goes."""
_MOST_KINDS: Final = 6
_MOST_RIVALS: Final = 10
_RECENT_GAMES: Final = 10
_LEAST_PIECES: Final = 10
"""A shorter game says little about speed."""

_RIVALS: Final = f"""
    SELECT {name_now("duels")}, bot, won, lost FROM (
        SELECT other.player, other.name, other.bot, max(other.rowid) AS latest,
               sum(own.won) AS won, sum(other.won) AS lost
        FROM json_each(:duels) CROSS JOIN standings own ON own.match = value
        CROSS JOIN standings other ON other.match = value
        WHERE +own.player = :player AND +other.player != :player AND own.won != other.won
              AND other.player NOT IN hidden
        GROUP BY other.bot, iif(other.bot, other.name, other.player)
        ORDER BY other.bot, count(*) DESC, latest DESC LIMIT {_MOST_RIVALS}
    ) duels
"""
_RATINGS: Final = """
    SELECT rules, mu - 3 * sigma, games, wins, provisional FROM ratings
    WHERE player = ? ORDER BY games DESC, rules
"""
_RATINGS_BEFORE: Final = """
    SELECT match, mu - 3 * sigma FROM json_each(?) CROSS JOIN rated_seats ON match = value
    WHERE player = ?
"""

_T = TypeVar("_T")


def read_page(db: sqlite3.Connection, query: PageQuery) -> PlayerPage:
    """The page has no name yet. It is empty if the asker can see no game."""
    player, most = query.player, OWN_GAMES if query.in_full else PAGE
    is_hidden = db.execute("SELECT 1 FROM hidden WHERE player = ?", (player,)).fetchone()
    if is_hidden and not query.in_full:
        return PlayerPage("", "")
    history = history_of(db, player)
    games = latest_games(db, player, most + 1)
    games, has_older = games[-most:], len(games) > most
    # The pieces and keys of a match are only in its replay, which a locked room keeps to itself.
    timed = most_played_first(
        (
            it
            for it in games
            if it.was_played and it.pieces >= _LEAST_PIECES and (query.in_full or not it.locked)
        ),
        lambda it: it.kind,
    )
    kinds = list(timed.items())[:_MOST_KINDS]
    return PlayerPage(
        "",
        "",
        games=len(games),
        has_older=has_older,
        wins=sum(it.won and it.seats > 1 for it in games),
        rows=sum(it.lines for it in games),
        bests=tuple(sorted(_bests(db, query, games), key=lambda it: -it.games)),
        climbs=tuple(islice(_climbs(games), _MOST_KINDS)),
        speeds=tuple(_speed(*it) for it in kinds),
        ratings=tuple(_ratings(db, player, games)),
        rivals=_rivals(db, player, games),
        figures=tuple(_figures(kind, its[-_RECENT_GAMES:]) for kind, its in kinds),
        history=history if query.asker is None else as_seen_by(db, history, query.asker),
    )


def _runs(items: Sequence[_T]) -> list[Sequence[_T]]:
    """As many as a chart has room for. Only the oldest may be shorter than the rest."""
    size = ceil(len(items) / MOST_POINTS) or 1
    return [items[max(0, end - size) : end] for end in range(len(items), 0, -size)][::-1]


def _points(games: Sequence[Game], value: Callable[[Sequence[Game]], float]) -> tuple[Point, ...]:
    return tuple(Point(run[-1].date, value(run)) for run in paced(_runs(games)))


def _bests(db: sqlite3.Connection, query: PageQuery, games: Sequence[Game]) -> Iterator[Trend]:
    seed = seed_text(query.fixed_seed)
    ranked = (it for it in games if it.ranked and it.seats == 1 and it.seed == seed)
    by_kind = most_played_first(ranked, lambda it: (it.rules, it.mode))
    entries = best_entries(db, seed, query.player)
    for best in entries if query.asker is None else as_seen_by(db, entries, query.asker):
        measure = MODES[best.mode].ranked_by or "score"
        its = by_kind.get((best.rules, best.mode), [])
        pick = min if measure == "time" else max
        points = tuple(
            Point(run[-1].date, pick(it.score if measure == "score" else it.ticks for it in run))
            for run in _runs(its)
        )
        value = best.score if measure == "score" else best.ticks
        yield Trend(measure, best.rules, best.mode, value, points, len(its), best=best)


def _climbs(games: Sequence[Game]) -> Iterator[Trend]:
    climbs = (it for it in games if it.mode == "climb" and it.presses and it.outcome != "stopped")
    by_length = most_played_first(climbs, lambda it: (it.rules, it.match_ticks))
    for (rules, ticks), its in by_length.items():
        points = _points(its, lambda run: max(it.height for it in run))
        best = max(it.value for it in points)
        yield Trend("height", rules, "climb", best, points, len(its), ticks=ticks)


def _pace(games: Sequence[Game]) -> float:
    return round(sum(it.pieces for it in games) * TICKS_PER_MINUTE / sum(it.ticks for it in games))


def _speed(kind: Kind, games: Sequence[Game]) -> Trend:
    points = _points(games, _pace)
    return Trend("speed", kind.rules, kind.mode, points[-1].value, points, len(games), kind.versus)


def _figures(kind: Kind, games: Sequence[Game]) -> Figures:
    counts = Counts(
        attack=sum(it.attack for it in games),
        presses=sum(it.presses for it in games),
        judged=sum(it.judged for it in games),
        clean=sum(it.clean for it in games),
    )
    rates = Rates.of(counts, sum(it.pieces for it in games), sum(it.ticks for it in games))
    apm = rates.apm if kind.versus and mode_named(kind.mode).attacks else None
    return Figures(*kind, len(games), rates.pps, rates.kpp, rates.finesse, apm)


def _ratings(db: sqlite3.Connection, player: str, games: Sequence[Game]) -> Iterator[Trend]:
    """A seat holds the rating before its match, which is the one after the match before."""
    rated = [it.match for it in games if it.ranked and it.seats > 1]
    before = dict(paced(db.execute(_RATINGS_BEFORE, (json.dumps(rated), player))))
    by_rules = most_played_first((it for it in games if it.match in before), lambda it: it.rules)
    for rules, rating, count, wins, provisional in db.execute(_RATINGS, (player,)).fetchall():
        its = by_rules.get(rules, [])
        after = [*(before[it.match] for it in its[1:]), rating]
        # The first release kept no earlier ratings.
        known = [(it.date, n) for it, n in zip(its, after, strict=False) if n is not None]
        points = tuple(Point(run[-1][0], round(run[-1][1], 1)) for run in _runs(known))
        trend = Trend("rating", rules, "endless", round(rating, 1), points, count, versus=True)
        yield replace(trend, wins=wins, provisional=bool(provisional))


def _rivals(db: sqlite3.Connection, player: str, games: Sequence[Game]) -> tuple[Rivalry, ...]:
    duels = [it.match for it in games if it.seats == 2 and it.kind.versus]
    rows = db.execute(_RIVALS, {"duels": json.dumps(duels), "player": player})
    return tuple(Rivalry(name, won, lost, bool(bot)) for name, bot, won, lost in rows)
