"""Who is on the server, which places there are, and who is in which."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Final

from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.setup import Setup
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.match.context import MatchContext
from tetris_server.players.mentions import Mentions
from tetris_server.players.naming import checked_name, is_numbered, numbered
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.recipient import Ticket
from tetris_server.players.records import Records
from tetris_server.players.refusal import Refusal
from tetris_server.players.room_password import RoomPassword
from tetris_server.players.searches import Urgency
from tetris_server.rooms.bot_duel import BotDuel
from tetris_server.rooms.bots import check_load
from tetris_server.rooms.fair_clock import FairClock
from tetris_server.rooms.lapsed_rooms import LapsedRooms
from tetris_server.rooms.lobby_news import LobbyNews
from tetris_server.rooms.lounge import Gathering, Lounge
from tetris_server.rooms.place import ListedPlace, Place
from tetris_server.rooms.room import Listener, Room
from tetris_server.rooms.room_events import Amended, Changed, Closed, Removed, RoomEvent, Said
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings, checked_setup
from tetris_server.rooms.solo import Occasion, SoloGame

NO_SUCH_ROOM: Final = phrase("no_such_room", "There is no room of that name.")

_DESERTED: Final = events.Error.of(
    ErrorCode.ROOM_CLOSED, phrase("room_deserted", "Everyone has left that room.")
)
_CLOSED_BY_BUG: Final = events.Error.of(
    ErrorCode.ROOM_CLOSED, phrase("room_closed_by_bug", "A bug in the server closed the room.")
)


class Lobby:
    """Sets are kept as dicts, which keep their order, so that a simulation repeats exactly."""

    def __init__(self, context: MatchContext) -> None:
        self.players: dict[Player, None] = {}
        self.places: dict[Place, None] = {}
        self.busy: dict[Place, None] = {}
        """The places that have something to do on a tick. The rest cost nothing."""
        self.rooms: dict[str, Room] = {}
        """The places that are rooms, by the key of the name."""
        self.timings, self.registry = context.timings, context.registry
        self.clock = FairClock()
        self.lapsed = LapsedRooms(
            self.clock, context.today, lambda room: self._players_keeper(room, Closed())
        )
        self._context = context
        self._players_keeper: Listener = lambda room, event: None
        self._listed: dict[str, ListedPlace] = {}
        self.news = LobbyNews(self.players, self.rooms, self._listed, context.archive)
        self._keepers: dict[Room, Listener] = {}
        self._place_of: dict[Player, Place] = {}
        self._inviters: dict[str, Player] = {}
        self._tickets = count(1)
        self._room_ids = count(1)

    def fair_time(self, now: float) -> float:
        """Seconds that stop while the server is asleep, stalled or has no player connected.

        A wait that punishes whoever is missing is measured in these. The hub asks at every tick.
        """
        has_players = any(not it.away and it.role == "player" for it in self.players)
        self.clock.advance(now, has_players=has_players)
        return self.clock.attended

    # Players

    def arrive(self, player: Player) -> None:
        self.players[player] = None
        player.ticket = player.ticket or Ticket(next(self._tickets))
        self._context.recipients[player.ticket] = player
        if player.invitation:
            self._inviters[player.invitation] = player
        self.news.note_change()

    def depart(self, player: Player, now: float) -> None:
        del self.players[player], self._context.recipients[player.ticket]
        self._inviters.pop(player.invitation, None)
        self.news.remove(player)
        self.news.note_change()
        place = self._place_of.get(player)
        self.vacate(player, now)
        if isinstance(place, Room) and place not in self.places and place not in self.lapsed:
            lost_link = player.away and not player.bot
            if lost_link and place.settings.password:
                self._lapse(place.emptied())

    def place_of(self, player: Player) -> Place | None:
        return self._place_of.get(player)

    def play_solo(self, player: Player, request: requests.Solo, now: float) -> None:
        setup = checked_setup(request.rules, request.mode, request.speed, seats=1)
        self.play_alone(player, setup, request.countdown, now, Occasion())

    def play_alone(
        self, player: Player, setup: Setup, countdown: float, now: float, occasion: Occasion
    ) -> SoloGame:
        self.vacate(player, now, to_solo=True)
        self._put(player, game := SoloGame(self._context, setup, player, countdown, now, occasion))
        return game

    def play_bot(
        self, player: Player, request: requests.PlayBot, records: Records, now: float
    ) -> None:
        setup = checked_setup(request.rules, "endless", MIN_SPEED, seats=2)
        here = self._place_of.get(player)
        self.check_bot_load(request.level, here if isinstance(here, BotDuel) else None)
        self.vacate(player, now, to_solo=True)
        self._put(player, BotDuel(self._context, records, setup, player, request.level, now))

    def check_bot_load(self, level: int, ending: Place | None = None) -> None:
        """Raises Refusal if the server cannot play one more bot of this level."""
        playing = (it for place in self.places if place is not ending for it in place.bot_levels)
        check_load(level, playing, self._context.searches.processes(Urgency.MOVE))

    def join(self, player: Player, request: requests.Join, now: float) -> None:
        name = self._numbered(player.name) if request.room is None else checked_name(request.room)
        inviter = self._inviters.get(request.invitation)
        if (place := self.named(name)) is None:
            if room := self.lapsed.asked_for(player, request, name):
                if player.role == "projector":  # It cannot host the room.
                    raise Refusal(ErrorCode.NO_ROOM, NO_SUCH_ROOM)
                room.answer_join(player, request, inviter, now)
                self.reopen(room)
            else:
                self._add_room(room := self._new_room(name, request))
            self._enter(player, room, request.watch, now)
        elif request.only_new and player not in place.players:  # A client may have to ask twice.
            raise Refusal(
                ErrorCode.NAME_TAKEN, phrase("room_exists", "There is already a room of that name.")
            )
        elif place.answer_join(player, request, inviter, now):
            self._enter(player, place, request.watch, now)

    def move(self, player: Player, place: ListedPlace, watch: bool, now: float) -> None:
        """Put a player somewhere that they did not ask for just now."""
        old = self._place_of.get(player)
        if old and old is not place and old.shows_match:
            self.leave(player, now)
        self._enter(player, place, watch, now)

    def put(self, player: Player, place: Place, now: float) -> None:
        """For a place that has no name, and shows itself to the player."""
        self.vacate(player, now)
        self._put(player, place)

    def leave(self, player: Player, now: float) -> None:
        self.vacate(player, now)
        self.send_lobby(player)

    def vacate(self, player: Player, now: float, *, to_solo: bool = False) -> None:
        if place := self._place_of.get(player):
            self._take_out(place, [player], now, to_solo=to_solo)

    def put_out(
        self, place: Place, players: Collection[Player], why: events.Error, now: float
    ) -> None:
        self._take_out(place, players, now)
        self.news.add_later(players, why)

    def relabel(self, person: Person, old: str) -> None:
        for place in self.places:
            place.relabel(person, old)

    def forget(self, ids: Collection[str], mentions: Mentions) -> Iterator[None]:
        """Each step does one place. The players must have left."""
        for place in list(self.places):
            if place in self.places:
                if isinstance(place, Room) and mentions.found_in(place.name):
                    self.rename_room(place, mentions.redact_name(place.name))
                place.forget(ids, mentions)
            yield
        yield from self.lapsed.forget(ids, mentions)

    # Places

    def named(self, name: str) -> ListedPlace | None:
        return self._listed.get(name_key(name))

    def free_name(self, name: str) -> str:
        """The name tidied. Raises Refusal if it cannot be a new room's."""
        if self.named(name := checked_name(name)):
            raise Refusal(
                ErrorCode.NAME_TAKEN,
                phrase("room_name_taken", "A room or a tournament has that name already."),
            )
        return name

    def rooms_named_after(self, person: Person, name: str) -> list[Room]:
        """Players' rooms, open or lapsed, that have this name and that the player owns or is in."""
        key, ids = name_key(name), person.ids
        rooms = [
            room
            for room in (*self.rooms.values(), *self.lapsed)
            if (owner := room.members.owner) and owner.person.id in ids
            if name_key(room.name) == key or is_numbered(room.name, name)
        ]
        if (room := self.rooms.get(key)) and room not in rooms and room not in self._keepers:
            rooms += [room] if any(it.person is person for it in room.players) else []
        return rooms

    def rename_room(self, room: Room, name: str) -> None:
        """A name that is taken gets a number."""
        if room in self.lapsed:
            self.lapsed.rename(room, name)
            return
        del self.rooms[name_key(room.name)]
        self._rename(room, name)
        self._add_room(room)
        room.note_change()

    def rename_lounge(self, lounge: Lounge, name: str) -> None:
        self._rename(lounge, name)
        self._list(lounge)
        lounge.note_change()

    def _rename(self, place: ListedPlace, name: str) -> None:
        del self._listed[name_key(place.name)]
        self.news.directory.remove(place.name)
        place.name = self._numbered(name)

    def open_room(
        self,
        name: str,
        settings: RoomSettings,
        schedule: Schedule,
        keeper: Listener,
        tournament: str | None = None,
    ) -> Room:
        """A room with no host, which stays until it is shut. `keeper` hears its events."""
        room = Room(self._context, name, settings, self._hear, schedule, tournament)
        self._add_room(room)
        self._keepers[room] = keeper
        room.note_change()
        return room

    def players_room(self, name: str, settings: RoomSettings) -> Room:
        """A room that will have a host. It is not open yet."""
        return Room(self._context, name, settings, self._hear)

    def keep_players_rooms(self, keeper: Listener) -> None:
        """`keeper` hears the events of every room that has no keeper of its own."""
        self._players_keeper = keeper

    def reopen(self, room: Room) -> None:
        """For a lapsed room that someone is about to enter. A name that is taken gets a number."""
        self.lapsed.take(room)
        room.name = self._numbered(room.name)
        self._add_room(room)
        room.follow_merges(self.registry)

    def open_lounge(self, name: str, gathering: Gathering) -> Lounge:
        lounge = Lounge(name, gathering, self._note_change)
        self._list(lounge)
        lounge.note_change()
        return lounge

    def shut(self, place: Place, why: events.Error, now: float) -> None:
        """Stop a place's match, put everyone out, and close the place."""
        if isinstance(place, Room) and why is not _DESERTED:
            place.admission.expected.clear()
        if place in self.places:
            place.stop(now)
            self.put_out(place, list(place.players), why, now)
        if place in self.places:
            self.close(place)

    def close(self, place: Place) -> None:
        """Forget a place, whatever state it is in. Only after a bug is anyone still there."""
        del self.places[place]
        self.busy.pop(place, None)
        if key := name_key(place.name):
            self.news.unlist(self._listed.pop(key))
        for player in place.players:
            if self._place_of.get(player) is place:
                del self._place_of[player]
                player.send(_CLOSED_BY_BUG)
                self.send_lobby(player)
        # The keeper hears last, since it may fail on a room that a bug has broken.
        if room := self.rooms.pop(key, None):
            self._keepers.pop(room, self._players_keeper)(room, Closed())

    def run(self, place: Place, now: float) -> None:
        place.run(now)
        if not place.busy:
            self.busy.pop(place, None)  # A removal may have closed it.

    # News

    def clear_chat(self) -> None:
        for place in self._listed.values():
            place.news.chat.clear()
        self.news.announce(events.ChatCleared())

    def send_lobby(self, player: Player) -> None:
        if player not in self._place_of:
            self.news.add(player)

    def _hear(self, room: Room, event: RoomEvent) -> None:
        match event:
            case Said() | Changed():
                self._note_change(room)
            case Removed():
                self.put_out(room, event.players, event.why, event.at)
            case Amended():  # The organiser may have let someone come back.
                self.news.note_change()
        self._keepers.get(room, self._players_keeper)(room, event)

    def _note_change(self, place: ListedPlace) -> None:
        if place in self.places:
            self.busy[place] = None
            self.news.relist(place)

    def _new_room(self, name: str, request: requests.Join) -> Room:
        if not request.create:
            raise Refusal(ErrorCode.NO_ROOM, NO_SUCH_ROOM)
        password = RoomPassword.in_memory(request.password)
        settings = RoomSettings(
            request.rules, "endless", request.speed, request.seats, password=password
        )
        return self.players_room(name, settings)

    def _lapse(self, room: Room) -> None:
        self.lapsed.add(room, self._context.today())
        room.report(Amended())

    def _numbered(self, name: str) -> str:
        return numbered(name, lambda key: key not in self._listed, len(self.places))

    def _add_room(self, room: Room) -> None:
        room.id = room.id or next(self._room_ids)
        self.rooms[self._list(room)] = room

    def _list(self, place: ListedPlace) -> str:
        """Returns the key of the place's name."""
        key = name_key(place.name)
        self.places[place], self._listed[key] = None, place
        self.lapsed.give_up_name(place.name)
        return key

    def _enter(self, player: Player, place: ListedPlace, watch: bool, now: float) -> None:
        if place is not self._place_of.get(player):
            self.vacate(player, now)
            self._put(player, place)
        place.enter(player, watch, now)

    def _put(self, player: Player, place: Place) -> None:
        self.places[place] = self.busy[place] = None
        self._place_of[player] = place
        self.news.remove(player)

    def _take_out(
        self, place: Place, players: Collection[Player], now: float, *, to_solo: bool = False
    ) -> None:
        place.leave(players, now, to_solo=to_solo)
        for player in players:
            del self._place_of[player]
        if not place.deserted:
            return
        if place.players:
            # A projector would keep the room open, with its old settings and password.
            self.shut(place, _DESERTED, now)
        else:
            self.close(place)
        # The first to come back after a restart must not close the room on the others.
        if isinstance(place, Room) and place.admission.expected and not place.live:
            self._lapse(place)
