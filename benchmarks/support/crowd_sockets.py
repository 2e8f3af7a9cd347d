"""The ways in which one of the crowd can reach a server: plain or TLS, with frames or WebSocket."""

import socket
import ssl
from collections.abc import Iterator

from wsproto import ConnectionType, WSConnection
from wsproto import events as websocket_events

from tetris_client.net.address import Address
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import Encoding, Unknown, encode, event_decoder, with_length

_SNAPSHOT = b"\xa4type\xa8snapshot"
_JSON_SNAPSHOT = '{"type":"snapshot"'


class FrameSocket:
    """It skips over snapshots without decoding them."""

    def __init__(self, address: Address, tls: ssl.SSLContext | None) -> None:
        self.socket = socket.create_connection((address.host, address.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname=address.host)
        self._unread = bytearray()
        self._decoder = event_decoder()

    def send(self, *messages: requests.Request) -> None:
        self.socket.sendall(b"".join(map(encode, messages)))

    def read(self) -> bytes:
        if not (data := self.socket.recv(65536)):
            raise ConnectionError("the server closed a connection")
        return data

    def events(self) -> Iterator[events.Event | Unknown]:
        unread = self._unread
        unread += self.read()
        while len(unread) >= (end := 4 + int.from_bytes(unread[:4])):
            if not unread.startswith(_SNAPSHOT, 5):
                yield next(self._decoder.feed(unread[:end]))
            del unread[:end]


class WebSocket(FrameSocket):
    def __init__(
        self, address: Address, tls: ssl.SSLContext | None, *, reads_snapshots: bool = False
    ) -> None:
        super().__init__(address, tls)
        self._reads_snapshots = reads_snapshots
        self._decoder, self._text = event_decoder(Encoding.JSON), ""
        self._connection = WSConnection(ConnectionType.CLIENT)
        request = websocket_events.Request(f"{address.host}:{address.port}", "/ws")
        self.socket.sendall(self._connection.send(request))
        while not list(self._connection.events()):
            self._connection.receive_data(self.read())

    def send(self, *messages: requests.Request) -> None:
        texts = [encode(message, Encoding.JSON)[4:].decode() for message in messages]
        framed = [self._connection.send(websocket_events.TextMessage(text)) for text in texts]
        self.socket.sendall(b"".join(framed))

    def events(self) -> Iterator[events.Event | Unknown]:
        self._connection.receive_data(self.read())
        for event in self._connection.events():
            if isinstance(event, websocket_events.TextMessage):
                self._text += event.data
                if event.message_finished:
                    text, self._text = self._text, ""
                    if self._reads_snapshots or not text.startswith(_JSON_SNAPSHOT):
                        yield from self._decoder.feed(with_length(text.encode()))
