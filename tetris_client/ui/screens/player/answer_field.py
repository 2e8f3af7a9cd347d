"""The field in which a name, a code or a link is typed, and what is wrong with it."""

from collections.abc import Callable
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.kit.canvas import BODY, Align, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.translation import PhraseError, say

_LONGEST_LINK: Final = 300


class AnswerField:
    def __init__(self, submit: Callable[[str], None], text: str = "") -> None:
        """`submit` refuses the text by raising ValueError with the reason."""
        self.text, self.problem = text, ""
        self._submit = submit

    def accept(self) -> None:
        try:
            self._submit(self.text)
        except ValueError as error:
            self.problem = say(error.phrase) if isinstance(error, PhraseError) else str(error)

    def draw(self, ui: Widgets, rect: Rect, hint: str) -> None:
        ui.field(
            rect, "answer", self.text, self._edit, hint=hint, most=_LONGEST_LINK, enter=self.accept
        )

    def draw_note(self, ui: Widgets, rect: Rect, note: str, align: Align = "left") -> None:
        """A problem takes the note's place until the text is changed."""
        colour = palette.DANGER if self.problem else palette.MUTED
        ui.paragraph(self.problem or note, rect, BODY, colour, align)

    def _edit(self, text: str) -> None:
        self.text, self.problem = text, ""
