"""A bot's process, which talks in lines of JSON and is trusted with nothing.

Threads serve its three pipes, so a child that stops reading, floods or falls silent blocks nobody,
and every wait has a deadline.
"""

import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Final, TypeVar

import msgspec

from tetris_client.bots.runners.bot import Forfeit, quoted
from tetris_core.child_process import ProcessGroup
from tetris_core.protocol.names import printable

_LONGEST_LINE: Final = 1 << 20
_UNREAD_LINES: Final = 16
_POLL_SECONDS: Final = 0.05
_GRACE_SECONDS: Final = 0.25

_T = TypeVar("_T")


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._at = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._at - time.monotonic())


class BotProcess:
    can_suspend = ProcessGroup.can_suspend

    def __init__(
        self, command: Sequence[str], folder: str | None = None, echo_as: str | None = None
    ) -> None:
        """Raises OSError if the command cannot be run. `echo_as` labels its standard error."""
        self._group = ProcessGroup(command, folder)
        self._process = self._group.leader
        self._signalling = threading.Lock()
        """Once the group is killed, its number may be another's."""
        self._echo_as = echo_as
        self._last_error_line = ""
        self._killed = False
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._inbox: queue.Queue[bytes] = queue.Queue(_UNREAD_LINES)
        _serve(self._process.stdin, self._write)
        self._reader = _serve(self._process.stdout, self._read)
        self._drainer = _serve(self._process.stderr, self._drain)

    def send(self, message: object) -> None:
        self._outbox.put(msgspec.json.encode(message) + b"\n")

    def receive(self, decode: Callable[[bytes], _T], deadline: Deadline) -> _T:
        """The next line, decoded. Raises `Forfeit` if the bot crashes, hangs or prints rubbish."""
        line = self._next_line(deadline)
        try:
            return decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            why = f" ({quoted(str(error))})" if isinstance(error, msgspec.ValidationError) else ""
            text = quoted(line.decode(errors="replace"))
            raise Forfeit(f"printed rubbish{why}: {text}") from None

    def close(self) -> None:
        """Give the bot a moment to act on its last message, and then kill it."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        self.kill()

    def suspend(self) -> None:
        """Where `can_suspend` is true, the bot does nothing at all until `resume`."""
        with self._signalling:
            if not self._killed:
                self._group.suspend()

    def resume(self) -> None:
        with self._signalling:
            if not self._killed:
                self._group.resume()

    def kill(self) -> None:
        with self._signalling:
            if self._killed:
                return
            self._group.kill()
            self._killed = True
        self._outbox.put(b"")
        self._drainer.join(_GRACE_SECONDS)

    def _next_line(self, deadline: Deadline) -> bytes:
        while deadline.left:
            try:
                line = self._inbox.get(timeout=min(deadline.left, _POLL_SECONDS))
            except queue.Empty:
                # Something that the bot started may be holding the pipe open.
                if self._process.poll() is None:
                    continue
                self._reader.join(_GRACE_SECONDS)
                line = b"" if self._inbox.empty() else self._inbox.get()
            if not line:
                raise self._crashed()
            if line.strip():
                return line
        raise Forfeit(f"hung: no answer in {deadline.seconds:g} seconds")

    def _crashed(self) -> Forfeit:
        try:
            code = self._process.wait(4 * _GRACE_SECONDS)
            how = f"on signal {-code}" if code < 0 else f"with exit code {code}"
        except subprocess.TimeoutExpired:
            how = "by closing its output"
        self.kill()
        return Forfeit(
            f"crashed {how}" + (f": {self._last_error_line}" if self._last_error_line else "")
        )

    def _write(self, pipe: IO[bytes]) -> None:
        while line := self._outbox.get():
            pipe.write(line)
            pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        while not self._killed:
            line = pipe.readline(_LONGEST_LINE)
            while not self._killed:
                with suppress(queue.Full):
                    self._inbox.put(line, timeout=_POLL_SECONDS)
                    break
            if not line:
                return

    def _drain(self, pipe: IO[bytes]) -> None:
        while line := pipe.readline(_LONGEST_LINE):
            text = line.decode(errors="replace").rstrip()
            self._last_error_line = quoted(text) or self._last_error_line
            if self._echo_as:
                print(f"{self._echo_as}: {printable(text.expandtabs())}", file=sys.stderr)


def _serve(pipe: IO[bytes] | None, work: Callable[[IO[bytes]], None]) -> threading.Thread:
    def run() -> None:
        assert pipe is not None
        with suppress(OSError), pipe:  # A broken pipe shows up as the child's crash.
            work(pipe)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
