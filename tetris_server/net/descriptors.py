"""File descriptors: as many as the system allows, with some kept back for the server's files."""

import contextlib
import socket
import sys
from typing import Final

RESERVE: Final = 16

if sys.platform == "win32":  # Its sockets are not descriptors, and have no such limit.

    def raise_limit(connections: int, visitors: int = 0) -> int:
        return connections

    def in_reserve(sock: socket.socket) -> bool:
        return False

else:
    import resource

    def raise_limit(connections: int, visitors: int = 0) -> int:
        """Raise this process's limit. Returns about how many of the connections then fit."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # Those being refused have a socket too.
        wanted = 2 * (connections + 2 * RESERVE) + visitors
        wanted = wanted if hard < 0 else min(wanted, hard)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
        return connections if soft < 0 else max(0, min(connections, soft - 2 * RESERVE))

    def in_reserve(sock: socket.socket) -> bool:
        """Whether a new socket has taken one of the last. The lowest free number is always used."""
        soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return soft >= 0 and sock.fileno() >= soft - RESERVE
