"""The dialog in which a room's setup is saved under a name, loaded again, or deleted."""

from collections.abc import Callable
from functools import partial

from tetris_client.settings import palette
from tetris_client.settings.file import SettingsError
from tetris_client.settings.presets import Preset, same_name
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, FIGURE, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.confirm import ConfirmScreen
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import tidy_name
from tetris_core.words.options import changes_from_usual


class PresetsScreen(Screen):
    """A guest can keep a room's setup too, but only its host can load one."""

    is_dialog = True

    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client, self._file = client, client.app.settings_file
        self._list = Scroller()
        self._problem = ""
        self._use_file(self._file.reload_presets)

    def scroll(self, steps: int) -> None:
        self._list.scroll(steps)

    def _use_file(self, action: Callable[[], None]) -> None:
        """A problem stays in the dialog, because it names a file and is too long for a toast."""
        try:
            action()
        except SettingsError as error:
            self._problem = str(error)
        else:
            self._problem = ""

    def _ask_name(self) -> None:
        field = Field("Its name", most=MAX_NAME_LENGTH)
        self.app.open(PromptScreen(self.app, "Save as a preset", [field], "Save", self._save))

    def _save(self, text: str) -> None:
        name, room = tidy_name(text), self._client.rooms.room
        if room is None:
            return
        save = partial(self._use_file, partial(self._file.save_preset, name, Preset.of(room)))
        self._use_file(self._file.reload_presets)
        if existing := same_name(name, self._file.presets):
            self.app.open(ConfirmScreen(self.app, f"Replace {existing}?", "Replace", save))
        else:
            save()

    def _ask_to_delete(self, name: str) -> None:
        delete = partial(self._use_file, partial(self._file.delete_preset, name))
        self.app.open(ConfirmScreen(self.app, f"Delete {name}?", "Delete", delete))

    def _load(self, name: str) -> None:
        rooms, preset = self._client.rooms, self._file.presets[name]
        if rooms.room is None or not rooms.is_host:
            self._problem = "Only the host can load a preset."
        elif rooms.room.playing:
            self._problem = "A preset can be loaded when the match has ended."
        elif rooms.room.eligibility is None:
            self._problem = "This server is too old for presets: its owner has to upgrade it."
        else:
            rooms.configure(**preset.settings, options=dict(preset.options))
            self.back()
            self.app.toast(f"Loaded {name}")

    def draw(self, ui: Widgets) -> None:
        canvas, names = ui.canvas, sorted(self._file.presets, key=str.casefold)
        height = 58 * min(6, max(1, len(names)))
        problem_height = 17.1 * min(5, len(canvas.wrap(self._problem, 764, SMALL)))
        area = ui.dialog(820, 158 + height + problem_height)
        canvas.text("Presets", area.x, area.y + 16, FIGURE, bold=True)
        body = Rect(area.x, area.y + 50, area.width, height)
        for index, rect in self._list.rows(ui, body, len(names), 52):
            name, row = names[index], rect._replace(width=rect.width - 116)
            control = self._list.control(ui, index, row, lambda n: f"preset {names[n]}")
            control.activate = partial(self._load, name)
            focused = ui.frame(control)
            x, fit = row.x + 16, row.width - 90
            canvas.text(name, x, row.y + 18, BODY, bold=True, fit=fit)
            summary = _summary(self._file.presets[name])
            canvas.text(summary, x, row.y + 37, SMALL, palette.MUTED, fit=fit)
            colour = palette.ACCENT if self._client.rooms.is_host else palette.MUTED
            canvas.text("Load", row.right - 16, row.centre_y, BODY, colour, align="right")
            delete = partial(self._ask_to_delete, name)
            button = Rect(rect.right - 110, rect.y, 110, rect.height)
            ui.button(button, "Delete", delete, "D" * focused, id=f"delete {name}")
        if not names:
            words = "None yet. A preset keeps this room's rules, options and settings."
            ui.paragraph(words, body.inset(20, 16), align="center")
        ui.paragraph(
            self._problem,
            Rect(area.x, body.bottom + 4, area.width, problem_height),
            SMALL,
            palette.DANGER,
        )
        save, back = area.foot(44).columns(2)
        ui.button(save, "Save this room's setup", self._ask_name, "S")
        ui.button(back, "Back", self.back, "Esc")


def _summary(preset: Preset) -> str:
    settings = preset.settings
    parts = [settings["rules"].capitalize(), *["race"] * (settings["mode"] == "race")]
    parts += [f"{settings['teams']} teams"] * bool(settings["teams"])
    parts += [f"first to {settings['first_to']}"] * (settings["first_to"] > 1)
    changes = changes_from_usual(preset.options, settings)
    return "  ·  ".join([*parts, *(f"{label}: {value}" for label, value in changes)])
