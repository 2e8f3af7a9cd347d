"""The system's fonts: which to use, and how wide text is in them."""

import subprocess
from functools import lru_cache
from typing import Final

import pyglet
from pyglet.font.base import Font

_FAMILIES: Final = ("Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Cantarell", "DejaVu Sans")
_LAST_LATIN: Final = 0x24F
_BLOCK: Final = 0x80

DPI: Final = 72
"""At which a point is a pixel."""


class Fonts:
    """Make it once there is a window."""

    def __init__(self) -> None:
        self.family = next((name for name in _FAMILIES if pyglet.font.have_font(name)), None)
        self._fonts: dict[tuple[str | None, int, bool], Font] = {}
        self.measure = lru_cache(maxsize=8192)(self._measure)

    def _font(self, family: str | None, size: int, bold: bool) -> Font:
        # pyglet holds fonts weakly. While these are held, a Label gets the very same ones.
        if (family, size, bold) not in self._fonts:
            weight = "bold" if bold else "normal"
            self._fonts[family, size, bold] = pyglet.font.load(family, size, weight, dpi=DPI)
        return self._fonts[family, size, bold]

    def _measure(self, text: str, size: int, bold: bool) -> float:
        font = self._font(self.family, size, bold)
        for block in {ord(c) // _BLOCK: c for c in text if c.isalpha()}.values():
            if ord(block) > _LAST_LATIN and (family := _family_with(block)):
                fallback = self._font(family, size, bold)
                if fallback is not font and fallback not in font.fallbacks:
                    font.add_fallback(fallback)
        glyphs, positions = font.get_glyphs(text)
        return sum(glyph.advance for glyph in glyphs) + sum(at.x_advance for at in positions)


_families_by_block: Final[dict[int, str | None]] = {}


def _family_with(character: str) -> str | None:
    """A font that has this script. Windows and macOS find one for themselves."""
    block = ord(character) // _BLOCK
    if block not in _families_by_block:
        _families_by_block[block] = _ask_fontconfig(character)
    return _families_by_block[block]


def _ask_fontconfig(character: str) -> str | None:
    query = ["fc-match", "--format=%{family[0]}", f"sans-serif:charset={ord(character):x}"]
    try:
        answer = subprocess.run(query, capture_output=True, timeout=2, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return answer.stdout.decode(errors="replace") or None
