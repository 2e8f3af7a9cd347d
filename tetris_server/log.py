"""Logging that never holds up a match, even when the disk hangs or nobody reads the pipe."""

import contextlib
import logging
import queue
import threading
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Final

from tetris_server.players import audit
from tetris_server.private_file import make_private, open_private
from tetris_server.terminal import write_to_stderr

AUDIT_FILE: Final = "tetris-server.audit.log"
OLDER_AUDIT_FILE: Final = AUDIT_FILE + ".1"
MAX_AUDIT_BYTES: Final = 10_000_000
"""A file that would pass this takes the place of the one older file that is kept."""
MAX_LOG_BYTES: Final = 1_000_000
"""Past this, the log of a window's own server starts again."""

_CATCH_UP_SECONDS: Final = 5.0

log = logging.getLogger(__name__)

_files_lock = threading.Lock()


class _BackgroundHandler(logging.Handler):
    """Unlike the standard queue listener, it can be abandoned while it is stuck in a write."""

    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._lines: queue.Queue[str | threading.Event | None] = queue.Queue(maxsize=10_000)
        self._thread = threading.Thread(target=self._write_all, args=(write,), daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(self.format(record) + "\n")

    def catch_up(self) -> None:
        """Wait for the lines so far to be written, unless the writing is stuck."""
        with contextlib.suppress(queue.Full):
            self._lines.put(written := threading.Event(), timeout=_CATCH_UP_SECONDS)
            written.wait(_CATCH_UP_SECONDS)

    def finish(self) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(timeout=1)

    def _write_all(self, write: Callable[[str], None]) -> None:
        while line := self._lines.get():
            if isinstance(line, str):
                write(line)
            else:
                line.set()


class _AuditFile:
    """It is opened for each line, so it can be moved or deleted while the server runs."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._failing = False

    def write(self, line: str) -> None:
        try:
            with _files_lock:
                self._append(line.encode(errors="backslashreplace"))
        except OSError as error:
            if not self._failing:
                log.warning("cannot write %s (%s)", self._path, error.strerror)
            self._failing = True
        else:
            self._failing = False

    def _append(self, line: bytes) -> None:
        with contextlib.suppress(FileNotFoundError):
            size = self._path.stat().st_size
            make_private(self._path)  # A file that was put in its place may be open to others.
            if size + len(line) > MAX_AUDIT_BYTES:
                # Windows refuses while a viewer has the file open, and then it grows meanwhile.
                with contextlib.suppress(PermissionError):
                    self._path.replace(self._path.with_name(OLDER_AUDIT_FILE))
        with open_private(self._path, append=True) as file:
            file.write(line)


def _append_to_log(path: Path, line: str) -> None:
    """The file is emptied and not renamed, because it is open as standard error too."""
    with _files_lock, contextlib.suppress(OSError), open_private(path, append=True) as file:
        data = line.encode(errors="backslashreplace")
        if file.tell() + len(data) > MAX_LOG_BYTES:
            file.truncate(0)
        file.write(data)


@contextlib.contextmanager
def logs_held() -> Iterator[None]:
    """Meanwhile the logs' files hold every earlier line, and get no later one. This waits."""
    for logger in (logging.getLogger("tetris_server"), audit.log):
        for handler in logger.handlers:
            if isinstance(handler, _BackgroundHandler):
                handler.catch_up()
    with _files_lock:
        yield


def logging_to(file: Path | None) -> contextlib.AbstractContextManager[None]:
    """The server's log, which with no file goes to standard error.

    It leaves out the audit log's lines, since others may read a journal, and it is kept for long.
    """
    write = partial(_append_to_log, file) if file else write_to_stderr
    return _logging_to(write, logging.getLogger("tetris_server"), "%Y-%m-%d %H:%M:%S")


def logging_audit_to(folder: Path) -> contextlib.AbstractContextManager[None]:
    return _logging_to(_AuditFile(folder / AUDIT_FILE).write, audit.log, "%Y-%m-%d %H:%M:%S%z")


@contextlib.contextmanager
def _logging_to(
    write: Callable[[str], None], logger: logging.Logger, date_format: str
) -> Iterator[None]:
    handler = _BackgroundHandler(write)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", date_format))
    handler.addFilter(lambda record: (record.name == audit.log.name) == (logger is audit.log))
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        handler.finish()
