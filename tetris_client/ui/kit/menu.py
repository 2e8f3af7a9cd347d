"""The controls on a screen: which has the focus, and what the keys and the mouse do to it.

A screen lists its controls afresh each time it draws, and events go to the latest list.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from tetris_client.ui.kit.canvas import Rect
from tetris_client.ui.kit.line_editor import LineEditor

_WAYS: Final = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_SAME_AS: Final = {
    **{f"Pad {way}": way for way in _WAYS},
    **dict.fromkeys(("Pad A", "Pad Start", "Num Enter", "Space"), "Enter"),
    "Pad B": "Esc",
    "Pad X": "Backspace",
    "Delete": "Backspace",
}


def menu_key(key: str) -> str:
    """The keyboard's name for a key that menus treat as another."""
    return _SAME_AS.get(key, key)


MouseButton = Literal["left", "right"]


class Pointer(NamedTuple):
    """Where the mouse is, with a button down. A drag may have left the control."""

    x: float
    y: float
    button: MouseButton
    dragged: bool
    """False for the press, and True for each move after it."""
    shift: bool = False
    double: bool = False
    """Whether this is the second press of a double click."""


@dataclass(slots=True)
class Control:
    id: str
    rect: Rect
    activate: Callable[[], None] | None = None
    adjust: Callable[[int], None] | None = None
    """Left and Right, as -1 and 1."""
    step: Callable[[int], bool] | None = None
    """Up and Down, as -1 and 1. Returns whether the key was dealt with."""
    point: Callable[[float], None] | None = None
    """The mouse went down at this x."""
    drags: bool = False
    mouse: Callable[[Pointer], None] | None = None
    """Either button went down on the control, or the mouse has moved since."""
    erase: Callable[[], None] | None = None
    editor: LineEditor | None = None
    """A text field's editor, which is offered each key before the screen is."""
    shortcut: str = ""


class Menu:
    def __init__(self, focus: str | None = None) -> None:
        self.focus = focus
        self.controls: list[Control] = []
        self.always_focused = True
        """Whether something always has the focus. If not, only the mouse gives it."""
        self.editors: defaultdict[str, LineEditor] = defaultdict(LineEditor)
        """By the field's id. Unlike the controls, they last from frame to frame."""
        self._dragged: str | None = None
        self._button: MouseButton = "left"

    def clear(self) -> None:
        """Start a new list. A dialog calls this to shut off what is under it."""
        self.controls = []

    def add(self, control: Control) -> bool:
        """Returns whether the control has the focus."""
        self.controls.append(control)
        return control.id == self.focus

    def restore_focus(self) -> None:
        """After drawing: if the focus was on something that has gone, move it."""
        if self.always_focused and self.controls and not self.focused:
            self.focus = self.controls[0].id

    @property
    def focused(self) -> Control | None:
        return self._find(self.focus)

    @property
    def editor(self) -> LineEditor | None:
        """The editor of the text field that has the focus."""
        return control.editor if (control := self.focused) else None

    @property
    def dragging(self) -> bool:
        return self._dragged is not None

    def key(self, name: str) -> bool:
        """Returns whether the key did anything."""
        control, key = self.focused, menu_key(name)
        if control and control.editor:
            if name in ("Left", "Right"):
                return (
                    True  # If they left the field, the Enter that ends a line would press a button.
                )
            if key == "Enter":
                control.editor.unfinished = False
        if control and key == "Enter" and control.activate:
            control.activate()
        elif control and key in ("Left", "Right", "Enter") and control.adjust:
            control.adjust(-1 if key == "Left" else 1)
        elif control and key == "Backspace" and control.erase:
            control.erase()
        elif control and key in _WAYS:
            across, down = _WAYS[key]
            if not (down and control.step and control.step(down)):
                self._move(control, across, down)
        elif control and key == "Tab":
            self.focus = self.controls[(self.controls.index(control) + 1) % len(self.controls)].id
        elif chosen := next((c for c in self.controls if c.shortcut == key), None):
            if chosen.activate and not chosen.editor:
                chosen.activate()
            elif chosen.adjust:
                chosen.adjust(1)
            else:
                self.focus = chosen.id
        else:
            return False
        return True

    def text(self, text: str) -> None:
        if editor := self.editor:
            editor.insert(text)

    def hover(self, x: float, y: float) -> None:
        if (control := self._at(x, y)) and not self.editor:
            self.focus = control.id
        elif not self.always_focused:
            self.focus = None

    def press(
        self,
        x: float,
        y: float,
        button: MouseButton = "left",
        shift: bool = False,
        double: bool = False,
    ) -> None:
        if (control := self._at(x, y)) and (control.mouse or button == "left"):
            self.focus, self._button = control.id, button
            if control.mouse:
                self._dragged = control.id
                control.mouse(Pointer(x, y, button, False, shift, double))
            elif control.point:
                self._dragged = control.id if control.drags else None
                control.point(x)
            elif control.activate:
                control.activate()

    def drag(self, x: float, y: float = 0) -> None:
        control = self._find(self._dragged)
        if control and control.mouse:
            control.mouse(Pointer(x, y, self._button, dragged=True))
        elif control and control.point:
            control.point(x)

    def release(self) -> None:
        self._dragged = None

    def _find(self, id: str | None) -> Control | None:
        return next((control for control in self.controls if control.id == id), None)

    def _at(self, x: float, y: float) -> Control | None:
        return next((c for c in reversed(self.controls) if c.rect.contains(x, y)), None)

    def _move(self, start: Control, across: int, down: int) -> None:
        """To the nearest control that way, with those in line with this one first."""
        here, distances = start.rect, {}
        for control in self.controls:
            there = control.rect
            gap_x = max(there.x - here.right, here.x - there.right)
            gap_y = max(there.y - here.bottom, here.y - there.bottom)
            ahead = (there.centre_x - here.centre_x) * across + (there.y - here.y) * down
            along, aside = (gap_x, gap_y) if across else (gap_y, gap_x)
            if ahead > 0 and along > -1:
                distances[control.id] = (aside > 0, round(along + 3 * max(0, aside)))
        if distances:
            self.focus = min(distances, key=lambda id: distances[id])
