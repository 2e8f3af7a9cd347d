"""A room with a password that closes while its host is offline."""

from datetime import timedelta

import pytest

from testbed.network import START, Network
from tetris_core.protocol.limits import FIRST_ROOM, RESUME_SECONDS
from tetris_core.protocol.requests import Join, Leave, Remove
from tetris_server.rooms import lapsed_rooms


def lapse(network, room="Den", password="sesame"):
    """Returns a player whom the host had removed."""
    ada, pest = network.join("Ada"), network.join("Pest")
    ada.ask(Join(room, "modern", password=password))
    pest.ask(Join(room, password=password))
    ada.ask(Remove("Pest"))
    host = network.hub.lobby.named(room).members.host
    ada.pings, ada.wire.cut = False, True
    network.hub.disconnect(network.hub.sessions.peer_of[host], network.now)
    network.run(RESUME_SECONDS + 1)
    assert not network.hub.lobby.rooms
    return pest


@pytest.fixture
def network():
    return Network()


def test_its_password_opens_it_again_as_it_was_and_its_host_comes_back_to_it(network):
    pest, ben = lapse(network), network.join("Ben")
    assert ben.ask(Join("den")) == ben.ask(Join("Den", password="guess")) == "wrong_password"
    assert pest.ask(Join("Den", password="sesame")) == "removed"
    assert not network.hub.lobby.rooms
    ben.ask(Join("den", password="sesame", create=False))
    room = ben.session.room
    assert (room.name, room.rules, room.locked, room.host) == ("Den", "modern", True, "Ben")
    network.join("Ada").ask(Join("Den"))
    network.run(0.5)
    assert ben.session.room.host == "Ada"


def test_its_name_is_free_after_a_while(network, monkeypatch):
    monkeypatch.setattr(lapsed_rooms, "LAPSE_SECONDS", 5)
    lapse(network)
    network.run(5)
    ben = network.join("Ben")
    assert ben.ask(Join("Den", create=False)) == "no_room"
    assert ben.ask(Join("Den")) is None and not ben.session.room.locked


def test_it_is_gone_next_week_though_the_server_was_empty_meanwhile(network, monkeypatch):
    lapse(network)
    monkeypatch.setattr("testbed.network.START", START + timedelta(days=7))
    ben = network.join("Ben")
    assert ben.ask(Join("Den")) is None and not ben.session.room.locked


@pytest.mark.parametrize(
    ("room", "password", "only_new"),
    [("Den", "", False), (FIRST_ROOM, "sesame", False), ("Den", "sesame", True)],
)
def test_it_is_in_the_way_of_no_one_who_means_a_new_room(network, room, password, only_new):
    ben = lapse(network, room, password)
    assert ben.ask(Join(room, only_new=only_new)) is None and ben.session.room.rules == "classic"


def test_a_room_that_its_host_leaves_is_forgotten(network):
    ada = network.join("Ada")
    ada.ask(Join("Den", password="sesame"))
    ada.ask(Leave())
    assert network.join("Ben").ask(Join("Den")) is None
