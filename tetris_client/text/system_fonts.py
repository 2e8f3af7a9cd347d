"""The fonts that are installed, and which of them draws a character."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Final

import platformdirs
import regex
import uharfbuzz as hb
from PIL import ImageFont

EM: Final = 2048
"""The size at which every font is measured."""

_FAMILIES: Final = (
    r"inter(-regular|-bold|variable)?",
    r"segoeuib?",
    r"helveticaneue",
    r"notosans(-regular|-bold|\[.*)",
    r"cantarell-(regular|bold|vf)",
    r"dejavusans(-bold)?",
    r"arial(bd| bold)?|liberationsans-(regular|bold)",
)
"""By the names of their files, best first, so that no other file is opened for Latin text."""
_ANY_PLAIN_FAMILY: Final = r"(?!.*mono).*(sans|roboto|ubuntu|tahoma|verdana).*"
_EMOJI_FAMILIES: Final = (r"seguiemj|.*emoji.*",)
_OTHER_FAMILIES: Final = (
    r"nirmalab?|leelawui|leelauib|ebrima(bd)?|gadugib?|mmrtextb?|seguisym",
    r"geezapro|arialhb|kohinoor.*|thonburi",
    r"msyh(bd)?|hiragino sans gb|notosanscjk.*",
    r"yugoth[rb]|malgun(bd)?|applesdgothicneo",
    r"notosans.*(-regular|-bold|\])",
    r".*sans.*",
    # That font of macOS has a box for every character.
    r"(?!lastresort).*",
)
_ALL_FAMILIES: Final = (*_FAMILIES, *_EMOJI_FAMILIES, *_OTHER_FAMILIES)
_SUFFIXES: Final = (".ttf", ".otf", ".ttc", ".otc")
_OUTLINES: Final = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}
_INVISIBLE: Final = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_EMOJI: Final = regex.compile(r"[\p{Emoji_Presentation}\ufe0f]")


def _font_folders() -> list[Path]:
    if sys.platform == "win32":
        own = platformdirs.user_data_path() / "Microsoft/Windows/Fonts"
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), own]
    home = Path("~").expanduser()
    if sys.platform == "darwin":
        return [Path(top, "Library/Fonts") for top in ("/System", "/", home)]
    shared = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
    tops = [platformdirs.user_data_dir(), *shared, "/usr/share", "/run/current-system/sw/share/X11"]
    return [*(Path(top, "fonts") for top in tops), home / ".fonts"]


class SystemFonts:
    """The fonts of one weight. A file is opened only when those before it lack a character."""

    def __init__(self, files: Iterable[Path], bold: bool) -> None:
        self._unopened = {path: path.stem.lower() for path in files}
        self._weight = 700 if bold else 400
        self._families: dict[str, list[hb.Font]] = {}
        latin = (font for font in self._fonts((*_FAMILIES, _ANY_PLAIN_FAMILY)) if _has(font, "aë"))
        self.main = next(latin, None) or self._styled(_pillows_font())
        self.font_for = lru_cache(maxsize=4096)(self._font_for)

    def _font_for(self, cluster: str) -> hb.Font:
        """The first font that has all of a cluster, or else its first character."""
        visible = unicodedata.normalize("NFC", _INVISIBLE.sub("", cluster))
        is_emoji = _EMOJI.search(cluster)
        if not visible or (not is_emoji and _has(self.main, visible)):
            return self.main
        families = (_EMOJI_FAMILIES if is_emoji else ()) + _ALL_FAMILIES
        first, partial = ord(visible[0]), None
        for font in self._fonts(families):
            if font.get_nominal_glyph(first):
                if _has(font, visible):
                    return font
                partial = partial or font
        return partial or self.main

    def has(self, cluster: str) -> bool:
        return _has(self.font_for(cluster), _INVISIBLE.sub("", cluster)[:1])

    def _fonts(self, families: Iterable[str]) -> Iterator[hb.Font]:
        for family in families:
            if family not in self._families:
                named = re.compile(family).fullmatch
                paths = [path for path, name in self._unopened.items() if named(name)]
                fonts = [font for path in paths for font in self._open(path)]
                self._families[family] = [self._styled(f) for f in sorted(fonts, key=self._misfit)]
            yield from self._families[family]

    def _open(self, path: Path) -> list[hb.Font]:
        del self._unopened[path]
        try:
            blob = hb.Blob.from_file_path(path)
        except (hb.HarfBuzzError, UnicodeError):
            return []
        faces = [hb.Face(blob, index) for index in range(hb.Face(blob).count)]
        fonts = [hb.Font(face) for face in faces if _OUTLINES.intersection(face.table_tags)]
        for font in fonts:
            if any(axis.tag == "wght" for axis in font.face.axis_infos):
                font.set_variations({"wght": self._weight})
        return fonts

    def _misfit(self, font: hb.Font) -> tuple[float, ...]:
        style = font.get_style_value
        return (
            style(hb.StyleTag.ITALIC),
            abs(style(hb.StyleTag.WIDTH) - 100),
            abs(style(hb.StyleTag.WEIGHT) - self._weight),
        )

    def _styled(self, font: hb.Font) -> hb.Font:
        font.scale = (EM, EM)
        if font.get_style_value(hb.StyleTag.WEIGHT) < self._weight - 150 and not is_coloured(font):
            font.synthetic_bold = (0.02, 0.01, False)
        return font


def font_files(folders: Iterable[Path]) -> list[Path]:
    found = (
        Path(folder, name)
        for top in dict.fromkeys(folders)
        for folder, _, names in os.walk(top)
        for name in names
        if name.lower().endswith(_SUFFIXES)
    )
    return sorted(found)


def installed_font_files() -> list[Path]:
    return sorted({*font_files(_font_folders()), *_registered_on_windows()})


def _registered_on_windows() -> list[Path]:
    """Fonts that were installed as links to other folders, as all of Wine's are."""
    paths: list[Path] = []
    if sys.platform == "win32":
        import winreg

        fonts = r"Software\Microsoft\Windows NT\CurrentVersion\Fonts"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, fonts) as key:
            count = winreg.QueryInfoKey(key)[1]
            paths = [Path(str(winreg.EnumValue(key, number)[1])) for number in range(count)]
    return [path for path in paths if path.is_absolute() and path.suffix.lower() in _SUFFIXES]


def is_coloured(font: hb.Font) -> bool:
    face = font.face
    return bool(face.has_color_png or face.has_color_layers or face.has_color_paint)


def _has(font: hb.Font, characters: str) -> bool:
    return all(font.get_nominal_glyph(ord(character)) for character in characters)


def _pillows_font() -> hb.Font:
    """For a machine with no fonts, as a server may be. It has little beyond ASCII."""
    font = ImageFont.load_default(EM)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return hb.Font(hb.Face(font.font_bytes))
