"""OpenSkill ratings for versus, one for each player and rule set.

A rating is provisional until it rests on enough matches and rivals. Rivals are counted by token,
so that beating one's own other names, or one friend's, settles nothing.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from openskill.models import PlackettLuce

from tetris_core.protocol.names import name_key
from tetris_server.match.archive import FinishedMatch

SETTLED_MATCHES: Final = 5
SETTLED_RIVALS: Final = 3

_Identity = bytes | str
"""The hash of a token, or the key of a name whose token is not known."""
_RATING: Final = "player = ? AND rules = ?"


def update_ratings(db: sqlite3.Connection, match: FinishedMatch) -> list[str]:
    """Call it in the transaction that stores the match, so that a match counts exactly once.

    Returns the matches that were its players' latest until now.
    """
    model, setup, result = PlackettLuce(), match.header.setup, match.result
    keys = [name_key(player.name) for player in match.header.players]
    by_side = defaultdict(list)
    for seat in range(setup.seats):
        if seat not in match.unrated_seats:
            by_side[setup.side_of(seat)].append(seat)
    sides = list(by_side.values())
    if len(sides) < 2:
        return []
    owners = match.owners or (None,) * setup.seats
    identities = [owner or _identity(db, key) for owner, key in zip(owners, keys, strict=True)]
    query = f"SELECT mu, sigma, match FROM ratings WHERE {_RATING}"
    known = {
        seat: db.execute(query, (keys[seat], setup.rules)).fetchone()
        for seats in sides
        for seat in seats
    }
    before = [[model.rating(*(known[seat] or ())[:2]) for seat in seats] for seats in sides]
    places = [float(result.standings[seats[0]].place) for seats in sides]
    for seats, ratings in zip(sides, model.rate(before, ranks=places), strict=True):
        rivals = [identities[other] for other in known if other not in seats]
        for seat, rating in zip(seats, ratings, strict=True):
            won = seat in result.winners
            db.execute(
                """
                INSERT INTO ratings VALUES (?, ?, ?, ?, 1, ?, ?, 1)
                ON CONFLICT (player, rules) DO UPDATE SET
                    mu = excluded.mu, sigma = excluded.sigma, games = games + 1,
                    wins = wins + excluded.wins, match = excluded.match
                """,
                (keys[seat], setup.rules, rating.mu, rating.sigma, won, match.id),
            )
            _add_rivals(db, keys[seat], setup.rules, identities[seat], rivals)
    return [row[2] for row in known.values() if row]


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
        _add_rivals(db, player, rules, _identity(db, player), [rival for (rival,) in rows])


def _identity(db: sqlite3.Connection, key: str) -> _Identity:
    row = db.execute("SELECT owner FROM names WHERE player = ?", (key,)).fetchone()
    return bytes(row[0]) if row else key


def _add_rivals(
    db: sqlite3.Connection, player: str, rules: str, own: _Identity, met: Iterable[_Identity]
) -> None:
    rating = (player, rules)
    rivals = {rival for (rival,) in db.execute(f"SELECT rival FROM rivals WHERE {_RATING}", rating)}
    for rival in met:
        if len(rivals) < SETTLED_RIVALS and rival != own and rival not in rivals:
            rivals.add(rival)
            db.execute("INSERT INTO rivals VALUES (?, ?, ?)", (*rating, rival))
    if len(rivals) >= SETTLED_RIVALS:
        db.execute(
            f"UPDATE ratings SET provisional = games < {SETTLED_MATCHES} WHERE {_RATING}", rating
        )
