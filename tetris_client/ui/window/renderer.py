"""A canvas onto the screen. However many boards a layer has, they are one texture and one call."""

import ctypes

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.window import BaseWindow

from tetris_client.settings.palette import Palette, Sky
from tetris_client.text.fonts import Fonts
from tetris_client.ui.kit.canvas import Canvas
from tetris_client.ui.window import shaders
from tetris_client.ui.window.labels import Labels
from tetris_client.ui.window.quads import Quads
from tetris_core.engine.pieces import KINDS


class _Ground:
    def __init__(self) -> None:
        self._program = ShaderProgram(
            Shader(shaders.GROUND_VERTEX, "vertex"), Shader(shaders.GROUND_FRAGMENT, "fragment")
        )
        self._array = gl.GLuint()
        gl.glGenVertexArrays(1, self._array)

    def draw(self, opacity: float, sky: Sky | None) -> None:
        (gl.glDisable if opacity == 1 else gl.glEnable)(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        self._program["opacity"] = opacity
        self._program["has_sky"] = sky is not None
        if sky:
            self._program["sky_top"], self._program["sky_bottom"] = sky
        self._program.use()
        gl.glBindVertexArray(self._array)
        in_a_row = 2 * (shaders.GROUND_COLUMNS + 1)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, in_a_row, shaders.GROUND_ROWS)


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
        window.switch_to()
        self._boxes = Quads(shaders.BOX_VERTEX, shaders.BOX_FRAGMENT, shaders.BOX_ATTRIBUTES)
        self._grids: dict[str, Quads] = {}
        """By skin, for those that have been used."""
        self._pieces = Quads(shaders.PIECE_VERTEX, shaders.PIECE_FRAGMENT, shaders.PIECE_ATTRIBUTES)
        self._ground = _Ground()
        self._letters = _Texture(1, gl.GL_R8, gl.GL_RED)
        self._colour_table = _Texture(2, gl.GL_RGBA8, gl.GL_RGBA)
        self._pieces.program["inks"] = self._colour_table.unit
        self._labels = Labels(self.fonts)
        self._palette: Palette | None = None
        self._pixels = (0, 0)

    def draw(self, canvas: Canvas, colours: Palette) -> None:
        self._prepare(canvas, colours)
        gl.glViewport(0, 0, *canvas.pixels)
        covered = max(number for number, layer in enumerate(canvas.layers) if layer.ground == 1)
        for layer in canvas.layers[covered:]:
            if layer.ground:
                self._ground.draw(layer.ground, canvas.layers[0].sky)
            self._boxes.draw(layer.boxes)
            self._labels.draw(layer.texts_under_cells)
            self._grids[colours.skin].draw(layer.grids)
            self._pieces.draw(layer.pieces)
            self._labels.draw(layer.texts)

    def _prepare(self, canvas: Canvas, colours: Palette) -> None:
        if colours.skin not in self._grids:
            fragment = shaders.grid_fragment(colours.skin)
            grids = Quads(shaders.GRID_VERTEX, fragment, shaders.GRID_ATTRIBUTES)
            grids.program["letters"] = self._letters.unit
            grids.program["inks"] = self._colour_table.unit
            self._grids[colours.skin], self._pixels = grids, (0, 0)
        if canvas.pixels != self._pixels:
            self._pixels = canvas.pixels
            for quads in (self._boxes, *self._grids.values(), self._pieces, self._labels.quads):
                quads.program["frame"] = (*canvas.pixels, canvas.scale, canvas.top)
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
