"""Bringing entrants to their tournament's lounge without their asking."""

from collections.abc import Iterable

from tetris_server.players.player import Player
from tetris_server.rooms.admission import MAX_MEMBERS
from tetris_server.tournament.tournament import Tournament


def place_returning(tournaments: Iterable[Tournament], player: Player, now: float) -> None:
    """A finished tournament takes an entrant back only if it is their last, and all are over."""
    entered = [it for it in tournaments if it.entrants.numbers_of(player.person)]
    finished = [it for it in entered if it.record.state == "finished"]
    finished.sort(key=lambda it: it.record.active.timestamp() if it.record.active else 0)
    passed_over = finished if len(finished) < len(entered) else finished[:-1]
    for tournament in sorted(tournaments, key=lambda it: it.record.state != "running"):
        if tournament not in passed_over or player in tournament.lounge.players:
            _bring_back(tournament, player, now)


def call_in(tournament: Tournament, player: Player, now: float) -> None:
    """The organiser has entered a player who is on the server, and who comes if they are idle."""
    tournament.entrants.attach(player)
    if not tournament.lobby.place_of(player) and len(tournament.lounge.players) < MAX_MEMBERS:
        tournament.lobby.move(player, tournament.lounge, False, now)
    tournament.note_change()


def _bring_back(tournament: Tournament, player: Player, now: float) -> None:
    lobby, is_known = tournament.lobby, tournament.can_vouch_for(player)
    is_over = tournament.record.state == "finished" and not player.lost_seat
    entrant = tournament.entrants.attach(player) if is_known and not is_over else None
    if entrant is not None or player in tournament.lounge.players:
        tournament.note_change()
    if entrant is None or lobby.place_of(player):
        return
    if player.lost_seat or not tournament.is_out(entrant):
        if not player.lost_seat:
            lobby.send_lobby(player)  # A new client waits for the list of rooms.
        lobby.move(player, tournament.lounge, False, now)
