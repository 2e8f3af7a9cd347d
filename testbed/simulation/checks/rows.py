"""Each player has one connection, and one row in whatever is live, under their present name."""

from tetris_core.protocol.names import name_key
from tetris_server.organiser.overview import overview, room_details
from tetris_server.organiser.tournament_report import tournament_report


def check(club):
    _check_connections(club)
    _check_console(club)
    for room in club.hub.lobby.rooms.values():
        _check_room(club, room)
    for tab in club.awake:
        _check_screen(club, tab)
    for tournament in club.hub.tournaments:
        _check_tournament(club, tournament)


def assert_once_each(things, where):
    assert len(set(things)) == len(things), f"someone has two rows in {where}: {things}"


def _assert_rows(club, names, ids, where):
    """A guest who has gone owns no name, so their row may have what is now another's."""
    rows = [(name, club.name_of(id)) for name, id in zip(names, ids, strict=True)]
    assert_once_each([club.model.whole(id) for id in ids if club.name_of(id)], where)
    for shown, present in rows:
        assert present in (None, shown), f"{where} has an old name: {shown} for {present}"


def _check_connections(club):
    model = club.model
    players = [model.whole(tab.player) for tab in club.awake]
    assert len(set(players)) == len(players), f"a player has two connections: {club.awake}"
    for tab in club.awake:
        assert tab.wire.peer.player.person.id == tab.player, f"{tab} was not told who it is"
        if tab.token:
            assert tab.player in model.on_device(tab.token), f"{tab} plays on a removed device"
            assert not model.is_banned(tab.player), "someone who is banned came in"


def _check_console(club):
    model, shown = club.model, overview(club.hub, [], club.now)
    ids = [row.id for row in shown.players]
    _assert_rows(club, [row.name for row in shown.players], ids, "the console")
    assert {tab.player for tab in club.awake} <= set(ids), "the console lacks someone"
    muted = [club.name_of(it.id) for it in model.wholes if model.is_muted(it.id)]
    assert sorted(shown.mutes) == sorted(muted), f"the muted are {muted}, not {shown.mutes}"
    banned = {club.name_of(it.id) for it in model.wholes if model.is_banned(it.id)}
    assert banned <= {it.name for it in shown.bans}, "the list of bans has an old name"
    renamed = [(it.own_name, it.given_name) for it in model.wholes if it.given_name]
    assert sorted((it.old, it.new) for it in shown.renamings) == sorted(renamed)


def _check_room(club, room):
    schedule, details = room.schedule, room_details(room, club.hub.registry)
    departed = schedule.departed(room.members) if schedule.series.is_set else []
    ids = [it.player.person.id for it in room.members] + [it.entered_as for it in departed]
    names, here = [row.name for row in details.members], len(ids) - len(departed)
    for number in reversed(range(here, len(ids))):
        if ids[number] not in club.model.accounts:  # Nothing follows a guest who has gone.
            del ids[number], names[number]
    _assert_rows(club, names, ids, f"the room {room.name}")
    guests = [name for key, name in room.admission.bans.items() if not club.name_of(key)]
    assert_once_each([name for name in details.removed if name not in guests], "the removed")


def _check_screen(club, tab):
    session = tab.session
    assert session.name == club.name_of(tab.player), f"{tab} was not told its name"
    present = {person.name for person in club.hub.registry if not person.merged_into}
    guests = {it.name for it in tab.wire.peer.player.muted.values() if it.free}
    assert set(session.muted) <= present | guests, f"{tab} mutes an old name: {session.muted}"
    if session.room:
        members = [it.name for it in session.room.members]
        assert_once_each(members, "a room")
        assert session.name in members, f"{tab} is not in its own room: {members}"
    place = club.place_of(tab)
    if (match := session.match) and place and place.live and place.live.id == match.id:
        seats = club.seats[match.id]
        if len(seats) == len(match.names):
            ids = [seats[seat].player for seat in range(len(seats))]
            _assert_rows(club, match.names, ids, "a match")


def _check_tournament(club, tournament):
    report, entrants = tournament_report(tournament, club.now), tournament.record.entrants
    assert_once_each([name_key(row.name) for row in report.entrants], "the entrants")
    assert_once_each([row.name for row in report.standings], "the standings")
    entries = {}
    for row, entrant in zip(report.entrants, entrants, strict=True):
        entries.setdefault(club.model.whole(entrant.person), []).append(row)
    here = {tab.player for tab in club.awake if tab.token}
    for id, rows in entries.items():
        # Sets that were played stay, so a player may keep the entry of one merged into them.
        playing = [row for row in rows if not row.withdrawn]
        if report.state != "finished" and tournament.settled:
            assert len(playing) < 2, f"someone has two rows in the entrants: {playing}"
        if id in here and report.state != "finished":
            assert any(row.present for row in rows), f"an entrant is here unknown: {rows}"
        if id not in club.model.accounts and not any(row.present for row in rows):
            continue  # A guest who comes back is not taken for the entrant until they join.
        names = [row.name for row in rows]
        assert club.name_of(id) in (None, *names), f"the entrants have an old name: {names}"
