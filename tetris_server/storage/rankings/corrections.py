"""Voiding a result and hiding a name. Neither deletes anything, so each can be undone exactly."""

import sqlite3

from tetris_core.protocol.errors import ErrorCode
from tetris_server.players.refusal import Refusal
from tetris_server.storage.phrases import no_such_result
from tetris_server.storage.players import name_now
from tetris_server.storage.rankings.best_games import choose_best_again
from tetris_server.storage.rankings.ratings import rate_again


def set_voided(db: sqlite3.Connection, match: str, voided: bool) -> str | None:
    """Returns the id of the player whose best it may have changed."""
    row = db.execute(
        "SELECT voided, ranked, seats, coalesce(fixed_seed, ''), rules, mode, player"
        " FROM matches CROSS JOIN standings ON match = id WHERE id = ?",
        (match,),
    ).fetchone()
    if not row:
        raise Refusal(ErrorCode.NO_REPLAY, no_such_result(match))
    was_voided, ranked, seats, seed, rules, mode, player = row
    if was_voided != voided:
        db.execute("UPDATE matches SET voided = ? WHERE id = ?", (voided, match))
        if ranked and seats > 1:
            rate_again(db, match)
        elif ranked:
            choose_best_again(db, seed, rules, mode, player)
    return player if ranked and seats == 1 else None


def set_hidden(db: sqlite3.Connection, player: str, hidden: bool) -> None:
    """A player with no results can be hidden too, since their first match may be under way."""
    if hidden:
        db.execute("INSERT OR IGNORE INTO hidden VALUES (?)", (player,))
    else:
        db.execute("DELETE FROM hidden WHERE player = ?", (player,))


def hidden_names(db: sqlite3.Connection) -> dict[str, str]:
    """By id."""
    return dict(db.execute(f"SELECT player, {name_now('hidden', 'hidden.player')} FROM hidden"))
