"""A name that the organiser has covered is on no screen, and leads no player to its owner."""

from tetris_core.protocol.requests import Join, Leave
from tetris_server.organiser.names import Names


def cover(network, name):
    Names(network.hub).rename(name, "Otter", network.now)
    network.run(0.5)


def rooms(network):
    return [room.name for room in network.hub.lobby.rooms.values()]


def test_a_room_loses_its_makers_name_after_she_has_left_it(network):
    rude, bob = network.join("Rude"), network.join("Bob")
    rude.ask(Join())
    bob.ask(Join("Rude"))
    rude.ask(Leave())
    cover(network, "Rude")
    assert rooms(network) == ["Otter"] and bob.session.room.name == "Otter"


def test_so_does_her_second_room_which_has_a_number(network):
    rude, bob = network.join("Rude"), network.join("Bob")
    rude.ask(Join())
    bob.ask(Join("Rude"))
    rude.ask(Join())
    assert rooms(network) == ["Rude", "Rude 2"]
    cover(network, "Rude")
    assert rooms(network) == ["Otter", "Otter 2"]


def test_so_does_a_room_that_waits_for_her_after_a_restart(network):
    rude = network.join("Rude")
    rude.ask(Join())
    network.run(1.5)
    network.crash([])
    cover(network, "Rude")
    network.crash([rude])
    assert rooms(network) == ["Otter"] and rude.session.room.name == "Otter"


def test_a_strangers_room_keeps_a_name_that_happens_to_be_hers(network):
    network.join("Bob").ask(Join("Friday"))
    network.join("Friday")
    cover(network, "Friday")
    assert rooms(network) == ["Friday"]
