"""A player's settings: what there is to set, and what each allows."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple, cast

from tetris_client.controls.auto_repeat import Handling
from tetris_client.controls.key_names import key_named
from tetris_client.controls.keymap import DEFAULT_KEYMAPS, Keymap
from tetris_client.controls.shared_keyboard import SHARED_KEYMAPS
from tetris_client.settings.palette import PALETTES, Palette, with_skin
from tetris_core.ambience.skins import SKINS, USUAL_SKIN
from tetris_core.protocol.limits import SOLO_COUNTDOWN

Value = float | bool | str | tuple[str, ...]
Place = tuple[str, ...]
"""Where a setting is in the file, such as ("handling", "das")."""


def plain_key(key: str) -> str:
    """A key of the file, whatever its case and however its words are joined."""
    return re.sub(r"[\s-]", "_", key.strip().lower())


def as_written(raw: object) -> str:
    """A value of the file, to quote in a message."""
    return str(raw).lower() if isinstance(raw, bool) else repr(raw)[:60]


@dataclass(frozen=True, slots=True)
class Number:
    default: float
    low: int
    high: int
    unit: str = ""
    comment: str = ""
    beyond: str | None = None
    """A word for infinity, where that is allowed."""

    def parse(self, raw: object) -> float | None:
        if isinstance(raw, str):
            text = raw.strip().lower()
            if text == self.beyond:
                return math.inf
            units = {"×": "[×x]"}.get(self.unit, self.unit)
            found = re.fullmatch(rf"\+?([0-9]+(?:[.,][0-9]{{1,2}})?)\s*(?:{units})?", text)
            raw = float(found[1].replace(",", ".")) if found else None
        if isinstance(raw, bool) or not isinstance(raw, int | float):
            return None
        return raw if self.low <= raw <= self.high else None


@dataclass(frozen=True, slots=True)
class OneOf:
    default: str
    choices: tuple[str, ...]
    comment: str = ""

    @property
    def quoted_choices(self) -> str:
        return ", ".join(f'"{choice}"' for choice in self.choices)

    def parse(self, raw: object) -> str | None:
        if isinstance(raw, bool):
            raw = "on" if raw else "off"
        wanted = re.sub(r"[\s_-]", "", str(raw).lower()).replace("color", "colour")
        return next((choice for choice in self.choices if choice.replace("-", "") == wanted), None)


@dataclass(frozen=True, slots=True)
class Switch:
    default: bool
    comment: str = ""

    def parse(self, raw: object) -> bool | None:
        words = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
        return words.get(str(raw).strip().lower())


@dataclass(frozen=True, slots=True)
class Keys:
    default: tuple[str, ...]
    comment = ""

    def parse(self, raw: object) -> tuple[str, ...] | None:
        listed = raw if isinstance(raw, list) else [raw]
        names = [key_named(str(item)) if isinstance(item, str | int) else None for item in listed]
        return None if None in names else tuple(dict.fromkeys(filter(None, names)))


Setting = Number | OneOf | Switch | Keys


class Profile(NamedTuple):
    """The sections that hold one player's keys and handling."""

    keys: Place
    handling: Place = ("handling",)

    @classmethod
    def usual(cls, style: str) -> "Profile":
        return cls(("keys", style))

    @classmethod
    def shared(cls, number: int) -> "Profile":
        """For one of several players at this machine. The first keeps the usual handling."""
        section = ("players", str(number))
        return cls((*section, "keys"), ("handling",) if number == 1 else (*section, "handling"))


_KEYMAPS: Final = {
    **{Profile.usual(style): keymap for style, keymap in DEFAULT_KEYMAPS.items()},
    **{Profile.shared(number): keymap for number, keymap in SHARED_KEYMAPS.items()},
}
_USUAL: Final = Handling()
# untranslated: the comments go into the file, which is in English like its keys.
_HANDLING: Final = {
    "das": Number(_USUAL.das, 0, 1000, "ms", "ms before a held direction repeats"),
    "arr": Number(_USUAL.arr, 0, 500, "ms", "ms between repeats; 0 goes to the wall"),
    "soft_drop": Number(
        _USUAL.soft_drop, 1, 40, "×", 'times gravity, or "instant"', beyond="instant"
    ),
    "das_cut": Number(
        _USUAL.das_cut, 0, 500, "ms", "ms that a charged repeat waits after a new piece"
    ),
    "drop_guard": Number(
        _USUAL.drop_guard, 0, 500, "ms", "ms without hard drop after a piece locks by itself"
    ),
}


def _settings_of(profile: Profile) -> dict[Place, Setting]:
    return {
        **{(*profile.handling, name): setting for name, setting in _HANDLING.items()},
        **{(*profile.keys, action): Keys(keys) for action, keys in _KEYMAPS[profile].items()},
    }


# untranslated: as above.
SETTINGS: Final[Mapping[Place, Setting]] = {
    **{("handling", name): setting for name, setting in _HANDLING.items()},
    ("look", "palette"): OneOf("standard", tuple(PALETTES), 'or "colour-blind", with patterns'),
    ("look", "skin"): OneOf(USUAL_SKIN, tuple(SKINS), f"one of {', '.join(SKINS)}"),
    ("look", "scenery"): Switch(True, "behind a game, changing with the level"),
    ("look", "ghost"): OneOf("auto", ("auto", "on", "off"), '"on", "off", or "auto": by the rules'),
    ("look", "reduced_motion"): Switch(False, "no flashes, flying attacks or confetti"),
    ("look", "full_screen"): Switch(False, "F11 switches too"),
    ("display", "frame_cap"): Number(
        math.inf, 30, 1000, "fps", 'frames a second, or "auto": by the screen', beyond="auto"
    ),
    ("display", "vsync"): Switch(True, "no tearing, for up to a frame more of delay"),
    ("display", "statistics"): Switch(True, "PPS, APM, KPP and finesse"),
    ("solo", "countdown"): Number(
        round(SOLO_COUNTDOWN * 1000),
        0,
        round(SOLO_COUNTDOWN * 1000),
        "ms",
        "ms before a game alone",
    ),
    ("sound", "volume"): Number(60, 0, 100, "%", "0 to 100"),
    ("sound", "music"): Number(
        math.inf, 0, 100, "%", '0 to 100, or "auto": half the volume', beyond="auto"
    ),
    ("sound", "vibration"): OneOf(
        "auto", ("auto", "on", "off"), 'of a gamepad; "auto" is off with no volume or less motion'
    ),
    **{at: each for profile in _KEYMAPS for at, each in _settings_of(profile).items()},
}


@dataclass(frozen=True, slots=True)
class Settings:
    values: Mapping[Place, Value] = field(default_factory=dict)
    """The settings that are not at their defaults."""

    def __getitem__(self, place: Place) -> Value:
        return self.values.get(place, SETTINGS[place].default)

    def changed(self, changes: Mapping[Place, Value]) -> "Settings":
        values = {**self.values, **changes}
        return Settings(
            {at: value for at, value in values.items() if value != SETTINGS[at].default}
        )

    def number(self, *place: str) -> float:
        value = self[place]
        assert isinstance(value, int | float)
        return value

    def keys(self, style: str, action: str) -> tuple[str, ...]:
        return self.keymap(style)[action]

    def keymap(self, style: str) -> Keymap:
        return self.keymap_of(Profile.usual(style))

    def keymap_of(self, profile: Profile) -> Keymap:
        keymap = {action: self[*profile.keys, action] for action in _KEYMAPS[profile]}
        return cast(Keymap, keymap)

    def handling_of(self, profile: Profile) -> Handling:
        return Handling(**{name: self.number(*profile.handling, name) for name in _HANDLING})

    def ghost(self, style: str) -> bool:
        choice = self["look", "ghost"]
        return choice == "on" or (choice == "auto" and style == "modern")

    @property
    def handling(self) -> Handling:
        return self.handling_of(Profile.shared(1))

    @property
    def palette(self) -> Palette:
        return with_skin(PALETTES[str(self["look", "palette"])], str(self["look", "skin"]))

    @property
    def scenery(self) -> bool:
        return bool(self["look", "scenery"])

    @property
    def reduced_motion(self) -> bool:
        return bool(self["look", "reduced_motion"])

    @property
    def full_screen(self) -> bool:
        return bool(self["look", "full_screen"])

    @property
    def frame_cap(self) -> int | None:
        """Frames a second. None leaves the cap to the screen's refresh rate."""
        cap = self.number("display", "frame_cap")
        return None if math.isinf(cap) else round(cap)

    @property
    def vsync(self) -> bool:
        return bool(self["display", "vsync"])

    @property
    def statistics(self) -> bool:
        """Whether to show rates and finesse."""
        return bool(self["display", "statistics"])

    @property
    def solo_countdown(self) -> float:
        """In seconds."""
        return self.number("solo", "countdown") / 1000

    @property
    def volume(self) -> float:
        """From 0 to 1."""
        return self.number("sound", "volume") / 100

    @property
    def music_volume(self) -> float:
        """From 0 to 1. Until it is set it follows the volume, so a game that was mute stays so."""
        percent = self.number("sound", "music")
        return self.volume / 2 if math.isinf(percent) else percent / 100

    @property
    def vibrates(self) -> bool:
        choice = self["sound", "vibration"]
        return choice == "on" or (choice == "auto" and self.volume > 0 and not self.reduced_motion)
