"""Devices that ask to be a player, those at the door, and removing a device."""

import pytest

from tetris_core.protocol import events
from tetris_core.protocol.requests import AddDevice
from tetris_server.organiser.devices import Devices, claim_rows
from tetris_server.organiser.overview import overview
from tetris_server.organiser.people import People
from tetris_server.organiser.player_report import player_report
from tetris_server.players.refusal import Refusal


@pytest.fixture
def devices(network):
    return Devices(network.hub)


def token(device):
    return f"the token of {device:>12}"


def ask(network, name, device):
    return network.join(name, token=token(device), if_owned="ask", typed=True, device=device)


def came_before(network, *names):
    for name in names:
        network.join(name).wire.hang_up()
    network.run(61)


def doubts(network):
    return [it.doubt for it in claim_rows(network.hub, network.now) if it.state == "waiting"]


def report(network, name):
    return player_report(network.hub, network.hub.registry.named(name))


def test_allowing_all_passes_over_each_doubt(network, devices):
    came_before(network, "Ada", "Bob", "Dee", "Eve", "Cy")
    network.join("Here")
    network.join("Sam")
    People(network.hub).ban("Cy", network.now)
    asking = ["Ada", "a"], ["Bob", "b"], ["Bob", "c"], ["Here", "d"], ["Dee", "Cy"], ["Eve", "Sam"]
    assert {ask(network, *it).fatal() for it in asking} == {"asking_organiser"}
    assert doubts(network) == [None, "contested", "contested", "playing", "banned", "other_player"]
    assert devices.allow(None, network.now) == [1]
    assert [ask(network, *it).fatal() for it in asking] == [None] + ["asking_organiser"] * 5


def test_a_device_that_stops_waiting_is_not_allowed_with_the_rest(network, devices):
    came_before(network, "Ada", "Bob")
    ask(network, "Ada", "a")
    ask(network, "Bob", "b")
    network.join("visitor", token=token("a"), role="visitor")
    assert devices.allow(None, network.now) == [2]


def test_the_other_of_two_who_ask_for_a_name_stays_in_doubt_once_one_is_allowed(network, devices):
    came_before(network, "Ada")
    ask(network, "Ada", "phone")
    ask(network, "Ada", "tablet")
    devices.allow([1], network.now)
    assert devices.allow(None, network.now) == []
    assert doubts(network) == ["contested"]


def test_a_refusal_can_be_undone(network, devices):
    came_before(network, "Ada")
    ask(network, "Ada", "phone")
    devices.refuse(1, network.now)
    assert ask(network, "Ada", "phone").fatal() == "name_owned"
    devices.allow([1], network.now)
    assert ask(network, "Ada", "phone").session.name == "Ada"


def test_undoing_an_allowing_leaves_the_device_no_way_back(network, devices):
    came_before(network, "Ada")
    ask(network, "Ada", "phone")
    devices.allow([1], network.now)
    impostor = ask(network, "Ada", "phone")
    impostor.ask(AddDevice())
    (spare,) = impostor.received(events.DeviceCode)
    devices.refuse(1, network.now)
    network.run(0.1)
    assert impostor.fatal() == "no_player"
    assert ask(network, "Ada", "phone").fatal() == "name_owned"
    assert network.join(spare.code, token=token("phone")).fatal() == "bad_name"
    assert network.join("Ada").session.name == "Ada"


def test_no_request_is_allowed_if_one_of_them_has_gone(network, devices):
    came_before(network, "Ada")
    ask(network, "Ada", "phone")
    with pytest.raises(Refusal, match="no longer waiting"):
        devices.allow([1, 2], network.now)
    assert doubts(network) == [None]


def test_a_device_is_listed_and_removed_and_the_others_stay(network, devices):
    network.join("Ada", device="laptop")
    phone = network.join(devices.seat_code("Ada"), token=token("phone"), device="phone")
    listed = report(network, "Ada").devices
    assert [(it.label, it.in_use) for it in listed] == [("phone", True), ("laptop", False)]
    devices.remove("ada", listed[0].id, network.now)
    network.run(0.1)
    assert phone.fatal() == "no_player"
    assert [it.label for it in report(network, "Ada").devices] == ["laptop"]
    with pytest.raises(Refusal, match="no such device"):
        devices.remove("Ada", listed[0].id, network.now)


def test_two_of_one_name_at_the_door_are_told_apart_and_admitted_by_number(network):
    people = People(network.hub)
    people.close_door()
    for device in ("phone", "tablet"):
        network.join("Ada", token=token(device), device=device)
    waiting = overview(network.hub, [], network.now).at_door
    assert [(it.number, it.device) for it in waiting] == [(1, "phone"), (2, "tablet")]
    for number, why in (None, "give their number"), (3, "Nobody is waiting"):
        with pytest.raises(Refusal, match=why):
            people.admit("Ada", number)
    people.admit("Ada", 2)
    assert network.join("Ada", token=token("phone")).fatal() == "door_closed"
    assert network.join("Ada", token=token("tablet")).session.name == "Ada"
