"""Seats, entries and the scores of sets stay with their players."""

from collections import Counter
from contextlib import contextmanager

from testbed.simulation.club import HALL


def check(club):
    finished = {match.id: match for match in club.network.archive.finished}
    for room in club.hub.lobby.rooms.values():
        _check_score(club, room, finished)
    for tournament in club.hub.tournaments:
        _check_sets(club, tournament)


@contextmanager
def seats_kept(club):
    """For what changes only a device or a name. No time may pass in it."""
    before = _places(club) | _scores(club)
    yield
    club.network.run(0)
    lost = before - _places(club) - _scores(club)
    assert not lost, f"a seat was lost: {lost}"


@contextmanager
def scores_kept(club, *, stored_only=False):
    """For a merge, an undo or a restart, which may cost a player their place but not their set."""
    before = _scores(club, stored_only)
    yield
    club.network.run(0)
    whole = club.model.whole
    lost = {(whole(id), *rest) for id, *rest in before}
    lost -= {(whole(id), *rest) for id, *rest in _scores(club)}
    assert not lost, f"a seat was lost: {lost}"


def _places(club):
    facts = set()
    for player in club.hub.lobby.players:
        if place := club.hub.lobby.place_of(player):
            activity = place.activity_of(player)
            has_seat, plays = activity != "watching", activity in ("playing", "solo")
            facts.add((player.person.id, place, has_seat, place.live if plays else None))
    return facts


def _scores(club, stored_only=False):
    facts = set()
    for room in club.hub.lobby.rooms.values():
        series = room.schedule.series
        if series.undecided and (room.name == HALL or not stored_only):
            wins = [(it, series.wins[it]) for it in room.schedule.lineup]
            facts |= {(it.entered_as, room.id * (room.name != HALL), n) for it, n in wins if n}
    for tournament in club.hub.tournaments:
        entrants = enumerate(tournament.record.entrants)
        facts |= {(it.person, "entry") for n, it in entrants if n not in tournament.withdrawn}
    return facts


def _check_score(club, room, finished):
    model, schedule = club.model, room.schedule
    if not schedule.series.is_set:
        return
    won = Counter(
        finished[played.match].players[seat]
        for played in schedule.rounds
        if played.match in finished
        for seat in finished[played.match].result.winners
    )
    for member in schedule.lineup:
        id, wins = member.entered_as, schedule.series.wins[member]
        assert member.player.person.id == model.whole(id), (
            f"{member.player.name} has another's seat"
        )
        if model.is_plain(id):
            assert wins == won[id], f"{member.player.name} has {wins} wins, and won {won[id]}"
    if schedule.series.undecided:
        seated = {model.whole(it.entered_as): it for it in schedule.lineup}
        for member in room.members:
            own = seated.get(member.player.person.id, member)
            is_theirs = own is member or own.player.bot != member.player.bot
            assert is_theirs, f"{member.player.name} was not given their own seat"


def _check_sets(club, tournament):
    entrants = tournament.record.entrants
    for pair in tournament.seating.in_play:
        entered = [club.model.whole(entrants[it].person) for it in pair.pairing.players]
        for member in pair.room.members.seated:
            assert member.player.person.id in entered, f"{member.player.name} has another's seat"
    for result in tournament.progress.decided if tournament.progress else ():
        for match in result.matches:
            players = {seat.player for seat in club.seats[match].values()}
            for entrant in result.players:
                kin = club.model.kin(entrants[entrant].person)
                assert players & kin, "someone played another's set"
