"""Changing a player's name everywhere at once: in rooms, matches, chat and tournaments."""

from collections.abc import Callable, Iterator

from tetris_server.players.person import Cover, Person
from tetris_server.players.registry import Registry
from tetris_server.rooms.lobby import Lobby
from tetris_server.session.name_policy import NamePolicy
from tetris_server.session.sessions import Sessions, send_muted
from tetris_server.tournament.tournaments import Tournaments


class Labels:
    def __init__(
        self,
        registry: Registry,
        policy: NamePolicy,
        sessions: Sessions,
        lobby: Lobby,
        tournaments: Tournaments,
    ) -> None:
        self.policy = policy
        self._registry = registry
        self._sessions = sessions
        self._lobby = lobby
        self._tournaments = tournaments

    def rename(self, person: Person, name: str, now: float) -> None:
        """Change the player's own name, to one that is free. The policy may cover it."""
        old = person.name
        with self._registry.changing(person):
            person.name, person.cover, person.asked = name, None, ""
            person.approved &= name == old
        self._registry.save(person)
        self.policy.settle(person)
        self.announce(person, old, now)

    def impose(self, person: Person, name: str | None, now: float) -> None:
        """Cover the player's own name with one that is free, or with None uncover it."""
        old, own = person.name, person.own_name
        if name is None and self._registry.named(own) is not person:
            own = self._registry.free_name(own)  # An upgrade made the old name a player of its own.
        with self._registry.changing(person):
            person.name, person.cover = (name, Cover(own, "organiser")) if name else (own, None)
        self._registry.save(person)
        self.policy.settle(person)
        self._rename_rooms(person, old)
        self.announce(person, old, now)

    def settle(self, person: Person, now: float, *, is_own_bot: bool = False) -> None:
        """Bring the name into line with the policy."""
        old, player = person.name, self._sessions.of(person)
        if player and player.role != "player":
            return
        self.policy.settle(person, is_own_bot=player.bot and player.local if player else is_own_bot)
        if person.name != old:
            self._rename_rooms(person, old)
            self.announce(person, old, now)
        elif player:
            self._sessions.update_name_rules(player, now)

    def settle_all(self, now: Callable[[], float]) -> Iterator[None]:
        """After a change of policy. Each step settles one name, those who are here first."""
        policy = self.policy
        rules = policy.choice, policy.words
        for person in [*(player.person for player in self._lobby.players), *self._registry]:
            if current := self._registry.record(person.id):  # They may have gone meanwhile.
                self.settle(current, now())
            yield
        if rules == (policy.choice, policy.words):  # Otherwise a later change is still at work.
            policy.note_settled()

    def announce(self, person: Person, old: str, now: float) -> None:
        """Tell everyone who knew this player as `old`."""
        self._lobby.relabel(person, old)
        self._tournaments.relabel(person)
        for player in self._lobby.players:
            if player.muted and not player.muted.keys().isdisjoint(person.ids):
                send_muted(player)
        if (own := self._sessions.of(person)) and (peer := self._sessions.peer_of.get(own)):
            self._sessions.readmit(peer, own, now, renamed=True)

    def _rename_rooms(self, person: Person, old: str) -> None:
        """A room is named after its maker by default, and would keep an unfit name on show."""
        for room in self._lobby.rooms_named_after(person, old) if person.cover else ():
            self._lobby.rename_room(room, person.name)
