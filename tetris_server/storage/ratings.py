"""OpenSkill ratings for versus, one for each player and rule set."""

import sqlite3
from collections import defaultdict

from openskill.models import PlackettLuce

from tetris_core.protocol.names import name_key
from tetris_server.match.archive import FinishedMatch


def update_ratings(db: sqlite3.Connection, match: FinishedMatch) -> None:
    """Call it in the transaction that stores the match, so that a match counts exactly once."""
    model, setup, result = PlackettLuce(), match.header.setup, match.result
    keys = [name_key(player.name) for player in match.header.players]
    sides = defaultdict(list)
    for seat in range(setup.seats):
        sides[setup.side_of(seat)].append(seat)

    def known(seat: int) -> tuple[float, float]:
        query = "SELECT mu, sigma FROM ratings WHERE player = ? AND rules = ?"
        row = db.execute(query, (keys[seat], setup.rules)).fetchone()
        return row or (model.mu, model.sigma)

    before = [[model.rating(*known(seat)) for seat in seats] for seats in sides.values()]
    places = [float(result.standings[seats[0]].place) for seats in sides.values()]
    for seats, ratings in zip(sides.values(), model.rate(before, ranks=places), strict=True):
        for seat, rating in zip(seats, ratings, strict=True):
            db.execute(
                """
                INSERT INTO ratings VALUES (?, ?, ?, ?, 1, ?, ?)
                ON CONFLICT (player, rules) DO UPDATE SET
                    mu = excluded.mu, sigma = excluded.sigma, games = games + 1,
                    wins = wins + excluded.wins, match = excluded.match
                """,
                (
                    keys[seat],
                    setup.rules,
                    rating.mu,
                    rating.sigma,
                    seat in result.winners,
                    match.id,
                ),
            )
