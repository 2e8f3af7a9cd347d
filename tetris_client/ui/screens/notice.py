"""A screen that says one thing and offers a few ways on."""

from collections.abc import Callable, Sequence

from tetris_client.ui.app import INPUT_LOCK_SECONDS, App, Screen
from tetris_client.ui.kit.canvas import FIGURE, Rect
from tetris_client.ui.kit.widgets import Widgets


class NoticeScreen(Screen):
    """Esc takes the last of the choices."""

    def __init__(
        self, app: App, title: str, message: str, choices: Sequence[tuple[str, Callable[[], None]]]
    ) -> None:
        super().__init__(app)
        self._title, self._message, self._choices = title, message, choices
        self._locked_until = app.now + INPUT_LOCK_SECONDS

    def key_down(self, key: str, now: float) -> None:
        # A notice can appear in the middle of a game, so it waits until the keys have stopped.
        if now < self._locked_until:
            self._locked_until = max(self._locked_until, now + INPUT_LOCK_SECONDS / 2)
        else:
            super().key_down(key, now)

    def back(self) -> None:
        self._choices[-1][1]()

    def draw(self, ui: Widgets) -> None:
        lines = min(6, len(ui.canvas.wrap(self._message, 624)))
        area = ui.dialog(680, 166 + 21 * lines)
        ui.canvas.text(self._title, area.centre_x, area.y + 18, FIGURE, bold=True, align="center")
        ui.paragraph(
            self._message, Rect(area.x, area.y + 50, area.width, 21.1 * lines), align="center"
        )
        rects = area.foot(44).columns(len(self._choices))
        for number, (label, activate) in enumerate(self._choices):
            ui.button(rects[number], label, activate, id=f"choice {number}")
