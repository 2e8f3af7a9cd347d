"""The protocol and the API as an outside program has them, with none of the project's code."""

import json
import socket
import threading
from contextlib import AbstractContextManager, closing, suppress
from http.client import HTTPConnection
from urllib.parse import quote

import msgpack

from testbed.commands import PATIENCE, wait_until


def frame(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


def read_message(stream):
    """The next message in a binary file, or None at its end."""
    length = stream.read(4)
    return msgpack.unpackb(stream.read(int.from_bytes(length, "big"))) if length else None


class Refused(AssertionError):
    """The server answered with an error that was not expected."""

    def __init__(self, error):
        super().__init__(error)
        self.code = error["code"]


class PlainClient(AbstractContextManager):
    """Greets a server on loopback. `token_for` is given the server's id."""

    def __init__(self, port, name, token_for, **hello):
        self._socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self._incoming = self._socket.makefile("rb")
        hello |= {"version": 1, "name": name, "identify": True, "understands": ["rule_data"]}
        try:
            server = self.ask("challenge", type="hello", **hello)["server"]
            self.welcome = self.ask("welcome", type="identify", token=token_for(server))
        except BaseException:
            self._incoming.close()
            self._socket.close()
            raise

    def send(self, **message):
        self._socket.sendall(frame(message))

    def receive(self, *types):
        """The next message of one of these types. An error that is not expected fails the test."""
        while message := read_message(self._incoming):
            if message["type"] in types:
                return message
            if message["type"] == "error":
                raise Refused(message)
        raise AssertionError(f"the server closed the connection before {' or '.join(types)}")

    def ask(self, answer_type, **request):
        """Send a request, and send it again for as long as it is over the rate limit."""

        def answered():
            self.send(**request)
            answer = self.receive(answer_type, "error")
            if answer["type"] != answer_type and answer["code"] not in ("too_fast", "busy"):
                raise Refused(answer)
            return answer["type"] == answer_type and answer

        return wait_until(answered, answer_type)

    def __exit__(self, *_):
        """Leave, and wait for the server to close its end, by when the name is no longer in use."""
        with self._socket, self._incoming:
            self.send(type="leave")
            self._socket.shutdown(socket.SHUT_WR)
            self._incoming.read()


class PingingClient(PlainClient):
    """A client that pings from a thread, so that it is not counted as away while a test waits."""

    def __init__(self, *arguments):
        self._sending, self._leaving = threading.Lock(), threading.Event()
        super().__init__(*arguments)
        self._pinger = threading.Thread(target=self._ping)
        self._pinger.start()

    def send(self, **message):
        with self._sending:
            super().send(**message)

    def _ping(self):
        with suppress(OSError):  # The test meets a closed connection by itself.
            while not self._leaving.wait(0.5):
                self.send(type="ping")

    def __exit__(self, *_):
        self._leaving.set()
        self._pinger.join()
        super().__exit__()


class Api:
    """The organiser's API of a server on loopback. Any answer but 200 fails the test."""

    def __init__(self, port, key):
        self._port = port
        self._headers = {"Authorization": f"Bearer {key}"}

    def fetch(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)) as connection:
            connection.request(method, f"/api/{path}", body, self._headers)
            response = connection.getresponse()
            data = response.read()
        assert response.status == 200, (method, path, response.status, data)
        return data

    def get(self, *segments):
        return json.loads(self.fetch("GET", _path(segments)))

    def send(self, method, *segments, **body):
        return json.loads(self.fetch(method, _path(segments), json.dumps(body)))


def _path(segments):
    return "/".join(quote(segment, safe="") for segment in segments)
