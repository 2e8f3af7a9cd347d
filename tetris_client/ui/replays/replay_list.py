"""The window's end of the replay index, which runs in a process of its own.

A thread would not do. Sorting 100,000 rows holds the interpreter for a quarter of a second, and the
garbage collector walks all of them in whichever thread it happens to run.
"""

import queue
import threading
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from tetris_client.ui.replays import index
from tetris_client.ui.replays.index import Page, PageQuery
from tetris_core.child_process import ProcessLost, Worker
from tetris_core.translation import current_language, tr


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
            with closing(Worker(index.serve)) as worker:
                worker.send(current_language())
                worker.send(folders)
                while query := self._queries.get():
                    worker.send(query)
                    self._pages.put(worker.receive())
        except OSError as error:
            # Translators: "them" is the replays.
            self.problem = tr(
                "The process that reads them could not be started: {reason}.",
                reason=str(error.strerror),
            )
        except ProcessLost:
            self.problem = tr("The process that reads them has stopped. Open this screen again.")
