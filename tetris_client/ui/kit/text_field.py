"""A line editor on the canvas, and under the mouse."""

from bisect import bisect_left, bisect_right
from typing import Final

from tetris_client.settings import palette
from tetris_client.text.clusters import boundaries
from tetris_client.text.direction import isolated
from tetris_client.ui.kit.canvas import Canvas, Rect
from tetris_client.ui.kit.line_editor import LineEditor
from tetris_client.ui.kit.menu import Pointer

_CURSOR_WIDTH: Final = 1.5
_LINE_HEIGHT: Final = 20


class TextField:
    """The part of the text that fits, which always takes in the cursor."""

    def __init__(self, canvas: Canvas, area: Rect, editor: LineEditor, secret: bool) -> None:
        self._canvas, self._area, self._editor = canvas, area, editor
        self._text = "•" * len(editor.text) if secret else editor.text
        self._stops = boundaries(editor.text)
        self._start, self._end = self._scroll()
        editor.first_shown = self._start
        self._shown = self._text[self._start : self._end]
        spare = area.width - _CURSOR_WIDTH - self._width(self._start, self._end)
        self._x = area.x + spare * editor.right_to_left
        self._spans = canvas.text_spans(self._shown)

    def draw(self, focused: bool) -> None:
        canvas, y = self._canvas, self._area.centre_y
        if focused:
            for left, right in self._selected():
                rect = Rect(self._x + left, y - _LINE_HEIGHT / 2, right - left, _LINE_HEIGHT)
                canvas.box(rect, palette.ACCENT, 0, alpha=0.4)
            x = self._x_of(self._editor.cursor)
            canvas.box(Rect(x, y - 9, _CURSOR_WIDTH, 18), palette.ACCENT, 0)
        canvas.text(isolated(self._shown), self._x, y)

    def on_mouse(self, pointer: Pointer) -> None:
        editor, stops = self._editor, self._stops
        if pointer.button != "left":
            return
        shown = range(stops.index(self._start), stops.index(self._end) + 1)
        nearest = min(shown, key=lambda n: abs(self._x_of(stops[n]) - pointer.x))
        if not self._area.x <= pointer.x <= self._area.right:
            # One step beyond what shows makes the line scroll.
            forwards = (pointer.x < self._area.x) == editor.right_to_left
            nearest = min(shown[-1] + 1, len(stops) - 1) if forwards else max(shown[0] - 1, 0)
        editor.move_to(stops[nearest], selecting=pointer.dragged or pointer.shift)
        if pointer.double:
            editor.select_word()

    def _width(self, start: int, end: int) -> float:
        return self._canvas.text_width(isolated(self._text[start:end]))

    def _scroll(self) -> tuple[int, int]:
        stops, editor, room = self._stops, self._editor, self._area.width - _CURSOR_WIDTH
        if self._width(0, stops[-1]) <= room:
            return 0, stops[-1]

        def earliest_start(end: int) -> int:
            return stops[bisect_left(stops, True, key=lambda at: self._width(at, end) <= room)]

        start = min(editor.first_shown, editor.cursor, earliest_start(stops[-1]))
        start = stops[bisect_left(stops, max(start, earliest_start(editor.cursor)))]
        end = stops[bisect_right(stops, room, key=lambda at: self._width(start, at)) - 1]
        return start, max(end, editor.cursor)

    def _x_of(self, index: int) -> float:
        if not self._spans:
            return self._x
        at = index - self._start
        return self._x + (self._spans[at - 1][1] if at else self._spans[0][0])

    def _selected(self) -> list[tuple[float, float]]:
        """In text of both directions, one selection can lie in several places."""
        start, end = (max(0, index - self._start) for index in self._editor.selection)
        merged: list[tuple[float, float]] = []
        for left, right in sorted(map(sorted, self._spans[start:end])):
            if merged and left <= merged[-1][1] + 0.5:
                merged[-1] = merged[-1][0], max(right, merged[-1][1])
            else:
                merged.append((left, right))
        return merged
