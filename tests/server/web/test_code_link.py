"""The link and the QR code with which a player adds a device."""

import json

import pytest
import segno
from trio.testing import MockClock

from tests.server.web.served import HOST, OWN
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.web.devices import code_link
from tetris_server.web.devices.code_link import LINKS_AT_ONCE


@pytest.fixture
def clock():
    """It runs like a real one, since the code is drawn in a thread."""
    return MockClock(rate=1)


async def ask(served, body, host=HOST, **options):
    headers = {"Host": host, "Origin": f"http://{host}"}
    return await served.ask("/device/code-link", headers, "POST", body, **options)


async def test_a_page_on_the_servers_own_machine_gets_a_link_for_other_devices(serve, clock):
    served = serve()
    answer = json.loads((await ask(served, b'{"code": "bcdf 234"}', "localhost:7420")).body)
    assert (answer["link"], answer["local"]) == (f"{OWN['Origin']}/#code=BCDF-234", False)
    squares = [[int(square) for square in row] for row in answer["code"]]
    assert squares == [list(row) for row in segno.make_qr(answer["link"]).matrix]


@pytest.mark.parametrize("body", [b"\xff", b"[]", b'{"code": "http://evil.test"}', b"[" * 900])
async def test_nothing_but_a_code_is_drawn(serve, clock, body):
    assert (await ask(serve(), body)).status == 400


async def test_one_address_cannot_keep_the_server_drawing(serve, clock, monkeypatch):
    monkeypatch.setattr(code_link, "link_with_qr_code", str.encode)
    monkeypatch.setattr(code_link, "BucketsByAddress", lambda _, most: BucketsByAddress(0, most))
    served, body = serve(), b'{"code": "BCDF-234"}'
    statuses = [(await ask(served, body)).status for _ in range(LINKS_AT_ONCE + 1)]
    assert statuses == [200] * LINKS_AT_ONCE + [429]
    assert (await ask(served, body, address="192.0.2.7")).status == 200
