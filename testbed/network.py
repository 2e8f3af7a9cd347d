"""The real hub and real client sessions, on a virtual clock and a simulated network."""

import heapq
import itertools
import random
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from testbed.memory_archive import MemoryArchive
from testbed.simulated_client import SimulatedClient
from testbed.simulated_searches import SimulatedSearches
from tetris_core.protocol import requests
from tetris_server.match.context import MatchContext
from tetris_server.players.documents import Documents
from tetris_server.players.registry import Registry
from tetris_server.session.context import ServerContext
from tetris_server.session.hub import Hub
from tetris_server.storage.startup import read_bests

TICK = 1 / 60
START = datetime(2030, 1, 2, 3, 4, 5, tzinfo=UTC)


class Network:
    def __init__(self, seed=1, fixed_seed=None, capacity=None, share=None, password=""):
        self.random = random.Random(seed)
        self._id_random = random.Random(f"ids {seed}")
        self.now = 1000.0
        self.archive = MemoryArchive()
        self.replays = self.archive
        """What answers `fetch_replay`. A test with trio can put the server's own here."""
        self.documents = {}
        """What the server has saved, for a restart."""
        self.job_seconds = 0.03
        """How long the server waits for what it has done in the background."""
        self._settings = fixed_seed, capacity, share, password
        self._queue = []
        self._order = itertools.count()
        self._stalled_until = 0.0
        self._crashes = 0
        self._start_server()
        self._tick()

    def _start_server(self):
        fixed_seed, capacity, share, password = self._settings
        documents = Documents(dict(self.documents), self._write_document)
        registry = Registry(documents, self._id_random.getrandbits, self._today)
        self.bests = read_bests(self.archive.database, fixed_seed)
        self.searches = SimulatedSearches(self._in_background)
        matches = MatchContext(
            self.archive, self.bests, registry, self.searches, self.random.getrandbits,
            lambda: START, fixed_seed,
        )  # fmt: skip
        context = ServerContext(
            "server-id",
            matches,
            self._in_background,
            self._in_background,
            SimpleNamespace(read=lambda *call: self.replays.read(*call)),
            share,
            password,
            documents,
        )
        self.hub = Hub(context, capacity)

    @property
    def stored_kinds(self):
        return {key.partition("/")[0] for key in self.documents}

    def _today(self):
        return START + timedelta(seconds=self.now - 1000)

    def _write_document(self, key, data):
        self.archive.database.save_documents({key: data})
        self.documents[key] = data
        if data is None:
            del self.documents[key]

    def _in_background(self, job, then):
        crashes = self._crashes

        def finish():
            if crashes == self._crashes:
                then(job(), self.now)

        self.at(self.now + self.job_seconds, finish, on_server=True)

    def crash(self, clients):
        """Start the server again with only what it had saved, and have these clients come back."""
        for peer in self.hub.peers:
            peer.transport.cut = True
        self.run(0.01)
        self.archive.parts.clear()
        self._crashes += 1
        self._start_server()
        for client in clients:
            client.connect()
        self.run(0.2)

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

    def contested(self, *names, **options):
        """A match in which everyone has pressed a key, so that it can be rated."""
        clients = self.versus(*names, **options)
        for client in clients:
            client.press("down", gap=0.1)
        return clients

    def live_match(self, client):
        """The server's own match for a client."""
        player = next(p for p in self.hub.lobby.players if p.name == client.session.name)
        return self.hub.lobby.place_of(player).live.referee.match
