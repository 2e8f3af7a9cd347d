"""One connection, as the hub sees it, and how much it may send."""

from typing import Final

from tetris_core.protocol import requests
from tetris_core.protocol.framing import Unknown, request_decoder
from tetris_server.player import Outlet, Player
from tetris_server.rate import Allowance
from tetris_server.refusal import Refusal

INPUTS_PER_SECOND: Final = 300
INPUT_BURST: Final = 600
REQUESTS_PER_SECOND: Final = 20


class Peer:
    def __init__(self, outlet: Outlet, address: str, local: bool, now: float) -> None:
        self.outlet = outlet
        self.address = address
        self.local = local
        self.hello: requests.Hello | None = None
        self.player: Player | None = None
        self.decoder = request_decoder()
        self.refusals = Allowance(INPUTS_PER_SECOND, INPUT_BURST, now)
        """Past these, a peer that is refused again and again is closed."""
        self.heard_at = now
        self.drained_at = now
        self._inputs = Allowance(INPUTS_PER_SECOND, INPUT_BURST, now)
        self._requests = Allowance(REQUESTS_PER_SECOND, REQUESTS_PER_SECOND, now)

    def ration(self, message: requests.Request | Unknown, now: float) -> None:
        if isinstance(message, requests.Input):
            if not self._inputs.spend(now):
                limit = f"The limit is {INPUTS_PER_SECOND} inputs a second."
                raise Refusal("too_fast", limit, fatal=True)
        elif not self._requests.spend(now):
            raise Refusal("too_fast", f"The limit is {REQUESTS_PER_SECOND} requests a second.")
