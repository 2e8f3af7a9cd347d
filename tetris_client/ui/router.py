"""Picks the screen that fits the session's state, and shows what the server has refused."""

import sys
from collections.abc import Callable
from functools import partial

from tetris_client.net.session import Session
from tetris_client.text.direction import isolated
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.client.servers import ConnectionAttempt
from tetris_client.ui.screens.home.local_players import LocalPlayersScreen
from tetris_client.ui.screens.home.start import StartScreen
from tetris_client.ui.screens.match.game import GameScreen
from tetris_client.ui.screens.notice import NoticeScreen
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_client.ui.screens.room.room import RoomScreen
from tetris_client.ui.screens.room.tournament import TournamentScreen
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import printable


class ScreenRouter:
    """It owns the bottom of the app's stack of screens. The screens open the rest themselves."""

    def __init__(self, client: Client) -> None:
        self._client, self._app = client, client.app
        self._last_chat: events.Chat | None = None
        self._start = StartScreen(client)
        self._base: Screen = self._start

    def attach(self) -> None:
        """Show the start screen, and from now on follow the session in every frame."""
        self._app.show_only(self._base)
        self._app.route = self._route

    def _route(self) -> None:
        app, client = self._app, self._client
        failed = client.server.poll()
        client.local_players.poll()
        client.rooms.poll()
        client.bots.poll()
        if not app.screens:
            return
        session = client.session
        app.title = f"Tetris – {printable(session.name)}"
        screen = self._connection_notice(session) or self._screen_for(session)
        if screen is not self._base:
            self._base = screen
            app.show_only(screen)
            client.rooms.browse(requests.Browse())
        if failed:
            self._show_failed_attempt(failed)
        self._show_refusal(session)
        self._show_chat(session)
        client.downloads.poll()

    def _screen_for(self, session: Session) -> Screen:
        base = self._base
        if session.match:
            if isinstance(base, GameScreen) and base.match is session.match:
                return base
            screen = GameScreen(self._client, session.match)
            if isinstance(base, GameScreen):
                screen.inherit_keys(base)
            return screen
        if session.room and session.room.name == session.room.tournament:
            return base if isinstance(base, TournamentScreen) else TournamentScreen(self._client)
        if session.room:
            return base if isinstance(base, RoomScreen) else RoomScreen(self._client)
        if self._client.local_players.together:
            return (
                base if isinstance(base, LocalPlayersScreen) else LocalPlayersScreen(self._client)
            )
        return self._start

    def _connection_notice(self, session: Session) -> Screen | None:
        server, quit = self._client.server, ("Quit", self._app.quit)
        elsewhere = ("Play on this machine", partial(server.connect, None))
        if server.attempt:
            message = f"Connecting to {server.attempt.link.address}…"
            return self._notice("Please wait", message, [("Cancel", server.cancel_attempt)])
        if session.lost:
            again = ("Connect again", partial(server.connect, server.address))
            return self._notice("Disconnected", session.lost, [again, elsewhere, quit], log=True)
        if session.interrupted:
            message = f"{session.interrupted} Trying again for a minute."
            return self._notice("Reconnecting…", message, [elsewhere, quit], log=True)
        if session.notice:
            understood = ("OK", partial(setattr, session, "notice", None))
            return self._notice("Connected again", session.notice, [understood], log=True)
        return None

    def _notice(
        self,
        title: str,
        text: str,
        choices: list[tuple[str, Callable[[], None]]],
        log: bool = False,
    ) -> Screen:
        """The notice that is showing, if it has this title, and otherwise a new one."""
        if isinstance(self._base, NoticeScreen) and self._base.title == title:
            return self._base
        if log:
            print(text, file=sys.stderr)
        return NoticeScreen(self._app, title, text, choices)

    def _show_failed_attempt(self, attempt: ConnectionAttempt) -> None:
        app, server, session = self._app, self._client.server, attempt.link.session

        def retry(password: str) -> None:
            server.connector.password = password
            server.connect(attempt.address)

        if session.lost_code == ErrorCode.WRONG_SERVER_PASSWORD:
            field = Field("Ask its host", secret=True)
            app.open(PromptScreen(app, "The server's password", [field], "Connect", retry))
        else:
            app.toast(session.lost or "")

    def _show_refusal(self, session: Session) -> None:
        app, refusal = self._app, session.refusal
        if refusal is None:
            return
        session.refusal, why = None, printable(refusal.message)
        if refusal.code == ErrorCode.WRONG_PASSWORD:
            field = Field("Password", secret=True)
            app.open(PromptScreen(app, why, [field], "Join", self._client.rooms.retry_join))
        else:
            app.toast(why)
            self._client.rooms.on_refusal()
            if isinstance(self._base, GameScreen):
                self._base.on_refusal()

    def _show_chat(self, session: Session) -> None:
        """Over a match, a new line is shown only to those whom it cannot distract from playing."""
        if announcement := session.announcement:
            session.announcement, self._last_chat = None, announcement
            self._app.toast(f"From the organiser: {isolated(printable(announcement.text))}")
        elif session.chat and session.chat[-1] is not self._last_chat:
            self._last_chat, match = session.chat[-1], session.match
            if match and (match.end or match.seat is None) and self._app.screen is self._base:
                said = self._last_chat.name, self._last_chat.text
                self._app.toast(": ".join(isolated(printable(part)) for part in said))
