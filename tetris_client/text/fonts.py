"""Measuring and drawing lines of text in the system's fonts. Sizes and lengths are in pixels."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from tetris_client.text.clusters import boundaries
from tetris_client.text.direction import isolated
from tetris_client.text.raster import Bitmap, rasterise
from tetris_client.text.shaping import Line, shape
from tetris_client.text.system_fonts import EM, SystemFonts, font_files, installed_font_files


class Fonts:
    def __init__(self, folders: Iterable[Path] | None = None) -> None:
        files = installed_font_files() if folders is None else font_files(folders)
        self._by_boldness = SystemFonts(files, bold=False), SystemFonts(files, bold=True)
        self.line = lru_cache(maxsize=1024)(self._line)
        self.measure = lru_cache(maxsize=8192)(self._measure)

    def _line(self, text: str, bold: bool) -> Line:
        return shape(text, self._by_boldness[bold])

    def _measure(self, text: str, size: int, bold: bool) -> float:
        return self.line(text, bold).width * size / EM

    def bitmap(self, text: str, size: int, bold: bool) -> Bitmap:
        return rasterise(self.line(text, bold), size)

    def spans(self, text: str, size: int, bold: bool) -> list[tuple[float, float]]:
        """For each character of text that is drawn `isolated`: the x before it, and the x after it.

        In right-to-left text the first is the greater. A letter and its accents have the same.
        """
        drawn = isolated(text)
        edges = self.line(drawn, bold).edges()
        if drawn != text:
            edges = edges[1:-1]
        return [(before * size / EM, after * size / EM) for before, after in edges]

    def drawable(self, text: str) -> str:
        """Without the characters that no font has, which would be drawn as boxes."""
        clusters = (text[start:end] for start, end in pairwise(boundaries(text)))
        return "".join(filter(self._by_boldness[False].has, clusters))
