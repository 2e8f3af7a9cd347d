"""What the window relies on in a greeting, and in a rename."""

import pytest

from testbed.network import Network
from tetris_client.net.protocol import KnownPlayer
from tetris_core.protocol import requests
from tetris_core.protocol.events import Shared
from tetris_server.organiser.names import Names
from tetris_server.organiser.people import People

TOKEN = "the token of a laptop"


def greet(network, name, known_as, token=TOKEN):
    client = network.join(name, token=token, player_for=lambda _: KnownPlayer(name=known_as))
    return client.session.welcome


def test_an_old_name_chooses_among_a_devices_players_and_makes_none(network):
    ada = network.join("Ada", token=TOKEN).session.welcome
    assert greet(network, "Addy", known_as="Ada").player == ada.player
    assert greet(network, "Bob", known_as="Robert").name == "Bob"
    assert greet(network, "Cy", known_as="Ada", token="the token of another").name == "Cy"


@pytest.mark.parametrize("order", ["door", "class list"])
def test_the_owner_of_an_embedded_server_is_never_kept_out_of_it(order):
    network = Network(share=lambda: Shared(()))
    if order == "door":
        People(network.hub).close_door()
    else:
        network.hub.labels.policy.change("class_list", ())
    assert network.join("Teacher").online
    assert not network.join("Stranger", address="192.0.2.9").online


def test_a_welcome_says_whether_the_name_can_be_changed(network):
    ada = network.join("Ada")
    assert not ada.session.welcome.name_fixed
    Names(network.hub).rename("Ada", "Brave Otter", network.now)
    network.run(0.1)
    assert ada.session.welcome.name_fixed and ada.ask(requests.Rename("Ada")) == "not_allowed"


def test_a_room_that_is_renamed_with_its_maker_keeps_its_match_and_chat(network):
    ada, bob = network.join("Ada"), network.join("Bob")
    ada.ask(requests.Join())
    bob.ask(requests.Join("Ada"))
    ada.ask(requests.Say("hello"))
    match = network.start([ada, bob])[1].match
    Names(network.hub).rename("Ada", "Brave Otter", network.now)
    network.run(0.3)
    assert bob.match is match and ada.running
    for session in (ada.session, bob.session):
        assert session.room.name == "Brave Otter" and "Brave Otter" in session.match.names
        assert [(line.name, line.text) for line in session.chat] == [("Brave Otter", "hello")]
