"""The organiser's standing orders about people: bans, mutes, the door and chat.

An order is kept under a player's id, so it follows them to any name and device. A client that is no
player yet, or has no token, has only its `Client.key`.
"""

from collections.abc import Collection
from itertools import count
from typing import Final, NamedTuple

from msgspec import Struct, field

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.players.documents import Documents
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Client, Player
from tetris_server.players.rate_limits import address_group
from tetris_server.players.refusal import Refusal

BANNED: Final = phrase("banned", "The organiser has banned you from this server.")
MAX_WAITING: Final = 200
"""Past this many at the door, the one who came first is forgotten until they try again."""

_KEY: Final = "moderation"


class Ban(Struct, frozen=True):
    name: str
    address: str | None = None
    """Set if nobody else may come from there either."""


class Orders(Struct):
    bans: dict[str, Ban] = field(default_factory=dict)
    mutes: dict[str, str] = field(default_factory=dict)
    """The name that each had then, since a guest's is kept nowhere else."""
    door_closed: bool = False
    admitted: set[str] = field(default_factory=set)
    invited: set[str] = field(default_factory=set)
    """The keys of names. The first newcomer to ask for one is admitted."""
    let_in: dict[str, str] = field(default_factory=dict)
    """Those of `admitted` whom the organiser let in by name, each with that name."""
    chat: bool = True
    projector_chat: bool = False
    lower_places: bool = True
    """Whether a projector names those who came low in a match or a table."""


class Waiting(NamedTuple):
    number: int
    """The client shows this, so that the organiser can tell apart two of one name."""
    name: str
    client: Client
    is_known: bool
    """Whether they have proved that they are the player of that name."""


class Moderation:
    """Call `save` after changing `orders`."""

    def __init__(self, documents: Documents) -> None:
        self.orders = next(documents.take(_KEY, Orders), Orders())
        self.waiting: dict[str, Waiting] = {}
        """Those who were turned away at the closed door, by the key that would admit them."""
        self._documents = documents
        self._numbers = count(1)

    def save(self) -> None:
        self._documents.save(_KEY, self.orders)

    def check_ban(self, client: Client, person: Person | None) -> None:
        """With no person, it is the client and its address that are checked."""
        if person is None:
            is_named = not self.orders.bans.keys().isdisjoint(client.keys)
            is_banned = is_named or self.is_address_banned(client.address)
        else:
            is_banned = self.is_banned(person)
        if is_banned:
            raise Refusal(ErrorCode.BANNED, BANNED, fatal=True)

    def is_banned(self, person: Person) -> bool:
        return not self.orders.bans.keys().isdisjoint(person.ids)

    def is_address_banned(self, address: str) -> bool:
        group = address_group(address)
        return any(ban.address == group for ban in self.orders.bans.values())

    def is_muted(self, person: Person) -> bool:
        return not self.orders.mutes.keys().isdisjoint(person.ids)

    def check_door(self, client: Client, person: Person | None) -> None:
        """One who has no name yet is not put on the waiting list: they come again with one."""
        orders, known = self.orders, person if person and not person.free else None
        keys = (*known.ids,) if known else (*client.keys, *(person.ids if person else ()))
        if not orders.door_closed or not orders.admitted.isdisjoint(keys):
            return
        if client.hello.role == "visitor":
            message = phrase(
                "door_closed_give_name",
                "The door is closed: give a name, and ask the organiser to let you in.",
            )
            raise Refusal(ErrorCode.DOOR_CLOSED, message, fatal=True)
        name = known.name if known else client.hello.name
        if invitations := orders.invited & {name_key(name), name_key(client.hello.name)}:
            orders.invited -= invitations
            self.admit(keys[0], name)
            return
        number = self.waiting[keys[0]].number if keys[0] in self.waiting else next(self._numbers)
        self.waiting[keys[0]] = Waiting(number, name, client, known is not None)
        if len(self.waiting) > MAX_WAITING:
            del self.waiting[next(iter(self.waiting))]
        message = phrase(
            "door_closed_with_number",
            "The door is closed: ask the organiser to let {name} in. Your number is {number}.",
            name=name,
            number=str(number),
        )
        raise Refusal(ErrorCode.DOOR_CLOSED, message, fatal=True)

    def admit(self, key: str, name: str | None = None) -> None:
        """An admission that has a name can be taken back."""
        if self.orders.door_closed:
            if name and key not in self.orders.admitted:
                self.orders.let_in[key] = name
            self.waiting.pop(key, None)
            self.orders.admitted.add(key)
            self.save()

    def note_entry(self, player: Player) -> None:
        """A device's admission passes to the player whom it makes, and serves nobody else."""
        self.waiting.pop(player.client.key, None)
        if player.owns_name and player.client.key in self.orders.admitted:
            self.orders.admitted.remove(player.client.key)
            self.admit(player.person.id, self.orders.let_in.pop(player.client.key, None))

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        orders = self.orders

        def stays(key: str, name: str = "") -> bool:
            return not mentions.is_order_about(key, name, ids)

        orders.bans = {key: ban for key, ban in orders.bans.items() if stays(key, ban.name)}
        orders.mutes = {key: name for key, name in orders.mutes.items() if stays(key, name)}
        orders.admitted = set(filter(stays, orders.admitted))
        orders.let_in = {key: name for key, name in orders.let_in.items() if stays(key, name)}
        orders.invited = {name for name in orders.invited if not mentions.is_name(name)}
        self.waiting = {key: it for key, it in self.waiting.items() if stays(key, it.name)}
        self.save()

    def check_chat(self, player: Player) -> None:
        if not self.orders.chat:
            raise Refusal(ErrorCode.MUTED, phrase("chat_off", "The organiser has turned chat off."))
        if self.is_muted(player.person):
            raise Refusal(ErrorCode.MUTED, phrase("muted", "The organiser has muted you."))

    def pass_on(self, new: Person, mates: Collection[Person]) -> None:
        """A muted player's device has made another, which must not lift the mute."""
        if any(map(self.is_muted, mates)):
            self.orders.mutes[new.id] = new.name
            self.save()
