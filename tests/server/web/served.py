"""The real port, site and hub, reached through socket pairs on trio's mock clock."""

import contextlib
import json
import socket
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import h11
import trio
import wsproto
from wsproto import events as ws

from testbed.network import Network
from testbed.no_folder import NoFolder
from tetris_core.protocol.events import Shared
from tetris_server.forgetting.forgetter import Forgetter
from tetris_server.forgetting.routes import forget_routes
from tetris_server.match.bests import Bests
from tetris_server.net.connection import ClientConnection
from tetris_server.net.port import Port
from tetris_server.net.ticker import Ticker
from tetris_server.players.documents import Documents
from tetris_server.process_pool import ProcessPool
from tetris_server.session.capacity import Capacity
from tetris_server.storage.result_store import ResultStore
from tetris_server.storage.season_store import SeasonStore
from tetris_server.storage.voiding_worker import VoidingWorker
from tetris_server.web.api.admin_key import AdminKey
from tetris_server.web.api.api import Api
from tetris_server.web.devices.lasting_name import LastingName
from tetris_server.web.devices.moves import Moves
from tetris_server.web.languages import Languages
from tetris_server.web.origins import Origins
from tetris_server.web.pairing.consoles import Consoles
from tetris_server.web.replay_jobs import ReplayJobs
from tetris_server.web.routes import WebContext, all_routes
from tetris_server.web.served_replays import ServedReplays
from tetris_server.web.sign_in import SignIn
from tetris_server.web.site import Site

HOST = "club.test:7420"
OWN = {"Origin": f"http://{HOST}"}
PAGE = {"Accept": "text/html"}
ADMIN_KEY = "0123456789abcdef" * 4
KEY = {"Authorization": f"Bearer {ADMIN_KEY}", "Host": "localhost:7420"}
"""The headers of a script on the server's own machine."""
MATCH = "20300102-030405-modern-0123abcd"


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes
    cookies: list

    @property
    def text(self):
        return self.body.decode()


def request_bytes(target, headers=None, method="GET", body=b""):
    fields = {"Host": HOST} | ({"Content-Length": len(body)} if body else {}) | (headers or {})
    lines = [f"{method} {target} HTTP/1.1", *(f"{k}: {v}" for k, v in fields.items()), "", ""]
    return "\r\n".join(lines).encode("latin-1") + body


class Served:
    def __init__(
        self,
        nursery,
        password="",
        capacity=None,
        routes=(),
        url=None,
        key=b"key",
        pool=None,
        languages=(),
    ):
        capacity = capacity or Capacity()
        network = Network(capacity=capacity, password=password, share=lambda: Shared(()))
        self.hub, self.archive, self._nursery = network.hub, network.archive, nursery
        self._began = network.now
        trio.lowlevel.current_clock().jump(max(0, network.now - trio.current_time()))
        self.ticker = Ticker(self.hub)
        self.port = Port(self.hub, capacity, self.ticker.wake)
        sign_in = SignIn(self.hub.password, key)
        jobs = ReplayJobs(nursery, pool or ProcessPool(), Path)
        network.replays = ServedReplays(nursery, self.archive, self.archive, jobs)
        links = [f"http://{HOST}"].copy
        results = ResultStore(self.archive, Bests(), self.hub.registry, self.hub.audit)
        voider = VoidingWorker(self.hub.voidings, results)
        nursery.start_soon(voider.run)
        self.left_code = None
        clock = trio.lowlevel.current_clock().current_time
        consoles = Consoles(ADMIN_KEY, Documents(), self.hub.audit, clock, self._read_left_code)
        api = Api(AdminKey(ADMIN_KEY), consoles, self.ticker.wake, voider.catch_up)
        languages = Languages(*languages)
        self.name = LastingName("server-id", 7420)
        moves = Moves(self.name, ["pc.school.org"], allowed=not url)
        season = SeasonStore(self.archive, self.hub.seasons, self.hub.final_places)
        parts = self.hub, results, sign_in, api, links, network.replays, languages, moves, season
        forgetter = Forgetter(
            self.hub, Documents(), self.archive, results, NoFolder(), datetime.now, self.ticker.wake
        )
        nursery.start_soon(forgetter.run)
        own = [*all_routes(WebContext(*parts)), *forget_routes(api, self.hub.registry, forgetter)]
        self.api_routes = [route for route in own if route.path.startswith("/api/")]
        self.port.site = Site([*routes, *own], sign_in, Origins(url, ["pc.school.org"]), languages)
        self.clients = []
        nursery.start_soon(self.ticker.run)

    async def _read_left_code(self):
        return self.left_code

    @property
    def elapsed(self):
        return trio.current_time() - self._began

    def connect(self, address="192.0.2.1"):
        ours, theirs = socket.socketpair()
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16 * 1024)
        self._nursery.start_soon(self.port.serve, ClientConnection(ours, address))
        self.clients.append(Client(theirs))
        return self.clients[-1]

    async def ask(self, target, headers=None, *rest, address=None, **options):
        """Unless an address is given, only a request for localhost comes from loopback."""
        is_local = (headers or {}).get("Host") == KEY["Host"]
        address = address or ("127.0.0.1" if is_local else "192.0.2.1")
        with contextlib.closing(self.connect(address)) as client:
            return await client.ask(target, headers, *rest, **options)

    async def websocket(self, headers=None, address="192.0.2.1"):
        websocket = WebSocket(self.connect(address))
        await websocket.open(headers or {})
        return websocket


class Client:
    def __init__(self, sock):
        self._socket = trio.socket.from_stdlib_socket(sock)
        self._unread = b""

    async def send(self, data, step=None):
        """With a `step`, the server reads that many bytes at a time."""
        with contextlib.suppress(ConnectionError):
            while data:
                data = data[await self._socket.send(data[:step]) :]
                if step:
                    await trio.sleep(1e-4)

    async def receive(self):
        with trio.fail_after(100), contextlib.suppress(ConnectionError):
            return await self._socket.recv(65536)
        return b""

    async def until_closed(self):
        data = self._unread
        while more := await self.receive():
            data += more
        return data

    async def ask(self, target, headers=None, method="GET", body=b""):
        await self.send(request_bytes(target, headers, method, body))
        return await self.reply(method)

    async def reply(self, method="GET"):
        parser, body = h11.Connection(h11.CLIENT), b""
        parser.send(h11.Request(method=method, target="/", headers={"Host": HOST}.items()))
        if self._unread:
            parser.receive_data(self._unread)
        while not isinstance(event := parser.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                parser.receive_data(await self.receive())
            elif isinstance(event, h11.Data):
                body += event.data
            else:
                head = event
        self._unread = parser.trailing_data[0]
        headers = [(name.decode(), value.decode()) for name, value in head.headers]
        cookies = [value for name, value in headers if name == "set-cookie"]
        return Reply(head.status_code, dict(headers), body, cookies)

    def close(self):
        self._socket.close()


class WebSocket:
    def __init__(self, client):
        self.client = client
        self.protocol = wsproto.WSConnection(wsproto.ConnectionType.CLIENT)
        self.status = self.close_code = None
        self.pongs = []

    async def open(self, headers, step=None):
        headers = {"Host": HOST} | headers
        request = ws.Request(headers.pop("Host"), "/ws", extra_headers=[*headers.items()])
        await self.client.send(self.protocol.send(request), step)
        self.status = getattr(await self._next_event(), "status_code", 101)

    async def send(self, *events, step=None):
        await self.client.send(b"".join(map(self.protocol.send, events)), step)

    async def say(self, step=None, **message):
        await self.send(ws.TextMessage(json.dumps(message, ensure_ascii=False)), step=step)

    async def hello(self, **fields):
        await self.say(type="hello", version=1, **fields)
        return await self.wait_for("welcome", "error")

    async def wait_for(self, *kinds):
        """None if the server closes first."""
        text = ""
        while event := await self._next_event():
            if isinstance(event, ws.CloseConnection):
                self.close_code = event.code
                break
            if isinstance(event, ws.Pong):
                self.pongs.append(event.payload)
                continue
            text += event.data
            if event.message_finished:
                message, text = json.loads(text), ""
                if message["type"] in kinds:
                    return message
        return None

    async def _next_event(self):
        while (event := next(self.protocol.events(), None)) is None:
            if not (data := await self.client.receive()):
                return None
            self.protocol.receive_data(data)
        return event
