"""The server that the window is connected to, who it is there, and changing either."""

import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Final, NamedTuple

from tetris_client.net.address import Address, code_in_link, is_link, request_in_link
from tetris_client.net.connector import Connector
from tetris_client.net.identity import Identity
from tetris_client.net.link import Link
from tetris_client.net.protocol import Disconnected
from tetris_client.net.session import Session
from tetris_client.ui.client.turned_away import Step, TurnedAway, step_after
from tetris_core.protocol.codes import code_in, is_mistyped_code
from tetris_core.protocol.errors import LINK_FAULTS, ErrorCode
from tetris_core.protocol.events import Error, Welcome
from tetris_core.protocol.names import name_key, printable, tidy_name
from tetris_core.protocol.requests import Join, Rename, Solo
from tetris_core.translation import tr
from tetris_core.words.players import MISTYPED_CODE

_BRIEF_SECONDS: Final = 0.5
_ASK_AGAIN_SECONDS: Final = 2.5
_MAY_PASS: Final = (None, ErrorCode.SHUTDOWN, ErrorCode.SERVER_FULL, *LINK_FAULTS)


def typed_name(text: str) -> str:
    """Raises ValueError with the reason."""
    if is_mistyped_code(text):
        raise ValueError(MISTYPED_CODE())
    return tidy_name(text)


class ConnectionAttempt(NamedTuple):
    address: Address | None
    identity: Identity
    link: Link


class CurrentServer:
    """An address of None means the embedded server."""

    def __init__(
        self,
        connector: Connector,
        address: Address | None,
        identity: Identity,
        link: Link,
        report: Callable[[str], None],
    ) -> None:
        """The link may be on its way, or have been refused."""
        self.connector = connector
        self.address, self.identity, self.link = address, identity, link
        self.attempt: ConnectionAttempt | None = None
        """The connection that will replace `link` once it is welcomed."""
        self.turned_away: TurnedAway | None = None
        """While the player answers this, `link` goes on as it was."""
        self.rename_refusal: Error | None = None
        """The answer to the latest `rename`, if that was no."""
        self.destination: tuple[Address, Join | Solo] | None = None
        """Where a link leads, until the player has been let in there."""
        self._report = report
        self._failed: ConnectionAttempt | None = None
        self._keeper: Link | None = None
        """A visitor on the embedded server, which would stop with no window on it."""
        self._seen_lost: Link | None = None
        self._noted: Welcome | None = None
        self._renaming: tuple[str, str] | None = None
        """The player's name here, and the one that they have asked for."""

    @property
    def session(self) -> Session:
        return self.link.session

    @property
    def is_player(self) -> bool:
        """Whether the window owns a name here, and so has something to change."""
        welcome = self.session.welcome
        return bool(welcome and welcome.player and not self.session.lost)

    @property
    def is_renaming(self) -> bool:
        return self._renaming is not None

    @property
    def next_welcome(self) -> Welcome | None:
        """What is known of the server on which `play_as` would act."""
        return self.turned_away.welcome if self.turned_away else self.session.welcome

    @property
    def embedded_link(self) -> Link | None:
        """A live connection to the embedded server, if the window has one."""
        links = self.link if self.address is None else None, self._keeper
        return next((link for link in links if link and not link.session.lost), None)

    @property
    def description(self) -> str:
        """The server, in words for the player."""
        if self.session.shared and self.session.shared.addresses:
            return tr("open at {address}", address=printable(self.session.shared.addresses[0]))
        return str(self.address or tr("this machine"))

    # Connecting

    def connect(self, address: Address | None, identity: Identity | None = None) -> None:
        """Move to another server, once it answers. One who has yet to give a name stays so."""
        self.give_up()
        if self.destination and self.destination[0] != address:
            self.destination = None
        if identity is None and self.identity.role == "visitor":
            identity = self.identity
        self._attempt(address, identity or self.connector.identity_at(address))

    def connect_to_typed(self, text: str) -> None:
        """To an address or a link, which may hold a code or a room. Raises ValueError."""
        address, code, request = Address.parse(text), code_in_link(text), request_in_link(text)
        self.destination = (address, request) if request else None
        self.connect(address, self.connector.identity_with(code) if code else None)

    def connect_again(self) -> None:
        """As the same player, who is taken from any other device."""
        self.connect(self.address, self.identity)

    def beside(self, number: int) -> "CurrentServer":
        """A connection to the same server, for another player at this machine."""
        connector, address = self.connector.beside(number, self.link), self.link.address
        identity = connector.identity_at(address)
        link = connector.connect(address, identity)
        return CurrentServer(connector, address, identity, link, self._report)

    def give_up(self) -> None:
        """Stop trying to be elsewhere, or someone else."""
        self._cancel_attempt()
        self._set_turned_away(None)

    def stop_waiting(self, step: Step) -> None:
        """Go back to an earlier question."""
        self._cancel_attempt()
        if away := self.turned_away:
            away.step, away.identity = step, replace(away.identity, if_owned="refuse")

    # Being someone else, on this server or on the one that turned the player away

    def play_as_typed(self, text: str) -> None:
        """A name, a code, or a link with a code. Raises ValueError with a sentence."""
        if is_link(text):
            self.connect_to_typed(text)
        elif code := code_in(text):
            self.play_as(self.connector.identity_with(code))
        else:
            self.play_as(Identity(typed_name(text), "typed"))

    def play_as_listed(self, player: str) -> None:
        """By the id of one of `next_welcome.players`."""
        address = self.turned_away.address if self.turned_away else self.address
        if welcome := self.next_welcome:
            self.play_as(self.connector.identity_of(address, welcome.server, player))

    def play_as(self, identity: Identity) -> None:
        address = self.turned_away.address if self.turned_away else self.address
        self._attempt(address, identity)
        self._wait_briefly()

    def rename(self, name: str) -> None:
        """The name must be tidy. The answer is a new welcome, or a refusal."""
        if welcome := self.session.welcome:
            self._renaming = welcome.awaiting or welcome.name, name
            self.rename_refusal = None
            self.session.send(Rename(name))

    # The browser

    def open_console(self) -> None:
        """The embedded server's, in a browser. Its owner is whoever can read its key."""
        try:
            link = self.connector.console_link((self.embedded_link or self.link).address)
        except OSError as error:
            path, reason = str(error.filename), str(error.strerror)
            self._report(
                tr("Cannot read the admin key in {path}: {reason}.", path=path, reason=reason)
            )
            return
        page = link.partition("#")[0]
        advice = tr(
            "No browser was found. Open {link}, and give it the key in admin.key.", link=page
        )
        self.open_in_browser(link, advice)

    def open_in_browser(self, link: str, advice_if_none: str) -> None:
        def open_link() -> None:
            if not webbrowser.open(link):
                self._report(advice_if_none)

        # Some browsers' commands do not return until the browser is closed.
        threading.Thread(target=open_link, daemon=True).start()

    # Time

    def poll(self, now: float) -> ConnectionAttempt | None:
        """Take in what has arrived. Returns an attempt that has just failed for good."""
        self._poll_attempt()
        self.link.pump()
        self._note_welcome()
        if self._renaming and (refusal := self.session.refusal):
            self.rename_refusal, self.session.refusal, self._renaming = refusal, None, None
        self._keep_embedded()
        if self.session.lost and self._seen_lost is not self.link and not self.attempt:
            self._seen_lost = self.link
            self._on_refusal(ConnectionAttempt(self.address, self.identity, self.link))
        if away := self.turned_away:
            away.poll()
            if away.step is Step.WAIT and not self.attempt:
                away.retry_at = away.retry_at or now + _ASK_AGAIN_SECONDS
                if now >= away.retry_at:
                    away.retry_at = None
                    self._attempt(away.address, away.identity)
        failed, self._failed = self._failed, None
        return failed

    def close(self) -> None:
        self.give_up()
        for link in filter(None, (self.link, self._keeper)):
            link.close()

    def _keep_embedded(self) -> None:
        """Its player may have moved to a phone, or its owner may have a request to allow."""
        has_gone = self.session.lost_code in (ErrorCode.MOVED, ErrorCode.NO_PLAYER)
        is_left = self.address is None and has_gone
        is_asked = self.turned_away is not None and self.turned_away.address is None
        if self._keeper:
            self._keeper.pump()
            if not (is_left or is_asked):
                self._keeper.close()
                self._keeper = None
        elif is_left or (is_asked and not self.embedded_link):
            with suppress(Disconnected):
                address = self.link.address if is_left else None
                self._keeper = self.connector.connect(address, self._visitor)

    @property
    def _visitor(self) -> Identity:
        return Identity(self.connector.name, role="visitor")

    def _link_to(self, address: Address | None, identity: Identity) -> Link:
        """Raises Disconnected. Looking for an embedded server takes a moment, so that is spared."""
        if address is None and (at_hand := self.embedded_link):
            address = at_hand.address
        return self.connector.connect(address, identity)

    def _attempt(self, address: Address | None, identity: Identity) -> None:
        self._cancel_attempt()
        try:
            self.attempt = ConnectionAttempt(address, identity, self._link_to(address, identity))
        except Disconnected as error:
            self._report(str(error))

    def _cancel_attempt(self) -> None:
        if self.attempt:
            self.attempt.link.close()
            self.attempt = None

    def _wait_briefly(self) -> None:
        """A quick server then shows no notice, whose Cancel would take the player's next Enter."""
        deadline = time.monotonic() + _BRIEF_SECONDS
        while self.attempt and time.monotonic() < deadline:
            time.sleep(0.005)
            self._poll_attempt()

    def _poll_attempt(self) -> None:
        if not (attempt := self.attempt):
            return
        attempt.link.pump()
        session, away = attempt.link.session, self.turned_away
        if session.name:
            if attempt.link.address == self.link.address:
                session.shared = self.session.shared
            self.link.close()
            self.address, self.identity, self.link = attempt
            self.attempt = self._renaming = None
            self._set_turned_away(None)
            self._note_welcome()
        elif session.lost:
            self.attempt = None
            is_waiting = away is not None and away.step is Step.WAIT
            if not self._on_refusal(attempt) and not (
                is_waiting and session.lost_code in _MAY_PASS
            ):
                self._failed = attempt
                if is_waiting:
                    self._set_turned_away(None)

    def _on_refusal(self, refused: ConnectionAttempt) -> bool:
        """Returns whether there is now something for the player to answer."""
        (address, identity, link), before = refused, self.turned_away
        if link.session.lost_code == ErrorCode.NO_PLAYER:
            self.connector.forget(link)
            identity = replace(identity, player="")
            if link is self.link:
                self.identity = identity
        if not (step := step_after(link.session.lost_code, identity)):
            return False
        away = TurnedAway(address, identity, step, link.session)
        if before and before.address == address and link.session.lost_code != ErrorCode.NO_PLAYER:
            away.welcome, away.visit, before.visit = before.welcome, before.visit, None
        if not (away.welcome or away.visit) and link.session.lost_code != ErrorCode.DOOR_CLOSED:
            with suppress(Disconnected):
                away.visit = self._link_to(address, self._visitor)
        self._set_turned_away(away)
        return True

    def _set_turned_away(self, away: TurnedAway | None) -> None:
        if self.turned_away:
            self.turned_away.close()
        self.turned_away = away

    def _note_welcome(self) -> None:
        welcome = self.session.welcome
        if welcome is None or welcome is self._noted:
            return
        if self.address:
            self.connector.book.remember_address(self.address)
        self._noted = welcome
        self.identity = self.connector.note_welcome(self.link, self.identity)
        renaming, self._renaming = self._renaming, None
        if renaming and renaming[1] == (welcome.awaiting or welcome.name):
            old, new = renaming
            # A player who goes by another name than the window's may be another person.
            if name_key(old) == name_key(self.identity.name) or not self.connector.has_name:
                self.identity = self.connector.note_rename(self.identity, new)
