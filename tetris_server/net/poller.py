"""Reading every ready socket in one go, where the system has epoll.

Waking for a message costs more than handling it. So a busy server reads just before each tick,
which is as soon as a keystroke can act anyway, and a quiet one also reads whenever something comes.
The system says when each message arrived, so neither a key nor a ping is any the later for waiting.
"""

import contextlib
import select
import socket
import struct
import sys
import time
from collections.abc import Callable, Iterator
from typing import Final

import trio

from tetris_core.engine.units import TICKS_PER_SECOND

READ_SIZE: Final = 4096
QUIET_READS: Final = 150
"""A second. About twenty players make so many."""
MAX_WAITED: Final = 2 / TICKS_PER_SECOND
"""Any longer is a stall, which the hub makes up for, or a change to the time of day."""

_SO_TIMESTAMP: Final = 29  # Python has no name for it.
_TIMEVAL: Final = struct.Struct("ll")
_ANCILLARY_SIZE: Final = 64

OnRead = Callable[[bytes, float, float], None]
"""It gets the bytes, which are none once the peer has gone, the time, and how long they waited."""


class Poller:
    def __init__(self) -> None:
        assert sys.platform == "linux"
        self._epoll = select.epoll()
        self._watched: dict[int, tuple[socket.socket, OnRead]] = {}
        self._reads = 0
        self.writes: list[Callable[[], None]] | None = None
        """Those that have been put off, inside `writing_afterwards`."""

    @classmethod
    @contextlib.contextmanager
    def open(cls) -> Iterator["Poller | None"]:
        """None where there is no epoll. Each connection then waits for its own socket."""
        if not hasattr(select, "epoll"):
            yield None
            return
        poller = cls()
        with poller._epoll:
            yield poller

    @contextlib.contextmanager
    def watching(self, sock: socket.socket, on_read: OnRead) -> Iterator[None]:
        with contextlib.suppress(OSError):  # Without it, a message counts from when it is read.
            sock.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMP, 1)
        self._epoll.register(sock, select.EPOLLIN)
        self._watched[sock.fileno()] = sock, on_read
        try:
            yield
        finally:
            del self._watched[sock.fileno()]
            self._epoll.unregister(sock)

    def read(self, now: float) -> None:
        """Read once from each socket that has something."""
        time_of_day, reads = time.time(), []
        for descriptor, _ in self._epoll.poll(0, len(self._watched) + 1):
            sock, on_read = self._watched[descriptor]
            try:
                data, ancillary, _, _ = sock.recvmsg(READ_SIZE, _ANCILLARY_SIZE)
            except BlockingIOError:
                continue
            except OSError:
                data, ancillary = b"", []
            waited = 0.0
            if ancillary and len(ancillary[0][2]) == _TIMEVAL.size:
                seconds, microseconds = _TIMEVAL.unpack(ancillary[0][2])
                waited = time_of_day - seconds - microseconds / 1e6
            reads.append((on_read, data, waited))
        self._reads += len(reads)
        with self.writing_afterwards():
            for on_read, data, waited in reads:
                on_read(data, now, 0.0 if waited < 0 else min(waited, MAX_WAITED))

    @contextlib.contextmanager
    def writing_afterwards(self) -> Iterator[None]:
        """Meanwhile connections keep what they are sent, and then each makes one write.

        Many messages are handled much faster in a row than with a system call after each.
        """
        self.writes = writes = list[Callable[[], None]]()
        try:
            yield
        finally:
            self.writes = None
            for write in writes:
                write()

    async def read_while_quiet(self) -> None:
        while True:
            began, self._reads = trio.current_time(), 0
            while self._reads < QUIET_READS:
                await trio.lowlevel.wait_readable(self._epoll.fileno())
                self.read(trio.current_time())
            # If so many reads came within a second, leave the sockets to the ticker for a while.
            while trio.current_time() - began < self._reads / QUIET_READS:
                began, self._reads = trio.current_time(), 0
                await trio.sleep(1)
