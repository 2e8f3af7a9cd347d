"""Someone who has said hello, and the way to reach them."""

from tetris_core.protocol.events import Event
from tetris_core.protocol.framing import Encoded, Encoding, encode
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.names import name_key
from tetris_core.protocol.requests import RULE_DATA, Browse, Hello
from tetris_server.players.rate_limits import SlidingWindow
from tetris_server.players.recipient import NoTransport, Ticket, Transport


def person_of(identity: bytes | None, name: str) -> str:
    """A client with no token can be known only by its name."""
    return identity.hex() if identity else f"name {name_key(name)}"


class Player:
    """One client, which outlives a dropped connection if it has a `resume` to come back with."""

    def __init__(
        self,
        name: str,
        identity: bytes | None,
        hello: Hello,
        transport: Transport,
        encoding: Encoding,
        local: bool,
    ) -> None:
        self.rename(name)
        self.identity = identity
        """The hash of their token, which says who they are under any name and in any window."""
        self.person = person_of(identity, name)
        """What bans, mutes, scores and entries are kept under."""
        self.ticket = Ticket(0)
        """The lobby gives out the real one."""
        self.address = ""
        self.lost_seat = False
        """Whether they came expecting a seat that a restart or a long absence had taken."""
        self.muted: dict[str, str] = {}
        """Whom this player does not want to hear, by person, with the name that each had then."""
        self.bot = hello.bot
        self.role = hello.role
        self.all_boards = hello.boards == "all"
        self.wants_rule_data = RULE_DATA in hello.understands
        self.transport = transport
        self.encoding = encoding
        self.local = local
        """Whether they are a program on the server's own machine, and not a page."""
        self.resume: str | None = None
        self.invitation = ""
        self.owns_name = False
        self.lookups = 0
        """How many of their questions the archive has yet to answer."""
        self.away = False
        self.browsing = Browse()
        self.chat = SlidingWindow(5, 10)
        self.guesses = SlidingWindow(5, 10)
        self.solo_starts = SlidingWindow(30, 10)

    @classmethod
    def absent(cls, name: str, person: str, bot: bool) -> "Player":
        """A stand-in for someone who is expected, in a set's score."""
        player = cls(name, None, Hello(VERSION, bot=bot), NoTransport(), Encoding.MSGPACK, False)
        player.person = person
        return player

    def rename(self, name: str) -> None:
        self.name, self.key = name, name_key(name)

    def is_same(self, other: "Player") -> bool:
        """Whether they are one client, or two with one token."""
        return self is other or (self.identity is not None and self.identity == other.identity)

    def send(self, event: Event) -> None:
        self.transport.send(encode(event, self.encoding))

    def send_encoded(self, *events: Encoded) -> None:
        """In one write. Each is encoded only once, however many players it goes to."""
        self.transport.send(b"".join([event[self.encoding] for event in events]))
