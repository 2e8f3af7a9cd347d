"""OpenSkill ratings for versus, one for each player and rule set.

A rating is provisional until it rests on enough matches and rivals. The players that one device
made count as one rival, so that beating one's own other names, or one friend's, settles nothing.

Each seat of a rated match is kept with the rating that it had before. So `rerating.py` can work
ratings out again from any match on, by the code that worked them out the first time.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from tetris_core.protocol.rankings import Rated
from tetris_server.match.archive import FinishedMatch

SETTLED_MATCHES: Final = 5
SETTLED_RIVALS: Final = 3

_Identity = bytes | str
"""The hash of the token that made a player, or the id of a player whom no device made."""
_RATING: Final = "player = ? AND rules = ?"


class Tables(NamedTuple):
    ratings: str
    rivals: str


LIVE: Final = Tables("ratings", "rivals")


class _RatedSeat(NamedTuple):
    number: int
    player: str
    identity: _Identity
    side: int
    place: int
    won: bool


class RatedMatch(NamedTuple):
    id: str
    rules: str
    voided: bool
    seats: Sequence[_RatedSeat]


def update_ratings(
    db: sqlite3.Connection, match: FinishedMatch, filed: Sequence[tuple[str, str | None]]
) -> list[str]:
    """Call it in the transaction that stores the match, so that a match counts exactly once.

    `filed` has each seat's `player` and `played_as`. Returns the matches that were its
    players' latest until now.
    """
    setup, result = match.header.setup, match.result
    origins = match.origins or ("",) * setup.seats
    rated = [seat for seat in range(setup.seats) if seat not in match.unrated_seats]
    if len({setup.side_of(seat) for seat in rated}) < 2:
        return []
    for seat in rated:
        identity = bytes.fromhex(origins[seat]) or match.players[seat]
        db.execute(
            "INSERT INTO rated_seats (match, rules, player, played_as, identity, side, place, won)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (match.id, setup.rules, *filed[seat], identity, setup.side_of(seat),
             result.standings[seat].place, seat in result.winners),
        )  # fmt: skip
    return rate(db, LIVE, rated_match(db, match.id))


def rated_match(db: sqlite3.Connection, match: str) -> RatedMatch:
    rows = db.execute(
        """
        SELECT matches.rules, voided, number, player,
               coalesce(merges.identity, rated_seats.identity), side, place, won
        FROM rated_seats CROSS JOIN matches ON id = match LEFT JOIN merges ON part = played_as
        WHERE match = ? ORDER BY number
        """,
        (match,),
    ).fetchall()
    rules, voided = rows[0][:2]
    return RatedMatch(match, rules, bool(voided), [_RatedSeat(*row[2:]) for row in rows])


def ratings_of(db: sqlite3.Connection, rules: str, players: Iterable[str]) -> dict[str, float]:
    """As the board shows them. Those who are unrated or hidden are left out."""
    query = f"SELECT player, mu - 3 * sigma FROM ratings WHERE {_RATING} AND player NOT IN hidden"
    return dict(row for player in players for row in db.execute(query, (player, rules)))


def rated_by(db: sqlite3.Connection, match: str) -> dict[int, Rated]:
    """By seat, for the players whose latest rated match this still is."""
    rows = db.execute(
        """
        SELECT seat, r.mu - 3 * r.sigma, coalesce(old.mu - 3 * old.sigma, 0.0), provisional
        FROM rated_seats old
        CROSS JOIN ratings r ON r.player = old.player AND r.rules = old.rules AND +r.match = :match
        CROSS JOIN standings s ON s.match = :match AND +s.player = old.player
        WHERE old.match = :match
        """,
        {"match": match},
    )
    return {
        seat: Rated(match, round(rating, 1), round(before, 1), bool(provisional))
        for seat, rating, before, provisional in rows
    }


def _keep_earlier_ratings(
    db: sqlite3.Connection, tables: Tables, match: RatedMatch
) -> dict[int, tuple[float, float, str]]:
    """Returns the mean, deviation and latest match of each seat that has a rating, by number."""
    known = {}
    query = f"SELECT mu, sigma, match, games, wins FROM {tables.ratings} WHERE {_RATING} AND games"
    for seat in match.seats:
        if row := db.execute(query, (seat.player, match.rules)).fetchone():
            known[seat.number] = row[:3]
        db.execute(
            "UPDATE rated_seats SET mu = ?, sigma = ?, latest = ?, games = ?, wins = ?"
            " WHERE number = ?",
            (*(row or (None, None, None, 0, 0)), seat.number),
        )
    return known


def rate(db: sqlite3.Connection, tables: Tables, match: RatedMatch) -> list[str]:
    """Returns the matches that were its players' latest until now."""
    known = _keep_earlier_ratings(db, tables, match)
    if match.voided:
        return []
    model, rules, seats = PlackettLuce(), match.rules, match.seats
    by_side = defaultdict(list)
    # Two who met, and were merged later, count once, at the better place.
    best = {seat.player: seat for seat in sorted(seats, key=lambda it: (-it.place, -it.number))}
    for seat in sorted(best.values()):
        by_side[seat.side].append(seat)
    if len(sides := list(by_side.values())) < 2:
        return []
    before = [[model.rating(*known.get(seat.number, ())[:2]) for seat in side] for side in sides]
    places = [float(side[0].place) for side in sides]
    for side, ratings in zip(sides, model.rate(before, ranks=places), strict=True):
        rivals = [seat.identity for other in sides if other is not side for seat in other]
        for seat, rating in zip(side, ratings, strict=True):
            db.execute(
                f"""
                INSERT INTO {tables.ratings} VALUES (?, ?, ?, ?, 1, ?, ?, 1)
                ON CONFLICT (player, rules) DO UPDATE SET
                    mu = excluded.mu, sigma = excluded.sigma, games = games + 1,
                    wins = wins + excluded.wins, match = excluded.match
                """,
                (seat.player, rules, rating.mu, rating.sigma, seat.won, match.id),
            )
            _add_rivals(db, tables, seat.player, rules, seat.identity, rivals, seat.number)
    return [latest for _, _, latest in known.values()]


def fill_rated_seats(db: sqlite3.Connection) -> None:
    """The first release did not store teams, so in a match of over two a shared place is one.

    If everyone shares a place, each is a side of their own, since a match has at least two.
    """
    db.execute(
        """
        INSERT INTO rated_seats (match, rules, player, identity, side, place, won)
        SELECT id, rules, player, coalesce(owner, player),
               iif((SELECT min(place) = max(place) FROM standings WHERE match = id), seat, place),
               place, won
        FROM matches CROSS JOIN standings ON match = id LEFT JOIN names USING (player)
        WHERE ranked AND seats > 1 ORDER BY matches.rowid, seat
        """
    )


def fill_rivals(db: sqlite3.Connection) -> None:
    """Work out each rating's rivals from the stored matches.

    Those do not say who was on which team, but a team shares its place. So in a match of more than
    two, nobody with the same place is counted.
    """
    for player, rules in db.execute("SELECT player, rules FROM ratings").fetchall():
        rows = db.execute(
            f"""
            SELECT DISTINCT coalesce(names.owner, other.player)
            FROM standings own
            CROSS JOIN matches ON matches.id = own.match
            CROSS JOIN standings other ON other.match = own.match AND other.seat != own.seat
            LEFT JOIN names ON names.player = other.player
            WHERE own.player = ? AND rules = ? AND ranked
                  AND (seats = 2 OR other.place != own.place)
            LIMIT {SETTLED_RIVALS + 1}
            """,
            (player, rules),
        )
        rivals = [rival for (rival,) in rows]
        _add_rivals(db, LIVE, player, rules, _identity(db, player), rivals, 0)


def _identity(db: sqlite3.Connection, key: str) -> _Identity:
    row = db.execute("SELECT owner FROM names WHERE player = ?", (key,)).fetchone()
    return bytes(row[0]) if row else key


def _add_rivals(
    db: sqlite3.Connection,
    tables: Tables,
    player: str,
    rules: str,
    own: _Identity,
    met: Iterable[_Identity],
    since: int,
) -> None:
    rating, query = (player, rules), f"SELECT rival FROM {tables.rivals} WHERE {_RATING}"
    rivals = {rival for (rival,) in db.execute(query, rating)}
    for rival in met:
        if len(rivals) < SETTLED_RIVALS and rival != own and rival not in rivals:
            rivals.add(rival)
            db.execute(f"INSERT INTO {tables.rivals} VALUES (?, ?, ?, ?)", (*rating, rival, since))
    settle(db, tables, player, rules)


def settle(db: sqlite3.Connection, tables: Tables, player: str, rules: str) -> None:
    """A rating stops being provisional once it rests on enough."""
    db.execute(
        f"UPDATE {tables.ratings} SET provisional = 0"
        f" WHERE {_RATING} AND provisional AND games >= {SETTLED_MATCHES}"
        f" AND (SELECT count(*) FROM {tables.rivals} WHERE {_RATING}) >= {SETTLED_RIVALS}",
        (player, rules) * 2,
    )
