"""Clients on links that misbehave: split frames, stalls, full buffers, cuts and drifting clocks."""

from tests.simulated_client import SimulatedClient, Wire
from tetris_client.net.link import PATIENCE, RETRY_EVERY
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import LINK_FAULTS


class RoughWire(Wire):
    def _pieces(self, data):
        chance = self.network.random
        while len(data) > 1 and chance.random() < self.client.splitting:
            at = chance.randrange(1, len(data))
            yield data[:at]
            data = data[at:]
        yield data

    def write(self, data):
        for piece in self._pieces(data):
            super().write(piece)

    def send(self, data):
        for piece in self._pieces(data):
            super().send(piece)

    def stall_downlink(self, seconds):
        self._arrives[False] = max(self._arrives[False], self.network.now + seconds)

    def stall_uplink(self, seconds):
        self._arrives[True] = max(self._arrives[True], self.network.now + seconds)


class RoughClient(SimulatedClient):
    """It reconnects as a `Link` does, and what it sends while the link is down is lost."""

    def __init__(self, network, name, splitting, drift, **options):
        self.splitting, self.drift = splitting, drift
        self.gone = False
        self.welcomed = False
        super().__init__(network, name, **options)
        self.session.send = self._send_if_up
        self._watch_link()

    @property
    def now(self):
        return self.network.now * (1 + self.drift) + self._offset

    def connect(self):
        self.welcomed, self.heard_at = False, self.network.now
        self.wire = RoughWire(self.network, self)
        self.send(self.hello)
        self.send(requests.Ping(self.now))

    def drop(self, for_seconds):
        """Lose the connection, with both ends told."""
        wire, self.welcomed = self.wire, False
        wire.hang_up()
        self.heard_at = self.network.now + for_seconds - PATIENCE

    def quit(self):
        self.session.send(requests.Leave())
        self.wire.hang_up()
        self.gone = True

    def receive(self, event):
        if self.wire.cut:
            return
        self.heard_at = self.network.now
        self.welcomed |= isinstance(event, events.Welcome)
        super().receive(event)
        if isinstance(event, events.Error) and event.fatal:
            assert event.code in LINK_FAULTS, f"an honest client was sent away: {event.message}"
            self.drop(RETRY_EVERY)

    def _send_if_up(self, request):
        if self.welcomed:
            self.send(request)

    def _watch_link(self):
        if not self.gone:
            if self.network.now - self.heard_at > PATIENCE:
                self.wire.hang_up()
                self.connect()
            self.network.at(self.network.now + RETRY_EVERY, self._watch_link)
