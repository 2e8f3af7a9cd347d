"""A greeting that a server has refused for a reason that the player can do something about."""

from enum import Enum, auto
from typing import Final

from tetris_client.net.address import Address
from tetris_client.net.identity import Identity
from tetris_client.net.link import Link
from tetris_client.net.session import Session
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import Welcome

_WAITING: Final = (ErrorCode.ASKING_ORGANISER, ErrorCode.DOOR_CLOSED)


class Step(Enum):
    """What the player is asked to do next."""

    GIVE_NAME = auto()
    PROVE_NAME = auto()
    WAIT = auto()


def step_after(code: str | None, identity: Identity) -> Step | None:
    """None if no name, code or patience would help."""
    if code in _WAITING:
        return Step.WAIT if identity.role != "visitor" else Step.GIVE_NAME
    if code == ErrorCode.NAME_OWNED:
        return Step.PROVE_NAME
    if identity.code and code in (ErrorCode.BAD_NAME, ErrorCode.TOO_MANY_GUESSES):
        return Step.GIVE_NAME if identity.stand_in else Step.PROVE_NAME
    return Step.GIVE_NAME if code in (ErrorCode.BAD_NAME, ErrorCode.NO_PLAYER) else None


class TurnedAway:
    def __init__(
        self, address: Address | None, identity: Identity, step: Step, session: Session
    ) -> None:
        self.address, self.identity, self.step = address, identity, step
        self.message, self.number = session.lost or "", session.waiting_number
        self.welcome: Welcome | None = None
        """A visitor's, from which the device's players and the rule for names are known."""
        self.visit: Link | None = None
        """The visitor's connection, until it has been answered."""
        self.retry_at: float | None = None

    def poll(self) -> None:
        if self.visit:
            self.visit.pump()
            self.welcome = self.visit.session.welcome
            if self.welcome or self.visit.session.lost:
                self.close()

    def close(self) -> None:
        if self.visit:
            self.visit.close()
            self.visit = None
