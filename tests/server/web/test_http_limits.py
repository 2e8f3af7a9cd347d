"""Slow, large and rubbish requests, and floods of them."""

import random

import pytest
import trio

from tests.server.web.served import HOST, MATCH, request_bytes
from tetris_core.protocol.framing import encode, event_decoder
from tetris_core.protocol.requests import Hello
from tetris_server.session.capacity import Capacity
from tetris_server.web import site
from tetris_server.web.messages import Response
from tetris_server.web.router import Route


async def echo(request):
    return Response(200, {}, request.body)


ECHO = [Route("POST", "/echo", echo)]


def codes(data):
    return [event.code for event in event_decoder().feed(data)]


@pytest.mark.parametrize("step", [1, 7, None])
async def test_requests_in_a_row_are_answered_in_order_however_they_are_split(
    serve, autojump_clock, step
):
    client = serve(routes=ECHO).connect()
    bodies = [b"one", b"GET / HTTP/1.1\r\n\r\n", b"\n\nline" * 120]
    await client.send(b"".join(request_bytes("/echo", None, "POST", it) for it in bodies), step)
    assert [(await client.reply()).body for _ in bodies] == bodies


async def test_a_client_that_asks_leave_to_send_its_body_gets_it(serve, autojump_clock):
    client = serve(routes=ECHO).connect()
    await client.send(
        request_bytes("/echo", {"Expect": "100-continue", "Content-Length": 2}, "POST")
    )
    assert await client.receive() == b"HTTP/1.1 100 Continue\r\n\r\n"
    await client.send(b"hi")
    assert (await client.reply()).body == b"hi"


def headers(count):
    return {f"h{number}": "x" for number in range(count)}


def head_of(size):
    return request_bytes("/", {"h": "x" * (size - len(request_bytes("/", {"h": ""})))})


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (head_of(16384), 200),
        (head_of(16385), 431),
        (b"GET /" + b"a" * 100_000, 431),
        (request_bytes("/", headers(99)), 200),
        (request_bytes("/", headers(100)), 431),
        (b"GET / HTTP/1.1\n" + b"a:\n" * 1000 + b"\n", 431),
        (b"GET / HTTP/1.1\nHost: a\n" + b" \n" * 1000 + b"\n", 431),
        (request_bytes("/echo", None, "POST", bytes(16384)), 200),
        (request_bytes("/echo", {"Content-Length": 16385}, "POST"), 413),
        (request_bytes("/echo", {"Content-Length": "9" * 5000}, "POST"), 400),
        (request_bytes("/echo", {"Content-Length": -1}, "POST"), 400),
        (request_bytes("/echo", {"Transfer-Encoding": "chunked"}, "POST"), 411),
        (request_bytes("/", {"Host": "<b>"}), 400),
        (request_bytes("/\xe9"), 400),
        (request_bytes("*", None, "OPTIONS"), 400),
        (request_bytes(HOST, None, "CONNECT"), 400),
        (request_bytes("/", None, "DELETE"), 405),
        (request_bytes("/", {"Connection": "Upgrade", "Upgrade": "h2c"}), 200),
        (request_bytes("/ws"), 426),
        (b"GET / HTTP/1.0\r\n\r\n", 200),
        (b"GET / HTTP/1.1\r\n\r\n", 400),
        (b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 400),
        (b"hello\n\n", 400),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
async def test_a_request_at_or_past_a_limit(serve, autojump_clock, data, status):
    client = serve(routes=ECHO).connect()
    await client.send(data)
    assert (await client.reply()).status == status


@pytest.mark.parametrize(
    "start", [b"GET /", request_bytes("/echo", {"Content-Length": 99}, "POST")]
)
async def test_a_request_that_drips_gets_no_more_time(serve, autojump_clock, start):
    client = (served := serve(routes=ECHO)).connect()
    await client.send(start)
    for _ in range(9):
        await trio.sleep(1)
        await client.send(b"a")
    assert (await client.reply()).status == 408
    assert (await client.until_closed(), served.elapsed) == (b"", 10)


async def test_an_idle_connection_is_closed_without_a_word(serve, autojump_clock):
    client = (served := serve()).connect()
    await client.ask("/")
    assert (await client.until_closed(), served.elapsed) == (b"", 10)


async def test_one_that_never_reads_is_dropped(serve, autojump_clock):
    served = serve()
    served.archive.files[MATCH] = bytes(1_000_000)
    client = served.connect()
    await client.send(request_bytes(f"/replay/{MATCH}.replay") * 10)
    await trio.sleep(32)
    assert 0 < len(await client.until_closed()) < 100_000


@pytest.mark.parametrize("late", [b"", b"\0"])
async def test_a_greeting_has_five_seconds_from_the_start_of_its_connection(
    serve, autojump_clock, late
):
    client = (served := serve()).connect()
    await trio.sleep(4)
    await client.send(late)
    assert codes(await client.until_closed()) == ["timeout"]
    assert 5 <= served.elapsed < 5.5


async def test_with_no_site_http_is_a_bad_frame(serve, autojump_clock):
    served = serve()
    served.port.site, client = None, served.connect()
    await client.send(request_bytes("/"))
    assert codes(await client.until_closed()) == ["frame_too_large"]


async def test_too_many_requests_stop_only_their_address_and_for_a_moment(
    serve, autojump_clock, monkeypatch
):
    monkeypatch.setattr(site, "REQUEST_BURST", 3)
    served = serve()
    assert [(await served.ask("/")).status for _ in range(4)] == [200, 200, 200, 429]
    assert (await served.ask("/", address="192.0.2.2")).status == 200
    await trio.sleep(0.01)
    assert (await served.ask("/")).status == 200


async def test_a_flood_of_visitors_takes_no_players_place(serve, autojump_clock):
    served = serve(capacity=Capacity(connections=10, per_address=2))
    flood = [served.connect() for _ in range(12)]
    assert {(await client.ask("/")).status for client in flood} == {200}
    assert (await served.ask("/")).status == 503
    assert (await served.ask("/", address="192.0.2.2")).status == 200
    await (window := served.connect()).send(encode(Hello(1)))
    assert b"welcome" in await window.receive()
    assert (await (await served.websocket()).hello())["type"] == "welcome"
    assert (await (await served.websocket()).hello())["code"] == "server_full"
    assert codes(await served.connect().until_closed()) == ["server_full"]
    assert (await served.ask("/")).status == 503
    flood[0].close()
    await trio.sleep(0.2)
    assert (await served.ask("/")).status == 200


async def test_a_tick_that_falls_due_waits_for_one_request_and_not_for_all(serve, autojump_clock):
    async def costly(request):
        autojump_clock.jump(0.002)
        return Response(200)

    served, lateness = serve(routes=[Route("GET", "/costly", costly)]), []
    await (await served.websocket()).hello()
    served.ticker.on_tick = lateness.append
    clients = [served.connect() for _ in range(50)]
    await trio.sleep(0.1)
    async with trio.open_nursery() as asking:
        for client in clients:
            asking.start_soon(client.send, request_bytes("/costly") * 3)
    await trio.sleep(1)
    assert {(await client.reply()).status for client in clients * 3} == {200}
    assert 0 < max(lateness) < 0.007


async def test_stopping_closes_visitors_at_once(serve, autojump_clock):
    served = serve()
    silent, idle = served.connect(), served.connect()
    await idle.ask("/")
    served.port.close_visitors()
    for client in (silent, idle, served.connect()):
        assert await client.until_closed() == b""
    assert served.elapsed == 0


def mutated(chance, data):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data))
        junk = chance.choice([b"", b"\r\n", b"\0", b"%", b":", b" ", b"\xff", chance.randbytes(3)])
        data[at : at + chance.choice([0, 1, 1, 9])] = junk
    return bytes(data)


@pytest.mark.parametrize("password", ["", "sesame"])
async def test_mangled_requests_are_answered_or_dropped_and_meet_no_bug(
    serve, autojump_clock, password
):
    served, chance, statuses = serve(password=password), random.Random(1), set()
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": 13}
    sound = [
        request_bytes("/?name=Ada", {"Accept": "text/html", "Cookie": "a=b", "If-None-Match": "x"}),
        request_bytes("/ws", upgrade | {"Sec-WebSocket-Key": "a2V5", "Origin": f"http://{HOST}"}),
        request_bytes("/sign-in", None, "POST", b"password=ses%61me&then=%2F%3Fa%3D1"),
        request_bytes(f"/replay/{MATCH}.replay", {"Authorization": "Basic OnNlc2FtZQ=="}, "HEAD"),
    ]
    for number in range(600):
        client = served.connect(f"192.0.2.{number % 250}")
        await client.send(mutated(chance, chance.choice(sound)), chance.choice([None, 40]))
        statuses.add((await client.receive())[9:12])
        client.close()
    assert {b"101", b"303", b"400", b"403", b"404", b"408"} <= statuses
    assert (await (await served.websocket()).hello(password=password))["type"] == "welcome"
