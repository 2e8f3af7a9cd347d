"""Everything that a client knows of one server. No I/O: events and the time in, requests out."""

from collections import deque
from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from tetris_client.net import validation
from tetris_client.net.client_match import ClientMatch
from tetris_client.net.clock import ServerClock
from tetris_client.net.download import Download
from tetris_client.net.protocol import Disconnected, Interrupted, News
from tetris_core.protocol import events, requests
from tetris_core.protocol.daily import Daily
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import UnknownRules
from tetris_core.protocol.names import printable
from tetris_core.protocol.player_page import PlayerPage
from tetris_core.protocol.practice import PracticeState
from tetris_core.protocol.progress import Progress, Stars
from tetris_core.protocol.rankings import Rated
from tetris_core.protocol.unknown_rules import lacking_for_room
from tetris_core.translation import LazyText, Phrase, say
from tetris_core.words.connection import (
    DUEL_LOST_TO_RESTART,
    GAME_LOST,
    GAME_LOST_TO_RESTART,
    GAME_LOST_TO_TIMEOUT,
    GAME_STOPPED_RANKED,
    GAME_STOPPED_UNRANKED,
    MATCH_LOST_TO_RESTART,
    ROOM_LOST,
    ROOM_LOST_TO_RESTART,
    ROOM_LOST_TO_TIMEOUT,
    SEARCH_LOST,
    SEARCH_LOST_TO_RESTART,
    SET_LOST_TO_RESTART,
)

NONSENSE: Final = LazyText(
    "The server sent something that makes no sense: check that it is a Tetris server."
)
CHAT_LINES: Final = 100

_Place = events.RoomState | events.Search | ClientMatch


class Session:
    def __init__(
        self,
        send: Callable[[requests.Request], None],
        new_clock: Callable[[], ServerClock] = ServerClock,
    ) -> None:
        self.send = send
        self._new_clock = new_clock
        self.clock = new_clock()
        self.name = ""
        self.welcome: events.Welcome | None = None
        self.lobby = events.LobbyState((), 0)
        self.in_lobby = False
        """Whether the server has said so. Just after a welcome, `room` is None either way."""
        self.room: events.RoomState | None = None
        self.match: ClientMatch | None = None
        """The latest match. It stays after its end, until another starts or the player leaves."""
        self.corner: events.Corner | None = None
        """The room's latest match, while `match` is a game that is played beside it."""
        self.practice: PracticeState | None = None
        """While the server runs the lesson or an exercise for the player."""
        self.chat: deque[events.Chat] = deque(maxlen=CHAT_LINES)
        self.muted: tuple[str, ...] = ()
        self.announcement: events.Chat | None = None
        """The organiser's latest, for whoever wants to show it and clear it."""
        self.tournament: events.TournamentState | None = None
        """The one whose room the player is in, or else one that they have entered."""
        self.tournament_at = 0.0
        """When that arrived, which is when its `seconds_left` began to run down."""
        self.search: events.Search | None = None
        """While the player is looking for a match."""
        self.rankings: events.Rankings | None = None
        self.player_page: PlayerPage | None = None
        self.season: events.SeasonTable | None = None
        self.progress: Progress | None = None
        self.daily: Daily | None = None
        self.shared: events.Shared | None = None
        self.devices: tuple[events.KnownDevice, ...] | None = None
        self.device_code: events.DeviceCode | None = None
        self.download: Download | None = None
        self.refusal: events.Error | None = None
        """The latest, for whoever wants to show it and clear it."""
        self.lost: str | None = None
        """Why the session is over, in a sentence."""
        self.lost_code: str | None = None
        """The same for programs, where there is a code: the server's, or "untrusted"."""
        self.waiting_number = ""
        """If it is lost until the organiser lets the player in: the number to show them."""
        self.interrupted: str | None = None
        """Why the connection is down, in a sentence, while it is being made again."""
        self.notice: str | None = None
        """What a reconnection found gone, in a sentence, for whoever shows it and clears it."""
        self._leaving = False
        self._left_behind: _Place | None = None
        """Where the player was before a reconnection, until the server says that they still are."""

    @property
    def member(self) -> events.MemberState | None:
        """The player, as the room lists them."""
        members = self.room.members if self.room else ()
        return next((member for member in members if member.name == self.name), None)

    @property
    def rival(self) -> str | None:
        """In a duel from Find a match, which has no room and no bot."""
        match = self.match
        if self.room or not match or match.setup.seats != 2 or match.seat is None:
            return None
        return None if match.start.bot_level else match.names[1 - match.seat]

    @property
    def is_catching_up(self) -> bool:
        """Whether a welcome has come, and the server has yet to say where the player still is."""
        return self._left_behind is not None

    def leave(self) -> None:
        """Go back to the lobby. What the room has already sent is ignored as it comes."""
        self._forget_room()
        self._leaving, self._left_behind, self.search = True, None, None
        self.send(requests.Leave())

    def end_solo(self) -> None:
        """Go back to the room from a game that is played beside it."""
        if self.match and self.match.start.in_room:
            self.match = self.corner = None
            self.send(requests.EndSolo())

    def lose(self, why: str, code: str | None = None) -> None:
        """End the session. The first reason stands."""
        if not self.lost:
            self.lost, self.lost_code, self.interrupted = why, code, None

    def _forget_room(self) -> None:
        self.room = self.match = self.corner = self.practice = None
        self.chat.clear()

    def fetch_replay(self, match: str) -> Download:
        self.download = Download(match, self.send)
        return self.download

    def receive(self, news: News, now: float) -> None:
        """`now` is when the news arrived. A session that is lost takes in no more."""
        if self.lost:
            return
        if isinstance(news, Disconnected):
            is_stop = news.code == ErrorCode.SHUTDOWN
            self.lose((is_stop and _describe_stop(self.match)) or str(news), news.code)
            self.waiting_number = news.number
        elif isinstance(news, Interrupted):
            self.interrupted, self.in_lobby = _describe_stop(self.match) or news.message, False
            self.clock = self._new_clock()  # The next connection may be to a restarted server.
        else:
            self._check_and_receive(news, now)

    def _check_and_receive(self, event: events.Event | UnknownRules, now: float) -> None:
        try:
            if not isinstance(event, events.Snapshot):  # A snapshot has a quicker check.
                event = validation.sanitised(event)
            self._receive(event, now)
        except (ValueError, LookupError):
            self.lose(NONSENSE(), ErrorCode.BAD_MESSAGE)
        if self.match and not self.interrupted:
            self.match.heard_at = now

    def _receive(self, event: events.Event | UnknownRules, now: float) -> None:
        match event:
            case events.Pong():
                self.clock.on_pong(event, now)
                if self.download:
                    self.download.ask()  # The last request may have been refused as too fast.
            case events.Welcome():
                self._on_welcome(event)
            case events.Rankings():
                self.rankings = event
            case PlayerPage():
                self.player_page = event
            case events.SeasonTable():
                self.season = event
            case Daily():
                self.daily = event
            case Progress():
                self.progress = event
            case events.Shared():
                self.shared = event
            case events.Devices():
                self.devices = event.devices
            case events.DeviceCode():
                validation.check_device_code(event)
                self.device_code = event
            case events.LobbyState():
                self.lobby, self.in_lobby, self._leaving = event, True, False
                self._forget_room()  # Only those in no room are sent the lobby.
                if self._left_behind and self.welcome:
                    self.notice = _describe_loss(self._left_behind, self.welcome.seat_lost)
                    self._left_behind = None
            case events.Error():
                self._on_refusal(event)
            case events.Chat(announcement=True):
                self.announcement = event
                self.chat.append(event)
            case events.ChatCleared():
                self.chat.clear()
                self.announcement = None
            case events.Muted():
                self.muted = event.names
            case events.TournamentState():
                self._on_tournament(event, now)
            case events.ReplayChunk() if self.download:
                self.download.on_chunk(event)
            case _ if self._leaving:
                pass
            case events.Search():
                self.search = event if event.looking else None
            case PracticeState(closed=True):
                self.practice = None
            case PracticeState():
                rule_data = event.rule_data or (self.practice and self.practice.rule_data)
                if not event.asked.in_room:
                    self._forget_room()
                self.practice = replace(event, rule_data=rule_data)
                self.in_lobby, self._left_behind = False, None
            case events.RoomState():
                self._on_room(event)
            case UnknownRules():
                self._give_up(self.room, event.why)
            case events.Chat():
                self.chat.append(event)
            case events.ChatRenamed():
                self._rename_speaker(event.old, event.new)
            case events.Start():
                if not event.in_room:
                    self.corner = None
                if event.bot_level or not (event.setup.versus or event.in_room):
                    self._forget_room()  # Asking for a solo game leaves it, with no lobby between.
                self.practice = None
                self.clock.reset()
                self.match = ClientMatch(event, self.clock, self.send)
                self.in_lobby, self._left_behind, self.notice = False, None, None
            case events.Eligibility() if self.match:
                self.match.eligibility = event
            case events.Renamed() if self.match:
                self.match.on_renamed(event)
            case events.Seated() if self.match:
                self.match.on_seated(event)
            case events.BossState() if self.match:
                self.match.boss = event.boss
            case Rated() if self.match and event.match == self.match.id:
                self.match.rated = event
            case Stars() if self.match and event.match == self.match.id:
                self.match.stars = event
            case events.Climbs() if self.match and event.match == self.match.id:
                self.match.climbs = event
            case events.Corner() if self.match and self.match.start.in_room:
                validation.check_corner(event)
                self.corner = event
            case events.Snapshot() if self.match:
                self.match.on_snapshot(event)
            case events.Clock() if self.match:
                self.match.on_clock(event)
            case events.End() if self.match and event.match == self.match.id:
                validation.check_end(event, self.match.setup.seats)
                self.match.end = event
            case events.Saved() if self.match and event.match == self.match.id:
                self.match.saved = event

    def _on_welcome(self, welcome: events.Welcome) -> None:
        self.name, self.welcome, self.interrupted = welcome.name, welcome, None
        self.muted, self.tournament = (), None
        match = self.match
        unfinished = match if match and (not match.end or match.end.result.stopped) else None
        self._left_behind = self.room or self.search or unfinished or self._left_behind
        self.search = None
        self._forget_room()  # After a reconnection the server says again whatever still holds.
        if self._leaving:
            self.leave()

    def _on_room(self, room: events.RoomState) -> None:
        if why := lacking_for_room(room):
            self._give_up(room, why)
            return
        validation.check_room(room)
        # A tournament moves its players from room to room, and a join ends a solo game.
        was_alone = self.match and self.match.is_alone and not self.match.start.in_room
        was_practising = self.practice and not self.room
        if was_alone or was_practising or (self.room and not _is_same_room(self.room, room)):
            self._forget_room()
        if self.welcome and self.welcome.seat_lost == "restarted" and self._was_playing():
            self.notice = DUEL_LOST_TO_RESTART()
        self.room, self.in_lobby, self._left_behind = room, False, None

    def _was_playing(self) -> bool:
        """Not in a set, whose next round starts by itself and must not be covered up."""
        room = self._left_behind
        if not isinstance(room, events.RoomState) or not room.playing:
            return False
        if room.tournament or room.first_to > 1:
            return False
        return any(it.name == self.name and not it.watching for it in room.members)

    def _rename_speaker(self, old: str, new: str) -> None:
        for number, line in enumerate(tuple(self.chat)):
            if line.name == old and not line.announcement:
                self.chat[number] = replace(line, name=new)

    def _give_up(self, room: events.RoomState | None, why: Phrase) -> None:
        """Leave a game that this release cannot play, so that nobody waits for this player."""
        is_seated = room and any(it.name == self.name and not it.watching for it in room.members)
        if room and room.tournament and is_seated:
            self.send(requests.Withdraw(room.tournament))
        self.leave()
        self.refusal = events.Error.of(why.code, why)

    def _on_tournament(self, state: events.TournamentState, now: float) -> None:
        """One who is through to a next stage hears of both, and the finished one gives way."""
        here, known = self.room.tournament if self.room else None, self.tournament
        if known and state.name not in (here, known.name):
            is_stale = state.state in ("finished", "deleted") and known.state != "finished"
            if here == known.name or is_stale:
                return
        self.tournament, self.tournament_at = None if state.state == "deleted" else state, now

    def _on_refusal(self, error: events.Error) -> None:
        if self.match and error.seq is not None:
            self.match.on_refusal(error.seq, error.code)
        if self.match and error.code == ErrorCode.NOT_RECORDED:
            self.match.recorded = False
        if error.code == ErrorCode.TOO_FAST and self._leaving:
            self.leave()
        elif error.code in (ErrorCode.NO_REPLAY, ErrorCode.BUSY) and self.download:
            self.download.problem = say(error.phrase)
        elif error.code != ErrorCode.TOO_EARLY:
            self.refusal = error


def _is_same_room(old: events.RoomState, new: events.RoomState) -> bool:
    """A room that is named after a player changes its name with theirs."""
    return old.name == new.name or old.id == new.id != 0


def _describe_stop(match: ClientMatch | None) -> str | None:
    """For a solo game that the server ended as it stopped, whose results nobody had time to see."""
    if not (match and match.end and match.end.result.stopped) or match.setup.versus:
        return None
    is_first_try = match.start.daily and match.eligibility and match.eligibility.ranked
    sentence = GAME_STOPPED_RANKED if match.end.ranked or is_first_try else GAME_STOPPED_UNRANKED
    return sentence(score=match.end.result.standings[0].score)


def _describe_loss(place: _Place, why: str | None) -> str:
    """`why` is the welcome's `seat_lost`, which is None unless a `resume` was refused."""
    if isinstance(place, events.Search):
        return SEARCH_LOST_TO_RESTART() if why == "restarted" else SEARCH_LOST()
    if isinstance(place, ClientMatch):
        if stop := _describe_stop(place):
            return stop
        if why == "restarted":
            return DUEL_LOST_TO_RESTART() if place.setup.versus else GAME_LOST_TO_RESTART()
        if why == "expired":
            return GAME_LOST_TO_TIMEOUT()
        return GAME_LOST()
    room = printable(place.name)
    if why == "expired":
        return ROOM_LOST_TO_TIMEOUT(room=room)
    if why != "restarted":
        return ROOM_LOST(room=room)
    if place.first_to > 1 and not place.champions and (place.playing or place.next_round):
        return SET_LOST_TO_RESTART(room=room)
    if place.playing:
        return MATCH_LOST_TO_RESTART(room=room)
    return ROOM_LOST_TO_RESTART(room=room)
