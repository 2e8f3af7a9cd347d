"""Between the screens and the server: it carries out intents, and picks the screen to show."""

import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec.structs import replace

from tetris_client.bots.local_bots import LocalBots
from tetris_client.folders import data_folder, write_atomically
from tetris_client.net.address import Address
from tetris_client.net.connection import Disconnected
from tetris_client.net.connector import Connector
from tetris_client.net.link import Link
from tetris_client.net.session import Session
from tetris_client.ui.app import App, Screen
from tetris_client.ui.replays.viewer import ReplayScreen
from tetris_client.ui.screens.game import GameScreen
from tetris_client.ui.screens.notice import NoticeScreen
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_client.ui.screens.room import RoomScreen
from tetris_client.ui.screens.start import StartScreen
from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.rules import rule_set
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import MATCH_ID
from tetris_core.protocol.names import printable
from tetris_core.replay.reader import Replay, ReplayError
from tetris_core.replay.records import SUFFIX

_ORDER_EVERY: Final = 0.08
"""A held key repeats faster than the server takes requests."""


class Client:
    def __init__(
        self,
        app: App,
        connector: Connector,
        address: Address | None,
        link: Link,
        rules: str,
        mode: str,
    ) -> None:
        self.app = app
        self.connector = connector
        self.address = address
        """None for the embedded server."""
        self.link = link
        self.rules, self.mode = rules, mode
        self.speed = MIN_SPEED
        self.bot_level = 1
        self._local_bots = LocalBots()
        self._dialing: tuple[Address | None, Link] | None = None
        self._turned_away: tuple[Address | None, Session] | None = None
        self._joining = requests.Join()
        self._browsing = requests.Browse()
        self._lobby = link.session.lobby
        self._bot_wanted = False
        self._ordered_at = 0.0
        self._on_download: Callable[[bytes], None] = self._show_replay
        self._heard: events.Chat | None = None
        self._notice: tuple[str, Screen] | None = None
        self._start = StartScreen(self)
        self._base: Screen = self._start
        app.show_only(self._base)
        app.route = self._follow_session

    @property
    def session(self) -> Session:
        return self.link.session

    @property
    def where(self) -> str:
        """The server, in words for the player."""
        if self.session.shared and self.session.shared.addresses:
            return f"open at {printable(self.session.shared.addresses[0])}"
        return str(self.address or "this machine")

    # Playing

    def play_solo(self) -> None:
        has_slider = not rule_set(self.rules).hold
        self.session.send(requests.Solo(self.rules, self.mode, self.speed if has_slider else 1))

    def play_versus(self) -> None:
        self.session.send(requests.Join(rules=self.rules, seats=2))
        self.set_ready(True)

    def play_bot(self) -> None:
        self._bot_wanted = True
        self.play_versus()

    def join(self, room: str, *, password: str = "", watch: bool = False) -> None:
        self._joining = requests.Join(room, self.rules, password=password, watch=watch)
        self.session.send(self._joining)

    def set_watching(self, watch: bool) -> None:
        if self.session.room:
            self.session.send(requests.Join(self.session.room.name, watch=watch))

    def browse(self, browsing: requests.Browse) -> bool:
        """Returns whether that is a change."""
        if changed := browsing != self._browsing:
            self._browsing = browsing
            self.session.send(browsing)
        return changed

    def set_ready(self, ready: bool) -> None:
        self.session.send(requests.Ready(ready))

    def order(self, order: requests.HostCommand) -> None:
        if self.app.now - self._ordered_at >= _ORDER_EVERY:
            self._ordered_at = self.app.now
            self.session.send(order)
            if isinstance(order, requests.Configure) and order.password is not None:
                self._joining = replace(self._joining, password=order.password)

    def add_bot(self) -> None:
        if self.session.room:
            room, password = self.session.room.name, self._joining.password
            self._local_bots.add(
                self.link.address, room, self.bot_level, password, access=self.link.access
            )
            self.app.toast(f"A level {self.bot_level} bot is on its way")

    def leave(self) -> None:
        self.session.leave()

    def leave_results(self) -> None:
        if self.session.room:
            self.session.match = None
        else:
            self.leave()

    # Replays

    def watch_replay(self, match: str) -> None:
        self._on_download = self._show_replay
        self.session.fetch_replay(match)

    def save_replay(self, match: str) -> None:
        if not re.fullmatch(MATCH_ID, match):
            self.app.toast("The server gave that replay a name that cannot be a file's.")
            return
        self._on_download = partial(self._save_replay, match)
        self.session.fetch_replay(match)

    def _show_replay(self, data: bytes) -> None:
        self.app.open(ReplayScreen(self.app, Replay.from_bytes(data)))

    def _save_replay(self, match: str, data: bytes) -> None:
        Replay.from_bytes(data)  # Only what reads as a replay is saved as one.
        path = data_folder() / "replays" / (match + SUFFIX)
        if not path.exists():
            write_atomically(path, data)
        self.app.toast(f"Saved as {path}")

    # Servers

    def dial(self, address: Address | None) -> None:
        """Move to another server, or back to this one, once it answers."""
        self._hang_up()
        try:
            self._dialing = address, self.connector.dial(address)
        except Disconnected as error:
            self.app.toast(str(error))

    def _hang_up(self) -> None:
        if self._dialing:
            self._dialing[1].close()
            self._dialing = None

    def close(self) -> None:
        self._local_bots.dismiss()
        self._hang_up()
        self.link.close()

    # Following the server

    def _follow_session(self) -> None:
        self._follow_dialing()
        self.link.pump()
        session = self.session
        self.app.title = f"Tetris – {printable(session.name)}"
        # Only a new lobby says that the room is left: a reconnection is without one for a moment.
        in_lobby, self._lobby = session.lobby is not self._lobby and not session.room, session.lobby
        if in_lobby or session.lost:
            self._local_bots.dismiss()
        elif session.room and self._bot_wanted:
            self._bot_wanted = False
            self.add_bot()
        screen = self._screen_for(session)
        if screen is not self._base and self.app.screens:
            self._base = screen
            self.app.show_only(screen)
            self.browse(requests.Browse())
        if self.app.screens:
            self._report(session)
            self._follow_download()

    def _follow_dialing(self) -> None:
        if not self._dialing:
            return
        address, link = self._dialing
        link.pump()
        if link.session.lost:
            self._dialing, self._turned_away = None, (address, link.session)
        elif link.session.name:
            self.link.close()
            self.address, self.link, self._dialing = address, link, None
            if address:
                self.connector.book.remember_address(address)

    def _screen_for(self, session: Session) -> Screen:
        base, quit = self._base, ("Quit", self.app.quit)
        elsewhere = ("Play on this machine", partial(self.dial, None))
        if self._dialing:
            message = f"Connecting to {self._dialing[1].address}…"
            return self._noticing("Please wait", message, [("Cancel", self._hang_up)])
        if session.lost:
            again = ("Connect again", partial(self.dial, self.address))
            return self._noticing("Disconnected", session.lost, [again, elsewhere, quit], log=True)
        if session.interrupted:
            message = (
                f"Lost the server at {self.link.address}, and trying again for a minute: "
                "check your network, and that the server is running."
            )
            return self._noticing("Reconnecting…", message, [elsewhere, quit], log=True)
        self._notice = None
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

    def _noticing(
        self,
        title: str,
        text: str,
        choices: list[tuple[str, Callable[[], None]]],
        log: bool = False,
    ) -> Screen:
        if not self._notice or self._notice[0] != title:
            self._notice = title, NoticeScreen(self.app, title, text, choices)
            if log:
                print(text, file=sys.stderr)
        return self._notice[1]

    def _report(self, session: Session) -> None:
        if self._turned_away:
            self._explain_refusal(*self._turned_away)
            self._turned_away = None
        refusal, session.refusal = session.refusal, None
        if refusal and refusal.code == ErrorCode.WRONG_PASSWORD:
            self._ask_password(printable(refusal.message))
        elif refusal:
            self.app.toast(printable(refusal.message))
            if isinstance(self._base, GameScreen):
                self._base.refused()
        if problem := self._local_bots.problem():
            self.app.toast(problem)
        if session.chat and session.chat[-1] is not self._heard:
            self._heard, match = session.chat[-1], session.match
            if match and (match.end or match.seat is None) and self.app.screen is self._base:
                self.app.toast(printable(f"{self._heard.name}: {self._heard.text}"))

    def _explain_refusal(self, address: Address | None, session: Session) -> None:
        def retry(password: str) -> None:
            self.connector.password = password
            self.dial(address)

        if session.lost_code == ErrorCode.WRONG_SERVER_PASSWORD:
            field = Field("Ask its host", secret=True)
            self.app.open(
                PromptScreen(self.app, "The server's password", [field], "Connect", retry)
            )
        else:
            self.app.toast(session.lost or "")

    def _ask_password(self, why: str) -> None:
        def retry(password: str) -> None:
            self._joining = replace(self._joining, password=password)
            self.session.send(self._joining)

        self.app.open(PromptScreen(self.app, why, [Field("Password", secret=True)], "Join", retry))

    def _follow_download(self) -> None:
        download = self.session.download
        if download is None:
            return
        if download.problem is None and download.data is None:
            self.app.toast("Fetching the replay…")
            return
        self.session.download = None
        self.app.toast(download.problem or "")
        try:
            if download.data is not None:
                self._on_download(download.data)
        except ReplayError as error:
            self.app.toast(printable(f"Cannot read the replay: {error}."))
        except OSError as error:
            self.app.toast(f"Cannot save the replay: {error.strerror}.")
