"""A client on the simulated network, and its connection."""

from tetris_client.net.session import Session
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import encode, event_decoder
from tetris_core.protocol.limits import VERSION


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
