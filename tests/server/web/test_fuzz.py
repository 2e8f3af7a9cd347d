"""Whatever comes over HTTP, a WebSocket or the API, the server meets no bug.

The `serve` fixture fails a test in which the server logged one.
"""

import json
import random
from collections import Counter
from urllib.parse import quote, urlencode

import pytest
import trio
from wsproto import events as ws

from tests.core.mutations import mutations
from tests.server.web.served import KEY, MATCH, OWN, request_bytes
from tests.sweeps import sweep
from tetris_core.engine.options import OPTIONS
from tetris_core.protocol import requests
from tetris_core.protocol.framing import Encoding, encode
from tetris_server.web.router import SEGMENT

ODD = [
    None, True, -1, 0, 2**63, 10**30, 0.5, 1e308, "", " ", "\x00", "\ud800", "\u202e", "'; --",
    "../..", "x" * 300, [], [[]], {}, {"": None},
]  # fmt: skip
NAMES = ["Ada", "Bo", "Cy", "Di", "club", "cup", "nobody", "R1-1", "1", MATCH]
FIELDS = {
    "player": NAMES, "name": NAMES, "match": [MATCH], "text": ["hello"], "closed": [False],
    "by_address": [False], "on": [True, False], "projector": [True, False], "held": [True, False],
    "everyone": [True, False], "team": [0, 3], "handicap": [{"sent": 50}], "first_to": [1, 2],
    "wins": [[2, 0], [0, 0], {"Ada": 1}], "seeding": ["rating", "random", ["Di", "Cy"]],
    "format": ["knockout", "double", "swiss", "round_robin"], "rules": ["classic", "league"],
    "teams": [0, 2], "seats": [2, 9], "no_show_seconds": [10], "password": ["", "sesame"],
}  # fmt: skip
"""With values that make sense, so that requests get past the first check."""
QUERY = {
    "room": NAMES, "tournament": NAMES, "player": NAMES, "before": [MATCH], "size": [1],
    "last": [1], "from": ["2030-01-01", "0001-01-01"], "to": ["9999-12-31"],
    "utc_offset": ["+02:00", "-23:59"],
}  # fmt: skip


def some_value(chance, sensible):
    return chance.choice(ODD if chance.random() < 0.25 else sensible)


def some_options(chance):
    chosen = chance.sample(list(OPTIONS.values()), chance.randint(0, 3))
    return {it.name: some_value(chance, [it.values[0], it.values[-1]]) for it in chosen}


def as_bytes(value):
    return str(value).encode(errors="surrogatepass")


def some_call(chance, route, refused):
    """`refused` has the fields that this route has called unknown."""
    path = route.path.replace("\\.", ".")
    while SEGMENT in path:
        usual = {"/api/rooms/": ["club"], "/api/tournaments/": ["cup"]}
        part = some_value(chance, usual.get(path.partition(SEGMENT)[0], NAMES))
        path = path.replace(SEGMENT, quote(as_bytes(part), safe=""), 1)
    known = QUERY if route.method == "GET" else FIELDS | {"options": [some_options(chance)]}
    names = [name for name in known if name not in refused and chance.random() < 0.7]
    fields = {name: some_value(chance, known[name]) for name in names[:4]}
    if route.method == "GET":
        return f"{path}?{urlencode({name: as_bytes(it) for name, it in fields.items()})}", b""
    return path, json.dumps(fields).encode()


async def fill(served):
    """A room and a tournament, with two players in each."""
    for path, body in (("rooms", b'{"name": "club"}'), ("tournaments", b'{"name": "cup"}')):
        await served.ask(f"/api/{path}", KEY, "POST", body)
    for name, room in (("Ada", "club"), ("Bo", "club"), ("Cy", "cup"), ("Di", "cup")):
        socket = await served.websocket()
        await socket.hello(name=name, understands=[requests.RULE_DATA])
        await socket.say(type="join", room=room)


@pytest.mark.parametrize("seed", sweep(range(2), quick=[0]))
async def test_any_calls_to_the_api_in_any_order(serve, autojump_clock, monkeypatch, seed):
    monkeypatch.setattr(
        "testbed.network.Network._in_background",
        lambda self, job, then: then(job(), trio.current_time()),
    )
    served, chance, statuses = serve(), random.Random(seed), Counter()
    unknown = {route: set() for route in served.api_routes}
    for number in range(1000):
        if number % 100 == 0:
            await fill(served)
        route = chance.choice(served.api_routes)
        target, body = some_call(chance, route, unknown[route])
        reply = await served.ask(target, KEY, route.method, body)
        statuses[reply.status] += 1
        assert reply.status < 500, (route.method, target, body)
        if reply.status != 200:
            message = json.loads(reply.body)["message"]
            assert message.isprintable() and message.endswith("."), message
            unknown[route] |= set(message.partition("unknown field `")[2].split("`")[:1])
    assert all(statuses[status] > 10 for status in (200, 400, 404, 409)), statuses
    assert not served.hub.bugs


UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": 13}
REQUESTS = [
    request_bytes("/play/app.js", {"Accept-Encoding": "gzip;q=1", "If-None-Match": '"1"'}),
    request_bytes("/watch/Zo%C3%AB?x=1", {"Cookie": "a=b; c", "Accept": "text/html"}),
    request_bytes(f"/replay/{MATCH}.replay", method="HEAD"),
    request_bytes("/sign-in", OWN, "POST", b"password=s%C3%A9same&next=%2Fwatch"),
    request_bytes("/api/rooms", KEY, "POST", b'{"name": "a", "options": {"hold": false}}'),
    request_bytes("/api/pairings", OWN, "POST", b'{"code": "BCD-FGH-JKM", "device": "iPad"}'),
    request_bytes("/api/bans", KEY | {"Transfer-Encoding": "chunked"}, "POST")
    + b"2\r\n{}\r\n0\r\n\r\n",
    request_bytes("/ws", OWN | UPGRADE | {"Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg=="}),
]


@pytest.mark.parametrize("password", ["", "sésame"])
async def test_damaged_requests(serve, autojump_clock, password):
    served, statuses = serve(password=password), Counter()
    for number, request in enumerate(it for sound in REQUESTS for it in mutations(sound, 70)):
        network = "127.0.0" if b"Bearer" in request else "192.0.2"
        client = served.connect(f"{network}.{number % 250 + 1}")
        await client.send(request)
        with trio.move_on_after(0.01):
            statuses[(await client.receive())[:12]] += 1
        client.close()
    await trio.sleep(1)
    assert {b"HTTP/1.1 101", b"HTTP/1.1 400", b"HTTP/1.1 401"} <= set(statuses)
    assert b"HTTP/1.1 500" not in statuses and served.hub.idle


MESSAGES = [
    requests.Ping(1.5),
    requests.Press("left", 1, 2, 0, True, MATCH),
    requests.Solo("league", "dig10", 2, 0.5),
    requests.Join("club", "modern", 2, 4, "sesame", True, "x", False),
    requests.Configure("league", 2, "race", 4, 3, 2, "", {"previews": 2}, True, False, False, 2),
    requests.Say("hello"),
    requests.Mute("Ada", False),
    requests.Browse("c", 1),
    requests.FetchReplay(MATCH, 1),
    requests.FetchRankings("history", "modern", "dig", "Ada"),
    requests.FetchSeason(),
    requests.Practise("take_over", "league", MATCH, 1, 60),
    requests.Practise(),
    requests.UseTool("queue", "TILJ", 1),
    requests.Paint(((19, 0), (18, 1)), "auto"),
    requests.PassTime(30),
    requests.KeepBest("drill/dig10", 30),
    requests.FetchPlayerPage("Ada"),
    requests.FetchProgress(),
    requests.FetchDaily(),
    requests.Solo(daily=True),
    requests.PlayBot(1),
    requests.AddBot(1),
    requests.Withdraw("cup"),
]


async def test_odd_json_and_options_over_a_websocket(serve, autojump_clock):
    served, chance, answers = serve(), random.Random(1), Counter()
    for _ in range(400):
        socket = await served.websocket()
        await socket.hello(name="Ada", understands=[requests.RULE_DATA])
        await socket.say(type="join", room="club", rules="league")
        fields = json.loads(encode(chance.choice(MESSAGES), Encoding.JSON)[4:])
        fields[chance.choice([*fields, "more"])] = chance.choice(ODD)
        text = json.dumps(fields)
        if chance.random() < 0.3:
            text = json.dumps({"type": "configure", "options": some_options(chance)})
        if chance.random() < 0.2:
            text = next(mutations(text.encode(), 1)).decode(errors="replace")
        await socket.send(ws.TextMessage(text))
        await socket.say(type="ping", stamp=7)
        answer = await socket.wait_for("error", "pong")
        assert answer.get("message", "").isprintable()
        answers[answer.get("code")] += 1
        socket.client.close()
    await trio.sleep(1)
    assert {None, "bad_frame", "bad_message", "bad_setting"} <= set(answers)
    assert served.hub.idle and not served.hub.bugs
