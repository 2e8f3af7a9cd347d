"""A room's rules, options and settings, which a host keeps under a name in the settings file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final

from tetris_client.settings.values import Number, OneOf, Switch, as_written, plain_key
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.modes import ROOM_MODES
from tetris_core.engine.options import OPTIONS, Option, Options, check_options
from tetris_core.engine.rules import RULE_SETS, rule_set
from tetris_core.engine.setup import MAX_SEATS, MAX_TEAMS
from tetris_core.protocol.events import RoomState
from tetris_core.protocol.limits import MAX_FIRST_TO
from tetris_core.protocol.names import printable, tidy_name
from tetris_core.translation import LazyText, tr

MAX_PRESETS: Final = 100

_RULES: Final = OneOf("classic", tuple(RULE_SETS))
_ROOM_SETTINGS: Final[Mapping[str, OneOf | Number | Switch]] = {
    "rules": _RULES,
    "mode": OneOf("endless", tuple(ROOM_MODES)),
    "teams": Number(0, 0, MAX_TEAMS),
    "first_to": Number(1, 1, MAX_FIRST_TO),
    "speed": Number(MIN_SPEED, MIN_SPEED, MAX_SPEED),
    "win_by_two": Switch(False),
    "ranked": Switch(True),
    "pauses": Switch(True),
    "auto_start": Number(0, 0, MAX_SEATS),
    "guest_bots": Switch(True),
}
"""Seats, the password and a held start belong to one evening, so a preset leaves them alone."""


@dataclass(frozen=True, slots=True)
class Preset:
    settings: Mapping[str, Any]
    """A value for every one of `_ROOM_SETTINGS`, by its name in `Configure`."""
    options: Options

    @classmethod
    def of(cls, room: RoomState) -> "Preset":
        return cls({name: getattr(room, name) for name in _ROOM_SETTINGS}, dict(room.options))

    @classmethod
    def parse(cls, table: Mapping[str, object]) -> "Preset":
        """Raises ValueError, which names the key and says what it allows."""
        settings: dict[str, Any] = {}
        options: dict[str, object] = {}
        for key, raw in table.items():
            name = plain_key(key)
            if name in settings or name in options:
                raise ValueError(tr("{key} is set twice", key=name))
            if name in _ROOM_SETTINGS:
                settings[name] = _parse_setting(name, raw)
            elif name in OPTIONS:
                options[name] = _parse_option(OPTIONS[name], raw)
            else:
                allowed = ", ".join([*_ROOM_SETTINGS, *OPTIONS])
                shown = printable(key[:40])
                raise ValueError(
                    tr("{key} is unknown: allowed there are {allowed}", key=shown, allowed=allowed)
                )
        # A preset written by hand must say which rules its options are on top of.
        if "rules" not in settings:
            choices = _RULES.quoted_choices
            raise ValueError(
                tr("{key} is missing: it must be one of {choices}", key="rules", choices=choices)
            )
        defaults = {name: setting.default for name, setting in _ROOM_SETTINGS.items()}
        return cls(defaults | settings, check_options(rule_set(settings["rules"]), options))

    def as_table(self) -> dict[str, Any]:
        """For the file, which leaves out whatever is as in a new room."""
        changed = {
            name: value
            for name, value in self.settings.items()
            if name == "rules" or value != _ROOM_SETTINGS[name].default
        }
        return changed | self.options


def add_preset(presets: dict[str, Preset], written_name: str, table: object) -> None:
    """Read one entry of the file's `presets` section. Raises ValueError, with the reason."""
    name = tidy_name(written_name)
    if not isinstance(table, dict):
        section = f'presets."{name}"'
        raise ValueError(tr("it must be a [{section}] section", section=section))
    if same_name(name, presets):
        raise ValueError(tr("another preset has the same name"))
    presets[name] = Preset.parse(table)


def same_name(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that differs from this only in case or spacing, if there is one."""
    return next((it for it in names if tidy_name(it).casefold() == name.casefold()), None)


def _parse_setting(name: str, raw: object) -> object:
    setting = _ROOM_SETTINGS[name]
    value = setting.parse(raw)
    if isinstance(setting, Number):
        off = name in ("teams", "auto_start")  # One team, or one who is ready, makes no match.
        low = 2 if off else setting.low
        if isinstance(value, int | float) and value in (*range(low, setting.high + 1), *[0] * off):
            return int(value)
        message = (
            LazyText("{key} is 0 for none, or a whole number from {low} to {high}, not {value}")
            if off
            else LazyText("{key} is a whole number from {low} to {high}, not {value}")
        )
        allowed = {"low": str(low), "high": str(setting.high)}
    elif value is not None:
        return value
    elif isinstance(setting, OneOf):
        message = LazyText("{key} is one of {choices}, not {value}")
        allowed = {"choices": setting.quoted_choices}
    else:
        # Translators: "true" and "false" are typed in the file, so they stay in English.
        message, allowed = LazyText("{key} is true or false, not {value}"), {}
    raise ValueError(message(key=name, value=as_written(raw), **allowed))


def _parse_option(option: Option, raw: object) -> object:
    """As leniently as the rest of the file. The engine refuses what still makes no sense."""
    value: object
    if isinstance(option.values, range):
        unit = {"percent": "%"}.get(option.unit, option.unit)
        number = Number(0, 0, option.values[-1], unit).parse(raw)
        value = int(number) if number is not None and number == int(number) else None
    elif isinstance(option.values[0], bool):
        value = Switch(False).parse(raw)
    else:
        value = OneOf("", tuple(map(str, option.values))).parse(raw)
    return raw if value is None else value
