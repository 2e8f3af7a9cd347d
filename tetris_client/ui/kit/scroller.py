"""A list that is longer than the room it has."""

from collections.abc import Callable, Iterator

from tetris_client.settings import palette
from tetris_client.ui.kit.canvas import Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets


class Scroller:
    def __init__(self) -> None:
        self.top = 0
        self.visible = 1
        self._count = 0

    def scroll(self, rows: int) -> None:
        self.top = max(0, min(self.top + rows, self._count - self.visible))

    def rows(
        self, ui: Widgets, area: Rect, count: int, height: float, gap: float = 6
    ) -> Iterator[tuple[int, Rect]]:
        """The index and place of each row in view. It also draws the scroll bar."""
        self._count, self.visible = count, max(1, int((area.height + gap) / (height + gap)))
        self.scroll(0)
        if count > self.visible:
            length = max(24, area.height * self.visible / count)
            y = area.y + (area.height - length) * self.top / (count - self.visible)
            ui.canvas.box(Rect(area.right + 4, y, 4, length), palette.MUTED, 2)
        indexes = range(self.top, min(count, self.top + self.visible))
        return zip(indexes, area.rows(height, gap), strict=False)

    def control(
        self, ui: Widgets, index: int, rect: Rect, id_of: Callable[[int], str | None]
    ) -> Control:
        """A row's control, on which Up and Down scroll when they reach the edge."""

        def step(by: int) -> bool:
            if not 0 <= index + by < self._count:
                return False
            if id := id_of(index + by):
                self.top = max(min(self.top, index + by), index + by - self.visible + 1)
                ui.menu.focus = id
            return True

        return Control(id_of(index) or "", rect, step=step)
