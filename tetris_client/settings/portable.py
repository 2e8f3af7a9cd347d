"""Handling and keys in the form that a server keeps for a player, which the browser reads too."""

import math
from collections.abc import Mapping
from typing import Final

from tetris_client.controls.keymap import DEFAULT_KEYMAPS
from tetris_client.settings.values import SETTINGS, Number, Place, Settings, Value
from tetris_core.protocol.requests import Controls

VERSION: Final = 1
PLACES: Final = tuple(place for place in SETTINGS if place[0] in ("handling", "keys"))
_MOST_KEYS: Final = 16
"""For one action. With no limit, a server could have every key press search a long list."""


def values_in(controls: Controls) -> dict[Place, Value]:
    """A value for each of `PLACES`. One that a settings file could not hold gives the default."""
    found: dict[Place, Value | None] = {}
    for place in PLACES:
        setting = SETTINGS[place]
        if isinstance(setting, Number):
            number = controls.handling.get(place[1])
            is_beyond = setting.beyond and number == setting.high + 1
            found[place] = math.inf if is_beyond else setting.parse(number)
        elif (keys := controls.keys.get(place[1], {}).get(place[2])) is not None:
            found[place] = setting.parse(list(keys[:_MOST_KEYS]))
    return {
        place: SETTINGS[place].default if (value := found.get(place)) is None else value
        for place in PLACES
    }


def values_of(settings: Settings) -> dict[Place, Value]:
    return {place: settings[place] for place in PLACES}


def with_changes(controls: Controls, changes: Mapping[Place, Value]) -> Controls:
    """Whatever else is there stays, since another client may know settings that this one lacks."""
    handling = dict(controls.handling)
    keys = {it: dict(controls.keys.get(it, {})) for it in (*DEFAULT_KEYMAPS, *controls.keys)}
    for place, value in changes.items():
        setting = SETTINGS[place]
        if value == setting.default:
            (handling if place[0] == "handling" else keys[place[1]]).pop(place[-1], None)
        elif isinstance(value, tuple):
            keys[place[1]][place[2]] = value[:_MOST_KEYS]
        elif isinstance(setting, Number):
            # JSON has no infinity, so the number past the top of the range stands for it.
            handling[place[1]] = min(float(value), setting.high + 1)
    return Controls(VERSION, handling, {style: keymap for style, keymap in keys.items() if keymap})
