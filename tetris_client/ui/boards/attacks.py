"""An attack, as a comet from one well to the foot of another's meter."""

from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.kit.canvas import BODY, FIGURE, Canvas, Rect

_FLIGHT_SECONDS: Final = 0.5
_BURST_SECONDS: Final = 0.25
ATTACK_SECONDS: Final = _FLIGHT_SECONDS + _BURST_SECONDS
_DOTS: Final = 9
_LARGE_WELL: Final = 150


def draw_attack(canvas: Canvas, start: Rect, end: Rect, rows: int, age: float) -> None:
    """Draw it on the boards' own layer, where it passes behind their cells and hides none."""
    large = max(start.width, end.width) > _LARGE_WELL
    radius = (7 + min(rows, 6)) * (1 if large else 0.6)

    top = start.y + start.height / 3

    def place(share: float) -> Rect:
        eased = share * share * (3 - 2 * share)
        x = start.centre_x + (end.x - 10 - start.centre_x) * eased
        y = top + (end.bottom - 20 - top) * eased**2
        return Rect(x, y - start.height * 0.8 * share * (1 - share), 0, 0)

    flown = age / _FLIGHT_SECONDS
    for dot in reversed(range(_DOTS)):
        if 0 <= (share := flown - dot * 0.035) <= 1:
            left = 1 - dot / (_DOTS + 1)
            canvas.box(place(share).inset(-radius * left), palette.WARNING, radius, alpha=left)
    head, burst = place(min(1, flown)), max(0, age - _FLIGHT_SECONDS) / _BURST_SECONDS
    blur = radius * (1.5 + 2 * burst)
    canvas.box(head.inset(-radius), palette.WARNING, radius, alpha=0.6 * (1 - burst), blur=blur)
    size = FIGURE if large else BODY
    canvas.text(
        f"+{rows}", head.x, head.y + radius + size * 0.8, size, palette.WARNING,
        bold=True, align="center", alpha=1 - burst, under_cells=True,
    )  # fmt: skip
