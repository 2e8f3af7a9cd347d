"""Who is told the id of a locked room's match, which is the key to its replay."""

import re

import pytest

from testbed.network import Network
from tetris_core.protocol import events
from tetris_core.protocol.limits import MATCH_ID
from tetris_core.protocol.requests import Configure, FetchRankings, Join, Leave
from tetris_server.organiser.devices import Devices
from tetris_server.organiser.merges import Merges

QUERIES = FetchRankings("history", name="Ada"), FetchRankings("ratings")


def play(network, password):
    """Ada beats Bob, and Cy comes to watch in the middle. Returns the match's id, and the three."""
    ada, bob = network.room("Ada", "Bob")
    ada.ask(Configure(password=password))
    for client in network.start([ada, bob]):
        client.press("down", gap=0.1)
    cy = network.join("Cy")
    cy.ask(Join("club", password=password, watch=True))
    bob.ask(Leave())
    network.run_until(lambda: network.archive.finished)
    return network.archive.finished[0].id, (ada, bob, cy)


def matches_shown(client):
    for query in QUERIES:
        client.ask(query)
    answers = client.received(events.Rankings)[-len(QUERIES) :]
    assert all(answer.entries for answer in answers)
    return {entry.match for answer in answers for entry in answer.entries}


@pytest.fixture
def network():
    return Network()


def test_an_open_rooms_match_is_anyones(network):
    match, _ = play(network, "")
    assert matches_shown(network.join("Eve")) == {match}


def test_a_stranger_sees_the_result_but_never_the_id(network):
    match, there = play(network, "sesame")
    assert re.fullmatch(MATCH_ID, match) and len(match.rpartition("-")[2]) == 32
    for client in there:
        assert matches_shown(client) == {match}
    for stranger in network.join("Eve"), network.join("Guest", token=None):
        assert matches_shown(stranger) == {""}
        assert match[-32:].encode() not in stranger.bytes


def test_it_follows_a_spectator_to_another_device_and_into_a_merge(network):
    match, _ = play(network, "sesame")
    code = Devices(network.hub).seat_code("Cy")
    assert matches_shown(network.join(code, token="the token of a new phone")) == {match}
    eve = network.join("Eve")
    Merges(network.hub).merge("Cy", "Eve", network.now)
    assert matches_shown(eve) == {match}


def test_taking_the_name_of_a_guest_who_was_there_gains_nothing(network):
    ada, bob = network.room("Ada", "Bob", password="sesame")
    guest = network.join("Guest", token=None)
    guest.ask(Join("club", password="sesame", watch=True))
    for client in network.start([ada, bob]):
        client.press("down", gap=0.1)
    bob.ask(Leave())
    guest.wire.hang_up()
    network.run_until(lambda: network.archive.finished and not network.hub.registry.named("Guest"))
    assert matches_shown(network.join("Guest", token=None)) == {""}
