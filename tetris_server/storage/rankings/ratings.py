"""OpenSkill ratings for versus, one for each player and rule set.

A rating is provisional until it rests on enough matches and rivals. The players that one device
made count as one rival, so that beating one's own other names, or one friend's, settles nothing.

Each seat of a rated match is kept with the rating that it had before. So ratings can be wound back
to any match and worked out again from there, by the code that worked them out the first time.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from tetris_server.match.archive import FinishedMatch
from tetris_server.storage.pacing import paced

SETTLED_MATCHES: Final = 5
SETTLED_RIVALS: Final = 3

_Identity = bytes | str
"""The hash of the token that made a player, or the id of a player whom no device made."""
_RATING: Final = "player = ? AND rules = ?"
_SEATS_A_PAGE: Final = 1000
"""It must be more than a match can have."""


class _RatedSeat(NamedTuple):
    number: int
    player: str
    identity: _Identity
    side: int
    place: int
    won: bool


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
    first = 0
    for seat in rated:
        identity = bytes.fromhex(origins[seat]) or match.players[seat]
        row = db.execute(
            "INSERT INTO rated_seats (match, rules, player, played_as, identity, side, place, won)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (match.id, setup.rules, *filed[seat], identity, setup.side_of(seat),
             result.standings[seat].place, seat in result.winners),
        )  # fmt: skip
        first = first or row.lastrowid or 0
    return _rate_from(db, setup.rules, first)


def rate_again(db: sqlite3.Connection, match: str) -> None:
    """Work out the ratings from a match onwards, after it has been voided or restored."""
    query = "SELECT rules, number FROM rated_seats WHERE match = ? ORDER BY number LIMIT 1"
    with rating_again(db, dict(db.execute(query, (match,)))):
        pass


@contextmanager
def rating_again(db: sqlite3.Connection, changed: Mapping[str, int]) -> Iterator[None]:
    """For changing rated seats. `changed` has the number of the earliest in each rule set."""
    firsts = {}
    for rules, number in changed.items():
        first, games_before = db.execute(
            "SELECT number, games FROM rated_seats"
            " WHERE match = (SELECT match FROM rated_seats WHERE number = ?) ORDER BY number",
            (number,),
        ).fetchone()
        # The first release kept no earlier ratings to go back to.
        firsts[rules] = 0 if games_before is None else first
        _wind_back(db, rules, firsts[rules])
    yield
    for rules, first in firsts.items():
        _rate_from(db, rules, first)


def _rate_from(db: sqlite3.Connection, rules: str, first: int) -> list[str]:
    """Returns the matches that were the latest of the last match's players."""
    displaced: list[str] = []
    while rows := db.execute(
        f"""
        SELECT match, voided, number, player, coalesce(merges.identity, rated_seats.identity),
               side, place, won
        FROM rated_seats CROSS JOIN matches ON id = match LEFT JOIN merges ON part = played_as
        WHERE number >= ? AND rated_seats.rules = ? ORDER BY number LIMIT {_SEATS_A_PAGE}
        """,
        (first, rules),
    ).fetchall():
        matches = [(key, list(group)) for key, group in groupby(rows, itemgetter(0, 1))]
        if len(rows) == _SEATS_A_PAGE:
            matches.pop()  # The rest of its seats may be on the next page.
        for (match, voided), group in paced(matches):
            seats = [_RatedSeat(*row[2:]) for row in group]
            if voided:
                _keep_earlier_ratings(db, rules, seats)
            else:
                displaced = _rate(db, match, rules, seats)
            first = seats[-1].number + 1
    return displaced


def ratings_of(db: sqlite3.Connection, rules: str, players: Iterable[str]) -> dict[str, float]:
    """As the board shows them. Those who are unrated or hidden are left out."""
    query = f"SELECT player, mu - 3 * sigma FROM ratings WHERE {_RATING} AND player NOT IN hidden"
    return dict(row for player in players for row in db.execute(query, (player, rules)))


def _wind_back(db: sqlite3.Connection, rules: str, first: int) -> None:
    # With `min`, SQLite takes the other columns from the row that has the least.
    earliest = db.execute(
        "SELECT min(number), player, mu, sigma, games, wins, latest FROM rated_seats"
        " WHERE number >= ? AND rules = ? GROUP BY player",
        (first, rules),
    )
    for _, player, mu, sigma, games, wins, latest in paced(earliest.fetchall()):
        rating = (player, rules)
        db.execute(f"DELETE FROM ratings WHERE {_RATING}", rating)
        db.execute(f"DELETE FROM rivals WHERE {_RATING} AND since >= ?", (*rating, first))
        if games:
            db.execute(
                "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, 1)",
                (*rating, mu, sigma, games, wins, latest),
            )
            _add_rivals(db, player, rules, player, (), first)


def _keep_earlier_ratings(
    db: sqlite3.Connection, rules: str, seats: Sequence[_RatedSeat]
) -> dict[int, tuple[float, float, str]]:
    """Returns the mean, deviation and latest match of each seat that has a rating, by number."""
    known = {}
    for seat in seats:
        query = f"SELECT mu, sigma, match, games, wins FROM ratings WHERE {_RATING}"
        if row := db.execute(query, (seat.player, rules)).fetchone():
            known[seat.number] = row[:3]
        db.execute(
            "UPDATE rated_seats SET mu = ?, sigma = ?, latest = ?, games = ?, wins = ?"
            " WHERE number = ?",
            (*(row or (None, None, None, 0, 0)), seat.number),
        )
    return known


def _rate(db: sqlite3.Connection, match: str, rules: str, seats: Sequence[_RatedSeat]) -> list[str]:
    model, known = PlackettLuce(), _keep_earlier_ratings(db, rules, seats)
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
                """
                INSERT INTO ratings VALUES (?, ?, ?, ?, 1, ?, ?, 1)
                ON CONFLICT (player, rules) DO UPDATE SET
                    mu = excluded.mu, sigma = excluded.sigma, games = games + 1,
                    wins = wins + excluded.wins, match = excluded.match
                """,
                (seat.player, rules, rating.mu, rating.sigma, seat.won, match),
            )
            _add_rivals(db, seat.player, rules, seat.identity, rivals, seat.number)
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
        _add_rivals(db, player, rules, _identity(db, player), [rival for (rival,) in rows], 0)


def _identity(db: sqlite3.Connection, key: str) -> _Identity:
    row = db.execute("SELECT owner FROM names WHERE player = ?", (key,)).fetchone()
    return bytes(row[0]) if row else key


def _add_rivals(
    db: sqlite3.Connection,
    player: str,
    rules: str,
    own: _Identity,
    met: Iterable[_Identity],
    since: int,
) -> None:
    """This also settles the rating, if it now rests on enough."""
    rating = (player, rules)
    rivals = {rival for (rival,) in db.execute(f"SELECT rival FROM rivals WHERE {_RATING}", rating)}
    for rival in met:
        if len(rivals) < SETTLED_RIVALS and rival != own and rival not in rivals:
            rivals.add(rival)
            db.execute("INSERT INTO rivals VALUES (?, ?, ?, ?)", (*rating, rival, since))
    if len(rivals) >= SETTLED_RIVALS:
        db.execute(
            f"UPDATE ratings SET provisional = games < {SETTLED_MATCHES} WHERE {_RATING}", rating
        )
