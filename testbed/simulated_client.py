"""The client's own protocol and session, driven on the simulated network."""

from math import inf

from tetris_client.net.protocol import ClientProtocol, ConnectionState
from tetris_client.net.session import NONSENSE, Session
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode, event_decoder
from tetris_core.protocol.limits import VERSION


class Wire:
    """One TCP connection: in order, however it is delayed. It is the hub's transport too."""

    def __init__(self, network, client):
        self.network, self.client = network, client
        self.closed = False
        """Whether the server has closed it."""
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
        self._arrives[True] = max(self._arrives[True], self.network.now + seconds)

    def stall_downlink(self, seconds):
        self._arrives[False] = max(self._arrives[False], self.network.now + seconds)

    def write(self, data):
        self._carry(lambda: self.network.hub.receive(self.peer, data, self.network.now), True)

    def hang_up(self):
        """The server is told that it has ended, and the client is not."""
        self._carry(lambda: self.network.hub.disconnect(self.peer, self.network.now), True)
        self.cut = True

    def send(self, data):
        if not self.closed:
            self._carry(lambda: self._deliver(data), False)

    def close(self):
        self.closed = True
        self._carry(self._deliver_end, False)

    def _is_in_use(self):
        return self.client.wire is self and self.client.transport.open

    def _deliver(self, data):
        client = self.client
        client.bytes += data
        if self._is_in_use():
            for event in self._decoder.feed(data):
                client.note(event)
            client.protocol.on_data(data, client.now)

    def _deliver_end(self):
        if self._is_in_use():
            self.client.protocol.on_close(self.client.now)


class SimulatedTransport:
    """The client protocol's socket."""

    def __init__(self, client):
        self.client = client
        self.open = False

    def connect(self):
        """The test opens the wire, with `SimulatedClient.connect`."""

    def send(self, data):
        self.client.wire.write(data)

    def close(self):
        self.open = False


class SimulatedClient:
    """It never times out or reconnects unless the test says so. A `RoughClient` does both."""

    timeout = inf

    def __init__(
        self,
        network,
        name,
        delay=0.0,
        jitter=0.0,
        token="",
        pings=True,
        address="127.0.0.1",
        player_for=None,
        **hello,
    ):
        """With `token=None` it never identifies itself, like a bot or a small client."""
        self.network, self.delay, self.jitter, self.pings = network, delay, jitter, pings
        self.address, self.local = address, address == "127.0.0.1"
        self.token = f"the token of {name:>12}"[:128] if token == "" else token
        self.events = []
        """All that the server has sent it."""
        self.bytes = bytearray()
        self.transport = self._new_transport()
        self.protocol = ClientProtocol(
            "the simulated server",
            requests.Hello(VERSION, name, **hello),
            self.transport,
            lambda news, _: self.receive(news),
            None if self.token is None else lambda _: self.token,
            player_for=player_for,
            timeout=self.timeout,
        )
        self.session = Session(self.protocol.send)
        self._offset = network.random.uniform(-500, 500)
        self.connect()
        self._tick()

    @property
    def now(self):
        return self.network.now + self._offset

    @property
    def online(self):
        return self.protocol.state is ConnectionState.ONLINE

    @property
    def match(self):
        match = self.session.match
        if match:
            match.update(self.now)
        return match

    @property
    def running(self):
        return self.match is not None and self.match.phase.name == "RUNNING"

    def sleep(self, seconds):
        """As a laptop does: it sends and hears nothing, and its clock stands still."""
        pings, self.pings = self.pings, False
        self.wire.stall_downlink(seconds + 0.001)
        self.network.run(seconds)
        self._offset -= seconds
        self.pings = pings

    def connect(self):
        """Greet the server on a new wire. The server hears nothing of the old one's end."""
        self.protocol.on_close(self.now)
        self.session.lost = self.session.lost_code = None
        self.protocol.connect(self.now)
        self.open_wire(Wire(self.network, self))

    def open_wire(self, wire):
        self.wire, self.transport.open = wire, True
        self.protocol.on_open(self.now)

    def send(self, request):
        """Straight onto the wire, whether or not the client has been welcomed."""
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

    def note(self, event):
        self.events.append(event)
        if isinstance(event, events.Error) and event.fatal:
            self.session.refusal = event  # The protocol keeps these from the session.

    def receive(self, news):
        self.session.receive(news, self.now)
        assert self.session.lost != NONSENSE()

    def _new_transport(self):
        return SimulatedTransport(self)

    def _tick(self):
        wait = self.protocol.tick(self.now) if self.pings and self.online else 0.25
        self.network.at(self.network.now + wait, self._tick)
