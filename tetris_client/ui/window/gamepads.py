"""Gamepads as more keys, plugged in at any time."""

import contextlib
import itertools
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Final

import pyglet

from tetris_client.controls.dpad import DPad, KeyEvent
from tetris_client.net.connection import now
from tetris_client.ui.app import App
from tetris_core.ambience.vibrations import Vibration
from tetris_core.translation import tr

_BUTTONS: Final = {
    **{button.lower(): f"Pad {button}" for button in ("A", "B", "X", "Y", "Start", "Back")},
    "leftshoulder": "Pad LB",
    "rightshoulder": "Pad RB",
    "lefttrigger": "Pad LT",
    "righttrigger": "Pad RT",
    "leftstick": "Pad LS",
    "rightstick": "Pad RS",
}


class _Pad:
    """The `on_` methods are pyglet's controller events."""

    def __init__(
        self, number: int, on_key: Callable[[str, bool], None], is_guarded: Callable[[str], bool]
    ) -> None:
        self.number = number
        self._on_key = on_key
        self._dpad, self._stick = DPad(is_guarded), DPad(is_guarded)
        self._down: set[str] = set()

    def on_button_press(self, _: object, button: str) -> None:
        self._set(button, True)

    def on_button_release(self, _: object, button: str) -> None:
        self._set(button, False)

    def on_trigger_motion(self, _: object, trigger: str, value: float) -> None:
        self._set(trigger, value > (0.3 if trigger in self._down else 0.5))

    def on_dpad_motion(self, _: object, vector: Any) -> None:
        self._emit(self._dpad.move(vector.x, vector.y, now()))

    def on_stick_motion(self, _: object, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._emit(self._stick.move(vector.x, vector.y, now()))

    def poll(self, time: float) -> None:
        self._emit(self._dpad.poll(time) + self._stick.poll(time))

    def release(self) -> None:
        self._emit(self._dpad.unplug() + self._stick.unplug())
        for button in list(self._down):
            self._set(button, False)

    def _set(self, button: str, down: bool) -> None:
        if button in _BUTTONS and down != (button in self._down):
            self._down ^= {button}
            self._on_key(_BUTTONS[button], down)

    def _emit(self, events: Iterable[KeyEvent]) -> None:
        for event in events:
            self._on_key(*event)


class Gamepads:
    """Each has the lowest number that was free, so one that is plugged in again gets its own."""

    def __init__(
        self, app: App, on_key: Callable[[int, str, bool], None], is_guarded: Callable[[str], bool]
    ) -> None:
        self._app, self._on_key, self._is_guarded = app, on_key, is_guarded
        self._pads: dict[object, _Pad] = {}
        self._manager: Any = None

    def watch(self, manager: Any = None) -> None:
        """Open the gamepads that are there, and any that come later."""
        try:
            self._manager = manager or pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self._open, on_disconnect=self._close)
            for controller in self._manager.get_controllers():
                self._open(controller)
        except OSError:
            pass  # A machine may have no input device folder at all.
        except Exception as error:  # Each system's driver has errors of its own.
            self._app.toast(
                tr("Gamepads cannot be used ({reason}). The keyboard works.", reason=_reason(error))
            )

    def poll(self, time: float) -> None:
        for pad in self._pads.values():
            pad.poll(time)

    def _open(self, controller: Any) -> None:
        if controller in self._pads:
            return
        try:
            controller.open()
        except (OSError, pyglet.input.DeviceException):
            self._app.toast(
                tr("A gamepad cannot be opened: check that you may read input devices.")
            )
            return
        except Exception as error:
            self._app.toast(tr("A gamepad cannot be opened ({reason}).", reason=_reason(error)))
            return
        number = next(n for n in itertools.count(1) if n not in self._app.pads)
        self._pads[controller] = _Pad(number, partial(self._on_key, number), self._is_guarded)
        controller.push_handlers(self._pads[controller])
        # pyglet's own method does nothing, and a gamepad that can rumble has another.
        if type(controller).rumble_play_strong is not pyglet.input.Controller.rumble_play_strong:
            self._app.motors[number] = partial(_rumble, controller)
        self._app.plug_in(number)

    def _close(self, controller: Any) -> None:
        if pad := self._pads.pop(controller, None):
            controller.remove_handlers(pad)
            pad.release()
            self._app.motors.pop(pad.number, None)
            self._app.unplug(pad.number, now())


def _rumble(controller: Any, vibration: Vibration) -> None:
    with contextlib.suppress(OSError):  # The gamepad may have been pulled out on this very frame.
        controller.rumble_play_strong(vibration.strength, vibration.milliseconds / 1000)


def _reason(error: Exception) -> str:
    return str(error) or type(error).__name__
