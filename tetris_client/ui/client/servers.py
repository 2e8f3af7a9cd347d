"""The server that the window is connected to, and moving to another."""

import threading
import time
import webbrowser
from collections.abc import Callable
from typing import Final, NamedTuple

from tetris_client.net.address import Address
from tetris_client.net.connector import Connector
from tetris_client.net.link import Link
from tetris_client.net.protocol import Disconnected
from tetris_client.net.session import Session
from tetris_core.protocol.events import Welcome
from tetris_core.protocol.names import printable, tidy_name
from tetris_core.translation import tr

_BRIEF_SECONDS: Final = 0.5


class ConnectionAttempt(NamedTuple):
    address: Address | None
    link: Link


class CurrentServer:
    """An address of None means the embedded server."""

    def __init__(
        self,
        connector: Connector,
        address: Address | None,
        link: Link,
        report: Callable[[str], None],
    ) -> None:
        self.connector = connector
        self.address = address
        self.link = link
        self.attempt: ConnectionAttempt | None = None
        """The connection that will replace `link` once it is welcomed."""
        self._report = report
        self._adopted: Welcome | None = None
        """The latest welcome whose name, from the organiser or a seat code, has been kept."""

    @property
    def session(self) -> Session:
        return self.link.session

    @property
    def description(self) -> str:
        """The server, in words for the player."""
        if self.session.shared and self.session.shared.addresses:
            return tr("open at {address}", address=printable(self.session.shared.addresses[0]))
        return str(self.address or tr("this machine"))

    def connect(self, address: Address | None) -> None:
        """Move to another server, or back to this one, once it answers."""
        self.cancel_attempt()
        try:
            self.attempt = ConnectionAttempt(address, self.connector.connect(address))
        except Disconnected as error:
            self._report(str(error))

    def beside(self, number: int) -> "CurrentServer":
        """A connection to the same server, for another player at this machine."""
        connector, address = self.connector.beside(number, self.link), self.link.address
        return CurrentServer(connector, address, connector.connect(address), self._report)

    def rename(self, name: str) -> None:
        """A name is given in the greeting, so this connects again. A bad one raises BadName."""
        self.connector.name = tidy_name(name)
        self.connector.book.remember_name(self.connector.name)
        if self.connector.name != self.session.name:
            self.connect(self.address)
            self._wait_briefly()

    def _wait_briefly(self) -> None:
        """A quick server then shows no notice, whose Cancel would take the player's next Enter."""
        deadline = time.monotonic() + _BRIEF_SECONDS
        while self.attempt and time.monotonic() < deadline:
            self.attempt.link.pump()
            if self.attempt.link.session.name or self.attempt.link.session.lost:
                return
            time.sleep(0.005)

    def open_console(self) -> None:
        """The embedded server's, in a browser. Its owner is whoever can read its key."""
        try:
            link = self.connector.console_link(self.link.address)
        except OSError as error:
            path, reason = str(error.filename), str(error.strerror)
            self._report(
                tr("Cannot read the admin key in {path}: {reason}.", path=path, reason=reason)
            )
            return
        # Some browsers' commands do not return until the browser is closed.
        threading.Thread(target=self._open_in_browser, args=(link,), daemon=True).start()

    def _open_in_browser(self, link: str) -> None:
        if not webbrowser.open(link):
            page = link.partition("#")[0]
            self._report(
                tr(
                    "No browser was found. Open {link}, and give it the key in admin.key.",
                    link=page,
                )
            )

    def cancel_attempt(self) -> None:
        if self.attempt:
            self.attempt.link.close()
            self.attempt = None

    def poll(self) -> ConnectionAttempt | None:
        """Take in what has arrived. Returns the attempt to connect if it has just failed."""
        failed = None
        if attempt := self.attempt:
            attempt.link.pump()
            if attempt.link.session.lost:
                failed, self.attempt = attempt, None
            elif attempt.link.session.name:
                self.link.close()
                self.address, self.link, self.attempt = attempt.address, attempt.link, None
                if self.address:
                    self.connector.book.remember_address(self.address)
        self.link.pump()
        welcome = self.session.welcome
        if welcome and welcome.renamed and not self.attempt and welcome is not self._adopted:
            self._adopted, self.connector.name = welcome, welcome.name
            self.connector.book.remember_name(welcome.name)
        return failed

    def close(self) -> None:
        self.cancel_attempt()
        self.link.close()
