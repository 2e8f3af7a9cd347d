"""A dialog that asks before something is lost."""

from collections.abc import Callable

from tetris_client.ui.app import App, Screen
from tetris_client.ui.kit.canvas import FIGURE, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_core.translation import tr


class ConfirmScreen(Screen):
    """Cancel has the focus, so that a second Enter does no harm."""

    is_dialog = True

    def __init__(
        self, app: App, question: str, verb: str, action: Callable[[], None], warning: str = ""
    ) -> None:
        super().__init__(app)
        self._question, self._verb, self._action = question, verb, action
        self._warning = warning
        self.menu.focus = "cancel"

    def _accept(self) -> None:
        self.back()
        self._action()

    def draw(self, ui: Widgets) -> None:
        area = ui.dialog(520, 230 if self._warning else 160)
        ui.canvas.text(
            self._question, area.x, area.y + 16, FIGURE, bold=True, fit=area.width, shrink=True
        )
        ui.paragraph(self._warning, Rect(area.x, area.y + 44, area.width, 86))
        accept, cancel = area.foot(44).columns(2)
        ui.button(accept, self._verb, self._accept, "Y", id="accept")
        ui.button(cancel, tr("Cancel"), self.back, "Esc", id="cancel")
