"""Keeping a tournament's progress up with its log, one job at a time.

A format can take a second for 256 entrants, and in an arena or a round robin results then come
faster than answers. So an answer is used even if the log has grown meanwhile, since no result takes
a pairing away. Only an amendment can: it makes every earlier answer useless.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Final

from tetris_server.tournament.formats import FormatJob
from tetris_server.tournament.log import LogEntry, SetResult
from tetris_server.tournament.results import Progress

Then = Callable[[Progress | None, float], None]
"""Takes what a job worked out, or None if the job failed, and the time."""
Background = Callable[[FormatJob, Then], None]
"""Runs a job away from the ticks, and answers between two of them."""

RETRY_SECONDS: Final = 10.0


class FormatRunner:
    def __init__(
        self, submit: Callable[[Then], None], on_answer: Callable[[Progress, float], None]
    ) -> None:
        """`submit` starts a job on the log as it then is."""
        self.changes = 0
        """How often the log has changed. Each of the other counts is a past value of this one."""
        self.decided_since: set[str] = set()
        """The keys of the sets that have ended since the latest job began."""
        self._answered = self._amended = self._extended = 0
        self._submit = submit
        self._on_answer = on_answer
        self._is_working = self._is_stopped = False
        self._retry_at = inf

    @property
    def settled(self) -> bool:
        return self._answered == self.changes and not self._is_stopped

    @property
    def pairings_hold(self) -> bool:
        """Whether each pairing of the last answer is still to be played, or has been."""
        return self._answered >= self._amended

    @property
    def lacks_only_results(self) -> bool:
        return self._answered >= max(self._amended, self._extended)

    @property
    def has_failed(self) -> bool:
        return self._retry_at < inf

    def has_answered(self, changes: int) -> bool:
        return self._answered >= changes and self.pairings_hold

    def note_amendment(self) -> None:
        self.changes = self._amended = self.changes + 1
        self._start()

    def note_entry(self, entry: LogEntry) -> None:
        """Call this for an entry that takes no pairing away."""
        self.changes += 1
        if isinstance(entry, SetResult):
            self.decided_since.add(entry.key)
        else:
            self._extended = self.changes
        self._start()

    def run(self, now: float) -> None:
        if now >= self._retry_at:
            self._start()

    def stop(self) -> None:
        """An answer that is still to come is dropped."""
        self._is_stopped = True

    def _start(self) -> None:
        if not (self._is_working or self._is_stopped or self.settled):
            self._is_working, self._retry_at, self.decided_since = True, inf, set()
            self._submit(partial(self._take, self.changes))

    def _take(self, changes: int, progress: Progress | None, now: float) -> None:
        try:
            if progress and changes >= self._amended and not self._is_stopped:
                self._answered = changes
                self._on_answer(progress, now)
        finally:
            self._is_working = False
            if progress or changes < self.changes:
                self._start()
            else:
                self._retry_at = now + RETRY_SECONDS
