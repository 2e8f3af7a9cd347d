"""Using the menus as a player does, beside guests who are bare sockets."""

import json
import re
import socket
import time
from contextlib import suppress
from urllib.parse import urlencode

import msgspec
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import PATIENCE
from tests.browser.game_page import wait_for_play

expect.set_options(timeout=PATIENCE * 1000)

_FAULTS = """() => {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const small = [...top.querySelectorAll("button, a, input, select")].filter((control) => {
    const { width, height } = control.getBoundingClientRect();
    return width > 0 && Math.min(width, height) < 43.5;
  });
  return {
    small: small.map((control) => control.outerHTML),
    markup: document.querySelectorAll("body img, body script").length,
    overflows: [document.documentElement, top].some((it) => it.scrollWidth > it.clientWidth),
  };
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def row(page, name):
    players = page.get_by_role("list", name="Players")
    return players.get_by_role("listitem").filter(has=page.get_by_text(name, exact=True))


def enter(pages, server, name, room, device="laptop", rules="modern"):
    query = urlencode({"name": name, "room": room, "rules": rules})
    page = pages.open(link(server, f"/?{query}"), device)
    expect(heading(page, room)).to_be_visible()
    return page


def start_match(page, rival):
    rival.send("ready")
    press(page, "Ready")
    wait_for_play(page)


def record_requests(page):
    """A list that grows with the type of each request that the page sends on later connections."""
    types = []

    def note(text):
        types.append(json.loads(text)["type"])

    page.on("websocket", lambda connection: connection.on("framesent", note))
    return types


def drop_until(page, condition):
    page.locator(".game").wait_for()
    for _ in range(PATIENCE * 20):
        if condition():
            return
        page.keyboard.press("Space")
        page.wait_for_timeout(50)
    raise AssertionError("dropping pieces did not bring it about")


def lose_until(players, condition):
    """The people drop every piece where it appears, so they soon top out."""
    deadline = time.monotonic() + 6 * PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the tournament did not get that far"
        for page in players:
            if page.locator(".game").count():
                for _ in range(4):
                    page.keyboard.press("Space")
        players[0].wait_for_timeout(100)


def top_out(page):
    drop_until(page, page.locator(".results").count)


def check_screen(page, *texts):
    """The texts are there to be read, every control has a name and suits a finger, and it fits."""
    for text in texts:
        expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()
    tree = page.locator("body").aria_snapshot()
    roles = "button|link|textbox|searchbox|combobox|switch|radio|slider|spinbutton|heading|dialog"
    assert not re.findall(rf'^ *- (?:{roles})\b(?! ").*', tree, re.MULTILINE)
    assert "heading" in tree
    assert page.evaluate(_FAULTS) == {"small": [], "markup": 0, "overflows": False}


class Guest:
    """It has no token, so it forfeits when it closes."""

    def __init__(self, server, name, room, **join):
        self._socket = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
        self._incoming = self._socket.makefile("rb")
        self.send("hello", version=1, name=name, understands=["league", "options"])
        self.send("join", room=room, **join)
        self.wait_for("room")

    def send(self, kind, **fields):
        body = msgspec.msgpack.encode({"type": kind, **fields})
        self._socket.sendall(len(body).to_bytes(4, "big") + body)

    def wait_for(self, kind, condition=lambda message: True):
        while True:
            length = int.from_bytes(self._incoming.read(4), "big")
            message = msgspec.msgpack.decode(self._incoming.read(length))
            if message["type"] == kind and condition(message):
                return message

    def close(self):
        """Waits until the server has let go, so that the name is free for the next to ask."""
        with suppress(OSError, ValueError):  # The server has gone, or this is a second call.
            self._socket.shutdown(socket.SHUT_WR)
            self._incoming.read()
        self._incoming.close()
        self._socket.close()
