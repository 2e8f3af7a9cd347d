"""Someone who has said hello, and the way to reach them."""

from typing import Final, NamedTuple

from tetris_core.protocol.events import Event
from tetris_core.protocol.framing import Encoded, Encoding, encode
from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.names import name_key, printable
from tetris_core.protocol.requests import Browse, Hello
from tetris_server.players.person import Person, guest_id
from tetris_server.players.rate_limits import SlidingWindow, address_group
from tetris_server.players.recipient import NoTransport, Ticket, Transport

_LONGEST_LABEL: Final = 40


class Client(NamedTuple):
    """The program or page at the other end of a connection."""

    hello: Hello
    address: str
    device: str | None
    """The hash of its token, in hexadecimal."""

    @property
    def key(self) -> str:
        """What it is known by, apart from any player. With no token, that is the best there is."""
        return self.device or f"{address_group(self.address)} {name_key(self.hello.name)}"

    @property
    def keys(self) -> tuple[str, ...]:
        """An order about a guest who was not here at the time has only their name to go by."""
        return (self.key,) if self.device else (self.key, guest_id(self.hello.name))

    @property
    def label(self) -> str:
        return printable(self.hello.device[:_LONGEST_LABEL])


class Player:
    """A person who is here. They keep their place through a dropped link or a change of device."""

    def __init__(self, person: Person, client: Client) -> None:
        self.person = person
        self.came_as = person
        """Whose device the client is on: the person's, or that of someone merged into them."""
        self.earlier_ids: set[str] = set()
        """Who the client was before a merge or an undo, and may still think that it is."""
        self.client = client
        self._keyed = person.name, name_key(person.name)
        self.owns_name = False
        """Whether the client has proved who they are. A guest has only asked for a name."""
        self.ticket = Ticket(0)
        """The lobby gives out the real one."""
        self.lost_seat = False
        """Whether they came expecting a seat that a restart or a long absence had taken."""
        self.muted: dict[str, Person] = {}
        """Whom this player does not want to hear, by the id that each had then."""
        self.bot = client.hello.bot
        self.level = 0
        """Unless 0, this is a built-in bot, which the server plays and the lobby does not know."""
        self.role = client.hello.role
        self.all_boards = self.wants_rule_data = False
        self.transport: Transport = NoTransport()
        self.encoding = Encoding.MSGPACK
        self.local = False
        """Whether they are a program on the server's own machine, and not a page."""
        self.resume: str | None = None
        self.invitation = ""
        self.lookups = 0
        """How many of their questions the archive has yet to answer."""
        self.away = False
        self.browsing = Browse()
        self.chat = SlidingWindow(5, 10)
        self.guesses = SlidingWindow(5, 10)
        self.solo_starts = SlidingWindow(30, 10)
        self.changes = SlidingWindow(10, 10)
        """Changes to their name, badge, controls and devices, each of which is a write."""

    @classmethod
    def absent(cls, person: Person, bot: bool) -> "Player":
        """A stand-in for someone who is expected, in a set's score."""
        return cls(person, Client(Hello(VERSION, bot=bot), "", None))

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def key(self) -> str:
        """The name's. It is kept, because a request can search hundreds of members."""
        if self._keyed[0] != self.name:
            self._keyed = self.name, name_key(self.name)
        return self._keyed[1]

    @property
    def address(self) -> str:
        return self.client.address

    @property
    def order_key(self) -> str:
        """What a ban or an admission is kept under. A guest's name may be another's tomorrow."""
        return self.person.id if self.owns_name or self.person.is_renamed else self.client.key

    @property
    def order_keys(self) -> tuple[str, ...]:
        """An order that is kept under any of these is about this player."""
        return *self.person.ids, self.order_key

    @property
    def unheard(self) -> list[Person]:
        """Those of `muted`, once each. A merge can have made one of them this very player."""
        return [it for it in dict.fromkeys(self.muted.values()) if it is not self.person]

    def is_same(self, other: "Player") -> bool:
        """Whether they are one person, of whom one may have left long ago."""
        proved = self.owns_name and other.owns_name
        return self is other or (proved and other.person.id in self.person.ids)

    def send(self, event: Event) -> None:
        self.transport.send(encode(event, self.encoding))

    def send_encoded(self, *events: Encoded) -> None:
        """In one write. Each is encoded only once, however many players it goes to."""
        self.transport.send(b"".join([event[self.encoding] for event in events]))
