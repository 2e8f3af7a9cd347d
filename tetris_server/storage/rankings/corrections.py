"""Voiding a result and hiding a name. Neither deletes anything, so each can be undone exactly."""

import sqlite3

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import quoted
from tetris_core.translation import Phrase, phrase
from tetris_server.match.voidings import VoidCause
from tetris_server.players.refusal import Refusal
from tetris_server.storage.phrases import no_such_result
from tetris_server.storage.players import name_now
from tetris_server.storage.rankings.best_games import choose_best_again
from tetris_server.storage.rankings.rerating import rate_again


def void_causes(db: sqlite3.Connection, match: str) -> tuple[VoidCause, ...]:
    rows = db.execute("SELECT cause FROM voidings WHERE match = ? ORDER BY cause", (match,))
    return tuple(cause for (cause,) in rows)


def voided_matches(db: sqlite3.Connection) -> set[str]:
    return {match for (match,) in db.execute("SELECT match FROM voidings")}


def set_voided(
    db: sqlite3.Connection, match: str, voided: bool, cause: VoidCause = "hand"
) -> str | None:
    """Add a cause, or take it away. Returns the id of the player whose best may have changed.

    Restoring by hand undoes a voiding by hand. If there was none, it overrules the other causes.
    """
    row = db.execute(
        "SELECT voided, ranked, seats, coalesce(fixed_seed, ''), rules, mode, player"
        " FROM matches CROSS JOIN standings ON match = id WHERE id = ?",
        (match,),
    ).fetchone()
    if not row:
        raise Refusal(ErrorCode.NO_REPLAY, no_such_result(match))
    was_voided, ranked, seats, seed, rules, mode, player = row
    if voided:
        db.execute("INSERT OR IGNORE INTO voidings VALUES (?, ?)", (match, cause))
    elif cause == "hand" and cause not in void_causes(db, match):
        db.execute("DELETE FROM voidings WHERE match = ?", (match,))
    else:
        db.execute("DELETE FROM voidings WHERE match = ? AND cause = ?", (match, cause))
    if was_voided != (voided := bool(void_causes(db, match))):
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


def match_in_words(db: sqlite3.Connection, match: str) -> Phrase:
    """For the organiser's log. The id tells apart two matches between the same players."""
    query = f"SELECT {name_now('standings')} FROM standings WHERE match = ? ORDER BY place, seat"
    first, *others = (quoted(name) for (name,) in db.execute(query, (match,)))
    if not others:
        return phrase("solo_game_of", "the solo game of {name} ({id})", name=first, id=match)
    if len(others) == 1:
        return phrase(
            "duel_of", "{name} against {rival} ({id})", name=first, rival=others[0], id=match
        )
    return phrase("match_of", "the match of {name} and others ({id})", name=first, id=match)
