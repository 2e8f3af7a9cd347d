"""The database's tables, and the steps from each released version to the next.

`player` is a player's id, which before version 3 was a name's key. Rows are in order of age by
their rowid, but no rowid is stored anywhere, because a backup may renumber them. It leaves a
column that is an INTEGER PRIMARY KEY alone.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from tetris_server.storage.database.clear_passwords import hash_passwords
from tetris_server.storage.database.locked_results import list_witnesses
from tetris_server.storage.database.names_to_players import make_players
from tetris_server.storage.database.void_causes import list_void_causes
from tetris_server.storage.rankings.best_games import fill_bests, list_missing_splits
from tetris_server.storage.rankings.ratings import fill_rated_seats, fill_rivals

_VERSION_1: Final = """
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
"""

_VERSION_2: Final = """
    ALTER TABLE names ADD COLUMN spelling TEXT;
    UPDATE names SET spelling = (
        SELECT name FROM standings WHERE player = names.player ORDER BY rowid DESC LIMIT 1
    );

    ALTER TABLE standings ADD COLUMN abandoned INTEGER NOT NULL DEFAULT 0;
    DROP INDEX standings_by_player;
    UPDATE standings SET abandoned = 1
    WHERE outcome IN ('left', 'restarted') AND (SELECT seats FROM matches WHERE id = match) = 1;
    CREATE INDEX standings_by_player ON standings (player, abandoned);
    DROP INDEX matches_by_kind;

    ALTER TABLE matches ADD COLUMN room TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD COLUMN room_key TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD COLUMN tournament TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD COLUMN tournament_key TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD COLUMN splits TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE matches ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX matches_by_date ON matches (date);
    CREATE INDEX matches_by_room ON matches (room_key, date);
    CREATE INDEX matches_by_tournament ON matches (tournament_key, date);
    -- It has one column, so that a query can say `player IN hidden`.
    CREATE TABLE hidden (player TEXT PRIMARY KEY);

    -- Each player's best solo game. `seed` is empty unless it was fixed, and `game` is a `Best`.
    CREATE TABLE bests (
        seed TEXT NOT NULL,
        rules TEXT NOT NULL,
        mode TEXT NOT NULL,
        player TEXT NOT NULL,
        merit INTEGER NOT NULL,
        match TEXT NOT NULL REFERENCES matches (id),
        game TEXT NOT NULL,
        PRIMARY KEY (seed, rules, mode, player)
    );
    CREATE INDEX bests_in_order ON bests (seed, rules, mode, merit DESC);
    CREATE INDEX bests_by_match ON bests (match);
    -- Bests whose splits are still to be read from their replays.
    CREATE TABLE missing_splits (match TEXT NOT NULL);

    -- The seats of rated matches, in the order of rating. From `mu` on, the columns hold the rating
    -- before the match. For the first release's matches they are null until they are first needed.
    CREATE TABLE rated_seats (
        number INTEGER PRIMARY KEY,
        match TEXT NOT NULL REFERENCES matches (id),
        rules TEXT NOT NULL,
        player TEXT NOT NULL,
        identity BLOB NOT NULL,
        side INTEGER NOT NULL,
        place INTEGER NOT NULL,
        won INTEGER NOT NULL,
        mu REAL,
        sigma REAL,
        games INTEGER,
        wins INTEGER,
        latest TEXT
    );
    CREATE INDEX rated_seats_by_match ON rated_seats (match);

    -- A rival is a token's hash, or else a name's key. Only as many are kept as a rating needs.
    -- `since` is the number of the rated seat that first met them, or 0 in the first release.
    CREATE TABLE rivals (
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        rival BLOB NOT NULL,
        since INTEGER NOT NULL,
        PRIMARY KEY (player, rules, rival)
    ) WITHOUT ROWID;
    ALTER TABLE ratings ADD COLUMN provisional INTEGER NOT NULL DEFAULT 1;
    CREATE INDEX ratings_in_order ON ratings (rules, provisional, mu - 3 * sigma DESC, player);
    CREATE INDEX ratings_by_match ON ratings (match);

    -- The organiser's rooms, tournaments and orders, as JSON.
    CREATE TABLE documents (key TEXT PRIMARY KEY, data BLOB NOT NULL);

    -- What is in the folder of replays. `on_board` is set once the cap has had to spare a file.
    CREATE TABLE replays (
        match TEXT PRIMARY KEY,
        size INTEGER NOT NULL,
        written INTEGER NOT NULL,
        on_board INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    CREATE INDEX replays_by_age ON replays (on_board, substr(match, 1, 15), written);
    CREATE TABLE replay_folder (size INTEGER NOT NULL, stamp TEXT);
    INSERT INTO replay_folder VALUES (0, NULL);
    CREATE TRIGGER replay_added AFTER INSERT ON replays
    BEGIN UPDATE replay_folder SET size = size + new.size; END;
    CREATE TRIGGER replay_resized AFTER UPDATE OF size ON replays
    BEGIN UPDATE replay_folder SET size = size + new.size - old.size; END;
    CREATE TRIGGER replay_removed AFTER DELETE ON replays
    BEGIN UPDATE replay_folder SET size = size - old.size; END;
"""

_MERGES: Final = """
    -- A row that a merge has moved to another `player` keeps its own id in `played_as`.
    ALTER TABLE standings ADD COLUMN played_as TEXT;
    ALTER TABLE rated_seats ADD COLUMN played_as TEXT;
    -- `identity` is what the whole player counts as, when they are someone's rival.
    CREATE TABLE merges (part TEXT PRIMARY KEY, whole TEXT NOT NULL, identity BLOB NOT NULL);
"""

_RERATINGS: Final = """
    -- `next` is the number of the first rated seat that the draft has yet to count.
    CREATE TABLE reratings (rules TEXT PRIMARY KEY, first INTEGER NOT NULL, next INTEGER NOT NULL);
    -- As `ratings` and `rivals`. A row with no games stands for a rating that is to go.
    CREATE TABLE draft_ratings (
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        mu REAL,
        sigma REAL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        match TEXT,
        provisional INTEGER NOT NULL,
        PRIMARY KEY (player, rules)
    ) WITHOUT ROWID;
    CREATE TABLE draft_rivals (
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        rival BLOB NOT NULL,
        since INTEGER NOT NULL,
        PRIMARY KEY (player, rules, rival)
    ) WITHOUT ROWID;
"""

_CORRECTIONS: Final = """
    -- It goes up when a stored result changes, so that whoever has added them up starts again.
    CREATE TABLE corrections (revision INTEGER NOT NULL);
    INSERT INTO corrections VALUES (0);
    CREATE TRIGGER match_corrected AFTER UPDATE OF voided, room, tournament ON matches
    BEGIN UPDATE corrections SET revision = revision + 1; END;
    CREATE TRIGGER standing_corrected AFTER UPDATE OF player, name ON standings
    BEGIN UPDATE corrections SET revision = revision + 1; END;
"""

_PARTY_MODES: Final = """
    ALTER TABLE standings ADD COLUMN height INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE standings ADD COLUMN falls INTEGER NOT NULL DEFAULT 0;
"""

_TEAMS: Final = "ALTER TABLE standings ADD COLUMN team INTEGER;"
"""NULL without teams, and in results from before they were stored."""

# untranslated: what version 2 stored
_STAGES_OF_VERSION_2: Final = {
    "Round": "round", "Round of": "round_of", "Quarter-final": "quarter_final",
    "Semi-final": "semi_final", "Final": "final", "Winners' round": "winners_round",
    "Winners' final": "winners_final", "Losers' round": "losers_round",
    "Losers' final": "losers_final", "Grand final": "grand_final",
    "Grand final, second set": "grand_final_reset",
}  # fmt: skip


def _code_stages(db: sqlite3.Connection) -> None:
    """Version 2 stored the stage of each set in play as English, such as "Round of 16"."""
    for key, data in db.execute(
        "SELECT key, data FROM documents WHERE key GLOB 'set/*'"
    ).fetchall():
        # A damaged document is left as it is, and is reported when the server reads it.
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            saved = json.loads(data)
            english = saved["pairing"]["stage"]
            words = english.rstrip(" 0123456789")
            kind, number = _STAGES_OF_VERSION_2[words], int(english.removeprefix(words) or 0)
            saved["pairing"]["stage"] = {"kind": kind, "number": number}
            db.execute(
                "UPDATE documents SET data = ? WHERE key = ?", (json.dumps(saved).encode(), key)
            )


Step = str | Callable[[sqlite3.Connection], None]

MIGRATIONS: Final[tuple[tuple[Step, ...], ...]] = (
    (_VERSION_1,),
    (_VERSION_2, fill_bests, list_missing_splits, fill_rivals, fill_rated_seats),
    (
        list_void_causes,
        _code_stages,
        make_players,
        list_witnesses,
        _MERGES,
        _RERATINGS,
        _CORRECTIONS,
        _PARTY_MODES,
        _TEAMS,
        hash_passwords,
    ),
)
"""The file's `user_version` is how many of these it has had. Released ones are never edited."""


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def newest_version() -> int:
    return len(MIGRATIONS)


def migrate(db: sqlite3.Connection) -> None:
    """Bring a database to the newest version in one transaction, which a crash undoes whole."""
    if missing := MIGRATIONS[version_of(db) :]:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for step in (step for steps in missing for step in steps):
                if isinstance(step, str):
                    _run_script(db, step)
                else:
                    step(db)
            db.execute(f"PRAGMA user_version = {newest_version()}")


def _run_script(db: sqlite3.Connection, script: str) -> None:
    """`executescript` is no use here, because it commits the open transaction first."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    assert not statement.strip(), "a statement ends with a semicolon"
