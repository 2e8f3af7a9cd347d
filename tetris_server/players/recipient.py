"""The way to reach a client, which is all that a match is given of a player."""

from typing import NewType, Protocol

from tetris_core.protocol.framing import Encoded, Encoding

Ticket = NewType("Ticket", int)
"""Stands for one client in what is said to a match. It outlives a dropped connection."""


class Transport(Protocol):
    """The sending half of a connection. Nothing here waits."""

    @property
    def backlog(self) -> int:
        """Bytes that the network has not taken yet."""

    def send(self, data: bytes) -> None: ...

    def close(self) -> None:
        """Send the backlog if that can be done soon, and hang up."""


class NoTransport:
    """Stands in while a player has no connection."""

    backlog = 0

    def send(self, data: bytes) -> None:
        pass

    def close(self) -> None:
        pass


class Recipient(Protocol):
    """A client's present connection, and what the client asked to be sent."""

    transport: Transport
    encoding: Encoding
    local: bool
    all_boards: bool
    wants_rule_data: bool

    def send_encoded(self, *events: Encoded) -> None: ...
