"""Who gets in: the password, and other sites' pages."""

import base64
import logging
import stat
import sys
from urllib.parse import urlencode

import pytest
import trio

from tests.server.web.served import HOST, MATCH, OWN, PAGE
from tetris_core.protocol.framing import encode
from tetris_core.protocol.requests import Hello
from tetris_server.storage.key_file import read_or_make_key

PASSWORD = "sésame: ouvre"
GUARDED = ["/", "/shared/base.css", "/catalog.json", f"/replay/{MATCH}.replay"]


async def sign_in(served, password=PASSWORD, then="/", headers=OWN):
    form = urlencode({"password": password, "then": then}).encode()
    return await served.ask("/sign-in", headers | PAGE, "POST", form)


def cookie_from(reply):
    return {"Cookie": f"other=1; {reply.headers['set-cookie'].partition(';')[0]}"}


def basic(password):
    return {"Authorization": "Basic " + base64.b64encode(f":{password}".encode()).decode()}


async def test_the_password_guards_pages_the_catalog_and_replays(serve, autojump_clock):
    served = serve(password=PASSWORD)
    served.archive.files[MATCH] = b"replay"
    cookie = cookie_from(await sign_in(served))
    forged = {"Cookie": cookie["Cookie"][:-1] + "x"}
    for target in GUARDED:
        shown = [None, PAGE, forged, basic("no"), cookie, basic(PASSWORD)]
        statuses = [(await served.ask(target, headers)).status for headers in shown]
        assert statuses == [401, 401, 401, 401, 200, 200]


async def test_the_socket_takes_the_cookie_or_the_password_in_hello(serve, autojump_clock):
    served = serve(password=PASSWORD)
    cookie = cookie_from(await sign_in(served))
    assert (await (await served.websocket(OWN)).hello())["code"] == "wrong_server_password"
    assert (await (await served.websocket(OWN | cookie)).hello())["type"] == "welcome"
    assert (await (await served.websocket()).hello(password=PASSWORD))["type"] == "welcome"


async def test_every_way_in_shares_one_limit_on_guesses(serve, autojump_clock, caplog):
    caplog.set_level(logging.INFO)
    served = serve(password=PASSWORD)
    cookie = cookie_from(await sign_in(served))
    for _ in range(3):
        assert "not the server" in (await sign_in(served, "guess")).text
        await served.ask("/", basic("guess"))
        await (await served.websocket()).hello(password="guess")
    await (window := served.connect()).send(encode(Hello(1, password="guess")))
    assert b"wrong_server_password" in await window.receive()
    assert (await sign_in(served)).status == 429
    assert (await served.ask("/", basic(PASSWORD))).status == 429
    assert (await (await served.websocket()).hello(password=PASSWORD))["code"] == "too_many_guesses"
    assert (await served.ask("/", cookie)).status == 200
    await trio.sleep(6.1)
    assert (await sign_in(served, f"{PASSWORD} ")).status == 303
    assert caplog.text.count("a wrong password") == 10
    assert "guess" not in " ".join(caplog.messages) and PASSWORD not in caplog.text


async def test_the_cookie_outlasts_a_restart_but_not_the_password_or_the_key(serve, autojump_clock):
    reply = await sign_in(serve(password=PASSWORD))
    assert "HttpOnly" in reply.headers["set-cookie"] and "SameSite" in reply.headers["set-cookie"]
    servers = [serve(password=PASSWORD), serve(password="new"), serve(password=PASSWORD, key=b"2")]
    assert [(await it.ask("/", cookie_from(reply))).status for it in servers] == [200, 401, 401]


def test_a_key_is_kept_private_and_made_again_if_it_is_damaged(tmp_path):
    path = tmp_path / "key"
    key = read_or_make_key(path)
    assert read_or_make_key(path) == key
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600
    path.write_bytes(b"")
    assert key != read_or_make_key(path) == path.read_text() != ""
    assert len(read_or_make_key(tmp_path / "no such folder" / "key")) == 64


@pytest.mark.parametrize(
    "then",
    ["//other.test", "/\\other.test", "/\t/other.test", "http://other.test", "/\r\nA: b", ""],
)
async def test_signing_in_never_leads_to_another_site(serve, autojump_clock, then):
    assert (await sign_in(serve(password=PASSWORD), then=then)).headers["location"] == "/"


async def test_the_form_holds_the_link_as_text_and_never_the_guess(serve, autojump_clock):
    served = serve(password=PASSWORD)
    assert 'value="/?a=&quot;&gt;&lt;b&gt;"' in (await served.ask('/?a="><b>', PAGE)).text
    assert "nearly" not in (await sign_in(served, "nearly")).text


@pytest.mark.parametrize(
    "origin", ["http://other.test", "http://club.test:8000", f"http://{HOST}.other.test", "null"]
)
async def test_another_sites_page_can_neither_connect_nor_spend_guesses(
    serve, autojump_clock, origin
):
    served, foreign = serve(password=PASSWORD), {"Origin": origin}
    cookie = cookie_from(await sign_in(served))
    assert (await served.websocket(foreign | cookie)).status == 403
    assert {(await sign_in(served, "no", headers=foreign)).status for _ in range(11)} == {403}
    assert (await sign_in(served)).status == 303


@pytest.mark.parametrize(
    ("host", "known"),
    [
        *((host, True) for host in ("192.0.2.9:7420", "[2001:db8::5]:7420", "localhost", "laptop")),
        *((host, True) for host in ("Club.Local.:7420", "pc.school.org", "play.example.org")),
        *((host, False) for host in ("rebound.example.com:7420", "192.0.2.9.example.com")),
    ],
)
async def test_a_name_that_anyone_could_point_here_is_refused(serve, autojump_clock, host, known):
    served = serve(url="https://play.example.org")
    page = await served.ask("/", {"Host": host})
    socket = await served.websocket({"Host": host, "Origin": f"http://{host}"})
    assert (page.status, socket.status) == ((200, 101) if known else (421, 421))
    assert known or f"--url http://{host}" in page.text
    assert (await served.websocket({"Host": host})).status == 101
    assert (await serve(password=PASSWORD).ask("/", {"Host": host} | basic(PASSWORD))).status == 200


async def test_a_page_behind_a_proxy_comes_from_the_public_link(serve, autojump_clock):
    served = serve(url="https://play.example.org", password=PASSWORD)
    proxied = {"Host": "127.0.0.1:7420", "Origin": "https://play.example.org"}
    assert (await served.websocket(proxied)).status == 101
    assert (await sign_in(served, headers=proxied)).headers["set-cookie"].endswith("; Secure")
