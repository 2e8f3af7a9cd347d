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
from tetris_core.translation import tr, tr_plural
from tetris_core.words.options import changes_from_usual
from tetris_core.words.rooms import FIRST_TO_NOTE, describe_game, dotted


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
        field = Field(tr("Its name"), most=MAX_NAME_LENGTH)
        self.app.open(
            PromptScreen(self.app, tr("Save as a preset"), [field], tr("Save"), self._save)
        )

    def _save(self, text: str) -> None:
        name, room = tidy_name(text), self._client.rooms.room
        if room is None:
            return
        save = partial(self._use_file, partial(self._file.save_preset, name, Preset.of(room)))
        self._use_file(self._file.reload_presets)
        if existing := same_name(name, self._file.presets):
            question = tr("Replace {name}?", name=existing)
            self.app.open(ConfirmScreen(self.app, question, tr("Replace"), save))
        else:
            save()

    def _ask_to_delete(self, name: str) -> None:
        delete = partial(self._use_file, partial(self._file.delete_preset, name))
        question = tr("Delete {name}?", name=name)
        self.app.open(ConfirmScreen(self.app, question, tr("Delete"), delete))

    def _load(self, name: str) -> None:
        rooms, preset = self._client.rooms, self._file.presets[name]
        if rooms.room is None or not rooms.is_host:
            self._problem = tr("Only the host can load a preset.")
        elif rooms.room.playing:
            self._problem = tr("A preset can be loaded when the match has ended.")
        else:
            rooms.configure(**preset.settings, options=dict(preset.options))
            self.back()
            self.app.toast(tr("Loaded {name}", name=name))

    def draw(self, ui: Widgets) -> None:
        canvas, names = ui.canvas, sorted(self._file.presets, key=str.casefold)
        height = 58 * min(6, max(1, len(names)))
        problem_height = 17.1 * min(5, len(canvas.wrap(self._problem, 764, SMALL)))
        area = ui.dialog(820, 158 + height + problem_height)
        canvas.text(tr("Presets"), area.x, area.y + 16, FIGURE, bold=True)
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
            canvas.text(tr("Load"), row.right - 16, row.centre_y, BODY, colour, align="right")
            delete = partial(self._ask_to_delete, name)
            button = Rect(rect.right - 110, rect.y, 110, rect.height)
            ui.button(button, tr("Delete"), delete, "D" * focused, id=f"delete {name}")
        if not names:
            words = tr("None yet. A preset keeps this room's rules, options and settings.")
            ui.paragraph(words, body.inset(20, 16), align="center")
        ui.paragraph(
            self._problem,
            Rect(area.x, body.bottom + 4, area.width, problem_height),
            SMALL,
            palette.DANGER,
        )
        save, back = area.foot(44).columns(2)
        ui.button(save, tr("Save this room's setup"), self._ask_name, "S", id="save")
        ui.button(back, tr("Back"), self.back, "Esc", id="back")


def _summary(preset: Preset) -> str:
    settings = preset.settings
    teams, wins = settings["teams"], settings["first_to"]
    changes = changes_from_usual(preset.options, settings)
    return dotted(
        describe_game(settings["rules"], settings["mode"]),
        tr_plural("{count} team", "{count} teams", teams) if teams else "",
        FIRST_TO_NOTE(wins=wins) if wins > 1 else "",
        *(tr("{label}: {value}", label=label, value=value) for label, value in changes),
    )
