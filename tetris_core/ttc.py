"""Handling and keys from the settings file that TETR.IO exports, which ends in `.ttc`.

The file is JSON. `handling` has times in frames of a sixtieth of a second. `controls.style` names
a preset, or is "custom", and then `controls.custom` lists each action's keys. A key is the `code`
that a browser gives it, in capitals, and an empty slot is "". A gamepad's inputs are numbered as in
a browser's standard mapping.
"""

import json
import math
import string
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Final

import msgspec
from msgspec import Struct

from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.names import printable
from tetris_core.translation import Phrase, PhraseError, phrase

MAX_TTC_BYTES: Final = 64 * 1024
"""A real one has about 2 KB."""
TOO_LARGE: Final = phrase(
    "ttc_too_large",
    "That file is too large to be TETR.IO's settings: the most is {size} KB.",
    size=MAX_TTC_BYTES // 1024,
)
INSTANT: Final = 41
"""The soft drop factor that stands for infinity, there and in a page."""

_TIMES: Final = {"das": ("das", 60), "arr": ("arr", 30), "dcd": ("das_cut", 30)}
"""Our name for each, and the most frames that our setting can hold."""
_SAFE_LOCK_MS: Final = 117
"""The file says only on or off, so on is our usual drop guard."""
_MOST_KEYS: Final = 8
_ACTIONS: Final = {
    "moveLeft": "left", "moveRight": "right", "softDrop": "soft_drop", "hardDrop": "hard_drop",
    "rotateCCW": "turn_left", "rotateCW": "turn_right", "rotate180": "half_turn", "hold": "hold",
    "retry": "new_game", "exit": "menu",
}  # fmt: skip
# untranslated: the names of keys, in the order of `_ACTIONS`
_PRESETS: Final = {
    "guideline": (
        "Left,Num 4", "Right,Num 6", "Down,Num 2", "Space,Num 8", "Z,Ctrl,Num 3,Num 7",
        "Up,X,Num 1,Num 5,Num 9", "A", "C,Shift,Num 0", "R", "Esc",
    ),
    "wasd": (
        "A,Num 4", "D,Num 6", "W,Num 8", "S,Num 5", "Left,Num 7", "Right,Num 9", "Up,Num 2",
        "Shift,Num Enter", "R", "Esc",
    ),
}  # fmt: skip
_PAD_BUTTONS: Final = "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right"
_SAME_NAMES: Final = (
    "Space,Enter,Tab,Backspace,Delete,Insert,Home,End,Page Up,Page Down,Caps Lock,Pause,"
    "Left,Right,Up,Down,Shift,Alt,Meta"
)
# untranslated: as above
KEY_NAMES: Final = {
    **{name.upper().replace(" ", ""): name for name in _SAME_NAMES.split(",")},
    **{f"{prefix}{it}": it for it in string.ascii_uppercase for prefix in ("KEY", "")},
    **{f"DIGIT{it}": it for it in string.digits},
    **{f"NUMPAD{it}": f"Num {it}" for it in string.digits},
    **{f"F{number}": f"F{number}" for number in range(1, 25)},
    **{f"ARROW{way.upper()}": way for way in ("Left", "Right", "Up", "Down")},
    **{
        f"{name}{side}".upper(): f"{side} {name}".replace("Control", "Ctrl")
        for name in ("Shift", "Control", "Alt", "Meta")
        for side in ("Left", "Right")
    },
    **{f"BUTTON_{number}": f"Pad {it}" for number, it in enumerate(_PAD_BUTTONS.split())},
    # Here the left stick is the same as the D-pad.
    "AXIS_0_NEG": "Pad Left", "AXIS_0_POS": "Pad Right",
    "AXIS_1_NEG": "Pad Up", "AXIS_1_POS": "Pad Down",
    "ESCAPE": "Esc", "CONTROL": "Ctrl", "COMMA": ",", "PERIOD": ".", "SLASH": "/",
    "BACKSLASH": "\\", "SEMICOLON": ";", "QUOTE": "'", "MINUS": "-", "EQUAL": "=",
    "BRACKETLEFT": "[", "BRACKETRIGHT": "]", "BACKQUOTE": "`", "NUMPADENTER": "Num Enter",
    "NUMPADADD": "Num +", "NUMPADSUBTRACT": "Num -", "NUMPADMULTIPLY": "Num *",
    "NUMPADDIVIDE": "Num /", "NUMPADDECIMAL": "Num .",
}  # fmt: skip

_NOT_SETTINGS: Final = phrase(
    "ttc_not_settings",
    "That is not a TETR.IO settings file, or it is damaged. Export it again from TETR.IO's Config.",
)
_NOTHING_IN_IT: Final = phrase("ttc_empty", "That file has no handling or keys that can be used.")

Keymap = Mapping[str, Sequence[str]]


class Imported(Struct, frozen=True):
    handling: dict[str, int]
    """By the names of our settings."""
    keys: dict[str, tuple[str, ...]]
    """All the keys of each action that the file sets, or takes a key from."""
    left_out: tuple[Phrase, ...]


class _Controls(Struct, frozen=True):
    style: str = "custom"
    custom: dict[str, list[str | None] | str | None] = {}


class _File(Struct, frozen=True):
    handling: dict[str, Any] | None = None
    controls: _Controls | None = None


def read_ttc(data: bytes, keymap: Keymap) -> Imported:
    """`keymap` is the one that the file's keys are to go into. Raises PhraseError.

    >>> read_ttc(b'{"handling": {"das": 6, "arr": 0.5}}', {}).handling
    {'das': 100, 'arr': 8}
    """
    if len(data) > MAX_TTC_BYTES:
        raise PhraseError(TOO_LARGE)
    try:
        file = msgspec.convert(json.loads(data), _File)
    except json.JSONDecodeError as error:
        why = phrase(
            "ttc_not_json",
            "That is not a TETR.IO settings file, or it is damaged: it cannot be read from line "
            "{line}, character {column}. Export it again from TETR.IO's Config.",
            line=error.lineno,
            column=error.colno,
        )
        raise PhraseError(why if data else _NOTHING_IN_IT) from None
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise PhraseError(_NOT_SETTINGS) from None
    left_out: list[Phrase] = []
    handling = dict(_handling(file.handling or {}, left_out))
    keys = _fitted(_keys(file.controls or _Controls(), left_out), keymap, left_out)
    if not (handling or keys):
        raise PhraseError(_NOTHING_IN_IT if file.handling or file.controls else _NOT_SETTINGS)
    others = phrase(
        "ttc_the_rest", "Sound, graphics, and the keys for chat, menus and targets are never taken."
    )
    return Imported(handling, keys, (*left_out, others))


def _handling(given: Mapping[str, Any], left_out: list[Phrase]) -> Iterator[tuple[str, int]]:
    def number(name: str, low: float, high: float) -> float | None:
        if name not in given:
            return None
        # TETR.IO stores some of its numbers as text.
        with suppress(msgspec.ValidationError):
            if low <= (value := msgspec.convert(given[name], float, strict=False)) <= high:
                return value
        left_out.append(
            phrase(
                "ttc_bad_number",
                "{name} is {value}, which is not a number that works here.",
                name=name.upper(),
                value=_shown(given[name]),
            )
        )
        return None

    for name, (ours, most) in _TIMES.items():
        if (frames := number(name, 0, most)) is not None:
            yield ours, round(frames * 1000 / TICKS_PER_SECOND)
    if (factor := number("sdf", 1, math.inf)) is not None:
        yield "soft_drop", round(min(factor, INSTANT))
    if (safe := _switch(given, "safelock")) is not None:
        yield "drop_guard", _SAFE_LOCK_MS * safe
    if _switch(given, "cancel"):
        left_out.append(
            phrase("ttc_cancel", "Cancelling DAS on a change of direction is no setting here.")
        )
    if _switch(given, "may20g"):
        left_out.append(
            phrase("ttc_may20g", "Preferring soft drop over movement is no setting here.")
        )
    if "irs" in given or "ihs" in given:
        left_out.append(
            phrase("ttc_buffering", "Buffering a turn or a hold (IRS, IHS) is no setting here.")
        )


def _switch(given: Mapping[str, Any], name: str) -> bool | None:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(given.get(name), bool, strict=False)
    return None


def _keys(controls: _Controls, left_out: list[Phrase]) -> dict[str, list[str]]:
    style = controls.style.strip().lower()
    if preset := _PRESETS.get(style):
        return {it: keys.split(",") for it, keys in zip(_ACTIONS.values(), preset, strict=True)}
    if style != "custom":
        why = phrase("ttc_style", "The keys are in an unknown style, {style}.", style=_shown(style))
        left_out.append(why)
        return {}
    keys: dict[str, list[str]] = {}
    for theirs, action in _ACTIONS.items():
        listed = controls.custom.get(theirs) or []
        codes = [listed] if isinstance(listed, str) else listed[:_MOST_KEYS]
        for code in filter(None, ((it or "").strip() for it in codes)):
            if name := KEY_NAMES.get(code.upper()):
                keys.setdefault(action, []).append(name)
            else:
                left_out.append(phrase("ttc_key", "The key {key} is unknown.", key=_shown(code)))
    return keys


def _fitted(given: Keymap, keymap: Keymap, left_out: list[Phrase]) -> dict[str, tuple[str, ...]]:
    """A key does one thing. An action keeps its keys, or its buttons, if the file gives it none."""
    owners: dict[str, str] = {}
    for action, keys in given.items():
        for key in keys:
            if owners.setdefault(key, action) != action:
                why = phrase("ttc_twice", "{key} has two jobs, and keeps the first.", key=key)
                left_out.append(why)
    fitted = {}
    for action, old in keymap.items():
        new = [key for key, owner in owners.items() if owner == action]
        replaced = {_is_button(key) for key in new}
        kept = [key for key in old if _is_button(key) not in replaced and key not in owners]
        if new or len(kept) < len(old):
            fitted[action] = tuple(sorted([*new, *kept], key=_is_button))
    return fitted


def _is_button(key: str) -> bool:
    return key.startswith("Pad ")


def _shown(value: object) -> str:
    return printable((value if isinstance(value, str) else json.dumps(value))[:24])
