"""What goes to many who are in no one room: the list of rooms, and the organiser's notices."""

from collections.abc import Collection, Iterable, Mapping
from typing import Final, NamedTuple

from msgspec.structs import replace

from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import Encoded
from tetris_core.protocol.names import name_key
from tetris_server.match.archive import Archive, StorageProblem
from tetris_server.players.fan_out import FanOut
from tetris_server.players.player import Player
from tetris_server.rooms.directory import Directory
from tetris_server.rooms.place import ListedPlace
from tetris_server.rooms.room import Room

NEWS_EVERY: Final = 0.25
SENDS_PER_TICK: Final = 60
_REFRESHES_PER_TICK: Final = 20
PAGES_PER_TICK: Final = 2
"""A search reads the whole directory, so only this many different pages are made on a tick."""


class Page(NamedTuple):
    """Part of the list of rooms."""

    state: events.LobbyState
    with_bans: list[Room]

    def removed_from(self, player: Player) -> tuple[str, ...]:
        return tuple(room.name for room in self.with_bans if room.admission.is_banned(player))


class LobbyNews:
    def __init__(
        self,
        players: Collection[Player],
        rooms: Mapping[str, Room],
        listed: Mapping[str, ListedPlace],
        archive: Archive,
    ) -> None:
        """The collections are the lobby's own, which it keeps up to date."""
        self.directory = Directory()
        self._players, self._rooms, self._listed, self._archive = players, rooms, listed, archive
        self._looking = 0
        self._storage_problem: StorageProblem | None = None
        self._stale = FanOut[ListedPlace, None](_REFRESHES_PER_TICK)
        self._readers: dict[Player, None] = {}
        self._behind = FanOut[Player, None](SENDS_PER_TICK)
        self._put_out = FanOut[Player, events.Error](PAGES_PER_TICK)
        self._notices = FanOut[Player, tuple[Encoded, ...]](SENDS_PER_TICK)

    def add(self, player: Player) -> None:
        """Send the list at once. That also tells a client that it is in no room."""
        self._readers[player] = None
        page = self._page(player.browsing)
        player.send(replace(page.state, removed_from=page.removed_from(player)))

    def add_later(self, players: Iterable[Player], why: events.Error) -> None:
        """For those who were put out of a room, which hundreds can be at once."""
        self._put_out.add(dict.fromkeys(players, why))

    def remove(self, player: Player) -> None:
        self._readers.pop(player, None)
        self._behind.discard(player)
        self._put_out.discard(player)

    def note_change(self) -> None:
        self._behind.note_change()

    def relist(self, place: ListedPlace) -> None:
        if self.directory.put(place.listing()):
            self.note_change()

    def unlist(self, place: ListedPlace) -> None:
        self._stale.discard(place)
        self.directory.remove(place.name)
        self.note_change()

    def set_looking(self, count: int) -> None:
        """The list of rooms also says how many are looking for a match."""
        if count != self._looking:
            self._looking = count
            self.note_change()

    def announce(self, event: events.Event) -> None:
        """Tell everyone on the server but the bots."""
        notice, unsent = Encoded(event), self._notices.waiting
        people = (it for it in self._players if not it.bot)
        self._notices.add({it: (*unsent.get(it, ()), notice) for it in people})

    def send_some(self, now: float) -> None:
        if self._put_out.pending:
            for player, why in self._put_out.take():
                player.send(why)
                self.add(player)
        elif self._behind.pending:
            self._send_lists(now)
        if self._notices.pending:
            for player, notices in self._notices.take():
                player.send_encoded(*notices)
        # Whether the next match is ranked depends on the storage, so every room says that again.
        if self._storage_problem != self._archive.problem:
            self._storage_problem = self._archive.problem
            self._stale.add(dict.fromkeys(self._listed.values()))
        if self._stale.pending:
            for place, _ in self._stale.take():
                place.note_change()

    def _page(self, browsing: requests.Browse) -> Page:
        state = self.directory.page(browsing, len(self._players), self._looking)
        rooms = (self._rooms.get(name_key(listing.name)) for listing in state.rooms)
        return Page(state, [room for room in rooms if room and room.admission.bans])

    def _send_lists(self, now: float) -> None:
        behind = self._behind
        if not behind.waiting and behind.begin_round(now, NEWS_EVERY):
            behind.add(self._readers)
        pages: dict[requests.Browse, Page] = {}
        frames: dict[tuple[requests.Browse, tuple[str, ...]], Encoded] = {}
        for player, _ in behind.peek():
            if player.browsing not in pages:
                if len(frames) == PAGES_PER_TICK:
                    return
                pages[player.browsing] = self._page(player.browsing)
            page = pages[player.browsing]
            if (key := (player.browsing, page.removed_from(player))) not in frames:
                if len(frames) == PAGES_PER_TICK:
                    return
                frames[key] = Encoded(replace(page.state, removed_from=key[1]))
            behind.discard(player)
            if player.transport.backlog:
                behind.note_change()  # They get the list once their connection has drained.
            else:
                player.send_encoded(frames[key])
