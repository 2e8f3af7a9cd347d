"""What the hub is given from outside."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tetris_core.protocol.events import Shared
from tetris_server.match.archive import PublicReplays
from tetris_server.match.context import MatchContext
from tetris_server.players.documents import Documents
from tetris_server.session.password_checks import InThread
from tetris_server.tournament.runner import Background


@dataclass(frozen=True, slots=True)
class ServerContext:
    id: str
    matches: MatchContext
    background: Background
    in_thread: InThread
    replays: PublicReplays
    share: Callable[[], Shared] | None = None
    """Opens an embedded server to the network, and returns its addresses there."""
    password: str = field(default="", repr=False)
    documents: Documents = field(default_factory=Documents)
