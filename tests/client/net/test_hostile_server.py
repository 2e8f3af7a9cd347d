"""A server that sends rubbish ends the session with a sentence, and hangs or crashes nothing."""

import copy
import re
import tracemalloc
from contextlib import closing

import msgpack
import msgspec
import pytest
import trio
from msgspec.structs import replace

from testbed.network import Network
from tests.core.mutations import with_one_odd_value
from tetris_client.net.address import Address
from tetris_client.net.connection import Connection
from tetris_client.net.link import Link
from tetris_client.net.session import NONSENSE, Session
from tetris_core.engine.units import MAX_TICKS
from tetris_core.protocol import events
from tetris_core.protocol.framing import BadFrame, encode, event_decoder, request_decoder
from tetris_core.protocol.requests import Hello, Leave
from tetris_core.protocol.timeline import Timeline
from tetris_core.translation import Phrase, say

WELCOME = encode(events.Welcome(1, "id", "Ada"))


def frame(body):
    return len(body).to_bytes(4, "big") + body


def is_refused(client, event):
    """Whether the decoder or the session will have no more of a server that sends this."""
    try:
        (decoded,) = event_decoder().feed(encode(event))
    except BadFrame:
        return True
    client.session.receive(decoded, client.now)
    return client.session.lost == NONSENSE()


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
            refused += session.lost == NONSENSE()
            if session.refusal or (
                isinstance(decoded, events.RoomState) and decoded.name != "club"
            ):
                continue  # The client lacks the rules and has left, or has been moved.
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
    assert is_refused(ada, replace(snapshot, status=replace(snapshot.status, **change)))


@pytest.mark.parametrize(
    "change",
    [
        {"options": {"hold": "x" * 9999}},
        {"speed": 99},
        {"auto_start": 10**6},
        {"departed": (events.MemberState("Eve", False, False, 0, False, team=9),)},
    ],
)
def test_an_impossible_room_ends_the_session(network, change):
    (ada,) = network.room("Ada", rules="modern")
    assert is_refused(ada, replace(ada.session.room, **change))


@pytest.mark.parametrize(
    ("change", "lacking"),
    [
        ({"options": {"previews": 99}}, "the option previews=99"),
        ({"options": {"colour": "\x1b[2J"}}, "the option colour=\ufffd[2j"),
        ({"rules": "\n" + "x" * 999}, "the rule set \ufffd" + "x" * 23),
        ({"mode": "sprint"}, "the mode sprint"),
    ],
)
def test_unknown_rules_are_named_in_short_printable_text(network, change, lacking):
    (ada,) = network.room("Ada", rules="modern")
    assert not is_refused(ada, replace(ada.session.room, **change))
    assert say(ada.session.refusal.phrase) == f"Upgrade to play: this release lacks {lacking}."
    assert ada.session.room is None


def test_a_phrase_stays_short_printable_text_wherever_it_comes(network):
    ada, _ = network.versus()
    bad, good = "\x1b[2J" + "!" * 4000, "\ufffd[2J" + "!" * 296
    sent, shown = (Phrase("c", it, {"a": it, "b": Phrase("d", it), "n": 3}) for it in (bad, good))
    eligibility = events.Eligibility(False, phrase=sent)
    live = events.LiveSet("Cup 1", "Final", sent, ("Ada", "Bob"), (0, 0))
    ada.receive(eligibility)
    ada.receive(replace(ada.session.room, eligibility=eligibility))
    ada.receive(events.Error("no", "No.", sent))
    ada.receive(events.Saved(ada.match.id, phrase=sent))
    ada.receive(events.TournamentState("Cup", "swiss", "running", live=(live,)))
    session = ada.session
    holders = ada.match.eligibility, session.room.eligibility, session.refusal, ada.match.saved
    assert [it.phrase for it in holders] == [shown] * 4
    assert session.tournament.live[0].stage_phrase == shown


def test_phrases_inside_phrases_overflow_no_stack():
    opening = b"\x83" + b"".join(map(msgpack.packb, ["code", "c", "text", "t", "values"]))
    error = b"\x84" + b"".join(map(msgpack.packb, ["type", "error", "code", "c", "message", "t"]))
    outcomes = set()
    for depth in range(1, 600):
        nested = (opening + b"\x81\xa1a") * depth + b"\x01"
        try:
            (event,) = event_decoder().feed(frame(error + msgpack.packb("phrase") + nested))
        except BadFrame:
            outcomes.add("refused")
        else:
            session = Session(lambda request: None)
            session.receive(event, 0)
            outcomes.add(say(session.refusal.phrase))
    assert outcomes == {"t", "refused"}


async def test_a_link_hangs_up_on_nonsense_rather_than_hold_a_seat():
    (listener,) = await trio.open_tcp_listeners(0, host="127.0.0.1")
    async with listener:
        with closing(
            Link(Address(*listener.socket.getsockname()), Hello(1), lambda *_: "")
        ) as link:
            async with await listener.accept() as stream:
                await stream.send_all(WELCOME + encode(events.Chat("Eve", "!" * 9999)))
                while not link.session.lost:
                    await trio.sleep(0.01)
                    link.pump()
                said = b"".join([data async for data in stream])
    assert list(request_decoder().feed(said))[-1] == Leave()


def test_inputs_that_are_never_acknowledged_do_not_pile_up(network):
    ada = network.solo(mode="zen")
    ada.wire.cut = True
    assert sum(ada.match.press("cw", ada.now) for _ in range(1000)) == 600
