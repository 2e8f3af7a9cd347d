"""Making one player of two, and undoing that. Each action is logged, or raises Refusal.

Nothing that is kept under either id is rewritten. The whole player answers to both, so an undo only
has to part them. Stored results follow, in `storage/rankings/merges.py`.
"""

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key, quoted
from tetris_core.translation import Phrase, phrase
from tetris_server.organiser.finding import person_named
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.commands import MATCH_RUNNING
from tetris_server.rooms.members import Member
from tetris_server.rooms.room import Room
from tetris_server.session.hub import Hub
from tetris_server.tournament.record import Entrant
from tetris_server.tournament.tournament import Tournament


class Merges:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._registry = hub.registry

    def merge(self, name: str, into: str, now: float) -> None:
        hub = self._hub
        part, whole = (person_named(self._registry, it) for it in (name, into))
        if why := self._obstacle(part, whole):
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        entered = [
            it for it in hub.tournaments if not it.has_started and _has_both(it, part, whole)
        ]
        for tournament in entered:
            tournament.withdraw(tournament.entrants.numbers_of(part)[0], now)
        part.entries = tuple(tournament.record.name for tournament in entered)
        player = self._keep_one(part, whole, now)
        self._registry.merge(part, whole)
        if player:
            hub.sessions.change_person(player, whole)
        self._follow(player)
        hub.labels.settle(whole, now)  # The part may have brought a line on the class list.
        hub.labels.announce(whole, part.name, now)
        done = phrase(
            "you_merged",
            "You merged {name} into {into}",
            name=quoted(name),
            into=quoted(whole.name),
        )
        hub.audit.action(done)

    def undo(self, name: str, now: float) -> None:
        hub, registry = self._hub, self._registry
        part = next((it for it in registry.merged if name_key(it.name) == name_key(name)), None)
        if not part:
            why = phrase("nobody_merged", "Nobody of that name has been merged.")
            raise Refusal(ErrorCode.NO_PLAYER, why)
        whole = registry.whole(part)
        player = hub.sessions.of(whole)
        if player and self._is_playing(player):
            raise Refusal(ErrorCode.MATCH_RUNNING, MATCH_RUNNING)
        entries, part.entries = part.entries, ()
        registry.part(part)
        if player and registry.whole(player.came_as) is part:
            hub.sessions.change_person(player, part)
        for tournament in hub.tournaments:
            is_open = tournament.record.name in entries and not tournament.has_started
            has_room = is_open and not tournament.entries.obstacle(by_organiser=True)
            if has_room and not tournament.entrants.numbers_of(part):
                tournament.enter(Entrant(part.id, part.name, bot=False), now)
        self._follow(player)
        hub.labels.settle(whole, now)  # First, since the class list may have lent it a name.
        registry.tell_apart(part, whole)
        hub.labels.settle(part, now)
        for person in (whole, part):
            hub.labels.announce(person, person.name, now)
        hub.audit.action(phrase("you_unmerged", "You undid the merge of {name}", name=quoted(name)))

    def _obstacle(self, part: Person, whole: Person) -> Phrase | None:
        hub, both = self._hub, (part, whole)
        here = [player for person in both if (player := hub.sessions.of(person))]
        if part is whole:
            return phrase("merge_same", "Those are one player already.")
        if any(map(hub.moderation.is_banned, both)):
            return phrase("merge_banned", "One of them is banned: undo that first.")
        if not all(player.owns_name for player in here):
            return phrase("merge_guest", "One of them is a bot or a guest: wait until it has left.")
        if len(here) == 2 and all(map(self._is_playing, here)):
            return phrase("merge_playing", "Both are playing: wait until one has finished.")
        for tournament in hub.tournaments:
            if tournament.record.state == "running" and _has_both(tournament, part, whole):
                return phrase(
                    "merge_entrants",
                    "Both are in the tournament {name}: withdraw one of them first.",
                    name=tournament.record.name,
                )
        for room in hub.lobby.rooms.values():
            if room.live and all({*room.runner.competitors} & {*it.ids} for it in both):
                return phrase(
                    "merge_in_match",
                    "Both are in the match in {name}: wait for its end.",
                    name=room.name,
                )
            is_shown = room.schedule.series.undecided or room.tournament
            if is_shown and all(_seats(room, it) for it in both):
                return phrase(
                    "merge_rivals",
                    "Both are in the set in {name}: wait for its end.",
                    name=room.name,
                )
        return None

    def _keep_one(self, part: Person, whole: Person, now: float) -> Player | None:
        """If both are here, the seat that matters more is kept, with the newer connection."""
        sessions = self._hub.sessions
        here = [player for person in (part, whole) if (player := sessions.of(person))]
        if len(here) < 2:
            return here[0] if here else None
        live = [player for player in sessions.peer_of if player in here and not player.away]

        def worth(player: Player) -> tuple[bool, ...]:
            room = self._hub.lobby.place_of(player)
            in_set = isinstance(room, Room) and room.schedule.series.undecided
            has_seat = isinstance(room, Room) and bool(_seats(room, player.person))
            return self._is_playing(player), in_set and has_seat, player in live[-1:]

        other, kept = sorted(here, key=worth)
        is_busy = kept in live and self._is_playing(kept)
        self._hub.join_up(kept, other, now, take_connection=other in live[-1:] and not is_busy)
        return kept

    def _follow(self, player: Player | None) -> None:
        """Every seat in a set, and every player's mute, goes to whoever now answers to its id."""
        lobby = self._hub.lobby
        room = lobby.place_of(player) if player else None
        if player and isinstance(room, Room) and not self._is_playing(player):
            member, seats = room.members.by_player[player], _seats(room, player.person)
            if member not in room.schedule.lineup:
                member.entered_as = player.person.id
            if member not in seats and (seats or member in room.schedule.lineup):
                room.reseat(player)
        for each in lobby.rooms.values():
            each.follow_merges(self._registry)
        for listener in lobby.players:
            for id, person in listener.muted.items():
                listener.muted[id] = self._registry.get(id) or person

    def _is_playing(self, player: Player) -> bool:
        place = self._hub.lobby.place_of(player)
        in_game = "playing", "solo", "looking", "duel"
        return bool(place and place.live and place.activity_of(player) in in_game)


def _seats(room: Room, person: Person) -> list[Member]:
    return [member for member in room.schedule.lineup if member.entered_as in person.ids]


def _has_both(tournament: Tournament, part: Person, whole: Person) -> bool:
    withdrawn = tournament.withdrawn
    entries = (tournament.entrants.numbers_of(person) for person in (part, whole))
    return all(any(number not in withdrawn for number in numbers) for numbers in entries)
