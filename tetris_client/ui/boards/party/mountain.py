"""The mountain of a climb, with everyone's badge at their height."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Final

from tetris_client.settings import palette
from tetris_client.settings.palette import Sky
from tetris_client.ui.kit.canvas import SMALL, Canvas, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.scenery import ZONES, zone_at
from tetris_core.words.party import ZONE_NAMES

_SLOPES: Final = (
    (128, 96, 74), (112, 170, 80), (44, 130, 86), (62, 150, 180), (140, 118, 124), (176, 160, 208),
    (236, 242, 252),
)  # fmt: skip
"""The colour of each zone that is on the mountain. The rest are in the air above it."""
_STEPS_A_ZONE: Final = 3
_GOLDEN_RATIO: Final = 0.618
"""Its multiples spread any number of seats evenly across a slope."""
_SKY_SHADE: Final = 0.4
"""How much of the ground's colour is in a sky, so that small text can be read on it."""


def sky_of(zone: int) -> Sky:
    top, bottom = (palette.from_hex(it) for it in (ZONES[zone].top, ZONES[zone].bottom))
    return top, palette.mixed(bottom, palette.GROUND, _SKY_SHADE)


def altitude(height: int) -> float:
    """In zones, each of which gets the same room, so that a beginner's first rows show."""
    zone = zone_at(height)
    foot = ZONES[zone].height
    if zone + 1 == len(ZONES):
        return zone + 0.6 * (1 - foot / height)
    return zone + (height - foot) / (ZONES[zone + 1].height - foot)


def draw_mountain(
    ui: Widgets,
    area: Rect,
    names: Sequence[str],
    altitudes: Mapping[int, float],
    followed: Collection[int],
) -> None:
    canvas, band = ui.canvas, area.height / len(ZONES)
    captions = min(76, area.width * 0.3)
    slope = Rect(area.x + captions / 2, area.y, area.width - captions / 2, area.height)
    _draw_slopes(canvas, slope, band)
    reached = {int(altitudes[seat]) for seat in followed if seat in altitudes}
    for zone, name in enumerate(ZONE_NAMES):
        y = area.bottom - band * zone
        canvas.box(Rect(area.x, y, area.width, 1), (*palette.WHITE, 0.14), 0)
        colour = palette.GOLD if zone in reached else palette.TEXT
        canvas.text(
            name(), area.x, y - 9, SMALL, colour, bold=zone in reached, fit=area.width / 2,
            under_cells=True,
        )  # fmt: skip
    small = min(26, max(15, 150 / max(1, len(altitudes)) ** 0.5))
    for seat in sorted(altitudes, key=followed.__contains__):
        side = 34 if seat in followed else small
        reach = max(slope.width * 0.55, _width_at(slope, altitudes[seat]) - captions - side)
        across = 0 if [seat] == list(followed) else (seat + 1) * _GOLDEN_RATIO % 1 - 0.5
        spot = Rect(slope.centre_x + reach * across, area.bottom - band * altitudes[seat], 0, 0)
        spot = spot._replace(y=spot.y - side / 2).inset(-side / 2)
        if seat in followed:
            canvas.new_layer()
        border = palette.GOLD if seat in followed else None
        canvas.box(spot, (*palette.WELL, 0.85), side * 0.26, border=border, thickness=2)
        ui.badge(names[seat], spot.centre_x, spot.centre_y, side)


def _width_at(slope: Rect, zones_up: float) -> float:
    return slope.width * math.pow(max(0, 1 - zones_up / len(_SLOPES)), 1.15)


def _draw_slopes(canvas: Canvas, slope: Rect, band: float) -> None:
    rise = band / _STEPS_A_ZONE
    for step in range(len(_SLOPES) * _STEPS_A_ZONE):
        width, colour = _width_at(slope, step / _STEPS_A_ZONE), _SLOPES[step // _STEPS_A_ZONE]
        ledge = Rect(slope.centre_x - width / 2, slope.bottom - rise * (step + 1), width, rise)
        canvas.box(ledge, palette.mixed(colour, palette.GROUND, 0.3), 3)
        shaded = ledge._replace(x=ledge.right - width * 0.36, width=width * 0.36)
        canvas.box(shaded, palette.mixed(colour, palette.GROUND, 0.5), 3)
    for star in range(1, 15):
        x = slope.x + slope.width * (0.15 + 0.85 * (star * _GOLDEN_RATIO % 1))
        canvas.box(Rect(x, slope.y + band * star / 7, 2, 2), palette.WHITE, 1, alpha=0.7)
    moon = Rect(slope.right - band, slope.y + band / 2, 0, 0).inset(-band * 0.36)
    canvas.box(moon, palette.SILVER, band, alpha=0.3, blur=12)
    canvas.box(moon, palette.SILVER, band)
