"""One client of an evening: a browser's tab, a window or a bot."""

from functools import partial

from testbed.simulated_client import SimulatedClient, Wire
from tetris_client.net.protocol import KnownPlayer
from tetris_core.protocol.framing import event_decoder


class TappedWire(Wire):
    """What the server says to a sleeping tab is lost on the tab, but is checked all the same."""

    def send(self, data):
        if self.cut and not self.closed:
            for event in event_decoder().feed(data):
                self.network.at(self.network.now, partial(self.client.tap, self.client, event))
        super().send(data)


class Tab(SimulatedClient):
    def __init__(self, network, human, token, name, tap, *, chosen="", known_as="", **hello):
        """`tap` is given the tab and each event. `chosen` is the id that the tab asks for."""
        self.human, self.asked, self.typed, self.chosen = human, name, hello.get("typed"), chosen
        self.tap = tap
        self.player = None
        """The id of whoever the server last said that it is."""
        self.came_as = set()
        """The accounts by which its device was that player, which an undone merge gives it back."""
        self.greeting = self.waking = self.gone = False
        super().__init__(
            network, name, token=token, address=human.address,
            player_for=lambda _: KnownPlayer(chosen, known_as), **hello,
        )  # fmt: skip

    def __repr__(self):
        return f"{self.human.name} as {self.session.name or self.asked!r} on {self.token}"

    @property
    def awake(self):
        return self.online and not self.wire.cut

    @property
    def asleep(self):
        """Whether its link is down without its knowing, so that it will come back by itself."""
        return self.online and self.wire.cut and not self.gone

    def connect(self):
        self.greeting, self.waking = True, self.protocol.welcome is not None
        if self.waking:
            self.chosen = self.protocol.welcome.player
        self.protocol.on_close(self.now)
        self.session.lost = self.session.lost_code = None
        self.protocol.connect(self.now)
        self.open_wire(TappedWire(self.network, self))

    def close(self):
        self.wire.hang_up()
        self.gone = True

    def ask_at_once(self, request):
        """As `ask`, but no time passes, so whatever changes is the request's doing."""
        self.session.refusal = None
        self.send(request)
        self.network.run(0)
        return self.session.refusal and self.session.refusal.code

    def note(self, event):
        super().note(event)
        self.tap(self, event)

    def _tick(self):
        if not self.gone:
            super()._tick()
