"""A link as a QR code."""

from itertools import groupby
from typing import Final

from tetris_client.ui.kit.canvas import Canvas, Rect

_LIGHT: Final = (255, 255, 255)
_DARK: Final = (0, 0, 0)


class QrCode:
    def __init__(self, link: str) -> None:
        import segno  # segno is slow to import, and most games never show a code.

        self.link = link
        self._squares = [tuple(map(bool, row)) for row in segno.make_qr(link).matrix_iter()]

    def draw(self, canvas: Canvas, centre_x: float, top: float, most: float) -> None:
        # Edges fall on whole pixels, or seams would show between the rows.
        square = canvas.whole_pixels(most / len(self._squares))
        side = square * len(self._squares)
        left, top = canvas.whole_pixels(centre_x - side / 2), canvas.whole_pixels(top)
        canvas.box(Rect(left, top, side, side), _LIGHT)
        for number, row in enumerate(self._squares):
            x = left
            for dark, run in groupby(row):
                width = square * len(list(run))
                if dark:
                    canvas.box(Rect(x, top + number * square, width, square), _DARK, 0)
                x += width
