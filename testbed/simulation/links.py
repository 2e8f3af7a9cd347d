"""Clients on links that misbehave: split frames, stalls, full buffers, cuts and drifting clocks."""

from functools import partial

from testbed.simulated_client import SimulatedClient, SimulatedTransport, Wire
from tetris_client.net.protocol import TIMEOUT_SECONDS, ConnectionState, Disconnected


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


class RoughTransport(SimulatedTransport):
    """It opens and closes wires when the protocol says so."""

    def __init__(self, client):
        super().__init__(client)
        self.down_until = 0.0
        self._attempts = 0

    def connect(self):
        self._attempts += 1
        self.client.network.at(self.client.network.now, partial(self._open, self._attempts))

    def _open(self, attempt):
        client = self.client
        if attempt != self._attempts or client.protocol.state is not ConnectionState.CONNECTING:
            return
        if client.network.now < self.down_until:
            client.protocol.on_failure(Disconnected("The network is down."), client.now)
        else:
            client.open_wire(RoughWire(client.network, client))

    def close(self):
        if self.open:
            self.client.wire.hang_up()
        super().close()


class RoughClient(SimulatedClient):
    """It times out and reconnects by itself, as the window and the bots do."""

    timeout = TIMEOUT_SECONDS

    def __init__(self, network, name, splitting=0, drift=0, **options):
        self.splitting, self.drift = splitting, drift
        self.gone = False
        super().__init__(network, name, **options)

    @property
    def now(self):
        return self.network.now * (1 + self.drift) + self._offset

    def connect(self):
        self.protocol.on_close(self.now)
        self.protocol.connect(self.now)
        self.open_wire(RoughWire(self.network, self))

    def drop(self, for_seconds):
        """Lose the connection, with both ends told, and be unable to make another for a while."""
        self.transport.down_until = self.network.now + for_seconds
        self.protocol.on_close(self.now)

    def quit(self):
        self.protocol.close()
        self.gone = True

    def receive(self, news):
        assert not isinstance(news, Disconnected), f"an honest client was sent away: {news}"
        super().receive(news)

    def _new_transport(self):
        return RoughTransport(self)

    def _tick(self):
        if not self.gone:
            self.network.at(self.network.now + self.protocol.tick(self.now), self._tick)
