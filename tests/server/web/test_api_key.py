"""Who gets into the organiser's API with the key, and from where."""

import json

import pytest
import trio

from tests.server.web.served import ADMIN_KEY, HOST, KEY, PAGE
from tetris_server.web.api.admin_key import GUESSES, SECONDS_A_GUESS
from tetris_server.web.api.pairing import PAIRINGS_PATH
from tetris_server.web.messages import Request
from tetris_server.web.router import SEGMENT


def bearer(key):
    return KEY | {"Authorization": f"Bearer {key}"}


def paths(served):
    assert len(served.api_routes) > 30
    return [
        (it.method, it.path.replace(SEGMENT, "Ada").replace("\\", ""))
        for it in served.api_routes
        if it.path != PAIRINGS_PATH
    ]


async def test_every_route_refuses_a_missing_or_wrong_key(serve, autojump_clock):
    served = serve()
    wrong = [
        {"Host": KEY["Host"]},
        bearer(""),
        bearer(ADMIN_KEY[:-1]),
        bearer("console-" + "0" * 32),
        KEY | {"Authorization": f"Basic {ADMIN_KEY}"},
    ]
    for method, path in paths(served):
        for headers in wrong:
            reply = await served.ask(path, headers, method, b"{}")
            assert (reply.status, reply.headers["www-authenticate"]) == (401, "Bearer"), path
            assert json.loads(reply.body)["code"] in ("no_key", "wrong_key", "not_paired")
    assert not served.hub.audit.recent


async def test_no_route_takes_the_key_from_another_machine(serve, autojump_clock):
    served = serve()
    for method, path in paths(served):
        reply = await served.ask(path, KEY | {"Host": HOST}, method, b"{}")
        assert (reply.status, json.loads(reply.body)["code"]) == (403, "key_in_clear"), path
    assert not served.hub.audit.recent


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        ("192.0.2.1", {}),
        ("192.0.2.1", {"X-Forwarded-For": "127.0.0.1", "X-Forwarded-Proto": "https"}),
        ("127.0.0.1", {"Host": HOST}),
        ("127.0.0.1", {"Host": "192.0.2.9:7420"}),
        ("127.0.0.1", {"Host": "127.0.0.1.test"}),
        ("127.0.0.1", {"Host": "localhost.test"}),
        ("127.0.0.1", {"Forwarded": "for=192.0.2.1"}),
        ("127.0.0.1", {"X-Forwarded-For": "127.0.0.1"}),
        ("127.0.0.1", {"X-Forwarded-Proto": "https"}),
        ("127.0.0.1", {"X-Forwarded-Host": ""}),
        ("127.0.0.1", {"X-Real-IP": "192.0.2.1"}),
        ("127.0.0.1", {"CF-Connecting-IP": "192.0.2.1"}),
        ("127.0.0.1", {"Via": "1.1 proxy"}),
        ("127.0.0.1", {"Referer": f"http://{HOST}/admin"}),
        ("127.0.0.1", {"Origin": f"http://{HOST}"}),
    ],
)
async def test_a_key_that_may_be_overheard_gets_one_answer_right_or_wrong(
    serve, autojump_clock, address, headers
):
    served = serve(url=f"http://{HOST}")
    keys = [ADMIN_KEY, *(f"guess-{n}" for n in range(GUESSES + 1)), ADMIN_KEY]
    first, *others = [
        await served.ask("/api/overview", bearer(key) | headers, address=address) for key in keys
    ]
    assert first.status == 403 and "tetris-server --pair" in first.text
    assert all(reply == first for reply in others)
    assert (await served.ask("/api/overview", KEY)).status == 200


async def test_another_machine_is_never_told_to_send_the_key(serve, autojump_clock):
    reply = await serve().ask("/api/overview")
    assert reply.status == 401 and "Do not send the admin key" in reply.text


@pytest.mark.parametrize(
    ("address", "host"),
    [("127.0.0.1", "LOCALHOST"), ("::1", "[::1]:7420"), ("::ffff:127.0.0.1", "127.0.0.1:80")],
)
async def test_the_key_is_taken_on_loopback(serve, autojump_clock, address, host):
    headers = KEY | {"Host": host, "Origin": f"http://{host}", "Referer": f"http://{host}/admin"}
    assert (await serve().ask("/api/overview", headers, address=address)).status == 200


async def test_the_key_needs_no_password_and_the_password_is_no_key(serve, autojump_clock):
    served = serve(password="sesame")
    assert (await served.ask("/api/overview", KEY)).status == 200
    assert (await served.ask("/api/overview", bearer("sesame"))).status == 401
    assert (await served.ask(f"/api/overview?key={ADMIN_KEY}", bearer(""))).status == 401


async def over_tls(served, key, address="192.0.2.1"):
    headers = {"host": HOST, "authorization": f"Bearer {key}"}
    request = Request("GET", "/api/overview", headers, b"", address, encrypted=True)
    return (await served.port.site.answer(request)).status


async def guess(served, count):
    return [await over_tls(served, f"guess-{n}") for n in range(count)]


async def test_a_guesser_learns_nothing_past_the_limit(serve, autojump_clock):
    served = serve()
    assert await guess(served, GUESSES + 2) == [401] * GUESSES + [429] * 2
    assert await over_tls(served, ADMIN_KEY) == 429
    assert await over_tls(served, ADMIN_KEY, "192.0.2.2") == 200
    await trio.sleep(SECONDS_A_GUESS)
    assert await over_tls(served, ADMIN_KEY) == 200


async def test_a_guesser_at_the_organisers_address_cannot_lock_them_out(serve, autojump_clock):
    served = serve()
    assert await over_tls(served, ADMIN_KEY) == 200
    assert (await guess(served, 3 * GUESSES))[-1] == 429
    assert await over_tls(served, ADMIN_KEY) == 200


@pytest.mark.parametrize(("password", "is_barred"), [("sesame", True), ("ab12" * 16, False)])
async def test_the_password_form_bars_the_key_unless_the_password_looks_like_one(
    serve, autojump_clock, password, is_barred
):
    reply = await serve(password=password).ask("/admin", PAGE)
    assert (reply.status, "pattern=" in reply.text) == (401, is_barred)
