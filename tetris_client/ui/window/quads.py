"""Drawing many rectangles in one call."""

from array import array
from typing import Final

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

_FLOAT: Final = 4


class Quads:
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
