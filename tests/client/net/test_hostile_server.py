"""A server that sends rubbish ends the session with a sentence, and hangs or crashes nothing."""

import copy
import re
import tracemalloc

import msgpack
import msgspec
import pytest
import trio
from msgspec.structs import replace

from testbed.network import Network
from tests.core.mutations import with_one_odd_value
from tetris_client.net.address import Address
from tetris_client.net.connection import Connection
from tetris_client.net.session import NONSENSE, Session
from tetris_core.engine.units import MAX_TICKS
from tetris_core.protocol import events
from tetris_core.protocol.framing import BadFrame, encode, event_decoder
from tetris_core.protocol.requests import Hello
from tetris_core.protocol.timeline import Timeline
from tetris_core.translation import Phrase

WELCOME = encode(events.Welcome(1, "id", "Ada"))


def frame(body):
    return len(body).to_bytes(4, "big") + body


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n", "is not a Tetris server"),
        (b"\0\0\0\x09half", "is not a Tetris server"),
        (WELCOME + b"\xff\xff\xff\xff", "over the limit of 131072"),
        (WELCOME + frame(b"\xc1"), "Cannot follow the server"),
        (WELCOME + frame(msgpack.packb({"type": "pong"})), "Cannot follow the server"),
        (
            WELCOME
            + encode(events.Error.of("x", Phrase("why", "\x1b[2J" + "!" * 9999), fatal=True)),
            r"^\ufffd\[2J!{296}$",
        ),
    ],
    ids=range(6),
)
async def test_rubbish_on_the_socket(nursery, data, sentence):
    async def send_rubbish(stream):
        await stream.send_all(data)
        await stream.send_eof()
        await trio.sleep_forever()

    (listener,) = await trio.open_tcp_listeners(0, host="127.0.0.1")
    nursery.start_soon(trio.serve_listeners, send_rubbish, [listener])
    address, session = Address(*listener.socket.getsockname()), Session(lambda request: None)
    await Connection(address, Hello(1), session.receive, retry_seconds=0).run()
    assert re.search(sentence, session.lost)


def test_nested_array_headers_allocate_little():
    tracemalloc.start()
    with pytest.raises(BadFrame):
        list(event_decoder().feed(frame(b"\xdc\x10\x00" * 1000)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


def test_any_odd_value_in_any_message_of_a_match_is_refused_or_can_be_played():
    network = Network()
    ada, bob, _ = network.versus("Ada", "Bob", "Cy", rules="modern")
    network.live_match(ada).games[0].receive(2, hole=1)
    ada.press("hold drop", gap=0.1)
    own = [s for s in ada.received(events.Snapshot) if s.private]
    so_far = [
        *(ada.received(kind)[-1] for kind in (events.RoomState, events.Start, events.Clock)),
        *own,
    ]
    ada.top_out()
    bob.top_out()
    refused, later = 0, [ada.match.eligibility, ada.match.end]
    for event in [*so_far[:3], own[-1], *later, ada.received(events.Pong)[0]]:
        fields = msgpack.unpackb(msgspec.msgpack.encode(event))
        for odd in with_one_odd_value(copy.deepcopy(fields)):
            try:
                (decoded,) = event_decoder().feed(frame(msgpack.packb(odd)))
            except BadFrame:
                continue
            session = Session(lambda request: None)
            for each in [ada.received(events.Pong)[0], *so_far, decoded]:
                session.receive(each, ada.now)
            refused += session.lost == NONSENSE
            if isinstance(decoded, events.RoomState) and decoded.name != "club":
                continue  # The server has moved the client to another room.
            for key in ("cw", "drop", "hold", "drop"):
                session.match.press(key, ada.now + 1)
            assert len(session.match.views()) == session.match.setup.seats
    assert refused > 50


def test_a_timeline_from_long_ago_is_not_played_through(network):
    ada = network.solo(mode="zen")
    ada.session.receive(events.Clock(Timeline(0, -1e12)), ada.now)
    assert ada.match.tick == MAX_TICKS


@pytest.mark.parametrize(
    "change",
    [
        {"tick": 2**60},
        {"garbage": ((2**40, 0),)},
        {"previews": "T" * 9999},
        {"lines": 2**63},
        {"speed": 0},
    ],
)
def test_an_impossible_board_ends_the_session(network, change):
    ada = network.solo(mode="zen")
    snapshot = ada.received(events.Snapshot)[-1]
    ada.session.receive(replace(snapshot, status=replace(snapshot.status, **change)), ada.now)
    assert ada.session.lost == NONSENSE


@pytest.mark.parametrize(
    "change",
    [
        {"options": {"previews": 99}},
        {"options": {"hold": "x" * 9999}},
        {"options": {"colour": "red"}},
        {"rules": "chess"},
        {"mode": "sprint"},
        {"auto_start": 10**6},
        {"departed": (events.MemberState("Eve", False, False, 0, False, team=9),)},
    ],
)
def test_an_impossible_room_ends_the_session(network, change):
    (ada,) = network.room("Ada", rules="modern")
    ada.session.receive(replace(ada.session.room, **change), ada.now)
    assert ada.session.lost == NONSENSE


def test_an_invitation_that_no_environment_could_hold_ends_the_session():
    session = Session(lambda request: None)
    session.receive(events.Welcome(1, "id", "Ada", invitation="a\0b"), 0)
    assert session.lost == NONSENSE


def test_the_reason_why_a_game_is_not_ranked_stays_short_text(network):
    ada, _ = network.versus()
    eligibility = events.Eligibility(False, "\x1b[2J" + "!" * 4000)
    ada.receive(eligibility)
    ada.receive(replace(ada.session.room, eligibility=eligibility))
    reasons = {ada.match.eligibility.reason, ada.session.room.eligibility.reason}
    assert reasons == {"\ufffd[2J" + "!" * 296}


def test_inputs_that_are_never_acknowledged_do_not_pile_up(network):
    ada = network.solo(mode="zen")
    ada.wire.cut = True
    assert sum(ada.match.press("cw", ada.now) for _ in range(1000)) == 600
