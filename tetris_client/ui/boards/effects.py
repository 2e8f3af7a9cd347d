"""What a board does besides showing its cells: flashes, trails, call-outs and sounds.

All of it is worked out from one view of a board and the next, so a prediction, an opponent and a
replay get the same. The game never waits for an effect, and each is faint and brief.
"""

from typing import Final

from tetris_client.settings import palette
from tetris_client.settings.palette import Palette
from tetris_client.ui.boards.attacks import ATTACK_SECONDS
from tetris_client.ui.boards.board import ROWS_ABOVE_RIM, WellPosition, in_danger
from tetris_client.ui.boards.call_outs import CALL_OUT_SECONDS, CallOut, call_outs
from tetris_client.ui.kit.canvas import Canvas
from tetris_core.engine.state import Lock, Status
from tetris_core.engine.units import COLUMNS
from tetris_core.engine.view import BoardView

FLASH_SECONDS: Final = 0.14
TRAIL_SECONDS: Final = 0.2
CLEAR_SECONDS: Final = 0.32


class Effects:
    """One board's."""

    def __init__(self, chains: bool) -> None:
        self._attacks: list[tuple[float, int]] = []
        self._chains = chains
        self._view: BoardView | None = None
        self._pieces = 0
        self._locks: list[tuple[float, Lock, int]] = []
        self._call_out: tuple[float, list[CallOut]] = (0.0, [])

    def update(self, view: BoardView | None, now: float) -> list[str]:
        """Take in the latest view. Returns the sounds that the change calls for."""
        before, self._view = self._view, view
        if view is None or view is before:
            return []
        # Keep the highest count, so that a lock that is predicted twice is shown only once.
        pieces, self._pieces = self._pieces, max(self._pieces, view.status.pieces)
        if before is None:
            return []
        if view.status.falls > before.status.falls:
            return ["fall"]
        if before.status.back_at and view.status.piece:
            return ["go"]
        sounds = ["danger"] if in_danger(view) and not in_danger(before) else []
        if view.status.pieces > pieces and (lock := view.status.last_lock):
            rose = 0 if lock.rows else view.well.garbage_rows() - before.well.garbage_rows()
            self._locked(lock, max(0, rose), now)
            return [*sounds, _lock_sound(lock), *["garbage"] * (rose > 0)]
        return sounds + _move_sounds(before.status, view.status)

    def _locked(self, lock: Lock, rose: int, now: float) -> None:
        self._locks = [old for old in self._locks if now - old[0] < CLEAR_SECONDS]
        self._locks.append((now, lock, rose))
        self._attacks = [old for old in self._attacks if now - old[0] < ATTACK_SECONDS]
        if lock.sent:
            self._attacks.append((now, lock.sent))
        if lines := call_outs(lock, self._chains):
            self._call_out = now, lines

    def draw(self, canvas: Canvas, position: WellPosition, colours: Palette, now: float) -> None:
        for began, lock, rose in self._locks:
            age = now - began
            if age < TRAIL_SECONDS and lock.dropped > 1 and not rose:
                _trail(canvas, position, lock, colours.cells[lock.kind], age / TRAIL_SECONDS)
            if age < FLASH_SECONDS:
                _flash(canvas, position, lock, rose, age / FLASH_SECONDS)
            if age < CLEAR_SECONDS:
                _sweep(canvas, position, lock, age / CLEAR_SECONDS)

    def call_out(self, now: float) -> tuple[list[CallOut], float]:
        """The lines that are on show, if any, and their age."""
        began, lines = self._call_out
        return lines if now - began < CALL_OUT_SECONDS else [], now - began

    def attacks(self, now: float) -> list[tuple[int, float]]:
        """The rows and the age of each attack that is still in the air."""
        return [(rows, now - at) for at, rows in self._attacks if now - at < ATTACK_SECONDS]


def _lock_sound(lock: Lock) -> str:
    if lock.spin != "none":
        return "spin"
    if lock.rows:
        return "big_clear" if lock.rows >= 4 or lock.perfect else "clear"
    return "drop" if lock.dropped else "lock"


def _move_sounds(before: Status, after: Status) -> list[str]:
    if not before.piece or not after.piece or before.pieces != after.pieces:
        return []
    if after.hold_used and not before.hold_used:
        return ["hold"]
    if after.piece.rotation != before.piece.rotation:
        return ["turn"]
    return ["move"] if after.piece.cells[0][1] != before.piece.cells[0][1] else []


def _trail(
    canvas: Canvas, position: WellPosition, lock: Lock, colour: palette.Colour, age: float
) -> None:
    tops = {column: row for row, column in sorted(lock.cells, reverse=True)}
    for column, row in tops.items():
        if (length := min(row, lock.dropped * (1 - age))) > 0:
            rect = position.at(row - length, column, rows=length).inset(1, 0)
            canvas.box(rect, colour, 0, alpha=0.35 * (1 - age), fade=-1)


def _flash(canvas: Canvas, position: WellPosition, lock: Lock, rose: int, age: float) -> None:
    for row, column in lock.cells:
        now_in = row - rose + sum(cleared > row for cleared in lock.cleared)
        if row not in lock.cleared and now_in >= -ROWS_ABOVE_RIM:
            rect = position.at(now_in, column).inset(1)
            canvas.box(rect, palette.WHITE, position.cell * 0.16, alpha=0.55 * (1 - age))


def _sweep(canvas: Canvas, position: WellPosition, lock: Lock, age: float) -> None:
    """Each cleared row is a bright bar that thins and parts to the walls."""
    height, width = (1 - age) ** 2, COLUMNS / 2 * (1 - age**2)
    for row in lock.cleared:
        for column in (0, COLUMNS - width) if row >= 0 else ():
            rect = position.at(row + (1 - height) / 2, column, height, width)
            canvas.box(rect, palette.WHITE, 3, alpha=0.6 * (1 - age))
