"""The server's search workers on a virtual clock. Jobs are pickled and limited like real ones."""

import pickle
from collections import Counter

from tetris_core.protocol.errors import ErrorCode
from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import SHARE, SHARE_USED, WORKERS_FULL


class SimulatedSearches:
    def __init__(self, in_background):
        self.is_full = False
        self.is_failing = False
        self.submitted = Counter()
        """By urgency."""
        self._in_background = in_background
        self._under_way = Counter()

    def submit(self, urgency, owner, job, then):
        if self._under_way[urgency, owner] >= SHARE:
            raise Refusal(ErrorCode.TOO_FAST, SHARE_USED)
        if self.is_full:
            raise Refusal(ErrorCode.BUSY, WORKERS_FULL)
        self.submitted[urgency] += 1
        self._under_way[urgency, owner] += 1
        cancelled = []

        def work():
            return None if cancelled or self.is_failing else _copied(_copied(job)())

        def finish(answer, now):
            self._under_way[urgency, owner] -= 1
            if not cancelled:
                then(answer, now)

        self._in_background(work, finish)
        return lambda: cancelled.append(True)

    def processes(self, urgency):
        return 1

    def prepare(self, urgency):
        pass


def _copied(value):
    return pickle.loads(pickle.dumps(value))
