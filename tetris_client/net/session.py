"""Everything that a client knows of one server. No I/O: events and the time in, requests out."""

from collections import deque
from collections.abc import Callable

from tetris_client.net import validation
from tetris_client.net.client_match import ClientMatch
from tetris_client.net.clock import ServerClock
from tetris_client.net.download import Download
from tetris_client.net.protocol import Disconnected, Interrupted, News
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import printable

NONSENSE = "The server sent something that makes no sense: check that it is a Tetris server."


class Session:
    def __init__(self, send: Callable[[requests.Request], None]) -> None:
        self.send = send
        self.clock = ServerClock()
        self.name = ""
        self.welcome: events.Welcome | None = None
        self.lobby = events.LobbyState((), 0)
        self.in_lobby = False
        """Whether the server has said so. Just after a welcome, `room` is None either way."""
        self.room: events.RoomState | None = None
        self.match: ClientMatch | None = None
        """The latest match. It stays after its end, until another starts or the player leaves."""
        self.chat: deque[events.Chat] = deque(maxlen=100)
        self.rankings: events.Rankings | None = None
        self.shared: events.Shared | None = None
        self.download: Download | None = None
        self.refusal: events.Error | None = None
        """The latest, for whoever wants to show it and clear it."""
        self.lost: str | None = None
        """Why the session is over, in a sentence."""
        self.lost_code: str | None = None
        """The same for programs, where there is a code: the server's, or "untrusted"."""
        self.interrupted: str | None = None
        """Why the connection is down, in a sentence, while it is being made again."""
        self._leaving = False

    @property
    def member(self) -> events.MemberState | None:
        """The player, as the room lists them."""
        members = self.room.members if self.room else ()
        return next((member for member in members if member.name == self.name), None)

    def leave(self) -> None:
        """Go back to the lobby. What the room has already sent is ignored as it comes."""
        self._forget_room()
        self._leaving = True
        self.send(requests.Leave())

    def lose(self, why: str, code: str | None = None) -> None:
        """End the session. The first reason stands."""
        if not self.lost:
            self.lost, self.lost_code = why, code

    def _forget_room(self) -> None:
        self.room = self.match = None
        self.chat.clear()

    def fetch_replay(self, match: str) -> Download:
        self.download = Download(match, self.send)
        return self.download

    def receive(self, news: News, now: float) -> None:
        """`now` is when it arrived."""
        if isinstance(news, Disconnected):
            self.lose(str(news), news.code)
        elif isinstance(news, Interrupted):
            self.interrupted, self.in_lobby = news.message, False
            self.clock = ServerClock()  # The next connection may be to another run of the server.
        else:
            self._check_and_receive(news, now)

    def _check_and_receive(self, event: events.Event, now: float) -> None:
        try:
            if not isinstance(event, events.Snapshot):  # Those have a quicker check of their own.
                validation.check_sizes(event)
            self._receive(event, now)
        except (ValueError, LookupError):
            self.lose(NONSENSE)
        if self.match:
            self.match.heard_at = now

    def _receive(self, event: events.Event, now: float) -> None:
        match event:
            case events.Pong():
                self.clock.on_pong(event, now)
                if self.download:
                    self.download.ask()  # In case the last request was one too many.
            case events.Welcome():
                # After a reconnection the server says again whatever still holds.
                self.name, self.welcome, self.interrupted = event.name, event, None
                self._forget_room()
                if self._leaving:
                    self.leave()
            case events.Rankings():
                self.rankings = event
            case events.Shared():
                self.shared = event
            case events.LobbyState():
                self.lobby, self.in_lobby, self._leaving = event, True, False
                if self.room or self.match:  # Only those in no room are sent the lobby.
                    self._forget_room()
            case events.Error():
                self._refused(event)
            case events.ReplayChunk() if self.download:
                self.download.on_chunk(event)
            case _ if self._leaving:
                pass
            case events.RoomState():
                validation.check_room(event)
                self.room, self.in_lobby = event, False
            case events.Chat():
                self.chat.append(event)
            case events.Start():
                self.clock.reset()
                self.match, self.in_lobby = ClientMatch(event, self.clock, self.send), False
            case events.Snapshot() if self.match:
                self.match.on_snapshot(event)
            case events.Clock() if self.match:
                self.match.on_clock(event)
            case events.End() if self.match and event.match == self.match.start.match:
                validation.check_end(event, self.match.setup.seats)
                self.match.end = event
            case events.Saved() if self.match and event.match == self.match.start.match:
                self.match.saved = event

    def _refused(self, error: events.Error) -> None:
        if self.match and error.seq is not None:
            self.match.on_refusal(error.seq, error.code)
        if self.match and error.code == ErrorCode.NOT_RECORDED:
            self.match.recorded = False
        if error.code == ErrorCode.TOO_FAST and self._leaving:
            self.leave()
        elif error.code == ErrorCode.NO_REPLAY and self.download:
            self.download.problem = printable(error.message)
        elif error.code != ErrorCode.TOO_EARLY:
            self.refusal = error
