"""The organiser's standing orders about people: bans, mutes, imposed names, the door and chat.

Each is kept by `Player.person`, so it follows a token through a rename or a second window.
"""

from typing import Final

from msgspec import Struct, field

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.players.documents import Documents
from tetris_server.players.player import Player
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


class Renaming(Struct, frozen=True):
    old: str
    new: str


class Orders(Struct):
    bans: dict[str, Ban] = field(default_factory=dict)
    mutes: dict[str, str] = field(default_factory=dict)
    """The name that each had then."""
    renamings: dict[str, Renaming] = field(default_factory=dict)
    door_closed: bool = False
    admitted: set[str] = field(default_factory=set)
    invited: set[str] = field(default_factory=set)
    """The keys of names. The first newcomer to ask for one is admitted."""
    chat: bool = True
    projector_chat: bool = False


class Moderation:
    """Call `save` after changing `orders`."""

    def __init__(self, documents: Documents) -> None:
        self.orders = next(documents.take(_KEY, Orders), Orders())
        self.waiting: dict[str, str] = {}
        """The names of those who were turned away at the closed door."""
        self._documents = documents

    def save(self) -> None:
        self._documents.save(_KEY, self.orders)

    def check_door(self, person: str, name: str | None) -> None:
        """One who has no name yet is not put on the waiting list: they come again with one."""
        orders = self.orders
        if not orders.door_closed or person in orders.admitted:
            return
        if name is None:
            message = phrase(
                "door_closed_give_name",
                "The door is closed: give a name, and ask the organiser to let you in.",
            )
            raise Refusal(ErrorCode.DOOR_CLOSED, message, fatal=True)
        if name_key(name) in orders.invited:
            orders.invited.remove(name_key(name))
            self.admit(person)
            return
        self.waiting[person] = name
        if len(self.waiting) > MAX_WAITING:
            del self.waiting[next(iter(self.waiting))]
        message = phrase(
            "door_closed", "The door is closed: ask the organiser to let {name} in.", name=name
        )
        raise Refusal(ErrorCode.DOOR_CLOSED, message, fatal=True)

    def is_banned(self, person: str, address: str) -> bool:
        bans, group = self.orders.bans, address_group(address)
        return person in bans or any(ban.address == group for ban in bans.values())

    def admit(self, person: str) -> None:
        self.waiting.pop(person, None)
        self.orders.admitted.add(person)
        self.save()

    def name_for(self, person: str, wanted: str) -> str:
        renaming = self.orders.renamings.get(person)
        return renaming.new if renaming else wanted

    def check_chat(self, player: Player) -> None:
        if not self.orders.chat:
            raise Refusal(ErrorCode.MUTED, phrase("chat_off", "The organiser has turned chat off."))
        if player.person in self.orders.mutes:
            raise Refusal(ErrorCode.MUTED, phrase("muted", "The organiser has muted you."))

    def transfer(self, old: str, new: str) -> None:
        """A person has moved to another token."""
        orders = self.orders
        if old in orders.mutes:
            orders.mutes[new] = orders.mutes[old]
        if old in orders.renamings:
            orders.renamings[new] = orders.renamings.pop(old)
        if orders.door_closed:
            orders.admitted.add(new)
        self.save()
