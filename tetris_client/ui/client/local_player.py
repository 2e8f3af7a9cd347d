"""Someone who plays at this machine: their connection, their gamepad and their keys."""

from dataclasses import dataclass

from tetris_client.net.session import Session
from tetris_client.ui.client.servers import CurrentServer


@dataclass(eq=False, slots=True)
class LocalPlayer:
    number: int
    """From 1. The first is the window's own player, whose session the screens show."""
    server: CurrentServer
    pad: int | None = None
    """Their gamepad's number, or None for the keyboard."""

    @property
    def session(self) -> Session:
        return self.server.session

    @property
    def name(self) -> str:
        """The server's word for them, or until then the name that they have asked for."""
        return self.session.name or self.server.connector.name
