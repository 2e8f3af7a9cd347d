"""Frames: their bytes, their limits, and what a broken one does."""

import tracemalloc

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.mutations import msgpack_values, mutations, quick, with_one_odd_value
from tests.core.positions import play
from tetris_core import Game, Match
from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Counts
from tetris_core.engine.well import Well
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import BadFrame, Unknown, encode, event_decoder, request_decoder
from tetris_core.protocol.timeline import Timeline
from tetris_core.translation import Phrase


def a_snapshot():
    game = play(Game("modern", board=["XXX...XXXX"], queue="TIO"), "drop hold")
    game.receive(2, hole=3)
    return events.Snapshot(0, game.status(), Counts(), well=game.well.stack, private=game.private())


def a_result():
    match = Match()
    match.stop()
    return match.result


REQUESTS = [
    requests.Hello(1, "Åsa 名前"),
    requests.Ping(1.5),
    requests.Solo("modern", "sprint", 3),
    requests.Join("den", seats=4),
    requests.Leave(),
    requests.Press("left", seq=7, tick=90, piece=2, repeat=True),
    requests.SetSpeed(20, seq=8),
    requests.Resume(seq=9, at=12.25),
]
EVENTS = [
    events.Error.of("bad_frame", Phrase("why", "No."), fatal=True),
    events.Start("m", Setup.newest("modern", seats=2), ("Ada", "Bo"), 1),
    events.Clock(Timeline(5, 2.5, 9)),
    a_snapshot(),
    events.End("m", a_result()),
    events.ReplayChunk("m", 0, 3, b"\x00\xff\x80"),
]
both_directions = pytest.mark.parametrize(
    ("decoder", "messages"),
    [(request_decoder, REQUESTS), (event_decoder, EVENTS)],
    ids=["up", "down"],
)


def frame(body):
    return len(body).to_bytes(4, "big") + body


def framed(value):
    return frame(msgpack.packb(value))


def refusal(data, decoder=request_decoder):
    with pytest.raises(BadFrame) as caught:
        list(decoder().feed(data))
    return caught.value


def survives(decoder, data):
    """The messages in these bytes. Anything but a well-formed BadFrame fails the test."""
    try:
        return list(decoder().feed(data))
    except BadFrame as error:
        assert error.code in ("frame_too_large", "bad_frame", "bad_message")
        assert str(error).isprintable()
        return []


def test_a_frame_is_a_big_endian_length_and_a_map_with_a_type():
    assert encode(requests.Press("cw", seq=1)) == (
        b"\x00\x00\x00\x18"  # 24 bytes follow
        b"\x83"  # a map of three; fields at their defaults are left out
        b"\xa4type\xa5press"
        b"\xa3key\xa2cw"
        b"\xa3seq\x01"
    )


@both_directions
@pytest.mark.parametrize("size", [1, 3, 50, 10_000])
def test_messages_survive_however_the_bytes_are_split(decoder, messages, size):
    data, feed = b"".join(map(encode, messages)), decoder().feed
    chunks = [data[at : at + size] for at in range(0, len(data), size)]
    assert [message for chunk in chunks for message in feed(chunk)] == messages


def test_unknown_fields_and_types_are_passed_over():
    data = framed({"type": "dance"}) + framed({"type": "press", "key": "cw", "flair": [1, {}]})
    assert list(request_decoder().feed(data)) == [Unknown(), requests.Press("cw")]


def test_a_client_cannot_send_a_servers_message():
    assert list(request_decoder().feed(encode(EVENTS[0]))) == [Unknown()]


def test_messages_before_a_bad_frame_are_delivered():
    messages = request_decoder().feed(encode(requests.Leave()) + frame(b"\xc1"))
    assert next(messages) == requests.Leave()
    with pytest.raises(BadFrame):
        next(messages)


def test_bytes_are_kept_even_if_nobody_asks_for_their_messages():
    data, decoder = encode(requests.Leave()), request_decoder()
    decoder.feed(data[:5])
    assert list(decoder.feed(data[5:])) == [requests.Leave()]


@pytest.mark.parametrize(("decoder", "limit"), [(request_decoder, 4096), (event_decoder, 131_072)])
def test_an_oversize_frame_is_refused_from_its_length_alone(decoder, limit):
    assert list(decoder().feed(limit.to_bytes(4, "big"))) == []
    assert refusal((limit + 1).to_bytes(4, "big"), decoder).code == "frame_too_large"


def test_a_whole_replay_chunk_fits_in_a_frame():
    chunk = events.ReplayChunk("m", 0, 10**6, bytes(64 * 1024))
    assert list(event_decoder().feed(encode(chunk))) == [chunk]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xc1",  # never used by msgpack
        b"\x81\xa4type",  # cut short
        b"\x81\xa4type\xa5leave\x00",  # something after the map
        b"\x81\xa4type\xa2\xff\xfe",  # not UTF-8
        b"\x81\xa4type\x01",
        b"\x81\x90\x01",  # a list as a key
        b"\x80",
        b"\x91\xa5leave",
        b"\xd6\xff\x00\x00\x00\x00",  # a timestamp
        b"\xdd\xff\xff\xff\xff",  # four thousand million elements
        b"\xdb\xff\xff\xff\xff",
        b"\x91" * 4000,
    ],
    ids=lambda body: body[:12].hex(),
)
def test_a_body_that_is_not_one_map_with_a_type(body):
    assert refusal(frame(body)).code == "bad_frame"


@pytest.mark.parametrize(
    ("fields", "culprit"),
    [
        ({"type": "press"}, "key"),
        ({"type": "press", "key": "up"}, "key"),
        ({"type": "press", "key": "\x1b[2J" * 500}, "press"),
        ({"type": "press", "key": "cw", "seq": -1}, "seq"),
        ({"type": "press", "key": "cw", "tick": 1.5}, "tick"),
        ({"type": "press", "key": "cw", "piece": True}, "piece"),
        ({"type": "set_speed", "speed": 21}, "speed"),
        ({"type": "ping", "stamp": float("nan")}, "stamp"),
        ({"type": "ping", "stamp": float("inf")}, "stamp"),
    ],
)
def test_a_wrong_field_is_named_in_a_short_printable_sentence(fields, culprit):
    error = refusal(framed(fields))
    assert error.code == "bad_message"
    assert culprit in str(error)
    assert str(error).isprintable()
    assert len(str(error)) < 300


@pytest.mark.parametrize("length", [64, 4000])
def test_nested_array_headers_from_a_client_allocate_little(length):
    tracemalloc.start()
    try:
        refusal(frame((b"\xdc" + length.to_bytes(2, "big")) * 1365))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1024 * 1024


@both_directions
def test_damaged_frames_raise_only_bad_frame(decoder, messages):
    read = [
        survives(decoder, frame(body))
        for message in messages
        for body in mutations(encode(message)[4:], 300)
    ]
    assert any(read)
    assert not all(read)


@both_directions
def test_odd_values_in_any_field_raise_only_bad_frame(decoder, messages):
    read = [
        survives(decoder, framed(odd))
        for message in messages
        for odd in with_one_odd_value(msgpack.unpackb(encode(message)[4:]))
    ]
    assert any(read)
    assert not all(read)


def test_a_snapshot_with_an_odd_value_is_refused_or_can_be_played():
    played = 0
    for odd in with_one_odd_value(msgpack.unpackb(encode(a_snapshot())[4:])):
        for got in survives(event_decoder, framed(odd)):
            if not isinstance(got, events.Snapshot) or got.private is None:
                continue
            try:
                game = Game("modern").restored(Well.parse(got.well or ()), got.status, got.private)
            except ValueError:
                continue
            play(game, "left cw 100 drop hold drop 100")
            played += 1
    assert played


@both_directions
@quick(100)
@given(noise=st.binary(max_size=30), value=msgpack_values, pick=st.integers(0, 999))
def test_fuzzed_frames_raise_only_bad_frame(decoder, messages, noise, value, pick):
    fields = msgpack.unpackb(encode(messages[pick % len(messages)])[4:])
    fields[list(fields)[pick // 10 % len(fields)]] = value
    for data in (frame(noise), framed(value), framed(fields)):
        assert len(survives(decoder, data)) <= 1
    assert len(survives(decoder, noise)) <= len(noise) // 4
