"""The protocol over `/ws`."""

import random

import pytest
import trio
from wsproto import events as ws

from tests.server.web.served import OWN, WebSocket, request_bytes
from tetris_core.protocol.framing import encode, event_decoder
from tetris_core.protocol.requests import Hello

HELLO = '{"type": "hello", "version": 1, "name": "Жанна"}'


@pytest.mark.parametrize("step", [1, None])
async def test_a_game_is_played_to_its_end_however_the_bytes_are_split(serve, autojump_clock, step):
    served = serve()
    socket = WebSocket(served.connect())
    await socket.open(OWN, step)
    await socket.send(ws.TextMessage(HELLO), step=step)
    assert (await socket.wait_for("welcome"))["name"] == "Жанна"
    await socket.say(step, type="solo", rules="modern", countdown=0)
    await socket.wait_for("snapshot")
    for _ in range(20):
        await socket.say(step, type="press", key="drop")
    end = await socket.wait_for("end")
    assert end["result"]["standings"][0]["outcome"] == "topped_out"
    reply = await served.ask(f"/replay/{end['match']}.replay")
    assert reply.body == served.archive.files[end["match"]]


async def test_fragments_are_joined_and_a_ping_among_them_is_answered(serve, autojump_clock):
    socket = await serve().websocket()
    pieces = [ws.TextMessage(letter, message_finished=False) for letter in HELLO]
    await socket.send(*pieces, ws.Ping(b"there?"), ws.TextMessage(""))
    assert await socket.wait_for("welcome") and socket.pongs == [b"there?"]


async def test_a_message_that_comes_with_the_handshake_is_not_lost(serve, autojump_clock):
    client = serve().connect()
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": 13}
    unmasked = bytes([0x81, 0x80 + len(HELLO.encode()), 0, 0, 0, 0]) + HELLO.encode()
    await client.send(request_bytes("/ws", upgrade | {"Sec-WebSocket-Key": "a2V5"}) + unmasked)
    assert b'{"type":"welcome"' in await client.until_closed()


@pytest.mark.parametrize(
    ("events", "code", "close_code"),
    [
        ([ws.TextMessage("é" * 2049)], "frame_too_large", 1009),
        ([ws.TextMessage("x" * 100, message_finished=False)] * 41, "frame_too_large", 1009),
        ([ws.BytesMessage(HELLO.encode())], "bad_frame", 1003),
        ([ws.TextMessage(HELLO * 2)], "bad_frame", 1000),
        ([ws.TextMessage("")], "bad_frame", 1000),
        ([ws.Ping()] * 201, "too_fast", 1008),
        ([ws.Pong()] * 201, "too_fast", 1008),
        ([ws.TextMessage("", message_finished=False)] * 201, "too_fast", 1008),
        ([], "timeout", 1000),
    ],
)
async def test_a_bad_client_is_told_why_and_closed(serve, autojump_clock, events, code, close_code):
    served = serve()
    socket = await served.websocket()
    await socket.send(*events)
    assert (await socket.wait_for("error"))["code"] == code
    assert await socket.wait_for() is None and socket.close_code == close_code
    assert await socket.client.until_closed() == b"" and not served.hub.peers


async def test_a_message_of_exactly_the_limit_is_taken(serve, autojump_clock):
    socket = await serve().websocket()
    await socket.send(ws.TextMessage(HELLO + " " * (4096 - len(HELLO.encode()))))
    assert await socket.wait_for("welcome")


@pytest.mark.parametrize("farewell", [[ws.CloseConnection(1001)], [ws.CloseConnection(1005)], []])
async def test_a_page_that_is_closed_or_cut_off_keeps_its_seat(serve, autojump_clock, farewell):
    served = serve()
    first = await served.websocket()
    welcome = await first.hello(keep_seat=True)
    await first.say(type="join", room="club")
    await first.send(*farewell)
    await first.wait_for("room")
    first.client.close()
    await trio.sleep(1)
    assert not served.hub.peers
    assert (await (await served.websocket()).hello(resume=welcome["resume"]))["resumed"]


async def test_a_page_on_loopback_can_neither_open_the_server_nor_learn_its_paths(
    serve, autojump_clock
):
    served = serve()
    await (window := served.connect("127.0.0.1")).send(encode(Hello(1)))
    assert next(event_decoder().feed(await window.receive())).can_share
    page = await served.websocket(address="127.0.0.1")
    assert "can_share" not in await page.hello()
    await page.say(type="share")
    assert (await page.wait_for("error", "shared"))["code"] == "not_allowed"
    await page.say(type="solo", rules="modern", countdown=0)
    await page.wait_for("snapshot")
    for _ in range(20):
        await page.say(type="press", key="drop")
    assert (await page.wait_for("saved"))["path"].startswith("replays/")


def random_frame(chance):
    first = chance.choice([0x81, 0x81, 0x01, 0x00, 0x80, 0x88, 0x89, 0x8A, chance.randrange(256)])
    code = chance.choice([0, 1000, 1004, 1005, 1006, 1015, 2999, 4000, 65535]).to_bytes(2)
    payload = chance.choice([b"", b'{"type":"ping"}', b"\xd0", code, chance.randbytes(9)])
    second = chance.choice([0x80 + len(payload)] * 7 + [len(payload), 0xFE, 0xFF])
    return bytes([first, second, 0, 0, 0, 0]) + payload


async def test_random_frames_meet_no_bug_and_leave_nobody_behind(serve, autojump_clock):
    served, chance, close_codes = serve(), random.Random(1), set()
    for _ in range(300):
        socket = await served.websocket()
        await socket.hello()
        frames = b"".join(random_frame(chance) for _ in range(6))
        await socket.client.send(frames + b"\x88\x80\0\0\0\0", chance.choice([None, 5]))
        with trio.move_on_after(0.1):
            await socket.wait_for()
        close_codes.add(socket.close_code)
        socket.client.close()
    await trio.sleep(1)
    assert {1000, 1002, 1007} <= close_codes and served.hub.idle
