"""Asking for a TETR.IO settings file, and showing what was taken from it."""

from collections.abc import Callable
from typing import Final

from tetris_client.controls.key_labels import key_label
from tetris_client.settings import palette
from tetris_client.settings.ttc_file import changes_of, downloaded_files, read_file
from tetris_client.settings.values import Profile
from tetris_client.ui.app import App, Screen
from tetris_client.ui.kit.canvas import FIGURE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.home.number_text import describe_number
from tetris_client.ui.screens.prompt import Field, PromptScreen
from tetris_core.translation import say, tr
from tetris_core.ttc import Imported
from tetris_core.words.controls import ACTION_LABELS
from tetris_core.words.importing import (
    HANDLING_LABELS,
    IMPORT_TTC,
    TTC_KEYS_ARE_FOR,
    TTC_LEFT_OUT,
    TTC_TAKEN,
)
from tetris_core.words.rooms import dotted

_USUAL: Final = Profile.usual("modern")


def ask_for_file(app: App, shared: Profile | None, on_imported: Callable[[], None]) -> None:
    """`shared` is the profile of one of several players at this machine."""
    profile = shared or _USUAL

    def take(path: str) -> None:
        imported = read_file(path, app.settings, profile)
        app.change_settings(changes_of(imported, profile))
        on_imported()
        app.open(ImportedScreen(app, imported, profile))

    found = downloaded_files()
    field = Field(tr("The path of a .ttc file"), found[0] if found else "", most=500)
    app.open(PromptScreen(app, IMPORT_TTC(), [field], tr("Import"), take, found[1:]))


class ImportedScreen(Screen):
    is_dialog = True

    def __init__(self, app: App, imported: Imported, profile: Profile) -> None:
        super().__init__(app)
        self._imported, self._profile = imported, profile
        self.menu.focus = "close"

    def _rows(self) -> list[tuple[str, str]]:
        settings, section = self.app.settings, self._profile.handling
        handling = [
            (HANDLING_LABELS[name](), describe_number(settings, (*section, name)))
            for name in self._imported.handling
        ]
        return handling + [
            (
                ACTION_LABELS[action](),
                dotted(*map(key_label, keys)) if keys else tr("no key"),
            )
            for action, keys in self._imported.keys.items()
        ]

    def draw(self, ui: Widgets) -> None:
        area, canvas = ui.dialog(960, 640), ui.canvas
        canvas.text(IMPORT_TTC(), area.x, area.y + 16, FIGURE, bold=True, fit=area.width)
        taken, rest = Rect(area.x, area.y + 56, area.width, area.height - 110).columns(2, gap=32)
        ui.caption(TTC_TAKEN(), taken.x, taken.y, taken.width)
        y = taken.y + 28
        for label, value in self._rows():
            canvas.text(label, taken.x, y, SMALL, palette.MUTED, fit=140, shrink=True)
            canvas.text(value, taken.x + 150, y, SMALL, fit=taken.width - 150, shrink=True)
            y += 24
        if self._imported.keys and self._profile == _USUAL:
            ui.paragraph(TTC_KEYS_ARE_FOR(), Rect(taken.x, y, taken.width, 40), SMALL)
        ui.caption(TTC_LEFT_OUT(), rest.x, rest.y, rest.width)
        y = rest.y + 18
        for why in self._imported.left_out:
            if y < rest.bottom - 40:
                y = ui.paragraph(say(why), Rect(rest.x, y, rest.width, 60), SMALL, palette.TEXT) + 8
        ui.button(area.foot(44), tr("Close"), self.back, "Enter", id="close", primary=True)
