"""A layer's text onto the screen."""

from collections import defaultdict

import pyglet

from tetris_client.ui.kit.canvas import Text
from tetris_client.ui.window.fonts import DPI, Fonts


class Labels:
    """One layer's text. Labels are slow to make and to change, so those that match are kept."""

    def __init__(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._batch = pyglet.graphics.Batch()
        self._shown: dict[Text, pyglet.text.Label] = {}

    def draw(self, texts: list[Text]) -> None:
        wanted = dict.fromkeys(texts)
        spare: defaultdict[tuple[int, bool], list[pyglet.text.Label]] = defaultdict(list)
        for gone in [text for text in self._shown if text not in wanted]:
            spare[gone.size, gone.bold].append(self._shown.pop(gone))
        for text in wanted:
            if text not in self._shown:
                self._shown[text] = self._label(text, spare[text.size, text.bold])
        for labels in spare.values():
            for label in labels:
                label.delete()
        self._batch.draw()

    def _label(self, text: Text, spare: list[pyglet.text.Label]) -> pyglet.text.Label:
        if not spare:
            return pyglet.text.Label(
                text.text, text.x, -text.y, font_name=self._fonts.family, font_size=text.size,
                weight="bold" if text.bold else "normal", color=text.colour, dpi=DPI,
                batch=self._batch,
            )  # fmt: skip
        label = spare.pop(next((n for n, old in enumerate(spare) if old.text == text.text), 0))
        if label.text != text.text:
            label.text = text.text
        if label.position != (text.x, -text.y, 0):
            label.position = (text.x, -text.y, 0)
        if label.color != text.colour:
            label.color = text.colour
        return label
