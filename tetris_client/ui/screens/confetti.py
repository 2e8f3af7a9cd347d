"""Small pieces that burst out behind a winner and tumble down."""

import math
import random
from functools import cache
from typing import Final, NamedTuple

from tetris_client.ui.kit.badges import SHAPES
from tetris_client.ui.kit.canvas import HEIGHT, Canvas

CONFETTI_SECONDS: Final = 6.0
_PIECES: Final = 70
_BURST_Y: Final = 70


class _Piece(NamedTuple):
    kind: str
    across: float
    """Where the burst throws it, as a share of the width from the middle."""
    down: float
    fall: float
    spin: float
    side: float


@cache
def _pieces() -> list[_Piece]:
    between, kinds = random.Random(1).uniform, list(SHAPES)
    return [
        _Piece(
            kinds[n % len(kinds)], (n + 0.5) / _PIECES - 0.5, between(-300, 200), between(70, 170),
            between(-3, 3), between(36, 62),
        )
        for n in range(_PIECES)
    ]  # fmt: skip


def draw_confetti(canvas: Canvas, age: float) -> None:
    if age >= CONFETTI_SECONDS:
        return
    thrown = 1 - math.exp(-5 * age)
    alpha = 0.65 * min(1, (CONFETTI_SECONDS - age) / 1.5)
    for kind, across, down, fall, spin, side in _pieces():
        x = canvas.width * (0.5 + across * thrown) + 16 * math.sin(age * spin)
        y = _BURST_Y + down * thrown + fall * age
        if y < HEIGHT + side:
            canvas.piece(kind, x, y, side, angle=spin * (age + 1), alpha=alpha)
