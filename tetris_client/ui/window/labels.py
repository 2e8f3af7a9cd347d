"""Text onto the screen. Each line is drawn once into an atlas, and a layer's lines are one call."""

from functools import lru_cache
from typing import Final, NamedTuple

from pyglet import gl

from tetris_client.text.fonts import Fonts
from tetris_client.text.raster import MAX_WIDTH
from tetris_client.ui.kit.canvas import Text
from tetris_client.ui.window.quads import Quads

_ATLAS_HEIGHT: Final = 1024
_ATTRIBUTES: Final = (4, 4, 4, 3)
_VERTEX: Final = """#version 330 core
uniform vec4 frame;  // In pixels: the window's width and height, a unit, and the top margin.
layout(location = 0) in vec4 place;  // The line's middle, and from that to its bottom left corner.
layout(location = 1) in vec4 region;  // In the atlas.
layout(location = 2) in vec4 ink_in;
layout(location = 3) in vec3 style;  // The angle, the zoom, and whether it has colours of its own.
out vec2 texel;
flat out vec4 ink;
flat out float emoji;

void main() {
    // The outermost texels are left out, or a line that is turned would blend with its neighbour.
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * (region.zw - 2.0) + 1.0;
    texel = region.xy + corner;
    ink = ink_in / 255.0;
    emoji = style.z;
    float c = cos(radians(style.x)), s = sin(radians(style.x));
    vec2 pixel = place.xy + mat2(c, s, -s, c) * (place.zw + vec2(corner.x, -corner.y)) * style.y;
    vec2 share = (pixel + vec2(0.0, frame.w)) / frame.xy;
    gl_Position = vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
}
"""
_FRAGMENT: Final = """#version 330 core
uniform sampler2D atlas;
in vec2 texel;
flat in vec4 ink;
flat in float emoji;
out vec4 colour;

void main() {
    vec4 found = texture(atlas, texel / vec2(textureSize(atlas, 0)));
    colour = emoji > 0.5 ? vec4(found.rgb, found.a * ink.a) : vec4(ink.rgb, found.r * ink.a);
}
"""

_Region = tuple[int, int, int, int]


class _AtlasFull(Exception):
    pass


class _Atlas:
    """A texture that is filled in shelves, each for pictures of one height."""

    def __init__(self) -> None:
        self._name = gl.GLuint()
        gl.glGenTextures(1, self._name)
        self.bind()
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, MAX_WIDTH, _ATLAS_HEIGHT, 0, gl.GL_RGBA,
            gl.GL_UNSIGNED_BYTE, None,
        )  # fmt: skip
        self.clear()

    def bind(self) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._name)

    def clear(self) -> None:
        self._free_on_shelf: dict[int, tuple[int, int]] = {}
        self._top = 0

    def add(self, pixels: bytes, size: tuple[int, int], channels: int) -> _Region:
        width, height = size[0], min(size[1], _ATLAS_HEIGHT // 2)
        x, y = self._free_on_shelf.get(height, (MAX_WIDTH, 0))
        if x + width > MAX_WIDTH:
            x, y, self._top = 0, self._top, self._top + height
            if self._top > _ATLAS_HEIGHT:
                raise _AtlasFull
        self._free_on_shelf[height] = x + width, y
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, x, y, width, height, channels, gl.GL_UNSIGNED_BYTE, pixels
        )
        return x, y, width, height


class _Stored(NamedTuple):
    left: int
    below: int
    letters: _Region
    emoji: _Region | None


class Labels:
    def __init__(self, fonts: Fonts) -> None:
        # These outlast the atlas, so that filling it again costs only the copying.
        self._bitmap = lru_cache(maxsize=512)(fonts.bitmap)
        self._atlas = _Atlas()
        self._stored: dict[tuple[str, int, bool], _Stored] = {}
        self.quads = Quads(_VERTEX, _FRAGMENT, _ATTRIBUTES)

    def draw(self, texts: list[Text]) -> None:
        if not texts:
            return
        self._atlas.bind()
        instances: list[float] = []
        for text in texts:
            key = text.text, text.size, text.bold
            try:
                left, below, letters, emoji = self._stored.get(key) or self._store(key)
            except _AtlasFull:
                self.quads.draw(instances)
                instances.clear()
                self._atlas.clear()
                self._stored.clear()
                left, below, letters, emoji = self._store(key)
            across, up = letters[2] / 2, 0.36 * text.size
            place = text.x - left + across, text.y - up, -across, below + up
            instances += (*place, *letters, *text.colour, text.angle, text.zoom, False)
            if emoji:
                instances += (*place, *emoji, *text.colour, text.angle, text.zoom, True)
        self.quads.draw(instances)

    def _store(self, key: tuple[str, int, bool]) -> _Stored:
        size, left, baseline, coverage, picture = self._bitmap(*key)
        letters, emoji = self._atlas.add(coverage, size, gl.GL_RED), None
        if picture:
            emoji = self._atlas.add(picture.tobytes("raw", "RGBA", 0, -1), size, gl.GL_RGBA)
        self._stored[key] = _Stored(left, size[1] - baseline, letters, emoji)
        return self._stored[key]
