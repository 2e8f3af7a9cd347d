"""A match's options and a room's settings as a menu shows them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from tetris_core.engine.options import OPTIONS, Option, OptionValue
from tetris_core.protocol.events import RoomState
from tetris_core.protocol.limits import AUTO_START_SECONDS
from tetris_core.translation import LazyText, say, tr

WIN_BY_TWO: Final = LazyText("Win by two")
RESET_OPTIONS: Final = LazyText("Reset the options")
ROOM_PASSWORD: Final = LazyText("The room's password")
SET_PASSWORD: Final = LazyText("Set a password")
CHANGE_PASSWORD: Final = LazyText("Change the password")
NO_PASSWORD_HINT: Final = LazyText("Leave it empty for none")

_CHOICES: Final = {
    "none": LazyText("None"),
    "all": LazyText("Any piece"),
    "table": LazyText.in_context("how combos count", "Table"),
    "multiplier": LazyText("Multiplier"),
}
"""The values that begin with a capital when they stand alone."""


def option_label(option: Option) -> str:
    return say(option.label)


def option_help(option: Option) -> str:
    return tr(option.help)


def option_choice(option: Option, value: OptionValue) -> str:
    """A value that stands alone, such as "Off". `Option.text` has it for use after a label."""
    if isinstance(value, bool):
        return on_or_off(value)
    choice = _CHOICES.get("none" if option.can_be_off and not value else str(value))
    return choice() if choice else option.text(value)


def on_or_off(on: bool) -> str:
    return tr("On") if on else tr("Off")


class MenuItem(NamedTuple):
    label: Callable[[], str]
    help: Callable[[], str]
    values: Sequence[Any] = (False, True)
    show: Callable[[Any], str] = on_or_off

    def step(self, value: Any, by: int) -> Any:
        """Words go round in a ring. Numbers stop at their ends, so that a held key stops too."""
        if isinstance(value, bool | str):
            return self.values[(self.values.index(value) + by) % len(self.values)]
        numbers = sorted({*self.values, value})  # A preset's value may lie between two steps.
        return numbers[max(0, min(numbers.index(value) + by, len(numbers) - 1))]


OPTION_ITEMS: Final = {
    name: MenuItem(
        partial(option_label, option), partial(option_help, option), option.menu_values,
        partial(option_choice, option),
    )
    for name, option in OPTIONS.items()
}  # fmt: skip

ROOM_ITEMS: Final = {
    "win_by_two": MenuItem(
        WIN_BY_TWO, LazyText("Whether a set goes on until its leader is two wins ahead")
    ),
    "ranked": MenuItem(
        LazyText("Ranked"), LazyText("Whether matches here can move ratings"), (True, False)
    ),
    "pauses": MenuItem(
        LazyText("Pauses"), LazyText("Whether a match can be paused"), (True, False)
    ),
    "auto_start": MenuItem(
        LazyText("Auto start"),
        partial(
            LazyText("With this many ready, a match starts in {seconds} seconds without the rest"),
            seconds=round(AUTO_START_SECONDS),
        ),
        (0, *range(2, 11), 12, 16, 20, 24, 32, 50, 100),
        lambda ready: tr("{count} ready", count=ready) if ready else tr("Off"),
    ),
    "hold_start": MenuItem(
        LazyText("Hold start"),
        LazyText("Whether every match and round waits for the host to start it"),
    ),
    "guest_bots": MenuItem(
        LazyText("Guests' bots"),
        LazyText("Whether anyone but the host may add a bot"),
        (True, False),
    ),
}
"""By the field of `RoomState`. The first of each one's values is a new room's."""


def changes_from_usual(
    options: Mapping[str, Any], settings: Mapping[str, Any]
) -> list[tuple[str, str]]:
    """The label and value of each option, and of each setting that is not as in a new room."""
    changed = [(item, options[name]) for name, item in OPTION_ITEMS.items() if name in options]
    for name, item in ROOM_ITEMS.items():
        if settings.get(name, item.values[0]) != item.values[0]:
            changed.append((item, settings[name]))
    return [(item.label(), item.show(value)) for item, value in changed]


def changes_in_room(room: RoomState) -> list[tuple[str, str]]:
    return changes_from_usual(room.options, {name: getattr(room, name) for name in ROOM_ITEMS})
