"""Undoing what a ban did in a tournament."""

from collections.abc import Collection

from tetris_server.tournament.log import Withdrawal
from tetris_server.tournament.results import ELIMINATIONS
from tetris_server.tournament.tournament import Tournament


def unban(tournament: Tournament, ids: Collection[str], now: float) -> None:
    record = tournament.record
    for entrant in [it for it in record.barred if it.person in ids]:
        record.barred.remove(entrant)
        if entrant.qualified and tournament.qualifier and not entrant.invited:
            tournament.save()  # The qualifier's standings say whether they still have a place.
        elif not tournament.entries.obstacle(by_organiser=True):
            tournament.enter(entrant, now)
    tournament.note_new_entries()
    banned = [it for it in tournament.history.log.values() if isinstance(it, Withdrawal)]
    for number in (it.entrant for it in banned if it.by_ban):
        if record.entrants[number].person in ids and _can_return(tournament, number):
            tournament.scorekeeper.amend(tournament.history.reinstatement(number), now)


def _can_return(tournament: Tournament, entrant: int) -> bool:
    """Not if that would undo a set that others have played since, or an evening that is over."""
    history, is_over = tournament.history, tournament.record.state == "finished"
    if is_over and tournament.clock.was_left and history.let_through(entrant):
        return False
    if is_over or tournament.record.format in ELIMINATIONS:
        return not history.has_gone_on_without(entrant)
    return True
