"""The classic rule sets' speed, and the slider that sets its floor."""

from collections.abc import Callable

from tetris_client.settings import palette
from tetris_client.ui.boards.panels import PAD, rows_per_second
from tetris_client.ui.kit.canvas import SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.modes import mode_named
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Status
from tetris_core.translation import tr


def draw_speed(
    ui: Widgets, rect: Rect, setup: Setup, status: Status, choose: Callable[[int], None] | None
) -> None:
    canvas, x, width = ui.canvas, rect.x + PAD, rect.width - 2 * PAD
    canvas.box(rect)
    if not mode_named(setup.mode).gravity:
        ui.figure(tr("Speed"), tr("No gravity"), x, rect.y + 24, width)
        return
    speed = rows_per_second(setup, status)
    rounded = f"{speed:.1f}"
    ui.figure(tr("Speed"), tr("{speed} rows/s", speed=rounded), x, rect.y + 24, width)
    track = Rect(x, rect.y + 83, width, 6)
    control = Control("speed", Rect(rect.x, track.y - 18, rect.width, 42))
    ui.slider(
        control, track, (MIN_SPEED, MAX_SPEED), status.speed, choose or (lambda _: None), speed
    )
    if choose:
        ui.menu.add(control)
    canvas.text(str(MIN_SPEED), x, track.y + 27, SMALL, palette.MUTED)
    canvas.text(str(MAX_SPEED), track.right, track.y + 27, SMALL, palette.MUTED, align="right")
