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
from tetris_core.translation import say, tr
from tetris_core.words.home import TITLE_WITH_NAME
from tetris_core.words.rooms import ROOM_HAS_CLOSED


class ScreenRouter:
    """The router owns the bottom of the app's stack. The screens open the rest themselves."""

    def __init__(self, client: Client) -> None:
        self._client, self._app = client, client.app
        self._last_chat: events.Chat | None = None
        self._start = StartScreen(client)
        self._base: Screen = self._start
        self._notice_id = ""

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
        app.title = TITLE_WITH_NAME(name=printable(session.name))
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
        server, quit = self._client.server, (tr("Quit"), self._app.quit)
        elsewhere = (tr("Play on this machine"), partial(server.connect, None))
        if server.attempt:
            message = tr("Connecting to {address}…", address=str(server.attempt.link.address))
            return self._notice(
                "connecting", tr("Please wait"), message, [(tr("Cancel"), server.cancel_attempt)]
            )
        if session.lost:
            again = (tr("Connect again"), partial(server.connect, server.address))
            return self._notice("lost", tr("Disconnected"), session.lost, [again, elsewhere, quit])
        if session.interrupted:
            message = tr("{reason} Trying again for a minute.", reason=session.interrupted)
            return self._notice("interrupted", tr("Reconnecting…"), message, [elsewhere, quit])
        if session.notice:
            understood = (tr("OK"), partial(setattr, session, "notice", None))
            return self._notice("back", tr("Connected again"), session.notice, [understood])
        return None

    def _notice(
        self, id: str, title: str, text: str, choices: list[tuple[str, Callable[[], None]]]
    ) -> Screen:
        """The notice that is showing, if it has this id, and otherwise a new one."""
        if isinstance(self._base, NoticeScreen) and self._notice_id == id:
            return self._base
        self._notice_id = id
        if id != "connecting":
            print(text, file=sys.stderr)
        return NoticeScreen(self._app, title, text, choices)

    def _show_failed_attempt(self, attempt: ConnectionAttempt) -> None:
        app, server, session = self._app, self._client.server, attempt.link.session

        def retry(password: str) -> None:
            server.connector.password = password
            server.connect(attempt.address)

        if session.lost_code == ErrorCode.WRONG_SERVER_PASSWORD:
            field = Field(tr("Ask its host"), secret=True)
            app.open(PromptScreen(app, tr("The server's password"), [field], tr("Connect"), retry))
        else:
            app.toast(session.lost or "")

    def _show_refusal(self, session: Session) -> None:
        app, refusal = self._app, session.refusal
        if refusal is None:
            return
        session.refusal, why = None, printable(say(refusal.phrase))
        if refusal.code == ErrorCode.WRONG_PASSWORD:
            field = Field(tr("Password"), secret=True)
            app.open(PromptScreen(app, why, [field], tr("Join"), self._client.rooms.retry_join))
        else:
            app.toast(ROOM_HAS_CLOSED() if refusal.phrase.code == "no_such_room" else why)
            self._client.rooms.on_refusal()
            if isinstance(self._base, GameScreen):
                self._base.on_refusal()

    def _show_chat(self, session: Session) -> None:
        """Over a match, a new line is shown only to those whom it cannot distract from playing."""
        if announcement := session.announcement:
            session.announcement, self._last_chat = None, announcement
            text = isolated(printable(announcement.text))
            self._app.toast(tr("From the organiser: {text}", text=text))
        elif session.chat and session.chat[-1] is not self._last_chat:
            self._last_chat, match = session.chat[-1], session.match
            if match and (match.end or match.seat is None) and self._app.screen is self._base:
                name, text = printable(self._last_chat.name), printable(self._last_chat.text)
                self._app.toast(tr("{name}: {text}", name=isolated(name), text=isolated(text)))
