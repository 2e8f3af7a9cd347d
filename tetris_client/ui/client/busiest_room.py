"""Finding the room where everyone is. The browser's first screen picks the same one to join."""

from tetris_core.protocol.events import Listing, LobbyState
from tetris_core.protocol.unknown_rules import lacking_for_room


def has_free_seat(room: Listing) -> bool:
    """Whether one who joins it gets to play, if only in its next match."""
    return room.may_enter if room.tournament else room.players < room.seats


def crowd(room: Listing) -> int:
    return room.players + room.watching


def _open_to(lobby: LobbyState) -> list[Listing]:
    rooms = (room for room in lobby.rooms if room.name not in lobby.removed_from)
    return [room for room in rooms if not lacking_for_room(room)]


def rooms_to_join(lobby: LobbyState) -> list[Listing]:
    """The best first: those with no password, of those a tournament, a class, and the busiest."""
    free = filter(has_free_seat, _open_to(lobby))
    return sorted(free, key=lambda it: (it.locked, not it.tournament, not it.is_class, -crowd(it)))


def room_to_watch(lobby: LobbyState, more_than: int) -> Listing | None:
    """The busiest that has no seat for a latecomer, if it holds more than so many people."""
    full = (room for room in _open_to(lobby) if not has_free_seat(room))
    busier = (room for room in full if crowd(room) > more_than and not room.locked)
    return max(busier, key=crowd, default=None)
