"""A server's folder with any amount of made-up history, as the first release would have left it."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from tetris_core.engine.result import Result, Standing
from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Counts
from tetris_core.replay.records import Header, Participant
from tetris_server.match.archive import FinishedMatch
from tetris_server.storage.database import schema
from tetris_server.storage.folder import DATABASE, REPLAYS

REPLAY_BYTES = 1000
ROOM = "Club"
REGULAR = "Player 0"
"""They are usually in every fiftieth match, so their history grows with the server's."""

# Every third match is a duel, and the rest are endless games and sprints. The numbers that look
# random are multiples of a large prime.
_FILL = """
    INSERT INTO server VALUES ('made up');
    CREATE TEMP TABLE games AS
    WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT {results})
    SELECT n, strftime('%Y%m%d-%H%M%S', 1.5e9 + n * 60, 'unixepoch') || '-classic-00000000' AS id,
           1 + (n % 3 = 0) AS seats, iif(n % 3 = 1, 'sprint', 'endless') AS mode,
           iif(n % {regular_every}, n * 7919 % ({players} - 1), 0) AS player,
           n * 104729 % 99991 AS luck
    FROM numbers;
    INSERT INTO matches
    SELECT id, '2020-01-01T00:00:00+00:00', 'classic', mode, seats, 3000 + luck, 1, NULL FROM games;
    INSERT INTO standings
    SELECT id, seat, 'Player ' || (player + seat), 'player ' || (player + seat), 0,
           seats = 2 AND seat = 0, seat + 1, iif(mode = 'sprint', 'finished', 'topped_out'),
           luck, 40, 100, 3000 + luck, 10, 300, 5, 90, 85, 0
    FROM games CROSS JOIN (SELECT 0 AS seat UNION ALL SELECT 1) WHERE seat < seats;
    INSERT INTO ratings
    SELECT player, 'classic', 20 + score / 1e4, 5, count(*), sum(won), max(match)
    FROM matches JOIN standings ON match = id WHERE seats = 2 GROUP BY player;
    INSERT INTO names SELECT player, randomblob(32) FROM standings GROUP BY player;
    PRAGMA user_version = 1;
"""


def make_folder(
    folder: Path, results: int, replays: int, players: int, regular_every: int = 50
) -> None:
    """The latest results have replay files, which hold only zeros."""
    (folder / REPLAYS).mkdir(parents=True)
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000;")
        fill = _FILL.format(results=results, players=players, regular_every=regular_every)
        db.executescript(f"{schema.MIGRATIONS[0][0]}{fill}")
        for (match,) in db.execute("SELECT id FROM games WHERE n >= ?", (results - replays,)):
            (folder / REPLAYS / f"{match}.replay").write_bytes(bytes(REPLAY_BYTES))


def rated_duel(number: int, ids: Mapping[str, str]) -> FinishedMatch:
    """A new result between the regular and one of the next 400 players, whose ids are by name."""
    players = (Participant(REGULAR), Participant(f"Player {1 + number % 400}"))
    header = Header.of(Setup.newest("classic", seats=2), 1, players, "2030-01-01T00:00:00+00:00")
    result = Result(600, (0,), tuple(Standing(n, "topped_out", 0, 0, 9, 600) for n in (1, 2)))
    match, seated = f"20300101-{number:06}-classic-00000000", tuple(ids[it.name] for it in players)
    return FinishedMatch(match, header, result, (Counts(),) * 2, True, False, seated, room=ROOM)
