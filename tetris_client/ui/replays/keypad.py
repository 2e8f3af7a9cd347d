"""The keys that the recorded players press, lit as they press them."""

from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.kit.canvas import BODY, SMALL, Canvas, Rect
from tetris_core.engine.keys import Key
from tetris_core.engine.rules import RuleSet
from tetris_core.replay import Replay
from tetris_core.replay.records import Keystroke
from tetris_core.translation import LazyText

_SHARES_CAP_OF: Final[dict[Key, Key]] = {
    "left_wall": "left",
    "right_wall": "right",
    "floor": "down",
}
_SYMBOLS: Final = {"left": "←", "right": "→", "down": "↓", "cw": "↻", "ccw": "↺", "flip": "180"}
_WORDS: Final = {"hold": LazyText("Hold"), "drop": LazyText("Drop")}
LIT_TICKS: Final = 10
"""A replay holds presses and not releases, so a key fades over this long."""

_GAP: Final = 4
_ROWS: Final[tuple[tuple[Key, ...], ...]] = (
    ("ccw", "flip", "cw"),
    ("left", "down", "right"),
    ("hold", "drop"),
)

Lights = dict[Key, float]
"""How brightly each lit cap shines, from 0 to 1, the latest last."""


def lights_at(replay: Replay, tick: int) -> list[Lights]:
    """By seat."""
    lights: list[Lights] = [{} for _ in replay.header.players]
    for when, seat, action in replay.entries.between(tick - LIT_TICKS + 1, tick):
        if isinstance(action, Keystroke):
            cap = _SHARES_CAP_OF.get(action.key, action.key)
            lights[seat].pop(cap, None)
            lights[seat][cap] = 1 - (tick - when) / LIT_TICKS
    return lights


def draw_keypad(canvas: Canvas, area: Rect, rules: RuleSet, lights: Lights) -> None:
    """At the bottom of an area."""
    height = min(34, area.width / 3)
    top = area._replace(y=area.bottom - 3 * height - 2 * _GAP)
    allowed = {"flip": rules.half_turn, "hold": rules.hold}
    for row, every_cap in zip(top.rows(height, _GAP), _ROWS, strict=False):
        caps = [cap for cap in every_cap if allowed.get(cap, True)]
        for rect, cap in zip(row.columns(len(caps), _GAP), caps, strict=True):
            _draw_cap(canvas, rect, _label(cap), lights.get(cap, 0))


def draw_latest_key(canvas: Canvas, well: Rect, lights: Lights) -> None:
    """In the corner of a board that has no room for a keypad."""
    if lights:
        label = _label(next(reversed(lights)))
        width = 20 if len(label) == 1 else 34
        _draw_cap(canvas, Rect(well.right - width - 4, well.y + 4, width, 18), label, 0.4)


def _label(cap: Key) -> str:
    return _SYMBOLS.get(cap) or _WORDS[cap]()


def _draw_cap(canvas: Canvas, rect: Rect, label: str, light: float) -> None:
    fill = palette.mixed(palette.PANEL, palette.ACCENT, light)
    canvas.box(rect, fill, 6, border=palette.ACCENT if light else palette.LINE)
    ink = palette.GROUND if light > 0.55 else palette.TEXT if light else palette.MUTED
    size = BODY if len(label) == 1 else SMALL
    canvas.text(
        label, rect.centre_x, rect.centre_y, size, ink, bold=True, align="center",
        fit=rect.width + _GAP, shrink=True,
    )  # fmt: skip
