"""A setting's number as it is shown. Other games give times in frames, so these do too."""

import math

from tetris_client.settings.values import SETTINGS, Number, Place, Settings
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.translation import tr
from tetris_core.words.rooms import dotted


def describe_number(settings: Settings, place: Place) -> str:
    setting, value = SETTINGS[place], settings.number(*place)
    assert isinstance(setting, Number)
    if math.isinf(value):
        return tr("Instant")
    number, frames = f"{value:g}", f"{value * TICKS_PER_SECOND / 1000:.1f}"
    if setting.unit != "ms":
        return f"{number} {setting.unit}"
    # Translators: F stands for frames.
    return dotted(tr("{number} ms", number=number), tr("{number} F", number=frames))
