"""The dialog in which a queue is typed, with a picture of the pieces so far."""

from contextlib import suppress
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.app import App, Screen
from tetris_client.ui.boards.board import draw_piece
from tetris_client.ui.kit.canvas import BODY, FIGURE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.practice.exercise import PracticeError
from tetris_core.practice.free_play import FreePlay
from tetris_core.practice.typed_queue import LONGEST, parse_queue
from tetris_core.translation import say, tr
from tetris_core.words.practice import QUEUE_HELP, QUEUE_HELP_WITH_HOLD, SET_THE_QUEUE, TYPE_A_QUEUE

_PIECES_SHOWN: Final = 10


class QueueDialog(Screen):
    is_dialog = True

    def __init__(self, app: App, play: FreePlay) -> None:
        super().__init__(app)
        self._play = play
        self._text = self._problem = ""
        self.menu.focus = "queue"

    def _edit(self, text: str) -> None:
        self._text, self._problem = text, ""

    def _accept(self) -> None:
        try:
            self._play.set_queue(self._text)
        except PracticeError as error:
            self._problem = say(error.phrase)
        else:
            self.back()

    def draw(self, ui: Widgets) -> None:
        area, rules = ui.dialog(560, 330), self._play.game.rules
        ui.canvas.text(TYPE_A_QUEUE(), area.x, area.y + 16, FIGURE, bold=True)
        words = QUEUE_HELP_WITH_HOLD() if rules.hold else QUEUE_HELP()
        ui.paragraph(words, Rect(area.x, area.y + 40, area.width, 44))
        ui.field(
            Rect(area.x, area.y + 94, area.width, 44), "queue", self._text, self._edit,
            hint="TILJ", most=3 * LONGEST, enter=self._accept,
        )  # fmt: skip
        below = Rect(area.x, area.y + 152, area.width, 66)
        ui.paragraph(self._problem, below, BODY, palette.DANGER)
        with suppress(PracticeError):
            pieces = "" if self._problem else parse_queue(self._text).pieces
            for kind, slot in zip(pieces, below.columns(_PIECES_SHOWN, 0), strict=False):
                draw_piece(ui.canvas, rules, kind, slot, 11)
        accept, cancel = area.foot(44).columns(2)
        ui.button(accept, SET_THE_QUEUE(), self._accept, "Enter", id="accept", primary=True)
        ui.button(cancel, tr("Cancel"), self.back, "Esc", id="cancel")
