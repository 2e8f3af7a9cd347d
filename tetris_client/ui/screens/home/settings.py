"""The settings: handling beside a well to try it in, keys, look and sound."""

import math
from functools import partial
from typing import Final

from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat
from tetris_client.controls.key_names import is_gamepad
from tetris_client.controls.keymap import (
    ACTION_LABELS,
    DEFAULT_KEYMAPS,
    Keymap,
    action_of,
    actions_of,
)
from tetris_client.settings import palette
from tetris_client.settings.values import SETTINGS, Number, OneOf, Place, Profile, Value
from tetris_client.ui.app import App, Screen
from tetris_client.ui.boards.board import WellPosition, draw_well
from tetris_client.ui.boards.key_hints import key_hints
from tetris_client.ui.kit.canvas import BODY, FIGURE, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets, key_symbol
from tetris_core.engine.game import Game
from tetris_core.engine.units import COLUMNS, TICKS_PER_SECOND
from tetris_core.practice import Practice

_PAGES: Final = ("Handling", "Keys", "Look and sound")
_HANDLING: Final = {
    "das": ("DAS", "The wait before a held direction repeats", 400),
    "arr": ("ARR", "Between repeats; 0 goes straight to the wall", 100),
    "soft_drop": ("Soft drop", "Times gravity; all the way right is instant", 41),
    "das_cut": ("DAS cut", "A charged repeat waits this long after a new piece", 300),
    "drop_guard": ("Drop guard", "No hard drop just after a piece locks by itself", 300),
}
"""A label, a hint, and the top of the slider. The file allows more."""
_LOOK: Final = {
    ("look", "palette"): "Palette",
    ("look", "ghost"): "Ghost",
    ("look", "reduced_motion"): "Reduced motion",
    ("look", "full_screen"): "Full screen",
    ("display", "statistics"): "PPS, APM and other statistics",
    ("display", "frame_cap"): "Frame cap",
    ("display", "vsync"): "Vsync",
}
_FRAME_CAPS: Final = (math.inf, 30, 60, 120, 144, 165, 240, 360, 500, 1000)
_SAMPLE: Final = ["J.......OO", "JJJ..SS.OO", "ZZ..SS.TTT", "LZZIIII.TL", "XXXX.XXXXX"]
_COUNTDOWNS: Final = (0, 250, 500, 750, 1000, 1500)
_CAPTURE_SECONDS: Final = 6.0


class SettingsScreen(Screen):
    def __init__(
        self, app: App, style: str = "classic", profile: Profile | None = None, name: str = ""
    ) -> None:
        """`profile` and `name` are those of one of several players at this machine."""
        super().__init__(app)
        self._fixed_profile, self._name = profile, name
        self._page = self.menu.focus = "Keys" if profile else _PAGES[0]
        self._style = style
        self._trying = False
        self._capture: tuple[str, float] | None = None
        """The action that waits for a key, and until when."""
        self._games = 0
        self._new_well()

    @property
    def _profile(self) -> Profile:
        return self._fixed_profile or Profile.usual(self._style)

    @property
    def _keymap(self) -> Keymap:
        return self.app.settings.keymap_of(self._profile)

    def _new_well(self) -> None:
        # Each style is named after a rule set that has it.
        self._games += 1
        self._practice = Practice(Game(self._style, self._games, board=_SAMPLE), self.app.now)
        self._keys = AutoRepeat(self._practice, self.app.settings.handling_of(self._profile))

    @property
    def repeats_keys(self) -> bool:
        return not self._trying and not self._capture

    def update(self, now: float) -> None:
        self.animated = self._trying
        if self._capture and now > self._capture[1]:
            self._capture = None
        if self._trying:
            self._keys.poll(now)
            if self._practice.game.over:
                self._new_well()

    def key_down(self, key: str, now: float) -> None:
        if self._capture:
            action, self._capture = self._capture[0], None
            if key != "Esc" or action == "menu":
                keys = self._keymap[action]
                self._set((*self._profile.keys, action), tuple(dict.fromkeys((*keys, key))))
        elif self._trying:
            action_now = action_of(self._keymap, key)
            if action_now in PLAY_ACTIONS:
                self._keys.key_down(key, action_now, now)
            elif action_now == "new_game":
                self._new_well()
            elif action_now == "menu" or key in ("Esc", "Tab"):
                self._try(False)
        else:
            super().key_down(key, now)

    def key_up(self, key: str, now: float) -> None:
        self._keys.key_up(key, now)

    def release_keys(self) -> None:
        self._keys.release_all()

    def _set(self, place: Place, value: Value) -> None:
        self.app.change_settings({place: value})
        self._keys.handling = self.app.settings.handling_of(self._profile)

    def _try(self, trying: bool) -> None:
        self._trying = trying
        self._new_well()

    def _show(self, page: str) -> None:
        self._page, self._trying, self.menu.focus = page, False, page

    def _use_style(self, style: str) -> None:
        self._style = style
        self._new_well()

    def _reset(self, *section: str) -> None:
        places = [place for place in SETTINGS if place[: len(section)] == section]
        self.app.change_settings({place: SETTINGS[place].default for place in places})
        self._new_well()

    def draw(self, ui: Widgets) -> None:
        area = ui.canvas.centred(880, 70, 590)
        ui.header("Settings", self._name)
        path = str(self.app.settings_file.path)
        ui.canvas.text(path, ui.canvas.width - 32, 35, SMALL, palette.MUTED, align="right", fit=700)
        *tabs, back = area._replace(height=42).columns(len(_PAGES) + 1)
        for number, (rect, page) in enumerate(zip(tabs, _PAGES, strict=True), 1):
            ui.button(
                rect, page, partial(self._show, page), str(number), primary=page == self._page
            )
        ui.button(back, "Back", self.back, "Esc")
        body = Rect(area.x, area.y + 62, area.width, area.height - 62)
        hints = [("↑ ↓", "choose"), ("← →", "change"), ("Enter", "go")]
        if self._page == "Keys":
            self._draw_keys(ui, body)
            hints = [("Enter", "add a key"), ("Backspace", "remove the last")]
        else:
            draw = self._draw_handling if self._page == "Handling" else self._draw_look
            draw(ui, body._replace(width=body.width - 280))
            self._draw_well(ui, Rect(body.right - 230, body.y, 230, body.height))
        ui.footer(key_hints(self._keymap) if self._trying else hints)
        if self._capture:
            self._draw_capture(ui, *self._capture)

    def _draw_style(self, ui: Widgets, rect: Rect, *section: str) -> None:
        choice, reset = rect.columns(2)
        if not self._fixed_profile:
            ui.choice(choice, "Keys of", tuple(DEFAULT_KEYMAPS), self._style, self._use_style)
        ui.button(reset, "Back to the defaults", partial(self._reset, *section))

    def _draw_handling(self, ui: Widgets, area: Rect) -> None:
        rows, section = area.rows(84), self._profile.handling
        for name, (label, hint, top) in _HANDLING.items():
            self._draw_number(ui, next(rows), (*section, name), label, hint, top)
        self._draw_style(ui, area.foot(44), *section)

    def _draw_number(
        self, ui: Widgets, rect: Rect, place: Place, label: str, hint: str, top: int
    ) -> None:
        setting, value, canvas = SETTINGS[place], self.app.settings.number(*place), ui.canvas
        assert isinstance(setting, Number)

        def choose(number: int) -> None:
            self._set(place, math.inf if setting.beyond and number > setting.high else number)
            if place[0] == "sound":
                self.app.sound("turn")

        control = Control(label, rect)
        ui.frame(control)
        width = canvas.text(label, rect.x + 18, rect.y + 26, BODY, bold=True)
        shown = "Instant" if math.isinf(value) else f"{value:g} {setting.unit}"
        if setting.unit == "ms":
            shown += f"  ·  {value * TICKS_PER_SECOND / 1000:.1f} F"
        taken = canvas.text(shown, rect.right - 18, rect.y + 26, BODY, bold=True, align="right")
        fit = rect.width - width - taken - 60
        canvas.text(hint, rect.x + 30 + width, rect.y + 27, SMALL, palette.MUTED, fit=fit)
        track = Rect(rect.x + 26, rect.y + 55, rect.width - 52, 6)
        ui.slider(control, track, (setting.low, top), min(value, top), choose)

    def _draw_look(self, ui: Widgets, area: Rect) -> None:
        settings = self.app.settings
        self._draw_number(ui, area._replace(height=84), ("sound", "volume"), "Volume", "", 100)
        rows = area._replace(y=area.y + 92).rows(47, gap=8)
        for place, label in _LOOK.items():
            setting, choose = SETTINGS[place], partial(self._set, place)
            if isinstance(setting, OneOf):
                ui.choice(
                    next(rows), label, setting.choices, str(settings[place]), choose, _describe
                )
            elif isinstance(setting, Number):
                ui.choice(
                    next(rows), label, _FRAME_CAPS, settings.number(*place), choose,
                    lambda cap: "As the screen" if math.isinf(cap) else f"{cap:g} a second",
                )  # fmt: skip
            else:
                ui.switch(next(rows), label, bool(settings[place]), choose)
        ui.choice(
            next(rows), "Countdown when playing alone", _COUNTDOWNS,
            settings.number("solo", "countdown"), partial(self._set, ("solo", "countdown")),
            lambda ms: f"{ms / 1000:g} s" if ms else "None",
        )  # fmt: skip

    def _draw_well(self, ui: Widgets, area: Rect) -> None:
        cell = ui.canvas.whole_pixels(22)
        position = WellPosition(area.centre_x - cell * COLUMNS / 2, area.y + 26, cell)
        rim, ghost = palette.ACCENT if self._trying else None, self.app.settings.ghost(self._style)
        draw_well(ui.canvas, position, self._practice.view(), ghost=ghost, rim=rim)
        label, key = ("Stop", "Esc") if self._trying else ("Try it", "T")
        rect = area.foot(44)
        ui.button(rect, label, partial(self._try, not self._trying), key, id="try")

    def _draw_keys(self, ui: Widgets, area: Rect) -> None:
        self._draw_style(ui, area._replace(height=44), *self._profile.keys)
        keymap, canvas = self._keymap, ui.canvas
        rows = area._replace(y=area.y + 56).rows(35, gap=4)
        for rect, (action, keys) in zip(rows, keymap.items(), strict=False):
            place = (*self._profile.keys, action)
            control = Control(action, rect, partial(self._wait_for_key, action))
            control.erase = partial(self._set, place, keys[:-1])
            control.point = partial(self._click_key, action, caps := list[tuple[float, str]]())
            ui.frame(control)
            canvas.text(ACTION_LABELS[action], rect.x + 18, rect.centre_y, BODY, bold=True)
            x, clashes = rect.x + 150, []
            for key in keys:
                others = [ACTION_LABELS[a] for a in actions_of(keymap, key) if a != action]
                clashes += [f"{key} is also {other.lower()}" for other in others]
                colour = palette.MUTED if is_gamepad(key) else palette.TEXT
                if x < rect.right - 330:
                    caps.append((x, key))
                    label = f"{key_symbol(key)}  ×"
                    x += (
                        ui.keycap(label, x, rect.centre_y, palette.DANGER if others else colour) + 6
                    )
            caps.append((x, ""))
            warning = "; ".join(clashes) if keys else "no key"
            canvas.text(
                warning or "+ add a key", rect.right - 18, rect.centre_y, SMALL,
                palette.DANGER if warning else palette.MUTED, align="right",
                fit=rect.right - x - 24,
            )  # fmt: skip

    def _wait_for_key(self, action: str) -> None:
        self._capture = action, self.app.now + _CAPTURE_SECONDS

    def _click_key(self, action: str, caps: list[tuple[float, str]], x: float) -> None:
        """A click on a key removes it, and a click anywhere else in its row adds one."""
        if clicked := next((key for left, key in reversed(caps) if x >= left), ""):
            keys = self._keymap[action]
            self._set((*self._profile.keys, action), tuple(key for key in keys if key != clicked))
        else:
            self._wait_for_key(action)

    def _draw_capture(self, ui: Widgets, action: str, until: float) -> None:
        area = ui.dialog(480, 130)
        title = f"Press a key for {ACTION_LABELS[action].lower()}"
        ui.canvas.text(title, area.centre_x, area.y + 22, FIGURE, bold=True, align="center")
        hint = f"or a gamepad button  ·  cancels in {math.ceil(until - self.app.now)} s"
        ui.canvas.text(hint, area.centre_x, area.y + 62, BODY, palette.MUTED, align="center")


def _describe(choice: str) -> str:
    return "Modern, league" if choice == "auto" else choice.capitalize()
