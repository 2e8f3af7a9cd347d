"""Between the screens and the server: it carries out intents, and picks the screen to show."""

import sys
from collections.abc import Callable

from tetris_client.bots.companions import Companions
from tetris_client.net.connection import Disconnected
from tetris_client.net.link import Link
from tetris_client.net.session import Session
from tetris_client.ui.app import App, Screen
from tetris_client.ui.game_screen import GameScreen
from tetris_client.ui.notice_screen import NoticeScreen
from tetris_client.ui.replay_screen import ReplayScreen
from tetris_client.ui.room_screen import RoomScreen
from tetris_client.ui.start_screen import StartScreen
from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.rules import rule_set
from tetris_core.protocol import requests
from tetris_core.protocol.names import printable
from tetris_core.replay.reader import Replay, ReplayError


class Client:
    def __init__(
        self, app: App, link: Link, connect: Callable[[], Link], where: str, rules: str, mode: str
    ) -> None:
        self.app = app
        self.link = link
        self.where = where
        """The server, in words for the player."""
        self.rules, self.mode = rules, mode
        self.speed = MIN_SPEED
        self.bot_level = 1
        self._connect = connect
        self._companions = Companions()
        self._bot_wanted = False
        self._start = StartScreen(self)
        self._base: Screen = self._start
        app.show_only(self._base)
        app.before_frame = self._follow_session

    @property
    def session(self) -> Session:
        return self.link.session

    # Intents

    def play_solo(self) -> None:
        has_slider = not rule_set(self.rules).hold
        self.session.send(requests.Solo(self.rules, self.mode, self.speed if has_slider else 1))

    def play_versus(self) -> None:
        self.session.send(requests.Join(rules=self.rules, seats=2))
        self.set_ready(True)

    def play_bot(self) -> None:
        self._bot_wanted = True
        self.play_versus()

    def join(self, room: str, *, ready: bool = False) -> None:
        self.session.send(requests.Join(room, self.rules))
        if ready:
            self.set_ready(True)

    def set_ready(self, ready: bool) -> None:
        self.session.send(requests.Ready(ready))

    def add_bot(self) -> None:
        if self.session.room:
            self._companions.add(self.link.address, self.session.room.name, self.bot_level)
            self.app.toast(f"A level {self.bot_level} bot is on its way")

    def leave(self) -> None:
        self._companions.dismiss()
        self.session.leave()

    def leave_results(self) -> None:
        if self.session.room:
            self.session.match = None
        else:
            self.leave()

    def watch_replay(self, match: str) -> None:
        self.session.fetch_replay(match)

    def close(self) -> None:
        self._companions.dismiss()
        self.link.close()

    # Following the server

    def _follow_session(self, now: float) -> None:
        self.link.pump()
        session = self.session
        self.app.title = f"Tetris – {printable(session.name)}"
        if session.refusal:
            self.app.toast(printable(session.refusal.message))
            session.refusal = None
            if isinstance(self._base, GameScreen):
                self._base.refused()
        if problem := self._companions.problem():
            self.app.toast(problem)
        if self._bot_wanted and session.room:
            self._bot_wanted = False
            self.add_bot()
        self._open_download()
        screen = self._screen_for(session)
        if screen is not self._base and self.app.screens:
            self._base = screen
            self.app.show_only(screen)

    def _screen_for(self, session: Session) -> Screen:
        base = self._base
        if session.lost:
            return base if isinstance(base, NoticeScreen) else self._lost(session.lost)
        if session.match:
            if isinstance(base, GameScreen) and base.match is session.match:
                return base
            screen = GameScreen(self, session.match)
            if isinstance(base, GameScreen):
                screen.inherit_keys(base)
            return screen
        if session.room:
            return base if isinstance(base, RoomScreen) else RoomScreen(self)
        return self._start

    def _open_download(self) -> None:
        download = self.session.download
        if download and download.problem:
            self.session.download = None
            self.app.toast(download.problem)
        elif download and download.data is not None:
            self.session.download = None
            try:
                self.app.open(ReplayScreen(self.app, Replay.from_bytes(download.data)))
            except ReplayError as error:
                self.app.toast(printable(f"Cannot read the replay: {error}."))

    def _lost(self, why: str) -> NoticeScreen:
        print(why, file=sys.stderr)
        self._companions.dismiss()
        choices = [("Connect again", self._reconnect), ("Quit", self.app.quit)]
        return NoticeScreen(self.app, "Disconnected", why, choices)

    def _reconnect(self) -> None:
        try:
            link = self._connect()
        except Disconnected as error:
            self.app.toast(str(error))
        else:
            self.link.close()
            self.link = link
