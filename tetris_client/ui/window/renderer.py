"""A canvas onto the screen. However many boards a layer has, they are one texture and one call."""

import ctypes
from array import array
from collections import defaultdict
from typing import Final

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.math import Mat4
from pyglet.window import BaseWindow

from tetris_client.palette import Palette
from tetris_client.ui.kit.canvas import Canvas
from tetris_client.ui.window import shaders
from tetris_client.ui.window.fonts import Fonts
from tetris_client.ui.window.labels import Labels
from tetris_core.engine.pieces import KINDS

_FLOAT: Final = 4


class _Quads:
    """A shader, and the buffer of instances that it draws."""

    def __init__(self, vertex: str, fragment: str, attributes: tuple[int, ...]) -> None:
        self.program = ShaderProgram(Shader(vertex, "vertex"), Shader(fragment, "fragment"))
        self._floats = sum(attributes)
        self._array, self._buffer = gl.GLuint(), gl.GLuint()
        gl.glGenVertexArrays(1, self._array)
        gl.glGenBuffers(1, self._buffer)
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        for index, count in enumerate(attributes):
            offset = sum(attributes[:index]) * _FLOAT
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, count, gl.GL_FLOAT, 0, self._floats * _FLOAT, offset)
            gl.glVertexAttribDivisor(index, 1)

    def draw(self, instances: list[float]) -> None:
        if not instances:
            return
        data = array("f", instances).tobytes()
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        self.program.use()
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(instances) // self._floats)


class _Ground:
    def __init__(self) -> None:
        self._program = ShaderProgram(
            Shader(shaders.GROUND_VERTEX, "vertex"), Shader(shaders.GROUND_FRAGMENT, "fragment")
        )
        self._array = gl.GLuint()
        gl.glGenVertexArrays(1, self._array)

    def draw(self) -> None:
        gl.glDisable(gl.GL_BLEND)
        self._program.use()
        gl.glBindVertexArray(self._array)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)


class _Texture:
    """Bytes for a shader to look up, on a texture unit that nothing else uses."""

    def __init__(self, unit: int, stored_as: int, given_as: int) -> None:
        self.unit = unit
        self._formats = stored_as, given_as
        self._name = gl.GLuint()
        gl.glGenTextures(1, self._name)

    def upload(self, data: bytes, width: int, height: int) -> None:
        stored_as, given_as = self._formats
        gl.glActiveTexture(gl.GL_TEXTURE0 + self.unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._name)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, stored_as, width, height, 0, given_as, gl.GL_UNSIGNED_BYTE,
            ctypes.c_char_p(data),
        )  # fmt: skip
        gl.glActiveTexture(gl.GL_TEXTURE0)


class Renderer:
    def __init__(self, window: BaseWindow) -> None:
        self.fonts = Fonts()
        self._window = window
        self._boxes = _Quads(shaders.BOX_VERTEX, shaders.BOX_FRAGMENT, shaders.BOX_ATTRIBUTES)
        self._grids = _Quads(shaders.GRID_VERTEX, shaders.GRID_FRAGMENT, shaders.GRID_ATTRIBUTES)
        self._pieces = _Quads(
            shaders.PIECE_VERTEX, shaders.PIECE_FRAGMENT, shaders.PIECE_ATTRIBUTES
        )
        self._ground = _Ground()
        self._letters = _Texture(1, gl.GL_R8, gl.GL_RED)
        self._colour_table = _Texture(2, gl.GL_RGBA8, gl.GL_RGBA)
        self._grids.program["letters"] = self._letters.unit
        self._grids.program["inks"] = self._pieces.program["inks"] = self._colour_table.unit
        self._labels: defaultdict[tuple[int, str], Labels] = defaultdict(lambda: Labels(self.fonts))
        self._palette: Palette | None = None
        self._frame: tuple[tuple[int, int], Mat4] | None = None

    def draw(self, canvas: Canvas, colours: Palette) -> None:
        self._prepare(canvas, colours)
        gl.glViewport(0, 0, *canvas.pixels)
        self._ground.draw()
        for number, layer in enumerate(canvas.layers):
            self._boxes.draw(layer.boxes)
            if layer.texts_under_cells:
                self._labels[number, "under"].draw(layer.texts_under_cells)
            self._grids.draw(layer.grids)
            self._pieces.draw(layer.pieces)
            if layer.texts:
                self._labels[number, "over"].draw(layer.texts)

    def _prepare(self, canvas: Canvas, colours: Palette) -> None:
        # pyglet replaces the projection whenever the window is resized or changes screens.
        if (canvas.pixels, self._window.projection) != self._frame:
            width, height = canvas.pixels
            self._window.projection = Mat4.orthogonal_projection(
                0, width, canvas.top - height, canvas.top, -1, 1
            )
            self._frame = canvas.pixels, self._window.projection
            for quads in (self._boxes, self._grids, self._pieces):
                quads.program["frame"] = (width, height, canvas.scale, canvas.top)
        if colours is not self._palette:
            self._palette = colours
            self._colour_table.upload(_colour_table(colours), 32, 1)
        rows = len(canvas.cells) // shaders.TEXTURE_WIDTH + 1
        letters = bytes(canvas.cells).ljust(rows * shaders.TEXTURE_WIDTH)
        self._letters.upload(letters, shaders.TEXTURE_WIDTH, rows)


def _colour_table(colours: Palette) -> bytes:
    """A texel for each letter of the alphabet: its colour, and the number of its pattern."""
    texels = bytearray(32 * 4)
    for letter, colour in colours.cells.items():
        at = (ord(letter) & 31) * 4
        texels[at : at + 4] = (*colour, KINDS.find(letter) + 1 if colours.patterns else 0)
    return bytes(texels)
