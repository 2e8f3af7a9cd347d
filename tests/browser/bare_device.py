"""A player's device as a bare socket with a token, for tests of what the organiser sees."""

import socket
from contextlib import closing

from testbed.commands import PATIENCE
from tests.browser.menu_driver import Guest


class BareDevice(Guest):
    """Its label decides its token, so the same label is the same device again."""

    def __init__(self, server, name, label, expected="welcome", **hello):
        self._socket = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
        self._incoming = self._socket.makefile("rb")
        self.send("hello", version=1, name=name, identify=True, device=label, **hello)
        self.wait_for("challenge")
        self.send("identify", token=f"the token of {label:>12}")
        self.answer = self.wait_for(expected)


def visit(server, name, label):
    """Come in and go again. Returns the name that the server gave."""
    with closing(BareDevice(server, name, label)) as device:
        return device.answer["name"]


def turned_away(server, name, label):
    """Type a name, and ask the organiser if it is owned. Returns the code of the refusal."""
    with closing(BareDevice(server, name, label, "error", if_owned="ask", typed=True)) as device:
        return device.answer["code"]
