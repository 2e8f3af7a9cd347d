"""The organiser's own rooms, and their powers in any room."""

import pytest

from tetris_core.protocol import events
from tetris_core.protocol.requests import Begin, Configure, Join, Leave, Pause, Ready, Resume, Solo
from tetris_core.replay.verify import verify
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.settings import HashedChange


@pytest.fixture
def rooms(network):
    return Rooms(network.hub)


def score(client):
    room = client.session.room
    return {member.name: member.wins for member in (*room.members, *room.departed)}


def one_nil(network, rooms, first_to=3):
    rooms.open("club", Configure(rules="modern", first_to=first_to, seats=2))
    ada, bob = network.versus()
    bob.top_out()
    return ada, bob


def test_their_room_has_no_host_stays_when_empty_and_outlives_a_restart(network, rooms):
    change = Configure(rules="modern", options={"previews": 2}, password="x")
    rooms.open("Friday", HashedChange.slowly(change, bytes(16)))
    with pytest.raises(Refusal, match="has that name"):
        rooms.open("FRIDAY", Configure())
    ada = network.join()
    ada.ask(Join("Friday", password="x"))
    assert (ada.session.room.host, ada.ask(Begin())) == ("", "not_host")
    ada.ask(Leave())
    network.run(2)
    network.crash([ada])
    assert [(it.name, it.locked) for it in ada.session.lobby.rooms] == [("Friday", True)]
    ada.ask(Join("Friday", password="x"))
    network.run(0.1)  # After a restart, the first check of a password is slow.
    assert ada.session.room.options == {"previews": 2}
    Rooms(network.hub).close("Friday", network.now)
    network.run(0.1)
    assert (ada.session.refusal.code, ada.session.room) == ("room_closed", None)
    assert network.stored_kinds == {"player"}


def test_after_a_restart_the_name_of_a_guest_is_no_way_past_the_password(network, rooms):
    rooms.open("Friday", HashedChange.slowly(Configure(password="x"), bytes(16)))
    network.join("Guest", token=None).ask(Join("Friday", password="x"))
    network.run(2)
    network.crash([])
    stranger = network.join("Guest", token=None, keep_seat=True, resume="a made-up resume")
    assert stranger.protocol.welcome.seat_lost and not stranger.received(events.RoomState)


def test_a_crash_loses_only_the_round_in_play_and_everyone_comes_back_unasked(network, rooms):
    ada, bob = one_nil(network, rooms)
    (cy,) = network.room("Cy")
    network.run_until(lambda: ada.running, most=10)
    network.crash([cy, bob, ada])
    assert score(cy) == {"Cy": 0, "Bob": 0, "Ada": 1} and not ada.session.notice
    network.run_until(lambda: ada.running and bob.running, most=20)
    bob.top_out()
    assert (cy.match.seat, score(cy)["Ada"]) == (None, 2)


def test_a_score_is_saved_before_the_players_hear_the_result(network, rooms):
    rooms.open("club", Configure(first_to=2))
    ada, bob = network.versus()
    network.archive.finish = lambda *call: None
    bob.top_out()
    assert ada.match.end is None
    network.crash([ada, bob])
    assert score(ada) == {"Ada": 1, "Bob": 0}


def test_a_set_and_its_seat_wait_ten_minutes_for_a_player_who_has_gone(network, rooms):
    ada, bob = one_nil(network, rooms)
    bob.ask(Leave())
    (cy,) = network.room("Cy")
    assert cy.ask(Ready()) == "no_seat"
    network.run(590)
    assert not ada.session.room.champions
    network.run(20)
    assert ada.session.room.champions == ("Ada",) and cy.ask(Ready()) is None


def test_a_request_that_keeps_a_set_is_refused_only_if_it_would_leave_one(network, rooms):
    ada, _ = one_nil(network, rooms)
    assert ada.ask(Join("den", keep_set=True)) == ada.ask(Solo(keep_set=True)) == "not_allowed"
    assert ada.ask(Join("CLUB", keep_set=True)) is None and score(ada)["Ada"] == 1
    rooms.open("next", Configure(first_to=3))
    assert ada.ask(Join("next")) is ada.ask(Join("den", keep_set=True)) is None


def test_they_can_hold_the_start_and_start_with_everyone_or_only_the_ready(network, rooms):
    ada, bob, cy = network.room("Ada", "Bob", "Cy")
    rooms.configure("club", Configure(hold_start=True), network.now)
    bob.ask(Ready())
    cy.ask(Ready())
    rooms.start("club", network.now, everyone=False)
    network.run(0.1)
    assert ada.match.names == ("Bob", "Cy")
    rooms.end_match("club", network.now)
    network.run(0.1)
    assert ada.match.end.result.stopped
    rooms.start("club", network.now)
    network.run(0.1)
    assert ada.match.names == ("Ada", "Bob", "Cy")


@pytest.mark.parametrize("already_paused", [False, True])
def test_their_pause_has_no_limit_and_no_player_can_end_it(network, rooms, already_paused):
    ada, bob = network.versus()
    if already_paused:
        ada.ask(Pause())
    rooms.pause("club", network.now)
    bob.wire.cut = True
    network.run(4)
    bob.wire.cut = False
    network.run(100)
    assert ada.ask(Resume()) == "not_allowed"
    assert ada.match.server_clock.paused_by_organiser and network.live_match(ada).tick < 10
    rooms.resume("club", network.now)
    network.run(3.1)
    bob.top_out()
    assert verify(network.archive.replay()).status == "ok"


def test_a_round_in_play_or_just_played_can_be_played_again(network, rooms):
    ada, bob = one_nil(network, rooms, first_to=2)
    network.run_until(lambda: bob.running, most=10)
    stopped = ada.match.id
    rooms.replay_round("club", network.now)
    network.run(0.1)
    network.run_until(lambda: bob.running, most=10)
    bob.top_out()
    assert ada.session.room.champions == ("Ada",)
    rooms.replay_round("club", network.now)
    assert [it.match for it in network.hub.voidings.pending.values()] == [stopped, ada.match.id]
    network.run_until(lambda: bob.running, most=10)
    assert (ada.session.room.champions, score(ada)) == ((), {"Ada": 1, "Bob": 0})


def test_ending_a_round_holds_the_set_and_a_corrected_score_can_decide_it(network, rooms):
    ada, bob = one_nil(network, rooms)
    network.run_until(lambda: bob.running, most=10)
    with pytest.raises(Refusal, match="until the match is over"):
        rooms.correct_score("club", {"Bob": 1}, network.now)
    rooms.end_match("club", network.now)
    network.run(20)
    assert ada.match.end and ada.session.room.hold_start
    with pytest.raises(Refusal, match="does not play"):
        rooms.correct_score("club", {"Cy": 1}, network.now)
    rooms.correct_score("club", {"bob": 3}, network.now)
    network.run(0.1)
    assert (ada.session.room.champions, score(ada)) == (("Bob",), {"Ada": 1, "Bob": 3})


@pytest.mark.parametrize(("teams", "champions"), [(0, ()), (2, ("Ada", "Cy"))])
def test_a_corrected_score_that_rivals_share_decides_nothing(network, rooms, teams, champions):
    ada, *_ = network.room("Ada", "Bob", "Cy", first_to=2, teams=teams)
    rooms.correct_score("club", {"Ada": 2, "Bob": 0, "Cy": 2}, network.now)
    network.run(0.1)
    assert ada.session.room.champions == champions


def test_they_can_remove_even_the_rooms_maker_and_let_them_back(network, rooms):
    ada, bob = network.room("Ada", "Bob")
    rooms.remove("club", "Ada", network.now)
    network.run(0.1)
    assert (ada.ask(Join("club")), bob.session.room.host) == ("removed", "Bob")
    rooms.let_back("club", "ada")
    assert ada.ask(Join("club")) is None


def test_closing_a_players_room_stops_its_match_with_a_replay(network, rooms):
    ada, _ = network.versus()
    rooms.close("club", network.now)
    network.run(0.1)
    assert ada.session.room is None and network.archive.finished[0].result.stopped
    assert ada.ask(Join("club", create=False)) == "no_room"
