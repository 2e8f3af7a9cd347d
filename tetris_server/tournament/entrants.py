"""Who has entered a tournament, and which client each of them is using now."""

from collections.abc import Callable, Collection, Iterator
from itertools import count

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import cut_name, name_key
from tetris_server.players.mentions import ANONYMOUS
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.rooms.lobby import Lobby
from tetris_server.tournament.record import Entrant, TournamentRecord


class Entrants:
    def __init__(
        self, record: TournamentRecord, lobby: Lobby, has_withdrawn: Callable[[int], bool]
    ) -> None:
        self.has_withdrawn = has_withdrawn
        self._record = record
        self._lobby = lobby
        self._players: dict[str, Player] = {}
        """By `Entrant.person`, the players who have entered or come back."""
        self._called: set[int] = set()
        self.renumber()

    def renumber(self) -> None:
        """Call this after changing the record's entrants."""
        self._numbers = {it.person: number for number, it in enumerate(self._record.entrants)}
        self._players = {p: player for p, player in self._players.items() if p in self._numbers}

    def add(self, entrant: Entrant) -> None:
        self._numbers[entrant.person] = len(self._record.entrants)
        self._record.entrants.append(entrant)
        self.relabel()

    def remove_absent(self) -> list[str]:
        """Returns their names."""
        entrants = self._record.entrants
        absent = [it for number, it in enumerate(entrants) if not self.player_of(number)]
        entrants[:] = [it for it in entrants if it not in absent]
        self.renumber()
        return [it.name for it in absent]

    def relabel(self) -> None:
        """Give each entry its player's name. Entrants are named in requests, so all must differ.

        A number goes after a merged player's second entry, and after that of a guest who has gone
        and whose name is now another's.
        """
        taken, others = set(), []
        for number, entrant in enumerate(self._record.entrants):
            person = self._lobby.registry.get(entrant.person)
            if person and self.number_of(person) == number:
                entrant.name = person.name
                taken.add(name_key(person.name))
            else:
                others.append((entrant, person.name if person else entrant.name))
        for entrant, name in others:
            entrant.name = next(it for it in _numbered(name) if name_key(it) not in taken)
            taken.add(name_key(entrant.name))

    def forget(self, ids: Collection[str]) -> None:
        """Each anonymous name gets a number, since requests find an entrant by name."""
        for number, entrant in enumerate(self._record.entrants, 1):
            if entrant.person in ids:
                entrant.name = f"{ANONYMOUS} {number}"
                self._players.pop(entrant.person, None)

    def numbers_of(self, person: Person) -> list[int]:
        """A merged player can have two entries. The one that is in use comes first."""
        numbers = [self._numbers[id] for id in person.ids if id in self._numbers]
        if len(numbers) > 1:
            entrants = self._record.entrants
            numbers.sort(key=lambda it: (self.has_withdrawn(it), entrants[it].name != person.name))
        return numbers

    def number_of(self, person: Person) -> int | None:
        return next(iter(self.numbers_of(person)), None)

    def player_of(self, entrant: int) -> Player | None:
        """An entrant's client, which after a merge may be filed under their other entry."""
        person = self._lobby.registry.get(self._record.entrants[entrant].person)
        for player in map(self._players.get, person.ids if person else ()):
            if (
                player
                and player in self._lobby.players
                and self.number_of(player.person) == entrant
            ):
                return player
        return None

    def is_entrant(self, player: Player) -> bool:
        return any(self._players.get(id) is player for id in player.person.ids)

    def attach(self, player: Player) -> int | None:
        """Make this the entrant's client, unless they have one. Returns their number if it is."""
        entrant = self.number_of(player.person)
        if entrant is None or self.player_of(entrant) not in (None, player):
            return None
        self._players[self._record.entrants[entrant].person] = player
        if self._record.entrants[entrant].name != player.name:
            self.relabel()
        self.recall(entrant)
        return entrant

    def free_player(self, entrant: int) -> Player | None:
        """An entrant's client, if it can be moved to a set. A solo game gives way."""
        player = self.player_of(entrant)
        if player is None or player.away or entrant in self._called:
            return None
        place = self._lobby.place_of(player)
        return player if place is None or place.can_spare(player) else None

    def called(self, entrant: int) -> None:
        """An entrant is brought to a set once: one who walks out stays out until `recall`."""
        self._called.add(entrant)

    def recall(self, entrant: int) -> None:
        self._called.discard(entrant)


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        suffix = f" ({number})"
        yield cut_name(name, MAX_NAME_LENGTH - len(suffix)) + suffix
