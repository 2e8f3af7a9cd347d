"""The large words that name a clear. They never cover a cell of the stack."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from tetris_client.settings import palette
from tetris_client.ui.boards.board import WellPosition
from tetris_client.ui.kit.canvas import BODY, FIGURE, HEADLINE, LARGE, SMALL, TITLE, Canvas, Rect
from tetris_core.engine.state import Lock
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.words.matches import ALL_CLEAR, BACK_TO_BACK, CLEARS, COMBO, MINI_SPIN, SPIN, SURGE

CALL_OUT_SECONDS: Final = 1.5

_SPIN_COLOUR: Final = (220, 188, 255)
_FIRST_ROW: Final = 2.5
"""Pieces appear above this."""
_TILT: Final = -4
_LEADING: Final = 1.15
_POP_SECONDS: Final = 0.14
_FADE_SECONDS: Final = 0.4
# The sizes of a main line and of a lesser one, largest first.
_SIZES: Final = ((TITLE, FIGURE), (HEADLINE, LARGE), (FIGURE, BODY), (LARGE, BODY), (BODY, SMALL))
_LEAST_IN_WELL: Final = FIGURE


class CallOut(NamedTuple):
    text: str
    colour: palette.Colour
    main: bool = False


def call_outs(lock: Lock, chains: bool) -> list[CallOut]:
    """`chains` is whether the rule set rewards combos and perfect clears."""
    lines = []
    if lock.spin != "none":
        # Only a T can make a full spin, so only a T's is worth calling a mini.
        mini = lock.kind == "T" and lock.spin == "mini"
        spin = MINI_SPIN() if mini else SPIN(piece=lock.kind)
        lines.append(CallOut(spin, _SPIN_COLOUR, not mini))
    if lock.rows > 1 or (lock.rows and lines):
        lines.append(CallOut(CLEARS[min(lock.rows, 4) - 1](), palette.TEXT, True))
    if lock.back_to_back:
        lines.append(CallOut(BACK_TO_BACK(), palette.GOLD))
    if lock.surge:
        lines.append(CallOut(SURGE(rows=lock.surge), palette.WARNING))
    if lock.combo and chains:
        lines.append(CallOut(COMBO(count=lock.combo), palette.ACCENT))
    if lock.perfect and chains:
        lines.append(CallOut(ALL_CLEAR(), palette.GOOD, True))
    return lines


def pop(age: float) -> float:
    """The zoom of words that have just appeared."""
    return 1 + 0.25 * max(0, 1 - age / _POP_SECONDS) ** 2


def draw_call_out(
    canvas: Canvas,
    lines: Sequence[CallOut],
    age: float | None,
    position: WellPosition,
    stack_height: int,
    beside: Rect | None,
) -> bool:
    """Draw in the well if there is room above the stack, and otherwise in `beside`.

    With no `age` the words stand still. Returns whether they went beside the well.
    """
    zoom = 1 if age is None else pop(age)
    alpha = 1 if age is None else min(1, (CALL_OUT_SECONDS - age) / _FADE_SECONDS)
    # The row that is kept clear above the stack allows for the tilt and the zoom.
    area = position.at(_FIRST_ROW, 0.5, VISIBLE_ROWS - stack_height - 1 - _FIRST_ROW, COLUMNS - 1)
    sizes = _largest(canvas, lines, area)
    in_well = sizes is not None and (sizes[0] >= _LEAST_IN_WELL or beside is None)
    if not in_well:
        if beside is None:
            return False
        area, zoom = beside, 1
        if area.width > 3 * area.height:
            lines = _on_two_lines(lines)
        sizes = _largest(canvas, lines, area)
    main, lesser = sizes or _SIZES[-1]
    heights = [_LEADING * (main if line.main else lesser) for line in lines]
    if in_well:
        halo = area._replace(height=sum(heights))
        blur = min(halo.height / 2 + position.cell, 3 * position.cell)
        halo = halo.inset(2.5 * position.cell, min(halo.height / 2, 2 * position.cell))
        canvas.box(halo, palette.VIOLET, blur, alpha=0.3 * alpha, blur=blur)
    y = area.y
    for line, height in zip(lines, heights, strict=True):
        if y + height <= area.bottom:
            canvas.text(
                line.text, area.centre_x, y + height / 2, main if line.main else lesser,
                line.colour, bold=True, align="center", fit=area.width, shrink=True, alpha=alpha,
                angle=_TILT * in_well, zoom=zoom, under_cells=in_well,
            )  # fmt: skip
        y += height
    return not in_well


def _largest(canvas: Canvas, lines: Sequence[CallOut], area: Rect) -> tuple[int, int] | None:
    for main, lesser in _SIZES:
        height = _LEADING * sum(main if line.main else lesser for line in lines)
        if height < area.height and all(
            canvas.text_width(line.text, main, True) <= area.width for line in lines if line.main
        ):
            return main, lesser
    return None


def _on_two_lines(lines: Sequence[CallOut]) -> list[CallOut]:
    groups = [[line for line in lines if line.main is main] for main in (True, False)]
    return [
        group[0]._replace(text="  ".join(line.text for line in group)) for group in groups if group
    ]
