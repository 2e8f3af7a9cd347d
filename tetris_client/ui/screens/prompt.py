"""A dialog that asks for a line or two of text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tetris_client.settings import palette
from tetris_client.ui.app import App, Screen
from tetris_client.ui.kit.canvas import FIGURE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.translation import PhraseError, say, tr


@dataclass(slots=True)
class Field:
    hint: str
    text: str = ""
    most: int = 100
    secret: bool = False


class PromptScreen(Screen):
    """`submit` gets each field's text, and refuses it by raising ValueError with the reason."""

    is_dialog = True

    def __init__(
        self,
        app: App,
        title: str,
        fields: Sequence[Field],
        verb: str,
        submit: Callable[..., None],
        suggestions: Sequence[str] = (),
    ) -> None:
        super().__init__(app)
        self._title, self._fields, self._verb = title, fields, verb
        self._submit, self._suggestions = submit, suggestions
        self._problem = ""
        self.menu.focus = "field 0"

    def _accept(self, suggestion: str | None = None) -> None:
        if suggestion:
            self._fields[0].text = suggestion
        try:
            self._submit(*(field.text for field in self._fields))
        except ValueError as error:
            self._problem = say(error.phrase) if isinstance(error, PhraseError) else str(error)
        else:
            self.back()

    def draw(self, ui: Widgets) -> None:
        height = (
            196
            + 54 * len(self._fields)
            + (44 * len(self._suggestions) + 30) * bool(self._suggestions)
        )
        area = ui.dialog(520, height)
        ui.canvas.text(self._title, area.x, area.y + 16, FIGURE, bold=True, fit=area.width)
        y = area.y + 50
        for number, field in enumerate(self._fields):
            ui.field(
                Rect(area.x, y, area.width, 44), f"field {number}", field.text,
                partial(setattr, field, "text"), hint=field.hint, most=field.most,
                enter=self._accept, secret=field.secret,
            )  # fmt: skip
            y += 54
        ui.paragraph(self._problem, Rect(area.x, y, area.width, 36), SMALL, palette.DANGER)
        if self._suggestions:
            ui.caption(tr("Recent"), area.x, y + 50, area.width)
            rows = Rect(area.x, y + 66, area.width, 0).rows(38, gap=6)
            for rect, suggestion in zip(rows, self._suggestions, strict=False):
                ui.button(
                    rect, suggestion, partial(self._accept, suggestion), id=f"use {suggestion}"
                )
        accept, cancel = area.foot(44).columns(2)
        ui.button(accept, self._verb, self._accept, "Enter", id="accept", primary=True)
        ui.button(cancel, tr("Cancel"), self.back, "Esc", id="cancel")
