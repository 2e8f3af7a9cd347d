"""The server's SQLite file. Every method here waits for the disk."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Final

from tetris_core.engine.stats import Counts
from tetris_core.protocol.events import Best, RankingEntry
from tetris_core.protocol.names import name_key
from tetris_core.protocol.requests import FetchRankings
from tetris_server.match.archive import FinishedMatch
from tetris_server.storage.leaderboards import look_up, matches_on_boards
from tetris_server.storage.ratings import update_ratings

# The file's `user_version` is how many of these it has had. Released ones are never edited.
# `player` is always a name's key, and `owner` the hash of a token.
MIGRATIONS: Final = (
    """
    CREATE TABLE server (id TEXT NOT NULL);
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        date TEXT NOT NULL,
        rules TEXT NOT NULL,
        mode TEXT NOT NULL,
        seats INTEGER NOT NULL,
        ticks INTEGER NOT NULL,
        ranked INTEGER NOT NULL,
        fixed_seed TEXT
    );
    CREATE TABLE standings (
        match TEXT NOT NULL REFERENCES matches (id),
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        player TEXT NOT NULL,
        bot INTEGER NOT NULL,
        won INTEGER NOT NULL,
        place INTEGER NOT NULL,
        outcome TEXT NOT NULL,
        score INTEGER NOT NULL,
        lines INTEGER NOT NULL,
        pieces INTEGER NOT NULL,
        played INTEGER NOT NULL,
        attack INTEGER NOT NULL,
        presses INTEGER NOT NULL,
        faults INTEGER NOT NULL,
        judged INTEGER NOT NULL,
        clean INTEGER NOT NULL,
        knockouts INTEGER NOT NULL,
        PRIMARY KEY (match, seat)
    );
    CREATE INDEX standings_by_player ON standings (player);
    CREATE INDEX matches_by_kind ON matches (rules, mode);
    CREATE TABLE ratings (
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        match TEXT NOT NULL REFERENCES matches (id),
        PRIMARY KEY (player, rules)
    );
    CREATE TABLE names (player TEXT PRIMARY KEY, owner BLOB NOT NULL);
    CREATE TABLE released (player TEXT PRIMARY KEY);
    """,
)


class DatabaseError(Exception):
    """The file cannot be used. The message completes "Cannot open FILE: "."""


class Unwritable(DatabaseError):
    """The fault is the disk's: it is full, read-only or failing."""


_DISK_FAULTS: Final = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR)


def _copy(path: Path, to: sqlite3.Connection) -> None:
    def copy(options: str) -> None:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{options}", uri=True)) as original:
            original.backup(to)

    try:
        copy("mode=ro")
    except sqlite3.OperationalError:
        copy("immutable=1")  # This writes nothing at all, but misses what a crash left in the log.


class Database:
    """One thread may call `rankings` while one other does the rest."""

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        """With no path it is in memory. `read_only` needs no write to the disk, not even a lock."""
        self.writable = not read_only
        file = None if read_only else path
        try:
            self._db = self._lookups = sqlite3.connect(file or ":memory:", check_same_thread=False)
        except sqlite3.Error as error:
            raise DatabaseError(str(error)) from None
        try:
            if read_only and path and path.exists():
                _copy(path, self._db)
            self._migrate()
            self.server_id = self._server_id()
            self._db.execute(f"PRAGMA query_only = {read_only}")
            if file:
                self._db.execute("PRAGMA cache_size = -256")  # KiB. Writes touch few pages.
                self._lookups = sqlite3.connect(file, check_same_thread=False)
        except (sqlite3.Error, DatabaseError) as error:
            self._db.close()
            at_fault = getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_FAULTS
            raise (Unwritable if at_fault else DatabaseError)(str(error)) from None

    def _migrate(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise DatabaseError("a newer release wrote it, so upgrade this one")
        self._db.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")

    def _server_id(self) -> str:
        if row := self._db.execute("SELECT id FROM server").fetchone():
            return str(row[0])
        server_id = secrets.token_hex(16)
        with self._db:
            self._db.execute("INSERT INTO server VALUES (?)", (server_id,))
        return server_id

    def add(self, match: FinishedMatch) -> None:
        """Store a result whole, or not at all."""
        header, result, setup = match.header, match.result, match.header.setup
        seed = header.seed.hex() if match.fixed_seed else None
        with self._db:
            self._db.execute(
                "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (match.id, header.date, setup.rules, setup.mode, setup.seats, result.ticks,
                 match.ranked, seed),
            )  # fmt: skip
            seats = zip(header.players, result.standings, match.counts, strict=True)
            for seat, (player, standing, counts) in enumerate(seats):
                self._db.execute(
                    f"INSERT INTO standings VALUES ({', '.join('?' * 18)})",
                    (match.id, seat, player.name, name_key(player.name), player.bot,
                     seat in result.winners, standing.place, standing.outcome, standing.score,
                     standing.lines, standing.pieces, standing.ticks, counts.attack, counts.presses,
                     counts.faults, counts.judged, counts.clean, counts.knockouts),
                )  # fmt: skip
            if match.ranked and setup.versus:
                update_ratings(self._db, match)

    def rankings(self, query: FetchRankings) -> tuple[RankingEntry, ...]:
        return look_up(self._lookups, query)

    def has(self, match: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM matches WHERE id = ?", (match,)).fetchone())

    def matches_on_boards(self) -> set[str]:
        return matches_on_boards(self._db)

    def owners(self) -> dict[str, bytes]:
        return dict(self._db.execute("SELECT player, owner FROM names"))

    def release_unused(self) -> None:
        """Free every name that has never finished a match."""
        with self._db:
            self._db.execute("DELETE FROM names WHERE player NOT IN (SELECT player FROM standings)")

    def claim(self, name: str, owner: bytes) -> None:
        with self._db:
            self._db.execute("INSERT OR REPLACE INTO names VALUES (?, ?)", (name_key(name), owner))

    def release(self, name: str) -> bool:
        """Free a name, and list it for a running server. Returns whether it was owned."""
        key = (name_key(name),)
        with self._db:
            owned = self._db.execute("DELETE FROM names WHERE player = ?", key).rowcount > 0
            if owned:
                self._db.execute("INSERT OR IGNORE INTO released VALUES (?)", key)
        return owned

    def pop_released(self) -> list[str]:
        rows = self._db.execute("SELECT player FROM released").fetchall()
        if rows:
            with self._db:
                self._db.executemany("DELETE FROM released WHERE player = ?", rows)
        return [player for (player,) in rows]

    def ranked_games(self, fixed_seed: int | None) -> Iterator[tuple[str, str, Best]]:
        """Solo games as (rules, mode, game), oldest first. A fixed seed has bests of its own."""
        rows = self._db.execute(
            """
            SELECT rules, mode, name, score, lines, pieces, ticks,
                   attack, presses, faults, judged, clean
            FROM matches JOIN standings ON standings.match = matches.id
            WHERE ranked AND seats = 1 AND fixed_seed IS ?
            ORDER BY matches.rowid
            """,
            (None if fixed_seed is None else f"{fixed_seed:032x}",),
        )
        for rules, mode, name, score, lines, pieces, ticks, *counts in rows:
            yield rules, mode, Best(name, score, lines, pieces, ticks, Counts(*counts))

    def close(self) -> None:
        self._lookups.close()
        self._db.close()
