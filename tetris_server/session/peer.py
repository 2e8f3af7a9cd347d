"""One connection, as the hub sees it, and how much it may send."""

from typing import Final

from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Event
from tetris_core.protocol.framing import Encoding, Unknown, encode, request_decoder
from tetris_core.translation import Phrase, phrase
from tetris_server.players.player import Player
from tetris_server.players.rate_limits import TokenBucket
from tetris_server.players.recipient import Transport
from tetris_server.players.refusal import Refusal

INPUTS_PER_SECOND: Final = 300
INPUT_BURST: Final = 600
REQUESTS_PER_SECOND: Final = 20

_TOO_MANY_REQUESTS: Final = phrase(
    "too_many_requests_a_second",
    "The limit is {limit} requests a second.",
    limit=REQUESTS_PER_SECOND,
)


def silent_for(seconds: float) -> Phrase:
    return phrase("silence", "No message came for {seconds} seconds.", seconds=round(seconds))


class Peer:
    def __init__(
        self, transport: Transport, address: str, local: bool, encoding: Encoding, now: float
    ) -> None:
        self.transport = transport
        self.encoding = encoding
        self.address = address
        self.local = local
        self.local_program = local and encoding is Encoding.MSGPACK
        """Only this may open an embedded server or learn its paths. A page on loopback may not."""
        self.lost_player = False
        """Whether it was closed because its player has moved, or is no longer on its device."""
        self.signed_in = False
        """Whether the peer showed the server's password over HTTP, so that `hello` need not."""
        self.ends = ""
        """Those of its socket, if it is a program's and so can be given a proof."""
        self.hello: requests.Hello | None = None
        self.player: Player | None = None
        self.decoder = request_decoder(encoding)
        self.refusals = TokenBucket(INPUTS_PER_SECOND, INPUT_BURST, now)
        """Past these, a peer that is refused again and again is closed."""
        self.heard_at = now
        self.drained_at = now
        self._inputs = TokenBucket(INPUTS_PER_SECOND, INPUT_BURST, now)
        self._requests = TokenBucket(REQUESTS_PER_SECOND, REQUESTS_PER_SECOND, now)

    def send(self, event: Event) -> None:
        self.transport.send(encode(event, self.encoding))

    def check_rate(self, message: requests.Request | Unknown, now: float) -> None:
        if isinstance(message, requests.Input):
            if not self._inputs.spend(now):
                limit = phrase(
                    "too_many_inputs",
                    "The limit is {limit} inputs a second.",
                    limit=INPUTS_PER_SECOND,
                )
                raise Refusal(ErrorCode.TOO_FAST, limit, fatal=True)
        elif not self._requests.spend(now):
            raise Refusal(ErrorCode.TOO_FAST, _TOO_MANY_REQUESTS)
