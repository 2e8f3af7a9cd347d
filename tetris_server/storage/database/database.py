"""The server's results and documents, in SQLite. Every method here waits for the disk."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final, TypeVar

import msgspec

from tetris_core.protocol.events import Best, RankingEntry
from tetris_core.protocol.names import name_key
from tetris_core.protocol.requests import FetchRankings
from tetris_server.match.archive import FinishedMatch
from tetris_server.match.bests import BestGame
from tetris_server.storage.atomic_file import atomic_file, sync_file
from tetris_server.storage.database import database_file, schema
from tetris_server.storage.faults import DatabaseError, DatabaseReplaced
from tetris_server.storage.rankings import best_games
from tetris_server.storage.rankings.leaderboards import as_seen_by, look_up
from tetris_server.storage.rankings.merges import filed_under
from tetris_server.storage.rankings.ratings import update_ratings

DocumentChanges = Mapping[str, bytes | None]
"""Documents by key. None deletes one."""

_INSTRUCTIONS_A_CHECK: Final = 20_000

_T = TypeVar("_T")


class Database:
    """One thread may call `rankings` and `read` while another does the rest."""

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        """With no path it is in memory. `read_only` needs no write to the disk, not even a lock."""
        self.writable = not read_only
        self.server_id = secrets.token_hex(16)
        self._path = path
        self._inodes: tuple[int | None, ...] = ()
        self._lookups_lock = threading.Lock()
        """Held during a lookup, so that its connection is not swapped under it."""
        if path and not read_only:
            self._db, self._lookups = self._connect(path)
        else:
            self._db = self._lookups = self._connect_without_writing(path)
        (self.server_id,) = self._db.execute("SELECT id FROM server").fetchone()

    @property
    def connection(self) -> sqlite3.Connection:
        """The one that writes. Do not keep it, because `repair` replaces it."""
        return self._db

    def add(self, match: FinishedMatch, documents: DocumentChanges | None = None) -> None:
        """Store a result whole, with the documents that count it, or nothing at all."""
        header, result, setup = match.header, match.result, match.header.setup
        seed = header.seed.hex() if match.fixed_seed else None
        with self._db:
            self._change_documents(documents or {})
            self._db.execute(
                f"INSERT INTO matches VALUES ({', '.join('?' * 13)}, 0)",
                (match.id, header.date, setup.rules, setup.mode, setup.seats, result.ticks,
                 match.ranked, seed, match.room, name_key(match.room), match.tournament,
                 name_key(match.tournament), json.dumps(match.splits)),
            )  # fmt: skip
            filed = [filed_under(self._db, player) for player in match.players]
            seats = zip(header.players, filed, result.standings, match.counts, strict=True)
            for seat, (player, (id, played_as), standing, counts) in enumerate(seats):
                self._db.execute(
                    f"INSERT INTO standings VALUES ({', '.join('?' * 23)})",
                    (match.id, seat, player.name, id, player.bot,
                     seat in result.winners, standing.place, standing.outcome, standing.score,
                     standing.lines, standing.pieces, standing.ticks, counts.attack, counts.presses,
                     counts.faults, counts.judged, counts.clean, counts.knockouts, match.abandoned,
                     played_as, standing.height, standing.falls,
                     setup.teams[seat] if setup.teams else None),
                )  # fmt: skip
            self._db.executemany(
                "INSERT INTO witnesses VALUES (?, ?)", ((match.id, id) for id in match.witnesses)
            )
            if match.ranked:
                # The cap must look again at the replays that this result pushes off a board.
                self._db.executemany(
                    "UPDATE replays SET on_board = 0 WHERE match = ? AND on_board",
                    [(displaced,) for displaced in self._rank(match, seed or "", filed)],
                )

    def _rank(
        self, match: FinishedMatch, seed: str, filed: Sequence[tuple[str, str | None]]
    ) -> list[str]:
        setup = match.header.setup
        if setup.versus:
            return update_ratings(self._db, match, filed)
        best = Best.of(match.header.players[0].name, match.result, match.counts[0])
        best = msgspec.structs.replace(best, splits=match.splits)
        game = (setup.rules, setup.mode, filed[0][0], best)
        return best_games.add_game(self._db, seed, match.id, game)

    def documents(self) -> dict[str, bytes]:
        return dict(self._db.execute("SELECT key, data FROM documents"))

    def save_documents(self, documents: DocumentChanges) -> None:
        with self._db:
            self._change_documents(documents)

    def _change_documents(self, documents: DocumentChanges) -> None:
        for key, data in documents.items():
            if data is None:
                self._db.execute("DELETE FROM documents WHERE key = ?", (key,))
            else:
                self._db.execute("INSERT OR REPLACE INTO documents VALUES (?, ?)", (key, data))

    def has(self, match: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM matches WHERE id = ?", (match,)).fetchone())

    def latest_match(self) -> str:
        row = self._db.execute("SELECT id FROM matches ORDER BY rowid DESC LIMIT 1").fetchone()
        return str(row[0]) if row else ""

    def rankings(
        self, query: FetchRankings, player: str = "", asker: Collection[str] | None = None
    ) -> tuple[RankingEntry, ...]:
        """`player` is the id of whoever a history is about. With no `asker`, no match is shut."""
        with self._lookups_lock:
            entries = look_up(self._lookups, query, player)
            return entries if asker is None else as_seen_by(self._lookups, entries, asker)

    def read(self, job: Callable[[sqlite3.Connection], _T]) -> _T:
        with self._lookups_lock:
            return job(self._lookups)

    def write(self, job: Callable[[sqlite3.Connection], _T]) -> _T:
        """The job is done whole, or not at all."""
        with self._db:
            return job(self._db)

    def records(self, fixed_seed: int | None) -> Iterator[BestGame]:
        return best_games.records(self._db, best_games.seed_text(fixed_seed))

    def personal_bests(self, fixed_seed: int | None) -> dict[str, str]:
        return best_games.personal_bests(self._db, best_games.seed_text(fixed_seed))

    def fill_splits(self, splits_of: Callable[[str], tuple[int, ...]]) -> None:
        with self._db:
            best_games.fill_splits(self._db, splits_of)

    def pop_released(self) -> list[str]:
        """The keys of the names that `--release` has freed since the last call."""
        rows = self._db.execute("SELECT player FROM released").fetchall()
        if rows:
            with self._db:
                self._db.executemany("DELETE FROM released WHERE player = ?", rows)
        return [player for (player,) in rows]

    # untranslated: for the log
    def purge(self, must_give_way: Callable[[], bool] = lambda: False) -> bool:
        """Write the file afresh and empty its log, so that nothing deleted is left in either.

        Returns False, with nothing changed, if it had to give way to other work.
        """
        self._db.set_progress_handler(must_give_way, _INSTRUCTIONS_A_CHECK)
        try:
            self._db.execute("VACUUM")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                raise
            return False
        finally:
            self._db.set_progress_handler(None, 0)
        with self._lookups_lock:
            (is_busy, _, _) = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            for db in (self._db, self._lookups):
                db.execute("PRAGMA shrink_memory")
        if is_busy:
            raise DatabaseError("another program is reading the database")
        return True

    def reopen(self) -> None:
        """Open the file for writing, in place of the present connections."""
        assert self._path
        connections = self._connect(self._path)
        with self._lookups_lock:
            self._close()
            self._db, self._lookups = connections
        self.writable = True

    # untranslated: for the log
    def repair(self) -> bool:
        """Write the file out again if it has been deleted. Returns whether it had been.

        An open file stays readable after it is deleted, so nothing is lost.
        """
        if not self._path or (inodes := database_file.inodes(self._path)) == self._inodes:
            return False
        if inodes[0] not in (None, self._inodes[0]):
            # The log beside the new file is still ours, and would corrupt it at the next start.
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            raise DatabaseReplaced("another file has taken its place")
        with atomic_file(self._path) as temporary:
            database_file.write_copy(self._db, temporary)
            sync_file(temporary)  # The old log may go only once the copy is safe.
            for file in database_file.side_files(self._path):
                file.unlink(missing_ok=True)
        with self._lookups_lock:
            self._close()
            self.writable = False
            self._db, self._lookups = self._connect(self._path)
            self.writable = True
        return True

    def close(self) -> None:
        with self._lookups_lock:
            self._close()

    def _close(self) -> None:
        self._lookups.close()
        self._db.close()

    def _connect(self, path: Path) -> tuple[sqlite3.Connection, sqlite3.Connection]:
        if database_file.is_blank(path):
            database_file.create(path, self.server_id)
        with ExitStack() as on_error:
            db = on_error.enter_context(closing(database_file.connect(path)))
            database_file.check(db)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")  # Some builds of SQLite sync less by default.
            database_file.upgrade(db, path)
            with db:  # The first release could be killed between its tables and its id.
                db.execute(
                    "INSERT INTO server SELECT ? WHERE NOT EXISTS (SELECT 1 FROM server)",
                    (self.server_id,),
                )
            db.execute("PRAGMA cache_size = -256")  # This is in KiB. Writes touch few pages.
            lookups = on_error.enter_context(closing(database_file.connect(path)))
            lookups.execute("PRAGMA cache_size = -8192")  # A page of rankings can touch over 2 MiB.
            self._inodes = database_file.inodes(path)
            on_error.pop_all()
        return db, lookups

    def _connect_without_writing(self, path: Path | None) -> sqlite3.Connection:
        if not (path and path.exists() and path.stat().st_size):
            db = database_file.in_memory(self.server_id)
        else:
            db = database_file.connect_read_only(path)
            database_file.check(db)
            if schema.version_of(db) < schema.newest_version():
                with closing(db) as file:
                    db = sqlite3.connect(":memory:", check_same_thread=False)
                    file.backup(db)
                schema.migrate(db)
        db.execute(f"PRAGMA query_only = {not self.writable}")
        return db
