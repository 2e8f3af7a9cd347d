"""A browser's token: its cookie, and its move to the lasting name."""

import json
from http.cookies import SimpleCookie

import pytest
import trio

from tests.server.web.served import PAGE
from tetris_core.protocol.discovery import lasting_label
from tetris_server.web.devices.moves import MOVE_SECONDS

ADDRESS, NAME = "192.0.2.10:7420", f"{lasting_label('server-id')}.local:7420"
ADA, BO, EVE = "a" * 32, "b" * 32, "e" * 32
NONCE = "0123456789abcdef" * 2
FROM_ADDRESS = {"Referer": f"http://{ADDRESS}/"}


class Browser:
    """A cookie jar for each host, and the steps that the page takes."""

    def __init__(self, served, address="192.0.2.50"):
        served.name.addresses = ("192.0.2.10",)
        self.jars = {}
        self._served, self._address = served, address

    async def ask(self, host, target, headers=None, body=None):
        jar = self.jars.setdefault(host, SimpleCookie())
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in jar.items())
        sent = {"Host": host, "Cookie": cookies} | (headers or {})
        if body is not None:
            sent.setdefault("Origin", f"http://{host}")
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
        method = "GET" if body is None else "POST"
        reply = await self._served.ask(target, sent, method, body or b"", address=self._address)
        for cookie in reply.cookies:
            jar.load(cookie)
        return reply

    async def settle(self, host, token=None):
        return json.loads((await self.ask(host, "/device", body={"token": token})).body)

    async def depart(self, host=ADDRESS, storage=None, reaching=NAME):
        await self.ask(reaching, f"/device/reach/{NONCE}", {"Referer": f"http://{host}/"})
        reply = await self.ask(
            host, "/device/move", body={"nonce": NONCE, "storage": storage or {}}
        )
        return json.loads(reply.body)["ticket"]

    async def arrive(self, ticket, headers=FROM_ADDRESS, then="/%3Froom=club"):
        reply = await self.ask(NAME, f"/device/arrive/{ticket}?link={then}", headers)
        return reply.headers["location"]

    async def move(self, token, resident=None):
        await self.settle(ADDRESS, token)
        await self.arrive(await self.depart())
        return (await self.settle(NAME, resident))["token"]


async def play(served, token, name):
    """Returns the name that the token is given."""
    page = await served.websocket()
    await page.say(type="hello", version=1, name=name, identify=True)
    await page.say(type="identify", token=token)
    welcome = await page.wait_for("welcome")
    await page.say(type="leave")
    page.client.close()
    await trio.sleep(1)
    return welcome["name"]


def test_a_name_never_changes():
    assert lasting_label("0" * 32) == "tetris-qtqmb2"


@pytest.mark.parametrize("token", [ADA, 'semi;colon, "quote"\\'])
async def test_a_token_comes_back_from_its_cookie(serve, autojump_clock, token):
    browser = Browser(serve())
    assert (await browser.settle(ADDRESS, token))["token"] == token
    reply = await browser.ask(ADDRESS, "/device", body={})
    assert json.loads(reply.body)["token"] == token
    ((name, *attributes),) = [cookie.split("; ") for cookie in reply.cookies]
    assert name.startswith("tetris-device-server-id=v1.")
    assert attributes == ["Max-Age=34560000", "Path=/device", "HttpOnly", "SameSite=Lax"]
    assert reply.headers["cache-control"] == "no-store"


@pytest.mark.parametrize("value", ["v1.c2hvcnQ=", "v1.%%%a", "v1._w==", "v2." + "YWFh" * 8, "\xe9"])
async def test_a_damaged_cookie_counts_as_none(serve, autojump_clock, value):
    cookie = {"Cookie": f"tetris-device-server-id={value}"}
    reply = await Browser(serve()).ask(ADDRESS, "/device", cookie, {})
    assert len(bytes.fromhex(json.loads(reply.body)["token"])) == 16


@pytest.mark.parametrize("body", [b"", b"[", b"\xff", b'{"token": "short"}', b"[" * 9000])
async def test_nonsense_is_refused(serve, autojump_clock, body):
    for path in ("/device", "/device/move"):
        assert (await Browser(serve()).ask(ADDRESS, path, body=body)).status == 400


async def test_no_other_site_is_given_the_token_or_can_change_it(serve, autojump_clock):
    browser = Browser(serve())
    await browser.settle(ADDRESS, ADA)
    for origin in ("http://other.example", "http://192.0.2.10:8000", "null"):
        reply = await browser.ask(ADDRESS, "/device", {"Origin": origin}, {"token": EVE})
        assert (reply.status, reply.cookies) == (403, [])
    assert ADA not in (await browser.ask(ADDRESS, "/device")).text
    assert (await browser.ask("rebound.example.org:7420", "/device", body={})).status == 421


async def test_a_token_made_without_the_cookie_loses_nobody(serve, autojump_clock):
    browser = Browser(served := serve())
    await browser.settle(ADDRESS, ADA)
    await play(served, ADA, "Ada")
    assert (await browser.settle(ADDRESS, BO))["token"] == ADA


async def test_a_move_brings_the_token_the_storage_and_the_link(serve, autojump_clock):
    browser = Browser(serve())
    await browser.settle(ADDRESS, ADA)
    ticket = await browser.depart(storage={"tetris.settings": "{}"})
    assert await browser.arrive(ticket) == "/?room=club"
    assert await browser.settle(NAME) == {"token": ADA, "storage": {"tetris.settings": "{}"}}
    assert await browser.settle(NAME) == {"token": ADA, "storage": {}}


@pytest.mark.parametrize(
    ("players", "kept"),
    [({}, BO), ({ADA: "Ada"}, ADA), ({BO: "Bo"}, BO), ({ADA: "Ada", BO: "Bo"}, BO)],
)
async def test_the_token_at_the_name_wins_and_no_player_is_lost(
    serve, autojump_clock, players, kept
):
    browser = Browser(served := serve())
    for token, name in players.items():
        await play(served, token, name)
    assert await browser.move(ADA, resident=BO) == kept
    for token, name in players.items():
        assert await play(served, kept, name) == await play(served, token, name) == name
    assert await play(served, ADA, "Bo") == ("Bo 2" if BO in players else "Bo")


@pytest.mark.parametrize(
    ("host", "options", "announced", "move_to"),
    [
        (ADDRESS, {}, True, f"http://{NAME}"),
        ("pc.school.org:7420", {}, True, f"http://{NAME}"),
        (ADDRESS, {}, False, None),
        (ADDRESS, {"url": "http://club.lan:7420"}, True, None),
        ("127.0.0.1:7420", {}, True, None),
        ("localhost:7420", {}, True, None),
        ("192.0.2.10:8080", {}, True, None),
        (NAME, {}, True, None),
    ],
)
async def test_which_pages_are_told_to_move(
    serve, autojump_clock, host, options, announced, move_to
):
    browser = Browser(served := serve(**options))
    served.name.addresses *= announced
    assert json.loads((await browser.ask(host, "/device")).body)["move_to"] == move_to


async def test_there_is_no_ticket_unless_the_name_led_this_browser_here(serve, autojump_clock):
    browser = Browser(served := serve())
    assert await browser.depart() is None, "it keeps no cookies"
    browser = Browser(served, "192.0.2.51")
    await browser.settle(ADDRESS, ADA)
    await Browser(served, "192.0.2.66").ask(NAME, f"/device/reach/{NONCE}", FROM_ADDRESS)
    await browser.ask(NAME, f"/device/reach/{NONCE}")
    assert await browser.depart(reaching="other.local:7420") is None
    assert await browser.depart()


@pytest.mark.parametrize(
    ("address", "referer"),
    [
        ("192.0.2.50", f"http://{ADDRESS}/"),
        ("192.0.2.66", None),
        ("192.0.2.66", "http://192.0.2.66:7420/"),
        ("192.0.2.66", "http://192.0.2.10:8000/"),
        ("192.0.2.66", "http://192.0.2.10:7420@192.0.2.66/"),
        ("192.0.2.66", "http://["),
    ],
)
async def test_a_link_cannot_plant_its_makers_token(serve, autojump_clock, address, referer):
    eve, child = Browser(served := serve(), "192.0.2.66"), Browser(served, address)
    await eve.settle(ADDRESS, EVE)
    ticket = await eve.depart()
    await child.arrive(ticket, {"Referer": referer} if referer else {})
    assert (await child.settle(NAME))["token"] != EVE
    child.jars[NAME] = SimpleCookie({"tetris-move": ticket})
    assert (await child.settle(NAME))["token"] != EVE


async def test_a_ticket_that_is_spent_or_old_sends_the_page_back_to_stay(serve, autojump_clock):
    browser, back = Browser(serve()), f"http://{ADDRESS}/?room=club&stay=1"
    await browser.settle(ADDRESS, ADA)
    assert await browser.arrive(ticket := await browser.depart(), then="//other.example") == "/"
    assert await browser.arrive(ticket) == back
    ticket = await browser.depart()
    await trio.sleep(MOVE_SECONDS)
    assert await browser.arrive(ticket) == back


async def test_the_password_is_needed_at_the_address_and_not_again_at_the_name(
    serve, autojump_clock
):
    browser = Browser(serve(password="sesame"))
    for path in ("/device", "/device/move"):
        assert (await browser.ask(ADDRESS, path, body={})).status == 401
    await browser.arrive(NONCE)
    assert (await browser.ask(NAME, "/", PAGE)).status == 401
    await browser.ask(ADDRESS, "/sign-in", body=b"password=sesame")
    assert await browser.move(ADA) == ADA
    assert (await browser.ask(NAME, "/", PAGE)).status == 200


async def test_links_for_other_devices_do_not_use_the_name(serve, mock_clock):
    browser = Browser(serve())
    assert (
        json.loads((await browser.ask(NAME, "/device")).body)["share_at"] == "http://club.test:7420"
    )
    invitation = await browser.ask(NAME, "/watch/club/invitation.json")
    assert json.loads(invitation.body)["link"] == "http://club.test:7420/"
