"""Picks the screen that fits the session's state, and shows what the server has refused."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Final

from tetris_client.net.client_match import ClientMatch
from tetris_client.net.session import Session
from tetris_client.text.direction import isolated
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.client.own_player import explain_name, is_same_player
from tetris_client.ui.client.servers import ConnectionAttempt, CurrentServer
from tetris_client.ui.client.turned_away import Step, TurnedAway
from tetris_client.ui.screens.confirm import ConfirmScreen
from tetris_client.ui.screens.home.local_players import LocalPlayersScreen
from tetris_client.ui.screens.home.start import StartScreen
from tetris_client.ui.screens.match.game import GameScreen
from tetris_client.ui.screens.match.puzzles import PuzzleScreen
from tetris_client.ui.screens.notice import NoticeScreen
from tetris_client.ui.screens.player.claim import ClaimScreen, WaitingScreen
from tetris_client.ui.screens.player.first_name import NameScreen
from tetris_client.ui.screens.player.turn import TurnScreen
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_client.ui.screens.room.room import RoomScreen
from tetris_client.ui.screens.room.tournament import TournamentScreen
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key, printable
from tetris_core.translation import say, tr
from tetris_core.words.home import TITLE_WITH_NAME
from tetris_core.words.players import NAME_IS_NOW, PLAY_HERE, PLAYING_ELSEWHERE, SOMEONE_ELSES_TURN
from tetris_core.words.rooms import ARE_YOU_SURE, GO_AHEAD, ROOM_HAS_CLOSED

_IN_A_PLACE: Final = (GameScreen, RoomScreen, TournamentScreen)


class ScreenRouter:
    """The router owns the bottom of the app's stack. The screens open the rest themselves."""

    def __init__(self, client: Client) -> None:
        self._client, self._app = client, client.app
        self._last_chat: events.Chat | None = None
        self._start = StartScreen(client)
        self._base: Screen = self._start
        self._notice_id = ""
        self._room_match = ""
        """The id of the latest match to be shown that was not a solo game."""
        self._asked: tuple[object, ...] = ()
        """What the latest question about a name was about."""
        self._welcome: events.Welcome | None = None

    def attach(self) -> None:
        """Show the start screen, and from now on follow the session in every frame."""
        self._app.show_only(self._base)
        self._app.route = self._route

    def _route(self) -> None:
        app, client = self._app, self._client
        failed = client.poll()
        if not app.screens:
            return
        session = client.session
        has_name = session.name and client.server.identity.role != "visitor"
        app.title = TITLE_WITH_NAME(name=printable(session.name)) if has_name else tr("Tetris")
        screen = self._question() or self._connection_notice(session) or self._screen_for(session)
        if screen is not self._base:
            self._base = screen
            app.show_only(screen)
            client.rooms.browse(requests.Browse())
        if failed:
            self._show_failed_attempt(failed)
        self._show_refusal(session)
        self._show_welcome(session)
        self._show_chat(session)
        client.downloads.poll()

    def _screen_for(self, session: Session) -> Screen:
        base = self._base
        if self._client.server.identity.role == "visitor":
            return base if isinstance(base, NameScreen) else NameScreen(self._client)
        if isinstance(base, _IN_A_PLACE) and session.is_catching_up:
            return base
        if session.practice:
            is_current = isinstance(base, PuzzleScreen) and base.board.session is session
            return base if is_current else PuzzleScreen(self._client, session.practice)
        if session.match:
            if isinstance(base, GameScreen) and base.match is session.match:
                return base
            screen = GameScreen(self._client, session.match)
            if isinstance(base, GameScreen):
                screen.inherit_keys(base)
                self._announce_call_back(base.match, session.match)
            if session.match.setup.versus:
                self._room_match = session.match.id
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

    def _announce_call_back(self, old: ClientMatch, new: ClientMatch) -> None:
        """A player who only goes back to the match that they were out of is told nothing."""
        is_next = new.setup.versus and new.seat is not None and new.id != self._room_match
        if old.start.in_room and is_next:
            self._app.toast(tr("Your match is starting"))

    def _question(self) -> Screen | None:
        """For the first of the players at this machine whom a server has turned away."""
        for player in self._client.local_players:
            server, away = player.server, player.server.turned_away
            if away and (away.step is Step.WAIT or not server.attempt):
                # A player who waits is turned away again every few seconds.
                asked = server, away.step, None if away.step is Step.WAIT else away
                if asked == self._asked:
                    return self._base
                self._asked = asked
                if player is not self._client.local_players.first:
                    self._app.toast(tr("This is for Player {number}.", number=player.number))
                return self._ask(server, away)
        self._asked = ()
        return None

    def _ask(self, server: CurrentServer, away: TurnedAway) -> Screen:
        if away.step is Step.WAIT:
            return WaitingScreen(self._app, server, away)
        if away.step is Step.PROVE_NAME:
            return ClaimScreen(self._app, server, away)
        if away.identity.role == "visitor":
            return NameScreen(self._client)
        return TurnScreen(self._app, server)

    def _connection_notice(self, session: Session) -> Screen | None:
        server, quit = self._client.server, (tr("Quit"), self._app.quit)
        elsewhere = (tr("Play on this machine"), partial(server.connect, None))
        if server.attempt:
            message = tr("Connecting to {address}…", address=str(server.attempt.link.address))
            return self._notice(
                "connecting", tr("Please wait"), message, [(tr("Cancel"), server.give_up)]
            )
        if session.lost and session.lost_code == ErrorCode.MOVED:
            turn = (SOMEONE_ELSES_TURN(), lambda: self._app.open(TurnScreen(self._app, server)))
            choices = [(PLAY_HERE(), server.connect_again), turn, quit]
            return self._notice("moved", PLAYING_ELSEWHERE(), session.lost, choices)
        if session.lost:
            again = (tr("Connect again"), server.connect_again)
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
            server.connect(attempt.address, attempt.identity)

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
        elif refusal.code == ErrorCode.WOULD_LOSE:
            self._client.rooms.on_refusal()
            agree = partial(session.send, requests.Agree())
            app.open(ConfirmScreen(app, ARE_YOU_SURE(), GO_AHEAD(), agree, why))
        elif refusal.code == ErrorCode.UNKNOWN_TYPE:
            app.toast(
                tr("This server is old, so some games are missing. Ask its host to upgrade it.")
            )
        else:
            app.toast(ROOM_HAS_CLOSED() if refusal.phrase.code == "no_such_room" else why)
            self._client.rooms.on_refusal()
            if isinstance(self._base, GameScreen):
                self._base.on_refusal()

    def _show_welcome(self, session: Session) -> None:
        welcome, last = session.welcome, self._welcome
        self._welcome, identity = welcome, self._client.server.identity
        if welcome is None or welcome is last or identity.role != "player":
            return
        if last and is_same_player(welcome, last):
            is_news = welcome.name != last.name
        else:
            is_news = name_key(welcome.name) != name_key(identity.name)
        news = [explain_name(welcome) or NAME_IS_NOW(name=printable(welcome.name))] * is_news
        if self._client.controls.have_arrived:
            news.append(tr("Your own keys and handling have followed you here."))
        if news:
            self._app.toast(" ".join(news))

    def _show_chat(self, session: Session) -> None:
        """Over a match, a new line is shown only to those whom it cannot distract from playing."""
        if announcement := session.announcement:
            session.announcement, self._last_chat = None, announcement
            text = isolated(printable(announcement.text))
            self._app.toast(tr("From the organiser: {text}", text=text))
        elif session.chat and session.chat[-1] is not self._last_chat:
            last, self._last_chat, match = self._last_chat, session.chat[-1], session.match
            # After a rename the same words come again, under the new name.
            is_new = (
                last is None
                or last.text != self._last_chat.text
                or any(line is last for line in session.chat)
            )
            if (
                is_new
                and match
                and (match.end or match.seat is None)
                and self._app.screen is self._base
            ):
                name, text = printable(self._last_chat.name), printable(self._last_chat.text)
                self._app.toast(tr("{name}: {text}", name=isolated(name), text=isolated(text)))
