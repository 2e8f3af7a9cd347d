"""Limits on how often a client may do something."""

from collections import deque


class Allowance:
    """A token bucket."""

    __slots__ = ("_burst", "_left", "_per_second", "_since")

    def __init__(self, per_second: float, burst: int, now: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._left = float(burst)
        self._since = now

    def spend(self, now: float) -> bool:
        self._left = min(self._burst, self._left + (now - self._since) * self._per_second)
        self._since = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Quota:
    """So many times in any stretch of so many seconds."""

    __slots__ = ("_seconds", "_times")

    def __init__(self, times: int, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque(maxlen=times)

    def spend(self, now: float) -> bool:
        if len(self._times) == self._times.maxlen and now - self._times[0] < self._seconds:
            return False
        self._times.append(now)
        return True
