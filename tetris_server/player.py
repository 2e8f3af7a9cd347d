"""Someone who has said hello, and the way to reach them."""

from typing import Protocol

from tetris_core.protocol.events import Event
from tetris_core.protocol.framing import encode


class Outlet(Protocol):
    """The sending half of a connection. Nothing here waits."""

    @property
    def backlog(self) -> int:
        """Bytes that the network has not taken yet."""

    def send(self, data: bytes) -> None: ...

    def close(self) -> None:
        """Send the backlog if that can be done soon, and hang up."""


class Player:
    def __init__(
        self, name: str, outlet: Outlet, *, bot: bool, all_boards: bool, local: bool
    ) -> None:
        self.name = name
        self.outlet = outlet
        self.bot = bot
        self.all_boards = all_boards
        self.local = local
        """Whether they are on the server's own machine."""

    def send(self, event: Event) -> None:
        self.outlet.send(encode(event))
