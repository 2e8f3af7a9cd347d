"""Text as OpenGL really draws it. Run as a program, this file draws the frames."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from testbed.commands import PATIENCE

SIZE = (640, 480)
LINE = "Zoë \u05e9\u05e8\u05d4 \u0645\u062d\u0645\u062f"


def draw_frames(folder):
    from tetris_client.settings.file import SettingsFile
    from tetris_client.ui.kit.canvas import Text
    from tetris_client.ui.launch import open_window

    window = open_window(SettingsFile(folder / "none.toml"))
    from pyglet import gl

    from tetris_client.ui.window.labels import Labels

    labels = Labels(window.renderer.fonts)
    labels.quads.program["frame"] = (*SIZE, 1, 0)
    line = Text(LINE, 30, False, 200, 240, (255, 255, 255, 255))
    bitmap, wanted = window.renderer.fonts.bitmap(LINE, 30, False), Image.new("L", SIZE)
    wanted.paste(bitmap.mask, (line.x - bitmap.left, line.y - bitmap.baseline))
    wanted.save(folder / "wanted.png")
    unseen = [Text(f"{n} {'W' * 18}", 150, True, 0, -999, line.colour) for n in range(12)]
    frames = {
        "plain": [line],
        "after-overflow": [*unseen, line],
        "before-overflow": [line, *unseen],
        "turned": [line._replace(angle=90, zoom=2)],
    }
    for name, texts in frames.items():
        gl.glViewport(0, 0, *SIZE)
        gl.glClearColor(0, 0, 0, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        labels.draw(texts)
        pixels = (gl.GLubyte * (SIZE[0] * SIZE[1]))()
        gl.glReadPixels(0, 0, *SIZE, gl.GL_RED, gl.GL_UNSIGNED_BYTE, pixels)
        Image.frombytes("L", SIZE, bytes(pixels), "raw", "L", 0, -1).save(folder / f"{name}.png")


@pytest.mark.smoke
def test_the_window_shows_the_shaped_line_even_when_its_atlas_overflows(desktop, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "tests.e2e.test_labels", tmp_path],
        env=desktop.environment(tmp_path),
        cwd=Path(__file__).parents[2],
        timeout=2 * PATIENCE,
        check=True,
    )
    wanted = Image.open(tmp_path / "wanted.png")
    for name in ("plain", "after-overflow", "before-overflow"):
        with Image.open(tmp_path / f"{name}.png") as drawn:
            assert ImageChops.difference(drawn, wanted).getextrema()[1] <= 4, name
    left, top, right, bottom = wanted.getbbox()
    with Image.open(tmp_path / "turned.png") as turned:
        x0, y0, x1, y1 = turned.getbbox()
    assert abs((y1 - y0) - 2 * (right - left)) <= 4 and abs((x1 - x0) - 2 * (bottom - top)) <= 4


if __name__ == "__main__":
    draw_frames(Path(sys.argv[1]))
