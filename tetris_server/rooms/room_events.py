"""What a room reports: first to the lobby, and then to the tournament or store that keeps it.

An event is handled before the call that caused it returns. So whatever a keeper saves on hearing
of a match's score is on the disk no later than that match's result.
"""

from msgspec import Struct

from tetris_core.protocol.events import Error
from tetris_server.players.player import Player


class Said(Struct, frozen=True):
    """A line of chat waits to be sent."""


class Changed(Struct, frozen=True):
    """Something that the members are shown has changed. Storing it can wait."""


class Amended(Struct, frozen=True):
    """The organiser or a removal has changed something that must be stored at once."""


class Scored(Struct, frozen=True):
    """A round, a correction or new terms have changed the set, and may have decided it."""

    at: float


class Removed(Struct, frozen=True):
    """The host or the organiser has banned these players, and the lobby is to put them out."""

    players: tuple[Player, ...]
    why: Error
    at: float


class Closed(Struct, frozen=True):
    """The lobby has forgotten the room. No event follows."""


RoomEvent = Said | Changed | Amended | Scored | Removed | Closed
