"""The server's `.local` name, which stays the same when its address changes."""

from dataclasses import dataclass

from tetris_core.protocol.discovery import lasting_label


@dataclass(slots=True)
class LastingName:
    server: str
    """The id that it is made from."""
    port: int = 0
    addresses: tuple[str, ...] = ()
    """Those that the name is announced for just now. With none, it leads nowhere."""

    @property
    def label(self) -> str:
        return lasting_label(self.server)

    @property
    def host(self) -> str:
        return f"{self.label}.local"

    @property
    def origin(self) -> str:
        return f"http://{self.host}:{self.port}"
