"""Logging that never holds up a match, even when the disk hangs or nobody reads the pipe."""

import contextlib
import logging
import queue
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final

from tetris_server.players import audit
from tetris_server.private_file import open_private
from tetris_server.terminal import write_to_stderr

AUDIT_FILE: Final = "tetris-server.audit.log"
MAX_AUDIT_BYTES: Final = 10_000_000
"""A file that would pass this takes the place of the one older file that is kept."""

log = logging.getLogger(__name__)


class _BackgroundHandler(logging.Handler):
    """Unlike the standard queue listener, it can be abandoned while it is stuck in a write."""

    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=10_000)
        self._thread = threading.Thread(target=self._write_all, args=(write,), daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(self.format(record) + "\n")

    def finish(self) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(timeout=1)

    def _write_all(self, write: Callable[[str], None]) -> None:
        while line := self._lines.get():
            write(line)


class _AuditFile:
    """It is opened for each line, so it can be moved or deleted while the server runs."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._failing = False

    def write(self, line: str) -> None:
        try:
            self._append(line.encode(errors="backslashreplace"))
        except OSError as error:
            if not self._failing:
                log.warning("cannot write %s (%s)", self._path, error.strerror)
            self._failing = True
        else:
            self._failing = False

    def _append(self, line: bytes) -> None:
        with contextlib.suppress(FileNotFoundError):
            status = self._path.stat()
            if status.st_mode & 0o077:  # A copy of the folder may have lost the file's mode.
                with contextlib.suppress(PermissionError):  # Some file systems have no modes.
                    self._path.chmod(0o600)
            if status.st_size + len(line) > MAX_AUDIT_BYTES:
                # Windows refuses while a viewer has the file open, and then it grows meanwhile.
                with contextlib.suppress(PermissionError):
                    self._path.replace(self._path.with_name(self._path.name + ".1"))
        with open_private(self._path, append=True) as file:
            file.write(line)


def logging_to_stderr() -> contextlib.AbstractContextManager[None]:
    return _logging_to(write_to_stderr, logging.getLogger("tetris_server"), "%Y-%m-%d %H:%M:%S")


def logging_audit_to(folder: Path) -> contextlib.AbstractContextManager[None]:
    return _logging_to(_AuditFile(folder / AUDIT_FILE).write, audit.log, "%Y-%m-%d %H:%M:%S%z")


@contextlib.contextmanager
def _logging_to(
    write: Callable[[str], None], logger: logging.Logger, date_format: str
) -> Iterator[None]:
    handler = _BackgroundHandler(write)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", date_format))
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        handler.finish()
