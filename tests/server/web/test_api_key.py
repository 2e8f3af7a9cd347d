"""Who gets into the organiser's API."""

import json

import pytest
import trio

from tests.server.web.served import ADMIN_KEY
from tetris_server.web.api.admin_key import GUESSES, SECONDS_A_GUESS
from tetris_server.web.router import SEGMENT


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@pytest.mark.parametrize("address", ["192.0.2.1", "127.0.0.1"])
async def test_every_route_refuses_a_missing_or_wrong_key(serve, autojump_clock, address):
    served = serve()
    wrong = [{}, bearer(""), bearer(ADMIN_KEY[:-1]), {"Authorization": f"Basic {ADMIN_KEY}"}]
    assert len(served.api_routes) > 30
    for route in served.api_routes:
        path = route.path.replace(SEGMENT, "Ada").replace("\\", "")
        for headers in wrong:
            reply = await served.ask(path, headers, route.method, b"{}", address=address)
            assert (reply.status, reply.headers["www-authenticate"]) == (401, "Bearer"), path
            assert json.loads(reply.body)["code"] in ("no_key", "wrong_key")
    assert not served.hub.audit.recent


async def test_the_key_needs_no_password_and_the_password_is_no_key(serve, autojump_clock):
    served = serve(password="sesame")
    assert (await served.ask("/api/overview", bearer(ADMIN_KEY))).status == 200
    assert (await served.ask("/api/overview", bearer("sesame"))).status == 401
    assert (await served.ask(f"/api/overview?key={ADMIN_KEY}")).status == 401


async def guess(served, count, address="192.0.2.1"):
    keys = (bearer(f"guess-{n}") for n in range(count))
    return [(await served.ask("/api/overview", key, address=address)).status for key in keys]


async def test_a_guesser_learns_nothing_past_the_limit(serve, autojump_clock):
    served = serve()
    assert await guess(served, GUESSES + 2) == [401] * GUESSES + [429] * 2
    assert (await served.ask("/api/overview", bearer(ADMIN_KEY))).status == 429
    assert (await served.ask("/api/overview", bearer(ADMIN_KEY), address="192.0.2.2")).status == 200
    await trio.sleep(SECONDS_A_GUESS)
    assert (await served.ask("/api/overview", bearer(ADMIN_KEY))).status == 200


async def test_a_guesser_at_the_organisers_address_cannot_lock_them_out(serve, autojump_clock):
    served = serve()
    assert (await served.ask("/api/overview", bearer(ADMIN_KEY))).status == 200
    assert (await guess(served, 3 * GUESSES))[-1] == 429
    assert (await served.ask("/api/overview", bearer(ADMIN_KEY))).status == 200
