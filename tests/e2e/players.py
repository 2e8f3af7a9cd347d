"""A scripted player on the client's real network layer, and a link for it that can be cut."""

import contextlib
import socket
import threading

from testbed.commands import PATIENCE, wait_until
from tetris_client.net.address import Address
from tetris_client.net.connection import now
from tetris_client.net.link import Link
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.requests import Hello


class Person:
    def __init__(self, port, name, token=None):
        token = token or f"the token of {name:>8}"
        self.link = Link(Address("127.0.0.1", port), Hello(VERSION, name), lambda *_: token)
        self.link.wait_for_welcome()
        self.session = self.link.session
        self.send = self.session.send

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.link.close()

    def until(self, condition, patience=PATIENCE):
        def holds():
            self.link.pump()
            if self.session.match:
                self.session.match.update(now())
            return condition()

        return wait_until(holds, lambda: f"{self.session.name}: {self.session.refusal}", patience)

    def until_playing(self):
        self.until(lambda: self.session.match and self.session.match.phase.name == "RUNNING")

    def top_out(self):
        self.until_playing()
        match = self.session.match
        self.until(
            lambda: not match.press("drop", now()) and match.confirmed(match.seat).status.outcome
        )


class Cable(contextlib.AbstractContextManager):
    """Carries connections to a port on loopback."""

    def __init__(self, to_port):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._ends = []
        threading.Thread(target=self._accept, args=(to_port,), daemon=True).start()

    def cut(self):
        while self._ends:
            with self._ends.pop() as end, contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_):
        self._ends.append(self._listener)
        self.cut()

    def _accept(self, to_port):
        with contextlib.suppress(OSError):
            while True:
                self._connect_through(self._listener.accept()[0], to_port)

    def _connect_through(self, client, to_port):
        try:
            ends = [client, socket.create_connection(("127.0.0.1", to_port))]
        except OSError:
            client.close()
            return
        self._ends += ends
        for pair in (ends, ends[::-1]):
            threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_WR)
