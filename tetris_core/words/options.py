"""A match's options and a room's settings as a menu shows them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from tetris_core.engine.options import OPTIONS, Option, OptionValue
from tetris_core.protocol.events import RoomState
from tetris_core.protocol.limits import AUTO_START_SECONDS
from tetris_core.words.grammar import capitalised


class MenuItem(NamedTuple):
    label: str
    help: str
    values: Sequence[Any] = (False, True)
    show: Callable[[Any], str] = lambda on: "On" if on else "Off"

    def step(self, value: Any, by: int) -> Any:
        """Words go round in a ring. Numbers stop at their ends, so that a held key stops too."""
        if isinstance(value, bool | str):
            return self.values[(self.values.index(value) + by) % len(self.values)]
        numbers = sorted({*self.values, value})  # A preset's value may lie between two steps.
        return numbers[max(0, min(numbers.index(value) + by, len(numbers) - 1))]


def _value_text(option: Option, value: OptionValue) -> str:
    return capitalised(option.text(value))


OPTION_ITEMS: Final = {
    name: MenuItem(option.label, option.help, option.menu_values, partial(_value_text, option))
    for name, option in OPTIONS.items()
}

ROOM_ITEMS: Final = {
    "win_by_two": MenuItem(
        "Win by two", "Whether a set goes on until its leader is two wins ahead"
    ),
    "ranked": MenuItem("Ranked", "Whether matches here can move ratings", (True, False)),
    "pauses": MenuItem("Pauses", "Whether a match can be paused", (True, False)),
    "auto_start": MenuItem(
        "Auto start",
        f"With this many ready, a match starts in {AUTO_START_SECONDS:g} seconds without the rest",
        (0, *range(2, 11), 12, 16, 20, 24, 32, 50, 100),
        lambda ready: f"{ready} ready" if ready else "Off",
    ),
    "hold_start": MenuItem(
        "Hold start", "Whether every match and round waits for the host to start it"
    ),
    "guest_bots": MenuItem(
        "Guests' bots", "Whether anyone but the host may add a bot", (True, False)
    ),
}
"""By the field of `RoomState`. The first of each one's values is a new room's."""


def changes_from_usual(options: Mapping[str, Any], settings: Mapping[str, Any]) -> dict[str, str]:
    """The label and value of each option, and of each setting that is not as in a new room."""
    changed = [(item, options[name]) for name, item in OPTION_ITEMS.items() if name in options]
    for name, item in ROOM_ITEMS.items():
        if settings.get(name, item.values[0]) != item.values[0]:
            changed.append((item, settings[name]))
    return {item.label: item.show(value) for item, value in changed}


def changes_in_room(room: RoomState) -> dict[str, str]:
    return changes_from_usual(room.options, {name: getattr(room, name) for name in ROOM_ITEMS})
