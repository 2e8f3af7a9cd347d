"""The window's end of the replay index, which runs in a process of its own.

A thread would not do. Sorting 100,000 rows holds the interpreter for a quarter of a second, and the
garbage collector walks all of them in whichever thread it happens to run.
"""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from tetris_client.ui.replays import index
from tetris_client.ui.replays.index import Page, PageQuery

# -P keeps whatever is in the current folder from being imported in the client's place.
_COMMAND: Final = (sys.executable, "-P", "-c", f"import {index.__name__} as index; index.serve()")


class ReplayList:
    """No method waits. Each query gets one page, unless `problem` says why none will come."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.problem: str | None = None
        self._queries: queue.SimpleQueue[PageQuery | None] = queue.SimpleQueue()
        self._pages: queue.SimpleQueue[Page] = queue.SimpleQueue()
        threading.Thread(target=self._relay, args=[list(folders)], daemon=True).start()

    def ask(self, query: PageQuery) -> None:
        self._queries.put(query)

    def take_page(self) -> Page | None:
        return None if self._pages.empty() else self._pages.get()

    def close(self) -> None:
        self._queries.put(None)

    def _relay(self, folders: list[Path]) -> None:
        try:
            process = subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self.problem = f"The process that reads them could not be started: {error.strerror}."
            return
        assert process.stdin and process.stdout
        # Leaving the block closes the pipes, which fails if the process has already gone.
        with contextlib.suppress(OSError), process:
            try:
                pickle.dump(folders, process.stdin)
                while query := self._queries.get():
                    pickle.dump(query, process.stdin)
                    process.stdin.flush()
                    self._pages.put(pickle.load(process.stdout))
            except (OSError, EOFError, pickle.UnpicklingError):
                self.problem = "The process that reads them has stopped. Open this screen again."
            process.kill()
