"""The drills' bests and the lesson's end, which a server keeps while the window is its player."""

from tetris_client.ui.client.own_player import is_same_player
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.practice.bests import LESSON, Bests
from tetris_core.protocol.events import Welcome
from tetris_core.protocol.progress import Progress
from tetris_core.protocol.requests import FetchProgress, KeepBest


class KeptBests:
    def __init__(self, server: CurrentServer) -> None:
        self._server = server
        self._bests = Bests()
        self._told: dict[str, int] = {}
        """What the server is known to have, or has been sent on this connection."""
        self._welcome: Welcome | None = None
        self._progress: Progress | None = None

    def fetch(self) -> Bests:
        """For the drills to read and add to. The server's join them as soon as they come."""
        self._send(FetchProgress())
        return self._bests

    def note_lesson(self) -> None:
        self._send(KeepBest(LESSON))

    def poll(self) -> None:
        welcome, progress = self._server.session.welcome, self._server.session.progress
        if welcome is not self._welcome:
            if not is_same_player(welcome, self._welcome):
                self._bests.clear()
                self._progress = progress  # It may be the last player's.
            self._welcome, self._told = welcome, {}
        if progress and progress is not self._progress:
            self._progress = progress
            self._bests.take_in(progress.drills)
            self._told |= progress.drills
        for key, value in self._bests.items() - self._told.items():
            self._told[key] = value
            self._send(KeepBest(key, value))

    def _send(self, request: FetchProgress | KeepBest) -> None:
        if self._welcome and self._welcome.player:
            self._server.session.send(request)
