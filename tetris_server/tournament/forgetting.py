"""Taking a forgotten player's name out of a tournament."""

from collections.abc import Collection

from tetris_server.players.mentions import Mentions
from tetris_server.rooms.saved_room import SavedRoom
from tetris_server.tournament.tournament import Tournament


def forget(tournament: Tournament, ids: Collection[str], mentions: Mentions) -> None:
    """Their sets and places stay. A tournament that is named after one gets another name."""
    record, store, in_play = tournament.record, tournament.store, tournament.seating.in_play
    waiting = {it: saved.without(ids, mentions) for it, saved in store.stored_sets.items()}
    tournament.entrants.forget(ids)
    record.barred = [it for it in record.barred if it.person not in ids]
    record.declined = [it for it in record.declined if it not in ids]
    if mentions.found_in(record.name):
        tournament.lobby.rename_lounge(tournament.lounge, mentions.redact_name(record.name))
        for pair in in_play:
            store.delete_set(pair.pairing)
        record.name = tournament.lounge.name
        store.move(record.name)
        for pair in tournament.seating.pairs:
            pair.room.tournament = record.name
    store.stored_sets |= waiting
    playing = {it.pairing: SavedRoom.of(it.room).without(ids, mentions) for it in in_play}
    for pairing, saved in (waiting | playing).items():
        store.save_set(pairing, saved)
    tournament.save()
