"""A wait that punishes counts only time in which the missing player could have come."""

import pytest

from testbed.network import Network
from tetris_core.protocol.limits import RESUME_SECONDS
from tetris_core.protocol.requests import Configure, Join, Leave
from tetris_server.organiser.rooms import Rooms
from tetris_server.rooms import standing_rooms
from tetris_server.session import sessions
from tetris_server.session.capacity import Capacity


def come_back(network, *clients):
    for client in clients:
        client.connect()
    network.run(0.2)
    return [client.session.welcome.resumed for client in clients]


def test_fair_time_passes_only_while_the_server_is_awake_and_has_a_player(network):
    lobby = network.hub.lobby
    network.run(5)
    assert lobby.fair_time(network.now) == 0
    network.join()
    network.run(2)
    network.stall_server(1.5)
    network.run(2.5)
    assert lobby.fair_time(network.now) == pytest.approx(3, abs=0.2)


def test_a_minute_s_sleep_just_after_two_links_drop_costs_no_seat_and_no_match(network):
    ada, bob, _ = network.contested("Ada", "Bob", "Cy")
    ada.wire.hang_up()
    bob.wire.hang_up()
    network.run(1)
    network.stall_server(RESUME_SECONDS + 5)
    network.run(RESUME_SECONDS + 6)
    assert come_back(network, ada, bob) == [True, True]
    assert not any(game.over for game in network.live_match(ada).games)


def test_a_duel_and_its_seats_wait_while_the_server_has_lost_everyone(network):
    ada, bob = network.contested()
    ada.wire.hang_up()
    bob.wire.hang_up()
    network.run(0.1)
    tick = network.live_match(ada).tick
    network.run(2 * RESUME_SECONDS)
    assert come_back(network, ada, bob) == [True, True]
    assert network.live_match(ada).tick - tick < 10 and not ada.match.end


def test_an_empty_server_lets_go_of_a_seat_in_the_end(network, monkeypatch):
    monkeypatch.setattr(sessions, "EMPTY_SECONDS", RESUME_SECONDS + 5)
    network.solo().wire.hang_up()
    network.run(RESUME_SECONDS + 4)
    assert not network.hub.idle
    network.run(2)
    assert network.hub.idle


def test_seats_that_are_kept_longer_do_not_keep_newcomers_out():
    network = Network(capacity=Capacity(connections=1))
    network.solo().wire.hang_up()
    network.run(RESUME_SECONDS + 1)
    assert network.join("Bob").session.name == "Bob"


def test_a_sleep_does_not_use_up_the_break_in_which_a_leaver_can_come_back(network):
    ada, bob = network.versus(first_to=3)
    bob.top_out()
    ada.ask(Leave())
    network.stall_server(8)
    network.run(9)
    ada.ask(Join("club"))
    assert not bob.session.room.champions and bob.session.room.next_round > network.now


@pytest.mark.parametrize("why", ["asleep", "held", "nobody there"])
def test_a_set_s_wait_in_the_organiser_s_room_stops(network, monkeypatch, why):
    monkeypatch.setattr(standing_rooms, "ABSENCE_SECONDS", 10)
    rooms = Rooms(network.hub)
    room = rooms.open("club", Configure(first_to=3))
    ada, bob = network.versus()
    ada.top_out()
    bob.ask(Leave())
    network.run(4)
    if why == "asleep":
        network.stall_server(9)
    elif why == "held":
        rooms.configure("club", Configure(hold_start=True), network.now)
    else:
        ada.ask(Leave())
    network.run(9.1)
    rooms.configure("club", Configure(hold_start=False), network.now)
    ada.ask(Join("club"))
    network.run(5)
    assert room.schedule.series.undecided and room.schedule.series.leaders
    network.run(2)
    assert ada.session.room.champions == ("Ada",)
