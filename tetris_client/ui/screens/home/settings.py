"""The settings: handling beside a well to try it in, keys, look and sound."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Final

from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat
from tetris_client.controls.keymap import DEFAULT_KEYMAPS, action_of
from tetris_client.settings import palette
from tetris_client.settings.values import SETTINGS, Number, OneOf, Place, Profile, Value
from tetris_client.ui.app import App, Screen
from tetris_client.ui.boards.board import WellPosition, draw_well
from tetris_client.ui.boards.key_hints import key_hints
from tetris_client.ui.kit.canvas import BODY, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.home.key_bindings import KeyBindings
from tetris_client.ui.screens.home.number_text import describe_number
from tetris_client.ui.screens.home.ttc_import import ask_for_file
from tetris_core.engine.game import Game
from tetris_core.engine.units import COLUMNS
from tetris_core.practice import Practice
from tetris_core.translation import LazyText, tr
from tetris_core.words.ambience import SKIN_NAMES
from tetris_core.words.games import rules_title
from tetris_core.words.home import LOOK_AND_SOUND, PALETTE_NAMES
from tetris_core.words.importing import HANDLING_LABELS, IMPORT_TTC

_PAGES: Final = {
    "handling": LazyText("Handling"),
    "keys": LazyText("Keys"),
    "look": LOOK_AND_SOUND,
    "display": LazyText("Screen"),
}
_HANDLING: Final = {
    "das": (LazyText("The wait before a held direction repeats"), 400),
    "arr": (LazyText("Between repeats; 0 goes straight to the wall"), 100),
    "soft_drop": (
        LazyText("Times gravity; all the way right is instant"),
        41,
    ),
    "das_cut": (
        LazyText("A charged repeat waits this long after a new piece"),
        300,
    ),
    "drop_guard": (
        LazyText("No hard drop just after a piece locks by itself"),
        300,
    ),
}
"""A hint, and the top of the slider. The file allows more."""
_LOOK: Final = {
    ("look", "palette"): LazyText("Palette"),
    ("look", "skin"): LazyText("Blocks"),
    ("look", "scenery"): LazyText("Scenery"),
    ("look", "ghost"): LazyText("Ghost"),
    ("look", "reduced_motion"): LazyText("Reduced motion"),
}
_DISPLAY: Final = {
    ("look", "full_screen"): LazyText("Full screen"),
    ("display", "statistics"): LazyText("PPS, APM and other statistics"),
    ("display", "frame_cap"): LazyText("Frame cap"),
    ("display", "vsync"): LazyText("Vsync"),
}
_CHOICES: Final = {
    **PALETTE_NAMES,
    **SKIN_NAMES,
    # Translators: The rule sets under which the ghost is shown.
    "auto": LazyText("Modern, league"),
    "on": LazyText("On"),
    "off": LazyText("Off"),
}
_FRAME_CAPS: Final = (math.inf, 30, 60, 120, 144, 165, 240, 360, 500, 1000)
_SAMPLE: Final = ["J.......OO", "JJJ..SS.OO", "ZZ..SS.TTT", "LZZIIII.TL", "XXXX.XXXXX"]
_MUSIC_SAMPLE_SECONDS: Final = 2.5
_COUNTDOWNS: Final = (0, 250, 500, 750, 1000, 1500)


class SettingsScreen(Screen):
    def __init__(
        self, app: App, style: str = "classic", profile: Profile | None = None, name: str = ""
    ) -> None:
        """`profile` and `name` are those of one of several players at this machine."""
        super().__init__(app)
        self._fixed_profile, self._name = profile, name
        self._page = self.menu.focus = "keys" if profile else "handling"
        self._style = style
        self._trying = False
        self._bindings = KeyBindings(app, lambda: self._profile)
        self._games = 0
        self._music_until = -math.inf
        self._new_well()

    @property
    def _profile(self) -> Profile:
        return self._fixed_profile or Profile.usual(self._style)

    def _new_well(self) -> None:
        # Each style is named after a rule set that has it.
        self._games += 1
        self._practice = Practice(Game(self._style, self._games, board=_SAMPLE), self.app.now)
        self._keys = AutoRepeat(self._practice, self.app.settings.handling_of(self._profile))

    @property
    def repeats_keys(self) -> bool:
        return not self._trying and not self._bindings.capturing

    def update(self, now: float) -> None:
        self.animated = self._trying
        self._bindings.update(now)
        self.app.music_rows = 0 if now < self._music_until else None
        if self._trying:
            self._keys.poll(now)
            if self._practice.game.over:
                self._new_well()

    def key_down(self, key: str, now: float) -> None:
        if self._bindings.capturing:
            self._bindings.capture(key)
        elif self._trying:
            action_now = action_of(self._bindings.keymap, key)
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
        ui.header(tr("Settings"), self._name)
        path = str(self.app.settings_file.path)
        ui.canvas.text(path, ui.canvas.width - 32, 35, SMALL, palette.MUTED, align="right", fit=700)
        ui.tabs(area._replace(height=42), _PAGES, self._page, self._show, self.back)
        body = Rect(area.x, area.y + 62, area.width, area.height - 62)
        hints = [("↑ ↓", tr("choose")), ("← →", tr("change")), ("Enter", tr("go"))]
        if self._page == "keys":
            self._draw_style(ui, body._replace(height=44), *self._profile.keys)
            self._bindings.draw(ui, body._replace(y=body.y + 56))
            hints = [("Enter", tr("add a key")), ("Backspace", tr("remove the last"))]
        else:
            pages = {"handling": self._draw_handling, "look": self._draw_look}
            draw = pages.get(self._page, self._draw_display)
            draw(ui, body._replace(width=body.width - 280))
            self._draw_well(ui, Rect(body.right - 230, body.y, 230, body.height))
        ui.footer(key_hints(self._bindings.keymap) if self._trying else hints)
        self._bindings.draw_capture(ui)

    def _draw_style(self, ui: Widgets, rect: Rect, *section: str) -> None:
        choice, reset = rect.columns(2)
        if not self._fixed_profile:
            ui.choice(
                choice,
                tr("Keys of"),
                tuple(DEFAULT_KEYMAPS),
                self._style,
                self._use_style,
                rules_title,
                id="style",
            )
        ui.button(reset, tr("Back to the defaults"), partial(self._reset, *section), id="reset")

    def _draw_handling(self, ui: Widgets, area: Rect) -> None:
        rows, section = area.rows(78, gap=8), self._profile.handling
        for name, (hint, top) in _HANDLING.items():
            label = HANDLING_LABELS[name]
            self._draw_number(ui, next(rows), (*section, name), label(), hint(), top)
        self._draw_style(ui, area.foot(44)._replace(y=area.bottom - 98), *section)
        ui.button(area.foot(44), IMPORT_TTC(), self._import, id="import")

    def _import(self) -> None:
        ask_for_file(self.app, self._fixed_profile, partial(self._use_style, "modern"))

    def _draw_number(
        self, ui: Widgets, rect: Rect, place: Place, label: str, hint: str, top: int
    ) -> None:
        setting, value, canvas = SETTINGS[place], self.app.settings.number(*place), ui.canvas
        assert isinstance(setting, Number)
        if place == ("sound", "music"):
            value = round(100 * self.app.settings.music_volume)

        def choose(number: int) -> None:
            self._set(place, math.inf if setting.beyond and number > setting.high else number)
            if place == ("sound", "music"):
                self._music_until = self.app.now + _MUSIC_SAMPLE_SECONDS
            elif place[0] == "sound":
                self.app.sound("turn")

        control = Control(place[-1], rect)
        ui.frame(control)
        width = canvas.text(label, rect.x + 18, rect.y + 26, BODY, bold=True)
        shown = describe_number(self.app.settings, place)
        taken = canvas.text(shown, rect.right - 18, rect.y + 26, BODY, bold=True, align="right")
        fit = rect.width - width - taken - 60
        canvas.text(hint, rect.x + 30 + width, rect.y + 27, SMALL, palette.MUTED, fit=fit)
        track = Rect(rect.x + 26, rect.y + 55, rect.width - 52, 6)
        ui.slider(control, track, (setting.low, top), min(value, top), choose)

    def _draw_look(self, ui: Widgets, area: Rect) -> None:
        volumes = area.rows(84, gap=8)
        self._draw_number(ui, next(volumes), ("sound", "volume"), tr("Volume"), "", 100)
        self._draw_number(ui, next(volumes), ("sound", "music"), tr("Music"), "", 100)
        rows = next(volumes).rows(47, gap=8)
        self._draw_rows(ui, rows, _LOOK)
        if self.app.motors:
            vibrates = self.app.settings.vibrates
            ui.switch(next(rows), tr("Vibration"), vibrates, self._set_vibration, id="vibration")

    def _set_vibration(self, on: bool) -> None:
        self._set(("sound", "vibration"), "on" if on else "off")
        self.app.vibrate(["danger"])

    def _draw_rows(
        self, ui: Widgets, rows: Iterator[Rect], labels: Mapping[tuple[str, str], LazyText]
    ) -> None:
        settings = self.app.settings
        for place, label in labels.items():
            setting, choose, id = SETTINGS[place], partial(self._set, place), place[-1]
            rect, value = next(rows), settings[place]
            if isinstance(setting, OneOf):
                ui.choice(
                    rect, label(), setting.choices, str(value), choose, _describe_choice, id=id
                )
            elif isinstance(setting, Number):
                cap = settings.number(*place)
                ui.choice(rect, label(), _FRAME_CAPS, cap, choose, _describe_frame_cap, id=id)
            else:
                ui.switch(rect, label(), bool(value), choose, id=id)

    def _draw_display(self, ui: Widgets, area: Rect) -> None:
        settings, rows = self.app.settings, area.rows(47, gap=8)
        self._draw_rows(ui, rows, _DISPLAY)
        ui.choice(
            next(rows), tr("Countdown when playing alone"), _COUNTDOWNS,
            settings.number("solo", "countdown"), partial(self._set, ("solo", "countdown")),
            _describe_countdown, id="countdown",
        )  # fmt: skip

    def _draw_well(self, ui: Widgets, area: Rect) -> None:
        cell = ui.canvas.whole_pixels(22)
        position = WellPosition(area.centre_x - cell * COLUMNS / 2, area.y + 26, cell)
        rim, ghost = palette.ACCENT if self._trying else None, self.app.settings.ghost(self._style)
        draw_well(ui.canvas, position, self._practice.view(), ghost=ghost, rim=rim)
        label, key = (tr("Stop"), "Esc") if self._trying else (tr("Try it"), "T")
        rect = area.foot(44)
        ui.button(rect, label, partial(self._try, not self._trying), key, id="try")


def _describe_choice(choice: str) -> str:
    return _CHOICES[choice]()


def _describe_frame_cap(cap: float) -> str:
    number = f"{cap:g}"
    return tr("As the screen") if math.isinf(cap) else tr("{frames} a second", frames=number)


def _describe_countdown(ms: float) -> str:
    seconds = f"{ms / 1000:g}"
    return tr("{seconds} s", seconds=seconds) if ms else tr("None")
