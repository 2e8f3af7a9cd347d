"""Greetings, limits, and faults that must stay with the connection or room that has them."""

import msgpack
import pytest

from testbed.network import Network
from tetris_core.protocol import events
from tetris_core.protocol.framing import encode
from tetris_core.protocol.requests import FetchReplay, Hello, Ping, Press, Ready, Share, Solo
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify
from tetris_server.session.capacity import Capacity


def frame(value):
    body = msgpack.packb(value)
    return len(body).to_bytes(4, "big") + body


def stranger(network):
    """A client with a fresh connection on which nothing has been said."""
    client = network.join("Eve", token=None, pings=False)
    client.wire = type(client.wire)(network, client)
    return client


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\xff\xff\xff\xff", "frame_too_large"),
        (b"GET / HTTP/1.1\r\n", "frame_too_large"),
        (b"\0\0\0\1\xc1", "bad_frame"),
        (frame([1, 2]), "bad_frame"),
        (frame({"type": "press", "key": "explode"}), "bad_message"),
        (frame({"type": "press", "key": "left", "tick": -1}), "bad_message"),
        (frame({"type": "resume", "at": float("nan")}), "bad_message"),
        (encode(Press("left")) * 601, "too_fast"),
    ],
)
def test_a_bad_frame_closes_that_connection_and_no_other(network, data, code):
    ada, bob = network.versus()
    eve = network.solo(name="Eve")
    eve.wire.write(data)
    network.run(0.1)
    assert (eve.fatal(), eve.wire.closed) == (code, True)
    assert "Eve" not in [player.name for player in network.hub.lobby.players]
    bob.top_out()
    assert ada.match.end.result.winners == (0,)
    assert verify(network.archive.replay()).status == "ok"


@pytest.mark.parametrize(("version", "side"), [(0, "client"), (2, "server")])
def test_a_version_mismatch_says_which_side_to_upgrade(network, version, side):
    client = stranger(network)
    assert client.ask(Hello(version)) == "version"
    assert client.session.refusal.message.endswith(f"upgrade the {side}.")


def test_hello_comes_first_and_soon(network):
    rude, silent = stranger(network), stranger(network)
    assert rude.ask(Solo()) == "hello_first"
    network.run(4.8)
    assert not silent.wire.closed
    network.run(0.5)
    assert silent.fatal() == "timeout"


def test_pings_do_not_stand_in_for_the_answer_to_a_challenge(network):
    client = stranger(network)
    client.receive = client.events.append
    client.send(Hello(1, identify=True))
    for _ in range(6):
        client.send(Ping())
        network.run(1)
    assert client.fatal() == "timeout"


def test_thirty_seconds_of_silence_closes_a_connection(network):
    client = network.join(pings=False)
    network.run(29.5)
    assert not client.wire.closed
    network.run(1)
    assert client.fatal() == "timeout"


def test_unknown_fields_are_ignored_and_unknown_types_refused(network):
    client = network.join()
    client.wire.write(frame({"type": "solo", "colour": "red"}) + frame({"type": "dance"}))
    network.run(0.1)
    assert client.match and client.session.refusal.code == "unknown_type" and not client.wire.closed


def test_requests_past_twenty_a_second_are_refused(network):
    client = network.join(pings=False)
    network.run(1)
    client.events.clear()
    client.wire.write(encode(Ping()) * 25)
    network.run(0.01)
    assert len(client.received(events.Pong)) == 20
    assert [error.code for error in client.received(events.Error)] == ["too_fast"] * 5


def test_a_full_server_says_so_and_loopback_has_no_share_of_its_own():
    network = Network(capacity=Capacity(connections=4, per_address=1))
    addresses = ["192.0.2.1", "192.0.2.1", "127.0.0.1", "127.0.0.1", "127.0.0.1", "127.0.0.1"]
    clients = [network.join(f"P{n}", address=address) for n, address in enumerate(addresses)]
    assert [c.fatal() for c in clients] == [None, "server_full", None, None, None, "server_full"]


def test_a_slow_reader_skips_to_the_newest_state_and_is_dropped_in_the_end(network):
    ada, bob = network.versus()
    bob.wire.backlog = 1
    bob.events.clear()
    ada.press("drop left_wall drop right_wall drop", gap=0.2)
    assert not bob.received(events.Snapshot)
    bob.wire.backlog = 0
    network.run(0.1)
    assert bob.match.confirmed(0).well == network.live_match(ada).games[0].well
    bob.wire.backlog = 1
    network.run(31)
    assert bob.fatal() == "too_slow"


def test_a_bug_in_one_room_ends_only_that_room(caplog):
    network = Network()
    ada, bob = network.versus()
    cy = network.solo(name="Cy")
    network.live_match(cy).idle = None
    network.run(1)
    assert (cy.session.refusal.code, cy.match) == ("room_closed", None)
    assert "a bug in the server closed a room" in caplog.text
    assert ada.running and bob.running
    assert cy.ask(Solo()) is None and cy.match


def test_no_message_of_a_live_match_holds_the_seed_or_its_replay(network):
    ada, bob = network.versus(rules="modern")
    ada.press("drop left drop")
    assert ada.ask(FetchReplay(ada.match.start.match)) == "no_replay"
    live = ada.bytes + bob.bytes
    bob.top_out()
    download = ada.session.fetch_replay(ada.match.start.match)
    network.run(0.1)
    seed = Replay.from_bytes(download.data).header.seed
    assert seed not in live and seed.hex().encode() not in live
    assert not any(s.private for s in ada.received(events.Snapshot) if s.seat == 1)


def test_a_client_can_ask_for_its_own_board_only(network):
    ada, _ = network.versus(options={"boards": "own"})
    network.run(3)
    assert {snapshot.seat for snapshot in ada.received(events.Snapshot)} == {0}


def test_only_those_on_its_machine_learn_the_servers_folders(network):
    near, far = network.solo(), network.solo(name="Bob", address="192.0.2.1")
    near.top_out()
    far.top_out()
    assert near.match.saved.path.startswith("/club/replays/")
    assert far.match.saved.path == f"replays/{far.match.start.match}.replay"


def test_only_its_own_player_opens_an_embedded_server(network):
    assert network.join().ask(Share()) == "not_allowed"
    embedded = Network(share=lambda: events.Shared(("192.0.2.7:7420",)))
    assert embedded.join(address="192.0.2.1").ask(Share()) == "not_allowed"
    owner = embedded.join()
    owner.ask(Share())
    assert owner.session.shared.addresses == ("192.0.2.7:7420",)


def test_requests_that_make_no_sense_now_are_refused_by_code(network):
    client = network.join()
    assert client.ask(Ready()) == "no_room"
    assert client.ask(Solo("nes")) == "bad_setting"
    assert client.ask(Solo("classic", "race")) == "bad_setting"
    assert client.ask(Hello(1)) == "not_allowed"
    assert client.ask(Press("drop")) is None
