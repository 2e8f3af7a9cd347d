"""What the server and its responder tell each other, as JSON."""

from msgspec import Struct


class Service(Struct, frozen=True):
    """The responder's one argument."""

    label: str
    host: str
    """The IPv4 address that the server listens on, or 0.0.0.0 for all."""
    port: int
    tls: bool


class Status(Struct, frozen=True):
    """A line of the responder's output, after each change."""

    addresses: tuple[str, ...] = ()
    """Those that the name leads to."""
    problem: str = ""
