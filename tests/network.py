"""The real hub and real client sessions, on a virtual clock and a simulated network."""

import heapq
import itertools
import random
from datetime import UTC, datetime

from tetris_client.net.session import Session
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode, event_decoder
from tetris_core.protocol.limits import REPLAY_CHUNK, VERSION
from tetris_core.replay.reader import Replay
from tetris_core.replay.recording import compress
from tetris_server.archive import Chunk, Filed
from tetris_server.bests import Bests
from tetris_server.hub import Hub
from tetris_server.register import Register
from tetris_server.store import Store
from tetris_server.venue import Venue

TICK = 1 / 60


class MemoryArchive:
    """Answers at once. The database is a real one, in memory."""

    def __init__(self):
        self.store = Store(None)
        self.parts = {}
        self.files = {}
        self.finished = []
        self.abandoned = []
        self.unfiled = 0

    def append(self, match, records, failed):
        self.parts[match] = self.parts.get(match, b"") + records

    def finish(self, finished, stream, then):
        assert self.parts.pop(finished.id) == stream
        self.store.add(finished)
        self.finished.append(finished)
        self.files[finished.id] = compress(stream)
        then(Filed(f"/club/replays/{finished.id}.replay", None))

    def discard(self, match):
        self.parts.pop(match, None)

    def abandon(self, match):
        self.abandoned.append(self.parts.pop(match))

    def claim(self, name, owner):
        self.store.claim(name, owner)

    def rankings(self, query, then):
        then(self.store.rankings(query))

    def read(self, match, offset, then):
        data = self.files.get(match)
        then(data and Chunk(data[offset : offset + REPLAY_CHUNK], len(data)))

    def replay(self, index=-1):
        return Replay.from_bytes(self.files[self.finished[index].id])


class Network:
    def __init__(self, seed=1, fixed_seed=None, capacity=None, share=None, password=""):
        self.random = random.Random(seed)
        self.now = 1000.0
        self.archive = MemoryArchive()
        venue = Venue(
            "server-id",
            self.archive,
            Bests(),
            Register({}, self.archive),
            self.random.getrandbits,
            lambda: datetime(2030, 1, 2, 3, 4, 5, tzinfo=UTC),
            fixed_seed,
            share,
            password,
        )
        self.hub = Hub(venue, capacity)
        self._queue = []
        self._order = itertools.count()
        self._stalled_until = 0.0
        self._tick()

    def at(self, time, act, on_server=False):
        heapq.heappush(self._queue, (time, next(self._order), on_server, act))

    def run(self, seconds):
        end = self.now + seconds
        while self._queue[0][0] <= end:
            time, order, on_server, act = heapq.heappop(self._queue)
            if on_server and time < self._stalled_until:
                heapq.heappush(self._queue, (self._stalled_until, order, on_server, act))
            else:
                self.now = max(self.now, time)
                act()
        self.now = end

    def run_until(self, condition, most=600):
        end = self.now + most
        while not condition():
            assert self.now < end, "it never happened"
            self.run(0.05)

    def stall_server(self, seconds):
        self._stalled_until = max(self._stalled_until, self.now + seconds)

    def _tick(self):
        self.hub.tick(self.now)
        self.at(self.now + TICK, self._tick, on_server=True)

    def join(self, name="Ada", **options):
        """A client that has been welcomed, or sent away."""
        client = SimulatedClient(self, name, **options)
        self.run(0.01 + 5 * client.delay)
        return client

    def solo(self, rules="classic", mode="endless", speed=1, **options):
        """A client whose game has just begun."""
        client = self.join(**options)
        client.ask(requests.Solo(rules, mode, speed))
        self.run_until(lambda: client.match and client.running)
        return client

    def room(self, *names, rules="classic", options=None, **settings):
        """Clients in one room. The first is its host."""
        clients = [self.join(name, **(options or {})) for name in names]
        for client in clients:
            client.ask(requests.Join("club", rules))
        if settings:
            clients[0].ask(requests.Configure(**settings))
        return clients

    def start(self, clients):
        """Have them all get ready, and wait out the countdown."""
        before = clients[0].match
        for client in clients:
            client.send(requests.Ready())
        self.run_until(lambda: clients[0].match is not before and all(c.running for c in clients))
        return clients

    def versus(self, *names, **options):
        return self.start(self.room(*(names or ("Ada", "Bob")), **options))

    def live_match(self, client):
        """The server's own match for a client."""
        player = next(p for p in self.hub.lobby.players.values() if p.name == client.session.name)
        return self.hub.lobby.room_of(player).live.referee.match


class Wire:
    """One TCP connection: in order, however it is delayed. It is the hub's outlet too."""

    def __init__(self, network, client):
        self.network, self.client = network, client
        self.closed = False
        self.cut = False
        """Whether everything on it is lost, with neither end told."""
        self.backlog = 0
        self._decoder = event_decoder()
        self._arrives = {True: 0.0, False: 0.0}
        self.peer = network.hub.connect(self, client.address, client.local, network.now)

    def _carry(self, act, to_server):
        if not self.cut:
            delay = self.client.delay + self.network.random.random() * self.client.jitter
            self._arrives[to_server] = max(self._arrives[to_server], self.network.now + delay)
            self.network.at(self._arrives[to_server], act, to_server)

    def stall_uplink(self, seconds):
        self._arrives[True] = self.network.now + seconds

    def write(self, data):
        self._carry(lambda: self.network.hub.receive(self.peer, data, self.network.now), True)

    def hang_up(self):
        self._carry(lambda: self.network.hub.disconnect(self.peer, self.network.now), True)
        self.cut = True

    def send(self, data):
        if not self.closed:
            self._carry(lambda: self._deliver(data), False)

    def close(self):
        self.closed = True

    def _deliver(self, data):
        self.client.bytes += data
        for event in self._decoder.feed(data):
            if self.client.wire is self:
                self.client.receive(event)


class SimulatedClient:
    def __init__(
        self,
        network,
        name,
        delay=0.0,
        jitter=0.0,
        token="",
        pings=True,
        address="127.0.0.1",
        **hello,
    ):
        """With `token=None` it never identifies itself, like a bot or a small client."""
        self.network, self.delay, self.jitter, self.pings = network, delay, jitter, pings
        self.address, self.local = address, address == "127.0.0.1"
        self.token = f"the token of {name:>12}"[:128] if token == "" else token
        self.hello = requests.Hello(VERSION, name, identify=self.token is not None, **hello)
        self.events = []
        self.bytes = b""
        self.session = Session(self.send)
        self._offset = network.random.uniform(-500, 500)
        self.connect()
        self._ping()

    @property
    def now(self):
        return self.network.now + self._offset

    @property
    def match(self):
        match = self.session.match
        if match:
            match.update(self.now)
        return match

    @property
    def running(self):
        return self.match is not None and self.match.phase.name == "RUNNING"

    def connect(self):
        self.wire = Wire(self.network, self)
        self.send(self.hello)
        self.send(requests.Ping(self.now))

    def send(self, request):
        self.wire.write(encode(request))

    def ask(self, request):
        """Send a request and wait for what follows. Returns the code of any refusal."""
        self.session.refusal = None
        self.send(request)
        self.network.run(0.06 + 2 * (self.delay + self.jitter))
        return self.session.refusal and self.session.refusal.code

    def press(self, keys, gap=0.03):
        for key in keys.split():
            self.match.press(key, self.now)
            self.network.run(gap)

    def top_out(self):
        match = self.match
        while not match.confirmed(match.seat).status.outcome:
            self.press("drop")
        self.network.run(0.1 + 2 * self.delay)

    def received(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def fatal(self):
        return next((error.code for error in self.received(events.Error) if error.fatal), None)

    def receive(self, event):
        self.events.append(event)
        if isinstance(event, events.Challenge):
            welcome = self.session.welcome
            self.send(requests.Identify(self.token, welcome and welcome.resume))
        self.session.receive(event, self.now)
        assert not self.session.lost

    def _ping(self):
        if self.pings and self.session.name and not self.wire.closed:
            self.send(requests.Ping(self.now))
        self.network.at(self.network.now + 0.5, self._ping)
