"""Finding the room where everyone is. The browser's first screen picks the same one to join."""

from collections.abc import Collection, Iterable
from typing import Final

from tetris_core.protocol.events import Listing
from tetris_core.protocol.unknown_rules import lacking_for_room

FIRST_ROOM: Final = "Main room"  # untranslated: players of every language must meet there
"""Those who arrive together at an empty server all ask for this room, and so they meet."""


def has_free_seat(room: Listing) -> bool:
    """Whether one who joins it gets to play, if only in its next match."""
    return not room.playing if room.tournament else room.players < room.seats


def crowd(room: Listing) -> int:
    return room.players + room.watching


def _open_to(rooms: Iterable[Listing], removed_from: Collection[str]) -> list[Listing]:
    return [it for it in rooms if it.name not in removed_from and not lacking_for_room(it)]


def rooms_to_join(rooms: Iterable[Listing], removed_from: Collection[str]) -> list[Listing]:
    """The best first: those with no password, of those a tournament, and then the busiest."""
    free = filter(has_free_seat, _open_to(rooms, removed_from))
    return sorted(free, key=lambda room: (room.locked, not room.tournament, -crowd(room)))


def room_to_watch(
    rooms: Iterable[Listing], removed_from: Collection[str], more_than: int
) -> Listing | None:
    """The busiest that has no seat for a latecomer, if it holds more than so many people."""
    full = (room for room in _open_to(rooms, removed_from) if not has_free_seat(room))
    busier = (room for room in full if crowd(room) > more_than and not room.locked)
    return max(busier, key=crowd, default=None)
