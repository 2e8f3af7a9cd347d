"""The coach's review in another process, where it takes no time from a window's frames."""

import threading
from collections.abc import Collection, Generator, Iterator
from contextlib import closing
from queue import SimpleQueue
from typing import Any, Final

from tetris_core.child_process import ProcessLost, Worker
from tetris_core.engine.units import MAX_TICKS
from tetris_core.replay import Replay
from tetris_core.review.mistakes import Mistake, review
from tetris_core.translation import tr

_NICENESS: Final = 2
_END: Final = "end"


class ReviewFailed(Exception):
    """The text is a sentence."""


def review_in_process(
    replay: Replay, seats: Collection[int], first: int = 0, last: int = MAX_TICKS
) -> Generator[Mistake | None, None, None]:
    """As `review`, for a thread, since it blocks. Closing the generator ends the process."""
    try:
        with closing(Worker(_serve, _NICENESS)) as worker:
            worker.send((replay, seats, first, last))
            yield from iter(worker.receive, _END)
    except OSError as error:
        reason = str(error.strerror or error)
        raise ReviewFailed(tr("The coach could not start: {reason}.", reason=reason)) from None
    except ProcessLost:
        raise ReviewFailed(tr("The coach's process ended before it had finished.")) from None


def _serve(messages: Iterator[Any]) -> Iterator[Mistake | str | None]:
    yield from review(*next(messages))
    yield _END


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
