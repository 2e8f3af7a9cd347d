"""One seat's views through a replay, written as the changes from each to the next.

A frame is `[ticks since the frame before, field, value, field, value, ...]`, where a field is an
index into `FIELDS`. Frames come in blocks. The first of a block has every field, so a seek reads
one block. `web/viewer/track.js` reads them.
"""

from typing import Final

import msgspec

from tetris_core.engine.state import Status
from tetris_core.engine.view import BoardView

_STATUS: Final = tuple(name for name in Status.__struct_fields__ if name not in ("tick", "piece"))
FIELDS: Final = ("well", "shape", "row", "column", "counts", "target", "ended", *_STATUS)
"""`well` is how many of the lowest rows stay, and then the rows above them, top first. `shape` is
the piece with its cells counted from `row` and `column`. `ended` is where its clock stopped."""

_BLOCK_FRAMES: Final = 128


class Track:
    def __init__(self) -> None:
        self.starts: list[int] = []
        """The tick of each block's first frame."""
        self._blocks: list[bytes] = []
        self._frames: list[list[object]] = []
        self._tick = 0
        self._values: tuple[object, ...] = ()
        self._stack: tuple[str, ...] = ()

    def add(self, tick: int, view: BoardView) -> None:
        values, before = _values_of(view), self._values
        if values == before:
            return
        if len(self._frames) == _BLOCK_FRAMES:
            self._close_block()
        if not self._frames:
            self.starts.append(tick)
            self._tick, self._stack, before = tick, (), ()
        frame: list[object] = [tick - self._tick]
        for field, value in enumerate(values):
            if not before or value != before[field]:
                frame += field, value if field else self._change_to(view.well.stack)
        self._frames.append(frame)
        self._tick, self._values = tick, values

    def finish(self) -> list[bytes]:
        """Each block, as JSON on one line."""
        self._close_block()
        return self._blocks

    def _close_block(self) -> None:
        self._blocks.append(msgspec.json.encode(self._frames))
        self._frames = []

    def _change_to(self, stack: tuple[str, ...]) -> tuple[object, ...]:
        kept, most = 0, min(len(stack), len(self._stack))
        while kept < most and stack[-1 - kept] == self._stack[-1 - kept]:
            kept += 1
        self._stack = stack
        return kept, *stack[: len(stack) - kept]


def _values_of(view: BoardView) -> tuple[object, ...]:
    status, shape, top, left = view.status, None, 0, 0
    if piece := status.piece:
        top, left = piece.cells[0]
        cells = [(row - top, column - left) for row, column in piece.cells]
        shape = piece.kind, piece.rotation, cells
    ended = status.tick if status.outcome else None
    rest = [getattr(status, name) for name in _STATUS]
    return view.well, shape, top, left, view.counts, view.target, ended, *rest
