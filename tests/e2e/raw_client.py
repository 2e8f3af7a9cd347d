"""A client that is only a socket."""

import contextlib
import socket

from tetris_core.protocol import events
from tetris_core.protocol.framing import encode, event_decoder


class Raw(socket.socket):
    """A client that sends what it is told to, and reads only when asked."""

    def __init__(self, server, *messages):
        super().__init__()
        self.settimeout(30)
        self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.connect(("127.0.0.1", server.port))
        self.events = self._events()
        self.say(*messages)

    def say(self, *messages):
        with contextlib.suppress(ConnectionError):
            self.sendall(b"".join(m if isinstance(m, bytes) else encode(m) for m in messages))

    def _events(self):
        decoder = event_decoder()
        with contextlib.suppress(ConnectionError):
            while data := self.recv(65536):
                yield from decoder.feed(data)

    def wait_for(self, kind):
        """None if the connection ends first."""
        return next((event for event in self.events if isinstance(event, kind)), None)

    def last_words(self):
        return [event for event in self.events if isinstance(event, events.Error)][-1].code
