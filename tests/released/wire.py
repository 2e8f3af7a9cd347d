"""The protocol as an outside program has it: msgpack frames, and none of the project's code."""

import socket
from contextlib import AbstractContextManager

import msgpack

from tests.e2e.commands import PATIENCE, wait_until


def frame(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


def read_message(stream):
    """The next message in a binary file, or None at its end."""
    length = stream.read(4)
    return msgpack.unpackb(stream.read(int.from_bytes(length, "big"))) if length else None


class PlainClient(AbstractContextManager):
    """Greets a server on loopback. `token_for` is given the server's id."""

    def __init__(self, port, name, token_for):
        self._socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self._incoming = self._socket.makefile("rb")
        challenge = self.ask("challenge", type="hello", version=1, name=name, identify=True)
        self.welcome = self.ask("welcome", type="identify", token=token_for(challenge["server"]))

    def send(self, **message):
        self._socket.sendall(frame(message))

    def receive(self, *types):
        """The next message of one of these types. An error that is not expected fails the test."""
        while message := read_message(self._incoming):
            if message["type"] in types:
                return message
            assert message["type"] != "error", message
        raise AssertionError(f"the server closed the connection before {' or '.join(types)}")

    def ask(self, answer_type, **request):
        """Send a request, and send it again for as long as it is over the rate limit."""

        def answered():
            self.send(**request)
            answer = self.receive(answer_type, "error")
            assert answer["type"] == answer_type or answer["code"] in ("too_fast", "busy"), answer
            return answer["type"] == answer_type and answer

        return wait_until(answered, answer_type)

    def __exit__(self, *_):
        """Leave, and wait for the server to close its end, by when the name is no longer in use."""
        with self._socket, self._incoming:
            self.send(type="leave")
            self._socket.shutdown(socket.SHUT_WR)
            self._incoming.read()
