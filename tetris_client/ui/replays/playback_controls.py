"""Where in a replay the viewer is, and every way to move from there."""

from bisect import bisect_left, bisect_right
from typing import Final

from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.replay import Replay
from tetris_core.replay.history import History, PlacedPiece
from tetris_core.replay.seek_index import SeekIndex

SPEEDS: Final = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)

_LONGEST_FRAME: Final = 0.25
"""The most seconds that a frame plays, so that a stall or another screen skips nothing."""
_BOARD_TICKS_A_FRAME: Final = 2400
"""How much of the seek index is built in a frame. With many boards, one step of it is more."""


class PlaybackControls:
    """The seek index is built over the first frames. A jump beyond it waits until it gets there."""

    def __init__(self, replay: Replay, seat: int = 0, speed: float = 1) -> None:
        self.seek_index = SeekIndex(replay)
        self.playback = self.seek_index.at(0)
        self.follow = seat
        self.speed = speed
        self.playing = True
        self.jumps = 0
        """Grows whenever what is shown does not follow from what was shown before."""
        self.fault: PlacedPiece | None = None
        """The finesse fault that was jumped to, for as long as its piece is on show."""
        self._position = 0.0
        self._updated_at: float | None = None

    @property
    def tick(self) -> int:
        return self.playback.match.tick

    @property
    def history(self) -> History:
        return self.seek_index.histories[self.follow]

    @property
    def faults(self) -> list[PlacedPiece]:
        return [placement for placement in self.history.placements if placement.faults]

    def update(self, now: float, *, held: bool = False) -> None:
        """Time stands still while `held`, as when the timeline is being dragged."""
        seek_index = self.seek_index
        goal = seek_index.reached + _BOARD_TICKS_A_FRAME // len(seek_index.histories)
        seek_index.cover(goal)
        if self.playing and not held and self._updated_at is not None:
            seconds = min(_LONGEST_FRAME, max(0, now - self._updated_at))
            self._position += seconds * TICKS_PER_SECOND * self.speed
        self._updated_at = now
        tick = min(int(self._position), seek_index.reached)
        if tick - self.tick > _LONGEST_FRAME * TICKS_PER_SECOND * SPEEDS[-1] + 1:
            self._jump(tick)
        self.playback.run_to(tick)
        if self.playback.finished:
            self.playing, self._position = False, self.tick
        if self.fault and not self.fault.spawn.tick <= self.tick <= self.fault.tick:
            self.fault = None

    def toggle(self) -> None:
        """At the end, play from the start."""
        if self.playback.finished:
            self.seek(0)
        self.playing = not self.playing

    def restart(self) -> None:
        self.seek(0)
        self.playing = True

    def change_speed(self, steps: int) -> None:
        others = [speed for speed in SPEEDS[::steps] if (speed - self.speed) * steps > 0]
        self.speed = others[0] if others else self.speed

    def set_follow(self, seat: int) -> None:
        self.follow, self.fault = seat % len(self.seek_index.histories), None
        self.jumps += 1

    def seek(self, tick: int) -> None:
        self._position = tick = max(0, min(tick, self.seek_index.ticks))
        if tick != self.tick:
            self._jump(min(tick, self.seek_index.reached))

    def skip(self, seconds: int) -> None:
        self.seek(int(self._position) + seconds * TICKS_PER_SECOND)

    def step_tick(self, by: int) -> None:
        self.playing = False
        self.seek(self.tick + by)

    def step_piece(self, by: int) -> None:
        """To the moment that the followed seat's next piece appears, or its previous one did."""
        self.playing = False
        while by > 0 and self.history.spawn.tick <= self.tick and not self.seek_index.verdict:
            self.seek_index.extend()
        moments = [
            0,
            *(placement.tick for placement in self.history.placements),
            self.seek_index.ticks,
        ]
        at = bisect_right(moments, self.tick) if by > 0 else bisect_left(moments, self.tick) - 1
        self.seek(moments[max(0, min(at, len(moments) - 1))])

    def step_fault(self, by: int) -> None:
        """To the start of the next piece placed with a fault, or the previous. It wraps around."""
        faults = self.faults
        if not faults:
            return
        if self.fault:
            at = faults.index(self.fault) + by
        else:
            at = bisect_right(faults, self.tick, key=lambda fault: fault.tick) - (by < 0)
        self.playing, self.fault = False, faults[at % len(faults)]
        self.seek(self.fault.spawn.tick)

    def _jump(self, tick: int) -> None:
        self.playback = self.seek_index.at(tick)
        self.jumps += 1
