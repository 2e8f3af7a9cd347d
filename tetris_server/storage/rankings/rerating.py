"""Working ratings out again after a correction, a short step at a time, between new results.

A correction only notes in `reratings` the first seat whose rating it has made wrong. The steps then
rate every match from there on into a draft, which replaces the ratings once it has caught up. Until
then the boards show the ratings as they were, and new results go on moving those.

Each step is a transaction, so after a crash the work goes on from the last one. This always holds:
a player's first seat from `first` on has the right earlier rating, and a player with no such seat
has the right rating.
"""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Final, NamedTuple

from tetris_server.storage.pacing import paced
from tetris_server.storage.rankings.ratings import (
    LIVE,
    RatedMatch,
    Tables,
    rate,
    rated_match,
    settle,
)

SEATS_A_STEP: Final = 200

SEATS_OF_PLAYER: Final = (
    "player = :player AND match IN (SELECT match FROM standings WHERE player = :player)"
)
"""Only `standings` has an index of players."""

_DRAFT: Final = Tables("draft_ratings", "draft_rivals")
_THEIRS: Final = "player = :player AND rules = :rules"
_LATER_SEATS: Final = f"{SEATS_OF_PLAYER} AND rules = :rules AND +number >= :first"


class _Rating(NamedTuple):
    mu: float | None = None
    sigma: float | None = None
    games: int = 0
    wins: int = 0
    latest: str | None = None


def rate_again(db: sqlite3.Connection, match: str) -> None:
    """Call this after voiding or restoring a match. A short history is done before it returns."""
    query = "SELECT rules, number FROM rated_seats WHERE match = ? ORDER BY number LIMIT 1"
    for rules, number in db.execute(query, (match,)).fetchall():
        query = "SELECT 1 FROM reratings WHERE rules = ? AND next <= ?"
        if not db.execute(query, (rules, number)).fetchone():
            _begin(db, rules, number)
    rate_some(db)


@contextmanager
def moving_seats(
    db: sqlite3.Connection, earliest: Mapping[str, int], players: Collection[str]
) -> Iterator[None]:
    """For moving seats between these players. `earliest` has the first in each rule set."""
    places = [
        {"player": player, "rules": rules, "first": first}
        for rules, number in earliest.items()
        for first in [_begin(db, rules, number)]
        for player in players
    ]
    ratings = [_rating_before(db, place) for place in places]
    yield
    for place, rating in zip(places, ratings, strict=True):
        values = place | rating._asdict()
        if not db.execute(
            "UPDATE rated_seats SET mu = :mu, sigma = :sigma, games = :games, wins = :wins,"
            f" latest = :latest WHERE {_LATER_SEATS}",
            values,
        ).rowcount:
            _wind_back(db, values)
    rate_some(db)


def rate_some(db: sqlite3.Connection) -> bool:
    """Do a step. Returns whether there is more to do."""
    seats = 0
    for rules, first, following in db.execute("SELECT * FROM reratings").fetchall():
        for match in paced(_matches_from(db, rules, following)):
            if seats >= SEATS_A_STEP:
                query = "UPDATE reratings SET next = ? WHERE rules = ?"
                db.execute(query, (match.seats[0].number, rules))
                return True
            _enter_in_draft(db, match, first)
            rate(db, _DRAFT, match)
            seats += len(match.seats)
        _publish(db, rules)
    return False


def _begin(db: sqlite3.Connection, rules: str, number: int) -> int:
    """Start afresh from this seat's match, or from an earlier one that is still to be done."""
    first, games_before = db.execute(
        "SELECT number, games FROM rated_seats"
        " WHERE match = (SELECT match FROM rated_seats WHERE number = ?) ORDER BY number",
        (number,),
    ).fetchone()
    if games_before is None:  # The first release kept no earlier ratings to go back to.
        first = 0
    for (begun,) in db.execute("SELECT first FROM reratings WHERE rules = ?", (rules,)).fetchall():
        first = min(first, begun)
    _drop_draft(db, rules)
    db.execute("INSERT INTO reratings VALUES (?, ?, ?)", (rules, first, first))
    return int(first)


def _matches_from(db: sqlite3.Connection, rules: str, number: int) -> Iterator[RatedMatch]:
    query = "SELECT match FROM rated_seats WHERE number >= ? AND rules = ? ORDER BY number LIMIT 1"
    while row := db.execute(query, (number, rules)).fetchone():
        yield (match := rated_match(db, row[0]))
        number = match.seats[-1].number + 1


def _enter_in_draft(db: sqlite3.Connection, match: RatedMatch, first: int) -> None:
    """A player who is new to the draft begins with the rating that they had before this match."""
    for seat in match.seats:
        if db.execute(
            "INSERT OR IGNORE INTO draft_ratings SELECT player, rules, mu, sigma,"
            " coalesce(games, 0), coalesce(wins, 0), latest, 1 FROM rated_seats WHERE number = ?",
            (seat.number,),
        ).rowcount:
            db.execute(
                "INSERT INTO draft_rivals SELECT * FROM rivals"
                " WHERE player = ? AND rules = ? AND since < ?",
                (seat.player, match.rules, first),
            )
            settle(db, _DRAFT, seat.player, match.rules)


def _publish(db: sqlite3.Connection, rules: str) -> None:
    drafted = "rules = :rules AND player IN (SELECT player FROM draft_ratings WHERE rules = :rules)"
    for statement in (
        f"DELETE FROM ratings WHERE {drafted}",
        f"DELETE FROM rivals WHERE {drafted}",
        "INSERT INTO ratings SELECT * FROM draft_ratings WHERE rules = :rules AND games",
        "INSERT INTO rivals SELECT * FROM draft_rivals WHERE rules = :rules",
    ):
        db.execute(statement, {"rules": rules})
    _drop_draft(db, rules)


def _drop_draft(db: sqlite3.Connection, rules: str) -> None:
    for table in ("reratings", *_DRAFT):
        db.execute(f"DELETE FROM {table} WHERE rules = ?", (rules,))


def _rating_before(db: sqlite3.Connection, place: Mapping[str, object]) -> _Rating:
    seat = (
        "SELECT mu, sigma, coalesce(games, 0), coalesce(wins, 0), latest FROM rated_seats"
        f" WHERE {_LATER_SEATS} ORDER BY +number LIMIT 1"
    )
    now = f"SELECT mu, sigma, games, wins, match FROM ratings WHERE {_THEIRS}"
    return _Rating(*(db.execute(seat, place).fetchone() or db.execute(now, place).fetchone() or ()))


def _wind_back(db: sqlite3.Connection, values: Mapping[str, object]) -> None:
    """For a player who has no later seat left, and whom no step will therefore come to."""
    db.execute(f"DELETE FROM ratings WHERE {_THEIRS}", values)
    db.execute(f"DELETE FROM rivals WHERE {_THEIRS} AND since >= :first", values)
    if values["games"]:
        row = ":player, :rules, :mu, :sigma, :games, :wins, :latest, 1"
        db.execute(f"INSERT INTO ratings VALUES ({row})", values)
        settle(db, LIVE, str(values["player"]), str(values["rules"]))
