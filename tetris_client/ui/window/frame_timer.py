"""When the next frame is due."""

import contextlib
import math
from collections.abc import Callable, Iterable
from typing import Any, Final

import pyglet

from tetris_client.net.connection import now

LEAST_AUTOMATIC_RATE: Final = 144
"""Held keys repeat once a frame, so frames are worth having beyond what a slow screen shows."""


def automatic_rate(screens: Iterable[Any]) -> int:
    """Frames a second for the fastest screen, since the window can be dragged to any."""
    rates = [LEAST_AUTOMATIC_RATE]
    for screen in screens:
        with contextlib.suppress(Exception):  # A virtual or remote screen may have no mode.
            rates.append(math.ceil(screen.get_mode().rate))
    return max(rates)


class FrameTimer:
    """Each frame is due an interval after the last was due.

    pyglet's own repeats count from when a call was made, and so run slow by every delay in waking.
    """

    def __init__(self, frame: Callable[[], None], wake_in: Callable[[float], None]) -> None:
        self.interval = math.inf
        self._frame, self._wake_in = frame, wake_in
        self._due = now()

    def set_interval(self, interval: float) -> None:
        if interval != self.interval:
            self.interval = interval
            self._schedule(min(self._due, now() + interval))

    def _schedule(self, due: float) -> None:
        self._due, clock = due, pyglet.clock.get_default()
        clock.unschedule(self._fire)
        clock.update_time()  # A delay counts from the last time that the clock was read.
        delay = max(1e-6, due - now())
        clock.schedule_once(self._fire, delay)
        self._wake_in(delay)

    def _fire(self, _: float) -> None:
        self._schedule(max(self._due + self.interval, now()))
        self._frame()
