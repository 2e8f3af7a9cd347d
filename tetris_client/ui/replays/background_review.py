"""The coach's review in another process, where it takes no time from a window's frames."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Collection, Generator
from contextlib import closing, suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Final

from tetris_core.engine.units import MAX_TICKS
from tetris_core.replay import Replay
from tetris_core.review.mistakes import Mistake, review

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_NICENESS: Final = 2
_END: Final = "end"


class ReviewFailed(Exception):
    """The text is a sentence."""


def review_in_process(
    replay: Replay, seats: Collection[int], first: int = 0, last: int = MAX_TICKS
) -> Generator[Mistake | None, None, None]:
    """As `review`. It blocks, so it belongs on a thread. Closing it ends the process."""
    context = multiprocessing.get_context("spawn")
    try:
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            process.start()
    except OSError as error:
        raise ReviewFailed(f"The coach could not start: {error.strerror or error}.") from None
    try:
        ours.send((replay, seats, first, last))
        yield from iter(ours.recv, _END)
    except (EOFError, OSError):
        raise ReviewFailed("The coach's process ended before it had finished.") from None
    finally:
        process.kill()
        process.join()
        ours.close()


def _work(pipe: "Connection") -> None:
    """It answers for every piece, so it learns within one that its parent has gone."""
    # Ctrl+C reaches every process of a terminal, and it is the parent that acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        for answer in review(*pipe.recv()):
            pipe.send(answer)
        pipe.send(_END)


class BackgroundReview:
    """One seat's review. Its fields change only in `poll`, which never waits."""

    def __init__(self, replay: Replay, seat: int) -> None:
        self.mistakes: list[Mistake] = []
        self.judged = 0
        """How many pieces have been looked at."""
        self.running = True
        self.problem = ""
        self._cancelled = False
        self._answers: SimpleQueue[Mistake | str | None] = SimpleQueue()
        """The last is text: the problem, or empty if there was none."""
        threading.Thread(target=self._collect, args=(replay, seat), daemon=True).start()

    def poll(self) -> None:
        while not self._answers.empty():
            answer = self._answers.get()
            if isinstance(answer, str):
                self.running, self.problem = False, answer
            else:
                self.judged += 1
                self.mistakes += [answer] if answer else []

    def cancel(self) -> None:
        self._cancelled = True

    def _collect(self, replay: Replay, seat: int) -> None:
        try:
            with closing(review_in_process(replay, [seat])) as answers:
                for answer in answers:
                    if self._cancelled:
                        break
                    self._answers.put(answer)
        except ReviewFailed as failure:
            self._answers.put(str(failure))
        else:
            self._answers.put("")
