"""The list of rooms, kept in order as they change, so that a page of it needs no sorting."""

from itertools import chain, islice
from typing import Final

from tetris_core.protocol import events, requests
from tetris_core.protocol.limits import MAX_NAME_LENGTH, PAGE
from tetris_core.protocol.names import name_key

_SEARCHED: Final = 2 * MAX_NAME_LENGTH
"""One letter's key can be 18 letters long, so only this much of a name's key is searched."""


class Directory:
    """A class is first, and then rooms that wait. In each kind, those with no password lead."""

    def __init__(self) -> None:
        self._groups: list[dict[str, tuple[str, events.Listing]]] = [{}, {}, {}, {}, {}]
        """By a room's name: the text that a search looks in, and its listing."""

    def __len__(self) -> int:
        return sum(map(len, self._groups))

    def put(self, room: events.Listing) -> bool:
        """Returns whether that is a change."""
        is_busy = room.playing or room.players >= room.seats
        group = self._groups[0 if room.is_class else 1 + 2 * is_busy + room.locked]
        if room.name not in group:
            self.remove(room.name)
        elif group[room.name][1] == room:
            return False
        text = "\n".join(name_key(part)[:_SEARCHED] for part in (room.name, room.host, room.rules))
        group[room.name] = text, room
        return True

    def remove(self, name: str) -> None:
        for group in self._groups:
            group.pop(name, None)

    def page(self, browsing: requests.Browse, online: int, looking: int) -> events.LobbyState:
        entries = chain.from_iterable(group.values() for group in self._groups)
        total = len(self)
        if search := name_key(browsing.search.strip()):
            found = [entry for entry in entries if search in entry[0]]
            entries, total = chain(found), len(found)
        offset = min(browsing.offset, max(0, total - 1))
        rooms = tuple(room for _, room in islice(entries, offset, offset + PAGE))
        return events.LobbyState(rooms, online, total, offset, looking=looking)
