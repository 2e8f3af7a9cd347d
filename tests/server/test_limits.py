"""How much a client can make the server do or remember."""

from itertools import takewhile

import pytest

from testbed.memory_archive import stored_names
from testbed.network import Network
from tetris_core.protocol import events
from tetris_core.protocol.framing import encode
from tetris_core.protocol.requests import FetchRankings, FetchReplay, Join, Press, Say, Solo
from tetris_core.replay.verify import verify
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.session import dispatch, greeting, lookups
from tetris_server.session.capacity import Capacity
from tetris_server.storage.players import delete_unused_if_full


@pytest.mark.parametrize(("extra", "fatal"), [(0, None), (1, "frame_too_large")])
def test_a_frame_is_at_most_four_kib(network, extra, fatal):
    client = network.join()
    padding = 4096 - (len(encode(Say("x" * 300))) - 4 - 300)
    client.ask(Say("x" * (padding + extra)))
    assert client.fatal() == fatal


@pytest.mark.parametrize(("each_tenth", "fatal"), [(30, None), (45, "too_fast")])
def test_keystrokes_are_held_to_300_a_second(network, each_tenth, fatal):
    client = network.solo(mode="zen")
    for _ in range(60):
        client.wire.write(encode(Press("cw")) * each_tenth)
        network.run(0.1)
    assert client.fatal() == fatal


def test_a_client_that_is_refused_without_end_is_closed(network):
    client = network.join()
    client.wire.write(encode(Say("hello?")) * 601)
    network.run(0.1)
    assert client.fatal() == "too_fast"


@pytest.mark.slow
def test_the_hundred_and_first_joins_as_a_spectator(network):
    clients = network.room(*(f"p{n}" for n in range(101)), options={"pings": False})
    assert [client.session.member.watching for client in clients] == [False] * 100 + [True]


@pytest.mark.parametrize("limit", ["MAX_UNPACKED", "MAX_RECORDS"])
def test_a_replay_that_nears_its_limit_ends_the_match_with_a_result(network, monkeypatch, limit):
    monkeypatch.setattr(f"tetris_core.replay.recording.{limit}", 400)
    client = network.solo(mode="zen")
    client.press("left right " * 100)
    assert client.match.end.result.standings[0].outcome == "stopped"
    assert verify(network.archive.replay()).status == "ok"


def test_one_machine_on_ipv6_counts_as_one_address():
    network = Network(capacity=Capacity(per_address=1))
    addresses = ["2a00:0:0:1::1", "2a00:0:0:1::2", "2a00:0:0:2::1"]
    assert [network.join(address=at).fatal() for at in addresses] == [None, "server_full", None]


def test_lookups_cannot_pile_up(network, monkeypatch):
    monkeypatch.setattr(lookups, "MAX_LOOKUPS", 6)
    waiting = []
    network.archive.rankings = network.archive.read = lambda *call: waiting.append(call[-1])
    ada, bob = network.join(), network.join("Bob")
    assert [ada.ask(FetchRankings("scores")) for _ in range(5)] == [None] * 4 + ["busy"]
    assert [bob.ask(FetchReplay("m")) for _ in range(3)] == [None, None, "busy"]
    waiting[0](None)
    network.run(0.1)
    assert ada.session.refusal.code == "no_rankings"
    assert ada.ask(FetchRankings("scores")) is None


def test_results_cannot_pile_up(network):
    ada = network.join()
    assert [ada.ask(Solo()) for _ in range(31)] == [None] * 30 + ["too_fast"]
    network.archive.unstored = dispatch.MAX_UNSTORED
    bob = network.join("Bob")
    assert (bob.ask(Solo()), bob.ask(Join())) == ("busy", "busy")


def test_an_address_claims_only_so_many_names_and_the_rest_play_unrated(network, monkeypatch):
    monkeypatch.setattr(greeting, "NEW_NAMES", 1)
    network = Network()
    ada, bob = network.versus(options={"address": "192.0.2.1"})
    bob.top_out()
    assert not ada.match.end.ranked
    network.run(60)
    network.join("Cy", address="192.0.2.1")
    assert stored_names(network.archive.database) == ["Ada", "Cy"]


def test_a_full_register_takes_no_more_and_can_be_cleared_of_those_who_never_played(
    network, monkeypatch
):
    monkeypatch.setattr("tetris_server.players.registry.MAX_PLAYERS", 2)
    monkeypatch.setattr("tetris_server.storage.players.MAX_PLAYERS", 2)
    network.solo().top_out()
    assert [network.join(name).session.name for name in ("Bob", "Cy")] == ["Bob", "Cy"]
    assert stored_names(network.archive.database) == ["Ada", "Bob"]
    network.archive.database.write(delete_unused_if_full)
    assert stored_names(network.archive.database) == ["Ada"]


def test_a_crowd_of_one_name_is_not_searched_through_and_each_keeps_their_number(network):
    registry = network.hub.registry
    for number in range(1, 1000):
        registry.make(f"Ada {number}".removesuffix(" 1"))
    tried = takewhile(lambda it: it[1], registry.names.candidates("Ada"))
    assert len(list(tried)) <= 200
    name = network.join("Ada").session.name
    assert (
        network.join("Ada").session.name == name != network.join("Ada", token="b" * 16).session.name
    )


def test_the_table_of_addresses_forgets_the_longest_unseen():
    table = BucketsByAddress(per_second=0, burst=1)
    assert table.of("192.0.2.1", 0).spend(0) and table.of("192.0.2.2", 0).spend(0)
    for n in range(9_999):
        table.of(f"10.0.{n >> 8}.{n & 255}", 0)
    assert not table.of("192.0.2.2", 0).spend(0) and table.of("192.0.2.1", 0).spend(0)


def test_spectators_who_have_gone_are_forgotten(network):
    ada, _ = network.versus()
    cy = network.join("Cy")
    cy.ask(Join("club", watch=True))
    assert cy.received(events.Start)
    cy.session.leave()
    network.run(0.1)
    (room,) = network.hub.lobby.places
    assert [it.recipient.name for it in room.live._audience._viewers.values()] == [
        ada.session.name,
        "Bob",
    ]
