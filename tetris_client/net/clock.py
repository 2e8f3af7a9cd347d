"""The client's idea of the server's time.

What a client needs to know is the server's time at which a message sent now will arrive. A ping
measures exactly that: the server's clock on arrival, less ours on sending. So the two directions
need not be equally fast, and the clocks need not agree. On top goes a margin for jitter, which
grows when the server reports a late keystroke and shrinks slowly when it does not.
"""

import math
from collections import deque
from collections.abc import Callable
from statistics import median
from typing import Final

from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.events import Pong

MARGIN: Final = 0.02
MAX_EXTRA_MARGIN: Final = 0.1
MAX_JITTER: Final = 0.06
"""A ping slower than the median by more than this met a stall, which no margin should chase."""
SLOW_FIRST_PING: Final = 0.5
"""A first ping this slow probably met a stall, and there is no median yet to show that."""
SLEW: Final = 0.05
"""How much faster or slower than real time the estimate may run while it is being steered."""
SAMPLES: Final = 16
ROUND_TRIPS: Final = 5
EXTRA_STEP: Final = 0.02
EXTRA_DECAY: Final = 0.002


class ServerClock:
    def __init__(self, present: Callable[[], float] = lambda: -math.inf) -> None:
        """`present` is the real time, for a program that reads this at the times of past keys."""
        self._present = present
        self._offsets: deque[float] = deque(maxlen=SAMPLES)
        self._round_trips: deque[float] = deque(maxlen=ROUND_TRIPS)
        self._pong_at = -math.inf
        self._measured = 0.0
        self._extra = 0.0
        self._offset = 0.0
        self._read_at: float | None = None

    @property
    def ping(self) -> float | None:
        """The round trip, in seconds."""
        return median(self._round_trips) if self._round_trips else None

    @property
    def is_measured(self) -> bool:
        return bool(self._round_trips)

    def on_pong(self, pong: Pong, now: float) -> None:
        # A pong cannot come before it was sent. One that seems to shows that this clock has stood
        # still, as it may while the machine sleeps, so what was measured is of no more use.
        first = not self.is_measured or pong.time - now > self._measured + MAX_JITTER
        queued, self._pong_at = pong.stamp < self._pong_at, now
        if first:
            self._offsets.clear()
        elif queued:  # Behind the ping before it, so it would only measure the same stall again.
            return
        self._round_trips.append(max(0.0, now - pong.stamp - pong.held))
        if first and now - pong.stamp > SLOW_FIRST_PING:
            # Until the next, go by when the pong came. A clock that is behind only makes keys late.
            self._measured = pong.time - now
            self.reset()
            return
        self._offsets.append(pong.time - pong.stamp)
        offsets = sorted(self._offsets)
        usual = offsets[(len(offsets) - 1) // 2]
        self._measured = max(offset for offset in offsets if offset <= usual + MAX_JITTER)
        if len(offsets) == 1:
            self.reset()

    def on_early(self, ticks: int) -> None:
        """The server says that an input came with this many ticks to spare."""
        if ticks < 0:
            step = min(-ticks / TICKS_PER_SECOND, EXTRA_STEP)
            self._extra = min(MAX_EXTRA_MARGIN, self._extra + step)

    def reset(self) -> None:
        """Jump to the best estimate, even backwards. For when no game is being shown."""
        self._offset = self._measured + MARGIN + self._extra

    def read(self, now: float) -> float:
        """A server time that what is sent now should just beat."""
        now = max(now, self._present())
        passed = 0.0 if self._read_at is None else max(0.0, now - self._read_at)
        self._read_at = now if self._read_at is None else max(now, self._read_at)
        self._extra = max(0.0, self._extra - EXTRA_DECAY * passed)
        error = self._measured + MARGIN + self._extra - self._offset
        self._offset += max(-SLEW * passed, min(SLEW * passed, error))
        return now + self._offset
