"""What the server remembers of a player, whether or not they are here.

Results, entries, seats, bans and mutes are kept under the `id`, which never changes. The name is a
label, and a device is a token.
"""

from datetime import datetime
from hashlib import sha256
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from tetris_core.protocol.names import name_key
from tetris_core.protocol.requests import Controls


class Device(Struct, frozen=True, gc=False, omit_defaults=True):
    label: str = ""
    """What the device last said that it is, such as "iPhone, Safari"."""
    seen: datetime | None = None


class Cover(Struct, frozen=True):
    """Why others see another name than the player's own."""

    own_name: str
    by: Literal["organiser", "policy"]


class Listed(Struct, frozen=True, omit_defaults=True):
    """A player's line on a class list."""

    name: str
    """In full, as the list has it."""
    label: str
    """The name that the list gives them on a screen. Nobody else can take it."""
    group: str = ""
    """The class."""
    key: str = ""
    """What tells this line from another of the same name, when the list is loaded again."""
    card: str = ""
    """The code on their card."""
    tag: str = ""
    """What follows the name to tell it from a namesake's, such as "(2)"."""
    alias: str = ""
    """A digest of the name without its preferred parts, as another list may have it."""
    place: int = 0
    """Lines are kept in the order in which they first came."""


class OneTimeCode(Struct, frozen=True):
    text: str
    expires: datetime


class Person(Struct, eq=False, gc=False, omit_defaults=True):
    """Change one only through the `Registry`, which indexes and stores it."""

    id: str
    name: str
    """What everyone sees."""
    cover: Cover | None = None
    asked: str = ""
    """The name that they wanted, if it was taken and theirs has a number."""
    former: tuple[str, ...] = ()
    """The latest names that they have had, by which their devices may still ask for them."""
    nickname: str = ""
    approved: bool = False
    """Whether the organiser has passed their own name."""
    devices: dict[str, Device] = field(default_factory=dict)
    """By the hash of the token, in hexadecimal."""
    origin: str = ""
    """The device that made them. To a rating, the players that one device made are one rival."""
    free: bool = False
    """Whether whoever asks for the name is this player. The first token to ask then keeps it."""
    listed: Listed | None = None
    code: OneTimeCode | None = None
    badge: str = ""
    controls: Controls | None = None
    seen: datetime | None = None
    merged_into: str | None = None
    parts: tuple[str, ...] = ()
    """The ids of all who were merged into this player, directly or not."""
    entries: tuple[str, ...] = ()
    """The open tournaments that their merge took them out of, for an undo to enter again."""

    @property
    def own_name(self) -> str:
        return self.cover.own_name if self.cover else self.name

    @property
    def is_renamed(self) -> bool:
        """Whether the organiser chose their name."""
        return self.cover is not None and self.cover.by == "organiser"

    @property
    def ids(self) -> tuple[str, ...]:
        """What is kept under any of these is this player's. A merge rewrites none of it."""
        return self.id, *self.parts

    @property
    def names(self) -> list[str]:
        """Those that nobody else may take."""
        if not (self.cover or self.listed):  # A start asks this of every player.
            return [self.name]
        label = self.listed.label if self.listed else self.name
        return list(dict.fromkeys([self.name, self.own_name, label]))

    def replace_name(self, old: str, new: str) -> None:
        """Wherever it is among their `names`."""
        if self.name == old:
            self.name = new
        if self.cover and self.cover.own_name == old:
            self.cover = replace(self.cover, own_name=new)
        if self.listed and self.listed.label == old:
            self.listed = replace(self.listed, label=new)


def guest_id(name: str) -> str:
    """The id of a client that owns no name, and so can be known only by the one that it uses."""
    return sha256(name_key(name).encode(errors="replace")).hexdigest()[:16]
