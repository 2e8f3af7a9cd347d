"""Logging that never holds up a match, even when nobody reads the other end of the pipe."""

import contextlib
import logging
import os
import queue
import sys
import threading
from collections.abc import Iterator


class _BackgroundHandler(logging.Handler):
    """Unlike the standard queue listener, it can be abandoned while it is stuck in a write."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=10_000)
        self._thread = threading.Thread(target=self._write, daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(self.format(record) + "\n")

    def finish(self) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(timeout=1)

    def _write(self) -> None:
        while line := self._lines.get():
            with contextlib.suppress(OSError):
                os.write(sys.stderr.fileno(), line.encode(sys.stderr.encoding, "backslashreplace"))


@contextlib.contextmanager
def logging_to_stderr() -> Iterator[None]:
    handler = _BackgroundHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logger = logging.getLogger("tetris_server")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        handler.finish()
