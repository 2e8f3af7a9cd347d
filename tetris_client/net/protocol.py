"""The client's end of the protocol: the greeting, pings, timeouts and reconnecting. No I/O.

A driver owns the socket and the clock. It reports what the socket does with the `on_` methods, and
calls `tick` when that last asked it to. In return it is told to connect, send and close, and the
program is given `News`. The window, the bots and the simulator differ only in their drivers.

    CONNECTING ──opened──> GREETING ──welcome──> ONLINE
        ^   │                 │                    │
        │   └─────────────────┴──────failure───────┘
        │                     │
        └──── WAITING <──yes── try again? ──no──> CLOSED

A client tries again only if it has been welcomed before, and if the failure may pass.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import Final, NamedTuple, Protocol

from msgspec.structs import replace

from tetris_client.net.validation import printable_phrase
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import LINK_FAULTS, ErrorCode
from tetris_core.protocol.framing import BadFrame, Unknown, UnknownRules, encode, event_decoder
from tetris_core.protocol.limits import HELLO_SECONDS, RESUME_SECONDS, SILENCE_SECONDS
from tetris_core.protocol.names import printable
from tetris_core.translation import say, tr
from tetris_core.words.connection import SERVER_STOPPED

CONNECT_SECONDS: Final = 8.0
TIMEOUT_SECONDS: Final = 5.0
"""After this much silence from the server, a new connection is the quicker way back."""
RETRY_EVERY: Final = 0.5
PING_EVERY: Final = 0.5

FIRST_PINGS: Final = 5
FIRST_PINGS_EVERY: Final = 0.1
"""The first few pings come quickly, so that the clock is known before a game starts."""
PONG_WAIT: Final = 1.5
"""A ping waits this long for the last one's pong, so that a stall spoils few measurements."""
_PATIENT_PINGS: Final = 3
"""After these go unanswered each wait doubles, or a server that woke would find a flood of them."""
STALL_SECONDS: Final = 1.0
_NUMBER_DIGITS: Final = 8
_TEMPORARY: Final = (None, ErrorCode.SERVER_FULL, ErrorCode.TOO_MANY_GUESSES, *LINK_FAULTS)
"""The codes of the failures that may pass."""


class ConnectionState(Enum):
    CONNECTING = auto()
    GREETING = auto()
    ONLINE = auto()
    WAITING = auto()
    CLOSED = auto()


class Disconnected(Exception):
    """The connection could not be made, or has ended for good. The message says what to do."""

    def __init__(self, message: str, code: str | None = None, number: str = "") -> None:
        super().__init__(message)
        self.number = number
        """For one who waits to be let in: the number by which the organiser knows them."""
        self.code = code
        """The same for programs, where there is a code: an `ErrorCode`, or "untrusted"."""


@dataclass(frozen=True, slots=True)
class Interrupted:
    """The connection is down, and is being made again. A `Welcome` says that it is back."""

    message: str


News = events.Event | UnknownRules | Interrupted | Disconnected


class KnownPlayer(NamedTuple):
    """Which of a device's players a client is. Either field may be empty."""

    id: str = ""
    name: str = ""
    """One that they have, or had, on that server."""


class ClientTransport(Protocol):
    """The driver's socket. Nothing here waits, or calls an `on_` method before it returns."""

    def connect(self) -> None: ...

    def send(self, data: bytes) -> None: ...

    def close(self) -> None:
        """Close the socket, or give up opening it, and report nothing more about it."""


class ServerCheck(Protocol):
    """What a server must answer before it is shown a token that was made for another address."""

    ends: str

    def ask(self, server: str) -> requests.Prove | None: ...

    def check(self, server: str, answer: events.Proof) -> None: ...


class ClientProtocol:
    def __init__(
        self,
        address: str,
        hello: requests.Hello,
        transport: ClientTransport,
        deliver: Callable[[News, float], None],
        token_for: Callable[[str], str] | None = None,
        *,
        player_for: Callable[[str], KnownPlayer] | None = None,
        retry_seconds: float = RESUME_SECONDS,
        timeout: float = TIMEOUT_SECONDS,
        check: ServerCheck | None = None,
    ) -> None:
        """`token_for` gives the token for a server's id. Without it, the client owns no name.

        `player_for` gives the player for that token. Without it, the name in `hello` chooses.
        A lost connection is tried again for `retry_seconds`, and at least once. `address` is used
        only in messages.
        """
        self.state = ConnectionState.CLOSED
        self.welcome: events.Welcome | None = None
        """The latest, which holds the secret that gets the seat back."""
        self.identified: requests.Identify | None = None
        """The latest answer to a challenge."""
        self._address = address
        self._hello = replace(hello, identify=token_for is not None)
        self._transport = transport
        self._deliver = deliver
        self._token_for = token_for
        self._player_for = player_for
        self._retry_seconds = retry_seconds
        self._timeout = timeout
        # A stop is the usual way to restart. But a script that stops a server waits for its bots.
        self._temporary = _TEMPORARY if hello.bot else (*_TEMPORARY, ErrorCode.SHUTDOWN)
        self._decoder = event_decoder()
        self._deadline = inf
        """When the present state has lasted too long."""
        self._give_up_at = inf
        self._failure = Disconnected("")
        """What to report on giving up."""
        self._ticked_at = inf
        self._pings = self._unanswered = 0
        self._pong_due = -inf
        self._challenged = False
        self._check = check
        self._proving: str | None = None
        """The id of the server whose proof is awaited."""

    # What the program does

    def connect(self, now: float) -> None:
        self.state, self._deadline = ConnectionState.CONNECTING, now + CONNECT_SECONDS
        self._decoder, self._pings, self._challenged = event_decoder(), 0, False
        self._unanswered, self._proving = 0, None
        self._transport.connect()

    def send(self, request: requests.Request) -> None:
        """A request is dropped unless the client is online, since it would be stale by then."""
        if self.state is ConnectionState.ONLINE:
            self._transport.send(encode(request))

    def close(self) -> None:
        """Leave for good, so that the server keeps no seat."""
        self.send(requests.Leave())
        self.state = ConnectionState.CLOSED
        self._transport.close()

    # What the driver reports

    def tick(self, now: float) -> float:
        """Do what is due. Returns the seconds until the next call."""
        if (gap := now - self._ticked_at) > PING_EVERY + STALL_SECONDS:
            # This process was stopped, so it has tried nothing, and answers may be waiting unread.
            self._give_up_at += gap
            self._deadline = max(self._deadline, now + STALL_SECONDS)
        self._ticked_at = now
        if now >= self._deadline:
            self._time_out(now)
        elif self.state is ConnectionState.ONLINE and now >= self._pong_due:
            self._ping(now)
        settled = self.state is ConnectionState.ONLINE and self._pings >= FIRST_PINGS
        return PING_EVERY if settled else FIRST_PINGS_EVERY

    def on_open(self, now: float) -> None:
        self.state, self._deadline = ConnectionState.GREETING, now + HELLO_SECONDS
        hello = self._hello
        if self.welcome and not hello.identify:
            hello = replace(hello, resume=self.welcome.resume)
        self._transport.send(encode(hello))
        self._ping(now)

    def on_data(self, data: bytes | bytearray, now: float) -> None:
        try:
            for event in self._decoder.feed(data):
                if self.state not in (ConnectionState.GREETING, ConnectionState.ONLINE):
                    return
                if isinstance(event, UnknownRules):
                    self._deliver(event, now)
                elif not isinstance(event, Unknown):
                    self._on_event(event, now)
        except BadFrame as bad:
            if self.state is ConnectionState.ONLINE:
                reason = say(bad.phrase)
                message = tr(
                    "Cannot follow the server: give both the same version. {reason}", reason=reason
                )
                self.on_failure(Disconnected(message, bad.code), now)
            else:
                self.on_close(now)
        if self.state is ConnectionState.ONLINE and self.welcome:
            # With no seat kept for it, a client gains nothing by giving up early.
            least = 0.0 if self.welcome.resume else SILENCE_SECONDS / 2
            self._deadline = now + max(self._timeout, least)
            if self.welcome.can_share:
                # This machine's embedded server closes the socket if it ends. After a suspension
                # it may only be slower to wake, and it would stop if its client hung up.
                self._deadline = inf

    def on_close(self, now: float) -> None:
        """The socket was open, and has ended."""
        if self.state is ConnectionState.ONLINE:
            message = tr(
                "Lost the server at {address}: check the network and the server.",
                address=self._address,
            )
        else:
            message = tr(
                "{address} is not a Tetris server: check the address and port.",
                address=self._address,
            )
        self.on_failure(Disconnected(message), now)

    def on_failure(self, failure: Disconnected, now: float) -> None:
        """The socket could not be opened, or is of no more use."""
        if self.state in (ConnectionState.WAITING, ConnectionState.CLOSED):
            return
        was_online = self.state is ConnectionState.ONLINE
        self._transport.close()
        if was_online:
            self._give_up_at = now + self._retry_seconds
        if was_online or failure.code or not self.welcome:
            self._failure = failure  # Otherwise the first loss says more than a failed retry.
        may_pass = failure.code in self._temporary
        if self.welcome and may_pass and (was_online or now < self._give_up_at):
            self.state, self._deadline = ConnectionState.WAITING, now + RETRY_EVERY
            if was_online:
                self._deliver(Interrupted(str(failure)), now)
        else:
            self.state = ConnectionState.CLOSED
            self._deliver(self._failure, now)

    def _time_out(self, now: float) -> None:
        if self.state is ConnectionState.WAITING:
            self.connect(now)
        elif self.state is ConnectionState.CONNECTING:
            message = tr(
                "No answer from {address}: check the address and the host's firewall.",
                address=self._address,
            )
            self.on_failure(Disconnected(message), now)
        else:
            self.on_close(now)

    def _ping(self, now: float) -> None:
        self._pings += 1
        self._pong_due = now + PONG_WAIT * 2 ** max(0, self._unanswered - _PATIENT_PINGS)
        self._unanswered += 1
        self._transport.send(encode(requests.Ping(now)))

    def _on_event(self, event: events.Event, now: float) -> None:
        match event:
            case events.Error(fatal=True):
                number = printable(str(event.phrase.values.get("number", ""))[:_NUMBER_DIGITS])
                self.on_failure(Disconnected(self._explain(event), event.code, number), now)
                return
            case events.Challenge():
                if self.state is not ConnectionState.GREETING or self._challenged:
                    return
                self._challenged = True
                if self._check and (question := self._check.ask(event.server)):
                    self._proving = event.server
                    self._transport.send(encode(question))
                else:
                    self._identify(event.server)
            case events.Proof():
                if self._check and (server := self._proving) is not None:
                    self._proving = None
                    self._check.check(server, event)
                    self._identify(server)
                return
            case events.Welcome():
                self.state, self.welcome = ConnectionState.ONLINE, event
                if event.renamed:  # A seat code works once, so it must not be shown again.
                    self._hello = replace(self._hello, name=event.name)
                self._hello = replace(self._hello, typed=False)
            case events.Pong():
                self._pong_due, self._unanswered = -inf, 0
        self._deliver(event, now)

    def _identify(self, server: str) -> None:
        if not self._token_for:
            return
        token, resume = self._token_for(server), None
        if self.welcome and self.welcome.server == server:
            resume, known = self.welcome.resume, KnownPlayer(self.welcome.player)
        else:
            known = self._player_for(token) if self._player_for else KnownPlayer()
        self.identified = requests.Identify(token, resume, known.id or None, known.name)
        self._transport.send(encode(self.identified))

    def _explain(self, error: events.Error) -> str:
        if error.code == ErrorCode.SHUTDOWN:
            return SERVER_STOPPED()
        if error.code == ErrorCode.WRONG_SERVER_PASSWORD and not self._hello.password:
            return tr("{address} has a password: ask the host for it.", address=self._address)
        return say(printable_phrase(error.phrase))
