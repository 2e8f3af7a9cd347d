"""Starting a class."""

import pytest

from tetris_client.ui.client.busiest_room import rooms_to_join
from tetris_core.protocol.limits import PAGE
from tetris_core.protocol.requests import Configure, Join, Ready
from tetris_server.organiser.class_room import class_room, start_class
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.person import Listed


def start(network):
    for _ in start_class(network.hub, "Class"):
        pass
    return class_room(network.hub)


def test_a_class_is_a_climb_that_only_the_organiser_starts(network):
    room, ada, bo = start(network), network.join(), network.join("Bo")
    for pupil in ada, bo:
        pupil.ask(Join("Class"))
        pupil.ask(Ready())
    network.run(10)
    assert (room.settings.rules, room.settings.mode, room.live) == ("modern", "climb", None)
    assert not network.hub.moderation.orders.lower_places


def test_a_second_start_changes_nothing_even_after_a_restart(network):
    start(network)
    Rooms(network.hub).configure("Class", Configure(mode="boss"), network.now)
    People(network.hub).set_lower_places(True)
    network.run(2)
    network.crash([])
    assert start(network).settings.mode == "boss"
    assert len(network.hub.lobby.rooms) == 1 and network.hub.moderation.orders.lower_places
    Rooms(network.hub).close("Class", network.now)
    assert class_room(network.hub) is None
    assert start(network).settings.mode == "climb"


def test_two_starts_at_once_make_one_room(network):
    network.join()
    slower = start_class(network.hub, "Class")
    next(slower)
    start(network)
    list(slower)
    assert len(network.hub.lobby.rooms) == 1


@pytest.mark.parametrize("others", [1, PAGE])
def test_a_newcomer_is_led_to_the_class_past_busier_rooms(network, others):
    network.join().ask(Join("class"))
    for number in range(1, others):
        Rooms(network.hub).open(f"Room {number}", Configure())
    assert start(network).name == "Class 2"
    assert rooms_to_join(network.join("Cy").session.lobby)[0].name == "Class 2"


@pytest.mark.parametrize(
    ("classes", "here", "name"),
    [
        ([""], [0], "Class"),
        (["5B"], [], "5B"),
        (["5B", "6C"], [], "Class"),
        (["5B", "5B", "6C"], [2], "6C"),
        (["Year five, in the north wing"], [], "Year five, in the north"),
    ],
)
def test_a_class_is_named_after_its_list(network, classes, here, name):
    registry = network.hub.registry
    for number, group in enumerate(classes):
        pupil = f"Pupil {number}"
        if number in here:
            network.join(pupil)
        person = next((it for it in registry if it.name == pupil), None) or registry.make(pupil)
        registry.issue_card(person, Listed(pupil, pupil, group))
    assert start(network).name == name
